"""An estimate of whether a tile's chains can be steered into touching two tiles."""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, Record, compiled, compiled_inline
from ....rules.machine import lowest_bit, scratch
from ..rules.table import NO_TILE, RELATIVES, SIDE_X, SIDE_Y, sides_on_table
from .board import beside
from .chains import SLOTS

CELLS_PER_TILE = 32
TARGETS = SLOTS * CELLS_PER_TILE
_MOST_STEPS = 8
_MOST_ORDERS = 200  # a dense rack has thousands, which say nothing new


@compiled
def places_in_chain(relatives: Array, ends: Array, chains: Array, first: int, places: Array) -> int:
    """For those of `chains` that begin at `first`: a bit in `places[slot]` for each number of
    steps after which that tile can come. Returns a bit for each step at which a loop can begin."""
    fill(places, 0)
    order, untried = scratch(SLOTS, np.int64), scratch(SLOTS, np.int64)
    loops, budget = 0, _MOST_ORDERS
    for chain in chains[::-1]:
        if not ends[chain] >> first & 1:
            continue
        left, depth = chain ^ 1 << first, 1
        order[0], untried[1] = first, ends[left] & relatives[first]
        while depth and budget:
            if not untried[depth]:
                depth -= 1
                left |= 1 << order[depth]
                continue
            slot = order[depth] = lowest_bit(untried[depth])
            untried[depth] ^= 1 << slot
            places[slot] |= 1 << depth
            for earlier in range(depth - 3, -1, -2):  # a loop of cells has an even length
                loops |= (relatives[slot] >> order[earlier] & 1) << earlier
            left ^= 1 << slot
            depth, budget = depth + 1, budget - 1
            untried[depth] = ends[left] & relatives[slot]
    return loops


@compiled
def list_targets(
    state: Record, tiles: Array, count: int, spots: Array, width: int, targets: Array
) -> int:
    """Each cell beside the table that a rack tile fits, as x + 128 y + 16384 slot; how many."""
    found = 0
    for slot in range(count):
        for relative in range(8):
            sides = sides_on_table(state, tiles[slot], relative)
            while sides:
                anchor = spots[RELATIVES[tiles[slot], relative]]
                y, x = divmod(beside(width, anchor, lowest_bit(sides) >> 3), width)
                targets[found] = x | y << 7 | slot << 14
                found += 1
                sides &= sides - 1
    return found


@compiled
def steps_to_bonus(board: Array, width: int, cell: int, places: Array, targets: Array) -> int:
    """The fewest steps from `cell`, over cells that touch nothing, that bring a tile of the
    chain to a cell beside the table that it fits; 0 if there is no such way."""
    y, x = divmod(cell, width)
    fewest = _MOST_STEPS + 1
    for target in targets:
        to_x, to_y = target & 127, target >> 7 & 127
        distance = abs(to_x - x) + abs(to_y - y)
        for steps in range(distance, fewest if distance else 0, 2):
            possible = steps > 1 and places[target >> 14] >> steps & 1
            if possible and _has_way(board, width, x, y, to_x, to_y, steps):
                fewest = steps
                break
    return fewest if fewest <= _MOST_STEPS else 0


@compiled_inline
def count_neighbours(board: Array, width: int, cell: int) -> int:
    count = 0
    for side in range(4):
        count += board[np.uint16(beside(width, cell, side))] != NO_TILE
    return count


@compiled
def _has_way(board: Array, width: int, x: int, y: int, to_x: int, to_y: int, steps: int) -> bool:
    # The target must keep the neighbours that it has until the last step but one.
    sides = scratch(SLOTS, np.int64)
    depth, found, sides[0] = 0, False, -1
    while depth >= 0:
        sides[depth] += 1
        if found or sides[depth] == 4:
            depth -= 1
            if depth >= 0:
                board[y * width + x] = NO_TILE
                x, y = x - SIDE_X[sides[depth]], y - SIDE_Y[sides[depth]]
            continue
        next_x, next_y = x + SIDE_X[sides[depth]], y + SIDE_Y[sides[depth]]
        distance, left = abs(to_x - next_x) + abs(to_y - next_y), steps - depth - 1
        cell = next_y * width + next_x
        if not min(left, 2) <= distance <= left or board[cell] != NO_TILE:
            continue
        if count_neighbours(board, width, cell) == 1:
            found = left == 1
            x, y, depth = next_x, next_y, depth + 1
            board[cell], sides[depth] = 0, -1
    return found


@compiled
def has_room_for_loop(board: Array, width: int, cell: int) -> bool:
    """Whether three more tiles could close a square with the one in `cell`, touching no other."""
    for side in range(4):
        one, other = beside(width, cell, side), beside(width, cell, (side + 1) & 3)
        corner = one + other - cell
        touched = count_neighbours(board, width, one) + count_neighbours(board, width, other)
        empty = board[one] == board[other] == board[corner] == NO_TILE
        if empty and touched == 2 and count_neighbours(board, width, corner) == 0:
            return True
    return False
