"""A catalogue as a table: a header of questions, then a row for each stone."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....errors import LogikatoError
from .cells import (
    CHECK_MARK,
    CROSS,
    EMPTY,
    UNREADABLE,
    CellValues,
    Scale,
    cell_value,
    looks_like_answer,
)
from .model import MAX_QUESTIONS, MAX_STONES, Catalogue, clean_name
from .screening import allowed_questions

_ROWS_SEARCHED_FOR_HEADER = 50
_EXCEL_COLUMNS = 2**14
_NUMBERING_OR_REMARKS = re.compile(
    r"#|id|index|n[or]\.?|(?:remark|note|comment)s?|(?:bemerkung|anmerkung|notiz)(?:en)?"
    r"|kommentare?",
    re.IGNORECASE,
)


class _Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""


class _Layout(NamedTuple):
    """What each column holds. Columns count from 0."""

    header: _Row
    name_column: int
    questions: dict[str, int]
    skipped: set[int]


@dataclass
class _Answers:
    """The table's body. Its columns are those of `questions`, in order."""

    stones: dict[str, int]  # The row number of each.
    questions: dict[str, int]  # The column of each, from 0.
    values: NDArray[np.float64]
    first_unreadable: dict[int, str]  # By column.

    def error(self, cells: NDArray[np.bool_], message: str) -> LogikatoError:
        """The error for the first of these cells."""
        row, column = np.unravel_index(cells.argmax(), cells.shape)
        stone, question = list(self.stones)[row], list(self.questions)[column]
        place = _place(self.stones[stone], self.questions[question])
        more = f" ({cells.sum():,} cells need a change)" if cells.sum() > 1 else ""
        return LogikatoError(f"{place}, {stone!r} and {question!r}: {message}{more}")


def parse_table(rows: Iterable[list[str]], scale: Scale | None, notices: list[str]) -> Catalogue:
    filled = (_Row(n, cells) for n, cells in enumerate(rows, 1) if any(map(str.strip, cells)))
    header, top = _split_at_header(list(islice(filled, _ROWS_SEARCHED_FOR_HEADER)), notices)
    answers = _read_answers(_layout(header, top, notices), chain(top, filled), scale)
    _refuse_transposed(answers)
    _drop_footnotes(answers, notices)
    _drop_forbidden_questions(answers, notices)
    _refuse_unreadable(answers, scale)
    agreement = _resolve_marks(answers, notices)
    return Catalogue(
        tuple(answers.stones), tuple(answers.questions), agreement, notices=tuple(notices)
    )


def table_rows(catalogue: Catalogue, language: str | None) -> Iterator[list[str | float]]:
    """With the names and questions in `language`, or with their ids if that is None."""
    stones, questions = catalogue.stones, catalogue.questions
    if language is not None:
        stones = tuple(catalogue.stone_name(stone, language) for stone in stones)
        questions = tuple(catalogue.question_text(question, language) for question in questions)
        if len(set(stones)) < len(stones) or len(set(questions)) < len(questions):
            raise LogikatoError(f"two entries have the same text in {language!r}; export the ids")
    yield ["Stein" if language == "de" else "stone", *questions]
    for stone, shares in zip(stones, catalogue.agreement, strict=True):
        yield [stone, *(int(share) if share in (0, 1) else share for share in shares.tolist())]


def _split_at_header(top: list[_Row], notices: list[str]) -> tuple[_Row, list[_Row]]:
    """The header is the row with the most texts beside the first column; above it are titles."""
    if not top:
        raise LogikatoError("the table is empty")
    texts = [sum(_is_text(cell) for cell in row.cells[1:]) for row in top]
    index = texts.index(max(texts))
    titles, header, body = top[:index], top[index], top[index + 1 :]
    stones_above = any(sum(map(looks_like_answer, row.cells)) > texts[index] / 2 for row in titles)
    if not texts[index] or stones_above:
        raise LogikatoError(
            "found no header: the table must start with a row of questions, "
            "separated by commas, semicolons or tabs, and go on with a row for each stone"
        )
    if not body:
        raise LogikatoError(f"found no stones below the header in row {header.number}")
    if titles:
        notices.append(f"took row {header.number} as the header and skipped the text above it")
    return header, body


def _layout(header: _Row, top: list[_Row], notices: list[str]) -> _Layout:
    name_column = _name_column(header, top)
    columns, skipped = [], set()
    for column, heading in enumerate(map(str.strip, header.cells)):
        if column == name_column:
            continue
        if _NUMBERING_OR_REMARKS.fullmatch(heading) or (column < name_column and not heading):
            skipped.add(column)
            if heading or any(row.cell(column) for row in top):
                notices.append(f"skipped column {column + 1}, which is not a question: {heading!r}")
        elif heading:
            columns.append(column)
    return _Layout(header, name_column, _read_questions(header, columns), skipped)


def _name_column(header: _Row, top: list[_Row]) -> int:
    """The first column, unless that holds no names and a later one holds nothing else."""
    first = min(_first_filled(row) for row in top)
    if any(_is_text(row.cell(first)) for row in top):
        return first
    for column in range(first + 1, len(header.cells)):
        names = {row.cell(column) for row in top}
        if len(names) == len(top) and all(map(_is_text, names)) and "?" not in header.cell(column):
            return column
    return first


def _read_questions(header: _Row, columns: list[int]) -> dict[str, int]:
    if not 1 <= len(columns) <= MAX_QUESTIONS:
        raise LogikatoError(
            f"row {header.number} holds {len(columns):,} questions; "
            f"a catalogue needs at least 1, and the limit is {MAX_QUESTIONS:,}"
        )
    questions: dict[str, int] = {}
    for column in columns:
        question = _name(header, column)
        if question in questions:
            raise LogikatoError(
                f"{_place(header.number, column)}: the question {question!r} "
                f"is already in column {questions[question] + 1}"
            )
        questions[question] = column
    return questions


