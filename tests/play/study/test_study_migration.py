"""Data files of every format open whole, and their studies go on."""

import contextlib
import sqlite3

import pytest
from logikato.errors import LogikatoError
from logikato.play.replays import read_replayable
from logikato.play.storage import schema
from logikato.play.storage.database import Database, token_hash
from logikato.play.study.analysis.report import report
from logikato.play.study.analysis.results import read_results
from logikato.play.study.course import playable_config_of
from logikato.play.study.data import back_up, readmit
from logikato.play.study.file import Study
from play_helpers import exported, lobby, stored_study, study_server


def rows_in(path):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        return {line for line in connection.iterdump() if line.startswith("INSERT")}


def version_of(path):
    with Database(path, create=False) as database:
        return database.version


@pytest.mark.parametrize("version", schema.TABLES)
def test_reading_changes_nothing_and_serving_keeps_every_row(tmp_path, version):
    study = stored_study(tmp_path, version)
    content, rows = study.data_file.read_bytes(), rows_in(study.data_file)
    before = read_results(study)
    assert before.participants[0].answers["fun"].wording.text in report(before)
    assert back_up(study, tmp_path / "copy") == len(before.participants)
    assert study.data_file.read_bytes() == content
    with study_server(study.path) as client:
        client.enrol("newcomer")
    assert version_of(study.data_file) == schema.FORMAT_VERSION
    assert rows <= rows_in(study.data_file)
    after = read_results(study)
    assert [each.record for each in after.sittings] == [each.record for each in before.sittings]
    assert after.participants[0].code == before.participants[0].code is not None


@pytest.mark.parametrize(
    ("version", "answer", "status"),
    [
        (1, ["4", "Was it fun?", "en"], "finished"),
        (2, ["4", "Was it fun?", "en"], "finished"),
        (3, ["4", "Hat es Spaß gemacht?", "de"], "resigned"),
    ],
)
def test_each_format_exports_what_was_stored(tmp_path, version, answer, status):
    study = stored_study(tmp_path, version)
    (row,) = exported(study.path, "answers")
    assert [row["number"], row["question_text"], row["language"]] == answer
    assert [game["status"] for game in exported(study.path, "games")] == [status]


@pytest.mark.parametrize("version", [1, 2])
def test_a_participant_in_mid_game_goes_on_to_the_end(tmp_path, version):
    halfway = f"""DELETE FROM moves WHERE step >= 20;
    UPDATE participants SET answers = NULL, token_hash = '{token_hash("theirs")}';"""
    study = stored_study(tmp_path, version, halfway)
    with pytest.raises(LogikatoError, match="first start"):
        readmit(study, "scripted")
    with study_server(study.path) as client:
        assert client.ok("seat", client.ok("study", "theirs")["seat_token"])["step"] == 20
        client.play_all_games("theirs")
        code = client.ok("study/answers", "theirs", {"answers": {"fun": 2}})["code"]
    (participant,) = read_results(study).participants
    assert (participant.code, participant.is_presumed) == (code, False)


def test_the_wording_at_the_upgrade_stands_for_what_earlier_people_saw(tmp_path):
    study = stored_study(tmp_path, 1)
    (before,) = read_results(study).participants
    with study_server(study.path):
        edited = study.path.read_text().replace("Was it fun", "Was it dull")
        study.path.write_text(f"{edited}completion_code: LATER\n")
    (after,) = read_results(Study(study.path)).participants
    assert (after.code, after.answers, after.is_presumed) == (before.code, before.answers, True)


def test_a_file_of_play_goes_on_too(tmp_path):
    as_play = f"""DELETE FROM moves WHERE step >= 20; DELETE FROM settings WHERE key != 'secret';
    UPDATE games SET participant = NULL, number = NULL; DELETE FROM participants;
    UPDATE seats SET token_hash = '{token_hash("theirs")}' WHERE agent IS NULL;"""
    study = stored_study(tmp_path, 1, as_play)
    path = study.data_file.rename(tmp_path / "play.sqlite")
    with lobby(tmp_path, playables={"unikato": playable_config_of(study)}) as client:
        client.play("theirs")
    assert read_replayable(path)[0].finished


@pytest.mark.parametrize("version", [1, 2])
def test_an_upgrade_that_fails_leaves_the_file_as_it_was(tmp_path, monkeypatch, version):
    study = stored_study(tmp_path, version)
    content = study.data_file.read_bytes()
    monkeypatch.setitem(schema.TABLES, 3, [*schema.TABLES[3], "cannot be made"])
    with pytest.raises(LogikatoError):
        Database(study.data_file)
    assert study.data_file.read_bytes() == content


def test_a_later_format_is_refused(tmp_path):
    study = stored_study(tmp_path, 1, f"PRAGMA user_version = {schema.FORMAT_VERSION + 1};")
    with pytest.raises(LogikatoError, match="upgrade it"):
        read_results(study)
