"""A policy choosing its moves in the games of a `SelfPlayEnv`."""

from concurrent.futures import Executor
from typing import Any, NamedTuple

import numpy as np
import torch

from ..agents.networks.scoring import Network, sample_all
from ..encoding.features import Features
from ..envs.spaces import for_one_seat
from .rollout import Seen, policy_inputs
from .self_play import SelfPlayEnv, Tensors

_GAMES_PER_JOB = 256


class Decided(NamedTuple):
    rows: np.ndarray
    seen: Seen
    actions: np.ndarray
    values: np.ndarray
    log_probs: np.ndarray


class TorchActor:
    """Any policy, on the env's own observations."""

    def __init__(self, env: SelfPlayEnv, policy: Any) -> None:
        self._env, self._policy = env, policy

    @torch.no_grad()
    def decide(self, rows: np.ndarray, threads: Executor) -> list[Decided]:
        if not len(rows):
            return []
        both = self._env.batch.decisions(rows)
        shown = for_one_seat(both, self._env.encoding)
        seen = {"observation": shown, "action_mask": both["action_mask"]}
        observations, masks = policy_inputs(seen, self._policy.device)
        chosen = self._policy(observations, action_masks=masks)
        return [Decided(rows, seen, *(each.cpu().numpy().ravel() for each in chosen))]


class ScoringActor:
    """The scoring policy in compiled code, which threads can share out. It sees its features.

    Its chance comes from each game's seed, so the number of threads changes no move.
    """

    def __init__(self, env: SelfPlayEnv, features: Features, tensors: Tensors) -> None:
        self._engine, self._features = env.batch.engine, features
        self._network = Network.of(tensors)

    def decide(self, rows: np.ndarray, threads: Executor) -> Any:
        """The results come as they are asked for, while the threads work on."""
        jobs = np.array_split(rows, -(-len(rows) // _GAMES_PER_JOB)) if len(rows) else []
        return threads.map(self._decide, jobs)

    def _decide(self, rows: np.ndarray) -> Decided:
        states = self._engine.states[rows]
        seen = self._features.describe_states(states)
        if self._engine.game.config.house_rule:
            seen = seen.allowed_by(self._engine.masks[rows])
        out = np.empty(len(rows), np.int64), *np.empty((2, len(rows)), np.float32)
        scores = np.empty(len(seen.rows), np.float32)
        sample_all(self._network, seen, states["seed"].copy(), states["moves"].copy(), scores, *out)
        return Decided(rows, seen, *out)
