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
import os
import sys
import weakref
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.extending import is_jitted

# The versions of these packages stand for their code.
_LIBRARIES = {"numba", "llvmlite", "numpy", *sys.stdlib_module_names}
# Numba's settings that change the machine code.
_SETTINGS = (
    *("BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE", "USING_SVML"),
    *("DEBUGINFO_DEFAULT", "DEBUG_JIT", "EXTEND_VARIABLE_LIFETIMES", "FULL_TRACEBACKS"),
)
_IDLE_ATTRIBUTES = ("__doc__", "__dict__", "__weakref__", "__annotations__", "__firstlineno__")
_CHANGED = "changed"
_first_descriptions: weakref.WeakKeyDictionary[FunctionType, str] = weakref.WeakKeyDictionary()


class Fingerprint(NamedTuple):
    """The hash, and the code of all the functions that it covers."""

    digest: str
    code_objects: set[CodeType]
    flaw: str | None  # Why the hash cannot stand for the machine code, if it cannot.


def fingerprint(kernel: Callable[..., Any], options: object, signature: object) -> Fingerprint:
    """The same in every process that would compile the same code for the function `kernel`."""
    # Numba reads its variables anew when it compiles, so one may be about to take effect.
    settings = [(getattr(numba.config, name), os.getenv(f"NUMBA_{name}")) for name in _SETTINGS]
    request = _Describer()
    texts = [repr(request.describe((kernel, options, signature)))]
    functions = request.functions
    for function in functions:  # The list grows as functions lead to others.
        describer = _Describer()
        text = repr((settings, describer.describe_body(function)))
        functions += [callee for callee in describer.functions if callee not in functions]
        texts += [text, repr([functions.index(callee) for callee in describer.functions])]
        if _first_descriptions.setdefault(function, text) != text:
            # From now on this process may hold code of both versions, and link either.
            _first_descriptions[function] = _CHANGED

    text = "".join(texts)
    changed = [function for function in functions if _first_descriptions[function] == _CHANGED]
    flaw = None
    if changed:
        flaw = f"what {changed[0].__qualname__} uses changed while the program ran"
    elif " at 0x" in text:
        flaw = f"{kernel.__qualname__} uses an object known only by its address"
    return Fingerprint(_digest(text.encode()), {function.__code__ for function in functions}, flaw)


def is_library_code(value: object) -> bool:
    """Whether a function or class belongs to Python, Numba or NumPy."""
    module = getattr(value, "__module__", None) or "builtins"
    return module.partition(".")[0] in _LIBRARIES


