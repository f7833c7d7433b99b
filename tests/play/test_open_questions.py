"""Open questions at the server, in the terminal and in a study."""

import csv
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from logikato.cli.main import app
from logikato.encoding import load_game
from logikato.evaluation.records import check
from logikato.play.playable import playable_configs
from logikato.play.replays import read_replayable
from logikato.play.server import lobby_app, room
from model_stand_in import speller
from play_helpers import Client, lobby, study_server, write_study
from typer.testing import CliRunner

LETTER_E = {"move": "say", "text": "Does its name have the letter e?"}


@pytest.fixture(autouse=True)
def same_deal_and_no_pauses(monkeypatch, tmp_path):
    monkeypatch.setattr(lobby_app.secrets, "randbits", lambda _: 1)
    monkeypatch.setattr(room, "SECRET_BEAT_SECONDS", 0.001)
    monkeypatch.chdir(tmp_path)


def open_lobby(folder, config, agents=(), **options):
    game = load_game(config, questions="open", **options)
    return lobby(folder, playables=playable_configs([game], agents))


def run(*words, typed=""):
    return CliRunner().invoke(app, words, input=typed, catch_exceptions=False).output


def test_an_asker_cannot_rule_and_a_ruling_outlives_the_server(tmp_path):
    with open_lobby(tmp_path, "logofix-solo", judge=speller) as client:
        token = client.open_game("logofix-solo", "me")
        own_ruling = {"step": 0, "move": LETTER_E | {"yes": [1]}}
        assert "the judge rules" in client.ask("seat/moves", token, own_ruling).text
        first = client.move(token, {"step": 0}, LETTER_E)
        assert client.move(token, {"step": 0}, LETTER_E)["step"] == 1  # sent twice, played once
    with open_lobby(tmp_path, "logofix-solo", judge=speller) as client:
        assert client.ok("seat", token)["view"] == first["view"]
    assert first["view"]["asked"][0]["text"] == LETTER_E["text"]


def test_a_person_is_told_that_the_judge_is_down_and_may_ask_again(tmp_path):
    outages = [ConnectionError()]

    def down_once(prompt):
        if outages:
            raise outages.pop()
        return speller(prompt)

    with open_lobby(tmp_path, "logofix-solo", judge=down_once) as client:
        token = client.open_game("logofix-solo", "me")
        with pytest.warns(UserWarning, match="unavailable.*ConnectionError"):
            refused = client.move(token, {"step": 0}, LETTER_E)
        assert refused["view"]["refused"] == [{"text": LETTER_E["text"], "reason": "unavailable"}]
        assert len(client.move(token, refused, LETTER_E)["view"]["asked"]) == 1


def test_a_slow_judge_holds_up_only_its_own_game(tmp_path):
    asked, release = threading.Event(), threading.Event()

    def slow(prompt):
        asked.set()
        return release.wait(60) and speller(prompt)

    with (
        open_lobby(tmp_path, "logofix-solo", judge=slow) as client,
        Client(client.url) as other,
        ThreadPoolExecutor() as threads,
    ):
        waiting = threads.submit(
            other.move, other.open_game("logofix-solo", "me"), {"step": 0}, LETTER_E
        )
        assert asked.wait(60)
        assert client.play(client.open_game("logofix-solo", "me"))["view"]["phase"] == "over"
        assert not waiting.done()
        release.set()
        assert len(waiting.result()["view"]["asked"]) == 1


def test_an_asker_hears_the_same_for_all_hiding_places_that_a_persons_ruling_leaves(tmp_path):
    heard = set()
    with open_lobby(tmp_path, "logofix-duel") as client:
        for place in (2, 5, 9):
            hider, asker = client.seat_guests(client.open_game("logofix-duel", "me", "guest"))
            moves = [
                (hider, {"move": "hide", "position": place}),
                (asker, LETTER_E),
                (hider, {"move": "refuse", "reason": "cannot"}),
                (asker, {"move": "say", "text": "Is it odd?"}),
                (hider, {"move": "rule", "yes": [2, 5, 9]}),
            ]
            reports = []
            for step, (token, move) in enumerate(moves):
                other = {"step": step, "move": move}
                assert client.ask("seat/moves", hider if token == asker else asker, other).is_error
                client.move(token, {"step": step}, move)
                reports += [client.ok("seat", asker), client.ok("seat?after=0", asker)]
            assert reports[-1]["view"]["remaining"] == [2, 5, 9]
            heard.add(repr(reports))
    assert len(heard) == 1


def test_in_the_terminal_a_person_rules_on_an_agents_words_and_asks_their_own(tmp_path):
    words = "logofix-duel", "--terminal", "--seed", "1", "--agent", "model_stand_in:speaker"
    lines = ["3", "refuse", "1", "3 4", "4", "Would a pirate want it?", "Is it not an animal?"]
    options = "--set", "questions=open", "--set", "rounds=1"
    output = run("play", *words, *options, typed="\n".join(lines) + "\n?\n1" * 30)
    assert 'The question is "Does its name have the letter e?"' in output
    assert "The catalogue cannot rule on that" in output
    (record,) = read_replayable(tmp_path / "logikato-play.sqlite")
    check(record)
    kinds = [action["move"] for action in record.actions if isinstance(action, dict)]
    assert record.finished and kinds == ["say", "refuse", "say", "rule", "say", "rule", "say"]


def test_a_study_reports_and_exports_open_questions(tmp_path):
    settings = {"questions": "open", "judge": "model_stand_in:speller"}
    path = write_study(
        tmp_path, config="logofix-solo", settings=settings, agents=None, games=1, practice=False
    )
    with study_server(path) as client:
        seat = client.ok("study/games", client.enrol("a"), {"number": 1})["seat_token"]
        client.move(seat, {"step": 0}, LETTER_E | {"text": "=Does it have the letter e?"})
        client.play(seat)
    run("study", "report", str(path), "--out", "report.html")
    report = (tmp_path / "report.html").read_text()
    assert "Open questions" in report and "0.960" in report
    run("study", "export", str(path), "--out", "export")
    with (tmp_path / "export" / "moves.csv").open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["words"] == "'=Does it have the letter e?"
