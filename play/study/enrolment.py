"""Who may take part: enrolment, and the way back for someone whose browser is gone."""

import functools
import hashlib
import json
import re
import sqlite3
import time
from typing import NamedTuple

from ...errors import LogikatoError
from ...languages import Language
from ..refusal import RefusalError
from ..storage.database import Database, token_hash
from .file import Study

_VALID_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")


class Credentials(NamedTuple):
    """What a participant's browser keeps."""

    id: str
    token: str


class Registrar:
    """Issues the credentials of `study`.

    Each request has a `key` that the browser has made up. The same key gets the same credentials
    again, so a lost response does no harm. An `id` of None means that the link had none.

    Attributes:
        consent_version: A hash of the consent text in all its languages.
    """

    def __init__(self, study: Study, database: Database) -> None:
        self._options = study.options
        self._database = database
        consent = json.dumps(study.options.consent, sort_keys=True)
        self.consent_version = hashlib.sha256(consent.encode()).hexdigest()[:16]

    async def visit(self, id: str | None, key: str) -> Credentials | None:
        """Return the visitor's credentials if they have enrolled. Raise if they may not enrol.

        It stores nothing, so the page asks it before it shows the consent text.
        """
        if id is None and self._options.needs_id:
            await self._database.write(self._require_room)
            return None
        credentials = self._credentials_for(id, key)
        is_enrolled = await self._database.write(functools.partial(self._check_entry, credentials))
        return credentials if is_enrolled else None

    async def enrol(
        self, id: str | None, key: str, language: Language, consent_version: str | None
    ) -> Credentials:
        """Store that someone has agreed to the consent text of this version, in `language`."""
        credentials = self._credentials_for(id, key)
        if consent_version not in (None, self.consent_version):
            raise RefusalError(409, "reworded", "the consent text has changed; read it again")
        if language not in self._options.languages:
            raise LogikatoError("the study is not offered in that language")
        consent = self._options.consent[language]

        def change(connection: sqlite3.Connection) -> None:
            self._check_entry(credentials, connection)
            connection.execute(
                "INSERT INTO participants VALUES (?, ?, ?, ?, ?, NULL, NULL) "
                "ON CONFLICT (id) DO UPDATE SET token_hash = excluded.token_hash",
                (credentials.id, token_hash(credentials.token), language, consent, time.time()),
            )

        await self._database.write(change)
        return credentials

    async def readmit(self, code: str, key: str) -> Credentials:
        """Exchange a `code` of `study readmit` for new credentials. It serves one key only."""

        def change(connection: sqlite3.Connection) -> Credentials:
            hashes = {"code": token_hash(code), "key": token_hash(key)}
            connection.execute(
                "UPDATE readmissions SET key_hash = :key "
                "WHERE code_hash = :code AND key_hash IS NULL",
                hashes,
            )
            query = "SELECT * FROM readmissions WHERE code_hash = :code AND key_hash = :key"
            row = connection.execute(query, hashes).fetchone()
            if row is None:
                raise RefusalError(409, "bad_return", "this link is used up or damaged")
            # It differs from every earlier token, also where the id alone resumes.
            token = self._database.derive("readmitted", code, key)
            statement = "UPDATE participants SET token_hash = ? WHERE id = ?"
            connection.execute(statement, (token_hash(token), row["participant"]))
            return Credentials(row["participant"], token)

        return await self._database.write(change)

    def _credentials_for(self, id: str | None, key: str) -> Credentials:
        pattern = self._options.id_pattern
        if id is None and not self._options.needs_id:
            id = f"p-{self._database.derive('id', key)[:10]}"
        elif id is None or not _VALID_ID.fullmatch(id):
            raise RefusalError(400, "bad_id", "an id has 1 to 64 letters, digits or ._-")
        elif pattern and not pattern.fullmatch(id):
            raise RefusalError(400, "wrong_id", "this is not an id of the kind that the study uses")
        token_key = None if self._options.resume_by_id else key
        return Credentials(id, self._database.derive("participant", id, token_key))

    def _check_entry(self, credentials: Credentials, connection: sqlite3.Connection) -> bool:
        """Return whether `credentials` are valid already. Raise if enrolling would be refused.

        It runs on the writing connection, so that no other enrolment comes between.
        """
        query = "SELECT token_hash FROM participants WHERE id = ?"
        participant = connection.execute(query, [credentials.id]).fetchone()
        if participant is None:
            self._require_room(connection)
            return False
        is_valid = participant["token_hash"] == token_hash(credentials.token)
        if not (is_valid or self._options.resume_by_id):
            raise RefusalError(409, "enrolled", "this id is taking part in another browser")
        return is_valid

    def _require_room(self, connection: sqlite3.Connection) -> None:
        (count,) = connection.execute("SELECT count(*) FROM participants").fetchone()
        if count >= self._options.participants:
            raise RefusalError(403, "closed", "the study has all its participants")
