"""Unikato's tiles (U1) and where they fit on the table (U4).

Two tiles are *relatives* if they differ in exactly one feature, so each tile has eight.
U4: a tile goes into an empty cell beside the table, and all its neighbours must be its relatives.

So that no move has to search the table, each laid tile keeps its `openings`: a byte for each side,
whose bit k is set if its relative k would fit there. These are the openings of Ywo1 (yellow, white,
circle, small) on a table of three tiles:

                +----------+
                | 11111111 |              byte 3, up: touches Ywo1 alone, so any relative fits
     +----------+----------+----------+
     | 11111111 |   Ywo1   |   Bwo1   |   byte 2, left: likewise.  Byte 0, right: taken, so 0
     +----------+----------+----------+
                | 00000101 |   Bgo1   |   byte 1, down: touches Bgo1 too, whose relatives include
                +----------+----------+   only relatives 0 (Bwo1) and 2 (Ygo1) of Ywo1

A cell is listed under just one of its neighbours, the one for which it lies on the lowest side, so
that a placement has one number. Here Bgo1's own byte 2, left, is 0.
"""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Record, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import scratch

TILES = 81
NO_TILE = -1
# U1: a tile's number is its colour, background, shape and size, read as digits in base 3.
WEIGHTS = np.array([27, 9, 3, 1])
FEATURES = np.arange(TILES)[:, None] // WEIGHTS % 3
# In how many features two tiles differ.
DISTANCE = (FEATURES[:, None] != FEATURES).sum(axis=2).astype(np.uint8)
RELATED = (DISTANCE == 1).astype(np.int8)
# A tile's relatives in order: each feature moved on by one, and by two.
# If b is relative k of a, then a is relative k ^ 1 of b.
_CHANGES = np.kron(np.eye(4, dtype=int), [[1], [2]])
RELATIVES = ((FEATURES[:, None] + _CHANGES) % 3 @ WEIGHTS).astype(np.int8)
# [a, b]: which relative of a is b; 0 if none is.
RELATIVE_INDEX = (RELATIVES[:, :, None] == np.arange(TILES)).argmax(axis=1).astype(np.int8)

# The sides: right, down, left, up. Side s is opposite side s ^ 2.
SIDE_X = np.array([1, 0, -1, 0])
SIDE_Y = np.array([0, 1, 0, -1])
STEPS = list(zip(SIDE_X.tolist(), SIDE_Y.tolist(), strict=True))
# A cell is one number, 256 y + x: no chain of 81 tiles gets 128 cells from the origin.
_SIDE_STEP = 256 * SIDE_Y + SIDE_X
OFF_TABLE = 32767
CELL_SLOTS = 96  # 81, rounded up to whole vector registers
# An empty cell counts as an 82nd tile that objects to nothing. That spares the processor
# branches which it would often mispredict.
EMPTY = TILES

_ANY_RELATIVE = 0xFF
_EACH_SIDE = 0x01010101
# Bit k of [a, b]: relative k of a may lie beside b as well.
_SHARED = np.full((TILES + 1, TILES + 1), _ANY_RELATIVE, np.uint8)
_SHARED[:TILES, :TILES] = (RELATED[RELATIVES] * (1 << np.arange(8))[:, None]).sum(axis=1)


@compiled_inline
def tile_at(state: Record, cell: int) -> int:
    """The tile in a cell, or EMPTY."""
    # In 16 bits and without an early exit, so that the loop becomes a few vector instructions.
    found = np.uint16(EMPTY)
    wanted = np.int16(cell)
    for tile in range(CELL_SLOTS):
        found = min(found, np.uint16(tile if state.cell[tile] == wanted else EMPTY))
    return as_byte(found)


@compiled_inline
def cell_beside(state: Record, anchor: int, side: int) -> int:
    """Return the cell on that side of the laid tile `anchor`."""
    return state.cell[anchor] + _SIDE_STEP[side]


