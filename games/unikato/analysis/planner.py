"""Exact plans for one turn: choose chains on the rack, and check last that the table has room."""

import numpy as np

from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, lowest_bit, scratch
from ..rules import packed, turns
from ..rules.packed import PLACEMENTS
from ..rules.state import BONUS, CHAIN
from ..rules.table import NO_TILE, RELATIVES
from .board import NOWHERE, Board, cell_of_placement, draw_board, touches
from .chains import SLOTS, Rack, rack_of, relatives_of

NO_PLAN = -1
# Planning counts its tries at placing a tile. With a limit on them, NO_PLAN may be wrong.
UNLIMITED = 1 << 62
_TRIES_PER_BOARD = 20


@compiled
def playable_slots(state: Record) -> int:
    """Return the rack slots whose tile may be laid right now."""
    slots = 0
    if turns.may_lay(state):
        for slot in range(state.rack_count[state.to_move]):
            slots |= as_int(turns.fits_somewhere(state, state.rack[state.to_move, slot])) << slot
    return slots


@compiled
def lay_out(
    state: Record, rack: Rack, first: int, second: int, with_bonus: bool, tries: int
) -> tuple[int, int]:
    """Look for a way to lay the slots `first` as one chain.

    With `with_bonus`, that chain must earn the bonus, in which the slots `second` are then laid.
    Returns the first action or NO_PLAN, and how many of `tries` are left.
    """
    tries -= _TRIES_PER_BOARD
    board = draw_board(state)
    # For each tile of the plan: the action being tried, the further placements of that tile, and
    # whether the bonus is earned before it.
    tried = scratch(SLOTS, np.int64)
    untried = scratch(SLOTS, np.int64)
    earned = scratch(SLOTS, np.bool_)
    tried[0] = NO_PLAN
    untried[0] = 0
    earned[0] = state.bonus_earned
    first_length = count_bits(first)
    left = first | second
    depth = 0
    while left:
        tries -= 1
        starters = as_int(rack.ends[left & first if depth < first_length else left])
        if depth == first_length or (depth == 0 and state.phase != CHAIN):
            previous = NO_TILE  # a chain begins here
        elif depth == 0:
            previous = state.last
        else:
            previous_slot = tried[depth - 1] // PLACEMENTS
            previous = rack.tiles[previous_slot]
            starters &= rack.relatives[previous_slot]
        must_earn = with_bonus and depth == first_length - 1 and not earned[depth]
        action = tried[depth]
        while True:
            action, untried[depth] = _next_placement(
                board, rack, action, untried[depth], starters, previous, must_earn
            )
            # The action that is returned must be the one number that the rules give its cell.
            if depth or not first or action == NO_PLAN or _is_legal(state, rack, action):
                break

        if action != NO_PLAN:
            tile = rack.tiles[action // PLACEMENTS]
            cell = cell_of_placement(board, tile, action)
            earned[depth + 1] = earned[depth] or touches(board, cell, tile) >= 2
            board.cells[cell] = tile
            board.cell_of[tile] = cell
            left ^= 1 << action // PLACEMENTS
            tried[depth] = action
            depth += 1
            tried[depth] = NO_PLAN
            untried[depth] = 0
        elif depth and tries > 0:
            depth -= 1
            tile = rack.tiles[tried[depth] // PLACEMENTS]
            board.cells[board.cell_of[tile]] = NO_TILE
            board.cell_of[tile] = NOWHERE
            left |= 1 << tried[depth] // PLACEMENTS
        else:
            return NO_PLAN, tries
    return tried[0] if first else packed.end_action(state), tries


@compiled_inline
def _next_placement(
    board: Board, rack: Rack, after: int, untried: int, slots: int, previous: int, must_earn: bool
) -> tuple[int, int]:
    """The lowest action above `after` that lays one of `slots` beside the tile `previous`.

    If that is NO_TILE, any laid tile will do. An action is 32 slot + 4 relative + side. `untried`
    are the further `_placements` of the tile of `after`; the new action's are returned with it.
    """
    slot = after // PLACEMENTS
    later_slots = slots >> (slot + 1) << (slot + 1)
    while later_slots and not untried:
        slot = lowest_bit(later_slots)
        later_slots &= later_slots - 1
        untried = _placements(board, rack.tiles[slot], previous, must_earn)
    if not untried:
        return NO_PLAN, 0
    return PLACEMENTS * slot + lowest_bit(untried), untried & (untried - 1)


@compiled_inline
def _placements(board: Board, tile: int, previous: int, must_earn: bool) -> int:
    """A bit for each relative and side beside which `tile` fits, as in `_next_placement`.

    Gathering bits spares the processor a branch for each, which it would often mispredict.
    """
    anchors = 0
    for relative in range(8):
        anchor = RELATIVES[as_byte(tile), relative]
        is_laid = board.cell_of[as_byte(anchor)] != NOWHERE
        anchors |= as_int(is_laid if previous == NO_TILE else anchor == previous) << relative
    placements = 0
    while anchors:
        relative = lowest_bit(anchors)
        anchors &= anchors - 1
        for side in range(4):
            placement = 4 * relative + side
            touching = touches(board, cell_of_placement(board, tile, placement), tile)
            placements |= as_int(touching >= 1 + must_earn) << placement
    return placements


@compiled_inline
def _is_legal(state: Record, rack: Rack, action: int) -> bool:
    sides = turns.open_sides(state, rack.tiles[action >> 5], action >> 2 & 7)
    return sides >> 8 * (action & 3) & 1 == 1


@compiled
def go_out(state: Record, rack: Rack, tries: int) -> int:
    """Return the first action of a way to lay the mover's whole `rack` in this turn, or NO_PLAN."""
    everything = rack.all_slots
    nothing = as_int(0)
    playable = playable_slots(state)
    plan = NO_PLAN
    if rack.ends[everything] & playable:
        plan, tries = lay_out(state, rack, everything, nothing, np.bool_(False), tries)
    if plan != NO_PLAN or state.in_bonus or not turns.may_lay(state):
        return plan
    if state.bonus_earned and rack.ends[everything] & rack.fitting:
        plan, tries = lay_out(state, rack, nothing, everything, np.bool_(True), tries)
    for chain in rack.chains:
        if plan != NO_PLAN or tries <= 0:
            break
        first = as_int(chain)
        second = everything & ~first
        if rack.ends[first] & playable and can_follow(rack, first, second):
            plan, tries = lay_out(state, rack, first, second, np.bool_(True), tries)
    return plan


@compiled_inline
def can_follow(rack: Rack, first: int, second: int) -> bool:
    """Return whether `second` is a chain that might begin once the chain `first` is laid."""
    ends = rack.ends[second]
    return ends != 0 and ends & (rack.fitting | relatives_of(rack.relatives, first)) != 0


@compiled
def winning_action(state: Record, tries: int) -> int:
    """Return `go_out`, for callers that have not analysed the rack."""
    if not turns.may_lay(state):
        return NO_PLAN
    return go_out(state, rack_of(state, state.to_move), tries)


@compiled
def first_way_out(copies: Array, lookup: Array, actions: Array) -> int:
    """Return the first of these legal actions that goes out or keeps a way out, or NO_PLAN.

    Each is played on its own one of `copies` of the state.
    """
    for index, action in enumerate(actions):
        state = copies[index]
        if action < packed.give_action(state, 0) and state.rack_count[state.to_move] == 1:
            return action
        packed.apply_action(state, lookup, action)
        is_same_turn = state.phase in (CHAIN, BONUS)
        if is_same_turn and winning_action(state, as_int(UNLIMITED)) != NO_PLAN:
            return action
    return NO_PLAN
