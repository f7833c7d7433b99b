"""What the three single-seat envs share."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from gymnasium.spaces import Space

from ..agents import AgentLike, League, OpponentLike
from ..encoding import Game, GameLike, View, load_encoding, load_game
from ..engine import SeatBatch
from ..engine.seat_batch import Rows, Seeds
from ..envs.common import Screen, position_in
from ..envs.spaces import action_space, for_one_seat, observation_space
from ..errors import LogikatoError

# A vector env calls these once, for all of its games.
SHARED_METHODS = ("set_opponent", "add_opponent")


class LearnerSeats:
    """The learner's seat in each game of an env.

    Attributes:
        batch: The `SeatBatch` that plays the games.
        game: The `Game`.
        config: Its `Config`.
        encoding: The `Encoding`, or None for the packed one.
    """

    @property
    def opponent(self) -> OpponentLike:
        """The opponent as it was given."""
        return self.batch.opponent

    @opponent.setter
    def opponent(self, opponent: OpponentLike) -> None:
        self.set_opponent(opponent)

    @property
    def league(self) -> League | None:
        """The league from which each game draws, or None if the opponent is a single agent."""
        return self.batch.league

    def set_opponent(self, opponent: OpponentLike) -> None:
        """Let `opponent` take over at once. Unlike the attribute, this passes any wrapper."""
        self.batch.opponent = opponent

    def add_opponent(self, agent: AgentLike, name: str) -> None:
        """Add a frozen copy of `agent` to the env's league, as `League.add(agent, name)` does.

        With SB3's `env_method`, this reaches envs in other processes too.
        """
        if self.league is None:
            raise LogikatoError("this env has no league; give it a League or 'ladder' as opponent")
        self.league.add(agent, name)

    def action_masks(self) -> np.ndarray:
        """Return the learner's legal actions as booleans, with a row per game."""
        return self.batch.masks().view(bool)

    def packed_observations(self) -> dict[str, np.ndarray]:
        """Return the learner's packed observation and mask, with a row per game."""
        return self.batch.packed_observations()

    def _sit_at(self, batch: SeatBatch, render_mode: str | None) -> tuple[Space, Space]:
        """Take on `batch`, and return one game's observation space and action space."""
        self.batch = batch
        self.game = batch.game
        self.config = batch.game.config
        self.encoding = batch.encoding
        self._screen = Screen(render_mode, batch.game)
        both = observation_space(self.game, self.encoding)
        actions = action_space(self.game, self.encoding)
        # An SB3 model is saved with its spaces. One with a memory must know what it was shown.
        vars(actions)["logikato_skip_forced"] = batch.table.skip_forced
        return for_one_seat(both, self.encoding), actions

    def _reset(self, seed: Seeds, options: Mapping[str, Any] | None) -> None:
        if self.encoding is None or not self.encoding.is_flat:
            _refuse_normalised_integers()
        self.batch.reset(seed, position_in(options))

    def _call(self, name: str, *arguments: Any, **keywords: Any) -> list[Any]:
        """For each game, what a `SingleSeatEnv` has under this name, called if it is a method."""
        if name == "action_masks":
            return list(self.action_masks())
        if name == "view":
            return self._views()
        if name == "seat":
            return self.batch.seats.tolist()
        found = getattr(self, name)
        if name in SHARED_METHODS:
            found = found(*arguments, **keywords)
        elif getattr(found, "__self__", None) is self:
            raise LogikatoError(f"{name} is a method of the whole vector env; call it there")
        return [found] * self.batch.engine.num_games

    def _observations(self, rows: Rows = slice(None)) -> Any:
        return for_one_seat(self.batch.observations(rows), self.encoding)

    def _views(self) -> list[View]:
        seats = self.batch.seats.tolist()
        return [self.batch.engine.view(row, seat) for row, seat in enumerate(seats)]


def packed_game(env: GameLike, wrapper: str) -> Game:
    """Return the game of `env`, whose packed observations the class named `wrapper` reads."""
    encoding = load_encoding(env)
    if encoding:
        raise LogikatoError(f"{wrapper} needs the packed encoding, not {encoding.name}")
    return load_game(env)


def resetting_wrappers() -> Iterator[Any]:
    """Yield the objects whose `reset` has led to this call. Wrappers tell an env nothing else."""
    frame = inspect.currentframe()
    while frame:
        if frame.f_code.co_name == "reset" and "self" in frame.f_locals:
            yield frame.f_locals["self"]
        frame = frame.f_back


def _refuse_normalised_integers() -> None:
    for wrapper in resetting_wrappers():
        is_normaliser = any(base.__name__ == "VecNormalize" for base in type(wrapper).__mro__)
        if not (is_normaliser and wrapper.norm_obs and wrapper.training):
            continue
        for key in wrapper.norm_obs_keys or ():
            if wrapper.observation_space[key].dtype.kind != "f":
                raise LogikatoError(
                    f"VecNormalize would ruin {key!r}: SB3 stores it as integers, which rounds "
                    "most normalised inputs to 0. Use encoding='aligned', or norm_obs=False"
                )
