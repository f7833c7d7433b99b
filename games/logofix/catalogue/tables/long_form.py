"""A table with a row for each answer: stone, question, value."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .....errors import LogikatoError
from ..model import MAX_QUESTIONS, MAX_STONES
from .answers import Answers
from .cells import EMPTY, UNREADABLE, CellValues, Scale, is_text
from .layout import NUMBERING_OR_REMARKS, SAMPLED_ROWS, Layout, Row, place

_QUESTION_HEADING = re.compile(r"question|propert|feature|attribut|frage|eigenschaft|merkmal")


class LongColumns(NamedTuple):
    """Which column holds what."""

    stone: int
    question: int
    value: int


def candidate_columns(layout: Layout) -> list[int]:
    """The three columns that the table would use if it were in long form; none if it cannot be."""
    columns = [layout.name_column, *layout.question_columns.values()]
    first_heading = layout.header.cell(layout.name_column)
    if len(columns) == 4 and NUMBERING_OR_REMARKS.fullmatch(first_heading or "#"):
        del columns[0]  # These are row numbers, not names.
    is_question = ("?" in layout.header.cell(column) for column in columns)
    return columns if len(columns) == 3 and not any(is_question) else []


def long_columns(header: Row, candidates: list[int], rows: list[Row]) -> LongColumns | None:
    """Tell the three `candidates` apart by the first `rows`. None if the table is in wide form."""
    top = rows[:SAMPLED_ROWS]

    def share_of_texts(column: int) -> float:
        return sum(is_text(row.cell(column)) for row in top) / len(top)

    def signs_of_questions(column: int) -> tuple[bool, int]:
        is_headed_so = bool(_QUESTION_HEADING.search(header.cell(column).lower()))
        return is_headed_so, sum("?" in row.cell(column) for row in top)

    def repeats(column: int) -> bool:
        return len({row.cell(column) for row in rows}) < len(rows)

    value = min(reversed(candidates), key=share_of_texts)
    named = [column for column in candidates if column != value]
    stone, question = sorted(named, key=signs_of_questions)
    if not repeats(stone) or share_of_texts(question) <= 0.5:
        return None
    if any(signs_of_questions(question)) or (share_of_texts(stone) > 0.5 and repeats(question)):
        return LongColumns(stone, question, value)
    return None


def read_long_form(
    columns: LongColumns, rows: Iterable[Row], scale: Scale | None, notices: list[str]
) -> Answers:
    """Read the `rows` below the header."""
    stones: dict[str, int] = {}
    questions: dict[str, int] = {}
    values = np.zeros((MAX_STONES, MAX_QUESTIONS))  # Takes memory only where it is written.
    row_numbers = np.zeros(values.shape, np.int32)
    value_of = CellValues(scale)
    unreadable: dict[int, tuple[int, str]] = {}  # By question: the first stone, and its cell.
    samples: dict[int, list[str]] = defaultdict(list)
    footnote = None
    for row in rows:
        if sum(bool(row.cell(column)) for column in columns) < 2:
            footnote = footnote or row
            continue
        if footnote:
            raise LogikatoError(f"row {footnote.number}: its stone or its question is missing")
        stone = _index(row, columns.stone, stones, "stones", MAX_STONES)
        question = _index(row, columns.question, questions, "questions", MAX_QUESTIONS)
        if row_numbers[stone, question]:
            raise LogikatoError(
                f"row {row.number}: {row.name(columns.stone)!r} and {row.name(columns.question)!r} "
                f"are already in row {row_numbers[stone, question]}; "
                "give each pair one row, with its mean answer"
            )
        cell = row.cell(columns.value)
        row_numbers[stone, question] = row.number
        values[stone, question] = value_of[cell]
        if value_of[cell] == UNREADABLE:
            unreadable[question] = min(unreadable.get(question, (stone, cell)), (stone, cell))
        if stone < SAMPLED_ROWS:
            samples[question].append(cell)
    notices.append("read a row for each stone and question (long form)")
    if footnote:
        notices.append(f"skipped the text below the table, from row {footnote.number} on")

    def place_of(stone: str, question: str) -> str:
        number = row_numbers[stones[stone], questions[question]]
        return place(number, columns.value) if number else "a row is missing"

    used = np.s_[: len(stones), : len(questions)]
    return Answers(
        list(stones),
        list(questions),
        np.where(row_numbers[used] > 0, values[used], EMPTY),
        {text: unreadable[index][1] for text, index in questions.items() if index in unreadable},
        place=place_of,
        sample=lambda question: samples[questions[question]],
    )


def _index(row: Row, column: int, indices: dict[str, int], kind: str, limit: int) -> int:
    """The index of the name in this cell. A new name gets the next one."""
    if row.cell(column) in indices:
        return indices[row.cell(column)]
    index = indices.setdefault(row.name(column), len(indices))
    if index == limit:
        raise LogikatoError(f"row {row.number}: too many {kind}; the limit is {limit:,}")
    return index
