"""Unikato for stock networks: rack and pool sorted by their facts, and actions by those ranks."""

import sys

import numpy as np

from ....encoding.encodings import Encoding, Field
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
from ..features import chains as graph
from ..features import sets
from ..features.board import BOARD_CELLS, NOWHERE, beside, draw_board
from ..features.chains import SETS, SLOTS, Rack
from ..features.reach import count_neighbours
from ..features.sets import Tiles
from ..game import Unikato
from ..rules import packed, turns
from ..rules.packed import PLACEMENTS
from ..rules.racks import MAX_RACK
from ..rules.state import IN_BAG, IN_POOL, KNOWN_ON_RACK, MAX_SEATS, PHASES, SECRET_ON_RACK
from ..rules.table import CELL_SLOTS, NO_TILE, RELATIVES, TILES
from . import lengths
from .lengths import LOOK_AHEAD, tally_at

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
_CELL, _LAY = order_of(_CELL_COLUMNS), order_of(LAY_COLUMNS)
_RACK, _POOL = order_of(RACK_COLUMNS), order_of(POOL_COLUMNS)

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
    count = as_int(state.rack_count[seat])
    tiles, relatives = state.rack[seat][:count], scratch(SLOTS, np.int64)
    ends, buffer = scratch(SETS, np.uint16), scratch(SETS, np.uint16)
    fill(ends[: 1 << count], 0)
    graph.relate(tiles, count, relatives)
    chains = graph.find_chains(relatives, count, ends, buffer)
    rack = Rack(tiles, relatives, ends, chains, graph.fitting_slots(state, tiles, count))
    longest = count_bits(chains[-1]) if count else 0
    starting, sparing, running = lengths.chain_tallies(rack, longest)
    pair, unpaired = lengths.two_chains(chains, count, longest)
    fitting = count_bits(graph.longest_from(chains, ends, -1, rack.fitting))
    unseen = _show_situation(state, seat, out)
    if state.for_points:
        _show_points(state, seat, out)
    out[_AT.longest] = longest / MAX_RACK
    for index, length in enumerate((longest, pair, fitting)):
        out[_AT.left + index] = min((count - length) / _HALF, 1)
        out[_AT.none_left + index] = count == length

    once = twice = sets.NONE
    for tile in tiles:
        related = sets.relatives(as_byte(tile))
        once, twice = sets.either(once, related), sets.either(twice, sets.both(once, related))
    gains = _show_pool(state, rack, longest, sets.both(once, unseen), mask, out, numbers)
    keys = scratch(SLOTS, np.int64)
    for slot in range(count):
        bridges = sets.both(sets.relatives(as_byte(tiles[slot])), sets.both(twice, unseen))
        facts = (
            as_int(1),
            tally_at(gains, slot),
            longest - tally_at(sparing, slot),
            ~unpaired >> slot & 1,
            count_bits(relatives[slot]),
            sets.size(bridges),
            rack.fitting >> slot & 1,
        )
        keys[slot] = sort_key(_RACK, facts, slot)
    for slot in range(count):
        row, action = rank_of(keys, count, keys[slot]), packed.give_action(state, slot)
        show_row(_RACK, keys[slot], out, _AT.rack_present + row, MAX_RACK)
        _number(mask, numbers, action, GIVE + row)
    _show_placements(state, rack, pair, (starting, running), keys, mask, out, numbers)
    _number(mask, numbers, packed.draw_action(state), DRAW)
    _number(mask, numbers, packed.end_action(state), END)


@compiled_inline
def _number(mask: Array, numbers: Array, action: int, number: int) -> None:
    numbers[np.uint16(number)] = action if mask[np.uint16(action)] else -1


@compiled
def _show_points(state: Record, seat: int, out: Array) -> None:
    for offset in range(state.players):
        points = state.points[seat_after(state, seat, offset)]
        out[_AT.points + offset] = points / (turns.POINTS_PER_ROUND * state.rounds)
    if state.players == 1:
        out[_AT.turns_left] = state.turns_left / state.turns
    else:
        out[_AT.point_lead] = max(min(turns.point_lead(state, seat) / 16, 1), -1)


