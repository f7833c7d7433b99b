"""Playing Unikato on from an observation, with the unseen tiles dealt at random."""

import numpy as np

from ....agents.network import Network, position_value, score_actions
from ....encoding.masks import count_legal, random_legal
from ....rules.chance import draw
from ....rules.common import NOBODY
from ....rules.compiler import Array, Record, as_int, compiled
from ....rules.machine import scratch
from .. import packed as core
from .. import rules
from ..features import describe as features
from .planner import NO_PLAN, winning_action
from .scripted import HOARDER, choose

MOST_ACTIONS = core.count_actions(rules.MAX_RACK)
# Proving that a dense rack cannot go out takes up to a millisecond, in every playout anew.
# This limit overlooks a few ways out in playouts; the searcher's own move has none.
_PLANNING_TRIES = 1000
_POSITION = len(features.POSITION_FEATURES)


@compiled
def hoarder_playouts(
    pair: Array, lookup: Array, observation: Array, key: int, actions: Array, returns: Array
) -> None:
    """Per row of `returns`, one deal in which each of `actions` is played out by hoarders."""
    for deal in range(len(returns)):
        core.restore(pair[0], lookup, observation, draw(key, deal))
        for index, action in enumerate(actions):
            pair[1] = pair[0]
            state = pair[1]
            core.apply_action(state, lookup, action)
            while state.to_move != NOBODY:
                core.apply_action(state, lookup, choose(state, lookup, as_int(HOARDER), key))
            returns[deal, index] = state.rewards[pair[0].to_move]


@compiled
def policy_playouts(
    net: Network, turns: int, rows: Array, pair: Array, lookup: Array, observation: Array, key: int,
    actions: Array, returns: Array,
) -> None:  # fmt: skip
    """Like `hoarder_playouts`, played by the policy and cut short by its value estimate.

    Cutting short after a few own turns removes most of the luck. It also limits the harm of
    dealing the others random tiles, where real opponents have kept good ones.
    `rows` is room for the features of all actions.
    """
    for deal in range(len(returns)):
        core.restore(pair[0], lookup, observation, draw(key, deal))
        for index, action in enumerate(actions):
            pair[1] = pair[0]
            core.apply_action(pair[1], lookup, action)
            seat = as_int(pair[0].to_move)
            returns[deal, index] = _play_on(net, rows, pair[1], lookup, seat, turns)


@compiled
def _play_on(
    net: Network, rows: Array, state: Record, lookup: Array, seat: int, turns: int
) -> float:
    mask = scratch(MOST_ACTIONS, np.int8)[: core.end_action(state) + 1]
    position, scores = scratch(_POSITION, np.float32), scratch(MOST_ACTIONS, np.float32)
    actions = scratch(MOST_ACTIONS, np.int64)
    while state.to_move != NOBODY:
        action = winning_action(state, as_int(_PLANNING_TRIES))
        if action == NO_PLAN:
            core.write_mask(state, lookup, mask)
            action = random_legal(mask, seat) if count_legal(mask) == 1 else NO_PLAN
            turns -= state.to_move == seat and state.phase == rules.TURN
        if action == NO_PLAN or turns == 0:
            # Unikato has no vocabulary, so `actions` can stand in for items and context.
            count = features.describe(
                state, lookup, mask, position, rows, actions, actions, actions
            )
            if turns == 0:
                return position_value(net, position)
            score_actions(net, position, actions, rows[:count], actions, scores)
            best = 0
            for row in range(count):
                best = row if scores[row] > scores[best] else best
            action = actions[best]
        core.apply_action(state, lookup, action)
    return state.rewards[seat]
