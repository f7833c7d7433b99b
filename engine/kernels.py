"""Compiled helpers that are the same for every game. One call replaces several of NumPy's.

Python calls them without a look at types, so an argument must always be of the same dtype, and
contiguous.
"""

from ..encoding.encodings import NO_ACTION
from ..encoding.masks import count_legal
from ..rules.chance import AGENT, MAX_SEED, stream
from ..rules.common import NOBODY
from ..rules.compiler import Array, compiled, typed_once
from .loops import NO_STYLE

# Who moves in a game, if it is not a team.
CALLER, SCRIPT, FORCED = -1, -2, -3


@typed_once
@compiled
def first_illegal(masks: Array, rows: Array, actions: Array) -> int:
    """Return the index of the first action that its game's mask forbids, or -1."""
    for index in range(len(rows)):
        action = actions[index]
        if not (0 <= action < masks.shape[1] and masks[rows[index], action]):
            return index
    return -1


@typed_once
@compiled
def unpack_actions(numbers: Array, rows: Array, actions: Array, packed: Array) -> None:
    """Write the `packed` number of each of an encoding's `actions`, or NO_ACTION."""
    for index, row in enumerate(rows):
        action = actions[index]
        packed[index] = numbers[row, action] if 0 <= action < numbers.shape[1] else NO_ACTION


@typed_once
@compiled
def mark_legal(numbers: Array, rows: Array, masks: Array) -> None:
    """Write the `masks` of the games `rows` from their `numbers` in an encoding."""
    for row in rows:
        for action in range(numbers.shape[1]):
            masks[row, action] = numbers[row, action] != NO_ACTION


@typed_once
@compiled
def find_movers(
    seats: Array, masks: Array, seating: Array, skip_forced: bool, rows: Array, movers: Array
) -> bool:
    """Write who moves in each game, by its `seating`, and return whether any is not the CALLER.

    A finished game goes back to the caller. With `skip_forced`, a seat's only move is FORCED.
    """
    any_other = False
    for index, row in enumerate(rows):
        mover = CALLER
        if seats[row] != NOBODY:
            mover = seating[row, seats[row]]
            if skip_forced and mover != SCRIPT and count_legal(masks[row]) == 1:
                mover = FORCED
        movers[index] = mover
        any_other |= mover != CALLER
    return any_other


@typed_once
@compiled
def seat_opponent(
    seating: Array, styles: Array, learners: Array, rows: Array, mover: int, style: int
) -> None:
    """Give all seats of the games `rows` to `mover` with its `style`, but for the `learners`."""
    for row in rows:
        for seat in range(seating.shape[1]):
            is_learner = seat == learners[row]
            seating[row, seat] = CALLER if is_learner else mover
            styles[row, seat] = NO_STYLE if is_learner else style


@typed_once
@compiled
def count_waiting(seats: Array, learners: Array, rows: Array) -> int:
    """Return in how many of the games `rows` the seat to move is that of the `learners`."""
    count = 0
    for row in rows:
        count += seats[row] == learners[row] and seats[row] != NOBODY
    return count


@typed_once
@compiled
def pay_learners(
    earned: Array, seats: Array, learners: Array, rows: Array, rewards: Array, is_over: Array
) -> bool:
    """Move what the `learners` have `earned` in the games `rows` to `rewards`.

    It also writes for each of these games whether it `is_over`, and returns whether any is.
    """
    any_over = False
    for index, row in enumerate(rows):
        rewards[index] = earned[row, learners[row]]
        earned[row, learners[row]] = 0
        is_over[index] = seats[row] == NOBODY
        any_over |= is_over[index]
    return any_over


@typed_once
@compiled
def draw_uniform(seeds: Array, purpose: int, out: Array) -> None:
    """Write a number from 0 to 1 for each seed. Different purposes give independent numbers."""
    for index, seed in enumerate(seeds):
        out[index] = stream(seed, AGENT, purpose) / MAX_SEED
