"""The child process in which a guarded agent thinks. `guard` holds the other end of its pipe."""

import contextlib
import ctypes
import os
import random
import signal
import sys
import time
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import cloudpickle
import numpy as np
from numba.core import event

from ..agents import Team
from ..encoding import Game, Move
from ..errors import LogikatoError, explain
from .matches import team_of
from .referee import Fault
from .workers import follow_parent

COMPILING, THINKING = "compiling", "thinking"
_SET_PARENT_DEATH_SIGNAL = 1

Packed = tuple[bytes, bytes, list[list[Move]] | None]  # observations, masks, the others' moves


class Made(NamedTuple):
    batched: bool
    warnings: list[str]
    sees_moves: bool = False
    has_probabilities: bool = False


class Acted(NamedTuple):
    actions: list[int | Fault]
    seconds: float


class _OutOfTime(BaseException):
    """Not an Exception, so that an agent's own `except Exception` lets it through."""


class _Clock(event.Listener):
    """Times an agent and interrupts it. It stands still while Numba compiles or loads code."""

    def __init__(self, pipe: Any) -> None:
        self._pipe, self._depth, self._running = pipe, 0, False
        self.seconds = 0.0

    @contextlib.contextmanager
    def limited_to(self, limit: float) -> Iterator[None]:
        self._limit, self.seconds, self._running = limit, 0.0, True
        try:
            self._start()
            yield
        finally:
            self._running = False
            self._stop()
        if self.seconds > limit:
            raise _OutOfTime

    def interrupt(self, *_: Any) -> None:
        if self._running and not self._depth:
            raise _OutOfTime

    def on_start(self, _: Any) -> None:
        self._depth += 1
        if self._running and self._depth == 1:
            self._stop()
            self._pipe.send(COMPILING)

    def on_end(self, _: Any) -> None:
        self._depth -= 1
        if self._running and not self._depth:
            self._pipe.send(THINKING)
            self._start()

    def _start(self) -> None:
        self._started = time.perf_counter()
        _alarm_in(max(self._limit - self.seconds, 1e-3))

    def _stop(self) -> None:
        _alarm_in(0)
        self.seconds += time.perf_counter() - self._started


class _Runner:
    def __init__(self, clock: _Clock) -> None:
        self._clock = clock
        self._teams: dict[int, Team] = {}
        self._game: Game

    def make(self, slot: int, pickled: bytes, seed: int) -> Made | Fault:
        # An agent that uses these global streams is then repeatable too.
        random.seed(seed)
        np.random.seed(seed % (1 << 32))
        self._teams.pop(slot, None)
        try:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always", UserWarning)
                self._game, agent = cloudpickle.loads(pickled)
                self._teams[slot] = team_of(agent, self._game, seed)
        except BaseException as error:
            return Fault("error", _cause(error))
        if torch := sys.modules.get("torch"):
            torch.manual_seed(seed)
        team, notes = self._teams[slot], [str(each.message) for each in caught]
        return Made(team.batched, notes, team.sees_moves, team.has_probabilities)

    def probabilities(self, slot: int, seen: dict[str, Any], limit: float) -> np.ndarray | Fault:
        try:
            with self._clock.limited_to(limit):
                return self._teams[slot].probabilities(seen)
        except _OutOfTime:
            return out_of_time(limit)
        except BaseException as error:  # sys.exit() too
            return Fault("error", _cause(error))

    def act(self, slot: int, seed: int | None, packed: Packed, limit: float) -> Acted | Fault:
        """With a `seed`, the agent is first reset. A Fault for all rows is returned bare."""
        team, game, (observations, masks, moves) = self._teams[slot], self._game, packed
        allowed = np.frombuffer(masks, np.int8).reshape(-1, game.num_actions)
        rows = np.frombuffer(observations, np.int8).reshape(len(allowed), -1)
        seen: dict[str, Any] = {"observation": rows.copy(), "action_mask": allowed.copy()}
        seen |= {} if moves is None else {"moves": moves}
        try:
            with self._clock.limited_to(limit):
                if seed is not None:
                    team.reset(seed) if team.batched else team.begin(0, seed)
                chosen = list(team.act([0] * len(rows), seen))
        except _OutOfTime:
            return out_of_time(limit)
        except BaseException as error:  # sys.exit() too
            return Fault("error", explain(error))
        if len(chosen) != len(rows):
            return Fault("illegal", f"{len(chosen)} actions for {len(rows)} observations")
        judged = [self._judged(*each) for each in zip(chosen, rows, allowed, strict=True)]
        return Acted(judged, self._clock.seconds)

    def _judged(self, action: Any, observation: np.ndarray, mask: np.ndarray) -> int | Fault:
        try:
            if not mask[number := self._game.action_number(action)]:
                self._game.describe(self._game.view(observation), mask, number)
        except LogikatoError as objection:
            return Fault("illegal", str(objection))
        return number


def _cause(error: BaseException) -> str:
    return str(error) if isinstance(error, LogikatoError) else explain(error)


def out_of_time(limit: float) -> Fault:
    return Fault("timeout", f"no move within {limit:g} s")


def serve(pipe: Any, parent: int) -> None:
    """Answer each request, a method of the runner with its arguments, until the pipe closes."""
    if hasattr(os, "setsid"):
        os.setsid()  # so that the guard can stop whatever the agent starts
    if sys.platform == "linux":  # works even while the agent holds the interpreter's lock
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)
    follow_parent(parent)
    clock = _Clock(pipe)
    event.register("numba:compiler_lock", clock)
    if hasattr(signal, "SIGALRM"):
        signal.signal(signal.SIGALRM, clock.interrupt)
    runner = _Runner(clock)
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            method, *arguments = pipe.recv()
            reply = getattr(runner, method)(*arguments)
            sys.stdout.flush()
            pipe.send(reply)


def _alarm_in(seconds: float) -> None:
    if hasattr(signal, "setitimer"):  # without it, only the guard's kill stops an agent
        signal.setitimer(signal.ITIMER_REAL, seconds)
