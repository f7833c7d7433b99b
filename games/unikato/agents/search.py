"""Unikato's search agent: it compares a few candidate moves on the same sampled deals."""

import math
import sys
import time
from typing import NamedTuple

import numpy as np

from ....agents.agent import BatchAgent
from ....agents.learned import ScoringPolicy
from ....agents.scripted import ScriptedAgent
from ....errors import check_range
from ..analysis.planner import NO_PLAN, UNLIMITED, first_way_out, winning_action
from ..game import Unikato
from ..rules.packed import PLACEMENTS
from .playouts import Playouts, hoarder_playouts, policy_playouts

_POLICY_CANDIDATES = 6
_LEAST_PRIOR = 0.002
_DEALS_PER_KEY = 256
_PLAYOUTS_PER_CALL = 64  # Ctrl-C gets through only between calls of compiled code


class Budget(NamedTuple):
    """Per move. Whichever is spent first ends the search; None sets no limit."""

    simulations: int | None
    milliseconds: float | None


class Caution(NamedTuple):
    """By how much another move must beat the preferred one. Playouts deal the other racks
    uniformly, so a guide may know what they do not."""

    evidence: float = 2.0  # in standard errors of the paired difference
    trust: float = 0.0  # and in return, for each logit by which the guide likes it less


USUAL_CAUTION, _ANY_GAIN = Caution(), Caution(0.0)


class SearchAgent(BatchAgent):
    """Sequential halving within a budget. Threads can share one: each search has its own arrays.

    Alone, it starts from the hoarder's move and plays games out with hoarders. With a `guide`,
    the guide's policy proposes the moves and plays on, and its value estimate ends a playout.
    It always goes out when it can.
    """

    game: Unikato

    def __init__(
        self,
        game: Unikato,
        seed: int | None,
        guide: ScoringPolicy | None,
        budget: Budget,
        caution: Caution = USUAL_CAUTION,
    ) -> None:
        super().__init__(game, seed)
        for name, limit in budget._asdict().items():
            if limit is not None:
                check_range(name, limit, 1.0, 1e7)
        self._guide, self._hoarder = guide, ScriptedAgent(game, 0, "hoarder")
        self._simulations = budget.simulations or sys.maxsize
        self._caution = caution
        self._seconds = (budget.milliseconds or math.inf) / 1000

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        states = self.game.restore(observations)
        seen = np.array(observations, np.int8, order="C")
        rows = zip(states[:, None], seen, self.game.masks(states), masks, strict=True)
        return np.array([self._move(*row) for row in rows], np.int64)

    def _move(
        self, state: np.ndarray, observation: np.ndarray, legal: np.ndarray, mask: np.ndarray
    ) -> int:
        started = time.perf_counter()
        # Playouts trust their moves, so the caller's mask can only narrow the rules'.
        allowed = np.logical_and(legal, mask)
        allowed = allowed if allowed.any() else legal != 0
        if (way_out := self._way_out(state, allowed)) != NO_PLAN:
            return way_out
        if self._guide is not None:
            actions, logits = _likeliest(self._guide, observation, allowed)
            return self._search(observation, actions, self._caution, started, logits)
        preferred = self._hoarder.act({"observation": observation, "action_mask": legal})
        # One cell per tile: where a tile lies matters much less than which tile goes.
        kinds = {self._kind_of(action): action for action in np.flatnonzero(allowed).tolist()}
        alike = kinds.pop(self._kind_of(preferred), None)
        first = preferred if allowed[preferred] else alike
        if first is None:  # no move is preferred, so any gain decides
            return self._search(observation, np.array([*kinds.values()]), _ANY_GAIN, started)
        return self._search(observation, np.array([first, *kinds.values()]), self._caution, started)

    def _way_out(self, state: np.ndarray, allowed: np.ndarray) -> int:
        planned = winning_action(state[0], UNLIMITED)
        if planned == NO_PLAN or allowed[planned]:
            return planned
        actions = np.flatnonzero(allowed)
        return first_way_out(state.repeat(len(actions)), self.game.lookup, actions)

    def _kind_of(self, action: int) -> int:
        """The same number for all placements of one tile."""
        places = action < PLACEMENTS * self.game.config.rack_size
        return action - action % PLACEMENTS if places else action

    def _search(
        self,
        observation: np.ndarray,
        actions: np.ndarray,
        caution: Caution,
        started: float,
        logits: np.ndarray | None = None,
    ) -> int:
        bonuses = np.zeros(len(actions)) if logits is None else caution.trust * logits
        stages = math.ceil(math.log2(len(actions)))
        returns = np.zeros((0, len(actions)))
        for stage in range(1, stages + 1):
            deals = len(returns) + int(max(self._simulations / stages // len(actions), 2))
            deadline = started + self._seconds * stage / stages
            while len(returns) < deals and time.perf_counter() < deadline:
                batch = min(deals - len(returns), _DEALS_PER_KEY)
                played = self._play_out(observation, actions, batch, deadline, started)
                returns = np.vstack([returns, played + bonuses])
            if len(returns) < 2:
                continue
            gains = returns - returns[:, :1]
            errors = gains.std(axis=0) / math.sqrt(len(gains) - 1)
            merit = gains.mean(axis=0) - caution.evidence * errors
            if stage == stages:
                return int(actions[merit.argmax()])
            rivals = 1 + np.argsort(-gains.mean(axis=0)[1:], kind="stable")
            kept = [0, *rivals[: max((len(actions) - 1) // 2, 1)]]
            actions, bonuses, returns = actions[kept], bonuses[kept], returns[:, kept]
        return int(actions[0])

    def _play_out(
        self, observation: np.ndarray, actions: np.ndarray, deals: int, until: float, started: float
    ) -> np.ndarray:
        """A row of returns per deal. No deal begins after `until`, and the move's time may end
        one halfway, which is then left out."""
        key, returns = int(self._random.integers(1 << 62)), np.empty((deals, len(actions)))
        job = Playouts(
            observation, self.game.lookup, key, actions, returns, self.game.new_states(1)
        )
        columns = len(self._guide.network.action_in) if self._guide else 0
        rows = np.empty((self.game.num_actions, columns), np.float32)
        timed = self._seconds < math.inf
        done, step = 0, 1 if timed else _PLAYOUTS_PER_CALL
        while done < returns.size:
            if time.perf_counter() >= (started + self._seconds if done % len(actions) else until):
                break
            first, done = done, min(done + step, returns.size)
            if self._guide is None:
                hoarder_playouts(job, first, done, timed)
            else:
                policy_playouts(job, first, done, self._guide.network, rows)
        return returns[: done // len(actions)]


def _likeliest(
    guide: ScoringPolicy, observation: np.ndarray, allowed: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The allowed moves that the guide likes best, in order, and their logits. It is one of any
    that look alike to it."""
    seen, scores = guide.scores(observation[None])
    kept = allowed[seen.actions]
    actions, scores, groups = seen.actions[kept], scores[kept], seen.distinct()[1][kept]
    _, distinct, groups = np.unique(groups, return_index=True, return_inverse=True)
    prior = np.bincount(groups, np.exp(scores - scores.max()))
    order = np.argsort(-scores[distinct], kind="stable")[:_POLICY_CANDIDATES]
    likely = distinct[order[prior[order] >= _LEAST_PRIOR * prior[order[0]]]]
    return actions[likely], scores[likely]
