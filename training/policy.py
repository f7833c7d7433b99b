"""A MaskablePPO policy that scores each legal action from its features."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from ..agents.networks.scoring import network_shapes
from ..encoding import GameLike
from ..encoding.features import FeatureBatch, Features
from ..errors import LogikatoError
from ..ids import PACKED
from ..validation import check_value
from .feature_memory import FeatureMemory
from .legal_actions import (
    LegalActionPolicy,
    Masks,
    NoExtractor,
    Width,
    game_shown_in,
    keywords_for_sb3,
)

_USUAL_WIDTH = 64
_EMBEDDING_SIZE = 32
_NoExtractor = NoExtractor  # Policies that release 0.1.0 saved name it here.
_ADVICE = (
    "ActionScoringPolicy has two hidden ReLU layers of `width` units, on features of its own. "
    'Give policy_kwargs={"width": W}; to `load`, give it inside custom_objects'
)


class ScoringNetwork(nn.Module):
    """Two hidden layers that all actions share, and two more for the value of a position.

    Where stones and questions must be learned by name, they get embeddings. An action's score then
    also has the match between its item and the position's context.

    Args:
        features: What the network reads.
        width: The units in each hidden layer.
    """

    def __init__(self, features: Features, width: int) -> None:
        super().__init__()
        self.has_embeddings = bool(features.vocabulary)
        shapes = network_shapes(
            len(features.action_names),
            len(features.position_names),
            len(features.vocabulary),
            width,
            _EMBEDDING_SIZE if self.has_embeddings else 0,
        )
        self.weights = nn.ParameterDict({name: torch.zeros(shapes[name]) for name in shapes})
        for name in ("action_in", "position_in", "hidden", "value_in", "value_hidden"):
            nn.init.orthogonal_(self.weights[name], math.sqrt(2) if "hidden" in name else 1.0)
        nn.init.normal_(self.weights["score"], std=0.01)
        nn.init.normal_(self.weights["value"], std=0.05)
        # Row 0 of an embedding is padding, and stays zero.
        nn.init.normal_(self.weights["context"].data[1:], std=0.2)
        nn.init.normal_(self.weights["item"].data[1:], std=0.05)

    def forward(self, batch: FeatureBatch) -> tuple[Tensor, Tensor]:
        """Return a score for each legal action, and a value for each observation."""
        return self.scores(batch, self._tensor(batch.owners())), self.values(batch)[:, 0]

    def scores(self, batch: FeatureBatch, owners: Tensor) -> Tensor:
        """Return a score for each legal action. `owners` has the observation of each."""
        w = self.weights
        by_position = torch.addmm(w["in_bias"], self._tensor(batch.positions), w["position_in"])
        # Many actions look alike, so each group of equal rows is scored once.
        distinct, groups = map(self._tensor, batch.distinct())
        rows = self._tensor(batch.rows).index_select(0, distinct)
        shared = by_position.index_select(0, owners[distinct])
        first = torch.addmm(shared, rows, w["action_in"]).relu_()
        second = torch.addmm(w["hidden_bias"], first, w["hidden"]).relu_()
        scores = (second @ w["score"]).index_select(0, groups)
        if not self.has_embeddings:
            return scores
        contexts = self._tensor(batch.contexts)
        mean_context = nn.functional.embedding_bag(contexts, w["context"], padding_idx=0)
        matches = nn.functional.pad(mean_context @ w["item"][1:].T, (1, 0))
        places = owners * matches.shape[1] + self._tensor(batch.items)
        return scores + matches.reshape(-1).index_select(0, places)

    def values(self, batch: FeatureBatch) -> Tensor:
        """Return the value of each observation, as a column."""
        w = self.weights
        first = torch.addmm(w["value_in_bias"], self._tensor(batch.positions), w["value_in"]).relu()
        second = torch.addmm(w["value_hidden_bias"], first, w["value_hidden"]).relu()
        return (second @ w["value"] + w["value_bias"])[:, None]

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array).to(self.weights["score"].device)


class ActionScoringPolicy(LegalActionPolicy):
    """The policy `scoring`, for `MaskablePPO(ActionScoringPolicy, env)`.

    It reads the env's packed observation and works out the features itself, so rollouts stay small
    and no wrapper is needed. Give the arguments from `config` on as `policy_kwargs`.

    Args:
        observation_space: The env's; SB3 passes it.
        action_space: The env's; SB3 passes it.
        lr_schedule: The learning rate; SB3 passes it.
        config: The config to play; by default the env's.
        width: The units in each hidden layer, from 1 to 4,096; by default 64.
        version: An earlier version of the features; by default the newest.
        **kwargs: The keywords of SB3's policies. `net_arch=[W, W]` is the same as `width=W`, and
            keywords that describe any other network are refused.
    """

    def __init__(
        self,
        observation_space: spaces.Space,
        action_space: spaces.Space,
        lr_schedule: Schedule,
        config: GameLike | None = None,
        width: int | None = None,
        version: int | None = None,
        **kwargs: Any,
    ) -> None:
        self.features = Features(game_shown_in(observation_space, PACKED, config), version)
        kwargs = keywords_for_sb3(kwargs, _ADVICE)
        self._width_is_fixed = width is not None
        self.width = _checked_width(width, kwargs.get("net_arch"))
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)

    def load_state_dict(self, state_dict: Mapping[str, Tensor], *args: Any, **kwargs: Any) -> Any:
        """Load weights as torch does, after fitting the network to them.

        They may be for earlier features, and release 0.1.0 built 64 units for any `net_arch`.
        """
        inputs, stored_width = np.shape(state_dict.get("network.weights.action_in", [[]]))
        width = self.width if self._width_is_fixed else stored_width
        features = self.features.with_inputs(inputs)
        if (width, features.version) != (self.width, self.features.version):
            device = self.device
            self.width = width
            self.features = features
            self._build(lambda _: self.optimizer.defaults["lr"])
            self.to(device)
        return super().load_state_dict(state_dict, *args, **kwargs)

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Masks = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return actions, values and the actions' log-probabilities, as SB3's policies do."""
        batch = obs if isinstance(obs, FeatureBatch) else self._memory.remember(_packed(obs))
        return super().forward(batch, deterministic, action_masks)

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Masks = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return values, the log-probabilities of `actions` and entropies, as SB3's policies do."""
        batch = obs if isinstance(obs, FeatureBatch) else self._memory.recall(_packed(obs))
        return super().evaluate_actions(batch, actions, action_masks)

    def _network_input(self, obs: Any) -> FeatureBatch:
        return obs if isinstance(obs, FeatureBatch) else self.features.describe(_packed(obs))

    def _new_network(self) -> ScoringNetwork:
        self._memory = FeatureMemory(self.features)
        return ScoringNetwork(self.features, self.width)

    def _get_constructor_parameters(self) -> dict[str, Any]:
        ours = {"config": self.features.game.config.model_dump(), "width": self.width}
        return super()._get_constructor_parameters() | ours


def _checked_width(width: int | None, net_arch: list[int] | dict[str, list[int]] | None) -> int:
    if net_arch is not None:
        if isinstance(net_arch, dict):
            actor, critic = net_arch.get("pi", []), net_arch.get("vf", [])
        else:
            actor = critic = net_arch
        width = width or next(iter(actor), 0)
        if not list(actor) == list(critic) == [width, width]:
            raise LogikatoError(f"net_arch={net_arch!r} cannot take effect: {_ADVICE}")
    return check_value("width", _USUAL_WIDTH if width is None else width, Width)


def _packed(obs: Mapping[str, Tensor]) -> np.ndarray:
    return obs["observation"].cpu().numpy()
