"""Features of how a rack hangs together, and of what a tile may be worth to the next seat.

They follow those of version 2 in each row, which weights of that version therefore still read.
"""

from typing import NamedTuple

import numpy as np

from ....encoding.feature_names import columns
from ....rules.common import fill, seat_after
from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import copy_entries, count_bits, lowest_bit, scratch
from ..rules import packed as core
from ..rules.state import IN_POOL, KNOWN_ON_RACK
from ..rules.table import NO_TILE, TILES
from . import chains as graph
from . import names, routes, sets
from .chains import SLOTS
from .routes import RING_WORDS
from .sets import Tiles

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
ACTION_FEATURES, POSITION_FEATURES = _SHAPE + _TILE, _SHAPE + _OTHERS
_A, _P, _SHAPE_SIZE = columns(ACTION_FEATURES), columns(POSITION_FEATURES), len(_SHAPE)
_ROW = len(ACTION_FEATURES)


class Shape(NamedTuple):
    parts: int
    largest: int
    second: int
    tips: int  # the slots with at most one relative
    forks: int
    least_chains: int  # by each part's tips
    squares: int
    related: Tiles
    joiners: Tiles
    closers: Tiles


class Around(NamedTuple):
    """What the seat to move sees beyond its rack."""

    unseen: Tiles
    pool: Tiles
    fitting: Tiles
    known: Tiles
    known_tips: Tiles
    by_pool: Tiles  # related to a pool tile, which the others have passed over
    amid_pool: Tiles  # related to two


