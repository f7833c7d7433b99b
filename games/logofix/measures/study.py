"""What a study report adds for LogoFix: people's exact regret, in solo and duel."""

import functools
from collections import defaultdict
from typing import Any, cast

import numpy as np

from ....evaluation.report import html
from ....evaluation.report.tables import own_words_table
from ....evaluation.statistics import between, bounds_of, bracketed
from ....play.storage.stored_games import PERSON
from ....play.study.analysis.results import Results, Sitting
from ....play.study.analysis.statistics import FEWEST_GROUPS, clustered_estimate, stated
from .. import regret as logofix_regret
from ..game import LogoFix
from ..regret import Question, question_regrets
from .own_words import asked_deals, totals


def move_columns(results: Results, sitting: Sitting) -> dict[str, dict[int, Any]]:
    """More columns for moves.csv, each by step."""
    if results.study.game.takes_words:
        moves = {
            step: each for step, each in enumerate(sitting.record.actions) if isinstance(each, dict)
        }
        return {"words": {step: move["text"] for step, move in moves.items() if "text" in move}}
    if not logofix_regret.applies(results.study.game):
        return {}
    questions = _questions(results, sitting)
    steps, bounds = [each.step for each in questions], bounds_of(each.regret for each in questions)
    least, most = (dict(zip(steps, row, strict=True)) for row in bounds.tolist())
    exact = {step: regret for step, regret in least.items() if regret == most[step]}
    return {"regret": exact, "regret_at_least": least, "regret_at_most": most}


def report_parts(results: Results) -> list[html.Html]:
    if results.study.game.takes_words:
        return _open_question_parts(results)
    parts = [html.heading("Regret")]
    if not logofix_regret.applies(results.study.game):
        return [*parts, html.paragraph("The optimum, and so regret, is known in solo and duel.")]
    deals = _asked_deals(results)
    if PERSON not in deals:
        return [*parts, html.paragraph("No game is finished yet.")]
    rows, estimates = [], {}
    for asker, asked in deals.items():
        people = [participant for participant, _ in asked]
        least, most = bounds_of(sum(q.regret for q in deal) for _, deal in asked)
        regret = bracketed(least, most, functools.partial(clustered_estimate, clusters=people))
        optimum = between(*bounds_of(deal[0].optimum for _, deal in asked).mean(axis=1))
        least, most = bounds_of(q.regret for _, deal in asked for q in deal)
        optimal = between(np.mean(most == 0), np.mean(least == 0))
        count = len(set(people))
        rows.append((asker, stated(regret, count), f"{optimum:.3f}", f"{optimal:.0%}", len(asked)))
        if count >= FEWEST_GROUPS:
            estimates[asker] = regret
    parts += [
        html.paragraph(
            "A question's regret is the number of noes to expect after it, under optimal play, "
            "less the optimum. It is summed over each deal of the finished games. It does not "
            "depend on where the chip lay, and it assumes that the asker knows the catalogue's "
            f"rulings, which people were {'' if results.study.options.show_facts else 'not '}"
            "shown. The intervals resample participants. Where the solver reached its work limit, "
            'a figure is given as bounds, "a to b".'
        ),
        html.table(
            "Regret per deal, in noes",
            ("asker", "regret [95% interval]", "optimum", "optimal questions", "deals"),
            rows,
        ),
    ]
    if estimates:
        figure = html.interval_plot({"regret": estimates}, "regret per deal (noes)", 0)
        parts.append(html.picture(figure, "Regret per deal of people and agents"))
    return parts


def _open_question_parts(results: Results) -> list[html.Html]:
    deals, summaries = defaultdict(list), {}
    for sitting in results.counted("drop"):
        for deal in asked_deals(sitting.record, cast(LogoFix, results.study.game)):
            deals[sitting.record.agents[deal.seat]].append((sitting.participant, deal))
    for asker in sorted(deals, key=lambda asker: asker != PERSON):
        people, asked = map(list, zip(*deals[asker], strict=True))
        summaries[asker] = summary = totals(asked)
        if "optimum" in summary:
            noes = clustered_estimate([deal.noes for deal in asked], people)
            summary["noes"] = stated(noes, len(set(people)))
    if not summaries:
        return [html.heading("Open questions"), html.paragraph("No game is finished yet.")]
    return [
        html.heading("Open questions"),
        html.paragraph(
            "In the finished games. The catalogue's optimum is the fewest noes to expect from its "
            "questions on the same deals, and the floor is the fewest from any questions. Both "
            "assume that the chip is hidden at random. The intervals resample participants."
        ),
        html.table(*own_words_table(summaries)),
    ]


def _questions(results: Results, sitting: Sitting) -> list[Question]:
    return question_regrets(sitting.record, results.study.game)


def _asked_deals(results: Results) -> dict[str, list[tuple[str, list[Question]]]]:
    """For people and for each agent: the participant and the questions of each deal."""
    deals = defaultdict(list)
    for sitting in results.counted("drop"):
        by_deal = defaultdict(list)
        for question in _questions(results, sitting):
            by_deal[sitting.record.agents[question.seat], question.deal].append(question)
        for (asker, _), questions in by_deal.items():
            deals[asker].append((sitting.participant, questions))
    return dict(sorted(deals.items(), key=lambda entry: entry[0] != PERSON))
