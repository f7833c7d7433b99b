"""The fewest expected noes on one grid, and what a question loses against them."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from ....engine.loops import FORFEIT
from ....evaluation.statistics import Bounds
from ..game import LogoFix
from ..rules.facts import ALL_STONES, GRID
from ..rules.packed import FIRST_QUESTION
from ..solvers.noes import MEMO_SLOTS, WORK_LIMIT, solve
from ..solvers.splits import splits_on


class Optimum:
    """Optimal play against a uniform hider, on the grid of `state`.

    Each result is a lower and an upper bound. They are equal unless the solver has reached its
    work limit. Each call into compiled code is short, so that Ctrl-C gets through.
    """

    def __init__(self, game: LogoFix, state: np.void) -> None:
        self.splits = splits_on(game.catalogue, state["stones"][:GRID])
        self._memo = np.empty(MEMO_SLOTS, np.int64)
        self._totals: dict[int, tuple[int, int]] = {}

    def total(self, stones: int) -> tuple[int, int]:
        """Return the least sum of noes over all hiding places in the set `stones`."""
        if stones not in self._totals:
            self._totals[stones] = solve(self.splits, stones, WORK_LIMIT, self._memo)[:2]
        return self._totals[stones]

    def noes(self, stones: int = ALL_STONES) -> Bounds:
        """Return the fewest expected noes when `stones` remain."""
        least, most = self.total(stones)
        return least / stones.bit_count(), most / stones.bit_count()

    def regret(self, stones: int, action: int) -> Bounds:
        """Return the expected noes of `action` and optimal play after it, less the optimum."""
        noes, sides = self._outcome(stones, action)
        least_before, most_before = self.total(stones)
        least = noes + sum(self.total(side)[0] for side in sides) - most_before
        most = noes + sum(self.total(side)[1] for side in sides) - least_before
        return max(least, 0) / stones.bit_count(), most / stones.bit_count()

    def expected_noes(self, turns: Iterable[tuple[int, int, int]]) -> Bounds:
        """Return the optimum plus the regret of a whole deal, played from all hiding places.

        A turn is a set, an action, and at how many places it came to that. A set's total is
        added where it is reached and taken off where it is left, so mostly it cancels out.
        """
        noes = 0.0
        weights = defaultdict(float, {ALL_STONES: 1.0})
        for stones, action, places in turns:
            share = places / stones.bit_count()
            action_noes, sides = self._outcome(stones, action)
            noes += share * action_noes
            weights[stones] -= share
            for side in sides:
                weights[side] += share
        terms = [np.multiply(weight, self.total(stones)) for stones, weight in weights.items()]
        least, most = (noes + np.sort(terms).sum(axis=0)) / GRID
        return least, most

    def _outcome(self, stones: int, action: int) -> tuple[int, tuple[int, ...]]:
        """The noes that an action itself brings over all places, and the sets that it leaves."""
        if action == FORFEIT:
            return stones.bit_count() * (stones.bit_count() - 1), ()
        if action < FIRST_QUESTION:  # It names one of two stones.
            return 1, ()
        yes = stones & int(self.splits[action - FIRST_QUESTION])
        no = stones & ~yes
        return no.bit_count(), (yes, no)
