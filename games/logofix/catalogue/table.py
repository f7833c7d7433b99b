"""A catalogue as a table: a header of questions, then a row for each stone."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from ....errors import LogikatoError
from .answers import Answers, Row, place
from .cells import EMPTY, UNREADABLE, CellValues, Scale, is_text, looks_like_answer
from .long_form import long_form_columns, read_long_form
from .model import MAX_QUESTIONS, MAX_STONES, Catalogue

_ROWS_SEARCHED_FOR_HEADER = 50
_NUMBERING_OR_REMARKS = re.compile(
    r"#|id|index|n[or]\.?|(?:remark|note|comment)s?|(?:bemerkung|anmerkung|notiz)(?:en)?"
    r"|kommentare?",
    re.IGNORECASE,
)


class _Layout(NamedTuple):
    """What each column holds. Columns count from 0."""

    header: Row
    name_column: int
    questions: dict[str, int]
    skipped: set[int]


def parse_table(rows: Iterable[list[str]], scale: Scale | None, notices: list[str]) -> Catalogue:
    filled = (Row(n, cells) for n, cells in enumerate(rows, 1) if any(map(str.strip, cells)))
    header, top = _split_at_header(list(islice(filled, _ROWS_SEARCHED_FOR_HEADER)), notices)
    layout = _layout(header, top, notices)
    body = _body(layout, chain(top, filled))
    headed = [layout.name_column, *layout.questions.values()]
    if len(headed) == 4 and _NUMBERING_OR_REMARKS.fullmatch(header.cell(headed[0]) or "#"):
        del headed[0]  # In long form these are row numbers, not names.
    # In long form a stone must come up again within this many rows.
    start = list(islice(body, MAX_STONES + 1 if len(headed) == 3 else len(top)))
    if not start:
        raise LogikatoError(f"found no stones below the header in row {header.number}")
    if columns := long_form_columns(header, headed, start):
        answers = read_long_form(columns, chain(start, body), scale, notices)
    else:
        answers, row_numbers = _read_answers(layout, start, body, scale)
        _refuse_transposed(answers)
        _drop_footnotes(answers, row_numbers, notices)
    return answers.catalogue(scale, notices)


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


def _split_at_header(top: list[Row], notices: list[str]) -> tuple[Row, list[Row]]:
    """The header is the row with the most texts beside the first column; above it are titles."""
    if not top:
        raise LogikatoError("the table is empty")
    texts = [sum(is_text(cell) for cell in row.cells[1:]) for row in top]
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


def _layout(header: Row, top: list[Row], notices: list[str]) -> _Layout:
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


def _name_column(header: Row, top: list[Row]) -> int:
    """The first column, unless that holds no names and a later one holds nothing else."""
    first = min(_first_filled(row) for row in top)
    if any(is_text(row.cell(first)) for row in top):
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


def _body(layout: _Layout, rows: Iterable[Row]) -> Iterator[Row]:
    """Each row as wide as the header, which may be repeated among them."""
    headed = {layout.name_column, *layout.questions.values(), *layout.skipped}
    width = max(headed) + 1
    gaps = [column for column in range(width) if column not in headed]
    for row in rows:
        if row.cells[:width] != layout.header.cells[:width]:
            row.cells.extend([""] * (width - len(row.cells)))
            _refuse_stray_cells(row, chain(gaps, range(width, len(row.cells))))
            yield row


def _read_answers(
    layout: _Layout, start: list[Row], rest: Iterable[Row], scale: Scale | None
) -> tuple[Answers, list[int]]:
    """With the number of each stone's row."""
    questions, columns = list(layout.questions), list(layout.questions.values())
    value_of = CellValues(scale)
    stones: dict[str, int] = {}
    values = []
    first_unreadable: dict[str, str] = {}
    for row in chain(start, rest):
        stone = row.name(layout.name_column)
        if stone in stones:
            raise _repeated_stone(layout, row, stones[stone], start)
        if len(stones) == MAX_STONES:
            raise LogikatoError(f"row {row.number}: too many stones; the limit is {MAX_STONES:,}")
        stones[stone] = row.number
        values.append(np.array([value_of[row.cells[column]] for column in columns]))
        # Not yet an error: the question may turn out to be forbidden, and be left out.
        for index in np.flatnonzero(values[-1] == UNREADABLE):
            first_unreadable.setdefault(questions[index], row.cells[columns[index]])
    return Answers(
        list(stones),
        questions,
        np.array(values),
        first_unreadable,
        place=lambda stone, question: place(stones[stone], layout.questions[question]),
        sample=lambda question: [row.cell(layout.questions[question]) for row in start],
    ), list(stones.values())


def _repeated_stone(layout: _Layout, row: Row, earlier: int, start: list[Row]) -> LogikatoError:
    """The cause may be that the names are elsewhere, or missing."""
    column, header = layout.name_column, layout.header
    where, stone = place(row.number, column), row.name(column)
    names = {
        each: len({cell for other in start if is_text(cell := other.cell(each))})
        for each in (column, *layout.questions.values())
    }
    likeliest = max(names, key=names.__getitem__)
    if likeliest != column and names[likeliest] > len(start) / 2:
        return LogikatoError(
            f"{where}: {stone!r} repeats, so the stones' names are not in this column; they seem "
            f"to be in column {likeliest + 1}, {header.cell(likeliest)!r}. Make that the first "
            "column, with each name once"
        )
    often_repeats = len({other.cell(column) for other in start}) <= len(start) * 2 / 3
    if not names[column] and (often_repeats or "?" in header.cell(column)):
        return LogikatoError(
            f"{where}: {stone!r} is an answer; the first column must hold the stones' names"
        )
    return LogikatoError(f"{where}: the stone {stone!r} is already in row {earlier}")


def _refuse_stray_cells(row: Row, columns_without_question: Iterable[int]) -> None:
    for column in columns_without_question:
        if cell := row.cell(column):
            raise LogikatoError(
                f"{place(row.number, column)}: {cell[:40]!r} has no question above it; "
                "if a cell in this row contains the separator, put it in quotation marks"
            )


def _refuse_transposed(answers: Answers) -> None:
    asking = sum(stone.endswith("?") for stone in answers.stones)
    if asking > len(answers.stones) / 2 and not any("?" in text for text in answers.questions):
        raise LogikatoError(
            "the questions run down the first column; transpose the table, "
            "so that they are in the header and each stone has a row"
        )


def _drop_footnotes(answers: Answers, rows: list[int], notices: list[str]) -> None:
    """Footnotes end the table, follow an empty row and have no answers."""
    answered = np.flatnonzero((answers.values != EMPTY).any(axis=1))
    end = int(answered[-1]) + 1 if answered.size else 0
    # Where empty rows part all stones, one more tells nothing: these may be stones without marks.
    if 1 < end < len(rows) and rows[end] - rows[end - 1] > rows[end - 1] - rows[end - 2]:
        notices.append(f"skipped the text below the table, from row {rows[end]} on")
        answers.stones, answers.values = answers.stones[:end], answers.values[:end]


def _first_filled(row: Row) -> int:
    return next(column for column, cell in enumerate(row.cells) if cell.strip())
