"""The benchmark suite: fixed deals and frozen opponents. Any change needs a new `VERSION`."""

from pathlib import Path

import numpy as np

from ...configs.yaml_text import parse_yaml
from ..matches import LAST_DEAL_SET, evaluation_seeds

VERSION = 1
DEALS = 1000
QUICK_DEALS = 10
TIME_LIMIT = 10.0  # seconds a move
ANCHOR = "greedy"  # rated 0 in every config
# Deals are played, saved and resumed in parts of this size.
PART = 25
_DEAL_SET = LAST_DEAL_SET - VERSION

_OPPONENTS = Path(__file__).with_name(f"suite-{VERSION}.yaml").read_text("utf-8")
OPPONENTS = {name: tuple(each) for name, each in parse_yaml(_OPPONENTS, "suite").items()}


def suite_seeds(deals: int) -> np.ndarray:
    """The suite's first `deals` deals, the same in every config."""
    return evaluation_seeds(deals, _DEAL_SET)
