"""The scoring policy's features under the published ending.

A row has facts about the rack and the table after one legal action. Counts are scaled to about 1.
"""

import numpy as np

from ....encoding.feature_names import columns
from ....encoding.masks import list_legal
from ....rules.common import fill, seat_after
from ....rules.compiler import Array, Record, as_int, compiled
from ....rules.machine import copy_entries, count_bits, load_32_flags, lowest_bit, scratch
from ..analysis import chains, reach, sets
from ..analysis.board import (
    MISFIT,
    Board,
    beside,
    cell_of_placement,
    draw_board,
    free_sides,
    touches,
)
from ..analysis.chains import SLOTS, Rack, analyse, rack_of
from ..analysis.planner import can_follow
from ..analysis.reach import MOST_TARGETS
from ..analysis.rivals import lead_of
from ..analysis.sets import Tiles
from ..rules import packed, turns
from ..rules.state import CHAIN, KNOWN_ON_RACK, MAX_SEATS, OVER, PHASES
from ..rules.table import NO_TILE, RELATIVES, TILES
from . import names, prospects, shapes

VERSION = 3
CONTEXT = 0

# Weights know the features by these names, in which "links" and "kin" stand for relatives.
# "Left" is the number of tiles that the longest chain, or a pair of chains, leaves out.
_CHAINING = names("""
    longest left left_0 left_1 pair_left pair_left_0 fitting_left fitting_left_0 links loners
    unseen_at_ends pool_at_ends unseen_bridges unseen_kin pool_gain pool_left_0
""")
_RACK = _CHAINING + prospects.PROSPECTS
_TILE = names("tile_links tile_unseen tile_pool tile_known tile_fits tile_loss")
_PLACING = names("""
    chain chain_left_0 chain_pair_left_0 spare_run touches_two room continues bonus_next
    bonus_pair_left_0 bonus_next_pair_left_0 bonus_ahead bonus_steps loop_ahead
""")
_SITUATION = names("""
    rack missing bag bag_low bag_empty pool idle bonus_earned in_bonus active next_rack rack_lead
    rack_ahead next_known next_known_chain best_known_chain laid_latest players refill_one
    penalty_lead rounds_left next_known_fits
""")
_ACTION_OF_VERSION_2 = names("place give take draw end") + _RACK + _TILE + _PLACING
_POSITION_OF_VERSION_2 = PHASES[:-1] + _RACK + _SITUATION
ACTION_FEATURES = _ACTION_OF_VERSION_2 + shapes.ACTION_FEATURES
POSITION_FEATURES = _POSITION_OF_VERSION_2 + shapes.POSITION_FEATURES
_ACTION = columns(ACTION_FEATURES)
_POSITION = columns(POSITION_FEATURES)
_IN_RACK = columns(_RACK)
_ROW = len(_ACTION_OF_VERSION_2)
_POSITION_SIZE = len(_POSITION_OF_VERSION_2)
_RACK_SIZE = len(_RACK)
EARLIER = {2: (_ROW, _POSITION_SIZE)}
_CELLS_BY_TILE = TILES * _ROW
_CELLS_BY_SLOT = SLOTS * _ROW


def vocabulary(game: object) -> tuple[str, ...]:
    """Return no names: nothing about a tile has to be learned by its name."""
    return ()


@compiled
def potential(state: Record, lookup: Array, seat: int) -> float:
    """For shaping: return minus the share of a full rack that lies outside the longest chain."""
    rack = rack_of(state, seat)
    return (chains.longest(rack, rack.all_slots) - len(rack.tiles)) / state.rack_size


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
    _describe_situation(position, state)
    _describe_known_tiles(position, state)

    # Many actions share most of their row, so those parts are worked out once: for the rack
    # with each pool tile, for the rack without each slot, and last for the rack as it is.
    rack = rack_of(state, state.to_move)
    by_tile = scratch(_CELLS_BY_TILE, np.float32)
    by_slot = scratch(_CELLS_BY_SLOT, np.float32)
    after_swap = scratch(SLOTS, np.int64)
    _describe_takes(by_tile, after_swap, state, mask, rack)
    _describe_slots(by_slot, after_swap, state, mask, rack)
    stride = as_int(_ROW)
    prospects.describe(state, mask, rack, by_slot[_ACTION.gaps :], by_tile[_ACTION.gaps :], stride)
    unchanged = by_slot[len(rack.tiles) * _ROW :]
    copy_entries(position[_POSITION.longest :], unchanged[_ACTION.longest :], _RACK_SIZE)

    actions = actions[: list_legal(mask, actions)]
    placements = 0
    for index, action in enumerate(actions):
        row = rows[index]
        if action < packed.take_action(state, 0):
            is_placement = action < packed.give_action(state, 0)
            placements += is_placement
            copy_entries(row, by_slot[packed.slot_of(state, action) * _ROW :], _ROW)
            row[_ACTION.place if is_placement else _ACTION.give] = 1
        elif action < packed.draw_action(state):
            copy_entries(row, by_tile[(action - packed.take_action(state, 0)) * _ROW :], _ROW)
        else:
            copy_entries(row, unchanged, _ROW)
            row[_ACTION.draw if action == packed.draw_action(state) else _ACTION.end] = 1
    if placements:
        _describe_placements(rows, actions[:placements], state, rack)
    if len(position) > _POSITION_SIZE:
        shapes.describe(state, rack, position[_POSITION_SIZE:], rows, stride, actions)
    return len(actions)


