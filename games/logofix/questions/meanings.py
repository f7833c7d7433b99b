"""What a question in everyday words means in the catalogue's terms, where that is beyond doubt."""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from ....languages import LANGUAGES
from ..catalogue.model import Catalogue
from .phrasing import NOT, form_of, language_of, literal, spelled_out

_CONNECTIVES = {"and": "and", "und": "and", "or": "or", "oder": "or"}
_MOST_CONNECTIVES = 4
_MOST_WORDS = 40
_SUBJECTS = {"en": "it", "de": "es"}
_IS_IT = {"en": ["is", "it"], "de": ["ist", "es"]}
_VERBS = ("is", "can", "has", "ist", "kann", "hat")
_ARTICLES = ("a", "an", "the", "ein", "eine")
_THAN = ("than", "als", "wie")

_Form = tuple[str, ...]


class Term(NamedTuple):
    question: str
    negated: bool = False


class Meaning(NamedTuple):
    """One of the catalogue's questions, or two that are joined by "and" or "or"."""

    terms: tuple[Term, ...]
    connective: str | None = None

    @property
    def question(self) -> str | None:
        """The catalogue's question that has this very meaning, if one has."""
        first, *others = self.terms
        return None if others or first.negated else first.question


class Meanings:
    def __init__(self, catalogue: Catalogue) -> None:
        self._literal: dict[str, Term | None] = {}
        own: dict[_Form, Term | None] = {}
        other: dict[_Form, Term | None] = {}
        for id in catalogue.questions:
            for text in {catalogue.question_text(id, each) for each in LANGUAGES}:
                _enter(self._literal, literal(text), Term(id))
                _enter_forms(own, text, Term(id))
            wordings = catalogue.wordings_of(id)
            for kind in ("same", "opposite"):
                for text in wordings.get(kind, ()):
                    _enter_forms(other, text, Term(id, kind == "opposite"))
        self._forms = other | own

    def of(self, text: str) -> Meaning | None:
        """None unless the whole text is understood."""
        if not (words := literal(text)):
            return None
        if term := self._literal.get(words):
            return Meaning((term,))
        if words.count(" ") >= _MOST_WORDS:
            return None
        for language in dict.fromkeys(language_of(text, each) for each in LANGUAGES):
            spelled = spelled_out(text, language)
            if term := self._term(spelled, language):
                return Meaning((term,))
            if meaning := self._joined(spelled, language):
                return meaning
        return None

    def _term(self, words: list[str], language: str) -> Term | None:
        for completed in _completions(words, language):
            if term := self._forms.get(form_of(completed, language)):
                return term
            affirmed = _affirmed(completed)
            if affirmed and (term := self._forms.get(form_of(affirmed, language))):
                return term._replace(negated=not term.negated)
        return None

    def _joined(self, words: list[str], language: str) -> Meaning | None:
        joints = [index for index, word in enumerate(words) if word in _CONNECTIVES]
        for joint in joints if len(joints) <= _MOST_CONNECTIVES else ():
            halves = words[:joint], words[joint + 1 :]
            if all(halves) and (terms := self._both(*halves, language)):
                return Meaning(terms, _CONNECTIVES[words[joint]])
        return None

    def _both(self, left: list[str], right: list[str], language: str) -> tuple[Term, Term] | None:
        """Either half may lean on the other: "made of wood or metal", "eat or wear it"."""
        if NOT in left and NOT not in right and _SUBJECTS[language] not in right[:3]:
            return None  # "not A or B" may negate A alone, or both
        endings = (left + right[start:] for start in range(len(right), max(len(right) - 5, 0), -1))
        first = self._first_term(endings, language)
        second = first and self._first_term(_with_openings(left, right, language), language)
        return (first, second) if first and second else None

    def _first_term(self, candidates: Iterator[list[str]], language: str) -> Term | None:
        return next(filter(None, (self._term(words, language) for words in candidates)), None)


@functools.lru_cache(maxsize=8)
def _kept(catalogue: Catalogue, _: int) -> Meanings:
    return Meanings(catalogue)


def meanings_of(catalogue: Catalogue) -> Meanings:
    """Made once for each catalogue object: equal catalogues may differ in their wordings."""
    return _kept(catalogue, id(catalogue))


def _completions(words: list[str], language: str) -> Iterator[list[str]]:
    """The words, and the questions that they abbreviate: "edible", "has wings"."""
    yield words
    if words and _SUBJECTS[language] not in words:
        is_verb = words[0] in _VERBS
        yield [words[0], _SUBJECTS[language], *words[1:]] if is_verb else _IS_IT[language] + words


def _with_openings(left: list[str], right: list[str], language: str) -> Iterator[list[str]]:
    """The second half of a question, after each opening of the first that it may share."""
    if right[0] in _VERBS or _SUBJECTS[language] in right[:3]:
        yield right
    opening, shortest = [word for word in left if word != NOT][:7], 2
    if right[0] in _ARTICLES:  # in "bigger than a cat or a bird", the bird is a yardstick
        shortest = next((n for n, word in enumerate(opening, 1) if word in _THAN), shortest)
    yield from (opening[:length] + right for length in range(len(opening) - 1, shortest - 1, -1))


def _affirmed(words: list[str]) -> list[str] | None:
    """Without the negation, if there is just one and it covers the whole question."""
    head = list(itertools.takewhile(lambda word: word not in _CONNECTIVES, words))
    if words.count(NOT) != 1 or NOT not in head[1:]:
        return None
    return [word for word in words if word != NOT]


def _enter_forms(table: dict[_Form, Term | None], text: str, term: Term) -> None:
    language = language_of(text)
    form = form_of(spelled_out(text, language), language)
    _enter(table, form, term)
    if form[:3] in (("is", "it", "a"), ("ist", "es", "ein")):
        _enter(table, form[:2] + form[3:], term)


def _enter(table: dict, key: object, term: Term) -> None:
    """What two questions share stands for neither."""
    table[key] = term if table.get(key, term) == term else None
