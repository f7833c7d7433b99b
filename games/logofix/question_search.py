"""Finding the catalogue's questions from what a player has typed so far."""

import difflib
import math
from collections import Counter

from ...languages import LANGUAGES, words_of
from .catalogue.model import Catalogue

MAX_MATCHES = 12
_LEAST_SHARE_OF_BEST = 0.5
_TYPO_LIKENESS = 0.8
_STEM = 4
# These find a question only while nothing else has been typed.
_FILLERS = {
    *("a", "an", "the", "is", "it", "its", "does", "do", "can", "you", "have", "has", "of", "in"),
    *("ist", "es", "ein", "eine", "einen", "der", "die", "das", "hat", "kann", "man"),
}


class QuestionSearch:
    """Matches words by their beginnings, forgives typos, and weighs rare words most."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._wordings = {
            language: {
                id: words_of(catalogue.question_text(id, language)) for id in catalogue.questions
            }
            for language in LANGUAGES
        }
        self._frequencies = {
            language: Counter(word for words in wordings.values() for word in set(words))
            for language, wordings in self._wordings.items()
        }

    def exact(self, text: str) -> str | None:
        """The question with this very wording, in any language."""
        typed = words_of(text)
        wordings = (entry for each in self._wordings.values() for entry in each.items())
        return next((id for id, words in wordings if words == typed), None)

    def matches(self, text: str, language: str) -> list[str]:
        """The likeliest questions first; from another language if `language` has none."""
        typed = words_of(text)
        for each in sorted(LANGUAGES, key=lambda other: other != language):
            if found := self._matches(typed, each):
                return found
        return []

    def _matches(self, typed: list[str], language: str) -> list[str]:
        wordings = self._wordings[language]
        telling = [word for word in typed if word not in _FILLERS]
        weights = [self._weights(word, language) for word in telling]
        scores = {}
        for id, words in wordings.items():
            score = sum(max((each.get(word, 0) for word in words), default=0) for each in weights)
            begins_so = " ".join(words).startswith(" ".join(typed))
            if score or begins_so:
                scores[id] = score + 3 * begins_so + 0.2 * len(set(typed) & set(words))
        least = _LEAST_SHARE_OF_BEST * max(scores.values(), default=0)
        ranked = sorted(scores, key=lambda id: (-scores[id], len(wordings[id])))
        return [id for id in ranked if scores[id] >= least][:MAX_MATCHES]

    def _weights(self, typed: str, language: str) -> dict[str, float]:
        """For each word of the catalogue that `typed` may stand for, how much it tells."""
        frequencies = self._frequencies[language]
        likeness = {word: _likeness(typed, word) for word in frequencies if word not in _FILLERS}
        if len(typed) >= _STEM and not any(likeness.values()):
            close = difflib.get_close_matches(typed, likeness, cutoff=_TYPO_LIKENESS)
            likeness = dict.fromkeys(close, 0.6)
        count = len(self._wordings[language])
        return {w: like * math.log(1 + count / frequencies[w]) for w, like in likeness.items()}


def _likeness(typed: str, word: str) -> float:
    if word.startswith(typed):
        return 1.0 if word == typed else 0.8
    inflected = len(word) >= 3 and typed.startswith(word) and len(typed) - len(word) <= 4
    return 0.6 if inflected or (len(typed) >= _STEM and typed in word) else 0.0
