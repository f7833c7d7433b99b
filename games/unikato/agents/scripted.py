"""Unikato's scripted players. They read only what the seat to move can see."""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, Record, as_int, compiled, compiled_inline
from ....rules.machine import copy_entries, count_bits, scratch
from ..features import chains as graph
from ..features import sets
from ..features.chains import SETS, SLOTS, Rack
from ..features.sets import Tiles
from ..rules import packed as core
from ..rules import turns
from ..rules.state import IN_POOL
from ..rules.table import TILES
from .planner import NO_PLAN, UNLIMITED, go_out, lay_out, lay_out_within, playable_slots

STYLES: tuple[str, ...] = ("greedy", "hoarder")
GREEDY, HOARDER = range(2)

# The hoarder's values, in units of one tile in the longest chain, for `refill: full` and for
# `refill: one`. They are where a stochastic gradient search in games against itself settled.
_SECOND_CHAIN = (0.25, 0.25)
_RELATED_PAIR = (0.15, 0.32)
_POOL_AT_END = (0.1, 0.17)
_CAN_START = (0.5, 0.6)
_FRESH_TILE = (0.5, 0.7)
_TILE_GONE = (1.55, 0.55)
_BONUS = (0.34, 0.2)
_SLACK = 1.5  # the most by which the other values are taken to outweigh length


@compiled
def choose(
    state: Record, lookup: Array, style: int, random_key: int, tries: int = UNLIMITED
) -> int:
    """The action of the player `STYLES[style]`. Both go out whenever they can.

    With a limit on `tries` at placing tiles, they may overlook a long chain.
    """
    count = as_int(state.rack_count[state.to_move])
    tiles, relatives = scratch(SLOTS, np.int8), scratch(SLOTS, np.int64)
    ends, buffer = scratch(SETS, np.uint16), scratch(SETS, np.uint16)
    fill(ends[: 2 << count], 0)
    copy_entries(tiles, state.rack[state.to_move], count)
    graph.relate(tiles, count, relatives)
    chains = graph.find_chains(relatives, count, ends, buffer)
    action = go_out(state, relatives, ends, chains, as_int(tries))
    if action == NO_PLAN and style == GREEDY:
        action = _longest_chain(state, ends, chains)
    if action != NO_PLAN:
        return action
    rack = Rack(tiles, relatives, ends, chains, graph.fitting_slots(state, tiles, count))
    return _best_rack(state, style, rack, buffer, as_int(tries))


@compiled
def _longest_chain(state: Record, ends: Array, chains: Array) -> int:
    """The first action of the longest chain that fits; of equals, one that earns the bonus."""
    playable, plan, length = playable_slots(state), NO_PLAN, 0
    wants_bonus, nothing = not (state.in_bonus or state.bonus_earned), as_int(0)
    for index in range(len(chains) - 1, -1, -1):
        chain = as_int(chains[index])
        if count_bits(chain) < length or (length and not wants_bonus):
            break
        if not ends[chain] & playable:
            continue
        action = lay_out(state, ends, chain, nothing, wants_bonus)
        if action != NO_PLAN:
            return action
        if wants_bonus and not length:
            plan = lay_out(state, ends, chain, nothing, np.bool_(False))
            length = 0 if plan == NO_PLAN else count_bits(chain)
    return plan


@compiled
def _worth(boxed: int, style: int, rack: Rack, slots: int, pool: Tiles) -> float:
    """How much a player likes to hold `slots`: greedy counts what it could lay next turn."""
    tiles, relatives, ends, chains, fitting = rack
    startable = count_bits(graph.longest_from(chains, ends, slots, fitting))
    if style == GREEDY:
        return startable + graph.count_related_pairs(relatives, slots) / 8
    longest = count_bits(graph.longest_within(chains, slots))
    tips = graph.longest_ends(chains, ends, slots, longest)
    return (
        longest
        + _SECOND_CHAIN[boxed] * (graph.best_pair(chains, slots, longest) - longest)
        + _RELATED_PAIR[boxed] * graph.count_related_pairs(relatives, slots)
        + _POOL_AT_END[boxed] * min(sets.count_relatives(tiles, tips, pool)[0], 2)
        + _CAN_START[boxed] * (startable == longest)
    )


