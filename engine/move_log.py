"""The other seats' moves, for agents that ask to see them."""

import collections

import numpy as np

from ..encoding import Move
from .batch import Engine


class MoveLog:
    """Keeps, for each game and seat of `engine`, what the others have played since it last read."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._unread: dict[tuple[int, int], list[Move]] = collections.defaultdict(list)

    def forget(self, rows: np.ndarray) -> None:
        """Drop the moves of the games `rows`."""
        for row in rows.tolist():
            for seat in range(self._engine.game.players):
                self._unread.pop((row, seat), None)

    def note_actions(self, rows: np.ndarray, actions: np.ndarray) -> None:
        """Note these legal `actions`, which are about to be played in the games `rows`."""
        game = self._engine.game
        for row, action in zip(rows.tolist(), actions.tolist(), strict=True):
            view = game.view(self._engine.observations[row])
            self.note_move(row, game.move_of(view, action))

    def note_move(self, row: int, move: Move) -> None:
        """Note a `move` that is about to be played in the game `row`."""
        game = self._engine.game
        mover = int(self._engine.seats[row])
        for seat in set(range(game.players)) - {mover}:
            self._unread[row, seat].append(game.public_move(move) | {"seat": mover})

    def read(self, rows: np.ndarray) -> list[list[Move]]:
        """Return the unread moves of the seat to move in each of the games `rows`."""
        seats = self._engine.seats
        return [self._unread.pop((row, int(seats[row])), []) for row in rows.tolist()]
