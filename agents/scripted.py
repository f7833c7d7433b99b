"""Agents whose choice is a compiled function, so that the engine can run them inside its loop."""

import functools
from collections.abc import Hashable
from typing import Any, Protocol

import numpy as np

from ..encoding import Game, Observation
from ..encoding.masks import random_legal_all
from ..errors import LogikatoError, unknown
from ..rules.compiler import Kernel, instantiate
from . import scripted_loops
from .agent import BatchAgent

RANDOM_STYLE = -1
# Ctrl-C gets a turn only between compiled calls, so each makes at most so many moves.
_QUICK_MOVES, _SLOW_MOVES = 4096, 2


class Script(Hashable, Protocol):
    """Agents that the engine runs inside its compiled loop.

    Optional: `SLOW_STYLES`, which can think for long, and `UNIFORM_PHASES`, in which all play
    uniformly at random. Elsewhere equal observations must get equal actions.
    """

    STYLES: tuple[str, ...]
    choose: Kernel  # (state, lookup, index of a style, random key) -> action


@functools.lru_cache(maxsize=64)
def moves_per_call(game: Game, styles: frozenset[int]) -> int:
    """Refuses a style that this config lacks: another variant's could overrun its memory."""
    script = game.spec.script() if game.spec.has("script") else None
    names, entries = dict(enumerate(script.STYLES if script else ())), game.spec.agents(game)
    for style in styles:
        if (name := names.get(style, style)) not in entries:
            raise LogikatoError(f"{game.config.name} has no agent of the style {name!r}")
    is_slow = any(names[style] in getattr(script, "SLOW_STYLES", ()) for style in styles)
    return _SLOW_MOVES if is_slow else _QUICK_MOVES


class RandomAgent(BatchAgent):
    """Plays each legal action equally often."""

    style = RANDOM_STYLE

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        actions = np.empty(len(masks), np.int64)
        random_legal_all(masks, int(self._random_keys(1)[0]), 0, len(masks), actions)
        return actions

    def probabilities(self, observation: Observation) -> np.ndarray:
        return self.probabilities_batch(self._one_decision(observation))[0]

    def probabilities_batch(self, observations: Observation) -> np.ndarray:
        masks = self._checked(observations)[1]
        return masks / masks.sum(axis=1, keepdims=True)


class ScriptedAgent(BatchAgent):
    def __init__(self, game: Game, seed: int | None, name: str) -> None:
        super().__init__(game, seed)
        script = game.spec.script()
        if name not in script.STYLES:
            raise unknown("scripted agent", name, script.STYLES)
        self.style = script.STYLES.index(name)
        self._uniform_phases = [game.phases.index(p) for p in getattr(script, "UNIFORM_PHASES", ())]
        self.deterministic = not self._uniform_phases

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        game, most = self.game, moves_per_call(self.game, frozenset([self.style]))
        loops = instantiate(scripted_loops, game.config.game, script=game.spec.script())
        states, keys = game.restore(observations), self._random_keys(len(masks))
        copies: Any = slice(None)
        if most == _SLOW_MOVES and not np.isin(states["phase"], self._uniform_phases).any():
            # Regret shows one position once for each hiding place.
            rows = observations.view(f"V{observations.shape[1]}")[:, 0]
            _, firsts, copies = np.unique(rows, return_index=True, return_inverse=True)
            states = states[firsts]
        actions = np.empty(len(states), np.int64)
        for first in range(0, len(states), most):
            own = slice(first, first + most)
            loops.choose_all(states[own], game.lookup, self.style, keys[own], actions[own])
        return actions[copies]

    def probabilities(self, observation: Observation) -> np.ndarray:
        (state,) = self.game.restore(self._one_decision(observation)["observation"])
        if state["phase"] in self._uniform_phases:
            return RandomAgent(self.game).probabilities(observation)
        return super().probabilities(observation)

    def probabilities_batch(self, observations: Observation) -> np.ndarray:
        shares = RandomAgent(self.game, 0).probabilities_batch(observations)
        phases = self.game.restore(observations["observation"])["phase"]
        if len(rows := np.flatnonzero(~np.isin(phases, self._uniform_phases))):
            chosen = self.act_batch({key: array[rows] for key, array in observations.items()})
            shares[rows] = chosen[:, None] == np.arange(self.game.num_actions)
        return shares
