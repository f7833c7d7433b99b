"""Compiled kernels on disk, each in a file that is named by all that went into it.

There is no index to keep in step, so any number of processes and machines can share the folder.
"""

import hashlib
import itertools
import os
import pickle
import secrets
import sys
from pathlib import Path
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import bytecode, caching, compiler, serialize

from ..errors import LogikatoError
from ..files import user_path, write_atomically
from .fingerprint import fingerprint, ingredients

_CHECKSUM_BYTES = 32
_SETTINGS = ("BOUNDSCHECK", "DEBUGINFO_DEFAULT", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE")
_told: set[str] = set()


def cache_root() -> Path:
    """Where compiled code is kept. It is safe to delete."""
    if chosen := os.environ.get("LOGIKATO_CACHE_DIR"):
        return Path(chosen)
    shared = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME")
    return Path(shared or user_path("~/.cache")) / "logikato"


class KernelCache(caching.NullCache):
    """Takes the place of Numba's cache, which misses an edit to a kernel in another file."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        # Later callers link to this code, even if a constant has been reassigned by then.
        if not hasattr(self._kernel, "compiled_from"):
            self._kernel.compiled_from = ingredients(self._kernel)
        path = self._path(signature, context.codegen())
        try:
            content = path.read_bytes()
        except OSError:
            _announce_compiling()
            return None
        checksum, payload = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if checksum != _checksum(path, payload):
            _tell("trouble", f"the cache in {cache_root()} is damaged; compiling that part anew")
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # it holds addresses of this process
            return
        path, payload = self._path(signature, result.codegen), serialize.dumps(result._reduce())
        try:
            write_atomically(path, _checksum(path, payload) + payload)
        except LogikatoError as error:
            _cannot_keep(str(error).rpartition(": ")[2])

    def _path(self, signature: Any, codegen: Any) -> Path:
        arguments = [
            (kind, getattr(kind, "fields", None) and list(kind.fields)) for kind in signature
        ]
        tools = sys.version_info[:3], numba.__version__, llvmlite.__version__, np.__version__
        settings = [getattr(numba.config, name) for name in _SETTINGS]
        machine = _digest(tools, settings, codegen.magic_tuple())[:12]
        key = _digest(fingerprint(self._kernel), arguments)[:32]
        return cache_root() / machine / f"{self._kernel.__name__}-{key}.nbc"


def _digest(*parts: Any) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _checksum(path: Path, payload: bytes) -> bytes:
    """It covers the name too, so that no file can pass for another."""
    return hashlib.sha256(path.name.encode() + payload).digest()


def _announce_compiling() -> None:
    if _told:
        return
    try:
        cache_root().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        _cannot_keep(error.strerror)
    else:
        _tell("compiling", "compiling; later starts reuse the result")


def _cannot_keep(reason: str | None) -> None:
    cure = "set LOGIKATO_CACHE_DIR to a folder that can be written"
    _tell("trouble", f"cannot keep compiled code in {cache_root()} ({reason}); {cure}")


def _tell(topic: str, message: str) -> None:
    if topic not in _told:
        _told.add(topic)
        print(f"logikato: {message}", file=sys.stderr, flush=True)


def _number_symbols_apart() -> None:
    """Numba numbers symbols from 1 in every process, so the code of two could share a name."""
    bytecode.FunctionIdentity._unique_ids = itertools.count(secrets.randbits(48))


_number_symbols_apart()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_number_symbols_apart)
