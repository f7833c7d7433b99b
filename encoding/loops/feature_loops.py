"""Features for arrays of states. This is a template: see `rules.compiler.instantiate`."""

from typing import Any

from ...rules.compiler import Array, compiled, placeholder
from ..masks import count_legal

features = placeholder(globals(), "features")

_ACTIONS_PER_CALL = 20_000  # Ctrl-C gets a turn only between compiled calls.


@compiled
def count_actions(masks: Array, starts: Array) -> None:
    """Write to `starts` where each mask's legal actions begin in a list of them all."""
    starts[0] = 0
    for row in range(len(masks)):
        starts[row + 1] = starts[row] + count_legal(masks[row])


@compiled
def describe_some(states: Array, lookup: Array, masks: Array, out: Any, done: int) -> int:
    """Go on filling `out`, a `FeatureBatch` that has its `starts`, from the state `done`.

    Returns how many states are done then.
    """
    for game in range(done, len(states)):
        first, last = out.starts[game], out.starts[game + 1]
        if first - out.starts[done] > _ACTIONS_PER_CALL:
            return game
        rows, actions, items = out.rows[first:last], out.actions[first:last], out.items[first:last]
        position, context = out.positions[game], out.contexts[game]
        features.describe(
            states[game], lookup, masks[game], position, rows, actions, items, context
        )
    return len(states)


@compiled
def potentials(states: Array, lookup: Array, seats: Array, out: Array) -> None:
    """Write to `out` the potential of each of `states` for its entry in `seats`."""
    for game in range(len(states)):
        out[game] = features.potential(states[game], lookup, seats[game])
