"""The chain lengths that the aligned encoding shows.

A tally holds a small count for each rack slot, four bits each, so that one addition counts for a
whole set of slots.
"""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, lowest_bit, scratch
from ..features import chains as graph
from ..features.board import MISFIT, beside, touches
from ..features.chains import SETS, Rack
from ..rules.racks import MAX_RACK
from ..rules.table import NO_TILE

LOOK_AHEAD = 5  # further tiles that are tried on the table: enough to close a ring of six
_LENGTHS = MAX_RACK + 2
_ONES = np.array([sum((half >> slot & 1) << 4 * slot for slot in range(6)) for half in range(64)])


@compiled_inline
def tally_at(tally: int, slot: int) -> int:
    return tally >> 4 * slot & 15


@compiled_inline
def tally_of(slots_by_length: Array, shortest: int, longest: int) -> int:
    """For each slot, at how many of these lengths it is listed."""
    tally = 0
    for length in range(shortest, longest + 1):
        slots = slots_by_length[np.uint8(length)]
        tally += _ONES[np.uint8(slots & 63)] | _ONES[np.uint8(slots >> 6 & 63)] << 24
    return tally


@compiled
def chain_tallies(rack: Rack, longest: int) -> tuple[int, int, int]:
    """Per slot, the longest chain: from it, without it, and from it beside a longest one."""
    starting, sparing = scratch(_LENGTHS, np.int64), scratch(_LENGTHS, np.int64)
    running = scratch(_LENGTHS, np.int64)
    for slots in (starting, sparing, running):
        fill(slots, 0)
    chains = rack.chains
    for chain in chains:
        starting[np.uint8(count_bits(chain))] |= rack.ends[chain]
        sparing[np.uint8(count_bits(chain))] |= ~as_int(chain)
    first_longest = len(chains)
    while first_longest and count_bits(chains[first_longest - 1]) == longest:
        first_longest -= 1
    for chain in chains:
        if count_bits(chain) > count_bits(sparing[longest] & (1 << len(rack.tiles)) - 1):
            break
        apart = False
        for index in range(first_longest, len(chains)):
            apart |= chains[np.uint16(index)] & chain == 0
        running[np.uint8(count_bits(chain))] |= rack.ends[chain] * apart
    return (
        tally_of(starting, 1, longest),
        tally_of(sparing, 1, longest),
        tally_of(running, 1, longest),
    )


@compiled
def two_chains(chains: Array, count: int, longest: int) -> tuple[int, int]:
    """The most tiles that two chains hold, and the slots that some such pair leaves out."""
    best, spare = longest, 0
    for index in range(len(chains) - 1, -1, -1):
        first = as_int(chains[np.uint16(index)])
        if best == count or 2 * count_bits(first) < best:
            break
        for other in range(index - 1, -1, -1):
            second = as_int(chains[np.uint16(other)])
            length = count_bits(first) + count_bits(second)
            if length < best:
                break
            if first & second == 0:
                best, spare = length, (spare if length == best else 0) | ~(first | second)
    return best, spare


@compiled
def longest_with(rack: Rack, relatives: int, longest: int, sparing: Array) -> int:
    """The longest chain with one more tile, which is related to the slots `relatives`.

    For each length above `longest`, `sparing` gains the slots that such a chain leaves out.
    """
    arms, count = scratch(SETS, np.uint16), 1
    arms[0] = 0
    for chain in rack.chains:
        arms[np.uint16(count)] = chain
        count += rack.ends[chain] & relatives != 0
    best = longest
    for index in range(count - 1, -1, -1):
        first = as_int(arms[np.uint16(index)])
        if 2 * count_bits(first) < longest:
            break
        for other in range(index, -1, -1):
            second = as_int(arms[np.uint16(other)])
            length = count_bits(first) + count_bits(second) + 1
            if length <= longest:
                break
            if first & second == 0:
                best = max(best, length)
                sparing[length] |= ~(first | second)
    return best


@compiled
def first_chains(rack: Rack, firsts: Array) -> int:
    """List the chains that leave a second one, with an end that could then be laid; how many."""
    everything, found = (1 << len(rack.tiles)) - 1, 0
    for chain in rack.chains:
        ends = rack.ends[everything & ~as_int(chain)]
        if ends:
            firsts[found] = chain
            found += ends & (rack.fitting | graph.relatives_of(rack.relatives, as_int(chain))) != 0
    return found


@compiled
def has_room(
    rack: Rack, board: Array, width: int, cell: int, slot: int, chain: int, for_bonus: bool
) -> bool:
    """Whether, with `slot` in `cell`, the next LOOK_AHEAD tiles of some order of `chain` fit too.

    `for_bonus` demands that one of those touches two tiles.
    """
    cells, slots = scratch(16, np.int64), scratch(16, np.int64)
    tried, wanting = scratch(16, np.int64), scratch(16, np.bool_)  # tried: 4 slot + side
    cells[0], slots[0], tried[0], wanting[0] = cell, slot, -1, for_bonus
    board[cell] = rack.tiles[slot]
    goal, left = min(LOOK_AHEAD, count_bits(chain) - 1), chain ^ 1 << slot
    depth, found = 0, False
    while depth >= 0:
        found |= depth == goal and not wanting[depth]
        trial = tried[depth] + 1
        untried = (rack.ends[left] & rack.relatives[slots[depth]]) >> (trial >> 2)
        if found or depth == goal or not untried:
            board[cells[depth]] = NO_TILE
            left |= 1 << slots[depth]
            depth -= 1
            continue
        tried[depth] = trial = trial + 4 * lowest_bit(untried)
        onward = beside(width, cells[depth], trial & 3)
        touching = touches(board, width, onward, rack.tiles[trial >> 2])
        if touching != MISFIT:
            depth += 1
            cells[depth], slots[depth], tried[depth] = onward, trial >> 2, -1
            wanting[depth] = wanting[depth - 1] and touching < 2
            board[onward] = rack.tiles[trial >> 2]
            left ^= 1 << (trial >> 2)
    return found
