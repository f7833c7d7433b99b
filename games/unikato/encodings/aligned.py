"""Unikato for stock networks.

Three tables have a row of facts for each tile that may be laid, each rack tile and each pool tile.
Each table is sorted by its facts, and an action names a row, so that equal numbers mean like moves.
"""

import sys

import numpy as np

from ....encoding.encodings import Encoding, Field
from ....encoding.feature_names import columns
from ....encoding.sorted_rows import (
    Column,
    fact_of,
    fields_of,
    item_of,
    order_of,
    rank_of,
    show_row,
    sort_key,
    starts_of,
)
from ....rules.common import fill, seat_after
from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, load_32_flags, lowest_bit, scratch
from ..analysis import chains, lengths, sets
from ..analysis.board import Board, cell_of_placement, count_neighbours, draw_board, free_sides
from ..analysis.chains import SETS, SLOTS, Rack, rack_of
from ..analysis.lengths import LENGTHS, LOOK_AHEAD, tally_at
from ..analysis.planner import can_follow
from ..analysis.rivals import lead_of
from ..analysis.sets import Tiles
from ..game import Unikato
from ..rules import packed, turns
from ..rules.packed import PLACEMENTS
from ..rules.racks import MAX_RACK
from ..rules.state import MAX_SEATS, PHASES
from ..rules.table import TILES, fits_table

POOL_ROWS = 6  # further pool tiles have actions, but no row
_HALF = 6  # of the largest rack

_LOSS = Column("loss", "what the longest chain loses without it", 3, least_first=True)
_PAIRED = Column("paired", "two chains hold fewer tiles without it", least_first=True)
_RELATIVES = Column("relatives", "its relatives on the rack", 4, least_first=True)
_BRIDGES = Column("bridges", "unseen relatives that it shares with rack tiles", 8, least_first=True)
_CLEARS = Column(
    "clears", f"the rack is one chain from here, whose next {LOOK_AHEAD} tiles fit the table"
)
_CLEARS_TWO = Column(
    "clears_two",
    f"failing that, it is two chains, and the bonus is at most {LOOK_AHEAD} tiles further on",
)
_EARNS = Column("earns", "it touches two tiles, and so earns the bonus")
_ROOM = Column("room", "empty cells beside it that touch no other tile", 3)
_CELL_COLUMNS = (_CLEARS, _CLEARS_TWO, _EARNS, _ROOM)
LAY_COLUMNS = (
    Column("present", "the row holds a tile that may be laid"),
    _CLEARS,
    _CLEARS_TWO,
    _LOSS,
    Column("run", "the longest chain from it that leaves a longest chain whole", 4),
    _EARNS,
    _PAIRED,
    _RELATIVES,
    _BRIDGES,
    Column("chain", "the longest chain from it", MAX_RACK),
    _ROOM,
)
RACK_COLUMNS = (
    Column("present", "the row holds a rack tile"),
    Column("gain", "the most that the longest chain gains if it is swapped for a pool tile", 3),
    _LOSS,
    _PAIRED,
    _RELATIVES,
    _BRIDGES,
    Column("fits", "it fits the table", least_first=True),
)
POOL_COLUMNS = (
    Column("present", "the row holds a pool tile that was not given in this turn"),
    Column("gain", "what the longest chain gains with it", 3),
    _RELATIVES._replace(least_first=False),
    Column("fits", "it fits the table"),
    _BRIDGES._replace(least_first=False),
)
FIELDS = (
    Field("phase", (len(PHASES),), f"1 for the phase: {', '.join(PHASES)}"),
    Field("to_move", (1,), "this seat is to move"),
    Field("bonus", (2,), "`end` will lead to the bonus; the bonus action has begun"),
    Field("bag", (2,), f"tiles in the bag / {TILES}; the bag is empty"),
    Field("idle", (1,), "idle turns in a row, as a share of those that close the pool"),
    Field("rounds_left", (1,), "rounds after this one / 4"),
    Field("rack_sizes", (MAX_SEATS,), "per seat: how full its rack is"),
    Field("known", (MAX_SEATS,), "per seat: the share of a full rack that it took from the pool"),
    Field("laid_last", (1,), "no other seat has laid a tile since this one did"),
    Field("penalty_lead", (1,), "the fewest penalty points of another seat, less its own / 16", -1),
    Field("longest", (1,), f"tiles in the rack's longest chain / {MAX_RACK}"),
    Field("left", (3,), f"tiles left by: that chain; two chains; a chain that fits / {_HALF}"),
    Field("none_left", (3,), "each of those is 0"),
    *fields_of("lay", MAX_RACK, LAY_COLUMNS),
    *fields_of("rack", MAX_RACK, RACK_COLUMNS),
    *fields_of("pool", POOL_ROWS, POOL_COLUMNS),
)
POINTS_FIELDS = (
    Field("points", (MAX_SEATS,), "per seat: its points / (80 x `rounds`)"),
    Field("point_lead", (1,), "its own points, less the most of another seat / 16", -1),
    Field("turns_left", (1,), "in solo, the turns that have not ended / `turns`"),
)
_AT = starts_of(FIELDS + POINTS_FIELDS)
_CELL = order_of(_CELL_COLUMNS)
_LAY = order_of(LAY_COLUMNS)
_RACK = order_of(RACK_COLUMNS)
_POOL = order_of(POOL_COLUMNS)
_IN_CELL = columns([column.name for column in _CELL_COLUMNS])
_IN_RACK = columns([column.name for column in RACK_COLUMNS])

