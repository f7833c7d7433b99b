"""How many tiles a rack lacks for one chain that starts at the table, and which would help.

A *route* visits some rack tiles in order. Two that differ in k features are k steps apart, which
leaves k - 1 *gaps* for other tiles, its *fillers*. Routes ignore whether the table has room.
"""

from typing import NamedTuple

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_slice
from ....rules.machine import copy_entries, count_bits, lower_16, lowest_bit, scratch
from ..rules.state import ON_TABLE
from ..rules.table import DISTANCE, RELATIVES, TILES
from . import sets
from .chains import SETS, SLOTS
from .sets import FARTHEST, Tiles

RACKS = SLOTS + 1  # the rack without each slot, and the whole rack
RACK_WORDS = 2 * RACKS
RING_WORDS = 2 * (FARTHEST + 1)
# `steps` has a row per slot, and `costs` one per set of slots. A row is one vector register, with
# a byte for each place that a route can come from: a slot, or the table.
_LANES = 16
_TABLE = 15
_STEP_CELLS = SLOTS * _LANES
_COST_CELLS = SETS * _LANES
_BLOCK_BITS = 3
_BLOCK = 1 << _BLOCK_BITS
_BLOCK_CELLS = _BLOCK * _LANES
_MOST_VISITS = 400  # a dense rack has thousands of routes; past this, fillers are undercounted


class Survey(NamedTuple):
    """The arrays have an entry for the rack without each slot, and a last one for all of it."""

    gaps: int  # in the best route, which is one that visits the most tiles
    best: Array  # how many sets of tiles make a best route
    near: Array  # how many make one with a tile less
    fillers: Array  # the tiles for the gaps of the best routes


@compiled
def measure_table(state: Record, rings: Array) -> None:
    """For each number of steps, write the tiles that near to the table. At 1 are those that fit."""
    fill(rings, 0)
    for tile in range(TILES):
        openings = state.openings[tile]
        if state.where[tile] != ON_TABLE or not openings:
            continue
        fitting = (openings | openings >> 8 | openings >> 16 | openings >> 24) & 0xFF
        while fitting:
            sets.add(rings, 1, sets.only(RELATIVES[tile, lowest_bit(fitting)]))
            fitting &= fitting - 1
        for distance in range(2, FARTHEST + 1):
            sets.add(rings, distance, sets.within(tile, distance))


@compiled
def route_length(state: Record, held: int, is_receiving: bool) -> int:
    """Return how many tiles a seat that holds `held` will have to lay to go out."""
    # A rack that the bag refills counts as full, however little the bag holds.
    if state.bag_count > 0 and not state.refill_one:
        return as_int(state.rack_size)
    return held + is_receiving


@compiled_slice
def survey(tiles: Array, length: int, rings: Array, free: Tiles) -> Survey:
    """Survey the routes of `length` steps. Only `free` tiles can still fill a gap.

    The arrays lie on the caller's stack.
    """
    best = scratch(RACKS, np.int64)
    near = scratch(RACKS, np.int64)
    fillers = scratch(RACK_WORDS, np.int64)
    visited = _survey(tiles, length, rings, free, best, near, fillers)
    return Survey(length - visited, best, near, fillers)


@compiled
def _survey(
    tiles: Array, length: int, rings: Array, free: Tiles, best: Array, near: Array, fillers: Array
) -> int:
    count = len(tiles)
    steps = scratch(_STEP_CELLS, np.uint8)
    costs = scratch(_COST_CELLS, np.uint8)
    _measure_steps(tiles, rings, free, steps)
    _find_costs(steps, count, costs)
    routes = scratch(SETS, np.uint16)  # the sets of slots that a route can visit
    found = most = 0
    for slots in range(1 << count):
        routes[np.uint16(found)] = slots
        found += costs[np.uint64(slots * _LANES + _TABLE)] <= length
    for slots in routes[:found]:
        most = max(most, count_bits(slots))

    for array in (best, near, fillers):
        fill(array, 0)
    visits = as_int(_MOST_VISITS)
    for slots in routes[:found]:
        if count_bits(slots) < most - 1:
            continue
        is_best = count_bits(slots) == most
        filling = sets.NONE
        if is_best:
            filling, visits = _fillers(tiles, as_int(slots), length, rings, steps, costs, visits)
        racks = (2 << count) - 1 & ~as_int(slots)  # all that hold this route
        while racks:
            best[lowest_bit(racks)] += is_best
            near[lowest_bit(racks)] += not is_best
            sets.add(fillers, lowest_bit(racks), filling)
            racks &= racks - 1
    return most


