"""From the parts of a benchmark to its scores, ratings, differences and comparisons of methods."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ...agents import roster
from ..entrants import CONTROL
from ..matches import parity_of
from ..methods import improvement, interquartile_mean, matrix, method_difference, spread
from ..ratings import Outcome, fit_ratings
from ..runs import run_at
from ..statistics import Estimate, difference, estimate
from .parts import PartResult
from .results import (
    AcrossConfigs,
    AgentDifference,
    ConfigResult,
    MethodSpread,
    Overall,
    PlayerResult,
)
from .scorecard import Scorecard
from .suite import SuiteConfig

Methods = Mapping[str, Sequence[str]]  # The names of each method's agents.


def normalised(player: np.ndarray, weakest: np.ndarray, strongest: np.ndarray) -> np.ndarray | None:
    """Put a `player`'s scores on the scale from `weakest` (0) to `strongest` (1), deal by deal.

    The mean of the result is a ratio of means, and its numbers vary as that ratio does with the
    luck of all three players (the delta method). It is None unless `strongest` is ahead.
    """
    span = strongest - weakest
    if span.mean() <= 0:
        return None
    gain = (player - weakest) / span.mean()
    return gain + gain.mean() * (1 - span / span.mean())


class PlayedConfig:
    """All that was played in one `config`: its `parts`, in the order of the deals.

    Attributes:
        agents: The scorecard of each agent.
        references: The scorecard of each of the suite's opponents.
        control: The scorecard of the untrained control, if it has played.
        methods: The runs that stand for each of the `methods` here.
    """

    def __init__(self, config: SuiteConfig, parts: Sequence[PartResult], methods: Methods) -> None:
        self.config = config
        self._game = config.game
        of_agents: dict[str, list[PartResult]] = defaultdict(list)
        of_suite: dict[str, list[PartResult]] = defaultdict(list)
        for result in parts:
            by_player = of_suite if result.part.reference else of_agents
            by_player[result.part.agent].append(result)
        self.agents = {name: Scorecard(config, results) for name, results in of_agents.items()}
        self.references = {name: Scorecard(config, of_suite[name]) for name in config.opponents}
        self.control = Scorecard(config, of_suite[CONTROL]) if config.has_control else None
        runs = {method: self._runs_here(agents) for method, agents in methods.items()}
        self.methods = {method: names for method, names in runs.items() if names}

    def _runs_here(self, agents: Sequence[str]) -> list[str]:
        """Those that were trained on this config or, if none was, all that have played it."""
        played = [name for name in agents if name in self.agents]
        here = self._game.config.name
        trained = [name for name in played if getattr(run_at(name), "config_name", None) == here]
        return trained or played

    def normalised(self, player: Scorecard | None) -> np.ndarray | None:
        """Return `normalised` for the `player`, or None if there is no player or no scale."""
        if player is None or not self.config.scale:
            return None
        weakest, strongest = (self.references[name].strength for name in self.config.scale)
        return normalised(player.strength, weakest, strongest)

    def result(self) -> ConfigResult:
        """Return all figures of the config."""
        game = self._game
        ladder = [row for name, card in self.references.items() for row in card.outcomes(name)]
        ratings = fit_ratings(ladder, self.config.anchor) if game.competitive else {}
        agents = {name: self._agent_result(card, ladder) for name, card in self.agents.items()}
        return {
            "rules": game.config.rules(),
            "catalogue_fingerprint": game.fingerprint,
            "parity": parity_of(game),
            "in_suite": self.config.in_suite,
            "saturated": self.config.saturated,
            "rated": self.config.rated,
            "anchor": self.config.anchor,
            "agents": agents,
            "control": self._agent_result(self.control, ladder) if self.control else None,
            "references": {
                name: card.figures(ratings.get(name), with_score=not game.competitive)
                for name, card in self.references.items()
            },
            "differences": list(self._differences()),
            "cross_play": self._cross_play(),
            "spread": list(self._spreads(agents)),
            "method_differences": [
                {
                    "method": method,
                    "other": other,
                    **method_difference(self._runs(method), self._runs(other), game.score_bounds),
                }
                for method, other in itertools.combinations(self.methods, 2)
            ],
        }

    def _agent_result(self, agent: Scorecard, ladder: list[Outcome]) -> PlayerResult:
        rating = None
        if self._game.competitive:
            # Each agent has a fit of its own, so that its rating does not depend on the others.
            rating = fit_ratings([*ladder, *agent.outcomes("")], self.config.anchor)[""]
        return {
            **agent.figures(rating, with_score=True),
            "normalised": _mean_over_configs([self.normalised(agent)]),
            **agent.conduct(),
        }

    def _differences(self) -> Iterator[AgentDifference]:
        (first_name, first), *later = self.agents.items()
        others = [(name, card, False) for name, card in later]
        if not self._game.competitive:
            others += [(name, card, True) for name, card in self.references.items()]
        if self.control:
            others.append((CONTROL, self.control, True))
        bounds = self._game.score_bounds
        regret = self._game.regret
        for name, other, is_reference in others:
            yield {
                "agent": first_name,
                "other": name,
                "other_is_reference": is_reference,
                **difference(first.mean_score, other.mean_score, bounds),
                "against": {
                    opponent: difference(scores, other.scores[opponent], bounds)
                    for opponent, scores in first.against.items()
                },
                "regret": regret.difference(first.regret, other.regret) if regret else None,
            }

    def _cross_play(self) -> dict[str, dict[str, Estimate]]:
        table: dict[str, dict[str, Estimate]] = defaultdict(dict)
        for name, card in self.agents.items():
            for other, scores in card.cross_play.items():
                table[name][other] = estimate(scores, self._game.score_bounds)
                if self._game.players == 2:  # Such a pair has met only once.
                    table[other][name] = table[name][other].map(lambda score: 1 - score)
        return dict(table)

    def _spreads(self, results: Mapping[str, PlayerResult]) -> Iterator[MethodSpread]:
        score_range = self._game.score_range
        for method, names in self.methods.items():
            if len(names) == 1:
                continue
            runs = [results[name] for name in names]
            yield {
                "method": method,
                "agents": names,
                "score": spread([run["score"] for run in runs if run["score"]], score_range),
                "against": {
                    opponent: spread([run["against"][opponent] for run in runs], score_range)
                    for opponent in runs[0]["against"]
                },
            }

    def _runs(self, method: str) -> np.ndarray:
        """The method's mean scores, with a row for each run and a column for each deal."""
        names = self.methods[method]
        if len(names) == 1 and names[0] in roster(self._game):
            # A shipped agent is fixed, like a method whose runs all come out the same.
            names = names * 2
        return np.array([self.agents[name].mean_score for name in names])


