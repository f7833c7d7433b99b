"""The base of our own policies, which score just the legal actions."""

from abc import abstractmethod
from typing import Annotated, Any

import numpy as np
import torch
from gymnasium import spaces
from pydantic import Field
from sb3_contrib.common.maskable.distributions import MaskableCategoricalDistribution
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.type_aliases import PyTorchObs, Schedule
from torch import Tensor, nn

from ..encoding import Game, GameLike, load_encoding, load_game
from ..encoding.features import FeatureBatch
from ..encoding.graphs import Graph
from ..envs.spaces import for_one_seat, observation_space, tag
from ..errors import LogikatoError
from ..validation import Whole

_NEVER = -1e9  # The logit of padding.
_FORBIDDEN = -5e8  # If a mask forbids everything, a legal action is still chosen before padding.
# SB3's keywords for the layout of a network, each with the one value that describes ours.
_FIXED_LAYOUT = {
    "activation_fn": nn.ReLU,
    "ortho_init": True,
    "features_extractor_class": None,
    "features_extractor_kwargs": {},
}

Masks = np.ndarray | Tensor | None
Width = Annotated[Whole, Field(ge=1, le=4096)]


class NoExtractor(BaseFeaturesExtractor):
    """Fills the place where SB3 wants a features extractor. Saved policies name this class."""

    def __init__(self, observation_space: spaces.Space) -> None:
        super().__init__(observation_space, features_dim=1)


def game_shown_in(space: spaces.Space, encoding_name: str, config: GameLike | None) -> Game:
    """Return the game of `config`, or else the one that the observation `space` is tagged with.

    Raises:
        LogikatoError: If `space` does not hold that game's observations in the named encoding.
    """
    config = config or tag(space, "config")
    if config is None:
        raise LogikatoError(
            "this policy needs a logikato env's own observations; if a wrapper has replaced their "
            'space, pass policy_kwargs={"config": CONFIG}'
        )
    game = load_game(config)
    encoding = load_encoding(game, encoding_name)
    needed = for_one_seat(observation_space(game, encoding), encoding)
    parts = getattr(space, "spaces", {})
    if any(parts.get(key) != part for key, part in needed.items()):
        raise LogikatoError(
            f"the env's observations are not those of {game.config.name} with "
            f"encoding={encoding_name!r}, which this policy needs"
        )
    return game


def without_layout(keywords: dict[str, Any]) -> dict[str, Any]:
    """Return a policy's keywords without those for the layout of SB3's own networks."""
    layout = ("net_arch", *_FIXED_LAYOUT)
    return {key: value for key, value in keywords.items() if key not in layout}


def keywords_for_sb3(keywords: dict[str, Any], advice: str) -> dict[str, Any]:
    """Return the keywords to pass on to SB3's policy.

    One that describes another network is refused with `advice`. The caller checks `net_arch`.
    """
    if keywords.get("features_extractor_class") is NoExtractor:
        keywords = without_layout(keywords)  # `policy.save` has stored SB3's defaults.
    for key, only_value in _FIXED_LAYOUT.items():
        if keywords.get(key) not in (None, only_value):
            raise LogikatoError(f"{key}={keywords[key]!r} cannot take effect: {advice}")
    return keywords | {"features_extractor_class": NoExtractor}


class LegalActionPolicy(MaskableActorCriticPolicy):
    """A policy whose network gives a score to each legal action, and a value to each observation.

    Few of the actions are legal at a time, so this is much faster than masking all of their scores.
    """

    action_space: spaces.Discrete

    @abstractmethod
    def _network_input(self, obs: Any) -> FeatureBatch | Graph:
        """Return the network's input. It lists the legal `actions`, and where each row `starts`."""

    @abstractmethod
    def _new_network(self) -> nn.Module:
        """Return an untrained network, from that input to the scores and the values."""

    def _build(self, lr_schedule: Schedule) -> None:
        self.network = self._new_network()
        options: dict[str, Any] = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.parameters(), **options)

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Masks = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return actions, values and the actions' log-probabilities, as SB3's policies do."""
        log_probs, actions, values = self._rate(obs, action_masks)
        keys = log_probs
        if not deterministic:
            # With Gumbel noise added, the largest key is a sample of the distribution.
            uniform = torch.rand_like(keys).clamp_(1e-20, 1 - 1e-7)
            keys = keys - uniform.log_().neg_().log_()
        slots = keys.argmax(dim=1, keepdim=True)
        chosen = actions.gather(1, slots)[:, 0].clamp_min(0)
        return chosen, values, log_probs.gather(1, slots)[:, 0]

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Masks = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Return values, the log-probabilities of `actions` and entropies, as SB3's policies do."""
        log_probs, legal_actions, values = self._rate(obs, action_masks)
        is_chosen = legal_actions == actions.reshape(-1, 1)
        entropy = -(log_probs.exp() * log_probs).sum(dim=1)
        return values, (log_probs * is_chosen).sum(dim=1), entropy

    def predict_values(self, obs: PyTorchObs) -> Tensor:
        """Return the value of each observation, as a column."""
        _, values = self.network(self._network_input(obs))
        return values[:, None]

    def get_distribution(
        self, obs: PyTorchObs, action_masks: Masks = None
    ) -> MaskableCategoricalDistribution:
        """Return the distribution over all actions, in which illegal ones have no probability."""
        log_probs, actions, _ = self._rate(obs, action_masks)
        count = int(self.action_space.n)
        # The padding's action -1 lands in a spare last column.
        logits = log_probs.new_full((len(actions), count + 1), _NEVER)
        logits = logits.scatter(1, actions % (count + 1), log_probs)
        return MaskableCategoricalDistribution(count).proba_distribution(logits[:, :count])

    def _rate(self, obs: Any, action_masks: Masks) -> tuple[Tensor, Tensor, Tensor]:
        """Return log-probabilities, their actions and values, with a row for each observation.

        The legal actions are packed to the left, and the rows are padded with the action -1.
        """
        batch = self._network_input(obs)
        scores, values = self.network(batch)
        counts = np.diff(batch.starts)
        rows = np.repeat(np.arange(len(counts)), counts)
        if action_masks is not None:  # A caller may forbid more than the rules do.
            masks = self._tensor(action_masks).reshape(len(counts), -1)
            allowed = masks.reshape(-1)[self._tensor(rows * masks.shape[1] + batch.actions)]
            scores = scores.masked_fill(allowed == 0, _FORBIDDEN)

        actions = np.full((len(counts), max(counts.max(), 1)), -1)
        places = rows * actions.shape[1] + np.arange(len(rows)) - batch.starts[rows]
        actions.put(places, batch.actions)
        padding = scores.new_full((actions.size,), _NEVER)
        logits = padding.index_copy(0, self._tensor(places), scores)
        return logits.view(actions.shape).log_softmax(dim=1), self._tensor(actions), values[:, None]

    def _tensor(self, array: np.ndarray | Tensor) -> Tensor:
        return torch.as_tensor(array, device=self.device)
