"""Unikato's packed observation: from a state to what a seat sees, and back."""

import numpy as np

from ....encoding.layout import COMMON_SLICES, WIDE, Layout, Slice, observe_common, restore_common
from ....rules.chance import GUESS, below, stream
from ....rules.common import fill, seat_after
from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import copy_entries, scratch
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
    SWAP,
)
from .table import CELL_SLOTS, NO_TILE, TILES, is_lawful, openings_around

# Codes in the slice `where`, besides those of the state.
UNSEEN = IN_BAG
MY_SECRET = 3
MOST_POINTS = 100 * turns.POINTS_PER_ROUND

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
# Under `goal: points` the observation is longer. It begins as the other one does.
POINTS_LAYOUT = Layout(
    [
        *LAYOUT.parts,
        Slice("points_high", MAX_SEATS, 0, MOST_POINTS // WIDE, "each seat's points // 128"),
        Slice("points_low", MAX_SEATS, 0, WIDE - 1, "each seat's points % 128"),
        Slice("turns_left", 1, 0, 100, "in solo, the turns that have not ended; else 0"),
    ]
)
AT = POINTS_LAYOUT.starts()
_LONGEST = POINTS_LAYOUT.size


@compiled_inline
def observe(state: Record, lookup: Array, seat: int, out: Array) -> None:
    """Write to `out` what `seat` may know. Entries for each seat begin with its own."""
    observe_common(state, seat, out)
    out[AT.bag] = state.bag_count
    out[AT.last] = state.last
    out[AT.given] = state.given
    out[AT.bonus_earned] = state.bonus_earned
    out[AT.in_bonus] = state.in_bonus
    out[AT.active] = state.active
    out[AT.idle] = state.idle
    for offset in range(state.players):
        holder = as_byte(seat_after(state, seat, offset))
        out[AT.rack_sizes + offset] = state.rack_count[holder]
        out[AT.laid_at + offset] = state.laid_at[holder]
        out[AT.penalties_high + offset] = np.uint16(state.penalties[holder]) // WIDE
        out[AT.penalties_low + offset] = np.uint16(state.penalties[holder]) % WIDE
    copy_entries(out[AT.rack :], state.rack[seat], MAX_RACK)
    _observe_places(state, seat, out)
    copy_entries(out[AT.x :], state.x, TILES)
    copy_entries(out[AT.y :], state.y, TILES)
    if state.for_points:
        _observe_points(state, seat, out)


@compiled_inline
def _observe_places(state: Record, seat: int, out: Array) -> None:
    """In bytes throughout, so that the loop becomes a few vector instructions."""
    my_secret = np.int8(SECRET_ON_RACK + seat)
    my_known = np.int8(KNOWN_ON_RACK + seat)
    # Taking one of these from a seat's number counts it clockwise from the observer.
    for_later_seats = np.int8(seat)
    for_earlier_seats = np.int8(seat - state.players)
    codes = scratch(CELL_SLOTS, np.int8)
    for tile in range(CELL_SLOTS):
        where = state.where[tile]
        if_known = np.int8(where - (for_later_seats if where >= my_known else for_earlier_seats))
        if_secret = np.int8(MY_SECRET) if where == my_secret else np.int8(UNSEEN)
        if_on_rack = if_secret if where >= SECRET_ON_RACK else if_known
        codes[tile] = if_on_rack if where >= KNOWN_ON_RACK else where
    copy_entries(out[AT.where :], codes, TILES)


@compiled
def _observe_points(state: Record, seat: int, out: Array) -> None:
    out[AT.turns_left] = state.turns_left
    for offset in range(state.players):
        points = state.points[seat_after(state, seat, offset)]
        out[AT.points_high + offset] = points // WIDE
        out[AT.points_low + offset] = points % WIDE


@compiled
def restore(state: Record, lookup: Array, observation: Array, seed: int) -> bool:
    """Set up a state that gives this observation. Return False if the rules allow none.

    The unseen tiles are dealt by `seed` to the bag and the other racks.
    """
    seat = restore_common(state, observation, seed)
    state.last = observation[AT.last]
    state.given = observation[AT.given]
    state.bonus_earned = observation[AT.bonus_earned]
    state.in_bonus = observation[AT.in_bonus]
    state.active = observation[AT.active]
    state.idle = observation[AT.idle]
    _restore_tiles(state, seat, observation, stream(seed, GUESS, 0))
    is_possible = (
        _restore_seats(state, seat, observation)
        and (not state.for_points or _restore_points(state, seat, observation))
        and is_lawful(state)
        and _turn_is_possible(state)
        and _shows(state, lookup, observation)
    )
    if is_possible and state.phase == CHAIN:
        state.chain_openings = openings_around(state, state.last)
    return is_possible


@compiled
def _restore_tiles(state: Record, seat: int, observation: Array, random_key: int) -> None:
    """Put each tile where it is seen, and shuffle all the unseen ones into the bag."""
    turns.clear_table(state)
    state.bag_count = 0
    for tile in range(TILES):
        where = observation[AT.where + tile]
        if where == UNSEEN:
            swap = below(random_key, state.bag_count, state.bag_count + 1)
            state.bag[state.bag_count] = state.bag[swap]
            state.bag[swap] = tile
            state.bag_count += 1
        elif where == ON_TABLE:
            turns.lay(state, tile, observation[AT.x + tile], observation[AT.y + tile])
        elif where == IN_POOL:
            turns.add_to_pool(state, tile)
        elif where == MY_SECRET:
            turns.add_to_rack(state, seat, tile, SECRET_ON_RACK)
        else:
            holder = (seat + where - KNOWN_ON_RACK) % state.players
            turns.add_to_rack(state, holder, tile, KNOWN_ON_RACK)


@compiled
def _restore_seats(state: Record, seat: int, observation: Array) -> bool:
    """Fill the other racks from the bag. Return whether the rules allow racks of these sizes."""
    for offset in range(state.players):
        holder = seat_after(state, seat, offset)
        size = observation[AT.rack_sizes + offset]
        while holder != seat and state.bag_count > 0 and state.rack_count[holder] < size:
            state.bag_count -= 1
            turns.add_to_rack(state, holder, state.bag[state.bag_count], SECRET_ON_RACK)
        is_receiving = holder == state.to_move and state.phase in (SWAP, REFILL)
        least = 0 if state.phase == OVER else 1
        if state.rack_count[holder] != size or not least <= size + is_receiving <= state.rack_size:
            return False
        state.laid_at[holder] = observation[AT.laid_at + offset]
        high = observation[AT.penalties_high + offset]
        state.penalties[holder] = high * WIDE + observation[AT.penalties_low + offset]
    return True


@compiled
def _restore_points(state: Record, seat: int, observation: Array) -> bool:
    """Return whether the rules allow these points and turns."""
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
    has_last = state.last != NO_TILE
    has_given = state.given != NO_TILE
    if has_last and state.where[state.last] != ON_TABLE:
        return False
    if has_given and state.where[state.given] != IN_POOL:
        return False
    if state.phase == OVER:
        return True
    if state.bonus_earned and (state.in_bonus or state.phase != CHAIN):
        return False
    if state.phase == CHAIN:
        return has_last and not has_given
    if turns.may_lay(state):
        return not has_given and state.in_bonus == (state.phase == BONUS)
    can_receive = state.bag_count + state.pool_count > has_given
    return (has_given or state.phase == REFILL) and can_receive


@compiled
def _shows(state: Record, lookup: Array, observation: Array) -> bool:
    """An observation says some things twice, such as the rack. Both must agree with the state."""
    shown = scratch(_LONGEST, np.int8)
    fill(shown, 0)
    observe(state, lookup, as_int(observation[AT.seat]), shown)
    differs = False
    for index in range(len(observation)):
        differs |= shown[index] != observation[index]
    return not differs