def _mean_over_configs(scores: Sequence[np.ndarray | None]) -> Estimate | None:
    if any(per_deal is None for per_deal in scores):
        return None
    return estimate(np.array(scores).mean(axis=0))


def overall(agents: Sequence[str], configs: Mapping[str, PlayedConfig]) -> dict[str, Overall]:
    """Return the overall figure of each of the `agents` that has played a config that counts."""
    figures: dict[str, Overall] = {}
    for agent in agents:
        scores = {}
        for name, played in configs.items():
            per_deal = played.normalised(played.agents.get(agent))
            if played.config.counts_overall and per_deal is not None:
                scores[name] = per_deal
        if scores:
            controls = [configs[name].normalised(configs[name].control) for name in scores]
            figures[agent] = {
                "configs": list(scores),
                "normalised": estimate(np.mean(list(scores.values()), axis=0)),
                "control": _mean_over_configs(controls),
            }
    return figures


def across_configs(
    methods: Methods, configs: Mapping[str, PlayedConfig], results: Mapping[str, ConfigResult]
) -> AcrossConfigs | None:
    """Compare the `methods` on the configs that count overall or, if there are none, on all."""
    scores: dict[str, dict[str, dict[str, Estimate]]] = {method: {} for method in methods}
    for name, played in configs.items():
        for method, runs in played.methods.items():
            agents = results[name]["agents"]
            column = {run: score for run in runs if (score := agents[run]["normalised"])}
            if column:
                scores[method][name] = column
    columns = [name for name in configs if any(name in scores[method] for method in methods)]
    if not columns:
        return None
    counted = [name for name in columns if configs[name].config.counts_overall] or columns
    used = {
        method: {name: runs for name, runs in scores[method].items() if name in counted}
        for method in methods
    }
    return {
        "configs": columns,
        "counted": counted,
        "methods": {
            method: {
                "matrix": matrix(scores[method], columns),
                "iqm": interquartile_mean(used[method]) if used[method] else None,
            }
            for method in methods
        },
        "pairs": [
            {"method": method, "other": other, **improvement(used[method], used[other])}
            for method, other in itertools.combinations(methods, 2)
            if used[method].keys() & used[other].keys()
        ],
    }
