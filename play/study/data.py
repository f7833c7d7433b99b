"""Opening a study's data file, backing it up, and deleting a participant from it."""

import json
import os
import secrets
import sqlite3
from pathlib import Path
from typing import Any

from ... import __version__
from ...agents import roster
from ...agents.entries import newest_generations
from ...errors import LogikatoError, unknown
from ...files import is_file, require_free
from ..storage.damage import decoding
from ..storage.database import Database, token_hash
from ..storage.schema import FORMAT_VERSION
from .file import Study
from .shown import keep_earlier_pages


def open_for_serving(study: Study) -> Database:
    """Until the first participant comes, the design may still change."""
    facts: dict[str, Any] = {
        "design": study.design(),
        "weights": study.weight_hashes(),
        "generations": newest_generations(roster(study.game)),
        "version": __version__,
    }
    database = Database(study.data_file)
    try:
        if database.read("SELECT 1 FROM games WHERE participant IS NULL LIMIT 1"):
            raise LogikatoError(f"{study.data_file} holds games of `logikato play`")
        if database.read("SELECT 1 FROM participants LIMIT 1"):
            before, agents = recorded(database), map(study.agent, study.options.agents.values())
            _require_same(study, before["design"], facts["design"])
            # Release 0.1.0 kept no hash of weights whose path has a comma.
            if before["weights"] or not any("," in agent for agent in agents):
                _require_same(study, before, {"weights": facts["weights"]})
        else:
            statement = "INSERT OR REPLACE INTO settings VALUES ('study', ?)"
            database.execute(statement, json.dumps(facts)).result()
        keep_earlier_pages(study, database)
    except BaseException:
        database.close()
        raise
    return database


def open_for_reading(study: Study) -> Database:
    database = _open_served(study)
    try:
        _require_same(study, recorded(database)["design"], study.design())
    except BaseException:
        database.close()
        raise
    return database


def recorded(database: Database) -> dict[str, Any]:
    """The study's `design`, its agents' `weights` hashes and `generations`, and our `version`."""
    if (facts := database.setting("study")) is None:
        raise LogikatoError(f"{database.path} holds no study")
    with decoding(database.path):
        stored = {"generations": {}} | json.loads(facts)
        tables = {key: dict(stored[key]) for key in ("design", "weights", "generations")}
        return tables | {"version": stored["version"]}


def note_agents_by_lot(database: Database, labels: list[str]) -> None:
    """Those who draw their moves by the stored probabilities. Others may only state a policy."""
    statement = "INSERT OR REPLACE INTO settings VALUES ('by_lot', ?)"
    database.execute(statement, json.dumps(labels)).result()


def agents_by_lot(database: Database) -> list[str]:
    return list(json.loads(database.setting("by_lot") or "[]"))


def first_generations(study: Study) -> dict[str, int]:
    """What names such as `baseline` meant when the first participant came, or else mean now."""
    if is_file(study.data_file) and study.data_file.stat().st_size:
        with _open_served(study) as database:
            if database.read("SELECT 1 FROM participants LIMIT 1"):
                return dict(recorded(database)["generations"])
    return newest_generations(roster(study.game))


def back_up(study: Study, target: Path, overwrite: bool = False) -> int:
    """Copy the data file, also while it is served. Returns the participants in the copy."""
    if is_own_file(study, target) or is_file(f"{target}-wal"):
        raise LogikatoError(f"{target} is in use by a study or a server; choose another --out")
    require_free(target, overwrite)
    with _open_served(study) as database:
        database.back_up(target)
    with Database(target, create=False) as copy:
        return copy.read("SELECT count(*) FROM participants")[0][0]


def is_own_file(study: Study, path: Path) -> bool:
    """Whether the study would be lost with this file."""
    own = str(study.path), *(f"{study.data_file}{ending}" for ending in ("", "-wal", "-shm"))
    return any(os.path.realpath(path) == os.path.realpath(each) for each in own)


def forget(study: Study, participant: str) -> None:
    """Delete a participant's games, moves and answers, leaving no trace in the file."""

    def delete(connection: sqlite3.Connection) -> bool:
        row = connection.execute("SELECT slot FROM participants WHERE id = ?", (participant,))
        if (found := row.fetchone()) and found["slot"] is not None:
            # Should they come back, they must not get the same deals: their block is closed.
            statement = "UPDATE settings SET value = max(value, ?) WHERE key = 'last_slot'"
            connection.execute(statement, (study.schedule.end_of_block(found["slot"]),))
        connection.execute("DELETE FROM participants WHERE id = ?", (participant,))
        return found is not None

    with _open_served(study) as database, decoding(study.data_file):
        deleted = database.write(delete).result()
        # Rows that once moved within the file have left copies, which only a rewrite clears.
        database.read("VACUUM")
        is_scrubbed = database.scrub()
        if not deleted:
            raise unknown("participant", participant, _ids(database))
        if not is_scrubbed:
            raise LogikatoError(
                f"{participant} is deleted, but {study.data_file}-wal holds traces until the "
                "programs that have the file open stop"
            )


def readmit(study: Study, participant: str) -> str:
    """A code with which one browser can take over from the participant's own, which is gone."""
    code = secrets.token_hex(16)
    with _open_served(study) as database:
        if participant not in (known := _ids(database)):
            raise unknown("participant", participant, known)
        if database.version < FORMAT_VERSION:
            raise LogikatoError(f"first start `logikato study serve {study.path}` of this release")
        statement = "INSERT OR REPLACE INTO readmissions VALUES (?, ?, NULL)"
        database.execute(statement, participant, token_hash(code)).result()
    return code


def _ids(database: Database) -> list[str]:
    return [row["id"] for row in database.read("SELECT id FROM participants")]


def _open_served(study: Study) -> Database:
    if not is_file(study.data_file):
        raise LogikatoError(f"{study.path} has not been served yet: there is no {study.data_file}")
    return Database(study.data_file, create=False)


def _require_same(study: Study, before: dict[str, Any], now: dict[str, Any]) -> None:
    for key, value in now.items():
        if (earlier := before.get(key)) != value:
            raise LogikatoError(
                f"the study's {key} changed since {study.data_file} was begun "
                f"(from {json.dumps(earlier)}); undo that, or start afresh with another `data`"
            )
