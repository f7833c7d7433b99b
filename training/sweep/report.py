"""The report of a sweep."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ...evaluation.report import Part, Row, Table
from .ranking import Setting


def sweep_report(result: Mapping[str, Any]) -> list[Part]:
    """Return the tables for what `sweep` has returned: those of each config, then of all."""
    if "configs" not in result:
        return list(_config_tables(result))
    tables = [table for config in result["configs"].values() for table in _config_tables(config)]
    across = Table(
        "All configs, in normalised scores: random is 0, and the strongest scripted agent 1",
        [_labels(setting) | setting for setting in result["settings"]],
        {
            **_grid_columns(result),
            "interquartile mean [95%]": "{iqm}",
            "probability that the first is better [95%]": "{probability_that_the_first_is_better}",
        },
    )
    return [*tables, across]


def _config_tables(result: Mapping[str, Any]) -> Iterator[Table]:
    config = result["config"]["name"]
    criterion = result["ranked_by"]
    settings: list[Setting] = result["settings"]
    title = f"{config}: ranked by {criterion}"
    opponents = settings[0]["runs"][0]["against"]
    if opponents:
        title += f"; the score is the mean against {', '.join(opponents)}"
    columns = {
        **_grid_columns(result),
        "score [95% over seeds and deals]": "{method_score:z.3f}",
        "regret [95% over seeds and deals]": "{method_regret:z.3f}",
        f"each seed's {criterion}": "{each_seed}",
        "folder": "{folder}",
    }
    yield Table(title, [_setting_row(config, setting, criterion) for setting in settings], columns)
    yield Table("Each run", [row for setting in settings for row in _run_rows(config, setting)])


def _setting_row(config: str, setting: Mapping[str, Any], criterion: str) -> Row:
    def over_seeds(figure: str, spread: str) -> object:
        return setting[spread]["mean"] if setting[spread] else setting[figure]

    runs = setting["runs"]
    return {
        **_labels(setting),
        "config": config,
        "method_score": over_seeds("score", "spread"),
        "method_regret": over_seeds("regret", "regret_spread"),
        "each_seed": " ".join(f"{run[criterion].mean:.3f}" for run in runs),
        "folder": Path(runs[0]["folder"]).parent,
    }


def _run_rows(config: str, setting: Setting) -> Iterator[Row]:
    for run in setting["runs"]:
        labels = {**_labels(setting), "config": config, "agent": run["folder"], "seed": run["seed"]}
        yield {**labels, "mean_score": run["score"], "regret": run["regret"], "steps": run["steps"]}
        for opponent, score in run["against"].items():
            yield {**labels, "other": opponent, "score": score}


def _labels(setting: Mapping[str, Any]) -> dict[str, Any]:
    options = setting["options"]
    method = " ".join(f"{key}={value}" for key, value in options.items()) or "defaults"
    in_csv = {f"grid.{key}": value for key, value in options.items()}
    return {"method": method, "options": options, **in_csv}


def _grid_columns(result: Mapping[str, Any]) -> dict[str, str]:
    return {key: f"{{options[{key}]}}" for key in result["grid"]}
