"""Reports and exports of studies with scripted participants."""

import csv
import json
import shutil
import sqlite3
from pathlib import Path

import numpy as np
import pytest
from logikato.cli.main import app
from logikato.evaluation.records import check, read_records
from logikato.games.logofix.regret import question_regrets
from logikato.play.server import room
from logikato.play.study.analysis import summary as study_summary
from logikato.play.study.analysis.report import report
from logikato.play.study.analysis.results import read_results
from logikato.play.study.file import Study
from play_helpers import MARKUP, answers_as_sent, study_server, write_study
from typer.testing import CliRunner

TESTS = Path(__file__).parents[2]
FORMULAS = ["=1+1", "\t@SUM(A1)", '-2,"x"\n+y', MARKUP]
DESIGN = {"agents": {"<b>strong</b>": "optimal", "=weak": "random"}, "games": 2, "practice": False}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Sixteen scripted participants finish, and one leaves in the first game."""
    folder = tmp_path_factory.mktemp("study")
    path = write_study(folder, **DESIGN, abandoned_after_minutes=0)
    with pytest.MonkeyPatch.context() as patch, study_server(path) as client:
        patch.setattr(room, "SECRET_BEAT_SECONDS", 0.001)
        for number in range(16):
            token = client.enrol(f"scripted-{number}")
            client.play_all_games(token)
            answers = {"difficulty": 1 + number % 2, "strategy": FORMULAS[number % 4]}
            client.ok("study/answers", token, {"answers": answers | {"stronger": 3}})
        seat = client.ok("study/games", client.enrol("leaves"), {"number": 1})["seat_token"]
        client.play(seat, moves=1)
    return folder


def run(*words):
    return CliRunner().invoke(app, ["study", *map(str, words)], catch_exceptions=False).output


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_export_is_tidy_and_agrees_with_its_records(folder):
    run("export", folder / "study.yaml", "--out", folder / "out")
    games, moves = rows_of(folder / "out/games.csv"), rows_of(folder / "out/moves.csv")
    records = read_records(folder / "out/records.jsonl")
    assert [row["status"] for row in games] == ["finished"] * 32 + ["abandoned"]
    assert [int(row["action"]) for row in moves] == [a for each in records for a in each.actions]
    for row, record in zip(games, records, strict=True):
        check(record)
        won = record.game().scores(record.returns)[int(row["seat"])] if record.finished else 0
        assert (float(row["person_score"]), float(row["agent_score"])) == (won, 1 - won)
        assert record.agents[int(row["seat"])] == "person"
    for row in moves:
        if row["player"] != "person":
            assert sum(json.loads(row["probabilities"]).values()) == pytest.approx(1, abs=1e-4)
        if row["player"] == "<b>strong</b>" and row["regret"]:
            assert float(row["regret"]) == 0
    completed = [row["completed"] for row in rows_of(folder / "out/participants.csv")]
    assert completed == ["1"] * 16 + ["0"]


def test_names_and_answers_stay_text_in_the_csv(folder):
    run("export", folder / "study.yaml")
    answers = rows_of(folder / "study-export/answers.csv")
    texts = [row["text"] for row in answers if row["question"] == "strategy"]
    assert texts[:4] == ["'=1+1", "'@SUM(A1)", '\'-2,"x"\n+y', MARKUP]
    assert {row["text"] for row in answers if row["question"] == "stronger"} == {"I could not tell"}
    assert "'=weak" in {row["agent"] for row in rows_of(folder / "study-export/games.csv")}


def test_the_report_is_one_file_in_which_names_and_answers_stay_text(folder):
    printed = run("report", folder / "study.yaml")
    page = (folder / "study-report.html").read_text(encoding="utf-8")
    assert "32 finished, 1 abandoned" in printed
    for part in ("Scores", "Ratings", "Regret", "Abandoned games", "Questionnaire", "Design"):
        assert f"<h2>{part}</h2>" in page
    assert page.count("<img") == page.count('src="data:image/svg+xml') == 4
    assert "<b>" not in page
    assert "&lt;img src=x" in page
    results = read_results(Study(folder / "study.yaml"))
    finished = results.counted("drop")
    asked = [q for game in finished for q in question_regrets(game.record) if q.seat == game.seat]
    assert f"<td>person</td><td>{sum(q.regret for q in asked) / 32:.3f} [" in page


def test_an_abandoned_game_counts_by_the_stated_rule(folder):
    results = read_results(Study(folder / "study.yaml"))
    agent = results.sittings[-1].agent
    as_loss, dropped = (study_summary.scores(results, rule)[agent] for rule in ("loss", "drop"))
    assert (len(as_loss.sittings), len(dropped.sittings)) == (17, 16)
    assert 17 * as_loss.raw.mean == pytest.approx(16 * dropped.raw.mean + 1)


def test_a_recent_game_is_in_progress_and_does_not_count(folder, tmp_path):
    study = Study(write_study(tmp_path, **DESIGN, data=str(folder / "study.sqlite")))
    results = read_results(study)
    assert results.sittings[-1].status == "in progress"
    assert len(results.counted("loss")) == 32


def test_ratings_follow_the_scores(folder):
    results = read_results(Study(folder / "study.yaml"))
    ratings = study_summary.ratings(results, "drop")
    assert ratings["person"].mean == 0
    for agent, figure in study_summary.scores(results, "drop").items():
        wins = 16 * figure.raw.mean
        odds = (wins + 0.5) / (16 - wins + 0.5)
        assert ratings[agent].mean == pytest.approx(400 * np.log10(odds), abs=2)


@pytest.mark.parametrize(
    ("config", "agents", "title"),
    [
        ("logofix-solo", None, "People&#39;s score"),
        ("logofix-intro", ["greedy"], "Score together with people"),
        ("unikato-3p", ["hoarder"], "parity is 0.333"),
        ("unikato-solo", None, "People&#39;s score"),
    ],
)
def test_other_kinds_of_game_are_reported(tmp_path, config, agents, title):
    design = {"config": config, "settings": None, "agents": agents, "games": 2, "practice": False}
    path = write_study(tmp_path, **design, abandoned_after_minutes=0, questionnaire=[])
    with study_server(path) as client:
        assert "No game counts yet" in report(read_results(Study(path)))
        token = client.enrol("p")
        client.play(client.ok("study/games", token, {"number": 1})["seat_token"])
        client.ok("study/games", token, {"number": 2})
    results = read_results(Study(path))
    assert title in report(results)
    assert f"[needs {30 if 'solo' in config else 8} groups]" in report(results)
    assert results.sittings[1].person_score == (-24 if config == "logofix-solo" else 0)


def test_a_data_file_of_format_1_is_read_and_a_participant_forgotten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(TESTS / "data" / "study-v1.yaml", tmp_path)
    connection = sqlite3.connect("study-v1.sqlite")
    connection.executescript((TESTS / "data" / "study-v1.sql").read_text())
    connection.close()
    (participant,) = read_results(Study("study-v1.yaml")).participants
    assert (participant.id, answers_as_sent(participant)) == ("scripted", {"fun": 4})
    assert [game.status for game in participant.sittings] == ["finished"]
    run("forget", "scripted")
    assert read_results(Study("study-v1.yaml")).participants == []


def test_the_report_gives_a_luck_corrected_score_and_names_its_value_function(folder):
    figures = json.loads(run("report", folder / "study.yaml", "--json"))
    results = read_results(Study(folder / "study.yaml"))
    assert figures["value_function"] == "logofix-value-1" in report(results)
    assert results.sampling_agents == list(DESIGN["agents"])
    by_game = study_summary.luck_corrected_by_game(results)
    for agent, raw in figures["scores"].items():
        corrected = figures["luck_corrected"][agent]
        games = [game for game in results.counted("loss") if game.agent == agent]
        assert any(map(results.agent_luck, games))
        assert corrected["mean"] == pytest.approx(
            np.mean([by_game[game.stored.id] for game in games])
        )
        assert corrected["high"] - corrected["low"] <= 1.05 * (raw["high"] - raw["low"])


def test_a_policy_that_an_agent_only_states_is_not_taken_for_luck(tmp_path):
    path = write_study(tmp_path, agents=["baseline-1"], games=1, practice=False, questionnaire=[])
    with study_server(path) as client:
        client.play_all_games(client.enrol("p"))
    results = read_results(Study(path))
    assert any(move["probabilities"].count(":") > 1 for move in results.sittings[0].moves[1:2])
    assert list(results.luck.values()) == [pytest.approx([0, 0], abs=1e-12)]