# Actions: end, draw, give (rack row), take (pool row), lay (12 x the cell's rank + lay row).
END, DRAW, GIVE = range(3)
TAKE = GIVE + MAX_RACK
LAY = TAKE + TILES
_ALL_PLACEMENTS = PLACEMENTS * MAX_RACK
NUM_ACTIONS = LAY + _ALL_PLACEMENTS


def encoding(game: Unikato) -> Encoding:
    """Return the aligned encoding of `game`."""
    fields = FIELDS + POINTS_FIELDS if game.for_points else FIELDS
    return Encoding(game, "aligned", sys.modules[__name__], fields, NUM_ACTIONS)


@compiled
def encode(
    state: Record, lookup: Array, seat: int, mask: Array, out: Array, numbers: Array
) -> None:
    """Write what `seat` sees to `out`, and the packed action for each number to `numbers`."""
    _show_situation(state, seat, out)
    rack = rack_of(state, seat)
    count = len(rack.tiles)
    longest = chains.longest(rack, rack.all_slots)
    in_two_chains, unpaired = lengths.two_chains(rack.chains, count, longest)
    longest_fitting = chains.longest_from(rack, rack.all_slots, rack.fitting)
    out[_AT.longest] = longest / MAX_RACK
    for index, length in enumerate((longest, in_two_chains, longest_fitting)):
        out[_AT.left + index] = min((count - length) / _HALF, 1)
        out[_AT.none_left + index] = count == length

    unseen = sets.unseen_tiles(state, seat)
    related, related_twice = sets.related_to(rack.tiles, rack.all_slots)
    gains = _show_pool(state, rack, longest, sets.both(related, unseen), mask, out, numbers)
    from_slot, without_slot, runs = lengths.chain_tallies(rack, longest)
    bridges = sets.both(related_twice, unseen)
    rack_keys = scratch(SLOTS, np.int64)
    for slot in range(count):
        facts = (
            as_int(1),
            tally_at(gains, slot),
            longest - tally_at(without_slot, slot),
            ~unpaired >> slot & 1,
            count_bits(rack.relatives[slot]),
            sets.count_common(sets.relatives(as_byte(rack.tiles[slot])), bridges),
            rack.fitting >> slot & 1,
        )
        rack_keys[slot] = sort_key(_RACK, facts, slot)
    for slot in range(count):
        row = rank_of(rack_keys, count, rack_keys[slot])
        show_row(_RACK, rack_keys[slot], out, _AT.rack_present + row, MAX_RACK)
        _number(mask, numbers, packed.give_action(state, slot), GIVE + row)
    may_split = in_two_chains == count and not state.in_bonus
    _show_placements(state, rack, may_split, from_slot, runs, rack_keys, mask, out, numbers)
    _number(mask, numbers, packed.draw_action(state), DRAW)
    _number(mask, numbers, packed.end_action(state), END)


