"""How each seat stands, for one who sees all racks, but not the order of the bag."""

import numpy as np

from ....encoding.feature_names import columns
from ....rules.common import fill
from ....rules.compiler import Array, Record, as_int, compiled
from ....rules.machine import copy_entries, count_bits, scratch
from ..agents.planner import NO_PLAN, go_out
from ..features import chains as graph
from ..features import names, routes, sets
from ..features.chains import SETS, SLOTS
from ..features.outs import find_outs
from ..features.routes import RING_WORDS, STEP_CELLS, Survey
from ..features.sets import Tiles
from ..rules import packed as core
from ..rules import turns
from ..rules.state import IN_BAG, IN_POOL, MAX_SEATS, OVER, PHASES, TURN

# Of the fillers and the outs of `features.prospects`: where they lie.
_WHERE = names("bag wait pool pools spare kept contested")
STANDING = PHASES[:-1] + names("""
    waits bonus_earned in_bonus rack missing rack_lead laid_latest penalty_lead rounds_left
    bag bag_low bag_empty pool table idle players refill_one rack_size
    left left_0 left_1 pair_left fitting_left links loners goes_out
    gaps gaps_0 gaps_1 gaps_2 gaps_3 routes near_routes spare spare_fits
""")
STANDING += tuple(f"{kind}_{where}" for kind in ("fillers", "outs") for where in _WHERE)
HABITS = names("turns place give take draw broken")
_AT, _IN, _HABIT = columns(STANDING), columns(_WHERE), columns(HABITS)

_SIZE = len(STANDING)
_FILLERS, _OUTS, _SPARE, _KEPT = range(4)  # the sets of tiles that are noted for each seat
_SET_WORDS = 2 * 4 * MAX_SEATS
_RACKS = SLOTS + 1
_RACK_WORDS = 2 * _RACKS
_PLANNING_TRIES = 1000
_MOST_GAPS_WITH_OUTS = 2


@compiled
def describe_all(states: Array, changed: Array, out: Array) -> None:
    """Write states x seats x `STANDING` to `out`, which holds zeros.

    Unless `changed` names every seat (-1), a state differs from the one before it only in what
    that seat has drawn.
    """
    rings, noted = scratch(RING_WORDS, np.int64), scratch(_SET_WORDS, np.int64)
    ends = scratch(SETS, np.uint16)
    fill(ends, 0)
    for row in range(len(states)):
        state = states[row]
        if state.phase == OVER:
            continue
        if changed[row] < 0:
            routes.measure_table(state, rings)
            fill(noted, 0)
        bag, pool = sets.tiles_in(state, as_int(0), as_int(IN_BAG)), sets.pool_tiles(state)
        for seat in range(state.players):
            if changed[row] >= 0 and changed[row] != seat:
                copy_entries(out[row, seat], out[row - 1, seat], _SIZE)
                continue
            _describe_situation(out[row, seat], state, seat)
            _describe_rack(out[row, seat], state, seat, ends)
            _describe_routes(out[row, seat], state, seat, rings, noted)
        for seat in range(state.players):
            _locate(out[row, seat, _AT.fillers_bag :], noted, seat, as_int(_FILLERS), bag, pool)
            _locate(out[row, seat, _AT.outs_bag :], noted, seat, as_int(_OUTS), bag, pool)