@compiled
def _show_situation(state: Record, seat: int, out: Array) -> Tiles:
    """Returns the tiles that `seat` cannot locate."""
    out[_AT.phase + state.phase] = 1
    out[_AT.to_move] = state.to_move == seat
    out[_AT.bonus], out[_AT.bonus + 1] = state.bonus_earned, state.in_bonus
    out[_AT.bag], out[_AT.bag + 1] = state.bag_count / TILES, state.bag_count == 0
    out[_AT.idle] = min(state.idle / (turns.IDLE_TURNS_PER_PLAYER * state.players), 1)
    out[_AT.rounds_left] = min(max(state.rounds - state.round - 1, 0) / 4, 1)
    latest, fewest = 0, 1 << 15
    for offset in range(state.players):
        other = as_byte(seat_after(state, seat, offset))
        known = 0
        for tile in range(CELL_SLOTS):
            known += state.where[tile] == np.int8(KNOWN_ON_RACK + other)
        out[_AT.rack_sizes + offset] = state.rack_count[other] / state.rack_size
        out[_AT.known + offset] = known / state.rack_size
        if offset:
            latest, fewest = max(latest, state.laid_at[other]), min(fewest, state.penalties[other])
    out[_AT.laid_last] = state.laid_at[seat] > latest
    if not state.for_points:
        out[_AT.penalty_lead] = max(min((fewest - state.penalties[seat]) / 16, 1), -1)
    flags, mine = scratch(CELL_SLOTS, np.int8), np.int8(SECRET_ON_RACK + seat)
    for tile in range(CELL_SLOTS):
        where = state.where[tile]
        flags[tile] = (where == IN_BAG) | (where >= SECRET_ON_RACK) & (where != mine)
    return _flagged(flags)


@compiled_inline
def _flagged(flags: Array) -> Tiles:
    """The set of the tiles whose flag is 1, as the words of 41 and 40 bits that `sets` uses."""
    low = load_32_flags(flags, 0) | load_32_flags(flags, 9) << 9
    return low, load_32_flags(flags, 41) | load_32_flags(flags, 49) << 8


@compiled
def _show_pool(
    state: Record, rack: Rack, longest: int, wanted: Tiles, mask: Array, out: Array, numbers: Array
) -> int:
    """Returns a tally of what swapping each slot can gain. `wanted`: unseen relatives."""
    count, found = len(rack.tiles), 0
    keys, sparing = scratch(TILES, np.int64), scratch(16, np.int64)
    flags = scratch(CELL_SLOTS, np.int8)
    fill(sparing, 0)
    for tile in range(CELL_SLOTS):
        flags[tile] = state.where[tile] == IN_POOL
    flags[state.given if state.given != NO_TILE else TILES] = 0
    for first in range(0, CELL_SLOTS, 32):
        left = load_32_flags(flags, first)
        while left:
            tile, left = first + lowest_bit(left), left & left - 1
            relatives = graph.relatives_on_rack(rack.tiles, count, tile)
            gain = as_int(count == 0)
            if relatives:
                gain = lengths.longest_with(rack, relatives, longest, sparing) - longest
            bridges = sets.size(sets.both(sets.relatives(tile), wanted))
            fits = as_int(graph.fits_table(state, tile))
            keys[found] = sort_key(
                _POOL, (as_int(1), gain, count_bits(relatives), fits, bridges), tile
            )
            found += 1
    for key in keys[:found]:
        row = rank_of(keys, found, key)
        if row < POOL_ROWS:
            show_row(_POOL, key, out, _AT.pool_present + row, POOL_ROWS)
        _number(mask, numbers, packed.take_action(state, item_of(key)), TAKE + row)
    return lengths.tally_of(sparing, longest + 1, count)


