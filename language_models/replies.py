"""Finding the choice in a free-form reply, in English or German, whatever the game.

A reply can be long and comes from outside, so every repetition in the patterns is bounded.
"""

import itertools
import json
import re
import unicodedata
from collections import deque
from collections.abc import Container, Iterable, Iterator

from ..encoding import Move

MAX_REPLY_CHARACTERS = 100_000
_MOST_QUESTIONS = 20

_START_OF_THOUGHTS = re.compile(r"<(?:think|thinking|thought|reasoning)>|\[THINK\]")
_END_OF_THOUGHTS = re.compile(r"</(?:think|thinking|thought|reasoning)>|\[/THINK\]")
# An answer that is marked as such: \boxed{50}, <answer>50</answer>, or "Answer: 50".
_MARKED_ANSWER = re.compile(
    r"\\boxed\{(?P<boxed>[^\n]{1,300})\}"
    r"|<(?:answer|move)>\s{0,9}(?P<tagged>[^<]{1,300})<"
    r"|\b(?:(?:move|answer|action|choice|zug|antwort|wahl)(?: is\b| ist\b|[*_ ]{0,4}[:=])"
    r"|(?:question|frage)[*_ ]{0,4}:)"
    r"[*_:\s]{0,9}(?P<announced>[^\n]{1,300})",
    re.IGNORECASE,
)
_BRACKETED_NUMBER = re.compile(r"\[ ?(\d{1,9}) ?\]")
_LEADING_NUMBER = re.compile(r"\A[\s*_`#(]{0,9}(\d{1,9})[.:)][*_]{0,2} +\D")
# A number that is no part of a word, a tile's code, a negative number or a decimal fraction.
_NUMBER = re.compile(r"(?<![\w+#-])(?<!\d[.,])\d{1,9}(?![\w+#]|[.,]\d)")
_LONE_NUMBER = re.compile(r"\W{0,9}\d{1,9}\W{0,9}")
_JSON_OBJECT = re.compile(r"\{[^{}]{1,500}\}")

_SENTENCE = re.compile(r'([^.!?:\n"„“”()\[\]]*)([.!?:\n"„“”()\[\]]|\Z)')
# A sentence that opens so is a question even without a question mark.
_QUESTION_OPENING = re.compile(
    r"\W{0,9}(?:(?:is|does|can|has) it|(?:can|would) you|(?:ist|hat|kann) es|kann man) ",
    re.IGNORECASE,
)
# A sentence that opens so is the player's own thought, and no question about the game's things.
_THOUGHT_OPENING = re.compile(
    r" (?:what|which|why|how|who|where|should|shall|i|not|maybe"
    r"|was|welche[mnrs]?|warum|wie|wer|wo|soll|ich|nicht|vielleicht) (?!it )"
)

# A quotation, a word, or any other sign.
_TOKEN = re.compile(r""""[^"\n]{0,600}"|[„“][^“”\n]{0,600}[“”]|[\w'\u2019+#-]+|\S|\n""")
_NEGATION = re.compile(r"not|never|cannot|\w+n['\u2019]t|dont|wont|nicht|nie|niemals|kein\w*")
# Two words in a row, of which the second rejects what follows it.
_EXCLUSION = re.compile(
    r"(?s:.*) (?:neither|nor|weder|except|excluding|avoid|ausser|statt|anstatt|keinesfalls)"
    r"|instead of|(?:rather|other) than|(?:anything|everything|all|any) but"
)
_END_OF_CLAUSE = re.compile(r"[.!?;,\n]|but|because|since|so|sondern|aber|weil|denn")
_NEGATION_REACH = 4  # In "[50] is not good", the negation comes this many tokens after "[".


def without_thoughts(reply: str) -> str:
    """Return `reply` without the reasoning that a model puts between tags such as `<think>`."""
    after_thoughts = _END_OF_THOUGHTS.split(reply)[-1]
    return _START_OF_THOUGHTS.split(after_thoughts)[0].strip()


