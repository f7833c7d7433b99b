"""One seat in each of many games, as a native Gymnasium vector env on the batched engine."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space

from ..agents.adapters import row_of
from ..encoding import GameLike
from ..engine import SeatBatch
from ..envs.common import RENDER_FPS
from ..errors import LogikatoError, check_range, unknown
from .learner import LearnerSeats

_NEXT_STEP, _SAME_STEP, _DISABLED = _MODES = "NextStep", "SameStep", "Disabled"
# Gymnasium 1.0 has no names for the modes.
_named_mode = getattr(gymnasium.vector, "AutoresetMode", str)
_NEVER = 1 << 62


class SingleSeatVectorEnv(LearnerSeats, gymnasium.vector.VectorEnv):
    """Takes the keywords of `SeatBatch`. By default, the step after a game's end deals it anew."""

    metadata = {  # noqa: RUF012
        "render_modes": ["ansi", "rgb_array"],
        "render_fps": RENDER_FPS,
        "autoreset_mode": _named_mode(_NEXT_STEP),
    }

    def __init__(
        self,
        config: GameLike,
        num_envs: int = 1,
        *,
        render_mode: str | None = None,
        autoreset_mode: Any = _NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise unknown("render_mode", render_mode, self.metadata["render_modes"])
        self._mode = getattr(autoreset_mode, "value", autoreset_mode)
        if self._mode not in _MODES:
            raise unknown("autoreset_mode", autoreset_mode, _MODES)
        self._most_steps = _NEVER if max_episode_steps in (None, -1) else max_episode_steps
        check_range("max_episode_steps", self._most_steps, 1, _NEVER)
        self.autoreset_mode = _named_mode(self._mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.num_envs, self.render_mode = num_envs, render_mode
        batch = SeatBatch(config, num_envs, **options)
        self.single_observation_space, self.single_action_space = self._sit(batch, render_mode)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._steps, self._ended = np.zeros(num_envs, np.int64), np.zeros(num_envs, bool)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """`seed` is one number, from which the games count up, or a list with one per game.

        `options` may hold a view as `position`, or a `reset_mask` of the games to deal anew.
        """
        if isinstance(options, dict) and "reset_mask" in options:
            self._restart(self._masked(seed, options))
        else:
            self._reset(seed, options)
            first = np.ravel(seed)[0]
            super().reset(seed=None if first is None else int(first))
            self._steps[:], self._ended[:] = 0, False
        return self._observations(), self._infos(np.zeros(self.num_envs, bool))

    def step(self, actions: Any) -> tuple[Any, np.ndarray, np.ndarray, np.ndarray, dict]:
        batch, count = self.batch, self.num_envs
        actions = batch.engine.as_actions(actions, count)
        if self._mode == _DISABLED and self._ended.any():
            raise LogikatoError("a game is over; call reset(options={'reset_mask': ...})")
        rewards, over, illegal = np.zeros(count), np.zeros(count, bool), np.zeros(count, bool)
        rows = np.flatnonzero(~self._ended)
        rewards[rows], over[rows], illegal[rows] = batch.step(actions[rows], rows)
        self._steps[rows] += 1
        self._restart(self._ended)
        truncated = self._steps >= self._most_steps
        self._ended = over | truncated
        infos = self._infos(illegal)
        if self._mode == _SAME_STEP and self._ended.any():
            infos = self._restart_at_once(infos)
        return self._observations(), rewards, over, truncated, infos

    def call(self, name: str, *given: Any, **named: Any) -> tuple[Any, ...]:
        """As in Gymnasium's own vector envs: a method's result, or an attribute, for each game."""
        return tuple(self.render() if name == "render" else self._call(name, *given, **named))

    get_attr = call

    def set_attr(self, name: str, values: Any) -> None:
        """Only `opponent` can change. A list or tuple has the same one for each game."""
        each = values if isinstance(values, list | tuple) else [values] * self.num_envs
        if name != "opponent" or len(each) != self.num_envs or any(v != each[0] for v in each):
            raise LogikatoError(f"cannot set {name}: only opponent can change, for all games alike")
        self.opponent = each[0]

    def render(self) -> tuple[Any, ...]:
        return tuple(self._screen.show(view) for view in self._views())

    def _masked(self, seed: Any, options: dict[str, Any]) -> np.ndarray:
        mask = np.asarray(options["reset_mask"])
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise LogikatoError(f"reset_mask must be {self.num_envs} booleans, not {mask!r:.60}")
        if seed is not None or len(options) > 1 or not self.batch.started:
            raise LogikatoError("reset_mask goes on from a whole reset, with no seed or position")
        return mask

    def _restart(self, mask: np.ndarray) -> None:
        rows = np.flatnonzero(mask)
        self.batch.restart(rows)
        self._steps[rows], self._ended[rows] = 0, False

    def _restart_at_once(self, final_infos: dict[str, Any]) -> dict[str, Any]:
        ended, finals = self._ended.copy(), np.full(self.num_envs, None, object)
        observations = self._observations(rows := np.flatnonzero(ended))
        for index, row in enumerate(rows):
            finals[row] = row_of(observations, index)
        self._restart(ended)
        flags = {key: ended.copy() for key in final_infos if key.startswith("_")}
        return self._infos(final_infos["illegal_action"] & ~ended) | {
            "final_obs": finals,
            "_final_obs": ended,
            "final_info": final_infos | flags,
            "_final_info": ended.copy(),
        }

    def _infos(self, illegal: np.ndarray) -> dict[str, Any]:
        infos = {
            "action_mask": self.batch.masks(),
            "seat": self.batch.seats.copy(),
            "illegal_action": illegal,
            "is_success": self.batch.successes(),
        }
        return infos | {f"_{key}": np.ones(self.num_envs, bool) for key in infos}
