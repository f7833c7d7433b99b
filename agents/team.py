"""One agent playing in many games at once, whether or not it can act in batches."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from ..encoding import Observation
from ..errors import LogikatoError, explain
from .adapters import row_of
from .agent import (
    Agent,
    BatchAgent,
    has_memory,
    has_probabilities,
    reseed,
    tells_games_apart,
)


class ProbabilitiesError(LogikatoError):
    """An agent's `probabilities` raised, or gave no distribution over the legal actions."""


class Team:
    """An agent with `act_batch` serves all games. Any other is made anew for each.

    A `chair` is any key for one seat in one concurrent game. A `batched` team needs none.
    """

    def __init__(self, make: Callable[[int], Agent], seed: int) -> None:
        self._make = make
        self.lead: Any = make(seed)
        self.batched = not has_memory(self.lead)
        self.sees_moves = bool(getattr(self.lead, "sees_moves", False))
        self.has_probabilities = has_probabilities(self.lead)
        self._shared, self._tells_apart = (
            hasattr(self.lead, "act_batch"),
            tells_games_apart(self.lead),
        )
        self.games_at_once = 1 << 16 if self._shared else 32
        self._members: dict[Hashable, Agent] = {}
        self._game_ids: dict[Hashable, int] = {}
        self._starting: set[Hashable] = set()

    def reset(self, seed: int) -> None:
        """Start the random stream afresh."""
        reseed(self.lead, seed)

    def begin(self, chair: Hashable, seed: int) -> None:
        """A new game begins for this chair."""
        if self._tells_apart:
            self._game_ids.setdefault(chair, len(self._game_ids))
            self._starting.add(chair)
        elif not self._shared:
            if chair not in self._members:
                self._members[chair] = self._make(seed) if self._members else self.lead
            reseed(self._members[chair], seed)

    def act(self, chairs: Sequence[Hashable], observations: Observation) -> Sequence[Any]:
        """One action per chair; `observations` has a row for each."""
        if self._tells_apart:
            games = np.array([self._game_ids[chair] for chair in chairs], np.int64)
            starts = np.array([chair in self._starting for chair in chairs], bool)
            self._starting.difference_update(chairs)
            return self.lead.act_batch(observations, games=games, starts=starts)
        if self._shared:
            return self.lead.act_batch(observations)
        return [
            self._members[chair].act(row_of(observations, index))
            for index, chair in enumerate(chairs)
        ]

    def probabilities(self, observations: Observation) -> np.ndarray:
        """For a team that `has_probabilities`: how likely it is to play each action, per row."""
        masks = observations["action_mask"] != 0
        try:
            shares = np.asarray(self._shares({k: v.copy() for k, v in observations.items()}), float)
        except Exception as error:  # users' code can raise anything
            raise ProbabilitiesError(f"its probabilities raised {explain(error)}") from error
        if shares.shape == masks.shape and (shares >= 0).all():
            sums = (shares * masks).sum(axis=1, keepdims=True)
            if np.allclose(sums, 1, atol=1e-3):
                return shares * masks / sums
        raise ProbabilitiesError("its probabilities are no distribution over the legal actions")

    def _shares(self, seen: Observation) -> Any:
        lead, (count, actions) = self.lead, seen["action_mask"].shape
        rows = (row_of(seen, index) for index in range(count))
        # A learned agent states its policy even if it plays only the likeliest move.
        if getattr(lead, "deterministic", False) in (True,):
            chosen = lead.act_batch(seen) if self._shared else list(map(lead.act, rows))
            return np.asarray(chosen)[:, None] == np.arange(actions)
        if isinstance(lead, BatchAgent):
            return lead.probabilities_batch(seen)
        return list(map(lead.probabilities, rows))
