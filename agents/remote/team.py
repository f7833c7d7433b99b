"""A `Team` whose agent lives in another process."""

import contextlib
import itertools
import sys
import weakref
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

import cloudpickle
import numpy as np

from ...encoding import Game, Observation
from ...encoding.game import action_number
from ...errors import IllegalActionError, LogikatoError, OutageError
from ...language_models.errors import ModelError
from ...language_models.tally import Tally
from ..agent import AgentLike, row_of
from ..team import Fault, ProbabilitiesError, Result, Team, Traits
from .child import OUTAGE, Request
from .process import START_LIMIT, AgentProcess, ProcessLostError

ROWS_PER_CALL = 32  # of `act_batch`, which gets one time limit for them all
_LONGEST_CALL = 86_400  # In seconds. A pipe cannot be told to wait for weeks.
_team_numbers = itertools.count()


class FaultError(LogikatoError):
    """A remote agent raised an error or ran out of time. `fault` says which."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        return self.fault.message


def is_outage(error: BaseException) -> bool:
    """Return whether `error` is an `OutageError`, in this process or in an agent's."""
    is_remote = isinstance(error, FaultError) and error.fault.kind == OUTAGE
    return is_remote or isinstance(error, OutageError)


class RemoteTeam(Team):
    """Stands in for a `Team` that lives in `process`. Its `act` gives a `Fault` for each failure.

    Args:
        process: The process, which other teams may share.
        agent: Anything that `make_agent` takes.
        game: The game that it plays.
        seed: The seed of the agent, and of the global random streams in the process.
        time_limit: The seconds that one call may take.
        blame_crashes: Whether a death of the process is a `Fault`, or else a `ProcessLostError`.

    Attributes:
        failure: The `Fault` if the agent could not be made, and else None.
        warnings: The texts of the warnings that making the agent drew.
        seconds: The agent's own time in all calls so far.
    """

    def __init__(
        self,
        process: AgentProcess,
        agent: AgentLike,
        game: Game,
        seed: int,
        time_limit: float,
        blame_crashes: bool = False,
    ) -> None:
        self._process = process
        self._game = game
        self._recipe = cloudpickle.dumps((agent, game))
        self._seed = seed
        self._time_limit = time_limit
        self._blame_crashes = blame_crashes
        self._next_seed: int | None = None
        self._rows_per_call = ROWS_PER_CALL
        self._number = next(_team_numbers)
        weakref.finalize(self, process.unused_teams.append, self._number)
        self.traits = Traits()
        self.warnings: list[str] = []
        self.seconds = 0.0
        self._make_agent()

    @property
    def games_at_once(self) -> int:
        """An agent with a memory plays one game at a time, so that a kill costs only that one."""
        return sys.maxsize if self.batched else 1

    def reset(self, seed: int) -> None:
        """Seed the agent with `seed` before its next move."""
        self._next_seed = seed

    def begin(self, chair: Hashable, seed: int) -> None:
        """The same as `reset(seed)`, as there is only one chair."""
        self.reset(seed)

    def act(self, chairs: Sequence[Hashable], observations: Observation) -> list[int | Fault]:
        """Return a legal action or a `Fault` for each row of `observations`.

        Raises:
            ModelError: If a language model fails or stalls, which may well be an outage.
        """
        count = len(observations["action_mask"])
        actions: list[int | Fault] = []
        while len(actions) < count:
            rows = slice(len(actions), len(actions) + self._rows_per_call)
            part = row_of(observations, rows)
            try:
                actions += self._act_on(part)
            except FaultError as error:
                if self.traits.is_language_model or is_outage(error):
                    message = f"{error}; such a failure is never scored"
                    raise ModelError(message) from None
                if len(part["action_mask"]) == 1:
                    actions.append(error.fault)
                else:
                    # Nobody knows which game is to blame, so from now on each gets its own call.
                    self._rows_per_call = 1
                    self.reset(self._seed)
        return actions

    def probabilities(self, observations: Observation) -> np.ndarray:
        """As `Team.probabilities`."""
        parts = []
        for first in range(0, len(observations["action_mask"]), ROWS_PER_CALL):
            part = row_of(observations, slice(first, first + ROWS_PER_CALL))
            calls = 1 if self.batched else len(part["action_mask"])
            try:
                parts.append(self._call(Team.probabilities, (part,), calls * self._time_limit))
            except FaultError as error:
                raise ProbabilitiesError(str(error)) from None
        return np.concatenate(parts)

    def tally(self) -> Tally:
        """As `Team.tally`."""
        if not self.traits.is_language_model:
            return Tally()
        return self._call(Team.tally, (), START_LIMIT)

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Return `function(team, *arguments)` for the team in the other process.

        Raises:
            FaultError: If the function raises an error or overruns the time limit.
        """
        return self._call(function, arguments, self._time_limit)

    @contextlib.contextmanager
    def undisturbed(self) -> Iterator[bool]:
        """As `Team.undisturbed`. If the process has died, the agent is first made anew."""
        with self._process.lock:
            is_lost = self._deaths_before != self._process.deaths
            if is_lost:
                self._make_agent()
            yield is_lost

    def _call(self, function: Callable[..., Any], arguments: tuple, time_limit: float) -> Any:
        with self.undisturbed():
            if self.failure:
                raise FaultError(self.failure)
            return self._ask(Request(self._number, function, arguments, time_limit))

    def _make_agent(self) -> None:
        request = Request(self._number, None, (self._recipe, self._seed), START_LIMIT)
        self.failure: Fault | None = None
        with self._process.lock:
            try:
                traits, self.warnings = self._ask(request)
                self.traits = traits._replace(speaks=False)  # `act` brings back numbers only.
            except FaultError as error:
                too_slow = Fault("timeout", f"it was not ready within {START_LIMIT:g} s")
                self.failure = too_slow if error.fault.kind == "timeout" else error.fault
            self._deaths_before = self._process.deaths

    def _ask(self, request: Request) -> Any:
        try:
            result, seconds = self._process.ask(request)
        except ProcessLostError as loss:
            if not self._blame_crashes:
                raise
            result, seconds = Fault("error", str(loss)), 0.0
        if request.function:
            self.seconds += seconds
        if isinstance(result, Fault):
            raise FaultError(result)
        return result

    def _act_on(self, observations: Observation) -> list[int | Fault]:
        seed, self._next_seed = self._next_seed, None
        limit = self._time_limit
        if self.traits.is_language_model:  # It makes a call for each row.
            rows = len(observations["action_mask"])
            limit = min((limit + self.traits.waiting_time) * rows, _LONGEST_CALL)
        actions = self._call(_act, (observations, seed, self._game.num_actions), limit)
        # The agent has had copies of the masks, which it may have changed.
        games = zip(actions, observations["observation"], observations["action_mask"], strict=True)
        return [self._judged(action, observation, mask) for action, observation, mask in games]

    def _judged(
        self, action: int | Fault, observation: np.ndarray, mask: np.ndarray
    ) -> int | Fault:
        if not isinstance(action, Fault) and not mask[action]:
            try:
                self._game.describe(self._game.view(observation), mask, action)
            except LogikatoError as objection:
                return Fault("illegal", str(objection))
        return action


def _act(team: Team, observations: Observation, seed: int | None, num_actions: int) -> Any:
    """This runs in the child. Only plain numbers go back, whatever the agent returns."""
    count = len(observations["action_mask"])
    if seed is not None and team.batched:
        team.reset(seed)
    elif seed is not None:
        team.begin(0, seed)
    actions = list(team.act([0] * count, observations))
    if len(actions) != count:
        return Fault("illegal", f"{len(actions)} actions for {count} observations")
    return [_as_number(action, num_actions) for action in actions]


def _as_number(action: object, num_actions: int) -> int | Fault:
    try:
        return action_number(action, num_actions)
    except IllegalActionError as error:
        return Fault("illegal", str(error))
