"""The SQLite file behind a server: its schema, and writes that are on disk when they return."""

import contextlib
import hashlib
import hmac
import queue
import secrets
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import Any, Self

from ..errors import LogikatoError, check_version

FORMAT_VERSION = 1
_APPLICATION_ID = 0x4C4F474B  # "LOGK"
# On macOS, only `fullfsync` flushes the drive's own cache.
_PRAGMAS = ("foreign_keys = ON", "synchronous = FULL", "fullfsync = ON", "secure_delete = ON")
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE settings (key TEXT PRIMARY KEY, value NOT NULL);
CREATE TABLE participants (
    id TEXT PRIMARY KEY, token_hash TEXT UNIQUE NOT NULL, language TEXT NOT NULL,
    consent TEXT NOT NULL, consented_at REAL NOT NULL, slot INTEGER UNIQUE, answers TEXT
);
CREATE TABLE games (
    id TEXT PRIMARY KEY, config TEXT NOT NULL, catalogue_fingerprint TEXT, seed INTEGER NOT NULL,
    show_facts INTEGER NOT NULL, created_at REAL NOT NULL,
    participant TEXT REFERENCES participants ON DELETE CASCADE, number INTEGER,
    UNIQUE (participant, number)
);
CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, seat INTEGER NOT NULL,
    name TEXT NOT NULL, agent TEXT, token_hash TEXT UNIQUE, invitation TEXT UNIQUE,
    PRIMARY KEY (game, seat)
);
CREATE TABLE moves (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, step INTEGER NOT NULL,
    seat INTEGER NOT NULL, action INTEGER NOT NULL, played_at REAL NOT NULL,
    seconds REAL, probabilities TEXT,
    PRIMARY KEY (game, step)
) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
"""

Change = Callable[[sqlite3.Connection], Any]


class Database:
    """One thread writes. Changes that queue up meanwhile share one flush to disk."""

    def __init__(self, path: str | Path, create: bool = True) -> None:
        self.path = Path(path)
        if create:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(0o600)
        elif not self.path.is_file():
            raise LogikatoError(f"there is no data file {path}")
        try:
            self._reader = self._connect()
            self._check_format(create)
            self._secret = bytes.fromhex(self.setting("secret"))
        except sqlite3.Error as error:
            raise LogikatoError(f"cannot open the data file {path}: {error}") from None
        self._changes: queue.SimpleQueue[tuple[Change, Future[Any]] | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write_until_closed, daemon=True)
        self._writer.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._changes.put(None)
        self._writer.join()
        self._reader.close()

    def read(self, query: str, *values: Any) -> list[sqlite3.Row]:
        return self._reader.execute(query, values).fetchall()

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

    def derive(self, *words: object) -> str:
        """A value that only this file's owner can work out, and the same after a restart."""
        return hmac.new(self._secret, repr(words).encode(), "sha256").hexdigest()[:32]

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, 10, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _check_format(self, create: bool) -> None:
        if create and not self.read("SELECT 1 FROM sqlite_master"):
            self._reader.execute("PRAGMA journal_mode = WAL")
            self._reader.executescript(_SCHEMA)
            secret = secrets.token_hex(32)
            self._reader.execute("INSERT INTO settings VALUES ('secret', ?)", (secret,))
            self._reader.execute("COMMIT")
        if self.read("PRAGMA application_id")[0][0] != _APPLICATION_ID:
            raise LogikatoError(f"{self.path} is not a data file of logikato")
        check_version(self.path, self.read("PRAGMA user_version")[0][0], FORMAT_VERSION)

    def _write_until_closed(self) -> None:
        with contextlib.closing(self._connect()) as connection:
            while True:
                waiting = [self._changes.get()]
                while not self._changes.empty():
                    waiting.append(self._changes.get())
                if batch := [entry for entry in waiting if entry]:
                    _commit(connection, batch)
                if None in waiting:
                    return


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _commit(connection: sqlite3.Connection, batch: list[tuple[Change, Future[Any]]]) -> None:
    try:
        connection.execute("BEGIN IMMEDIATE")
        outcomes = [_attempt(connection, change) for change, _ in batch]
        connection.execute("COMMIT")
    except sqlite3.Error as error:
        outcomes = [error] * len(batch)
        with contextlib.suppress(sqlite3.Error):
            connection.rollback()
    for (_, future), outcome in zip(batch, outcomes, strict=True):
        if isinstance(outcome, Exception):
            future.set_exception(outcome)
        else:
            future.set_result(outcome)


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
