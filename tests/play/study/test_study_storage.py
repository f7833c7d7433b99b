"""A study's data file: backups, stops, damage, and names that no file can have."""

import contextlib
import random
import re
import shutil
import sqlite3
import stat
from pathlib import Path

import pytest
from logikato import play
from logikato.agents import make_agent
from logikato.cli.main import app
from logikato.errors import LogikatoError
from logikato.play.replays import read_replayable
from logikato.play.storage.database import Database
from logikato.play.study.analysis.export import export
from logikato.play.study.analysis.report import report
from logikato.play.study.analysis.results import read_results
from logikato.play.study.data import back_up, forget
from logikato.play.study.file import Study
from play_helpers import new_key, open_and_close, stored_study, study_server, write_study
from typer.testing import CliRunner

SHORT = {"agents": ["halving", "greedy"], "games": 2, "practice": False}
PAGE = 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a data file in which one participant has done everything."""
    path = write_study(tmp_path_factory.mktemp("sound"), **SHORT)
    with study_server(path) as client:
        token = client.enrol("p")
        client.play_all_games(token)
        client.ok("study/answers", token, {"answers": {"difficulty": 1, "stronger": 3}})
    return Study(path).data_file.read_bytes()


@pytest.fixture
def study(tmp_path, sound):
    study = Study(write_study(tmp_path, **SHORT))
    study.data_file.write_bytes(sound)
    return study


def uses(study, participant="p"):
    folder = study.path.parent
    return [
        lambda: export(read_results(study), folder / "export"),
        lambda: report(read_results(study)),
        lambda: read_replayable(study.data_file),
        lambda: back_up(study, folder / "copy.sqlite", overwrite=True),
        lambda: open_and_close(study),
        lambda: forget(study, participant),
    ]


def change(path, statement):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_a_backup_of_a_running_server_is_whole_private_and_can_be_served(study, tmp_path):
    with study_server(study.path) as client:
        token = client.enrol("q")
        progress = client.ok("study/games", token, {"number": 1})
        words = ["study", "backup", str(study.path)]
        assert "participants: 2" in CliRunner().invoke(app, words, catch_exceptions=False).output
    (copy,) = tmp_path.glob("*backup*")
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    copy.replace(study.data_file)
    with study_server(study.path) as client:
        assert client.ok("study", token) == progress
        assert change(study.data_file, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("name", ["study.sqlite", "study.sqlite-wal", "study.yaml", "x" * 300])
def test_a_backup_never_overwrites_its_study(study, sound, name):
    with pytest.raises(LogikatoError, match=name):
        back_up(study, study.path.parent / name, overwrite=True)
    assert study.data_file.read_bytes() == sound


def test_an_earlier_backup_is_kept(study, tmp_path):
    back_up(study, tmp_path / "copy")
    with pytest.raises(LogikatoError, match="--force"):
        back_up(study, tmp_path / "copy")


def run(*words):
    return CliRunner().invoke(app, ["study", *map(str, words)], catch_exceptions=False)


@pytest.mark.parametrize(
    ("command", "out", "written"), [("report", "a.html", "a.html"), ("export", ".", "answers.csv")]
)
def test_a_command_replaces_only_its_own_output(study, tmp_path, command, out, written):
    words = command, study.path, "--out", tmp_path / out
    (tmp_path / written).write_text("mine")
    files = set(tmp_path.iterdir())
    with pytest.raises(LogikatoError, match="--force"):
        run(*words)
    assert (set(tmp_path.iterdir()), (tmp_path / written).read_text()) == (files, "mine")
    run(*words, "--force")
    run(*words)
    (tmp_path / written).write_text("edited")
    with pytest.raises(LogikatoError, match="--force"):
        run(*words)


def test_not_even_force_replaces_the_data_by_a_report(study):
    with pytest.raises(LogikatoError, match="in use by a study"):
        run("report", study.path, "--out", study.data_file, "--force")


def test_no_statement_needs_a_later_sqlite_than_the_one_that_is_asked_for(study, monkeypatch):
    source = "".join(file.read_text() for file in Path(play.__file__).parent.rglob("*.py"))
    later_sql = r"RETURNING|VACUUM INTO|DROP COLUMN|RENAME COLUMN| OVER \(| FILTER \(|\) STRICT"
    assert re.findall(later_sql, source) == []
    with Database(study.data_file) as database, pytest.raises(LogikatoError, match="cannot use"):
        database.read("A STATEMENT FROM THE FUTURE")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 23, 1))
    with pytest.raises(LogikatoError, match=r"SQLite 3\.24"):
        read_results(study)


def test_after_a_stop_the_file_alone_holds_all_rows_though_a_viewer_has_it_open(study, tmp_path):
    with contextlib.closing(sqlite3.connect(study.data_file)) as viewer:
        viewer.execute("SELECT * FROM participants").fetchall()
        with study_server(study.path) as client:
            client.enrol("q")
        copy = shutil.copy(study.data_file, tmp_path / "copy")
    assert change(copy, "SELECT id FROM participants ORDER BY id") == [("p",), ("q",)]


def test_writes_are_flushed_to_the_drive(study):
    with Database(study.data_file) as database:
        for pragma, value in (("fullfsync", 1), ("synchronous", 2)):
            asked = database.write(lambda c, p=pragma: c.execute(f"PRAGMA {p}").fetchone()[0])
            assert asked.result() == value


def test_any_lost_page_or_end_is_named_by_every_command_and_the_file_left_alone(study, sound):
    starts = range(PAGE, len(sound), PAGE)
    zeroed = [sound[:start] + bytes(PAGE) + sound[start + PAGE :] for start in starts]
    for content in [*zeroed, sound[:PAGE], sound[:-PAGE], sound[:100] + bytes(len(sound) - 100)]:
        study.data_file.write_bytes(content)
        for use in uses(study):
            with pytest.raises(LogikatoError, match=r"study\.sqlite is damaged"):
                use()
        assert study.data_file.read_bytes() == content


@pytest.mark.parametrize(
    "statement",
    [
        "DROP TABLE seats",
        "DELETE FROM settings WHERE key = 'secret'",
        "DELETE FROM moves WHERE step = 1",
        "DELETE FROM participants",
        "UPDATE settings SET value = '{' WHERE key = 'study'",
        "UPDATE games SET config = '[]'",
        "UPDATE seats SET agent = 'halving'",
        "UPDATE seats SET agent = 'halvinf' WHERE agent NOT NULL",
        "UPDATE moves SET action = 99999",
        "UPDATE moves SET played_at = 'soon'",
        "UPDATE moves SET probabilities = '{'",
        "UPDATE participants SET answers = '{\"stronger\": 9}'",
        "UPDATE shown SET content = '{'",
        "UPDATE shown SET content = replace(content, '\"text\":', '\"texu\":')",
        "UPDATE participants SET consent = x'00'",
    ],
)
def test_a_damaged_value_is_named(study, statement):
    change(study.data_file, statement)
    with pytest.raises(LogikatoError, match=r"study\.sqlite is damaged"):
        export(read_results(study), study.path.parent / "export")


def test_no_changed_byte_gives_a_raw_error(tmp_path, flips=20):
    study = stored_study(tmp_path, 2)  # a new file would have other bytes each time
    sound, choices, refusals = study.data_file.read_bytes(), random.Random(0), 0
    for place in choices.sample([n for n, byte in enumerate(sound) if byte], flips):
        content = bytearray(sound)
        content[place] ^= 1 << choices.randrange(8)
        study.data_file.write_bytes(content)
        for use in uses(study, "scripted"):
            try:
                use()
            except LogikatoError:
                refusals += 1
    assert refusals > flips


def test_damage_under_a_running_server_is_answered_without_its_path(study, caplog):
    with study_server(study.path) as client:
        token = client.enrol("q")
        change(study.data_file, "DROP TABLE participants")
        answers = [
            client.ask("study", token),
            client.ask("study/participants", None, {"id": "r", "key": new_key()}),
        ]
    assert [(a.status_code, a.json()["error"]) for a in answers] == [(503, "storage")] * 2
    assert "sqlite" not in "".join(client.heard)
    assert "is damaged" in caplog.text and "Traceback" not in caplog.text


@pytest.mark.parametrize("name", ["a" * 300, "a/" + "b" * 300 + ".zip", "a\0.zip", "~\0/a", "."])
@pytest.mark.parametrize("key", ["agents", "config", "data", "settings"])
def test_a_name_that_no_file_can_have_is_refused(tmp_path, key, name):
    value = {"agents": [name], "settings": {"catalogue": name}}.get(key, name)
    with pytest.raises(LogikatoError):
        study = Study(write_study(tmp_path, **SHORT | {key: value}))
        open_and_close(study)
        make_agent(study.agent(name), study.game)
    with pytest.raises(LogikatoError):
        read_replayable(Path(tmp_path, name))
