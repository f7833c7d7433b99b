"""The languages in which games are shown and catalogues are written."""

import re
import unicodedata
from typing import Literal, get_args

from .errors import unknown

Language = Literal["en", "de"]
LANGUAGES: tuple[str, ...] = get_args(Language)
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def check_language(language: str) -> None:
    if language not in LANGUAGES:
        raise unknown("language", language, LANGUAGES)


def printable(text: str) -> str:
    """`text` on one line, without control characters, escapes or changes of writing direction."""
    spaced = " ".join(text.split())
    return "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def words_of(text: str) -> list[str]:
    """In lower case, with umlauts spelled out, so that "Räder?" and "raeder" are one word."""
    folded = unicodedata.normalize("NFKC", text).casefold().translate(_UMLAUTS)
    return re.findall(r"[^\W_]+", folded)
