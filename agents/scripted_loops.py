"""A script over an array of states. This is a template: see `rules.compiler.instantiate`."""

from ..rules.compiler import Array, compiled, placeholder

script = placeholder(globals(), "script")


@compiled
def choose_all(states: Array, lookup: Array, style: int, keys: Array, actions: Array) -> None:
    """Write the `actions` of the script's `style` for `states`, each with its random key."""
    for row in range(len(states)):
        actions[row] = script.choose(states[row], lookup, style, keys[row])
