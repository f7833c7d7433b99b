"""From the parts of a benchmark to its scores, ratings, regret, differences and methods."""

import collections
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..matches import parity_of
from ..methods import improvement, interquartile_mean, matrix, method_difference
from ..ratings import fit_ratings
from ..runs import named_groups, run_at
from ..statistics import Estimate, difference, estimate, spread
from .folder import Plan
from .parts import ALONE, PartResult
from .players import Player
from .suite import Venue, venues_of

Methods = Mapping[str, Sequence[str]]


def summarise(
    plan: Plan,
    results: Sequence[PartResult],
    methods: Methods | list[list[str]],
    venues: Mapping[str, Venue] | None = None,
) -> dict[str, Any]:
    """`results` are in the order of the deals. `methods` has the agents of each method."""
    methods = named_groups(methods) if isinstance(methods, list) else dict(methods)
    venues = venues or venues_of(plan.suite_version, plan.configs)
    parts: dict[str, list[PartResult]] = collections.defaultdict(list)
    for result in results:
        parts[result.part.config].append(result)
    configs = {name: _Config(venues[name], each, methods) for name, each in parts.items()}
    return plan.model_dump(exclude={"configs", "variants", "generations"}) | {
        "methods": list(methods.values()),
        "method_agents": methods,
        "configs": {name: config.summary() for name, config in configs.items()},
        "overall": _overall(list(plan.agents), configs),
        "across_configs": _across_configs(methods, configs),
    }


class _Config:
    """All that was played in one config."""

    def __init__(self, venue: Venue, results: list[PartResult], methods: Methods) -> None:
        self.venue, self.game = venue, venue.game
        parts = collections.defaultdict(list)
        for result in results:
            parts[result.part.reference, result.part.agent].append(result)
        self.agents = {name: Player(venue, each) for (own, name), each in parts.items() if not own}
        self.references = {name: Player(venue, parts[True, name]) for name in venue.field.opponents}
        self.methods = {name: runs for name, each in methods.items() if (runs := self._runs(each))}
        self.normalised = self._normalised()

    def summary(self) -> dict[str, Any]:
        game, venue, (ladder, ratings) = self.game, self.venue, self._ratings()
        return {
            "rules": game.config.rules(),
            "catalogue_fingerprint": game.fingerprint,
            "parity": parity_of(game),
            "in_suite": venue.in_suite,
            "saturated": venue.field.saturated,
            "rated": list(venue.field.rated),
            "anchor": venue.anchor,
            "agents": {
                name: player.summary(ratings.get(name), scored=True)
                | {"normalised": estimate(self.normalised[name]) if self.normalised else None}
                | player.conduct()
                for name, player in self.agents.items()
            },
            "references": {
                name: player.summary(ladder.get(name), scored=not game.competitive)
                for name, player in self.references.items()
            },
            "differences": self._differences(),
            "cross_play": self._cross_play(),
            "spread": [self._spread(name, runs) for name, runs in self.methods.items() if runs[1:]],
            "method_differences": [
                {"method": one, "other": other}
                | method_difference(self._scores(one), self._scores(other), game.score_range)
                for one, other in itertools.combinations(self.methods, 2)
            ],
        }

    def _runs(self, members: Sequence[str]) -> list[str]:
        """A method's runs that were trained on this config; failing those, all that played it."""
        played = [name for name in members if name in self.agents]
        trained_on = [getattr(run_at(name), "config_name", None) for name in played]
        own = zip(played, trained_on, strict=True)
        return [name for name, config in own if config == self.game.config.name] or played

    def _scores(self, method: str) -> np.ndarray:
        return np.array([self.agents[run].overall for run in self.methods[method]])

    def _normalised(self) -> dict[str, np.ndarray]:
        """Per agent and deal, a number whose mean is its normalised score; empty without a scale.

        The numbers vary as that ratio does with the luck of all three players (the delta method).
        """
        if not self.venue.ends:
            return {}
        zero, one = (self.references[name].merit for name in self.venue.ends)
        if (unit := (one - zero).mean()) <= 0:
            return {}
        gains = {name: (player.merit - zero) / unit for name, player in self.agents.items()}
        return {
            name: each + each.mean() * (1 - (one - zero) / unit) for name, each in gains.items()
        }

    def _ratings(self) -> tuple[dict[str, Estimate], dict[str, Estimate]]:
        """Those of the suite's own players, and those of the agents."""
        if not self.game.competitive:
            return {}, {}
        anchor = self.venue.anchor
        ladder = [one for name, each in self.references.items() for one in each.outcomes(name)]
        # A fit for each agent, so that its rating does not depend on who else is in the run.
        return fit_ratings(ladder, anchor) or {anchor: Estimate(0.0, 0.0, 0.0)}, {
            name: fit_ratings([*ladder, *player.outcomes("")], anchor)[""]
            for name, player in self.agents.items()
        }

    def _differences(self) -> list[dict[str, Any]]:
        """The first agent less each other one; without rivals, also less each yardstick."""
        (first, lead), *others = self.agents.items()
        rivals = [(name, player, False) for name, player in others]
        if not self.game.competitive:
            rivals += [(name, player, True) for name, player in self.references.items()]
        bounds, module = self.game.score_bounds, self.game.regret
        return [
            {"agent": first, "other": name, "other_is_reference": is_reference}
            | difference(lead.overall, player.overall, bounds)
            | {
                "against": {
                    opponent: difference(scores, player.scores[opponent], bounds)
                    for opponent, scores in lead.scores.items()
                    if opponent != ALONE
                },
                "regret": module.difference(lead.asked, player.asked) if module else None,
            }
            for name, player, is_reference in rivals
        ]

    def _cross_play(self) -> dict[str, dict[str, Estimate]]:
        """Each agent's score against copies of each other one."""
        table: dict[str, dict[str, Estimate]] = collections.defaultdict(dict)
        for name, player in self.agents.items():
            for other, scores in player.cross_play.items():
                table[name][other] = estimate(scores, self.game.score_bounds)
                if self.game.players == 2:
                    table[other][name] = Estimate(*(1 - table[name][other][i] for i in (0, 2, 1)))
        return dict(table)

    def _spread(self, method: str, names: list[str]) -> dict[str, Any]:
        runs, bounds = [self.agents[name] for name in names], self.game.score_range
        return {
            "method": method,
            "agents": names,
            "score": spread([run.overall.mean() for run in runs], bounds),
            "against": {
                opponent: spread([run.scores[opponent].mean() for run in runs], bounds)
                for opponent in (runs[0].scores if self.game.competitive else ())
            },
        }


