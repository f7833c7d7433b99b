"""The SQLite file behind a server, with writes that are on disk when they are done."""

import asyncio
import contextlib
import hashlib
import hmac
import os
import queue
import secrets
import sqlite3
import tempfile
import threading
import warnings
from collections.abc import Callable, Generator
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Self, TypeVar

from ...errors import LogikatoError, check_version
from ...files import is_file, sync_folder
from .damage import DAMAGE_QUERIES, StorageError, damaged, decoding, sqlite_errors
from .schema import FORMAT_VERSION, TABLES, tables_since

_APPLICATION_ID = 0x4C4F474B  # "LOGK"
# Python uses the system's SQLite. This one brought ON CONFLICT; no statement may need a later one.
_OLDEST_SQLITE = (3, 24)
_LOCK_SECONDS = 10  # How long to wait for another program that is writing.
# On macOS, only `fullfsync` flushes the drive's own cache.
_PRAGMAS = """
    PRAGMA foreign_keys = ON;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA secure_delete = ON;
"""

Result = TypeVar("Result")


class Write(Future[Result]):
    """A change that is on its way to the disk. Await it, or call `result()` outside a server."""

    def __init__(self, change: Callable[[sqlite3.Connection], Result]) -> None:
        super().__init__()
        self.change = change
        self.set_running_or_notify_cancel()  # A request that goes away must not cancel it.

    def __await__(self) -> Generator[object, None, Result]:
        return asyncio.wrap_future(self).__await__()


