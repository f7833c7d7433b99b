"""Many games for self-play, in which the learner may hold every seat."""

from typing import Any

import numpy as np

from ..encoding import GameLike
from .batch import as_actions
from .kernels import CALLER
from .seat_batch import SeatBatch


class LockstepBatch(SeatBatch):
    """Each `play` is one decision in every game, so that all players infer in large batches.

    It takes the arguments of `SeatBatch`. Where a game draws the opponent `"self"`, the learner
    holds all seats. Forced moves are always skipped, and an illegal action is an error.

    Attributes:
        earned: The rewards of each game and seat, since the deal or since the caller cleared them.
    """

    _plays_itself = True

    def __init__(self, config: GameLike, num_games: int, **options: Any) -> None:
        super().__init__(config, num_games, on_illegal="raise", skip_forced=True, **options)
        self.earned = self.table.earned

    def waiting(self) -> np.ndarray:
        """Return the games in which the learner is to move."""
        return np.flatnonzero(self._movers() == CALLER)

    def decisions(self, rows: np.ndarray) -> dict[str, Any]:
        """Return the `observation` and `action_mask` of the seat to move in the games `rows`."""
        self._encode(self.engine.checked_rows(rows))
        return self.observations(rows)

    def play(self, actions: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Play `actions` in the games `rows`, and one move wherever an opponent is to move.

        Returns the games that have ended.
        """
        rows = self.engine.checked_rows(rows)
        opponents_rows = np.flatnonzero(self._movers() != CALLER)
        self.table.step(rows, self._packed_actions(rows, as_actions(actions, len(rows))))
        self.table.take_turns(opponents_rows)
        moved = np.union1d(rows, opponents_rows)
        self._play_without_inference(moved)
        finished = moved[self.engine.seats[moved] < 0]
        if self._opponents.keeps_scores:
            self._opponents.record(finished)
        return finished

    def _movers(self) -> np.ndarray:
        return self.table.seating[self.engine.all_rows, self.engine.seats]

    def _play_until_first_decision(self, rows: np.ndarray) -> None:
        self._play_without_inference(rows)

    def _play_without_inference(self, rows: np.ndarray) -> None:
        while len(rows):
            rows = self.table.take_turns(rows, ask_teams=False)
