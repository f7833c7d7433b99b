"""A study's report: in full as one HTML page, and in short for the terminal."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from ....evaluation.luck import value_function_of
from ....evaluation.matches import parity_of
from ....evaluation.report import Heading, IntervalPlot, Part, Row, Table
from ....evaluation.report.html import page
from ....evaluation.scores import Scores
from ...storage.stored_games import PERSON
from ..questions import localized
from . import summary
from .questionnaire import questionnaire_parts
from .results import Results
from .statistics import study_estimate


def report(results: Results) -> str:
    """Return the HTML page of all `results` so far."""
    extras = results.study.game.spec.study_extras()
    parts = [
        _attendance(results),
        *_scores(results),
        *_ratings(results),
        *(extras.report_parts(results) if extras else ()),
        *_abandoned(results),
        *_failures(results),
        *_experience(results),
        *questionnaire_parts(results),
        *_design(results),
    ]
    return page(localized(results.study.options.title), parts)


def short_report(results: Results) -> list[Part]:
    """Return the main parts of the report."""
    rules = [_abandonment_rule(results), _luck_rule(results)]
    return [_score_table(results), *_failures(results), _attendance(results), *rules]


def _attendance(results: Results) -> str:
    people = results.participants
    began = sum(person.slot is not None for person in people)
    completed = sum(person.completed for person in people)
    games = Counter(game.status for game in results.real_games)
    return (
        f"Participants: {len(people)} consented, {began} began a game that counts, {completed} "
        f"completed the study. Games, without practice: {games['finished']} finished, "
        f"{games['abandoned']} abandoned, {games['in progress']} in progress, "
        f"{games['agent failed']} ended by an agent's failure, {games['stalled']} stalled, "
        f"{games['resigned']} resigned."
    )


def _luck_rule(results: Results) -> str:
    value_function = value_function_of(results.study.game)
    if not value_function:
        return "These rules have no value function, so scores are not corrected for luck."
    sampling = ", ".join(agent for agent in results.agents if agent in results.sampling_agents)
    return (
        "The luck-corrected score estimates the same as the raw one. It takes out what chance was "
        f"worth by the frozen value function {value_function}, as far as that lowers the noise. "
        f"Agents whose stated odds count as chance too: {sampling or 'none'}."
    )


def _abandonment_rule(results: Results) -> str:
    options = results.study.options
    fate = "counts as a forfeit by the {}" if options.abandoned == "loss" else "is left out"
    return (
        f"A game in which the person has been to move for {options.abandoned_after_minutes:g} "
        f"minutes is abandoned, and {fate.format('person')}. One in which the agent failed "
        f"{fate.format('agent')}. Practice games, games in progress and those that stalled with "
        "an agent to move never count."
    )


def _score_name(results: Results) -> str:
    game = results.study.game
    if game.competitive:
        return "score against people"
    return "score together with people" if game.players > 1 else "people's score"


def _row(figure: summary.Figure, **labels: str) -> Row:
    return {**labels, "raw": figure.raw, "corrected": figure.luck_corrected, **figure.counts}


def _score_table(results: Results) -> Table:
    figures = summary.scores(results)
    return Table(
        _score_name(results).capitalize(),
        [_row(figure, agent=agent) for agent, figure in figures.items()],
        {
            "agent": "{agent}",
            "score [95% interval]": "{raw}",
            "luck-corrected [95% interval]": "{corrected}",
            "games": "{games}",
            "participants": "{participants}",
            "mirror groups": "{groups}",
        },
    )


def _scores(results: Results) -> Iterator[Part]:
    yield Heading("Scores")
    table = _score_table(results)
    if not table.rows:
        yield "No game counts yet."
        return
    parity = parity_of(results.study.game)
    meaning = "A score is the game's return."
    if parity:
        meaning = (
            "A win counts 1, and a win shared by k counts 1/k. An agent holds all seats but the "
            f"person's, and its score is the mean over them, so parity is {parity:.3g}."
        )
    yield (
        f"{meaning} The intervals resample participants, each together with their mirror group: "
        "those who played the same deals against the same agent from the other seats. That "
        "cancels the luck of the deal. Where there is no interval, the brackets say why."
    )
    yield _luck_rule(results)
    yield table
    series = {"raw": table.column("raw", by="agent")}
    if results.luck:
        series["luck-corrected"] = table.column("corrected", by="agent")
    yield IntervalPlot("Each agent's score", _score_name(results), series, parity)
    gaps = summary.differences(results)
    yield Table(
        "Differences, within participants who met both (not corrected for several tests)",
        [_row(gap, agent=agent, other=other) for (agent, other), gap in gaps.items()],
        {
            "agent": "{agent}",
            "minus": "{other}",
            "difference [95% interval]": "{raw}",
            "luck-corrected [95% interval]": "{corrected}",
            "participants": "{participants}",
        },
    )


def _ratings(results: Results) -> Iterator[Part]:
    ratings = summary.ratings(results)
    if not ratings:
        return
    ranked = dict(sorted(ratings.items(), key=lambda item: -item[1].mean))
    yield Heading("Ratings")
    yield (
        "People and agents on one Bradley-Terry scale. The participants, taken together, are "
        f"{PERSON!r} and rated 0; 400 points more are ten times the odds of winning."
    )
    rows = [(player, f"{rating:z.0f}") for player, rating in ranked.items()]
    yield Table.plain("Ratings", ("player", "rating [95% interval]"), rows)
    yield IntervalPlot("The ratings of people and agents", "rating (Elo scale)", {"": ranked}, 0)


def _abandoned(results: Results) -> Iterator[Part]:
    yield Heading("Abandoned games")
    yield (
        f"{_abandonment_rule(results)} People may leave when they are losing, so here are the "
        "scores under both rules."
    )
    statuses = ("finished", "resigned", "abandoned", "agent failed", "stalled")
    counts = Counter[tuple[str, str]]((game.agent, game.status) for game in results.real_games)
    by_rule = [summary.scores(results, "loss"), summary.scores(results, "drop")]
    rows = [
        (
            agent,
            *(counts[agent, status] for status in statuses),
            *(figures[agent].raw if agent in figures else "-" for figures in by_rule),
        )
        for agent in results.agents
    ]
    yield Table.plain("Scores by rule", ("agent", *statuses, "as forfeits", "left out"), rows)


def _failures(results: Results) -> Iterator[Part]:
    rows = [
        (game.agent, game.participant, game.number, game.failure)
        for game in results.sittings
        if game.failure is not None
    ]
    if rows:
        yield Heading("Agents' failures")
        yield Table.plain("Agents' failures", ("agent", "participant", "game", "cause"), rows)
        yield "Each of these games ended there, and the participant went on."


def _experience(results: Results) -> Iterator[Part]:
    by_number = defaultdict(list)
    for sitting in results.counted():
        by_number[sitting.number].append(sitting)
    if not by_number:
        return
    rows = []
    for number, sittings in sorted(by_number.items()):
        values = np.array([sitting.person_score for sitting in sittings])
        groups = [sitting.group for sitting in sittings]
        seconds = [
            move["seconds"]
            for sitting in sittings
            for move in sitting.moves
            if move["seat"] == sitting.seat and move["seconds"]
        ]
        rows.append(
            {
                "game": f"game {number}",
                "score": study_estimate(Scores(values, groups, results.study.game.score_bounds)),
                "seconds": np.median(seconds) if seconds else None,
                "games": len(sittings),
            }
        )
    columns = {
        "game": "{game}",
        "people's score [95% interval]": "{score}",
        "median seconds per move": "{seconds:.1f}",
        "games": "{games}",
    }
    table = Table("By the game's number", rows, columns)
    yield Heading("People from game to game")
    yield table
    series = {"": table.column("score", by="game")}
    parity = parity_of(results.study.game)
    yield IntervalPlot("People's score in each game", "people's score", series, parity)


def _design(results: Results) -> Iterator[Part]:
    options = results.study.options
    recorded = results.recorded
    hashes = {label: f" (SHA-256 {digest[:16]})" for label, digest in recorded["weights"].items()}
    generations = [f"{name}-{number}" for name, number in recorded["generations"].items()]
    rows = [
        ("config", results.study.game.config.name),
        ("rules", json.dumps(recorded["design"]["config"])),
        *(
            (f"agent {label}", agent + hashes.get(label, ""))
            for label, agent in options.agents.items()
        ),
        ("generations", ", ".join(generations) or "the first"),
        ("games per participant", options.games),
        ("practice", options.practice or "none"),
        ("facts shown to people", "yes" if options.show_facts else "no"),
        ("logikato", recorded["version"]),
    ]
    yield Heading("Design")
    yield Table.plain("As recorded when the study began", ("option", "value"), rows)
