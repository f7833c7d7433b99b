"""The work on an engine's arrays: compiled loops, the threads that share them, and their lock."""

import functools
import itertools
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

import numpy as np

from ..encoding import Encoding, Game
from ..encoding.encodings import Encoded
from ..errors import LogikatoError
from ..rules.compiler import instantiate, typed_once
from . import kernels, loops
from .arrays import Arrays

_LEAST_GAMES_PER_THREAD = 64

_process_id = functools.cache(os.getpid)  # Asking the system takes as long as a move.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_process_id.cache_clear)


class UncheckedEngine:
    """Plays the games of `game` in `arrays` with so many `threads`, and checks no input.

    `Engine` and `SeatBatch` check their arguments once, take the lock, and then call this. All
    `rows`, `seeds`, `seats` and `actions` are contiguous int64 arrays. Rows are those that
    `Engine.checked_rows` returns, and actions are packed and legal. Anything else corrupts memory.

    Attributes:
        loops: The module `loops`, compiled for this game.
        bound: Turns a kernel into one that is called without a look at its arguments' types.
    """

    def __init__(self, game: Game, arrays: Arrays, threads: int) -> None:
        self.arrays = arrays
        script = game.spec.script() if game.spec.has("script") else None
        self.loops = instantiate(loops, game.config.game, core=game.core, script=script)
        self.bound = functools.cache(typed_once)
        self._game = game
        self._has_house_rule = game.config.house_rule is not None
        self._threads = threads
        self._lock = threading.RLock()
        self._interrupted = False
        self._start_pool()

    def lock(self) -> threading.RLock:
        """Return the lock to hold. Compiled loops let other threads run, which must wait."""
        if self._process != _process_id():  # A fork leaves all other threads behind.
            if not self._lock.acquire(blocking=False):
                raise LogikatoError("this process was forked while the engine was in a step")
            self._start_pool()
            self._lock.release()
        return self._lock

    def start(self, rows: np.ndarray, seeds: np.ndarray) -> None:
        """Deal the games `rows` anew, each from its entry in `seeds`."""
        self.bound(self.loops.start)(self.arrays, rows, seeds)
        self.apply_house_rule(rows)

    def step(self, rows: np.ndarray, actions: np.ndarray, restart: bool) -> None:
        """Play `actions` in the games `rows`. With `restart`, a game that ends is dealt anew."""
        step = self.bound(self.loops.step)
        self.share(lambda rows, actions: step(self.arrays, rows, actions, restart), rows, actions)
        self.apply_house_rule(rows)

    def play_scripted(
        self,
        rows: np.ndarray,
        actions: np.ndarray,
        styles: np.ndarray,
        earned: np.ndarray,
        moves_per_call: int,
    ) -> None:
        """Play `actions` in the games `rows`, and then the moves of all seats that have a script.

        `styles` and `earned` are as in `Table`. After each `moves_per_call` moves of scripts,
        Ctrl-C gets a turn.
        """
        play_some = self.bound(self.loops.play_scripted)

        def play(rows: np.ndarray, actions: np.ndarray) -> None:
            done = 0
            while done < len(rows) and not self._interrupted:
                done = play_some(self.arrays, rows, actions, styles, earned, moves_per_call, done)

        self.share(play, rows, actions.copy())
        self.apply_house_rule(rows)

    def seeded_actions(self, rows: np.ndarray) -> np.ndarray:
        """Return for each of the games `rows` a random legal action that the position decides."""
        actions = np.empty(len(rows), np.int64)
        self.bound(self.loops.seeded_actions)(self.arrays, rows, actions)
        return actions

    def next_seeds(self, rows: np.ndarray) -> np.ndarray:
        """Return the seeds of the games that follow those in `rows`."""
        seeds = np.empty(len(rows), np.int64)
        self.bound(self.loops.next_seeds)(self.arrays, rows, seeds)
        return seeds

    def show_finished(self, rows: np.ndarray, seats: np.ndarray) -> None:
        """Show each finished game of `rows` from its entry in `seats`, and not from seat 0."""
        self.bound(self.loops.show_finished)(self.arrays, rows, seats)

    def encode(
        self,
        encoding: Encoding,
        rows: np.ndarray,
        seats: np.ndarray,
        out: Encoded,
        masks: np.ndarray,
    ) -> None:
        """Write what the seat to move sees in the games `rows` to these rows of `out` and `masks`.

        `seats` has an entry for every game, and says who observes a finished one.
        """
        arrays = self.arrays
        encode_rows = self.bound(encoding.loops.encode_rows)

        def encode(rows: np.ndarray) -> None:
            encode_rows(arrays.states, arrays.lookup, seats, arrays.masks, out, rows)
            kernels.mark_legal(out.numbers, rows, masks)

        self.share(encode, rows)

    def apply_house_rule(self, rows: np.ndarray) -> None:
        """Take from the masks of the games `rows` what the config's house rule forbids."""
        if not self._has_house_rule:
            return
        masks = self.arrays.masks[rows]
        self.arrays.masks[rows] = 0  # If the house rule raises, these games take no further move.
        for row, mask in zip(rows.tolist(), masks, strict=True):
            self._game.apply_house_rule(self.arrays.observations[row], mask)
        self.arrays.masks[rows] = masks

    def share(self, work: Callable[..., None], *columns: Any) -> None:
        """Call `work(*columns)`. With enough games, each thread gets a slice of every column."""
        if self._pool is None or len(columns[0]) < _LEAST_GAMES_PER_THREAD * self._threads:
            work(*columns)
            return
        cuts = [len(columns[0]) * part // self._threads for part in range(self._threads + 1)]
        parts = [[column[slice(*cut)] for column in columns] for cut in itertools.pairwise(cuts)]
        jobs = [self._pool.submit(work, *part) for part in parts[1:]]
        try:
            work(*parts[0])
            wait(jobs)
        finally:
            self._interrupted = True  # After Ctrl-C, this stops the threads that are still at work.
            wait(jobs)
            self._interrupted = False
        for job in jobs:
            job.result()

    def _start_pool(self) -> None:
        self._pool = ThreadPoolExecutor(self._threads - 1) if self._threads > 1 else None
        self._process = _process_id()
