"""Potential-based reward shaping: denser rewards that leave the best policy as it is."""

from typing import Any

import gymnasium
import numpy as np

from ..encoding import Game, load_game
from ..encoding.features import Features
from ..errors import check_range

_MOST_WEIGHT = 1e9


class Shaper:
    """Pays `weight * (gamma * new potential - old potential)`; a finished game's is 0."""

    def __init__(self, game: Game, weight: float, gamma: float) -> None:
        check_range("the weight of shaping", weight, -_MOST_WEIGHT, _MOST_WEIGHT)
        check_range("gamma", gamma, 0.0, 1.0)
        self._features, self._weight, self.gamma = Features(game), weight, gamma
        self._potentials = np.zeros(0)

    def begin(self, observations: np.ndarray) -> None:
        self._potentials = self.potentials(observations)

    def potentials(self, observations: np.ndarray) -> np.ndarray:
        return self._weight * self._features.potentials(observations)

    def bonus(self, observations: np.ndarray, over: np.ndarray) -> np.ndarray:
        """For a finished game, `observations` may already show the next one."""
        before = self._potentials
        self.begin(observations)
        return self.gamma * np.where(over, 0, self._potentials) - before


class ShapedReward(gymnasium.Wrapper, gymnasium.utils.RecordConstructorArgs):
    """Shapes a single-seat env's reward. `info["game_reward"]` keeps the game's own."""

    def __init__(self, env: gymnasium.Env, weight: float = 1.0, gamma: float = 0.99) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self, weight=weight, gamma=gamma)
        super().__init__(env)
        self._shaper = Shaper(load_game(env), weight, gamma)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        observation, info = self.env.reset(seed=seed, options=options)
        self._shaper.begin(self._packed())
        return observation, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        observation, reward, over, truncated, info = self.env.step(action)
        bonus = self._shaper.bonus(self._packed(), np.array([over]))[0]
        shaped = float(reward) + float(bonus)
        return observation, shaped, over, truncated, info | {"game_reward": reward}

    def _packed(self) -> np.ndarray:
        return self.env.get_wrapper_attr("packed_observations")()["observation"]
