"""Which tiles the table has a cell for, and how a placement changes that."""

from typing import NamedTuple

from ....rules.compiler import Record, as_byte, compiled, compiled_inline
from ..rules.table import NO_TILE, TILES
from . import sets
from .board import NOWHERE, Board, beside, count_neighbours, tile_in
from .sets import Tiles


class Openings(NamedTuple):
    """Sets of tiles, laid or not. A *bonus cell* touches two or more tiles (U6)."""

    fitting: Tiles  # they fit some cell
    fitting_twice: Tiles
    earning: Tiles  # they fit some bonus cell
    earning_twice: Tiles


class Change(NamedTuple):
    """The tiles that gain their first cell by a placement, or lose their only one."""

    now_fitting: Tiles
    no_longer_fitting: Tiles
    now_earning: Tiles
    no_longer_earning: Tiles


@compiled
def openings_of(state: Record, board: Board) -> Openings:
    """Return the openings of the table that `board` shows."""
    fitting = fitting_twice = earning = earning_twice = sets.NONE
    for tile in range(TILES):
        if board.cell_of[tile] == NOWHERE:
            continue
        for side in range(4):
            # The state lists each cell under just one of its neighbours.
            if not state.openings[tile] >> 8 * side & 0xFF:
                continue
            cell = beside(board, board.cell_of[tile], side)
            tiles = _tiles_for(board, cell)
            fitting_twice = sets.either(fitting_twice, sets.both(fitting, tiles))
            fitting = sets.either(fitting, tiles)
            if count_neighbours(board, cell) >= 2:
                earning_twice = sets.either(earning_twice, sets.both(earning, tiles))
                earning = sets.either(earning, tiles)
    return Openings(fitting, fitting_twice, earning, earning_twice)


@compiled
def change_by(board: Board, before: Openings, cell: int, tile: int) -> Change:
    """Return what laying `tile` in `cell` changes. A tile with two cells is taken to keep one."""
    fitted = _tiles_for(board, cell)
    earned = fitted if count_neighbours(board, cell) >= 2 else sets.NONE
    fitting = earning = sets.NONE
    for side in range(4):
        onward = beside(board, cell, side)
        if tile_in(board, onward) != NO_TILE:
            continue
        neighbours = count_neighbours(board, onward)
        tiles_before = _tiles_for(board, onward)
        tiles_after = sets.both(tiles_before, sets.relatives(as_byte(tile)))
        fitting = sets.either(fitting, tiles_after)
        if neighbours >= 1:
            fitted = sets.either(fitted, tiles_before)
            earning = sets.either(earning, tiles_after)
        if neighbours >= 2:
            earned = sets.either(earned, tiles_before)
    return Change(
        sets.minus(fitting, before.fitting),
        sets.minus(fitted, sets.either(fitting, before.fitting_twice)),
        sets.minus(earning, before.earning),
        sets.minus(earned, sets.either(earning, before.earning_twice)),
    )


@compiled_inline
def _tiles_for(board: Board, cell: int) -> Tiles:
    """The tiles that are related to every neighbour of `cell`."""
    tiles = sets.ALL
    for side in range(4):
        neighbour = tile_in(board, beside(board, cell, side))
        if neighbour != NO_TILE:
            tiles = sets.both(tiles, sets.relatives(as_byte(neighbour)))
    return tiles
