"""An SB3 policy as an agent."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from sb3_contrib.common.recurrent.policies import RecurrentActorCriticPolicy

from ...agents import BatchAgent
from ...encoding import Observation
from .inputs import Inputs, Memory


class PolicyAgent(BatchAgent):
    """Always plays a legal action: a model without masks plays the legal one it rates best."""

    def __init__(self, policy: Any, inputs: Inputs, seed: int | None, deterministic: bool) -> None:
        super().__init__(inputs.game, seed)
        self.policy, self.inputs, self.deterministic = policy, inputs, deterministic

    def probabilities(self, observation: Observation) -> np.ndarray:
        seen, masks = self._one_decision(observation).values()
        (scores,), (numbers,) = self._rate(seen, masks, copy.deepcopy(self._memories_of([0])))
        own = np.eye(1, len(scores), int(scores.argmax()))[0]
        if has_distribution(self.policy):
            own = torch.tensor(scores).double().softmax(0).numpy()
        shares = np.zeros(self.game.num_actions)
        shares[numbers[numbers >= 0]] = own[numbers >= 0]
        return shares

    def _memories_of(self, games: Sequence[int]) -> list[Memory]:
        return []

    def _choose(self, observations: np.ndarray, masks: np.ndarray, *memories: Memory) -> np.ndarray:
        scores, numbers = self._rate(observations, masks, memories)
        if not self.deterministic:
            scores = scores + self._random.gumbel(size=scores.shape)
        chosen = scores.argmax(axis=1)
        for memory, action in zip(memories, chosen.tolist(), strict=False):
            memory.played(action)
        return numbers[np.arange(len(chosen)), chosen].astype(np.int64)

    def _rate(
        self, observations: np.ndarray, masks: np.ndarray, memories: Sequence[Memory]
    ) -> tuple[np.ndarray, np.ndarray]:
        """A score for each of the model's actions, and the packed action that it stands for."""
        seen, numbers = self.inputs.of(observations, masks, memories)
        was_training = self.policy.training  # a live model may be
        self.policy.set_training_mode(False)
        try:
            scores = _scores(self.policy, seen, numbers >= 0, memories).cpu().numpy()
        finally:
            self.policy.set_training_mode(was_training)
        return np.where(numbers >= 0, np.nan_to_num(scores), -np.inf), numbers


class RememberingAgent(PolicyAgent):
    """For an LSTM, stacked frames or a wrapper. With `act`, call `reset` before each game."""

    def reset(self, seed: int | None = None) -> None:
        super().reset(seed)
        self._memories: dict[int, Memory] = {}

    def act_batch(
        self, observations: Observation, games: Any = None, starts: Any = None
    ) -> np.ndarray:
        """By default each row is a game of its own, which starts anew once it has shown its end."""
        seen, masks = self._checked(observations)
        games = np.arange(len(masks)) if games is None else np.asarray(games)
        actions, going = np.zeros(len(masks), np.int64), masks.any(axis=1)
        for game in games[~going if starts is None else ~going | np.asarray(starts, bool)].tolist():
            self._memories.pop(game, None)
        if going.any():
            memories = self._memories_of(games[going].tolist())
            actions[going] = self._choose(seen[going], masks[going], *memories)
        return actions

    def _memories_of(self, games: Sequence[int]) -> list[Memory]:
        return [self._memories.setdefault(game, Memory()) for game in games]


def has_distribution(policy: Any) -> bool:
    """Whether its scores are the logits of a choice among actions."""
    return isinstance(policy.action_space, spaces.Discrete) and hasattr(policy, "get_distribution")


@torch.no_grad()
def _scores(policy: Any, seen: Any, masks: np.ndarray, memories: Sequence[Memory]) -> torch.Tensor:
    tensors = policy.obs_to_tensor(seen)[0]
    if isinstance(policy, RecurrentActorCriticPolicy):
        distribution = _remembering(policy, tensors, memories)
        if has_distribution(policy):
            return distribution.distribution.logits
        return distribution.mode().clamp(-1, 1)
    if isinstance(policy.action_space, spaces.Box):
        return torch.from_numpy(policy.predict(seen, deterministic=True)[0])
    if isinstance(policy, MaskableActorCriticPolicy):
        masked: Any = policy.get_distribution(tensors, masks)
        return masked.distribution.logits
    if has_distribution(policy):
        return policy.get_distribution(tensors).distribution.logits
    if hasattr(policy, "quantile_net"):
        return policy.quantile_net(tensors).mean(dim=1)
    return policy.q_net(tensors) if hasattr(policy, "q_net") else policy.action_net(tensors.float())


def _remembering(policy: Any, tensors: Any, memories: Sequence[Memory]) -> Any:
    """An LSTM's state is a pair of layers x games x units."""
    blank = torch.zeros(2, *policy.lstm_hidden_state_shape, device=policy.device)
    states = torch.cat([blank if each.lstm is None else each.lstm for each in memories], dim=2)
    starts = torch.zeros(len(memories), device=policy.device)
    distribution, states = policy.get_distribution(tensors, tuple(states), starts)
    for memory, state in zip(memories, torch.stack(states).split(1, dim=2), strict=True):
        memory.lstm = state.clone()
    return distribution
