"""Compiled kernels on disk, each in a file that is named by all that went into it.

There is no index to keep in step, so any number of processes and machines can share the folder.
"""

import contextlib
import hashlib
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from ..errors import LogikatoError
from ..files import is_file, is_folder, user_path, write_atomically

_CHECKSUM_BYTES = 32
_TRIAL_BYTES = 1 << 18
_CURE = "set LOGIKATO_CACHE_DIR to a folder that can be written"
_tried: set[Path] = set()


def cache_root() -> Path:
    """Where compiled code is kept. It is safe to delete."""
    if chosen := os.environ.get("LOGIKATO_CACHE_DIR"):
        return user_path(chosen)
    shared = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME")
    return user_path(shared or "~/.cache") / "logikato"


class Notices:
    """A process says once that it compiles, and once that the result is lost."""

    def __init__(self) -> None:
        self.loss: str | None = None  # why the first result was lost
        self.has_compiled = False
        self.is_quiet = False

    def compiling(self, message: str) -> None:
        if not self.has_compiled and not self.loss:
            self._tell(message)
        self.has_compiled = True

    def lost(self, message: str) -> None:
        if not self.loss:
            self.loss = message
            self._tell(message)

    def _tell(self, message: str) -> None:
        if self.is_quiet:
            return
        with contextlib.suppress(AttributeError, OSError, ValueError):  # no stderr, or closed
            sys.stderr.write(f"logikato: {message}\n")
            sys.stderr.flush()


notices = Notices()


class CacheFile:
    """The place of one compiled kernel. Whatever is wrong with it costs only time."""

    def __init__(self, machine: Any, name: str) -> None:
        self._root = cache_root()
        self._is_homeless = self._root.parts[:1] == ("~",)
        self._path = self._root / hashlib.sha256(repr(machine).encode()).hexdigest()[:12] / name

    def read(self) -> bytes | None:
        """None, after a notice, if the kernel has to be compiled."""
        if self._is_homeless:
            self._cannot_keep("there is no home folder")
        elif not os.path.lexists(self._path):
            self._try_folder()
            notices.compiling("compiling; later starts reuse the result")
        else:
            with contextlib.suppress(OSError):
                content = self._path.read_bytes() if is_file(self._path) else b""
                checksum, payload = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
                if checksum == self._checksum(payload):
                    return payload
            self.reject()
        return None

    def reject(self) -> None:
        if is_folder(self._path):
            self._cannot_keep(f"{self._path.name} is a folder")
        self._try_folder()
        notices.compiling(
            f"compiling anew, because the cache in {self._root} is damaged; "
            f"if that happens again, delete it or {_CURE}"
        )

    def write(self, payload: bytes) -> None:
        if not self._is_homeless:
            try:
                write_atomically(self._path, self._checksum(payload) + payload)
            except LogikatoError as error:
                self._cannot_keep(str(error).rpartition(": ")[2])

    def _checksum(self, payload: bytes) -> bytes:
        """It covers the folder and the name too, so that no file can pass for another."""
        return hashlib.sha256("/".join(self._path.parts[-2:]).encode() + payload).digest()

    def _try_folder(self) -> None:
        """Find out before compiling, so that one notice says it all."""
        folder = self._path.parent
        if folder in _tried:
            return
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=folder) as trial:
                trial.write(bytes(_TRIAL_BYTES))
        except OSError as error:
            self._cannot_keep(error.strerror)
        _tried.add(folder)

    def _cannot_keep(self, reason: str | None) -> None:
        notices.lost(f"cannot keep compiled code in {self._root} ({reason}); {_CURE}")
