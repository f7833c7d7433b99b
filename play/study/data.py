"""A study's data file: opening it, backing it up, and deleting or readmitting a participant."""

import contextlib
import hashlib
import json
import os
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from pathlib import Path

from ...agents import roster
from ...agents.entries import newest_generations
from ...errors import LogikatoError, unknown
from ...evaluation.pinning.freezing import WEIGHTS, FrozenAgent, as_of
from ...evaluation.pinning.pins import Pins, merged_pins, pinned_agent, pins_of_rules
from ...files import is_file, require_free, write_outputs
from ...version import __version__
from .. import JsonObject
from ..storage.damage import decoding
from ..storage.database import Database, token_hash
from ..storage.schema import FORMAT_VERSION
from .file import Study
from .shown_pages import presume_earlier_pages

# The setting that lists the agents that draw their moves by their stored probabilities.
SAMPLING_AGENTS = "by_lot"
_PINS = "pins"  # A setting that releases before 0.3.0 did not have.
_START_AFRESH = "start afresh with another `data`"


@contextlib.contextmanager
def open_for_serving(study: Study) -> Iterator[Database]:
    """Open the data file of `study`, or make it.

    Once someone has enrolled, its design, its rules and its agents are fixed.
    """
    with Database(study.data_file) as database:
        if database.row("SELECT 1 FROM games WHERE participant IS NULL"):
            raise LogikatoError(f"{study.data_file} holds games of `logikato play`")
        if _participant_ids(database):
            _require_same_design(study, recorded(database))
        else:
            database.store_setting("study", json.dumps(_new_record(study)))
            database.store_setting(_PINS, "{}")
        database.store_setting(_PINS, json.dumps(_checked_pins(study, database)))
        presume_earlier_pages(study, database)
        yield database


@contextlib.contextmanager
def open_for_reading(study: Study) -> Iterator[Database]:
    """Open the data file of `study` as it is, if it was begun with the same design."""
    with _open_existing(study) as database:
        _require_same_design(study, recorded(database))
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
    _require_not_in_use(study, target)
    require_free(target, overwrite)
    with _open_existing(study) as database:
        database.back_up(target)
    with Database(target, create=False) as copy:
        return len(_participant_ids(copy))


def write_results(
    study: Study, contents: Mapping[Path, bytes | str], overwrite: bool, command: str
) -> None:
    """Like `files.write_outputs`, but not even `overwrite` replaces a file that is in use."""
    for path in contents:
        _require_not_in_use(study, path)
    write_outputs(contents, overwrite, command)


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
    """Lock the browser of `participant` out, and return a code that lets one browser in."""
    code = secrets.token_hex(16)

    def change(connection: sqlite3.Connection) -> None:
        statement = "INSERT OR REPLACE INTO readmissions VALUES (?, ?, NULL)"
        connection.execute(statement, (participant, token_hash(code)))
        # No token has these hashes.
        statement = "UPDATE participants SET token_hash = hex(randomblob(16)) WHERE id = ?"
        connection.execute(statement, [participant])
        connection.execute(
            "UPDATE seats SET token_hash = hex(randomblob(16)) "
            "WHERE agent IS NULL AND game IN (SELECT id FROM games WHERE participant = ?)",
            [participant],
        )

    with _open_existing(study) as database:
        if participant not in _participant_ids(database):
            raise unknown("participant", participant, _participant_ids(database))
        if database.version < FORMAT_VERSION:  # An earlier server could not hand the seats over.
            raise LogikatoError(f"first start `logikato study serve {study.path}` of this release")
        database.write(change).result()
    return code


def _require_not_in_use(study: Study, path: Path) -> None:
    own = [str(study.path), *(f"{study.data_file}{ending}" for ending in ("", "-wal", "-shm"))]
    if os.path.realpath(path) in map(os.path.realpath, own) or is_file(f"{path}-wal"):
        raise LogikatoError(f"{path} is in use by a study or a server; choose another --out")


def _participant_ids(database: Database) -> list[str]:
    return [id for (id,) in database.read("SELECT id FROM participants")]


def _open_existing(study: Study) -> Database:
    if not is_file(study.data_file):
        raise LogikatoError(f"{study.path} has not been served yet: there is no {study.data_file}")
    return Database(study.data_file, create=False)


def _new_record(study: Study) -> JsonObject:
    return {
        "design": study.design(),
        "weights": {
            label: hashlib.sha256(agent.files[agent.paths[WEIGHTS]]).hexdigest()
            for label, agent in study.frozen_agents.items()
            if isinstance(agent, FrozenAgent) and WEIGHTS in agent.paths
        },
        "generations": newest_generations(roster(study.game)),
        "version": __version__,
    }


def _checked_pins(study: Study, database: Database) -> Pins:
    record = recorded(database)
    earlier = {f"the {WEIGHTS} of {label}": digest for label, digest in record["weights"].items()}
    with decoding(database.path):
        earlier |= json.loads(database.setting(_PINS) or "{}")
    pins = pins_of_rules(study.game, "the config")
    for label, newest in study.frozen_agents.items():
        agent = as_of(newest, study.game, record["generations"])
        time_limit = study.options.agent_timeout_seconds
        study.pinned_agents[label] = pinned_agent(label, agent, study.game, earlier, time_limit)
        pins |= study.pinned_agents[label].pins
    return merged_pins(earlier, pins, study.path, _START_AFRESH)


def _require_same_design(study: Study, record: JsonObject) -> None:
    with decoding(study.data_file):
        before = _design_facts(record["design"])
    now = _design_facts(study.design())
    changes = [
        f"{name} changed from {json.dumps(before.get(name))} to {json.dumps(now.get(name))}"
        for name in before | now
        if before.get(name) != now.get(name)
    ]
    if changes:
        raise LogikatoError(
            f"{study.path} no longer fits the data in {study.data_file}: {'; '.join(changes)}. "
            f"Undo that, or {_START_AFRESH}"
        )


def _design_facts(design: JsonObject) -> JsonObject:
    """Each single fact of a `Study.design`, under the name by which an error calls it."""
    facts = {key: design[key] for key in ("games", "practice", "show_facts")}
    facts["may_resign"] = design.get("may_resign", False)  # Earlier releases did not have it.
    facts |= {f"the config's {option}": value for option, value in design["config"].items()}
    facts["the list of agents"] = [label for label, _ in design["agents"]]
    facts |= {f"the agent {label}": agent for label, agent in design["agents"]}
    facts["the list of questions"] = [question[0] for question in design["questionnaire"]]
    for id, type, points, options in design["questionnaire"]:
        facts[f"the type of the question {id}"] = type
        if type == "scale":
            facts[f"the number of points of the question {id}"] = points
        elif type != "text":
            facts[f"the number of options of the question {id}"] = options
    return facts
