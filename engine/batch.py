"""Thousands of games of one config, stepped at once."""

import copy
import functools
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar, cast

import numpy as np

from ..agents.scripted import RANDOM_STYLE, moves_per_call
from ..encoding import Encoding, GameLike, View
from ..encoding.encodings import NO_ACTION, Encoded
from ..encoding.game import checked_seed, one_per_row
from ..encoding.masks import only_legal, random_legal_all
from ..envs.common import configured
from ..errors import IllegalActionError, LogikatoError, check_range
from ..rules.chance import AGENT, MAX_SEED, stream
from ..rules.compiler import instantiate
from . import checks, loops
from .arrays import Arrays
from .loops import FORFEIT, OUTSIDE

MAX_BYTES = 16 << 30
CUT_SHORT = "the last step was cut short; call reset()"
_NO_SCRIPT = {OUTSIDE & 0xFF, RANDOM_STYLE & 0xFF}  # as bytes
_Method = TypeVar("_Method", bound=Callable[..., Any])


def _one_at_a_time(method: _Method) -> _Method:
    """Compiled loops let other threads run, which must not change the games under them."""

    @functools.wraps(method)
    def locked(self: "Engine", /, *given: Any, **named: Any) -> Any:
        if self._process != os.getpid():  # a fork leaves all other threads behind
            if not self._lock.acquire(blocking=False):
                raise LogikatoError("this process was forked while the engine was in a step")
            self._bind()
        with self._lock:
            return method(self, *given, **named)

    return cast(_Method, locked)


