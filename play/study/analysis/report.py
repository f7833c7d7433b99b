"""A study's report: one HTML file with plots."""

import json
from collections import Counter
from collections.abc import Iterator

import numpy as np

from ....evaluation.luck import value_function_of
from ....evaluation.matches import parity_of
from ....evaluation.report import html
from ....evaluation.report.tables import Table
from ...storage.stored_games import PERSON
from ..questions import first_text
from . import summary
from .results import Results
from .statistics import FEWEST_GROUPS, clustered_estimate, stated

_CORRECTED = "luck-corrected [95% interval]"
_RULES = {
    "loss": "counts as a forfeit by the {}",
    "drop": "is left out",
}


def report(results: Results) -> str:
    options, extras = results.study.options, results.study.game.spec.study_extras()
    parts = [
        html.paragraph(attendance(results)),
        *_scores(results),
        *_ratings(results),
        *(extras.report_parts(results) if extras else ()),
        *_abandoned(results),
        *_failures(results),
        *_experience(results),
        *_questionnaire(results),
        *_design(results),
    ]
    return html.page(first_text(options.title), parts)


def attendance(results: Results) -> str:
    people, games = results.participants, Counter(game.status for game in results.real_games)
    return (
        f"Participants: {len(people)} consented, {sum(p.slot is not None for p in people)} began "
        f"a game that counts, {sum(p.completed for p in people)} completed the study. "
        f"Games, without practice: {games['finished']} finished, {games['abandoned']} abandoned, "
        f"{games['in progress']} in progress, {games['agent failed']} ended by an agent's failure, "
        f"{games['stalled']} stalled."
    )


def score_table(results: Results) -> Table:
    rule = results.study.options.abandoned
    figures, corrected = summary.scores(results, rule), summary.scores(results, rule, True)
    table = Table(
        _score_name(results).capitalize(),
        ("agent", "score [95% interval]", _CORRECTED, "games", "participants", "mirror groups"),
        [(n, str(each), str(corrected.get(n, "")), *each[1:]) for n, each in figures.items()],
    )
    return table.without_empty_columns() if figures else table


def luck_rule(results: Results) -> str:
    if not (name := value_function_of(results.study.game)):
        return "These rules have no value function, so scores are not corrected for luck."
    by_lot = ", ".join(each for each in summary.agents_of(results) if each in results.by_lot)
    return (
        "The luck-corrected score estimates the same as the raw one. From each game it takes what "
        f"chance was worth against its expectation, by the frozen value function {name}. "
        f"Agents whose stated odds count as chance too: {by_lot or 'none'}."
    )


def abandonment_rule(results: Results) -> str:
    options = results.study.options
    return (
        f"A game in which the person has been to move for {options.abandoned_after_minutes:g} "
        f"minutes is abandoned, and {_RULES[options.abandoned].format('person')}. One in which "
        f"the agent failed {_RULES[options.abandoned].format('agent')}. Practice games, games in "
        "progress and those that stalled with an agent to move never count."
    )


def _score_name(results: Results) -> str:
    game = results.study.game
    if game.competitive:
        return "score against people"
    return "score together with people" if game.players > 1 else "people's score"


def _scores(results: Results) -> Iterator[html.Html]:
    rule, parity = results.study.options.abandoned, parity_of(results.study.game)
    yield html.heading("Scores")
    figures = summary.scores(results, rule)
    if not figures:
        yield html.paragraph("No game counts yet.")
        return
    meaning = "A score is the game's return."
    if parity:
        meaning = (
            "A win counts 1, and a win shared by k counts 1/k. An agent holds all seats but the "
            f"person's, and its score is the mean over them, so parity is {parity:.3g}."
        )
    yield html.paragraph(
        f"{meaning} The intervals resample participants, each together with their mirror group: "
        "those who played the same deals against the same agent from the other seats. That "
        f"cancels the luck of the deal. An interval needs {FEWEST_GROUPS} groups."
    )
    yield html.paragraph(luck_rule(results))
    yield html.table(*score_table(results))
    series = {
        name: {agent: each.estimate for agent, each in own.items() if each.groups >= FEWEST_GROUPS}
        for name, own in (("raw", figures), ("luck-corrected", summary.scores(results, rule, True)))
    }
    if enough := {name: estimates for name, estimates in series.items() if estimates}:
        plot = html.interval_plot(enough, _score_name(results), parity)
        yield html.picture(plot, "Each agent's score with its 95% interval")
    if gaps := summary.differences(results, rule):
        corrected = summary.differences(results, rule, True)
        table = Table(
            "Differences, within participants who met both (not corrected for several tests)",
            ("agent", "less", "difference [95% interval]", _CORRECTED, "participants"),
            [
                (*p, str(gap), str(corrected.get(p, "")), gap.participants)
                for p, gap in gaps.items()
            ],
        )
        yield html.table(*table.without_empty_columns())


