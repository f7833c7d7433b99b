"""The table as a small grid with a margin, for trying out placements quickly."""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, Record, as_byte, compiled, compiled_inline
from ..rules.racks import MAX_RACK
from ..rules.state import ON_TABLE
from ..rules.table import NO_TILE, RELATED, SIDE_X, SIDE_Y, TILES

_MARGIN = MAX_RACK + 2
# A connected table's width and height add up to at most 82.
BOARD_CELLS = (41 + 2 * _MARGIN) ** 2
NOWHERE = -1
MISFIT = -1


@compiled
def table_bounds(state: Record) -> tuple[int, int, int, int]:
    """The least and greatest x, then y."""
    left = right = top = bottom = 0
    for tile in range(TILES):
        left, right = min(left, state.x[tile]), max(right, state.x[tile])
        top, bottom = min(top, state.y[tile]), max(bottom, state.y[tile])
    return left, right, top, bottom


@compiled
def draw_board(state: Record, board: Array, spots: Array) -> int:
    """Fill `board` (cell to tile) and `spots` (tile to cell); returns the width of a row."""
    left, right, top, bottom = table_bounds(state)
    width = right - left + 1 + 2 * _MARGIN
    fill(board[: width * (bottom - top + 1 + 2 * _MARGIN)], NO_TILE)
    for tile in range(TILES):
        spots[tile] = NOWHERE
        if state.where[tile] == ON_TABLE:
            spots[tile] = (state.y[tile] - top + _MARGIN) * width + state.x[tile] - left + _MARGIN
            board[spots[tile]] = tile
    return width


@compiled_inline
def beside(width: int, cell: int, side: int) -> int:
    return cell + SIDE_X[side] + SIDE_Y[side] * width


@compiled_inline
def touches(board: Array, width: int, cell: int, tile: int) -> int:
    """How many tiles `tile` would touch in `cell`; MISFIT if it may not lie there."""
    fits, count = board[np.uint16(cell)] == NO_TILE, 0
    for side in range(4):
        other = board[np.uint16(beside(width, cell, side))]
        if other != NO_TILE:
            fits &= RELATED[as_byte(tile), as_byte(other)] != 0
            count += 1
    return count if fits else MISFIT
