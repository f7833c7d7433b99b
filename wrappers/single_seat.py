"""One seat of one game as a Gymnasium env."""

import contextlib
from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np

from ..agents.adapters import row_of
from ..encoding import GameLike, Move, View
from ..engine import SeatBatch
from ..envs.common import RENDER_FPS, RENDER_MODES
from ..errors import IllegalActionError, LogikatoError
from .learner import LearnerSeats


class SingleSeatEnv(LearnerSeats, gymnasium.Env[Any, int]):
    """Takes the keywords of `SeatBatch`: `opponent`, `seat`, `encoding`, config options."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(self, config: GameLike, *, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = render_mode
        batch = SeatBatch(config, 1, **options)
        self.observation_space, self.action_space = self._sit(batch, render_mode)

    @property
    def seat(self) -> int:
        """The learner's seat in this game."""
        return int(self.batch.seats[0])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """`options["position"]` may be a view, from which the game then goes on."""
        self._reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        observation, info = self._observe(illegal=False)
        # Minari wants the keys of a step here too, but the packed ids keep their released ones.
        return observation, info | ({"is_success": False} if self.encoding else {})

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play the action, and then the other seats' moves until this one's next."""
        if isinstance(action, str) and self.game.takes_words:
            with contextlib.suppress(IllegalActionError):  # then it is as any illegal action
                return self._say(action)
        try:
            number = (self.encoding or self.game).action_number(action)
        except IllegalActionError as error:
            self.batch.illegal.report(error)
            number = -1
        rewards, over, illegal = self.batch.step([number])
        return self._outcome(float(rewards[0]), bool(over[0]), bool(illegal[0]))

    def _say(self, text: str) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        outcome = self._outcome(*self.batch.say(0, text), illegal=False)
        refused = self.view()["refused"]
        outcome[-1]["refused"] = refused[-1]["reason"] if refused else ""
        return outcome

    def _outcome(
        self, reward: float, over: bool, illegal: bool
    ) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        observation, info = self._observe(illegal)
        info["is_success"] = bool(over and self.batch.successes()[0])
        return observation, reward, over, False, info

    def action_masks(self) -> np.ndarray:
        """The legal actions, as MaskablePPO asks for them."""
        return self.batch.masks(0).view(bool)

    def view(self) -> View:
        """All that the learner sees, ready for JSON."""
        if not self.batch.started:
            raise LogikatoError("call reset() first")
        talks = self.batch.talks
        return talks.position(0).view(self.seat) if talks else self._views()[0]

    def packed_action(self, action: Any) -> int:
        """The number under which records hold a legal action."""
        if self.encoding is None:
            return self.game.action_number(action)
        return self.encoding.packed_action(self.batch.numbers(0), action)

    def describe(self, action: Any) -> Move:
        """What a legal action means now."""
        view = self.view()
        return self.game.describe(view, self.batch.engine.masks[0], self.packed_action(action))

    def action_for(self, move: Mapping[str, Any]) -> int:
        """The inverse of `describe`."""
        packed = self.game.action_for(self.view(), self.batch.engine.masks[0], move)
        numbers = self.batch.numbers(0)
        return packed if numbers is None else numbers.tolist().index(packed)

    def render(self) -> Any:
        return self._screen.show(self.view())

    def close(self) -> None:
        self._screen.close()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """How a notebook shows it."""
        return self.game.mime_bundle(self.view()) if self.batch.started else {}

    def _observe(self, illegal: bool) -> tuple[Any, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return row_of(self._observations(), 0), {
            "action_mask": self.batch.masks(0),
            "seat": self.seat,
            "illegal_action": illegal,
        }
