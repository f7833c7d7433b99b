"""Agents whose choice is a compiled function, so that the engine can run them inside its loop."""

import functools
from collections.abc import Hashable
from typing import Protocol

import numpy as np

from ..encoding import Game, Observation
from ..encoding.masks import random_legal_all
from ..errors import LogikatoError, unknown
from ..rules.compiler import Kernel, instantiate
from . import scripted_loops
from .agent import BatchAgent, row_of

RANDOM_STYLE = -1
# Ctrl-C gets a turn only between compiled calls, so each makes at most so many moves.
_QUICK_MOVES = 4096
_SLOW_MOVES = 2


class Script(Hashable, Protocol):
    """A game's module of agents that the engine can run inside its compiled loop.

    Each agent is a *style*. The module may also have `SLOW_STYLES`, which can think for long, and
    `UNIFORM_PHASES`, in which all play at random. Elsewhere equal observations get equal actions.
    """

    STYLES: tuple[str, ...]
    choose: Kernel  # (state, lookup, index of a style, random key) -> action


@functools.lru_cache(maxsize=64)
def moves_per_call(game: Game, styles: frozenset[int]) -> int:
    """Return how many moves of these `styles` one compiled call should make.

    It refuses a style that `game` lacks, since that of another variant could overrun its memory.
    """
    script = game.spec.script() if game.spec.has("script") else None
    known = dict(enumerate(script.STYLES if script else ()))
    names = [known.get(style, style) for style in styles]
    for name in names:
        if name not in game.spec.agents(game):
            raise LogikatoError(f"{game.config.name} has no agent of the style {name!r}")
    is_slow = any(name in getattr(script, "SLOW_STYLES", ()) for name in names)
    return _SLOW_MOVES if is_slow else _QUICK_MOVES


class RandomAgent(BatchAgent):
    """Plays each legal action equally often."""

    style = RANDOM_STYLE

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        actions = np.empty(len(masks), np.int64)
        random_legal_all(masks, int(self._random_keys(1)[0]), 0, len(masks), actions)
        return actions

    def probabilities(self, observation: Observation) -> np.ndarray:
        """Return equal probabilities for the actions that the mask of `observation` allows."""
        return self.probabilities_batch(self._one_decision(observation))[0]

    def probabilities_batch(self, observations: Observation) -> np.ndarray:
        """Return `probabilities` for each row of `observations`."""
        _, masks = self._checked(observations)
        return masks / masks.sum(axis=1, keepdims=True)


class ScriptedAgent(BatchAgent):
    """Plays the style `name` of the `Script` of `game`. `seed` serves its random choices."""

    def __init__(self, game: Game, seed: int | None, name: str) -> None:
        super().__init__(game, seed)
        script = game.spec.script()
        if name not in script.STYLES:
            raise unknown("scripted agent", name, script.STYLES)
        self.style = script.STYLES.index(name)
        self._uniform_phases = list(map(game.phases.index, getattr(script, "UNIFORM_PHASES", ())))
        self.deterministic = not self._uniform_phases

    def probabilities(self, observation: Observation) -> np.ndarray:
        """Return all the weight on one action, or equal ones in a phase of random play."""
        (state,) = self.game.restore(self._one_decision(observation)["observation"])
        if state["phase"] in self._uniform_phases:
            return RandomAgent(self.game).probabilities(observation)
        return super().probabilities(observation)

    def probabilities_batch(self, observations: Observation) -> np.ndarray:
        """Return `probabilities` for each row of `observations`."""
        probabilities = RandomAgent(self.game, 0).probabilities_batch(observations)
        phases = self.game.restore(observations["observation"])["phase"]
        rows = np.flatnonzero(~np.isin(phases, self._uniform_phases))
        actions = self.act_batch(row_of(observations, rows))
        probabilities[rows] = actions[:, None] == np.arange(self.game.num_actions)
        return probabilities

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        game = self.game
        most_moves = moves_per_call(game, frozenset([self.style]))
        loops = instantiate(scripted_loops, game.config.game, script=game.spec.script())
        states = game.restore(observations)
        keys = self._random_keys(len(masks))
        position_of_row: np.ndarray | slice = slice(None)
        if most_moves == _SLOW_MOVES and not np.isin(states["phase"], self._uniform_phases).any():
            # Measuring regret shows one position many times, so each is thought about only once.
            as_bytes = observations.view(f"V{observations.shape[1]}")[:, 0]
            _, firsts, position_of_row = np.unique(as_bytes, return_index=True, return_inverse=True)
            states = states[firsts]
        actions = np.empty(len(states), np.int64)
        for first in range(0, len(states), most_moves):
            part = slice(first, first + most_moves)
            loops.choose_all(states[part], game.lookup, self.style, keys[part], actions[part])
        return actions[position_of_row]
