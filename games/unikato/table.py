"""Unikato's tiles (U1) and where they fit on the table (U4)."""

import numpy as np

from ...rules.compiler import Record, as_byte, as_int, compiled, compiled_inline
from ...rules.machine import index_of

TILES = 81
NO_TILE = -1
# Right, down, left, up.
SIDE_X = np.array([1, 0, -1, 0])
SIDE_Y = np.array([0, 1, 0, -1])

# A cell is one number, 256 y + x: no chain of 81 tiles gets 128 cells from the origin.
_SIDE_STEP = 256 * SIDE_Y + SIDE_X
OFF_TABLE = 32767
CELL_SLOTS = 96  # 81, rounded up to whole vector registers


def _changed(tile: int, weight: int, step: int) -> int:
    value = tile // weight % 3
    return tile + ((value + step) % 3 - value) * weight


# Each tile's 8 relatives: colour, background, shape or size moved on by one or by two.
# If b is relative k of a, then a is relative k ^ 1 of b.
RELATIVES = np.array(
    [[_changed(t, w, step) for w in (27, 9, 3, 1) for step in (1, 2)] for t in range(TILES)],
    np.int8,
)
RELATED = np.zeros((TILES, TILES), np.int8)
np.put_along_axis(RELATED, RELATIVES.astype(np.intp), 1, axis=1)
ANY_RELATIVE = 0xFF
# An empty cell counts as an 82nd tile that objects to nothing. That spares the processor
# branches which it would often mispredict.
EMPTY = TILES
# Bit k of [a, b]: relative k of a may lie beside b as well.
_SHARED = np.full((TILES + 1, TILES + 1), ANY_RELATIVE, np.uint8)
_SHARED[:TILES, :TILES] = (RELATED[RELATIVES] * (1 << np.arange(8))[:, None]).sum(axis=1)
SIDE_BYTES = 0x01010101


@compiled_inline
def tile_at(state: Record, cell: int) -> int:
    """The tile in a cell, or EMPTY."""
    return as_byte(min(index_of(state.cell, cell), EMPTY))


@compiled_inline
def cell_beside(state: Record, anchor: int, side: int) -> int:
    return state.cell[anchor] + _SIDE_STEP[side]


@compiled_inline
def neighbours_of(state: Record, cell: int) -> int:
    """A byte per side: the tile that has `cell` on that side of it."""
    neighbours = 0
    for side in range(4):
        neighbours |= as_int(tile_at(state, cell - _SIDE_STEP[side])) << 8 * side
    return neighbours


@compiled_inline
def fitting_relatives(anchor: int, side: int, neighbours: int) -> int:
    """U4: a bit for each relative of `anchor` that fits the cell on that side of it."""
    fitting = ANY_RELATIVE
    for turn in range(1, 4):
        fitting &= _SHARED[as_byte(anchor), as_byte(neighbours >> 8 * ((side + turn) & 3))]
    return fitting


@compiled_inline
def sides_on_table(state: Record, tile: int, relative: int) -> int:
    """A byte per side of that relative of `tile`: 1 if a cell that `tile` fits is listed there."""
    anchor = as_byte(RELATIVES[as_byte(tile), relative])
    return state.openings[anchor] >> (relative ^ 1) & SIDE_BYTES


@compiled_inline
def _set_opening(state: Record, anchor: int, side: int, fitting: int) -> None:
    others = state.openings[as_byte(anchor)] & ~(ANY_RELATIVE << 8 * side)
    state.openings[as_byte(anchor)] = others | fitting << 8 * side


@compiled
def put_on_table(state: Record, tile: int, x: int, y: int) -> int:
    """Lay `tile`, update the openings around it, and return how many tiles it touches.

    An empty cell is listed in `openings` under just one of its neighbours, the one for which
    it lies on the lowest-numbered side, so that a placement has a single description.
    """
    state.x[tile], state.y[tile] = x, y
    state.cell[tile] = 256 * y + x
    touching = around = 0
    for side in range(4):
        cell = cell_beside(state, tile, side)
        neighbour = tile_at(state, cell)
        touching += neighbour != EMPTY
        _set_opening(state, neighbour, side ^ 2, 0)
        fitting = ANY_RELATIVE * (neighbour == EMPTY)
        neighbours = neighbours_of(state, cell)
        around |= (fitting & fitting_relatives(tile, side, neighbours)) << 8 * side
        for anchor_side in range(4):
            anchor = neighbours >> 8 * anchor_side & 0xFF
            listed = fitting & fitting_relatives(anchor, anchor_side, neighbours)
            _set_opening(state, anchor, anchor_side, listed)
            fitting *= anchor == EMPTY
    state.chain_openings = around
    return touching


@compiled_inline
def openings_around(state: Record, tile: int) -> int:
    """Like `state.openings[tile]`, with the cells that are listed under other tiles too."""
    openings = 0
    for side in range(4):
        cell = cell_beside(state, tile, side)
        if tile_at(state, cell) == EMPTY:
            openings |= fitting_relatives(tile, side, neighbours_of(state, cell)) << 8 * side
    return openings
