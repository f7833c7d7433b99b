"""A table with a header of questions, and then a row for each stone."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

from .....errors import LogikatoError
from ..model import MAX_STONES, Catalogue
from .answers import Answers
from .cells import EMPTY, UNREADABLE, CellValues, Scale, is_text
from .layout import Layout, Row, place


def read_wide_form(
    layout: Layout, top: list[Row], rest: Iterable[Row], scale: Scale | None, notices: list[str]
) -> Answers:
    """Read the rows `top` and then `rest`. Errors look at `top` to find a likely cause."""
    questions = list(layout.question_columns)
    columns = list(layout.question_columns.values())
    value_of = CellValues(scale)
    row_of_stone: dict[str, int] = {}
    values = []
    first_unreadable: dict[str, str] = {}
    for row in chain(top, rest):
        stone = row.name(layout.name_column)
        if stone in row_of_stone:
            cause = _why_repeated(stone, row_of_stone[stone], layout, top)
            raise LogikatoError(f"{place(row.number, layout.name_column)}: {cause}")
        if len(row_of_stone) == MAX_STONES:
            raise LogikatoError(f"row {row.number}: too many stones; the limit is {MAX_STONES:,}")
        row_of_stone[stone] = row.number
        values.append(np.array([value_of[row.cells[column]] for column in columns]))
        # Not yet an error: the question may turn out to be forbidden, and be left out.
        for index in np.flatnonzero(values[-1] == UNREADABLE):
            first_unreadable.setdefault(questions[index], row.cells[columns[index]])

    stones = list(row_of_stone)
    _refuse_transposed(stones, questions)
    count = _rows_before_footnotes(values, list(row_of_stone.values()), notices)
    return Answers(
        stones[:count],
        questions,
        np.array(values[:count]),
        first_unreadable,
        place=lambda stone, question: place(row_of_stone[stone], layout.question_columns[question]),
        sample=lambda question: [row.cell(layout.question_columns[question]) for row in top],
    )


def wide_rows(catalogue: Catalogue, language: str | None) -> Iterator[list[str | float]]:
    """The catalogue as a table, with its texts in `language`, or its ids if that is None."""
    stones = catalogue.stones
    questions = catalogue.questions
    if language is not None:
        stones = tuple(catalogue.stone_name(stone, language) for stone in stones)
        questions = tuple(catalogue.question_text(question, language) for question in questions)
        if len(set(stones)) < len(stones) or len(set(questions)) < len(questions):
            raise LogikatoError(f"two entries have the same text in {language!r}; export the ids")
    yield ["Stein" if language == "de" else "stone", *questions]
    for stone, shares in zip(stones, catalogue.agreement, strict=True):
        yield [stone, *(int(share) if share in (0, 1) else share for share in shares.tolist())]


def _why_repeated(stone: str, earlier_row: int, layout: Layout, top: list[Row]) -> str:
    """A name that comes up twice may mean that the names are in another column, or missing."""

    def names_in(column: int) -> int:
        return len({row.cell(column) for row in top if is_text(row.cell(column))})

    column = layout.name_column
    likeliest = max([column, *layout.question_columns.values()], key=names_in)
    if likeliest != column and names_in(likeliest) > len(top) / 2:
        return (
            f"{stone!r} repeats, so the stones' names are not in this column; they seem to be in "
            f"column {likeliest + 1}, {layout.header.cell(likeliest)!r}. Make that the first "
            "column, with each name once"
        )
    often_repeats = len({row.cell(column) for row in top}) <= len(top) * 2 / 3
    if not names_in(column) and (often_repeats or "?" in layout.header.cell(column)):
        return f"{stone!r} is an answer; the first column must hold the stones' names"
    return f"the stone {stone!r} is already in row {earlier_row}"


def _refuse_transposed(stones: list[str], questions: list[str]) -> None:
    stones_ask = sum(stone.endswith("?") for stone in stones) > len(stones) / 2
    if stones_ask and not any("?" in question for question in questions):
        raise LogikatoError(
            "the questions run down the first column; transpose the table, "
            "so that they are in the header and each stone has a row"
        )


def _rows_before_footnotes(values: list[np.ndarray], numbers: list[int], notices: list[str]) -> int:
    """Footnotes end the table, follow an empty row and have no answers."""
    end = len(values)
    while end and (values[end - 1] == EMPTY).all():
        end -= 1
    if 1 < end < len(values):
        # Where empty rows part all stones, one more tells nothing: these may just have no marks.
        usual_gap, gap = np.diff(numbers[end - 2 : end + 1])
        if gap > usual_gap:
            notices.append(f"skipped the text below the table, from row {numbers[end]} on")
            return end
    return len(values)