def _read_answers(layout: _Layout, body: Iterable[_Row], scale: Scale | None) -> _Answers:
    header, name_column, questions, skipped = layout
    columns = list(questions.values())
    headed = {name_column, *columns, *skipped}
    width = max(headed) + 1
    gaps = [column for column in range(width) if column not in headed]
    value_of = CellValues(scale)
    stones: dict[str, int] = {}
    values = []
    first_unreadable: dict[int, str] = {}
    for row in body:
        if row.cells[:width] == header.cells[:width]:
            continue
        row.cells.extend([""] * (width - len(row.cells)))
        _refuse_stray_cells(row, chain(gaps, range(width, len(row.cells))))
        stones[_new_stone(row, name_column, stones)] = row.number
        values.append(np.array([value_of[row.cells[column]] for column in columns]))
        # Not yet an error: the question may turn out to be forbidden, and be left out.
        for index in np.flatnonzero(values[-1] == UNREADABLE):
            first_unreadable.setdefault(columns[index], row.cells[columns[index]])
    if not stones:
        raise LogikatoError(f"found no stones below the header in row {header.number}")
    return _Answers(stones, questions, np.array(values), first_unreadable)


def _new_stone(row: _Row, name_column: int, stones: dict[str, int]) -> str:
    stone = _name(row, name_column)
    if stone in stones:
        raise LogikatoError(
            f"{_place(row.number, name_column)}: the stone {stone!r} "
            f"is already in row {stones[stone]}"
        )
    if len(stones) == MAX_STONES:
        raise LogikatoError(f"row {row.number}: too many stones; the limit is {MAX_STONES:,}")
    return stone


def _refuse_stray_cells(row: _Row, columns_without_question: Iterable[int]) -> None:
    for column in columns_without_question:
        if cell := row.cell(column):
            raise LogikatoError(
                f"{_place(row.number, column)}: {cell[:40]!r} has no question above it; "
                "if a cell in this row contains the separator, put it in quotation marks"
            )


def _refuse_transposed(answers: _Answers) -> None:
    asking = sum(stone.endswith("?") for stone in answers.stones)
    if asking > len(answers.stones) / 2 and not any("?" in text for text in answers.questions):
        raise LogikatoError(
            "the questions run down the first column; transpose the table, "
            "so that they are in the header and each stone has a row"
        )


def _drop_footnotes(answers: _Answers, notices: list[str]) -> None:
    """Footnotes end the table, follow an empty row and have no answers."""
    answered = np.flatnonzero((answers.values != EMPTY).any(axis=1))
    end = int(answered[-1]) + 1 if answered.size else 0
    rows = list(answers.stones.values())
    # Where empty rows part all stones, one more tells nothing: these may be stones without marks.
    if 1 < end < len(rows) and rows[end] - rows[end - 1] > rows[end - 1] - rows[end - 2]:
        notices.append(f"skipped the text below the table, from row {rows[end]} on")
        answers.stones = dict(islice(answers.stones.items(), end))
        answers.values = answers.values[:end]


def _drop_forbidden_questions(answers: _Answers, notices: list[str]) -> None:
    questions = list(answers.questions.items())
    kept = allowed_questions([[text] for text, _ in questions], answers.stones, notices)
    answers.questions = dict(questions[index] for index in kept)
    answers.values = answers.values[:, kept]


def _refuse_unreadable(answers: _Answers, scale: Scale | None) -> None:
    unreadable = answers.values == UNREADABLE
    if unreadable.any():
        column = list(answers.questions.values())[unreadable.argmax() % unreadable.shape[1]]
        try:
            cell_value(answers.first_unreadable[column], scale)
        except LogikatoError as cause:
            raise answers.error(unreadable, str(cause)) from None


def _resolve_marks(answers: _Answers, notices: list[str]) -> NDArray[np.float64]:
    """Marks mean yes. Empty cells mean no only where marks are used and no is never written."""
    values = answers.values
    crosses, check_marks, empty = values == CROSS, values == CHECK_MARK, values == EMPTY
    if crosses.any() and check_marks.any():
        raise answers.error(crosses, "beside check marks, x could mean yes or no; write which")
    marks, noes = crosses | check_marks, values == 0
    only_yes_is_marked = (marks.any(axis=0) & ~noes.any(axis=0)) | (marks.any() and not noes.any())
    if (unanswered := empty & ~only_yes_is_marked).any():
        raise answers.error(
            unanswered, "the cell is empty; write an answer, or mark only the yeses, with x"
        )
    if empty.any():
        notices.append(f"read marks as yes and {empty.sum():,} empty cells as no")
    values[marks], values[empty] = 1, 0
    return values


def _name(row: _Row, column: int) -> str:
    try:
        return clean_name(row.cell(column))
    except LogikatoError as cause:
        raise LogikatoError(f"{_place(row.number, column)}: {cause}") from None


def _is_text(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not looks_like_answer(cell)


def _first_filled(row: _Row) -> int:
    return next(column for column, cell in enumerate(row.cells) if cell.strip())


def _place(row: int, column: int) -> str:
    from openpyxl.utils import get_column_letter  # Slow to import.

    cell = f" (cell {get_column_letter(column + 1)}{row})" if column < _EXCEL_COLUMNS else ""
    return f"row {row}, column {column + 1}{cell}"