def _ratings(results: Results) -> Iterator[html.Html]:
    rule = results.study.options.abandoned
    if not (ratings := summary.ratings(results, rule)):
        return
    groups = {agent: figure.groups for agent, figure in summary.scores(results, rule).items()}
    ranked = dict(sorted(ratings.items(), key=lambda entry: -entry[1].mean))
    yield html.heading("Ratings")
    yield html.paragraph(
        "People and agents on one Bradley-Terry scale. The participants, taken together, are "
        f"{PERSON!r} and rated 0; 400 points more are ten times the odds of winning."
    )
    yield html.table(
        "Ratings",
        ("player", "rating [95% interval]"),
        [(n, stated(r, groups[n], "z.0f") if n in groups else "0") for n, r in ranked.items()],
    )
    if min(groups.values()) >= FEWEST_GROUPS:
        plot = html.interval_plot({"rating": ranked}, "rating (Elo scale)", 0)
        yield html.picture(plot, "Ratings of people and agents with 95% intervals")


def _abandoned(results: Results) -> Iterator[html.Html]:
    counts = Counter((game.agent, game.status) for game in results.real_games)
    by_rule = [summary.scores(results, rule) for rule in _RULES]
    yield html.heading("Abandoned games")
    yield html.paragraph(
        f"{abandonment_rule(results)} People may leave when they are losing, so here are the "
        "scores under both rules."
    )
    yield html.table(
        "Scores by rule",
        ("agent", "finished", "abandoned", "agent failed", "stalled", "as forfeits", "left out"),
        [
            (
                agent,
                *(counts[agent, s] for s in ("finished", "abandoned", "agent failed", "stalled")),
                *(str(figures.get(agent, "-")) for figures in by_rule),
            )
            for agent in summary.agents_of(results)
        ],
    )


def failure_table(results: Results) -> Table:
    failed = [each for each in results.sittings if each.failure is not None]
    rows = [(each.agent, each.participant, each.number, each.failure) for each in failed]
    return Table("Agents' failures", ("agent", "participant", "game", "cause"), rows)


def _failures(results: Results) -> Iterator[html.Html]:
    if (table := failure_table(results)).rows:
        yield html.heading(table.title)
        yield html.paragraph("The game ended there, and the participant went on.")
        yield html.table(*table)


def _experience(results: Results) -> Iterator[html.Html]:
    counted, rows, estimates = results.counted(results.study.options.abandoned), [], {}
    bounds = (0, 1) if results.study.game.players > 1 else None
    for number in sorted({sitting.number for sitting in counted}):
        own = [sitting for sitting in counted if sitting.number == number]
        groups = [sitting.group for sitting in own]
        score = clustered_estimate([sitting.person_score for sitting in own], groups, bounds)
        times = [m["seconds"] for s in own for m in s.moves if m["seat"] == s.seat and m["seconds"]]
        median = f"{np.median(times):.1f}" if times else "-"
        rows.append((number, stated(score, len(set(groups))), median, len(own)))
        if len(set(groups)) >= FEWEST_GROUPS:
            estimates[f"game {number}"] = score
    if rows:
        yield html.heading("People from game to game")
        columns = ("game", "people's score [95% interval]", "median seconds per move", "games")
        yield html.table("By the game's number", columns, rows)
    if len(estimates) > 1:
        plot = html.interval_plot(
            {"score": estimates}, "people's score", parity_of(results.study.game)
        )
        yield html.picture(plot, "People's score in each game, with 95% intervals")


def _questionnaire(results: Results) -> Iterator[html.Html]:
    if results.study.options.questionnaire:
        yield html.heading("Questionnaire")
    for question in results.study.options.questionnaire:
        given = {p.id: p.meant[question.id] for p in results.participants if question.id in p.meant}
        yield html.heading(text := first_text(question.text), 3)
        for wording, count in Counter(first_text(a.question.text) for a in given.values()).items():
            if wording != text:
                yield html.paragraph(f"{count} of those who answered were asked instead: {wording}")
        if question.type == "text":
            rows = [(id, answer.text) for id, answer in given.items()]
            yield html.table(question.id, ("participant", "answer"), rows)
        else:
            counts = summary.answer_counts(results, question.id)
            yield html.table(question.id, ("answer", "participants"), counts.items())


def _design(results: Results) -> Iterator[html.Html]:
    options, recorded = results.study.options, results.recorded
    weights = {label: f" (SHA-256 {digest[:16]})" for label, digest in recorded["weights"].items()}
    generations = recorded["generations"].items()
    yield html.heading("Design")
    yield html.table(
        "As recorded when the study began",
        ("option", "value"),
        [
            ("config", results.study.game.config.name),
            ("rules", json.dumps(recorded["design"]["config"])),
            *((f"agent {n}", agent + weights.get(n, "")) for n, agent in options.agents.items()),
            ("generations", ", ".join(f"{name}-{n}" for name, n in generations) or "the first"),
            ("games per participant", options.games),
            ("practice", options.practice or "none"),
            ("facts shown to people", "yes" if options.show_facts else "no"),
            ("logikato", recorded["version"]),
        ],
    )
