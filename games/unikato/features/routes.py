"""How many tiles a rack lacks for one chain that starts at the table, and which would help.

A route visits some rack tiles in order. Two that differ in k features are k steps apart, which
leaves k - 1 gaps for other tiles. Routes ignore whether the table has room for them.
"""

from typing import NamedTuple

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, Record, as_byte, as_int, compiled
from ....rules.machine import copy_entries, count_bits, lower_16, lowest_bit, scratch
from ..rules.state import ON_TABLE
from ..rules.table import DISTANCE, RELATIVES, TILES
from . import sets
from .chains import SETS, SLOTS
from .sets import FARTHEST, Tiles

# `steps` has a row per slot and `costs` one per set of slots. A row is one vector register, with
# a byte for each place that a route can come from: a slot, or the table.
_LANES, _TABLE = 16, 15
STEP_CELLS, COST_CELLS, RING_WORDS = SLOTS * _LANES, SETS * _LANES, 2 * (FARTHEST + 1)
_BLOCK_BITS, _BLOCK = 3, 8
_BLOCK_CELLS = _BLOCK * _LANES
_MOST_VISITS = 400  # a dense rack has thousands of routes; past this, fillers are undercounted


class Survey(NamedTuple):
    """Each has an entry for the rack without each slot, and a last one for all of it."""

    best: Array  # how many sets of tiles make a best route
    near: Array  # how many make one with a tile less
    fillers: Array  # the tiles for the gaps of the best routes


@compiled
def measure_table(state: Record, rings: Array) -> None:
    """For each number of steps, the tiles that near to the table. One step: those that fit."""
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
def measure_slot(tiles: Array, slot: int, rings: Array, free: Tiles, steps: Array) -> None:
    """Add a slot to `steps`. A single gap that no `free` tile fills costs a detour."""
    tile = as_byte(tiles[slot])
    bridges = sets.both(sets.relatives(tile), free)
    for earlier in range(slot):
        other = as_byte(tiles[earlier])
        distance = DISTANCE[tile, other]
        distance += distance == 2 and sets.is_empty(sets.both(bridges, sets.relatives(other)))
        steps[slot * _LANES + earlier] = steps[earlier * _LANES + slot] = distance
    distance = 1
    while distance < FARTHEST and not sets.holds(sets.get(rings, distance), tile):
        distance += 1
    distance += distance == 2 and sets.is_empty(sets.both(bridges, sets.get(rings, 1)))
    steps[slot * _LANES + _TABLE] = distance


@compiled
def _find_costs(steps: Array, count: int, costs: Array) -> None:
    """The fewest steps that visit all of each set (Held and Karp's recursion).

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
            for at in range(0, _BLOCK_CELLS, _LANES):
                lower_16(least, at, steps, first * _LANES, costs[np.uint64(rest + at)])
            left &= left - 1
        for low in range(_BLOCK):
            for first in range(_BLOCK_BITS):
                if low >> first & 1:
                    rest = least[(low ^ 1 << first) * _LANES + first]
                    lower_16(least, low * _LANES, steps, first * _LANES, rest)
        copy_entries(costs[np.uint64(block * _LANES) :], least, _BLOCK_CELLS)


@compiled
def survey(tiles: Array, count: int, length: int, rings: Array, steps: Array, out: Survey) -> int:
    """The most rack tiles on a route of `length` steps from the table."""
    best, near, fillers = out
    costs, possible = scratch(COST_CELLS, np.uint8), scratch(SETS, np.uint16)
    _find_costs(steps, count, costs)
    found = most = 0
    for slots in range(1 << count):
        possible[np.uint16(found)] = slots
        found += costs[np.uint64(slots * _LANES + _TABLE)] <= length
    for slots in possible[:found]:
        most = max(most, count_bits(slots))
    fill(fillers, 0)
    fill(best, 0)
    fill(near, 0)
    visits = as_int(_MOST_VISITS)
    for slots in possible[:found]:
        if count_bits(slots) < most - 1:
            continue
        is_best, filling = count_bits(slots) == most, sets.NONE
        if is_best:
            filling, visits = _fillers(tiles, as_int(slots), length, rings, steps, costs, visits)
        spare = (2 << count) - 1 & ~as_int(slots)
        while spare:
            best[lowest_bit(spare)] += is_best
            near[lowest_bit(spare)] += not is_best
            sets.add(fillers, lowest_bit(spare), filling)
            spare &= spare - 1
    return most


@compiled
def _fillers(
    tiles: Array, slots: int, length: int, rings: Array, steps: Array, costs: Array, visits: int
) -> tuple[Tiles, int]:
    """The tiles that some route through all of `slots` has a gap for, and the visits left."""
    order, untried = scratch(_LANES, np.int64), scratch(_LANES, np.int64)
    found, depth, left, to_go = sets.NONE, 0, slots, length
    order[0], untried[0] = _TABLE, slots
    while visits and (depth or untried[0]):
        last = order[depth]
        if not untried[depth]:
            depth -= 1
            left, to_go = left | 1 << last, to_go + steps[last * _LANES + order[depth]]
            continue
        slot = lowest_bit(untried[depth])
        untried[depth] ^= 1 << slot
        room = to_go - costs[np.uint64((left ^ 1 << slot) * _LANES + slot)]
        if room < steps[slot * _LANES + last]:
            continue
        for gone in range(1, room):
            behind = (
                sets.within(tiles[last], gone) if depth else sets.get(rings, min(gone, FARTHEST))
            )
            found = sets.either(found, sets.both(behind, sets.within(tiles[slot], room - gone)))
        left, to_go = left ^ 1 << slot, to_go - steps[slot * _LANES + last]
        depth, visits = depth + 1, visits - 1
        order[depth], untried[depth] = slot, left
        if not left:
            found = sets.either(found, sets.within(tiles[slot], to_go))
    return found, visits
