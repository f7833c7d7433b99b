"""An encoding over an array of states. A template: see `rules.compiler.instantiate`."""

from ..rules.common import fill
from ..rules.compiler import Array, as_int, compiled, placeholder

kernels = placeholder(globals(), "kernels")


@compiled
def encode_all(
    states: Array, lookup: Array, seats: Array, masks: Array, values: Array, numbers: Array
) -> None:
    for row in range(len(states)):
        fill(values[row], 0)
        fill(numbers[row], -1)
        kernels.encode(
            states[row], lookup, as_int(seats[row]), masks[row], values[row], numbers[row]
        )
