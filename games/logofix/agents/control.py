"""The untrained control: it plays the first legal action of a fixed list.

The list is one of aligned actions, and the agent reads nothing but their mask. So its score is
what the encoding gives away to a learner that ignores its observations.
"""

import functools
import math
from pathlib import Path

import numpy as np
import yaml
from scipy.special import entr

from ....agents.controls import AlignedControl
from ..encodings import aligned
from ..game import LogoFix
from ..rules.facts import MIDDLE, is_unseen
from ..rules.matching import INTRO_ROUNDS

QUESTION_LISTS = Path(__file__).with_name("control_questions.yaml")
_MOST_STONES = 200  # A list for a larger catalogue is made from a sample of this size.


def make_control(game: LogoFix, seed: int | None) -> AlignedControl:
    """Return the control: the first aligned row with the facts shown, and else fixed lists."""
    return AlignedControl(game, seed, functools.partial(_first_legal, _preferences(game)))


def _first_legal(preferences: np.ndarray, fields: object, masks: np.ndarray) -> np.ndarray:
    return preferences[masks[:, preferences].argmax(axis=1)]


@functools.lru_cache(maxsize=32)
def _preferences(game: LogoFix) -> np.ndarray:
    """Return all aligned actions, the most preferred first."""
    num_actions = aligned.encoding(game).num_actions
    first_question = num_actions - len(game.catalogue.questions)
    votes, stones, questions = np.split(
        np.arange(num_actions), [aligned.FIRST_STONE, first_question]
    )
    if game.config.facts == "hidden" and game.is_matching:
        reasons = _reason_list(game)
        questions = questions[reasons]
        stones = stones[_descending(game.catalogue.agreement[:, reasons[0]])]
    elif game.config.facts == "hidden":
        questions = questions[_question_list(game)]
    return np.concatenate([votes, stones, questions])


def _question_list(game: LogoFix) -> np.ndarray:
    """Return the catalogue's columns in the order of asking. Unseen stones have no say in it."""
    catalogue = game.catalogue
    studied = "all" if game.config.stones == "all" else "training"
    stored = yaml.safe_load(QUESTION_LISTS.read_text(encoding="utf-8"))
    if stored["catalogue"] == catalogue.fingerprint:
        return np.array([catalogue.questions.index(question) for question in stored[studied]])
    rulings = catalogue.ruling if studied == "all" else catalogue.ruling[~is_unseen(catalogue)]
    return greedy_question_list(rulings)


def greedy_question_list(rulings: np.ndarray) -> np.ndarray:
    """Return an order for the columns of `rulings`, a matrix of stones by questions.

    Each question is the one that gives the most information per no, after those before it.
    """
    sample = rulings[:: math.ceil(len(rulings) / _MOST_STONES)].astype(float)
    chosen = []
    groups = np.zeros(len(sample), int)  # the stones of a group have given the same answers
    while True:
        members = np.unique(groups)[:, None] == groups
        members = members[members.sum(axis=1) > 2]  # two stones are told apart by naming one
        yeses, noes = members @ sample, members @ (1 - sample)
        is_asked = (yeses > 0) & (noes > 0)
        if not is_asked.any():
            break
        information = (entr(yeses) + entr(noes) - entr(yeses + noes)).sum(axis=0)
        cost = np.maximum((noes * is_asked).sum(axis=0), 1)
        chosen.append((information / cost).round(9).argmax())
        groups = np.unique(2 * groups + sample[:, chosen[-1]], return_inverse=True)[1]
    return np.array(list(dict.fromkeys([*chosen, *_descending(rulings.sum(axis=0))])))


def _reason_list(game: LogoFix) -> np.ndarray:
    """Return the catalogue's columns, by how well each one serves as a player's only reason."""
    from scipy.stats import hypergeom

    # A reason counts only if it fits at least two of the dealt stones, and at most half (L12).
    fitting = np.arange(2, MIDDLE // 2 + 1)
    yeses = game.catalogue.ruling.sum(axis=0)
    chances = hypergeom.pmf(fitting, len(game.catalogue.stones), yeses[:, None], MIDDLE)
    if game.config.variant == "intro":
        # The players choose all their stones, so it is enough if the reason fits that many.
        fitting = np.minimum(fitting, INTRO_ROUNDS * game.players)
    return _descending((chances @ fitting).round(9))


def _descending(values: np.ndarray) -> np.ndarray:
    return np.argsort(-values, kind="stable")
