"""Moves in a player's own words in an engine's games, whose states have no room for words."""

from collections.abc import Mapping
from typing import cast

import numpy as np

from ..encoding import Position
from ..encoding.words import Action, WordPosition, checked_words
from ..threads import in_threads
from .batch import Engine
from .move_log import MoveLog


class OpenQuestionStates:
    """Keeps a `WordPosition` beside each game of an `engine` whose game `takes_words`."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._positions: dict[int, WordPosition] = {}

    def clear(self) -> None:
        """Forget all that has been said."""
        self._positions.clear()

    def position(self, row: int) -> WordPosition:
        """Return the position of the game `row`, with its current state."""
        if row not in self._positions:
            self._positions[row] = cast(WordPosition, Position(self._engine.game, 0))
        self._positions[row].states = self._engine.states[row : row + 1]
        return self._positions[row]

    def play(self, texts: Mapping[int, str], log: MoveLog | None) -> dict[int, Action]:
        """Have the judge rule on the `texts` of some games, and play them as one step.

        Returns the actions by row, and notes them in `log`. An illegal text changes no game.
        """
        words = {row: checked_words(text) for row, text in texts.items()}
        positions = {row: self.position(row) for row in words}
        at_once = next(iter(positions.values())).rulings_at_once
        rulings = in_threads(lambda row: positions[row].ruled(words[row]), words, at_once)
        actions = dict(zip(words, rulings, strict=True))
        for row, position in positions.items():
            if log:
                log.note_move(row, position.describe(actions[row]))
            position.play(actions[row])
        states = np.concatenate([position.states for position in positions.values()])
        rewards = [position.rewards for position in positions.values()]
        self._engine.set_up(list(words), states, rewards)
        return actions
