"""Noticing that a data file is damaged, and saying so."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from ...errors import IllegalActionError, LogikatoError

_NO_TIME = "NOT BETWEEN 0 AND 1e11"
# SQLite keeps no checksums, so a changed byte within a value is found only if it makes nonsense.
CHECKS = {
    "its pages are inconsistent": "SELECT 1 FROM pragma_integrity_check(1) "
    "WHERE integrity_check != 'ok'",
    "a row belongs to nothing": "PRAGMA foreign_key_check",
    "a move is missing": "SELECT 1 FROM moves GROUP BY game HAVING count(*) != max(step) + 1",
    "a move is unreadable": "SELECT 1 FROM moves LEFT JOIN seats USING (game, seat) "
    f"WHERE name IS NULL OR played_at {_NO_TIME} OR seconds {_NO_TIME}",
    "a time is unreadable": f"SELECT 1 FROM games WHERE created_at {_NO_TIME} "
    f"UNION SELECT 1 FROM participants WHERE consented_at {_NO_TIME}",
}
# A busy file, a full disk and the like, by SQLite's primary result code.
_NO_DAMAGE = (
    *(sqlite3.SQLITE_PERM, sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_READONLY),
    *(sqlite3.SQLITE_IOERR, sqlite3.SQLITE_FULL, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PROTOCOL),
)


class StorageError(LogikatoError):
    """The data file cannot be read or written. The message is for its owner, not for a seat."""


def damaged(path: Path, cause: object) -> StorageError:
    return StorageError(
        f"the data file {path} is damaged ({cause}); keep it, and go on from a backup"
    )


def storage_error(path: Path, error: Exception) -> StorageError:
    """For what SQLite raises."""
    if getattr(error, "sqlite_errorcode", 0) & 0xFF in _NO_DAMAGE:
        return StorageError(f"cannot use the data file {path}: {error}")
    return damaged(path, error)


@contextlib.contextmanager
def decoding(path: Path) -> Iterator[None]:
    """Around code that trusts stored values to be as we wrote them."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration) as error:
        if isinstance(error, LogikatoError) and not isinstance(error, IllegalActionError):
            raise
        raise damaged(path, f"{type(error).__name__}: {error!s:.200}") from error
