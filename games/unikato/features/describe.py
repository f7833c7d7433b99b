"""Unikato's action features: facts about the rack and the table after each legal action."""

from typing import NamedTuple

import numpy as np

from ....encoding.feature_names import columns
from ....rules.common import fill, seat_after
from ....rules.compiler import Array, Record, as_int, compiled, compiled_inline
from ....rules.machine import copy_entries, count_bits, load_32_flags, lowest_bit, scratch
from ..rules import packed as core
from ..rules import turns
from ..rules.state import CHAIN, IN_POOL, KNOWN_ON_RACK, MAX_SEATS, OVER, PHASES
from ..rules.table import NO_TILE, RELATIVES, TILES
from . import chains as graph
from . import names, prospects, reach, sets, shapes
from .board import BOARD_CELLS, MISFIT, beside, draw_board, touches
from .chains import SETS, SLOTS, Rack
from .reach import TARGETS
from .sets import Tiles

VERSION = 3

# Weights know the features by these names, in which "links" and "kin" stand for relatives.
# What a rack promises. "Left" is the number of tiles that the chain or chains leave out.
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
_ACTION = names("place give take draw end") + _RACK + _TILE + _PLACING
_POSITION: tuple[str, ...] = PHASES[:-1] + _RACK + _SITUATION
_A, _P, _R = columns(_ACTION), columns(_POSITION), columns(_RACK)
_ROW, _POSITION_SIZE, _RACK_FEATURES = len(_ACTION), len(_POSITION), len(_RACK)
ACTION_FEATURES = _ACTION + shapes.ACTION_FEATURES
POSITION_FEATURES = _POSITION + shapes.POSITION_FEATURES
EARLIER = {2: (_ROW, _POSITION_SIZE)}
_TILE_CELLS, _SLOT_CELLS = TILES * _ROW, SLOTS * _ROW
CONTEXT = 0


class Spot(NamedTuple):
    """A cell of the board that `draw_board` filled."""

    board: Array
    width: int
    cell: int


def vocabulary(game: object) -> tuple[str, ...]:
    """Nothing about a tile has to be learned by name."""
    return ()


@compiled
def _describe_rack(out: Array, rack: Rack, slots: int, unseen: Tiles, pool: Tiles) -> int:
    """Write the `_RACK` features of `slots`, up to the pool's gain; returns the longest chain."""
    tiles, relatives, ends, chains, fitting = rack
    size = count_bits(slots)
    longest = count_bits(graph.longest_within(chains, slots))
    tips = graph.longest_ends(chains, ends, slots, longest)
    pair = graph.best_pair(chains, slots, longest)
    startable = count_bits(graph.longest_from(chains, ends, slots, fitting))
    related, bridges = sets.count_relatives(tiles, slots, unseen)
    out[_R.longest] = longest / 5 - 1
    out[_R.left] = (size - longest) / 3
    out[_R.left_0], out[_R.left_1] = size == longest, size == longest + 1
    out[_R.pair_left], out[_R.pair_left_0] = (size - pair) / 3, size == pair
    out[_R.fitting_left], out[_R.fitting_left_0] = (size - startable) / 4, size == startable
    out[_R.links] = graph.count_related_pairs(relatives, slots) / 5 - 1
    out[_R.loners] = count_bits(slots & ~graph.relatives_of(relatives, slots)) / 2
    out[_R.unseen_at_ends] = sets.count_relatives(tiles, tips, unseen)[0] / 8
    out[_R.pool_at_ends] = sets.count_relatives(tiles, tips, pool)[0] / 3
    out[_R.unseen_bridges], out[_R.unseen_kin] = bridges / 8, related / 16
    return longest


@compiled
def _describe_tile(
    row: Array, state: Record, tile: int, relatives: int, unseen: Tiles, pool: Tiles
) -> None:
    known = 0
    for relative in range(8):
        holder = state.where[RELATIVES[tile, relative]] - KNOWN_ON_RACK
        known += 0 <= holder < MAX_SEATS and holder != state.to_move
    row[_A.tile_links] = count_bits(relatives) / 2
    row[_A.tile_unseen] = sets.size(sets.both(sets.relatives(tile), unseen)) / 4
    row[_A.tile_pool] = sets.size(sets.both(sets.relatives(tile), pool)) / 2
    row[_A.tile_known] = known / 2
    row[_A.tile_fits] = graph.fits_table(state, tile)


