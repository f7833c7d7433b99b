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
from traceback import walk_stack
from types import FrameType

# A repeated signal is ignored for this long, because shells and schedulers often send two.
_CLEAN_UP_SECONDS = 20
_EXIT_SECONDS = 3  # How long busy threads may go on once everything is saved.
_INTERRUPTED_STATUS = 130
# An exception would be dropped or changed if it were raised within these modules: compiled code
# calls back into the first two, and a second signal may arrive while we handle the first.
_FRAGILE_MODULES = ("numba.core.serialize", "llvmlite.", __name__)


class _Handlers:
    def __init__(self) -> None:
        self.interrupted_at = -math.inf
        self._terminals = [stream for stream in (1, 2) if os.isatty(stream)]

    def interrupt(self, _number: int, frame: FrameType | None) -> None:
        if time.monotonic() - self.interrupted_at < _CLEAN_UP_SECONDS:
            return
        modules = (caller.f_globals.get("__name__", "") for caller, _ in walk_stack(frame))
        if any(module.startswith(_FRAGILE_MODULES) for module in modules):
            return self._try_again()
        self.interrupted_at = time.monotonic()
        raise KeyboardInterrupt

    def hang_up(self, _number: int, frame: FrameType | None) -> None:
        for stream in self._terminals:
            if not os.isatty(stream):  # It has been closed, so each write would raise.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        terminate = signal.getsignal(signal.SIGTERM)  # A running server has set its own.
        if callable(terminate):
            terminate(signal.SIGTERM, frame)

    def unraisable(self, dropped: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finaliser."""
        if dropped.exc_type is not KeyboardInterrupt:
            return sys.__unraisablehook__(dropped)
        self.interrupted_at = -math.inf
        self._try_again()

    def _try_again(self) -> None:
        _after(0.01, _thread.interrupt_main, signal.SIGTERM)


@contextlib.contextmanager
def stopped_by_signals() -> Iterator[None]:
    """Run a whole program in this block. A signal that was ignored, as under nohup, stays so."""
    handlers = _Handlers()
    sys.unraisablehook = handlers.unraisable
    signal.signal(signal.SIGTERM, handlers.interrupt)
    for name, handler in (("SIGINT", handlers.interrupt), ("SIGHUP", handlers.hang_up)):
        number = getattr(signal, name, None)  # Windows has no SIGHUP.
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED_STATUS)
    finally:
        if handlers.interrupted_at > -math.inf:
            _after(_EXIT_SECONDS, os._exit, _INTERRUPTED_STATUS)


def _after(seconds: float, function: Callable[..., object], argument: int) -> None:
    timer = threading.Timer(seconds, function, [argument])
    timer.daemon = True
    timer.start()