@compiled
def _shape_of(tiles: Array, relatives: Array, slots: int) -> Shape:
    parts = largest = second = tips = forks = least_chains = corners = 0
    related = joiners = closers = sets.NONE
    left = slots
    while left:
        part = waiting = left & -left
        around = sets.NONE
        while waiting:
            slot = lowest_bit(waiting)
            own = relatives[slot] & slots
            waiting, part = (waiting | own & ~part) & ~(1 << slot), part | own
            around = sets.either(around, sets.relatives(tiles[slot]))
            tips |= as_int(count_bits(own) <= 1) << slot
            forks += count_bits(own) >= 3
            while own:
                one, own = lowest_bit(own), own & own - 1
                across = own & ~relatives[one]
                while across:
                    other, across = lowest_bit(across), across & across - 1
                    corners += count_bits(relatives[one] & relatives[other] & slots) - 1
                    fourth = sets.both(sets.relatives(tiles[one]), sets.relatives(tiles[other]))
                    closers = sets.either(closers, fourth)
        joiners = sets.either(joiners, sets.both(related, around))
        related, left, size = sets.either(related, around), left & ~part, count_bits(part)
        parts, largest, second = parts + 1, max(largest, size), max(second, min(largest, size))
        least_chains += max((count_bits(tips & part) + 1) // 2, 1)
    squares = corners // 4
    return Shape(
        parts, largest, second, tips, forks, least_chains, squares, related, joiners, closers
    )


@compiled_inline
def _common(one: Tiles, other: Tiles) -> int:
    return sets.size(sets.both(one, other))


@compiled
def _describe_shape(out: Array, shape: Shape, fitting: int, around: Around) -> None:
    unseen, closers = around.unseen, sets.both(shape.closers, around.unseen)
    out[_A.parts], out[_A.least_chains] = shape.parts / 2 - 1.5, shape.least_chains / 2 - 1.5
    out[_A.largest_part], out[_A.second_part] = shape.largest / 4 - 1.5, shape.second / 2
    out[_A.tips], out[_A.forks] = count_bits(shape.tips) / 3 - 1.5, shape.forks / 3
    out[_A.square], out[_A.squares] = shape.squares > 0, min(shape.squares / 2, 2)
    out[_A.unseen_joiners] = _common(shape.joiners, unseen) / 8
    out[_A.pool_joiner] = _common(shape.joiners, around.pool) > 0
    out[_A.unseen_closers] = sets.size(closers) / 4
    out[_A.pool_closer] = _common(shape.closers, around.pool) > 0
    out[_A.joining_closers] = _common(closers, shape.joiners) / 2
    out[_A.fitting] = min(count_bits(fitting) / 2, 2)
    out[_A.tips_fitting] = min(count_bits(fitting & shape.tips), 2)
    out[_A.unseen_doors] = min(_common(sets.both(shape.related, unseen), around.fitting) / 4, 2)


@compiled
def _describe_tile(row: Array, tile: int, theirs: Shape, around: Around) -> None:
    hidden = sets.both(sets.relatives(tile), around.unseen)  # any of which they may hold
    row[_A.tile_known_tip] = _common(sets.relatives(tile), around.known_tips)
    row[_A.tile_joins_known] = sets.holds(theirs.joiners, tile)
    row[_A.tile_closes_known] = sets.holds(theirs.closers, tile)
    row[_A.tile_known_near] = _common(sets.within(tile, 2), around.known) / 2
    row[_A.tile_known_far] = (
        sets.size(around.known) - _common(sets.within(tile, 3), around.known)
    ) / 2
    row[_A.tile_near_wanted] = _common(hidden, theirs.related) / 3
    row[_A.tile_near_joiners] = _common(hidden, sets.either(theirs.joiners, theirs.closers)) / 2
    row[_A.tile_far_from_pool] = (sets.size(hidden) - _common(hidden, around.by_pool)) / 3
    row[_A.tile_amid_pool] = _common(hidden, around.amid_pool) / 2
    row[_A.tile_near_doors] = _common(hidden, around.fitting) / 3
    row[_A.tile_pool_near] = min(_common(sets.within(tile, 2), around.pool) / 3, 3)


@compiled
def _look_around(state: Record, tiles: Array, relatives: Array) -> tuple[Around, Shape]:
    """With the shape of the next seat's known tiles. The arrays are room to work in."""
    other, count, rings = seat_after(state, state.to_move, 1), 0, scratch(RING_WORDS, np.int64)
    for tile in state.rack[other][: state.rack_count[other]]:
        tiles[count] = tile
        count += state.where[tile] == KNOWN_ON_RACK + other
    graph.relate(tiles, as_int(count), relatives)
    theirs = _shape_of(tiles, relatives, (1 << count) - 1)
    known = tips = once = twice = sets.NONE
    for slot in range(count):
        known = sets.either(known, sets.only(tiles[slot]))
        if theirs.tips >> slot & 1:
            tips = sets.either(tips, sets.only(tiles[slot]))
    for tile in range(TILES):
        if state.where[tile] == IN_POOL and tile != state.given:
            twice = sets.either(twice, sets.both(once, sets.relatives(tile)))
            once = sets.either(once, sets.relatives(tile))
    routes.measure_table(state, rings)
    unseen, pool = sets.unseen_tiles(state), sets.pool_tiles(state)
    return Around(unseen, pool, sets.get(rings, 1), known, tips, once, twice), theirs


@compiled
def describe(state: Record, position: Array, rows: Array, first: int, actions: Array) -> None:
    """Fill `position`, and each action's row from the column `first` on."""
    tiles, relatives = scratch(SLOTS, np.int8), scratch(SLOTS, np.int64)
    around, theirs = _look_around(state, tiles, relatives)
    count, fitting = as_int(state.rack_count[state.to_move]), 0
    copy_entries(tiles, state.rack[state.to_move], count)
    graph.relate(tiles, count, relatives)
    for slot in range(count):
        fitting |= sets.holds(around.fitting, tiles[slot]) << slot
    whole = (1 << count) - 1
    _describe_shape(position, _shape_of(tiles, relatives, whole), fitting, around)
    position[_P.table] = min(np.log2(np.float32(state.table_count)) / 2, 3)
    position[_P.unseen_fitting] = _common(around.unseen, around.fitting) / 12
    position[_P.known_parts], position[_P.known_largest] = theirs.parts / 2, theirs.largest / 3
    position[_P.known_square] = theirs.squares > 0
    position[_P.wanted] = _common(theirs.related, around.unseen) / 16
    position[_P.pool_wanted] = min(_common(theirs.related, around.pool) / 3, 3)

    first_give, first_take, previous = core.give_action(state, 0), core.take_action(state, 0), -1
    for index, action in enumerate(actions):
        row = rows[index][first:]
        if action >= core.draw_action(state):
            fill(row, 0)
            copy_entries(row, position, _SHAPE_SIZE)
            continue
        if action >= first_take:
            tile, slots, previous = action - first_take, 2 * whole + 1, NO_TILE
            graph.add_guest(tiles, relatives, count, tile)
            fits = fitting | sets.holds(around.fitting, tile) << count
        else:
            slot = action >> 5 if action < first_give else action - first_give
            tile, slots, fits = as_int(tiles[slot]), whole & ~(1 << slot), fitting
        if tile == previous:  # another cell for the same tile
            copy_entries(row, rows[index - 1][first:], _ROW)
        else:
            _describe_shape(row, _shape_of(tiles, relatives, slots), fits & slots, around)
            _describe_tile(row, as_byte(tile), theirs, around)
        previous = tile