class _Describer:
    """Turns values into something whose `repr` says all about them.

    It does not look into the functions that it meets, but collects them in `functions`.
    """

    def __init__(self) -> None:
        self.functions: list[FunctionType] = []
        self._entered: list[int] = []  # The ids of the containers around the current value.
        self._attribute_names: list[str] = []

    def describe_body(self, function: FunctionType) -> object:
        """The function's code, and the value of each name in it."""
        self._attribute_names, dotted_names = _names_in(function.__code__)
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        return (
            self._describe_code(function.__code__, function.__doc__),
            self.describe((function.__defaults__, function.__kwdefaults__, cells)),
            [self.describe(_look_up(function, name)) for name in dotted_names],
        )

    def describe(self, value: object) -> object:
        if value is None or type(value) in (bool, int, float, bytes):
            return value
        if type(value) is str:
            return value.encode().hex()  # So that no text passes for an address.
        if isinstance(value, CodeType):
            return self._describe_code(value)
        if id(value) in self._entered:
            return "cycle", self._entered.index(id(value))
        self._entered.append(id(value))
        content = self._describe_content(value)
        self._entered.pop()
        return type(value).__name__, content

    def _describe_code(self, code: CodeType, docstring: str | None = None) -> object:
        """Without its docstring, file and line numbers."""
        constants = code.co_consts
        if docstring and constants[:1] == (docstring,):
            constants = constants[1:]
        parameters = code.co_argcount, code.co_kwonlyargcount, code.co_flags, code.co_varnames
        instructions = code.co_code.hex(), code.co_exceptiontable.hex()
        return parameters, instructions, code.co_names, self.describe(constants)

    def _describe_content(self, value: Any) -> object:
        if isinstance(value, tuple | list):
            return getattr(value, "_fields", None), [self.describe(item) for item in value]
        if isinstance(value, dict):
            return self.describe(list(value.items()))
        if isinstance(value, set | frozenset):
            return sorted(repr(self.describe(item)) for item in value)
        if isinstance(value, np.ndarray | np.generic):
            return value.dtype, value.shape, value.strides, _digest(value.tobytes())
        if isinstance(value, ModuleType):  # It may be given another name, so any attribute counts.
            used = [name for name in self._attribute_names if name in vars(value)]
            return value.__name__, [(name, self.describe(vars(value)[name])) for name in used]
        if isinstance(value, enum.Enum):
            return value.name, self.describe(value.value)
        if isinstance(value, numba.types.Type):
            tuple_class = getattr(value, "instance_class", None)
            return str(value), self.describe((tuple_class, getattr(value, "types", None)))
        if is_jitted(value):
            settings = value.targetoptions, dict(value.locals)
            return _declared_signatures(value), self.describe((value.py_func, settings))
        if callable(value):
            return self._describe_callable(value)
        return value if is_library_code(type(value)) else self._describe_attributes(value)

    def _describe_callable(self, value: Any) -> object:
        name = getattr(value, "__module__", None), getattr(value, "__qualname__", None)
        if isinstance(value, FunctionType) and not is_library_code(value):
            if value not in self.functions:
                self.functions.append(value)
            return name, self.functions.index(value)
        if isinstance(value, type) and not is_library_code(value):
            return name, self._describe_class(value)
        if hasattr(value, "__wrapped__"):  # Such as a kernel or an intrinsic.
            return self.describe((value.__wrapped__, getattr(value, "options", None)))
        owner = getattr(value, "__self__", None)
        if not isinstance(owner, ModuleType | None):  # A bound method.
            return name, self.describe((getattr(value, "__func__", None), owner))
        if not is_library_code(type(value)):
            return self._describe_attributes(value)
        return name if hasattr(value, "__qualname__") else repr(value)

    def _describe_class(self, value: Any) -> object:
        if issubclass(value, enum.Enum):
            return self.describe(dict(value.__members__))
        if hasattr(value, "_fields"):  # A named tuple.
            return value._fields, self.describe(getattr(value, "_field_defaults", None))
        return self._describe_attributes(value), self.describe(value.__bases__)

    def _describe_attributes(self, value: object) -> object:
        if not hasattr(value, "__dict__"):
            return object.__repr__(value)
        used = {name: item for name, item in vars(value).items() if name not in _IDLE_ATTRIBUTES}
        return self.describe((type(value), used))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


@functools.cache
def _declared_signatures(dispatcher: Any) -> str:
    """Those of a plain Numba function when we first see it, before our kernels add any."""
    return str(dispatcher.nopython_signatures)


@functools.cache
def _names_in(code: CodeType) -> tuple[list[str], list[tuple[str, ...]]]:
    """The attributes that `code` reads, and each global with its attributes, as in `core.start`."""
    attributes = set()
    dotted_names = []
    current: list[str] = []
    for instruction in _instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            current = [instruction.argval]
            dotted_names.append(current)
        elif instruction.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            current.append(instruction.argval)
            attributes.add(instruction.argval)
        elif instruction.opname != "EXTENDED_ARG":
            current = []
    return sorted(attributes), sorted(set(map(tuple, dotted_names)))


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Those of the functions and comprehensions within it too."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _look_up(function: FunctionType, dotted_name: tuple[str, ...]) -> object:
    """The first thing along the name that is not a module."""
    first, *attributes = dotted_name
    value = function.__globals__.get(first, getattr(builtins, first, None))
    for attribute in attributes:
        if not isinstance(value, ModuleType):
            break
        value = getattr(value, attribute, None)
    return value
