"""Many games for self-play, in which the learner may hold every seat."""

from typing import Any

import numpy as np

from ..errors import check_range
from .opponents import uniform_draws
from .seat_batch import SeatBatch

SELF = "self"
# Who has the other seats of a game: the learner too, an earlier policy, or an agent.
CURRENT, EARLIER, AGENT = range(3)
_RIVAL = -1001  # a stream of chance


class LockstepBatch(SeatBatch):
    """Each `play` is one decision in every game, so that all players infer in large batches.

    `opponent` may be `"self"`, or a list with that in it. In `pool_share` of those games, the
    other seats are an earlier policy's. `earned` adds up the rewards per game and seat.
    """

    def __init__(
        self,
        config: Any,
        num_games: int,
        *,
        opponent: Any = SELF,
        pool_share: float = 0.3,
        **options: Any,
    ) -> None:
        check_range("pool_share", pool_share, 0.0, 1.0)
        self._pool_share = pool_share
        super().__init__(config, num_games, on_illegal="raise", skip_forced=True, **options)
        self.earned = np.zeros((num_games, self.game.players))
        self._rivals = np.zeros(num_games, np.int8)
        self.opponent = opponent

    @property
    def opponent(self) -> Any:
        """A new one plays from each game's next deal on, or at once in the place of an agent."""
        return self._given

    @opponent.setter
    def opponent(self, opponent: Any) -> None:
        listed = list(opponent) if isinstance(opponent, list | tuple) else [opponent]
        agents = [each for each in listed if not (isinstance(each, str) and each == SELF)]
        if agents or not listed:
            self._seat_opponents(agents)
        own_share = 1 - len(agents) / len(listed)
        self._given, self._limits = opponent, [own_share * (1 - self._pool_share), own_share]

    def waiting(self) -> tuple[np.ndarray, np.ndarray]:
        """The games in which the learner is to move, and those in which the earlier policy is."""
        own = (self._rivals == CURRENT) | (self.engine.seats == self.seats)
        return np.flatnonzero(own), np.flatnonzero(~own & (self._rivals == EARLIER))

    def decisions(self, rows: np.ndarray) -> dict[str, Any]:
        """The observation and mask of the seat to move in these games."""
        self._encode(rows)
        return self.observations(rows)

    def play(self, actions: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Play these actions, and let the agents move elsewhere. Returns the games that ended."""
        agents = np.flatnonzero((self._rivals == AGENT) & (self.engine.seats != self.seats))
        self._opponents.step(self._packed_actions(rows, actions), rows)
        self._opponents.move(agents)
        self._play_on(np.union1d(rows, agents))
        return np.flatnonzero(self.engine.seats < 0)

    def _play_opponents(self, rows: np.ndarray, rewards: np.ndarray) -> None:
        """In games that have just been dealt."""
        drawn = uniform_draws(self.engine.states["seed"][rows], _RIVAL)
        self._rivals[rows] = np.searchsorted(self._limits, drawn, side="right").clip(max=AGENT)
        self.earned[rows] = 0
        self._play_on(rows)

    def _play_on(self, rows: np.ndarray) -> None:
        """Play the moves that need no inference: those of compiled agents, and forced ones."""
        engine = self.engine
        while len(rows):
            if len(against_agents := rows[self._rivals[rows] == AGENT]):
                self._opponents.play_compiled(against_agents)
            self.earned[rows] += engine.rewards[rows]
            only = engine.only_actions(rows)
            if len(rows := rows[only >= 0]):
                self._opponents.step(only[only >= 0], rows)
