"""One agent playing in many games at once, whether or not it can act in batches."""

import contextlib
import copy
import inspect
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ..encoding import Observation
from ..errors import LogikatoError, explain
from ..language_models.tally import Tally
from .adapter import unadapted
from .agent import Agent, BatchAgent, reseed, row_of

FAULTS = ("illegal", "error", "timeout")
_MOST_COPIES = 32  # of an agent without `act_batch`, where the caller can choose
Result = TypeVar("Result")


class AgentError(LogikatoError):
    """An agent raised an error or played illegally."""


class ProbabilitiesError(LogikatoError):
    """An agent's `probabilities` raised, or gave no distribution over the legal actions."""


class Fault(NamedTuple):
    """What a team gives in place of an action that its agent failed to choose. It forfeits."""

    kind: str  # one of FAULTS
    message: str


class Traits(NamedTuple):
    """Which of the optional parts of `Agent` an agent has."""

    acts_in_batches: bool = False
    tells_games_apart: bool = False  # `act_batch` takes `games` and `starts`
    sees_moves: bool = False
    speaks: bool = False
    has_probabilities: bool = False  # and they follow from the observation alone
    samples_moves: bool = False  # it draws its moves by those probabilities
    is_language_model: bool = False  # it has a `Tally`
    repeatable: bool = False  # that model is asked only once about equal positions
    waiting_time: float = 0.0  # the most seconds that it waits for its server in a move

    @property
    def has_memory(self) -> bool:
        """Whether it matters to the agent in which game it is asked."""
        return self.sees_moves or self.tells_games_apart or not self.acts_in_batches


def traits_of(agent: Any) -> Traits:
    """Return the traits of `agent`, adapted or not."""
    agent = unadapted(agent)
    acts_in_batches = hasattr(agent, "act_batch")
    tells_apart = acts_in_batches and "starts" in inspect.signature(agent.act_batch).parameters
    sees_moves = bool(getattr(agent, "sees_moves", False))
    has_probabilities = states_policy(agent) and not (tells_apart or sees_moves)
    return Traits(
        acts_in_batches=acts_in_batches,
        tells_games_apart=tells_apart,
        sees_moves=sees_moves,
        speaks=bool(getattr(agent, "speaks", False)),
        has_probabilities=has_probabilities,
        samples_moves=has_probabilities and not getattr(agent, "deterministic", False),
        is_language_model=isinstance(getattr(agent, "tally", None), Tally),
        repeatable=bool(getattr(agent, "repeatable", False)),
        waiting_time=getattr(agent, "waiting_time", 0.0),
    )


def states_policy(agent: Any) -> bool:
    """Return whether `agent` has `probabilities` that tell more than one call of `act`."""
    method = getattr(type(unadapted(agent)), "probabilities", None)
    return hasattr(agent, "probabilities") and method is not BatchAgent.probabilities


class Team:
    """An agent for many games at once. `make_team` makes one from any kind of agent.

    An agent with `act_batch` serves all games. Any other is made anew for each *chair*, which is
    any key that stands for one seat of one concurrent game.

    Args:
        make: A function from a seed to an agent for packed observations.
        seed: The seed of the first agent.

    Attributes:
        lead: The first agent.
        traits: What the agent can do.
    """

    def __init__(self, make: Callable[[int], Agent], seed: int) -> None:
        self._make = make
        self.lead: Any = make(seed)
        self.traits = traits_of(self.lead)
        self._copies: dict[Hashable, Agent] = {}
        self._game_numbers: dict[Hashable, int] = {}
        self._starting: set[Hashable] = set()
        self._tally_before = copy.copy(self._whole_tally())  # An object may have played before.

    @property
    def batched(self) -> bool:
        """Whether the agent has no memory, so that it needs neither chairs nor `begin`."""
        return not self.traits.has_memory

    @property
    def has_probabilities(self) -> bool:
        """Whether `probabilities` can be called."""
        return self.traits.has_probabilities

    @property
    def games_at_once(self) -> int:
        """How many games the team should be given at a time."""
        return sys.maxsize if self.traits.acts_in_batches else _MOST_COPIES

    def reset(self, seed: int) -> None:
        """Start the first agent's random stream anew from `seed`."""
        reseed(self.lead, seed)

    def begin(self, chair: Hashable, seed: int) -> None:
        """Tell the team that a new game begins for `chair`. `seed` seeds that chair's agent."""
        if self.traits.tells_games_apart:
            self._game_numbers.setdefault(chair, len(self._game_numbers))
            self._starting.add(chair)
        elif not self.traits.acts_in_batches:
            if chair not in self._copies:
                self._copies[chair] = self._make(seed) if self._copies else self.lead
            reseed(self._copies[chair], seed)

    def act(self, chairs: Sequence[Hashable], observations: Observation) -> Sequence[Any]:
        """Choose an action in each of several games.

        Args:
            chairs: The chair that is to move in each game.
            observations: The packed `observation` and `action_mask`, with a row for each chair.

        Returns:
            The actions, as the agent gave them.
        """
        if self.traits.tells_games_apart:
            games = np.array([self._game_numbers[chair] for chair in chairs], np.int64)
            starts = np.array([chair in self._starting for chair in chairs], bool)
            self._starting.difference_update(chairs)
            return self.lead.act_batch(observations, games=games, starts=starts)
        if self.traits.acts_in_batches:
            return self.lead.act_batch(observations)
        agents = [self._copies[chair] for chair in chairs]
        return [agent.act(row_of(observations, row)) for row, agent in enumerate(agents)]

    def probabilities(self, observations: Observation) -> np.ndarray:
        """Return how likely the agent is to play each action, for each row of `observations`.

        Raises:
            ProbabilitiesError: If the agent raises, or states no distribution over legal actions.
        """
        is_legal = observations["action_mask"] != 0
        private = {key: rows.copy() for key, rows in observations.items()}
        try:
            stated = np.asarray(self._stated_probabilities(private), float)
        except Exception as error:  # users' code can raise anything
            raise ProbabilitiesError(f"its probabilities raised {explain(error)}") from error
        if stated.shape == is_legal.shape and (stated >= 0).all():
            stated = stated * is_legal
            sums = stated.sum(axis=1, keepdims=True)
            if np.allclose(sums, 1, atol=1e-3):
                return stated / sums
        raise ProbabilitiesError("its probabilities are no distribution over the legal actions")

    def tally(self) -> Tally:
        """Return what the agent's language model, if any, has been asked in this team."""
        return self._whole_tally().since(self._tally_before)

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Return `function(team, *arguments)`, run in the process in which the agent lives."""
        return function(self, *arguments)

    @contextlib.contextmanager
    def undisturbed(self) -> Iterator[bool]:
        """Keep other threads from the agent's process, and yield whether it has lost its memory."""
        yield False

    def _whole_tally(self) -> Tally:
        return self.lead.tally if self.traits.is_language_model else Tally()

    def _stated_probabilities(self, observations: Observation) -> Any:
        agent = self.lead
        count, num_actions = observations["action_mask"].shape
        rows = (row_of(observations, row) for row in range(count))
        # A learned agent states its whole policy even if it plays only the likeliest move.
        if getattr(agent, "deterministic", False):
            if self.traits.acts_in_batches:
                actions = agent.act_batch(observations)
            else:
                actions = list(map(agent.act, rows))
            return np.asarray(actions)[:, None] == np.arange(num_actions)
        if isinstance(agent, BatchAgent):
            return agent.probabilities_batch(observations)
        return list(map(agent.probabilities, rows))
