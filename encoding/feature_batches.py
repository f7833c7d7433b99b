"""Features for arrays of states. A template: see `rules.compiler.instantiate`."""

from ..rules.compiler import Array, compiled, placeholder
from .masks import count_legal

features = placeholder(globals(), "features")


@compiled
def count_actions(masks: Array, starts: Array) -> None:
    starts[0] = 0
    for row in range(len(masks)):
        starts[row + 1] = starts[row] + count_legal(masks[row])


@compiled
def describe_all(
    states: Array, lookup: Array, masks: Array, starts: Array, positions: Array, rows: Array,
    actions: Array, items: Array, contexts: Array,
) -> None:  # fmt: skip
    for game in range(len(states)):
        first, last = starts[game], starts[game + 1]
        features.describe(
            states[game], lookup, masks[game], positions[game], rows[first:last],
            actions[first:last], items[first:last], contexts[game],
        )  # fmt: skip


@compiled
def potentials(states: Array, lookup: Array, seats: Array, out: Array) -> None:
    for game in range(len(states)):
        out[game] = features.potential(states[game], lookup, seats[game])
