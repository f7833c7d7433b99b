"""Unikato's search agent: it compares a few candidate moves on the same sampled deals."""

import math
import sys
import time
from typing import Any

import numpy as np

from ....agents.agent import BatchAgent
from ....agents.learned import LearnedAgent
from ....agents.scripted import ScriptedAgent
from ....encoding import Game
from ....errors import check_range
from ..features.describe import ACTION_FEATURES
from ..packed import PLACEMENTS
from .planner import NO_PLAN, winning_actions
from .playouts import hoarder_playouts, policy_playouts

_POLICY_CANDIDATES = 6
_LEAST_PRIOR = 0.002
_TURNS = 1  # a guided playout ends at the searcher's next turn
# The preferred move gives way only to a clear gain, in standard errors of the paired difference.
_EVIDENCE = 2.0


class SearchAgent(BatchAgent):
    """Sequential halving within a budget per move: `simulations`, or else `milliseconds`.

    Alone, it starts from the hoarder's move and plays games out with hoarders. With a `guide`,
    the guide's policy proposes the moves and plays on, and its value estimate ends a playout.
    It always goes out when it can.
    """

    def __init__(
        self, game: Game, seed: int | None, guide: LearnedAgent | None, simulations: int | None,
        milliseconds: float | None,
    ) -> None:  # fmt: skip
        super().__init__(game, seed)
        for name, budget in (("simulations", simulations), ("milliseconds", milliseconds)):
            if budget is not None:
                check_range(name, budget, 1.0, 1e7)
        self._guide, self._hoarder = guide, ScriptedAgent(game, 0, "hoarder")
        self._simulations = simulations or sys.maxsize
        self._seconds = (milliseconds or math.inf) / 1000
        self._pair = game.new_states(2)
        self._rows = np.empty((game.num_actions, len(ACTION_FEATURES)), np.float32)

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        actions = np.empty(len(masks), np.int64)
        states = self.game.restore(observations)
        winning_actions(states, actions)
        masks = self.game.masks(states)  # playouts trust their moves, so not the caller's masks
        for row in np.flatnonzero(actions == NO_PLAN):
            started = time.perf_counter()
            observation = np.array(observations[row], np.int8)
            actions[row] = self._search(
                observation, self._candidates(observation, masks[row]), started
            )
        return actions

    def _candidates(self, observation: np.ndarray, mask: np.ndarray) -> np.ndarray:
        """The moves worth comparing, the preferred one first."""
        if self._guide is None:
            preferred = self._hoarder.act({"observation": observation, "action_mask": mask})
            # One cell per tile: where a tile lies matters much less than which tile goes.
            kinds = {self._kind_of(action): action for action in np.flatnonzero(mask).tolist()}
            kinds.pop(self._kind_of(preferred), None)
            return np.array([preferred, *kinds.values()])
        seen, scores = self._guide.scores(observation[None])
        distinct, groups = seen.distinct()
        prior = np.bincount(groups, np.exp(scores - scores.max()))
        order = np.argsort(-scores[distinct], kind="stable")[:_POLICY_CANDIDATES]
        return seen.actions[distinct[order[prior[order] >= _LEAST_PRIOR * prior[order[0]]]]]

    def _kind_of(self, action: int) -> int:
        """The same number for all placements of one tile."""
        config: Any = self.game.config
        return action - action % PLACEMENTS if action < PLACEMENTS * config.rack_size else action

    def _search(self, observation: np.ndarray, actions: np.ndarray, started: float) -> int:
        stages = math.ceil(math.log2(len(actions)))
        returns = np.zeros((0, len(actions)))
        for stage in range(1, stages + 1):
            deals = len(returns) + max(self._simulations / stages // len(actions), 2)
            deadline = started + self._seconds * stage / stages
            while len(returns) < deals and time.perf_counter() < deadline:
                batch = min(deals - len(returns), 1 if self._seconds < math.inf else 256)
                returns = np.vstack([returns, self._play_out(observation, actions, int(batch))])
            if len(returns) < 2:
                continue
            gains = returns - returns[:, :1]
            merit = gains.mean(axis=0) - _EVIDENCE * gains.std(axis=0) / math.sqrt(len(gains) - 1)
            if stage == stages:
                return int(actions[merit.argmax()])
            rivals = 1 + np.argsort(-gains.mean(axis=0)[1:], kind="stable")
            kept = [0, *rivals[: max((len(actions) - 1) // 2, 1)]]
            actions, returns = actions[kept], returns[:, kept]
        return int(actions[0])

    def _play_out(self, observation: np.ndarray, actions: np.ndarray, deals: int) -> np.ndarray:
        returns = np.empty((deals, len(actions)))
        shared = self._pair, self.game.lookup, observation, int(self._luck(1)[0]), actions, returns
        if self._guide is None:
            hoarder_playouts(*shared)
        else:
            policy_playouts(self._guide.network, _TURNS, self._rows, *shared)
        return returns
