"""Counting and choosing among the legal actions of a mask, 32 at a time."""

from ..rules.chance import below, draw
from ..rules.common import nth_bit
from ..rules.compiler import Array, as_int, compiled, compiled_inline
from ..rules.machine import count_bits, load_32_flags, lowest_bit


@compiled_inline
def _flags(mask: Array, start: int) -> int:
    """Return the 32 entries of `mask` from `start` on as bits."""
    if len(mask) < 32:
        flags = 0
        for action in range(len(mask)):
            flags |= as_int(mask[action] != 0) << action
        return flags
    overlap = max(start + 32 - len(mask), 0)  # The last load overlaps the one before.
    return load_32_flags(mask, start - overlap) >> overlap


@compiled_inline
def count_legal(mask: Array) -> int:
    """Return how many actions `mask` allows."""
    count = 0
    for start in range(0, len(mask), 32):
        count += count_bits(_flags(mask, start))
    return count


@compiled
def list_legal(mask: Array, actions: Array) -> int:
    """Write the legal actions of `mask` to `actions`, in order. Return how many there are."""
    count = 0
    for start in range(0, len(mask), 32):
        flags = _flags(mask, start)
        while flags:
            actions[count] = start + lowest_bit(flags)
            count += 1
            flags &= flags - 1
    return count


@compiled_inline
def random_legal(mask: Array, key: int) -> int:
    """Return an action that `key` draws uniformly from those that `mask` allows, or -1 if none."""
    rank = below(key, 0, count_legal(mask))
    for start in range(0, len(mask), 32):
        flags = _flags(mask, start)
        if rank < count_bits(flags):
            return start + nth_bit(flags, rank)
        rank -= count_bits(flags)
    return -1


@compiled
def random_legal_all(masks: Array, key: int, first: int, last: int, actions: Array) -> None:
    """Write a `random_legal` action for each of the masks from `first` to below `last`."""
    for row in range(first, last):
        actions[row] = random_legal(masks[row], draw(key, row))
