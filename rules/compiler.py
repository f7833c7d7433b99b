"""How logikato calls Numba: its decorators, a cache that notices edits, and per-game templates."""

import functools
import hashlib
import importlib.util
import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import event

# Numba's view of a value, such as one record of a structured array.
Record = Any
Array = Any
Kernel = Any
# Casts for kernels. `as_int` widens a field or a literal, so that one compilation serves all
# callers; an index `as_byte` is unsigned, which spares the test for a negative one.
as_int: Callable[[Any], int] = np.int64  # type: ignore[assignment]
as_byte: Callable[[Any], int] = np.uint8  # type: ignore[assignment]

_ROOT = Path(__file__).resolve().parent.parent
_PACKAGE = __name__.split(".")[0]
# Compiled code calls only into its own folder and the ones before it.
_LAYERS = ("rules", "encoding", "envs", "agents", "engine")


def cache_root() -> Path:
    """Where compiled code is kept. It is safe to delete."""
    if chosen := os.environ.get("LOGIKATO_CACHE_DIR"):
        return Path(chosen)
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return Path(chosen) / "logikato"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "logikato"


@functools.cache
def _source_hash(layer: str) -> str:
    layers = _LAYERS[: _LAYERS.index(layer) + 1] if layer in _LAYERS else _LAYERS
    digest = hashlib.sha256(numba.__version__.encode())
    for path in sorted(path for name in layers for path in (_ROOT / name).glob("*.py")):
        digest.update(path.read_bytes())  # a file without kernels may still give them constants
    return digest.hexdigest()[:16]


def _jit(function: Callable[..., Any], **options: Any) -> Kernel:
    # Numba's own check misses edits to a function that is called from another file, so each
    # version of the sources gets a cache folder of its own.
    layer = Path(function.__code__.co_filename).parent.name
    folder = cache_root() / f"{layer}-{_source_hash(layer)}" / function.__module__
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        # Kernels never allocate, which spares them reference counting at every call.
        return numba.njit(
            cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True, _nrt=False,
            **options,
        )(function)  # fmt: skip
    finally:
        numba.config.CACHE_DIR = previous


def compiled(function: Callable[..., Any]) -> Kernel:
    """Compile `function` on first use. It may not allocate arrays; see `machine.scratch`."""
    return _jit(function)


def compiled_inline(function: Callable[..., Any]) -> Kernel:
    """Like `compiled`, for a hot function that is worth a copy at each call."""
    return _jit(function, forceinline=True)


def compiled_slice(function: Callable[..., Any]) -> Kernel:
    """For a thin function that returns a slice, which Numba allows only by pasting it in."""
    return _jit(function, inline="always")


def compiled_floats(function: Callable[..., Any]) -> Kernel:
    """Like `compiled`, with floating-point sums free to be reordered into vector code."""
    return _jit(function, fastmath={"reassoc", "contract", "nsz"})


@functools.cache
def instantiate(template: ModuleType, game: str, **modules: ModuleType) -> Any:
    """A copy of the module `template` whose globals `modules` are those of one game.

    Numba neither caches nor inlines a function passed as an argument, but it does both for
    a function reached through a global module. A template declares each with `placeholder`.
    """
    name = f"{template.__name__}_for_{game}"
    spec = importlib.util.spec_from_file_location(name, template.__file__)
    assert spec is not None and spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    vars(module).update(modules)
    sys.modules[name] = module
    spec.loader.exec_module(module)
    return module


def placeholder(namespace: dict[str, Any], name: str) -> Any:
    """The module that `instantiate` supplied under `name`; None in the template itself."""
    return namespace.get(name)


def entry_point(kernel: Kernel, *example: Any) -> Callable[..., Any]:
    """`kernel` for arguments typed exactly like `example`, without the type check at each call."""
    return kernel.compile(tuple(numba.typeof(argument) for argument in example))


class _CompileNotice(event.Listener):
    """Says once why the start is slow. Loading from the cache raises no such event."""

    announced = False

    def on_start(self, started: Any) -> None:
        module = started.data["dispatcher"].py_func.__module__ or ""
        if not self.announced and module.startswith(f"{_PACKAGE}."):
            self.announced = True
            print("logikato: compiling; later starts reuse the result", file=sys.stderr, flush=True)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())
