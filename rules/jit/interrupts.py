"""Keeping Ctrl-C alive while Numba compiles.

Numba and LLVM's callbacks drop a KeyboardInterrupt, or turn it into another exception. So while
the main thread compiles, a signal's handler waits for the moment between two kernels.
"""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator

_Handler = Callable[..., object]
_held_handlers: dict[int, _Handler] = {}
_pending: dict[int, _Handler] = {}


@contextlib.contextmanager
def signals_held() -> Iterator[None]:
    """Blocks may be nested. The handlers of SIGINT and SIGTERM run where any begins or ends."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    is_outermost = not _held_handlers
    try:
        if is_outermost:
            _hold()
        _run_pending()
        yield
    finally:
        if is_outermost:
            _release()
        _run_pending()


def _hold() -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        handler = signal.getsignal(number)
        if callable(handler):
            _held_handlers[number] = handler
            signal.signal(number, _postpone)


def _postpone(number: int, _frame: object) -> None:
    _pending[number] = _held_handlers[number]


def _release() -> None:
    try:
        for number, handler in _held_handlers.items():
            signal.signal(number, handler)
    finally:
        _held_handlers.clear()


def _run_pending() -> None:
    pending = _pending.copy()
    _pending.clear()
    for number, handler in pending.items():
        handler(number, None)