@compiled
def _describe_situation(out: Array, state: Record, ends: Array, buffer: Array) -> None:
    """The position's features beyond the own rack: the other seats, the bag and the turn."""
    seat, tiles, relatives = state.to_move, scratch(SLOTS, np.int8), scratch(SLOTS, np.int64)
    count = state.rack_count[seat]
    fewest, least_penalty, latest, best_known = 99, 9999, 0, 0
    for offset in range(1, state.players):
        other, known = seat_after(state, seat, offset), as_int(0)
        fewest = min(fewest, state.rack_count[other])
        least_penalty = min(least_penalty, state.penalties[other])
        latest = max(latest, state.laid_at[other])
        for tile in state.rack[other][: state.rack_count[other]]:
            tiles[known] = tile
            known += state.where[tile] == KNOWN_ON_RACK + other
        graph.relate(tiles, known, relatives)
        chains = graph.find_chains(relatives, known, ends, buffer)
        longest = count_bits(chains[-1]) if known else 0
        graph.forget_chains(ends, chains)
        best_known = max(best_known, longest)
        if offset == 1:
            out[_P.next_rack] = state.rack_count[other] / 5 - 1
            out[_P.next_known], out[_P.next_known_chain] = known / 4, longest / 4
            out[_P.next_known_fits] = count_bits(graph.fitting_slots(state, tiles, known)) / 4
    out[state.phase] = 1
    out[_P.rack], out[_P.missing] = count / 5 - 1, (state.rack_size - count) / 3
    out[_P.bag], out[_P.bag_empty] = state.bag_count / 30, state.bag_count == 0
    out[_P.bag_low] = max(1 - state.bag_count / 10, 0)
    out[_P.pool] = min(state.pool_count / 10, 3)
    out[_P.idle] = state.idle / (turns.IDLE_TURNS_PER_PLAYER * state.players)
    out[_P.bonus_earned], out[_P.in_bonus] = state.bonus_earned, state.in_bonus
    out[_P.active] = state.active
    out[_P.rack_lead], out[_P.rack_ahead] = (fewest - count) / 4, count < fewest
    out[_P.best_known_chain], out[_P.laid_latest] = best_known / 4, state.laid_at[seat] > latest
    out[_P.players], out[_P.refill_one] = (state.players - 2) / 2, state.refill_one
    out[_P.penalty_lead] = max(min((least_penalty - state.penalties[seat]) / 10, 3), -3)
    out[_P.rounds_left] = min((state.rounds - state.round - 1) / 2, 2)


@compiled
def _describe_placement(
    row: Array, spot: Spot, state: Record, slot: int, rack: Rack, completing: Array
) -> None:
    """One step ahead on the table. `completing[next]`: going on there leaves just one chain."""
    (board, width, cell), (tiles, relatives, ends, chains, _) = spot, rack
    rest = ((1 << state.rack_count[state.to_move]) - 1) & ~(1 << slot)
    connects = touches(board, width, cell, tiles[slot]) >= 2
    board[cell] = tiles[slot]
    room = fitting = connecting = 0
    for side in range(4):
        onward = beside(width, cell, side)
        room += board[onward] == NO_TILE and reach.count_neighbours(board, width, onward) == 1
        candidates = relatives[slot]
        while candidates:
            touching = touches(board, width, onward, tiles[lowest_bit(candidates)])
            fitting |= candidates & -candidates if touching != MISFIT else 0
            connecting |= candidates & -candidates if touching >= 2 else 0
            candidates &= candidates - 1
    board[cell] = NO_TILE
    chain = graph.longest_from(chains, ends, rest, fitting)
    may_earn = not state.in_bonus
    has_bonus = state.bonus_earned or (may_earn and connects)
    row[_A.chain], row[_A.chain_left_0] = (1 + count_bits(chain)) / 4, chain == rest
    row[_A.chain_pair_left_0] = may_earn and completing[slot] & fitting != 0
    row[_A.touches_two] = may_earn and connects and not state.bonus_earned
    row[_A.room], row[_A.continues] = room / 3, fitting != 0
    row[_A.bonus_next] = may_earn and not has_bonus and connecting != 0
    row[_A.bonus_pair_left_0] = has_bonus and completing[slot] & (fitting | 1 << slot) != 0
    row[_A.bonus_next_pair_left_0] = may_earn and completing[slot] & connecting != 0


