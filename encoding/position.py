"""One game in progress: what the AEC env, records and the server step."""

import copy
import functools
from collections.abc import Callable, Mapping
from typing import Any, Self

import numpy as np

from ..errors import LogikatoError
from ..games import GameSpec, game_spec, game_specs
from ..rules.compiler import entry_point
from .encodings import NO_ACTION, Encoded, Encoding
from .game import Game, Move, View, checked_seed
from .loading import GameLike, load_game
from .loops.state_loops import NO_MOVE, REFUSED


@functools.lru_cache(maxsize=32)
def _entry_points(game: Game) -> tuple[Callable[..., Any], ...]:
    """Kept, because Numba takes milliseconds to work out a state's type."""
    given, buffer = (game.new_states(1), game.lookup, 0), np.zeros(1, np.int8)
    return (
        entry_point(game.batches.step_one, *given, buffer, buffer),
        entry_point(game.batches.start_one, *given, buffer, buffer),
        entry_point(game.batches.observe_one, *given, buffer),
    )


class Position:
    """`to_move` is a seat, or None once the game is over. Copies and pickles are independent."""

    def __new__(cls, game: Any = None, seed: Any = None, *_: Any, **__: Any) -> Self:
        if cls is Position and game is not None and (game := load_game(game)).takes_words:
            return super().__new__(game.word_position())
        return super().__new__(cls)

    def __init__(self, game: GameLike, seed: int | None = None) -> None:
        self.game = game = load_game(game)
        self._states, self._lookup = game.new_states(1), game.lookup
        self._observation = np.zeros(game.layout.size, np.int8)
        self._mask = np.zeros(game.num_actions, np.int8)
        self._step, self._start, self._observe = _entry_points(game)
        self._rewards = self._states["rewards"][0, : game.players]
        self._narrows = game.config.house_rule is not None
        self.start(seed)

    @staticmethod
    def from_view(
        view: Mapping[str, Any], config: GameLike | None = None, seed: int | None = 0
    ) -> "Position":
        """The position that a seat's view describes; `seed` deals what that seat cannot see.

        Without a `config`, it is the plainest one that the view fits.
        """
        config = _spec_of(view).puzzles().config_of(view) if config is None else config
        position = Position(config, 0)
        position.set_up(view, seed)
        return position

    @property
    def states(self) -> np.ndarray:
        """The state, in an array of one. Call `refresh` after changing it in place."""
        return self._states

    @states.setter
    def states(self, states: np.ndarray) -> None:
        if len(states := self.game.checked_states(states)) != 1:
            raise LogikatoError(f"a position has one state, not {len(states)}")
        self._states[:] = states
        self.refresh()

    def __getstate__(self) -> dict[str, Any]:
        return {"game": self.game, "state": self._states.tobytes(), "seed": self.seed}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        Position.__init__(self, saved["game"], saved["seed"])
        if len(saved["state"]) != self._states.nbytes:
            raise LogikatoError("this position was pickled by another release; keep records")
        self.states = np.frombuffer(saved["state"], self._states.dtype)

    def copy(self) -> Self:
        """A position that shares nothing with this one."""
        return copy.copy(self)

    def start(self, seed: int | None) -> None:
        """Begin a new game."""
        self.seed = seed = checked_seed(seed)
        self._note(self._start(self._states, self._lookup, seed, self._observation, self._mask))

    def set_up(self, view: Mapping[str, Any], seed: int | None = 0) -> None:
        """Go on from what `view` describes. One that breaks a rule changes nothing."""
        seed = checked_seed(seed)
        self.states, self.seed = self.game.states_of_view(view, seed), seed

    def refresh(self) -> None:
        """Catch up after `states` was changed directly."""
        try:
            self.game.checked_states(self._states)
        except LogikatoError:  # no kernel may ever see that state
            self._states[:] = self.game.new_states(1)
            self.start(self.seed)
            raise
        self._note(self._step(self._states, self._lookup, NO_MOVE, self._observation, self._mask))

    def play(self, action: Any) -> bool:
        """Play a legal action; whether it paid `rewards`. An illegal one changes nothing."""
        if type(action) is not int:
            action = int(action) if type(action) is np.int64 else self.game.action_number(action)
        outcome = REFUSED
        if 0 <= action < self.game.num_actions:
            outcome = self._step(self._states, self._lookup, action, self._observation, self._mask)
        if outcome == REFUSED:
            self.game.describe(self.view(), self._mask, action)
            raise LogikatoError("another thread has moved in this game meanwhile")
        self._note(outcome)
        return outcome & 1 == 1

    def packed_action(self, action: Any) -> int:
        """The number under which records hold an action."""
        return self.game.action_number(action)

    def _note(self, outcome: int) -> None:
        self.to_move = (outcome >> 1) - 1 if outcome > 1 else None
        if self._narrows:
            self.game.apply_house_rule(self._observation, self._mask)

    def allows(self, action: int) -> bool:
        """Whether the action is legal now."""
        return 0 <= action < len(self._mask) and self._mask[action] != 0

    def forfeit(self) -> None:
        """The seat to move gives up; `rewards` holds the outcome."""
        shown = self._observation, self._mask
        outcome = self.game.batches.forfeit_one(self._states, self._lookup, *shown)
        if outcome == REFUSED:
            raise LogikatoError("the game is over")
        self._note(outcome)

    @property
    def rewards(self) -> list[float]:
        """What the latest move paid each seat."""
        return self._rewards.tolist()

    def observe(self, seat: int) -> dict[str, Any]:
        """A seat's observation and mask, in new arrays. A waiting seat's mask is all zero."""
        if seat == self.to_move and seat is not None:
            return {"observation": self._observation.copy(), "action_mask": self._mask.copy()}
        observation = np.zeros(len(self._observation), np.int8)
        self._observe(self._states, self._lookup, self._checked_seat(seat), observation)
        return {"observation": observation, "action_mask": np.zeros(len(self._mask), np.int8)}

    observe_packed = observe

    def _checked_seat(self, seat: Any) -> int:
        if seat not in range(self.game.players):
            raise LogikatoError(f"there is no seat {seat!r} among {self.game.players} players")
        return int(seat)

    def view(self, seat: int | None = None) -> View:
        """What a seat sees; by default the seat to move, or seat 0 at the end."""
        seat = (self.to_move or 0) if seat is None else seat
        return self.game.view(self.observe_packed(seat)["observation"])

    def legal_moves(self) -> dict[int, Move]:
        """Each legal action, with what it means."""
        return self.game.legal_moves(self.view(), self._mask)

    def describe(self, action: Any) -> Move:
        """What a legal action means now."""
        return self.game.describe(self.view(), self._mask, action)

    def action_for(self, move: Mapping[str, Any]) -> int:
        """The inverse of `describe`."""
        return self.game.action_for(self.view(), self._mask, move)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """How a notebook shows it."""
        return self.game.mime_bundle(self.view())


