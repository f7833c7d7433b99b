"""Loops over arrays of states. This is a template: `Game.loops` is the copy for one game."""

from ...rules.common import NOBODY
from ...rules.compiler import Array, as_int, compiled, compiled_atomic, placeholder

core = placeholder(globals(), "core")

NO_MOVE, REFUSED = -1, -2


# The kernels for one game are atomic and leave its mask up to date. So threads that share a
# `Position` may get in each other's way, but can never play an unchecked move.


@compiled_atomic
def step_one(states: Array, lookup: Array, action: int, observation: Array, mask: Array) -> int:
    """Play `action` or NO_MOVE, and write the next `observation` and `mask`, in one call.

    Returns REFUSED for an illegal action. Otherwise the lowest bit of the result says whether the
    move paid a reward, and the others hold the seat to move plus 1. A tuple would be slower.
    """
    state = states[0]
    if action != NO_MOVE:
        if not (0 <= action < len(mask) and mask[action]):
            return REFUSED
        core.apply_action(state, lookup, action)
    core.write_mask(state, lookup, mask)
    if state.to_move != NOBODY:
        core.observe(state, lookup, as_int(state.to_move), observation)
    paid = False
    for seat in range(state.players):
        paid |= state.rewards[seat] != 0
    return 2 * (state.to_move + 1) + paid


@compiled_atomic
def start_one(states: Array, lookup: Array, seed: int, observation: Array, mask: Array) -> int:
    """Deal the game from `seed`. The rest is as in `step_one`."""
    core.start(states[0], lookup, seed)
    return step_one(states, lookup, as_int(NO_MOVE), observation, mask)


@compiled_atomic
def forfeit_one(states: Array, lookup: Array, observation: Array, mask: Array) -> int:
    """Let the seat to move give up. The rest is as in `step_one`."""
    if states[0].to_move == NOBODY:
        return REFUSED
    core.forfeit(states[0], lookup)
    return step_one(states, lookup, as_int(NO_MOVE), observation, mask)


@compiled_atomic
def observe_one(states: Array, lookup: Array, seat: int, observation: Array) -> None:
    """Write the `observation` of `seat` in the first of `states`."""
    core.observe(states[0], lookup, seat, observation)


@compiled
def restore_all(
    states: Array, lookup: Array, observations: Array, seeds: Array, low: Array, high: Array
) -> bool:
    """Fill `states` from `observations`, and return whether all are possible."""
    # Compiled code checks no index, so nothing out of bounds may get past here.
    for row in range(len(states)):
        observation = observations[row]
        outside = False
        for index in range(len(low)):
            outside |= (observation[index] < low[index]) | (observation[index] > high[index])
        if outside or not core.restore(states[row], lookup, observation, seeds[row]):
            return False
    return True


@compiled
def write_masks(states: Array, lookup: Array, masks: Array) -> None:
    """Write the legal actions of each of `states` to `masks`."""
    for row in range(len(states)):
        core.write_mask(states[row], lookup, masks[row])
