"""Thousands of games of one config, stepped at once."""

import copy
import functools
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from ..encoding import GameLike, View
from ..encoding.game import checked_seed, one_per_row
from ..encoding.masks import random_legal_all
from ..envs.common import configured
from ..errors import IllegalActionError, LogikatoError, check_range
from ..rules.chance import AGENT, MAX_SEED, stream
from ..validation import Whole, checked
from .arrays import Arrays
from .kernels import first_illegal, unpack_actions
from .loops import BAD_ROW, BAD_STATE, FORFEIT
from .unchecked import UncheckedEngine

MAX_BYTES = 16 << 30
CUT_SHORT = "the last step was cut short; call reset()"
_Method = TypeVar("_Method", bound=Callable[..., Any])


def _one_at_a_time(method: _Method) -> _Method:
    @functools.wraps(method)
    def locked(self: "Engine", /, *arguments: Any, **keywords: Any) -> Any:
        with self.unchecked.lock():
            return method(self, *arguments, **keywords)

    return cast(_Method, locked)


class Engine:
    """All seats of many games of one config.

    Game i starts from `seed + i`, and goes on as an AEC env with that seed would after each
    `reset()`. Wherever a method takes `rows`, they are game numbers in ascending order.

    Args:
        config: A config's name, a YAML path, a `Config` or an env.
        num_games: How many games there are. Together they may take up to 16 GiB.
        seed: The seed of the first game, or None for a fresh one.
        threads: How many threads step the games, from 1 to 256.
        encoding: `"packed"` (the default), `"aligned"` or `"tokens"`.
        **overrides: Options of the config to change.

    Attributes:
        masks: For each game, the legal actions of the seat to move. Like the next three and
            `observations`, it is read-only and overwritten by the next step: copy what you keep.
        seats: For each game, the seat to move, or -1 if the game is over.
        rewards: For each game and seat, what the latest step paid.
        done: For each game, whether the latest step ended it.
        all_rows: The numbers of all games.
    """

    @checked
    def __init__(
        self,
        config: GameLike,
        num_games: int,
        seed: int | None = None,
        *,
        threads: Annotated[Whole, Field(ge=1, le=256)] = 1,
        encoding: str | None = None,
        **overrides: Any,
    ) -> None:
        self.game, self.encoding = configured(config, encoding, overrides, ("threads", "encoding"))
        check_range("num_games", num_games, 1, MAX_BYTES // self._bytes_per_game())
        self.num_games = int(num_games)
        self.threads = threads
        self._arrays = Arrays.of(self.game, self.num_games)
        self._masks = self._arrays.masks
        if self.encoding:
            self._encoded = self.encoding.blank(self.num_games)
            self._masks = self._encoded.masks
        self._bind()
        self.reset(seed)

    @classmethod
    def dealt(cls, game: GameLike, seeds: np.ndarray) -> "Engine":
        """Return an engine with a game of the config `game` for each of `seeds`."""
        engine = cls(game, len(seeds), 0)
        engine.start(engine.all_rows, seeds)
        return engine

    @property
    def states(self) -> np.ndarray:
        """A record for each game. To go back to a copy of them, use `set_up`."""
        return self._arrays.states

    @property
    def observations(self) -> Any:
        """For each game, what the seat to move sees. For `tokens`, this is a dict of arrays."""
        return self.encoding.arrays(self._shown) if self.encoding else self._shown

    @_one_at_a_time
    def reset(self, seed: int | None = None) -> None:
        """Deal all games anew, game i from `seed + i`. None stands for a fresh seed."""
        seed = checked_seed(seed)
        self._draws = stream(seed, AGENT, -1)
        self.start(self.all_rows, (seed + self.all_rows) & MAX_SEED)

    @_one_at_a_time
    def start(self, rows: ArrayLike, seeds: ArrayLike) -> None:
        """Deal the games `rows` anew, each from its entry in `seeds`."""
        rows = self.checked_rows(rows)
        self.unchecked.start(rows, one_per_row("seed", seeds, len(rows)))
        self._encode(rows)

    @_one_at_a_time
    def set_up(self, rows: ArrayLike, states: np.ndarray, rewards: ArrayLike = 0) -> None:
        """Let the games `rows` go on from `states`, as if a step had just paid `rewards`."""
        rows = self.checked_rows(rows)
        states = self.game.checked_states(states)
        if len(states) != len(rows):
            raise LogikatoError(f"there are {len(states)} states for {len(rows)} games")
        arrays = self._arrays
        arrays.states[rows] = states
        arrays.seats[rows] = states["to_move"]
        arrays.rewards[rows] = rewards
        arrays.done[rows] = states["to_move"] < 0
        arrays.observations[rows] = self._observe_packed(rows, np.maximum(states["to_move"], 0))
        arrays.masks[rows] = self.game.masks_by_the_rules(states)
        self.unchecked.apply_house_rule(rows)
        self._encode(rows)

    @_one_at_a_time
    def step(
        self, actions: ArrayLike, rows: ArrayLike | None = None, *, restart: bool = True
    ) -> None:
        """Play one action in each game.

        Args:
            actions: An action for each game.
            rows: The games in which to play; by default all.
            restart: Whether a game that ends is dealt anew at once. Otherwise its seat becomes -1.

        Raises:
            IllegalActionError: If an action is illegal. No game has changed then.
        """
        rows = self.checked_rows(self.all_rows if rows is None else rows)
        self.unchecked.step(rows, self._packed_legal_actions(rows, actions), bool(restart))
        self._encode(rows)

    @_one_at_a_time
    def forfeit(self, rows: ArrayLike) -> None:
        """End the games `rows` with the worst outcome for their seat to move."""
        rows = self.checked_rows(rows)
        if (self.seats[rows] < 0).any():
            raise LogikatoError("a game that is over cannot be forfeited")
        self.unchecked.step(rows, np.full(len(rows), FORFEIT, np.int64), restart=False)
        self._encode(rows)

    @_one_at_a_time
    def play_randomly(self, rows: ArrayLike, lengths: ArrayLike) -> None:
        """Play up to `lengths` random moves in the games `rows`. Their rewards are dropped."""
        rows = self.checked_rows(rows)
        moves_left = one_per_row("length", lengths, len(rows))
        while True:
            can_move = self._arrays.masks[rows].any(axis=1)
            moves_left = np.where(can_move, np.maximum(moves_left, 0), 0)
            if not moves_left.any():
                break
            # A house rule narrows the masks from Python, after each move.
            moves = np.minimum(moves_left, 1) if self.game.config.house_rule else moves_left
            self.unchecked.loops.play_randomly(self._arrays, rows, moves)
            self.unchecked.apply_house_rule(rows)
            moves_left = moves_left - moves
        self._encode(rows)
        self._arrays.rewards[rows] = 0
        self._arrays.done[rows] = self.seats[rows] < 0

    @_one_at_a_time
    def random_actions(self) -> np.ndarray:
        """Return a uniformly drawn legal action for every game."""
        self._draws = (self._draws + 1) & MAX_SEED
        key = self.unchecked.bound(stream)(self._draws, AGENT, 0)
        actions = np.empty(self.num_games, np.int64)

        def draw(games: range) -> None:
            self.unchecked.bound(random_legal_all)(
                self._masks, key, games.start, games.stop, actions
            )

        self.unchecked.share(draw, range(self.num_games))
        return actions

    @_one_at_a_time
    def observe(self, rows: ArrayLike, seats: ArrayLike) -> Any:
        """Return new observations of the games `rows`, each for its entry in `seats`."""
        rows = self.checked_rows(rows)
        seats = one_per_row("seat", seats, len(rows)) % self.game.players
        if not self.encoding:
            return self._observe_packed(rows, seats)
        encoded = self.encoding.encode_states(self.states[rows], seats, self._arrays.masks[rows])
        return self.encoding.arrays(encoded.values)

    @_one_at_a_time
    def view(self, row: int, seat: int) -> View:
        """Return all that `seat` sees in the game `row`, ready for JSON."""
        seats = one_per_row("seat", seat, 1) % self.game.players
        return self.game.view(self._observe_packed(self.checked_rows([row]), seats)[0])

    @_one_at_a_time
    def packed_observations(self) -> dict[str, np.ndarray]:
        """Return the packed `observation` and `action_mask` of all games, in new arrays."""
        arrays = self._arrays
        return {"observation": arrays.observations.copy(), "action_mask": arrays.masks.copy()}

    def legal(self, rows: np.ndarray, actions: np.ndarray) -> np.ndarray:
        """Return for each of `actions` whether it is legal in its game of `rows`."""
        in_range = (actions >= 0) & (actions < self._masks.shape[1])
        return in_range & (self._masks[rows, actions * in_range] != 0)

    def checked_rows(self, rows: ArrayLike) -> np.ndarray:
        """Return a private copy of `rows`, if they are valid and their states are this config's."""
        rows = np.asarray(rows)
        problem = BAD_ROW
        if rows.ndim == 1 and (rows.dtype.kind in "iu" or not len(rows)):
            rows = rows.astype(np.int64)
            check_rows = self.unchecked.bound(self.unchecked.loops.check_rows)
            problem = check_rows(self._arrays.states, rows, self.game.options_key)
        if problem == BAD_ROW:
            raise LogikatoError(f"rows must be ascending game numbers below {self.num_games}")
        if problem == BAD_STATE:
            self.game.checked_states(self.states)  # raises
        return rows

    def objection(self, row: int, action: int) -> IllegalActionError:
        """Return the error for an `action` that the mask of the game `row` forbids."""
        arrays = self._arrays
        if arrays.seats[row] >= 0 and not arrays.masks[row].any():
            raise LogikatoError(CUT_SHORT)
        try:
            if self.encoding:
                self.encoding.packed_action(self._encoded.numbers[row], action)
            else:
                view = self.game.view(arrays.observations[row])
                self.game.describe(view, arrays.masks[row], action)
        except IllegalActionError as error:
            return error.in_game(row) if self.num_games > 1 else error
        raise LogikatoError(f"action {action} is legal in game {row}")

    @_one_at_a_time
    def __getstate__(self) -> dict[str, Any]:
        kept = ("game", "encoding", "num_games", "threads", "_masks", "_encoded", "_draws")
        saved = {key: value for key, value in vars(self).items() if key in kept}
        # Copied under the lock, or another thread's step could part the states from their masks.
        return copy.deepcopy(saved | {"_arrays": self._arrays._replace(lookup=None)})

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self._arrays = self._arrays._replace(lookup=self.game.lookup)
        self._bind()

    def _bind(self) -> None:
        """Make all that cannot be pickled."""
        arrays = self._arrays
        self.unchecked = UncheckedEngine(self.game, arrays, self.threads)
        self._shown = _read_only(self._encoded.values if self.encoding else arrays.observations)
        self.all_rows = np.arange(self.num_games)
        self.masks = _read_only(self._masks)
        self.seats = _read_only(arrays.seats)
        self.rewards = _read_only(arrays.rewards)
        self.done = _read_only(arrays.done)

    def _bytes_per_game(self) -> int:
        game = self.game
        size = game.new_states(1).itemsize + game.layout.size + game.num_actions
        if self.encoding:
            size += 4 * self.encoding.size + 3 * self.encoding.num_actions
        return size

    def _packed_legal_actions(self, rows: np.ndarray, actions: ArrayLike) -> np.ndarray:
        """Return `actions` as a private array of packed numbers, if all are legal."""
        numbers = as_actions(actions, len(rows))
        # Each thread checks its own games, whose masks are still in its core's cache.
        self.unchecked.share(self._require_legal, rows, numbers)
        if self.encoding:
            unpack_actions(self._encoded.numbers, rows, numbers, numbers)
            # After an error in a house rule, the encoding has not caught up with the games.
            if first_illegal(self._arrays.masks, rows, numbers) >= 0:
                raise LogikatoError(CUT_SHORT)
        return numbers

    def _require_legal(self, rows: np.ndarray, actions: np.ndarray) -> None:
        index = first_illegal(self.masks, rows, actions)
        if index >= 0:
            raise self.objection(rows[index], actions[index])

    def _encode(self, rows: np.ndarray) -> None:
        if self.encoding:
            seats = np.zeros(self.num_games, np.int64)
            self.unchecked.encode(self.encoding, rows, seats, self._encoded, self._masks)

    def _observe_packed(self, rows: np.ndarray, seats: np.ndarray) -> np.ndarray:
        out = np.zeros((len(rows), self.game.layout.size), np.int8)
        self.unchecked.loops.observe(
            self.states, self.game.lookup, rows, seats.astype(np.int64), out
        )
        return out


def as_actions(actions: object, count: int) -> np.ndarray:
    """Return `actions` as a new int64 array, if they are `count` whole numbers."""
    try:
        array = np.asarray(actions)
    except (TypeError, ValueError, RuntimeError):
        raise LogikatoError(f"expected {count} actions, not {actions!r:.60}") from None
    if array.shape != (count,) or (count and array.dtype.kind not in "iu"):
        found = f"{array.dtype} of shape {array.shape}"
        raise LogikatoError(f"expected {count} whole numbers as actions, not {found}")
    if array.dtype.kind == "u" and count and array.max() > MAX_SEED:
        raise LogikatoError(f"{array.max()} is far too large for an action")
    return array.astype(np.int64)


def _read_only(array: np.ndarray) -> np.ndarray:
    view = array.view()
    view.flags.writeable = False
    return view
