"""Suggesting the catalogue's questions from what a player has typed so far."""

import bisect
import functools
import math
from collections import Counter, defaultdict
from typing import TypeVar

import snowballstemmer

from ....languages import LANGUAGES, words_of
from ..catalogue.model import Catalogue
from .meanings import meanings_of
from .phrasing import literal

_Key = TypeVar("_Key")

MAX_MATCHES = 12
_LEAST_SHARE_OF_BEST = 0.45
_SHORTEST_PART = 4  # of a compound, and of a word in which a typo is forgiven
_BEGUN, _PART, _TYPO = 0.7, 0.6, 0.6  # what such a likeness is worth beside an equal stem
_MOST_COMPLETIONS = 50
_OF_ANY_WORDING = 0.5
_OWN_WORD = 1.2  # one that the question itself has, beside one of its other wordings
_SMALL_WORD = 0.3
# These find a question only while nothing else has been typed.
_FILLERS = frozenset(
    words_of(
        "a an the is it its s t does do can could would will you your i my we have has got of be "
        "this that which thing something some any type sort there are not no or and often "
        "usually normally typically very really object item isn doesn was if when so "
        "ist es ein eine einen einem einer der die das den dem hat kann man ich du sich etwas was "
        "wird sind nicht kein keine keinen oder und oft meistens normalerweise sehr ding art da "
        "gegenstand handelt um dabei sein wenn eher auch"
    )
)
_NEGATIONS = frozenset(words_of("not no isn doesn t nicht kein keine keinen"))
# These only tell apart questions that another word has found.
_SMALL_WORDS = frozenset(
    words_of(
        "in on at to for with by from as than up out into one made make use used find found get "
        "go see people person like need needs other come comes put "
        "im ins auf am an zu zum zur für mit von vom aus als wie damit darauf drauf darin gemacht "
        "machen macht findet finden gibt braucht benutzt gehört menschen andere kommt geht steht"
    )
)


