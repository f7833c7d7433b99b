"""A MaskablePPO policy that scores each legal action from its features."""

import math
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from ..agents.networks.scoring import network_shapes
from ..configs import ConfigLike
from ..encoding import Game, load_game
from ..encoding.features import FeatureBatch, Features
from ..envs.spaces import observation_space as space_of
from ..errors import LogikatoError, check_range
from .feature_memory import FeatureMemory
from .legal_actions import LegalActionPolicy, NoExtractor, own_keywords

_WIDTH = 64
_EMBEDDING = 32
_NoExtractor = NoExtractor  # saved policies name it here
_CURE = (
    "ActionScoringPolicy has two hidden ReLU layers of `width` units, on features of its own. "
    'Give policy_kwargs={"width": W}; to `load`, give it inside custom_objects'
)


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

    def forward(self, seen: FeatureBatch) -> tuple[Tensor, Tensor]:
        return self.scores(seen, self._tensor(seen.owners())), self.values(seen)[:, 0]

    def scores(self, seen: FeatureBatch, owners: Tensor) -> Tensor:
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

    def values(self, seen: FeatureBatch) -> Tensor:
        w = self.weights
        first = torch.addmm(w["value_in_bias"], self._tensor(seen.positions), w["value_in"]).relu()
        second = torch.addmm(w["value_hidden_bias"], first, w["value_hidden"]).relu()
        return (second @ w["value"] + w["value_bias"])[:, None]

    def tensors(self) -> dict[str, np.ndarray]:
        """Copies of the weights, as a compiled `Network` and weights files hold them."""
        return {name: weight.detach().cpu().numpy().copy() for name, weight in self.weights.items()}

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.weights["score"].device)


class ActionScoringPolicy(LegalActionPolicy):
    """`MaskablePPO(ActionScoringPolicy, env)`.

    It reads the env's plain observation and works out the features itself, so rollouts stay
    small and no wrapper is needed. `config` is by default the env's. `width=W`, by default 64,
    is the same as `net_arch=[W, W]`; keywords for any other network are refused. `version`
    chooses earlier features.
    """

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Space,
        lr_schedule: Schedule,
        config: ConfigLike | dict[str, Any] | None = None,
        width: int | None = None,
        version: int | None = None,
        **kwargs: Any,
    ) -> None:
        self.features = Features(_game_for(observation_space, config), version)
        kwargs = own_keywords(kwargs, _CURE)
        self._width_from_net_arch = width is None and kwargs.get("net_arch") is not None
        self.width = _checked_width(width, kwargs.get("net_arch"))
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)

    def _new_network(self) -> ScoringNetwork:
        self._memory = FeatureMemory(self.features)
        return ScoringNetwork(self.features, self.width)

    def load_state_dict(self, state_dict: Any, *args: Any, **kwargs: Any) -> Any:
        """Stored weights may be for earlier features, and 0.1.0 built 64 units for any net_arch."""
        inputs, width = np.shape(state_dict.get("network.weights.action_in", [[]]))
        width = width if self._width_from_net_arch and width == _WIDTH else self.width
        features = self.features.with_inputs(inputs)
        if (width, features.version) != (self.width, self.features.version):
            device, rate = self.device, self.optimizer.defaults["lr"]
            self.width, self.features = width, features
            self._build(lambda _: rate)
            self.to(device)
        return super().load_state_dict(state_dict, *args, **kwargs)

    def _get_constructor_parameters(self) -> dict[str, Any]:
        own = {"config": self.features.game.config.model_dump(), "width": self.width}
        return super()._get_constructor_parameters() | own

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        seen = obs if isinstance(obs, FeatureBatch) else self._memory.remember(_plain(obs))
        return super().forward(seen, deterministic, action_masks)

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        seen = obs if isinstance(obs, FeatureBatch) else self._memory.recall(_plain(obs))
        return super().evaluate_actions(seen, actions, action_masks)

    def _look(self, obs: Any) -> FeatureBatch:
        return obs if isinstance(obs, FeatureBatch) else self.features.describe(_plain(obs))


def _checked_width(width: int | None, arch: Any) -> int:
    if arch is not None:
        parts = [arch.get("pi"), arch.get("vf")] if isinstance(arch, dict) else [arch]
        layers = [list(part or ()) for part in parts]
        width = width or next(iter(layers[0]), 0)
        if any(each != [width, width] for each in layers):
            raise LogikatoError(f"net_arch={arch!r} cannot take effect: {_CURE}")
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
