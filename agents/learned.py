"""A trained policy as an agent."""

import numpy as np

from ..encoding import Game
from ..encoding.features import Described, Features
from ..errors import LogikatoError
from .agent import BatchAgent, Observation
from .network import Network, best_of_each, score_all, unusable_tensor

_FORBIDDEN = -1e30


class LearnedAgent(BatchAgent):
    """Plays its likeliest move, or samples from its policy if `deterministic` is False."""

    def __init__(
        self, game: Game, seed: int | None, network: Network, deterministic: bool = True
    ) -> None:
        super().__init__(game, seed)
        self.features = Features(game)
        self.network = network
        self.deterministic = deterministic
        if not isinstance(deterministic, int | np.bool_):
            raise LogikatoError(f"deterministic={deterministic!r:.60} is not True or False")

    @property
    def network(self) -> Network:
        return self._network

    @network.setter
    def network(self, network: Network) -> None:
        if misfit := unusable_tensor(network._asdict(), self.features):
            name = self.game.config.name
            raise LogikatoError(f"the tensor {misfit!r} does not fit the features of {name}")
        self._network = network

    def scores(self, observations: np.ndarray) -> tuple[Described, np.ndarray]:
        seen = self.features.describe(observations)
        if (seen.starts[1:] == seen.starts[:-1]).any():
            raise LogikatoError("this observation is not that of the seat to move")
        scores = np.empty(len(seen.rows), np.float32)
        score_all(self.network, seen, scores)
        return seen, scores

    def _allowed_scores(
        self, observations: np.ndarray, masks: np.ndarray
    ) -> tuple[Described, np.ndarray]:
        seen, scores = self.scores(observations)
        scores[masks[seen.owners(), seen.actions] == 0] = _FORBIDDEN
        return seen, scores

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        seen, scores = self._allowed_scores(observations, masks)
        if not self.deterministic:
            scores += self._random.gumbel(size=len(scores))
        actions = np.empty(len(masks), np.int64)
        best_of_each(seen.starts, scores, seen.actions, actions)
        return actions

    def probabilities(self, observation: Observation) -> np.ndarray:
        """The policy's distribution, also when the agent plays only its likeliest move."""
        seen, scores = self._allowed_scores(*self._one_decision(observation).values())
        weights = np.zeros(self.game.num_actions)
        weights[seen.actions] = np.exp(scores - scores.max())
        return weights / weights.sum()
