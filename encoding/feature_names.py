"""Features go by name in compiled code."""

from collections import namedtuple
from collections.abc import Sequence
from typing import Any


def columns(names: Sequence[str]) -> Any:
    """Each name's index, in a form that compiled code reads as constants."""
    return namedtuple("Columns", names)(*range(len(names)))
