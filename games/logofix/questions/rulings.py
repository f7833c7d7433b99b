"""What a judge is, and the catalogue as one."""

import functools
from collections.abc import Collection, Sequence
from itertools import compress
from typing import NamedTuple, Protocol

import numpy as np

from ....encoding.words import UNAVAILABLE
from ....errors import LogikatoError
from ..catalogue.model import CLEAR_NO, CLEAR_YES, Catalogue
from .meanings import meanings_of

# Why a question is refused. A person who judges chooses among the first four.
HIDERS_REASONS = ("cannot", "not_yes_no", "colour", "names_stone")
REASONS = (*HIDERS_REASONS, "catalogue", UNAVAILABLE, "unusable", "asked", "split")


class NoRulingError(LogikatoError):
    """A judge refuses a question. `reason` is one of `REASONS`; players are told no more."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return self.detail or f"the judge refuses it ({self.reason})"


class Ruling(NamedTuple):
    """The stones that a question is true of, and those on which people would disagree."""

    yes: Collection[str]
    disputed: Collection[str] = ()


class Judge(Protocol):
    """Whoever rules on open questions."""

    at_once: int  # how many questions it can be given in as many threads

    def rule(self, text: str, catalogue: Catalogue, stones: Sequence[str]) -> Ruling:
        """Rule on `text` for these `stones` of `catalogue`, or raise `NoRulingError`."""


class CatalogueJudge:
    """Rules on a catalogue's questions in any wording, negated, or two joined by and/or."""

    at_once = 1

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._meanings = meanings_of(catalogue)

    @functools.cached_property
    def _rows(self) -> dict[str, int]:
        return {
            name.casefold(): row
            for row, names in enumerate(self._catalogue.names.values())
            for name in names.values()
        }

    def row_of(self, catalogue: Catalogue, stone: str) -> int | None:
        """Return the judge's row for a stone of any `catalogue`, or None for an unknown name."""
        if catalogue is self._catalogue:
            return catalogue.stones.index(stone)
        return self._rows.get(catalogue.stone_name(stone).casefold())

    def rule(self, text: str, catalogue: Catalogue, stones: Sequence[str]) -> Ruling:
        meaning = self._meanings.of(text)
        if meaning is None:
            raise NoRulingError("catalogue")
        rows = [self.row_of(catalogue, stone) for stone in stones]
        if None in rows:
            raise NoRulingError("cannot", "the catalogue does not know one of the stones")
        columns = [self._catalogue.questions.index(term.question) for term in meaning.terms]
        negated = np.array([term.negated for term in meaning.terms])
        agreement = self._catalogue.agreement[np.array(rows, int)][:, columns]
        join = np.max if meaning.connective == "or" else np.min
        says_yes = join((agreement > 0.5) != negated, axis=1)
        share = join(np.where(negated, 1 - agreement, agreement), axis=1)
        is_disputed = (share > CLEAR_NO) & (share < CLEAR_YES)
        return Ruling(set(compress(stones, says_yes)), set(compress(stones, is_disputed)))
