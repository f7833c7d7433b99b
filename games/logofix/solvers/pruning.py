"""Lower bounds, dominance and symmetry, which spare the search in `noes.py` most of its work."""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, lowest_bit, scratch
from ..rules.facts import GRID

MOST_GROUPS = GRID // 2
_SET_SIZES = GRID + 1


@compiled
def bound_coverage(splits: Array, stones: int, coverage: Array) -> int:
    """Set `coverage[i]` to an upper bound on how many of `stones` any i + 1 splits can hold.

    The result has a bit for each size that a split has among these stones.
    """
    counts = scratch(_SET_SIZES, np.int32)
    unions = scratch(_SET_SIZES, np.int32)
    fill(counts, 0)
    fill(unions, 0)
    for split in splits:
        yes = split & stones
        size = as_byte(count_bits(yes))
        counts[size] += 1
        unions[size] |= yes
    unions[1] = stones

    # Any i + 1 splits hold no more stones than the largest i + 1 do.
    sizes = sets = covered = 0
    fill(coverage, GRID)
    for size in range(count_bits(stones) - 1, 0, -1):
        sizes |= as_int(counts[size] > 0) << size
        for _ in range(min(counts[size], GRID - sets)):
            covered += size
            coverage[sets] = min(covered, GRID)
            sets += 1

    # Let a stone weigh 1/n, where n is the size of its largest split. Then no split weighs more
    # than 1, so i + 1 splits hold no more than the lightest stones that weigh i + 1 together.
    sets = covered = lighter = 0
    weight = 0.0
    for size in range(count_bits(stones) - 1, 0, -1):
        for _ in range(count_bits(unions[size] & ~lighter)):
            weight += 1 / size
            if weight > sets + 1 + 1e-9:
                coverage[sets] = min(coverage[sets], covered)
                sets += 1
            covered += 1
        lighter |= unions[size]
    return sizes


@compiled
def least_excess(coverage: Array, size: int) -> int:
    """Return a lower bound on the excess of any `size` of the stones that `coverage` is for.

    The stones that the first i questions do not cover get at least i noes.
    """
    excess = 0
    for covered in coverage:
        if covered >= size - 1:
            break
        excess += size - 1 - covered
    return excess


@compiled
def is_dominated(splits: Array, stones: int, yes: int) -> bool:
    """Return whether another question is yes for the set `yes` and for more of `stones`.

    Asking that one first, and this one after its yes, saves at least one no.
    """
    inner = np.int32(yes)
    whole = np.int32(stones)
    dominated = False
    for index in range(len(splits)):
        outer = np.int32(splits[index] & whole)
        dominated |= (np.int32(outer & inner) == inner) & (outer != inner) & (outer != whole)
    return dominated


@compiled
def stone_to_pair(splits: Array, stones: int) -> int:
    """Return a stone that the next question may as well be about, if no split has more than two.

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


@compiled
def list_symmetric_groups(splits: Array, stones: int, groups: Array) -> int:
    """Write the groups of interchangeable stones to `groups`, and count them.

    Two stones are interchangeable if swapping them maps the distinct `splits` onto themselves.
    Sets that have equally many stones of each group then cost the same.
    """
    yeses = scratch(GRID, np.int32)
    for position in range(GRID):
        total = 0
        for index in range(len(splits)):
            total += splits[index] >> position & 1
        yeses[position] = total
    count = 0
    while stones:
        first = lowest_bit(stones)
        group = 1 << first
        for second in range(first + 1, GRID):
            is_candidate = stones >> second & 1 and yeses[second] == yeses[first]
            if is_candidate and _can_replace(splits, first, second):
                group |= 1 << second
        stones &= ~group
        if count_bits(group) > 1:
            groups[count] = group
            count += 1
    return count


@compiled
def _can_replace(splits: Array, first: int, second: int) -> bool:
    """Whether each split with only the first of two stones also exists with only the second."""
    both = 1 << first | 1 << second
    for split in splits:
        if split & both == 1 << first:
            swapped = np.int32(split ^ both)
            exists = False
            for index in range(len(splits)):
                exists |= splits[index] == swapped
            if not exists:
                return False
    return True


@compiled_inline
def canonical_set(stones: int, groups: Array) -> int:
    """Return the set that has the lowest stones of each group in place of those of `stones`."""
    for group in groups:
        unused = group
        for _ in range(count_bits(stones & group)):
            unused &= unused - 1
        stones = stones & ~group | group & ~unused
    return stones
