"""One deal of the duel as a zero-sum game for noes: a hiding place against a tree of questions.

It is solved by column generation. Best responses to a hider are added to a mixture of trees,
until the mixture's worst place costs no more than some hider is sure to get against any asker.
"""

import functools
from typing import NamedTuple

import numpy as np

from ..catalogue.model import Catalogue
from ..rules.facts import ALL_STONES, GRID
from .best_response import BestResponses, Tree
from .mixture import MOST_TREES, Mixture
from .noes import MEMO_SLOTS, WORK_LIMIT, solve
from .splits import members, splits_on

TOLERANCE = 1e-6  # in noes
# Responding to the mixture's own hider zigzags, so that one is blended with the best one so far.
_SMOOTHING = 0.8


class Equilibrium(NamedTuple):
    """A hider and an asker. The two values differ by `TOLERANCE` at most, if the work sufficed.

    Attributes:
        hiding: The hider's probability for each place.
        guarantee: No asker gets fewer expected noes against this hider.
        worst: No place costs this asker more expected noes.
        sets: For each of the asker's questions, the stones that remain. It is sorted.
        yeses: Each question's split.
        weights: Each question's weight among those for the same set.
    """

    hiding: np.ndarray
    guarantee: float
    worst: float
    sets: np.ndarray
    yeses: np.ndarray
    weights: np.ndarray

    @property
    def value_bounds(self) -> tuple[float, float]:
        """A lower and an upper bound on the minimax value. They are equal if it is known."""
        is_exact = self.worst - self.guarantee <= TOLERANCE
        return self.guarantee, self.guarantee if is_exact else self.worst

    def questions(self, stones: int) -> tuple[np.ndarray, np.ndarray]:
        """Return the splits that the asker mixes when `stones` remain, and their weights.

        Whichever trees lead to a set, the places in it get the same noes from there on, so the
        asker needs no memory. Both arrays are empty for a set that it never reaches.
        """
        first, last = self.sets.searchsorted(np.array([stones, stones + 1], np.int32))
        return self.yeses[first:last], self.weights[first:last]


def equilibrium(
    splits: np.ndarray, stones: int = ALL_STONES, work: int = WORK_LIMIT
) -> Equilibrium:
    """Solve the game on `stones`.

    Half of `work` goes to the uniform hider, whose solver copes best with sparse catalogues.
    """
    count = stones.bit_count()
    best_hiding = hiding = members(np.array(stones)) / count
    guarantee = solve(splits, stones, work // 2, np.empty(MEMO_SLOTS, np.int64))[0] / count
    responses = BestResponses(splits, stones, work // 2)
    mixture = Mixture()
    trees: list[Tree] = []
    is_smoothed = True
    for _ in range(MOST_TREES):
        noes, tree = responses.to(hiding, mixture.noes)
        if responses.exact and noes > guarantee:
            guarantee = noes
            best_hiding = hiding
        has_improved = False
        if tree.noes.any():
            trees.append(tree)
            has_improved = mixture.add(tree.noes)
        is_stuck = not has_improved and not is_smoothed
        if is_stuck or responses.is_exhausted or mixture.value - guarantee < TOLERANCE / 10:
            break
        # If the smoothed hider brought nothing new, the mixture's own hider has its turn.
        is_smoothed = has_improved
        hiding = mixture.hiding
        if is_smoothed:
            hiding += _SMOOTHING * (best_hiding - hiding)

    # Trees that ask the same about the same set pool their probabilities.
    probabilities = mixture.probabilities
    used = np.flatnonzero(probabilities)
    questions = [trees[index].sets.astype(np.int64) << GRID | trees[index].yeses for index in used]
    distinct, groups = np.unique(np.concatenate(questions), return_inverse=True)
    return Equilibrium(
        hiding=best_hiding,
        guarantee=guarantee,
        worst=float((probabilities[:, None] * mixture.noes).sum(axis=0).max()),
        sets=(distinct >> GRID).astype(np.int32),
        yeses=(distinct & ALL_STONES).astype(np.int32),
        weights=np.bincount(groups, np.repeat(probabilities[used], count - 1)),
    )


@functools.lru_cache(maxsize=2048)
def solved_grid(
    catalogue: Catalogue, grid: tuple[int, ...], stones: int = ALL_STONES
) -> tuple[np.ndarray, Equilibrium]:
    """Return the splits and the equilibrium for the catalogue's rows `grid`. Both are cached."""
    splits = splits_on(catalogue, np.array(grid))
    return splits, equilibrium(splits, stones)
