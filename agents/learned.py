"""A trained policy as an agent."""

from abc import abstractmethod

import numpy as np

from ..encoding import Game, Observation
from ..encoding.features import FeatureBatch, Features
from ..errors import LogikatoError
from .agent import BatchAgent
from .networks.scoring import Network, best_of_each, score_all, unusable_tensor

_FORBIDDEN = -1e30


class RatingAgent(BatchAgent):
    """Plays its likeliest move, or samples from its policy if `deterministic` is False."""

    def __init__(self, game: Game, seed: int | None, deterministic: bool = True) -> None:
        super().__init__(game, seed)
        self.deterministic = deterministic
        if not isinstance(deterministic, int | np.bool_):
            raise LogikatoError(f"deterministic={deterministic!r:.60} is not True or False")

    @abstractmethod
    def _rate(self, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, ...]:
        """Where each observation's actions start; those actions; and their logits."""

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return self._pick(*self._rate(observations, masks))

    def _pick(self, starts: np.ndarray, actions: np.ndarray, scores: np.ndarray) -> np.ndarray:
        if not self.deterministic:
            scores += self._random.gumbel(size=len(scores))
        chosen = np.empty(len(starts) - 1, np.int64)
        best_of_each(starts, scores, actions, chosen)
        return chosen

    def probabilities(self, observation: Observation) -> np.ndarray:
        """The policy's distribution, also when the agent plays only its likeliest move."""
        _, actions, scores = self._rate(*self._one_decision(observation).values())
        return self._shares(actions, scores)

    def act_with_probabilities(self, observation: Observation) -> tuple[int, np.ndarray]:
        """`act` and `probabilities` from one pass of the network."""
        starts, actions, scores = self._rate(*self._one_decision(observation).values())
        shares = self._shares(actions, scores)
        return int(self._pick(starts, actions, scores)[0]), shares

    def _shares(self, actions: np.ndarray, scores: np.ndarray) -> np.ndarray:
        weights = np.zeros(self.game.num_actions)
        weights[actions] = np.exp(scores - scores.max())
        return weights / weights.sum()


class LearnedAgent(RatingAgent):
    """The scoring policy, on the version of the features that its network was made for."""

    def __init__(
        self, game: Game, seed: int | None, network: Network, deterministic: bool = True
    ) -> None:
        super().__init__(game, seed, deterministic)
        self.features = Features(game)
        self.network = network

    @property
    def network(self) -> Network:
        return self._network

    @network.setter
    def network(self, network: Network) -> None:
        features = self.features.with_inputs(len(network.action_in))
        if misfit := unusable_tensor(network._asdict(), features):
            name = self.game.config.name
            raise LogikatoError(f"the tensor {misfit!r} does not fit the features of {name}")
        self.features, self._network = features, network

    def scores(self, observations: np.ndarray) -> tuple[FeatureBatch, np.ndarray]:
        seen = self.features.describe(observations)
        if (seen.starts[1:] == seen.starts[:-1]).any():
            raise LogikatoError("this observation is not that of the seat to move")
        scores = np.empty(len(seen.rows), np.float32)
        score_all(self.network, seen, scores)
        return seen, scores

    def _rate(self, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, ...]:
        seen, scores = self.scores(observations)
        scores[masks[seen.owners(), seen.actions] == 0] = _FORBIDDEN
        return seen.starts, seen.actions, scores
