"""A study's data file: opening it, backing it up, and deleting or readmitting a participant."""

import contextlib
import json
import os
import secrets
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from ...agents import roster
from ...agents.entries import newest_generations
from ...errors import LogikatoError, unknown
from ...files import is_file, require_free
from ...version import __version__
from .. import JsonObject
from ..storage.damage import decoding
from ..storage.database import Database, token_hash
from .file import Study
from .shown import presume_earlier_pages

# The setting that lists the agents that draw their moves by their stored probabilities.
SAMPLING_AGENTS = "by_lot"


@contextlib.contextmanager
def open_for_serving(study: Study) -> Iterator[Database]:
    """Open the data file of `study`, or make it. Once someone has enrolled, its design is fixed."""
    now = {
        "design": study.design(),
        "weights": study.weight_hashes(),
        "generations": newest_generations(roster(study.game)),
        "version": __version__,
    }
    with Database(study.data_file) as database:
        if database.row("SELECT 1 FROM games WHERE participant IS NULL"):
            raise LogikatoError(f"{study.data_file} holds games of `logikato play`")
        if _participant_ids(database):
            before = recorded(database)
            _require_same(study, before["design"], study.design())
            # Release 0.1.0 kept no hash of weights whose path has a comma.
            has_comma = any("," in study.agent(agent) for agent in study.options.agents.values())
            if before["weights"] or not has_comma:
                _require_same(study, before, {"weights": now["weights"]})
        else:
            database.store_setting("study", json.dumps(now))
        presume_earlier_pages(study, database)
        yield database


@contextlib.contextmanager
def open_for_reading(study: Study) -> Iterator[Database]:
    """Open the data file of `study` as it is, if it was begun with the same design."""
    with _open_existing(study) as database:
        _require_same(study, recorded(database)["design"], study.design())
        yield database


def recorded(database: Database) -> JsonObject:
    """Return what was recorded when the study began.

    That is its `design`, the hashes of its agents' `weights`, the newest `generations` of the
    shipped agents, and the `version` of logikato.
    """
    setting = database.setting("study")
    if setting is None:
        raise LogikatoError(f"{database.path} holds no study")
    with decoding(database.path):
        stored = json.loads(setting)
        return {
            "design": dict(stored["design"]),
            "weights": dict(stored["weights"]),
            "generations": dict(stored.get("generations", {})),  # Release 0.1.0 had none.
            "version": stored["version"],
        }


def first_generations(study: Study) -> dict[str, int]:
    """Return what names such as `baseline` meant when the first participant came, or mean now."""
    if is_file(study.data_file) and study.data_file.stat().st_size:
        with _open_existing(study) as database:
            if _participant_ids(database):
                return recorded(database)["generations"]
    return newest_generations(roster(study.game))


def back_up(study: Study, target: Path, overwrite: bool = False) -> int:
    """Copy the data file to `target`, also while it is served. Return the participants in it."""
    if is_own_file(study, target) or is_file(f"{target}-wal"):
        raise LogikatoError(f"{target} is in use by a study or a server; choose another --out")
    require_free(target, overwrite)
    with _open_existing(study) as database:
        database.back_up(target)
    with Database(target, create=False) as copy:
        return len(_participant_ids(copy))


def is_own_file(study: Study, path: Path) -> bool:
    """Return whether `study` would be lost with the file at `path`."""
    files = [str(study.path), *(f"{study.data_file}{ending}" for ending in ("", "-wal", "-shm"))]
    return os.path.realpath(path) in map(os.path.realpath, files)


def forget(study: Study, participant: str) -> None:
    """Delete the games, moves and answers of `participant`, and leave no trace in the file."""

    def delete(connection: sqlite3.Connection) -> bool:
        query = "SELECT slot FROM participants WHERE id = ?"
        row = connection.execute(query, [participant]).fetchone()
        if row and row["slot"] is not None:
            # Should they come back, they must not get the same deals. So their block is closed.
            statement = "UPDATE settings SET value = max(value, ?) WHERE key = 'last_slot'"
            connection.execute(statement, [study.schedule.end_of_block(row["slot"])])
        connection.execute("DELETE FROM participants WHERE id = ?", [participant])
        return row is not None

    with _open_existing(study) as database, decoding(study.data_file):
        was_known = database.write(delete).result()
        # Rows that once moved within the file have left copies, which only a rewrite clears. It is
        # done for an unknown id too, so that running the command again finishes an interrupted one.
        database.read("VACUUM")
        is_log_empty = database.empty_log()
        if not was_known:
            raise unknown("participant", participant, _participant_ids(database))
        if not is_log_empty:
            raise LogikatoError(
                f"{participant} is deleted, but {study.data_file}-wal holds traces until the "
                "programs that have the file open stop"
            )


def readmit(study: Study, participant: str) -> str:
    """Return a code with which one browser can take over from that of `participant`."""
    code = secrets.token_hex(16)
    with _open_existing(study) as database:
        if participant not in _participant_ids(database):
            raise unknown("participant", participant, _participant_ids(database))
        if database.version == 1:  # It has no table for the code.
            raise LogikatoError(f"first start `logikato study serve {study.path}` of this release")
        statement = "INSERT OR REPLACE INTO readmissions VALUES (?, ?, NULL)"
        database.execute(statement, participant, token_hash(code)).result()
    return code


def _participant_ids(database: Database) -> list[str]:
    return [id for (id,) in database.read("SELECT id FROM participants")]


def _open_existing(study: Study) -> Database:
    if not is_file(study.data_file):
        raise LogikatoError(f"{study.path} has not been served yet: there is no {study.data_file}")
    return Database(study.data_file, create=False)


def _require_same(study: Study, before: JsonObject, now: JsonObject) -> None:
    for key, value in now.items():
        if before.get(key) != value:
            raise LogikatoError(
                f"the study's {key} changed since {study.data_file} was begun "
                f"(from {json.dumps(before.get(key))}); "
                "undo that, or start afresh with another `data`"
            )
