"""The scoring policy's features under `goal: points`.

A row says how many tiles the turn can lay after the action, what rack that leaves, and what the
action opens on the table for the own rack and for the next seat's. Counts are scaled to about 1.
"""

from typing import NamedTuple

import numpy as np

from ....encoding.feature_names import columns
from ....encoding.masks import list_legal
from ....rules.common import fill, seat_after
from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import copy_entries, count_bits, scratch
from ..analysis import chains, openings, sets, turn_plans
from ..analysis.board import Board, cell_of_placement, draw_board, free_sides, touches
from ..analysis.chains import SLOTS, Rack, analyse, rack_of
from ..analysis.openings import Openings
from ..analysis.rivals import lead_of
from ..analysis.sets import Tiles
from ..analysis.turn_plans import MEMO_SIZE, Plan
from ..rules import packed, turns
from ..rules.state import OVER, SWAP
from ..rules.table import NO_TILE, TILES
from . import going_out, names

potential = going_out.potential
vocabulary = going_out.vocabulary

NAME = "unikato-points"
VERSION = 1
CONTEXT = 0

# A tile "earns" if it fits a cell that touches two tiles. "Next" is an expected number of tiles
# on the next seat's rack.
_RACK = names("""
    size longest two_chains longest_fitting longest_earning pairs loners fitting earning
    unseen_at_ends unseen_relatives unseen_bridges pool_at_ends unseen_starters unseen_closers
    unseen_openers
""")
_PLAN = names("""
    tiles chain has_bonus empties_rack empties_bag bag_after ends_round ends_ahead ends_behind
""")
_TILE = names("""
    tile_relatives tile_unseen tile_pool tile_next tile_fits tile_earns swap_longest swap_fitting
    swap_earning
""")
_CELL = names("""
    earns_now room opens_own opens_unseen opens_next closes_own closes_unseen closes_next
    bonus_own bonus_unseen bonus_next blocks_own blocks_unseen blocks_next
""")
_SITUATION = names("""
    turn chain bonus receiving bonus_earned in_bonus best_swap lead lead_at_stake bag bag_low
    bag_empty pool pool_fitting pool_earning table idle turns_left last_turn unseen unseen_fitting
    unseen_earning unseen_pairs next_rack least_rack next_known next_fitting next_earning
    next_longest next_longest_fitting
""")
ACTION_FEATURES = _RACK + _PLAN + names("tiles_short place give take draw end") + _TILE + _CELL
# The position repeats the start of the row that lays the most, which its value mostly rests on.
_PLANNED = tuple(f"planned_{name}" for name in _RACK + _PLAN)
POSITION_FEATURES = _RACK + _SITUATION + _PLANNED
_ACTION = columns(ACTION_FEATURES)
_POSITION = columns(POSITION_FEATURES)
_RACK_SIZE = len(_RACK)
_PLANNED_SIZE = len(_PLANNED)


class Surroundings(NamedTuple):
    """What the seat to move knows beyond its rack."""

    openings: Openings
    pool: Tiles
    unseen: Tiles
    on_next_rack: Tiles  # for certain
    next_share: float  # the chance that an unseen tile is on the next seat's rack


@compiled
def describe(
    state: Record,
    lookup: Array,
    mask: Array,
    position: Array,
    rows: Array,
    actions: Array,
    items: Array,
    context: Array,
) -> int:
    """Write the position's features, and a row and a number per legal action. Return how many."""
    fill(position, 0)
    if state.phase == OVER:
        return 0
    board = draw_board(state)
    around = _surroundings(state, board)
    rack = rack_of(state, state.to_move)
    _describe_situation(position, state, around)
    _describe_rack(position, rack, rack.all_slots, as_int(0), around)
    actions = actions[: list_legal(mask, actions)]
    for index in range(len(actions)):
        fill(rows[index], 0)
    if turns.may_lay(state):
        _describe_laying(rows, actions, state, rack, board, around)
        if turns.can_give(state) and not turns.pool_closed(state):
            position[_POSITION.best_swap] = _describe_swaps(rows, actions, state, rack, around)
    else:
        _describe_receiving(rows, actions, state, rack, around)
    planned = rows[_most_promising(rows[: len(actions)])]
    copy_entries(position[_POSITION.planned_size :], planned, _PLANNED_SIZE)
    for index in range(len(actions)):
        rows[index, _ACTION.tiles_short] = 2 * (planned[_ACTION.tiles] - rows[index, _ACTION.tiles])
    return len(actions)


@compiled
def _most_promising(rows: Array) -> int:
    """The row that lays the most tiles, and of those the one that keeps the best rack."""
    best = 0
    for index in range(len(rows)):
        if _promise(rows[index]) > _promise(rows[best]):
            best = index
    return best


