"""Finding a table's header, and what each column under it holds."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from .....errors import LogikatoError
from ..model import MAX_QUESTIONS, clean_name
from .cells import is_text, looks_like_answer

NUMBERING_OR_REMARKS = re.compile(
    r"#|id|index|n[or]\.?|(?:remark|note|comment)s?|(?:bemerkung|anmerkung|notiz)(?:en)?"
    r"|kommentare?",
    re.IGNORECASE,
)
SAMPLED_ROWS = 50  # How many rows at the top are looked at to tell what a column holds.
_EXCEL_COLUMNS = 2**14


class Row(NamedTuple):
    """A row with its number in the file, from 1. Columns count from 0."""

    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """The trimmed text in `column`; empty beyond the row's end."""
        return self.cells[column].strip() if column < len(self.cells) else ""

    def name(self, column: int) -> str:
        """The text in `column`, checked as the name of a stone or question."""
        try:
            return clean_name(self.cell(column))
        except LogikatoError as cause:
            raise LogikatoError(f"{place(self.number, column)}: {cause}") from None


class Layout(NamedTuple):
    """What the columns hold, if the table is in wide form."""

    header: Row
    name_column: int
    question_columns: dict[str, int]
    skipped_columns: set[int]


def find_layout(table: Iterable[list[str]], notices: list[str]) -> tuple[Layout, Iterator[Row]]:
    """Return the layout and the rows below the header. What is skipped is added to `notices`."""
    rows = (
        Row(number, cells)
        for number, cells in enumerate(table, start=1)
        if any(map(str.strip, cells))
    )
    header, top = _split_at_header(list(islice(rows, SAMPLED_ROWS)), notices)
    name_column = _name_column(header, top)
    question_columns = []
    skipped_columns = set()
    for column, heading in enumerate(map(str.strip, header.cells)):
        if column == name_column:
            continue
        if NUMBERING_OR_REMARKS.fullmatch(heading) or (column < name_column and not heading):
            skipped_columns.add(column)
            if heading or any(row.cell(column) for row in top):
                notices.append(f"skipped column {column + 1}, which is not a question: {heading!r}")
        elif heading:
            question_columns.append(column)
    layout = Layout(header, name_column, _read_questions(header, question_columns), skipped_columns)
    return layout, _body(layout, chain(top, rows))


def place(row: int, column: int) -> str:
    """A cell's place in words, for errors."""
    from openpyxl.utils import get_column_letter  # Slow to import.

    cell = f" (cell {get_column_letter(column + 1)}{row})" if column < _EXCEL_COLUMNS else ""
    return f"row {row}, column {column + 1}{cell}"


def _split_at_header(top: list[Row], notices: list[str]) -> tuple[Row, list[Row]]:
    """The header is the row with the most texts beside the first column. Above it are titles."""
    if not top:
        raise LogikatoError("the table is empty")
    text_counts = [sum(map(is_text, row.cells[1:])) for row in top]
    most_texts = max(text_counts)
    index = text_counts.index(most_texts)
    titles = top[:index]
    stones_above = any(sum(map(looks_like_answer, row.cells)) > most_texts / 2 for row in titles)
    if not most_texts or stones_above:
        raise LogikatoError(
            "found no header: the table must start with a row of questions, "
            "separated by commas, semicolons or tabs, and go on with a row for each stone"
        )
    header, *below = top[index:]
    if titles:
        notices.append(f"took row {header.number} as the header and skipped the text above it")
    return header, below


def _name_column(header: Row, top: list[Row]) -> int:
    """The first column in use, unless that holds no names and a later one holds nothing else."""
    filled = (column for row in top for column, cell in enumerate(row.cells) if cell.strip())
    first = min(filled, default=0)
    if not top or any(is_text(row.cell(first)) for row in top):
        return first
    for column in range(first + 1, len(header.cells)):
        names = {row.cell(column) for row in top}
        if len(names) == len(top) and all(map(is_text, names)) and "?" not in header.cell(column):
            return column
    return first


def _read_questions(header: Row, columns: list[int]) -> dict[str, int]:
    if not 1 <= len(columns) <= MAX_QUESTIONS:
        raise LogikatoError(
            f"row {header.number} holds {len(columns):,} questions; "
            f"a catalogue needs at least 1, and the limit is {MAX_QUESTIONS:,}"
        )
    questions: dict[str, int] = {}
    for column in columns:
        question = header.name(column)
        if question in questions:
            raise LogikatoError(
                f"{place(header.number, column)}: the question {question!r} "
                f"is already in column {questions[question] + 1}"
            )
        questions[question] = column
    return questions


def _body(layout: Layout, rows: Iterable[Row]) -> Iterator[Row]:
    """The rows without any repeats of the header, each at least as wide as the header."""
    used = {layout.name_column, *layout.question_columns.values(), *layout.skipped_columns}
    width = max(used) + 1
    gaps = [column for column in range(width) if column not in used]
    for row in rows:
        if row.cells[:width] == layout.header.cells[:width]:
            continue
        row.cells.extend([""] * (width - len(row.cells)))
        for column in chain(gaps, range(width, len(row.cells))):
            if row.cell(column):
                raise LogikatoError(
                    f"{place(row.number, column)}: {row.cell(column)[:40]!r} has no question above "
                    "it; if a cell in this row contains the separator, put it in quotation marks"
                )
        yield row
