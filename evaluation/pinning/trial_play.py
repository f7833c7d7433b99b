"""Knowing an agent or a rule by a few trial games, where a hash of its code cannot tell all."""

import hashlib
import time
from collections.abc import Callable

import numpy as np

from ...agents import Team, make_team
from ...encoding import Game
from ...engine import Engine
from ...engine.referee import Referee

# Stored pins rest on these games, so their deals, their opponent and their hash must never change.
MOVES = 200
_FEWEST_MOVES = 20
_SECONDS = 2.0  # After this time, a slow agent has played enough.
# An agent that is a little random may play the same games twice, and other ones the third time.
_RETRIES = 8


def agree(first: str, second: str) -> bool:
    """Return whether two pins are equal as far as both go. An empty one says nothing."""
    return first.startswith(second) or second.startswith(first)


def repeatable_trace(
    new_team: Callable[[], Team], game: Game, expected: str = "", moves: int = MOVES
) -> str:
    """Return the `trace_of` each `new_team()`, or "" if they do not all play alike.

    If a trace is `expected`, one that agrees with it is returned as soon as it comes.
    """
    trace = trace_of(new_team(), game, moves)
    if not expected:
        again = trace_of(new_team(), game, moves)
        return max(trace, again, key=len) if agree(trace, again) else ""
    for _ in range(_RETRIES):
        if not agree(trace, expected):
            trace = trace_of(new_team(), game, moves)
    return trace


def trace_of(team: Team, game: Game, moves: int = MOVES) -> str:
    """Let `team` play `random` on fixed deals, and return one digit of a running hash a move."""
    trial = _Trial(game, [team, make_team("random", game, 0)], moves)
    for deal in range(moves):
        trial.play(deal)
        if not trial.goes_on():
            break
    return trial.trace[:moves]


class _Trial:
    def __init__(self, game: Game, teams: list[Team], moves: int) -> None:
        self._game = game
        self._teams = teams
        self._moves = moves
        self._deadline = time.monotonic() + _SECONDS
        self._has_faults = False
        self._digest = hashlib.sha256()
        self.trace = ""

    def play(self, deal: int) -> None:
        engine = Engine.dealt(self._game, np.array([deal]))
        is_random = np.arange(self._game.players) != deal % self._game.players
        referee = Referee(engine, self._teams, ["on trial", "random"], is_random[None])

        def note(_: np.ndarray, actions: np.ndarray) -> None:
            for action in actions.tolist():  # There is none right after a forfeit.
                legal = np.flatnonzero(engine.masks[0]).tolist()
                self._digest.update(f"{action} of {legal}".encode())
                self.trace += self._digest.hexdigest()[0]

        referee.play(lambda *_: deal, lambda: np.array([self.goes_on()]), note)
        for fault in referee.faults.values():
            self._has_faults = True
            if fault.kind == "timeout":  # That depends on the machine, so the trace ends before it.
                self.trace = self.trace[:-1]
                self._moves = 0

    def goes_on(self) -> bool:
        has_enough = len(self.trace) >= _FEWEST_MOVES or self._has_faults
        is_late = has_enough and time.monotonic() > self._deadline
        return len(self.trace) < self._moves and not is_late
