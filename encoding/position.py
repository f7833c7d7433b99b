"""One game in progress: what the AEC env, records and the server step."""

import copy
import functools
from collections.abc import Callable, Mapping
from typing import Any, Self

import numpy as np

from ..errors import LogikatoError
from ..games import GameSpec, game_specs
from ..rules.compiler import entry_point
from .encodings import NO_ACTION, Encoded, Encoding
from .game import Game, Move, View, checked_seed
from .loading import GameLike, load_game
from .loops.state_loops import NO_MOVE, REFUSED


class Position:
    """One game in progress, in packed numbers. A copy or a pickle goes on independently.

    Args:
        game: A config's name, a YAML path, a `Config`, a `Game` or an env.
        seed: It decides all chance in the game. None stands for a fresh one.

    Attributes:
        to_move: The seat to move, or None once the game is over.
    """

    def __new__(cls, game: Any = None, seed: Any = None, *_: Any, **__: Any) -> Self:
        """A game that takes moves in a player's own words has a subclass that keeps them."""
        if cls is Position and game is not None:
            game = load_game(game)
            if game.takes_words:
                return super().__new__(game.word_position())
        return super().__new__(cls)

    def __init__(self, game: GameLike, seed: int | None = None) -> None:
        self.game = game = load_game(game)
        self._states = game.new_states(1)
        self._lookup = game.lookup
        self._observation = np.zeros(game.layout.size, np.int8)
        self._mask = np.zeros(game.num_actions, np.int8)
        self._step, self._start, self._observe = _entry_points(game)
        self._rewards = self._states["rewards"][0, : game.players]
        self._has_house_rule = game.config.house_rule is not None
        self.start(seed)

    @staticmethod
    def from_view(
        view: Mapping[str, Any], config: GameLike | None = None, seed: int | None = 0
    ) -> "Position":
        """Return the position that a seat's view describes.

        Keys that are left out get the values of a game's start, or those that the other keys
        imply. Keys that say one thing twice must agree. The check is that play can go on by the
        rules, not that some game leads there.

        Args:
            view: A view, taken from a game or written by hand.
            config: The rules by which the game goes on. A view does not show them all, so one that
                was taken from a game, and hence has the key `game`, needs its config. One that was
                written by hand gets the plainest config that it fits.
            seed: It deals what the view's seat cannot see.

        Raises:
            IllegalPositionError: If the view breaks a rule.
        """
        position = Position(config or _spec_of(view).puzzles().config_of(view), 0)
        position.set_up(view, seed)
        return position

    @property
    def states(self) -> np.ndarray:
        """The state, in an array of one. Call `refresh` after changing it in place."""
        return self._states

    @states.setter
    def states(self, states: np.ndarray) -> None:
        states = self.game.checked_states(states)
        if len(states) != 1:
            raise LogikatoError(f"a position has one state, not {len(states)}")
        self._states[:] = states
        self.refresh()

    @property
    def rewards(self) -> list[float]:
        """What the latest move paid each seat."""
        return self._rewards.tolist()

    def copy(self) -> Self:
        """Return a position that shares nothing with this one."""
        return copy.copy(self)

    def start(self, seed: int | None) -> None:
        """Begin a new game, whose chance `seed` decides. None stands for a fresh seed."""
        self.seed = seed = checked_seed(seed)
        self._note(self._start(self._states, self._lookup, seed, self._observation, self._mask))

    def set_up(self, view: Mapping[str, Any], seed: int | None = 0) -> None:
        """Go on from what `view` describes. `seed` deals what its seat cannot see.

        Raises:
            IllegalPositionError: If the view breaks a rule. Nothing has changed then.
        """
        seed = checked_seed(seed)
        self.states = self.game.states_of_view(view, seed)
        self.seed = seed

    def refresh(self) -> None:
        """Catch up after `states` was changed in place."""
        try:
            self.game.checked_states(self._states)
        except LogikatoError:  # No kernel may ever see that state.
            self._states[:] = self.game.new_states(1)
            self.start(self.seed)
            raise
        self._note(self._step(self._states, self._lookup, NO_MOVE, self._observation, self._mask))

    def play(self, action: Any) -> bool:
        """Play `action`, and return whether it has paid any `rewards`.

        Raises:
            IllegalActionError: If the action is illegal. Nothing has changed then.
        """
        if type(action) is not int:
            action = int(action) if type(action) is np.int64 else self.game.action_number(action)
        outcome = REFUSED
        if 0 <= action < self.game.num_actions:
            outcome = self._step(self._states, self._lookup, action, self._observation, self._mask)
        if outcome == REFUSED:
            self.game.describe(self.view(), self._mask, action)  # raises, with the rule
            raise LogikatoError("another thread has moved in this game meanwhile")
        self._note(outcome)
        return outcome & 1 == 1

    def forfeit(self) -> None:
        """End the game with the worst outcome for the seat to move, which `rewards` then holds."""
        shown = self._observation, self._mask
        outcome = self.game.loops.forfeit_one(self._states, self._lookup, *shown)
        if outcome == REFUSED:
            raise LogikatoError("the game is over")
        self._note(outcome)

    def allows(self, action: int) -> bool:
        """Return whether `action` is legal now."""
        return 0 <= action < len(self._mask) and self._mask[action] != 0

    def packed_action(self, action: Any) -> int:
        """Return the packed number of `action`, which is the one that records hold."""
        return self.game.action_number(action)

    def observe(self, seat: int) -> dict[str, Any]:
        """Return the `observation` and `action_mask` of `seat`, in new arrays.

        A waiting seat's mask is all zero.
        """
        if seat == self.to_move and seat is not None:
            return {"observation": self._observation.copy(), "action_mask": self._mask.copy()}
        observation = np.zeros(len(self._observation), np.int8)
        self._observe(self._states, self._lookup, self._checked_seat(seat), observation)
        return {"observation": observation, "action_mask": np.zeros(len(self._mask), np.int8)}

    observe_packed = observe  # It stays packed in a subclass with an encoding.

    def view(self, seat: int | None = None) -> View:
        """Return what `seat` sees; by default the seat to move, or seat 0 once the game is over."""
        if seat is None:
            seat = self.to_move or 0
        return self.game.view(self.observe_packed(seat)["observation"])

    def legal_moves(self) -> dict[int, Move]:
        """Return each legal action with the move that it stands for."""
        return self.game.legal_moves(self.view(), self._mask)

    def describe(self, action: Any) -> Move:
        """Return the move that the legal `action` stands for now."""
        return self.game.describe(self.view(), self._mask, action)

    def action_for(self, move: Mapping[str, Any]) -> int:
        """Return the action that stands for the legal `move` now."""
        return self.game.action_for(self.view(), self._mask, move)

    def __getstate__(self) -> dict[str, Any]:
        return {"game": self.game, "state": self._states.tobytes(), "seed": self.seed}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        Position.__init__(self, saved["game"], saved["seed"])
        if len(saved["state"]) != self._states.nbytes:
            raise LogikatoError("this position was pickled by another release; keep records")
        self.states = np.frombuffer(saved["state"], self._states.dtype)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """How a notebook shows the position."""
        return self.game.mime_bundle(self.view())

    def _note(self, outcome: int) -> None:
        """Catch up with a kernel's work. `state_loops.step_one` explains its `outcome`."""
        self.to_move = (outcome >> 1) - 1 if outcome > 1 else None
        if self._has_house_rule:
            self.game.apply_house_rule(self._observation, self._mask)

    def _checked_seat(self, seat: Any) -> int:
        if seat not in range(self.game.players):
            raise LogikatoError(f"there is no seat {seat!r} among {self.game.players} players")
        return int(seat)


