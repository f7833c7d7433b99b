"""What the three single-seat envs share."""

import inspect
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..encoding import Game, load_encoding, load_game
from ..engine import SeatBatch
from ..envs.common import Screen, position_in
from ..envs.spaces import action_space, for_one_seat, observation_space
from ..errors import LogikatoError


class LearnerSeats:
    """The learner's seat in each game of `batch`."""

    def _sit(self, batch: SeatBatch, render_mode: str | None) -> tuple[Any, Any]:
        """Returns one game's observation space and action space."""
        self.batch, self.game, self.encoding = batch, batch.game, batch.encoding
        self.config, self._screen = batch.game.config, Screen(render_mode, batch.game)
        both = observation_space(self.game, self.encoding)
        return for_one_seat(both, self.encoding), action_space(self.game, self.encoding)

    @property
    def opponent(self) -> Any:
        return self.batch.opponent

    @opponent.setter
    def opponent(self, opponent: Any) -> None:
        self.set_opponent(opponent)

    def set_opponent(self, opponent: Any) -> None:
        """It takes over at once. Unlike an attribute, a method is found through any wrapper."""
        self.batch.opponent = opponent

    def action_masks(self) -> np.ndarray:
        return self.batch.masks().view(bool)

    def packed_observations(self) -> dict[str, np.ndarray]:
        """The learner's packed observation and mask, with a row per game, in any encoding."""
        return self.batch.packed_observations()

    def _reset(self, seed: Any, options: Mapping[str, Any] | None) -> None:
        if self.encoding is None:
            _warn_if_normalised()
        self.batch.reset(seed, position_in(options))

    def _call(self, name: str, *given: Any, **named: Any) -> list[Any]:
        """For each game, what a `SingleSeatEnv` has under this name, called if it is a method."""
        if name == "action_masks":
            return list(self.action_masks())
        if name == "view":
            return self._views()
        if name == "seat":
            return self.batch.seats.tolist()
        if name == "set_opponent":
            self.set_opponent(*given, **named)
            found = None
        elif getattr(found := getattr(self, name), "__self__", None) is self:
            raise LogikatoError(f"{name} is a method of the whole vector env; call it there")
        return [found] * self.batch.engine.num_games

    def _observations(self, rows: Any = slice(None)) -> Any:
        return for_one_seat(self.batch.observations(rows), self.encoding)

    def _views(self) -> list[dict[str, Any]]:
        return [self.batch.engine.view(*each) for each in enumerate(self.batch.seats.tolist())]


def packed_game(env: Any, wrapper: str) -> Game:
    """The game of an env whose packed observations `wrapper` reads."""
    if encoding := load_encoding(env):
        raise LogikatoError(f"{wrapper} needs the packed encoding, not {encoding.name}")
    return load_game(env)


def _warn_if_normalised() -> None:
    """SB3's VecNormalize tells an env nothing, but it is the one who calls `reset`."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_code.co_qualname != "VecNormalize.reset":
            continue
        caller = frame.f_locals["self"]
        if caller.norm_obs and isinstance(caller.obs_rms, dict):
            warnings.warn(
                "VecNormalize ruins the packed observation: SB3 stores rollouts as int8, which "
                "rounds most normalised inputs to 0. Use encoding='aligned', or norm_obs=False",
                stacklevel=4,
            )
