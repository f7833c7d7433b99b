"""Which sets of rack tiles form a chain, whatever the table looks like.

A set is a bit mask over rack slots. `relatives[slot]` is the set of that tile's relatives.
"""

from typing import NamedTuple

import numpy as np

from ....rules.compiler import (
    Array,
    Record,
    as_byte,
    as_int,
    compiled,
    compiled_inline,
    compiled_slice,
)
from ....rules.machine import count_bits, lowest_bit
from ..rules.racks import MAX_RACK
from ..rules.table import RELATED, sides_on_table

SLOTS = MAX_RACK + 1  # one more, to try a pool tile beside a full rack
SETS = 1 << SLOTS


class Rack(NamedTuple):
    """What is known about a rack once its chains have been found."""

    tiles: Array
    relatives: Array
    ends: Array
    chains: Array
    fitting: int  # the slots whose tile fits the table


@compiled_inline
def relatives_on_rack(tiles: Array, count: int, tile: int) -> int:
    found = 0
    for slot in range(count):
        found |= as_int(RELATED[as_byte(tile), as_byte(tiles[slot])]) << slot
    return found


@compiled
def relate(tiles: Array, count: int, relatives: Array) -> None:
    for slot in range(count):
        relatives[slot] = relatives_on_rack(tiles, count, tiles[slot])


@compiled_slice
def find_chains(relatives: Array, count: int, ends: Array, chains: Array) -> Array:
    """All sets that can be ordered into a chain, shortest first, as a slice of `chains`.

    `ends` must be all zero. For each such set it receives the slots that can be at an end;
    `forget_chains` clears it again. Working on sets, not orders, bounds the work by 2 ** count.
    """
    return chains[: _list_chains(relatives, count, ends, chains)]


@compiled
def _list_chains(relatives: Array, count: int, ends: Array, chains: Array) -> int:
    for slot in range(count):
        chains[slot] = ends[1 << slot] = 1 << slot
    done, found = 0, as_int(count)
    while done < found:
        chain = as_int(chains[np.uint16(done)])
        done += 1
        onward = relatives_of(relatives, as_int(ends[np.uint16(chain)])) & ~chain
        while onward:
            tile = onward & -onward
            longer = np.uint16(chain | tile)
            chains[np.uint16(found)] = longer
            found += ends[longer] == 0
            ends[longer] |= tile
            onward ^= tile
    return found


@compiled_inline
def forget_chains(ends: Array, chains: Array) -> None:
    for chain in chains:
        ends[chain] = 0


@compiled_inline
def relatives_of(relatives: Array, slots: int) -> int:
    """All slots related to one of `slots`."""
    related = 0
    while slots:
        related |= relatives[lowest_bit(slots)]
        slots &= slots - 1
    return related


@compiled_inline
def longest_within(chains: Array, slots: int) -> int:
    """One longest chain made of `slots` only; 0 if `slots` is empty."""
    for index in range(len(chains) - 1, -1, -1):
        if chains[np.uint16(index)] & ~slots == 0:
            return as_int(chains[np.uint16(index)])
    return 0


@compiled_inline
def longest_from(chains: Array, ends: Array, slots: int, first: int) -> int:
    """One longest chain made of `slots` that can begin with one of the slots `first`."""
    if first & slots:
        for index in range(len(chains) - 1, -1, -1):
            chain = chains[np.uint16(index)]
            if chain & ~slots == 0 and ends[chain] & first:
                return as_int(chain)
    return 0


@compiled
def longest_ends(chains: Array, ends: Array, slots: int, length: int) -> int:
    """The slots at which some chain of this length, made of `slots`, can end."""
    found = 0
    for index in range(len(chains) - 1, -1, -1):
        chain = chains[np.uint16(index)]
        if count_bits(chain) < length:
            break
        found |= ends[chain] if chain & ~slots == 0 else 0
    return found


@compiled
def best_pair(chains: Array, slots: int, length: int) -> int:
    """How many of `slots` two chains can hold. `length` is that of the longest."""
    best = length
    for index in range(len(chains) - 1, -1, -1):
        chain = as_int(chains[np.uint16(index)])
        if 2 * count_bits(chain) <= best or best == count_bits(slots):
            break
        if chain & ~slots:
            continue
        rest = slots & ~chain
        # From the short end: a set with no chain of some length has no longer one either.
        second = 0
        for other in chains:
            if count_bits(other) > second + 1:
                break
            second = count_bits(other) if other & ~rest == 0 else second
        best = max(best, count_bits(chain) + second)
    return best


@compiled
def longest_without_each(chains: Array, count: int, lengths: Array) -> None:
    """For each slot, the length of the longest chain that leaves it out."""
    pending = (1 << count) - 1
    for slot in range(count):
        lengths[slot] = 0
    for index in range(len(chains) - 1, -1, -1):
        chain = as_int(chains[np.uint16(index)])
        spare = pending & ~chain
        pending &= chain
        while spare:
            lengths[lowest_bit(spare)] = count_bits(chain)
            spare &= spare - 1
        if not pending:
            break


@compiled_inline
def count_related_pairs(relatives: Array, slots: int) -> int:
    twice, left = 0, slots
    while left:
        twice += count_bits(relatives[lowest_bit(left)] & slots)
        left &= left - 1
    return twice // 2


@compiled
def fits_table(state: Record, tile: int) -> bool:
    """Whether `tile` could begin a chain on the table as it is, in any phase."""
    sides = 0
    for relative in range(8):
        sides |= sides_on_table(state, tile, relative)
    return sides != 0


@compiled
def fitting_slots(state: Record, tiles: Array, count: int) -> int:
    slots = 0
    for slot in range(count):
        slots |= as_int(fits_table(state, tiles[slot])) << slot
    return slots


@compiled_inline
def add_guest(tiles: Array, relatives: Array, count: int, tile: int) -> int:
    """Put `tile` into the spare slot after the rack's `count` tiles; returns its relatives."""
    related = relatives_on_rack(tiles, count, tile)
    tiles[count], relatives[count] = tile, related
    for slot in range(count):
        relatives[slot] = relatives[slot] & ~(1 << count) | (related >> slot & 1) << count
    return related


@compiled_inline
def remove_guest(relatives: Array, count: int) -> None:
    for slot in range(count):
        relatives[slot] &= ~(1 << count)
