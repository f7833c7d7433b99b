"""One seat of one game as a Gymnasium env."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from ..encoding import Move, View
from ..engine import SeatBatch
from ..envs.common import RENDER_FPS, RENDER_MODES, Screen, observation_space
from ..errors import IllegalActionError, LogikatoError

Observation = dict[str, np.ndarray]


class SingleSeatEnv(gymnasium.Env[Observation, int]):
    """Takes the keywords of `SeatBatch`: `opponent`, `seat`, `on_illegal`, config options."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, config: Any, *, render_mode: str | None = None, **options: Any) -> None:
        self._batch = SeatBatch(config, 1, **options)
        self.game = self._batch.game
        self.config = self.game.config
        self.render_mode = render_mode
        self._screen = Screen(render_mode, self.game)
        self.observation_space: Any = observation_space(self.game)
        self.action_space: Any = spaces.Discrete(self.game.num_actions)

    @property
    def seat(self) -> int:
        """The learner's seat in this game."""
        return int(self._batch.seats[0])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        self._batch.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        return self._observe(illegal=False)

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        try:
            number = self.game.action_number(action)
        except IllegalActionError:
            if self._batch.illegal.mode == "raise":
                raise
            number = -1
        rewards, over, illegal = self._batch.step([number])
        observation, info = self._observe(bool(illegal[0]))
        return observation, float(rewards[0]), bool(over[0]), False, info

    def action_masks(self) -> np.ndarray:
        return self._batch.engine.masks[0].astype(bool)

    def view(self) -> View:
        """All that the learner sees, ready for JSON."""
        if not self._batch.started:
            raise LogikatoError("call reset() first")
        return self._batch.engine.view(0, self.seat)

    def describe(self, action: Any) -> Move:
        return self.game.describe(self.view(), self.action_masks(), action)

    def action_for(self, move: Mapping[str, Any]) -> int:
        return self.game.action_for(self.view(), self.action_masks(), move)

    def render(self) -> Any:
        return self._screen.show(self.view())

    def close(self) -> None:
        self._screen.close()

    def _observe(self, illegal: bool) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        observation = {key: rows[0] for key, rows in self._batch.observations().items()}
        mask = observation["action_mask"].copy()
        return observation, {"action_mask": mask, "seat": self.seat, "illegal_action": illegal}
