"""LogoFix's luck: where the chip lay, and which question an agent drew.

An asker does not see the chip, so where the hider's odds are known, each answer is a chance event:
a no has the odds of the remaining stones that would give it. Expectations are exact.

The values are those of `model_askers.py`, by the questions that each seat has asked so far.
"""

import numpy as np

from ....encoding import Game
from ....evaluation.luck import Ledger, Turn
from ..game import LogoFix
from ..rules.facts import GRID
from ..rules.packed import FIRST_NAME, FIRST_QUESTION
from ..rules.state import ASK, HIDE
from ..solvers.splits import PLACES, members
from .model_askers import USUAL_SHARE, values_after_answers

_FEWEST_STONES = 6  # A question about fewer says little of its asker.


def applies(game: LogoFix) -> bool:
    """Return whether the luck of `game` can be worked out.

    A hider who votes gives away where the chip may be, and open questions have no odds.
    """
    return not (game.is_matching or game.takes_words or game.config.disputes == "vote")


class LogoFixLedger(Ledger):
    """The luck of the answers, and of sampled questions."""

    game: LogoFix
    value_function = "logofix-value-1"

    def __init__(self, game: Game, states: np.ndarray) -> None:
        super().__init__(game, states)
        self._hiding = np.ones((len(states), GRID))  # the odds of each place; solo's are even
        # For each game and seat, a running mean of the share that its questions put on the no side.
        self._questions = np.ones((len(states), game.players))
        self._no_share_sums = USUAL_SHARE * self._questions

    def note(self, turn: Turn, shares: np.ndarray) -> None:
        is_hiding = turn.before["phase"] == HIDE
        self._hiding[turn.rows[is_hiding]] = shares[is_hiding, :GRID]
        asking = np.flatnonzero(turn.before["phase"] == ASK)
        if len(asking):
            states = turn.before.take(asking)
            self._note_questions(turn.rows[asking], states, turn.actions[asking], shares[asking])

    def _note_questions(
        self, rows: np.ndarray, states: np.ndarray, played: np.ndarray, shares: np.ndarray
    ) -> None:
        remains = members(states["remaining"]) == 1
        stones = remains.sum(axis=1)
        odds = self._hiding[rows] * remains
        odds /= np.maximum(odds.sum(axis=1, keepdims=True), 1e-300)
        no_shares = self._no_share_sums[rows] / self._questions[rows]
        values = values_after_answers(self.game.config.variant, states, no_shares)

        def outcomes(games: np.ndarray, actions: np.ndarray) -> tuple[np.ndarray, ...]:
            """The stones that say yes, and the values after a yes and after a no."""
            says_yes = self._says_yes(states["stones"][games, :GRID], actions) & remains[games]
            yeses = says_yes.sum(axis=1)
            return says_yes, values[games, 0, yeses], values[games, 1, stones[games] - yeses]

        # Take off the mean value over all questions and answers that could have come.
        games, actions = shares.nonzero()
        says_yes, after_yes, after_no = outcomes(games, actions)
        chance = (odds[games] * says_yes).sum(axis=1, keepdims=True)
        expected = shares[games, actions, None] * (chance * after_yes + (1 - chance) * after_no)
        np.subtract.at(self.luck, rows[games], expected)

        # Add the value of what came.
        games = np.arange(len(rows))
        says_yes, after_yes, after_no = outcomes(games, played)
        self.luck[rows] += np.where(says_yes[games, states["hidden"], None], after_yes, after_no)

        counts = stones >= _FEWEST_STONES
        self._questions[rows, states["asker"]] += counts
        self._no_share_sums[rows, states["asker"]] += counts * (1 - says_yes.sum(axis=1) / stones)

    def _says_yes(self, grids: np.ndarray, actions: np.ndarray) -> np.ndarray:
        actions = actions[:, None]
        rulings = self.game.catalogue.ruling[grids, np.maximum(actions - FIRST_QUESTION, 0)]
        return np.where(actions < FIRST_QUESTION, actions == FIRST_NAME + PLACES, rulings)
