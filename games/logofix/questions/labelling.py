"""Measuring a judge against a catalogue, and letting one add to a catalogue."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple, TypedDict

import numpy as np
from pydantic import Field

from ....errors import LogikatoError
from ....evaluation.statistics import Estimate, estimate
from ....language_models.tally import announce_calls
from ....languages import check_language
from ....threads import in_threads
from ....validation import Whole, checked
from ..catalogue.model import MAX_QUESTIONS, MAX_STONES, Catalogue, clean_name
from ..catalogue.screening import REASONS, forbidden_question
from .model_judge import ModelJudge
from .rulings import CatalogueJudge, Judge, NoRulingError, Ruling

_WORST_LISTED = 5


class _Case(NamedTuple):
    """A question's `text`, and the `stones` for which a judge is to rule on it."""

    text: str
    stones: Sequence[str]


class JudgeReport(TypedDict, total=False):
    """How well a judge has done. The keys from `cells` on are missing if it ruled on nothing.

    Attributes:
        questions: How many questions it was given.
        ruled: On how many of them it ruled.
        refused: How many it refused, by reason.
        replies: The `Tally` of its language model, if it has one.
        cells: How many verdicts its rulings hold.
        accuracy: The share of right verdicts, as a mean over the questions.
        on_yeses: The same for the stones that are clear yeses.
        on_noes: The same for the clear noes.
        worst: The accuracy on up to five questions, by their text, if it is below 1.
    """

    questions: int
    ruled: int
    refused: dict[str, int]
    replies: dict[str, int | str]
    cells: int
    accuracy: Estimate
    on_yeses: float
    on_noes: float
    worst: dict[str, float]


@checked
def measure(
    judge: Judge,
    truth: Catalogue,
    questions: Annotated[Whole, Field(ge=1, le=MAX_QUESTIONS)] = 100,
    stones: Annotated[Whole, Field(ge=2, le=MAX_STONES)] = 24,
    language: str = "en",
    seed: Annotated[Whole, Field(ge=0, le=2**32 - 1)] = 0,
) -> JudgeReport:
    """Return how often `judge` agrees with the clear cells of the catalogue `truth`.

    Up to `questions` are drawn by `seed`, and put in `language`. Each comes with up to `stones`
    stones, of which half are clear yeses and half clear noes, so that chance is 0.5.
    """
    check_language(language)
    cases = _balanced_cases(judge, truth, stones, language, seed)[:questions]
    if not cases:
        raise LogikatoError("no question has a clear yes and a clear no that the judge could know")

    refusals: Counter[str] = Counter()
    recalls = {}  # for each question, the share of its yeses and of its noes that were ruled right
    cells = 0
    for case, ruling in zip(cases, _rulings(judge, truth, cases), strict=True):
        if isinstance(ruling, NoRulingError):
            refusals[str(ruling)] += 1
            continue
        ruled_yes = np.array([stone in ruling.yes for stone in case.stones])
        on_yeses, on_noes = np.split(ruled_yes, 2)
        recalls[case.text] = np.array([on_yeses.mean(), 1 - on_noes.mean()])
        cells += len(case.stones)
    report = JudgeReport(questions=len(cases), ruled=len(recalls), refused=dict(refusals))
    if isinstance(judge, ModelJudge):
        report["replies"] = vars(judge.tally)
    if not recalls:
        return report
    table = np.array(list(recalls.values()))
    worst = sorted((float(recall.mean()), text) for text, recall in recalls.items())
    return report | JudgeReport(
        cells=cells,
        accuracy=estimate(table.mean(axis=1), (0, 1)),
        on_yeses=float(table[:, 0].mean()),
        on_noes=float(table[:, 1].mean()),
        worst={text: accuracy for accuracy, text in worst[:_WORST_LISTED] if accuracy < 1},
    )


