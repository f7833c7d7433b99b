"""One agent playing in many games at once, whether or not it can act in batches."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from .agent import Agent, Observation, reseed


class Team:
    """An agent with `act_batch` serves all chairs. Any other is made anew for each chair.

    A chair is any key for one seat in one concurrent game.
    """

    def __init__(self, make: Callable[[int], Agent], seed: int) -> None:
        self._make = make
        self.lead: Any = make(seed)
        self.batched = hasattr(self.lead, "act_batch")
        self._members: dict[Hashable, Agent] = {}

    def reset(self, seed: int) -> None:
        """Start the random stream afresh."""
        reseed(self.lead, seed)

    def begin(self, chair: Hashable, seed: int) -> None:
        """A new game begins for this chair."""
        if self.batched:
            return
        if chair not in self._members:
            self._members[chair] = self._make(seed) if self._members else self.lead
        reseed(self._members[chair], seed)

    def act(self, chairs: Sequence[Hashable], observations: Observation) -> Sequence[Any]:
        """One action per chair; `observations` has a row for each."""
        if self.batched:
            return self.lead.act_batch(observations)
        return [
            self._members[chair].act({key: rows[index] for key, rows in observations.items()})
            for index, chair in enumerate(chairs)
        ]
