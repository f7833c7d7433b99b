"""Measuring a judge against a catalogue, and letting one add to a catalogue."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ....errors import LogikatoError, check_range
from ....evaluation.statistics import estimate
from ....languages import LANGUAGES, check_language
from ....threads import in_threads
from ..catalogue.model import MAX_QUESTIONS, MAX_STONES, Catalogue, clean_name
from ..catalogue.screening import REASONS, forbidden_question
from .rulings import CatalogueJudge, Judge, NoRulingError, Ruling

_LISTED = 5
_Case = tuple[str, Sequence[str]]  # a question's text, and stones


def measure(
    judge: Judge,
    truth: Catalogue,
    questions: int = 100,
    stones: int = 24,
    language: str = "en",
    seed: int = 0,
) -> dict[str, Any]:
    """Each question drawn comes with equally many clear yeses and noes, so chance is 0.5."""
    check_language(language)
    check_range("questions", questions, 1, MAX_QUESTIONS)
    check_range("stones", stones, 2, MAX_STONES)
    check_range("seed", seed, 0, 2**32 - 1)
    random, known = np.random.default_rng(seed), np.ones(len(truth.stones), bool)
    if isinstance(judge, CatalogueJudge):
        known = np.array([judge.row_of(truth, stone) is not None for stone in truth.stones])
    cases: list[_Case] = []
    for column in random.permutation(len(truth.questions)):
        sides = [
            np.flatnonzero(each[:, column] & known) for each in (truth.clear_yes, truth.clear_no)
        ]
        if (half := min(stones // 2, *map(len, sides))) and len(cases) < questions:
            rows = np.concatenate([random.choice(side, half, replace=False) for side in sides])
            text = truth.question_text(truth.questions[column], language)
            cases.append((text, [truth.stones[row] for row in rows]))
    if not cases:
        raise LogikatoError("no question has a clear yes and a clear no that the judge could know")
    rulings, right = list(_rulings(judge, truth, cases)), {}
    for (text, asked), ruling in zip(cases, rulings, strict=True):
        if isinstance(ruling, Ruling):
            says_yes = np.array([stone in ruling.yes for stone in asked]).reshape(2, -1)
            right[text] = says_yes[0].mean(), 1 - says_yes[1].mean(), len(asked)
    refusals = Counter(str(each) for each in rulings if isinstance(each, NoRulingError))
    result = {"questions": len(cases), "ruled": len(right), "refused": dict(refusals)}
    if not right:
        return result
    yeses, noes, cells = np.array(list(right.values())).T
    shares = (yeses + noes) / 2
    worst = sorted((share, text) for share, text in zip(shares.tolist(), right, strict=True))
    return result | {
        "cells": int(cells.sum()),
        "accuracy": estimate(shares, (0, 1)),
        "on_yeses": float(yeses.mean()),
        "on_noes": float(noes.mean()),
        "worst": {text: share for share, text in worst[:_LISTED] if share < 1},
    }


def extended(
    catalogue: Catalogue, judge: Judge, origin: str, stones: Sequence[str], questions: Sequence[str]
) -> Catalogue:
    """With these stones and questions, each marked with `origin`. A verdict is 0 or 1."""
    stones, questions = [*map(clean_name, stones)], [*map(clean_name, questions)]
    names = [catalogue.stone_name(id, each) for id in catalogue.stones for each in LANGUAGES]
    texts = [catalogue.question_text(id, each) for id in catalogue.questions for each in LANGUAGES]
    _require_new("stone", stones, [*catalogue.stones, *names])
    _require_new("question", questions, [*catalogue.questions, *texts])
    for text in (*questions, *texts):
        if reason := forbidden_question(text, [*names, *stones]):
            raise LogikatoError(f"the question {text!r} would be forbidden: {REASONS[reason]}")
    larger = replace(
        catalogue,
        stones=(*catalogue.stones, *stones),
        questions=(*catalogue.questions, *questions),
        agreement=np.pad(catalogue.agreement, ((0, len(stones)), (0, len(questions)))),
        stone_origins={**catalogue.stone_origins, **dict.fromkeys(stones, origin)},
        question_origins={**catalogue.question_origins, **dict.fromkeys(questions, origin)},
    )
    cases: list[_Case] = [
        (larger.question_text(id), larger.stones if id in questions else stones)
        for id in (larger.questions if stones else questions)
    ]
    agreement, rulings = larger.agreement.copy(), _rulings(judge, larger, cases)
    for column, (text, asked), ruling in zip(range(-len(cases), 0), cases, rulings, strict=True):
        if isinstance(ruling, NoRulingError):
            raise LogikatoError(f"no ruling on {text!r}, so nothing is written: {ruling}")
        agreement[-len(asked) :, column] = [stone in ruling.yes for stone in asked]
    return replace(larger, agreement=agreement)


def _require_new(kind: str, added: Sequence[str], present: Sequence[str]) -> None:
    taken = {each.casefold() for each in present}
    for name in added:
        if name.casefold() in taken:
            raise LogikatoError(f"the catalogue has the {kind} {name!r} already")
        taken.add(name.casefold())


def _rulings(
    judge: Judge, catalogue: Catalogue, cases: list[_Case]
) -> Iterator[Ruling | NoRulingError]:
    def ruling(case: _Case) -> Ruling | NoRulingError:
        try:
            return judge.rule(case[0], catalogue, case[1])
        except NoRulingError as error:
            return error

    return in_threads(ruling, cases, judge.at_once)
