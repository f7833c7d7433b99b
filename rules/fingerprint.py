"""A hash of everything that goes into a kernel's machine code.

Numba pastes called kernels and global constants into their caller, wherever they were defined.
So the hash follows the names that a kernel uses, not files or folders.
"""

import functools
import hashlib
import inspect
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numpy as np
from numba.extending import is_jitted


def fingerprint(kernel: Any) -> str:
    digest, reached = hashlib.sha256(), [kernel]
    for each in reached:  # grows meanwhile
        text, callees = getattr(each, "compiled_from", None) or ingredients(each)
        digest.update(text.encode())
        reached += [callee for callee in callees if callee not in reached]
    return digest.hexdigest()


def ingredients(kernel: Any) -> tuple[str, list[Any]]:
    """A kernel's options, code and constants as text, and the kernels that it calls."""
    function, callees = kernel.py_func, []
    codes = list(_with_inner(function.__code__))
    names = sorted({name for code in codes for name in code.co_names})
    entered: set[ModuleType] = set()

    def used(namespace: dict[str, Any]) -> list[tuple[str, Any]]:
        return [(name, described(namespace[name])) for name in names if name in namespace]

    def described(value: Any) -> Any:
        if isinstance(value, ModuleType) and value not in entered:
            entered.add(value)
            return used(vars(value))
        if is_jitted(value):
            if value not in callees:
                callees.append(value)
            return value.__module__, value.__qualname__
        if isinstance(value, tuple):
            return getattr(value, "_fields", None), [described(each) for each in value]
        if isinstance(value, set | frozenset):
            return sorted(map(repr, value))
        if isinstance(value, np.ndarray):
            return value.dtype, value.shape, hashlib.sha256(value.tobytes()).hexdigest()
        if isinstance(value, ModuleType | CodeType):
            return None  # described elsewhere
        if callable(value):  # an intrinsic, a class, or a function that Numba knows
            return getattr(value, "__name__", None), _source_hash(inspect.getmodule(value))
        return type(value).__name__, value

    parts = [
        (function.__module__, function.__qualname__),
        described(tuple(sorted(kernel.targetoptions.items()))),
        [(code.co_code, code.co_names, code.co_varnames, code.co_argcount) for code in codes],
        [described(value) for code in codes for value in code.co_consts],
        described(function.__defaults__),
        [described(cell.cell_contents) for cell in function.__closure__ or ()],
        used(function.__globals__),
    ]
    return repr(parts), callees


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for value in code.co_consts:
        if isinstance(value, CodeType):
            yield from _with_inner(value)


@functools.cache
def _source_hash(module: ModuleType | None) -> str:
    path = Path(getattr(module, "__file__", None) or "")
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
