"""A table's answers once they are lined up by stone and question: what they mean, or why not."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....errors import LogikatoError
from .cells import CHECK_MARK, CROSS, EMPTY, UNREADABLE, YES, Scale, cell_value, is_number, is_text
from .model import Catalogue, clean_name
from .screening import allowed_questions

_EXCEL_COLUMNS = 2**14


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    def name(self, column: int) -> str:
        try:
            return clean_name(self.cell(column))
        except LogikatoError as cause:
            raise LogikatoError(f"{place(self.number, column)}: {cause}") from None


@dataclass
class Answers:
    stones: list[str]
    questions: list[str]
    values: NDArray[np.float64]  # Stones x questions, by `CellValues`.
    first_unreadable: dict[str, str]  # By question.
    place: Callable[[str, str], str]  # Where the table answers a question for a stone.
    sample: Callable[[str], list[str]]  # A question's first cells, as written.

    def catalogue(self, scale: Scale | None, notices: list[str]) -> Catalogue:
        kept = allowed_questions([[text] for text in self.questions], self.stones, notices)
        self.questions = [self.questions[index] for index in kept]
        self.values = self.values[:, kept]
        if (unreadable := self.values == UNREADABLE).any():
            question = self.questions[unreadable.argmax() % len(kept)]
            try:
                cell_value(self.first_unreadable[question], scale)
            except LogikatoError as cause:
                message = self._misfit_column(question, scale) or str(cause)
                raise self._error(unreadable, message) from None
        self._resolve_marks(notices)
        return Catalogue(
            tuple(self.stones), tuple(self.questions), self.values, notices=tuple(notices)
        )

    def _misfit_column(self, question: str, scale: Scale | None) -> str | None:
        """What the question's column holds, if that is no answers at all."""
        cell = self.first_unreadable[question].strip()
        sample = {cell, *self.sample(question)} - {""}
        if len(sample) > 1 and all(map(is_text, sample)):
            return (
                f"{cell[:40]!r} is not an answer, and the whole column holds texts; if they are "
                "the stones' names, make it the first column, and else remove it"
            )
        # A table of ratings has few columns that are fine as they are, but for those of all ones.
        fine = (self.values != UNREADABLE).all(axis=0) & (self.values != 1).any(axis=0)
        all_numbers = all(is_number(each) and "%" not in each for each in sample)
        values = self.values[:, self.questions.index(question)]
        mostly_shares = ((values > 0) & (values < 1)).sum() > (values == UNREADABLE).sum()
        if all_numbers and not mostly_shares and scale is None and fine.mean() >= 1 / 3:
            return (
                f"{cell[:40]!r} is not a share from 0 to 1, and the column seems to hold counts or "
                "measurements; remove it, or make it a question with yes and no for answers"
            )
        return None

    def _resolve_marks(self, notices: list[str]) -> None:
        """Marks mean yes. Empty cells mean no only where marks are used and no is never written."""
        values = self.values
        crosses, check_marks, empty = values == CROSS, values == CHECK_MARK, values == EMPTY
        if crosses.any() and check_marks.any():
            raise self._error(crosses, "beside check marks, x could mean yes or no; write which")
        marks, noes = crosses | check_marks | (values == YES), values == 0
        only_yeses = (marks.any(axis=0) & ~noes.any(axis=0)) | (marks.any() and not noes.any())
        if (unanswered := empty & ~only_yeses).any():
            raise self._error(
                unanswered, "the cell is empty; write an answer, or mark only the yeses, with x"
            )
        if empty.any():
            notices.append(f"read marks as yes and {empty.sum():,} empty cells as no")
        values[marks], values[empty] = 1, 0

    def _error(self, cells: NDArray[np.bool_], message: str) -> LogikatoError:
        """The error for the first of these cells."""
        row, column = np.unravel_index(cells.argmax(), cells.shape)
        stone, question = self.stones[row], self.questions[column]
        more = f" ({cells.sum():,} cells need a change)" if cells.sum() > 1 else ""
        where = self.place(stone, question)
        return LogikatoError(f"{where}, {stone!r} and {question!r}: {message}{more}")


def place(row: int, column: int) -> str:
    from openpyxl.utils import get_column_letter  # Slow to import.

    cell = f" (cell {get_column_letter(column + 1)}{row})" if column < _EXCEL_COLUMNS else ""
    return f"row {row}, column {column + 1}{cell}"
