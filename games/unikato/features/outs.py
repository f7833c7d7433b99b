"""A rack's outs: the tiles with which it forms one chain, or two with a square in the first.

Four tiles in a square earn the bonus, in which the second chain is laid. This looks at which
tiles are related, and ignores whether the table has room for the chains.
"""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, as_byte, compiled, compiled_inline
from ....rules.machine import lowest_bit, scratch
from . import sets
from .chains import SLOTS
from .sets import Tiles

# Two more slots: one for the tile that is sought, and one for the table as a whole.
_SOUGHT, _TABLE, _NODES = SLOTS, SLOTS + 1, 16
_NODE_WORDS = 2 * _NODES
_SECOND = _NODES  # added to a slot where it begins the second chain
_MOST_VISITS = 2000  # a dense rack has a million orders; past this, outs are undercounted


@compiled
def find_outs(
    tiles: Array, relatives: Array, count: int, length: int, fits: Tiles, free: Tiles, outs: Array
) -> None:
    """For the rack without each slot, and last for all of it: the `free` tiles with which it
    would lay `length` tiles. `fits` are the tiles that fit the table.

    One walk over the orders of laying serves all outs: each order carries the tiles that the
    sought one could still be.
    """
    fill(outs, 0)
    everything, fitting = (1 << count) - 1, 0
    related_tiles, related_slots = scratch(_NODE_WORDS, np.int64), scratch(_NODES, np.int64)
    for slot in range(count):
        fit = sets.holds(fits, tiles[slot])
        sets.put(related_tiles, slot, sets.relatives(tiles[slot]))
        related_slots[slot] = relatives[slot] & everything | 1 << _SOUGHT | fit << _TABLE
        fitting |= fit << slot
    sets.put(related_tiles, _TABLE, fits)
    sets.put(related_tiles, _SOUGHT, sets.ALL)
    related_slots[_TABLE], related_slots[_SOUGHT] = fitting | 1 << _SOUGHT, everything | 1 << _TABLE

    # Per depth: what the sought tile can be, and can be if the bonus is to be had; and the tiles
    # and slots that fit somewhere by now.
    possible, earning = scratch(_NODE_WORDS, np.int64), scratch(_NODE_WORDS, np.int64)
    open_tiles, open_slots = scratch(_NODE_WORDS, np.int64), scratch(_NODES, np.int64)
    order, untried = scratch(_NODES, np.int64), scratch(_NODES, np.int64)
    sets.put(possible, 0, free)
    sets.put(earning, 0, sets.NONE)
    sets.put(open_tiles, 0, fits)
    order[0], untried[0], open_slots[0] = _TABLE, related_slots[_TABLE], fitting
    left, depth, second_from = everything | 1 << _SOUGHT, 0, _NODES
    visits = _MOST_VISITS if count + 1 >= length else 0
    while visits and (depth or untried[0]):
        here = as_byte(depth)
        last = as_byte(order[here])
        if not untried[here]:
            left, depth = left | 1 << last, depth - 1
            continue
        choice = lowest_bit(untried[here])
        untried[here] &= untried[here] - 1
        slot = as_byte(choice & _SECOND - 1)
        if choice >= _SECOND:
            second_from, still = depth, sets.get(earning, depth)
            if slot == _SOUGHT:
                still = sets.both(still, sets.get(open_tiles, depth))
            elif not open_slots[here] >> slot & 1:
                still = sets.both(still, sets.get(related_tiles, slot))
        else:
            second_from = second_from if second_from < depth else _NODES
            still = sets.both(sets.get(possible, depth), _joining(related_tiles, last, slot))
        if sets.is_empty(still):
            continue
        visits -= 1
        if depth + 1 == length:
            spare = left & everything & ~(1 << slot) | 1 << count
            while spare:
                sets.add(outs, lowest_bit(spare), still)
                spare &= spare - 1
            continue

        earned = sets.NONE
        if second_from == _NODES:
            earned, corner = sets.get(earning, depth), as_byte(order[as_byte(max(depth - 2, 0))])
            if depth >= 2 and related_slots[slot] >> corner & 1:
                earned = sets.either(earned, _joining(related_tiles, corner, slot))
            earned = sets.both(earned, still)
        opened = related_slots[slot] & everything if slot != _SOUGHT else 0
        opening = sets.get(related_tiles, slot) if slot != _SOUGHT else sets.NONE
        sets.put(open_tiles, depth + 1, sets.either(sets.get(open_tiles, depth), opening))
        left, depth, there = left ^ 1 << slot, depth + 1, as_byte(depth + 1)
        sets.put(possible, depth, still)
        sets.put(earning, depth, earned)
        order[there], untried[there] = slot, related_slots[slot] & left
        open_slots[there] = open_slots[here] | opened
        if not sets.is_empty(earned):
            starters = open_slots[there] | 1 << _SOUGHT if left >> _SOUGHT else everything
            untried[there] |= (starters & left & ~opened) << _SECOND


@compiled_inline
def _joining(related_tiles: Array, one: int, other: int) -> Tiles:
    """What the sought tile can be if these two slots, which are related, lie side by side."""
    if one == _SOUGHT or other == _SOUGHT:
        return sets.both(sets.get(related_tiles, one), sets.get(related_tiles, other))
    return sets.ALL
