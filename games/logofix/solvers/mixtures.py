"""The mixture of given trees with the fewest expected noes at its worst place.

It is the linear program: the most of sum(amounts), where amounts @ (noes + 1) <= 1 at each place.
A deal solves it again after each of some dozens of new trees. This simplex method goes on from
the last solution in microseconds, where SciPy's would start anew in milliseconds.
"""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, compiled
from ....rules.machine import scratch
from ..rules.facts import GRID

MOST_TREES = 1000
_MOST_PIVOTS = 500  # for one new tree
_ZERO = 1e-9
_SLACK = -1


class Mixture:
    def __init__(self) -> None:
        self._noes, self._count = np.empty((MOST_TREES, GRID), np.int64), 0
        self._basis, self._inverse = np.full(GRID, _SLACK), np.eye(GRID)
        # Slightly unequal limits keep the method from going round in circles.
        self._amounts = 1 + _ZERO * np.sqrt(np.arange(GRID))
        self._prices = np.zeros(GRID)

    @property
    def noes(self) -> Array:
        """trees x places."""
        return self._noes[: self._count]

    @property
    def shares(self) -> Array:
        """How likely each tree is."""
        used = (self._basis != _SLACK) & (self._amounts > _ZERO)
        amounts = np.bincount(self._basis[used], self._amounts[used], self._count)
        return amounts / amounts.sum()

    @property
    def hiding(self) -> Array:
        """The hider's best distribution against these trees."""
        return self._prices / self._prices.sum()

    @property
    def value(self) -> float:
        return 1 / self._prices.sum() - 1

    def add(self, noes: Array) -> bool:
        """Whether the new tree is of use."""
        self._noes[self._count] = noes
        self._count += 1
        return _solve(self.noes, self._basis, self._inverse, self._amounts, self._prices) > 0


@compiled
def _solve(noes: Array, basis: Array, inverse: Array, amounts: Array, prices: Array) -> int:
    """Returns how many pivots it took."""
    direction = scratch(GRID, np.float64)
    for pivots in range(_MOST_PIVOTS):
        fill(prices, 0)
        for row in range(GRID):
            for place in range(GRID if basis[row] != _SLACK else 0):
                prices[place] += inverse[row, place]
        tree, slack, most = _SLACK, -1, _ZERO
        for place in range(GRID):
            if -prices[place] > most:
                slack, most = place, -prices[place]
        for index in range(len(noes) if slack < 0 else 0):
            gain = 1.0
            for place in range(GRID):
                gain -= prices[place] * (noes[index, place] + 1)
            if gain > most:
                tree, most = index, gain
        if most == _ZERO or pivots == _MOST_PIVOTS - 1:
            break
        leaving, step = 0, np.inf
        for row in range(GRID):
            direction[row] = inverse[row, slack] if tree == _SLACK else 0
            for place in range(GRID if tree != _SLACK else 0):
                direction[row] += inverse[row, place] * (noes[tree, place] + 1)
            if direction[row] > _ZERO and amounts[row] / direction[row] < step:
                leaving, step = row, amounts[row] / direction[row]
        for place in range(GRID):
            inverse[leaving, place] /= direction[leaving]
        for row in range(GRID):
            amounts[row] -= step * direction[row]
            for place in range(GRID if row != leaving else 0):
                inverse[row, place] -= direction[row] * inverse[leaving, place]
        basis[leaving], amounts[leaving] = tree, step
    for place in range(GRID):
        prices[place] = prices[place] if prices[place] > _ZERO else 0
    return pivots
