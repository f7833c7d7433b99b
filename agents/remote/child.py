"""The child process in which remote teams think. `AgentProcess` holds the other end of its pipe."""

import contextlib
import ctypes
import os
import random
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import cloudpickle
import numpy as np

from ...errors import LogikatoError, OutageError, explain
from ...processes import follow_parent
from ...rules.compiler import watch_compiling
from ..lookup import make_team
from ..team import Fault, Team

# The child sends these while it works, so that the parent's deadline can wait for the compiler.
COMPILING, THINKING = "compiling", "thinking"
OUTAGE = "outage"  # the kind of fault that is no fault of the agent's, and never a forfeit
_SET_PARENT_DEATH_SIGNAL = 1  # an option of Linux's prctl


class Request(NamedTuple):
    """Asks for `function(team, *arguments)`, or with no function for a new team."""

    team: int  # its number in the child
    function: Callable[..., Any] | None
    arguments: tuple[Any, ...]
    time_limit: float


class Reply(NamedTuple):
    """A request's `result`, which may be a `Fault`, and the agent's time."""

    result: Any
    seconds: float = 0.0


def out_of_time(limit: float) -> Reply:
    """Return the reply for a request that took longer than `limit` seconds."""
    return Reply(Fault("timeout", f"no move within {limit:g} s"), limit)


def serve(pipe: Connection, parent: int) -> None:
    """Answer the requests from `pipe` until it closes, or the process `parent` ends."""
    if hasattr(os, "setsid"):
        os.setsid()  # so that the parent can stop whatever an agent starts
    if sys.platform == "linux":  # This works even while an agent holds the interpreter's lock.
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    follow_parent(parent)
    clock = _Clock(pipe)
    teams: dict[int, Team] = {}
    with watch_compiling(clock.pause, clock.resume), contextlib.suppress(EOFError, ConnectionError):
        while True:
            request, unused_teams = pipe.recv()
            for number in unused_teams:
                teams.pop(number, None)
            reply = _answer(request, teams, clock)
            sys.stdout.flush()
            pipe.send(reply)


def _answer(request: Request, teams: dict[int, Team], clock: "_Clock") -> Reply:
    try:
        if request.function is None:
            teams[request.team], messages = _new_team(*request.arguments)
            return Reply((teams[request.team].traits, messages))
        with clock.limited_to(request.time_limit):
            result = request.function(teams[request.team], *request.arguments)
        return Reply(result, clock.seconds)
    except _OutOfTime:
        return out_of_time(request.time_limit)
    except BaseException as error:  # An agent may also call sys.exit().
        cause = str(error) if isinstance(error, LogikatoError) else explain(error)
        kind = OUTAGE if isinstance(error, OutageError) else "error"
        return Reply(Fault(kind, cause), clock.seconds)


def _new_team(agent_and_game: bytes, seed: int) -> tuple[Team, list[str]]:
    """Return the team, and the warnings that making it drew."""
    # An agent that uses the global random streams is then repeatable too.
    random.seed(seed)
    np.random.seed(seed % (1 << 32))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        agent, game = cloudpickle.loads(agent_and_game)
        team = make_team(agent, game, seed)
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(seed)
    return team, [str(warning.message) for warning in caught]


class _OutOfTime(BaseException):
    """It is no Exception, so that an agent's own `except Exception` lets it through."""


class _Clock:
    """Times an agent and interrupts it. It stands still while Numba compiles or loads code."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._is_timing = False
        self._is_paused = False
        self.seconds = 0.0
        if hasattr(signal, "SIGALRM"):
            signal.signal(signal.SIGALRM, self._interrupt)

    @contextlib.contextmanager
    def limited_to(self, limit: float) -> Iterator[None]:
        self._limit = limit
        self.seconds = 0.0
        self._is_timing = True
        try:
            self._start()
            yield
        finally:
            self._is_timing = False
            self._stop()
        if self.seconds > limit:
            raise _OutOfTime

    def pause(self) -> None:
        self._is_paused = True
        if self._is_timing:
            self._stop()
            self._pipe.send(COMPILING)

    def resume(self) -> None:
        self._is_paused = False
        if self._is_timing:
            self._pipe.send(THINKING)
            self._start()

    def _interrupt(self, *_: object) -> None:
        if self._is_timing and not self._is_paused:
            raise _OutOfTime

    def _start(self) -> None:
        self._started = time.perf_counter()
        _set_alarm(max(self._limit - self.seconds, 1e-3))

    def _stop(self) -> None:
        _set_alarm(0)
        self.seconds += time.perf_counter() - self._started


def _set_alarm(seconds: float) -> None:
    if hasattr(signal, "setitimer"):  # Without it, only the parent's kill stops an agent.
        signal.setitimer(signal.ITIMER_REAL, seconds)
