"""One seat in each of many games, as a native Gymnasium vector env on the batched engine."""

import math
from typing import Annotated, Any, Literal

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike
from pydantic import Field

from ..agents.agent import row_of
from ..encoding import GameLike
from ..engine import SeatBatch
from ..engine.batch import as_actions
from ..engine.seat_batch import Seeds
from ..envs.common import RENDER_FPS
from ..errors import LogikatoError, unknown
from ..validation import Whole, checked
from .learner import LearnerSeats

Infos = dict[str, Any]
_NEXT_STEP, _SAME_STEP, _DISABLED = _MODES = "NextStep", "SameStep", "Disabled"
_named_mode = getattr(gymnasium.vector, "AutoresetMode", str)  # Gymnasium 1.0 lacks it.


class SingleSeatVectorEnv(LearnerSeats, gymnasium.vector.VectorEnv):
    """The env that `gymnasium.make_vec` gives: many games like that of a `SingleSeatEnv`.

    Args:
        config: A config's name, a YAML path, a `Config` or another env.
        num_envs: How many games there are.
        render_mode: `"ansi"`, `"rgb_array"` or None.
        autoreset_mode: When a finished game is dealt anew: in the `"NextStep"`, in the
            `"SameStep"`, or, if `"Disabled"`, by `reset`. Gymnasium's `AutoresetMode` works too.
        max_episode_steps: The number of steps after which a game is truncated. None or -1 is none.
        **options: The keywords of `SeatBatch`, such as `opponent`, `seat` and `encoding`, and
            options of the config to change.
    """

    metadata = {  # noqa: RUF012
        "render_modes": ["ansi", "rgb_array"],
        "render_fps": RENDER_FPS,
        "autoreset_mode": _named_mode(_NEXT_STEP),
    }

    @checked
    def __init__(
        self,
        config: GameLike,
        num_envs: int = 1,
        *,
        render_mode: Literal["ansi", "rgb_array"] | None = None,
        autoreset_mode: object = _NEXT_STEP,
        max_episode_steps: Annotated[Whole, Field(ge=1)] | Literal[-1] | None = None,
        **options: Any,
    ) -> None:
        self._mode = getattr(autoreset_mode, "value", autoreset_mode)
        if self._mode not in _MODES:
            raise unknown("autoreset_mode", autoreset_mode, _MODES)
        self.autoreset_mode = _named_mode(self._mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.num_envs = num_envs
        self.render_mode = render_mode
        batch = SeatBatch(config, num_envs, **options)
        self.single_observation_space, self.single_action_space = self._sit_at(batch, render_mode)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._most_steps = math.inf if max_episode_steps in (None, -1) else max_episode_steps
        self._steps = np.zeros(num_envs, np.int64)
        self._ended = np.zeros(num_envs, bool)

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Infos]:
        """Deal the games anew.

        Args:
            seed: One number, from which the games count up, or a list with one for each game.
            options: Either `position`, a view from which all games go on, or `reset_mask`, which
                is true for the games to deal anew.

        Returns:
            The observations and the infos.
        """
        if isinstance(options, dict) and "reset_mask" in options:
            self._restart(self._reset_mask(seed, options))
        else:
            self._reset(seed, options)
            first_seed = np.ravel(np.array(seed, object))[0]
            super().reset(seed=None if first_seed is None else int(first_seed))
            self._steps[:] = 0
            self._ended[:] = False
        return self._observations(), self._infos(np.zeros(self.num_envs, bool))

    def step(self, actions: ArrayLike) -> tuple[Any, np.ndarray, np.ndarray, np.ndarray, Infos]:
        """Play one of `actions` in each game, and the opponents' replies.

        Returns:
            The observations, rewards, terminations, truncations and infos.
        """
        actions = as_actions(actions, self.num_envs)
        if self._mode == _DISABLED and self._ended.any():
            raise LogikatoError("a game is over; call reset(options={'reset_mask': ...})")
        rewards = np.zeros(self.num_envs)
        terminated = np.zeros(self.num_envs, bool)
        illegal = np.zeros(self.num_envs, bool)
        (rows,) = (~self._ended).nonzero()  # This is quicker than `np.flatnonzero`.
        rewards[rows], terminated[rows], illegal[rows] = self.batch.step(actions[rows], rows)
        self._steps += 1
        self._restart(self._ended)
        truncated = self._steps >= self._most_steps
        self._ended = terminated | truncated
        infos = self._infos(illegal)
        if self._mode == _SAME_STEP and self._ended.any():
            infos = self._restart_at_once(infos)
        return self._observations(), rewards, terminated, truncated, infos

    def call(self, name: str, *given: Any, **named: Any) -> tuple[Any, ...]:
        """Return for each game what a `SingleSeatEnv` has under `name`, such as `"view"`.

        A method is called with the arguments `given` and the keywords `named`.
        """
        return tuple(self.render() if name == "render" else self._call(name, *given, **named))

    get_attr = call

    def set_attr(self, name: str, values: Any) -> None:
        """Set the attribute `name`, which must be `"opponent"`.

        `values` is the opponent of all games, or a list or tuple with that opponent for each game.
        """
        if not isinstance(values, list | tuple):
            values = [values] * self.num_envs
        if name != "opponent" or not values or values.count(values[0]) != self.num_envs:
            raise LogikatoError(f"cannot set {name}: only opponent can change, for all games alike")
        self.opponent = values[0]

    def render(self) -> tuple[Any, ...]:
        """Return the learner's view of each game, as a text or an RGB array."""
        return tuple(self._screen.show(view) for view in self._views())

    def _reset_mask(self, seed: Seeds, options: dict[str, Any]) -> np.ndarray:
        mask = np.asarray(options["reset_mask"])
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise LogikatoError(f"reset_mask must be {self.num_envs} booleans, not {mask!r:.60}")
        if seed is not None or len(options) > 1 or not self.batch.started:
            raise LogikatoError("reset_mask goes on from a whole reset, with no seed or position")
        return mask

    def _restart(self, mask: np.ndarray) -> None:
        (rows,) = mask.nonzero()
        if len(rows):
            self.batch.restart(rows)
            self._steps[rows] = 0
            self._ended[rows] = False

    def _restart_at_once(self, final_infos: Infos) -> Infos:
        """Deal the ended games anew, and return infos that also hold their last step."""
        ended = self._ended.copy()
        rows = np.flatnonzero(ended)
        observations = self._observations(rows)
        final_observations = np.full(self.num_envs, None, object)
        for index, row in enumerate(rows):
            final_observations[row] = row_of(observations, index)
        self._restart(ended)
        flags = {key: ended.copy() for key in final_infos if key.startswith("_")}
        return self._infos(final_infos["illegal_action"] & ~ended) | {
            "final_obs": final_observations,
            "_final_obs": ended,
            "final_info": final_infos | flags,
            "_final_info": ended.copy(),
        }

    def _infos(self, illegal: np.ndarray) -> Infos:
        infos = {
            "action_mask": self.batch.masks(),
            "seat": self.batch.seats.copy(),
            "illegal_action": illegal,
            "is_success": self.batch.successes(),
        }
        # In Gymnasium, `_KEY` says which games have a value for `KEY`.
        return infos | {f"_{key}": np.ones(self.num_envs, bool) for key in infos}
