"""The other seats' moves, for agents that ask to see them."""

import collections

import numpy as np

from ..encoding import Move
from .batch import Engine


class MoveLog:
    """Keeps, per game and seat, what the others have played since that seat last looked."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._unread: dict[tuple[int, int], list[Move]] = collections.defaultdict(list)

    def forget(self, rows: np.ndarray) -> None:
        for row in rows.tolist():
            for seat in range(self._engine.game.players):
                self._unread.pop((row, seat), None)

    def note(self, rows: np.ndarray, actions: np.ndarray) -> None:
        """Call it before these legal actions are played."""
        engine, game = self._engine, self._engine.game
        for row, action in zip(rows.tolist(), actions.tolist(), strict=True):
            view = game.view(engine.observations[row])
            self.tell(row, view["seat"], game.move_of(view, action))

    def tell(self, row: int, mover: int, move: Move) -> None:
        game = self._engine.game
        for seat in set(range(game.players)) - {mover}:
            self._unread[row, seat].append(game.public_move(move) | {"seat": mover})

    def read(self, rows: np.ndarray) -> list[list[Move]]:
        """For the seat to move in each of these games."""
        seats = self._engine.seats
        return [self._unread.pop((row, int(seats[row])), []) for row in rows.tolist()]
