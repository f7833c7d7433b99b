"""The base of our own policies, which score just the legal actions."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.distributions import MaskableCategoricalDistribution
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from ..errors import LogikatoError

_NEVER = -1e9
# SB3's keywords for the layout of a network, with the one value that describes ours.
_FIXED = {
    "activation_fn": nn.ReLU,
    "ortho_init": True,
    "features_extractor_class": None,
    "features_extractor_kwargs": {},
}
LAYOUT_KEYWORDS = ("net_arch", *_FIXED)


class NoExtractor(BaseFeaturesExtractor):
    def __init__(self, observation_space: spaces.Space) -> None:
        super().__init__(observation_space, features_dim=1)


def own_keywords(keywords: dict[str, Any], cure: str) -> dict[str, Any]:
    """Refuses those that describe another network, but for `net_arch`."""
    if keywords.get("features_extractor_class") is NoExtractor:  # from `save`, with the defaults
        keywords = {key: value for key, value in keywords.items() if key not in LAYOUT_KEYWORDS}
    for key, only in _FIXED.items():
        if keywords.get(key) not in (None, only):
            raise LogikatoError(f"{key}={keywords[key]!r} cannot take effect: {cure}")
    return keywords | {"features_extractor_class": NoExtractor}


class LegalActionPolicy(MaskableActorCriticPolicy):
    """`_look` gives the legal `actions` and their `starts`, as in `FeatureBatch`.

    The network takes that, and returns a score for each action and a value for each observation.
    """

    def _look(self, obs: Any) -> Any:
        raise NotImplementedError

    def _new_network(self) -> nn.Module:
        raise NotImplementedError

    def _build(self, lr_schedule: Schedule) -> None:
        self.network: Any = self._new_network()
        options: dict[str, Any] = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.parameters(), **options)

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_probabilities, numbers, values = self._rate(obs, action_masks)
        keys = log_probabilities
        if not deterministic:  # Gumbel noise makes the largest key a sample
            keys = keys - torch.rand_like(keys).clamp_(1e-20, 1 - 1e-7).log_().neg_().log_()
        slots = keys.argmax(dim=1, keepdim=True)
        actions, chosen = numbers.gather(1, slots)[:, 0], log_probabilities.gather(1, slots)[:, 0]
        return actions.clamp_min(0), values, chosen

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_probabilities, numbers, values = self._rate(obs, action_masks)
        chosen = (log_probabilities * (numbers == actions.reshape(-1, 1))).sum(dim=1)
        return values, chosen, -(log_probabilities.exp() * log_probabilities).sum(dim=1)

    def predict_values(self, obs: Any) -> Tensor:
        return self.network(self._look(obs))[1][:, None]

    def get_distribution(self, obs: Any, action_masks: Any = None) -> Any:
        log_probabilities, numbers, _ = self._rate(obs, action_masks)
        count = int(self.action_space.n)  # type: ignore[attr-defined]
        logits = log_probabilities.new_full((len(numbers), count + 1), _NEVER)
        logits = logits.scatter(1, numbers % (count + 1), log_probabilities)[:, :count]
        return MaskableCategoricalDistribution(count).proba_distribution(logits)

    def _rate(self, obs: Any, action_masks: Any) -> tuple[Tensor, Tensor, Tensor]:
        """Log-probabilities, action numbers (-1 for padding) and values, a row per observation."""
        seen, device = self._look(obs), self.device
        counts = np.diff(seen.starts)
        shape, owners = (len(counts), max(int(counts.max()), 1)), np.arange(len(counts))
        places = np.repeat(owners * shape[1] - seen.starts[:-1], counts) + np.arange(counts.sum())
        numbers = np.full(shape, -1)
        numbers.reshape(-1)[places] = seen.actions
        scores, values = self.network(seen)
        if action_masks is not None:  # a caller may forbid more than the rules do
            masks = torch.as_tensor(action_masks, device=device).reshape(len(counts), -1)
            entries = np.repeat(owners * masks.shape[1], counts) + seen.actions
            allowed = masks.reshape(-1)[torch.as_tensor(entries, device=device)]
            scores = scores.masked_fill(allowed == 0, _NEVER / 2)
        padded = scores.new_full((shape[0] * shape[1],), _NEVER)
        padded = padded.index_copy(0, torch.as_tensor(places, device=device), scores)
        log_probabilities = padded.view(shape).log_softmax(dim=1)
        return log_probabilities, torch.as_tensor(numbers, device=device), values[:, None]
