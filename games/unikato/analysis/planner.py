"""Exact plans for one turn: choose chains on the rack, and check last that the table has room."""

import numpy as np

from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, lowest_bit, scratch
from ..rules import packed, turns
from ..rules.packed import PLACEMENTS
from ..rules.state import BONUS, CHAIN
from ..rules.table import NO_TILE, RELATIVE_INDEX, RELATIVES
from .board import NOWHERE, Board, cell_of_placement, count_neighbours, draw_board, touches
from .chains import SLOTS, Rack, rack_of, relatives_of

NO_PLAN = -1
# Planning counts its tries at placing a tile. With a limit on them, NO_PLAN may be wrong.
UNLIMITED = 1 << 62
_TRIES_PER_BOARD = 20
_BYTES_TO_BITS = 0x01020408  # A product with this has the flags of four bytes in bits 24 to 27.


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
    board = draw_board(state)
    return lay_out_on(board, state, rack, first, second, with_bonus, tries - _TRIES_PER_BOARD)


@compiled
def lay_out_on(
    board: Board, state: Record, rack: Rack, first: int, second: int, with_bonus: bool, tries: int
) -> tuple[int, int]:
    """Like `lay_out`. A search that fails with `tries` to spare leaves the `board` as it was."""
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
        previous = NO_TILE
        if depth not in (0, first_length):
            previous_slot = tried[depth - 1] // PLACEMENTS
            previous = rack.tiles[previous_slot]
            starters &= rack.relatives[previous_slot]
        must_earn = with_bonus and depth == first_length - 1 and not earned[depth]

        # Go on with the tile that is being tried, and after it with those of later slots.
        slot = tried[depth] // PLACEMENTS
        later_slots = starters >> (slot + 1) << (slot + 1)
        placements = untried[depth]
        while later_slots and not placements:
            slot = lowest_bit(later_slots)
            later_slots &= later_slots - 1
            tile = rack.tiles[slot]
            if previous != NO_TILE:
                relative = RELATIVE_INDEX[as_byte(tile), as_byte(previous)]
                placements = _placements_beside(board, tile, as_int(relative), must_earn)
            elif depth == first_length:  # The bonus begins, anywhere.
                placements = _open_placements(board, tile)
            else:
                placements = _legal_placements(state, tile)
                if must_earn:
                    placements = _earning_placements(board, tile, placements)

        if placements:
            action = PLACEMENTS * slot + lowest_bit(placements)
            untried[depth] = placements & (placements - 1)
            tile = rack.tiles[slot]
            cell = cell_of_placement(board, tile, action)
            earned[depth + 1] = earned[depth] or count_neighbours(board, cell) >= 2
            board.cells[cell] = tile
            board.cell_of[tile] = cell
            left ^= 1 << slot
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


# A placement is numbered 4 x the relative beside which the tile is laid + the side. A set of them
# is a bit mask, which spares the processor a branch for each that it would often mispredict.


@compiled_inline
def _placements_beside(board: Board, tile: int, relative: int, must_earn: bool) -> int:
    """The placements at which `tile` fits beside that relative, which is laid."""
    placements = 0
    for side in range(4):
        placement = 4 * relative + side
        touching = touches(board, cell_of_placement(board, tile, placement), tile)
        placements |= as_int(touching >= 1 + must_earn) << placement
    return placements


@compiled_inline
def _open_placements(board: Board, tile: int) -> int:
    """The placements at which `tile` fits the board."""
    placements = 0
    for relative in range(8):
        if board.cell_of[as_byte(RELATIVES[as_byte(tile), relative])] != NOWHERE:
            placements |= _placements_beside(board, tile, relative, np.bool_(False))
    return placements


@compiled_inline
def _legal_placements(state: Record, tile: int) -> int:
    """The placements of `tile` that the mask allows now. The rules give each cell just one."""
    placements = 0
    for relative in range(8):
        byte_per_side = turns.open_sides(state, tile, relative)
        bit_per_side = (byte_per_side * _BYTES_TO_BITS >> 24) & 0b1111
        placements |= bit_per_side << 4 * relative
    return placements


@compiled_inline
def _earning_placements(board: Board, tile: int, placements: int) -> int:
    """Those of `placements` at which `tile` touches two tiles, and so earns the bonus."""
    earning = 0
    while placements:
        placement = lowest_bit(placements)
        placements &= placements - 1
        cell = cell_of_placement(board, tile, placement)
        earning |= as_int(count_neighbours(board, cell) >= 2) << placement
    return earning


@compiled
def go_out(state: Record, rack: Rack, playable: int, tries: int) -> int:
    """Return the first action of a way to lay the mover's whole `rack` in this turn, or NO_PLAN.

    `playable` are the `playable_slots`.
    """
    everything = rack.all_slots
    nothing = as_int(0)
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
    return go_out(state, rack_of(state, state.to_move), playable_slots(state), tries)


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
