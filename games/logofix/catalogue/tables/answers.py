"""A table's answers once they are lined up by stone and question: what they mean, or why not."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .....errors import LogikatoError
from ..model import Catalogue
from ..screening import allowed_questions
from .cells import CHECK_MARK, CROSS, EMPTY, UNREADABLE, YES, Scale, cell_value, is_number, is_text


@dataclass
class Answers:
    """What a table says, in either form.

    Attributes:
        values: A row for each stone and a column for each question, as `CellValues` gives them.
        first_unreadable: For a question with unreadable cells, the text of the first.
        place: Says where the table has the answer for a stone and a question.
        sample: Gives the first few cells of a question, as they were written.
    """

    stones: list[str]
    questions: list[str]
    values: NDArray[np.float64]
    first_unreadable: dict[str, str]
    place: Callable[[str, str], str]
    sample: Callable[[str], list[str]]

    def to_catalogue(self, scale: Scale | None, notices: list[str]) -> Catalogue:
        """Leave out the forbidden questions, and refuse any other cell that has no meaning."""
        kept = allowed_questions([[text] for text in self.questions], self.stones, notices)
        self.questions = [self.questions[column] for column in kept]
        self.values = self.values[:, kept]
        self._refuse_unreadable(scale)
        self._resolve_marks(notices)
        return Catalogue(
            tuple(self.stones), tuple(self.questions), self.values, notices=tuple(notices)
        )

    def _refuse_unreadable(self, scale: Scale | None) -> None:
        unreadable = self.values == UNREADABLE
        if not unreadable.any():
            return
        column = unreadable.argmax() % len(self.questions)
        question = self.questions[column]
        cell = self.first_unreadable[question].strip()
        sample = {cell, *self.sample(question)} - {""}
        if len(sample) > 1 and all(map(is_text, sample)):
            raise self._error(
                unreadable,
                f"{cell[:40]!r} is not an answer, and the whole column holds texts; if they are "
                "the stones' names, make it the first column, and else remove it",
            )
        if scale is None and self._seems_to_hold_counts(self.values[:, column], sample):
            raise self._error(
                unreadable,
                f"{cell[:40]!r} is not a share from 0 to 1, and the column seems to hold counts or "
                "measurements; remove it, or make it a question with yes and no for answers",
            )
        try:
            cell_value(cell, scale)
        except LogikatoError as cause:
            raise self._error(unreadable, str(cause)) from None

    def _seems_to_hold_counts(self, column: NDArray[np.float64], sample: set[str]) -> bool:
        """As opposed to a slip among shares, or to ratings whose scale was not declared."""
        all_numbers = all(is_number(cell) and "%" not in cell for cell in sample)
        mostly_shares = ((column > 0) & (column < 1)).sum() > (column == UNREADABLE).sum()
        # In a table of ratings, hardly any column can be read, except one of nothing but ones.
        readable_columns = (self.values != UNREADABLE).all(axis=0) & (self.values != 1).any(axis=0)
        return all_numbers and not mostly_shares and readable_columns.mean() >= 1 / 3

    def _resolve_marks(self, notices: list[str]) -> None:
        """Marks mean yes. Empty cells mean no only where marks are used and no is never written."""
        crosses = self.values == CROSS
        check_marks = self.values == CHECK_MARK
        if crosses.any() and check_marks.any():
            raise self._error(crosses, "beside check marks, x could mean yes or no; write which")
        marks = crosses | check_marks | (self.values == YES)
        noes = self.values == 0
        empty = self.values == EMPTY
        column_marks_only_yeses = marks.any(axis=0) & ~noes.any(axis=0)
        table_marks_only_yeses = marks.any() and not noes.any()
        unanswered = empty & ~(column_marks_only_yeses | table_marks_only_yeses)
        if unanswered.any():
            raise self._error(
                unanswered, "the cell is empty; write an answer, or mark only the yeses, with x"
            )
        if empty.any():
            notices.append(f"read marks as yes and {empty.sum():,} empty cells as no")
        self.values[marks] = 1
        self.values[empty] = 0

    def _error(self, cells: NDArray[np.bool_], message: str) -> LogikatoError:
        """The error for the first of these cells."""
        row, column = np.unravel_index(cells.argmax(), cells.shape)
        stone = self.stones[row]
        question = self.questions[column]
        if cells.sum() > 1:
            message += f" ({cells.sum():,} cells need a change)"
        return LogikatoError(
            f"{self.place(stone, question)}, {stone!r} and {question!r}: {message}"
        )
