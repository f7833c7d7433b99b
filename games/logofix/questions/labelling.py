"""Measuring a judge against a catalogue, and letting one add to a catalogue."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ....errors import LogikatoError
from ....evaluation.statistics import estimate
from ....language_models.tally import announce_calls
from ....languages import LANGUAGES, check_language
from ....threads import in_threads
from ....validation import Whole, checked
from ..catalogue.model import MAX_QUESTIONS, MAX_STONES, Catalogue, clean_name
from ..catalogue.screening import REASONS, forbidden_question
from .model_judge import ModelJudge
from .rulings import CatalogueJudge, Judge, NoRulingError, Ruling

_WORST_LISTED = 5
_Case = tuple[str, Sequence[str]]  # a question's text, and the stones to rule on


@checked
def measure(
    judge: Judge,
    truth: Catalogue,
    questions: Annotated[Whole, Field(ge=1, le=MAX_QUESTIONS)] = 100,
    stones: Annotated[Whole, Field(ge=2, le=MAX_STONES)] = 24,
    language: str = "en",
    seed: Annotated[Whole, Field(ge=0, le=2**32 - 1)] = 0,
) -> dict[str, Any]:
    """Return how often `judge` agrees with the clear cells of the catalogue `truth`, for JSON.

    Up to `questions` are drawn by `seed`, and put in `language`. Each comes with up to `stones`
    stones, of which half are clear yeses and half clear noes, so that chance is 0.5.
    """
    check_language(language)
    random = np.random.default_rng(seed)
    is_known = np.ones(len(truth.stones), bool)
    if isinstance(judge, CatalogueJudge):
        is_known = np.array([judge.row_of(truth, stone) is not None for stone in truth.stones])
    cases: list[_Case] = []
    for column in random.permutation(len(truth.questions)):
        yeses = np.flatnonzero(truth.clear_yes[:, column] & is_known)
        noes = np.flatnonzero(truth.clear_no[:, column] & is_known)
        half = min(stones // 2, len(yeses), len(noes))
        if half and len(cases) < questions:
            rows = [row for side in (yeses, noes) for row in random.choice(side, half, False)]
            text = truth.question_text(truth.questions[column], language)
            cases.append((text, [truth.stones[row] for row in rows]))
    if not cases:
        raise LogikatoError("no question has a clear yes and a clear no that the judge could know")

    refusals: Counter[str] = Counter()
    recalls = {}  # for each question, the share of its yeses and of its noes that were ruled right
    cells = 0
    for (text, asked), ruling in zip(cases, _rulings(judge, truth, cases), strict=True):
        if isinstance(ruling, NoRulingError):
            refusals[str(ruling)] += 1
            continue
        on_yeses, on_noes = np.array([stone in ruling.yes for stone in asked]).reshape(2, -1)
        recalls[text] = np.array([on_yeses.mean(), 1 - on_noes.mean()])
        cells += len(asked)
    result: dict[str, Any] = {
        "questions": len(cases),
        "ruled": len(recalls),
        "refused": dict(refusals),
    }
    if isinstance(judge, ModelJudge):
        result["replies"] = vars(judge.tally)
    if not recalls:
        return result
    table = np.array(list(recalls.values()))
    worst = sorted((float(recall.mean()), text) for text, recall in recalls.items())
    return result | {
        "cells": cells,
        "accuracy": estimate(table.mean(axis=1), (0, 1)),
        "on_yeses": float(table[:, 0].mean()),
        "on_noes": float(table[:, 1].mean()),
        "worst": {text: accuracy for accuracy, text in worst[:_WORST_LISTED] if accuracy < 1},
    }


def extended(
    catalogue: Catalogue, judge: Judge, origin: str, stones: Sequence[str], questions: Sequence[str]
) -> Catalogue:
    """Return `catalogue` with new `stones` and `questions`, each marked with `origin`.

    `judge` labels every new cell 0 or 1. The served name of its model is added to the origin.
    """
    stones = [clean_name(stone) for stone in stones]
    questions = [clean_name(question) for question in questions]
    names = [catalogue.stone_name(*key) for key in product(catalogue.stones, LANGUAGES)]
    texts = [catalogue.question_text(*key) for key in product(catalogue.questions, LANGUAGES)]
    _require_new("stone", stones, [*catalogue.stones, *names])
    _require_new("question", questions, [*catalogue.questions, *texts])
    for text in (*questions, *texts):
        reason = forbidden_question(text, [*names, *stones])
        if reason:
            raise LogikatoError(f"the question {text!r} would be forbidden: {REASONS[reason]}")
    larger = replace(
        catalogue,
        stones=(*catalogue.stones, *stones),
        questions=(*catalogue.questions, *questions),
        agreement=np.pad(catalogue.agreement, ((0, len(stones)), (0, len(questions)))),
    )
    # A new question is put for all stones, and an old one for the new stones only.
    cases: dict[int, _Case] = {}
    for column, question in enumerate(larger.questions):
        unlabelled = larger.stones if question in questions else stones
        if unlabelled:
            cases[column] = larger.question_text(question), unlabelled
    agreement = larger.agreement.copy()
    for column, ruling in zip(cases, _rulings(judge, larger, list(cases.values())), strict=True):
        text, asked = cases[column]
        if isinstance(ruling, NoRulingError):
            raise LogikatoError(f"no ruling on {text!r}, so nothing is written: {ruling}")
        agreement[-len(asked) :, column] = [stone in ruling.yes for stone in asked]
    if isinstance(judge, ModelJudge) and judge.tally.served:
        origin += f" ({judge.tally.served})"
    return replace(
        larger,
        agreement=agreement,
        stone_origins={**catalogue.stone_origins, **dict.fromkeys(stones, origin)},
        question_origins={**catalogue.question_origins, **dict.fromkeys(questions, origin)},
    )


def _require_new(kind: str, added: Sequence[str], present: Sequence[str]) -> None:
    taken = {name.casefold() for name in present}
    for name in added:
        if name.casefold() in taken:
            raise LogikatoError(f"the catalogue has the {kind} {name!r} already")
        taken.add(name.casefold())


def _rulings(
    judge: Judge, catalogue: Catalogue, cases: list[_Case]
) -> Iterator[Ruling | NoRulingError]:
    def ruling(case: _Case) -> Ruling | NoRulingError:
        text, stones = case
        try:
            return judge.rule(text, catalogue, stones)
        except NoRulingError as error:
            return error

    if isinstance(judge, ModelJudge):
        calls = sum(math.ceil(len(stones) / judge.stones_per_call) for _, stones in cases)
        announce_calls("the judge", calls)
    return in_threads(ruling, cases, judge.at_once)
