"""Results as tidy CSV: a row for each figure, with the same first columns for every command."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ...spreadsheets import csv_bytes
from ..statistics import Estimate

COLUMNS = ("config", "method", "agent", "seed", "other", "metric", "mean", "low", "high")

Row = dict[str, Any]


def tidy_csv(rows: Iterable[Row]) -> bytes:
    rows = list(rows)
    columns = list(dict.fromkeys([*COLUMNS, *(key for row in rows for key in row)]))
    return csv_bytes([columns, *([_cell(row.get(key)) for key in columns] for row in rows)], ",")


def figures(values: Mapping[str, Estimate | float | None], **labels: Any) -> Iterator[Row]:
    """A row for each metric that has a value."""
    for metric, value in values.items():
        if value is not None:
            numbers = value._asdict() if isinstance(value, Estimate) else {"mean": value}
            yield {**labels, "metric": metric, **numbers}


def exact_figures(
    regret: Mapping[str, Any] | None, exploitability: Mapping[str, Any] | None, **labels: Any
) -> Iterator[Row]:
    """From an agent's two summaries, where it has them."""
    if regret:
        keys = ("noes", "optimum", "worst_hiding_place", "regret")
        yield from figures({key: regret[key] for key in keys}, **labels, exact=regret["exact"])
    if exploitability:
        values = {f"exploitability_{key}": exploitability[key] for key in ("asking", "hiding")}
        values["exploitability"] = exploitability["total"]
        yield from figures(values, **labels, exact=exploitability["exact"])


def evaluation_rows(result: Mapping[str, Any]) -> Iterator[Row]:
    """For what `evaluate` returns."""
    config = result["config"]["name"]
    for match in result["matches"]:
        for name, score in match["scores"].items():
            rivals = ", ".join(other for other in match["scores"] if other != name)
            values = {"score": score, "ms_per_move": match["ms_per_move"][name]}
            values["luck_corrected"] = (match.get("luck_corrected") or {}).get(name)
            yield from figures(values, config=config, agent=name, other=rivals)
    for each in result["differences"]:
        values = {"score_difference": each["difference"], "regret_difference": each["regret"]}
        values["luck_corrected_difference"] = each.get("luck_corrected")
        yield from figures(values, config=config, agent=each["agent"], other=each["other"])
    for name, regret in result["regret"].items():
        yield from exact_figures(
            regret, result["exploitability"].get(name), config=config, agent=name
        )


def _cell(value: Any) -> str | float:
    if isinstance(value, float):
        return float(value)  # of a figure between bounds, the midpoint
    return value if type(value) is int else "" if value is None else str(value)
