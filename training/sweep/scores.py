"""What a sweep measures of each run, and how it ranks its settings."""

import functools
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...agents.lookup import quick_scripted_agents
from ...encoding import Game
from ...errors import LogikatoError
from ...evaluation.comparison import regret_rows
from ...evaluation.matches import LAST_DEAL_SET, evaluation_seeds, score_per_deal
from ...evaluation.methods import improvement, interquartile_mean, matrix
from ...evaluation.report.tidy import Row, figures
from ...evaluation.runs.recorder import usual_opponents
from ...evaluation.statistics import Estimate, estimate, spread

# A set of its own, so that the winner of a sweep can be evaluated on deals that did not pick it.
_DEAL_SET = LAST_DEAL_SET // 2

Setting = dict[str, Any]


def scores_of(game: Game, agent: Any, deals: int) -> dict[str, Any]:
    seeds = evaluation_seeds(deals, _DEAL_SET)
    scores = {name: score_per_deal(game, agent, name, seeds) for name in usual_opponents(game)}
    estimated = functools.partial(estimate, bounds=game.score_bounds)
    return {
        "score": estimated(np.mean(list(scores.values()), axis=0)),
        "against": {name: estimated(each) for name, each in scores.items() if game.competitive},
        "regret": _regret(game, agent, deals),
    }


def setting_of(
    game: Game, options: Sequence[str], runs: list[dict[str, Any]], deals: int
) -> Setting:
    """One point of the grid, from its runs. A run of an earlier release gets its regret now."""
    for run in runs:
        try:
            run["regret"] = run["regret"] or _regret(game, Path(run["folder"]), deals)
        except LogikatoError as error:
            warnings.warn(f"{error}. The sweep ranks by score", stacklevel=2)
    scores = [run["score"].mean for run in runs]
    regrets = [run["regret"].mean for run in runs] if all(run["regret"] for run in runs) else []
    used = game.config.model_dump(mode="json")
    used |= used["training"]
    return {
        "options": {key: used[key.removeprefix("training.")] for key in options},
        "score": float(np.mean(scores)),
        "spread": spread(scores, game.score_range) if runs[1:] else None,
        "regret": float(np.mean(regrets)) if regrets else None,
        "regret_spread": spread(regrets, (0, np.inf)) if regrets[1:] else None,
        "runs": runs,
    }


def ranked(settings: Sequence[Setting]) -> dict[str, Any]:
    """Of one config: by exact regret where all have one, and otherwise by score."""
    key = _key(settings)
    order = sorted(settings, key=lambda each: each[key] if key == "regret" else -each[key])
    return {"ranked_by": key, "settings": order}


def ranked_across(
    configs: Mapping[str, Sequence[Setting]], games: Mapping[str, Sequence[Game]], deals: int
) -> dict[str, Any]:
    """By the interquartile mean of normalised scores. Each config's lists follow the grid."""
    points = list(next(iter(configs.values())))
    scores: list[dict[str, dict[str, float]]] = [{} for _ in points]
    ends: dict[str, list[float]] = {}
    for name, settings in configs.items():
        key = _key(settings)
        for own, setting, game in zip(scores, settings, games[name], strict=True):
            if (rules := f"{key} {game.config.rules()}") not in ends:
                agents = "random", quick_scripted_agents(game)[-1]
                ends[rules] = [_merit(scores_of(game, agent, deals), key) for agent in agents]
            zero, one = ends[rules]
            merits = {run["folder"]: _merit(run, key) - zero for run in setting["runs"]}
            own[name] = {run: merit / (abs(one - zero) or 1) for run, merit in merits.items()}
    means = list(map(interquartile_mean, scores))
    best, *others = order = sorted(range(len(points)), key=lambda index: -means[index].mean)
    chances = {
        i: improvement(scores[best], scores[i])["probability_of_improvement"] for i in others
    }
    return {
        "ranked_by": "iqm",
        "settings": [
            {
                "options": points[index]["options"],
                "iqm": means[index],
                "matrix": matrix(scores[index], list(configs)),
                "probability_that_the_first_is_better": chances.get(index),
            }
            for index in order
        ],
    }


def sweep_rows(result: Mapping[str, Any]) -> list[Row]:
    """Tidy rows, with a further column for each option of the grid."""
    rows = [row for each in result.get("configs", {}).values() for row in sweep_rows(each)]
    for setting in result["settings"]:
        options = {f"grid.{key}": value for key, value in setting["options"].items()}
        labels = {"method": _label(setting["options"]), **options}
        if "iqm" in setting:
            rows += figures({"iqm": setting["iqm"]}, **labels)
            continue
        labels["config"] = result["config"]["name"]
        for key, over_seeds in (("score", "spread"), ("regret", "regret_spread")):
            mean = setting[over_seeds]["mean"] if setting[over_seeds] else setting[key]
            rows += figures({f"method_{key}": mean}, **labels)
        for run in setting["runs"]:
            own = labels | {"agent": run["folder"], "seed": run["seed"]}
            values = {"mean_score": run["score"], "regret": run["regret"], "steps": run["steps"]}
            rows += figures(values, **own)
            for other, score in run["against"].items():
                rows += figures({"score": score}, **own, other=other)
    return rows


def _label(options: Mapping[str, Any]) -> str:
    return " ".join(f"{key}={value}" for key, value in options.items()) or "defaults"


def _regret(game: Game, agent: Any, deals: int) -> Estimate | None:
    if game.regret is None:
        return None
    rows = regret_rows(game, agent, evaluation_seeds(deals, _DEAL_SET))
    return game.regret.summarise(rows)["regret"]


def _key(settings: Sequence[Setting]) -> str:
    return "score" if any(each["regret"] is None for each in settings) else "regret"


def _merit(scores: Mapping[str, Any], key: str) -> float:
    return -scores[key].mean if key == "regret" else scores[key].mean
