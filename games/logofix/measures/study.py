"""What LogoFix adds to a study's report and export: people's regret, or their open questions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar, cast

import numpy as np

from ....evaluation.report import Heading, IntervalPlot, Part, Row, Table
from ....evaluation.report.tables import own_words_table
from ....evaluation.scores import Scores
from ....evaluation.statistics import Estimate, between, bounds_of, bracketed
from ....play.storage.stored_games import PERSON
from ....play.study.analysis.results import Results, Sitting
from ....play.study.analysis.statistics import study_estimate
from ..game import LogoFix
from ..regret import Question, applies, question_regrets
from .own_words import AskedDeal, asked_deals, totals

Deal = TypeVar("Deal")
# By asker, each deal that it asked on, with the participant in whose game that was.
ByAsker = dict[str, list[tuple[str, Deal]]]


def move_columns(results: Results, sitting: Sitting) -> dict[str, dict[int, object]]:
    """Return further columns of moves.csv for the game `sitting`, each with a cell by step."""
    game = results.study.game
    if game.takes_words:
        moves = enumerate(sitting.record.actions)
        return {"words": {step: move.get("text") for step, move in moves if isinstance(move, dict)}}
    if not applies(game):
        return {}
    columns: dict[str, dict[int, object]] = {
        "regret": {},
        "regret_at_least": {},
        "regret_at_most": {},
    }
    for question in question_regrets(sitting.record, game):
        least, most = bounds_of([question.regret]).ravel().tolist()
        columns["regret_at_least"][question.step] = least
        columns["regret_at_most"][question.step] = most
        if least == most:
            columns["regret"][question.step] = least
    return columns


def report_parts(results: Results) -> Iterator[Part]:
    """Yield LogoFix's section of the report on `results`."""
    game = results.study.game
    yield Heading("Open questions" if game.takes_words else "Regret")
    if not game.takes_words and not applies(game):
        yield "The optimum, and so regret, is known in solo and duel."
    elif not results.counted("drop"):
        yield "No game is finished yet."
    elif game.takes_words:
        yield from _open_questions(results)
    else:
        yield from _regret(results)


def _regret(results: Results) -> Iterator[Part]:
    asked: ByAsker[list[Question]] = defaultdict(list, {PERSON: []})
    for sitting in results.counted("drop"):
        deals = defaultdict(list)
        for question in question_regrets(sitting.record, results.study.game):
            deals[question.deal].append(question)
        for questions in deals.values():
            asked[sitting.record.agents[questions[0].seat]].append((sitting.participant, questions))
    yield (
        "A question's regret is the number of noes to expect after it, under optimal play, "
        "less the optimum. It is summed over each deal of the finished games. It does not "
        "depend on where the chip lay, and it assumes that the asker knows the catalogue's "
        f"rulings, which people were {'' if results.study.options.show_facts else 'not '}"
        "shown. The intervals resample participants. Where the solver reached its work limit, "
        'a figure is given as bounds, "a to b".'
    )
    table = Table(
        "Regret per deal, in noes",
        [_regret_row(asker, deals) for asker, deals in asked.items() if deals],
        {
            "asker": "{asker}",
            "regret [95% interval]": "{regret}",
            "optimum": "{optimum:.3f}",
            "optimal questions": "{optimal:.0%}",
            "deals": "{deals}",
        },
    )
    yield table
    if table.rows:
        series = {"": table.column("regret", by="asker")}
        yield IntervalPlot("The regret of people and agents", "regret per deal (noes)", series, 0)


def _regret_row(asker: str, asked: Sequence[tuple[str, list[Question]]]) -> Row:
    people, deals = zip(*asked, strict=True)

    def over_people(per_deal: np.ndarray) -> Estimate:
        return study_estimate(Scores(per_deal, people))

    least, most = bounds_of(sum(question.regret for question in deal) for deal in deals)
    at_least, at_most = bounds_of(question.regret for deal in deals for question in deal)
    return {
        "asker": asker,
        "regret": bracketed(least, most, over_people),
        "optimum": between(*bounds_of(deal[0].optimum for deal in deals).mean(axis=1)),
        "optimal": between(np.mean(at_most == 0), np.mean(at_least == 0)),
        "deals": len(deals),
    }


def _open_questions(results: Results) -> Iterator[Part]:
    asked: ByAsker[AskedDeal] = defaultdict(list, {PERSON: []})
    for sitting in results.counted("drop"):
        for deal in asked_deals(sitting.record, cast(LogoFix, results.study.game)):
            asked[sitting.record.agents[deal.seat]].append((sitting.participant, deal))
    summaries = {}
    for asker in filter(asked.get, asked):
        people, deals = zip(*asked[asker], strict=True)
        summaries[asker] = totals(list(deals))
        if "optimum" in summaries[asker]:
            noes = np.array([deal.noes for deal in deals])
            summaries[asker]["noes"] = study_estimate(Scores(noes, people))
    yield (
        "In the finished games. The catalogue's optimum is the fewest noes to expect from its "
        "questions on the same deals, and the floor is the fewest from any questions. Both "
        "assume that the chip is hidden at random. The intervals resample participants."
    )
    yield own_words_table(summaries)
