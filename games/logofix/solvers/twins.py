"""Stones that can trade places without changing what the questions are, as those of a block may.

Two sets with equally many stones of each group of such *twins* cost the same.
"""

import numpy as np

from ....rules.compiler import Array, compiled, compiled_inline
from ....rules.machine import count_bits, lowest_bit, scratch
from ..rules.facts import GRID

MOST_GROUPS = GRID // 2


@compiled
def list_twins(splits: Array, stones: int, groups: Array) -> int:
    """Write each group of two or more to `groups`; returns how many. `splits` must be distinct."""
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
        for other in range(first + 1, GRID):
            alike = stones >> other & 1 and yeses[other] == yeses[first]
            if alike and _can_take_over(splits, first, other):
                group |= 1 << other
        stones &= ~group
        if count_bits(group) > 1:
            groups[count] = group
            count += 1
    return count


@compiled
def _can_take_over(splits: Array, first: int, other: int) -> bool:
    """Whether each yes-set with only the first of two stones also exists with only the other."""
    both = 1 << first | 1 << other
    for split in splits:
        if split & both == 1 << first:
            swapped, exists = np.int32(split ^ both), False
            for index in range(len(splits)):
                exists |= splits[index] == swapped
            if not exists:
                return False
    return True


@compiled_inline
def lowest_twins(stones: int, groups: Array) -> int:
    """The one set that stands for all that differ from `stones` only in their choice of twins."""
    for group in groups:
        unused = group
        for _ in range(count_bits(stones & group)):
            unused &= unused - 1
        stones = stones & ~group | group & ~unused
    return stones
