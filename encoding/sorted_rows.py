"""Sorting the rows of an aligned encoding, such as the tiles of a rack, in compiled code.

A row's facts are packed into one number, its *key*, by which it is sorted. The order depends on
nothing but the facts that are shown, so items that tie have equal rows.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..rules.compiler import Array, as_int, compiled_inline
from .encodings import Field, field_slices
from .feature_names import constants

# A key has room for 11 facts from 0 to 31, and an item from 0 to 127 that breaks ties.
_FACT_BITS, _ITEM_BITS = 5, 7
_MOST = (1 << _FACT_BITS) - 1


class Column(NamedTuple):
    """A fact that is a whole number, shown as a share of `top`. More counts as `top`.

    Rows are sorted with the most first, unless `least_first` is set.
    """

    name: str
    meaning: str
    top: int = 1
    least_first: bool = False


def fields_of(prefix: str, rows: int, columns: Sequence[Column]) -> list[Field]:
    """Return a field named `prefix`_NAME for each of `columns`, each with `rows` entries."""
    fields = []
    for name, meaning, top, least_first in columns:
        if top > 1:
            meaning += f" / {top}"
        if least_first:
            meaning += "; least first"
        fields.append(Field(f"{prefix}_{name}", (rows,), meaning))
    return fields


def order_of(columns: Sequence[Column]) -> tuple[int, ...]:
    """Return `columns` as kernels read them: each one's `top`, negated if the least is first."""
    return tuple(-column.top if column.least_first else column.top for column in columns)


def starts_of(fields: Sequence[Field]) -> Any:
    """Return where each of `fields` starts, as constants for compiled code."""
    return constants({name: part.start for name, part in field_slices(fields).items()})


@compiled_inline
def sort_key(order: tuple[int, ...], facts: tuple[int, ...], item: int) -> int:
    """Return the key of `item`, which has these int64 `facts`. Smaller keys come first."""
    key = 0
    for column in range(len(order)):
        fact = min(facts[column], abs(order[column]))
        key = (key << _FACT_BITS) | (_MOST - fact if order[column] > 0 else fact)
    return (key << _ITEM_BITS) | item


@compiled_inline
def item_of(key: int) -> int:
    """Return the item in `key`."""
    return key & ((1 << _ITEM_BITS) - 1)


@compiled_inline
def fact_of(order: tuple[int, ...], key: int, column: int) -> int:
    """Return the fact `column` in `key`."""
    shift = _ITEM_BITS + _FACT_BITS * (len(order) - 1 - column)
    stored = (key >> shift) & _MOST
    return _MOST - stored if order[column] > 0 else stored


@compiled_inline
def rank_of(keys: Array, count: int, key: int) -> int:
    """Return how many of the first `count` of `keys` come before `key`.

    Counting has no branch to mispredict, so it beats sorting on lists as short as these.
    """
    rank = 0
    for index in range(count):
        rank += as_int(keys[np.uint16(index)] < key)
    return rank


@compiled_inline
def show_row(order: tuple[int, ...], key: int, out: Array, at: int, rows: int) -> None:
    """Write the facts in `key` to `out`: the first at `at`, and each next one `rows` further."""
    for column in range(len(order)):
        share = np.float32(1 / abs(order[column]))
        out[np.uint32(at + column * rows)] = np.float32(fact_of(order, key, column)) * share
