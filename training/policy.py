"""A MaskablePPO policy that scores each legal action from its features."""

import math
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.distributions import MaskableCategoricalDistribution
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from ..agents.network import network_shapes
from ..configs import ConfigLike
from ..encoding import Game, load_game
from ..encoding.features import Described, Features
from ..envs.common import observation_space as space_of
from ..errors import LogikatoError, check_range
from .feature_memory import FeatureMemory

_WIDTH = 64
_EMBEDDING = 32
_NEVER = -1e9
# SB3's keywords for the layout of a network, with the one value that describes this one.
_FIXED = {
    "activation_fn": nn.ReLU,
    "ortho_init": True,
    "features_extractor_class": None,
    "features_extractor_kwargs": {},
}
LAYOUT_KEYWORDS = ("net_arch", *_FIXED)


class ScoringNetwork(nn.Module):
    """Two hidden layers, shared by all actions, and two more for the value of a position.

    Where stones and questions must be learned by name, the match of their embeddings is added.
    """

    def __init__(self, features: Features, width: int) -> None:
        super().__init__()
        sizes = len(features.action_names), len(features.position_names), len(features.vocabulary)
        self.named = bool(features.vocabulary)
        shapes = network_shapes(*sizes, width, _EMBEDDING if self.named else 0)
        self.weights = nn.ParameterDict(
            {name: torch.zeros(shape) for name, shape in shapes.items()}
        )
        for name in ("action_in", "position_in", "hidden", "value_in", "value_hidden"):
            nn.init.orthogonal_(self.weights[name], math.sqrt(2) if "hidden" in name else 1.0)
        for name, spread in (("score", 0.01), ("value", 0.05), ("context", 0.2), ("item", 0.05)):
            nn.init.normal_(
                self.weights[name].data[self.named and name in ("context", "item") :], 0, spread
            )

    def scores(self, seen: Described, owners: Tensor) -> Tensor:
        w = self.weights
        shared = torch.addmm(w["in_bias"], self._tensor(seen.positions), w["position_in"])
        # Many actions look alike, so each group of equal rows is scored once.
        distinct, groups = (self._tensor(each) for each in seen.distinct())
        rows = self._tensor(seen.rows).index_select(0, distinct)
        first = torch.addmm(shared.index_select(0, owners[distinct]), rows, w["action_in"]).relu_()
        second = torch.addmm(w["hidden_bias"], first, w["hidden"]).relu_()
        scores = (second @ w["score"]).index_select(0, groups)
        if not self.named:
            return scores
        meaning = nn.functional.embedding_bag(
            self._tensor(seen.contexts), w["context"], padding_idx=0
        )
        matches = nn.functional.pad(meaning @ w["item"][1:].T, (1, 0))
        places = owners * matches.shape[1] + self._tensor(seen.items)
        return scores + matches.reshape(-1).index_select(0, places)

    def values(self, seen: Described) -> Tensor:
        w = self.weights
        first = torch.addmm(w["value_in_bias"], self._tensor(seen.positions), w["value_in"]).relu()
        second = torch.addmm(w["value_hidden_bias"], first, w["value_hidden"]).relu()
        return (second @ w["value"] + w["value_bias"])[:, None]

    def tensors(self) -> dict[str, np.ndarray]:
        """Copies of the weights, as `agents.network.Network` and weights files hold them."""
        return {name: weight.detach().cpu().numpy().copy() for name, weight in self.weights.items()}

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.weights["score"].device)


