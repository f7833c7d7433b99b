"""A user's own Stable-Baselines3 model as an agent."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from stable_baselines3 import DQN, PPO, SAC, TD3
from stable_baselines3.common.save_util import load_from_zip_file

from ..agents import BatchAgent
from ..encoding import Game
from ..envs.common import observation_space
from ..errors import LogikatoError
from ..wrappers.unmasked import flatten

MAX_BYTES = 1 << 30
# By the package of the policy class. PPO also plays a model that A2C trained.
_ALGORITHMS: dict[str, Any] = {
    "logikato.training": MaskablePPO,
    "sb3_contrib.common.maskable": MaskablePPO,
    "stable_baselines3.common": PPO,
    "stable_baselines3.dqn": DQN,
    "stable_baselines3.sac": SAC,
    "stable_baselines3.td3": TD3,
}


class Sb3Agent(BatchAgent):
    """Always plays a legal action: a model without masks plays the legal one it rates best."""

    def __init__(
        self, game: Game, seed: int | None, model: Any, deterministic: bool = True
    ) -> None:
        super().__init__(game, seed)
        self.policy, self.deterministic = model.policy, deterministic
        self._flat = isinstance(model.observation_space, spaces.Box)
        actions = getattr(model.action_space, "n", None) or model.action_space.shape[0]
        if self._flat:
            fits = model.observation_space.shape == (game.layout.size + game.num_actions,)
        else:
            fits = model.observation_space == observation_space(game)
        if not fits or actions != game.num_actions:
            raise LogikatoError(f"its observations or actions are not those of {game.config.name}")

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        scores, are_logits = self._scores(observations, masks)
        if are_logits and not self.deterministic:
            scores = scores + self._random.gumbel(size=scores.shape)
        return np.where(masks, scores, -np.inf).argmax(axis=1)

    def probabilities(self, observation: Any) -> np.ndarray:
        mask = observation["action_mask"]
        scores, are_logits = self._scores(observation["observation"][None], mask[None])
        if not are_logits:
            return super().probabilities(observation)
        return torch.tensor(np.where(mask, scores[0], -np.inf)).double().softmax(0).numpy()

    @torch.no_grad()
    def _scores(self, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, bool]:
        seen: Any = {"observation": observations, "action_mask": masks}
        seen = flatten(self.game, seen) if self._flat else seen
        if isinstance(self.policy.action_space, spaces.Box):
            return self.policy.predict(seen, deterministic=True)[0], False
        tensors = self.policy.obs_to_tensor(seen)[0]
        if hasattr(self.policy, "q_net"):
            return self.policy.q_net(tensors).cpu().numpy(), False
        return self.policy.get_distribution(tensors).distribution.logits.cpu().numpy(), True


def load_agent(path: Path, game: Game, seed: int | None, deterministic: bool = True) -> Sb3Agent:
    """Loading runs the pickles in the file, so only a path that the user named gets here."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
                raise LogikatoError(f"it is too large: the limit is {MAX_BYTES:,} bytes")
        data = load_from_zip_file(path, device="cpu")[0] or {}
        packages = [kind.__module__.rpartition(".")[0] for kind in data["policy_class"].__mro__]
        algorithm = next(_ALGORITHMS[package] for package in packages if package in _ALGORITHMS)
        model = algorithm.load(path, device="cpu", custom_objects={"buffer_size": 1, "seed": None})
        return Sb3Agent(game, seed, model, deterministic)
    except zipfile.BadZipFile:
        raise LogikatoError(f"the model {path} is cut off, or not a zip file") from None
    except Exception as error:  # a pickle can raise anything
        raise LogikatoError(f"cannot use the model {path}: {error}") from error
