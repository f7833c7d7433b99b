"""One game in progress: what the AEC env, records and the server step."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..errors import LogikatoError
from ..rules.compiler import entry_point
from .batches import REFUSED
from .game import Game, Move, View, checked_seed


@functools.lru_cache(maxsize=32)
def _entry_points(game: Game) -> tuple[Callable[..., Any], ...]:
    """Kept, because Numba takes milliseconds to work out a state's type."""
    given, buffer = (game.new_states(1), game.lookup, 0), np.zeros(1, np.int8)
    return (
        entry_point(game.batches.step_one, *given, buffer, buffer),
        entry_point(game.batches.start_one, *given),
        entry_point(game.batches.observe_one, *given, buffer),
    )


class Position:
    """`to_move` is a seat, or None once the game is over. Copies and pickles are independent."""

    def __init__(self, game: Game, seed: int | None = None) -> None:
        self.game = game
        self.states = game.new_states(1)
        self._observation = np.zeros(game.layout.size, np.int8)
        self._mask = np.zeros(game.num_actions, np.int8)
        self.to_move: int | None = None
        self._bind()
        self.start(seed)

    def _bind(self) -> None:
        self._lookup, self._batches = self.game.lookup, self.game.batches
        self._step, self._start, self._observe = _entry_points(self.game)
        self._rewards = self.states["rewards"][0, : self.game.players]

    def __getstate__(self) -> dict[str, Any]:
        return {"game": self.game, "state": self.states.tobytes(), "seed": self.seed}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        Position.__init__(self, saved["game"], saved["seed"])
        self.states[:] = np.frombuffer(saved["state"], self.states.dtype)
        self.refresh()

    def start(self, seed: int | None) -> None:
        """Begin a new game."""
        self.seed = checked_seed(seed)
        self._start(self.states, self._lookup, self.seed)
        self.refresh()

    def refresh(self) -> None:
        """Catch up after `states` was changed directly."""
        outcome = self._step(self.states, self._lookup, -1, self._observation, self._mask)
        self.to_move = (outcome >> 1) - 1 if outcome > 1 else None

    def play(self, action: Any) -> bool:
        """Play a legal action; whether it paid `rewards`. An illegal one changes nothing."""
        if type(action) is not int:
            action = int(action) if type(action) is np.int64 else self.game.action_number(action)
        outcome = REFUSED
        if 0 <= action < self.game.num_actions:
            outcome = self._step(self.states, self._lookup, action, self._observation, self._mask)
        if outcome == REFUSED:
            self.describe(action)
        self.to_move = (outcome >> 1) - 1 if outcome > 1 else None
        return outcome & 1 == 1

    def allows(self, action: int) -> bool:
        return 0 <= action < len(self._mask) and self._mask[action] != 0

    def forfeit(self) -> None:
        """The seat to move gives up; `rewards` holds the outcome."""
        if self.to_move is None:
            raise LogikatoError("the game is over")
        self._batches.forfeit_one(self.states, self._lookup)
        self.refresh()

    @property
    def rewards(self) -> list[float]:
        """What the latest move paid each seat."""
        return self._rewards.tolist()

    def observe(self, seat: int) -> dict[str, np.ndarray]:
        """A seat's observation and mask, in new arrays. A waiting seat's mask is all zero."""
        if seat == self.to_move:
            return {"observation": self._observation.copy(), "action_mask": self._mask.copy()}
        if not 0 <= seat < self.game.players:
            raise LogikatoError(f"there is no seat {seat} among {self.game.players} players")
        observation = np.zeros(len(self._observation), np.int8)
        self._observe(self.states, self._lookup, seat, observation)
        return {"observation": observation, "action_mask": np.zeros(len(self._mask), np.int8)}

    def view(self, seat: int | None = None) -> View:
        """What a seat sees; by default the seat to move, or seat 0 at the end."""
        seat = (self.to_move or 0) if seat is None else seat
        return self.game.view(self.observe(seat)["observation"])

    def legal_moves(self) -> dict[int, Move]:
        return self.game.legal_moves(self.view(), self._mask)

    def describe(self, action: Any) -> Move:
        return self.game.describe(self.view(), self._mask, action)

    def action_for(self, move: Mapping[str, Any]) -> int:
        return self.game.action_for(self.view(), self._mask, move)
