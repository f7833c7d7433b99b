"""Chain lengths for all slots of a rack at once, quick enough for every step of an env.

A *tally* holds a small count for each rack slot, in four bits each. One addition then counts for
a whole set of slots.
"""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, lowest_bit, scratch
from ..rules.racks import MAX_RACK
from ..rules.table import NO_TILE
from .board import MISFIT, Board, beside, touches
from .chains import SETS, SLOTS, Rack, first_of_longest

LOOK_AHEAD = 5  # further tiles that are tried on the table: enough to close a ring of six
LENGTHS = MAX_RACK + 2  # the size of an array with an entry for each length of a chain
# For each set of six slots, the tally that has 1 for each of them.
_ONES = np.array([sum((half >> slot & 1) << 4 * slot for slot in range(6)) for half in range(64)])


@compiled_inline
def tally_at(tally: int, slot: int) -> int:
    """Return the count of one slot."""
    return tally >> 4 * slot & 15


@compiled_inline
def tally_of(slots_by_length: Array, shortest: int, longest: int) -> int:
    """Return the tally of how often each slot is listed from `shortest` to `longest`."""
    tally = 0
    for length in range(shortest, longest + 1):
        slots = slots_by_length[np.uint8(length)]
        tally += _ONES[np.uint8(slots & 63)] | _ONES[np.uint8(slots >> 6 & 63)] << 24
    return tally


@compiled
def chain_tallies(rack: Rack, longest: int) -> tuple[int, int, int]:
    """Return three tallies of the longest chain that meets a condition.

    The chain begins at the slot; it leaves the slot out; it begins at the slot and leaves some
    chain of the length `longest` whole.
    """
    starting = scratch(LENGTHS, np.int64)
    left_out = scratch(LENGTHS, np.int64)
    starting_apart = scratch(LENGTHS, np.int64)
    for slots in (starting, left_out, starting_apart):
        fill(slots, 0)
    chains = rack.chains
    for chain in chains:
        starting[np.uint8(count_bits(chain))] |= rack.ends[chain]
        left_out[np.uint8(count_bits(chain))] |= ~as_int(chain)
    first_longest = first_of_longest(chains)
    for chain in chains:
        if count_bits(chain) > count_bits(left_out[longest] & rack.all_slots):
            break
        is_apart = False
        for index in range(first_longest, len(chains)):
            is_apart |= chains[np.uint16(index)] & chain == 0
        starting_apart[np.uint8(count_bits(chain))] |= rack.ends[chain] if is_apart else 0
    return (
        tally_of(starting, 1, longest),
        tally_of(left_out, 1, longest),
        tally_of(starting_apart, 1, longest),
    )


@compiled
def two_chains(chains: Array, count: int, longest: int) -> tuple[int, int]:
    """Return the most of `count` tiles in two chains, and the slots that such a pair leaves out."""
    most = longest
    left_out = 0
    for index in range(len(chains) - 1, -1, -1):
        first = as_int(chains[np.uint16(index)])
        if most == count or 2 * count_bits(first) < most:
            break
        for earlier in range(index - 1, -1, -1):
            second = as_int(chains[np.uint16(earlier)])
            length = count_bits(first) + count_bits(second)
            if length < most:
                break
            if first & second == 0:
                left_out = (left_out if length == most else 0) | ~(first | second)
                most = length
    return most, left_out


@compiled
def longest_with(rack: Rack, relatives: int, longest: int, left_out: Array) -> int:
    """Return the longest chain's length with one more tile, which is related to `relatives`.

    For each length above `longest`, `left_out` gains the slots that such a chain does without.
    """
    # The new tile joins two arms: chains that end at one of its relatives, or nothing.
    arms = scratch(SETS, np.uint16)
    arms[0] = 0
    count = 1
    for chain in rack.chains:
        arms[np.uint16(count)] = chain
        count += rack.ends[chain] & relatives != 0
    best = longest
    for index in range(count - 1, -1, -1):
        first = as_int(arms[np.uint16(index)])
        if 2 * count_bits(first) < longest:
            break
        for earlier in range(index, -1, -1):
            second = as_int(arms[np.uint16(earlier)])
            length = count_bits(first) + count_bits(second) + 1
            if length <= longest:
                break
            if first & second == 0:
                best = max(best, length)
                left_out[length] |= ~(first | second)
    return best


@compiled
def has_room(rack: Rack, board: Board, cell: int, slot: int, chain: int, for_bonus: bool) -> bool:
    """Return whether, with `slot` in `cell`, the next LOOK_AHEAD tiles of `chain` can follow.

    `for_bonus` demands that one of those touches two tiles.
    """
    # One entry for each tile so far. A step is numbered 4 slot + side.
    cells = scratch(SLOTS, np.int64)
    slots = scratch(SLOTS, np.int64)
    latest_step = scratch(SLOTS, np.int64)
    lacks_bonus = scratch(SLOTS, np.bool_)
    cells[0] = cell
    slots[0] = slot
    latest_step[0] = -1
    lacks_bonus[0] = for_bonus
    board.cells[cell] = rack.tiles[slot]
    goal = min(LOOK_AHEAD, count_bits(chain) - 1)
    left = chain ^ 1 << slot
    depth = 0
    found = False
    while depth >= 0:
        found |= depth == goal and not lacks_bonus[depth]
        step = latest_step[depth] + 1
        untried = (rack.ends[left] & rack.relatives[slots[depth]]) >> (step >> 2)
        if found or depth == goal or not untried:
            board.cells[cells[depth]] = NO_TILE
            left |= 1 << slots[depth]
            depth -= 1
            continue
        step += 4 * lowest_bit(untried)
        latest_step[depth] = step
        slot = step >> 2
        cell = beside(board, cells[depth], step & 3)
        touching = touches(board, cell, rack.tiles[slot])
        if touching != MISFIT:
            depth += 1
            cells[depth] = cell
            slots[depth] = slot
            latest_step[depth] = -1
            lacks_bonus[depth] = lacks_bonus[depth - 1] and touching < 2
            board.cells[cell] = rack.tiles[slot]
            left ^= 1 << slot
    return found