@compiled_inline
def _promise(row: Array) -> float:
    return 100 * row[_ACTION.tiles] + row[_ACTION.longest_fitting] + row[_ACTION.pairs]


@compiled
def _surroundings(state: Record, board: Board) -> Surroundings:
    unseen = sets.unseen_tiles(state, as_int(state.to_move))
    on_next_rack = sets.NONE
    next_share = 0.0
    if state.players > 1:
        seat = seat_after(state, state.to_move, 1)
        on_next_rack = sets.known_tiles(state, seat)
        secrets = state.rack_count[seat] - sets.size(on_next_rack)
        next_share = secrets / max(sets.size(unseen), 1)
        if secrets == sets.size(unseen):  # the unseen tiles can be nowhere else
            on_next_rack = sets.either(on_next_rack, unseen)
            next_share = 0.0
    table = openings.openings_of(state, board)
    return Surroundings(table, sets.pool_tiles(state), unseen, on_next_rack, next_share)


@compiled_inline
def _expected_next(tiles: Tiles, around: Surroundings) -> float:
    """How many of `tiles` the next seat holds on average."""
    unseen = sets.count_common(tiles, around.unseen)
    return sets.count_common(tiles, around.on_next_rack) + around.next_share * unseen


@compiled
def _describe_situation(out: Array, state: Record, around: Surroundings) -> None:
    fitting = around.openings.fitting
    earning = around.openings.earning
    unseen = sets.size(around.unseen)
    out[_POSITION.turn + min(state.phase, SWAP)] = 1
    out[_POSITION.bonus_earned] = state.bonus_earned
    out[_POSITION.in_bonus] = state.in_bonus
    out[_POSITION.idle] = state.idle / (turns.IDLE_TURNS_PER_PLAYER * state.players)
    out[_POSITION.bag] = state.bag_count / 30
    out[_POSITION.bag_low] = max(1 - state.bag_count / 10, 0)
    out[_POSITION.bag_empty] = state.bag_count == 0
    out[_POSITION.table] = min(np.log2(np.float32(state.table_count)) / 3, 2)
    out[_POSITION.pool] = min(state.pool_count / 5, 3)
    out[_POSITION.pool_fitting] = min(sets.count_common(around.pool, fitting) / 3, 2)
    out[_POSITION.pool_earning] = min(sets.count_common(around.pool, earning), 2)
    out[_POSITION.unseen] = unseen / 40
    out[_POSITION.unseen_fitting] = sets.count_common(around.unseen, fitting) / max(unseen, 1)
    out[_POSITION.unseen_earning] = 4 * sets.count_common(around.unseen, earning) / max(unseen, 1)
    out[_POSITION.unseen_pairs] = 10 * _share_of_related_pairs(around.unseen)
    if state.players == 1:
        out[_POSITION.turns_left] = min(state.turns_left / 6, 4)
        out[_POSITION.last_turn] = state.turns_left == 1
    else:
        _describe_rivals(out, state, around)


@compiled
def _share_of_related_pairs(tiles: Tiles) -> float:
    listed = scratch(TILES, np.int8)
    count = sets.list_tiles(tiles, listed)
    related = 0
    for tile in listed[:count]:
        related += sets.count_common(sets.relatives(tile), tiles)
    return related / max(count * (count - 1), 1)


@compiled
def _describe_rivals(out: Array, state: Record, around: Surroundings) -> None:
    lead = lead_of(state, as_int(state.to_move))
    count = state.rack_count[state.to_move]
    later_rounds = state.rounds - state.round - 1
    at_stake = state.bag_count + count + turns.POINTS_PER_ROUND * later_rounds
    out[_POSITION.lead] = max(min(lead.points / 8, 3), -3)
    out[_POSITION.lead_at_stake] = np.tanh(lead.points / (2 * np.sqrt(1 + at_stake)))
    out[_POSITION.least_rack] = (count + lead.rack) / 5 - 1
    out[_POSITION.next_rack] = state.rack_count[seat_after(state, state.to_move, 1)] / 5 - 1
    out[_POSITION.next_fitting] = _expected_next(around.openings.fitting, around) / 4
    out[_POSITION.next_earning] = _expected_next(around.openings.earning, around)

    tiles = scratch(SLOTS, np.int8)
    known = analyse(state, tiles[: sets.list_tiles(around.on_next_rack, tiles)], NO_TILE)
    longest_fitting = chains.longest_from(known, known.all_slots, known.fitting)
    out[_POSITION.next_known] = len(known.tiles) / 5
    out[_POSITION.next_longest] = chains.longest(known, known.all_slots) / 4
    out[_POSITION.next_longest_fitting] = longest_fitting / 4


