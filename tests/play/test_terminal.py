"""Games in the terminal."""

import re

import pytest
from logikato.cli.main import app
from logikato.encoding import load_game
from logikato.evaluation.records import check
from logikato.play.replays import read_replayable
from typer.testing import CliRunner


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words, typed=""):
    return CliRunner().invoke(app, ["play", *words], input=typed, catch_exceptions=False).output


@pytest.mark.parametrize(
    "config",
    # The other configs differ from these in nothing that the terminal shows.
    ["unikato-boxed", "unikato-solo", "logofix-duel", "logofix-together", "logofix-intro"],
)
def test_a_whole_game_in_the_terminal(config, tmp_path):
    agent = ["--agent", "greedy"] if load_game(config).players > 1 else []
    output = run(config, "--terminal", "--seed", "1", *agent, typed="?\n1\n" * 1_000)
    assert re.search("wins|shared win|Game over", output)
    (record,) = read_replayable(tmp_path / "logikato-play.sqlite")
    assert record.finished
    check(record)


def test_the_terminal_answers_with_the_rule_and_finds_questions():
    typed = "Ist es rot?\nIst es die Katze?\n3\nxyzzy\nlebt\n1\nquit\n"
    output = run("logofix-solo", "--terminal", "--seed", "1", "--language", "de", typed=typed)
    assert "Regel L1: Nach Farben" in output
    assert "Regel L1: Keine Frage darf einen Stein nennen" in output
    assert "Regel L4: Auf einen Stein tippen" in output
    assert "kein möglicher Zug" in output
    assert re.search("Spieler 0: fragen: „Lebt es\\?“ -> (ja|nein)", output)


def test_the_terminal_takes_tiles_by_their_codes():
    words = "unikato", "--terminal", "--seed", "1", "--agent", "greedy"
    tile = re.search(r"Your rack: (\S+)", run(*words))[1]
    output = run(*words, typed=f"{tile} 7 7\nend\ngive {tile.lower()}\ndraw\n")
    for expected in ("Rule U4", "Rule U3", "Player 0: give the", "Player 0: draw", "Player 1: "):
        assert expected in output
    assert output.endswith("You left the game.\n")


def test_the_terminal_gives_a_votes_result_a_line_of_its_own():
    output = run(
        "logofix-vote", "--terminal", "--seed", "1", "--agent", "random", typed="?\n1\n" * 40
    )
    assert re.search("^The vote", output, re.MULTILINE)
    assert not re.search("vote.* -> ", output)


def test_the_terminal_keeps_the_hiding_place_secret():
    output = run("logofix-duel", "--terminal", "--seat", "1", "--agent", "greedy")
    assert "Player 0: hide the chip\n" in output
    assert "[chip]" not in output


def test_the_last_agent_takes_the_remaining_seats():
    output = run(
        "unikato-4p", "--terminal", "--seat", "1", "--agent", "random", "--agent", "greedy"
    )
    assert "Player 0: random\nPlayer 2: greedy\nPlayer 3: greedy\n" in output


def test_solo_shows_the_points_and_the_turns_left():
    words = "unikato-solo", "--terminal", "--seed", "1", "--set", "turns=2", "--language", "de"
    output = run(*words, typed="?\n1\n" * 30)
    assert "10 Plättchen, 0 Punkte, noch 2 Züge" in output
    assert re.search(r"Punkte?, letzter Zug", output)
    assert re.search(
        r"Das war der letzte Zug.\s+Unikato\nSpielende. Angelegte Plättchen: \d", output
    )
