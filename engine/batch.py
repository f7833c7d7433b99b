"""Thousands of games of one config, stepped at once."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np

from ..encoding import View, load_game
from ..encoding.game import checked_seed
from ..encoding.masks import only_legal, random_legal_all
from ..errors import IllegalActionError, LogikatoError, check_range
from ..rules.chance import AGENT, MAX_SEED, stream
from ..rules.compiler import instantiate
from . import loops
from .loops import FORFEIT

MAX_BYTES = 16 << 30


class Engine:
    """`observations`, `masks` and `seats` have a row per game, for its seat to move.

    `rewards` (a column per seat) and `done` tell what the latest step brought. All five are
    read-only and overwritten by the next step: copy what you keep. Game i starts from
    `seed + i` and goes on as an AEC env with that seed would after each `reset()`.
    """

    def __init__(
        self, config: Any, num_games: int, seed: int | None = None, *, threads: int = 1,
        **overrides: Any,
    ) -> None:  # fmt: skip
        self.game = game = load_game(config, **overrides)
        most = MAX_BYTES // (game.new_states(1).itemsize + game.layout.size + game.num_actions)
        check_range("num_games", num_games, 1, most)
        check_range("threads", threads, 1, 256)
        self.num_games, self.threads = int(num_games), int(threads)
        self.states = game.new_states(num_games)
        self._observations = np.zeros((num_games, game.layout.size), np.int8)
        self._masks = np.zeros((num_games, game.num_actions), np.int8)
        self._seats = np.zeros(num_games, np.int8)
        self._rewards = np.zeros((num_games, game.players))
        self._done = np.zeros(num_games, np.bool_)
        self._bind()
        self.reset(seed)

    def _bind(self) -> None:
        game = self.game
        script = game.spec.script() if game.spec.has("script") else None
        self._loops = instantiate(loops, game.config.game, core=game.core, script=script)
        self._shown = self.states, game.lookup, self._observations, self._masks, self._seats
        self._pool = ThreadPoolExecutor(self.threads - 1) if self.threads > 1 else None
        self.all_rows = np.arange(self.num_games)
        self.observations = _read_only(self._observations)
        self.masks = _read_only(self._masks)
        self.seats = _read_only(self._seats)
        self.rewards = _read_only(self._rewards)
        self.done = _read_only(self._done)

    def __getstate__(self) -> dict[str, Any]:
        bound = ("_loops", "_shown", "_pool", "observations", "masks", "seats", "rewards", "done")
        return {key: value for key, value in vars(self).items() if key not in bound}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self._bind()

    def reset(self, seed: int | None = None) -> None:
        """Deal all games anew."""
        seed = checked_seed(seed)
        self._luck = stream(seed, AGENT, -1)
        self.start(self.all_rows, (seed + self.all_rows) & MAX_SEED)

    def start(self, rows: np.ndarray, seeds: np.ndarray) -> None:
        """Deal the games `rows` anew."""
        rows = self._rows(rows)
        self._loops.start(*self._shown, rows, np.full(len(rows), seeds, np.int64))
        self._rewards[rows], self._done[rows] = 0, False

    def step(self, actions: Any, rows: np.ndarray | None = None, *, restart: bool = True) -> None:
        """Play one action in every game, or in the games `rows`.

        With `restart`, a game that ends is dealt anew at once; otherwise its seat becomes -1.
        An illegal action raises an error and changes no game.
        """
        rows = self.all_rows if rows is None else self._rows(rows)
        actions = self.as_actions(actions, len(rows))

        # Each thread checks its own games, whose masks are still in its core's cache.
        def check(first: int, last: int) -> None:
            index = self._loops.first_illegal(self._masks, rows[first:last], actions[first:last])
            if index >= 0:
                raise self.objection(rows[first + index], actions[first + index])

        self._share(len(rows), check)
        outcome = self._rewards, self._done, restart
        self._share(
            len(rows),
            lambda a, b: self._loops.step(*self._shown, rows[a:b], actions[a:b], *outcome),
        )

    def forfeit(self, rows: np.ndarray) -> None:
        """In these games the seat to move gives up."""
        rows = self._rows(rows)
        if (self._seats[rows] < 0).any():
            raise LogikatoError("a game that is over cannot be forfeited")
        actions = np.full(len(rows), FORFEIT)
        self._loops.step(*self._shown, rows, actions, self._rewards, self._done, False)

    def play_scripted(self, rows: np.ndarray, styles: np.ndarray) -> None:
        """Let compiled agents move in these games until a seat of style `OUTSIDE` must.

        `styles` has an agent's `.style` per game and seat. What they earn adds to `rewards`.
        """
        rows, styles = self._rows(rows), np.broadcast_to(styles, self._rewards.shape)
        outcome = np.array(styles, np.int8, order="C"), self._rewards, self._done
        self._share(
            len(rows), lambda a, b: self._loops.play_scripted(*self._shown, rows[a:b], *outcome)
        )

    def play_randomly(self, rows: np.ndarray, lengths: np.ndarray) -> None:
        """Play up to so many random moves in these games. Their rewards are dropped."""
        rows = self._rows(rows)
        self._loops.play_randomly(*self._shown, rows, np.full(len(rows), lengths, np.int64))
        self._rewards[rows], self._done[rows] = 0, self._seats[rows] < 0

    def random_actions(self) -> np.ndarray:
        """A uniformly drawn legal action for every game, from its mask."""
        self._luck = luck = (self._luck + 1) & MAX_SEED
        key, actions = stream(luck, AGENT, 0), np.empty(self.num_games, np.int64)
        self._share(self.num_games, lambda a, b: random_legal_all(self._masks, key, a, b, actions))
        return actions

    def only_actions(self, rows: np.ndarray) -> np.ndarray:
        """For each of these games its one legal action, or -1 if it has several or none."""
        actions = np.empty(len(rows), np.int64)
        only_legal(self._masks, self._rows(rows), actions)
        return actions

    def observe(self, rows: np.ndarray, seats: np.ndarray) -> np.ndarray:
        """New observations for any one seat in each of the games `rows`."""
        rows = self._rows(rows)
        seats = np.full(len(rows), seats, np.int64) % self.game.players
        out = np.zeros((len(rows), self.game.layout.size), np.int8)
        self._loops.observe(self.states, self.game.lookup, rows, seats, out)
        return out

    def view(self, row: int, seat: int) -> View:
        return self.game.view(self.observe(np.array([row]), np.array([seat]))[0])

    def as_actions(self, actions: Any, count: int) -> np.ndarray:
        array = np.asarray(actions)
        if array.shape != (count,) or (count and array.dtype.kind not in "iu"):
            given = f"{array.dtype} of shape {array.shape}"
            raise LogikatoError(f"expected {count} whole numbers as actions, not {given}")
        return np.require(array, np.int64, ["C", "W"])

    def legal(self, rows: np.ndarray, actions: np.ndarray) -> np.ndarray:
        """Which of these actions their games' masks allow."""
        in_range = (actions >= 0) & (actions < self.game.num_actions)
        return in_range & (self._masks[rows, actions * in_range] != 0)

    def objection(self, row: int, action: Any) -> IllegalActionError:
        """The error for an action that the game's mask forbids."""
        try:
            self.game.describe(self.game.view(self._observations[row]), self._masks[row], action)
        except IllegalActionError as error:
            where = f"in game {row}, " if self.num_games > 1 else ""
            return IllegalActionError(error.rule, where + error.reason)
        raise LogikatoError(f"action {action} is legal in game {row}")

    def _rows(self, rows: np.ndarray) -> np.ndarray:
        rows = np.asarray(rows)
        if rows.ndim == 1 and (rows.dtype.kind in "iu" or not len(rows)):
            rows = np.require(rows, np.int64, ["C", "W"])
            if self._loops.are_ascending(rows, self.num_games):
                return rows
        raise LogikatoError(f"rows must be ascending game numbers below {self.num_games}")

    def _share(self, count: int, work: Callable[[int, int], None]) -> None:
        if self._pool is None or count < 64 * self.threads:
            work(0, count)
            return
        cuts = [count * part // self.threads for part in range(self.threads + 1)]
        others = [self._pool.submit(work, *cuts[i : i + 2]) for i in range(1, self.threads)]
        try:
            work(0, cuts[1])
        finally:
            wait(others)
        for other in others:
            other.result()


def _read_only(array: np.ndarray) -> np.ndarray:
    view = array.view()
    view.flags.writeable = False
    return view
