"""Suggesting the catalogue's questions from what a player has typed so far."""

import bisect
import functools
import math
from collections import Counter, defaultdict
from typing import TypeVar

import snowballstemmer

from ....languages import LANGUAGES, words_of
from ..catalogue.built_in import wordings_of
from ..catalogue.model import Catalogue
from .meanings import meanings_of
from .phrasing import literal

_Key = TypeVar("_Key")
_Wording = tuple[str, frozenset[str]]  # a question, and the stems of one way to put it

MAX_MATCHES = 12
_LEAST_SHARE_OF_BEST = 0.45  # A question that scores less is not suggested.
_SHORTEST_PART = 4  # of a compound, and of a word in which a typo is forgiven
_LONGEST_COMPOUND = 30
_MOST_COMPLETIONS = 50
# What a stem is worth if the typed word only begins it, has it as a part, or misspells it.
_BEGUN = 0.7
_PART = 0.6
_TYPO = 0.6
# Factors for a stem of the question's own text, for a small word, and for one of any wording.
_OWN_WORD = 1.2
_SMALL_WORD = 0.3
_OF_ANY_WORDING = 0.5
_PREFIX_BONUS = 3  # for a question whose text begins with all that was typed

# These find a question only while nothing else has been typed.
FILLERS = frozenset(
    words_of(
        "a an the is it its s t does do can could would will you your i my we have has got of be "
        "this that which thing something some any type sort there are not no or and often "
        "usually normally typically very really object item isn doesn was if when so "
        "ist es ein eine einen einem einer der die das den dem hat kann man ich du sich etwas was "
        "wird sind nicht kein keine keinen oder und oft meistens normalerweise sehr ding art da "
        "gegenstand handelt um dabei sein wenn eher auch "
        "both they them these because beide beides beiden sie weil haben können"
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

    Attributes:
        words: The content words of all questions and wordings, folded and sorted.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        self._meanings = meanings_of(catalogue)
        self._texts: dict[str, dict[str, str]] = {language: {} for language in LANGUAGES}
        own_stems: dict[str, frozenset[str]] = {}
        wordings: set[_Wording] = set()
        words: set[str] = set()
        for question, translations in catalogue.texts.items():
            for language, text in translations.items():
                self._texts[language][question] = literal(text)
            texts = list(translations.values())
            own_stems[question] = _stems(" ".join(texts))
            for listed in wordings_of(catalogue, question).values():
                texts += listed
            wordings.update((question, _stems(text)) for text in texts)
            words.update(*map(_content_words, texts))

        # A stem's weight is its inverse document frequency.
        uses = {(question, stem) for question, stems in wordings for stem in stems}
        self._small_stems = set(map(_stem, _SMALL_WORDS))
        self._weights = {
            stem: math.log(1 + len(catalogue.questions) / count)
            for stem, count in Counter(stem for _, stem in uses).items()
        }
        for stem in self._small_stems & self._weights.keys():
            self._weights[stem] *= _SMALL_WORD

        # For each stem, what it is worth in each wording that has it, and in each such question.
        self._in_wordings: dict[str, dict[_Wording, float]] = defaultdict(dict)
        self._in_questions: dict[str, dict[str, float]] = defaultdict(dict)
        self._wording_weights: dict[_Wording, float] = {}
        for wording in wordings:
            question, stems = wording
            self._wording_weights[wording] = sum(self._weights[stem] for stem in stems)
            for stem in stems:
                worth = self._weights[stem] * (_OWN_WORD if stem in own_stems[question] else 1)
                self._in_wordings[stem][wording] = self._in_questions[stem][question] = worth

        self.words = sorted(words)
        self._by_typo_key: dict[str, list[str]] = defaultdict(list)
        for word in self.words:
            for key in _typo_keys(word):
                self._by_typo_key[key].append(word)

    def matches(self, text: str, language: str) -> list[str]:
        """Return the ids of the questions that `text` may be after, the likeliest first."""
        texts = self._texts[language]
        scores = self._scores(text)
        typed = literal(text)
        for question, words in texts.items():
            if typed and words.startswith(typed):
                scores[question] = scores.get(question, 0) + _PREFIX_BONUS
        least = _LEAST_SHARE_OF_BEST * max(scores.values(), default=0)
        ranked = sorted(
            (question for question, score in scores.items() if score >= least),
            key=lambda question: (-round(scores[question], 6), len(texts[question]), question),
        )
        meaning = self._meanings.of(text)
        meant = [term.question for term in meaning.terms] if meaning else []
        return list(dict.fromkeys(meant + ranked))[:MAX_MATCHES]

    def _scores(self, text: str) -> dict[str, float]:
        """Score mostly by the wording that fits best, and the more so the more of it was typed."""
        typed = list(dict.fromkeys(_content_words(text)))
        by_wording: Counter[_Wording] = Counter()
        by_question: Counter[str] = Counter()
        fits: dict[str, float] = {}
        for word in typed:
            likenesses = self._likenesses(word, is_last=word == typed[-1])
            in_questions = _best_worth(likenesses, self._in_questions)
            by_question.update(in_questions)
            by_wording.update(_best_worth(likenesses, self._in_wordings))
            if _stem(word) not in self._small_stems or len(typed) == 1:
                fits |= dict.fromkeys(in_questions, 0.0)
        for wording, worth in by_wording.items():
            question = wording[0]
            if question in fits:
                share_typed = min(worth / self._wording_weights[wording], 1)
                fits[question] = max(fits[question], worth * math.sqrt(share_typed))
        return {key: fit + _OF_ANY_WORDING * by_question[key] for key, fit in fits.items()}

    def _likenesses(self, word: str, is_last: bool) -> dict[str, float]:
        """The stems that a typed word may stand for, and how much each is worth."""
        if _stem(word) in self._weights:
            return {_stem(word): 1.0}
        likenesses: dict[str, float] = {}
        if len(word) <= _LONGEST_COMPOUND:
            for length in range(_SHORTEST_PART, len(word)):
                for stem in (_stem(word[:length]), _stem(word[-length:])):
                    if stem in self._weights and stem not in self._small_stems:
                        likenesses[stem] = _PART
        if is_last or len(word) >= _SHORTEST_PART:
            first = bisect.bisect_left(self.words, word)
            following = self.words[first : first + _MOST_COMPLETIONS]
            likenesses |= {_stem(whole): _BEGUN for whole in following if whole.startswith(word)}
        if not likenesses and len(word) > _SHORTEST_PART:
            close = (known for key in _typo_keys(word) for known in self._by_typo_key.get(key, ()))
            likenesses = {_stem(known): _TYPO for known in close if known[0] == word[0]}
        return likenesses


def words_not_in(text: str, compared: str, ignored: frozenset[str] = FILLERS) -> list[str]:
    """Return the words of `text`, as written, that are neither in `compared` nor `ignored`."""
    stems = set(map(_stem, words_of(compared)))
    beginnings = set(_content_words(compared)) - _SMALL_WORDS

    def is_new(word: str) -> bool:
        if (word in ignored and word not in _NEGATIONS) or _stem(word) in stems:
            return False
        return not any(word.startswith(known) or known.startswith(word) for known in beginnings)

    written = (word.strip("?!.,;:\"'„“”()") for word in text.split())
    return [word for word in written if any(map(is_new, words_of(word)))]


def _best_worth(
    likenesses: dict[str, float], table: dict[str, dict[_Key, float]]
) -> dict[_Key, float]:
    """A typed word counts once in each wording or question, as the stem that is worth most."""
    best: dict[_Key, float] = {}
    for stem, likeness in likenesses.items():
        for key, worth in table[stem].items():
            best[key] = max(best.get(key, 0), likeness * worth)
    return best


def _content_words(text: str) -> list[str]:
    # "kind" can be no filler, since a Kind is a child.
    words = " ".join(words_of(text)).replace("kind of", "").split()
    return [word for word in words if word not in FILLERS]


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(_stem, _content_words(text)))


@functools.lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    """One stem for both languages, since a keyword does not say which it is in."""
    for language in ("english", "german"):
        # A stemmer has a state, so threads must not share one.
        word = snowballstemmer.stemmer(language).stemWord(word)
    return word


def _typo_keys(word: str) -> set[str]:
    """The word, and the word less any one letter. Words that share a key differ by a typo."""
    if len(word) < _SHORTEST_PART:
        return set()
    return {word[:index] + word[index + 1 :] for index in range(len(word) + 1)}