@compiled
def _describe_situation(out: Array, state: Record) -> None:
    count = state.rack_count[state.to_move]
    lead = lead_of(state, as_int(state.to_move))
    out[state.phase] = 1
    out[_POSITION.rack] = count / 5 - 1
    out[_POSITION.missing] = (state.rack_size - count) / 3
    out[_POSITION.bag] = state.bag_count / 30
    out[_POSITION.bag_low] = max(1 - state.bag_count / 10, 0)
    out[_POSITION.bag_empty] = state.bag_count == 0
    out[_POSITION.pool] = min(state.pool_count / 10, 3)
    out[_POSITION.idle] = state.idle / (turns.IDLE_TURNS_PER_PLAYER * state.players)
    out[_POSITION.bonus_earned] = state.bonus_earned
    out[_POSITION.in_bonus] = state.in_bonus
    out[_POSITION.active] = state.active
    out[_POSITION.rack_lead] = lead.rack / 4
    out[_POSITION.rack_ahead] = lead.rack > 0
    out[_POSITION.laid_latest] = lead.laid_last
    out[_POSITION.penalty_lead] = max(min(lead.penalties / 10, 3), -3)
    out[_POSITION.players] = (state.players - 2) / 2
    out[_POSITION.refill_one] = state.refill_one
    out[_POSITION.rounds_left] = min((state.rounds - state.round - 1) / 2, 2)


@compiled
def _describe_known_tiles(out: Array, state: Record) -> None:
    """What the other seats have taken from the pool, and still hold."""
    tiles = scratch(SLOTS, np.int8)
    for offset in range(1, state.players):
        rival = seat_after(state, state.to_move, offset)
        count = sets.list_tiles(sets.known_tiles(state, rival), tiles)
        known = analyse(state, tiles[:count], NO_TILE)
        longest = chains.longest(known, known.all_slots)
        out[_POSITION.best_known_chain] = max(out[_POSITION.best_known_chain], longest / 4)
        if offset == 1:
            out[_POSITION.next_rack] = state.rack_count[rival] / 5 - 1
            out[_POSITION.next_known] = count / 4
            out[_POSITION.next_known_chain] = longest / 4
            out[_POSITION.next_known_fits] = count_bits(known.fitting) / 4


@compiled
def _describe_takes(
    by_tile: Array, after_swap: Array, state: Record, mask: Array, rack: Rack
) -> None:
    """Write a row for each pool tile that may be taken.

    `after_swap[slot]` becomes the longest chain that a swap of that slot for a pool tile gives.
    """
    unseen = sets.unseen_tiles(state, as_int(state.to_move))
    pool = sets.pool_tiles(state)
    count = len(rack.tiles)
    lengths = scratch(SLOTS, np.int64)
    tiles = scratch(TILES, np.int8)
    fill(after_swap, 0)
    for tile in tiles[: sets.list_tiles(pool, tiles)]:
        may_take = mask[packed.take_action(state, tile)]
        if tile == state.given or not (may_take or chains.relatives_among(rack.tiles, tile)):
            continue
        larger = analyse(state, rack.tiles, tile)
        if may_take:
            row = by_tile[tile * _ROW : (tile + 1) * _ROW]
            fill(row, 0)
            row[_ACTION.take] = 1
            _describe_rack(row[_ACTION.longest :], larger, larger.all_slots, unseen, pool)
            _describe_tile(row, state, larger, count, unseen, pool)
        chains.longest_without_each(larger.chains, count, lengths)
        lengths[count] = count_bits(larger.chains[-1])
        for slot in range(count + 1):
            after_swap[slot] = max(after_swap[slot], lengths[slot])


