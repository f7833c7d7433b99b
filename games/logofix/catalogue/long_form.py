"""A table with a row for each answer: stone, question, value."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from ....errors import LogikatoError
from .answers import Answers, Row, place
from .cells import EMPTY, UNREADABLE, CellValues, Scale, is_text
from .model import MAX_QUESTIONS, MAX_STONES

_QUESTION_HEADING = re.compile(r"question|propert|feature|attribut|frage|eigenschaft|merkmal")
_SAMPLED_ROWS = 50


def long_form_columns(header: Row, columns: list[int], start: list[Row]) -> list[int] | None:
    """The columns of the stone, the question and the value; None if the table is not long."""
    if len(columns) != 3 or any("?" in header.cell(column) for column in columns):
        return None
    top = start[:_SAMPLED_ROWS]
    texts = {each: sum(is_text(row.cell(each)) for row in top) for each in columns}
    value = min(reversed(columns), key=texts.__getitem__)

    def asks(column: int) -> tuple[bool, int]:
        is_headed_so = bool(_QUESTION_HEADING.search(header.cell(column).lower()))
        return is_headed_so, sum("?" in row.cell(column) for row in top)

    stone, question = sorted((column for column in columns if column != value), key=asks)
    stones, questions = ({row.cell(each) for row in start} for each in (stone, question))
    looks_so = texts[stone] > len(top) / 2 and len(questions) < len(start)
    is_long = len(stones) < len(start) and (any(asks(question)) or looks_so)
    return [stone, question, value] if is_long and texts[question] > len(top) / 2 else None


def read_long_form(
    columns: list[int], body: Iterable[Row], scale: Scale | None, notices: list[str]
) -> Answers:
    stone_column, question_column, value_column = columns
    stones: dict[str, int] = {}
    questions: dict[str, int] = {}
    values = np.zeros((MAX_STONES, MAX_QUESTIONS))  # Takes memory only where it is written.
    rows = np.zeros(values.shape, np.int32)
    value_of = CellValues(scale)
    unreadable: dict[int, tuple[int, str]] = {}  # By question: the first stone, and its cell.
    samples: dict[int, list[str]] = defaultdict(list)
    footnote = None
    for row in body:
        if sum(bool(row.cell(column)) for column in columns) < 2:
            footnote = footnote or row
            continue
        if footnote:
            raise LogikatoError(f"row {footnote.number}: its stone or its question is missing")
        stone = _index(row, stone_column, stones, "stones", MAX_STONES)
        question = _index(row, question_column, questions, "questions", MAX_QUESTIONS)
        if earlier := rows[stone, question]:
            raise LogikatoError(
                f"row {row.number}: {row.name(stone_column)!r} and {row.name(question_column)!r} "
                f"are already in row {earlier}; give each pair one row, with its mean answer"
            )
        cell = row.cell(value_column)
        rows[stone, question], values[stone, question] = row.number, value_of[cell]
        if value_of[cell] == UNREADABLE:
            unreadable[question] = min(unreadable.get(question, (stone, cell)), (stone, cell))
        if stone < _SAMPLED_ROWS:
            samples[question].append(cell)
    notices.append("read a row for each stone and question (long form)")
    if footnote:
        notices.append(f"skipped the text below the table, from row {footnote.number} on")

    def place_of(stone: str, question: str) -> str:
        number = rows[stones[stone], questions[question]]
        return place(number, value_column) if number else "a row is missing"

    used = np.s_[: len(stones), : len(questions)]
    return Answers(
        list(stones),
        list(questions),
        np.where(rows[used] > 0, values[used], EMPTY),
        {text: unreadable[index][1] for text, index in questions.items() if index in unreadable},
        place=place_of,
        sample=lambda question: samples[questions[question]],
    )


def _index(row: Row, column: int, known: dict[str, int], kind: str, limit: int) -> int:
    name = row.cell(column)
    index = known[name] if name in known else known.setdefault(row.name(column), len(known))
    if index == limit:
        raise LogikatoError(f"row {row.number}: too many {kind}; the limit is {limit:,}")
    return index
