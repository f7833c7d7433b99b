"""Which sets of rack tiles form a chain, whatever the table looks like.

A set of slots is a bit mask. A *chain* here is a set whose tiles can be ordered so that each is
related to the next. Working on sets, not on orders, bounds the work by 2 ** tiles.
"""

from typing import NamedTuple

import numpy as np

from ....rules.common import fill
from ....rules.compiler import (
    Array,
    Record,
    as_byte,
    as_int,
    compiled,
    compiled_inline,
    compiled_slice,
)
from ....rules.machine import copy_entries, count_bits, lowest_bit, scratch
from ..rules.racks import MAX_RACK
from ..rules.table import NO_TILE, RELATED, fits_table

SLOTS = MAX_RACK + 1  # one more, to try a pool tile beside a full rack
SETS = 1 << SLOTS


class Rack(NamedTuple):
    """Some tiles, and the chains among them."""

    tiles: Array
    relatives: Array  # for each slot, the slots of its tile's relatives
    chains: Array  # every chain, shortest first
    ends: Array  # for each set, the slots with which it can begin; 0 if it is no chain
    fitting: int  # the slots whose tile fits the table
    all_slots: int


@compiled_slice
def analyse(state: Record, tiles: Array, extra_tile: int) -> Rack:
    """Return the `Rack` of `tiles`, with `extra_tile` in one more slot unless that is NO_TILE.

    Its arrays lie on the caller's stack, so it must not be returned further.
    """
    held = scratch(SLOTS, np.int8)
    relatives = scratch(SLOTS, np.int64)
    chains = scratch(SETS, np.uint16)
    ends = scratch(SETS, np.uint16)
    copy_entries(held, tiles, len(tiles))
    held[len(tiles)] = extra_tile
    held = held[: len(tiles) + (extra_tile != NO_TILE)]
    found = _list_chains(held, relatives, chains, ends)
    fitting = _fitting_slots(state, held)
    return Rack(held, relatives, chains[:found], ends, fitting, (1 << len(held)) - 1)


@compiled_slice
def rack_of(state: Record, seat: int) -> Rack:
    """Return the `Rack` of a seat. Like that of `analyse`, it lies on the caller's stack."""
    return analyse(state, state.rack[seat][: state.rack_count[seat]], NO_TILE)


@compiled
def _list_chains(tiles: Array, relatives: Array, chains: Array, ends: Array) -> int:
    """Fill the three arrays, by lengthening each chain in turn. Return how many there are."""
    relate(tiles, relatives)
    fill(ends[: 1 << len(tiles)], 0)
    beyond = scratch(SETS, np.uint16)  # for each chain, the relatives of its ends
    for slot in range(len(tiles)):
        chains[slot] = ends[1 << slot] = 1 << slot
        beyond[1 << slot] = relatives[slot]
    done = 0
    found = len(tiles)
    while done < found:
        chain = as_int(chains[np.uint16(done)])
        done += 1
        onward = beyond[np.uint16(chain)] & ~chain
        while onward:
            new_end = as_byte(lowest_bit(onward))
            onward &= onward - 1
            longer = np.uint16(chain | 1 << new_end)
            # There is no branch on this, as it would often be mispredicted.
            is_known = ends[longer] != 0
            chains[np.uint16(found)] = longer
            found += not is_known
            ends[longer] |= 1 << new_end
            beyond[longer] = is_known * beyond[longer] | relatives[new_end]
    return found


@compiled
def _fitting_slots(state: Record, tiles: Array) -> int:
    slots = 0
    for slot in range(len(tiles)):
        slots |= as_int(fits_table(state, tiles[slot])) << slot
    return slots


@compiled_inline
def relatives_among(tiles: Array, tile: int) -> int:
    """Return the slots of `tiles` that hold a relative of `tile`."""
    slots = 0
    for slot in range(len(tiles)):
        slots |= as_int(RELATED[as_byte(tile), as_byte(tiles[slot])]) << slot
    return slots


