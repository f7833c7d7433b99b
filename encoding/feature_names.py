"""Features and slices go by name in compiled code."""

from collections import namedtuple
from collections.abc import Mapping, Sequence
from typing import Any


def constants(values: Mapping[str, int]) -> Any:
    """Named numbers, in a form that compiled code reads as constants."""
    return namedtuple("Constants", values)(**values)


def columns(names: Sequence[str]) -> Any:
    """Each name's index."""
    return constants({name: index for index, name in enumerate(names)})
