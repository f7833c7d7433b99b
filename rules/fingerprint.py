"""A hash of everything that goes into a kernel's machine code.

Numba pastes called kernels and global constants into their caller, wherever they were defined.
So the hash follows the names that a kernel uses, not files or folders. It reads live objects,
because a file may have been edited since it was imported.
"""

import builtins
import dis
import enum
import functools
import hashlib
import itertools
import sys
import weakref
from collections.abc import Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
from numba.core import types
from numba.core.registry import cpu_target
from numba.core.typing.templates import builtin_registry
from numba.extending import is_jitted

# Their versions stand for their code.
_TOOLS = {"numba", "llvmlite", "numpy", *sys.stdlib_module_names}
_SETTINGS = (
    *("BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "USING_SVML"),
    *("DEBUGINFO_DEFAULT", "DEBUG_JIT", "EXTEND_VARIABLE_LIFETIMES", "FULL_TRACEBACKS"),
)
_CHANGED = ""
_first_seen: weakref.WeakKeyDictionary[FunctionType, str] = weakref.WeakKeyDictionary()


class NotKeepableError(Exception):
    """The machine code would be right for this process alone."""


def fingerprint(kernel: Any, arguments: tuple[types.Type, ...]) -> str:
    """The same in every process that would compile the same code."""
    settings = [getattr(numba.config, name) for name in _SETTINGS]
    first = _Describer()
    texts, reached, changed = [repr(first.described((kernel, arguments)))], first.reached, None
    for function in reached:  # grows meanwhile
        describer = _Describer()
        text = repr((settings, describer.function(function)))
        reached += [each for each in describer.reached if each not in reached]
        texts += text, repr([reached.index(each) for each in describer.reached])
        # From then on this process may hold code of both versions, and link either.
        if _first_seen.setdefault(function, text) != text:
            _first_seen[function], changed = _CHANGED, function
    if changed:
        raise NotKeepableError(f"what {changed.__qualname__} uses changed while the program ran")
    text = "".join(texts)
    if " at 0x" in text:
        raise NotKeepableError(f"{kernel.__qualname__} uses an object known only by its address")
    return hashlib.sha256(text.encode()).hexdigest()


class _Describer:
    """Turns values into something with a complete `repr`. Functions go to `reached` instead."""

    def __init__(self) -> None:
        self.reached: list[FunctionType] = []
        self._entered: list[int] = []
        self._names: tuple[str, ...] = ()

    def function(self, function: FunctionType) -> Any:
        self._names, chains = _names_in(function.__code__)
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        return (
            self.described(function.__code__, function.__doc__),
            self.described((function.__defaults__, function.__kwdefaults__, cells)),
            [self.described(_follow(function, chain)) for chain in chains],
            [self.described(each) for name in self._names for each in _method_overloads(name)],
        )

    def described(self, value: Any, docstring: str | None = None) -> Any:
        if value is None or type(value) in (bool, int, float, bytes):
            return value
        if type(value) is str:
            return value.encode().hex()  # so that no text passes for an address
        if isinstance(value, CodeType):
            constants = value.co_consts
            if docstring and constants[:1] == (docstring,):
                constants = constants[1:]
            shape = value.co_argcount, value.co_kwonlyargcount, value.co_flags, value.co_varnames
            code = value.co_code.hex(), value.co_exceptiontable.hex()
            return shape, code, value.co_names, self.described(constants)
        if id(value) in self._entered:
            return "cycle", self._entered.index(id(value))
        self._entered.append(id(value))
        parts = self._parts(value)
        self._entered.pop()
        return type(value).__name__, parts

    def _parts(self, value: Any) -> Any:
        described = self.described
        if isinstance(value, tuple | list):
            return getattr(value, "_fields", None), [described(each) for each in value]
        if isinstance(value, dict):
            return described(list(value.items()))
        if isinstance(value, set | frozenset):
            return sorted(repr(described(each)) for each in value)
        if isinstance(value, np.ndarray | np.generic):
            return value.dtype, value.shape, value.strides, _digest(value.tobytes())
        if isinstance(value, ModuleType):  # under another name, so any attribute may be meant
            used = [name for name in self._names if name in vars(value)]
            return value.__name__, [(name, described(vars(value)[name])) for name in used]
        if isinstance(value, enum.Enum):
            return value.name, described(value.value)
        if isinstance(value, types.Type):
            members = getattr(value, "types", None)  # of a tuple
            return str(value), described((getattr(value, "instance_class", None), members))
        if is_jitted(value):
            fixed = None if value._can_compile else value.nopython_signatures
            return fixed, described((value.py_func, value.targetoptions, dict(value.locals)))
        if callable(value):
            return self._callable(value), described(_overloads(value))
        return value if _is_tool(type(value)) else self._attributes(value)

    def _callable(self, value: Any) -> Any:
        name = getattr(value, "__module__", None), getattr(value, "__qualname__", None)
        if isinstance(value, FunctionType) and not _is_tool(value):
            if value not in self.reached:
                self.reached.append(value)
            return name, self.reached.index(value)
        if isinstance(value, type) and not _is_tool(value):
            if issubclass(value, enum.Enum):
                return name, self.described(dict(value.__members__))
            if hasattr(value, "_fields"):
                return name, value._fields, self.described(getattr(value, "_field_defaults", None))
            return name, self._attributes(value), self.described(value.__bases__)
        if hasattr(value, "__wrapped__"):  # such as an intrinsic
            return self.described((value.__wrapped__, getattr(value, "_prefer_literal", None)))
        if not isinstance(owner := getattr(value, "__self__", None), ModuleType | None):
            return name, self.described((getattr(value, "__func__", None), owner))
        if not _is_tool(type(value)):
            return self._attributes(value)
        return name if name[1] else repr(value)

    def _attributes(self, value: Any) -> Any:
        if not hasattr(value, "__dict__"):
            return object.__repr__(value)
        unused = ("__doc__", "__dict__", "__weakref__", "__annotations__", "__firstlineno__")
        attributes = {name: each for name, each in vars(value).items() if name not in unused}
        return self.described((type(value), attributes))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_tool(value: Any) -> bool:
    return (getattr(value, "__module__", None) or "builtins").partition(".")[0] in _TOOLS


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from (each for each in dis.get_instructions(code) if each.opname != "EXTENDED_ARG")
    for value in code.co_consts:
        if isinstance(value, CodeType):
            yield from _instructions(value)


@functools.cache
def _names_in(code: CodeType) -> tuple[tuple[str, ...], tuple[tuple[str, ...], ...]]:
    """The attributes that `code` reads, and each global with its own, as in `core.start`."""
    names, chains, chain = set(), [], []
    for instruction in _instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            chains.append(chain := [instruction.argval])
        elif instruction.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            chain.append(instruction.argval)
            names.add(instruction.argval)
        else:
            chain = []
    return tuple(sorted(names)), tuple(sorted(set(map(tuple, chains))))


def _follow(function: FunctionType, chain: tuple[str, ...]) -> Any:
    value = function.__globals__.get(chain[0], getattr(builtins, chain[0], None))
    for name in chain[1:]:
        if not isinstance(value, ModuleType):
            break
        value = getattr(value, name, None)
    return value


def _overloads(function: Any) -> list[Any]:
    """What `@overload` and `register_jitable` put in the place of `function`."""
    try:
        kind = cpu_target.typing_context._lookup_global(function)
    except TypeError:  # not hashable
        return []
    return _implementations(getattr(kind, "templates", ()))


def _method_overloads(name: str) -> list[Any]:
    return _by_attribute(len(builtin_registry.attributes)).get(name, [])


@functools.lru_cache(1)
def _by_attribute(count: int) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    for template in itertools.islice(builtin_registry.attributes, count):
        found.setdefault(getattr(template, "_attr", ""), []).extend(_implementations([template]))
    return found


def _implementations(templates: Any) -> list[Any]:
    return [
        (template._overload_func, getattr(template, "_jit_options", None))
        for template in templates
        if hasattr(template, "_overload_func")
        and not (_is_tool(template._overload_func) and _is_tool(template.key))
    ]
