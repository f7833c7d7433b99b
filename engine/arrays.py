"""The arrays on which the engine's loops work."""

from typing import NamedTuple

import numpy as np

from ..encoding import Game
from ..rules.compiler import Array


class Arrays(NamedTuple):
    """All but `lookup` have a row per game. Observations and masks are packed."""

    lookup: Array
    states: Array
    observations: Array
    masks: Array
    seats: Array
    rewards: Array
    done: Array

    @classmethod
    def of(cls, game: Game, count: int) -> "Arrays":
        """Return room for `count` games, which are not dealt yet."""
        return cls(
            lookup=game.lookup,
            states=game.new_states(count),
            observations=np.zeros((count, game.layout.size), np.int8),
            masks=np.zeros((count, game.num_actions), np.int8),
            seats=np.zeros(count, np.int8),
            rewards=np.zeros((count, game.players)),
            done=np.zeros(count, np.bool_),
        )
