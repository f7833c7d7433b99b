"""What a typed question stands for. The browser, the terminal and the text parser all ask here."""

import functools

from ....encoding import Move, View
from ....languages import LANGUAGES
from ..catalogue.model import Catalogue
from ..catalogue.screening import Forbidden, forbidden_question, guesses
from ..display import PHRASES
from ..game import LogoFix
from .meanings import Meaning, Term, meanings_of
from .search import QuestionSearch


class TypedQuestions:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.meaning = meanings_of(catalogue).of
        self._stone_names = tuple(name for id in catalogue.stones for name in self._names(id))

    @functools.cached_property
    def search(self) -> QuestionSearch:
        return QuestionSearch(self._catalogue)

    def same_move(self, text: str, view: View) -> Move | None:
        """The numbered move that means the same as the text, legal or not."""
        if (meaning := self.meaning(text)) and meaning.question:
            return {"move": view["phase"], "question": meaning.question}
        last_two = view["remaining"] if len(view["remaining"]) == 2 else []
        named = [at for at in last_two if guesses(text, self._names(view["stones"][at]))]
        if len(named) == 1 and view["phase"] == "ask":
            return {"move": "name", "position": named[0]}
        return None

    def forbidden(self, text: str) -> Forbidden | None:
        return forbidden_question(text, self._stone_names)

    def reading(self, text: str, language: str) -> str:
        """How the catalogue understands a text, for the player to check; empty if it does not."""
        if (meaning := self.meaning(text)) is None:
            return ""
        say = PHRASES[language]
        terms = (
            say(
                "reading negated" if negated else "reading term",
                question=self._catalogue.question_text(id, language),
            )
            for id, negated in meaning.terms
        )
        return say("reading", terms=say(f"reading {meaning.connective or 'and'}").join(terms))

    def differences(self, text: str, questions: list[str], language: str) -> list[dict]:
        """For each suggested question a `note` on how it differs, and its words to be `marked`."""
        meaning = self.meaning(text) or Meaning(())
        return [self._difference(text, meaning, question, language) for question in questions]

    def _difference(self, text: str, meaning: Meaning, question: str, language: str) -> dict:
        words = self.search.difference(text, question, language)
        kinds = [kind for kind in words if words[kind]]
        key = "both" if len(kinds) == 2 else next(iter(kinds), "neither")
        if meaning.terms == (Term(question, negated=True),):
            key = "opposite"
        elif meaning.connective and Term(question) in meaning.terms:
            key = "part"
        fields = {kind: " ".join(each) for kind, each in words.items()}
        note = PHRASES[language](f"differs {key}", **fields)
        return {"note": note, "marked": words["adds"]}

    def _names(self, stone: str) -> list[str]:
        return [self._catalogue.stone_name(stone, language) for language in LANGUAGES]


@functools.lru_cache(maxsize=32)
def typed_questions(game: LogoFix) -> TypedQuestions:
    return TypedQuestions(game.catalogue)
