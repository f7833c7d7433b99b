"""Names for the columns of features and the starts of slices, for use in compiled code."""

from collections import namedtuple
from collections.abc import Mapping, Sequence
from typing import Any


def constants(values: Mapping[str, int]) -> Any:
    """Return `values` as a named tuple, whose attributes compiled code reads as constants."""
    return namedtuple("Constants", values)(**values)


def columns(names: Sequence[str]) -> Any:
    """Return the index of each of `names` as such a constant."""
    return constants({name: index for index, name in enumerate(names)})
