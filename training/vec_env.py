"""One seat in each of many games, as a Stable-Baselines3 `VecEnv` on the batched engine."""

import time
from typing import Any

import numpy as np
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import tile_images

from ..agents.adapters import row_of
from ..engine import SeatBatch
from ..engine.seat_batch import SEAT_KEYWORDS
from ..envs.common import RENDER_FPS, RENDER_MODES, Screen
from ..errors import LogikatoError
from ..wrappers.learner import LearnerSeats
from ..wrappers.shaping import Shaper

_METHODS = ("action_masks", "view", "set_opponent")


class SingleSeatVecEnv(LearnerSeats, VecEnv):
    """Takes the keywords of `SeatBatch`: `opponent`, `seat`, `encoding`, config options.

    `shaping` weighs potential-based shaping, for a learner that discounts by `gamma`.
    A finished game's info has `episode`, as from `Monitor`, with the unshaped return.
    """

    _batch_class = SeatBatch

    def __init__(
        self,
        config: Any,
        num_envs: int,
        *,
        shaping: float = 0.0,
        gamma: float = 0.99,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        spaces = self._sit(self._batch_class(config, num_envs, **options), render_mode)
        self.render_mode = render_mode
        self.shaper = Shaper(self.game, shaping, gamma) if shaping else None
        self._returns, self._lengths = np.zeros(num_envs), np.zeros(num_envs, np.int64)
        self._started = time.time()
        super().__init__(num_envs, *spaces)
        self.metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}
        options_of_rules = type(self.config).model_fields
        self._fixed = {*SEAT_KEYWORDS, *options_of_rules, *dir(self), "shaping", "gamma", "shares"}

    def reset(self) -> Any:
        options, *others = self._options
        if any(each != options for each in others):
            raise LogikatoError("all games of a SingleSeatVecEnv start from the same position")
        self._reset(None if self._seeds[0] is None else self._seeds, options)
        self._reset_seeds()
        self._reset_options()
        self._returns[:], self._lengths[:] = 0, 0
        self.reset_infos = self._seat_infos()
        if self.shaper:
            self.shaper.begin(self.packed_observations()["observation"])
        return self._observations()

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        rewards, over, illegal = self.batch.step(self._actions)
        self._returns += rewards
        self._lengths += 1
        infos = self._seat_infos()
        for row in np.flatnonzero(illegal).tolist():
            infos[row]["illegal_action"] = True
        if over.any():
            self._finish(np.flatnonzero(over), infos)
        if self.shaper:
            rewards += self.shaper.bonus(self.packed_observations()["observation"], over)
        return self._observations(), rewards.astype(np.float32), over, infos

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        rows = self._get_indices(indices)
        if method_name not in _METHODS:
            raise AttributeError(f"these envs have {', '.join(_METHODS)}, but no {method_name}")
        if method_name == "view":  # too slow to make for games that nobody asked for
            return [self.batch.engine.view(row, self.batch.seats[row]) for row in rows]
        if method_name == "set_opponent":
            self._require_all(indices, "opponent")
        results = self._call(method_name, *args, **kwargs)
        return [results[row] for row in rows]

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        if attr_name == "seat":
            return self.batch.seats[list(self._get_indices(indices))].tolist()
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        self._require_all(indices, attr_name)
        if attr_name in self._fixed and attr_name != "opponent":
            raise LogikatoError(f"{attr_name} is fixed once the env is made; opponent is not")
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]

    def get_images(self) -> list[np.ndarray]:
        screen = Screen("rgb_array", self.game)
        return [screen.show(view) for view in self._views()]

    def render(self, mode: str | None = None) -> Any:
        """All games as one picture or one text. `human` shows the first game."""
        if (mode := mode or self.render_mode) != self._screen.mode:
            self._screen.close()
            self._screen = Screen(mode, self.game)
        screen = self._screen
        if screen.mode == "rgb_array":
            return tile_images(self.get_images())
        if screen.mode == "ansi":
            return "\n\n".join(screen.show(view) for view in self._views())
        return screen.show(self.env_method("view", indices=0)[0])

    def close(self) -> None:
        self._screen.close()

    def _seat_infos(self) -> list[dict[str, Any]]:
        return [{"seat": seat} for seat in self.batch.seats.tolist()]

    def _finish(self, rows: np.ndarray, infos: list[dict[str, Any]]) -> None:
        finals, successes = self._observations(rows), self.batch.successes()
        seconds = time.time() - self._started
        for index, row in enumerate(rows.tolist()):
            infos[row] |= {
                "terminal_observation": row_of(finals, index),
                "TimeLimit.truncated": False,
                "is_success": bool(successes[row]),
                "episode": {"r": self._returns[row], "l": self._lengths[row], "t": seconds},
            }
        self._returns[rows] = self._lengths[rows] = 0
        self.batch.restart(rows)

    def _require_all(self, indices: Any, name: str) -> None:
        if sorted(self._get_indices(indices)) != list(range(self.num_envs)):
            raise AttributeError(f"the games share their attributes; set {name} for all")