class Engine:
    """`observations`, `masks` and `seats` have a row per game, for its seat to move.

    `rewards` (a column per seat) and `done` tell what the latest step brought. All five are
    read-only and overwritten by the next step: copy what you keep. Game i starts from
    `seed + i` and goes on as an AEC env with that seed would after each `reset()`.
    """

    def __init__(
        self,
        config: GameLike,
        num_games: int,
        seed: int | None = None,
        *,
        threads: int = 1,
        encoding: str | None = None,
        **overrides: Any,
    ) -> None:
        game, self.encoding = configured(config, encoding, overrides, ("threads", "encoding"))
        self.game = game
        size = game.new_states(1).itemsize + game.layout.size + game.num_actions
        size += 4 * self.encoding.size + 3 * self.encoding.num_actions if self.encoding else 0
        check_range("num_games", num_games, 1, MAX_BYTES // size)
        check_range("threads", threads, 1, 256)
        self.num_games, self.threads = int(num_games), int(threads)
        self._arrays = Arrays.of(game, self.num_games)
        self._masks = self._arrays.masks
        if self.encoding:
            self._encoded = self.encoding.blank(self.num_games)
            self._masks = self._encoded.masks
        self._bind()
        self.reset(seed)

    @classmethod
    def dealt(cls, game: GameLike, seeds: np.ndarray) -> "Engine":
        """A game for each of these seeds."""
        engine = cls(game, len(seeds), 0)
        engine.start(engine.all_rows, seeds)
        return engine

    def _bind(self) -> None:
        game, arrays = self.game, self._arrays
        script = game.spec.script() if game.spec.has("script") else None
        self._loops = instantiate(loops, game.config.game, core=game.core, script=script)
        self._pool = ThreadPoolExecutor(self.threads - 1) if self.threads > 1 else None
        self._lock, self._process = threading.RLock(), os.getpid()
        self._interrupted = False
        self._options_keys = arrays.states["options_key"]
        self.all_rows = np.arange(self.num_games)
        self._shown = _read_only(self._encoded.values if self.encoding else arrays.observations)
        self.masks, self.seats = _read_only(self._masks), _read_only(arrays.seats)
        self.rewards, self.done = _read_only(arrays.rewards), _read_only(arrays.done)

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

    @property
    def states(self) -> np.ndarray:
        """A record for each game."""
        return self._arrays.states

    @property
    def observations(self) -> Any:
        """For each game, what the seat to move sees."""
        return self.encoding.arrays(self._shown) if self.encoding else self._shown

    @_one_at_a_time
    def reset(self, seed: int | None = None) -> None:
        """Deal all games anew."""
        seed = checked_seed(seed)
        self._draws = stream(seed, AGENT, -1)
        self.start(self.all_rows, (seed + self.all_rows) & MAX_SEED)

    @_one_at_a_time
    def start(self, rows: np.ndarray, seeds: np.ndarray) -> None:
        """Deal the games `rows` anew."""
        rows = self._rows(rows)
        self._loops.start(self._arrays, rows, one_per_row("seed", seeds, len(rows)))
        self._arrays.rewards[rows], self._arrays.done[rows] = 0, False
        self._catch_up(rows)

    @_one_at_a_time
    def set_up(self, rows: np.ndarray, states: np.ndarray, rewards: Any = 0) -> None:
        """Let the games `rows` go on from these states, as if a step had paid `rewards`."""
        rows, arrays = self._rows(rows), self._arrays
        if len(states := self.game.checked_states(states)) != len(rows):
            raise LogikatoError(f"there are {len(states)} states for {len(rows)} games")
        arrays.states[rows] = states
        arrays.seats[rows], arrays.rewards[rows] = states["to_move"], rewards
        arrays.done[rows] = states["to_move"] < 0
        arrays.observations[rows] = self._observe_packed(rows, np.maximum(states["to_move"], 0))
        arrays.masks[rows] = self.game.masks_by_the_rules(states)
        self._catch_up(rows)

    @_one_at_a_time
    def step(self, actions: Any, rows: np.ndarray | None = None, *, restart: bool = True) -> None:
        """Play one action in every game, or in the games `rows`.

        With `restart`, a game that ends is dealt anew at once; otherwise its seat becomes -1.
        An illegal action raises an error and changes no game.
        """
        rows = self._rows(self.all_rows if rows is None else rows)
        given = self.as_actions(actions, len(rows))

        # Each thread checks its own games, whose masks are still in its core's cache.
        def check(first: int, last: int) -> None:
            index = checks.first_illegal(self._masks, rows[first:last], given[first:last])
            if index >= 0:
                raise self.objection(rows[first + index], given[first + index])

        self._share(len(rows), check)
        packed = self._encoded.numbers[rows, given].astype(np.int64) if self.encoding else given
        if self.encoding and checks.first_illegal(self._arrays.masks, rows, packed) >= 0:
            raise LogikatoError(CUT_SHORT)
        self._play(rows, packed, bool(restart))

    @_one_at_a_time
    def forfeit(self, rows: np.ndarray) -> None:
        """In these games the seat to move gives up."""
        rows = self._rows(rows)
        if (self.seats[rows] < 0).any():
            raise LogikatoError("a game that is over cannot be forfeited")
        self._play(rows, np.full(len(rows), FORFEIT), restart=False)

    @_one_at_a_time
    def play_scripted(self, rows: np.ndarray, styles: np.ndarray) -> None:
        """Let compiled agents move in these games until a seat of style `OUTSIDE` must.

        `styles` has an agent's `.style` per game and seat. What they earn adds to `rewards`.
        """
        rows = self._rows(rows)
        styles = np.full(self.rewards.shape, styles, np.int8)
        most = moves_per_call(self.game, frozenset(styles.tobytes()) - _NO_SCRIPT)
        if self.game.config.house_rule:
            raise LogikatoError("compiled agents know no house rule; step with their actions")

        def play(first: int, last: int) -> None:
            while first < last and not self._interrupted:
                first += self._loops.play_scripted(self._arrays, rows[first:last], styles, most)

        self._share(len(rows), play)
        self._catch_up(rows)

    @_one_at_a_time
    def play_randomly(self, rows: np.ndarray, lengths: np.ndarray) -> None:
        """Play up to so many random moves in these games. Their rewards are dropped."""
        rows = self._rows(rows)
        left = one_per_row("length", lengths, len(rows))
        while (left := np.maximum(left, 0) * self._arrays.masks[rows].any(axis=1)).any():
            moves = np.minimum(left, 1) if self.game.config.house_rule else left
            self._loops.play_randomly(self._arrays, rows, moves)
            self._catch_up(rows)
            left = left - moves
        self._arrays.rewards[rows], self._arrays.done[rows] = 0, self.seats[rows] < 0

    @_one_at_a_time
    def random_actions(self) -> np.ndarray:
        """A uniformly drawn legal action for every game, from its mask."""
        self._draws = (self._draws + 1) & MAX_SEED
        key, actions = stream(self._draws, AGENT, 0), np.empty(self.num_games, np.int64)
        self._share(self.num_games, lambda a, b: random_legal_all(self._masks, key, a, b, actions))
        return actions

    @_one_at_a_time
    def seeded_actions(self, rows: np.ndarray) -> np.ndarray:
        """For each of these games a random legal action that its seed and length decide."""
        rows, states = self._rows(rows), self.states
        actions = np.empty(len(rows), np.int64)
        checks.seeded_legal(self._masks, states["seed"], states["moves"], rows, actions)
        return actions

    @_one_at_a_time
    def only_actions(self, rows: np.ndarray) -> np.ndarray:
        """For each of these games its one legal action, or -1 if it has several or none."""
        rows = self._rows(rows)
        actions = np.empty(len(rows), np.int64)
        only_legal(self._masks, rows, actions)
        return actions

    @_one_at_a_time
    def observe(self, rows: np.ndarray, seats: np.ndarray) -> Any:
        """New observations for any one seat in each of the games `rows`."""
        rows = self._rows(rows)
        seats = one_per_row("seat", seats, len(rows)) % self.game.players
        if not self.encoding:
            return self._observe_packed(rows, seats)
        masks = self._arrays.masks[rows] * (seats == self.seats[rows])[:, None]
        return self.encoding.arrays(self.encoding.encode_states(self.states[rows], seats, masks)[0])

    @_one_at_a_time
    def view(self, row: int, seat: int) -> View:
        """All that this seat sees in one game, ready for JSON."""
        seats = one_per_row("seat", seat, 1) % self.game.players
        return self.game.view(self._observe_packed(self._rows(np.array([row])), seats)[0])

    @_one_at_a_time
    def encode(self, encoding: Encoding, rows: np.ndarray, seats: Any, out: Encoded) -> None:
        """Write to these rows of `out` what the mover sees; in a finished game, its `seats`."""
        rows, arrays, loop = self._rows(rows), self._arrays, encoding.loops.encode_rows
        fits = [each.shape for each in out] == encoding.shapes(self.num_games)
        if not fits or encoding.game.options_key != self.game.options_key:
            raise LogikatoError(f"this is no room for an encoding of {self.game.config.name}")
        seats = one_per_row("seat", seats, self.num_games) % self.game.players
        given = arrays.states, arrays.lookup, seats, arrays.masks, out
        self._share(len(rows), lambda a, b: loop(*given, rows[a:b]))

    @_one_at_a_time
    def packed_observations(self) -> dict[str, np.ndarray]:
        """The packed observation and mask of each game's seat to move, in new arrays."""
        arrays = self._arrays
        return {"observation": arrays.observations.copy(), "action_mask": arrays.masks.copy()}

    def as_actions(self, actions: Any, count: int) -> np.ndarray:
        """`count` whole numbers, or an error."""
        try:
            array = np.asarray(actions)
        except (TypeError, ValueError, RuntimeError):
            raise LogikatoError(f"expected {count} actions, not {actions!r:.60}") from None
        if array.shape != (count,) or (count and array.dtype.kind not in "iu"):
            given = f"{array.dtype} of shape {array.shape}"
            raise LogikatoError(f"expected {count} whole numbers as actions, not {given}")
        if array.dtype.kind == "u" and count and array.max() > MAX_SEED:
            raise LogikatoError(f"{array.max()} is far too large for an action")
        return array.astype(np.int64)

    def legal(self, rows: np.ndarray, actions: np.ndarray) -> np.ndarray:
        """Which of these actions their games' masks allow."""
        in_range = (actions >= 0) & (actions < self._masks.shape[1])
        return in_range & (self._masks[rows, actions * in_range] != 0)

    def objection(self, row: int, action: Any) -> IllegalActionError:
        """The error for an action that the game's mask forbids."""
        game, arrays = self.game, self._arrays
        if arrays.seats[row] >= 0 and not arrays.masks[row].any():
            raise LogikatoError(CUT_SHORT)
        try:
            if self.encoding:
                self.encoding.packed_action(self._encoded.numbers[row], action)
            else:
                game.describe(game.view(arrays.observations[row]), arrays.masks[row], action)
        except IllegalActionError as error:
            return error.in_game(row) if self.num_games > 1 else error
        raise LogikatoError(f"action {action} is legal in game {row}")

    def _play(self, rows: np.ndarray, packed: np.ndarray, restart: bool) -> None:
        step = self._loops.step
        self._share(len(rows), lambda a, b: step(self._arrays, rows[a:b], packed[a:b], restart))
        self._catch_up(rows)

    def _catch_up(self, rows: np.ndarray) -> None:
        """What follows the rules' own work: the house rule, and then the encoding."""
        arrays, encoding = self._arrays, self.encoding
        if self.game.config.house_rule:
            masks, arrays.masks[rows] = arrays.masks[rows], 0  # and so they stay, if the rule fails
            for row, mask in zip(rows.tolist(), masks, strict=True):
                self.game.apply_house_rule(arrays.observations[row], mask)
            arrays.masks[rows] = masks
        if encoding is not None:
            self.encode(encoding, rows, 0, self._encoded)
            np.not_equal(self._encoded.numbers, NO_ACTION, out=self._masks.view(bool))

    def _observe_packed(self, rows: np.ndarray, seats: np.ndarray) -> np.ndarray:
        out = np.zeros((len(rows), self.game.layout.size), np.int8)
        self._loops.observe(self.states, self.game.lookup, rows, seats.astype(np.int64), out)
        return out

    def _rows(self, rows: np.ndarray) -> np.ndarray:
        """A private copy of valid rows, whose states are still those of this config."""
        rows = np.asarray(rows)
        whole = rows.ndim == 1 and (rows.dtype.kind in "iu" or not len(rows))
        if not whole or not checks.are_ascending(rows := rows.astype(np.int64), self.num_games):
            raise LogikatoError(f"rows must be ascending game numbers below {self.num_games}")
        if not checks.all_equal(self._options_keys, rows, self.game.options_key):
            self.game.checked_states(self.states)
        return rows

    def _share(self, count: int, work: Callable[[int, int], None]) -> None:
        if self._pool is None or count < 64 * self.threads:
            work(0, count)
            return
        cuts = [count * part // self.threads for part in range(self.threads + 1)]
        others = [self._pool.submit(work, *cuts[i : i + 2]) for i in range(1, self.threads)]
        try:
            work(0, cuts[1])
            wait(others)
        finally:
            self._interrupted = True  # which matters only if the others are still at work
            wait(others)
            self._interrupted = False
        for other in others:
            other.result()


def _read_only(array: np.ndarray) -> np.ndarray:
    view = array.view()
    view.flags.writeable = False
    return view