class Database:
    """An open data file. One thread writes, and changes that queue up share one flush to disk.

    Args:
        path: The file.
        create: Whether to make the file if it is missing, and to bring one of an earlier format up
            to date. Otherwise it is read as it is.

    Raises:
        StorageError: If the file is damaged or cannot be used. So does every method.
    """

    def __init__(self, path: str | Path, create: bool = True) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise LogikatoError(
                f"this needs SQLite 3.24 or later, and Python has SQLite {sqlite3.sqlite_version}"
            )
        self.path = Path(path)
        self._is_owner = create
        if not is_file(path):
            if not create:
                raise LogikatoError(f"there is no data file {path}")
            _create_private(self.path)

        with contextlib.ExitStack() as connections, decoding(self.path), sqlite_errors(self.path):
            self._reader = self._connect(connections)
            self._prepare()
            self._writer = self._connect(connections)
            self._secret = bytes.fromhex(self.setting("secret"))
            self._connections = connections.pop_all()  # Nothing has failed, so they stay open.
        self._queue: queue.SimpleQueue[Write | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._write_until_closed, daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Finish the writes, and move all rows from the write-ahead log into the file itself."""
        # If that fails, nothing is lost: the log stays.
        with self._connections, contextlib.suppress(StorageError):
            self._queue.put(None)
            self._thread.join()
            if self._is_owner and not self.empty_log():
                message = (
                    f"another program is reading {self.path}, so rows are left in its -wal file"
                )
                warnings.warn(message, stacklevel=1)

    @property
    def version(self) -> int:
        """The file's format version."""
        return self.value("PRAGMA user_version")

    @property
    def rulings(self) -> Path:
        """The file beside this one in which a model judge keeps its rulings on open questions."""
        return Path(f"{self.path}.rulings")

    def read(self, query: str, *values: object) -> list[sqlite3.Row]:
        """Return the rows of `query`, with `values` for its question marks."""
        with sqlite_errors(self.path):
            rows = self._reader.execute(query, values).fetchall()
        if any(bytes in map(type, row) for row in rows):
            raise damaged(self.path, "a text is unreadable")
        return rows

    def row(self, query: str, *values: object) -> sqlite3.Row | None:
        """Like `read`, but return only the first row, if there is one."""
        return next(iter(self.read(query, *values)), None)

    def value(self, query: str, *values: object) -> Any:
        """Like `read`, but return only the first row's first column, or None."""
        row = self.row(query, *values)
        return row and row[0]

    def setting(self, key: str) -> Any:
        """Return what `store_setting` has stored under `key`, or None."""
        return self.value("SELECT value FROM settings WHERE key = ?", key)

    def store_setting(self, key: str, value: str) -> None:
        """Store `value` under `key`, and wait until it is on disk."""
        self.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", key, value).result()

    def write(self, change: Callable[[sqlite3.Connection], Result]) -> Write[Result]:
        """Have the writing thread call `change`. If that raises, it has no effect at all."""
        write = Write(change)
        self._queue.put(write)
        return write

    def execute(self, statement: str, *values: object) -> Write[int]:
        """Like `write`, for one statement. The result is the number of rows changed."""
        return self.write(lambda connection: connection.execute(statement, values).rowcount)

    def empty_log(self) -> bool:
        """Empty the write-ahead log, which still holds deleted rows. Return whether that worked."""
        is_busy = self.value("PRAGMA wal_checkpoint(TRUNCATE)")
        return not is_busy

    def back_up(self, target: Path) -> None:
        """Copy the rows of one moment to `target`, whole or not at all, whoever is writing."""
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(".partial", ".", target.parent) as folder:
                copy = Path(folder, "copy")
                _create_private(copy)
                with contextlib.closing(sqlite3.connect(copy)) as connection:
                    self._reader.backup(connection)
                    connection.execute("PRAGMA journal_mode = DELETE")  # One file, without a log.
                with copy.open("r+b") as file:
                    os.fsync(file.fileno())
                copy.replace(target)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", error)
            raise LogikatoError(f"cannot write {target}: {cause}") from None
        sync_folder(target.parent)

    def derive(self, *inputs: object) -> str:
        """Return 32 hex digits that depend on `inputs` and on the file's secret alone.

        Tokens, seeds and codes are made this way, so that they are the same after a restart.
        """
        return hmac.new(self._secret, repr(inputs).encode(), "sha256").hexdigest()[:32]

    def _connect(self, connections: contextlib.ExitStack) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, _LOCK_SECONDS, isolation_level=None, check_same_thread=False
        )
        connections.callback(connection.close)
        connection.row_factory = sqlite3.Row
        connection.executescript(_PRAGMAS)
        return connection

    def _prepare(self) -> None:
        """Check that the file is ours and sound, and give it all tables of the present format."""
        is_empty = not self.read("SELECT 1 FROM sqlite_master")
        if is_empty and self._is_owner:
            self._upgrade()
        if self.value("PRAGMA application_id") != _APPLICATION_ID:
            raise LogikatoError(f"{self.path} is not a data file of logikato")
        if self.version not in TABLES:
            check_version(self.path, self.version, FORMAT_VERSION)
        for cause, query in DAMAGE_QUERIES.items():
            if self.read(query):
                raise damaged(self.path, cause)

        if self._is_owner:
            self._upgrade()
            self.read("PRAGMA journal_mode = WAL")  # A restored backup comes without the log.
        for table in tables_since(self.version):
            self.read(f"CREATE TEMP TABLE {table}")

    def _upgrade(self) -> None:
        if self.version == FORMAT_VERSION:
            return
        self.read("BEGIN IMMEDIATE")
        for table in tables_since(self.version):
            self.read(f"CREATE TABLE {table}")
        if self.version == 0:
            self.read("INSERT INTO settings VALUES ('secret', ?)", secrets.token_hex(32))
            self.read(f"PRAGMA application_id = {_APPLICATION_ID}")
        self.read(f"PRAGMA user_version = {FORMAT_VERSION}")
        self.read("COMMIT")

    def _write_until_closed(self) -> None:
        while True:
            waiting = [self._queue.get()]
            while not self._queue.empty():
                waiting.append(self._queue.get())
            writes = [write for write in waiting if write]
            if writes:
                self._commit(writes)
            if None in waiting:
                return

    def _commit(self, writes: list[Write]) -> None:
        """Nobody hears of their outcome before the whole transaction is on disk."""
        try:
            # The connection commits at the end of the block, or rolls back after an error.
            with sqlite_errors(self.path), self._writer:
                self._writer.execute("BEGIN IMMEDIATE")
                outcomes = [self._attempt(write) for write in writes]
        except StorageError as error:
            outcomes = [error] * len(writes)
        for write, outcome in zip(writes, outcomes, strict=True):
            if isinstance(outcome, Exception):
                write.set_exception(outcome)
            else:
                write.set_result(outcome)

    def _attempt(self, write: Write) -> object:
        """Return the change's result or its error. One that fails must not undo the others."""
        self._writer.execute("SAVEPOINT change")
        try:
            with sqlite_errors(self.path):
                outcome = write.change(self._writer)
        except Exception as error:
            outcome = error
            self._writer.execute("ROLLBACK TO change")
        self._writer.execute("RELEASE change")
        return outcome


def token_hash(token: str) -> str:
    """Return what the file keeps of `token`: enough to recognise it, but not to use it."""
    return hashlib.sha256(token.encode()).hexdigest()


def _create_private(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", "no file can have this name")
        raise LogikatoError(f"cannot create the data file {path}: {cause}") from None