@compiled
def _describe_slots(
    by_slot: Array, after_swap: Array, state: Record, mask: Array, rack: Rack
) -> None:
    """Write a row for the rack without each tile that can leave it, and one for all of it."""
    unseen = sets.unseen_tiles(state, as_int(state.to_move))
    pool = sets.pool_tiles(state)
    count = len(rack.tiles)
    fill(by_slot, 0)
    longest_now = chains.longest(rack, rack.all_slots)
    for slot in range(0 if turns.may_lay(state) else count, count + 1):
        is_whole_rack = slot == count
        may_leave = state.phase != CHAIN or load_32_flags(mask, packed.PLACEMENTS * slot) != 0
        if not (is_whole_rack or may_leave):
            continue
        row = by_slot[slot * _ROW :]
        slots = rack.all_slots & ~(1 << slot)
        longest = _describe_rack(row[_ACTION.longest :], rack, slots, unseen, pool)
        row[_ACTION.pool_gain] = max(after_swap[slot] - longest, 0) / 2
        row[_ACTION.pool_left_0] = after_swap[slot] > count_bits(slots)
        if not is_whole_rack:
            _describe_tile(row, state, rack, slot, unseen, pool)
            row[_ACTION.tile_loss] = (longest_now - longest) / 2


@compiled
def _describe_rack(out: Array, rack: Rack, slots: int, unseen: Tiles, pool: Tiles) -> int:
    """Write the `_CHAINING` features of `slots` but the last two. Return the longest chain."""
    size = count_bits(slots)
    longest = chains.longest(rack, slots)
    in_two_chains = chains.most_in_two_chains(rack.chains, slots, longest)
    startable = chains.longest_from(rack, slots, rack.fitting)
    at_ends = sets.related_to(rack.tiles, chains.longest_ends(rack, slots, longest))[0]
    related, bridges = sets.related_to(rack.tiles, slots)
    out[_IN_RACK.longest] = longest / 5 - 1
    out[_IN_RACK.left] = (size - longest) / 3
    out[_IN_RACK.left_0] = size == longest
    out[_IN_RACK.left_1] = size == longest + 1
    out[_IN_RACK.pair_left] = (size - in_two_chains) / 3
    out[_IN_RACK.pair_left_0] = size == in_two_chains
    out[_IN_RACK.fitting_left] = (size - startable) / 4
    out[_IN_RACK.fitting_left_0] = size == startable
    out[_IN_RACK.links] = chains.count_related_pairs(rack, slots) / 5 - 1
    out[_IN_RACK.loners] = chains.count_loners(rack, slots) / 2
    out[_IN_RACK.unseen_at_ends] = sets.count_common(at_ends, unseen) / 8
    out[_IN_RACK.pool_at_ends] = sets.count_common(at_ends, pool) / 3
    out[_IN_RACK.unseen_bridges] = sets.count_common(bridges, unseen) / 8
    out[_IN_RACK.unseen_kin] = sets.count_common(related, unseen) / 16
    return longest


@compiled
def _describe_tile(
    row: Array, state: Record, rack: Rack, slot: int, unseen: Tiles, pool: Tiles
) -> None:
    tile = rack.tiles[slot]
    known_to_rivals = 0
    for relative in range(8):
        holder = state.where[RELATIVES[tile, relative]] - KNOWN_ON_RACK
        known_to_rivals += 0 <= holder < MAX_SEATS and holder != state.to_move
    row[_ACTION.tile_links] = count_bits(rack.relatives[slot]) / 2
    row[_ACTION.tile_unseen] = sets.count_common(sets.relatives(tile), unseen) / 4
    row[_ACTION.tile_pool] = sets.count_common(sets.relatives(tile), pool) / 2
    row[_ACTION.tile_known] = known_to_rivals / 2
    row[_ACTION.tile_fits] = rack.fitting >> slot & 1