@compiled
def _describe_situation(out: Array, state: Record, seat: int) -> None:
    fewest, least_penalty, latest, count = 99, 9999, 0, state.rack_count[seat]
    for other in range(state.players):
        if other != seat:
            fewest = min(fewest, state.rack_count[other])
            least_penalty = min(least_penalty, state.penalties[other])
            latest = max(latest, state.laid_at[other])
    if seat == state.to_move:
        out[state.phase] = 1
        out[_AT.bonus_earned], out[_AT.in_bonus] = state.bonus_earned, state.in_bonus
    out[_AT.waits] = (seat - state.to_move + state.players) % state.players / 2
    out[_AT.rack], out[_AT.missing] = count / 5 - 1, (state.rack_size - count) / 3
    out[_AT.rack_lead], out[_AT.laid_latest] = (fewest - count) / 4, state.laid_at[seat] > latest
    out[_AT.penalty_lead] = max(min((least_penalty - state.penalties[seat]) / 10, 3), -3)
    out[_AT.rounds_left] = min((state.rounds - state.round - 1) / 2, 2)
    out[_AT.bag], out[_AT.bag_empty] = state.bag_count / 30, state.bag_count == 0
    out[_AT.bag_low], out[_AT.table] = max(1 - state.bag_count / 10, 0), state.table_count / 30
    out[_AT.pool] = min(state.pool_count / 10, 3)
    out[_AT.idle] = state.idle / (turns.IDLE_TURNS_PER_PLAYER * state.players)
    out[_AT.players], out[_AT.refill_one] = (state.players - 2) / 2, state.refill_one
    out[_AT.rack_size] = (state.rack_size - 10) / 5


@compiled
def _describe_rack(out: Array, state: Record, seat: int, ends: Array) -> None:
    tiles, count = state.rack[seat], as_int(state.rack_count[seat])
    relatives, everything = scratch(SLOTS, np.int64), (1 << count) - 1
    graph.relate(tiles, count, relatives)
    chains = graph.find_chains(relatives, count, ends, scratch(SETS, np.uint16))
    longest = count_bits(graph.longest_within(chains, everything))
    pair, fitting = (
        graph.best_pair(chains, everything, longest),
        graph.fitting_slots(state, tiles, count),
    )
    out[_AT.left], out[_AT.pair_left] = (count - longest) / 3, (count - pair) / 3
    out[_AT.left_0], out[_AT.left_1] = count == longest, count == longest + 1
    startable = count_bits(graph.longest_from(chains, ends, everything, fitting))
    out[_AT.fitting_left] = (count - startable) / 4
    out[_AT.links] = graph.count_related_pairs(relatives, everything) / 5 - 1
    out[_AT.loners] = count_bits(everything & ~graph.relatives_of(relatives, everything)) / 2
    if count and pair == count:
        out[_AT.goes_out] = _could_go_out(state, seat, relatives, ends, chains)
    graph.forget_chains(ends, chains)


@compiled
def _could_go_out(state: Record, seat: int, relatives: Array, ends: Array, chains: Array) -> bool:
    """A seat that waits is asked as if its turn began now."""
    turn = state.to_move, state.phase, state.bonus_earned, state.in_bonus
    if seat != state.to_move:
        state.to_move, state.phase = seat, TURN
        state.bonus_earned = state.in_bonus = False
    plan = go_out(state, relatives, ends, chains, as_int(_PLANNING_TRIES))
    state.to_move, state.phase, state.bonus_earned, state.in_bonus = turn
    return plan != NO_PLAN


