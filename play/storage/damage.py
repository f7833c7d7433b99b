"""Noticing that a data file is damaged, and saying so."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from ...errors import IllegalActionError, LogikatoError

# Each query finds rows only in a damaged file. SQLite keeps no checksums, so a changed byte
# within a value is found only if the value then makes no sense.
DAMAGE_QUERIES = {
    "its pages are inconsistent": """
        SELECT 1 FROM pragma_integrity_check(1) WHERE integrity_check != 'ok'""",
    "a row belongs to nothing": "PRAGMA foreign_key_check",
    "a move is missing": "SELECT 1 FROM moves GROUP BY game HAVING count(*) != max(step) + 1",
    "a move is unreadable": """
        SELECT 1 FROM moves LEFT JOIN seats USING (game, seat)
        WHERE name IS NULL OR played_at NOT BETWEEN 0 AND 1e11 OR seconds NOT BETWEEN 0 AND 1e11""",
    "a time is unreadable": """
        SELECT 1 FROM games WHERE created_at NOT BETWEEN 0 AND 1e11
        UNION SELECT 1 FROM participants WHERE consented_at NOT BETWEEN 0 AND 1e11""",
}
# SQLite's errors for a busy file, a full disk and the like. The file itself is then sound.
_NO_DAMAGE = (
    "SQLITE_PERM",
    "SQLITE_BUSY",
    "SQLITE_LOCKED",
    "SQLITE_READONLY",
    "SQLITE_IOERR",
    "SQLITE_FULL",
    "SQLITE_CANTOPEN",
    "SQLITE_PROTOCOL",
)


class StorageError(LogikatoError):
    """The data file cannot be read or written. The message is for its owner, not for a player."""


def damaged(path: Path, cause: object) -> StorageError:
    """Return the error that calls the file at `path` damaged, for this `cause`."""
    return StorageError(
        f"the data file {path} is damaged ({cause}); keep it, and go on from a backup"
    )


@contextlib.contextmanager
def sqlite_errors(path: Path) -> Iterator[None]:
    """Turn what SQLite raises about the file at `path` into a `StorageError`.

    An `IntegrityError` passes, because that is how callers learn that a row exists already.
    """
    try:
        yield
    except sqlite3.IntegrityError:
        raise
    # SQLite's message cannot be decoded if it quotes damaged bytes.
    except (sqlite3.Error, UnicodeDecodeError) as error:
        name = getattr(error, "sqlite_errorname", "")
        is_unknown_sql = name == "SQLITE_ERROR" and "syntax error" in str(error)
        if name.startswith(_NO_DAMAGE) or is_unknown_sql:
            raise StorageError(f"cannot use the data file {path}: {error}") from None
        raise damaged(path, error) from None


@contextlib.contextmanager
def decoding(path: Path) -> Iterator[None]:
    """Surround code that trusts the values of the file at `path` to be as they were written.

    If that code fails, the file is called damaged. An illegal stored move is damage too.
    """
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, StopIteration) as error:
        if isinstance(error, LogikatoError) and not isinstance(error, IllegalActionError):
            raise
        raise damaged(path, f"{type(error).__name__}: {error!s:.200}") from error
