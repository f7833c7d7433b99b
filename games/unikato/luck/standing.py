"""How each seat stands, for one who sees all racks, but not the order of the bag."""

import numpy as np

from ....encoding.feature_names import columns
from ....rules.common import fill
from ....rules.compiler import Array, Record, as_int, compiled
from ....rules.machine import copy_entries, scratch
from ..analysis import chains, routes, sets
from ..analysis.chains import Rack, rack_of
from ..analysis.outs import find_outs
from ..analysis.planner import NO_PLAN, go_out, playable_slots
from ..analysis.rivals import lead_of
from ..analysis.routes import RACK_WORDS, RING_WORDS
from ..analysis.sets import Tiles
from ..features import names
from ..features.prospects import MOST_GAPS_WITH_OUTS
from ..rules import packed, turns
from ..rules.state import IN_BAG, MAX_SEATS, ON_TABLE, OVER, PHASES, TURN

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
_AT = columns(STANDING)
_IN = columns(_WHERE)
_HABIT = columns(HABITS)
_SIZE = len(STANDING)

# The sets of tiles that are noted for each seat. A rack tile is spare if a best route lacks it.
_FILLERS, _OUTS, _SPARE, _KEPT = range(4)
_NOTED_WORDS = 2 * 4 * MAX_SEATS
_PLANNING_TRIES = 1000
EVERY_SEAT = -1


@compiled
def describe_all(states: Array, changed: Array, out: Array) -> None:
    """Write states x seats x `STANDING` to `out`, which holds zeros.

    Where `changed` names a seat, and not EVERY_SEAT, a state differs from the one before it only
    in what that seat has drawn.
    """
    rings = scratch(RING_WORDS, np.int64)
    noted = scratch(_NOTED_WORDS, np.int64)
    for row in range(len(states)):
        state = states[row]
        if state.phase == OVER:
            continue
        if changed[row] == EVERY_SEAT:
            routes.measure_table(state, rings)
            fill(noted, 0)
        for seat in range(state.players):
            if changed[row] == EVERY_SEAT or changed[row] == seat:
                rack = rack_of(state, seat)
                _describe_situation(out[row, seat], state, seat)
                _describe_rack(out[row, seat], state, seat, rack)
                _describe_routes(out[row, seat], state, seat, rack, rings, noted)
            else:
                copy_entries(out[row, seat], out[row - 1, seat], _SIZE)
        bag = sets.tiles_in(state, as_int(IN_BAG))
        pool = sets.pool_tiles(state)
        for seat in range(state.players):
            _locate(out[row, seat, _AT.fillers_bag :], noted, seat, as_int(_FILLERS), bag, pool)
            _locate(out[row, seat, _AT.outs_bag :], noted, seat, as_int(_OUTS), bag, pool)


@compiled
def _describe_situation(out: Array, state: Record, seat: int) -> None:
    count = state.rack_count[seat]
    lead = lead_of(state, seat)
    if seat == state.to_move:
        out[state.phase] = 1
        out[_AT.bonus_earned] = state.bonus_earned
        out[_AT.in_bonus] = state.in_bonus
    out[_AT.waits] = (seat - state.to_move + state.players) % state.players / 2
    out[_AT.rack] = count / 5 - 1
    out[_AT.missing] = (state.rack_size - count) / 3
    out[_AT.rack_lead] = lead.rack / 4
    out[_AT.laid_latest] = lead.laid_last
    out[_AT.penalty_lead] = max(min(lead.penalties / 10, 3), -3)
    out[_AT.rounds_left] = min((state.rounds - state.round - 1) / 2, 2)
    out[_AT.bag] = state.bag_count / 30
    out[_AT.bag_empty] = state.bag_count == 0
    out[_AT.bag_low] = max(1 - state.bag_count / 10, 0)
    out[_AT.table] = state.table_count / 30
    out[_AT.pool] = min(state.pool_count / 10, 3)
    out[_AT.idle] = state.idle / (turns.IDLE_TURNS_PER_PLAYER * state.players)
    out[_AT.players] = (state.players - 2) / 2
    out[_AT.refill_one] = state.refill_one
    out[_AT.rack_size] = (state.rack_size - 10) / 5


@compiled
def _describe_rack(out: Array, state: Record, seat: int, rack: Rack) -> None:
    count = len(rack.tiles)
    longest = chains.longest(rack, rack.all_slots)
    in_two_chains = chains.most_in_two_chains(rack.chains, rack.all_slots, longest)
    out[_AT.left] = (count - longest) / 3
    out[_AT.pair_left] = (count - in_two_chains) / 3
    out[_AT.left_0] = count == longest
    out[_AT.left_1] = count == longest + 1
    out[_AT.fitting_left] = (count - chains.longest_from(rack, rack.all_slots, rack.fitting)) / 4
    out[_AT.links] = chains.count_related_pairs(rack, rack.all_slots) / 5 - 1
    out[_AT.loners] = chains.count_loners(rack, rack.all_slots) / 2
    if count and in_two_chains == count:
        out[_AT.goes_out] = _could_go_out(state, seat, rack)


