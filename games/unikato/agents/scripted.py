"""Unikato's scripted players. They read only what the seat to move can see."""

from typing import NamedTuple

import numpy as np

from ....rules.compiler import Array, Record, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, scratch
from ..analysis import chains, sets
from ..analysis.board import Board, draw_board
from ..analysis.chains import SLOTS, Rack, analyse, rack_of
from ..analysis.planner import NO_PLAN, UNLIMITED, go_out, lay_out, lay_out_on, playable_slots
from ..analysis.sets import Tiles
from ..rules import packed, turns
from ..rules.state import CHAIN
from ..rules.table import TILES

STYLES: tuple[str, ...] = ("greedy", "hoarder")
GREEDY, HOARDER = range(2)


class Values(NamedTuple):
    """What things are worth to a player, in units of one tile in its longest chain."""

    second_chain: float  # for each tile in it
    related_pair: float
    pool_at_end: float  # a pool tile that would lengthen the chain
    can_start: float  # the chain fits the table
    fresh_tile: float  # an empty slot that the bag will fill
    tile_gone: float  # an empty slot that stays empty
    bonus: float


# These are where a stochastic gradient search in games of the hoarder against itself settled.
_WITH_FULL_REFILL = Values(0.25, 0.15, 0.1, 0.5, 0.5, 1.55, 0.34)
_WITH_REFILL_OF_ONE = Values(0.25, 0.32, 0.17, 0.6, 0.7, 0.55, 0.2)
_SLACK = 1.5  # the most by which the other values are taken to outweigh a chain's length


class Player(NamedTuple):
    """How the seat to move judges a rack."""

    style: int
    values: Values
    pool: Tiles


class Choice(NamedTuple):
    """The best action so far."""

    worth: float
    action: int


@compiled
def choose(
    state: Record, lookup: Array, style: int, random_key: int, tries: int = UNLIMITED
) -> int:
    """Return the action of the player `STYLES[style]`. Both go out whenever they can.

    With a limit on `tries` at placing tiles, they may overlook a long chain.
    """
    playable = playable_slots(state)
    if state.phase == CHAIN and not playable:  # Nothing else is legal.
        return packed.end_action(state)
    rack = rack_of(state, state.to_move)
    action = go_out(state, rack, playable, as_int(tries))
    if action == NO_PLAN and style == GREEDY and playable:
        action = _longest_chain(state, rack, playable)
    if action != NO_PLAN:
        return action
    return _best_rack(state, style, rack, playable, as_int(tries))


@compiled
def _longest_chain(state: Record, rack: Rack, playable: int) -> int:
    """The first action of the longest chain that fits; of equals, one that earns the bonus."""
    board = draw_board(state)
    wants_bonus = not (state.in_bonus or state.bonus_earned)
    action = NO_PLAN
    untried = rack.chains
    while action == NO_PLAN and len(untried):
        first_longest = chains.first_of_longest(untried)
        longest = untried[first_longest:]
        untried = untried[:first_longest]
        action = _lay_any(board, state, rack, longest, playable, wants_bonus)
        if action == NO_PLAN and wants_bonus:
            action = _lay_any(board, state, rack, longest, playable, np.bool_(False))
    return action


@compiled_inline
def _lay_any(
    board: Board, state: Record, rack: Rack, candidates: Array, playable: int, with_bonus: bool
) -> int:
    """The first action of the last chain of `candidates` that can be laid, or NO_PLAN."""
    for index in range(len(candidates) - 1, -1, -1):
        chain = as_int(candidates[index])
        if rack.ends[chain] & playable:
            action, _ = lay_out_on(
                board, state, rack, chain, as_int(0), with_bonus, as_int(UNLIMITED)
            )
            if action != NO_PLAN:
                return action
    return NO_PLAN