@compiled_inline
def _number(mask: Array, numbers: Array, action: int, number: int) -> None:
    """Give the packed `action` its aligned `number`, if it is legal."""
    numbers[np.uint16(number)] = action if mask[np.uint16(action)] else -1


@compiled
def _show_situation(state: Record, seat: int, out: Array) -> None:
    out[_AT.phase + state.phase] = 1
    out[_AT.to_move] = state.to_move == seat
    out[_AT.bonus] = state.bonus_earned
    out[_AT.bonus + 1] = state.in_bonus
    out[_AT.bag] = state.bag_count / TILES
    out[_AT.bag + 1] = state.bag_count == 0
    out[_AT.idle] = min(state.idle / (turns.IDLE_TURNS_PER_PLAYER * state.players), 1)
    out[_AT.rounds_left] = min(max(state.rounds - state.round - 1, 0) / 4, 1)
    for offset in range(state.players):
        holder = seat_after(state, seat, offset)
        out[_AT.rack_sizes + offset] = state.rack_count[holder] / state.rack_size
        out[_AT.known + offset] = sets.size(sets.known_tiles(state, holder)) / state.rack_size
        if state.for_points:
            most_points = turns.POINTS_PER_ROUND * state.rounds
            out[_AT.points + offset] = state.points[holder] / most_points
    if state.players == 1:
        out[_AT.turns_left] = state.turns_left / state.turns
        return
    lead = lead_of(state, seat)
    out[_AT.laid_last] = lead.laid_last
    out[_AT.penalty_lead] = max(min(lead.penalties / 16, 1), -1)
    if state.for_points:
        out[_AT.point_lead] = max(min(lead.points / 16, 1), -1)


@compiled
def _show_pool(
    state: Record, rack: Rack, longest: int, wanted: Tiles, mask: Array, out: Array, numbers: Array
) -> int:
    """`wanted` are the rack's unseen relatives. Returns a tally of each slot's gain by a swap."""
    pool = scratch(TILES, np.int8)
    keys = scratch(TILES, np.int64)
    left_out = scratch(LENGTHS, np.int64)
    fill(left_out, 0)
    found = 0
    for tile in pool[: sets.list_tiles(sets.pool_tiles(state), pool)]:
        if tile == state.given:
            continue
        relatives = chains.relatives_among(rack.tiles, tile)
        gain = as_int(len(rack.tiles) == 0)
        if relatives:
            gain = lengths.longest_with(rack, relatives, longest, left_out) - longest
        fits = as_int(fits_table(state, tile))
        bridges = sets.count_common(sets.relatives(tile), wanted)
        keys[found] = sort_key(_POOL, (as_int(1), gain, count_bits(relatives), fits, bridges), tile)
        found += 1
    for key in keys[:found]:
        row = rank_of(keys, found, key)
        if row < POOL_ROWS:
            show_row(_POOL, key, out, _AT.pool_present + row, POOL_ROWS)
        _number(mask, numbers, packed.take_action(state, item_of(key)), TAKE + row)
    return lengths.tally_of(left_out, longest + 1, len(rack.tiles))


