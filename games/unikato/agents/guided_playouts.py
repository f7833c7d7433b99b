"""Playouts by a trained policy. A template for each set of features: see `instantiate`."""

import numpy as np

from ....agents.networks.scoring import Network, position_value, score_actions
from ....encoding.masks import count_legal, random_legal
from ....rules.common import NOBODY
from ....rules.compiler import Array, Record, as_int, compiled, placeholder
from ....rules.machine import scratch
from ..analysis.planner import NO_PLAN, winning_action
from ..rules import packed
from ..rules.racks import MAX_RACK
from ..rules.state import TURN
from .playouts import PLANNING_TRIES, Playouts, deal_and_play

features = placeholder(globals(), "features")

_MOST_ACTIONS = packed.count_actions(MAX_RACK)
_MOST_POSITION_FEATURES = 128


@compiled
def policy_playouts(job: Playouts, first: int, last: int, net: Network, rows: Array) -> None:
    """Let the policy play on up to the searcher's next turn, where its value estimate counts.

    Cutting short removes most of the noise. It also limits the harm of dealing the others random
    tiles, where real opponents have kept good ones. `rows` is room for all actions' features.
    """
    for number in range(first, last):
        deal, column = divmod(number, len(job.actions))
        seat = deal_and_play(job, deal, column)
        job.returns[deal, column] = _play_on(net, rows, job.states[0], job.lookup, seat)


@compiled
def _play_on(net: Network, rows: Array, state: Record, lookup: Array, seat: int) -> float:
    mask = scratch(_MOST_ACTIONS, np.int8)[: packed.end_action(state) + 1]
    position = scratch(_MOST_POSITION_FEATURES, np.float32)[: len(net.position_in)]
    actions = scratch(_MOST_ACTIONS, np.int64)
    scores = scratch(_MOST_ACTIONS, np.float32)
    # With the bag empty, little is hidden and the end is near, so points are played out.
    plays_to_the_end = state.for_points and state.bag_count == 0 and state.round + 1 == state.rounds
    earned = state.rewards[seat]
    while state.to_move != NOBODY:
        action = NO_PLAN if state.for_points else winning_action(state, as_int(PLANNING_TRIES))
        if action == NO_PLAN:
            packed.write_mask(state, lookup, mask)
            is_horizon = state.to_move == seat and state.phase == TURN and not plays_to_the_end
            if count_legal(mask) == 1 and not is_horizon:
                action = random_legal(mask, seat)
            else:
                # Unikato has no vocabulary, so `actions` can stand in for items and context.
                count = features.describe(
                    state, lookup, mask, position, rows, actions, actions, actions
                )
                if is_horizon:
                    return earned + position_value(net, position)
                score_actions(net, position, actions, rows[:count], actions, scores)
                action = actions[_highest(scores[:count])]
        packed.apply_action(state, lookup, action)
        earned += state.rewards[seat]
    return earned


@compiled
def _highest(scores: Array) -> int:
    best = 0
    for index in range(len(scores)):
        if scores[index] > scores[best]:
            best = index
    return best
