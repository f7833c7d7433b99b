"""Who may take part: enrolment, and the way back for someone whose browser is gone."""

import asyncio
import hashlib
import json
import re
import sqlite3
import time
from collections.abc import Callable
from typing import Any

from ...errors import LogikatoError
from ..refusal import RefusalError
from ..storage.database import Database, token_hash
from .file import Study

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")

Pass = dict[str, str]  # a participant's id and token


class Door:
    """A `key` is made up by a browser. Asking again with the same one gives the same answer."""

    def __init__(self, study: Study, database: Database) -> None:
        self._options, self._database = study.options, database
        wording = json.dumps(self._options.consent, sort_keys=True)
        self.consent_version = hashlib.sha256(wording.encode()).hexdigest()[:16]

    def knock(self, id: str | None, key: str) -> Pass:
        """Before consent, and storing nothing: raises what `enrol` would. Empty for a newcomer."""
        if id is None and self._options.needs_id:
            self._require_room(self._database.read)
            return {}
        own = self._pass(id, key)
        return own if self._is_enrolled(self._database.read, own) else {}

    async def enrol(self, id: str | None, key: str, language: str, agreed: str | None) -> Pass:
        """`agreed` is the `consent_version` of the page on which they agreed."""
        own = self._pass(id, key)
        if agreed not in (None, self.consent_version):
            raise RefusalError(409, "reworded", "the consent text has changed; read it again")
        if language not in self._options.languages:
            raise LogikatoError("the study is not offered in that language")
        consent = dict[str, str](self._options.consent.items())[language]

        def change(connection: sqlite3.Connection) -> None:
            self._is_enrolled(lambda query, *values: [*connection.execute(query, values)], own)
            connection.execute(
                "INSERT INTO participants VALUES (?, ?, ?, ?, ?, NULL, NULL) "
                "ON CONFLICT (id) DO UPDATE SET token_hash = excluded.token_hash",
                (own["id"], token_hash(own["token"]), language, consent, time.time()),
            )

        await asyncio.wrap_future(self._database.write(change))
        return own

    async def readmit(self, code: str, key: str) -> Pass:
        """For a code of `study readmit`. Only the first `key` to bring it gets in."""

        def change(connection: sqlite3.Connection) -> Pass:
            row = connection.execute(
                "UPDATE readmissions SET key_hash = :key WHERE code_hash = :code "
                "AND coalesce(key_hash, :key) = :key RETURNING participant",
                {"key": token_hash(key), "code": token_hash(code)},
            ).fetchall()
            if not row:
                raise RefusalError(409, "bad_return", "this link is used up or damaged")
            token = self._token(id := row[0]["participant"], key)
            statement = "UPDATE participants SET token_hash = ? WHERE id = ?"
            connection.execute(statement, (token_hash(token), id))
            return {"id": id, "token": token}

        return await asyncio.wrap_future(self._database.write(change))

    def _pass(self, id: str | None, key: str) -> Pass:
        pattern = self._options.id_pattern
        if id is None and not self._options.needs_id:
            id = f"p-{self._database.derive('id', key)[:10]}"
        elif id is None or not _ID.fullmatch(id):
            raise RefusalError(400, "bad_id", "an id has 1 to 64 letters, digits or ._-")
        elif pattern and not pattern.fullmatch(id):
            raise RefusalError(400, "wrong_id", "this is not an id of the kind that the study uses")
        return {"id": id, "token": self._token(id, key)}

    def _token(self, id: str, key: str) -> str:
        return self._database.derive("participant", id, None if self._options.resume_by_id else key)

    def _is_enrolled(self, read: Callable[..., list[Any]], own: Pass) -> bool:
        known = read("SELECT token_hash FROM participants WHERE id = ?", own["id"])
        if not known:
            self._require_room(read)
        elif known[0]["token_hash"] != token_hash(own["token"]):
            if not self._options.resume_by_id:
                raise RefusalError(409, "enrolled", "this id is taking part in another browser")
            return False  # enrolling again replaces the token
        return bool(known)

    def _require_room(self, read: Callable[..., list[Any]]) -> None:
        if read("SELECT count(*) FROM participants")[0][0] >= self._options.participants:
            raise RefusalError(403, "closed", "the study has all its participants")
