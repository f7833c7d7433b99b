"""A game's host: what people are told about it, and what they may type."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..encoding import Game, Move, View
from ..errors import IllegalActionError
from ..languages import LANGUAGES
from ..phrases import SHARED_PHRASES, Texts
from ..rendering.captions import joined, player_name
from . import JsonObject
from .refusal import BrokenRuleError, RefusalError

Outcome = JsonObject
"""What came of a move, as JSON.

Under `results` it may have lines for the whole table, such as how a vote or a round ended. Each
line is a list of `Sentence`. All other keys are the game's own.
"""

Sentence = JsonObject
"""A phrase that is chosen but not yet worded: its key under `phrase`, and its fields.

The host chooses a sentence once, and the terminal and the page each fill in the fields in their own
way. The field `player` is a seat, and a field whose name ends in `_by_seat` has a number for each
seat. If `player` is the reader, the page uses the key with " (you)" appended.
"""


class Picture(NamedTuple):
    """The file of a picture, as the server sends it."""

    content: bytes
    media_type: str


class Typed(NamedTuple):
    """What a typed text may mean.

    Attributes:
        moves: The moves that it may mean, legal or not, the likeliest first.
        certain: Whether it surely means the first of them.
        refusal: The rule that the text itself breaks, if any.
        differences: Empty, or for each move a `note` on how it differs from the text.
        remark: A note on the text as a whole.
    """

    moves: list[Move]
    certain: bool = False
    refusal: RefusalError | None = None
    differences: Sequence[Mapping[str, Any]] = ()
    remark: str = ""


class Host(ABC):
    """Serves one config to people, in the browser and in the terminal.

    A host works from one seat's views alone, so nothing that it says can give a secret away.

    Attributes:
        game: The config that is played.
        phrases: The game's phrases. The server hands them to the page as `phrases/GAME.js`.
    """

    phrases = SHARED_PHRASES

    def __init__(self, game: Game) -> None:
        self.game = game

    # What the page is told before a game.

    def materials(self) -> JsonObject:
        """Return all that the page needs besides views. It is the same for every deal."""
        return {"rules": self.rules(), **self.pieces()}

    def rules(self) -> JsonObject:
        """Return the config's options without any path, and its `rule_texts` under `texts`."""
        config = self.game.config
        private = config.file_option, *config.file_settings
        options = {key: value for key, value in config.rules().items() if key not in private}
        return options | {"texts": self.rule_texts}

    @functools.cached_property
    def rule_texts(self) -> dict[str, Texts]:
        """Each rule in all languages, by its number in the manual."""
        texts: dict[str, Texts] = {}
        for language in LANGUAGES:
            for number, text in self.rules_in_words(language).items():
                texts.setdefault(number, {})[language] = text
        return texts

    def rules_in_words(self, language: str) -> dict[str, str]:
        """Return the rules by their numbers. By default they are those that a prompt states."""
        return self.game.spec.wording().rules(self.game, language)

    @abstractmethod
    def pieces(self) -> JsonObject:
        """Return the names of the playing pieces, and whatever else the game's board needs."""

    @staticmethod
    @abstractmethod
    def picture(name: str) -> Picture | None:
        """Return the picture of a playing piece, or None if no piece has this `name`."""

    @property
    def notices(self) -> Sequence[str]:
        """What was left out or assumed when the playing material was read."""
        return ()

    # What a seat is told during a game.

    @property
    def has_facts(self) -> bool:
        """Whether agents are told something that people are shown only on request."""
        return False

    def facts(self, observation: np.ndarray) -> object:
        """Return what `has_facts` refers to, read from a seat's observation, ready for JSON."""
        return None

    def levels(self) -> dict[str, str]:
        """Return the shipped agents that the lobby offers as "easy", "medium" and "hard".

        A newcomer starts against the easy one, so it should make for a lively game.
        """
        return {}

    def cautions(self, view: View) -> JsonObject:
        """Return what the seat to move is warned of: moves that are legal but bound to fail."""
        return {}

    def refusal(self, error: IllegalActionError, view: View, move: Move) -> RefusalError:
        """Return the `error` of an illegal `move` in words for the player who sees `view`."""
        fallback = SHARED_PHRASES.in_all_languages("house rule refusal", reason=error.reason)
        return BrokenRuleError(error.rule, self.rule_texts.get(error.rule, fallback))

    @abstractmethod
    def outcome(self, move: Move, before: View, after: View) -> Outcome:
        """Return what came of a move, given one seat's views before and after it."""

    # The terminal, and the page's question box.

    @abstractmethod
    def outcome_text(self, outcome: Outcome, language: str) -> str:
        """Return the part of an outcome that belongs on the mover's line, or an empty text."""

    def result_lines(self, outcome: Outcome, language: str) -> list[str]:
        """Return the outcome's `results` as lines of text."""
        return [
            " ".join(self._sentence_text(sentence, language) for sentence in line)
            for line in outcome.get("results", ())
        ]

    def _sentence_text(self, sentence: Sentence, language: str) -> str:
        fields = {name: self.field_text(name, value, language) for name, value in sentence.items()}
        return self.phrases[language](sentence["phrase"], **fields)

    def field_text(self, name: str, value: Any, language: str) -> object:
        """Return one field of a `Sentence` as a text shows it. A game adds its own fields."""
        if name == "player":
            return player_name(value, language)
        if name.endswith("_by_seat"):
            numbers = enumerate(value)
            return joined(*(f"{player_name(seat, language)} ({count})" for seat, count in numbers))
        return value

    @abstractmethod
    def typing_hint(self, view: View, language: str) -> str:
        """Return what the seat to move, which sees `view`, may type in the terminal."""

    @abstractmethod
    def typed_moves(self, text: str, view: View, language: str) -> Typed:
        """Return what `text` may mean, typed by the seat that sees `view`."""


def host_of(game: Game) -> Host:
    """Return a new host for `game`."""
    return game.spec.host(game)


def sentence(phrase: str, **fields: object) -> Sentence:
    """Return the `Sentence` that has this key and these fields."""
    return {"phrase": phrase, **fields}
