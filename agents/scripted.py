"""Agents whose choice is a compiled function, so that the engine can run them inside its loop."""

import numpy as np

from ..encoding import Game
from ..encoding.masks import random_legal_all
from ..rules.compiler import instantiate
from . import scripted_batches
from .agent import BatchAgent, Observation, as_batch

RANDOM_STYLE = -1


class RandomAgent(BatchAgent):
    """Plays each legal action equally often."""

    style = RANDOM_STYLE

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        actions = np.empty(len(masks), np.int64)
        random_legal_all(masks, int(self._luck(1)[0]), 0, len(masks), actions)
        return actions

    def probabilities(self, observation: Observation) -> np.ndarray:
        mask = self._checked_masks(as_batch(observation))[0]
        return mask / np.count_nonzero(mask)


class ScriptedAgent(BatchAgent):
    def __init__(self, game: Game, seed: int | None, name: str) -> None:
        super().__init__(game, seed)
        self.style = game.spec.script().STYLES.index(name)

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        game = self.game
        loops = instantiate(scripted_batches, game.config.game, script=game.spec.script())
        actions = np.empty(len(masks), np.int64)
        states = game.restore(observations)
        loops.choose_all(states, game.lookup, self.style, self._luck(len(masks)), actions)
        return actions

    def probabilities(self, observation: Observation) -> np.ndarray:
        phase = self.game.phases[observation["observation"][self.game.layout["phase"].start]]
        if phase in getattr(self.game.spec.script(), "UNIFORM_PHASES", ()):
            return RandomAgent(self.game).probabilities(observation)
        return super().probabilities(observation)
