"""The fewest expected noes against a uniform hider (solo, and asking in a duel).

The *total* of a set of stones is the least sum of noes over all its hiding places. All places but
one cost a no, so m stones total at least m - 1; the rest is their *excess*. A question with k
stones on its no side adds k - 1 to the excess of its two sides.

The problem holds min-sum set cover, so some deals are beyond any search. Work is counted in splits
looked at, never in time, so that the same deal always gets the same answer.
"""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, Record, compiled
from ....rules.machine import count_bits, scratch
from ..rules.facts import GRID, QUESTION_SLOTS
from .bounds import is_outdone, least_excess, stone_to_pair, survey
from .splits import ROOM, hash_slot, list_distinct, question_splits, singled_out, tangle
from .twins import MOST_GROUPS, list_twins, lowest_twins

WORK_LIMIT = 40_000_000
MEMO_SLOTS = 1 << 14
_UNBOUNDED = 1 << 12
_STEP_WORK = 40  # what a set costs besides its splits

# What the levels of a search share. The width is how many questions it tries on each set.
_WORK_LEFT, _WIDTH, _ROOT, _BEST_EXCESS, _BEST_SPLIT, _TWINS = range(6)
_SHARED = _TWINS + MOST_GROUPS


@compiled
def _excess(splits: Array, stones: int, limit: int, memo: Array, room: Array, shared: Array) -> int:
    """Exact if below `limit`, else a lower bound of at least `limit`. Void once work runs out."""
    if count_bits(stones) <= 2:
        return 0
    # An entry is the set, its excess, and whether that is exact. A newer one overwrites it.
    key = lowest_twins(stones, shared[_TWINS:])
    slot, floor = hash_slot(key, len(memo)), 0
    if memo[slot] >> 32 == key:
        floor = (memo[slot] & 0xFFFF) >> 1
        if memo[slot] & 1 or floor >= limit:
            return floor
    shared[_WORK_LEFT] -= len(splits) + _STEP_WORK
    # Taking a stone away saves at least one no, so singling it out by a no is always best.
    knot = tangle(splits, stones)
    if knot == 0:
        memo[slot] = key << 32 | 1
        return 0
    size, best = count_bits(knot), limit
    reach = scratch(GRID, np.int32)
    sizes = survey(splits, knot, reach)
    floor = max(floor, least_excess(reach, size))
    is_root = stones == shared[_ROOT]
    if floor < best and len(room) >= len(splits) and not is_root:
        shared[_WORK_LEFT] -= len(splits)
        count = list_distinct(splits, knot, room)
        splits, room = room[:count], room[count:]
        survey(splits, knot, reach)
        floor = max(floor, least_excess(reach, size))
    # At the root the first of equal questions must win, so none is skipped for symmetry.
    needed = stone_to_pair(splits, knot) if sizes < 8 and floor < best and not is_root else 0
    width = shared[_WIDTH]
    for noes in range(2, size):
        if not sizes >> (size - noes) & 1:
            continue
        no_floor = least_excess(reach, noes)
        if max(noes - 1 + no_floor, floor) >= best or width == 0:
            break
        shared[_WORK_LEFT] -= len(splits) // 4
        for split in splits:
            yes, no = knot & split, knot & ~split
            if count_bits(no) != noes or needed & no:
                continue
            shared[_WORK_LEFT] -= len(splits) // 16 + 1
            if is_outdone(splits, knot, yes):
                continue
            # The smaller side is quicker to solve, and leaves the other a tighter limit.
            first, second, owed = (yes, no, no_floor) if size < 2 * noes else (no, yes, 0)
            cost = noes - 1
            cost += _excess(splits, first, best - cost - owed, memo, room, shared)
            if cost + owed < best:
                cost += _excess(splits, second, best - cost, memo, room, shared)
                if cost < best and shared[_WORK_LEFT] >= 0:
                    best = cost
                    if is_root and cost < shared[_BEST_EXCESS]:
                        shared[_BEST_EXCESS], shared[_BEST_SPLIT] = cost, yes
            if shared[_WORK_LEFT] < 0:
                return limit
            width -= 1
            if max(noes - 1 + no_floor, floor) >= best or width == 0:
                break
    memo[slot] = key << 32 | max(best, floor) << 1 | (best < limit)
    return max(best, floor)


@compiled
def solve(splits: Array, stones: int, work: int, memo: Array) -> tuple[int, int, int]:
    """Bounds on the total, equal if `work` sufficed, and the yes-set of the best question found.

    Of equal questions that is the first of those with the fewest noes; 0 if one has a single no.
    """
    room, shared = scratch(ROOM, np.int32), scratch(_SHARED, np.int64)
    knot, base = tangle(splits, stones), count_bits(stones) - 1
    if knot == 0:
        return base, base, 0
    count = list_distinct(splits, knot, room)
    splits, room = room[:count], room[count:]
    shared = shared[: _TWINS + list_twins(splits, knot, shared[_TWINS:])]
    shared[_ROOT], shared[_BEST_EXCESS], shared[_BEST_SPLIT] = knot, _UNBOUNDED, 0
    shared[_WORK_LEFT], shared[_WIDTH] = work, QUESTION_SLOTS
    fill(memo, 0)
    least = _excess(splits, knot, _UNBOUNDED, memo, room, shared)
    if shared[_WORK_LEFT] < 0:
        # From below: rule out one excess after another.
        least, shared[_WORK_LEFT] = 0, work // 4
        while least < shared[_BEST_EXCESS]:
            floor = _excess(splits, knot, least + 1, memo, room, shared)
            if shared[_WORK_LEFT] < 0 or floor == least:
                break
            least = floor
        # From above: try ever more questions on each set. With one, a search is always short.
        shared[_WIDTH], shared[_WORK_LEFT] = 1, 1 << 62
        while shared[_WORK_LEFT] >= 0 and least < shared[_BEST_EXCESS]:
            fill(memo, 0)
            _excess(splits, knot, shared[_BEST_EXCESS], memo, room, shared)
            shared[_WORK_LEFT] = min(shared[_WORK_LEFT], work // 4) - len(memo) // 16
            shared[_WIDTH] = min(shared[_WIDTH] * 3 // 2 + 1, QUESTION_SLOTS)
    return base + least, base + shared[_BEST_EXCESS], shared[_BEST_SPLIT] if knot == stones else 0


@compiled
def best_question(state: Record, facts: Array) -> int:
    """The question that `solve` finds, for three or more stones."""
    every = question_splits(state, facts, scratch(QUESTION_SLOTS, np.int32))
    stones, wanted = state.remaining, 0
    if not singled_out(every, stones):
        wanted = solve(every, stones, WORK_LIMIT, scratch(MEMO_SLOTS, np.int64))[2]
    for question in range(len(every)):
        yes = every[question] & stones
        if (yes == wanted) if wanted else (count_bits(stones & ~yes) == 1):
            return question
    return -1
