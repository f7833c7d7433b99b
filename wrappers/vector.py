"""One seat in each of many games, as a native Gymnasium vector env on the batched engine."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space

from ..engine import SeatBatch
from ..envs.common import RENDER_FPS, Screen, observation_space
from ..errors import LogikatoError, unknown

Observations = dict[str, np.ndarray]

# Gymnasium 1.0 has this behaviour, but no name for it.
_MODES = getattr(gymnasium.vector, "AutoresetMode", None)
_NEXT_STEP = _MODES.NEXT_STEP if _MODES else "NextStep"


class SingleSeatVectorEnv(gymnasium.vector.VectorEnv):
    """Takes the keywords of `SeatBatch`. The step after a game's end deals it anew."""

    metadata = {  # noqa: RUF012
        "render_modes": ["ansi", "rgb_array"],
        "render_fps": RENDER_FPS,
        "autoreset_mode": _NEXT_STEP,
    }

    def __init__(
        self, config: Any, num_envs: int = 1, *, render_mode: str | None = None, **options: Any
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise unknown("render_mode", render_mode, self.metadata["render_modes"])
        self._batch = SeatBatch(config, num_envs, **options)
        self.game = self._batch.game
        self.num_envs, self.render_mode = num_envs, render_mode
        self._screen = Screen(render_mode, self.game)
        self.single_observation_space = observation_space(self.game)
        self.single_action_space = spaces.Discrete(self.game.num_actions)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """`seed` is one number, from which the games count up, or a list with one per game."""
        if options and "reset_mask" in options:
            raise LogikatoError("reset_mask is not supported: finished games restart by themselves")
        self._batch.reset(seed)
        first = np.ravel(seed)[0]
        super().reset(seed=None if first is None else int(first))
        return self._observe(np.zeros(self.num_envs, bool))

    def step(self, actions: Any) -> tuple[Observations, np.ndarray, np.ndarray, np.ndarray, dict]:
        batch, count = self._batch, self.num_envs
        actions = batch.engine.as_actions(actions, count)
        finished = batch.engine.seats < 0
        rewards, over, illegal = np.zeros(count), np.zeros(count, bool), np.zeros(count, bool)
        rows = np.flatnonzero(~finished)
        rewards[rows], over[rows], illegal[rows] = batch.step(actions[rows], rows)
        batch.restart(np.flatnonzero(finished))
        observations, infos = self._observe(illegal)
        return observations, rewards, over, np.zeros(count, bool), infos

    def action_masks(self) -> np.ndarray:
        return self._batch.engine.masks.astype(bool)

    def render(self) -> tuple[Any, ...]:
        views = (self._batch.engine.view(*chair) for chair in enumerate(self._batch.seats.tolist()))
        return tuple(self._screen.show(view) for view in views)

    def _observe(self, illegal: np.ndarray) -> tuple[Observations, dict[str, Any]]:
        observations = self._batch.observations()
        infos = {
            "action_mask": observations["action_mask"].copy(),
            "seat": self._batch.seats.copy(),
            "illegal_action": illegal,
        }
        return observations, infos | {f"_{key}": np.ones(self.num_envs, bool) for key in infos}
