"""The fewest expected noes against a uniform hider, by branch and bound.

The *total* of a set of stones is the least sum of noes over all its hiding places. All places but
one cost a no, so m stones total at least m - 1; the rest is their *excess*. A question with k
stones on its no side adds k - 1 to the excess of its two sides.

The problem contains min-sum set cover, which is NP-hard, so the search has a limit on its work.
"""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, Record, compiled
from ....rules.machine import count_bits, scratch
from ..rules.facts import GRID, QUESTION_SLOTS
from . import pruning
from .splits import WORKSPACE_SLOTS, hash_slot, list_distinct, question_splits, singled_out, tangle

WORK_LIMIT = 40_000_000
MEMO_SLOTS = 1 << 14
_UNBOUNDED = 1 << 12
_STEP_WORK = 40  # what a set costs besides its splits

# The entries of the array `search`, which all levels share. The width is how many questions are
# tried on each set. The groups of interchangeable stones come last.
_WORK_LEFT, _WIDTH, _ROOT, _BEST_EXCESS, _BEST_SPLIT, _GROUPS = range(6)
_SEARCH_SLOTS = _GROUPS + pruning.MOST_GROUPS


@compiled
def _excess(
    splits: Array, stones: int, limit: int, memo: Array, workspace: Array, search: Array
) -> int:
    """Return the excess if it is below `limit`, and else a lower bound of at least `limit`.

    Once the work has run out, the result means nothing.
    """
    if count_bits(stones) <= 2:
        return 0
    # A memo entry packs the set, its excess, and whether that is exact. A newer one overwrites it.
    key = pruning.canonical_set(stones, search[_GROUPS:])
    slot = hash_slot(key, len(memo))
    lower = 0
    if memo[slot] >> 32 == key:
        lower = (memo[slot] & 0xFFFF) >> 1
        if memo[slot] & 1 or lower >= limit:
            return lower
    search[_WORK_LEFT] -= len(splits) + _STEP_WORK
    is_root = stones == search[_ROOT]

    # Taking a stone away saves at least one no, so singling it out by a no is always best.
    stones = tangle(splits, stones)
    if stones == 0:
        memo[slot] = key << 32 | 1
        return 0
    size = count_bits(stones)
    coverage = scratch(GRID, np.int32)
    split_sizes = pruning.bound_coverage(splits, stones, coverage)
    lower = max(lower, pruning.least_excess(coverage, size))
    if lower < limit and len(workspace) >= len(splits) and not is_root:
        # Without repeated splits, the bound is tighter and deeper levels are quicker.
        search[_WORK_LEFT] -= len(splits)
        count = list_distinct(splits, stones, workspace)
        splits = workspace[:count]
        workspace = workspace[count:]
        pruning.bound_coverage(splits, stones, coverage)
        lower = max(lower, pruning.least_excess(coverage, size))

    # At the root the first of equal questions must win, so none is skipped for symmetry.
    required = 0
    has_only_pairs = split_sizes < 1 << 3
    if has_only_pairs and lower < limit and not is_root:
        required = pruning.stone_to_pair(splits, stones)

    best = limit
    width = search[_WIDTH]
    for noes in range(2, size):  # the questions with the fewest noes are the most promising
        if not split_sizes >> (size - noes) & 1:
            continue
        no_lower = pruning.least_excess(coverage, noes)
        least_cost = max(noes - 1 + no_lower, lower)
        if least_cost >= best or width == 0:
            break
        search[_WORK_LEFT] -= len(splits) // 4
        for split in splits:
            yes = stones & split
            no = stones & ~split
            if count_bits(no) != noes or required & no:
                continue
            search[_WORK_LEFT] -= len(splits) // 16 + 1
            if pruning.is_dominated(splits, stones, yes):
                continue
            # The smaller side is quicker to solve, and leaves the larger a tighter limit.
            smaller, larger, larger_lower = (yes, no, no_lower) if size < 2 * noes else (no, yes, 0)
            cost = noes - 1
            cost += _excess(splits, smaller, best - cost - larger_lower, memo, workspace, search)
            if cost + larger_lower < best:
                cost += _excess(splits, larger, best - cost, memo, workspace, search)
                if cost < best and search[_WORK_LEFT] >= 0:
                    best = cost
                    if is_root and cost < search[_BEST_EXCESS]:
                        search[_BEST_EXCESS] = cost
                        search[_BEST_SPLIT] = yes
            if search[_WORK_LEFT] < 0:
                return limit
            width -= 1
            if least_cost >= best or width == 0:
                break
    memo[slot] = key << 32 | max(best, lower) << 1 | (best < limit)
    return max(best, lower)


@compiled
def solve(splits: Array, stones: int, work: int, memo: Array) -> tuple[int, int, int]:
    """Return a lower and an upper bound on the total of `stones`, and the best split found.

    The bounds are equal if `work` sufficed. Of equal splits, the first one with the fewest noes
    is returned; 0 means that a stone should be singled out. `memo` is room for a hash table.
    """
    least_total = count_bits(stones) - 1
    root = tangle(splits, stones)
    if root == 0:
        return least_total, least_total, 0
    workspace = scratch(WORKSPACE_SLOTS, np.int32)
    count = list_distinct(splits, root, workspace)
    splits = workspace[:count]
    workspace = workspace[count:]
    search = scratch(_SEARCH_SLOTS, np.int64)
    search = search[: _GROUPS + pruning.list_symmetric_groups(splits, root, search[_GROUPS:])]
    search[_WORK_LEFT] = work
    search[_WIDTH] = QUESTION_SLOTS
    search[_ROOT] = root
    search[_BEST_EXCESS] = _UNBOUNDED
    search[_BEST_SPLIT] = 0
    fill(memo, 0)
    lower = _excess(splits, root, _UNBOUNDED, memo, workspace, search)

    if search[_WORK_LEFT] < 0:
        # Raise the lower bound, by ruling out one excess after another.
        lower = 0
        search[_WORK_LEFT] = work // 4
        while lower < search[_BEST_EXCESS]:
            raised = _excess(splits, root, lower + 1, memo, workspace, search)
            if search[_WORK_LEFT] < 0 or raised == lower:
                break
            lower = raised
        # Lower the upper bound, by trying ever more questions on each set. A search that tries
        # only one is always short, so it needs no limit.
        search[_WIDTH] = 1
        search[_WORK_LEFT] = 1 << 62
        while search[_WORK_LEFT] >= 0 and lower < search[_BEST_EXCESS]:
            fill(memo, 0)
            _excess(splits, root, search[_BEST_EXCESS], memo, workspace, search)
            search[_WORK_LEFT] = min(search[_WORK_LEFT], work // 4) - len(memo) // 16
            search[_WIDTH] = min(search[_WIDTH] * 3 // 2 + 1, QUESTION_SLOTS)
    best_split = search[_BEST_SPLIT] if root == stones else 0
    return least_total + lower, least_total + search[_BEST_EXCESS], best_split


@compiled
def best_question(state: Record, facts: Array) -> int:
    """Return the question that `solve` finds for the remaining stones, which are three or more."""
    splits = question_splits(state, facts, scratch(QUESTION_SLOTS, np.int32))
    stones = state.remaining
    wanted = 0
    if not singled_out(splits, stones):
        wanted = solve(splits, stones, WORK_LIMIT, scratch(MEMO_SLOTS, np.int64))[2]
    for question in range(len(splits)):
        yes = splits[question]
        is_wanted = yes == wanted if wanted else count_bits(stones & ~yes) == 1
        if is_wanted:
            return question
    return -1