@compiled
def _show_placements(
    state: Record,
    rack: Rack,
    pair: int,
    tallies: tuple[int, int],
    rack_keys: Array,
    mask: Array,
    out: Array,
    numbers: Array,
) -> None:
    """A row per tile that may be laid, with the facts of its first cell."""
    count, playable = len(rack.tiles), 0
    for slot in range(count):
        playable |= as_int(load_32_flags(mask, PLACEMENTS * slot) != 0) << slot
    if not playable:
        return
    board, spots = scratch(BOARD_CELLS, np.int8), scratch(TILES, np.int16)
    width = draw_board(state, board, spots)
    firsts = scratch(SETS, np.uint16)
    splits = lengths.first_chains(rack, firsts) if pair == count and not state.in_bonus else 0
    cell_keys, cells = scratch(_ALL_PLACEMENTS, np.int64), scratch(SLOTS, np.int64)
    keys, found = scratch(SLOTS, np.int64), 0
    while playable:
        slot, playable = lowest_bit(playable), playable & playable - 1
        its_keys, listed, first = cell_keys[PLACEMENTS * slot :], 0, 1 << 62
        left = load_32_flags(mask, PLACEMENTS * slot)
        while left:
            placement, left = lowest_bit(left), left & left - 1
            anchor = spots[as_byte(RELATIVES[as_byte(rack.tiles[slot]), placement >> 2])]
            if anchor == NOWHERE:  # the mask is not this position's; stay on the board
                continue
            cell = beside(width, anchor, placement & 3)
            facts = _cell_facts(state, rack, firsts[:splits], board, width, cell, slot)
            its_keys[listed] = sort_key(_CELL, facts, placement)
            first, listed = min(first, its_keys[listed]), listed + 1
        held, cells[slot] = rack_keys[slot], listed
        row_facts = (
            as_int(1),
            fact_of(_CELL, first, 0),
            fact_of(_CELL, first, 1),
            fact_of(_RACK, held, 2),
            tally_at(tallies[1], slot),
            fact_of(_CELL, first, 2),
            fact_of(_RACK, held, 3),
            fact_of(_RACK, held, 4),
            fact_of(_RACK, held, 5),
            tally_at(tallies[0], slot),
            fact_of(_CELL, first, 3),
        )
        keys[found] = sort_key(_LAY, row_facts, slot)
        found += listed > 0
    for key in keys[:found]:
        row, slot = rank_of(keys, found, key), item_of(key)
        show_row(_LAY, key, out, _AT.lay_present + row, MAX_RACK)
        its_keys = cell_keys[PLACEMENTS * slot :]
        for cell_key in its_keys[: cells[slot]]:
            number = LAY + MAX_RACK * rank_of(its_keys, cells[slot], cell_key) + row
            numbers[np.uint16(number)] = PLACEMENTS * slot + item_of(cell_key)


@compiled_inline
def _cell_facts(
    state: Record, rack: Rack, firsts: Array, board: Array, width: int, cell: int, slot: int
) -> tuple[int, int, int, int]:
    """The `_CELL_COLUMNS` of laying `slot` in `cell`."""
    wants_bonus = not (state.in_bonus or state.bonus_earned)
    earns = wants_bonus and count_neighbours(board, width, cell) >= 2
    room = 0
    for side in range(4):
        onward = beside(width, cell, side)
        empty = board[np.uint16(onward)] == NO_TILE
        room += empty & (count_neighbours(board, width, onward) == 0)
    everything = (1 << len(rack.tiles)) - 1
    clears = clears_two = False
    if rack.ends[everything] >> slot & 1:
        clears = lengths.has_room(rack, board, width, cell, slot, everything, np.bool_(False))
    for chain in firsts[: 0 if clears else len(firsts)]:
        if rack.ends[chain] >> slot & 1 and not clears_two:
            for_bonus = wants_bonus and not earns
            clears_two = lengths.has_room(rack, board, width, cell, slot, as_int(chain), for_bonus)
    return as_int(clears), as_int(clears_two), as_int(earns), as_int(room)
