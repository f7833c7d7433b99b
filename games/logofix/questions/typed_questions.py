"""What a typed question stands for. The browser, the terminal and the text parser all ask here."""

import functools
from typing import TypedDict

from ....encoding import Move, View
from ....languages import words_of
from ..catalogue.model import Catalogue
from ..catalogue.screening import Forbidden, forbidden_question, guesses
from ..display import PHRASES
from ..game import LogoFix
from .colour_names import without_colour_names
from .meanings import Meaning, Term, meanings_of
from .phrasing import ARTICLES, subject_of
from .search import FILLERS, QuestionSearch, words_not_in

# Whatever the catalogue, these words are no name of a kind of thing.
_COMMON_WORDS = FILLERS | set(
    words_of("one ones stone animal plant fruit flower stein tier pflanze frucht blume")
)


class Difference(TypedDict):
    """How a suggested question differs from what was typed, and its words to be marked."""

    note: str
    marked: list[str]


class TypedQuestions:
    """Reads typed texts as the questions of one catalogue.

    Attributes:
        meaning: A function from a text to its `Meaning`, or to None if it is not understood.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.meaning = meanings_of(catalogue).of

    @functools.cached_property
    def search(self) -> QuestionSearch:
        """The index for suggestions. It takes a moment to make."""
        return QuestionSearch(self._catalogue)

    def same_move(self, text: str, view: View) -> Move | None:
        """Return the numbered move that means the same as `text` in `view`, legal or not."""
        meaning = self.meaning(text)
        if meaning and meaning.question:
            return {"move": view["phase"], "question": meaning.question}
        if view["phase"] != "ask" or len(view["remaining"]) != 2:
            return None
        named = [
            position
            for position in view["remaining"]
            if guesses(text, self._names(view, [position]))
        ]
        return {"move": "name", "position": named[0]} if len(named) == 1 else None

    def forbidden(self, text: str, view: View) -> Forbidden | None:
        """Return why L1 forbids `text` in `view`, or None.

        Only a stone that is on the table can be named. The name of any other is a kind of thing.
        """
        picked = [pick for pick in view.get("picks", ()) if pick is not None]
        names = self._names(view, [*view["remaining"], *picked])
        verdict = forbidden_question(text, names)
        if verdict != "colour":
            return verdict
        common_words = _COMMON_WORDS.union(self.search.words, *map(words_of, names))
        return forbidden_question(without_colour_names(text, common_words), names)

    def reading(self, text: str, language: str) -> str:
        """Return in `language` how the catalogue understands `text`, or "" if it does not."""
        meaning = self.meaning(text)
        if meaning is None:
            return ""
        say = PHRASES[language]
        terms = (
            say(
                "reading negated" if term.negated else "reading term",
                question=self._catalogue.question_text(term.question, language),
            )
            for term in meaning.terms
        )
        return say("reading", terms=say(f"reading {meaning.connective or 'and'}").join(terms))

    def differences(self, text: str, questions: list[str], language: str) -> list[Difference]:
        """Return how each of the suggested `questions` differs from `text`, in `language`."""
        meaning = self.meaning(text) or Meaning(())
        subject = subject_of(text)
        return [
            self._difference(text, meaning, subject, question, language) for question in questions
        ]

    def _difference(
        self, text: str, meaning: Meaning, subject: str | None, question: str, language: str
    ) -> Difference:
        say = PHRASES[language]
        suggested = self._catalogue.question_text(question, language)
        # If all the telling words agree, then the small ones make the difference.
        for ignored in (FILLERS, ARTICLES):
            adds = words_not_in(suggested, text, ignored)
            lacks = words_not_in(text, suggested, ignored)
            if adds or lacks:
                break
        if meaning.terms == (Term(question, negated=True),):
            return {"note": say("differs opposite"), "marked": adds}
        if meaning.connective and Term(question) in meaning.terms:
            return {"note": say("differs part"), "marked": adds}
        notes = []
        if {subject, subject_of(suggested)} == {"it", "other"}:
            notes.append(say("differs subject"))
        if adds and lacks:
            notes.append(say("differs both", adds=" ".join(adds), lacks=" ".join(lacks)))
        elif adds:
            notes.append(say("differs adds", adds=" ".join(adds)))
        elif lacks:
            notes.append(say("differs lacks", lacks=" ".join(lacks)))
        return {"note": "; ".join(notes) or say("differs neither"), "marked": adds}

    def _names(self, view: View, positions: list[int]) -> list[str]:
        stones = (view["stones"][position] for position in positions)
        return [name for stone in stones for name in self._catalogue.names[stone].values()]


@functools.lru_cache(maxsize=32)
def typed_questions(game: LogoFix) -> TypedQuestions:
    """Return the one `TypedQuestions` of `game`."""
    return TypedQuestions(game.catalogue)
