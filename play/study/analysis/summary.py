"""A study's figures: each agent's score against people, differences, and ratings."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ....evaluation.luck import value_function_of
from ....evaluation.ratings import Outcome, fit_ratings
from ....evaluation.statistics import Estimate
from ...storage.stored_games import PERSON
from .results import ALONE, Results, Sitting
from .statistics import FEWEST_GROUPS, clustered_estimate, score_bounds, stated

FORMAT_VERSION = 1


class Figure(NamedTuple):
    estimate: Estimate
    games: int
    participants: int
    groups: int

    def __str__(self) -> str:
        return stated(self.estimate, self.groups)

    def as_json(self) -> dict[str, Any]:
        fields = self.estimate._asdict() | self._asdict()
        del fields["estimate"]
        return fields if self.groups >= FEWEST_GROUPS else fields | {"low": None, "high": None}


def agents_of(results: Results) -> list[str]:
    return list(results.study.options.agents) or [ALONE]


def scores(results: Results, rule: str, corrected: bool = False) -> dict[str, Figure]:
    """For each agent with a game that counts, its score per seat; `corrected` for luck or not."""
    if corrected and not results.luck:
        return {}
    bounds = score_bounds(results.study.game)
    figures = {}
    for agent in agents_of(results):
        if own := [sitting for sitting in results.counted(rule) if sitting.agent == agent]:
            values = [results.agent_score(each, corrected) for each in own]
            groups = [each.group for each in own]
            figures[agent] = _figure(clustered_estimate(values, groups, bounds), own)
    return figures


def differences(
    results: Results, rule: str, corrected: bool = False
) -> dict[tuple[str, str], Figure]:
    """One agent's score less another's, within each participant who met both."""
    if corrected and not results.luck:
        return {}

    def mean(sittings: Sequence[Sitting]) -> float:
        return float(np.mean([results.agent_score(each, corrected) for each in sittings]))

    met: dict[str, dict[str, list[Sitting]]] = defaultdict(lambda: defaultdict(list))
    for sitting in results.counted(rule):
        met[sitting.participant][sitting.agent].append(sitting)
    figures = {}
    for first, second in itertools.combinations(agents_of(results), 2):
        if both := [
            (own[first], own[second]) for own in met.values() if own[first] and own[second]
        ]:
            gaps = [mean(one) - mean(other) for one, other in both]
            groups = [one[0].group for one, _ in both]
            gap = clustered_estimate(gaps, groups, (-1, 1))
            figures[first, second] = _figure(gap, [s for one, other in both for s in one + other])
    return figures


def ratings(results: Results, rule: str) -> dict[str, Estimate]:
    """Agents on the Elo scale, where the participants, taken together, are 0."""
    outcomes = [Outcome(s.group, s.record.agents, s.scores) for s in results.counted(rule)]
    return fit_ratings(outcomes, PERSON) if results.study.game.competitive and outcomes else {}


def figures(results: Results) -> dict[str, Any]:
    """What `study report --json` prints. An interval is null where there are too few groups."""
    rule = results.study.options.abandoned
    raw, corrected = (scores(results, rule, each) for each in (False, True))
    gaps, corrected_gaps = (differences(results, rule, each) for each in (False, True))
    return {
        "format_version": FORMAT_VERSION,
        "abandoned": rule,
        "value_function": value_function_of(results.study.game),
        "games": dict(Counter(sitting.status for sitting in results.real_games)),
        "scores": {agent: figure.as_json() for agent, figure in raw.items()},
        "luck_corrected": {agent: each.as_json() for agent, each in corrected.items()} or None,
        "differences": [
            {"agent": pair[0], "other": pair[1], "difference": gap.as_json()}
            | {"luck_corrected": corrected_gaps[pair].as_json() if corrected_gaps else None}
            for pair, gap in gaps.items()
        ],
        "answers": {id: answer_counts(results, id) for id in _closed_questions(results)},
    }


def answer_counts(results: Results, id: str) -> dict[str, int]:
    """By the words that each participant was shown, with today's options first."""
    question = next(each for each in results.study.options.questionnaire if each.id == id)
    agents = agents_of(results) if question.type == "agent" else []
    counts = Counter(dict.fromkeys([*agents, *question.labels()], 0))
    counts.update(each.meant[id].text for each in results.participants if id in each.meant)
    return dict(counts)


def _closed_questions(results: Results) -> list[str]:
    return [each.id for each in results.study.options.questionnaire if each.type != "text"]


def _figure(estimate: Estimate, sittings: Sequence[Sitting]) -> Figure:
    participants = {sitting.participant for sitting in sittings}
    groups = {sitting.group for sitting in sittings}
    return Figure(estimate, len(sittings), len(participants), len(groups))
