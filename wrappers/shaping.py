"""Potential-based reward shaping: denser rewards that leave the best policy as it is."""

from typing import Annotated, Any

import gymnasium
import numpy as np
from pydantic import Field

from ..encoding import Game, load_game
from ..encoding.features import Features
from ..validation import Real, checked


class Shaper:
    """Pays `weight * (gamma * new potential - old potential)` in games of `game`.

    A finished game's potential is 0. All methods take packed observations, with a row per game.
    """

    @checked
    def __init__(
        self,
        game: Game,
        weight: Annotated[Real, Field(ge=-1e9, le=1e9)],
        gamma: Annotated[Real, Field(ge=0, le=1)],
    ) -> None:
        self.gamma = gamma
        self._features = Features(game)
        self._weight = weight
        self._potentials = np.zeros(0)

    def begin(self, observations: np.ndarray) -> None:
        """Note the potentials of the `observations` from which the next step starts."""
        self._potentials = self.potentials(observations)

    def potentials(self, observations: np.ndarray) -> np.ndarray:
        """Return the weighted potential of each of `observations`."""
        return self._weight * self._features.potentials(observations)

    def bonus(self, observations: np.ndarray, over: np.ndarray) -> np.ndarray:
        """Return what a step to `observations` pays. A game that is `over` may be dealt anew."""
        before = self._potentials
        self.begin(observations)
        return self.gamma * np.where(over, 0, self._potentials) - before


class ShapedReward(gymnasium.Wrapper, gymnasium.utils.RecordConstructorArgs):
    """Adds potential-based shaping to a single-seat env's reward.

    `info["game_reward"]` keeps the game's own reward.

    Args:
        env: A single-seat Gymnasium env in any encoding.
        weight: The factor by which the game's potential is multiplied.
        gamma: The learner's discount, from 0 to 1. With it, the best policy stays the same.
    """

    def __init__(self, env: gymnasium.Env, weight: float = 1.0, gamma: float = 0.99) -> None:
        gymnasium.utils.RecordConstructorArgs.__init__(self, weight=weight, gamma=gamma)
        super().__init__(env)
        self._shaper = Shaper(load_game(env), weight, gamma)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Reset the env with `seed` and `options`, and return its observation and info."""
        observation, info = self.env.reset(seed=seed, options=options)
        self._shaper.begin(self._packed())
        return observation, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play `action`, and return the env's results with the shaped reward."""
        observation, reward, over, truncated, info = self.env.step(action)
        bonus = self._shaper.bonus(self._packed(), np.array([over]))[0]
        shaped = float(reward) + float(bonus)
        return observation, shaped, over, truncated, info | {"game_reward": reward}

    def _packed(self) -> np.ndarray:
        return self.env.get_wrapper_attr("packed_observations")()["observation"]
