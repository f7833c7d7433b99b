"""Numba and LLVM's callbacks drop a KeyboardInterrupt, or turn it into another exception.

So while the main thread compiles, a signal's handler waits for the step between two kernels.
"""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from typing import Any

_Handler = Callable[..., Any]
_handlers: dict[int, _Handler] = {}
_arrived: dict[int, _Handler] = {}


@contextlib.contextmanager
def signals_held() -> Iterator[None]:
    """May be nested. Handlers run where any such block begins or ends."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    is_outermost = not _handlers
    try:
        if is_outermost:
            _hold()
        _deliver()
        yield
    finally:
        if is_outermost:
            _release()
        _deliver()


def _hold() -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        if callable(handler := signal.getsignal(number)):
            _handlers[number] = handler
            signal.signal(number, _note)


def _note(number: int, _: object) -> None:
    _arrived[number] = _handlers[number]


def _release() -> None:
    try:
        for number, handler in _handlers.items():
            signal.signal(number, handler)
    finally:
        _handlers.clear()


def _deliver() -> None:
    arrived = _arrived.copy()
    _arrived.clear()
    for number, handler in arrived.items():
        handler(number, None)
