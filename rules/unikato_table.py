"""Unikato's tiles (U1) and where they fit on the table (U4)."""

import numpy as np

from .compiler import Record, compiled, compiled_inline
from .machine import index_of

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
# Bit k of [a, b]: relative k of a is a relative of b as well.
_SHARED = (RELATED[RELATIVES] * (1 << np.arange(8))[:, None]).sum(axis=1).astype(np.uint8)
ANY_RELATIVE = 0xFF


@compiled_inline
def tile_at(state: Record, cell: int) -> int:
    index = index_of(state.cell, cell)
    return index if index < TILES else NO_TILE


@compiled_inline
def cell_beside(state: Record, anchor: int, side: int) -> int:
    return state.cell[anchor] + _SIDE_STEP[side]


@compiled_inline
def fitting_relatives(state: Record, anchor: int, side: int) -> int:
    """U4: a bit for each relative of `anchor` that fits the empty cell on that side of it."""
    cell = cell_beside(state, anchor, side)
    fitting = ANY_RELATIVE
    for turn in range(-1, 2):
        other = tile_at(state, cell + _SIDE_STEP[(side + turn) & 3])
        if other != NO_TILE:
            fitting &= _SHARED[anchor, other]
    return fitting


@compiled_inline
def _set_opening(state: Record, anchor: int, side: int, fitting: int) -> None:
    others = state.openings[anchor] & ~(ANY_RELATIVE << 8 * side)
    state.openings[anchor] = others | fitting << 8 * side


@compiled
def put_on_table(state: Record, tile: int, x: int, y: int) -> int:
    """Lay `tile`, update the openings around it, and return how many tiles it touches.

    An empty cell is listed in `openings` under just one of its neighbours, the one for which
    it lies on the lowest-numbered side, so that a placement has a single description.
    """
    state.x[tile], state.y[tile] = x, y
    state.cell[tile] = 256 * y + x
    touching = 0
    for side in range(4):
        cell = cell_beside(state, tile, side)
        neighbour = tile_at(state, cell)
        if neighbour != NO_TILE:
            touching += 1
            _set_opening(state, neighbour, side ^ 2, 0)
            continue
        listed = False
        for anchor_side in range(4):
            anchor = tile_at(state, cell - _SIDE_STEP[anchor_side])
            if anchor != NO_TILE:
                fitting = 0 if listed else fitting_relatives(state, anchor, anchor_side)
                _set_opening(state, anchor, anchor_side, fitting)
                listed = True
    return touching


@compiled_inline
def openings_around(state: Record, tile: int) -> int:
    """Like `state.openings[tile]`, with the cells that are listed under other tiles too."""
    openings = 0
    for side in range(4):
        if tile_at(state, cell_beside(state, tile, side)) == NO_TILE:
            openings |= fitting_relatives(state, tile, side) << 8 * side
    return openings
