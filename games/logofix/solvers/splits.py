"""How questions split the dealt stones."""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, Record, as_int, compiled, compiled_inline, compiled_slice
from ....rules.machine import count_bits, lowest_bit, scratch
from ..catalogue.model import Catalogue
from ..rules.facts import GRID, QUESTION_SLOTS

# A search keeps the splits of all its levels in one array, so that recursion needs little stack.
WORKSPACE_SLOTS = 6 * QUESTION_SLOTS
PLACES = np.arange(GRID)
_TABLE_SLOTS = 2 * QUESTION_SLOTS


def splits_on(catalogue: Catalogue, grids: np.ndarray) -> np.ndarray:
    """Return each question's split for one grid, or for many. A grid lists catalogue rows."""
    return (1 << PLACES).astype(np.int32) @ catalogue.ruling[grids]


def members(sets: np.ndarray) -> np.ndarray:
    """Return 1 or 0 for each of the `sets` and each position: whether the set holds it."""
    return sets[..., None] >> PLACES & 1


@compiled_slice
def question_splits(state: Record, facts: Array, buffer: Array) -> Array:
    """Return each question's split of the remaining stones, as a slice of `buffer`."""
    _transpose_rulings(state, facts, buffer[: state.questions])
    return buffer[: state.questions]


@compiled
def _transpose_rulings(state: Record, facts: Array, splits: Array) -> None:
    fill(splits, 0)
    stones = state.remaining
    while stones:
        position = lowest_bit(stones)
        stones &= stones - 1
        ruling = facts[np.uint16(state.stones[position])].ruling
        bit = np.int32(1 << position)
        for question in range(len(splits)):
            splits[question] = np.int32(splits[question] | (bit if ruling[question] else 0))


@compiled
def list_distinct(splits: Array, stones: int, buffer: Array) -> int:
    """Write the different ways in which `splits` divide `stones` to `buffer`, and count them.

    They keep the order in which they first occur.
    """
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
    """Return where a set belongs in a hash table. `slots` is a power of two."""
    return np.uint32((stones * 0x9E3779B1 & 0xFFFFFFFF) * slots >> 32)


@compiled_inline
def singled_out(splits: Array, stones: int) -> int:
    """Return those of `stones` that are the only no to some question."""
    # Here and in other loops over splits, casts to 32 bits let more of them share a register.
    singles = np.int32(0)
    for index in range(len(splits)):
        no = np.int32(stones & ~splits[index])
        is_single = np.int32(no & np.int32(no - 1)) == 0
        singles = np.int32(singles | (no if is_single else np.int32(0)))
    return as_int(singles)


@compiled
def tangle(splits: Array, stones: int) -> int:
    """Return what is left of `stones` once they are singled out one by one, as far as possible.

    The result is empty if that goes all the way, as the last two are told apart by naming one.
    """
    while count_bits(stones) > 2:
        singles = singled_out(splits, stones)
        if not singles:
            return stones
        stones &= ~singles
    return 0


@compiled
def smallest_no(splits: Array, stones: int) -> tuple[int, int]:
    """Return the size of the smallest no side that divides `stones`, and all stones on such."""
    least = np.int32(count_bits(stones))
    for index in range(len(splits)):
        size = np.int32(count_bits(stones & ~splits[index]))
        least = min(least, size if size else np.int32(GRID))
    union = np.int32(0)
    for index in range(len(splits)):
        no = np.int32(stones & ~splits[index])
        union = np.int32(union | (no if count_bits(no) == least else np.int32(0)))
    return as_int(least), as_int(union)
