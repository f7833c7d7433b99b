"""Features of how a rack hangs together, and of what a tile may be worth to the next seat.

They follow those of version 2 in each row, which weights of that version therefore still read.
"""

from typing import NamedTuple

import numpy as np

from ....encoding.feature_names import columns
from ....rules.common import fill, seat_after
from ....rules.compiler import Array, Record, as_byte, as_int, compiled
from ....rules.machine import copy_entries, count_bits, lowest_bit, scratch
from ..analysis import routes, sets
from ..analysis.chains import SLOTS, Rack, relate
from ..analysis.routes import RING_WORDS
from ..analysis.sets import Tiles, count_common
from ..rules import packed
from ..rules.table import NO_TILE, TILES
from . import names

# A "part" is a group of related tiles, and a "joiner" is related to two parts. A "closer" makes a
# square, which earns the bonus. A "door" fits the table and is related to the rack.
_SHAPE = names("""
    parts largest_part second_part tips forks least_chains square squares unseen_joiners
    pool_joiner unseen_closers pool_closer joining_closers fitting tips_fitting unseen_doors
""")
# "Known" are the tiles that the next seat took from the pool, and "wanted" their relatives.
_TILE = names("""
    tile_known_tip tile_joins_known tile_closes_known tile_known_near tile_known_far
    tile_near_wanted tile_near_joiners tile_far_from_pool tile_amid_pool tile_near_doors
    tile_pool_near
""")
_OTHERS = names("table unseen_fitting known_parts known_largest known_square wanted pool_wanted")
ACTION_FEATURES = _SHAPE + _TILE
POSITION_FEATURES = _SHAPE + _OTHERS
_ACTION = columns(ACTION_FEATURES)
_POSITION = columns(POSITION_FEATURES)
_SHAPE_SIZE = len(_SHAPE)
_ROW = len(ACTION_FEATURES)


class Shape(NamedTuple):
    """Some tiles as a graph, in which relatives are linked."""

    parts: int
    largest: int  # the size of the largest part
    second: int  # and of the second largest
    tips: int  # the slots with at most one relative
    forks: int  # how many have three or more
    least_chains: int  # it takes so many to lay all, judging by each part's tips
    squares: int
    related: Tiles  # to one of the tiles
    joiners: Tiles
    closers: Tiles


class Surroundings(NamedTuple):
    """What the seat to move sees beyond its rack."""

    unseen: Tiles
    pool: Tiles
    fitting: Tiles
    known: Tiles
    known_tips: Tiles
    known_shape: Shape
    by_pool: Tiles  # related to a pool tile, which the others have passed over
    amid_pool: Tiles  # related to two


@compiled
def describe(
    state: Record, rack: Rack, position: Array, rows: Array, first_column: int, actions: Array
) -> None:
    """Fill `position`, and the row of each of `actions` from `first_column` on."""
    around = _surroundings(state)
    theirs = around.known_shape
    _describe_shape(position, rack.tiles, rack.relatives, rack.all_slots, around)
    position[_POSITION.table] = min(np.log2(np.float32(state.table_count)) / 2, 3)
    position[_POSITION.unseen_fitting] = count_common(around.unseen, around.fitting) / 12
    position[_POSITION.known_parts] = theirs.parts / 2
    position[_POSITION.known_largest] = theirs.largest / 3
    position[_POSITION.known_square] = theirs.squares > 0
    position[_POSITION.wanted] = count_common(theirs.related, around.unseen) / 16
    position[_POSITION.pool_wanted] = min(count_common(theirs.related, around.pool) / 3, 3)

    count = len(rack.tiles)
    larger = scratch(SLOTS, np.int8)[: count + 1]
    larger_relatives = scratch(SLOTS, np.int64)
    copy_entries(larger, rack.tiles, count)
    previous_slot = -1
    for index, action in enumerate(actions):
        row = rows[index][first_column:]
        if action >= packed.draw_action(state):
            fill(row, 0)
            copy_entries(row, position, _SHAPE_SIZE)
        elif action >= packed.take_action(state, 0):
            larger[count] = action - packed.take_action(state, 0)
            relate(larger, larger_relatives)
            _describe_shape(row, larger, larger_relatives, (2 << count) - 1, around)
            _describe_tile(row, as_byte(larger[count]), around)
        elif packed.slot_of(state, action) == previous_slot:  # another cell for the same tile
            copy_entries(row, rows[index - 1][first_column:], _ROW)
        else:
            slot = previous_slot = packed.slot_of(state, action)
            _describe_shape(row, rack.tiles, rack.relatives, rack.all_slots & ~(1 << slot), around)
            _describe_tile(row, as_byte(rack.tiles[slot]), around)