class EncodedPosition(Position):
    """A position whose observations and action numbers are those of an encoding."""

    def __init__(self, encoding: Encoding, seed: int | None = None) -> None:
        self.encoding = encoding
        self._encode = _encoding_entry_point(encoding)
        super().__init__(encoding.game, seed)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"encoding": self.encoding}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        self.encoding, self._encode = saved["encoding"], _encoding_entry_point(saved["encoding"])
        super().__setstate__(saved)

    def _note(self, outcome: int) -> None:
        super()._note(outcome)
        self._shown = self._encoded(self.to_move or 0, self._mask)

    def _encoded(self, seat: int, mask: np.ndarray) -> Encoded:
        encoded = Encoded(
            np.empty(self.encoding.size, np.float32), np.empty(self.encoding.num_actions, np.int16)
        )
        self._encode(self._states, self._lookup, seat, mask, *encoded)
        return encoded

    def observe(self, seat: int) -> dict[str, Any]:
        shown = self._shown
        if seat != self.to_move or seat is None:
            shown = self._encoded(self._checked_seat(seat), np.zeros_like(self._mask))
        observation = self.encoding.arrays(shown.values.copy())
        return {"observation": observation, "action_mask": shown.masks}

    def packed_action(self, action: Any) -> int:
        return self.encoding.packed_action(self._shown.numbers, action)

    def play(self, action: Any) -> bool:
        return super().play(self.packed_action(action))

    def allows(self, action: int) -> bool:
        return 0 <= action < self.encoding.num_actions and self._shown.numbers[action] != NO_ACTION

    def legal_moves(self) -> dict[int, Move]:
        moves, numbers = super().legal_moves(), self._shown.numbers.tolist()
        return {action: moves[packed] for action, packed in enumerate(numbers) if packed in moves}

    def describe(self, action: Any) -> Move:
        return super().describe(self.packed_action(action))

    def action_for(self, move: Mapping[str, Any]) -> int:
        return self._shown.numbers.tolist().index(super().action_for(move))


def _spec_of(view: Mapping[str, Any]) -> GameSpec:
    """A view that was written by hand need not name its game."""
    if not isinstance(view, Mapping):
        raise LogikatoError(f"a position is a view, which is a dict, not {view!r:.60}")
    for spec in () if "game" in view else game_specs():
        if spec.has("puzzles") and spec.puzzles().TELLING_KEY in view:
            return spec
    return game_spec(view.get("game"))


@functools.lru_cache(maxsize=32)
def _encoding_entry_point(encoding: Encoding) -> Callable[..., Any]:
    buffers = (np.zeros(1, kind) for kind in (np.int8, np.float32, np.int16))
    game = encoding.game
    return entry_point(encoding.loops.encode_one, game.new_states(1), game.lookup, 0, *buffers)
