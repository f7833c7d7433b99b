"""What serving a game to people needs beyond `Game`."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np

from ..encoding import Game, Move, View
from ..errors import IllegalActionError
from ..languages import LANGUAGES
from ..rendering.words import Phrases
from .refusal import RefusalError, Texts, broken_rule


class Picture(NamedTuple):
    content: bytes
    media_type: str


class Host(ABC):
    secret_moves: frozenset[str] = frozenset()
    """Of these kinds of move, other seats learn only that one was made."""

    rule_texts: Phrases

    def __init__(self, game: Game) -> None:
        self.game = game

    @property
    def has_facts(self) -> bool:
        """Whether agents are told something that people are shown only on request."""
        return False

    def facts(self, observation: np.ndarray) -> Any:
        return None

    def rules(self) -> dict[str, Any]:
        """The config, without paths."""
        config = self.game.config
        hidden = config.file_option, *config.file_settings
        return {key: value for key, value in config.rules().items() if key not in hidden}

    def materials(self) -> dict[str, Any]:
        """All that the page needs besides views: the same for every deal."""
        return {"rules": self.rules(), **self.pieces()}

    def refusal(self, error: IllegalActionError, view: View, move: Move) -> RefusalError:
        """The broken rule, in words for a player."""
        return broken_rule(error.rule, in_all_languages(self.rule_texts, error.rule))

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
    def outcome_text(self, outcome: dict[str, Any], language: str) -> str: ...


class Typed(NamedTuple):
    """The moves that a typed text may mean, likeliest first. If `certain`, it means the first."""

    moves: list[Move]
    certain: bool = False
    refusal: RefusalError | None = None


def host_of(game: Game) -> Host:
    return game.spec.host(game)


def in_all_languages(phrases: Phrases, key: str) -> Texts:
    return {language: phrases(key, language) for language in LANGUAGES}
