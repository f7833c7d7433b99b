"""A rack's *outs*: the tiles with which it forms one chain, or two with a square in the first.

Four tiles in a square earn the bonus, in which the second chain is laid. This looks at which
tiles are related, and ignores whether the table has room for the chains.
"""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, as_byte, compiled, compiled_inline
from ....rules.machine import lowest_bit, scratch
from . import sets
from .chains import SLOTS, relate
from .sets import Tiles

# The walk goes over a graph of the rack's slots and two more nodes.
_SOUGHT = SLOTS  # the tile that the rack lacks
_TABLE = SLOTS + 1  # where every first chain begins
_NODES = 16
_NODE_WORDS = 2 * _NODES
_SECOND = _NODES  # added to a node where it begins the second chain
_MOST_VISITS = 2000  # a dense rack has a million orders; past this, outs are undercounted


@compiled
def find_outs(tiles: Array, length: int, fitting: Tiles, free: Tiles, outs: Array) -> None:
    """Write the `free` tiles with which the rack could lay `length` tiles in one turn.

    `outs` gets a set for the rack without each slot, and a last one for all of it. `fitting` are
    the tiles that fit the table. One walk over the orders of laying finds all outs: each order
    carries the tiles that the sought one could still be.
    """
    fill(outs, 0)
    count = len(tiles)
    if count + 1 < length:
        return
    everything = (1 << count) - 1
    related_tiles = scratch(_NODE_WORDS, np.int64)
    related_nodes = scratch(_NODES, np.int64)
    _build_graph(tiles, fitting, related_tiles, related_nodes)

    # One entry for each node of the order so far.
    order = scratch(_NODES, np.int64)
    untried = scratch(_NODES, np.int64)
    candidates = scratch(_NODE_WORDS, np.int64)  # what the sought tile can be
    earning = scratch(_NODE_WORDS, np.int64)  # those of them with which the bonus is earned
    open_tiles = scratch(_NODE_WORDS, np.int64)  # the tiles that fit somewhere by now
    open_slots = scratch(_NODES, np.int64)
    order[0] = _TABLE
    untried[0] = related_nodes[_TABLE]
    open_slots[0] = related_nodes[_TABLE] & everything
    sets.put(candidates, 0, free)
    sets.put(earning, 0, sets.NONE)
    sets.put(open_tiles, 0, fitting)
    left = everything | 1 << _SOUGHT
    depth = 0
    second_from = _NODES  # the depth at which the second chain began, if it has
    visits = _MOST_VISITS
    while visits and (depth or untried[0]):
        here = as_byte(depth)
        last = as_byte(order[here])
        if not untried[here]:
            left |= 1 << last
            depth -= 1
            continue
        choice = lowest_bit(untried[here])
        untried[here] &= untried[here] - 1
        node = as_byte(choice & _SECOND - 1)

        # What can the sought tile be if this node comes next?
        if choice >= _SECOND:
            second_from = depth
            possible = sets.get(earning, depth)
            if node == _SOUGHT:
                possible = sets.both(possible, sets.get(open_tiles, depth))
            elif not open_slots[here] >> node & 1:
                possible = sets.both(possible, sets.get(related_tiles, node))
        else:
            second_from = second_from if second_from < depth else _NODES
            possible = sets.both(sets.get(candidates, depth), _joining(related_tiles, last, node))
        if sets.is_empty(possible):
            continue
        visits -= 1
        if depth + 1 == length:
            racks = left & everything & ~(1 << node) | 1 << count  # all that hold this order
            while racks:
                sets.add(outs, lowest_bit(racks), possible)
                racks &= racks - 1
            continue

        # It closes a square if it is related to the node three places back.
        earned = sets.NONE
        if second_from == _NODES:
            earned = sets.get(earning, depth)
            corner = as_byte(order[as_byte(max(depth - 2, 0))])
            if depth >= 2 and related_nodes[node] >> corner & 1:
                earned = sets.either(earned, _joining(related_tiles, corner, node))
            earned = sets.both(earned, possible)

        opened_slots = related_nodes[node] & everything if node != _SOUGHT else 0
        opened_tiles = sets.get(related_tiles, node) if node != _SOUGHT else sets.NONE
        left ^= 1 << node
        depth += 1
        there = as_byte(depth)
        order[there] = node
        untried[there] = related_nodes[node] & left
        open_slots[there] = open_slots[here] | opened_slots
        sets.put(open_tiles, depth, sets.either(sets.get(open_tiles, here), opened_tiles))
        sets.put(candidates, depth, possible)
        sets.put(earning, depth, earned)
        if not sets.is_empty(earned):
            starters = open_slots[there] | 1 << _SOUGHT if left >> _SOUGHT else everything
            untried[there] |= (starters & left & ~opened_slots) << _SECOND


@compiled_inline
def _build_graph(tiles: Array, fitting: Tiles, related_tiles: Array, related_nodes: Array) -> None:
    """For each node, write the tiles and the nodes that may lie beside it."""
    fitting_slots = sets.slots_of(tiles, fitting)
    relate(tiles, related_nodes)
    for slot, tile in enumerate(tiles):
        sets.put(related_tiles, slot, sets.relatives(tile))
        related_nodes[slot] |= 1 << _SOUGHT | (fitting_slots >> slot & 1) << _TABLE
    sets.put(related_tiles, _TABLE, fitting)
    related_nodes[_TABLE] = fitting_slots | 1 << _SOUGHT
    sets.put(related_tiles, _SOUGHT, sets.ALL)
    related_nodes[_SOUGHT] = (1 << len(tiles)) - 1 | 1 << _TABLE


@compiled_inline
def _joining(related_tiles: Array, first: int, second: int) -> Tiles:
    """What the sought tile can be if these two related nodes lie side by side."""
    if first == _SOUGHT or second == _SOUGHT:
        return sets.both(sets.get(related_tiles, first), sets.get(related_tiles, second))
    return sets.ALL
