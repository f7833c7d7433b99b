"""Finding out when and what Numba compiles, through its documented Event API."""

import contextlib
from collections.abc import Callable, Iterator
from types import FunctionType

from numba.core import event

_KERNEL_EVENT = "logikato:kernel"


def compiling() -> contextlib.AbstractContextManager[None]:
    """A block in which a kernel is looked up, loaded or compiled. `watch_compiling` reports it."""
    return event.trigger_event(_KERNEL_EVENT)


@contextlib.contextmanager
def watch_compiling(on_start: Callable[[], object], on_end: Callable[[], object]) -> Iterator[None]:
    """Within this block, call `on_start` and `on_end` around each spell of compiling or loading.

    That includes an agent's own Numba code. A clock for thinking time can stand still meanwhile.
    """
    listener = _OutermostListener(on_start, on_end)
    with (
        event.install_listener(_KERNEL_EVENT, listener),
        event.install_listener("numba:compiler_lock", listener),
    ):
        yield


class _OutermostListener(event.Listener):
    def __init__(self, on_start: Callable[[], object], on_end: Callable[[], object]) -> None:
        self._on_start = on_start
        self._on_end = on_end
        self._depth = 0

    def on_start(self, _: event.Event) -> None:
        self._depth += 1
        if self._depth == 1:
            self._on_start()

    def on_end(self, _: event.Event) -> None:
        if self._depth == 1:
            self._on_end()
        self._depth = max(self._depth - 1, 0)  # Another thread may have begun before we listened.


@contextlib.contextmanager
def recording_compiled(functions: list[FunctionType]) -> Iterator[None]:
    """At its end, this block adds to `functions` those that Numba compiled in it."""
    with event.install_recorder("numba:compile") as recorder:
        try:
            yield
        finally:
            functions += [entry.data["dispatcher"].py_func for _, entry in recorder.buffer]
