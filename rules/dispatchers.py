"""Numba's dispatchers, cut in two so that compiling is quick, and kept in our cache.

Numba optimises every function, gives it a Python wrapper and makes machine code of it, although
most are only ever pasted into others. Here a `Body` stops at LLVM's intermediate code, and only a
call from Python, to an `Entry`, goes on from there. This leans on the internals of Numba 0.68.
"""

import contextlib
import gc
import itertools
import pickle
import secrets
import sys
from collections.abc import Iterator
from typing import Any

import llvmlite
import numba
import numpy as np
from llvmlite import binding as llvm
from numba.core import bytecode, codegen, compiler, errors, serialize, sigutils, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.types.misc import unliteral

from .cache import CacheFile, notices
from .fingerprint import NotKeepableError, fingerprint
from .forking import prepare_for_forks
from .interrupts import signals_held

# Raise it with any change here that alters the code that is made, or how it is stored.
_FORMAT = 1
_TOOLS = _FORMAT, sys.version_info[:3], numba.__version__, llvmlite.__version__, np.__version__
_SIGNED = types.int8, types.int16, types.int32, types.int64
_UNRESOLVED = codegen.RuntimeLinker.PREFIX
_bodies: dict[str, "_BodyLibrary"] = {}  # by symbol


class _Library(codegen.JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        """Numba's own sets up a pass manager for mere declarations too."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                manager, builder = self._codegen._function_pass_manager()
                manager.run(function, builder)

    def unresolved(self) -> list[str]:
        """Recursion through another kernel, or with other types, goes by a pointer."""
        return [
            each.name.removeprefix(_UNRESOLVED)
            for each in self._final_module.global_variables
            if each.is_declaration and each.name.startswith(_UNRESOLVED)
        ]


class _BodyLibrary(_Library):
    def _optimize_final_module(self) -> None:
        """Left to the entry, which would do it all again."""

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


class _EntryLibrary(_Library):
    def _optimize_final_module(self) -> None:
        # Numba would fill these pointers in at run time, which fails for code from a cache.
        while symbols := self.unresolved():
            pointer = f'@"{_UNRESOLVED}{symbols[0]}" = linkonce_odr constant ptr @"{symbols[0]}"'
            module = llvm.parse_assembly(f'declare void @"{symbols[0]}"()\n{pointer}')
            self._final_module.link_in(module)
            self._final_module.link_in(_bodies[symbols[0]]._get_module_for_linking(), True)
        super()._optimize_final_module()


class _BodyPipeline(compiler.Compiler):
    def define_pipelines(self) -> Any:
        state = self.state
        state.flags.no_compile = True
        state.library = _BodyLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        return super().define_pipelines()


class _Cached(CPUDispatcher):
    """Numba's own cache misses an edit to a kernel in another file."""

    suffix: str

    def compile(self, signature: Any) -> Any:
        arguments = tuple(sigutils.normalize_signature(signature)[0])
        with global_compiler_lock, self._compiling_counter:
            if arguments not in self.overloads:
                with signals_held(), _compiling():
                    self.add_overload(self._load_or_build(arguments))
            return self.overloads[arguments].entry_point

    def _load_or_build(self, arguments: tuple[Any, ...]) -> Any:
        self.typingctx.refresh()
        self.targetctx.refresh()
        try:
            name = f"{self.__name__[:80]}-{fingerprint(self, arguments)[:32]}.{self.suffix}"
        except NotKeepableError as error:
            notices.lost(f"cannot keep compiled code, because {error}")
            return self._build(arguments)
        file = CacheFile((_TOOLS, self.targetctx.codegen().magic_tuple()), name)
        if payload := file.read():
            try:
                return self._restore(*pickle.loads(payload))
            except (ImportError, AttributeError):  # a module or class that it names is gone
                file.reject()
        result = self._build(arguments)
        if result.library.has_dynamic_globals:
            notices.lost(
                f"cannot keep compiled code, because {self.__qualname__} holds an address: "
                "make its global arrays contiguous and at most 1 MB, or pass them as arguments"
            )
        elif not result.library.unresolved():
            file.write(serialize.dumps(self._stored(result)))
        return result


class Body(_Cached):
    """A kernel as other kernels call it."""

    suffix = "body"

    def __init__(self, py_func: Any, locals: Any = None, targetoptions: Any = None) -> None:
        options = targetoptions | {"no_cpython_wrapper": True}
        super().__init__(py_func, locals, options, _BodyPipeline)

    def fold_argument_types(self, args: Any, kws: Any) -> Any:
        return super().fold_argument_types(*_widened(args, kws))

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """One compilation serves literals and all signed integers, unless it needs the literal."""
        try:
            return super().get_call_template(*_widened(args, kws))
        except (errors.TypingError, errors.ForceLiteralArg):
            return super().get_call_template(args, kws)

    def add_overload(self, result: Any) -> None:
        symbol = result.fndesc.mangled_name
        _bodies[symbol] = result.library
        self.targetctx.insert_user_function(symbol, result.fndesc, [result.library])
        self.overloads[result.signature.args] = result._replace(entry_point=symbol)

    def _build(self, arguments: tuple[Any, ...]) -> Any:
        try:
            result = self._compiler.compile(arguments, None)
        except errors.ForceLiteralArg as error:
            fold = self._compiler.fold_argument_types
            raise error.bind_fold_arguments(lambda args, kws: fold(args, kws)[1]) from None
        result.fndesc.typemap = result.fndesc.calltypes = None
        return result._replace(type_annotation=None)  # large, and slow to store

    def _stored(self, result: Any) -> Any:
        bitcode = result.library._final_module.as_bitcode()
        environments = result._find_referenced_environments()
        return bitcode, result.fndesc, result.signature, result.environment, environments

    def _restore(self, bitcode: bytes, fndesc: Any, signature: Any, own: Any, used: Any) -> Any:
        library = _BodyLibrary(self.targetctx.codegen(), self.__qualname__)
        library._final_module = llvm.parse_bitcode(bitcode)
        library._finalize_final_module()
        return compiler.compile_result(
            typing_context=self.typingctx,
            target_context=self.targetctx,
            library=library,
            fndesc=fndesc,
            signature=signature,
            environment=own,
            referenced_envs=used,
            objectmode=False,
            lifted=(),
        )


class Entry(_Cached):
    """A kernel as Python calls it."""

    suffix = "entry"

    def __init__(self, py_func: Any, locals: Any = None, targetoptions: Any = None) -> None:
        super().__init__(py_func, locals, targetoptions)
        self.body = Body(py_func, locals, targetoptions)

    @property
    def _numba_type_(self) -> Any:
        return self.body._numba_type_

    def _build(self, arguments: tuple[Any, ...]) -> Any:
        self.body.compile(arguments)
        body = self.body.overloads[arguments]
        context = self.targetctx.subtarget(enable_nrt=self.targetoptions["_nrt"])
        library = _EntryLibrary(context.codegen(), self.__qualname__)
        library.enable_object_caching()
        library.add_linking_library(body.library)
        with context.push_code_library(library):
            nogil = self.targetoptions["nogil"]
            context.create_cpython_wrapper(library, body.fndesc, body.environment, None, nogil)
        call = context.get_executable(library, body.fndesc, body.environment)
        result = body._replace(library=library, entry_point=call)
        for environment in result._find_referenced_environments():
            library.codegen.set_env(environment.env_name, environment)
        return result

    def _stored(self, result: Any) -> Any:
        return result._reduce()

    def _restore(self, *stored: Any) -> Any:
        return compiler.CompileResult._rebuild(self.targetctx, *stored)


def _widened(args: Any, kws: Any) -> tuple[tuple[Any, ...], dict[str, Any]]:
    def wide(kind: Any) -> Any:
        return types.int64 if unliteral(kind) in _SIGNED else kind

    return tuple(map(wide, args)), {name: wide(kind) for name, kind in dict(kws).items()}


@contextlib.contextmanager
def _compiling() -> Iterator[None]:
    numba.config.reload_config()
    # Kernels use intrinsics, which Python cannot run, so NUMBA_DISABLE_JIT passes them by.
    disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, 0
    # Numba makes millions of objects, and little garbage to find among them.
    collects = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        numba.config.DISABLE_JIT = disabled
        if collects:
            gc.enable()


def _number_symbols_apart() -> None:
    """Numba numbers symbols from 1 in every process, so the code of two could share a name."""
    bytecode.FunctionIdentity._unique_ids = itertools.count(secrets.randbits(48))


_number_symbols_apart()
prepare_for_forks(in_child=_number_symbols_apart)
