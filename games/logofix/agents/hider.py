"""Playing one LogoFix deal from every hiding place, and the hider that picks the worst."""

from typing import Any

import numpy as np

from ....agents.agent import Agent, BatchAgent
from ....agents.team import Team
from ....encoding import Game, Position
from ..rules.facts import GRID
from ..rules.state import HIDE


def noes_by_hiding_place(game: Game, state: np.ndarray, asker: Team) -> np.ndarray:
    """The noes that `asker` collects for each place of the chip, from a fresh deal's state."""
    positions = [Position(game, 0) for _ in range(GRID)]
    for place, position in enumerate(positions):
        position.states[:] = state
        position.states["hidden"] = place
        position.refresh()
        if state["phase"] == HIDE:
            position.play(place)
        asker.begin(place, place)
    noes = np.zeros(GRID, np.int64)
    deal, open_places = state["deal"], list(range(GRID))
    while open_places:
        seen = [positions[place].observe(positions[place].to_move or 0) for place in open_places]
        batch = {key: np.stack([each[key] for each in seen]) for key in seen[0]}
        for place, action in zip(open_places, asker.act(open_places, batch), strict=True):
            position = positions[place]
            is_question = position.game.phases[position.states["phase"][0]] == "ask"
            position.play(action)
            noes[place] += is_question and not position.states["answer"][0]
        open_places = [
            place for place in open_places
            if positions[place].to_move is not None and positions[place].states["deal"] == deal
        ]  # fmt: skip
    return noes


class WorstCaseHider(BatchAgent):
    """Hides where `asker` would collect the most noes; otherwise it plays as `player` does."""

    def __init__(self, game: Game, seed: int | None, asker: Team, player: Agent) -> None:
        self._asker = asker
        self._player: Any = player
        super().__init__(game, seed)

    def reset(self, seed: int | None = None) -> None:
        super().reset(seed)
        self._asker.reset(int(self._luck(1)[0]))

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        actions = self._player.act_batch({"observation": observations, "action_mask": masks})
        states = self.game.restore(observations, self._luck(len(masks)))
        for row in np.flatnonzero(states["phase"] == HIDE):
            noes = noes_by_hiding_place(self.game, states[row], self._asker)
            actions[row] = self._random.choice(np.flatnonzero(noes == noes.max()))
        return actions
