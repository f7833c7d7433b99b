"""The main game's race for one chip: every asker plays for its own chance to find it."""

import numpy as np

from ....rules.common import MAX_PLAYERS, fill
from ....rules.compiler import Array, compiled
from ....rules.machine import count_bits, scratch
from .splits import ROOM, hash_slot, list_distinct, singled_out, tangle

WORK_LIMIT = 20_000_000  # in splits looked at
# A search tries all questions on up to twice this many stones, and on more only this many: those
# with the fewest noes. The next width is for when work runs out.
_WIDTHS = (5, 3, 2)
EXACT_UP_TO = 2 * _WIDTHS[0]
_STEP_WORK = 20
_ASKERS = MAX_PLAYERS - 1
_SLOTS = 1 << 11
_ENTRY = 2 + _ASKERS  # a set, its best yes-set and the chances; floats hold sets exactly
_MEMO = _SLOTS * _ENTRY
_WORK_LEFT, _WIDTH, _SHARED = range(3)


@compiled
def _race(
    splits: Array, stones: int, chances: Array, memo: Array, room: Array, shared: Array
) -> int:
    """Fill `chances`, per asker from the one to move, and return the best question's yes-set.

    A question that leaves one stone wins, whatever the answer. Void once work runs out.
    """
    askers, size = len(chances), count_bits(stones)
    fill(chances, 0)
    entry = memo[hash_slot(stones, _SLOTS) * _ENTRY :]
    shared[_WORK_LEFT] -= 4
    if entry[0] == stones:
        for asker in range(askers):
            chances[asker] = entry[2 + asker]
        return int(entry[1])
    shared[_WORK_LEFT] -= len(splits) + _STEP_WORK
    singles = singled_out(splits, stones)
    if tangle(splits, stones) == 0:
        chances[0] = 1
        return stones & ~(singles & -singles)
    if len(room) >= len(splits):
        count = list_distinct(splits, stones, room)
        splits, room = room[:count], room[count:]
    no_sizes = 0
    for split in splits:
        no_sizes |= 1 << count_bits(stones & ~split)
    width = len(splits) if size <= 2 * shared[_WIDTH] else 1 if singles else shared[_WIDTH]
    if no_sizes == 1 << (size - 1):  # each question is about one stone, so all are alike
        width = 1
    after_yes = scratch(_ASKERS, np.float64)[:askers]
    after_no = scratch(_ASKERS, np.float64)[:askers]
    best, best_chance = 0, -1.0
    for noes in range(1, size):
        if width == 0 or not no_sizes >> noes & 1:
            continue
        shared[_WORK_LEFT] -= len(splits) // 4
        for split in splits:
            yes, no = stones & split, stones & ~split
            if count_bits(no) != noes or width == 0:
                continue
            if shared[_WORK_LEFT] < 0:
                return 0
            width -= 1
            # After a no the next asker moves, and this one is the last in line.
            fill(after_no, 0)
            after_no[askers - 1] = 1
            if noes > 1:
                _race(splits, no, after_no, memo, room, shared)
            from_no = noes * after_no[askers - 1]
            if (size - noes + from_no) / size <= best_chance:
                continue
            _race(splits, yes, after_yes, memo, room, shared)
            if ((size - noes) * after_yes[0] + from_no) / size > best_chance + 1e-12:
                for asker in range(askers):
                    from_no = noes * after_no[(asker - 1) % askers]
                    chances[asker] = ((size - noes) * after_yes[asker] + from_no) / size
                best, best_chance = yes, chances[0]
    entry[0], entry[1] = stones, best
    for asker in range(askers):
        entry[2 + asker] = chances[asker]
    return best


@compiled
def best_split(splits: Array, stones: int, chances: Array, work: int) -> int:
    """The yes-set of the question to ask; -1 if even the narrowest search needs more `work`."""
    memo, room = scratch(_MEMO, np.float64), scratch(ROOM, np.int32)
    shared = scratch(_SHARED, np.int64)
    for width in _WIDTHS:
        for slot in range(_SLOTS):
            memo[slot * _ENTRY] = 0
        shared[_WORK_LEFT], shared[_WIDTH] = work, width
        best = _race(splits, stones, chances, memo, room, shared)
        if shared[_WORK_LEFT] >= 0:
            return best
        work //= 2
    return -1
