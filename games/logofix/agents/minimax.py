"""The duel's equilibrium as an agent."""

import numpy as np

from ....agents.agent import BatchAgent
from ....encoding import Observation
from ..game import LogoFix
from ..rules.facts import GRID
from ..rules.packed import FIRST_NAME, FIRST_QUESTION
from ..rules.state import HIDE
from ..solvers.minimax import solved_grid


class MinimaxAgent(BatchAgent):
    """Plays each deal for the noes alone, whatever the standing of the match.

    Stones that its own questions would not have left are solved as a deal of their own. If a
    mask forbids all its moves, it plays any other.
    """

    game: LogoFix

    def probabilities(self, observation: Observation) -> np.ndarray:
        return self.probabilities_batch(self._one_decision(observation))[0]

    def probabilities_batch(self, observations: Observation) -> np.ndarray:
        return self._policy(*self._checked(observations))

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        cumulative = self._policy(observations, masks).cumsum(axis=1)
        draws = self._random.random((len(masks), 1)) * cumulative[:, -1:]
        return (cumulative > draws).argmax(axis=1)

    def _policy(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        states = self.game.restore(observations)
        legal = self.game.masks_by_the_rules(states)
        allowed = _or_else(masks & legal, legal)
        weights = np.zeros(masks.shape)
        for row, state in enumerate(states):
            grid = tuple(state["stones"][:GRID].tolist())
            if state["phase"] == HIDE:
                weights[row, :GRID] = solved_grid(self.game.catalogue, grid)[1].hiding
            else:
                self._weigh_questions(grid, int(state["remaining"]), allowed[row], weights[row])
        weights = _or_else(weights * allowed, allowed)
        return weights / weights.sum(axis=1, keepdims=True)

    def _weigh_questions(
        self, grid: tuple[int, ...], stones: int, allowed: np.ndarray, out: np.ndarray
    ) -> None:
        splits, equilibrium = solved_grid(self.game.catalogue, grid)
        yeses, weights = equilibrium.questions(stones)
        if not len(yeses):
            yeses, weights = solved_grid(self.game.catalogue, grid, stones)[1].questions(stones)
        for yes, weight in zip(yeses.tolist(), weights.tolist(), strict=True):
            if stones.bit_count() == 2:
                out[FIRST_NAME + yes.bit_length() - 1] = weight
                continue
            fitting = (splits & stones == yes) & allowed[FIRST_QUESTION:][: len(splits)]
            if fitting.any():
                out[FIRST_QUESTION + fitting.argmax()] = weight


def _or_else(rows: np.ndarray, fallback: np.ndarray) -> np.ndarray:
    """Replace each row that is all zero by that of `fallback`."""
    return np.where(rows.any(axis=1, keepdims=True), rows, fallback)
