"""A forked child has only the thread that forked, so no other may be halfway through compiling."""

import os
import sys
import threading
import traceback
from collections.abc import Callable

from llvmlite.binding import ffi
from numba.core.compiler_lock import global_compiler_lock

_forker = threading.local()


def _is_anyone_compiling() -> bool:
    return any(
        frame.f_code.co_name in ("compile", "_compile_for_args", "_acquire_compile_lock")
        for top in sys._current_frames().values()
        for frame, _ in traceback.walk_stack(top)
    )


def _before() -> None:
    # A thread that holds the lock for anything else may well be waiting for this one.
    lock = global_compiler_lock._lock
    while not (has_lock := lock.acquire(timeout=0.2)) and _is_anyone_compiling():
        pass
    _forker.locks = [lock, ffi.lib._lock._lock] if has_lock else [ffi.lib._lock._lock]
    ffi.lib._lock._lock.acquire()


def _in_parent() -> None:
    for lock in _forker.locks:
        lock.release()


def _in_child() -> None:
    if global_compiler_lock._lock not in _forker.locks:
        global_compiler_lock._lock = threading.RLock()
    _in_parent()


def prepare_for_forks(in_child: Callable[[], None]) -> None:
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=_before, after_in_parent=_in_parent, after_in_child=_in_child)
        os.register_at_fork(after_in_child=in_child)
