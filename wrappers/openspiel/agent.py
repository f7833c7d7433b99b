"""OpenSpiel's IS-MCTS bot behind logikato's agent interface."""

from typing import Any

import numpy as np
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from ...agents import BatchAgent
from ...agents.scripted import RANDOM_STYLE
from ...encoding import Game
from ...engine import Engine
from ...engine.table import Table


class CompiledRollouts(RandomRolloutEvaluator):
    """The same uniformly random playouts as OpenSpiel's evaluator, run inside the engine.

    A playout makes the draws that the state already holds, so states must come from resampling,
    which makes them anew. One evaluator serves one thread.
    """

    def __init__(self, game: Game, rollouts: int, random: np.random.RandomState) -> None:
        super().__init__(rollouts, random)
        self._table = Table(Engine(game, rollouts, 0))
        self._table.styles[:] = RANDOM_STYLE
        self._random = random

    def evaluate(self, state: Any) -> np.ndarray:
        """Return each seat's mean return over the playouts from `state`."""
        engine = self._table.engine
        rows = engine.all_rows
        as_bytes = engine.states.view(np.uint8).reshape(len(rows), -1)
        as_bytes[:] = np.frombuffer(state.node.record, np.uint8)
        engine.states["seed"] = self._random.randint(1 << 48, size=len(rows), dtype=np.int64)
        self._table.earned[:] = 0
        self._table.play_scripts(rows)
        return self._table.earned.mean(axis=0)


class IsmctsAgent(BatchAgent):
    """Searches from the observation alone. `ismcts` makes one, and explains the arguments."""

    def __init__(
        self,
        game: Game,
        spiel_game: Any,
        seed: int | None,
        simulations: int,
        rollouts: int,
        uct_c: float,
    ) -> None:
        super().__init__(game, seed)
        self._spiel_game = spiel_game
        self._simulations = simulations
        self._uct_c = uct_c
        self._rollouts = rollouts

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        # A call has an engine and a stream of its own, so threads can share the agent.
        random = np.random.RandomState(self._random.integers(1 << 32))
        evaluator = CompiledRollouts(self.game, self._rollouts, random)
        bot = ISMCTSBot(
            self._spiel_game, evaluator, self._uct_c, self._simulations, random_state=random
        )
        # By default the bot resamples with a generator that cannot be seeded.
        bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, random.random))
        return np.array(
            [bot.step(state) for state in map(self._spiel_game.state_from, observations)]
        )
