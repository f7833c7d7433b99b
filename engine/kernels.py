"""Compiled helpers that are the same for every game. One call replaces several of NumPy's."""

from ..encoding.encodings import NO_ACTION
from ..encoding.masks import count_legal, random_legal
from ..rules.chance import AGENT, MAX_SEED, next_seed, stream
from ..rules.common import NOBODY
from ..rules.compiler import Array, compiled, typed_once

BAD_ROW, BAD_STATE = 1, 2
# Who moves in a game, if it is not a team.
CALLER, SCRIPT, FORCED = -1, -2, -3


@compiled
def check_rows(rows: Array, options_keys: Array, options_key: int) -> int:
    """Return 0 if the games `rows` are safe to work on, and else BAD_ROW or BAD_STATE.

    A row out of range would corrupt memory, and a repeated one would play an unchecked move.
    """
    previous = -1
    for row in rows:
        if not previous < row < len(options_keys):
            return BAD_ROW
        if options_keys[row] != options_key:
            return BAD_STATE
        previous = row
    return 0


@compiled
def first_illegal(masks: Array, rows: Array, actions: Array) -> int:
    """Return the index of the first action that its game's mask forbids, or -1."""
    for index in range(len(rows)):
        action = actions[index]
        if not (0 <= action < masks.shape[1] and masks[rows[index], action]):
            return index
    return -1


@compiled
def unpack_actions(numbers: Array, rows: Array, actions: Array, packed: Array) -> None:
    """Write the `packed` number of each of an encoding's `actions`, or NO_ACTION."""
    for index, row in enumerate(rows):
        action = actions[index]
        packed[index] = numbers[row, action] if 0 <= action < numbers.shape[1] else NO_ACTION


@compiled
def seeded_legal(masks: Array, seeds: Array, moves: Array, rows: Array, actions: Array) -> None:
    """Write legal `actions` that depend only on each game's seed and number of moves."""
    for index, row in enumerate(rows):
        actions[index] = random_legal(masks[row], stream(seeds[row], AGENT, moves[row]))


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


@compiled
def advance_seeds(seeds: Array) -> None:
    """Replace each seed with that of the game which follows it."""
    for index in range(len(seeds)):
        seeds[index] = next_seed(seeds[index])


@compiled
def draw_uniform(seeds: Array, purpose: int, out: Array) -> None:
    """Write a number from 0 to 1 for each seed. Different purposes give independent numbers."""
    for index, seed in enumerate(seeds):
        out[index] = stream(seed, AGENT, purpose) / MAX_SEED
