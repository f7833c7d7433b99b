"""The env in which `SelfPlayPPO` plays against itself and a pool of its earlier copies."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ..agents import League, OpponentLike
from ..agents.league import is_named
from ..encoding import GameLike
from ..engine.lockstep import LockstepBatch
from ..engine.opponents import SELF
from ..errors import LogikatoError
from ..validation import Real, Whole, checked
from .vec_env import Info, SingleSeatVecEnv


class SelfPlayEnv(SingleSeatVecEnv):
    """The games of a `SelfPlayPPO`, in which the learner may hold every seat.

    Forced moves are always skipped. It takes no wrappers, and no other algorithm can step it.

    Args:
        config: A config's name, a YAML path, a `Config` or another env.
        num_envs: How many games there are.
        opponent: `"self"`, anything that `SingleSeatVecEnv` takes, or a list of these from which
            each game draws.
        pool_size: How many earlier copies of the policy are kept as opponents, from 0 to 64.
        pool_share: The share of the `"self"` games in which such a copy has the other seats.
        pool_every: The updates between two additions to the pool.
        cores: The threads that compute the scoring policy's features, from 1 to 256. Their number
            changes no result.
        **options: The other keywords of `SingleSeatVecEnv`, but for `skip_forced`, `on_illegal`
            and `illegal_penalty`.

    Attributes:
        pool: The `League` of the earlier copies.
    """

    batch: LockstepBatch
    _batch_class = LockstepBatch

    @checked
    def __init__(
        self,
        config: GameLike,
        num_envs: int,
        *,
        opponent: OpponentLike = SELF,
        pool_size: Annotated[Whole, Field(ge=0, le=64)] = 8,
        pool_share: Annotated[Real, Field(ge=0, le=1)] = 0.3,
        pool_every: Annotated[Whole, Field(ge=1)] = 10,
        cores: Annotated[Whole, Field(ge=1, le=256)] = 2,
        **options: Any,
    ) -> None:
        for fixed in ("skip_forced", "on_illegal", "illegal_penalty"):
            if fixed in options:
                raise LogikatoError(f"{fixed} would have no effect on a SelfPlayEnv")
        self.cores = cores
        self.pool = League(size=max(pool_size, 1))
        self.pool_every = pool_every
        self.pool_share = pool_share if pool_size else 0.0
        self._opponent = opponent
        super().__init__(config, num_envs, opponent=self._with_pool(opponent), **options)

    @property
    def opponent(self) -> OpponentLike:
        """The opponent as it was given."""
        return self._opponent

    @opponent.setter
    def opponent(self, opponent: OpponentLike) -> None:
        self.set_opponent(opponent)

    def set_opponent(self, opponent: OpponentLike) -> None:
        """Let `opponent` take over at once."""
        super().set_opponent(self._with_pool(opponent))
        self._opponent = opponent

    def step_async(self, actions: np.ndarray) -> None:
        """Refuse the `actions`, since a step of one seat in each game does not exist here."""
        raise LogikatoError("only SelfPlayPPO can step a SelfPlayEnv; others take SingleSeatVecEnv")

    def pay_movers(self, rows: np.ndarray) -> np.ndarray:
        """Return what the seats to move in the games `rows` have earned since their last moves."""
        seats = self.batch.engine.seats[rows]
        earned = self.batch.earned[rows, seats]
        self.batch.earned[rows, seats] = 0
        # An episode's return and length are those of one seat in each game.
        is_counted = seats == self.batch.seats[rows]
        self._returns[rows[is_counted]] += earned[is_counted]
        self._lengths[rows[is_counted]] += 1
        return earned

    def finish_games(self, rows: np.ndarray, infos: list[Info]) -> None:
        """Note in `infos` how the games `rows` have ended, and deal them anew."""
        self._returns[rows] += self.batch.earned[rows, self.batch.seats[rows]]
        self._end_episodes(rows, infos)

    def _with_pool(self, opponent: OpponentLike) -> OpponentLike:
        """Return `opponent`, with the pool taking its share of the games wherever it is "self"."""
        if isinstance(opponent, list | tuple):
            return list(map(self._with_pool, opponent))
        if is_named(opponent, SELF):
            return League([SELF, self.pool], shares=[1 - self.pool_share, self.pool_share])
        return opponent
