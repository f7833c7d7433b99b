"""A study's figures: each agent's score against people, differences, and ratings."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...evaluation.ratings import Outcome, fit_ratings
from ...evaluation.statistics import Estimate
from ..stored_games import PERSON
from .results import ALONE, Results, Sitting
from .statistics import clustered_estimate, stated


class Figure(NamedTuple):
    estimate: Estimate
    games: int
    participants: int
    groups: int

    def __str__(self) -> str:
        return stated(self.estimate, self.groups)


def agents_of(results: Results) -> list[str]:
    return list(results.study.options.agents) or [ALONE]


def scores(results: Results, rule: str) -> dict[str, Figure]:
    """For each agent with a game that counts, its score per seat."""
    game = results.study.game
    # Rivals share what the person does not win; a team's score is a share too.
    highest = 1 / (game.players - 1) if game.competitive else 1.0
    bounds = (0.0, highest) if game.players > 1 else None
    figures = {}
    for agent in agents_of(results):
        if own := [sitting for sitting in results.counted(rule) if sitting.agent == agent]:
            values, groups = [each.agent_score for each in own], [each.group for each in own]
            figures[agent] = _figure(clustered_estimate(values, groups, bounds), own)
    return figures


def differences(results: Results, rule: str) -> dict[tuple[str, str], Figure]:
    """One agent's score less another's, within each participant who met both."""
    met: dict[str, dict[str, list[Sitting]]] = defaultdict(lambda: defaultdict(list))
    for sitting in results.counted(rule):
        met[sitting.participant][sitting.agent].append(sitting)
    figures = {}
    for first, second in itertools.combinations(agents_of(results), 2):
        if both := [
            (own[first], own[second]) for own in met.values() if own[first] and own[second]
        ]:
            gaps = [_mean_score(one) - _mean_score(other) for one, other in both]
            gap = clustered_estimate(gaps, [one[0].group for one, _ in both], (-1, 1))
            figures[first, second] = _figure(gap, [s for one, other in both for s in one + other])
    return figures


def ratings(results: Results, rule: str) -> dict[str, Estimate]:
    """Agents on the Elo scale, where the participants, taken together, are 0."""
    outcomes = [Outcome(s.group, s.record.agents, s.scores) for s in results.counted(rule)]
    return fit_ratings(outcomes, PERSON) if results.study.game.competitive and outcomes else {}


def _mean_score(sittings: Sequence[Sitting]) -> float:
    return float(np.mean([sitting.agent_score for sitting in sittings]))


def _figure(estimate: Estimate, sittings: Sequence[Sitting]) -> Figure:
    participants = {sitting.participant for sitting in sittings}
    groups = {sitting.group for sitting in sittings}
    return Figure(estimate, len(sittings), len(participants), len(groups))