@compiled
def _describe_rack(out: Array, rack: Rack, slots: int, laid: int, around: Surroundings) -> None:
    """The `_RACK` features of the tiles in `slots`, once those in `laid` are on the table.

    A relative of those is taken to fit. These features come first in both kinds of row.
    """
    fitting_tiles = sets.either(around.openings.fitting, sets.related_to(rack.tiles, laid)[0])
    fitting = rack.fitting | chains.relatives_of(rack.relatives, laid)
    earning = sets.slots_of(rack.tiles, around.openings.earning)
    longest = chains.longest(rack, slots)
    at_ends = sets.related_to(rack.tiles, chains.longest_ends(rack, slots, longest))[0]
    related, bridges = sets.related_to(rack.tiles, slots)
    starters = sets.both(fitting_tiles, around.unseen)
    out[_ACTION.size] = count_bits(slots) / 5 - 1
    out[_ACTION.longest] = longest / 3 - 1
    out[_ACTION.two_chains] = chains.most_in_two_chains(rack.chains, slots, longest) / 4 - 1
    out[_ACTION.longest_fitting] = chains.longest_from(rack, slots, fitting) / 3
    out[_ACTION.longest_earning] = chains.longest_from(rack, slots, earning) / 3
    out[_ACTION.pairs] = chains.count_related_pairs(rack, slots) / 3
    out[_ACTION.loners] = chains.count_loners(rack, slots) / 3
    out[_ACTION.fitting] = count_bits(slots & fitting) / 4
    out[_ACTION.earning] = count_bits(slots & earning)
    # As shares of the unseen tiles, which is how likely a drawn tile is one of them.
    per_tile = 1 / max(sets.size(around.unseen), 1)
    out[_ACTION.unseen_at_ends] = 4 * per_tile * sets.count_common(at_ends, around.unseen)
    out[_ACTION.unseen_relatives] = 2 * per_tile * sets.count_common(related, around.unseen)
    out[_ACTION.unseen_bridges] = 6 * per_tile * sets.count_common(bridges, around.unseen)
    out[_ACTION.unseen_starters] = 2 * per_tile * sets.size(starters)
    out[_ACTION.unseen_openers] = 6 * per_tile * sets.count_common(at_ends, starters)
    closers = _square_closers(rack, slots)
    out[_ACTION.unseen_closers] = 20 * per_tile * sets.count_common(closers, around.unseen)
    out[_ACTION.pool_at_ends] = sets.count_common(at_ends, around.pool) / 3


@compiled_inline
def _square_closers(rack: Rack, slots: int) -> Tiles:
    """The tiles that would make a square with three of `slots`, and so earn the bonus."""
    closers = sets.NONE
    for slot in range(len(rack.tiles)):
        if slots >> slot & 1 and count_bits(rack.relatives[slot] & slots) >= 2:
            shared = sets.related_to(rack.tiles, rack.relatives[slot] & slots)[1]
            closers = sets.either(closers, sets.minus(shared, sets.relatives(rack.tiles[slot])))
    return closers


@compiled
def _describe_tile(row: Array, rack: Rack, slot: int, around: Surroundings) -> None:
    tile = as_byte(rack.tiles[slot])
    related = sets.relatives(tile)
    row[_ACTION.tile_relatives] = count_bits(rack.relatives[slot]) / 2
    row[_ACTION.tile_unseen] = sets.count_common(related, around.unseen) / 4
    row[_ACTION.tile_pool] = sets.count_common(related, around.pool) / 2
    row[_ACTION.tile_next] = _expected_next(related, around)
    row[_ACTION.tile_fits] = sets.holds(around.openings.fitting, tile)
    row[_ACTION.tile_earns] = sets.holds(around.openings.earning, tile)


@compiled
def _describe_laying(
    rows: Array, actions: Array, state: Record, rack: Rack, board: Board, around: Surroundings
) -> None:
    """Write the rows for placing, giving and `end`."""
    has_bonus = state.bonus_earned
    may_earn = not state.in_bonus
    memo = scratch(MEMO_SIZE, np.int64)
    turn_plans.clear_memo(memo, rack)
    previous = (-1, -1)
    for index, action in enumerate(actions):
        row = rows[index]
        if action < packed.give_action(state, 0):
            slot = action // packed.PLACEMENTS
            cell = cell_of_placement(board, rack.tiles[slot], action)
            plan = turn_plans.plan_after_placing(rack, board, cell, slot, has_bonus, may_earn, memo)
            kept = rack.all_slots & ~plan.laid
            row[_ACTION.place] = 1
            if may_earn and not has_bonus:
                row[_ACTION.earns_now] = touches(board, cell, rack.tiles[slot]) >= 2
            _describe_tile(row, rack, slot, around)
            kept_tiles = sets.tiles_of(rack.tiles, kept)
            _describe_cell(row, board, cell, rack.tiles[slot], kept_tiles, around)
        elif action == packed.end_action(state):
            plan = turn_plans.plan_after_end(rack, has_bonus, memo)
            kept = rack.all_slots & ~plan.laid
            row[_ACTION.end] = 1
        else:
            slot = action - packed.give_action(state, 0)
            plan = Plan(as_int(0), as_int(0), False)
            kept = rack.all_slots & ~(1 << slot)
            row[_ACTION.give] = 1
            _describe_tile(row, rack, slot, around)
        _describe_plan(row, state, plan)
        if (kept, plan.laid) == previous:  # mostly another cell for the same tile
            copy_entries(row, rows[index - 1], _RACK_SIZE)
        else:
            _describe_rack(row, rack, kept, plan.laid, around)
        previous = (kept, plan.laid)


