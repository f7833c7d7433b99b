"""Ctrl-C, SIGTERM and SIGHUP end a command alike: as one KeyboardInterrupt in the main thread."""

import _thread
import contextlib
import math
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from types import FrameType

CLEAN_UP_SECONDS = 20  # a repeated signal is ignored for this long; shells and schedulers send two
_EXIT_SECONDS = 3  # for threads that are still busy once all is saved
# Compiled code calls into these, and would turn the exception into another one, or drop it.
_CALLBACKS = ("numba.core.serialize", "llvmlite.")


class _Stop:
    def __init__(self) -> None:
        self.began = -math.inf
        self._terminals = [stream for stream in (1, 2) if os.isatty(stream)]

    def interrupt(self, _: int, frame: FrameType | None) -> None:
        if time.monotonic() - self.began < CLEAN_UP_SECONDS:
            return
        if frame and frame.f_globals.get("__name__", "").startswith(_CALLBACKS):
            return self._try_again()
        self.began = time.monotonic()
        raise KeyboardInterrupt

    def hang_up(self, *_: object) -> None:
        for stream in self._terminals:
            if not os.isatty(stream):  # closed, so that each write would raise
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        signal.raise_signal(signal.SIGTERM)  # a running server has its own handler for this

    def unraisable(self, dropped: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finaliser."""
        if dropped.exc_type is not KeyboardInterrupt:
            return sys.__unraisablehook__(dropped)
        self._try_again()
        self.began = -math.inf

    def _try_again(self) -> None:
        _after(0.01, _thread.interrupt_main, signal.SIGTERM)


@contextlib.contextmanager
def stopped_by_signals() -> Iterator[None]:
    """For a whole program. What was ignored, as SIGHUP is under nohup, stays ignored."""
    stop = _Stop()
    sys.unraisablehook = stop.unraisable
    signal.signal(signal.SIGTERM, stop.interrupt)
    for name, handler in (("SIGINT", stop.interrupt), ("SIGHUP", stop.hang_up)):
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        if stop.began > -math.inf:
            _after(_EXIT_SECONDS, os._exit, 130)


def _after(seconds: float, function: Callable[..., object], argument: int) -> None:
    timer = threading.Timer(seconds, function, [argument])
    timer.daemon = True
    timer.start()
