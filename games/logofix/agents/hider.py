"""The agent `hider`, which hides the chip where a given asker does worst."""

import threading
from typing import Any

import numpy as np

from ....agents import AgentLike, BatchAgent, Team, make_team
from ....agents.scripted import ScriptedAgent
from ....agents.team import ProbabilitiesError
from ....encoding import Observation
from ..config import LogoFixConfig
from ..game import LogoFix
from ..measures.question_tree import TreeTooLargeError, expected_noes
from ..measures.stated_play import check_stated_play
from ..measures.trials import AskingTrial
from ..rules.facts import GRID
from ..rules.packed import FIRST_QUESTION
from ..rules.state import ASK, HIDE
from ..solvers.splits import members

_TREES = 256  # for an asker with too many ways to ask
_GAMES_PER_PLACE = 2  # to check an asker's probabilities, or to do without them


def asking_style(config: LogoFixConfig) -> str:
    """Return the scripted agent as which `hider` asks and votes."""
    return "search" if config.variant == "main" else "optimal"


def make_hider(game: LogoFix, seed: int | None, asker: AgentLike = "greedy") -> BatchAgent:
    """Return the agent `hider`, which hides where `asker` does worst."""
    team = make_team(asker, game, seed or 0)
    has_plain_tree = game.config.variant == "duel" and not game.config.house_rule
    if has_plain_tree and team.has_probabilities and not team.traits.speaks:
        return ExpectingHider(game, seed, team)
    return WorstCaseHider(game, seed, team)


class WorstCaseHider(BatchAgent):
    """Lets `asker` play one game for each place, and hides where it has collected the most noes.

    Under a narrower mask it hides at the worst place that is left, and in place of a forbidden
    question asks the allowed one with the fewest noes.
    """

    game: LogoFix
    _can_reuse_noes = False  # for equal observations of one batch

    def __init__(self, game: LogoFix, seed: int | None, asker: Team) -> None:
        self._asker = asker
        self._player = ScriptedAgent(game, seed, asking_style(game.config))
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
        known_noes: dict[bytes, np.ndarray] = {}
        for row in np.flatnonzero(allowed.any(axis=1)):
            choices = np.flatnonzero(allowed[row])
            if states["phase"][row] == HIDE:
                key = observations[row].tobytes()
                if key not in known_noes or not self._can_reuse_noes:
                    known_noes[key] = self._noes(states[row : row + 1])
                actions[row] = self._random.choice(_worst_places(known_noes[key], choices))
            elif actions[row] not in choices:
                actions[row] = self._with_fewest_noes(states[row], choices)
        return actions

    def _noes(self, deal: np.ndarray) -> np.ndarray:
        """The asker's noes at each place. `deal` is an array of one state."""
        with self._asker_lock:
            return self._trial(deal).run()[0]

    def _trial(self, deals: np.ndarray) -> AskingTrial:
        return AskingTrial(self.game, self._asker, "that `hider` expects", deals)

    def _with_fewest_noes(self, state: np.void, choices: np.ndarray) -> int:
        # Naming is as good as any question about two stones, and a vote has one choice left.
        if state["phase"] != ASK or choices[0] < FIRST_QUESTION:
            return choices[0]
        yeses = members(state["remaining"]) @ self.game.catalogue.ruling[state["stones"][:GRID]]
        return choices[yeses[choices - FIRST_QUESTION].argmax()]


class ExpectingHider(WorstCaseHider):
    """Goes by the expected noes of an asker with probabilities, if its play bears them out."""

    _can_reuse_noes = True

    def probabilities(self, observation: Observation) -> np.ndarray:
        observations, masks = self._one_decision(observation).values()
        deal = self.game.restore(observations)
        choices = np.flatnonzero(masks[0, :GRID])
        if deal["phase"][0] != HIDE or not len(choices):
            return super().probabilities(observation)
        places = _worst_places(self._noes(deal), choices)
        return np.bincount(places, minlength=self.game.num_actions) / len(places)

    def _noes(self, deal: np.ndarray) -> np.ndarray:
        games = deal.repeat(_GAMES_PER_PLACE)
        with self._asker_lock:
            try:
                check_stated_play(self._trial(games))
                return expected_noes(self.game, self._asker, deal)[0]
            except ProbabilitiesError:
                return self._trial(games).run().mean(axis=0)
            except TreeTooLargeError:
                return expected_noes(self.game, self._asker, deal, _TREES)[0]


def _worst_places(noes: np.ndarray, choices: np.ndarray) -> np.ndarray:
    return choices[np.isclose(noes[choices], noes[choices].max())]
