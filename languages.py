"""The languages in which games are shown and catalogues are written."""

import re
import unicodedata
from typing import Literal, get_args

from .errors import unknown

Language = Literal["en", "de"]
LANGUAGES: tuple[str, ...] = get_args(Language)
_INVISIBLE = ("Cc", "Cf", "Cs")  # Control and format characters, and surrogates.
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def check_language(language: str) -> None:
    """Raise unless `language` is one of `LANGUAGES`."""
    if language not in LANGUAGES:
        raise unknown("language", language, LANGUAGES)


def printable(text: str) -> str:
    """`text` on one line, without control characters, escapes or changes of writing direction."""
    spaced = " ".join(text.split())
    return "".join(letter for letter in spaced if unicodedata.category(letter) not in _INVISIBLE)


def words_of(text: str) -> list[str]:
    """The words of `text` in lower case, with umlauts spelled out: "Räder?" gives "raeder"."""
    folded = unicodedata.normalize("NFKC", text).casefold().translate(_UMLAUTS)
    return re.findall(r"[^\W_]+", folded)
