"""Game records and `logikato replay`."""

import json
import tracemalloc
from pathlib import Path

import pytest
from logikato import LogikatoError
from logikato.cli.main import app
from logikato.evaluation.comparison import evaluate
from logikato.evaluation.records import read_records
from logikato.evaluation.records.files import MAX_FILE_BYTES, MAX_LINE_CHARACTERS
from PIL import Image
from typer.testing import CliRunner

# One game of Unikato, then one duel.
SAMPLE = Path(__file__).parents[1] / "data" / "records-v1.jsonl"
UNIKATO, DUEL = map(json.loads, SAMPLE.read_text().splitlines())


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def replay(file, options=""):
    words = ["replay", str(file), *options.split()]
    return CliRunner().invoke(app, words, catch_exceptions=False).stdout


def written(*games):
    Path("games.jsonl").write_text("".join(json.dumps(game) + "\n" for game in games))
    return "games.jsonl"


def test_records_of_version_1_still_replay():
    assert replay(SAMPLE, "--check") == "checked 2 games: moves and results are right\n"
    assert replay(SAMPLE).count("\n> [") == len(UNIKATO["actions"])


def test_a_seat_sees_only_its_own_secrets():
    def first_move(options):
        lines = replay(SAMPLE, f"--game 2 {options}").splitlines()
        return next(line for line in lines if line.startswith("> ["))

    place = f"({DUEL['actions'][0]})"
    assert place in first_move("") and place in first_move("--seat 0")
    assert place not in first_move("--seat 1")


def test_questions_come_with_their_regret_in_either_language():
    english, german = replay(SAMPLE, "--game 2"), replay(SAMPLE, "--game 2 --language de")
    assert english != german
    assert english.count("(regret ") == german.count("(regret ") == len(DUEL["actions"]) - 2


def test_a_gif_has_a_frame_for_each_position_and_overwrites_nothing():
    replay(SAMPLE, "--game 2 --gif duel.gif")
    with Image.open("duel.gif") as picture:
        assert picture.n_frames == len(DUEL["actions"]) + 1
    with pytest.raises(LogikatoError, match="--force"):
        replay(SAMPLE, "--gif duel.gif")


def test_a_name_cannot_steer_the_terminal():
    output = replay(written(DUEL | {"agents": ["\x1b[2J", "b"]}))
    assert "\x1b" not in output and "> [[2J] " in output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_reads_like_a_clean_one(encoding):
    text = "\r\n" + SAMPLE.read_text().replace("\n", " \r\n\r\n")
    Path("saved.jsonl").write_bytes(text.encode(encoding))
    assert read_records("saved.jsonl") == read_records(SAMPLE)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"actions": [*DUEL["actions"][:2], *DUEL["actions"][1:]]}, r"game 2: move 3: .*rule L4"),
        ({"actions": [10**30]}, "move 1: illegal action"),
        ({"actions": [*DUEL["actions"], 0]}, "the game is over"),
        ({"actions": DUEL["actions"][:-1]}, "cut off"),
        ({"actions": [1.0]}, r"line 2: actions\[0\]"),
        ({"returns": [5, 5]}, "the moves give the returns"),
        ({"agents": ["one"]}, "2 entries"),
        ({"seed": -1}, "line 2: seed"),
        ({"format_version": 3}, "upgrade"),
        ({"catalogue_fingerprint": "0"}, "another catalogue"),
        ({"config": DUEL["config"] | {"players": 9}}, "out of range"),
        ({"config": {"game": ["logofix"]}}, "unknown game"),
    ],
)
def test_a_wrong_game_is_refused_though_another_is_shown(change, cause):
    with pytest.raises(LogikatoError, match=f"games.jsonl.*{cause}"):
        replay(written(UNIKATO, DUEL | change))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLE.read_text()[:-20], "line 2: cut off"),
        ("", "no game"),
        ("\n \n\n{}", "line 4: not a game record"),
        ("[" * 100_000, "not one JSON object"),
        ("1" * (MAX_LINE_CHARACTERS + 1), "too long"),
    ],
    ids=["cut off", "empty", "blank lines", "nested", "long"],
)
def test_a_damaged_file_is_refused_by_name(content, cause):
    Path("games.jsonl").write_text(content)
    with pytest.raises(LogikatoError, match=f"games.jsonl.*{cause}"):
        replay("games.jsonl")


def test_a_file_of_short_lines_is_refused_without_splitting_it(monkeypatch):
    text = "{}\n" * 300_000
    monkeypatch.setattr("logikato.evaluation.records.files.read_text", lambda *_: text)
    tracemalloc.start()
    with pytest.raises(LogikatoError, match="line 1: not a game record"):
        read_records("games.jsonl")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(text)


def test_an_oversized_file_is_refused_unread():
    with Path("huge.jsonl").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(LogikatoError, match=r"huge\.jsonl is too large"):
        replay("huge.jsonl")


@pytest.mark.parametrize(
    ("options", "nearest"), [("--game 3", 2), ("--game 0", 1), ("--seat 2", 1)]
)
def test_a_game_or_seat_out_of_range_names_the_nearest(options, nearest):
    with pytest.raises(LogikatoError, match=f"nearest valid value is {nearest}"):
        replay(SAMPLE, options)


def test_a_catalogue_that_has_moved_can_be_named():
    CliRunner().invoke(app, "catalogue export here.csv", catch_exceptions=False)
    Path("own.yaml").write_text("base: logofix-solo\ncatalogue: here.csv\n")
    evaluate("own.yaml", ["greedy", "random"], deals=1, record="own.jsonl")
    Path("here.csv").rename("there.csv")
    with pytest.raises(LogikatoError, match=r"here\.csv"):
        replay("own.jsonl")
    assert "checked 2 games" in replay("own.jsonl", "--set catalogue=there.csv")
