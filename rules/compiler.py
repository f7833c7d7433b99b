"""How logikato calls Numba: its decorators, and per-game templates."""

import functools
import importlib.util
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numba
import numpy as np

from .cache import cache_root as cache_root
from .dispatchers import Entry

# Numba's view of a value, such as one record of a structured array.
Record = Any
Array = Any
Kernel = Any
# Casts for kernels. `as_int` widens an unsigned field, as a call does to signed ones and literals;
# an index `as_byte` is unsigned, which spares the test for a negative one.
as_int: Callable[[Any], int] = np.int64  # type: ignore[assignment]
as_byte: Callable[[Any], int] = np.uint8  # type: ignore[assignment]

_OPTIONS = {
    "nopython": True,
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": False,  # kernels never allocate, which spares them reference counting at every call
    # Left unset, these two would be taken from whichever caller happens to be compiled first.
    "fastmath": False,
    "forceinline": False,
}


def _jit(function: Callable[..., Any], **options: Any) -> Kernel:
    return Entry(function, {}, _OPTIONS | options)


def compiled(function: Callable[..., Any]) -> Kernel:
    """Compile `function` on first use. It may not allocate arrays; see `machine.scratch`."""
    return _jit(function)


def compiled_inline(function: Callable[..., Any]) -> Kernel:
    """Like `compiled`, for a hot function that is worth a copy at each call."""
    return _jit(function, forceinline=True)


def compiled_atomic(function: Callable[..., Any]) -> Kernel:
    """Like `compiled`, but it keeps the interpreter lock, so no thread sees its work half done."""
    return _jit(function, nogil=False)


def compiled_slice(function: Callable[..., Any]) -> Kernel:
    """For a thin function that returns a slice, which Numba allows only by pasting it in."""
    return _jit(function, inline="always")


def compiled_floats(function: Callable[..., Any]) -> Kernel:
    """Like `compiled`, with floating-point sums free to be reordered into vector code."""
    return _jit(function, fastmath={"reassoc", "contract", "nsz"})


@functools.cache
def instantiate(template: ModuleType, game: str, **modules: Any) -> Any:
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
