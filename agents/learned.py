"""A trained policy as an agent."""

import numpy as np

from ..encoding import Game
from ..encoding.features import Described, Features
from ..errors import LogikatoError
from .agent import BatchAgent, Observation, as_batch
from .network import Network, best_of_each, score_all


class LearnedAgent(BatchAgent):
    """Plays its likeliest move, or samples from its policy if `deterministic` is False."""

    def __init__(
        self, game: Game, seed: int | None, network: Network, deterministic: bool = True
    ) -> None:
        super().__init__(game, seed)
        self.features = Features(game)
        self.network = network
        self.deterministic = deterministic

    def scores(self, observations: np.ndarray) -> tuple[Described, np.ndarray]:
        seen = self.features.describe(observations)
        if (seen.starts[1:] == seen.starts[:-1]).any():
            raise LogikatoError("this observation is not that of the seat to move")
        scores = np.empty(len(seen.rows), np.float32)
        score_all(
            self.network, seen.positions, seen.contexts, seen.starts, seen.rows, seen.items, scores
        )
        return seen, scores

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        seen, scores = self.scores(observations)
        if not self.deterministic:
            scores += self._random.gumbel(size=len(scores))
        actions = np.empty(len(masks), np.int64)
        best_of_each(seen.starts, scores, seen.actions, actions)
        return actions

    def probabilities(self, observation: Observation) -> np.ndarray:
        """The policy's distribution, also when the agent plays only its likeliest move."""
        seen, scores = self.scores(as_batch(observation)["observation"])
        weights = np.zeros(self.game.num_actions)
        weights[seen.actions] = np.exp(scores - scores.max())
        return weights / weights.sum()
