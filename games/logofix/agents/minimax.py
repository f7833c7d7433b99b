"""The duel's equilibrium as an agent."""

import numpy as np

from ....agents.agent import BatchAgent
from ....encoding import Observation
from ..game import LogoFix
from ..rules.facts import GRID
from ..rules.packed import FIRST_NAME, FIRST_QUESTION
from ..rules.state import HIDE
from ..solvers.minimax import solved


class MinimaxAgent(BatchAgent):
    """Plays each deal for the noes alone, whatever the standing of the match.

    Stones that its own questions would not have left are solved as a deal of their own. If a
    mask forbids all its moves, it plays any other.
    """

    game: LogoFix

    def probabilities(self, observation: Observation) -> np.ndarray:
        return self.probabilities_batch(self._one_decision(observation))[0]

    def probabilities_batch(self, observations: Observation) -> np.ndarray:
        return self._shares(*self._checked(observations))

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        passed = self._shares(observations, masks).cumsum(axis=1)
        return (passed > self._random.random((len(masks), 1)) * passed[:, -1:]).argmax(axis=1)

    def _shares(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        states = self.game.restore(observations)
        legal = self.game.masks_by_the_rules(states)
        allowed = np.where((masks & legal).any(axis=1, keepdims=True), masks & legal, legal)
        shares = np.zeros(masks.shape)
        grids, sets = map(tuple, states["stones"][:, :GRID].tolist()), states["remaining"].tolist()
        for row, (grid, stones, phase) in enumerate(zip(grids, sets, states["phase"], strict=True)):
            if phase == HIDE:
                shares[row, :GRID] = solved(self.game, grid)[1].hiding
            else:
                self._ask(grid, stones, allowed[row], shares[row])
        shares = np.where((shares * allowed).any(axis=1, keepdims=True), shares * allowed, allowed)
        return shares / shares.sum(axis=1, keepdims=True)

    def _ask(
        self, grid: tuple[int, ...], stones: int, allowed: np.ndarray, out: np.ndarray
    ) -> None:
        splits, equilibrium = solved(self.game, grid)
        yeses, shares = equilibrium.questions(stones)
        if not len(yeses):
            yeses, shares = solved(self.game, grid, stones)[1].questions(stones)
        for yes, share in zip(yeses.tolist(), shares.tolist(), strict=True):
            if stones.bit_count() == 2:
                out[FIRST_NAME + yes.bit_length() - 1] = share
            elif (fits := (splits & stones == yes) & allowed[FIRST_QUESTION:][: len(splits)]).any():
                out[FIRST_QUESTION + fits.argmax()] = share
