"""How questions split the dealt stones. A split is a question's yes-set, as a mask of positions."""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, Record, as_int, compiled, compiled_inline, compiled_slice
from ....rules.machine import count_bits, scratch
from ..rules.facts import GRID, QUESTION_SLOTS

# Searches keep the splits of all their levels in one array, so that recursion needs little stack.
ROOM = 6 * QUESTION_SLOTS
_TABLE_SLOTS = 2 * QUESTION_SLOTS


@compiled_slice
def question_splits(state: Record, facts: Array, buffer: Array) -> Array:
    """Each question's yes-set on the grid, as a slice of `buffer`."""
    _transpose_rulings(state, facts, buffer[: state.questions])
    return buffer[: state.questions]


@compiled
def _transpose_rulings(state: Record, facts: Array, splits: Array) -> None:
    fill(splits, 0)
    for position in range(GRID):
        ruling, bit = facts[state.stones[position]].ruling, np.int32(1 << position)
        for question in range(len(splits)):
            splits[question] = np.int32(splits[question] | (bit if ruling[question] else 0))


@compiled_slice
def distinct_splits(splits: Array, stones: int, buffer: Array) -> Array:
    """The different ways in which `splits` divide `stones`, as a slice of `buffer`."""
    return buffer[: list_distinct(splits, stones, buffer)]


@compiled
def list_distinct(splits: Array, stones: int, buffer: Array) -> int:
    """Write those ways to `buffer`, in the order in which they first occur; returns how many."""
    slots = 16
    while slots < 2 * len(splits):
        slots *= 2
    table = scratch(_TABLE_SLOTS, np.int32)[:slots]
    fill(table, 0)
    count = 0
    for split in splits:
        yes = split & stones
        if yes == 0 or yes == stones:
            continue
        slot = hash_slot(yes, slots)
        while table[slot] != 0 and table[slot] != yes:
            slot = np.uint32((slot + 1) & (slots - 1))
        buffer[np.uint32(count)] = yes
        count += table[slot] == 0
        table[slot] = yes
    return count


@compiled_inline
def hash_slot(stones: int, slots: int) -> np.uint32:
    """Where a set belongs in a table whose length is a power of two."""
    return np.uint32((stones * 0x9E3779B1 & 0xFFFFFFFF) * slots >> 32)


@compiled_inline
def singled_out(splits: Array, stones: int) -> int:
    """The stones that are the only no to some question."""
    singles = np.int32(0)
    for index in range(len(splits)):
        no = np.int32(stones & ~splits[index])
        singles = np.int32(singles | (no if np.int32(no & np.int32(no - 1)) == 0 else np.int32(0)))
    return as_int(singles)


@compiled
def tangle(splits: Array, stones: int) -> int:
    """What is left when stones are singled out by a no, one after another, as far as it goes.

    Empty if that goes all the way; the last two are told apart by naming one.
    """
    while count_bits(stones) > 2:
        singles = singled_out(splits, stones)
        if not singles:
            return stones
        stones &= ~singles
    return 0


@compiled
def smallest_no(splits: Array, stones: int) -> tuple[int, int]:
    """The size of the smallest no-set that divides `stones`, and the stones in such sets."""
    least, union = np.int32(count_bits(stones)), np.int32(0)
    for index in range(len(splits)):
        size = np.int32(count_bits(stones & ~splits[index]))
        least = min(least, size if size else np.int32(GRID))
    for index in range(len(splits)):
        no = np.int32(stones & ~splits[index])
        union = np.int32(union | (no if count_bits(no) == least else np.int32(0)))
    return as_int(least), as_int(union)
