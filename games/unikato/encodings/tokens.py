"""Unikato for attention and graph networks: a row per tile, by its number, and how tiles relate.

Spaces and action numbers are those of the largest rack and table, whatever the config.
"""

import sys
from typing import Any

import numpy as np

from ....encoding.encodings import Encoding, Field
from ....encoding.feature_names import columns
from ....encoding.layout import relative_seat
from ....encoding.masks import list_legal
from ....encoding.sorted_rows import starts_of
from ....rules.common import NOBODY, fill, seat_after
from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import copy_entries, scratch
from ..analysis import sets
from ..game import Unikato
from ..rules import packed
from ..rules.packed import PLACEMENTS
from ..rules.racks import MAX_RACK
from ..rules.state import MAX_SEATS, ON_TABLE, PHASES, SECRET_ON_RACK
from ..rules.table import EMPTY, FEATURES, NO_TILE, RELATIVES, TILES, cell_beside, tile_at
from ..rules.turns import POINTS_PER_ROUND

KINDS = ("illegal", "place", "give", "take", "draw", "end")
PLACES = ("unseen", "table", "pool", "rack")
_KIND = columns(KINDS)
_PLACE = columns(PLACES)
NUM_ACTIONS = packed.count_actions(MAX_RACK)
_GIVE = PLACEMENTS * MAX_RACK
_TAKE = _GIVE + MAX_RACK
_SIDES = "right, down, left, up"
_SEATS: dict[str, Any] = {"low": NOBODY, "high": MAX_SEATS - 1, "dtype": np.int8}
_ROWS: dict[str, Any] = {"low": NO_TILE, "high": TILES - 1, "dtype": np.int8, "links": ("tile",)}
_FLAG: dict[str, Any] = {"dtype": np.int8}

FIELDS = (
    Field("phase", (1,), ", ".join(PHASES), 0, len(PHASES) - 1, np.int8),
    Field("roles", (2,), "the seat that: moves; began the game", **_SEATS),
    Field("turn", (3,), "the bonus is earned; it has begun; the turn is not idle", **_FLAG),
    Field("counts", (3,), "tiles in the bag; idle turns; the round", 0, 100, np.int8),
    Field("options", (3,), "`rack_size`; `rounds`; 1 for `refill: one`", 0, 100, np.int8),
    Field("seat_present", (MAX_SEATS,), "someone plays there", **_FLAG),
    Field(
        "seat_counts",
        (MAX_SEATS, 3),
        "tiles on its rack; the table's size after its latest tile; penalty points",
        0,
        100 * MAX_RACK,
        np.int16,
    ),
    Field("tile_features", (TILES, 4), "colour; background; shape; size", 0, 2, np.int8),
    Field("tile_place", (TILES,), ", ".join(PLACES), 0, len(PLACES) - 1, np.int8, (), True),
    Field("tile_seat", (TILES,), "the seat whose rack it is known to be on", **_SEATS),
    Field("tile_flags", (TILES, 3), "laid last; given in this turn; taken from the pool", **_FLAG),
    Field("tile_cell", (TILES, 2), "x; y on the table, else 0", 1 - TILES, TILES - 1, np.int8),
    Field("tile_relatives", (TILES, 8), "the rows that differ from it in one feature", **_ROWS),
    Field("tile_neighbours", (TILES, 4), f"the rows that lie beside it: {_SIDES}", **_ROWS),
    Field("action_kind", (NUM_ACTIONS,), ", ".join(KINDS), 0, len(KINDS) - 1, np.int8),
    Field("action_tile", (NUM_ACTIONS,), "the row that is laid, given or taken", **_ROWS),
    Field("action_anchor", (NUM_ACTIONS,), "a row that it is laid beside", **_ROWS),
    Field("action_side", (NUM_ACTIONS,), f"on which side of that: {_SIDES}", -1, 3, np.int8),
)
POINTS_FIELDS = (
    Field("seat_points", (MAX_SEATS,), "its points", 0, 100 * POINTS_PER_ROUND, np.int16),
    Field("turns_left", (1,), "in solo, the turns that have not ended", 0, 100, np.int8),
)
_AT = starts_of(FIELDS + POINTS_FIELDS)
# These two fields never change.
_TILE_FEATURES = FEATURES.astype(np.int16).ravel()
_TILE_RELATIVES = RELATIVES.astype(np.int16).ravel()
_RIGHT, _DOWN = 0, 1
_SIDES_WITH_EMPTY = 4 * (EMPTY + 1)


def encoding(game: Unikato) -> Encoding:
    """Return the tokens encoding of `game`."""
    fields = FIELDS + POINTS_FIELDS if game.for_points else FIELDS
    return Encoding(game, "tokens", sys.modules[__name__], fields, NUM_ACTIONS)


