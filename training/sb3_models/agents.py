"""An SB3 policy as an agent."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from sb3_contrib.common.recurrent.policies import RecurrentActorCriticPolicy
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.type_aliases import PyTorchObs

from ...agents import BatchAgent
from ...encoding import Encoding, Game, Observation
from ...envs.spaces import tag
from ..tensors import Arrays
from .inputs import ModelInputs, SeatMemory, forms


class PolicyAgent(BatchAgent):
    """Plays an SB3 policy in torch, also one that knows no masks.

    Args:
        policy: The policy. It is not copied, so the agent follows its training.
        inputs: What the policy is shown.
        seed: The seed from which the agent samples.
        deterministic: Whether it plays the legal action that is rated best, or else samples one.
    """

    def __init__(
        self, policy: BasePolicy, inputs: ModelInputs, seed: int | None, deterministic: bool
    ) -> None:
        super().__init__(inputs.game, seed)
        self.policy = policy
        self.inputs = inputs
        self.deterministic = deterministic

    def probabilities(self, observation: Observation) -> np.ndarray:
        """Return the policy's distribution; for a policy without one, all on its best action."""
        observations, masks = self._one_decision(observation).values()
        memories = copy.deepcopy(self._memories_of([0]))
        (scores,), (packed_actions,) = self._rate(observations, masks, memories)
        if has_distribution(self.policy):
            by_action = torch.tensor(scores).double().softmax(0).numpy()
        else:
            by_action = np.arange(len(scores)) == scores.argmax()
        is_legal = packed_actions >= 0
        shares = np.zeros(self.game.num_actions)
        shares[packed_actions[is_legal]] = by_action[is_legal]
        return shares

    def _memories_of(self, games: Sequence[int]) -> list[SeatMemory]:
        """Only a `RememberingAgent` has any."""
        return []

    def _choose(
        self, observations: np.ndarray, masks: np.ndarray, memories: Sequence[SeatMemory] = ()
    ) -> np.ndarray:
        scores, packed_actions = self._rate(observations, masks, memories)
        if not self.deterministic:
            # The largest logit after Gumbel noise is a sample from the softmax.
            scores = scores + self._random.gumbel(size=scores.shape)
        chosen = scores.argmax(axis=1)
        for row, memory in enumerate(memories):
            memory.last_action = int(chosen[row])
        return packed_actions[np.arange(len(chosen)), chosen].astype(np.int64)

    def _rate(
        self, observations: np.ndarray, masks: np.ndarray, memories: Sequence[SeatMemory]
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return a score for each of the model's actions, and the packed action that it means."""
        batch, packed_actions = self.inputs.of(observations, masks, memories)
        is_legal = packed_actions >= 0
        was_training = self.policy.training  # A live model may be in the middle of training.
        self.policy.set_training_mode(False)
        try:
            scores = _scores(self.policy, batch, is_legal, memories).cpu().numpy()
        finally:
            self.policy.set_training_mode(was_training)
        return np.where(is_legal, np.nan_to_num(scores), -np.inf), packed_actions


class RememberingAgent(PolicyAgent):
    """For an LSTM, stacked frames or a wrapper. With `act`, call `reset` before each game."""

    def reset(self, seed: int | None = None) -> None:
        """Forget all games, and seed the agent's own chance anew."""
        super().reset(seed)
        self._memories: dict[int, SeatMemory] = {}

    def act_batch(
        self,
        observations: Observation,
        games: Sequence[int] | None = None,
        starts: Sequence[bool] | None = None,
    ) -> np.ndarray:
        """Return an action for each row.

        `games` numbers the game of each row, and `starts` marks the games that are new. By default
        each row is a game of its own, which starts anew once it has shown its end.
        """
        packed, masks = self._checked(observations)
        numbers = np.arange(len(masks)) if games is None else np.asarray(games)
        legal_counts = masks.sum(axis=1)
        is_finished = legal_counts == 0
        is_new = False if starts is None else np.asarray(starts, bool)
        for game in numbers[is_finished | is_new].tolist():
            self._memories.pop(game, None)
        actions = masks.argmax(axis=1)
        # Under `skip_forced` the model never saw a forced move, so it must not remember one.
        is_shown = legal_counts > (1 if tag(self.policy.action_space, "skip_forced") else 0)
        if is_shown.any():
            memories = self._memories_of(numbers[is_shown].tolist())
            actions[is_shown] = self._choose(packed[is_shown], masks[is_shown], memories)
        return actions

    def _memories_of(self, games: Sequence[int]) -> list[SeatMemory]:
        return [self._memories.setdefault(game, SeatMemory()) for game in games]


def policy_agent(
    policy: BasePolicy,
    game: Game,
    encoding: Encoding | None,
    seed: int | None = 0,
    deterministic: bool = True,
) -> PolicyAgent:
    """Return an agent for a `policy` that takes `game` as a single-seat env in `encoding` shows it.

    `seed` and `deterministic` are those of `PolicyAgent`.
    """
    inputs = ModelInputs(game, encoding, next(forms(game, encoding)))
    return PolicyAgent(policy, inputs, seed, deterministic)


def has_distribution(policy: BasePolicy) -> bool:
    """Return whether the policy's scores are the logits of a choice among actions."""
    return isinstance(policy.action_space, spaces.Discrete) and hasattr(policy, "get_distribution")


@torch.no_grad()
def _scores(
    policy: Any, batch: Arrays, masks: np.ndarray, memories: Sequence[SeatMemory]
) -> torch.Tensor:
    """Each family of SB3's policies has a way of its own to rate the actions."""
    tensors, _ = policy.obs_to_tensor(batch)
    if isinstance(policy, RecurrentActorCriticPolicy):
        distribution = _step_lstm(policy, tensors, memories)
        if has_distribution(policy):
            return distribution.distribution.logits
        return distribution.mode().clamp(-1, 1)
    if isinstance(policy.action_space, spaces.Box):  # Under `BestLegalAction`.
        return torch.from_numpy(policy.predict(batch, deterministic=True)[0])
    if has_distribution(policy):
        options = {"action_masks": masks} if isinstance(policy, MaskableActorCriticPolicy) else {}
        return policy.get_distribution(tensors, **options).distribution.logits
    if hasattr(policy, "quantile_net"):  # QRDQN
        return policy.quantile_net(tensors).mean(dim=1)
    if hasattr(policy, "q_net"):  # DQN
        return policy.q_net(tensors)
    return policy.action_net(tensors.float())  # ARS


def _step_lstm(policy: Any, tensors: PyTorchObs, memories: Sequence[SeatMemory]) -> Any:
    """Return the distribution. An LSTM's state is a pair of tensors of layers x games x units."""
    blank = torch.zeros(2, *policy.lstm_hidden_state_shape, device=policy.device)
    before = [blank if memory.lstm_state is None else memory.lstm_state for memory in memories]
    starts = torch.zeros(len(memories), device=policy.device)
    distribution, after = policy.get_distribution(tensors, tuple(torch.cat(before, dim=2)), starts)
    for memory, state in zip(memories, torch.stack(after).split(1, dim=2), strict=True):
        memory.lstm_state = state.clone()
    return distribution