@compiled
def _describe_placements(rows: Array, actions: Array, state: Record, rack: Rack) -> None:
    """Add the `_PLACING` features to the rows of these actions."""
    board = draw_board(state)
    completing = scratch(SLOTS, np.int64)
    spare_runs = scratch(SLOTS, np.int64)
    _find_splits(rack, completing, spare_runs)
    seeks_bonus = not (state.in_bonus or state.bonus_earned)
    targets = scratch(MOST_TARGETS, np.int64)
    targets = targets[: reach.list_targets(state, rack, board, targets) if seeks_bonus else 0]
    steps_of = scratch(SLOTS, np.int64)
    charted_slot = -1
    loops = 0
    for index, action in enumerate(actions):
        row = rows[index]
        slot = packed.slot_of(state, action)
        cell = cell_of_placement(board, rack.tiles[slot], action)
        row[_ACTION.spare_run] = spare_runs[slot] / 2
        row[_ACTION.room] = free_sides(board, cell) / 3
        earns = touches(board, cell, rack.tiles[slot]) >= 2
        board.cells[cell] = rack.tiles[slot]
        _describe_next_step(row, state, rack, board, cell, slot, earns, completing[slot])
        if seeks_bonus and row[_ACTION.continues] and not earns:
            if charted_slot != slot:
                charted_slot = slot
                loops = reach.chart_chains(rack, slot, steps_of)
            _describe_way_to_bonus(row, board, cell, steps_of, loops, targets)
        board.cells[cell] = NO_TILE


@compiled
def _find_splits(rack: Rack, completing: Array, spare_runs: Array) -> None:
    """Look at the chains that begin at each slot.

    `completing` gets the next slots of those after which the rest is one chain; for a chain of
    one tile, that is the slot itself. `spare_runs` gets the length of the longest one that
    leaves a longest chain whole.
    """
    longest = count_bits(rack.chains[-1])
    fill(completing, 0)
    fill(spare_runs, 0)
    for chain in rack.chains:
        rest = rack.all_slots & ~chain
        completes = can_follow(rack, as_int(chain), rest)
        is_spare = count_bits(rest) >= longest and chains.longest(rack, rest) == longest
        starters = as_int(rack.ends[chain])
        while starters and (completes or is_spare):
            slot = lowest_bit(starters)
            starters &= starters - 1
            if completes:
                completing[slot] |= rack.ends[chain ^ 1 << slot] & rack.relatives[slot] or 1 << slot
            if is_spare:
                spare_runs[slot] = count_bits(chain)


@compiled
def _describe_next_step(
    row: Array,
    state: Record,
    rack: Rack,
    board: Board,
    cell: int,
    slot: int,
    earns: bool,
    completing: int,
) -> None:
    """What can follow the tile of `slot`, which lies in `cell`, and touches two if it `earns`."""
    following = earning = 0  # the slots that fit beside it, and those that touch two there
    candidates = rack.relatives[slot]
    while candidates:
        candidate = lowest_bit(candidates)
        candidates &= candidates - 1
        for side in range(4):
            touching = touches(board, beside(board, cell, side), rack.tiles[candidate])
            following |= (touching != MISFIT) << candidate
            earning |= (touching >= 2) << candidate
    rest = rack.all_slots & ~(1 << slot)
    chain = chains.longest_chain_from(rack, rest, following)
    may_earn = not state.in_bonus
    has_bonus = state.bonus_earned or (may_earn and earns)
    row[_ACTION.chain] = (1 + count_bits(chain)) / 4
    row[_ACTION.chain_left_0] = chain == rest
    row[_ACTION.chain_pair_left_0] = may_earn and completing & following != 0
    row[_ACTION.touches_two] = may_earn and earns and not state.bonus_earned
    row[_ACTION.continues] = following != 0
    row[_ACTION.bonus_next] = may_earn and not has_bonus and earning != 0
    row[_ACTION.bonus_pair_left_0] = has_bonus and completing & (following | 1 << slot) != 0
    row[_ACTION.bonus_next_pair_left_0] = may_earn and completing & earning != 0


@compiled
def _describe_way_to_bonus(
    row: Array, board: Board, cell: int, steps_of: Array, loops: int, targets: Array
) -> None:
    """How far the chains from the tile in `cell` are from a bonus, at the table or by a loop."""
    steps = reach.steps_to_bonus(board, cell, steps_of, targets)
    if not reach.has_room_for_loop(board, cell):
        loops = loops & ~1 if row[_ACTION.room] > 0 else 0  # only those that begin further on
    by_loop = steps == 0 and loops != 0
    if by_loop:
        steps = 3 + lowest_bit(loops)
    row[_ACTION.bonus_ahead] = steps > 0
    row[_ACTION.bonus_steps] = steps / 4
    row[_ACTION.loop_ahead] = by_loop