class QuestionSearch:
    """Compares stems with those of all of a question's wordings, and weighs rare ones most.

    It completes words, takes compounds apart and forgives a typo.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._meanings = catalogue, meanings_of(catalogue)
        self._texts: dict[str, dict[str, str]] = {language: {} for language in LANGUAGES}
        own_stems: dict[str, set[str]] = {}
        wordings: list[tuple[str, frozenset[str]]] = []
        words: set[str] = set()
        for id in catalogue.questions:
            texts = [catalogue.question_text(id, language) for language in LANGUAGES]
            for language, text in zip(LANGUAGES, texts, strict=True):
                self._texts[language][id] = literal(text)
            own_stems[id] = set(map(_stem, _telling(" ".join(texts))))
            texts += (text for listed in catalogue.wordings_of(id).values() for text in listed)
            telling = [_telling(text) for text in dict.fromkeys(texts)]
            words.update(*telling)
            wordings += [(id, each) for each in {frozenset(map(_stem, each)) for each in telling}]
        spread = Counter(stem for _, stem in {(id, s) for id, stems in wordings for s in stems})
        count, self._small = len(catalogue.questions), {_stem(word) for word in _SMALL_WORDS}
        self._weights = {
            stem: math.log(1 + count / times) * (_SMALL_WORD if stem in self._small else 1)
            for stem, times in spread.items()
        }
        self._wordings = [(id, sum(map(self._weights.__getitem__, s))) for id, s in wordings]
        # For each stem, what it is worth in each wording that has it, and in each such question.
        self._in_wordings: dict[str, dict[int, float]] = defaultdict(dict)
        self._in_questions: dict[str, dict[str, float]] = defaultdict(dict)
        for place, (id, stems) in enumerate(wordings):
            for stem in stems:
                worth = self._weights[stem] * (_OWN_WORD if stem in own_stems[id] else 1)
                self._in_wordings[stem][place] = self._in_questions[stem][id] = worth
        self._words = sorted(words)
        self._misspelt: dict[str, list[str]] = defaultdict(list)
        for word in self._words:
            for shortened in _less_one_letter(word):
                self._misspelt[shortened].append(word)

    def exact(self, text: str) -> str | None:
        """The question with the same meaning, in any language."""
        meaning = self._meanings.of(text)
        return meaning.question if meaning else None

    def matches(self, text: str, language: str) -> list[str]:
        """The likeliest questions first."""
        scores, begun = self._scores(text), literal(text)
        for id, words in self._texts[language].items():
            if begun and words.startswith(begun):
                scores[id] = scores.get(id, 0) + 3
        least, texts = _LEAST_SHARE_OF_BEST * max(scores.values(), default=0), self._texts[language]
        ranked = sorted(scores, key=lambda id: (-round(scores[id], 6), len(texts[id]), id))
        meant = [term.question for term in getattr(self._meanings.of(text), "terms", ())]
        found = dict.fromkeys([*meant, *(id for id in ranked if scores[id] >= least)])
        return list(found)[:MAX_MATCHES]

    def difference(self, text: str, question: str, language: str) -> dict[str, list[str]]:
        """The telling words that only the question has, and those that only the text has."""
        own = self._catalogue.question_text(question, language)
        return {"adds": _words_not_in(own, text), "lacks": _words_not_in(text, own)}

    def _scores(self, text: str) -> dict[str, float]:
        """Mostly by the wording that fits best, and the more so the more of it was typed."""
        typed = list(dict.fromkeys(_telling(text)))
        by_wording: dict[int, float] = defaultdict(float)
        by_question: dict[str, float] = defaultdict(float)
        found: set[str] = set()
        for word in typed:
            likenesses = self._likenesses(word, word == typed[-1])
            for place, value in _best_worth(likenesses, self._in_wordings).items():
                by_wording[place] += value
            for id, value in (best := _best_worth(likenesses, self._in_questions)).items():
                by_question[id] += value
            if _stem(word) not in self._small or len(typed) == 1:
                found.update(best)
        fits = dict.fromkeys(found, 0.0)
        for place, value in by_wording.items():
            id, whole = self._wordings[place]
            if id in found:
                fits[id] = max(fits[id], value * math.sqrt(min(value / whole, 1)))
        return {id: fit + _OF_ANY_WORDING * by_question[id] for id, fit in fits.items()}

    def _likenesses(self, word: str, is_last: bool) -> dict[str, float]:
        """The stems that a typed word may stand for."""
        if (stem := _stem(word)) in self._weights:
            return {stem: 1.0}
        likenesses: dict[str, float] = {}
        for cut in range(_SHORTEST_PART, len(word)):
            parts = {_stem(word[:cut]), _stem(word[-cut:])} if len(word) <= 30 else set()
            likenesses |= dict.fromkeys(parts & self._weights.keys() - self._small, _PART)
        if is_last or len(word) >= _SHORTEST_PART:
            first = bisect.bisect_left(self._words, word)
            later = self._words[first : first + _MOST_COMPLETIONS]
            likenesses |= {_stem(each): _BEGUN for each in later if each.startswith(word)}
        if not likenesses and len(word) > _SHORTEST_PART:
            close = (each for key in _less_one_letter(word) for each in self._misspelt.get(key, ()))
            likenesses = {_stem(each): _TYPO for each in close if each[0] == word[0]}
        return likenesses


def _best_worth(
    likenesses: dict[str, float], table: dict[str, dict[_Key, float]]
) -> dict[_Key, float]:
    """A word counts once in each place, as the stem that is worth most there."""
    best: dict[_Key, float] = {}
    for stem, likeness in likenesses.items():
        worth = {key: likeness * value for key, value in table[stem].items()}
        best = (
            best | worth | {key: max(best[key], worth[key]) for key in best.keys() & worth.keys()}
        )
    return best


def _telling(text: str) -> list[str]:
    words = " ".join(words_of(text)).replace("kind of", "").split()  # a Kind is a child
    return [word for word in words if word not in _FILLERS]


@functools.lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    """One stem for both languages, since a keyword does not say which it is in."""
    for language in ("english", "german"):
        word = snowballstemmer.stemmer(language).stemWord(word)  # a stemmer has a state
    return word


def _less_one_letter(word: str) -> set[str]:
    """Two words that share one of these differ by a typo."""
    if len(word) < _SHORTEST_PART:
        return set()
    return {word[:index] + word[index + 1 :] for index in range(len(word) + 1)}


@functools.lru_cache(maxsize=256)
def _written_words(text: str) -> list[tuple[str, list[str]]]:
    """Each word as it is written, and folded."""
    written = (word.strip("?!.,;:\"'„“”()") for word in text.split())
    return [(word, words_of(word)) for word in written]


def _words_not_in(text: str, other: str) -> list[str]:
    """As they are written in `text`."""
    stems = set(map(_stem, words_of(other)))
    beginnings = set(_telling(other)) - _SMALL_WORDS

    def is_new(word: str) -> bool:
        if (word in _FILLERS and word not in _NEGATIONS) or _stem(word) in stems:
            return False
        return not any(word.startswith(each) or each.startswith(word) for each in beginnings)

    return [word for word, folded in _written_words(text) if any(map(is_new, folded))]