def _balanced_cases(
    judge: Judge, truth: Catalogue, most_stones: int, language: str, seed: int
) -> list[_Case]:
    """The questions in a random order, each with some clear yeses and then as many clear noes."""
    random = np.random.default_rng(seed)
    is_known = np.ones(len(truth.stones), bool)
    if isinstance(judge, CatalogueJudge):
        is_known = np.array([judge.row_of(truth, stone) is not None for stone in truth.stones])
    cases = []
    for column in random.permutation(len(truth.questions)):
        yeses = np.flatnonzero(truth.clear_yes[:, column] & is_known)
        noes = np.flatnonzero(truth.clear_no[:, column] & is_known)
        half = min(most_stones // 2, len(yeses), len(noes))
        if half:
            drawn_yeses = random.choice(yeses, half, replace=False)
            drawn_noes = random.choice(noes, half, replace=False)
            text = truth.question_text(truth.questions[column], language)
            cases.append(_Case(text, [truth.stones[row] for row in (*drawn_yeses, *drawn_noes)]))
    return cases


def extended(
    catalogue: Catalogue, judge: Judge, origin: str, stones: Sequence[str], questions: Sequence[str]
) -> Catalogue:
    """Return `catalogue` with new `stones` and `questions`, each marked with `origin`.

    `judge` labels every new cell 0 or 1. The served name of its model is added to the origin.
    """
    stones = [clean_name(stone) for stone in stones]
    questions = [clean_name(question) for question in questions]
    _require_addable(catalogue, stones, questions)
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
            cases[column] = _Case(larger.question_text(question), unlabelled)
    agreement = larger.agreement.copy()
    for column, ruling in zip(cases, _rulings(judge, larger, list(cases.values())), strict=True):
        case = cases[column]
        if isinstance(ruling, NoRulingError):
            raise LogikatoError(f"no ruling on {case.text!r}, so nothing is written: {ruling}")
        first_row = len(larger.stones) - len(case.stones)  # New stones come last.
        agreement[first_row:, column] = [stone in ruling.yes for stone in case.stones]
    if isinstance(judge, ModelJudge) and judge.tally.served:
        origin += f" ({judge.tally.served})"
    return replace(
        larger,
        agreement=agreement,
        stone_origins={**catalogue.stone_origins, **dict.fromkeys(stones, origin)},
        question_origins={**catalogue.question_origins, **dict.fromkeys(questions, origin)},
    )


def _require_addable(catalogue: Catalogue, stones: list[str], questions: list[str]) -> None:
    """Refuse what the catalogue has in any language, and what would make a question forbidden."""
    names = [name for by_language in catalogue.names.values() for name in by_language.values()]
    texts = [text for by_language in catalogue.texts.values() for text in by_language.values()]
    _require_new("stone", stones, [*catalogue.stones, *names])
    _require_new("question", questions, [*catalogue.questions, *texts])
    for text in (*questions, *texts):
        reason = forbidden_question(text, [*names, *stones])
        if reason:
            raise LogikatoError(f"the question {text!r} would be forbidden: {REASONS[reason]}")


def _require_new(kind: str, added: Sequence[str], present: Sequence[str]) -> None:
    taken = {name.casefold() for name in present}
    for name in added:
        if name.casefold() in taken:
            raise LogikatoError(f"the catalogue has the {kind} {name!r} already")
        taken.add(name.casefold())


def _rulings(
    judge: Judge, catalogue: Catalogue, cases: list[_Case]
) -> Iterator[Ruling | NoRulingError]:
    """For each case in turn, the judge's ruling or why it gives none. An outage raises."""

    def ruling(case: _Case) -> Ruling | NoRulingError:
        try:
            return judge.rule(case.text, catalogue, case.stones)
        except NoRulingError as error:
            return error

    if isinstance(judge, ModelJudge):
        calls = sum(math.ceil(len(case.stones) / judge.stones_per_call) for case in cases)
        announce_calls("the judge", calls)
    return in_threads(ruling, cases, judge.at_once)
