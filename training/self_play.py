"""Self-play for any MaskablePPO policy: the env, and its pool of earlier policies."""

from typing import Any

import numpy as np

from ..agents import League, OpponentLike
from ..agents.league import is_named
from ..engine.lockstep import LockstepBatch
from ..engine.opponents import SELF
from ..errors import LogikatoError, check_range
from .vec_env import SingleSeatVecEnv

Tensors = dict[str, np.ndarray]
_MOST_MEMBERS = 64


def same_tensors(one: Tensors, other: Tensors) -> bool:
    return one.keys() == other.keys() and all(np.array_equal(one[key], other[key]) for key in one)


class Pool:
    """Earlier weights. One member plays at a time, so that its moves are inferred in batches."""

    def __init__(self, size: int, every: int) -> None:
        check_range("pool_size", size, 0, _MOST_MEMBERS)
        check_range("pool_every", every, 1, 1 << 62)
        self._size, self._every = size, every
        self.members: list[Tensors] = []

    def next_opponent(self, current: Tensors, updates: int, seed: int) -> Tensors:
        """Call it before each rollout. It takes `current` in if that is due."""
        members, random = self.members, np.random.default_rng([seed, updates])
        # A resumed run passes its last update again, and a copy would push out an older style.
        again = updates and members and same_tensors(members[-1], current)
        if self._size and updates % self._every == 0 and not again:
            members.append(current)
        if len(members) > self._size:
            # Dropping at random, never the newest, keeps some old styles around.
            del members[random.integers(len(members) - 1)]
        return members[random.integers(len(members))] if members else current


class SelfPlayEnv(SingleSeatVecEnv):
    """The games of a `SelfPlayPPO`. Other keywords are those of `SingleSeatVecEnv`.

    `opponent` is `"self"`, an agent, or a list of these from which each game draws. In
    `pool_share` of the self-play games, the other seats are played by one of `pool_size` earlier
    policies, to which one is added every `pool_every` updates. Forced moves are always skipped.
    """

    batch: LockstepBatch
    _batch_class = LockstepBatch

    def __init__(
        self,
        config: Any,
        num_envs: int,
        *,
        opponent: OpponentLike = SELF,
        pool_size: int = 8,
        pool_share: float = 0.3,
        pool_every: int = 10,
        cores: int = 2,
        **options: Any,
    ) -> None:
        if fixed := options.keys() & {"skip_forced", "on_illegal", "illegal_penalty"}:
            raise LogikatoError(f"{min(fixed)} would have no effect on a SelfPlayEnv")
        check_range("cores", cores, 1, 256)
        self.pool, self.cores = Pool(pool_size, pool_every), cores
        check_range("pool_share", pool_share, 0.0, 1.0)
        self.earlier = League(size=1)  # the member of the pool that new games meet
        share = pool_share if pool_size else 0.0
        self._self_play = League([SELF, self.earlier], shares=[1 - share or 1e-9, share])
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

    def _with_pool(self, opponent: OpponentLike) -> OpponentLike:
        listed = opponent if isinstance(opponent, list | tuple) else [opponent]
        return [self._self_play if is_named(agent, SELF) else agent for agent in listed]

    def step_async(self, actions: np.ndarray) -> None:
        raise LogikatoError("only SelfPlayPPO can step a SelfPlayEnv; others take SingleSeatVecEnv")
