"""The benchmark suite: fixed deals and frozen opponents. Any change needs a new `VERSION`."""

import numpy as np

from .matches import LAST_DEAL_SET, evaluation_seeds

VERSION = 1
DEALS = 1000
QUICK_DEALS = 10
TIME_LIMIT = 10.0  # seconds a move
ANCHOR = "greedy"  # rated 0 in every config
# Deals are played, saved and resumed in parts of this size.
PART = 25
_DEAL_SET = LAST_DEAL_SET - VERSION

_UNIKATO = ("random", "greedy", "hoarder")
_ASKERS = ("random", "halving", "greedy")
_MATCHING = ("random", "greedy")

# Weakest first. In a config without rivals they play the same deals alone, as yardsticks.
OPPONENTS = {
    "unikato": _UNIKATO,
    "unikato-3p": _UNIKATO,
    "unikato-4p": _UNIKATO,
    "unikato-boxed": _UNIKATO,
    "unikato-match": _UNIKATO,
    "logofix": (*_ASKERS, "search"),
    "logofix-vote": _ASKERS,
    "logofix-duel": (*_ASKERS, "optimal"),
    "logofix-solo": (*_ASKERS, "optimal"),
    "logofix-together": _MATCHING,
    "logofix-intro": _MATCHING,
}


def suite_seeds(deals: int) -> np.ndarray:
    """The suite's first `deals` deals, the same in every config."""
    return evaluation_seeds(deals, _DEAL_SET)
