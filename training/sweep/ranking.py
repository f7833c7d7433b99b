"""Ranking a sweep's settings. A setting is one combination of the grid's values."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypedDict

import numpy as np

from ...agents.lookup import quick_scripted_agents
from ...encoding import Game
from ...errors import LogikatoError
from ...evaluation.methods import Spread, improvement, interquartile_mean, matrix, spread
from ...evaluation.statistics import Estimate
from .trials import AgentScores, RunResult, regret_of, scores_of

Criterion = Literal["score", "regret"]


class Setting(TypedDict):
    """The results of one setting in one config.

    Attributes:
        options: Its values on the grid.
        score: The mean score of its runs.
        spread: How their scores differ, or None for a single run.
        regret: Their mean regret, or None if that is not known.
        regret_spread: How their regrets differ.
        runs: Each run's results.
    """

    options: dict[str, Any]
    score: float
    spread: Spread | None
    regret: float | None
    regret_spread: Spread | None
    runs: list[RunResult]


def setting_of(game: Game, keys: Sequence[str], runs: list[RunResult], deals: int) -> Setting:
    """Summarise the `runs` of one setting. `game` has its values for the grid's `keys`."""
    for run in runs:
        try:
            run["regret"] = run["regret"] or regret_of(game, Path(run["folder"]), deals)
        except LogikatoError as error:  # An old run's regret is measured now, from its weights.
            warnings.warn(f"{error}. The sweep ranks by score", stacklevel=2)
    scores = [run["score"] for run in runs]
    regrets = [run["regret"] for run in runs if run["regret"]]
    has_regret = len(regrets) == len(runs)
    has_spread = len(runs) > 1
    options = game.config.model_dump(mode="json")
    options |= options["training"]
    return {
        "options": {key: options[key.removeprefix("training.")] for key in keys},
        "score": _mean(scores),
        "spread": spread(scores, game.score_range) if has_spread else None,
        "regret": _mean(regrets) if has_regret else None,
        "regret_spread": spread(regrets, (0, np.inf)) if has_regret and has_spread else None,
        "runs": runs,
    }


def _mean(figures: Sequence[Estimate]) -> float:
    return float(np.mean([figure.mean for figure in figures]))


def _criterion(settings: Sequence[Setting]) -> Criterion:
    """Regret is free of most luck, so it decides wherever all settings have one."""
    return "score" if any(setting["regret"] is None for setting in settings) else "regret"


def _strength(scores: AgentScores, criterion: Criterion) -> Estimate:
    """The figure that decides, with the sign that makes more better."""
    if criterion == "regret" and scores["regret"]:
        return scores["regret"].map(lambda regret: -regret)
    return scores["score"]


def ranked(settings: Sequence[Setting]) -> dict[str, Any]:
    """Return one config's "settings", the best first, and what they are "ranked_by"."""
    criterion = _criterion(settings)

    def mean_strength(setting: Setting) -> float:
        return _mean([_strength(run, criterion) for run in setting["runs"]])

    return {"ranked_by": criterion, "settings": sorted(settings, key=mean_strength, reverse=True)}


def ranked_across(
    settings: Mapping[str, Sequence[Setting]], games: Mapping[str, Sequence[Game]], deals: int
) -> dict[str, Any]:
    """Like `ranked`, over several configs, by the interquartile mean of the normalised scores.

    `settings` and `games` have a list for each config, in the order of the grid.
    """
    by_config = {name: _normalised(settings[name], games[name], deals) for name in settings}
    entries = []
    for index, setting in enumerate(next(iter(settings.values()))):
        scores = {name: by_config[name][index] for name in settings}
        entries.append((interquartile_mean(scores), setting["options"], scores))
    entries.sort(key=lambda entry: -entry[0].mean)
    _, _, best = entries[0]
    return {
        "ranked_by": "iqm",
        "settings": [
            {
                "options": options,
                "iqm": iqm,
                "matrix": matrix(scores, list(settings)),
                "probability_that_the_first_is_better": (
                    None
                    if scores is best
                    else improvement(best, scores)["probability_of_improvement"]
                ),
            }
            for iqm, options, scores in entries
        ],
    }


def _normalised(
    settings: Sequence[Setting], games: Sequence[Game], deals: int
) -> list[dict[str, Estimate]]:
    """Each setting's runs, on a scale from `random` (0) to the strongest quick scripted agent."""
    criterion = _criterion(settings)
    scales: dict[str, list[float]] = {}  # By rules, as the grid may change those.

    def normalise(run: RunResult, game: Game) -> Estimate:
        rules = repr(game.config.rules())
        if rules not in scales:
            ends = ("random", quick_scripted_agents(game)[-1])
            scales[rules] = [_strength(scores_of(game, end, deals), criterion).mean for end in ends]
        weakest, strongest = scales[rules]
        unit = abs(strongest - weakest) or 1
        return _strength(run, criterion).map(lambda value: (value - weakest) / unit)

    return [
        {run["folder"]: normalise(run, game) for run in setting["runs"]}
        for setting, game in zip(settings, games, strict=True)
    ]
