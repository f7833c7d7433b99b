"""What a judge is, and the catalogue as one."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from ....errors import LogikatoError
from ....languages import LANGUAGES
from ..catalogue.model import CLEAR_NO, CLEAR_YES, Catalogue
from .meanings import meanings_of

HIDERS_REASONS = ("cannot", "not_yes_no", "colour", "names_stone")
REASONS = (*HIDERS_REASONS, "catalogue", "unavailable", "unusable", "asked", "split")


class NoRulingError(LogikatoError):
    """A judge refuses a question. `reason` is one of `REASONS`; players are told no more."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail

    def __str__(self) -> str:
        return self.detail or f"the judge refuses it ({self.reason})"


class Ruling(NamedTuple):
    """The stones that a question is true of, and those on which people would disagree."""

    yes: Collection[str]
    disputed: Collection[str] = ()


class Judge(Protocol):
    at_once: int  # how many questions it can be given in as many threads

    def rule(self, text: str, catalogue: Catalogue, stones: Sequence[str]) -> Ruling:
        """For these stones of `catalogue`. Raises `NoRulingError`."""


class CatalogueJudge:
    """Rules on a catalogue's questions in any wording, negated, or two joined by and/or."""

    at_once = 1

    def __init__(self, catalogue: Catalogue) -> None:
        self._own, self._meanings = catalogue, meanings_of(catalogue)
        self._rows = {
            catalogue.stone_name(id, language).casefold(): row
            for row, id in enumerate(catalogue.stones)
            for language in LANGUAGES
        }

    def row_of(self, catalogue: Catalogue, stone: str) -> int | None:
        """Another catalogue's stone is known by its name."""
        if catalogue is self._own:
            return catalogue.stones.index(stone)
        return self._rows.get(catalogue.stone_name(stone).casefold())

    def rule(self, text: str, catalogue: Catalogue, stones: Sequence[str]) -> Ruling:
        if (meaning := self._meanings.of(text)) is None:
            raise NoRulingError("catalogue")
        rows = [row for stone in stones if (row := self.row_of(catalogue, stone)) is not None]
        if len(rows) < len(stones):
            raise NoRulingError("cannot", "the catalogue does not know one of the stones")
        columns = [self._own.questions.index(term.question) for term in meaning.terms]
        negated = np.array([term.negated for term in meaning.terms])
        shares = self._own.agreement[np.ix_(rows, columns)]
        joined = np.max if meaning.connective == "or" else np.min
        says_yes = joined((shares > 0.5) != negated, axis=1)
        share = joined(np.where(negated, 1 - shares, shares), axis=1)
        disputed = (share > CLEAR_NO) & (share < CLEAR_YES)
        return Ruling(
            *({stones[at] for at in np.flatnonzero(each).tolist()} for each in (says_yes, disputed))
        )
