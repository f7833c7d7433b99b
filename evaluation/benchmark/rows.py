"""A benchmark's results as tidy rows."""

from collections.abc import Iterator
from typing import Any

from ..report.tidy import Row, exact_figures, figures
from ..runs import run_at
from .tables import Result, everyone, other_of


def benchmark_rows(result: Result) -> Iterator[Row]:
    method_of = {
        agent: name for name, agents in result["method_agents"].items() for agent in agents
    }
    who = {
        agent: {"agent": agent, "method": method_of.get(agent)}
        | {"seed": getattr(run_at(agent), "seed", None)}
        for agent in result["agents"]
    }
    for name, config in result["configs"].items():
        marks = {"config": name, "in_suite": config["in_suite"], "saturated": config["saturated"]}
        yield from (row | marks for row in _config_rows(config, who))
    for agent, each in result["overall"].items():
        yield from figures({"overall": each["normalised"]}, **who[agent])
    across = result["across_configs"] or {"methods": {}, "pairs": []}
    for method, each in across["methods"].items():
        yield from figures({"iqm": each["iqm"]}, method=method)
    for pair in across["pairs"]:
        values = {key: pair[key] for key in ("iqm_difference", "probability_of_improvement")}
        yield from figures(values, method=pair["method"], other=pair["other"])


def _config_rows(config: Result, who: dict[str, dict[str, Any]]) -> Iterator[Row]:
    for agent, each in everyone(config).items():
        labels = who.get(agent, {"agent": agent})
        values = {key: each.get(key) for key in ("rating", "normalised", "games", "ms_per_move")}
        values["forfeits"] = sum(each["forfeits"].values()) if "forfeits" in each else None
        yield from figures({"mean_score": each["score"]} | values, **labels)
        yield from exact_figures(each["regret"], each["exploitability"], **labels)
        for other, score in each["against"].items():
            yield from figures({"score": score}, **labels, other=other)
        for other, score in config["cross_play"].get(agent, {}).items():
            yield from figures({"cross_play": score}, **labels, other=other)
    for each in config["differences"]:
        values = {"score_difference": each["difference"], "regret_difference": each["regret"]}
        yield from figures(values, **who[each["agent"]], other=other_of(each))
    for each in config["spread"]:
        yield from figures({"method_score": each["score"]["mean"]}, method=each["method"])
    for each in config["method_differences"]:
        values = {"method_difference": each["difference"]}
        yield from figures(values, method=each["method"], other=each["other"])