@compiled
def _measure_steps(tiles: Array, rings: Array, free: Tiles, steps: Array) -> None:
    """A single gap that no `free` tile fills costs one more step, for a detour."""
    fill(steps, 0)
    for slot in range(len(tiles)):
        tile = as_byte(tiles[slot])
        bridges = sets.both(sets.relatives(tile), free)
        for earlier in range(slot):
            distance = DISTANCE[tile, as_byte(tiles[earlier])]
            shared = sets.both(bridges, sets.relatives(as_byte(tiles[earlier])))
            distance += distance == 2 and sets.is_empty(shared)
            steps[slot * _LANES + earlier] = steps[earlier * _LANES + slot] = distance
        distance = 1
        while distance < FARTHEST and not sets.holds(sets.get(rings, distance), tile):
            distance += 1
        distance += distance == 2 and sets.is_empty(sets.both(bridges, sets.get(rings, 1)))
        steps[slot * _LANES + _TABLE] = distance


@compiled
def _find_costs(steps: Array, count: int, costs: Array) -> None:
    """The fewest steps that visit all of each set, by Held and Karp's recursion.

    Eight sets at a time share the loop over their higher slots, whose length is hard to predict.
    """
    least = scratch(_BLOCK_CELLS, np.uint8)
    for block in range(0, 1 << count, _BLOCK):
        fill(least, 255)
        fill(least[:_LANES], 255 if block else 0)
        left = block
        while left:
            first = lowest_bit(left)
            rest = (block ^ 1 << first) * _LANES + first
            for row in range(0, _BLOCK_CELLS, _LANES):
                lower_16(least, row, steps, first * _LANES, costs[np.uint64(rest + row)])
            left &= left - 1
        for low in range(_BLOCK):
            for first in range(_BLOCK_BITS):
                if low >> first & 1:
                    rest = least[(low ^ 1 << first) * _LANES + first]
                    lower_16(least, low * _LANES, steps, first * _LANES, rest)
        copy_entries(costs[np.uint64(block * _LANES) :], least, _BLOCK_CELLS)


@compiled
def _fillers(
    tiles: Array, slots: int, length: int, rings: Array, steps: Array, costs: Array, visits: int
) -> tuple[Tiles, int]:
    """The tiles that some route through all of `slots` has a gap for, and the visits left."""
    order = scratch(_LANES, np.int64)
    untried = scratch(_LANES, np.int64)
    order[0] = _TABLE
    untried[0] = left = slots
    fillers = sets.NONE
    steps_left = length
    depth = 0
    while visits and (depth or untried[0]):
        last = order[depth]
        if not untried[depth]:
            depth -= 1
            left |= 1 << last
            steps_left += steps[last * _LANES + order[depth]]
            continue
        slot = lowest_bit(untried[depth])
        untried[depth] ^= 1 << slot
        room = steps_left - costs[np.uint64((left ^ 1 << slot) * _LANES + slot)]
        if room < steps[slot * _LANES + last]:
            continue
        for gone in range(1, room):
            if depth:
                behind = sets.within(tiles[last], gone)
            else:
                behind = sets.get(rings, min(gone, FARTHEST))
            fillers = sets.either(fillers, sets.both(behind, sets.within(tiles[slot], room - gone)))
        left ^= 1 << slot
        steps_left -= steps[slot * _LANES + last]
        visits -= 1
        depth += 1
        order[depth] = slot
        untried[depth] = left
        if not left:
            fillers = sets.either(fillers, sets.within(tiles[slot], steps_left))
    return fillers, visits
