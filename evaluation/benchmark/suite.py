"""The benchmark suite: fixed deals and frozen opponents. Any change needs a new `VERSION`."""

from pathlib import Path

import numpy as np

from ...configs.yaml_text import read_mapping
from ..matches import LAST_DEAL_SET, evaluation_seeds

VERSION = 1
DEALS = 1000
QUICK_DEALS = 10
TIME_LIMIT = 10.0  # seconds a move
ANCHOR = "greedy"  # rated 0 in every config
# Deals are played, saved and resumed in parts of this size.
PART = 25
_DEAL_SET = LAST_DEAL_SET - VERSION

_OPPONENTS_FILE = Path(__file__).with_name(f"suite-{VERSION}.yaml")
OPPONENTS = {name: tuple(each) for name, each in read_mapping(_OPPONENTS_FILE, "suite").items()}


def suite_seeds(deals: int) -> np.ndarray:
    """The suite's first `deals` deals, the same in every config."""
    return evaluation_seeds(deals, _DEAL_SET)
