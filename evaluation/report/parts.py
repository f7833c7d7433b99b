"""The parts that a report is made of. They hold data, and know nothing of the medium."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..statistics import Estimate

Row = Mapping[str, Any]


class Heading(NamedTuple):
    """The title of a section, or with `level` 3 of a subsection."""

    text: str
    level: int = 2


@dataclass(frozen=True)
class Table:
    """Figures, and how people are shown them.

    Attributes:
        title: What the table is about.
        rows: Each row's figures and labels by name. The CSV is made from these, so they may hold
            more than is shown.
        columns: For each heading, a format string that makes its cell from a row, such as
            `{"rating": "{rating:.0f}"}`. The cell is empty if the row's value is missing or None.
            A table without columns goes into the CSV only.
        across: The name of a label whose values become columns. Rows that differ in nothing else
            that is shown then share a line, and the last of `columns` makes their cells.
    """

    title: str
    rows: Sequence[Row]
    columns: Mapping[str, str] = field(default_factory=dict)
    across: str | None = None

    @classmethod
    def plain(
        cls, title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]
    ) -> "Table":
        """Return a table that shows `rows` of cells as they are, under these `headings`."""
        columns = {heading: f"{{cells[{index}]}}" for index, heading in enumerate(headings)}
        return cls(title, [{"cells": cells} for cells in rows], columns)

    def as_text(self) -> tuple[list[str], list[list[str]]]:
        """Return the headings and each line's cells, without the columns that are empty."""
        lines = [
            {heading: _cell(template, row) for heading, template in self.columns.items()}
            for row in self.rows
        ]
        if self.across:
            lines = _pivoted(lines, [str(row[self.across]) for row in self.rows])
        candidates = dict.fromkeys(heading for line in lines for heading in line)
        headings = [name for name in candidates if any(line.get(name) for line in lines)]
        return headings, [[line.get(heading, "") for heading in headings] for line in lines]

    def column(self, figure: str, by: str) -> dict[str, Any]:
        """Return the `figure` of each row that has one, under the row's label `by`."""
        return {row[by]: row[figure] for row in self.rows if row.get(figure) is not None}


def _cell(template: str, row: Row) -> str:
    try:
        return template.format_map({key: value for key, value in row.items() if value is not None})
    except KeyError:
        return ""


def _pivoted(lines: list[dict[str, str]], new_headings: list[str]) -> list[dict[str, str]]:
    """Move each line's last cell under its new heading, and merge the lines that are then alike."""
    merged: dict[tuple[str, ...], dict[str, str]] = {}
    for line, heading in zip(lines, new_headings, strict=True):
        _, cell = line.popitem()
        merged.setdefault(tuple(line.values()), line)[heading] = cell
    return list(merged.values())


class IntervalPlot(NamedTuple):
    """A dot with its interval for each estimate, in a row for each label.

    Attributes:
        description: What a screen reader says.
        axis: What the estimates measure.
        series: The estimates, by the name in the legend and then by label.
        reference: Where to draw a dotted line, such as at parity.
    """

    description: str
    axis: str
    series: Mapping[str, Mapping[str, Estimate]]
    reference: float | None = None


class LinePlot(NamedTuple):
    """A line for each of the `series`, which have a value for some whole numbers."""

    description: str
    x_axis: str
    y_axis: str
    series: Mapping[str, Mapping[int, float]]


# A string is a paragraph.
Part = Heading | str | Table | IntervalPlot | LinePlot
