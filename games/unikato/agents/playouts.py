"""Playing Unikato on from an observation, with the unseen tiles dealt at random."""

from typing import NamedTuple

import numpy as np

from ....agents.networks.scoring import Network, position_value, score_actions
from ....encoding.masks import count_legal, random_legal
from ....rules.chance import draw
from ....rules.common import NOBODY, seat_after
from ....rules.compiler import Array, Record, as_int, compiled
from ....rules.machine import scratch
from ..analysis.planner import NO_PLAN, UNLIMITED, winning_action
from ..features import going_out as features
from ..rules import packed
from ..rules.observation import AT
from ..rules.racks import MAX_RACK
from ..rules.state import TURN
from .scripted import HOARDER, choose

MOST_ACTIONS = packed.count_actions(MAX_RACK)
# Proving that a dense rack cannot go out takes up to 10 ms, at every turn of a playout anew.
# This limit overlooks a few ways out in playouts; the searcher's own move has none.
_PLANNING_TRIES = 1000
_MOST_ROUNDS = 3  # so that a playout of a long match is as short as one of `unikato-match`
_POSITION = len(features.POSITION_FEATURES)


class Playouts(NamedTuple):
    """Each of `actions` on each of some deals. Playouts are numbered deal by deal."""

    observation: Array
    lookup: Array
    key: int  # decides the deals
    actions: Array
    returns: Array  # deals x actions, for the results
    states: Array  # room for one state


@compiled
def _begin(job: Playouts, deal: int, column: int) -> int:
    """Deal, and play the action. Returns the seat that played it."""
    state = job.states[0]
    packed.restore(state, job.lookup, job.observation, draw(job.key, deal))
    seat = as_int(state.to_move)
    packed.apply_action(state, job.lookup, job.actions[column])
    return seat


@compiled
def hoarder_playouts(job: Playouts, first: int, last: int, hasty: bool) -> None:
    """Played by hoarders to the end; where that is too far off, the lead in penalties counts.

    `hasty` ones never take long: they stop with the round, and their players plan within a limit.
    """
    rounds, tries = (1, _PLANNING_TRIES) if hasty else (_MOST_ROUNDS, UNLIMITED)
    state, horizon = job.states[0], job.observation[AT.round] + rounds
    for number in range(first, last):
        deal, column = divmod(number, len(job.actions))
        seat = _begin(job, deal, column)
        while state.to_move != NOBODY and state.round < horizon:
            action = choose(state, job.lookup, as_int(HOARDER), job.key, tries)
            packed.apply_action(state, job.lookup, action)
        ended = state.to_move == NOBODY
        job.returns[deal, column] = state.rewards[seat] if ended else _lead(state, seat)


@compiled
def _lead(state: Record, seat: int) -> int:
    fewest = state.penalties[seat_after(state, seat, 1)]
    for offset in range(2, state.players):
        fewest = min(fewest, state.penalties[seat_after(state, seat, offset)])
    return fewest - state.penalties[seat]


@compiled
def policy_playouts(job: Playouts, first: int, last: int, net: Network, rows: Array) -> None:
    """Played by the policy up to the searcher's next turn, where its value estimate counts.

    Cutting short removes most of the noise. It also limits the harm of dealing the others random
    tiles, where real opponents have kept good ones. `rows` is room for all actions' features.
    """
    for number in range(first, last):
        deal, column = divmod(number, len(job.actions))
        seat = _begin(job, deal, column)
        job.returns[deal, column] = _play_on(net, rows, job.states[0], job.lookup, seat)


@compiled
def _play_on(net: Network, rows: Array, state: Record, lookup: Array, seat: int) -> float:
    mask = scratch(MOST_ACTIONS, np.int8)[: packed.end_action(state) + 1]
    position = scratch(_POSITION, np.float32)[: len(net.position_in)]
    actions, scores = scratch(MOST_ACTIONS, np.int64), scratch(MOST_ACTIONS, np.float32)
    while state.to_move != NOBODY:
        action, next_turn = winning_action(state, as_int(_PLANNING_TRIES)), False
        if action == NO_PLAN:
            packed.write_mask(state, lookup, mask)
            action = random_legal(mask, seat) if count_legal(mask) == 1 else NO_PLAN
            next_turn = state.to_move == seat and state.phase == TURN
        if action == NO_PLAN or next_turn:
            # Unikato has no vocabulary, so `actions` can stand in for items and context.
            count = features.describe(
                state, lookup, mask, position, rows, actions, actions, actions
            )
            if next_turn:
                return position_value(net, position)
            score_actions(net, position, actions, rows[:count], actions, scores)
            best = 0
            for row in range(count):
                best = row if scores[row] > scores[best] else best
            action = actions[best]
        packed.apply_action(state, lookup, action)
    return state.rewards[seat]
