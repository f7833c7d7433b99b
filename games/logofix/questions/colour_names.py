"""Names such as "golden retriever", whose colour word does not ask about a colour."""

import re
from collections.abc import Container

from ....languages import words_of
from ..catalogue.screening import forbidden_question
from .phrasing import ARTICLES

# After these words, a noun is something other than the hidden thing: a yardstick or a place.
_POINTING_ELSEWHERE = frozenset(
    words_of("than as like in on at near from als wie im am vom beim zum bei auf an neben")
)
# After these words, a noun is a part of the hidden thing, and its colour is the thing's.
_POINTING_AT_PARTS = frozenset(
    words_of("have has got with wear wears covered of hat haben mit trägt tragen aus besitzt")
)


def without_colour_names(text: str, common_words: Container[str]) -> str:
    """Return `text` without the colour words that are part of a name.

    Such a word stands before a noun, and that noun is either something other than the hidden
    thing ("bigger than a blue whale"), or says what the thing is without being one of the folded
    `common_words`. So "a golden retriever" is a name, and "a yellow fruit" asks for a colour.
    """
    written = re.findall(r"[^\W_]+", text)
    words = ["".join(words_of(word)) for word in written]
    for index, word in enumerate(words[:-1]):
        if forbidden_question(word, ()) != "colour":
            continue
        before = [word for word in words[:index] if word not in ARTICLES]
        if not _POINTING_AT_PARTS.isdisjoint(before):
            continue
        if words[index + 1] in _POINTING_ELSEWHERE | {"or", "and", "oder", "und"}:
            continue  # The colour stands alone, as in "as red as blood".
        # A noun must follow an article and a colour. German marks one by a capital, and English
        # a plural one by its ending.
        is_before_noun = (
            index == 0
            or words[index - 1] in ARTICLES
            or (index > 1 and words[index - 2] in ("a", "an"))  # a great white shark
            or written[index + 1].istitle()
            or ("are" in before and words[index + 1].endswith("s"))
        )
        is_elsewhere = not _POINTING_ELSEWHERE.isdisjoint(before[-1:])
        if is_elsewhere or (is_before_noun and words[index + 1] not in common_words):
            written[index] = "x"
    return " ".join(written)
