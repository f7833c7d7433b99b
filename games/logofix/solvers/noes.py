"""The fewest expected noes against a uniform hider, exactly (solo, and asking in a duel).

`total_noes` of a set of stones is the least sum of noes over all its hiding places.
"""

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, Record, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, scratch
from ..rules.facts import GRID, QUESTION_SLOTS
from .splits import distinct_splits, question_splits, tangle

MEMO_SLOTS = 1 << 14
UNBOUNDED = 1 << 12


@compiled_inline
def memo_slot(stones: int, slots: int) -> int:
    return (stones * 0x9E3779B1 >> 14) & (slots - 1)


@compiled
def total_noes(splits: Array, stones: int, limit: int, memo: Array) -> int:
    """Exact if below `limit`; otherwise a lower bound that is at least `limit`.

    Two facts prune the search. Taking a stone away saves at least one no, so m stones need at
    least m - 1 noes, and singling a stone out by a no is always best. And a question with k
    stones on its no side therefore costs at least m - 2 + k.
    """
    knot = tangle(splits, stones)
    if knot == 0:
        return count_bits(stones) - 1
    size = count_bits(knot)
    peeled = count_bits(stones) - size
    # An entry is the set, its cost, and whether that is exact. A newer one overwrites it.
    entry, floor = memo[memo_slot(knot, len(memo))], size
    if entry >> 32 == knot:
        floor = (entry & 0xFFFF) >> 1
        if entry & 1 or floor >= limit - peeled:
            return peeled + floor
    best = limit - peeled
    sizes = 0
    for split in splits:
        sizes |= 1 << count_bits(knot & ~split)
    for noes in range(2, size):
        if not sizes >> noes & 1:
            continue
        for split in splits:
            if max(size - 2 + noes, floor) >= best:
                break
            yes, no = knot & split, knot & ~split
            if count_bits(no) != noes:
                continue
            cost = noes + total_noes(splits, no, best - size + 1, memo)
            if cost + size - noes - 1 < best:
                best = min(best, cost + total_noes(splits, yes, best - cost, memo))
    exact = best < limit - peeled
    best = max(best, floor)
    memo[memo_slot(knot, len(memo))] = knot << 32 | best << 1 | exact
    return peeled + best


@compiled
def question_cost(splits: Array, stones: int, split: int, limit: int, memo: Array) -> int:
    """`total_noes` when this question is asked first."""
    yes, no = stones & split, stones & ~split
    cost = count_bits(no) + total_noes(splits, no, limit, memo)
    return cost + total_noes(splits, yes, max(limit - cost, 0), memo)


@compiled
def best_question(state: Record, facts: Array) -> int:
    """An optimal question; of equals, the first of those with the fewest noes."""
    every = question_splits(state, facts, scratch(QUESTION_SLOTS, np.int32))
    splits = distinct_splits(every, state.remaining, scratch(QUESTION_SLOTS, np.int32))
    memo = scratch(MEMO_SLOTS, np.int64)
    fill(memo, 0)
    least = total_noes(splits, state.remaining, as_int(UNBOUNDED), memo)
    for noes in range(1, GRID):
        for question in range(len(every)):
            split = as_int(every[question])
            if count_bits(state.remaining & ~split) != noes or not state.remaining & split:
                continue
            if question_cost(splits, state.remaining, split, least + 1, memo) == least:
                return question
    return -1


@compiled
def solve_all(states: Array, facts: Array, questions: Array, least: Array, chosen: Array) -> None:
    """Per state: the least total of noes, and the total after `questions[i]` (the same if -1)."""
    memo, limit = scratch(MEMO_SLOTS, np.int64), as_int(UNBOUNDED)
    for row in range(len(states)):
        stones = states[row].remaining
        every = question_splits(states[row], facts, scratch(QUESTION_SLOTS, np.int32))
        splits = distinct_splits(every, stones, scratch(QUESTION_SLOTS, np.int32))
        fill(memo, 0)
        least[row] = chosen[row] = total_noes(splits, stones, limit, memo)
        if questions[row] >= 0:
            split = as_int(every[questions[row]])
            chosen[row] = question_cost(splits, stones, split, limit, memo)
