"""The table as a small grid with a margin, for trying out placements quickly."""

from typing import NamedTuple

import numpy as np

from ....rules.common import fill
from ....rules.compiler import (
    Array,
    Record,
    as_byte,
    as_int,
    compiled,
    compiled_inline,
    compiled_slice,
)
from ....rules.machine import scratch
from ..rules.racks import MAX_RACK
from ..rules.state import ON_TABLE
from ..rules.table import NO_TILE, RELATED, RELATIVES, SIDE_X, SIDE_Y, TILES
from . import sets

_MARGIN = MAX_RACK + 2
# A connected table's width and height add up to at most 82.
_MOST_CELLS = (41 + 2 * _MARGIN) ** 2
NOWHERE = -1
MISFIT = -1
# [a, b + 1]: what the neighbour b adds to the count of the tiles that a touches. NO_TILE adds
# nothing, and one that is no relative outweighs the other three.
_TOUCH = np.pad(np.where(RELATED, 1, -4), ((0, 0), (1, 0))).astype(np.int8)


class Board(NamedTuple):
    """A grid whose cells are numbered row by row."""

    cells: Array  # the tile in each cell, or NO_TILE
    cell_of: Array  # the cell of each tile, or NOWHERE
    width: int


@compiled_slice
def draw_board(state: Record) -> Board:
    """Return the table as a `Board`, whose arrays lie on the caller's stack."""
    cells = scratch(_MOST_CELLS, np.int8)
    cell_of = scratch(TILES, np.int16)
    return Board(cells, cell_of, _draw(state, cells, cell_of))


@compiled
def _draw(state: Record, cells: Array, cell_of: Array) -> int:
    """Returns the board's width."""
    laid = scratch(TILES, np.uint8)
    laid = laid[: sets.list_tiles(sets.tiles_in(state, as_int(ON_TABLE)), laid)]
    # Tiles off the table count as lying at the origin, where a tile always lies.
    # Without a branch and in bytes, the loop becomes vector code.
    left = right = top = bottom = origin = np.int8(0)
    for tile in range(TILES):
        is_laid = state.where[tile] == ON_TABLE
        x = state.x[tile] if is_laid else origin
        y = state.y[tile] if is_laid else origin
        left = min(left, x)
        right = max(right, x)
        top = min(top, y)
        bottom = max(bottom, y)
    width = as_int(right - left) + 1 + 2 * _MARGIN
    height = as_int(bottom - top) + 1 + 2 * _MARGIN
    fill(cells[: width * height], NO_TILE)
    fill(cell_of, NOWHERE)
    for tile in laid:
        row = state.y[tile] - top + _MARGIN
        cell = row * width + state.x[tile] - left + _MARGIN
        cell_of[tile] = cell
        cells[np.uint16(cell)] = tile
    return width


@compiled_inline
def beside(board: Board, cell: int, side: int) -> int:
    """Return the cell on that side of `cell`."""
    return cell + SIDE_X[side] + SIDE_Y[side] * board.width


@compiled_inline
def tile_in(board: Board, cell: int) -> int:
    """Return the tile in `cell`, or NO_TILE."""
    return board.cells[np.uint16(cell)]


@compiled_inline
def cell_of_placement(board: Board, tile: int, action: int) -> int:
    """Return the cell in which the packed `action` lays `tile`."""
    anchor = RELATIVES[as_byte(tile), action >> 2 & 7]
    return beside(board, board.cell_of[as_byte(anchor)], action & 3)


@compiled_inline
def touches(board: Board, cell: int, tile: int) -> int:
    """Return how many tiles `tile` would touch in `cell`, or MISFIT if it may not lie there."""
    count = 0
    for side in range(4):
        neighbour = tile_in(board, beside(board, cell, side))
        count += _TOUCH[as_byte(tile), as_byte(neighbour + 1)]
    return max(count, MISFIT) if tile_in(board, cell) == NO_TILE else MISFIT


@compiled_inline
def count_neighbours(board: Board, cell: int) -> int:
    """Return how many tiles share an edge with `cell`."""
    count = 0
    for side in range(4):
        count += tile_in(board, beside(board, cell, side)) != NO_TILE
    return count


@compiled_inline
def free_sides(board: Board, cell: int) -> int:
    """Return how many cells beside the empty `cell` are empty too, and touch no tile."""
    count = 0
    for side in range(4):
        onward = beside(board, cell, side)
        count += (tile_in(board, onward) == NO_TILE) & (count_neighbours(board, onward) == 0)
    return count
