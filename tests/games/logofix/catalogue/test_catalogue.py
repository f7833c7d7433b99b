"""The catalogue class and the built-in catalogue."""

import dataclasses
import os
import pickle
import runpy
from pathlib import Path

import numpy as np
import pytest
from logikato.errors import LogikatoError
from logikato.games.logofix.catalogue.built_in import emoji_of
from logikato.games.logofix.catalogue.files import load_catalogue
from logikato.games.logofix.catalogue.model import Catalogue
from logikato.games.logofix.catalogue.screening import screened

ROOT = Path(__file__).parents[4]
INTEL = Path(os.environ.get("LOGIKATO_INTEL218", ROOT.parent / "shared/data/intel218/intel218.csv"))
BUILT_IN = load_catalogue()


def catalogue_of(agreement):
    stones, questions = np.shape(agreement)
    return Catalogue(
        tuple(f"s{n}" for n in range(stones)), tuple(f"q{n}" for n in range(questions)), agreement
    )


def cell(array, stone, question):
    return array[BUILT_IN.stones.index(stone), BUILT_IN.questions.index(question)]


def test_thresholds_of_rule_l1():
    catalogue = catalogue_of([[0.25, 0.26, 0.5, 0.51, 0.74, 0.75]])
    assert catalogue.clear_no[0].tolist() == [1, 0, 0, 0, 0, 0]
    assert catalogue.disputed[0].tolist() == [0, 1, 1, 1, 1, 0]
    assert catalogue.ruling[0].tolist() == [0, 0, 0, 1, 1, 1]
    assert catalogue.clear_yes[0].tolist() == [0, 0, 0, 0, 0, 1]


@pytest.mark.parametrize(("stones", "questions"), [(1, 1), (64, 3), (65, 70), (600, 65)])
def test_inseparable_stones_equal_the_definition(stones, questions):
    rng = np.random.default_rng(stones)
    agreement = rng.choice([0, 0.5, 1], (stones, questions), p=[0.1, 0.8, 0.1])
    expected = (np.abs(agreement[:, None] - agreement).max(axis=2) < 1) & ~np.eye(
        stones, dtype=bool
    )
    assert np.array_equal(catalogue_of(agreement).inseparable, expected)


def test_a_catalogue_stays_frozen_through_pickling():
    copy = pickle.loads(pickle.dumps(BUILT_IN))
    assert copy == BUILT_IN
    assert copy.stone_name("cat", "de") == "Katze"
    with pytest.raises(ValueError, match="read-only"):
        copy.agreement[0, 0] = 0
    with pytest.raises(dataclasses.FrozenInstanceError):
        copy.stones = ()


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: BUILT_IN.stone_name("catt"), "nearest is 'cat'"),
        (lambda: Catalogue(("a", "a"), ("b",), np.zeros((2, 1))), "appears 2 times"),
        (lambda: Catalogue((), ("b",), np.zeros((0, 1))), "1 to 10,000 stones"),
        (lambda: BUILT_IN.question_text("fly"), "unknown question"),
        (lambda: BUILT_IN.stone_name("cat", "fr"), "unknown language"),
        (lambda: catalogue_of([[np.nan]]), "between 0 and 1"),
        (lambda: Catalogue(("a",), ("b",), np.zeros((2, 1))), "do not fit"),
    ],
)
def test_misuse_is_named(misuse, message):
    with pytest.raises(LogikatoError, match=message):
        misuse()


def test_users_stones_borrow_the_built_in_emoji():
    catalogue = Catalogue(("KATZE", "Teddy Bear", "quokka"), ("q",), np.zeros((3, 1)))
    assert [emoji_of(catalogue, stone) for stone in catalogue.stones] == ["🐈", "🧸", None]


def test_the_built_in_catalogue_is_the_one_that_shipped_agents_learned():
    assert BUILT_IN.agreement.shape == (127, 96)
    assert BUILT_IN.fingerprint.startswith("9b2983eb1292cd0e")


def test_built_in_stones_are_separable_and_questions_legal_and_useful():
    assert not BUILT_IN.inseparable.any()
    assert screened(BUILT_IN).notices == ()
    assert BUILT_IN.clear_yes.any(axis=0).all()
    assert BUILT_IN.clear_no.any(axis=0).all()


def test_every_built_in_entry_has_its_own_text_in_both_languages():
    for wordings in (BUILT_IN.stone_names, BUILT_IN.question_texts):
        for language in ("en", "de"):
            assert len({texts[language] for texts in wordings.values()}) == len(wordings)


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [
        ("animal", "elephant", "doll"),
        ("grows", "dog", "piano"),
        ("flies", "owl", "cat"),
        ("soft", "cat", "drum"),
        ("bigger_than_cat", "elephant", "cat"),
        ("sport", "ball", "doll"),
        ("household", "doll", "elephant"),
        ("man_made", "piano", "dog"),
        ("play", "doll", "elephant"),
    ],
)
def test_the_rule_books_questions(question, yes, no):
    assert cell(BUILT_IN.clear_yes, yes, question)
    assert cell(BUILT_IN.clear_no, no, question)


@pytest.mark.parametrize("stone", ["dog", "cat", "piano", "drum"])
def test_the_rule_books_dispute(stone):
    assert cell(BUILT_IN.disputed, stone, "play")
    assert not cell(BUILT_IN.ruling, stone, "play")


@pytest.mark.skipif(not INTEL.exists(), reason="set LOGIKATO_INTEL218 to the Intel-218 table")
def test_people_agree_with_the_built_in_catalogue():
    people = load_catalogue(INTEL, scale="1-5")
    assert people.agreement.shape == (1000, 218 - 14)
    assert all("colour" in notice for notice in people.notices)
    benchmark = runpy.run_path(str(ROOT / "benchmarks/catalogue/agreement.py"))
    result = benchmark["compare"](BUILT_IN, people)
    assert result.cells >= 1500
    assert result.agreement >= 0.93
