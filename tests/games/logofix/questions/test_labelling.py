"""`logikato catalogue judge` and `logikato catalogue extend`."""

import json
from pathlib import Path

import numpy as np
import pytest
from logikato import LogikatoError, load_catalogue, make
from logikato.games.logofix.catalogue.commands import app
from model_stand_in import data_in
from typer.testing import CliRunner

SPELLER = "model_stand_in:speller"
# The ratings agree with the spelling on `a` and are its opposite on `o`.
RATINGS = """stone,Has it the letter a?,Has it the letter o?,Is it soft?
cat,5,5,5
dog,1,1,4
owl,1,1,1
ant,5,5,3
"""


@pytest.fixture(autouse=True)
def ratings_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ratings.csv").write_text(RATINGS)


def run(*words):
    return CliRunner().invoke(app, words, catch_exceptions=False).stdout


def always_yes(prompt):
    return "\n".join(f"{number}: yes" for number in data_in(prompt)["things"])


def test_a_judge_is_measured_against_ratings():
    result = json.loads(run("judge", SPELLER, "ratings.csv", "--scale", "1-5", "--json"))
    assert (result["questions"], result["ruled"], result["cells"]) == (3, 2, 8)
    assert result["accuracy"]["mean"] == 0.5 and result["worst"] == {"Has it the letter o?": 0}
    assert "no ruling on 1: " in run("judge", SPELLER, "ratings.csv", "--scale", "1-5")


def test_the_catalogue_agrees_with_itself_and_always_yes_is_chance():
    own = json.loads(run("judge", "catalogue", "--language", "de", "--json"))
    assert (own["ruled"], own["accuracy"]["mean"]) == (len(load_catalogue().questions), 1)
    lazy = json.loads(run("judge", f"{__name__}:always_yes", "--questions", "9", "--json"))
    assert [lazy[key] for key in ("ruled", "on_yeses", "on_noes")] == [9, 1, 0]
    assert lazy["accuracy"]["mean"] == 0.5


def test_new_stones_and_questions_are_labelled_marked_and_playable():
    question, built_in = "Does its name have the letter k?", load_catalogue()
    run("extend", "more.yaml", "--judge", SPELLER, "--question", question)
    judge = f"{__name__}:always_yes"
    run("extend", "most.yaml", "--from", "more.yaml", "--judge", judge, "--stone", "zeppelin")
    most = load_catalogue("most.yaml")
    assert np.array_equal(most.agreement[:-1, :-1], built_in.agreement)
    spelling = ["k" in built_in.stone_name(id) for id in built_in.stones]
    assert most.agreement[:-1, -1].tolist() == spelling and most.agreement[-1].all()
    report = run("check", "most.yaml")
    assert f"questions model-labelled by {SPELLER}: 1" in report
    assert f"stones model-labelled by {judge}: 1" in report
    make("logofix-solo", catalogue="most.yaml").reset(seed=0)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["new.yaml"], "name what to add"),
        (["new.csv", "--stone", "zeppelin"], "must be a .yaml"),
        (["new.yaml", "--stone", "Katze"], "has the stone 'Katze' already"),
        (["new.yaml", "--question", "Is it green?"], "forbidden"),
        (["new.yaml", "--question", "Would a pirate want it?"], "nothing is written"),
    ],
)
def test_a_bad_extension_writes_nothing(words, cause):
    with pytest.raises(LogikatoError, match=cause):
        run("extend", *words, "--judge", SPELLER)
    assert not list(Path().glob("new.*"))
