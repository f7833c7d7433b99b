"""The solver as regret uses it. Each call into compiled code is short, so Ctrl-C gets through."""

import numpy as np

from ..game import LogoFix
from ..rules.facts import GRID
from ..rules.packed import FIRST_QUESTION
from .noes import MEMO_SLOTS, WORK_LIMIT, solve

FORFEIT = -1
_POSITION_BITS = 1 << np.arange(GRID, dtype=np.int32)


def splits_on(game: LogoFix, grid: np.ndarray) -> np.ndarray:
    """Each question's yes-set. `grid` has the catalogue's row for each position."""
    return _POSITION_BITS @ game.catalogue.ruling[grid]


class Totals:
    """For the grid of one state: the least sum of noes over the hiding places of a set of stones.

    Each is a pair of bounds, which are equal unless the solver reached its work limit.
    """

    def __init__(self, game: LogoFix, state: np.void) -> None:
        self._splits = splits_on(game, state["stones"][:GRID])
        self._memo = np.empty(MEMO_SLOTS, np.int64)
        self._known: dict[int, tuple[int, int]] = {}

    def of(self, stones: int) -> tuple[int, int]:
        if stones.bit_count() <= 2:
            return stones.bit_count() - 1, stones.bit_count() - 1
        if stones not in self._known:
            self._known[stones] = solve(self._splits, stones, WORK_LIMIT, self._memo)[:2]
        return self._known[stones]

    def outcome(self, stones: int, action: int) -> tuple[int, tuple[int, ...]]:
        """The noes that an action itself brings over all places, and the sets that it leaves."""
        if action == FORFEIT:
            return stones.bit_count() * (stones.bit_count() - 1), ()
        if action < FIRST_QUESTION:  # naming one of two stones
            return 1, ()
        yes = stones & int(self._splits[action - FIRST_QUESTION])
        return (stones & ~yes).bit_count(), (yes, stones & ~yes)

    def optimum(self, stones: int) -> tuple[float, float]:
        """Bounds on the fewest expected noes."""
        least, most = self.of(stones)
        return least / stones.bit_count(), most / stones.bit_count()

    def regret(self, stones: int, action: int) -> tuple[float, float]:
        """Bounds on the expected noes after `action`, less the optimum."""
        noes, sides = self.outcome(stones, action)
        most, least = (noes - total for total in self.of(stones))
        for low, high in map(self.of, sides):
            least, most = least + low, most + high
        return max(least, 0) / stones.bit_count(), most / stones.bit_count()

    def expected_noes(self, turns: list[tuple[int, int, int]]) -> tuple[float, float]:
        """Bounds on the optimum plus the regret of a whole deal, played from all hiding places.

        A turn is a set, an action, and at how many places it came to that. A set's total is
        added where it is reached and taken off where it is left, so mostly it cancels out.
        """
        noes, weights = 0.0, {(1 << GRID) - 1: 1.0}
        for stones, action, places in turns:
            share, (own, sides) = places / stones.bit_count(), self.outcome(stones, action)
            noes += share * own
            for each, change in ((stones, -share), *((side, share) for side in sides)):
                weights[each] = weights.get(each, 0) + change
        ends = [
            sorted(weight * total for total in self.of(each)) for each, weight in weights.items()
        ]
        least, most = (noes + np.sum(ends, axis=0)) / GRID
        return least, most