@compiled
def _could_go_out(state: Record, seat: int, rack: Rack) -> bool:
    """A seat that waits is asked as if its turn began now."""
    turn = state.to_move, state.phase, state.bonus_earned, state.in_bonus
    if seat != state.to_move:
        state.to_move = seat
        state.phase = TURN
        state.bonus_earned = state.in_bonus = False
    plan = go_out(state, rack, playable_slots(state), as_int(_PLANNING_TRIES))
    state.to_move, state.phase, state.bonus_earned, state.in_bonus = turn
    return plan != NO_PLAN


@compiled
def _describe_routes(
    out: Array, state: Record, seat: int, rack: Rack, rings: Array, noted: Array
) -> None:
    count = len(rack.tiles)
    length = routes.route_length(state, count, seat == state.to_move and not turns.may_lay(state))
    held = sets.tiles_of(rack.tiles, rack.all_slots)
    free = sets.minus(sets.ALL, sets.either(held, sets.tiles_in(state, as_int(ON_TABLE))))
    survey = routes.survey(rack.tiles, length, rings, free)
    out[_AT.gaps] = survey.gaps / 2 - 1
    if survey.gaps <= 3:
        out[_AT.gaps_0 + survey.gaps] = 1
    out[_AT.routes] = np.log2(np.float32(1 + survey.best[count])) / 3
    out[_AT.near_routes] = np.log2(np.float32(1 + survey.near[count])) / 5

    outs = scratch(RACK_WORDS, np.int64)
    fill(outs, 0)
    if survey.gaps <= MOST_GAPS_WITH_OUTS:
        find_outs(rack.tiles, length, sets.get(rings, 1), free, outs)
    spare = 0
    for slot in range(count):
        if survey.best[slot] > 0:
            spare |= 1 << slot
            out[_AT.spare] += 1 / 4
            out[_AT.spare_fits] += (rack.fitting >> slot & 1) / 3
    sets.put(noted, 4 * seat + _FILLERS, sets.get(survey.fillers, count))
    sets.put(noted, 4 * seat + _OUTS, sets.get(outs, count))
    sets.put(noted, 4 * seat + _SPARE, sets.tiles_of(rack.tiles, spare))
    sets.put(noted, 4 * seat + _KEPT, sets.tiles_of(rack.tiles, rack.all_slots & ~spare))


@compiled
def _locate(out: Array, noted: Array, seat: int, kind: int, bag: Tiles, pool: Tiles) -> None:
    """Write the `_WHERE` features of the seat's fillers or outs."""
    wanted = sets.get(noted, 4 * seat + kind)
    spare = kept = sought = sets.NONE  # by its rivals
    for rival in range(MAX_SEATS):
        if rival != seat:
            spare = sets.either(spare, sets.get(noted, 4 * rival + _SPARE))
            kept = sets.either(kept, sets.get(noted, 4 * rival + _KEPT))
            sought = sets.either(sought, sets.get(noted, 4 * rival + _FILLERS))
    in_bag = sets.count_common(wanted, bag)
    offered = sets.both(wanted, pool)
    out[_IN.bag] = 3 * in_bag / max(sets.size(bag), 1)
    out[_IN.wait] = in_bag / (3 + in_bag)
    out[_IN.pool] = sets.size(offered) > 0
    out[_IN.pools] = min(sets.size(offered) / 2, 2)
    out[_IN.spare] = min(sets.count_common(wanted, spare) / 2, 2)
    out[_IN.kept] = min(sets.count_common(wanted, kept) / 2, 2)
    out[_IN.contested] = min(sets.count_common(offered, sought) / 2, 2)


@compiled
def count_habits(states: Array, actions: Array, out: Array) -> None:
    """Write states x `HABITS` to `out`, which holds zeros: what each action says of its player."""
    for row in range(len(states)):
        state = states[row]
        action = actions[row]
        out[row, _HABIT.turns] = state.phase == TURN
        if action >= packed.take_action(state, 0):
            out[row, _HABIT.take] = action < packed.draw_action(state)
            out[row, _HABIT.draw] = action == packed.draw_action(state)
            continue
        out[row, _HABIT.place if action < packed.give_action(state, 0) else _HABIT.give] = 1
        rack = rack_of(state, state.to_move)
        rest = rack.all_slots & ~(1 << packed.slot_of(state, action))
        out[row, _HABIT.broken] = chains.longest(rack, rack.all_slots) - chains.longest(rack, rest)
