"""An estimate of whether a tile's chains can be steered into touching two tiles (U6).

A chain can do that by coming back to the table, or by closing a loop with itself.
"""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, Record, compiled
from ....rules.machine import count_bits, lowest_bit, scratch
from ..rules.table import NO_TILE, RELATIVES, SIDE_X, SIDE_Y, sides_on_table
from . import chains
from .board import Board, beside, count_neighbours
from .chains import SETS, SLOTS, Rack

MOST_TARGETS = SLOTS * 32
_MOST_STEPS = 8
_MOST_ORDERS = 200  # a dense rack has thousands, which say nothing new


@compiled
def chart_chains(rack: Rack, first: int, steps_of: Array) -> int:
    """Follow the chains from the slot `first` that leave a second chain, or else the longest.

    `steps_of[slot]` gets a bit for each number of steps after which that tile can come.
    Returns a bit for each step at which a loop can begin.
    """
    longest = chains.longest_from(rack, rack.all_slots, 1 << first)
    chosen = scratch(SETS, np.uint16)
    found = 0
    for by_length in (False, True):
        for chain in rack.chains:
            leaves_a_chain = rack.ends[rack.all_slots & ~chain] != 0
            is_wanted = count_bits(chain) == longest if by_length else leaves_a_chain
            if is_wanted and rack.ends[chain] >> first & 1:
                chosen[found] = chain
                found += 1
        if found:
            break
    return _walk_orders(rack, chosen[:found], first, steps_of)


@compiled
def _walk_orders(rack: Rack, chosen: Array, first: int, steps_of: Array) -> int:
    fill(steps_of, 0)
    order = scratch(SLOTS, np.int64)
    untried = scratch(SLOTS, np.int64)
    loops = 0
    budget = _MOST_ORDERS
    for chain in chosen[::-1]:
        left = chain ^ 1 << first
        depth = 1
        order[0] = first
        untried[1] = rack.ends[left] & rack.relatives[first]
        while depth and budget:
            if not untried[depth]:
                depth -= 1
                left |= 1 << order[depth]
                continue
            slot = order[depth] = lowest_bit(untried[depth])
            untried[depth] ^= 1 << slot
            steps_of[slot] |= 1 << depth
            for earlier in range(depth - 3, -1, -2):  # a loop of cells has an even length
                loops |= (rack.relatives[slot] >> order[earlier] & 1) << earlier
            left ^= 1 << slot
            depth += 1
            budget -= 1
            untried[depth] = rack.ends[left] & rack.relatives[slot]
    return loops


@compiled
def list_targets(state: Record, rack: Rack, board: Board, targets: Array) -> int:
    """List each cell that a rack tile fits, as x + 128 y + 16384 slot. Return how many."""
    found = 0
    for slot, tile in enumerate(rack.tiles):
        for relative in range(8):
            sides = sides_on_table(state, tile, relative)
            while sides:
                anchor = board.cell_of[RELATIVES[tile, relative]]
                y, x = divmod(beside(board, anchor, lowest_bit(sides) >> 3), board.width)
                targets[found] = x | y << 7 | slot << 14
                found += 1
                sides &= sides - 1
    return found


@compiled
def steps_to_bonus(board: Board, cell: int, steps_of: Array, targets: Array) -> int:
    """Return the fewest steps from `cell` that bring a tile to one of its `targets`, or 0.

    The way leads over cells that touch nothing. `steps_of` is that of `chart_chains`.
    """
    y, x = divmod(cell, board.width)
    fewest = _MOST_STEPS + 1
    for target in targets:
        to_x = target & 127
        to_y = target >> 7 & 127
        distance = abs(to_x - x) + abs(to_y - y)
        if distance == 0:
            continue
        for steps in range(distance, fewest, 2):
            can_come = steps > 1 and steps_of[target >> 14] >> steps & 1
            if can_come and _has_way(board, x, y, to_x, to_y, steps):
                fewest = steps
                break
    return fewest if fewest <= _MOST_STEPS else 0


@compiled
def _has_way(board: Board, x: int, y: int, to_x: int, to_y: int, steps: int) -> bool:
    sides = scratch(SLOTS, np.int64)  # for each step, the side that is being tried
    sides[0] = -1
    depth = 0
    found = False
    while depth >= 0:
        sides[depth] += 1
        if found or sides[depth] == 4:
            depth -= 1
            if depth >= 0:
                board.cells[y * board.width + x] = NO_TILE
                x -= SIDE_X[sides[depth]]
                y -= SIDE_Y[sides[depth]]
            continue
        next_x = x + SIDE_X[sides[depth]]
        next_y = y + SIDE_Y[sides[depth]]
        cell = next_y * board.width + next_x
        distance = abs(to_x - next_x) + abs(to_y - next_y)
        steps_left = steps - depth - 1
        # The target must keep the neighbours that it has until the last step but one.
        if not min(steps_left, 2) <= distance <= steps_left or board.cells[cell] != NO_TILE:
            continue
        if count_neighbours(board, cell) == 1:
            found = steps_left == 1
            x = next_x
            y = next_y
            board.cells[cell] = 0  # any tile will do
            depth += 1
            sides[depth] = -1
    return found


@compiled
def has_room_for_loop(board: Board, cell: int) -> bool:
    """Return whether three more tiles could close a square with `cell`, touching no other tile."""
    for side in range(4):
        ahead = beside(board, cell, side)
        aside = beside(board, cell, (side + 1) & 3)
        corner = ahead + aside - cell
        is_empty = board.cells[ahead] == board.cells[aside] == board.cells[corner] == NO_TILE
        touched = count_neighbours(board, ahead) + count_neighbours(board, aside)
        if is_empty and touched == 2 and count_neighbours(board, corner) == 0:
            return True
    return False