@compiled
def _surroundings(state: Record) -> Surroundings:
    tiles = scratch(TILES, np.int8)
    relatives = scratch(SLOTS, np.int64)
    known = sets.known_tiles(state, seat_after(state, state.to_move, 1))
    count = sets.list_tiles(known, tiles)
    relate(tiles[:count], relatives)
    shape = _shape_of(tiles[:count], relatives, (1 << count) - 1)
    tips = sets.tiles_of(tiles, shape.tips)

    pool = sets.pool_tiles(state)
    passed_over = pool if state.given == NO_TILE else sets.minus(pool, sets.only(state.given))
    once = twice = sets.NONE
    for tile in tiles[: sets.list_tiles(passed_over, tiles)]:
        twice = sets.either(twice, sets.both(once, sets.relatives(tile)))
        once = sets.either(once, sets.relatives(tile))
    rings = scratch(RING_WORDS, np.int64)
    routes.measure_table(state, rings)
    unseen = sets.unseen_tiles(state, as_int(state.to_move))
    return Surroundings(unseen, pool, sets.get(rings, 1), known, tips, shape, once, twice)


@compiled
def _shape_of(tiles: Array, relatives: Array, slots: int) -> Shape:
    parts = largest = second = tips = forks = least_chains = corners = 0
    related = joiners = closers = sets.NONE
    left = slots
    while left:
        part = waiting = left & -left
        related_to_part = sets.NONE
        while waiting:
            slot = lowest_bit(waiting)
            linked = relatives[slot] & slots
            waiting = (waiting | linked & ~part) & ~(1 << slot)
            part |= linked
            related_to_part = sets.either(related_to_part, sets.relatives(tiles[slot]))
            tips |= as_int(count_bits(linked) <= 1) << slot
            forks += count_bits(linked) >= 3
            # Two of its relatives that are not related to each other make three of a square.
            while linked:
                first = lowest_bit(linked)
                linked &= linked - 1
                across = linked & ~relatives[first]
                while across:
                    opposite = lowest_bit(across)
                    across &= across - 1
                    corners += count_bits(relatives[first] & relatives[opposite] & slots) - 1
                    fourth = sets.related_to(tiles, 1 << first | 1 << opposite)[1]
                    closers = sets.either(closers, fourth)
        joiners = sets.either(joiners, sets.both(related, related_to_part))
        related = sets.either(related, related_to_part)
        left &= ~part
        parts += 1
        second = max(second, min(largest, count_bits(part)))
        largest = max(largest, count_bits(part))
        least_chains += max((count_bits(tips & part) + 1) // 2, 1)
    squares = corners // 4
    return Shape(
        parts, largest, second, tips, forks, least_chains, squares, related, joiners, closers
    )


@compiled
def _describe_shape(
    out: Array, tiles: Array, relatives: Array, slots: int, around: Surroundings
) -> None:
    shape = _shape_of(tiles, relatives, slots)
    fitting = sets.slots_of(tiles, around.fitting) & slots
    closers = sets.both(shape.closers, around.unseen)
    doors = sets.both(shape.related, around.fitting)
    out[_ACTION.parts] = shape.parts / 2 - 1.5
    out[_ACTION.least_chains] = shape.least_chains / 2 - 1.5
    out[_ACTION.largest_part] = shape.largest / 4 - 1.5
    out[_ACTION.second_part] = shape.second / 2
    out[_ACTION.tips] = count_bits(shape.tips) / 3 - 1.5
    out[_ACTION.forks] = shape.forks / 3
    out[_ACTION.square] = shape.squares > 0
    out[_ACTION.squares] = min(shape.squares / 2, 2)
    out[_ACTION.unseen_joiners] = count_common(shape.joiners, around.unseen) / 8
    out[_ACTION.pool_joiner] = count_common(shape.joiners, around.pool) > 0
    out[_ACTION.unseen_closers] = sets.size(closers) / 4
    out[_ACTION.pool_closer] = count_common(shape.closers, around.pool) > 0
    out[_ACTION.joining_closers] = count_common(closers, shape.joiners) / 2
    out[_ACTION.fitting] = min(count_bits(fitting) / 2, 2)
    out[_ACTION.tips_fitting] = min(count_bits(fitting & shape.tips), 2)
    out[_ACTION.unseen_doors] = min(count_common(doors, around.unseen) / 4, 2)


@compiled
def _describe_tile(row: Array, tile: int, around: Surroundings) -> None:
    theirs = around.known_shape
    hidden = sets.both(sets.relatives(tile), around.unseen)  # the next seat may hold any of these
    near = sets.within(tile, 2)
    helpful = sets.either(theirs.joiners, theirs.closers)
    row[_ACTION.tile_known_tip] = count_common(sets.relatives(tile), around.known_tips)
    row[_ACTION.tile_joins_known] = sets.holds(theirs.joiners, tile)
    row[_ACTION.tile_closes_known] = sets.holds(theirs.closers, tile)
    row[_ACTION.tile_known_near] = count_common(near, around.known) / 2
    row[_ACTION.tile_known_far] = sets.size(sets.minus(around.known, sets.within(tile, 3))) / 2
    row[_ACTION.tile_near_wanted] = count_common(hidden, theirs.related) / 3
    row[_ACTION.tile_near_joiners] = count_common(hidden, helpful) / 2
    row[_ACTION.tile_far_from_pool] = sets.size(sets.minus(hidden, around.by_pool)) / 3
    row[_ACTION.tile_amid_pool] = count_common(hidden, around.amid_pool) / 2
    row[_ACTION.tile_near_doors] = count_common(hidden, around.fitting) / 3
    row[_ACTION.tile_pool_near] = min(count_common(near, around.pool) / 3, 3)