@compiled
def is_lawful(state: Record) -> bool:
    """U2, U4: whether a walk from (0, 0) meets every laid tile, and only relatives side by side."""
    walk = scratch(CELL_SLOTS, np.uint8)  # the tiles in the order in which they are met
    met = scratch(CELL_SLOTS, np.bool_)
    fill(met, False)
    walk[0] = tile_at(state, as_int(0))
    met[walk[0]] = met[EMPTY] = True
    done = 0
    found = as_int(walk[0] != EMPTY)
    while done < found:
        tile = walk[done]
        done += 1
        for side in range(4):
            neighbour = tile_at(state, cell_beside(state, tile, side))
            if neighbour != EMPTY and not RELATED[tile, neighbour]:
                return False
            walk[found] = neighbour
            found += not met[neighbour]
            met[neighbour] = True
    return 0 < found == state.table_count  # of two tiles in one cell, it meets just one


# Reading the openings.


@compiled_inline
def sides_on_table(state: Record, tile: int, relative: int) -> int:
    """Return a byte for each side of that relative of `tile`: 1 where `tile` can begin a chain."""
    anchor = as_byte(RELATIVES[as_byte(tile), relative])
    return state.openings[anchor] >> (relative ^ 1) & _EACH_SIDE


@compiled_inline
def sides_beside_last(state: Record, tile: int, relative: int) -> int:
    """Return the same bytes for going on with a chain. All are 0 unless that relative is last."""
    is_last = RELATIVES[as_byte(tile), relative] == state.last
    return state.chain_openings >> (relative ^ 1) & (_EACH_SIDE if is_last else 0)


@compiled_inline
def fits_table(state: Record, tile: int) -> bool:
    """Return whether `tile` could begin a chain on the table as it is, in any phase."""
    sides = 0
    for relative in range(8):
        sides |= sides_on_table(state, tile, relative)
    return sides != 0


# Keeping them up to date.


@compiled
def put_on_table(state: Record, tile: int, x: int, y: int) -> int:
    """Lay `tile`, list the four cells around it anew, and return how many tiles it touches."""
    state.x[tile] = x
    state.y[tile] = y
    state.cell[tile] = 256 * y + x
    touching = around = 0
    for side in range(4):
        cell = cell_beside(state, tile, side)
        neighbour = tile_at(state, cell)
        touching += neighbour != EMPTY
        _set_opening(state, neighbour, side ^ 2, 0)
        # All bits stay set until the cell is found to be taken, or has been listed.
        unlisted = _ANY_RELATIVE if neighbour == EMPTY else 0
        neighbours = _neighbours_of(state, cell)
        around |= (unlisted & _fitting_relatives(tile, side, neighbours)) << 8 * side
        for anchor_side in range(4):
            anchor = neighbours >> 8 * anchor_side & 0xFF
            listed = unlisted & _fitting_relatives(anchor, anchor_side, neighbours)
            _set_opening(state, anchor, anchor_side, listed)
            unlisted = unlisted if anchor == EMPTY else 0
    state.chain_openings = around
    return touching


@compiled_inline
def openings_around(state: Record, tile: int) -> int:
    """Like `state.openings[tile]`, with the cells that are listed under other tiles too."""
    openings = 0
    for side in range(4):
        cell = cell_beside(state, tile, side)
        if tile_at(state, cell) == EMPTY:
            openings |= _fitting_relatives(tile, side, _neighbours_of(state, cell)) << 8 * side
    return openings


@compiled_inline
def _neighbours_of(state: Record, cell: int) -> int:
    """A byte per side: the tile that has `cell` on that side of it."""
    neighbours = 0
    for side in range(4):
        neighbours |= as_int(tile_at(state, cell - _SIDE_STEP[side])) << 8 * side
    return neighbours


@compiled_inline
def _fitting_relatives(anchor: int, side: int, neighbours: int) -> int:
    """U4: a bit for each relative of `anchor` that is related to the cell's other neighbours."""
    fitting = _ANY_RELATIVE
    for turn in range(1, 4):
        fitting &= _SHARED[as_byte(anchor), as_byte(neighbours >> 8 * ((side + turn) & 3))]
    return fitting


@compiled_inline
def _set_opening(state: Record, anchor: int, side: int, fitting: int) -> None:
    others = state.openings[as_byte(anchor)] & ~(_ANY_RELATIVE << 8 * side)
    state.openings[as_byte(anchor)] = others | fitting << 8 * side
