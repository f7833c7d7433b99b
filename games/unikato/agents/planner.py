"""Exact plans for one Unikato turn: choose sets on the rack's graph, and check the table last."""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, Record, as_int, compiled
from ....rules.machine import count_bits, scratch
from ..features import chains as graph
from ..features.board import BOARD_CELLS, MISFIT, NOWHERE, beside, draw_board, touches
from ..features.chains import SETS, SLOTS, relatives_of
from ..rules import packed as core
from ..rules import turns
from ..rules.state import BONUS, CHAIN
from ..rules.table import NO_TILE, RELATED, RELATIVES, TILES

NO_PLAN = -1
# Planning counts its tries at placing a tile. With a limit on them, NO_PLAN may be wrong.
UNLIMITED = 1 << 62
_TRIES_PER_BOARD = 20


@compiled
def playable_slots(state: Record) -> int:
    """The rack slots whose tile may be laid right now."""
    slots = 0
    for slot in range(state.rack_count[state.to_move] if turns.may_lay(state) else 0):
        slots |= as_int(turns.fits_somewhere(state, state.rack[state.to_move, slot])) << slot
    return slots


@compiled
def lay_out(state: Record, ends: Array, first: int, second: int, with_bonus: bool) -> int:
    """The first action of a way to lay the set `first` as one chain, or NO_PLAN.

    With `with_bonus` the chain must earn the bonus, in which the set `second` is then laid.
    """
    return lay_out_within(state, ends, first, second, with_bonus, as_int(UNLIMITED))[0]


@compiled
def lay_out_within(
    state: Record, ends: Array, first: int, second: int, with_bonus: bool, tries: int
) -> tuple[int, int]:
    """The action, and the tries that are left."""
    tries -= _TRIES_PER_BOARD
    board, spots = scratch(BOARD_CELLS, np.int8), scratch(TILES, np.int16)
    width, rack = draw_board(state, board, spots), state.rack[state.to_move]
    # Per depth: the placement being tried, numbered like an action, and the bonus before it.
    tried, earned = scratch(SLOTS, np.int64), scratch(SLOTS, np.bool_)
    split, left, depth = count_bits(first), first | second, 0
    tried[0], earned[0] = -1, state.bonus_earned
    while left:
        tries -= 1
        anywhere = depth == split or (depth == 0 and state.phase != CHAIN)
        previous = rack[tried[depth - 1] >> 5] if depth else state.last
        starters = ends[left & first if depth < split else left]
        must_earn = with_bonus and depth == split - 1 and not earned[depth]
        trial, touching, cell = tried[depth] + 1, MISFIT, 0
        while starters >> (trial >> 5):
            tile, relative = rack[trial >> 5], trial >> 2 & 7
            if not (starters >> (trial >> 5) & 1 and (anywhere or RELATED[tile, previous])):
                trial = (trial | 31) + 1
                continue
            anchor = RELATIVES[tile, relative]
            if spots[anchor] == NOWHERE or not (anywhere or anchor == previous):
                trial = (trial | 3) + 1
                continue
            # The first step must be the one action number that the cell has.
            if depth or not split or turns.open_sides(state, tile, relative) >> 8 * (trial & 3) & 1:
                cell = beside(width, spots[anchor], trial & 3)
                touching = touches(board, width, cell, tile)
                if touching > must_earn:
                    break
            trial, touching = trial + 1, MISFIT
        if touching != MISFIT:
            board[cell], spots[rack[trial >> 5]] = rack[trial >> 5], cell
            left ^= 1 << (trial >> 5)
            tried[depth], tried[depth + 1] = trial, -1
            earned[depth + 1] = earned[depth] or touching >= 2
            depth += 1
        elif depth and tries > 0:
            depth -= 1
            tile = rack[tried[depth] >> 5]
            board[spots[tile]], spots[tile] = NO_TILE, NOWHERE
            left |= 1 << (tried[depth] >> 5)
        else:
            return NO_PLAN, tries
    return tried[0] if split else core.end_action(state), tries


@compiled
def go_out(state: Record, relatives: Array, ends: Array, chains: Array, tries: int) -> int:
    """The first action of a way to lay the whole rack in this turn, or NO_PLAN if none is found."""
    count = as_int(state.rack_count[state.to_move])
    everything, playable, nothing = (1 << count) - 1, playable_slots(state), as_int(0)
    plan = NO_PLAN
    if ends[everything] & playable:
        plan, tries = lay_out_within(state, ends, everything, nothing, np.bool_(False), tries)
    if plan != NO_PLAN or state.in_bonus or not turns.may_lay(state):
        return plan
    fitting = graph.fitting_slots(state, state.rack[state.to_move], count)
    if state.bonus_earned and ends[everything] & fitting:
        plan, tries = lay_out_within(state, ends, nothing, everything, np.bool_(True), tries)
    for chain in chains:
        first, second = as_int(chain), everything & ~chain
        if plan != NO_PLAN or tries <= 0:
            break
        if ends[first] & playable and ends[second] & (fitting | relatives_of(relatives, first)):
            plan, tries = lay_out_within(state, ends, first, second, np.bool_(True), tries)
    return plan


@compiled
def winning_action(state: Record, tries: int) -> int:
    """`go_out` for callers that have not looked at the rack yet."""
    if not turns.may_lay(state):
        return NO_PLAN
    count, relatives = as_int(state.rack_count[state.to_move]), scratch(SLOTS, np.int64)
    ends, buffer = scratch(SETS, np.uint16), scratch(SETS, np.uint16)
    fill(ends[: 1 << count], 0)
    graph.relate(state.rack[state.to_move], count, relatives)
    return go_out(state, relatives, ends, graph.find_chains(relatives, count, ends, buffer), tries)


@compiled
def winning_actions(states: Array, actions: Array) -> None:
    for row in range(len(states)):
        actions[row] = winning_action(states[row], as_int(UNLIMITED))


@compiled
def first_way_out(copies: Array, lookup: Array, actions: Array) -> int:
    """The first of these legal actions that goes out or keeps a way out, or NO_PLAN.

    Each is played on its own copy of the state.
    """
    for index, action in enumerate(actions):
        state = copies[index]
        if action < core.give_action(state, 0) and state.rack_count[state.to_move] == 1:
            return action
        core.apply_action(state, lookup, action)
        same_turn = state.phase in (CHAIN, BONUS)
        if same_turn and winning_action(state, as_int(UNLIMITED)) != NO_PLAN:
            return action
    return NO_PLAN
