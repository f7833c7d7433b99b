"""What serving a game to people needs beyond `Game`."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..encoding import Game, Move, View
from ..errors import IllegalActionError
from ..languages import LANGUAGES
from ..phrases import SHARED_PHRASES
from ..rendering.words import Phrases, player_name
from .refusal import RefusalError, Texts, broken_rule

_say = Phrases(
    {"house": ("This move is not allowed: {reason}.", "Dieser Zug ist nicht erlaubt: {reason}.")}
)


class Picture(NamedTuple):
    content: bytes
    media_type: str


class Host(ABC):
    phrases = SHARED_PHRASES

    def __init__(self, game: Game) -> None:
        self.game = game

    @property
    def has_facts(self) -> bool:
        """Whether agents are told something that people are shown only on request."""
        return False

    def facts(self, observation: np.ndarray) -> Any:
        return None

    def cautions(self, view: View) -> dict[str, Any]:
        """What the seat to move is warned of: moves that are legal but bound to fail."""
        return {}

    @property
    def notices(self) -> Sequence[str]:
        """What was left out or assumed when the playing material was read."""
        return ()

    def rules_in_words(self, language: str) -> dict[str, str]:
        """By their numbers in the manual."""
        return self.game.spec.wording().rules(self.game, language)

    @functools.cached_property
    def rule_texts(self) -> dict[str, Texts]:
        words = {language: self.rules_in_words(language) for language in LANGUAGES}
        return {key: {each: words[each][key] for each in LANGUAGES} for key in words["en"]}

    def rules(self) -> dict[str, Any]:
        """The config, without paths, and under `texts` its rules in words."""
        config = self.game.config
        hidden = config.file_option, *config.file_settings
        options = {key: value for key, value in config.rules().items() if key not in hidden}
        return options | {"texts": self.rule_texts}

    def materials(self) -> dict[str, Any]:
        """All that the page needs besides views: the same for every deal."""
        return {"rules": self.rules(), **self.pieces()}

    def refusal(self, error: IllegalActionError, view: View, move: Move) -> RefusalError:
        """The broken rule, in words for a player."""
        texts = self.rule_texts.get(error.rule)
        return broken_rule(
            error.rule, texts or in_all_languages(_say, "house", reason=error.reason)
        )

    @staticmethod
    @abstractmethod
    def picture(name: str) -> Picture | None:
        """A picture of a playing piece; None if there is no such piece."""

    @abstractmethod
    def pieces(self) -> dict[str, Any]:
        """The names and pictures of the pieces."""

    @abstractmethod
    def outcome(self, move: Move, before: View, after: View) -> dict[str, Any]:
        """What came of a move, worked out from one seat's views alone."""

    @abstractmethod
    def typing_hint(self, view: View, language: str) -> str: ...

    @abstractmethod
    def typed_moves(self, text: str, view: View, language: str) -> "Typed": ...

    @abstractmethod
    def outcome_text(self, outcome: dict[str, Any], language: str) -> str:
        """The part of an outcome that belongs on the mover's line."""

    def result_lines(self, outcome: dict[str, Any], language: str) -> list[str]:
        """The part that is the whole table's, such as how a vote or a round ended."""
        return []


class Typed(NamedTuple):
    """The moves that a typed text may mean, likeliest first. If `certain`, it means the first.

    `differences` may have, for each move, a `note` on how it differs from the text.
    """

    moves: list[Move]
    certain: bool = False
    refusal: RefusalError | None = None
    differences: Sequence[dict[str, Any]] = ()
    remark: str = ""  # on the text as a whole


def host_of(game: Game) -> Host:
    return game.spec.host(game)


def by_seat(numbers: Sequence[int], language: str) -> str:
    """Such as "Player 0: 3, Player 1: 5"."""
    return ", ".join(f"{player_name(seat, language)}: {n}" for seat, n in enumerate(numbers))


def in_all_languages(phrases: Phrases, key: str, **fields: object) -> Texts:
    return {language: phrases(key, language, **fields) for language in LANGUAGES}
