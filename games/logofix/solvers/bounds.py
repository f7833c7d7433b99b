"""What spares the search for the fewest noes its work. See `noes.py` for *excess*."""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, as_byte, as_int, compiled
from ....rules.machine import count_bits, scratch
from ..rules.facts import GRID

SIZES = GRID + 1


@compiled
def survey(splits: Array, stones: int, reach: Array) -> int:
    """Set `reach[i]` to a limit on the stones in any i + 1 yes-sets; returns a bit per yes-size.

    They hold no more than the largest i + 1 do. And if a stone weighs 1/n, where n is the size of
    its largest yes-set, then no yes-set weighs more than 1.
    """
    counts, members = scratch(SIZES, np.int32), scratch(SIZES, np.int32)
    fill(counts, 0)
    fill(members, 0)
    for split in splits:
        yes = split & stones
        size = as_byte(count_bits(yes))
        counts[size] += 1
        members[size] |= yes
    members[1] = stones
    sizes = sets = covered = weighed = 0
    fill(reach, GRID)
    for size in range(count_bits(stones) - 1, 0, -1):
        sizes |= as_int(counts[size] > 0) << size
        for _ in range(min(counts[size], GRID - sets)):
            covered += size
            reach[sets] = min(covered, GRID)
            sets += 1
    sets, weight, lighter = 0, 0.0, 0
    for size in range(count_bits(stones) - 1, 0, -1):
        for _ in range(count_bits(members[size] & ~lighter)):
            weight += 1 / size
            if weight > sets + 1 + 1e-9:
                reach[sets] = min(reach[sets], weighed)
                sets += 1
            weighed += 1
        lighter |= members[size]
    return sizes


@compiled
def least_excess(reach: Array, size: int) -> int:
    """A lower bound for any `size` of the surveyed stones: what no after no must leave over."""
    excess = 0
    for covered in reach:
        if covered >= size - 1:
            break
        excess += size - 1 - covered
    return excess


@compiled
def is_outdone(splits: Array, stones: int, yes: int) -> bool:
    """Whether another question is yes for these stones and more, which is always better.

    Asking that one first and this one after its yes saves at least one no.
    """
    outdone, inner, every = False, np.int32(yes), np.int32(stones)
    for index in range(len(splits)):
        other = np.int32(splits[index] & every)
        outdone |= (np.int32(other & inner) == inner) & (other != inner) & (other != every)
    return outdone


@compiled
def stone_to_pair(splits: Array, stones: int) -> int:
    """Where no yes-set has over two stones: one that the next question may as well be about.

    The best play then asks for as many separate pairs as there are, in any order, and any stone
    that has a partner is in some such choice. One with a single partner leaves least to try.
    """
    once = twice = 0
    for split in splits:
        if count_bits(split & stones) == 2:
            twice |= once & split
            once |= split & stones
    candidates = once & ~twice if once & ~twice else once
    return candidates & -candidates
