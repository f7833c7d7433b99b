"""The loop that lets teams play the games of an engine, and notes what they did."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numba.core import event

from ..agents import Team
from ..engine import Engine
from ..engine.move_log import MoveLog
from ..engine.open_questions import OpenQuestionStates, numbered
from ..errors import IllegalActionError, LogikatoError, explain

FAULTS = ("illegal", "error", "timeout")


class Fault(NamedTuple):
    """What a guarded team gives in place of an action. It forfeits the game."""

    kind: str  # one of FAULTS
    message: str


class AgentError(LogikatoError):
    """An agent that no guard watches raised or played illegally."""


class Referee:
    """`owners` is games x seats: the team in each. `names` stand for the teams in errors."""

    def __init__(
        self, engine: Engine, teams: Sequence[Team], names: Sequence[str], owners: np.ndarray
    ) -> None:
        self.engine, self.teams, self.names, self.owners = engine, teams, names, owners
        self.returns = np.zeros(owners.shape)
        self.actions: list[list[Any]] = [[] for _ in engine.all_rows]
        self.faults: dict[int, Fault] = {}
        self.moves, self.seconds = np.zeros(len(teams), np.int64), np.zeros(len(teams))
        self._log = MoveLog(engine) if any(map(_sees_moves, teams)) else None
        self._talks = OpenQuestionStates(engine) if engine.game.takes_words else None

    def play(
        self,
        seed_of: Callable[[int, int], int],
        is_open: Callable[[], Any] = lambda: True,
        watch: Callable[[np.ndarray, np.ndarray], None] | None = None,
    ) -> None:
        """Play each game until it ends, or `is_open()` is False in its row.

        `seed_of(team, row)` seeds an agent for one game. `watch(rows, actions)` is called
        before they are played, with -1 for a forfeit.
        """
        engine = self.engine
        at_once = min(_games_at_once(team, engine.num_games) for team in self.teams)
        for first in range(0, engine.num_games, at_once):
            rows = engine.all_rows[first : first + at_once]
            for index, team in enumerate(self.teams):
                for row in () if team.batched else rows.tolist():
                    self._call(index, team.begin, row - first, seed_of(index, row))
            while len(rows := rows[((engine.seats >= 0) & is_open())[rows]]):
                movers = self.owners[rows, engine.seats[rows]]
                for index in range(len(self.teams)):
                    if len(own := rows[movers == index]):
                        self._move(index, own, (own - first).tolist(), watch)

    def _move(self, index: int, rows: np.ndarray, keys: list[int], watch: Any) -> None:
        engine, team = self.engine, self.teams[index]
        seen: dict[str, Any] = {
            "observation": engine.observations[rows],
            "action_mask": engine.masks[rows],
        }
        if self._log and _sees_moves(team):
            seen["moves"] = self._log.read(rows)
        if self._talks:
            seen |= self._talks.shown_to(getattr(team, "lead", None), rows)
        started, compiling = time.perf_counter(), [0.0]
        with event.install_timer("numba:compiler_lock", compiling.append):
            chosen = self._call(index, team.act, keys, seen)
        thinking = time.perf_counter() - started - sum(compiling)
        self.seconds[index] += getattr(team, "thinking_time", thinking)
        self.moves[index] += len(rows)
        if isinstance(chosen, list) and any(isinstance(action, Fault) for action in chosen):
            lost = np.array([isinstance(action, Fault) for action in chosen])
            self.faults |= {int(rows[at]): chosen[at] for at in np.flatnonzero(lost)}
            if watch:
                watch(rows[lost], np.full(lost.sum(), -1))
            engine.forfeit(rows[lost])
            self.returns[rows[lost]] += engine.rewards[rows[lost]]
            rows, chosen = rows[~lost], [chosen[at] for at in np.flatnonzero(~lost)]
        if self._talks and isinstance(chosen, list):
            self._say(self._talks, index, rows, chosen)
            rows, chosen = numbered(rows, chosen)
        actions = self._legal(index, rows, chosen)
        if watch:
            watch(rows, actions)
        if self._log:
            self._log.note(rows, actions)
        engine.step(actions, rows, restart=False)
        self.returns[rows] += engine.rewards[rows]
        for row, action in zip(rows.tolist(), actions.tolist(), strict=True):
            self.actions[row].append(action)

    def _say(
        self, talks: OpenQuestionStates, index: int, rows: np.ndarray, chosen: list[Any]
    ) -> None:
        try:
            actions = talks.play_words(rows, chosen, self._log)
        except IllegalActionError as error:
            raise AgentError(f"the agent {self.names[index]}: {error}") from None
        for row, action in actions.items():
            self.returns[row] += self.engine.rewards[row]
            self.actions[row].append(action)

    def _legal(self, index: int, rows: np.ndarray, chosen: Any) -> np.ndarray:
        engine = self.engine
        try:
            if isinstance(chosen, list):
                chosen = [engine.game.action_number(action) for action in chosen]
            actions = engine.as_actions(chosen, len(rows))
            if not (legal := engine.legal(rows, actions)).all():
                raise engine.objection(rows[legal.argmin()], actions[legal.argmin()])
        except LogikatoError as error:
            raise AgentError(f"the agent {self.names[index]}: {error}") from None
        return actions

    def _call(self, index: int, method: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return method(*arguments)
        except LogikatoError:
            raise
        except Exception as error:  # users' code can raise anything
            raise AgentError(f"the agent {self.names[index]} raised {explain(error)}") from error


def _sees_moves(team: Team) -> bool:
    return getattr(team, "sees_moves", False)


def _games_at_once(team: Team, games: int) -> int:
    """An agent without `act_batch` is made once per concurrent game, so those are kept few."""
    return games if team.batched else team.games_at_once
