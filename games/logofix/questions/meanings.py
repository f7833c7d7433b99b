"""What a question in everyday words means in the catalogue's terms, where that is beyond doubt."""

import functools
import itertools
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from ....languages import LANGUAGES
from ..catalogue.built_in import wordings_of
from ..catalogue.model import Catalogue
from . import phrasing
from .phrasing import ARTICLES, IS_IT_A, IT, NOT

_CONNECTIVES = {"and": "and", "und": "and", "or": "or", "oder": "or"}
_MOST_CONNECTIVES = 4
_MOST_WORDS = 40
_MOST_SHARED_WORDS = 6  # that one half of a joined question may borrow from the other
_IS_IT = {"en": ["is", "it"], "de": ["ist", "es"]}
_VERBS = ("is", "can", "has", "ist", "kann", "hat")
_THAN = ("than", "als", "wie")


class Term(NamedTuple):
    """One of the catalogue's questions, or its negation."""

    question: str
    negated: bool = False


class Meaning(NamedTuple):
    """One term, or two that are joined by "and" or "or"."""

    terms: tuple[Term, ...]
    connective: str | None = None

    @property
    def question(self) -> str | None:
        """The catalogue's question that has this very meaning, if one has."""
        term = self.terms[0]
        return None if self.connective or term.negated else term.question


# A key that two questions share has None, and so stands for neither.
_Table = dict[Hashable, Term | None]


class Meanings:
    """Looks a text up among the wordings of a catalogue's questions."""

    def __init__(self, catalogue: Catalogue) -> None:
        texts = []
        wordings = []
        for question, translations in catalogue.texts.items():
            texts += [(text, Term(question)) for text in translations.values()]
            for kind, listed in wordings_of(catalogue, question).items():
                if kind != "near":
                    wordings += [(text, Term(question, kind == "opposite")) for text in listed]
        self._by_text = _table((phrasing.literal(text), term) for text, term in texts)
        # A question's own text counts for more than another question's wording.
        self._by_form = _table(_form_entries(wordings)) | _table(_form_entries(texts))

    def of(self, text: str) -> Meaning | None:
        """Return the meaning of `text`, or None unless all of it is understood."""
        literal = phrasing.literal(text)
        term = self._by_text.get(literal)
        if literal and term:
            return Meaning((term,))
        if not literal or literal.count(" ") >= _MOST_WORDS:
            return None
        for language in dict.fromkeys(phrasing.language_of(text, tie) for tie in LANGUAGES):
            singular = phrasing.in_the_singular(text, language)
            reader = _Reader(self._by_form, language, is_plural=False)
            meaning = reader.meaning(text)
            if not meaning and singular != literal:
                reader = reader._replace(is_plural=True)
                meaning = reader.meaning(singular) or reader.meaning(text)
            if meaning:
                return meaning
        return None


class _Reader(NamedTuple):
    """Reads texts of one language. If they may be in the plural, number makes no difference."""

    table: _Table
    language: str
    is_plural: bool

    def meaning(self, text: str) -> Meaning | None:
        words = phrasing.spelled_out(text, self.language)
        term = self._term([words])
        if term:
            return Meaning((term,))
        joints = [index for index, word in enumerate(words) if word in _CONNECTIVES]
        if len(joints) > _MOST_CONNECTIVES:
            return None
        for joint in joints:
            terms = self._two_terms(words[:joint], words[joint + 1 :])
            if terms:
                return Meaning(terms, _CONNECTIVES[words[joint]])
        return None

    def _two_terms(self, left: list[str], right: list[str]) -> tuple[Term, Term] | None:
        """Either half may lean on the other: "made of wood or metal", "eat or wear it"."""
        has_subject = IT[self.language] in right[:3]
        is_ambiguous = NOT in left and NOT not in right and not has_subject  # "not A or B"
        if not left or not right or is_ambiguous:
            return None
        endings = (right[len(right) - length :] for length in range(min(len(right), 5)))
        first = self._term(left + ending for ending in endings)
        if first is None:
            return None
        candidates = [opening + right for opening in _shared_openings(left, right)]
        if has_subject or right[0] in _VERBS:
            candidates.insert(0, right)
        second = self._term(candidates)
        return (first, second) if second else None

    def _term(self, candidates: Iterable[list[str]]) -> Term | None:
        """The term of the first of `candidates` that is understood."""
        for words in candidates:
            for question in _completions(words, self.language):
                term = self._exact_term(question)
                if term:
                    return term
                term = self._exact_term(_without_negation(question))
                if term:
                    return term._replace(negated=not term.negated)
        return None

    def _exact_term(self, words: list[str]) -> Term | None:
        form = phrasing.form_of(words, self.language)
        if not form:
            return None
        forms = phrasing.singular_forms(form, self.language) if self.is_plural else [form]
        return next(filter(None, map(self.table.get, forms)), None)


def meanings_of(catalogue: Catalogue) -> Meanings:
    """Return the `Meanings` of `catalogue`, which are made once for each catalogue object."""
    # Catalogues count as equal even if their wordings differ.
    return _cached_meanings(catalogue, id(catalogue))


@functools.lru_cache(maxsize=8)
def _cached_meanings(catalogue: Catalogue, identity: int) -> Meanings:
    return Meanings(catalogue)


def _table(entries: Iterable[tuple[Hashable, Term]]) -> _Table:
    table: _Table = {}
    for key, term in entries:
        table[key] = term if table.get(key, term) == term else None
    return table


def _form_entries(texts: list[tuple[str, Term]]) -> Iterator[tuple[Hashable, Term]]:
    """Each text's form, with its term."""
    for text, term in texts:
        language = phrasing.language_of(text)
        form = phrasing.form_of(phrasing.spelled_out(text, language), language)
        yield form, term
        if form[:3] in IS_IT_A:  # People leave the article out.
            yield form[:2] + form[3:], term


def _completions(words: list[str], language: str) -> Iterator[list[str]]:
    """The words, and the question that they abbreviate, as "edible" and "has wings" do."""
    yield words
    if not words or IT[language] in words:
        return
    if words[0] in _VERBS:
        yield [words[0], IT[language], *words[1:]]
    else:
        yield _IS_IT[language] + words


def _shared_openings(left: list[str], right: list[str]) -> list[list[str]]:
    """The beginnings of a question's first half that its second may share, the longest first."""
    words = [word for word in left if word != NOT][: _MOST_SHARED_WORDS + 1]
    shortest = 2
    if right[0] in ARTICLES:  # In "bigger than a cat or a bird", the bird is a yardstick.
        shortest = next((count for count, word in enumerate(words, 1) if word in _THAN), shortest)
    return [words[:length] for length in reversed(range(shortest, len(words)))]


def _without_negation(words: list[str]) -> list[str]:
    """No words, unless there is just one negation, and it covers the whole question."""
    first_half = list(itertools.takewhile(lambda word: word not in _CONNECTIVES, words))
    if words.count(NOT) != 1 or NOT not in first_half[1:]:
        return []
    return [word for word in words if word != NOT]
