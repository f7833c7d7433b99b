"""A function that is compiled on first use, once for each combination of argument types."""

import functools
import inspect
import operator
import os
import sys
import threading
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import lower_builtin, type_callable, typeof_impl

from .building import Dispatcher, Signature, build, dispatcher_in_progress
from .events import compiling

_ARRAY_KIND = operator.attrgetter("dtype", "ndim", "flags.num")
_SCALAR_CLASSES = {bool, int, float, type(None), np.bool_, np.int64, np.float64}
# A forked child has only the thread that forked, so no other may be halfway through compiling.
_fork_lock = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_fork_lock.acquire,
        after_in_parent=_fork_lock.release,
        after_in_child=_fork_lock.release,
    )


class Kernel:
    """`function` with Numba's `options`. Python and other compiled code can both call it."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        functools.update_wrapper(self, function)
        self.function = function
        self.options = options
        self._entry_points: dict[Signature, Callable[..., Any]] = {}
        self._entry_points_by_kind: dict[Hashable, Callable[..., Any]] = {}
        self._subroutines: dict[Signature, Dispatcher | numba.TypingError] = {}
        self._argument_count = function.__code__.co_argcount
        type_callable(self)(self._typer)
        lower_builtin(self, types.VarArg(types.Any))(self._lower_call)

    def __reduce__(self) -> str | tuple[Any, ...]:
        """A pickle names a module's kernel. Only cloudpickle can carry one of a script along."""
        module = sys.modules.get(self.__module__)
        name = self.function.__qualname__
        if self.__module__ != "__main__" and getattr(module, name, None) is self:
            return name
        return Kernel, (self.function, self.options)

    # Calls from Python

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if keywords or len(arguments) != self._argument_count:
            call = inspect.signature(self.function).bind(*arguments, **keywords)
            call.apply_defaults()
            arguments = call.args
        return self.entry_point(arguments)(*arguments)

    def entry_point(self, example: tuple[object, ...]) -> Callable[..., Any]:
        """The machine code for arguments with the types of `example`. It checks no types."""
        kinds = _kinds_of(example)
        entry_point = self._entry_points_by_kind.get(kinds)
        if entry_point is None:
            with compiling(), _fork_lock:
                entry_point = self._entry_point_for(tuple(map(numba.typeof, example)))
            self._entry_points_by_kind[kinds] = entry_point
        return entry_point

    def _entry_point_for(self, signature: Signature) -> Callable[..., Any]:
        if signature not in self._entry_points:
            dispatcher = build(self.function, self.options, signature, for_python=True)
            self._entry_points[signature] = dispatcher.compile(signature)
            self._subroutines.setdefault(signature, dispatcher)
        return self._entry_points[signature]

    # Calls from compiled code. Numba first asks for a call's types, and later for its LLVM code.

    def _typer(self, _typing_context: object) -> Callable[..., Any]:
        @functools.wraps(self.function)  # Numba matches keywords to the parameters that it sees.
        def type_call(*arguments: types.Type, **keywords: types.Type) -> Any:
            call = inspect.signature(self.function).bind(*arguments, **keywords)
            passed = tuple(map(_widened, call.args))
            _, result_type = self._subroutine(passed)
            return result_type(*passed)

        return type_call

    def _lower_call(self, context: Any, builder: Any, call: Any, values: Sequence[Any]) -> Any:
        dispatcher, result_type = self._subroutine(call.args)
        omitted = self._omitted_after(call.args)
        callee = context.get_function(numba.typeof(dispatcher), result_type(*call.args, *omitted))
        return callee(builder, [*values, *map(context.get_constant_null, omitted)])

    def _subroutine(self, passed: Signature) -> tuple[Dispatcher, types.Type]:
        """The code that other kernels link to, and the type of its result."""
        signature = (*passed, *self._omitted_after(passed))
        if signature not in self._subroutines:
            try:
                self._subroutines[signature] = build(self.function, self.options, signature)
            except numba.TypingError as error:  # Numba asks several times, at each level of calls.
                self._subroutines[signature] = error
        dispatcher = self._subroutines[signature]
        if isinstance(dispatcher, Exception):
            raise dispatcher
        [compiled] = (found for found in dispatcher.nopython_signatures if found.args == signature)
        return dispatcher, compiled.return_type

    def _omitted_after(self, passed: Signature) -> list[types.Type]:
        """The types that stand for the default values of the remaining parameters."""
        parameters = list(inspect.signature(self.function).parameters.values())
        return [types.Omitted(parameter.default) for parameter in parameters[len(passed) :]]


@typeof_impl.register(Kernel)
def _type_within_recursion(kernel: Kernel, _context: object) -> types.Type | None:
    """Numba can type a recursive call only if it sees its own dispatcher being called."""
    dispatcher = dispatcher_in_progress(kernel.function)
    return numba.typeof(dispatcher) if dispatcher else None


def _widened(argument: types.Type) -> types.Type:
    """One compilation serves all signed integers. Numba tries a literal only if that fails."""
    return types.int64 if argument in (types.int8, types.int16, types.int32) else argument


def _kinds_of(arguments: tuple[Any, ...]) -> Hashable:
    """A quick stand-in for `numba.typeof`: arguments of equal kinds have equal Numba types."""
    kinds: list[object] = []
    for argument in arguments:
        kind = type(argument)
        if kind is np.ndarray:
            kinds.append(_ARRAY_KIND(argument))
        elif kind in _SCALAR_CLASSES:
            kinds.append(kind)
        elif isinstance(argument, tuple):
            kinds.append((kind, _kinds_of(argument)))
        elif isinstance(argument, np.generic):
            kinds.append(argument.dtype)
        else:
            kinds.append(numba.typeof(argument))
    return tuple(kinds)
