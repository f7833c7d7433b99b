"""A report's figures as tidy CSV: a row for each, with the same first columns for every command."""

from collections.abc import Iterable, Iterator
from numbers import Real

from ...spreadsheets import csv_bytes
from ..statistics import Estimate
from .parts import Part, Row, Table

COLUMNS = ("config", "method", "agent", "seed", "other", "metric", "mean", "low", "high")
# The keys of a table's row that say whose figures it holds. So do those that begin with "grid.".
_LABELS = (*COLUMNS[:5], "exact", "in_suite", "saturated", "served")
# The keys that become a row of the CSV.
_METRICS = """
    score luck_corrected mean_score normalised rating cross_play overall overall_control
    noes optimum worst_hiding_place regret
    exploitability exploitability_asking exploitability_hiding
    score_difference luck_corrected_difference regret_difference
    method_score method_regret method_difference iqm iqm_difference probability_of_improvement
    games forfeits ms_per_move steps
    replies unusable decisions random_moves failed
""".split()  # noqa: SIM905


def tidy_rows(parts: Iterable[Part]) -> list[Row]:
    """Return a row for each figure in the tables among `parts`, once even if several show it."""
    tables = [part for part in parts if isinstance(part, Table)]
    distinct = {}
    for row in (row for table in tables for row in table.rows):
        labels = {key: row[key] for key in row if key in _LABELS or key.startswith("grid.")}
        for figure in figures({metric: row.get(metric) for metric in _METRICS}, **labels):
            distinct[repr(sorted(figure.items()))] = figure
    return list(distinct.values())


def figures(values: Row, **labels: object) -> Iterator[Row]:
    """Yield a row with these `labels` for each of the `values` that is a number or an estimate."""
    for metric, value in values.items():
        if isinstance(value, Estimate):
            yield {**labels, "metric": metric, **value.as_dict()}
        elif isinstance(value, Real):
            yield {**labels, "metric": metric, "mean": value}


def tidy_csv(rows: Iterable[Row]) -> bytes:
    """Return the CSV file of tidy `rows`. Other keys than the usual columns come after those."""
    rows = list(rows)
    columns = list(dict.fromkeys([*COLUMNS, *(key for row in rows for key in row)]))
    cells = ([_cell(row.get(column)) for column in columns] for row in rows)
    return csv_bytes([columns, *cells], ",")


def _cell(value: object) -> str | float:
    if isinstance(value, float):
        return float(value)  # A figure between bounds becomes their midpoint.
    if type(value) is int:
        return value
    return "" if value is None else str(value)
