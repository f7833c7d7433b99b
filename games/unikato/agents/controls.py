"""Unikato's controls: untrained rules on the aligned encoding."""

from collections.abc import Mapping

import numpy as np

from ..encodings.aligned import DRAW, GIVE, LAY, POOL_ROWS, TAKE
from ..rules.racks import MAX_RACK

Fields = Mapping[str, np.ndarray]


def lay_only_to_go_out(fields: Fields, masks: np.ndarray) -> np.ndarray:
    """Lay the first row's tile if the whole rack can follow it. Otherwise swap."""
    clears = fields["lay_clears"][:, 0] + fields["lay_clears_two"][:, 0] > 0
    return np.where(clears & (masks[:, LAY] != 0), LAY, _swap(fields["pool_gain"], masks))


def lay_the_highest(
    lay_field: str, pool_field: str, fields: Fields, masks: np.ndarray
) -> np.ndarray:
    """Lay the tile whose row is highest in `lay_field`. With none to lay, swap by `pool_field`."""
    may_lay = masks[:, LAY : LAY + MAX_RACK] != 0
    best_rows = np.where(may_lay, fields[lay_field], -np.inf).argmax(axis=1)
    return np.where(may_lay.any(axis=1), LAY + best_rows, _swap(fields[pool_field], masks))


def _swap(pool_values: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """Give the first rack row. Take the pool row of the highest value, or draw if all are 0.

    Where none of these is legal, play the first legal action, which is `end` if that is allowed.
    """
    legal = masks != 0
    values = pool_values * legal[:, TAKE : TAKE + POOL_ROWS]
    conditions = [legal[:, GIVE], values.max(axis=1) > 0, legal[:, DRAW]]
    actions = [GIVE, TAKE + values.argmax(axis=1), DRAW]
    return np.select(conditions, actions, default=legal.argmax(axis=1))
