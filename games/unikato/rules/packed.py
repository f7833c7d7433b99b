"""Unikato's kernels: action numbers, masks, and observations both ways."""

import numpy as np

from ....encoding.layout import COMMON_SLICES, WIDE, Layout, Slice, observe_common, restore_common
from ....rules.chance import GUESS, below, stream
from ....rules.common import begin_move, fill, seat_after
from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import copy_entries, scratch, store_32_flags
from . import turns
from .racks import MAX_RACK
from .state import (
    BONUS,
    CHAIN,
    IN_BAG,
    IN_POOL,
    KNOWN_ON_RACK,
    MAX_SEATS,
    ON_TABLE,
    OVER,
    REFILL,
    SECRET_ON_RACK,
    STATE,
    SWAP,
)
from .table import CELL_SLOTS, NO_TILE, RELATIVES, TILES, is_lawful, openings_around, sides_on_table

start = turns.start
forfeit = turns.forfeit

UNSEEN, MY_SECRET = IN_BAG, 3
_WHERE = "per tile: 0 unseen, 1 table, 2 pool, 3 own rack, 4 + s taken from the pool by seat s"
LAYOUT = Layout(
    [
        *COMMON_SLICES,
        Slice("bag", 1, 0, TILES, "tiles in the bag"),
        Slice("last", 1, NO_TILE, TILES - 1, "the tile laid most recently, or -1"),
        Slice("given", 1, NO_TILE, TILES - 1, "the tile given in this turn, or -1"),
        Slice("bonus_earned", 1, 0, 1, "`end` will lead to the bonus"),
        Slice("in_bonus", 1, 0, 1, "the bonus action has begun"),
        Slice("active", 1, 0, 1, "this turn is not idle"),
        Slice("idle", 1, 0, turns.IDLE_TURNS_PER_PLAYER * MAX_SEATS, "idle turns in a row"),
        Slice("rack_sizes", MAX_SEATS, 0, MAX_RACK, "tiles on each seat's rack"),
        Slice("laid_at", MAX_SEATS, 0, TILES, "the table's size after each seat's latest tile"),
        Slice("penalties_high", MAX_SEATS, 0, 9, "each seat's penalty points // 128"),
        Slice("penalties_low", MAX_SEATS, 0, WIDE - 1, "each seat's penalty points % 128"),
        Slice("rack", MAX_RACK, NO_TILE, TILES - 1, "the observer's tiles, sorted, then -1"),
        Slice("where", TILES, 0, KNOWN_ON_RACK + MAX_SEATS - 1, _WHERE),
        Slice("x", TILES, 1 - TILES, TILES - 1, "per tile: its column on the table, else 0"),
        Slice("y", TILES, 1 - TILES, TILES - 1, "per tile: its row on the table, else 0"),
    ]
)
_MOST_POINTS = 100 * turns.POINTS_PER_ROUND
# Under `goal: points` the observation is longer. It begins as the other one does.
POINTS_LAYOUT = Layout(
    [
        *LAYOUT.parts,
        Slice("points_high", MAX_SEATS, 0, _MOST_POINTS // WIDE, "each seat's points // 128"),
        Slice("points_low", MAX_SEATS, 0, WIDE - 1, "each seat's points % 128"),
        Slice("turns_left", 1, 0, 100, "in solo, the turns that have not ended; else 0"),
    ]
)
AT = POINTS_LAYOUT.starts()
_LONGEST = POINTS_LAYOUT.size
# How much of a state and an observation a typical move touches.
BUSY_STATE_BYTES = STATE.itemsize
BUSY_OBSERVATION_BYTES = LAYOUT.size

# Actions, in order: place (32 slot + 4 relative + side), give (slot), take (tile), draw, end.
PLACEMENTS = 32
# [a, b]: which relative of a is b; 0 if none, where `open_sides` then finds no side.
RELATIVE_INDEX = (RELATIVES[:, :, None] == np.arange(TILES)).argmax(axis=1).astype(np.int8)


@compiled_inline
def give_action(state: Record, slot: int) -> int:
    return PLACEMENTS * state.rack_size + slot


@compiled_inline
def take_action(state: Record, tile: int) -> int:
    return (PLACEMENTS + 1) * state.rack_size + tile


@compiled_inline
def draw_action(state: Record) -> int:
    return take_action(state, TILES)


@compiled_inline
def end_action(state: Record) -> int:
    return draw_action(state) + 1


def count_actions(rack_size: int) -> int:
    return (PLACEMENTS + 1) * rack_size + TILES + 2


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
def _allow_sides(mask: Array, slot: int, relative: int, sides: int) -> None:
    for side in range(4):
        mask[np.uint64(PLACEMENTS * slot + 4 * relative + side)] = sides >> 8 * side


@compiled_inline
def write_mask(state: Record, lookup: Array, mask: Array) -> None:
    """The legal actions of the seat to move."""
    fill(mask, 0)
    if state.phase == OVER:
        return
    rack, count = state.rack[as_byte(state.to_move)], state.rack_count[as_byte(state.to_move)]
    if state.phase == CHAIN:
        for slot in range(count):
            relative = RELATIVE_INDEX[as_byte(rack[slot]), as_byte(state.last)]
            sides = turns.open_sides(state, rack[slot], relative)
            _allow_sides(mask, slot, relative, sides)
    elif turns.may_lay(state):
        for slot in range(count):
            tile = rack[slot]
            for relative in range(8):
                sides = sides_on_table(state, tile, relative)
                _allow_sides(mask, slot, relative, sides)
        store_32_flags(mask, give_action(state, 0), turns.can_give(state) * ((1 << count) - 1))
    elif turns.can_take(state):
        takes = scratch(CELL_SLOTS, np.int8)
        for tile in range(CELL_SLOTS):
            takes[tile] = state.where[tile] == IN_POOL
        takes[state.given if state.given != NO_TILE else TILES] = 0
        copy_entries(mask[take_action(state, 0) :], takes, TILES)
    mask[draw_action(state)] = turns.can_draw(state)
    mask[end_action(state)] = turns.can_end(state)


@compiled_inline
def observe(state: Record, lookup: Array, seat: int, out: Array) -> None:
    observe_common(state, seat, out)
    out[AT.bag] = state.bag_count
    out[AT.last] = state.last
    out[AT.given] = state.given
    out[AT.bonus_earned] = state.bonus_earned
    out[AT.in_bonus] = state.in_bonus
    out[AT.active] = state.active
    out[AT.idle] = state.idle
    for offset in range(state.players):
        other = as_byte(seat_after(state, seat, offset))
        out[AT.rack_sizes + offset] = state.rack_count[other]
        out[AT.laid_at + offset] = state.laid_at[other]
        out[AT.penalties_high + offset] = np.uint16(state.penalties[other]) // WIDE
        out[AT.penalties_low + offset] = np.uint16(state.penalties[other]) % WIDE
    copy_entries(out[AT.rack :], state.rack[seat], MAX_RACK)
    # In bytes throughout, so that the loop becomes a few vector instructions.
    mine, me = np.int8(SECRET_ON_RACK + seat), np.int8(KNOWN_ON_RACK + seat)
    ahead, behind = np.int8(seat), np.int8(seat - state.players)
    seen = scratch(CELL_SLOTS, np.int8)
    for tile in range(CELL_SLOTS):
        where = state.where[tile]
        known = np.int8(where - (ahead if where >= me else behind))
        secret = np.int8(MY_SECRET) if where == mine else np.int8(UNSEEN)
        on_rack = secret if where >= SECRET_ON_RACK else known
        seen[tile] = on_rack if where >= KNOWN_ON_RACK else where
    copy_entries(out[AT.where :], seen, TILES)
    copy_entries(out[AT.x :], state.x, TILES)
    copy_entries(out[AT.y :], state.y, TILES)
    if state.for_points:
        _observe_points(state, seat, out)


@compiled
def _observe_points(state: Record, seat: int, out: Array) -> None:
    out[AT.turns_left] = state.turns_left
    for offset in range(state.players):
        points = state.points[seat_after(state, seat, offset)]
        out[AT.points_high + offset] = points // WIDE
        out[AT.points_low + offset] = points % WIDE


@compiled
def restore(state: Record, lookup: Array, observation: Array, seed: int) -> bool:
    """Set up a state that gives this observation; False if the rules allow none.

    The unseen tiles are dealt by `seed` to the bag and the other racks.
    """
    seat = restore_common(state, observation, seed)
    turns.clear_table(state)
    unseen = 0
    for tile in range(TILES):
        where = observation[AT.where + tile]
        if where == UNSEEN:
            swap = below(stream(seed, GUESS, 0), unseen, unseen + 1)
            state.bag[unseen] = state.bag[swap]
            state.bag[swap] = tile
            unseen += 1
        elif where == ON_TABLE:
            turns.lay(state, tile, observation[AT.x + tile], observation[AT.y + tile])
        elif where == IN_POOL:
            turns.add_to_pool(state, tile)
        elif where == MY_SECRET:
            turns.add_to_rack(state, seat, tile, SECRET_ON_RACK)
        else:
            holder = (seat + where - KNOWN_ON_RACK) % state.players
            turns.add_to_rack(state, holder, tile, KNOWN_ON_RACK)
    for offset in range(state.players):
        other, size = seat_after(state, seat, offset), observation[AT.rack_sizes + offset]
        while offset > 0 and unseen > 0 and state.rack_count[other] < size:
            unseen -= 1
            turns.add_to_rack(state, other, state.bag[unseen], SECRET_ON_RACK)
        receiving = other == state.to_move and state.phase in (SWAP, REFILL)
        least = 0 if state.phase == OVER else 1
        if state.rack_count[other] != size or not least <= size + receiving <= state.rack_size:
            return False
        state.laid_at[other] = observation[AT.laid_at + offset]
        high, low = observation[AT.penalties_high + offset], observation[AT.penalties_low + offset]
        state.penalties[other] = high * WIDE + low
    if state.for_points and not _restore_points(state, seat, observation):
        return False
    state.bag_count = unseen
    state.last, state.given = observation[AT.last], observation[AT.given]
    state.bonus_earned, state.in_bonus = observation[AT.bonus_earned], observation[AT.in_bonus]
    state.active, state.idle = observation[AT.active], observation[AT.idle]
    if not (is_lawful(state) and _turn_is_possible(state) and _shows(state, lookup, observation)):
        return False
    if state.phase == CHAIN:
        state.chain_openings = openings_around(state, state.last)
    return True


@compiled
def _restore_points(state: Record, seat: int, observation: Array) -> bool:
    """Returns whether the rules allow these points and turns."""
    total = 0
    for offset in range(state.players):
        points = observation[AT.points_high + offset] * WIDE + observation[AT.points_low + offset]
        state.points[seat_after(state, seat, offset)] = points
        total += points
    state.turns_left = observation[AT.turns_left]
    fewest_turns = 1 if state.players == 1 and state.phase != OVER else 0
    if not fewest_turns <= state.turns_left <= state.turns:
        return False
    in_earlier_rounds = total - (state.table_count - 1)
    return 0 <= in_earlier_rounds <= state.round * turns.POINTS_PER_ROUND


@compiled
def _turn_is_possible(state: Record) -> bool:
    """Whether the phase agrees with what has happened in this turn, and leaves a legal move."""
    laid, gave = state.last != NO_TILE, state.given != NO_TILE
    if laid and state.where[state.last] != ON_TABLE:
        return False
    if gave and state.where[state.given] != IN_POOL:
        return False
    if state.phase == OVER:
        return True
    if state.bonus_earned and (state.in_bonus or state.phase != CHAIN):
        return False
    if state.phase == CHAIN:
        return laid and not gave
    if turns.may_lay(state):
        return not gave and state.in_bonus == (state.phase == BONUS)
    return (gave or state.phase == REFILL) and state.bag_count + state.pool_count > gave


@compiled
def _shows(state: Record, lookup: Array, observation: Array) -> bool:
    """An observation says some things twice, such as the rack. Both must agree with the state."""
    shown, differs = scratch(_LONGEST, np.int8), False
    fill(shown, 0)
    observe(state, lookup, as_int(observation[AT.seat]), shown)
    for index in range(len(observation)):
        differs |= shown[index] != observation[index]
    return not differs
