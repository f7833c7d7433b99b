"""The decorators that turn a game's functions into kernels, and per-game templates.

A kernel is a function that Numba compiles on first use. Its machine code is cached under a hash of
everything that it uses, so an edit to any of that takes effect at the next start.
"""

import functools
import importlib.util
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numba
import numpy as np

from .jit.cache import cache_root as cache_root
from .jit.events import watch_compiling as watch_compiling
from .jit.kernel import Kernel as Kernel

# Inside a kernel these are Numba's own types, about which a type checker knows nothing.
Record = Any  # One element of a structured array, whose fields are attributes.
Array = Any
# `as_int` widens a small or unsigned number. `as_byte` makes an index unsigned, which spares the
# test for a negative one.
as_int: Callable[[Any], int] = np.int64  # type: ignore[assignment]
as_byte: Callable[[Any], int] = np.uint8  # type: ignore[assignment]

_OPTIONS = {
    "nogil": True,
    "error_model": "numpy",
    "_nrt": False,  # Kernels never allocate, which spares them reference counting at every call.
    # Left unset, these two would be taken from whichever caller happens to be compiled first.
    "fastmath": False,
    "forceinline": False,
}


def compiled(function: Callable[..., Any]) -> Kernel:
    """Make `function` a kernel.

    Args:
        function: A function in Numba's subset of Python. It may not allocate arrays, and gets
            working memory from `rules.machine.scratch`. Its indices are not checked.

    Returns:
        A callable for both Python and other kernels, which compiles on first use.
    """
    return Kernel(function, _OPTIONS)


def compiled_inline(function: Callable[..., Any]) -> Kernel:
    """Like `compiled`, for a hot function that is worth a copy at each call."""
    return Kernel(function, _OPTIONS | {"forceinline": True})


def compiled_atomic(function: Callable[..., Any]) -> Kernel:
    """Like `compiled`, but it keeps the interpreter lock, so no thread sees its work half done."""
    return Kernel(function, _OPTIONS | {"nogil": False})


def compiled_floats(function: Callable[..., Any]) -> Kernel:
    """Like `compiled`, with floating-point sums free to be reordered into vector code."""
    return Kernel(function, _OPTIONS | {"fastmath": {"reassoc", "contract", "nsz"}})


def compiled_slice(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a thin function that returns a slice, which Numba allows only by pasting it in."""
    return numba.njit(function, inline="always", **_OPTIONS)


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
    """Return `kernel` for arguments typed exactly like `example`, for use in hot loops.

    This saves a microsecond or two at each call by checking no types, so other types may crash it.
    """
    return kernel.entry_point(example)


def typed_once(kernel: Kernel) -> Callable[..., Any]:
    """Like `entry_point`, with the arguments of the first call as the example."""
    bound = None

    def call(*arguments: object) -> Any:
        nonlocal bound
        bound = bound or kernel.entry_point(arguments)
        return bound(*arguments)

    return call