@compiled
def _describe_routes(out: Array, state: Record, seat: int, rings: Array, noted: Array) -> None:
    tiles, count = state.rack[seat], as_int(state.rack_count[seat])
    receiving = seat == state.to_move and not turns.may_lay(state)
    refilled = state.bag_count > 0 and not state.refill_one
    length = as_int(state.rack_size) if refilled else count + receiving
    free = sets.tiles_in(state, as_int(IN_POOL), as_int(127))
    free = sets.either(free, sets.tiles_in(state, as_int(0), as_int(IN_BAG)))
    for slot in range(count):
        free = sets.without(free, tiles[slot])
    steps, fillers = scratch(STEP_CELLS, np.uint8), scratch(_RACK_WORDS, np.int64)
    found = Survey(scratch(_RACKS, np.int64), scratch(_RACKS, np.int64), fillers)
    fill(steps, 0)
    for slot in range(count):
        routes.measure_slot(tiles, slot, rings, free, steps)
    gaps = length - routes.survey(tiles, count, length, rings, steps, found)
    out[_AT.gaps] = gaps / 2 - 1
    if gaps <= 3:
        out[_AT.gaps_0 + gaps] = 1
    out[_AT.routes] = np.log2(np.float32(1 + found.best[count])) / 3
    out[_AT.near_routes] = np.log2(np.float32(1 + found.near[count])) / 5

    relatives, outs = scratch(SLOTS, np.int64), scratch(_RACK_WORDS, np.int64)
    fits = sets.get(rings, 1)
    graph.relate(tiles, count, relatives)
    fill(outs, 0)
    if gaps <= _MOST_GAPS_WITH_OUTS:
        find_outs(tiles, relatives, count, length, fits, free, outs)
    sets.put(noted, 4 * seat + _SPARE, sets.NONE)
    sets.put(noted, 4 * seat + _KEPT, sets.NONE)
    sets.put(noted, 4 * seat + _FILLERS, sets.get(fillers, count))
    sets.put(noted, 4 * seat + _OUTS, sets.get(outs, count))
    for slot in range(count):
        is_spare = found.best[slot] > 0
        sets.add(noted, 4 * seat + (_SPARE if is_spare else _KEPT), sets.only(tiles[slot]))
        out[_AT.spare] += is_spare / 4
        out[_AT.spare_fits] += (is_spare and sets.holds(fits, tiles[slot])) / 3


@compiled
def _locate(out: Array, noted: Array, seat: int, kind: int, bag: Tiles, pool: Tiles) -> None:
    wanted, spare, kept, sought = sets.get(noted, 4 * seat + kind), sets.NONE, sets.NONE, sets.NONE
    for other in range(MAX_SEATS):
        if other != seat:
            spare = sets.either(spare, sets.get(noted, 4 * other + _SPARE))
            kept = sets.either(kept, sets.get(noted, 4 * other + _KEPT))
            sought = sets.either(sought, sets.get(noted, 4 * other + _FILLERS))
    hoped, offered = sets.size(sets.both(wanted, bag)), sets.both(wanted, pool)
    out[_IN.bag], out[_IN.wait] = 3 * hoped / max(sets.size(bag), 1), hoped / (3 + hoped)
    out[_IN.pool], out[_IN.pools] = sets.size(offered) > 0, min(sets.size(offered) / 2, 2)
    out[_IN.spare] = min(sets.size(sets.both(wanted, spare)) / 2, 2)
    out[_IN.kept] = min(sets.size(sets.both(wanted, kept)) / 2, 2)
    out[_IN.contested] = min(sets.size(sets.both(offered, sought)) / 2, 2)


@compiled
def count_habits(states: Array, actions: Array, out: Array) -> None:
    """Write states x `HABITS` to `out`, which holds zeros: what each action says of its player."""
    relatives, ends = scratch(SLOTS, np.int64), scratch(SETS, np.uint16)
    fill(ends, 0)
    for row in range(len(states)):
        state, action = states[row], actions[row]
        out[row, _HABIT.turns] = state.phase == TURN
        if action >= core.take_action(state, 0):
            out[row, _HABIT.take] = action < core.draw_action(state)
            out[row, _HABIT.draw] = action == core.draw_action(state)
            continue
        lays = action < core.give_action(state, 0)
        out[row, _HABIT.place if lays else _HABIT.give] = 1
        slot = action // core.PLACEMENTS if lays else action - core.give_action(state, 0)
        count = as_int(state.rack_count[state.to_move])
        graph.relate(state.rack[state.to_move], count, relatives)
        chains = graph.find_chains(relatives, count, ends, scratch(SETS, np.uint16))
        rest = graph.longest_within(chains, ~(1 << slot))
        out[row, _HABIT.broken] = count_bits(chains[-1]) - count_bits(rest)
        graph.forget_chains(ends, chains)