@compiled
def _describe_swaps(
    rows: Array, actions: Array, state: Record, rack: Rack, around: Surroundings
) -> np.float32:
    """For each tile that may be given, write the longest chains that some pool tile would bring.

    Returns the highest `swap_fitting`.
    """
    first_give = 0
    while actions[first_give] < packed.give_action(state, 0):
        first_give += 1
    best = np.float32(0)
    pool = scratch(TILES, np.int8)
    for tile in pool[: sets.list_tiles(around.pool, pool)]:
        larger = analyse(state, rack.tiles, tile)
        earning = sets.slots_of(larger.tiles, around.openings.earning)
        for slot in range(len(rack.tiles)):
            row = rows[first_give + slot]
            slots = larger.all_slots & ~(1 << slot)
            fitting_length = chains.longest_from(larger, slots, larger.fitting)
            _raise(row, _ACTION.swap_longest, chains.longest(larger, slots) / 3)
            _raise(row, _ACTION.swap_fitting, fitting_length / 3)
            _raise(row, _ACTION.swap_earning, chains.longest_from(larger, slots, earning) / 3)
            best = max(best, row[_ACTION.swap_fitting])
    return best


@compiled_inline
def _raise(row: Array, column: int, value: float) -> None:
    row[column] = max(row[column], value)


@compiled
def _describe_plan(row: Array, state: Record, plan: Plan) -> None:
    laid = count_bits(plan.laid)
    left = state.rack_count[state.to_move] - laid
    drawn = min(state.rack_size - left, 1 if state.refill_one else state.rack_size)
    row[_ACTION.tiles] = laid / 4
    row[_ACTION.chain] = count_bits(plan.chain) / 4
    row[_ACTION.has_bonus] = plan.has_bonus
    row[_ACTION.empties_rack] = left == 0
    row[_ACTION.empties_bag] = 0 < state.bag_count <= drawn
    row[_ACTION.bag_after] = max(1 - max(state.bag_count - drawn, 0) / 10, 0)
    if left == 0 and state.bag_count == 0:
        row[_ACTION.ends_round] = 1
        if state.round + 1 == state.rounds:
            lead = lead_of(state, as_int(state.to_move)).points + laid
            row[_ACTION.ends_ahead] = lead > 0
            row[_ACTION.ends_behind] = lead < 0


@compiled
def _describe_cell(
    row: Array, board: Board, cell: int, tile: int, kept: Tiles, around: Surroundings
) -> None:
    """The `_CELL` features but the first. `kept` are the own tiles that the plan leaves."""
    change = openings.change_by(board, around.openings, cell, tile)
    row[_ACTION.room] = free_sides(board, cell) / 3
    _count_holders(row[_ACTION.opens_own :], change.now_fitting, kept, around)
    _count_holders(row[_ACTION.closes_own :], change.no_longer_fitting, kept, around)
    _count_holders(row[_ACTION.bonus_own :], change.now_earning, kept, around)
    _count_holders(row[_ACTION.blocks_own :], change.no_longer_earning, kept, around)


@compiled_inline
def _count_holders(out: Array, tiles: Tiles, kept: Tiles, around: Surroundings) -> None:
    """Write how many of `tiles` are the own, unseen, and the next seat's."""
    out[0] = sets.count_common(tiles, kept)
    out[1] = sets.count_common(tiles, around.unseen) / 2
    out[2] = 2 * _expected_next(tiles, around)


@compiled
def _describe_receiving(
    rows: Array, actions: Array, state: Record, rack: Rack, around: Surroundings
) -> None:
    """Write the rows for taking and drawing."""
    for index, action in enumerate(actions):
        row = rows[index]
        if action == packed.draw_action(state):
            row[_ACTION.draw] = 1
            row[_ACTION.empties_bag] = state.bag_count == 1
            _describe_rack(row, rack, rack.all_slots, as_int(0), around)
        else:
            larger = analyse(state, rack.tiles, action - packed.take_action(state, 0))
            row[_ACTION.take] = 1
            _describe_rack(row, larger, larger.all_slots, as_int(0), around)
            _describe_tile(row, larger, len(rack.tiles), around)
