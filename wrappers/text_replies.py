"""Finding the choice in a free-form reply, whatever the game."""

import json
import re
import unicodedata
from collections.abc import Container, Iterator
from typing import Any

MAX_REPLY_CHARACTERS = 100_000

_MARKED = re.compile(
    r"\\boxed\{(?P<boxed>[^\n]{1,300})\}"
    r"|<(?:answer|move)>\s{0,9}(?P<tagged>[^<]{1,300})<"
    r"|\b(?:move|answer|action|choice|zug|antwort|wahl)(?: is\b| ist\b|[*_ ]{0,4}[:=])"
    r"[*_:\s]{0,9}(?P<announced>[^\n]{1,300})",
    re.IGNORECASE,
)
_BRACKETED = re.compile(r"\[ ?(\d{1,9}) ?\]")
_LEADING = re.compile(r"\A[\s*_`#(]{0,9}(\d{1,9})[.:)][*_]{0,2} +\D")
_NUMBER = re.compile(r"(?<![\w+#-])(?<!\d[.,])\d{1,9}(?![\w+#]|[.,]\d)")
_LONE_NUMBER = re.compile(r"\W{0,9}\d{1,9}\W{0,9}")
_OBJECT = re.compile(r"\{[^{}]{1,500}\}")


def passages(reply: str) -> Iterator[str]:
    """Where to look, surest first: a marked answer, a number on a line of its own, everything."""
    reply = reply.rpartition("</think>")[2].partition("<think>")[0].strip()
    if marked := list(_MARKED.finditer(reply)):
        yield next(group for group in marked[-1].groups() if group)
    lines = [line.strip() for line in reply.splitlines()]
    if lone := [line for line in lines if _LONE_NUMBER.fullmatch(line)]:
        yield " ".join(lone)
    yield reply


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
