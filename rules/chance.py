"""Randomness as a hash of seed, stream and index, so that play cannot shift it."""

import numpy as np

from .compiler import as_int, compiled, compiled_inline

# Seeds from here up are kept for evaluation; no game moves on to one by itself.
FIRST_EVALUATION_SEED = 1 << 52
MAX_SEED = (1 << 63) - 1

# What randomness is drawn for. Each purpose has streams of its own.
NEXT_GAME, FIRST_PLAYER, DEAL, HIDING, OPINION, SHOW, AGENT, GUESS = range(8)

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@compiled_inline
def draw(key: int, index: int) -> int:
    """The `index`-th 63-bit number of the SplitMix64 sequence that starts at `key`."""
    bits = np.uint64(key) + np.uint64(index + 1) * _GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return int(as_int((bits ^ (bits >> np.uint64(31))) >> np.uint64(1)))


@compiled_inline
def stream(seed: int, purpose: int, number: int) -> int:
    """The key for one purpose in one round (or at one move) of the game with this seed."""
    return draw(draw(seed, purpose), number)


@compiled_inline
def below(key: int, index: int, bound: int) -> int:
    """The `index`-th draw for `key`, as a number from 0 to `bound` - 1."""
    return ((draw(key, index) >> 23) * bound) >> 40


@compiled
def next_seed(seed: int) -> int:
    """The seed of the game that follows when none is given."""
    return draw(seed, NEXT_GAME) % FIRST_EVALUATION_SEED
