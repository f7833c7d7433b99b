"""The main game's race for one chip: every asker plays for its own chance to find it."""

import numpy as np

from ....rules.common import MAX_PLAYERS, fill
from ....rules.compiler import Array, compiled
from ....rules.machine import count_bits, scratch
from ..rules.facts import QUESTION_SLOTS
from .noes import memo_slot
from .splits import distinct_splits, singled_out, tangle

EXACT_UP_TO = 10  # stones; above that only the questions with the fewest noes are searched
_BEAM = 5
_ASKERS = MAX_PLAYERS - 1
_SLOTS = 1 << 12
_VALUES = _SLOTS * _ASKERS


@compiled
def race(questions: Array, stones: int, chances: Array, keys: Array, values: Array) -> int:
    """Fill `chances`, per asker from the one to move, and return the best question's yes-set.

    A question that leaves one stone wins, whatever the answer.
    """
    askers, size = len(chances), count_bits(stones)
    fill(chances, 0)
    slot = memo_slot(stones, len(keys))
    if keys[slot] >> 32 == stones:
        for asker in range(askers):
            chances[asker] = values[slot * _ASKERS + asker]
        return keys[slot] & 0xFFFFFFFF
    splits = distinct_splits(questions, stones, scratch(QUESTION_SLOTS, np.int32))
    singles = singled_out(splits, stones)
    if tangle(splits, stones) == 0:
        chances[0] = 1
        return stones & ~(singles & -singles)
    after_yes = scratch(_ASKERS, np.float64)[:askers]
    after_no = scratch(_ASKERS, np.float64)[:askers]
    best, best_chance = 0, -1.0
    width = len(splits) if size <= EXACT_UP_TO else 1 if singles else _BEAM
    for noes in range(1, size):
        for split in splits[: len(splits) if width else 0]:
            yes, no = stones & split, stones & ~split
            if count_bits(no) != noes or width == 0:
                continue
            width -= 1
            # After a no the next asker moves, and this one is the last in line.
            fill(after_no, 0)
            after_no[askers - 1] = 1
            if noes > 1:
                race(splits, no, after_no, keys, values)
            from_no = noes * after_no[askers - 1]
            if (size - noes + from_no) / size <= best_chance:
                continue
            race(splits, yes, after_yes, keys, values)
            if ((size - noes) * after_yes[0] + from_no) / size > best_chance + 1e-12:
                for asker in range(askers):
                    from_no = noes * after_no[(asker - 1) % askers]
                    chances[asker] = ((size - noes) * after_yes[asker] + from_no) / size
                best, best_chance = yes, chances[0]
    keys[slot] = stones << 32 | best
    for asker in range(askers):
        values[slot * _ASKERS + asker] = chances[asker]
    return best


@compiled
def best_split(splits: Array, stones: int, chances: Array) -> int:
    """`race` with a fresh memory."""
    keys, values = scratch(_SLOTS, np.int64), scratch(_VALUES, np.float64)
    fill(keys, 0)
    return race(splits, stones, chances, keys, values)