def passages(reply: str) -> Iterator[str]:
    """Yield where to look for the choice, the surest place first.

    That is the last marked answer, then any numbers on lines of their own, then the whole reply.
    """
    reply = without_thoughts(reply)
    marked_answers = _MARKED_ANSWER.findall(reply)
    if marked_answers:
        yield "".join(marked_answers[-1])  # Only one of the groups is not empty.
    lines = [line.strip() for line in reply.splitlines()]
    lone_numbers = [line for line in lines if _LONE_NUMBER.fullmatch(line)]
    if lone_numbers:
        yield " ".join(lone_numbers)
    yield reply


def sentences(passage: str) -> list[tuple[str, str]]:
    """Return the texts between punctuation, quotation marks and brackets, each with its end."""
    return _SENTENCE.findall(passage)


def questions_in(passage: str) -> list[str]:
    """Return the first sentences of `passage` that read as yes-or-no questions."""
    questions = (
        f"{text}?" if end == "?" else text
        for text, end in sentences(passage)
        if _is_question(text, end)
    )
    return [text.strip(" \t*_`'->") for text in itertools.islice(questions, _MOST_QUESTIONS)]


def without_questions(passage: str) -> str:
    """Return `passage` with its questions blanked out, so that nothing in them counts as a move."""
    return "".join(
        _blanked(text) + end if _is_question(text, end) else text + end
        for text, end in sentences(passage)
    )


def _blanked(text: str) -> str:
    """As long as `text`, so that places in a passage stay the same, and still one word."""
    return "x" * len(text)


def _is_question(text: str, end: str) -> bool:
    if end != "?" and not _QUESTION_OPENING.match(text):
        return False
    words = plain(text)
    return len(words.split()) > 1 and not words[1].isdigit() and not _THOUGHT_OPENING.match(words)


def affirmed(passage: str) -> str:
    """Return `passage` with all that it rejects blanked out, as in "not 50" or "50 is not good".

    A negation within quotation marks or a question belongs to that, and rejects nothing.
    """
    letters = list(passage)
    recent_tokens: deque[re.Match[str]] = deque(maxlen=_NEGATION_REACH)  # of the current clause
    previous_word = ""
    is_rejecting = False
    for token in _TOKEN.finditer(without_questions(passage)):
        word = token[0].casefold()
        rejected = [token]
        if _EXCLUSION.fullmatch(f"{previous_word} {word}"):
            is_rejecting = True
        elif _END_OF_CLAUSE.fullmatch(word):
            recent_tokens.clear()
            is_rejecting = False
        elif _NEGATION.fullmatch(word):
            rejected += recent_tokens
            is_rejecting = True
        if is_rejecting:
            for match in rejected:
                letters[match.start() : match.end()] = _blanked(match[0])
        recent_tokens.append(token)
        previous_word = word
    return "".join(letters)


def stated_in_json(passage: str, kinds: Container[str]) -> list[int | Move]:
    """Return what JSON objects in `passage` state.

    That is a move of one of these `kinds`, or a number under the key "move" or "action".
    """
    choices: list[int | Move] = []
    for candidate in _JSON_OBJECT.findall(passage):
        try:
            fields = json.loads(candidate)
        except (ValueError, RecursionError):
            continue
        stated = str(fields.get("move", fields.get("action")))
        if stated in kinds:
            choices.append(fields)
        elif _LONE_NUMBER.fullmatch(stated):
            choices += numbers_in(stated)
    return choices


def labels_in(passage: str) -> list[int]:
    """Return the numbers written as in a list of moves: "[7]" anywhere, or else "7." in front."""
    labels = _BRACKETED_NUMBER.findall(passage) or _LEADING_NUMBER.findall(passage)
    return [int(label) for label in labels]


def numbers_in(passage: str) -> list[int]:
    """Return the whole numbers that stand alone in `passage`."""
    return [int(number) for number in _NUMBER.findall(passage)]


def plain(text: str) -> str:
    """Return the words of `text` without case, accents or punctuation, each between spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    unaccented = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(["", *re.findall(r"[^\W_]+", unaccented), ""])


def mentions(words: str, phrases: Iterable[str]) -> bool:
    """Return whether `words`, a `plain` text, holds one of the `phrases` as whole words."""
    return any(plain(phrase) in words for phrase in phrases)
