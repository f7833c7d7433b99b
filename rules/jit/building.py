"""Getting one kernel's machine code for one signature, from our cache or from Numba's compiler.

Numba can store machine code only with `cache=True`, beside a function's source file. That cache
misses an edit in another file, has no checksum, and is spoilt by processes that write at once. So
each build gives Numba a temporary folder of its own, and our cache keeps what Numba left there.
"""

import contextlib
import gc
import os
import secrets
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from llvmlite import binding as llvm

from ...errors import LogikatoError
from .cache import CacheEntry, notices
from .events import recording_compiled
from .fingerprint import Fingerprint, fingerprint, is_library_code
from .interrupts import signals_held

Dispatcher = Any  # What `numba.njit` returns.
Signature = tuple[numba.types.Type, ...]

# LLVM lets the `scratch` arrays of inlined kernels share stack memory. For some processors, such
# as Zen 5, LLVM 22 does so even while both are in use. There is only this process-wide switch.
llvm.set_option("logikato", "--no-stack-coloring")


class _Builds(threading.local):
    def __init__(self) -> None:
        self.in_progress: dict[Callable[..., Any], Dispatcher] = {}


_builds = _Builds()
# Functions that went into a kernel although no name leads to them, as with `@overload`. Numba
# compiles each only once, so after the first we cannot tell which other kernels use it.
_hidden_helpers: list[str] = []


def dispatcher_in_progress(function: Callable[..., Any]) -> Dispatcher | None:
    """The dispatcher that is compiling `function` in this thread, if any."""
    return _builds.in_progress.get(function)


def build(
    function: Callable[..., Any],
    options: dict[str, Any],
    signature: Signature,
    for_python: bool = False,
) -> Dispatcher:
    """Return a Numba dispatcher of `function` that has the code for `signature`.

    Unless it is `for_python`, only other kernels can call it, which makes it quicker to compile.
    """
    if numba.config.DISABLE_JIT:
        raise LogikatoError("kernels cannot run as plain Python; unset NUMBA_DISABLE_JIT")
    options = options | {"no_cpython_wrapper": not for_python, "no_cfunc_wrapper": True}
    with signals_held(), _garbage_collector_paused():
        key = fingerprint(function, options, signature)
        try:
            if not key.flaw:
                return _build_with_cache(function, options, signature, key)
            notices.lost(f"cannot keep compiled code, because {key.flaw}")
        except OSError as error:
            notices.lost(
                f"cannot use the cache without a temporary folder ({error.strerror}); "
                "set TMPDIR to a folder that can be written"
            )
        dispatcher = numba.njit(_renamed(function, secrets.token_hex(16)), **options)
        _compile(function, dispatcher, signature, key)
        return dispatcher


def _build_with_cache(
    function: Callable[..., Any], options: dict[str, Any], signature: Signature, key: Fingerprint
) -> Dispatcher:
    copy = _renamed(function, key.digest)
    entry = CacheEntry(copy.__qualname__)
    with _caching_dispatcher(copy, options) as (dispatcher, numba_folder):
        for name, content in entry.read().items():
            (numba_folder / name).write_bytes(content)
        was_compiled = _compile(function, dispatcher, signature, key)
        if was_compiled:
            files = {file.name: file.read_bytes() for file in numba_folder.iterdir()}
            obstacle = _obstacle_to_caching(function, dispatcher, files)
            if obstacle:
                notices.lost(f"cannot keep compiled code, because {obstacle}")
            else:
                entry.write(files)
    return dispatcher


def _renamed(function: Any, suffix: str) -> FunctionType:
    """A copy of `function` with a name of its own.

    Numba's symbols consist of that name and of numbers that count from 1 in every process. Under
    one name, different code from two processes could be mistaken for each other when it is loaded.
    """
    name = f"{function.__name__.strip('<>')[:40]}_{suffix}"
    copy = FunctionType(
        function.__code__, function.__globals__, name, function.__defaults__, function.__closure__
    )
    copy.__qualname__ = name
    return copy


@contextlib.contextmanager
def _caching_dispatcher(
    function: FunctionType, options: dict[str, Any]
) -> Iterator[tuple[Dispatcher, Path]]:
    """Gives a dispatcher with `cache=True`, and the empty folder that it uses during the block."""
    with tempfile.TemporaryDirectory(prefix="logikato-") as folder:
        # Numba trusts its files as long as the source file has the same content and date.
        source = Path(folder, "kernel.py")
        source.touch()
        os.utime(source, (0, 0))
        code = function.__code__
        function.__code__ = code.replace(co_filename=str(source), co_firstlineno=1)
        dispatcher = numba.njit(function, cache=True, **options)
        function.__code__ = code  # Error messages should show the real lines.
        numba_folder = Path(dispatcher.stats.cache_path)
        try:
            yield dispatcher, numba_folder
        finally:
            shutil.rmtree(numba_folder, ignore_errors=True)  # NUMBA_CACHE_DIR puts it elsewhere.


def _compile(
    function: Callable[..., Any], dispatcher: Dispatcher, signature: Signature, key: Fingerprint
) -> bool:
    """Give `dispatcher` the code for `signature`. Returns False if Numba could load it instead."""
    compiled: list[FunctionType] = []
    _builds.in_progress[function] = dispatcher
    try:
        with recording_compiled(compiled):
            dispatcher.compile(signature)
    finally:
        _builds.in_progress.pop(function, None)
        _hidden_helpers.extend(
            f"{helper.__module__}.{helper.__qualname__}"
            for helper in compiled
            if helper.__code__ not in key.code_objects and not is_library_code(helper)
        )
    return dispatcher.py_func in compiled


def _obstacle_to_caching(
    function: Callable[..., Any], dispatcher: Dispatcher, files: dict[str, bytes]
) -> str | None:
    """Why the code that was just compiled would be wrong in another process, if it would."""
    name = function.__qualname__
    if _hidden_helpers:
        return (
            f"an edit to {_hidden_helpers[0]} would go unnoticed: "
            "use `compiled` or `register_jitable` in place of an overload"
        )
    if not files:
        return (
            f"{name} holds an address: "
            "make its global arrays contiguous and at most 1 MB, or pass them as arguments"
        )
    # Such calls go through a pointer, which Numba sets only in the process that compiles them.
    if any(".numba.unresolved" in code for code in dispatcher.inspect_llvm().values()):
        return f"{name} recurses through another kernel, or with other argument types"
    return None


@contextlib.contextmanager
def _garbage_collector_paused() -> Iterator[None]:
    """Numba makes millions of objects, and little garbage to find among them."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