@compiled
def _describe_splits(by_slot: Array, completing: Array, rack: Rack, count: int) -> None:
    """For chains that begin at each slot: whether the rest chains too, and what can be spared."""
    _, relatives, ends, chains, fitting = rack
    everything, longest = (1 << count) - 1, count_bits(chains[-1])
    fill(completing, 0)
    for chain in chains:
        rest, first = everything & ~chain, as_int(ends[chain])
        completes = ends[rest] & (fitting | graph.relatives_of(relatives, as_int(chain))) != 0
        spare = count_bits(rest) >= longest
        spare = spare and count_bits(graph.longest_within(chains, rest)) == longest
        while first and (completes or spare):
            slot = lowest_bit(first)
            if completes:
                completing[slot] |= ends[chain ^ 1 << slot] & relatives[slot] or 1 << slot
            if spare:
                by_slot[slot * _ROW + _A.spare_run] = count_bits(chain) / 2
            first &= first - 1


@compiled
def _chart(rack: Rack, count: int, slot: int, places: Array) -> int:
    """`places_in_chain` for the chains from `slot` that leave a chain, or else the longest."""
    _, relatives, ends, chains, _ = rack
    everything = (1 << count) - 1
    longest = count_bits(graph.longest_from(chains, ends, everything, 1 << slot))
    chosen, found = scratch(SETS, np.uint16), 0
    for by_length in (False, True):
        for chain in chains:
            wanted = count_bits(chain) == longest if by_length else ends[everything & ~chain] != 0
            chosen[found] = chain
            found += wanted and ends[chain] >> slot & 1
        if found:
            break
    return reach.places_in_chain(relatives, ends, chosen[:found], slot, places)


@compiled
def _describe_takes(
    by_tile: Array, with_pool: Array, state: Record, mask: Array, rack: Rack
) -> None:
    """Try each pool tile beside the rack, for a row about taking it. `with_pool[slot]` becomes the
    longest chain that a swap of that slot offers. `rack.chains` is just room to list chains in."""
    tiles, relatives, ends, buffer, fitting = rack
    unseen, pool = sets.unseen_tiles(state), sets.pool_tiles(state)
    count, lengths = as_int(state.rack_count[state.to_move]), scratch(SLOTS, np.int64)
    fill(with_pool, 0)
    for tile in range(TILES):
        if state.where[tile] != IN_POOL or tile == state.given:
            continue
        takeable = mask[core.take_action(state, tile)]
        related = graph.add_guest(tiles, relatives, count, tile)
        if not (related or takeable):
            continue
        chains = graph.find_chains(relatives, count + 1, ends, buffer)
        if takeable:
            row = by_tile[tile * _ROW : (tile + 1) * _ROW]
            fill(row, 0)
            row[_A.take] = 1
            guest_fits = as_int(graph.fits_table(state, tile)) << count
            larger = Rack(tiles, relatives, ends, chains, fitting | guest_fits)
            _describe_rack(row[_A.longest :], larger, (2 << count) - 1, unseen, pool)
            _describe_tile(row, state, tile, related, unseen, pool)
        graph.longest_without_each(chains, count, lengths)
        lengths[count] = count_bits(chains[-1])
        for slot in range(count + 1):
            with_pool[slot] = max(with_pool[slot], lengths[slot])
        graph.forget_chains(ends, chains)
    graph.remove_guest(relatives, count)


@compiled
def _describe_slots(
    by_slot: Array, with_pool: Array, state: Record, mask: Array, rack: Rack
) -> None:
    """A row for the rack without each tile, and a last one for all of it."""
    unseen, pool = sets.unseen_tiles(state), sets.pool_tiles(state)
    count = as_int(state.rack_count[state.to_move])
    everything = (1 << count) - 1
    fill(by_slot, 0)
    whole = count_bits(graph.longest_within(rack.chains, everything))
    for slot in range(0 if turns.may_lay(state) else count, count + 1):
        if state.phase == CHAIN and slot < count and not _may_place(mask, slot):
            continue
        row, slots = by_slot[slot * _ROW : (slot + 1) * _ROW], everything & ~(1 << slot)
        longest = _describe_rack(row[_A.longest :], rack, slots, unseen, pool)
        row[_A.pool_gain] = max(with_pool[slot] - longest, 0) / 2
        row[_A.pool_left_0] = with_pool[slot] > count_bits(slots)
        if slot < count:
            _describe_tile(row, state, as_int(rack.tiles[slot]), rack.relatives[slot], unseen, pool)
            row[_A.tile_loss] = (whole - longest) / 2