@compiled_inline
def _gaps_worth(state: Record, held: int) -> float:
    """Gaps in the rack are filled with fresh tiles or, better still, not at all."""
    gaps, boxed = state.rack_size - held, as_int(state.refill_one)
    fresh = min(gaps, 1 if state.refill_one else state.bag_count)
    return _FRESH_TILE[boxed] * fresh + _TILE_GONE[boxed] * (gaps - fresh)


@compiled
def _best_rack(state: Record, style: int, rack: Rack, buffer: Array, tries: int) -> int:
    """The action that leaves the best rack. Greedy gets here only with nothing to lay."""
    tiles, relatives, ends, chains, fitting = rack
    count, boxed = as_int(state.rack_count[state.to_move]), as_int(state.refill_one)
    everything, pool = (1 << count) - 1, sets.pool_tiles(state)
    as_it_is = _worth(boxed, style, rack, everything, pool)
    gaps = _gaps_worth(state, count)
    best, action = -np.inf, NO_PLAN
    if turns.can_end(state):
        best, action = as_it_is + gaps, core.end_action(state)
    if turns.can_draw(state):
        best, action = as_it_is + _FRESH_TILE[boxed] + gaps, core.draw_action(state)

    playable, nothing = playable_slots(state), as_int(0)
    bonus = 0.0 if state.in_bonus or state.bonus_earned else _BONUS[boxed]
    for chain in chains:
        if not ends[chain] & playable or tries <= 0:
            continue
        rest = everything & ~chain
        value = _gaps_worth(state, count_bits(rest))
        lost = count_bits(chains[-1]) - count_bits(graph.longest_within(chains, rest))
        if as_it_is - lost + value + _SLACK <= best:
            continue
        value += _worth(boxed, style, rack, rest, pool)
        for extra in (bonus, 0.0):
            if value + extra > best:
                plan, tries = lay_out_within(state, ends, as_int(chain), nothing, extra > 0, tries)
                if plan != NO_PLAN:
                    best, action = value + extra, plan

    giving = turns.can_give(state)
    for slot in range(count if giving and state.bag_count else 0):
        rest = everything & ~(1 << slot)
        value = _worth(boxed, style, rack, rest, pool)
        if value + _FRESH_TILE[boxed] + gaps > best:
            best, action = value + _FRESH_TILE[boxed] + gaps, core.give_action(state, slot)

    graph.forget_chains(ends, chains)
    lengths = scratch(SLOTS, np.int64)
    for tile in range(TILES if (giving or turns.can_take(state)) else 0):
        if state.where[tile] != IN_POOL or tile == state.given or turns.pool_closed(state):
            continue
        related = graph.add_guest(tiles, relatives, count, tile)
        if not related and state.bag_count and style == HOARDER:
            continue
        chains = graph.find_chains(relatives, count + 1, ends, buffer)
        fits = fitting | as_int(graph.fits_table(state, tile)) << count
        larger = Rack(tiles, relatives, ends, chains, fits)
        graph.longest_without_each(chains, count, lengths)
        longest = 0
        for slot in range(count):
            longest = max(longest, lengths[slot])
        for slot in range(count if giving else 1):
            if giving and style == HOARDER and lengths[slot] < longest:
                continue
            held = 2 * everything + 1 - (as_int(giving) << slot)
            value = _worth(boxed, style, larger, held, pool) + gaps
            if value > best:
                best = value
                action = core.give_action(state, slot) if giving else core.take_action(state, tile)
        graph.forget_chains(ends, chains)
    return action
