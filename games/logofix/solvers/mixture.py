"""The mixture of some question trees that has the fewest expected noes at its worst place.

This is a linear program: maximise sum(amounts), where amounts @ (noes + 1) <= 1 at each place. A
deal solves it again after each of some dozens of new trees. The revised simplex method below goes
on from the last solution in microseconds, where SciPy's would start anew in milliseconds.
"""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, compiled
from ....rules.machine import scratch
from ..rules.facts import GRID

MOST_TREES = 1000
_MOST_PIVOTS = 500  # for one new tree
_EPSILON = 1e-9
_SLACK = -1  # in the basis, a slack variable in place of a tree


class Mixture:
    """The optimal mixture of the trees that have been added so far."""

    def __init__(self) -> None:
        self._noes = np.empty((MOST_TREES, GRID), np.int64)
        self._count = 0
        self._basis = np.full(GRID, _SLACK)
        self._inverse = np.eye(GRID)
        # Slightly unequal limits keep the method from cycling.
        self._amounts = 1 + _EPSILON * np.sqrt(np.arange(GRID))
        self._duals = np.zeros(GRID)

    @property
    def noes(self) -> np.ndarray:
        """The noes of each tree at each place."""
        return self._noes[: self._count]

    @property
    def probabilities(self) -> np.ndarray:
        """How likely each tree is."""
        used = (self._basis != _SLACK) & (self._amounts > _EPSILON)
        amounts = np.bincount(self._basis[used], self._amounts[used], self._count)
        return amounts / amounts.sum()

    @property
    def hiding(self) -> np.ndarray:
        """The hider's best distribution against these trees."""
        return self._duals / self._duals.sum()

    @property
    def value(self) -> float:
        """The mixture's expected noes at its worst place."""
        return 1 / self._duals.sum() - 1

    def add(self, noes: np.ndarray) -> bool:
        """Add a tree, given by its noes at each place. Return whether it changes the mixture."""
        self._noes[self._count] = noes
        self._count += 1
        return _simplex(self.noes, self._basis, self._inverse, self._amounts, self._duals) > 0


@compiled
def _simplex(noes: Array, basis: Array, inverse: Array, amounts: Array, duals: Array) -> int:
    """Update all arrays but `noes` to the optimum, and return how many pivots that took."""
    column = scratch(GRID, np.float64)
    for pivots in range(_MOST_PIVOTS):
        fill(duals, 0)
        for row in range(GRID):
            if basis[row] != _SLACK:
                for place in range(GRID):
                    duals[place] += inverse[row, place]

        # The variable that enters the basis is a slack if any gains, and else a tree.
        tree = _SLACK
        slack = -1
        best_gain = _EPSILON
        for place in range(GRID):
            if -duals[place] > best_gain:
                slack = place
                best_gain = -duals[place]
        if slack < 0:
            for index in range(len(noes)):
                gain = 1.0
                for place in range(GRID):
                    gain -= duals[place] * (noes[index, place] + 1)
                if gain > best_gain:
                    tree = index
                    best_gain = gain
        if best_gain == _EPSILON or pivots == _MOST_PIVOTS - 1:
            break

        # The ratio test finds the variable that leaves.
        leaving = 0
        step = np.inf
        for row in range(GRID):
            if tree == _SLACK:
                column[row] = inverse[row, slack]
            else:
                column[row] = 0
                for place in range(GRID):
                    column[row] += inverse[row, place] * (noes[tree, place] + 1)
            if column[row] > _EPSILON and amounts[row] / column[row] < step:
                leaving = row
                step = amounts[row] / column[row]

        for place in range(GRID):
            inverse[leaving, place] /= column[leaving]
        for row in range(GRID):
            if row != leaving:
                amounts[row] -= step * column[row]
                for place in range(GRID):
                    inverse[row, place] -= column[row] * inverse[leaving, place]
        basis[leaving] = tree
        amounts[leaving] = step
    for place in range(GRID):
        if duals[place] <= _EPSILON:
            duals[place] = 0
    return pivots
