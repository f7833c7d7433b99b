"""Compiled kernels on disk, each in one file that is named by all that went into it.

There is no index to keep in step, so any number of processes and machines can share the folder.
"""

import contextlib
import functools
import hashlib
import os
import pickle
import sys
import tempfile
from pathlib import Path

import llvmlite
import numba
import numpy as np
from llvmlite import binding as llvm

from ...errors import LogikatoError
from ...files import is_file, is_folder, user_path, write_atomically

# Raise this with any change in this package that alters the compiled code, or how it is stored.
_FORMAT = 3
_CHECKSUM_BYTES = 32
_TRIAL_BYTES = 1 << 18
_CURE = "set LOGIKATO_CACHE_DIR to a folder that can be written"


def cache_root() -> Path:
    """Return the folder in which compiled code is kept. It is always safe to delete."""
    chosen = os.environ.get("LOGIKATO_CACHE_DIR")
    if chosen:
        return user_path(chosen)
    shared = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME")
    return user_path(shared or "~/.cache") / "logikato"


class Notices:
    """A process says once that it compiles, and once that the result is lost."""

    def __init__(self) -> None:
        self.loss: str | None = None  # Why the first result was lost.
        self.has_compiled = False
        self.is_quiet = False

    def compiling(self, message: str) -> None:
        """Print `message`, unless anything has been said before."""
        if not self.has_compiled and not self.loss:
            self._tell(message)
        self.has_compiled = True

    def lost(self, message: str) -> None:
        """Print `message`, unless another loss has been reported."""
        if not self.loss:
            self.loss = message
            self._tell(message)

    def _tell(self, message: str) -> None:
        if not self.is_quiet:
            with contextlib.suppress(AttributeError, OSError, ValueError):  # Absent, or closed.
                sys.stderr.write(f"logikato: {message}\n")
                sys.stderr.flush()


notices = Notices()


class CacheEntry:
    """The place of the compiled kernel called `name`. Whatever is wrong with it costs only time."""

    def __init__(self, name: str) -> None:
        self._root = cache_root()
        self._has_home = self._root.parts[:1] != ("~",)
        self._path = self._root / _platform_folder() / name

    def read(self) -> dict[str, bytes]:
        """Return Numba's files by name; none, after a notice, if the kernel must be compiled."""
        with contextlib.suppress(OSError):
            if self._has_home and is_file(self._path):
                content = self._path.read_bytes()
                payload = content[_CHECKSUM_BYTES:]
                if content[:_CHECKSUM_BYTES] == self._checksum(payload):
                    return pickle.loads(payload)
        self._try_writing()
        if os.path.lexists(self._path):
            notices.compiling(
                f"compiling anew, because the cache in {self._root} is damaged; "
                f"if that happens again, delete it or {_CURE}"
            )
        else:
            notices.compiling("compiling; later starts reuse the result")
        return {}

    def write(self, files: dict[str, bytes]) -> None:
        """Keep Numba's `files`, or say why that is impossible."""
        payload = pickle.dumps(files)
        try:
            if self._has_home:
                write_atomically(self._path, self._checksum(payload) + payload)
        except LogikatoError as error:
            self._cannot_keep(str(error).rpartition(": ")[2])

    def _checksum(self, payload: bytes) -> bytes:
        """It covers the folder and the name too, so that no file can pass for another."""
        return hashlib.sha256("/".join(self._path.parts[-2:]).encode() + payload).digest()

    def _try_writing(self) -> None:
        """Find out before compiling, so that one notice says it all."""
        if not self._has_home:
            return self._cannot_keep("there is no home folder")
        if is_folder(self._path):
            return self._cannot_keep(f"{self._path.name} is a folder")
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=self._path.parent) as trial:
                trial.write(bytes(_TRIAL_BYTES))
        except OSError as error:
            self._cannot_keep(error.strerror)

    def _cannot_keep(self, reason: str | None) -> None:
        notices.lost(f"cannot keep compiled code in {self._root} ({reason}); {_CURE}")


@functools.cache
def _platform_folder() -> str:
    """Each processor model and each set of versions has a folder of its own."""
    features = numba.config.CPU_FEATURES
    if features is None:
        features = llvm.get_host_cpu_features().flatten(), numba.config.ENABLE_AVX
    processor = llvm.get_process_triple(), numba.config.CPU_NAME or llvm.get_host_cpu_name()
    versions = sys.version_info[:3], numba.__version__, llvmlite.__version__, np.__version__
    return hashlib.sha256(repr((_FORMAT, versions, processor, features)).encode()).hexdigest()[:12]
