"""Agents in a process of their own, where one that raises, hangs or crashes loses only a game.

An agent that overruns its time is interrupted. If that does not stop it, its process is killed.
"""

import contextlib
import os
import signal
import time
from collections.abc import Hashable, Sequence
from typing import Any

import cloudpickle
import numpy as np
from loky.backend import get_context

from ..agents.team import ProbabilitiesError
from ..encoding import Game, Observation
from ..errors import LogikatoError
from .agent_runner import COMPILING, THINKING, Acted, Made, out_of_time, serve
from .referee import Fault
from .workers import ONE_THREAD, start_trackers

START_LIMIT = 600.0  # seconds to make an agent, or to compile
ROWS_PER_CALL = 32  # of `act_batch`, which gets one time limit for them all
_GRACE = 1.0  # seconds between the interruption and the kill


class ProcessLostError(LogikatoError):
    """The agent's process died, and perhaps not by the agent's fault."""


class AgentProcess:
    """Starts on first use, and again after a kill. `life` counts those ends."""

    def __init__(self) -> None:
        self._child: Any = None
        self.life = 0

    def call(self, request: tuple[Any, ...], limit: float) -> Any:
        """The runner's reply; a Fault if it had to be killed."""
        if self._child is None:
            self._start()
        try:
            self._pipe.send(request)
            deadline = time.monotonic() + limit + _GRACE
            paused_at = 0.0
            while self._pipe.poll(max(deadline - time.monotonic(), 0)):
                reply = self._pipe.recv()
                if not isinstance(reply, str):
                    return reply
                if reply == COMPILING:
                    paused_at, deadline = time.monotonic(), deadline + START_LIMIT
                elif reply == THINKING:
                    deadline += time.monotonic() - paused_at - START_LIMIT
        except (EOFError, OSError):
            raise ProcessLostError(f"its process ended with the code {self.stop()}") from None
        except BaseException:  # after Ctrl-C, a late reply would answer the wrong request
            self.stop()
            raise
        self.stop()
        return out_of_time(limit)

    def stop(self) -> int | None:
        """Kill the process and all that it started. Returns its exit code."""
        child, self._child = self._child, None
        if child is None:
            return None
        with contextlib.suppress(AttributeError, OSError):  # no groups here, or none yet
            os.killpg(child.pid, signal.SIGKILL)
        with contextlib.suppress(OSError):
            os.kill(child.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        child.join()
        self._pipe.close()
        self.life += 1
        return child.exitcode

    def _start(self) -> None:
        start_trackers()
        context = get_context("loky")
        self._pipe, theirs = context.Pipe()
        self._child = context.Process(target=serve, args=(theirs, os.getpid()), env=ONE_THREAD)
        self._child.start()
        theirs.close()


class GuardedTeam:
    """A `Team` whose agent lives in `process`. A Fault stands in for an action that it failed.

    A lost process raises ProcessLostError, or with `blame_crashes` is a Fault too.
    """

    games_at_once = 1  # without `act_batch`: a kill then costs no other game its agent's memory

    def __init__(
        self,
        process: AgentProcess,
        slot: int,
        agent: Any,
        game: Game,
        seed: int,
        time_limit: float,
        blame_crashes: bool,
    ) -> None:
        self._process, self._slot, self._seed = process, slot, seed
        self._recipe = cloudpickle.dumps((game, agent)), seed
        self._limit, self._blame_crashes = time_limit, blame_crashes
        self._next_seed: int | None = None
        self._rows_per_call = ROWS_PER_CALL
        self.thinking_time = 0.0
        self._make()
        self.batched = isinstance(self.made, Made) and self.made.batched
        self.sees_moves = isinstance(self.made, Made) and self.made.sees_moves
        self.has_probabilities = isinstance(self.made, Made) and self.made.has_probabilities

    def begin(self, player_key: Hashable, seed: int) -> None:
        self._next_seed = seed

    def act(self, player_keys: Sequence[Hashable], observations: Observation) -> list[Any]:
        self.thinking_time = 0.0
        actions: list[Any] = []
        while len(actions) < len(player_keys):
            rows = slice(len(actions), min(len(actions) + self._rows_per_call, len(player_keys)))
            reply = self._ask({key: values[rows] for key, values in observations.items()})
            if isinstance(reply, Acted):
                actions += reply.actions
            elif rows.stop - rows.start > 1:
                # Nobody knows which game is to blame, so from now on each gets its own call.
                self._rows_per_call, self._next_seed = 1, self._seed
            else:
                actions.append(reply)
        return actions

    def probabilities(self, observations: Observation) -> np.ndarray:
        shares = []
        for first in range(0, len(observations["action_mask"]), ROWS_PER_CALL):
            seen = {key: rows[first:][:ROWS_PER_CALL] for key, rows in observations.items()}
            limit = self._limit * (1 if self.batched else len(seen["action_mask"]))
            shares.append(self._call(("probabilities", self._slot, seen, limit), limit))
            if isinstance(shares[-1], Fault):
                raise ProbabilitiesError(shares[-1].message)
        return np.concatenate(shares)

    def _make(self) -> None:
        self.made: Made | Fault = self._call(("make", self._slot, *self._recipe), START_LIMIT)
        if isinstance(self.made, Fault) and self.made.kind == "timeout":
            self.made = Fault("timeout", f"it was not ready within {START_LIMIT:g} s")
        self._life = self._process.life

    def _ask(self, seen: Observation) -> Acted | Fault:
        if self._life != self._process.life:
            self._make()
        if isinstance(self.made, Fault):
            return self.made
        seed, self._next_seed, started = self._next_seed, None, time.perf_counter()
        packed = seen["observation"].tobytes(), seen["action_mask"].tobytes(), seen.get("moves")
        reply = self._call(("act", self._slot, seed, packed, self._limit), self._limit)
        waited = min(time.perf_counter() - started, self._limit)
        self.thinking_time += reply.seconds if isinstance(reply, Acted) else waited
        return reply

    def _call(self, request: tuple[Any, ...], limit: float) -> Any:
        try:
            return self._process.call(request, limit)
        except ProcessLostError as loss:
            if self._blame_crashes:
                return Fault("error", str(loss))
            raise
