"""Own words in an engine's games, whose states have no room for them."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from ..encoding import Position, View
from ..encoding.words import Action, WordPosition, checked_words
from ..threads import in_threads
from .batch import Engine
from .move_log import MoveLog


class OpenQuestionStates:
    """For a game that `takes_words`: a position beside each of the engine's games, on demand."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._positions: dict[int, WordPosition] = {}

    def forget(self, rows: np.ndarray) -> None:
        for row in rows.tolist():
            self._positions.pop(row, None)

    def position(self, row: int) -> WordPosition:
        if row not in self._positions:
            self._positions[row] = cast(WordPosition, Position(self._engine.game, 0))
        self._positions[row].states = self._engine.states[row : row + 1]
        return self._positions[row]

    def shown_to(self, agent: Any, rows: np.ndarray) -> dict[str, list[View]]:
        """What an agent that `speaks` gets besides its observations."""
        if not getattr(agent, "speaks", False):
            return {}
        return {"view": [self.position(row).view() for row in rows.tolist()]}

    def play_words(
        self, rows: np.ndarray, chosen: Sequence[Any], log: MoveLog | None
    ) -> dict[int, Action]:
        """Have the judge rule on those of `chosen` that are texts, and play them as one step.

        Returns the actions by row. An illegal text raises an error and changes no game.
        """
        pairs = zip(rows.tolist(), chosen, strict=False)
        texts = {row: checked_words(text) for row, text in pairs if isinstance(text, str)}
        if not (positions := {row: self.position(row) for row in texts}):
            return {}
        at_once = next(iter(positions.values())).rulings_at_once
        rulings = in_threads(lambda row: positions[row].ruled(texts[row]), texts, at_once)
        actions, rewards = dict(zip(texts, rulings, strict=True)), []
        for row, position in positions.items():
            if log:
                log.tell(row, position.to_move or 0, position.describe(actions[row]))
            position.play(actions[row])
            rewards.append(position.rewards)
        states = np.concatenate([position.states for position in positions.values()])
        self._engine.set_up(np.array(list(texts)), states, rewards)
        return actions


def numbered(rows: np.ndarray, chosen: Sequence[Any]) -> tuple[np.ndarray, list[Any]]:
    """The games in which no words were chosen, and their actions."""
    said = [at for at, action in enumerate(chosen[: len(rows)]) if isinstance(action, str)]
    return np.delete(rows, said), [each for each in chosen if not isinstance(each, str)]
