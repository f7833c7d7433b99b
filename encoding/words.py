"""Moves in a player's own words. They have no action number, and no place in an observation."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from ..errors import IllegalActionError
from ..languages import printable
from .game import Move
from .position import Position

SAY = "say"  # the kind of move that has a player's `text`
UNAVAILABLE = "unavailable"  # why a person's words are refused while their judge is down
MAX_SAID_LENGTH = 200

Action = int | Move
"""What records hold: an action's number, or the move itself if it has none."""


class WordPosition(Position, ABC):
    """What `Position(game)` gives if the game `takes_words`.

    `play` also takes words, on which the config's judge then rules, and moves without a number.
    Views have `may_say`, and under `refused` the words that were refused since the last move.
    """

    @property
    @abstractmethod
    def judging_seat(self) -> int | None:
        """The seat that rules on words, if a person sits there."""

    @property
    @abstractmethod
    def rulings_at_once(self) -> int:
        """For how many games the config's judge can rule at the same time."""

    @abstractmethod
    def ruled(self, text: str, by_seat: bool = False, kept_in: Path | None = None) -> Action:
        """Return the action for the words `text`, with their ruling or their refusal.

        This may wait for a language model, whose rulings are stored in the file `kept_in`. With
        `by_seat`, the ruling is left to the `judging_seat`.

        Raises:
            ModelError: If that model cannot be asked.
        """

    @abstractmethod
    def unnumbered_moves(self) -> list[Move]:
        """Return some moves of a seat that has no numbered action now. An agent plays the first."""


def checked_words(text: Any) -> str:
    """Return `text` on one line and without control characters, if it is fit to be a move."""
    is_short = isinstance(text, str) and len(text) <= 10 * MAX_SAID_LENGTH
    words = printable(text).strip() if is_short else ""
    if not 0 < len(words) <= MAX_SAID_LENGTH:
        reason = f"own words are a text of 1 to {MAX_SAID_LENGTH} characters, not {text!r:.60}"
        raise IllegalActionError("words", reason)
    return words
