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
from ....rules.compiler import instantiate
from ..analysis.planner import NO_PLAN, UNLIMITED, first_way_out, winning_action
from ..game import Unikato
from ..rules.packed import PLACEMENTS
from . import guided_playouts
from .playouts import Playouts, hoarder_playouts

_DEALS_PER_KEY = 256
_ENDGAME_CANDIDATES = 48
_PLAYOUTS_PER_CALL = 64  # Ctrl-C gets through only between calls of compiled code


class Budget(NamedTuple):
    """What one move may spend. Whichever runs out first ends the search; None sets no limit."""

    simulations: int | None
    milliseconds: float | None


class Caution(NamedTuple):
    """How far the search strays from the preferred move.

    Playouts deal the other racks uniformly, so a guide may know what they do not.
    """

    evidence: float = 2.0  # another move must be better by so many standard errors
    trust: float = 0.0  # and by so much return for each logit by which the guide likes it less
    candidates: int = 6  # the most of the guide's moves that are tried
    least_prior: float = 0.002  # as a share of the probability of its likeliest move


class SearchAgent(BatchAgent):
    """Sequential halving within a budget. Threads can share one: each search has its own arrays.

    Alone, it starts from the hoarder's move and plays games out with hoarders. With a `guide`,
    the guide's policy proposes the moves and plays on, and its value estimate ends a playout.
    Where going out wins, it goes out whenever it can.
    """

    game: Unikato

    def __init__(
        self,
        game: Unikato,
        seed: int | None,
        guide: ScoringPolicy | None,
        budget: Budget,
        caution: Caution,
    ) -> None:
        super().__init__(game, seed)
        for name, limit in budget._asdict().items():
            if limit is not None:
                check_range(name, limit, 1.0, 1e7)
        self._guide = guide
        self._caution = caution
        self._simulations = budget.simulations or sys.maxsize
        self._seconds = (budget.milliseconds or math.inf) / 1000

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        states = self.game.restore(observations)
        observations = np.array(observations, np.int8, order="C")
        rows = zip(states[:, None], observations, self.game.masks(states), masks, strict=True)
        return np.array([self._move(*row) for row in rows], np.int64)

    def _move(
        self, state: np.ndarray, observation: np.ndarray, legal: np.ndarray, mask: np.ndarray
    ) -> int:
        started = time.perf_counter()
        # Playouts trust their moves, so the caller's mask can only narrow that of the rules.
        allowed = np.logical_and(legal, mask)
        if not allowed.any():
            allowed = legal != 0
        way_out = NO_PLAN if self.game.for_points else self._way_out(state, allowed)
        if way_out != NO_PLAN:
            return way_out
        if self._guide is not None:
            if self._is_known_endgame(state[0]):
                return self._endgame_move(self._guide, observation, allowed, started)
            actions, logits = _likeliest(self._guide, observation, allowed, self._caution)
            bonuses = self._caution.trust * logits
            return self._search(observation, actions, bonuses, self._caution.evidence, started)

        hoarder = ScriptedAgent(self.game, 0, "hoarder")
        preferred = hoarder.act({"observation": observation, "action_mask": legal})
        # One cell per tile: where a tile lies matters much less than which tile goes.
        by_kind = {self._kind_of(action): action for action in np.flatnonzero(allowed).tolist()}
        stand_in = by_kind.pop(self._kind_of(preferred), None)
        if stand_in is None:  # no allowed move is preferred, so any gain decides
            actions = np.array([*by_kind.values()])
            evidence = 0.0
        else:
            actions = np.array([preferred if allowed[preferred] else stand_in, *by_kind.values()])
            evidence = self._caution.evidence
        return self._search(observation, actions, np.zeros(len(actions)), evidence, started)

    def _is_known_endgame(self, state: np.void) -> bool:
        """Whether a game for points has no chance left, and all unseen tiles are on one rack."""
        is_last_round = state["round"] + 1 == state["rounds"]
        is_known = state["bag_count"] == 0 and self.game.players <= 2
        return self.game.for_points and is_last_round and is_known

    def _endgame_move(
        self, guide: ScoringPolicy, observation: np.ndarray, allowed: np.ndarray, started: float
    ) -> int:
        """All playouts of a move end alike here, so the budget goes into trying more moves."""
        candidates = int(min(self._simulations, _ENDGAME_CANDIDATES))
        no_pruning = Caution(candidates=candidates, least_prior=0.0)
        actions, _ = _likeliest(guide, observation, allowed, no_pruning)
        returns = self._play_out(observation, actions, 1, started + self._seconds, started)
        # If time ran out, there is no row, so all sums are 0 and the guide's favourite is played.
        return int(actions[returns.sum(axis=0).argmax()])

    def _way_out(self, state: np.ndarray, allowed: np.ndarray) -> int:
        planned = winning_action(state[0], UNLIMITED)
        if planned == NO_PLAN or allowed[planned]:
            return planned
        actions = np.flatnonzero(allowed)
        return first_way_out(state.repeat(len(actions)), self.game.lookup, actions)

    def _kind_of(self, action: int) -> int:
        """The same number for all placements of one tile."""
        is_placement = action < PLACEMENTS * self.game.config.rack_size
        return action - action % PLACEMENTS if is_placement else action

    def _search(
        self,
        observation: np.ndarray,
        actions: np.ndarray,
        bonuses: np.ndarray,
        evidence: float,
        started: float,
    ) -> int:
        """The first of `actions` is the preferred one. Each stage drops half of the others."""
        stages = math.ceil(math.log2(len(actions)))
        returns = np.zeros((0, len(actions)))
        for stage in range(1, stages + 1):
            deals = len(returns) + int(max(self._simulations / stages // len(actions), 2))
            deadline = started + self._seconds * stage / stages
            while len(returns) < deals and time.perf_counter() < deadline:
                count = min(deals - len(returns), _DEALS_PER_KEY)
                played = self._play_out(observation, actions, count, deadline, started)
                returns = np.vstack([returns, played + bonuses])
            if len(returns) < 2:
                continue
            gains = returns - returns[:, :1]
            if stage == stages:
                errors = gains.std(axis=0) / math.sqrt(len(gains) - 1)
                return int(actions[(gains.mean(axis=0) - evidence * errors).argmax()])
            challengers = 1 + np.argsort(-gains.mean(axis=0)[1:], kind="stable")
            kept = [0, *challengers[: max((len(actions) - 1) // 2, 1)]]
            actions = actions[kept]
            bonuses = bonuses[kept]
            returns = returns[:, kept]
        return int(actions[0])

    def _play_out(
        self, observation: np.ndarray, actions: np.ndarray, deals: int, until: float, started: float
    ) -> np.ndarray:
        """Return a row of returns for each deal that was finished.

        No deal begins after `until`, and the end of the move's time may cut one off.
        """
        key = int(self._random.integers(1 << 62))
        returns = np.empty((deals, len(actions)))
        room = self.game.new_states(1)
        job = Playouts(observation, self.game.lookup, key, actions, returns, room)
        is_timed = self._seconds < math.inf
        done = 0
        while done < returns.size:
            is_within_deal = done % len(actions) > 0
            if time.perf_counter() >= (started + self._seconds if is_within_deal else until):
                break
            last = min(done + (1 if is_timed else _PLAYOUTS_PER_CALL), returns.size)
            self._run(job, done, last, is_timed)
            done = last
        return returns[: done // len(actions)]

    def _run(self, job: Playouts, first: int, last: int, is_timed: bool) -> None:
        if self._guide is None:
            hoarder_playouts(job, first, last, is_timed)
            return
        network = self._guide.network
        rows = np.empty((self.game.num_actions, len(network.action_in)), np.float32)
        kernels = instantiate(
            guided_playouts, self.game.config.goal, features=self.game.feature_kernels()
        )
        kernels.policy_playouts(job, first, last, network, rows)


def _likeliest(
    guide: ScoringPolicy, observation: np.ndarray, allowed: np.ndarray, caution: Caution
) -> tuple[np.ndarray, np.ndarray]:
    """The allowed moves that the guide likes best, in order, and their logits.

    Of moves that look alike to the guide, one stands for all.
    """
    batch, logits = guide.scores(observation[None])
    is_allowed = allowed[batch.actions]
    actions = batch.actions[is_allowed]
    logits = logits[is_allowed]
    groups = batch.distinct()[1][is_allowed]
    _, firsts, groups = np.unique(groups, return_index=True, return_inverse=True)
    priors = np.bincount(groups, np.exp(logits - logits.max()))
    order = np.argsort(-logits[firsts], kind="stable")[: caution.candidates]
    likely = firsts[order[priors[order] >= caution.least_prior * priors[order[0]]]]
    return actions[likely], logits[likely]
