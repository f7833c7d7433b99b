"""The main game's race for one chip, in which every asker plays for its own chance to find it."""

import numpy as np

from ....rules.common import MAX_PLAYERS, fill
from ....rules.compiler import Array, compiled
from ....rules.machine import count_bits, scratch
from .splits import WORKSPACE_SLOTS, hash_slot, list_distinct, singled_out, tangle

WORK_LIMIT = 20_000_000
# A search of width w tries all questions on up to 2 w stones. On more stones it tries the w
# questions with the fewest noes. If the work runs out, the next width is used.
_WIDTHS = (5, 3, 2)
_STEP_WORK = 20  # what a set costs besides its splits
_MOST_ASKERS = MAX_PLAYERS - 1

# A memo entry holds a set, its best split, and each asker's chance. Floats hold sets exactly.
_SET, _SPLIT, _CHANCES = range(3)
_ENTRY_SIZE = _CHANCES + _MOST_ASKERS
_MEMO_SLOTS = 1 << 11
_MEMO_SIZE = _MEMO_SLOTS * _ENTRY_SIZE
# The entries of the array `search`, which all levels share.
_WORK_LEFT, _WIDTH, _SEARCH_SLOTS = range(3)


@compiled
def _race(
    splits: Array, stones: int, chances: Array, memo: Array, workspace: Array, search: Array
) -> int:
    """Fill `chances` and return the best split. Once the work has run out, both mean nothing."""
    askers = len(chances)
    size = count_bits(stones)
    entry = memo[hash_slot(stones, _MEMO_SLOTS) * _ENTRY_SIZE :]
    search[_WORK_LEFT] -= 4
    if entry[_SET] == stones:
        for asker in range(askers):
            chances[asker] = entry[_CHANCES + asker]
        return int(entry[_SPLIT])
    search[_WORK_LEFT] -= len(splits) + _STEP_WORK

    # A question that leaves one stone finds the chip, whatever the answer. So an asker who can
    # single out one stone after another is sure to win.
    fill(chances, 0)
    singles = singled_out(splits, stones)
    if tangle(splits, stones) == 0:
        chances[0] = 1
        return stones & ~(singles & -singles)
    if len(workspace) >= len(splits):
        count = list_distinct(splits, stones, workspace)
        splits = workspace[:count]
        workspace = workspace[count:]
    no_sizes = 0
    for split in splits:
        no_sizes |= 1 << count_bits(stones & ~split)
    width = 1 if singles else search[_WIDTH]
    if size <= 2 * search[_WIDTH]:
        width = len(splits)
    if no_sizes == 1 << (size - 1):  # Each question is about one stone, so all are alike.
        width = 1

    after_yes = scratch(_MOST_ASKERS, np.float64)[:askers]
    after_no = scratch(_MOST_ASKERS, np.float64)[:askers]
    best = 0
    best_chance = -1.0
    for noes in range(1, size):
        if width == 0 or not no_sizes >> noes & 1:
            continue
        search[_WORK_LEFT] -= len(splits) // 4
        for split in splits:
            yes = stones & split
            no = stones & ~split
            if count_bits(no) != noes or width == 0:
                continue
            if search[_WORK_LEFT] < 0:
                return 0
            width -= 1
            # After a no the next asker moves, and this one is the last in line.
            fill(after_no, 0)
            after_no[askers - 1] = 1
            if noes > 1:
                _race(splits, no, after_no, memo, workspace, search)
            from_no = noes * after_no[askers - 1]
            if (size - noes + from_no) / size <= best_chance:  # even if a yes were sure to win
                continue
            _race(splits, yes, after_yes, memo, workspace, search)
            if ((size - noes) * after_yes[0] + from_no) / size > best_chance + 1e-12:
                for asker in range(askers):
                    from_no = noes * after_no[(asker - 1) % askers]
                    chances[asker] = ((size - noes) * after_yes[asker] + from_no) / size
                best = yes
                best_chance = chances[0]
    entry[_SET] = stones
    entry[_SPLIT] = best
    for asker in range(askers):
        entry[_CHANCES + asker] = chances[asker]
    return best


@compiled
def best_split(splits: Array, stones: int, chances: Array, work: int) -> int:
    """Return the split to ask for, or -1 if even the narrowest search needs more than `work`.

    `chances` gets each asker's chance to find the chip, counted from the one to move.
    """
    memo = scratch(_MEMO_SIZE, np.float64)
    workspace = scratch(WORKSPACE_SLOTS, np.int32)
    search = scratch(_SEARCH_SLOTS, np.int64)
    for width in _WIDTHS:
        for slot in range(_MEMO_SLOTS):
            memo[slot * _ENTRY_SIZE + _SET] = 0
        search[_WORK_LEFT] = work
        search[_WIDTH] = width
        best = _race(splits, stones, chances, memo, workspace, search)
        if search[_WORK_LEFT] >= 0:
            return best
        work //= 2
    return -1