@compiled
def _best_rack(state: Record, style: int, rack: Rack, playable: int, tries: int) -> int:
    """The action that leaves the best rack. Greedy gets here only with nothing to lay."""
    values = _WITH_REFILL_OF_ONE if state.refill_one else _WITH_FULL_REFILL
    player = Player(style, values, sets.pool_tiles(state))
    as_it_is = _worth(player, rack, rack.all_slots)
    gaps = _gaps_worth(state, values, len(rack.tiles))
    best = Choice(-np.inf, as_int(NO_PLAN))
    if turns.can_end(state):
        best = Choice(as_it_is + gaps, packed.end_action(state))
    if turns.can_draw(state):
        best = Choice(as_it_is + values.fresh_tile + gaps, packed.draw_action(state))
    best = _try_laying(state, player, rack, playable, as_it_is, best, tries)
    if turns.can_give(state) and state.bag_count:
        for slot in range(len(rack.tiles)):
            worth = _worth(player, rack, rack.all_slots & ~(1 << slot)) + values.fresh_tile + gaps
            if worth > best.worth:
                best = Choice(worth, packed.give_action(state, slot))
    if (turns.can_give(state) or turns.can_take(state)) and not turns.pool_closed(state):
        best = _try_the_pool(state, player, rack, gaps, best)
    return best.action


@compiled
def _try_laying(
    state: Record,
    player: Player,
    rack: Rack,
    playable: int,
    as_it_is: float,
    best: Choice,
    tries: int,
) -> Choice:
    """`as_it_is` is the worth of the whole rack."""
    bonus = 0.0 if state.in_bonus or state.bonus_earned else player.values.bonus
    for chain in rack.chains:
        if not rack.ends[chain] & playable or tries <= 0:
            continue
        rest = rack.all_slots & ~chain
        worth = _gaps_worth(state, player.values, count_bits(rest))
        length_lost = count_bits(rack.chains[-1]) - chains.longest(rack, rest)
        if as_it_is - length_lost + worth + _SLACK <= best.worth:
            continue
        worth += _worth(player, rack, rest)
        for extra in (bonus, 0.0):
            if worth + extra > best.worth:
                action, tries = lay_out(state, rack, as_int(chain), as_int(0), extra > 0, tries)
                if action != NO_PLAN:
                    best = Choice(worth + extra, action)
    return best


@compiled
def _try_the_pool(state: Record, player: Player, rack: Rack, gaps: float, best: Choice) -> Choice:
    """Try each pool tile: taken now, or in exchange for each rack tile that could be given."""
    count = len(rack.tiles)
    pool = scratch(TILES, np.int8)
    lengths = scratch(SLOTS, np.int64)
    for tile in pool[: sets.list_tiles(player.pool, pool)]:
        if tile == state.given:
            continue
        is_loner = not chains.relatives_among(rack.tiles, tile)
        if is_loner and player.style == HOARDER and state.bag_count:  # it would rather draw
            continue
        larger = analyse(state, rack.tiles, tile)
        if not turns.can_give(state):
            worth = _worth(player, larger, larger.all_slots) + gaps
            if worth > best.worth:
                best = Choice(worth, packed.take_action(state, tile))
            continue
        chains.longest_without_each(larger.chains, count, lengths)
        longest = 0
        for slot in range(count):
            longest = max(longest, lengths[slot])
        for slot in range(count):
            if player.style == HOARDER and lengths[slot] < longest:
                continue
            worth = _worth(player, larger, larger.all_slots & ~(1 << slot)) + gaps
            if worth > best.worth:
                best = Choice(worth, packed.give_action(state, slot))
    return best


@compiled
def _worth(player: Player, rack: Rack, slots: int) -> float:
    """How much a player likes to hold `slots`. Greedy counts what it could lay next turn."""
    startable = chains.longest_from(rack, slots, rack.fitting)
    pairs = chains.count_related_pairs(rack, slots)
    if player.style == GREEDY:
        return startable + pairs / 8
    longest = chains.longest(rack, slots)
    in_second_chain = chains.most_in_two_chains(rack.chains, slots, longest) - longest
    at_ends = sets.related_to(rack.tiles, chains.longest_ends(rack, slots, longest))[0]
    return (
        longest
        + player.values.second_chain * in_second_chain
        + player.values.related_pair * pairs
        + player.values.pool_at_end * min(sets.count_common(at_ends, player.pool), 2)
        + player.values.can_start * (startable == longest)
    )


@compiled_inline
def _gaps_worth(state: Record, values: Values, held: int) -> float:
    """Empty slots are filled with fresh tiles or, better still, not at all."""
    gaps = state.rack_size - held
    fresh = min(gaps, 1 if state.refill_one else state.bag_count)
    return values.fresh_tile * fresh + values.tile_gone * (gaps - fresh)
