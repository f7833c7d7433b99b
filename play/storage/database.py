"""The SQLite file behind a server: its schema, and writes that are on disk when they return."""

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
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Self

from ...errors import LogikatoError, check_version
from ...files import is_file, sync_folder
from .damage import CHECKS, StorageError, damaged, decoding, storage_error
from .schema import FORMAT_VERSION, TABLES, tables_since

_APPLICATION_ID = 0x4C4F474B  # "LOGK"
# On macOS, only `fullfsync` flushes the drive's own cache.
_PRAGMAS = ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON", "secure_delete = ON")
_FAILURES = sqlite3.Error, UnicodeDecodeError  # the latter for a message that quotes damage

Change = Callable[[sqlite3.Connection], Any]


class Database:
    """One thread writes. Changes that queue up meanwhile share one flush to disk.

    A damaged file is refused. What fails later raises a StorageError. With `create`, a file of an
    earlier format is brought up to date; without, it is read as it is.
    """

    def __init__(self, path: str | Path, create: bool = True) -> None:
        self.path, self._is_owner = Path(path), create
        if not is_file(path):
            if not create:
                raise LogikatoError(f"there is no data file {path}")
            _create_private(self.path)
        with contextlib.ExitStack() as opened, decoding(self.path):
            try:
                self._reader = self._connect(opened)
                self._check_format(create)
                writing = self._connect(opened)
            except _FAILURES as error:
                raise storage_error(self.path, error) from None
            self._secret = bytes.fromhex(self.setting("secret"))
            self._connections = opened.pop_all()
        self._changes: queue.SimpleQueue[tuple[Change, Future[Any]] | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write_all, args=[writing], daemon=True)
        self._writer.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """The file alone then holds all rows, even if another program keeps it open."""
        with self._connections, contextlib.suppress(StorageError):  # nothing is lost: the log stays
            self._changes.put(None)
            self._writer.join()
            if self._is_owner and not self.scrub():
                warnings.warn(
                    f"another program is reading {self.path}, so rows are left in its -wal file",
                    stacklevel=1,
                )

    def read(self, query: str, *values: Any) -> list[sqlite3.Row]:
        try:
            rows = self._reader.execute(query, values).fetchall()
        except _FAILURES as error:
            raise storage_error(self.path, error) from None
        if any(bytes in map(type, row) for row in rows):
            raise damaged(self.path, "a text is unreadable")
        return rows

    @property
    def version(self) -> int:
        return self.read("PRAGMA user_version")[0][0]

    def setting(self, key: str) -> Any:
        rows = self.read("SELECT value FROM settings WHERE key = ?", key)
        return rows[0]["value"] if rows else None

    def write(self, change: Change) -> Future[Any]:
        """Run `change` whole or not at all. The future is done once that is on disk."""
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()  # so that it cannot be cancelled
        self._changes.put((change, future))
        return future

    def execute(self, statement: str, *values: Any) -> Future[int]:
        """Like `write`, for one statement; the result is the number of rows changed."""
        return self.write(lambda connection: connection.execute(statement, values).rowcount)

    def scrub(self) -> bool:
        """Empty the write-ahead log, which still holds deleted rows; whether that worked."""
        return not self.read("PRAGMA wal_checkpoint(TRUNCATE)")[0]["busy"]

    def back_up(self, target: Path) -> None:
        """Copy one moment's rows, whoever is writing. The copy appears whole or not at all."""
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(".partial", ".", target.parent) as folder:
                _create_private(partial := Path(folder, "copy").resolve())
                self._reader.execute("VACUUM INTO ?", (str(partial),))
                with partial.open("r+b") as file:
                    os.fsync(file.fileno())
                partial.replace(target)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", error)
            raise LogikatoError(f"cannot write {target}: {cause}") from None
        sync_folder(target.parent)

    @property
    def rulings(self) -> Path:
        """Where a model's rulings on the own words of this file's games are kept."""
        return self.path.with_name(f"{self.path.name}.rulings")

    def derive(self, *words: object) -> str:
        """A value that only this file's owner can work out, and the same after a restart."""
        return hmac.new(self._secret, repr(words).encode(), "sha256").hexdigest()[:32]

    def _connect(self, opened: contextlib.ExitStack) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, 10, isolation_level=None, check_same_thread=False)
        opened.callback(connection.close)
        connection.row_factory = sqlite3.Row
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _check_format(self, create: bool) -> None:
        if create and not self.read("SELECT 1 FROM sqlite_master"):
            self._upgrade()
        if self.read("PRAGMA application_id")[0][0] != _APPLICATION_ID:
            raise LogikatoError(f"{self.path} is not a data file of logikato")
        if self.version not in TABLES:
            check_version(self.path, self.version, FORMAT_VERSION)
        for cause, query in CHECKS.items():
            if self.read(query):
                raise damaged(self.path, cause)
        if create:
            self._upgrade()
            self.read("PRAGMA journal_mode = WAL")  # a backup comes without the log
        for table in tables_since(self.version):
            self.read(f"CREATE TEMP TABLE {table}")

    def _upgrade(self) -> None:
        """Whole or not at all."""
        if self.version == FORMAT_VERSION:
            return
        self.read("BEGIN IMMEDIATE")
        for table in tables_since(version := self.version):
            self.read(f"CREATE TABLE {table}")
        if not version:
            self.read("INSERT INTO settings VALUES ('secret', ?)", secrets.token_hex(32))
            self.read(f"PRAGMA application_id = {_APPLICATION_ID}")
        self.read(f"PRAGMA user_version = {FORMAT_VERSION}")
        self.read("COMMIT")

    def _write_all(self, connection: sqlite3.Connection) -> None:
        while True:
            waiting = [self._changes.get()]
            while not self._changes.empty():
                waiting.append(self._changes.get())
            if batch := [entry for entry in waiting if entry]:
                self._commit(connection, batch)
            if None in waiting:
                return

    def _commit(
        self, connection: sqlite3.Connection, batch: list[tuple[Change, Future[Any]]]
    ) -> None:
        try:
            connection.execute("BEGIN IMMEDIATE")
            outcomes = [_attempt(connection, change) for change, _ in batch]
            connection.execute("COMMIT")
        except _FAILURES as error:
            outcomes = [error] * len(batch)
            with contextlib.suppress(sqlite3.Error):
                connection.rollback()
        for (_, future), outcome in zip(batch, outcomes, strict=True):
            if not isinstance(outcome, Exception):
                future.set_result(outcome)
            elif isinstance(outcome, _FAILURES) and type(outcome) is not sqlite3.IntegrityError:
                future.set_exception(storage_error(self.path, outcome))
            else:
                future.set_exception(outcome)


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _create_private(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", "no file can have this name")
        raise LogikatoError(f"cannot create the data file {path}: {cause}") from None


def _attempt(connection: sqlite3.Connection, change: Change) -> Any:
    """The change's result, or its error: one that fails must not undo the others."""
    connection.execute("SAVEPOINT change")
    try:
        outcome = change(connection)
    except Exception as error:
        outcome = error
        connection.execute("ROLLBACK TO change")
    connection.execute("RELEASE change")
    return outcome