@compiled
def _show_placements(
    state: Record,
    rack: Rack,
    may_split: bool,
    from_slot: int,
    runs: int,
    rack_keys: Array,
    mask: Array,
    out: Array,
    numbers: Array,
) -> None:
    """Write a row for each tile that may be laid, with the facts of its best cell.

    `may_split` says that the rack could go out as two chains. `from_slot` and `runs` are tallies.
    """
    playable = 0
    for slot in range(len(rack.tiles)):
        playable |= as_int(load_32_flags(mask, PLACEMENTS * slot) != 0) << slot
    if not playable:
        return
    board = draw_board(state)
    first_chains = scratch(SETS, np.uint16)
    first_chains = first_chains[: _list_first_chains(rack, first_chains) if may_split else 0]
    cell_keys = scratch(_ALL_PLACEMENTS, np.int64)  # for each slot, from PLACEMENTS * slot on
    cell_counts = scratch(SLOTS, np.int64)
    row_keys = scratch(SLOTS, np.int64)
    rows = 0
    while playable:
        slot = lowest_bit(playable)
        playable &= playable - 1
        placements = load_32_flags(mask, PLACEMENTS * slot)
        cell_counts[slot] = count_bits(placements)
        best_cell = 1 << 62
        for index in range(cell_counts[slot]):
            placement = lowest_bit(placements)
            placements &= placements - 1
            cell = cell_of_placement(board, rack.tiles[slot], placement)
            facts = _cell_facts(state, rack, first_chains, board, cell, slot)
            key = cell_keys[PLACEMENTS * slot + index] = sort_key(_CELL, facts, placement)
            best_cell = min(best_cell, key)
        row_facts = (
            as_int(1),
            fact_of(_CELL, best_cell, _IN_CELL.clears),
            fact_of(_CELL, best_cell, _IN_CELL.clears_two),
            fact_of(_RACK, rack_keys[slot], _IN_RACK.loss),
            tally_at(runs, slot),
            fact_of(_CELL, best_cell, _IN_CELL.earns),
            fact_of(_RACK, rack_keys[slot], _IN_RACK.paired),
            fact_of(_RACK, rack_keys[slot], _IN_RACK.relatives),
            fact_of(_RACK, rack_keys[slot], _IN_RACK.bridges),
            tally_at(from_slot, slot),
            fact_of(_CELL, best_cell, _IN_CELL.room),
        )
        row_keys[rows] = sort_key(_LAY, row_facts, slot)
        rows += 1
    for row_key in row_keys[:rows]:
        row = rank_of(row_keys, rows, row_key)
        show_row(_LAY, row_key, out, _AT.lay_present + row, MAX_RACK)
        slot = item_of(row_key)
        keys = cell_keys[PLACEMENTS * slot :]
        for key in keys[: cell_counts[slot]]:
            number = LAY + MAX_RACK * rank_of(keys, cell_counts[slot], key) + row
            numbers[np.uint16(number)] = PLACEMENTS * slot + item_of(key)


@compiled
def _list_first_chains(rack: Rack, out: Array) -> int:
    """List the chains after which the rest could be laid as the bonus. Return how many."""
    found = 0
    for chain in rack.chains:
        if can_follow(rack, as_int(chain), rack.all_slots & ~as_int(chain)):
            out[found] = chain
            found += 1
    return found


@compiled_inline
def _cell_facts(
    state: Record, rack: Rack, first_chains: Array, board: Board, cell: int, slot: int
) -> tuple[int, int, int, int]:
    """The `_CELL_COLUMNS` of laying `slot` in `cell`."""
    wants_bonus = not (state.in_bonus or state.bonus_earned)
    earns = wants_bonus and count_neighbours(board, cell) >= 2
    clears = clears_two = False
    if rack.ends[rack.all_slots] >> slot & 1:
        clears = lengths.has_room(rack, board, cell, slot, rack.all_slots, np.bool_(False))
    for chain in first_chains:
        if clears or clears_two:
            break
        if rack.ends[chain] >> slot & 1:
            must_earn = wants_bonus and not earns
            clears_two = lengths.has_room(rack, board, cell, slot, as_int(chain), must_earn)
    return as_int(clears), as_int(clears_two), as_int(earns), free_sides(board, cell)
