"""One seat in each of many games, as a Stable-Baselines3 `VecEnv` on the batched engine."""

import time
from typing import Any

import numpy as np
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, tile_images

from ..agents.agent import row_of
from ..encoding import GameLike
from ..engine import SeatBatch
from ..engine.seat_batch import SEAT_KEYWORDS
from ..envs.common import RENDER_FPS, RENDER_MODES, Screen
from ..errors import LogikatoError
from ..wrappers.learner import SHARED_METHODS, LearnerSeats
from ..wrappers.shaping import Shaper

Info = dict[str, Any]
_METHODS = ("action_masks", "view", *SHARED_METHODS)


class SingleSeatVecEnv(LearnerSeats, VecEnv):
    """Many games like that of a `SingleSeatEnv`, and much faster than `make_vec_env` of those.

    A finished game is dealt anew in the same step. Its info has `is_success`, and `episode` as from
    SB3's `Monitor`, with the return before shaping.

    Args:
        config: A config's name, a YAML path, a `Config` or another env.
        num_envs: How many games there are.
        shaping: The weight of potential-based reward shaping.
        gamma: The learner's discount, which that shaping must know.
        render_mode: `"ansi"`, `"rgb_array"`, `"human"` or None.
        **options: The keywords of `SeatBatch`, such as `opponent`, `seat` and `encoding`, and
            options of the config to change.
    """

    _batch_class = SeatBatch

    def __init__(
        self,
        config: GameLike,
        num_envs: int,
        *,
        shaping: float = 0.0,
        gamma: float = 0.99,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        spaces = self._sit_at(self._batch_class(config, num_envs, **options), render_mode)
        self.render_mode = render_mode
        self.shaper = Shaper(self.game, shaping, gamma) if shaping else None
        self._returns = np.zeros(num_envs)
        self._lengths = np.zeros(num_envs, np.int64)
        self._started = time.time()
        super().__init__(num_envs, *spaces)
        self.metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}
        rules = type(self.config).model_fields
        self._fixed = {*SEAT_KEYWORDS, *rules, *dir(self), "shaping", "gamma", "shares"}

    def reset(self) -> Any:
        """Deal all games anew, by the latest `seed` and `set_options`. Return the observations."""
        if self._options.count(self._options[0]) != self.num_envs:
            raise LogikatoError("all games of a SingleSeatVecEnv start from the same position")
        self._reset(None if self._seeds[0] is None else self._seeds, self._options[0])
        self._reset_seeds()
        self._reset_options()
        self._returns[:] = self._lengths[:] = 0
        self.reset_infos = self._seat_infos()
        if self.shaper:
            self.shaper.begin(self.packed_observations()["observation"])
        return self._observations()

    def step_async(self, actions: np.ndarray) -> None:
        """Note `actions`, one for each game. `step_wait` plays them."""
        self._actions = actions

    def step_wait(self) -> tuple[Any, np.ndarray, np.ndarray, list[Info]]:
        """Play the noted actions. Return the observations, rewards, dones and infos."""
        rewards, dones, illegal = self.batch.step(self._actions)
        self._returns += rewards
        self._lengths += 1
        infos = self._seat_infos()
        for row in np.flatnonzero(illegal).tolist():
            infos[row]["illegal_action"] = True
        if dones.any():
            self._finish(np.flatnonzero(dones), infos)
        if self.shaper:
            rewards += self.shaper.bonus(self.packed_observations()["observation"], dones)
        return self._observations(), rewards.astype(np.float32), dones, infos

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        """Call a method of the games `indices` with `args` and `kwargs`, and return the results.

        `method_name` is `action_masks`, `view`, or for all games `set_opponent` or `add_opponent`.
        """
        rows = self._get_indices(indices)
        if method_name not in _METHODS:
            raise AttributeError(f"these envs have {', '.join(_METHODS)}, but no {method_name}")
        if method_name == "view":  # It is too slow to make for games that nobody asked for.
            return [self.batch.engine.view(row, self.batch.seats[row]) for row in rows]
        if method_name in SHARED_METHODS:
            self._require_all(indices, "opponent")
        results = self._call(method_name, *args, **kwargs)
        return [results[row] for row in rows]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """Return the attribute `attr_name` of the games `indices`. Only `seat` differs by game."""
        if attr_name == "seat":
            return self.batch.seats[list(self._get_indices(indices))].tolist()
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        """Set `attr_name` to `value` for all games, which `indices` must cover.

        Of the env's own attributes, only `opponent` can change.
        """
        self._require_all(indices, attr_name)
        if attr_name in self._fixed and attr_name != "opponent":
            raise LogikatoError(f"{attr_name} is fixed once the env is made; opponent is not")
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        """Return for the games `indices` whether `wrapper_class` is the built-in `Monitor`."""
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]

    def get_images(self) -> list[np.ndarray]:
        """Return the learner's view of each game as an RGB array."""
        screen = Screen("rgb_array", self.game)
        return [screen.show(view) for view in self._views()]

    def render(self, mode: str | None = None) -> Any:
        """Return all games as one picture or one text. The `mode` `"human"` shows the first."""
        mode = mode or self.render_mode
        if mode != self._screen.mode:
            self._screen.close()
            self._screen = Screen(mode, self.game)
        if mode == "rgb_array":
            return tile_images(self.get_images())
        if mode == "ansi":
            return "\n\n".join(self._screen.show(view) for view in self._views())
        return self._screen.show(self.env_method("view", indices=0)[0])

    def close(self) -> None:
        """Close the window, if there is one."""
        self._screen.close()

    def _seat_infos(self) -> list[Info]:
        return [{"seat": seat} for seat in self.batch.seats.tolist()]

    def _finish(self, rows: np.ndarray, infos: list[Info]) -> None:
        """Note in `infos` how the games `rows` have ended, and deal them anew."""
        final_observations = self._observations(rows)
        for index, row in enumerate(rows.tolist()):
            infos[row]["terminal_observation"] = row_of(final_observations, index)
        self._end_episodes(rows, infos)

    def _end_episodes(self, rows: np.ndarray, infos: list[Info]) -> None:
        successes = self.batch.successes()
        seconds = time.time() - self._started
        for row in rows.tolist():
            infos[row] |= {
                "TimeLimit.truncated": False,
                "is_success": bool(successes[row]),
                "episode": {"r": self._returns[row], "l": self._lengths[row], "t": seconds},
            }
        self._returns[rows] = self._lengths[rows] = 0
        self.batch.restart(rows)

    def _require_all(self, indices: VecEnvIndices, name: str) -> None:
        if sorted(self._get_indices(indices)) != list(range(self.num_envs)):
            raise AttributeError(f"the games share their attributes; set {name} for all")