@compiled
def relate(tiles: Array, relatives: Array) -> None:
    """Fill `relatives` as in a `Rack` of `tiles`."""
    for slot in range(len(tiles)):
        relatives[slot] = relatives_among(tiles, tiles[slot])


@compiled_inline
def relatives_of(relatives: Array, slots: int) -> int:
    """Return all slots that are related to one of `slots`."""
    related = 0
    while slots:
        related |= relatives[lowest_bit(slots)]
        slots &= slots - 1
    return related


@compiled_inline
def count_related_pairs(rack: Rack, slots: int) -> int:
    """Return how many pairs among `slots` are related."""
    twice = 0
    left = slots
    while left:
        twice += count_bits(rack.relatives[lowest_bit(left)] & slots)
        left &= left - 1
    return twice // 2


@compiled_inline
def count_loners(rack: Rack, slots: int) -> int:
    """Return how many of `slots` have no relative among them."""
    return count_bits(slots & ~relatives_of(rack.relatives, slots))


@compiled_inline
def first_of_longest(chains: Array) -> int:
    """Return the index of the first of the longest `chains`. They are sorted, shortest first."""
    first = len(chains)
    while first and count_bits(chains[first - 1]) == count_bits(chains[-1]):
        first -= 1
    return first


@compiled_inline
def longest(rack: Rack, slots: int) -> int:
    """Return the length of the longest chain within `slots`."""
    for index in range(len(rack.chains) - 1, -1, -1):
        chain = rack.chains[np.uint16(index)]
        if chain & ~slots == 0:
            return count_bits(chain)
    return 0


@compiled_inline
def longest_chain_from(rack: Rack, slots: int, starters: int) -> int:
    """Return one longest chain within `slots` that can begin with one of `starters`, or 0."""
    if starters & slots:
        for index in range(len(rack.chains) - 1, -1, -1):
            chain = rack.chains[np.uint16(index)]
            if chain & ~slots == 0 and rack.ends[chain] & starters:
                return as_int(chain)
    return 0


@compiled_inline
def longest_from(rack: Rack, slots: int, starters: int) -> int:
    """Return the length of `longest_chain_from`."""
    return count_bits(longest_chain_from(rack, slots, starters))


@compiled_inline
def longest_ends(rack: Rack, slots: int, length: int) -> int:
    """Return the slots at which a longest chain within `slots`, of this `length`, can end."""
    ends = 0
    for index in range(len(rack.chains) - 1, -1, -1):
        chain = rack.chains[np.uint16(index)]
        if count_bits(chain) < length:
            break
        if chain & ~slots == 0:
            ends |= rack.ends[chain]
    return ends


@compiled
def most_in_two_chains(chains: Array, slots: int, length: int) -> int:
    """Return how many of `slots` two `chains` can hold. `length` is that of the longest one."""
    most = length
    for index in range(len(chains) - 1, -1, -1):
        first = as_int(chains[np.uint16(index)])
        if 2 * count_bits(first) <= most or most == count_bits(slots):
            break
        if first & ~slots:
            continue
        rest = slots & ~first
        # From the short end: a set with no chain of some length has no longer one either.
        second_length = 0
        for second in chains:
            if count_bits(second) > second_length + 1:
                break
            if second & ~rest == 0:
                second_length = count_bits(second)
        most = max(most, count_bits(first) + second_length)
    return most


@compiled
def longest_without_each(chains: Array, count: int, lengths: Array) -> None:
    """For each of the first `count` slots, write the longest chain's length without it."""
    fill(lengths[:count], 0)
    pending = (1 << count) - 1
    for index in range(len(chains) - 1, -1, -1):
        chain = as_int(chains[np.uint16(index)])
        left_out = pending & ~chain
        pending &= chain
        while left_out:
            lengths[lowest_bit(left_out)] = count_bits(chain)
            left_out &= left_out - 1
        if not pending:
            break
