"""One deal of the duel as a zero-sum game for noes: a hiding place against a tree of questions.

Trees are added to a mixture, each the best reply to a hider, until the mixture's worst place
costs no more than some hider is sure to get against any asker.
"""

import functools
from typing import NamedTuple

import numpy as np

from ....rules.compiler import Array
from ..game import LogoFix
from ..rules.facts import GRID
from .mixtures import MOST_TREES, Mixture
from .noes import MEMO_SLOTS, WORK_LIMIT, solve
from .replies import Replies
from .totals import splits_on

ALL_STONES = (1 << GRID) - 1
TOLERANCE = 1e-6  # in noes
# Replying to the mixture's own hider zigzags. This much of the best hider so far steadies it.
_STEADINESS = 0.8


class Equilibrium(NamedTuple):
    """No asker gets fewer expected noes than `guarantee` against `hiding`, and no place costs this
    asker more than `worst`. They are within `TOLERANCE`, unless the work limit was reached.
    """

    hiding: Array
    guarantee: float
    worst: float
    # How the asker asks, sorted by the set that remains.
    sets: Array
    yeses: Array
    shares: Array

    @property
    def value_bounds(self) -> tuple[float, float]:
        is_exact = self.worst - self.guarantee <= TOLERANCE
        return self.guarantee, self.guarantee if is_exact else self.worst

    def questions(self, stones: int) -> tuple[Array, Array]:
        """The yes-sets that it asks for when these stones remain, and weights for them.

        Whichever trees lead to a set, the places in it get the same noes from there on, so the
        asker needs no memory. Both arrays are empty for a set that it never reaches.
        """
        first, last = self.sets.searchsorted(np.array([stones, stones + 1], np.int32))
        return self.yeses[first:last], self.shares[first:last]


def equilibrium(splits: Array, stones: int = ALL_STONES, work: int = WORK_LIMIT) -> Equilibrium:
    """Half of `work` goes to the uniform hider, whose solver copes best with sparse catalogues."""
    hiding = (stones >> np.arange(GRID) & 1) / stones.bit_count()
    total = solve(splits, stones, work // 2, np.empty(MEMO_SLOTS, np.int64))[0]
    guarantee, tried = total / stones.bit_count(), hiding
    replies, mixture, trees, is_steadied = Replies(splits, stones, work // 2), Mixture(), [], True
    for _ in range(MOST_TREES):
        noes, tree = replies.best(tried, mixture.noes)
        if replies.exact and noes > guarantee:
            guarantee, hiding = noes, tried
        trees += [tree] if tree else []
        is_of_use = tree is not None and mixture.add(tree.noes)
        is_stuck = not (is_of_use or is_steadied)
        if is_stuck or replies.is_spent or mixture.value - guarantee < TOLERANCE / 10:
            break
        is_steadied = is_of_use
        tried = mixture.hiding + is_steadied * _STEADINESS * (hiding - mixture.hiding)
    shares = mixture.shares
    used = np.flatnonzero(shares)
    questions = [trees[index].sets.astype(np.int64) << GRID | trees[index].yeses for index in used]
    distinct, groups = np.unique(np.concatenate(questions), return_inverse=True)
    return Equilibrium(
        hiding=hiding,
        guarantee=guarantee,
        worst=float((shares[:, None] * mixture.noes).sum(axis=0).max()),
        sets=(distinct >> GRID).astype(np.int32),
        yeses=(distinct & ALL_STONES).astype(np.int32),
        shares=np.bincount(groups, np.repeat(shares[used], stones.bit_count() - 1)),
    )


@functools.lru_cache(maxsize=2048)
def solved(
    game: LogoFix, grid: tuple[int, ...], stones: int = ALL_STONES
) -> tuple[Array, Equilibrium]:
    """The splits and the equilibrium for the catalogue's rows `grid`. All agents share these."""
    splits = splits_on(game, np.array(grid))
    return splits, equilibrium(splits, stones, WORK_LIMIT)