@compiled
def encode(
    state: Record, lookup: Array, seat: int, mask: Array, out: Array, numbers: Array
) -> None:
    """Write what `seat` sees to `out`, and the packed action for each number to `numbers`."""
    _show_game(state, seat, out)
    _show_tiles(state, seat, out)
    _show_table(state, out)
    _show_actions(state, seat, mask, out, numbers)


@compiled_inline
def _put(out: Array, start: int, values: tuple) -> None:
    for index, value in enumerate(values):
        out[start + index] = value


@compiled
def _show_game(state: Record, seat: int, out: Array) -> None:
    out[_AT.phase] = state.phase
    out[_AT.roles] = relative_seat(state, seat, state.to_move)
    out[_AT.roles + 1] = relative_seat(state, seat, state.starter)
    _put(out, _AT.turn, (state.bonus_earned, state.in_bonus, state.active))
    _put(out, _AT.counts, (state.bag_count, state.idle, state.round))
    _put(out, _AT.options, (state.rack_size, state.rounds, np.int8(state.refill_one)))
    for offset in range(state.players):
        holder = seat_after(state, seat, offset)
        counts = _AT.seat_counts + 3 * offset
        out[_AT.seat_present + offset] = 1
        out[counts] = state.rack_count[holder]
        out[counts + 1] = state.laid_at[holder]
        out[counts + 2] = state.penalties[holder]
        if state.for_points:
            out[_AT.seat_points + offset] = state.points[holder]
    if state.for_points:
        out[_AT.turns_left] = state.turns_left


@compiled
def _show_tiles(state: Record, seat: int, out: Array) -> None:
    copy_entries(out[_AT.tile_features :], _TILE_FEATURES, len(_TILE_FEATURES))
    copy_entries(out[_AT.tile_relatives :], _TILE_RELATIVES, len(_TILE_RELATIVES))
    fill(out[_AT.tile_seat : _AT.tile_seat + TILES], NOBODY)
    pool = scratch(TILES, np.uint8)
    for tile in pool[: sets.list_tiles(sets.pool_tiles(state), pool)]:
        out[_AT.tile_place + tile] = _PLACE.pool
    for offset in range(state.players):
        holder = seat_after(state, seat, offset)
        for tile in state.rack[holder][: state.rack_count[holder]]:
            is_taken = state.where[as_byte(tile)] < SECRET_ON_RACK
            if is_taken or holder == seat:
                out[_AT.tile_place + tile] = _PLACE.rack
                out[_AT.tile_seat + tile] = offset
                out[_AT.tile_flags + 3 * tile + 2] = is_taken
    for flag, tile in enumerate((state.last, state.given)):
        if tile != NO_TILE:
            out[_AT.tile_flags + 3 * tile + flag] = 1


@compiled
def _show_table(state: Record, out: Array) -> None:
    # With a spare row for EMPTY, the loop needs no branch, which would often be mispredicted.
    neighbours = scratch(_SIDES_WITH_EMPTY, np.int16)
    fill(neighbours, NO_TILE)
    laid = scratch(TILES, np.uint8)
    for tile in laid[: sets.list_tiles(sets.tiles_in(state, as_int(ON_TABLE)), laid)]:
        out[_AT.tile_place + tile] = _PLACE.table
        _put(out, _AT.tile_cell + 2 * tile, (state.x[tile], state.y[tile]))
        # Each pair of neighbours is found from one of them, and shown for both.
        for side in (_RIGHT, _DOWN):
            neighbour = tile_at(state, cell_beside(state, tile, side))
            neighbours[4 * tile + side] = NO_TILE if neighbour == EMPTY else neighbour
            neighbours[4 * neighbour + (side ^ 2)] = tile
    copy_entries(out[_AT.tile_neighbours :], neighbours, 4 * TILES)


@compiled
def _show_actions(state: Record, seat: int, mask: Array, out: Array, numbers: Array) -> None:
    fill(out[_AT.action_tile : _AT.action_side + NUM_ACTIONS], NO_TILE)
    first_give = packed.give_action(state, 0)
    first_take = packed.take_action(state, 0)
    legal = scratch(NUM_ACTIONS, np.int64)
    for action in legal[: list_legal(mask, legal)]:
        if action < first_give:
            number = action
            kind = _KIND.place
            tile = state.rack[seat, action // PLACEMENTS]
            out[_AT.action_anchor + number] = RELATIVES[tile, action >> 2 & 7]
            out[_AT.action_side + number] = action & 3
        elif action < first_take:
            slot = action - first_give
            number = _GIVE + slot
            kind = _KIND.give
            tile = state.rack[seat, slot]
        else:
            number = _TAKE + action - first_take
            kind = _KIND.take
            tile = action - first_take
            if tile >= TILES:
                kind = _KIND.draw + tile - TILES
                tile = NO_TILE
        numbers[number] = action
        out[_AT.action_kind + number] = kind
        out[_AT.action_tile + number] = tile
