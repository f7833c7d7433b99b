"""Playing one LogoFix deal from every hiding place, and the hider that picks the worst."""

import threading
from typing import Any

import numpy as np

from ....agents import AgentLike, make_team
from ....agents.agent import BatchAgent
from ....agents.scripted import ScriptedAgent
from ....agents.team import Team
from ....encoding import Game, Observation, Position
from ..config import LogoFixConfig
from ..game import LogoFix
from ..measures.question_tree import TreeTooLargeError, expected_noes
from ..rules.facts import GRID
from ..rules.packed import FIRST_QUESTION
from ..rules.state import ASK, HIDE

_TREES = 256  # for an asker with too many ways to ask


def noes_by_hiding_place(game: Game, state: np.void, asker: Team) -> np.ndarray:
    """The noes that `asker` collects for each place of the chip, from a fresh deal's state."""
    positions = {place: Position(game, 0) for place in range(GRID)}
    for place, position in list(positions.items()):
        position.states[:] = state
        position.states["hidden"] = place
        position.refresh()
        if state["phase"] == HIDE:
            if not position.allows(place):  # by a house rule; such a place counts no noes
                del positions[place]
                continue
            position.play(place)
        asker.begin(place, place)
    noes = np.zeros(GRID, np.int64)
    while open_places := list(positions):
        seen = [position.observe(position.to_move or 0) for position in positions.values()]
        batch = {key: np.stack([each[key] for each in seen]) for key in seen[0]}
        for place, action in zip(open_places, asker.act(open_places, batch), strict=True):
            position = positions[place]
            is_question = position.game.phases[position.states["phase"][0]] == "ask"
            position.play(action)
            noes[place] += is_question and not position.states["answer"][0]
            if position.to_move is None or position.states["deal"] != state["deal"]:
                del positions[place]
    return noes


class WorstCaseHider(BatchAgent):
    """Hides where `asker` would collect the most noes; otherwise it plays as `player` does.

    Under a narrower mask it hides at the worst place that is left, and in place of a forbidden
    question asks the allowed one with the fewest noes.
    """

    game: LogoFix

    def __init__(self, game: Game, seed: int | None, asker: Team, player: BatchAgent) -> None:
        self._asker, self._player = asker, player
        # `asker` may be anyone's agent and have a memory, so threads take turns with it.
        self._asker_lock = threading.RLock()
        super().__init__(game, seed)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_asker_lock": None}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved, _asker_lock=threading.RLock())

    def reset(self, seed: int | None = None) -> None:
        super().reset(seed)
        with self._asker_lock:
            self._asker.reset(int(self._random_keys(1)[0]))

    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        states = self.game.restore(observations, self._random_keys(len(masks)))
        legal = self.game.masks_by_the_rules(states)
        actions = self._player.act_batch({"observation": observations, "action_mask": legal})
        allowed = (masks != 0) & (legal != 0)
        forbidden = ~allowed[np.arange(len(masks)), actions]
        for row in np.flatnonzero((forbidden | (states["phase"] == HIDE)) & allowed.any(axis=1)):
            choices = np.flatnonzero(allowed[row])
            if states[row]["phase"] == HIDE:
                actions[row] = self._random.choice(self._worst_places(states[row], choices))
            else:
                actions[row] = self._with_fewest_noes(states[row], choices)
        return actions

    def _worst_places(self, state: np.void, choices: np.ndarray) -> np.ndarray:
        with self._asker_lock:
            noes = self._noes(state)[choices]
        return choices[np.isclose(noes, noes.max())]

    def _noes(self, state: np.void) -> np.ndarray:
        return noes_by_hiding_place(self.game, state, self._asker)

    def _with_fewest_noes(self, state: np.void, choices: np.ndarray) -> int:
        # Naming is as good as any question about two stones, and a vote has one choice left.
        if state["phase"] != ASK or choices[0] < FIRST_QUESTION:
            return choices[0]
        stones = state["stones"][:GRID][state["remaining"] >> np.arange(GRID) & 1 == 1]
        yeses = self.game.catalogue.ruling[stones].sum(axis=0)
        return choices[yeses[choices - FIRST_QUESTION].argmax()]


class ExpectingHider(WorstCaseHider):
    """In a duel against an asker with probabilities: by the expected noes, not by one game each."""

    def probabilities(self, observation: Observation) -> np.ndarray:
        seen, masks = self._one_decision(observation).values()
        (state,), choices = self.game.restore(seen), np.flatnonzero(masks[0, :GRID])
        if state["phase"] != HIDE or not len(choices):
            return super().probabilities(observation)
        places = self._worst_places(state, choices)
        return np.bincount(places, minlength=self.game.num_actions) / len(places)

    def _noes(self, state: np.void) -> np.ndarray:
        position = Position(self.game, 0)
        position.states = np.array([state])
        position.play(0)
        try:
            return expected_noes(self.game, self._asker, position.states)[0]
        except TreeTooLargeError:
            return expected_noes(self.game, self._asker, position.states, _TREES)[0]


def asking_style(config: LogoFixConfig) -> str:
    """Return the scripted agent as which `hider` asks and votes."""
    return "search" if config.variant == "main" else "optimal"


def make_hider(game: LogoFix, seed: int | None, asker: AgentLike = "greedy") -> WorstCaseHider:
    """Return the agent `hider`, which hides where `asker` does worst."""
    config = game.config
    team = make_team(asker, game, seed or 0)
    expects = team.has_probabilities and config.variant == "duel" and not config.house_rule
    kind = ExpectingHider if expects else WorstCaseHider
    return kind(game, seed, team, ScriptedAgent(game, seed, asking_style(config)))
