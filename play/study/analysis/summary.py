"""A study's figures: each agent's score against people, differences, and ratings."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ....evaluation.luck import value_function_of
from ....evaluation.ratings import Outcome, fit_ratings
from ....evaluation.report.as_json import json_ready
from ....evaluation.scores import Scores
from ....evaluation.statistics import Estimate
from ... import JsonObject
from ...storage.stored_games import PERSON
from .questionnaire import questionnaire_figures
from .results import Results, Rule, Sitting
from .statistics import agent_score_bounds, if_enough_groups, study_estimate

FORMAT_VERSION = 1


class Figure(NamedTuple):
    """A score or a difference between scores, with the games that it comes from."""

    scores: Scores
    sittings: Sequence[Sitting]

    @property
    def raw(self) -> Estimate:
        """The figure itself."""
        return study_estimate(self.scores)

    @property
    def luck_corrected(self) -> Estimate | None:
        """The same with the luck taken out, or None if the rules have no value function."""
        return None if self.scores.luck is None else study_estimate(self.scores.luck_corrected())

    @property
    def counts(self) -> dict[str, int]:
        """How many games, participants and mirror groups it rests on."""
        return {
            "games": len(self.sittings),
            "participants": len({sitting.participant for sitting in self.sittings}),
            "groups": self.scores.group_count,
        }

    def as_json(self, estimate: Estimate | None) -> JsonObject | None:
        """Return `estimate`, which is `raw` or `luck_corrected`, together with the `counts`."""
        return estimate and json_ready(estimate) | self.counts


def _agent_scores(results: Results, samples: Sequence[Sequence[Sitting]]) -> Scores:
    """The agent's mean score in each of the `samples`, which are games of one participant."""
    values = [np.mean([sitting.agent_score for sitting in sample]) for sample in samples]
    luck = None
    if results.luck:
        luck = np.array(
            [np.mean([results.agent_luck(game) for game in sample]) for sample in samples]
        )
    groups = [sample[0].group for sample in samples]
    return Scores(np.array(values), groups, agent_score_bounds(results.study.game), luck)


def scores(results: Results, rule: Rule = None) -> dict[str, Figure]:
    """Return the score per seat of each agent that has a game that counts under `rule`."""
    figures = {}
    for agent in results.agents:
        sittings = [sitting for sitting in results.counted(rule) if sitting.agent == agent]
        if sittings:
            figures[agent] = Figure(_agent_scores(results, [[game] for game in sittings]), sittings)
    return figures


def luck_corrected_by_game(results: Results) -> dict[str, float]:
    """Return the agent's corrected score in each game that counts, by the game's id."""
    if not results.luck:
        return {}
    corrected: dict[str, float] = {}
    for figure in scores(results).values():
        game_ids = [sitting.stored.id for sitting in figure.sittings]
        corrected.update(zip(game_ids, figure.scores.luck_corrected().values.tolist(), strict=True))
    return corrected


def differences(results: Results) -> dict[tuple[str, str], Figure]:
    """Return each agent's score less each later one's, within the participants who met both."""
    games_of: dict[str, dict[str, list[Sitting]]] = defaultdict(lambda: defaultdict(list))
    for sitting in results.counted():
        games_of[sitting.agent][sitting.participant].append(sitting)
    figures = {}
    for first, second in itertools.combinations(results.agents, 2):
        people = [person for person in games_of[first] if person in games_of[second]]
        if people:
            with_first = [games_of[first][person] for person in people]
            with_second = [games_of[second][person] for person in people]
            gaps = _agent_scores(results, with_first) - _agent_scores(results, with_second)
            figures[first, second] = Figure(gaps, list(itertools.chain(*with_first, *with_second)))
    return figures


def ratings(results: Results, rule: Rule = None) -> dict[str, Estimate]:
    """Return ratings on the Elo scale, on which the participants, taken together, have 0."""
    sittings = results.counted(rule)
    if not (sittings and results.study.game.competitive):
        return {}
    outcomes = [Outcome(game.group, game.record.agents, game.scores) for game in sittings]
    fitted = fit_ratings(outcomes, PERSON)
    for agent, figure in scores(results, rule).items():
        fitted[agent] = if_enough_groups(fitted[agent], figure.scores)
    return fitted


def figures(results: Results) -> JsonObject:
    """Return what `study report --json` prints."""
    by_agent = scores(results)
    corrected = {agent: figure.as_json(figure.luck_corrected) for agent, figure in by_agent.items()}
    return {
        "format_version": FORMAT_VERSION,
        "abandoned": results.study.options.abandoned,
        "value_function": value_function_of(results.study.game),
        "games": dict(Counter(sitting.status for sitting in results.real_games)),
        "scores": {agent: figure.as_json(figure.raw) for agent, figure in by_agent.items()},
        "luck_corrected": corrected if any(corrected.values()) else None,
        "differences": [
            {
                "agent": agent,
                "other": other,
                "difference": gap.as_json(gap.raw),
                "luck_corrected": gap.as_json(gap.luck_corrected),
            }
            for (agent, other), gap in differences(results).items()
        ],
        **questionnaire_figures(results),
    }