class ActionScoringPolicy(MaskableActorCriticPolicy):
    """`MaskablePPO(ActionScoringPolicy, env)`.

    It reads the env's plain observation and works out the features itself, so rollouts stay
    small and no wrapper is needed. `config` is by default the env's. `width=W`, by default 64,
    is the same as `net_arch=[W, W]`; keywords for any other network are refused.
    """

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Space,
        lr_schedule: Schedule,
        config: ConfigLike | dict[str, Any] | None = None,
        width: int | None = None,
        **kwargs: Any,
    ) -> None:
        self.features = Features(_game_for(observation_space, config))
        self._memory = FeatureMemory(self.features)
        if kwargs.get("features_extractor_class") is _NoExtractor:  # from `save`, with the defaults
            kwargs = {key: value for key, value in kwargs.items() if key not in LAYOUT_KEYWORDS}
        self._width_from_net_arch = width is None and kwargs.get("net_arch") is not None
        self.width = _checked_width(width, kwargs)
        kwargs["features_extractor_class"] = _NoExtractor
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)

    def _build(self, lr_schedule: Schedule) -> None:
        self.network = ScoringNetwork(self.features, self.width)
        options: dict[str, Any] = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.parameters(), **options)

    def load_state_dict(self, state_dict: Any, *args: Any, **kwargs: Any) -> Any:
        """Release 0.1.0 stored a `net_arch` but built 64 units, so the stored weights decide."""
        width = len(state_dict.get("network.weights.in_bias", ()))
        if self._width_from_net_arch and width == _WIDTH != self.width:
            self.width, device, rate = width, self.device, self.optimizer.defaults["lr"]
            self._build(lambda _: rate)
            self.to(device)
        return super().load_state_dict(state_dict, *args, **kwargs)

    def _get_constructor_parameters(self) -> dict[str, Any]:
        own = {"config": self.features.game.config.model_dump(), "width": self.width}
        return super()._get_constructor_parameters() | own

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        seen = self._memory.remember(_plain(obs))
        log_probabilities, numbers = self._padded(seen, action_masks)
        keys = log_probabilities
        if not deterministic:  # Gumbel noise makes the largest key a sample
            keys = keys - torch.rand_like(keys).clamp_(1e-20, 1 - 1e-7).log_().neg_().log_()
        slots = keys.argmax(dim=1, keepdim=True)
        actions, chosen = numbers.gather(1, slots)[:, 0], log_probabilities.gather(1, slots)[:, 0]
        return actions.clamp_min(0), self.network.values(seen), chosen

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        seen = self._memory.recall(_plain(obs))
        log_probabilities, numbers = self._padded(seen, action_masks)
        chosen = (log_probabilities * (numbers == actions.reshape(-1, 1))).sum(dim=1)
        entropy = -(log_probabilities.exp() * log_probabilities).sum(dim=1)
        return self.network.values(seen), chosen, entropy

    def predict_values(self, obs: Any) -> Tensor:
        return self.network.values(self._describe(obs))

    def get_distribution(self, obs: Any, action_masks: Any = None) -> Any:
        log_probabilities, numbers = self._padded(self._describe(obs), action_masks)
        count = self.features.game.num_actions
        logits = log_probabilities.new_full((len(numbers), count + 1), _NEVER)
        logits = logits.scatter(1, numbers % (count + 1), log_probabilities)[:, :count]
        return MaskableCategoricalDistribution(count).proba_distribution(logits)

    def _describe(self, obs: Any) -> Described:
        return self.features.describe(_plain(obs))

    def _padded(self, seen: Described, action_masks: Any) -> tuple[Tensor, Tensor]:
        """Log-probabilities and action numbers (-1 for padding), a row per observation."""
        owners, counts = seen.owners(), np.diff(seen.starts)
        shape = len(counts), max(int(counts.max()), 1)
        places = owners * shape[1] + np.arange(len(owners)) - seen.starts[owners]
        numbers = np.full(shape, -1)
        numbers.reshape(-1)[places] = seen.actions
        scores = self.network.scores(seen, torch.from_numpy(owners).to(self.device))
        if action_masks is not None:  # a caller may forbid more than the rules do
            masks = torch.as_tensor(action_masks, device=self.device).reshape(len(counts), -1)
            allowed = masks.reshape(-1)[torch.from_numpy(owners * masks.shape[1] + seen.actions)]
            scores = scores.masked_fill(allowed == 0, _NEVER / 2)
        padded = scores.new_full((shape[0] * shape[1],), _NEVER)
        padded = padded.index_copy(0, torch.from_numpy(places).to(self.device), scores)
        return padded.view(shape).log_softmax(dim=1), torch.from_numpy(numbers).to(self.device)


class _NoExtractor(BaseFeaturesExtractor):
    def __init__(self, observation_space: spaces.Space) -> None:
        super().__init__(observation_space, features_dim=1)


def _checked_width(width: int | None, keywords: dict[str, Any]) -> int:
    cure = (
        "ActionScoringPolicy has two hidden ReLU layers of `width` units, on features of its own. "
        'Give policy_kwargs={"width": W}; to `load`, give it inside custom_objects'
    )
    for key, only in _FIXED.items():
        if keywords.get(key) not in (None, only):
            raise LogikatoError(f"{key}={keywords[key]!r} cannot take effect: {cure}")
    if (arch := keywords.get("net_arch")) is not None:
        parts = [arch.get("pi"), arch.get("vf")] if isinstance(arch, dict) else [arch]
        layers = [list(part or ()) for part in parts]
        width = width or next(iter(layers[0]), 0)
        if any(each != [width, width] for each in layers):
            raise LogikatoError(f"net_arch={arch!r} cannot take effect: {cure}")
    check_range("width", width := _WIDTH if width is None else width, 1, 4096)
    return width


def _plain(obs: Any) -> np.ndarray:
    return obs["observation"].cpu().numpy()


def _game_for(space: spaces.Space, config: ConfigLike | dict[str, Any] | None) -> Game:
    parts = space.spaces if isinstance(space, spaces.Dict) else {}
    config = config or getattr(parts.get("observation"), "logikato_config", None)
    if config is None:
        raise LogikatoError(
            "ActionScoringPolicy needs a logikato env's own observations; if a wrapper has "
            'rebuilt their space, pass policy_kwargs={"config": CONFIG}'
        )
    game = load_game(config)
    if any(parts.get(key) != part for key, part in space_of(game).items()):
        raise LogikatoError(f"the env's observations are not those of {game.config.name}")
    return game
