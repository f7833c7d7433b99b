"""The moves of LogoFix that a language model's reply names, in words of any language."""

import functools
import itertools

from ....encoding import Move, View
from ....encoding.words import SAY
from ....language_models.replies import mentions, plain, questions_in, sentences, without_questions
from ..game import LogoFix
from ..questions.typed_questions import typed_questions
from . import PHRASES
from .commentary import answer_key

_MOST_QUOTED = 20  # Two are enough to make a reply unusable.
_LONGEST_QUESTION = 1_000


def moves_named(game: LogoFix, view: View, passage: str, legal: list[Move]) -> list[Move]:
    """Return the moves, legal or not, that `passage` gives in words."""
    phase = view["phase"]
    if phase == "vote":
        words = plain(passage)
        return [
            {"move": "vote", "yes": yes}
            for yes in (True, False)
            if mentions(words, PHRASES.synonyms(f"reply {answer_key(yes)}"))
        ]
    if phase in ("ask", "reason"):
        questions = _questions_named(game, view, passage, legal)
        if questions or phase == "reason":
            return questions
        passage = without_questions(passage)  # "Is it bigger than a dog?" names no dog.
    kind = "name" if phase == "ask" else phase
    return [{"move": kind, "position": position} for position in _stones_named(game, view, passage)]


def _stones_named(game: LogoFix, view: View, passage: str) -> list[int]:
    """The positions whose name occurs, other than inside a longer one as "bear" in "teddy bear"."""
    names = [
        (plain(name), position)
        for position, stone in enumerate(view["stones"])
        for name in game.catalogue.names[stone].values()
    ]
    words = plain(passage)
    positions = []
    for name, position in sorted(names, key=lambda pair: -len(pair[0])):
        if name.strip() and name in words:
            words = words.replace(name, " | ")
            positions.append(position)
    return positions


def _questions_named(game: LogoFix, view: View, passage: str, legal: list[Move]) -> list[Move]:
    """The questions that `passage` quotes, gives by id, or asks in other words."""
    typed = typed_questions(game)
    asked = questions_in(passage)
    candidates = asked or [passage[:_LONGEST_QUESTION]]
    move_by_text = {text: typed.same_move(text, view) for text in candidates}
    quoted = _quoted_questions(game, passage)
    words = plain(passage)
    if not quoted and not any(move_by_text.values()) and words.strip():
        quoted = [question for question in game.catalogue.questions if plain(question) == words]
    moves = [{"move": view["phase"], "question": question} for question in quoted]
    own_words = asked or list(filter(typed.meaning, candidates))
    if view.get("may_say") and own_words and not any(move in legal for move in moves):
        # Whatever is no legal numbered move goes to the judge, whose refusal costs nothing.
        moves = []
        for text in own_words:
            if move_by_text[text] not in legal:
                move_by_text[text] = {"move": SAY, "text": text}
    for move in move_by_text.values():
        if move and move not in moves:
            moves.append(move)
    return moves


def _quoted_questions(game: LogoFix, passage: str) -> list[str]:
    """The questions whose text ends a sentence of `passage`, unless it is joined to another."""
    joining_words = tuple(map(plain, PHRASES.synonyms("reply joining")))
    parts = [plain(text).lstrip() for text, _ in sentences(passage)]
    words = " " + "".join(parts)
    sentence_ends = sorted(set(itertools.accumulate(map(len, parts), initial=1)))
    quoted = []
    for end in sentence_ends:
        # Of the texts that end here, the longest counts.
        for length, question_by_text in _questions_by_length(game):
            start = end - length
            if start >= 0 and words[start:end] in question_by_text:
                if not words.endswith(joining_words, 0, start + 1):
                    quoted.append(question_by_text[words[start:end]])
                break
    return list(dict.fromkeys(quoted))[:_MOST_QUOTED]


@functools.lru_cache(maxsize=32)
def _questions_by_length(game: LogoFix) -> list[tuple[int, dict[str, str]]]:
    """The questions by their `plain` texts, grouped by the length of those, the longest first."""
    by_length: dict[int, dict[str, str]] = {}
    for question, texts in game.catalogue.texts.items():
        for text in map(plain, texts.values()):
            if text.strip():
                by_length.setdefault(len(text), {}).setdefault(text, question)
    return sorted(by_length.items(), reverse=True)