class EncodedPosition(Position):
    """A position whose observations and action numbers are those of `encoding`."""

    def __init__(self, encoding: Encoding, seed: int | None = None) -> None:
        self._adopt(encoding)
        super().__init__(encoding.game, seed)

    def observe(self, seat: int) -> dict[str, Any]:
        shown = self._shown
        if seat != self.to_move or seat is None:
            shown = self._encoded(self._checked_seat(seat), np.zeros_like(self._mask))
        observation = self.encoding.new_arrays(shown.values)
        return {"observation": observation, "action_mask": shown.masks}

    def packed_action(self, action: Any) -> int:
        return self.encoding.packed_action(self._shown.numbers, action)

    def play(self, action: Any) -> bool:
        return super().play(self.packed_action(action))

    def allows(self, action: int) -> bool:
        return 0 <= action < self.encoding.num_actions and self._shown.numbers[action] != NO_ACTION

    def legal_moves(self) -> dict[int, Move]:
        moves = super().legal_moves()
        numbers = enumerate(self._shown.numbers.tolist())
        return {action: moves[packed] for action, packed in numbers if packed in moves}

    def describe(self, action: Any) -> Move:
        return super().describe(self.packed_action(action))

    def action_for(self, move: Mapping[str, Any]) -> int:
        return self._shown.numbers.tolist().index(super().action_for(move))

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"encoding": self.encoding}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        self._adopt(saved["encoding"])
        super().__setstate__(saved)

    def _adopt(self, encoding: Encoding) -> None:
        self.encoding = encoding
        self._encode = _encoding_entry_point(encoding)

    def _note(self, outcome: int) -> None:
        super()._note(outcome)
        self._shown = self._encoded(self.to_move or 0, self._mask)

    def _encoded(self, seat: int, mask: np.ndarray) -> Encoded:
        values = np.empty(self.encoding.size, self.encoding.dtype)
        numbers = np.empty(self.encoding.num_actions, np.int16)
        self._encode(self._states, self._lookup, seat, mask, values, numbers)
        return Encoded(values, numbers)


def _spec_of(view: Mapping[str, Any]) -> GameSpec:
    """Return the game that a view which was written by hand belongs to."""
    if not isinstance(view, Mapping):
        raise LogikatoError(f"a position is a view, which is a dict, not {view!r:.60}")
    if "game" not in view:
        for spec in game_specs():
            if spec.has("puzzles") and spec.puzzles().TELLING_KEY in view:
                return spec
    raise LogikatoError(
        "this view does not show all the rules of its game, so name its config: "
        "Position.from_view(view, config)"
    )


# These two are cached, because Numba takes milliseconds to work out a state's type.


@functools.lru_cache(maxsize=32)
def _entry_points(game: Game) -> tuple[Callable[..., Any], ...]:
    leading = game.new_states(1), game.lookup, 0
    buffer = np.zeros(1, np.int8)
    return (
        entry_point(game.loops.step_one, *leading, buffer, buffer),
        entry_point(game.loops.start_one, *leading, buffer, buffer),
        entry_point(game.loops.observe_one, *leading, buffer),
    )


@functools.lru_cache(maxsize=32)
def _encoding_entry_point(encoding: Encoding) -> Callable[..., Any]:
    game = encoding.game
    buffers = (np.zeros(1, dtype) for dtype in (np.int8, encoding.dtype, np.int16))
    return entry_point(encoding.loops.encode_one, game.new_states(1), game.lookup, 0, *buffers)
