"""The learner choosing its moves in the games of a `SelfPlayEnv`."""

import math
from collections.abc import Iterable
from concurrent.futures import Executor

import numpy as np
import torch
from stable_baselines3.common.policies import BasePolicy

from ..agents.networks.scoring import Network, sample_all
from ..envs.spaces import for_one_seat
from .policy import ActionScoringPolicy
from .rollout import Decisions, policy_inputs
from .self_play import SelfPlayEnv
from .tensors import tensors_of

_GAMES_PER_JOB = 256


class TorchActor:
    """Runs any `policy` on the observations of `env`."""

    def __init__(self, env: SelfPlayEnv, policy: BasePolicy) -> None:
        self._env = env
        self._policy = policy

    @torch.no_grad()
    def decide(self, rows: np.ndarray, threads: Executor) -> Iterable[Decisions]:
        """Sample a move in each of the games `rows`. Torch has `threads` of its own."""
        masked = self._env.batch.decisions(rows)
        shown = for_one_seat(masked, self._env.encoding)
        inputs = {"observation": shown, "action_mask": masked["action_mask"]}
        observations, masks = policy_inputs(inputs, self._policy.device)
        outputs = self._policy(observations, action_masks=masks)
        return [Decisions(rows, inputs, *(output.cpu().numpy().ravel() for output in outputs))]


class ScoringActor:
    """Runs a copy of the scoring `policy` as compiled code, on the games of `env` in threads.

    Its chance comes from each game's seed, so the number of threads changes no move.
    """

    def __init__(self, env: SelfPlayEnv, policy: ActionScoringPolicy) -> None:
        self._engine = env.batch.engine
        self._features = policy.features
        self._network = Network.of(tensors_of(policy))

    def decide(self, rows: np.ndarray, threads: Executor) -> Iterable[Decisions]:
        """Sample a move in each of the games `rows`. Results come while the `threads` work on."""
        jobs = np.array_split(rows, math.ceil(len(rows) / _GAMES_PER_JOB))
        return threads.map(self._decide, jobs)

    def _decide(self, rows: np.ndarray) -> Decisions:
        states = self._engine.states[rows]
        batch = self._features.describe_states(states)
        if self._engine.game.config.house_rule:
            batch = batch.allowed_by(self._engine.masks[rows])
        scores = np.empty(len(batch.rows), np.float32)
        actions = np.empty(len(rows), np.int64)
        values, log_probs = np.empty((2, len(rows)), np.float32)
        seeds = states["seed"].copy()
        moves = states["moves"].copy()
        sample_all(self._network, batch, seeds, moves, scores, actions, values, log_probs)
        return Decisions(rows, batch, actions, values, log_probs)