def _overall(agents: list[str], configs: Mapping[str, _Config]) -> dict[str, Any]:
    """Each agent's mean normalised score over those of its configs that count."""
    counting = {
        name: each.normalised for name, each in configs.items() if each.venue.counts_overall
    }
    played = {agent: [name for name in counting if agent in counting[name]] for agent in agents}
    return {
        agent: {
            "configs": names,
            "normalised": estimate(np.mean([counting[name][agent] for name in names], axis=0)),
        }
        for agent, names in played.items()
        if names
    }


def _across_configs(methods: Methods, configs: Mapping[str, _Config]) -> dict[str, Any] | None:
    """The figures rest on the configs that count overall; if there are none, on all."""
    scaled = {name: each for name, each in configs.items() if each.normalised and each.methods}
    if not scaled:
        return None
    counted = [name for name, each in scaled.items() if each.venue.counts_overall] or list(scaled)
    scores = {
        method: {
            name: {run: float(each.normalised[run].mean()) for run in each.methods[method]}
            for name, each in scaled.items()
            if method in each.methods
        }
        for method in methods
    }
    used = {method: {k: each[k] for k in counted if k in each} for method, each in scores.items()}
    return {
        "configs": list(scaled),
        "counted": counted,
        "methods": {
            method: {
                "matrix": matrix(scores[method], list(scaled)),
                "iqm": interquartile_mean(used[method]) if used[method] else None,
            }
            for method in methods
        },
        "pairs": [
            {"method": one, "other": other} | improvement(used[one], used[other])
            for one, other in itertools.combinations(methods, 2)
            if used[one].keys() & used[other].keys()
        ],
    }
