"""The kernels that shared code calls, and Unikato's action numbers.

The actions are, in order: place (32 slot + 4 relative + side), give (slot), take (tile), draw, end.
"""

import numpy as np

from ....rules.common import begin_move, fill
from ....rules.compiler import Array, Record, as_byte, compiled, compiled_inline
from ....rules.machine import copy_entries, scratch, store_32_flags
from . import observation, turns
from .state import CHAIN, IN_POOL, OVER, STATE
from .table import CELL_SLOTS, NO_TILE, RELATIVE_INDEX, TILES, sides_on_table

start = turns.start
forfeit = turns.forfeit
observe = observation.observe
restore = observation.restore
# How much of a state and an observation a typical move touches.
BUSY_STATE_BYTES = STATE.itemsize
BUSY_OBSERVATION_BYTES = observation.LAYOUT.size

PLACEMENTS = 32  # for each slot: beside each of its 8 relatives, on each of 4 sides


def count_actions(rack_size: int) -> int:
    """Return the size of the action space."""
    return (PLACEMENTS + 1) * rack_size + TILES + 2


@compiled_inline
def give_action(state: Record, slot: int) -> int:
    """Return the action that gives the tile in `slot`. All placements come before these."""
    return PLACEMENTS * state.rack_size + slot


@compiled_inline
def take_action(state: Record, tile: int) -> int:
    """Return the action that takes `tile` from the pool."""
    return (PLACEMENTS + 1) * state.rack_size + tile


@compiled_inline
def draw_action(state: Record) -> int:
    """Return the action that draws from the bag."""
    return take_action(state, TILES)


@compiled_inline
def end_action(state: Record) -> int:
    """Return the action that ends a chain, declines the bonus, or passes."""
    return draw_action(state) + 1


@compiled_inline
def slot_of(state: Record, action: int) -> int:
    """Return the rack slot whose tile `action` places or gives."""
    first_give = give_action(state, 0)
    return action // PLACEMENTS if action < first_give else action - first_give


@compiled
def apply_action(state: Record, lookup: Array, action: int) -> None:
    """Play a legal action."""
    begin_move(state)
    if action < give_action(state, 0):
        turns.place(state, action >> 5, action >> 2 & 7, action & 3)
    elif action < take_action(state, 0):
        turns.give(state, action - give_action(state, 0))
    elif action < draw_action(state):
        turns.take(state, action - take_action(state, 0))
    elif action == draw_action(state):
        turns.draw(state)
    else:
        turns.end(state)


@compiled_inline
def write_mask(state: Record, lookup: Array, mask: Array) -> None:
    """Write the legal actions of the seat to move."""
    fill(mask, 0)
    if state.phase == OVER:
        return
    rack = state.rack[as_byte(state.to_move)]
    count = state.rack_count[as_byte(state.to_move)]
    if state.phase == CHAIN:
        for slot in range(count):
            # For a tile that is no relative of the last one, `open_sides` finds no side.
            relative = RELATIVE_INDEX[as_byte(rack[slot]), as_byte(state.last)]
            _allow_sides(mask, slot, relative, turns.open_sides(state, rack[slot], relative))
    elif turns.may_lay(state):
        for slot in range(count):
            tile = rack[slot]
            for relative in range(8):
                _allow_sides(mask, slot, relative, sides_on_table(state, tile, relative))
        if turns.can_give(state):
            store_32_flags(mask, give_action(state, 0), (1 << count) - 1)
    elif turns.can_take(state):
        takes = scratch(CELL_SLOTS, np.int8)
        for tile in range(CELL_SLOTS):
            takes[tile] = state.where[tile] == IN_POOL
        if state.given != NO_TILE:
            takes[state.given] = 0
        copy_entries(mask[take_action(state, 0) :], takes, TILES)
    mask[draw_action(state)] = turns.can_draw(state)
    mask[end_action(state)] = turns.can_end(state)


@compiled_inline
def _allow_sides(mask: Array, slot: int, relative: int, sides: int) -> None:
    for side in range(4):
        mask[np.uint64(PLACEMENTS * slot + 4 * relative + side)] = sides >> 8 * side
