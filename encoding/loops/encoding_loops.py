"""An encoding over an array of states. This is a template: see `rules.compiler.instantiate`."""

from typing import Any

from ...rules.common import fill
from ...rules.compiler import Array, as_int, compiled, compiled_atomic, placeholder
from ..masks import count_legal

kernels = placeholder(globals(), "kernels")

NO_ACTION = -1


@compiled_atomic
def encode_one(
    states: Array, lookup: Array, seat: int, mask: Array, values: Array, numbers: Array
) -> None:
    """Write what `seat` sees of the first of `states` to `values` and `numbers`.

    A `mask` that allows a move belongs to the seat to move, whatever `seat` says.
    """
    if seat != states[0].to_move and count_legal(mask):
        seat = as_int(states[0].to_move)
    fill(values, 0)
    fill(numbers, NO_ACTION)
    kernels.encode(states[0], lookup, seat, mask, values, numbers)


@compiled
def encode_rows(
    states: Array, lookup: Array, seats: Array, masks: Array, out: Any, rows: Array
) -> None:
    """Call `encode_one` for the states `rows`, with these rows of `out`, an `Encoded`."""
    for row in rows:
        encode_one(states[row:], lookup, seats[row], masks[row], out.values[row], out.numbers[row])
