"""The parent's side of a process in which agents think.

An agent that overruns its time is interrupted. If that does not stop it, its process is killed.
"""

import atexit
import contextlib
import os
import signal
import threading
import time
from multiprocessing.process import BaseProcess

from loky.backend import get_context

from ...errors import LogikatoError
from ...processes import ONE_THREAD, start_trackers
from .child import COMPILING, Reply, Request, out_of_time, serve

START_LIMIT = 600.0  # seconds to make an agent, or to compile
_GRACE = 1.0  # seconds between the interruption and the kill


class ProcessLostError(LogikatoError):
    """The agent's process died while it was thinking, though perhaps not by the agent's fault."""


class AgentProcess:
    """A process for any number of `RemoteTeam`s. It starts on first use, and again after a kill.

    Attributes:
        lock: Threads that share the process hold this while they use it.
        is_busy: Whether the child is working on a request.
        deaths: How often the process has ended, each time with all its teams.
        unused_teams: The numbers of teams that the child may drop.
    """

    def __init__(self) -> None:
        self._child: BaseProcess | None = None
        self.lock = threading.RLock()
        self.is_busy = False
        self.deaths = 0
        self.unused_teams: list[int] = []

    def ask(self, request: Request) -> Reply:
        """Return the child's reply to `request`, or a timeout if the child had to be killed.

        Raises:
            ProcessLostError: If the child dies.
        """
        with self.lock:
            if self._child is None:
                self._start()
            unused_teams = [self.unused_teams.pop() for _ in range(len(self.unused_teams))]
            self.is_busy = True
            try:
                self._pipe.send((request, unused_teams))
                reply = self._wait_for_reply(request.time_limit + _GRACE)
            except (EOFError, OSError):
                raise ProcessLostError(f"its process ended with the code {self.stop()}") from None
            except BaseException:  # After Ctrl-C, a late reply would answer the wrong request.
                self.stop()
                raise
            finally:
                self.is_busy = False
            if reply is None:
                self.stop()
            return reply or out_of_time(request.time_limit)

    def stop(self) -> int | None:
        """Kill the process and all that it has started. Return its exit code, if it ran."""
        child, self._child = self._child, None
        if child is None or child.pid is None:
            return None
        with contextlib.suppress(AttributeError, OSError):  # There are no groups, or none yet.
            os.killpg(child.pid, signal.SIGKILL)
        with contextlib.suppress(OSError):
            os.kill(child.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        child.join()
        self._pipe.close()
        self.deaths += 1
        atexit.unregister(self.stop)
        return child.exitcode

    def _start(self) -> None:
        start_trackers()
        context = get_context("loky")
        self._pipe, childs_end = context.Pipe()
        child = context.Process(target=serve, args=(childs_end, os.getpid()), env=ONE_THREAD)
        child.start()
        childs_end.close()
        self._child = child
        atexit.register(self.stop)  # Otherwise Python would wait for the child at its own end.

    def _wait_for_reply(self, seconds: float) -> Reply | None:
        """Wait for so many seconds, not counting those in which the child compiles."""
        is_compiling = False
        while True:
            started = time.monotonic()
            if not self._pipe.poll(START_LIMIT if is_compiling else max(seconds, 0)):
                return None
            if not is_compiling:
                seconds -= time.monotonic() - started
            message = self._pipe.recv()
            if isinstance(message, Reply):
                return message
            is_compiling = message == COMPILING
