"""Letting one agent play a single role on given deals: asking, or hiding."""

from abc import ABC, abstractmethod

import numpy as np

from ....agents import Team
from ....encoding import Game
from ....engine import Engine
from ....engine.referee import Referee, Watcher
from ....rules.chance import AGENT, stream
from ..rules.facts import GRID
from ..rules.state import ASK, HIDE
from ..solvers.splits import PLACES, members


def engine_at(game: Game, states: np.ndarray) -> Engine:
    """Return an engine whose games go on from `states`."""
    engine = Engine(game, len(states), 0)
    engine.set_up(engine.all_rows, states)
    return engine


def with_chip_hidden(game: Game, states: np.ndarray) -> np.ndarray:
    """Return the `states` of fresh deals as they are before the first question.

    The chip lies anywhere. The asker cannot see where, so a caller may move it.
    """
    engine = engine_at(game, states)
    if states["phase"][0] == HIDE:
        engine.step(engine.masks.argmax(axis=1))
    return engine.states


class Trial(Referee, ABC):
    """`team` plays all seats of a game from each of `states`. `name` stands for it in errors."""

    def __init__(self, game: Game, team: Team, name: str, states: np.ndarray) -> None:
        seating = np.zeros((len(states), game.players), np.int64)
        super().__init__(engine_at(game, states), [team], [name], seating)
        self.start = states

    def run(self, watch: Watcher | None = None) -> np.ndarray:
        """Play, and return a row for each deal with a number for each place.

        `watch(rows, actions)` is called before the actions are played.
        """
        seeds = self.start["seed"].tolist()
        self.play(lambda _, row: stream(seeds[row], AGENT, -1 - row), self._is_open, watch)
        return self._outcome()

    @abstractmethod
    def _is_open(self) -> np.ndarray: ...

    @abstractmethod
    def _outcome(self) -> np.ndarray: ...


class AskingTrial(Trial):
    """Plays each fresh deal once for every hiding place. The outcome is the noes of those games."""

    def __init__(self, game: Game, team: Team, name: str, states: np.ndarray) -> None:
        copies = with_chip_hidden(game, states).repeat(GRID)
        copies["hidden"] = np.tile(PLACES, len(states))
        super().__init__(game, team, name, copies)
        self._noes = np.zeros(len(copies), np.int64)

    def take_turns(self, rows: np.ndarray, ask_teams: bool = True) -> np.ndarray:
        states = self.engine.states
        was_asking = states["phase"][rows] == ASK
        moves_before = states["moves"][rows]
        moved = super().take_turns(rows, ask_teams)
        was_answered = was_asking & (states["moves"][rows] > moves_before)
        self._noes[rows] += was_answered & (states["answer"][rows] == 0)
        return moved

    def forfeit(self, rows: np.ndarray) -> None:
        # As in solo, it costs a no for every remaining stone but one.
        self._noes[rows] += members(self.engine.states["remaining"][rows]).sum(axis=1) - 1
        super().forfeit(rows)

    def _is_open(self) -> np.ndarray:
        return self.engine.states["deal"] == self.start["deal"]

    def _outcome(self) -> np.ndarray:
        return self._noes.reshape(-1, GRID)


class HidingTrial(Trial):
    """Hides once on each deal. The outcome marks the chip's place, or none after a forfeit."""

    def _is_open(self) -> np.ndarray:
        return self.engine.states["phase"] == HIDE

    def _outcome(self) -> np.ndarray:
        return self.engine.states["hidden"][:, None] == PLACES
