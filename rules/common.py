"""What every game's state holds, and how competitive games pay."""

import numpy as np

from .chance import FIRST_PLAYER, below, stream
from .compiler import Array, Record, compiled, compiled_inline
from .machine import count_bits, lowest_bit

MAX_PLAYERS = 6
NOBODY = -1
RANDOM_SEAT = -1

COMMON_FIELDS: list[tuple] = [
    ("seed", np.int64),
    ("rewards", np.float64, MAX_PLAYERS),  # what the latest move paid
    ("moves", np.int32),
    ("options_key", np.uint32),  # a hash of the options, by which foreign states are refused
    ("players", np.int8),
    ("first_player", np.int8),  # the option: a seat or RANDOM_SEAT
    ("starter", np.int8),  # the seat that this option came to
    ("to_move", np.int8),  # NOBODY once the game is over
    ("winners", np.int8),  # a bit per seat
    ("phase", np.int8),
    ("round", np.int8),
    ("rounds", np.int8),
]


@compiled_inline
def begin_game(state: Record, seed: int) -> None:
    """Reset the common fields for the game with this `seed`, and choose who begins."""
    state.seed = seed
    state.moves = 0
    state.winners = 0
    state.round = 0
    state.starter = state.first_player
    if state.first_player == RANDOM_SEAT:
        state.starter = below(stream(seed, FIRST_PLAYER, 0), 0, state.players)
    fill(state.rewards, 0)


@compiled_inline
def begin_move(state: Record) -> None:
    """Count the move, and clear the rewards of the one before."""
    state.moves += 1
    fill(state.rewards, 0)


@compiled_inline
def seat_after(state: Record, seat: int, steps: int) -> int:
    """The seat `steps` places clockwise, for `steps` from minus to plus the number of players."""
    seat += steps
    if seat >= state.players:  # Quicker than a remainder.
        seat -= state.players
    if seat < 0:
        seat += state.players
    return seat


@compiled
def leaders(state: Record, values: Array, sign: int) -> int:
    """A bit for each seat with the largest value, or the smallest if `sign` is -1."""
    best = sign * values[0]
    seats = 0
    for seat in range(state.players):
        if sign * values[seat] > best:
            best = sign * values[seat]
            seats = 0
        if sign * values[seat] == best:
            seats |= 1 << seat
    return seats


@compiled
def declare_winners(state: Record, winners: int) -> None:
    """End a competitive game: the winners share +1 and the others -1, unless all tie."""
    state.to_move = NOBODY
    state.winners = winners
    count = count_bits(winners)
    if count < state.players:
        for seat in range(state.players):
            won = winners >> seat & 1
            state.rewards[seat] = 1 / count if won else -1 / (state.players - count)


@compiled_inline
def all_but_mover(state: Record) -> int:
    """A bit for each seat that is not to move."""
    return ((1 << state.players) - 1) & ~(1 << state.to_move)


@compiled_inline
def fill(array: Array, value: int) -> None:
    """Set every entry of `array` to `value`."""
    for index in range(len(array)):
        array[index] = value


@compiled_inline
def nth_bit(bits: int, rank: int) -> int:
    """The index of the set bit that has `rank` set bits below it."""
    for _ in range(rank):
        bits &= bits - 1
    return lowest_bit(bits)


@compiled_inline
def random_bit(bits: int, key: int) -> int:
    """The index of one set bit, drawn uniformly with the random `key`."""
    return nth_bit(bits, below(key, 0, count_bits(bits)))
