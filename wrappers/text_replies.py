"""Finding the choice in a free-form reply, whatever the game."""

import itertools
import json
import re
import unicodedata
from collections.abc import Container, Iterator
from typing import Any

MAX_REPLY_CHARACTERS = 100_000

_MARKED = re.compile(
    r"\\boxed\{(?P<boxed>[^\n]{1,300})\}"
    r"|<(?:answer|move)>\s{0,9}(?P<tagged>[^<]{1,300})<"
    r"|\b(?:(?:move|answer|action|choice|zug|antwort|wahl)(?: is\b| ist\b|[*_ ]{0,4}[:=])"
    r"|(?:question|frage)[*_ ]{0,4}:)"
    r"[*_:\s]{0,9}(?P<announced>[^\n]{1,300})",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"\[ ?(\d{1,9}) ?\]")
_LEADING = re.compile(r"\A[\s*_`#(]{0,9}(\d{1,9})[.:)][*_]{0,2} +\D")
_NUMBER = re.compile(r"(?<![\w+#-])(?<!\d[.,])\d{1,9}(?![\w+#]|[.,]\d)")
_LONE_NUMBER = re.compile(r"\W{0,9}\d{1,9}\W{0,9}")
_OBJECT = re.compile(r"\{[^{}]{1,500}\}")
_SENTENCE = re.compile(r'([^.!?:\n"„“”()\[\]]*)([.!?:\n"„“”()\[\]]|\Z)')
_MOST_QUESTIONS = 20
_OPENING = re.compile(
    r"\W{0,9}(?:(?:is|does|can|has) it|(?:can|would) you|(?:ist|hat|kann) es|kann man) ",
    re.IGNORECASE,
)
# A sentence that opens so is the player's own thought, and no question about the game's things.
_MUSING = re.compile(
    r" (?:what|which|why|how|who|where|should|shall|i|not|maybe"
    r"|was|welche[mnrs]?|warum|wie|wer|wo|soll|ich|nicht|vielleicht) (?!it )"
)
_PIECE = re.compile(r""""[^"\n]{0,600}"|[„“][^“”\n]{0,600}[“”]|[\w'\u2019+#-]+|\S|\n""")
_NEGATION = re.compile(r"not|never|cannot|\w+n['\u2019]t|dont|wont|nicht|nie|niemals|kein\w*")
_EXCLUSION = re.compile(
    r"neither|nor|weder|except|excluding|avoid|ausser|statt|anstatt|keinesfalls"
)
_EXCLUDING_PAIRS = {
    *(("instead", "of"), ("rather", "than"), ("other", "than")),
    *((word, "but") for word in ("anything", "everything", "all", "any")),
}
_ENDS_A_CLAUSE = re.compile(r"[.!?;,\n]|but|because|since|so|sondern|aber|weil|denn")
_REACH_BACK = 4  # in "[50] is not good", the negation comes so many pieces after the number


def without_thoughts(reply: str) -> str:
    return reply.rpartition("</think>")[2].partition("<think>")[0].strip()


def passages(reply: str) -> Iterator[str]:
    """Where to look, surest first: a marked answer, a number on a line of its own, everything."""
    reply = without_thoughts(reply)
    if marked := list(_MARKED.finditer(reply)):
        yield next(group for group in marked[-1].groups() if group)
    lines = [line.strip() for line in reply.splitlines()]
    if lone := [line for line in lines if _LONE_NUMBER.fullmatch(line)]:
        yield " ".join(lone)
    yield reply


def sentences(passage: str) -> list[tuple[str, str]]:
    """The pieces between punctuation, quotation marks and brackets, each with what ends it."""
    return _SENTENCE.findall(passage)


def questions_in(passage: str) -> list[str]:
    """The first sentences that read as yes-or-no questions."""
    asked = (
        text + "?" * (end == "?") for text, end in sentences(passage) if _is_question(text, end)
    )
    return [text.strip(" \t*_`'->") for text in itertools.islice(asked, _MOST_QUESTIONS)]


def without_questions(passage: str) -> str:
    """So that a number within a question is not taken for a move."""
    return "".join(
        end if _is_question(text, end) else text + end for text, end in sentences(passage)
    )


def _is_question(text: str, end: str) -> bool:
    words = plain(text) if end == "?" or _OPENING.match(text) else ""
    return len(words.split()) > 1 and not words[1].isdigit() and not _MUSING.match(words)


def affirmed(passage: str) -> str:
    """The passage without what it rejects, such as the 50 in "not 50" or "50 is not good".

    A negation within quotation marks or a question belongs to that, and rejects nothing.
    """
    masked = "".join(
        "x" * len(text) + end if _is_question(text, end) else text + end
        for text, end in sentences(passage)
    )
    letters, clause, rejecting, before = list(passage), list[re.Match[str]](), False, ""
    for piece in _PIECE.finditer(masked):
        word, struck = piece[0].casefold(), [piece]
        if (before, word) in _EXCLUDING_PAIRS or _EXCLUSION.fullmatch(word):
            rejecting = True
        elif _ENDS_A_CLAUSE.fullmatch(word):
            clause, rejecting = [], False
        elif _NEGATION.fullmatch(word):
            struck, rejecting = [*clause[-_REACH_BACK:], piece], True
        for each in struck if rejecting else ():
            letters[each.start() : each.end()] = "x" * len(each[0])
        clause, before = [*clause[-_REACH_BACK:], piece], word
    return "".join(letters)


def stated_in_json(passage: str, kinds: Container[str]) -> list[Any]:
    """Moves as `describe` gives them, and numbers under the key "action" or "move"."""
    choices: list[Any] = []
    for candidate in _OBJECT.findall(passage):
        try:
            fields = json.loads(candidate)
        except (ValueError, RecursionError):
            continue
        stated = fields.get("move", fields.get("action"))
        if isinstance(stated, str) and stated in kinds:
            choices.append(fields)
        elif _LONE_NUMBER.fullmatch(str(stated)):
            choices += numbers_in(str(stated))
    return choices


def labels_in(passage: str) -> list[int]:
    """Numbers written as in a list of moves: "[7]" anywhere, or else "7." at the start."""
    return [int(number) for number in _BRACKETED.findall(passage) or _LEADING.findall(passage)]


def numbers_in(passage: str) -> list[int]:
    """Whole numbers that stand alone."""
    return [int(number) for number in _NUMBER.findall(passage)]


def plain(text: str) -> str:
    """The words without case, accents or punctuation, and a space on both sides of each."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(["", *re.findall(r"[^\W_]+", unaccented), ""])


def mentions(words: str, *phrases: str) -> bool:
    """Whether the `plain` text `words` holds one of the phrases."""
    return any(wanted in words for wanted in map(plain, phrases) if wanted.strip())
