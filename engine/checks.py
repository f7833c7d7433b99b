"""What the engine checks before its loops run, since those check nothing."""

from ..encoding.masks import random_legal
from ..rules.chance import AGENT, stream
from ..rules.compiler import Array, compiled


@compiled
def are_ascending(rows: Array, bound: int) -> bool:
    """A row out of range would corrupt memory, and a repeated one would play an unchecked move."""
    previous = -1
    for row in rows:
        if not previous < row < bound:
            return False
        previous = row
    return True


@compiled
def all_equal(values: Array, rows: Array, wanted: int) -> bool:
    equal = True
    for row in rows:
        equal &= values[row] == wanted
    return equal


@compiled
def first_illegal(masks: Array, rows: Array, actions: Array) -> int:
    """The index of the first action that its mask forbids, or -1."""
    for index in range(len(rows)):
        action = actions[index]
        if not (0 <= action < masks.shape[1] and masks[rows[index], action]):
            return index
    return -1


@compiled
def seeded_legal(masks: Array, seeds: Array, moves: Array, rows: Array, actions: Array) -> None:
    """Legal actions that depend only on each game's seed and length."""
    for index, row in enumerate(rows):
        actions[index] = random_legal(masks[row], stream(seeds[row], AGENT, moves[row]))
