"""One seat in each of many games, as a Stable-Baselines3 `VecEnv` on the batched engine."""

import time
from typing import Any

import numpy as np
from gymnasium import spaces
from stable_baselines3.common.vec_env import VecEnv

from ..engine import SeatBatch
from ..envs.common import RENDER_FPS, Screen, observation_space
from ..wrappers.shaping import Shaper


class SingleSeatVecEnv(VecEnv):
    """Takes the keywords of `SeatBatch`: `opponent`, `seat`, `on_illegal`, config options.

    `shaping` weighs potential-based shaping, for a learner that discounts by `gamma`.
    A finished game's info has `episode`, as from `Monitor`, with the unshaped return.
    """

    def __init__(
        self, config: Any, num_envs: int, *, shaping: float = 0.0, gamma: float = 0.99,
        render_mode: str | None = None, **options: Any,
    ) -> None:  # fmt: skip
        self.batch = SeatBatch(config, num_envs, **options)
        self.game = game = self.batch.game
        self.render_mode = render_mode
        self._screen = Screen(render_mode and "rgb_array", game)
        self._shaper = Shaper(game, shaping, gamma) if shaping else None
        self._returns, self._lengths = np.zeros(num_envs), np.zeros(num_envs, np.int64)
        self._started = time.time()
        super().__init__(num_envs, observation_space(game), spaces.Discrete(game.num_actions))
        self.metadata: dict[str, Any] = {**self.metadata, "render_fps": RENDER_FPS}

    def reset(self) -> dict[str, np.ndarray]:
        self.batch.reset(None if self._seeds[0] is None else self._seeds)
        self._reset_seeds()
        self._reset_options()
        self._returns[:], self._lengths[:] = 0, 0
        observations = self.batch.observations()
        if self._shaper:
            self._shaper.begin(observations["observation"])
        return observations

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        batch = self.batch
        rewards, over, illegal = batch.step(self._actions)
        self._returns += rewards
        self._lengths += 1
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row in np.flatnonzero(illegal).tolist():
            infos[row]["illegal_action"] = True
        if len(rows := np.flatnonzero(over)):
            finals = batch.engine.observe(rows, batch.seats[rows])
            masks, seconds = batch.engine.masks[rows], time.time() - self._started
            for index, row in enumerate(rows.tolist()):
                infos[row] |= {
                    "terminal_observation": {
                        "observation": finals[index],
                        "action_mask": masks[index],
                    },
                    "TimeLimit.truncated": False,
                    "episode": {"r": self._returns[row], "l": self._lengths[row], "t": seconds},
                }
            self._returns[rows] = self._lengths[rows] = 0
            batch.restart(rows)
        observations = batch.observations()
        if self._shaper:
            rewards += self._shaper.bonus(observations["observation"], over)
        return observations, rewards.astype(np.float32), over, infos

    def action_masks(self) -> np.ndarray:
        return self.batch.engine.masks.astype(bool)

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        rows = list(self._get_indices(indices))
        if method_name == "action_masks":
            return list(self.action_masks()[rows])
        if method_name == "view":
            return [self.batch.engine.view(row, self.batch.seats[row]) for row in rows]
        raise AttributeError(f"these envs have action_masks and view, but no {method_name}")

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        if indices is not None:
            raise AttributeError(f"the games share their attributes; set {attr_name} for all")
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]

    def get_images(self) -> list[np.ndarray]:
        return [self._screen.show(view) for view in self.env_method("view")]

    def close(self) -> None:
        self._screen.close()