@compiled
def _describe_bonus(
    row: Array, spot: Spot, tile: int, places: Array, loops: int, targets: Array
) -> None:
    """How far the chains from a placement are from a bonus, at the table or by a loop."""
    board, width, cell = spot
    board[cell] = tile
    steps = reach.steps_to_bonus(board, width, cell, places, targets)
    loops_here = loops & 1 != 0 and reach.has_room_for_loop(board, width, cell)
    board[cell] = NO_TILE
    by_loop = not steps and (loops_here or (loops > 1 and row[_A.room] > 0))
    steps = 3 + lowest_bit(loops if loops_here else loops & ~1) if by_loop else steps
    row[_A.bonus_ahead], row[_A.bonus_steps], row[_A.loop_ahead] = steps > 0, steps / 4, by_loop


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
    """Write the position's features, and a row and a number per legal action; returns how many."""
    fill(position, 0)
    if state.phase == OVER:
        return 0
    count = as_int(state.rack_count[state.to_move])
    tiles, relatives = scratch(SLOTS, np.int8), scratch(SLOTS, np.int64)
    ends, buffer = scratch(SETS, np.uint16), scratch(SETS, np.uint16)
    fill(ends[: 2 << state.rack_size], 0)
    _describe_situation(position, state, ends, buffer)
    copy_entries(tiles, state.rack[state.to_move], count)
    graph.relate(tiles, count, relatives)
    fitting = graph.fitting_slots(state, tiles, count)

    by_tile, by_slot = scratch(_TILE_CELLS, np.float32), scratch(_SLOT_CELLS, np.float32)
    with_pool = scratch(SLOTS, np.int64)
    _describe_takes(by_tile, with_pool, state, mask, Rack(tiles, relatives, ends, buffer, fitting))
    rack = Rack(tiles, relatives, ends, graph.find_chains(relatives, count, ends, buffer), fitting)
    _describe_slots(by_slot, with_pool, state, mask, rack)
    prospects.describe(state, mask, rack, by_slot[_A.gaps :], by_tile[_A.gaps :], as_int(_ROW))
    unchanged = by_slot[count * _ROW : (count + 1) * _ROW]
    copy_entries(position[_P.longest :], unchanged[_A.longest :], _RACK_FEATURES)

    board, spots = scratch(BOARD_CELLS, np.int8), scratch(TILES, np.int16)
    completing, width = scratch(SLOTS, np.int64), 0
    if turns.may_lay(state) and count:
        width = draw_board(state, board, spots)
        _describe_splits(by_slot, completing, rack, count)
    targets, places = scratch(TARGETS, np.int64), scratch(SLOTS, np.int64)
    seeks_bonus = width > 0 and not (state.in_bonus or state.bonus_earned)
    found = reach.list_targets(state, tiles, count * seeks_bonus, spots, width, targets)
    charted, loops = -1, 0
    written = 0
    for action in range(len(mask)):
        if not mask[action]:
            continue
        row = rows[written]
        actions[written] = action
        written += 1
        if action < core.give_action(state, 0):
            slot = action >> 5
            copy_entries(row, by_slot[slot * _ROW :], _ROW)
            row[_A.place] = 1
            cell = beside(width, spots[RELATIVES[tiles[slot], action >> 2 & 7]], action & 3)
            spot = Spot(board, width, cell)
            _describe_placement(row, spot, state, slot, rack, completing)
            if seeks_bonus and row[_A.continues] and not row[_A.touches_two]:
                if charted != slot:
                    charted, loops = slot, _chart(rack, count, slot, places)
                _describe_bonus(row, spot, tiles[slot], places, loops, targets[:found])
        elif action < core.take_action(state, 0):
            copy_entries(row, by_slot[(action - core.give_action(state, 0)) * _ROW :], _ROW)
            row[_A.give], row[_A.spare_run] = 1, 0
        elif action < core.draw_action(state):
            copy_entries(row, by_tile[(action - core.take_action(state, 0)) * _ROW :], _ROW)
        else:
            copy_entries(row, unchanged, _ROW)
            row[_A.draw if action == core.draw_action(state) else _A.end] = 1
    if len(position) > _POSITION_SIZE:
        shapes.describe(state, position[_POSITION_SIZE:], rows, as_int(_ROW), actions[:written])
    return written


@compiled_inline
def _may_place(mask: Array, slot: int) -> bool:
    return load_32_flags(mask, core.PLACEMENTS * slot) != 0


@compiled
def potential(state: Record, lookup: Array, seat: int) -> float:
    """For shaping: minus the share of a full rack that lies outside the longest chain."""
    count, relatives = as_int(state.rack_count[seat]), scratch(SLOTS, np.int64)
    ends, buffer = scratch(SETS, np.uint16), scratch(SETS, np.uint16)
    fill(ends[: 1 << count], 0)
    graph.relate(state.rack[seat], count, relatives)
    chains = graph.find_chains(relatives, count, ends, buffer)
    return (count_bits(graph.longest_within(chains, -1)) - count) / state.rack_size
