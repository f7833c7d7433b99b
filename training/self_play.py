"""The opponents of self-play: the current policy, and a pool of earlier ones."""

import numpy as np

from ..agents.learned import LearnedAgent
from ..agents.network import Network
from ..configs import Training
from ..encoding import Game

Tensors = dict[str, np.ndarray]


def same_tensors(one: Tensors, other: Tensors) -> bool:
    return one.keys() == other.keys() and all(np.array_equal(one[key], other[key]) for key in one)


class Opponents:
    """Two agents whose weights change after each update. Both sample their moves.

    One pool member plays at a time, so that its moves are inferred in large batches.
    """

    def __init__(self, game: Game, options: Training, tensors: Tensors, seed: int) -> None:
        self._options = options
        self._random = np.random.default_rng(seed)
        self.pool: list[Tensors] = []
        self.agents = [LearnedAgent(game, 0, Network.of(tensors), False) for _ in range(2)]
        self.shares = [1 - options.pool_share, options.pool_share]

    def update(self, tensors: Tensors, updates: int) -> None:
        # A resumed run passes its last update again, and a copy would push out an older style.
        again = updates and self.pool and same_tensors(self.pool[-1], tensors)
        if self._options.pool_size and updates % self._options.pool_every == 0 and not again:
            self.pool.append(tensors)
        if len(self.pool) > self._options.pool_size:
            # Dropping at random, never the newest, keeps some old styles around.
            del self.pool[self._random.integers(len(self.pool) - 1)]
        earlier = self.pool[self._random.integers(len(self.pool))] if self.pool else tensors
        for agent, weights in zip(self.agents, (tensors, earlier), strict=True):
            agent.network = Network.of(weights)
