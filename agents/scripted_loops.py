"""A scripted player over an array of states. A template: see `rules.compiler.instantiate`."""

from ..rules.compiler import Array, compiled, placeholder

script = placeholder(globals(), "script")


@compiled
def choose_all(states: Array, lookup: Array, style: int, keys: Array, actions: Array) -> None:
    for row in range(len(states)):
        actions[row] = script.choose(states[row], lookup, style, keys[row])
