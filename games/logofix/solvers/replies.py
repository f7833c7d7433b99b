"""The fewest expected noes against a hider whose places have any weights.

Just one stone can be found without a no, so a set costs at least its weight less that of its
heaviest stone. Weights are whole numbers, so that every machine breaks ties alike.
"""

from typing import NamedTuple

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, lowest_bit, scratch
from ..rules.facts import GRID
from .bounds import is_outdone
from .splits import hash_slot, list_distinct, singled_out

_SCALE = 1 << 40  # the weight of all places together
_UNBOUNDED = 1 << 56
_MEMO_SLOTS = 1 << 13
_STEP_WORK = 40  # what a set costs besides its splits
_PART_BITS = 9  # a set's weight is looked up in three parts
_PART_SIZE = 1 << _PART_BITS
_WORK, _WORK_LIMIT, _IS_HASTY, _STAMP, _COUNTERS = range(5)
_KEY, _COST, _CHOICE, _MEMO_COLUMNS = range(4)


class Tree(NamedTuple):
    """A way of asking: at each set that can remain, the yes-set of its question."""

    sets: Array
    yeses: Array
    noes: Array  # per hiding place


class _Search(NamedTuple):
    sums: Array  # for each part of a set, its weight
    tops: Array  # and its heaviest stone, as 32 x weight + position
    memo: Array
    room: Array  # the splits of all levels
    floors: Array  # for each of those, the least that asking it can cost
    counters: Array


class Replies:
    """Best replies on one set of stones. They share `work`, which counts splits looked at.

    Past it they are no longer `exact`: each takes the most promising question on every set.
    """

    def __init__(self, splits: Array, stones: int, work: int) -> None:
        self._splits, self._stones, self._work = splits, stones, work
        room = (GRID + 1) * (len(splits) + 1)
        self._search = _Search(
            sums=np.zeros(3 * _PART_SIZE, np.int64),
            tops=np.zeros(3 * _PART_SIZE, np.int64),
            memo=np.zeros((_MEMO_SLOTS, _MEMO_COLUMNS), np.int64),
            room=np.empty(room, np.int32),
            floors=np.empty(room, np.int64),
            counters=np.zeros(_COUNTERS, np.int64),
        )
        self._search.counters[_WORK_LIMIT] = work

    @property
    def exact(self) -> bool:
        return not self._search.counters[_IS_HASTY]

    @property
    def is_spent(self) -> bool:
        """Whether the hasty replies have taken half as much work again."""
        return not self.exact and self._search.counters[_WORK] > 1.5 * self._work

    def best(self, hiding: Array, known: Array | None = None) -> tuple[float, Tree | None]:
        """The fewest expected noes, and a tree for them.

        `known` has a row of noes for each tree at hand. If none is better, no tree is returned.
        """
        weights, counters = np.rint(hiding * _SCALE).astype(np.int64), self._search.counters
        limit = _UNBOUNDED if known is None else int((known @ weights).min(initial=_UNBOUNDED))
        nodes = self._stones.bit_count() - 1
        tree = Tree(np.empty(nodes, np.int32), np.empty(nodes, np.int32), np.zeros(GRID, np.int64))
        cost = _reply(self._splits, self._stones, weights, limit, self._search, tree)
        if counters[_WORK] > counters[_WORK_LIMIT]:
            counters[_IS_HASTY], counters[_WORK_LIMIT] = True, _UNBOUNDED
            return self.best(hiding, known)
        return (cost / _SCALE, tree) if cost < limit else (limit / _SCALE, None)


@compiled
def _reply(
    splits: Array, stones: int, weights: Array, limit: int, search: _Search, tree: Tree
) -> int:
    """`_cost`; if that is below `limit`, it fills `tree`."""
    _tabulate(weights, search)
    search.counters[_STAMP] += 1
    least = _cost(splits, stones, 0, limit, search, 0)
    favourites = scratch(GRID, np.int64)
    fill(favourites, 0)
    tree.sets[0], count = stones, 1
    for node in range(len(tree.sets) if least < limit else 0):
        left = as_int(tree.sets[node])
        yes = -1
        while yes < 0:
            _cost(splits, left, favourites[node], least + 1, search, 0)  # mostly in the memo
            if search.counters[_WORK] > search.counters[_WORK_LIMIT]:
                return limit
            yes = search.memo[_slot(left, favourites[node]), _CHOICE]
            if count_bits(left) == 2:
                yes = favourites[node] or 1 << (_top(search, left) & 31)
            favourites[node] = -yes if yes < 0 else favourites[node]
        tree.yeses[node] = yes
        for position in range(GRID):
            tree.noes[position] += (left & ~yes) >> position & 1
        for side in (yes, left & ~yes):
            if count_bits(side) > 1:
                tree.sets[count], favourites[count] = side, favourites[node] & side
                count += 1
    return least


@compiled
def _cost(
    splits: Array, stones: int, favourite: int, limit: int, search: _Search, used: int
) -> int:
    """Exact if below `limit`, else a lower bound of at least `limit`. Void once work runs out.

    `favourite` is a stone, as a set, that must be found without a no; or 0. The memo gets the
    best yes-set, or minus the favourite to go on with.
    """
    total, counters = _weight(search, stones), search.counters
    floor = total - (_top(search, favourite or stones) >> 5)
    if count_bits(stones) <= 2 or floor >= limit:
        return floor
    key = counters[_STAMP] << 2 * GRID | favourite << GRID | stones
    entry = search.memo[_slot(stones, favourite)]
    if entry[_KEY] == key:
        floor = entry[_COST] >> 1
        if entry[_COST] & 1 or floor >= limit:
            return floor
    counters[_WORK] += len(splits) + _STEP_WORK
    best, choice = limit, 0
    singles = singled_out(splits, stones) & ~favourite
    if singles:
        # A stone that is to get a no at all is best singled out at once.
        single = _lightest(search, singles)
        cost = _weight(search, single)
        cost += _cost(splits, stones & ~single, favourite, best - cost, search, used)
        if cost < best:
            best, choice = cost, stones & ~single
        if not favourite and floor < best:
            cost = _cost(splits, stones, single, best, search, used)
            if cost < best:
                best, choice = cost, -single
    else:
        count = list_distinct(splits, stones, search.room[used:])
        splits, floors = search.room[used : used + count], search.floors[used : used + count]
        used += count
        counters[_WORK] += 2 * count
        for index in range(count):
            yes, no = as_int(splits[index]), stones & ~splits[index]
            saved = (_top(search, no) >> 5) + (_top(search, favourite or yes) >> 5)
            floors[index] = _UNBOUNDED if favourite & no else total + _weight(search, no) - saved
        while counters[_WORK] <= counters[_WORK_LIMIT]:
            index = _least(floors)
            if max(floors[index], floor) >= best:
                break
            cost, floors[index] = floors[index], _UNBOUNDED
            yes, no = as_int(splits[index]), stones & ~splits[index]
            counters[_WORK] += count // 2
            if is_outdone(splits, stones, yes):
                continue
            # Each side's floor gives way to its cost. The no side is mostly the smaller.
            cost -= _weight(search, no) - (_top(search, no) >> 5)
            cost += _cost(splits, no, 0, best - cost, search, used)
            cost -= _weight(search, yes) - (_top(search, favourite or yes) >> 5)
            cost += _cost(splits, yes, favourite, best - cost, search, used)
            if cost < best:
                best, choice = cost, yes
            if counters[_IS_HASTY]:
                break
    if counters[_WORK] > counters[_WORK_LIMIT]:
        return limit
    entry[_KEY], entry[_COST], entry[_CHOICE] = key, best << 1 | (best < limit), choice
    return best


@compiled
def _tabulate(weights: Array, search: _Search) -> None:
    for position in range(GRID):
        first, bit = position // _PART_BITS * _PART_SIZE, 1 << position % _PART_BITS
        for lower in range(first, first + bit):
            search.sums[lower + bit] = search.sums[lower] + weights[position]
            search.tops[lower + bit] = max(search.tops[lower], weights[position] << 5 | position)


@compiled_inline
def _parts(stones: int) -> tuple[np.uint16, np.uint16, np.uint16]:
    low, middle = stones & _PART_SIZE - 1, stones >> _PART_BITS & _PART_SIZE - 1
    high = stones >> 2 * _PART_BITS
    return np.uint16(low), np.uint16(_PART_SIZE + middle), np.uint16(2 * _PART_SIZE + high)


@compiled_inline
def _weight(search: _Search, stones: int) -> int:
    low, middle, high = _parts(stones)
    return search.sums[low] + search.sums[middle] + search.sums[high]


@compiled_inline
def _top(search: _Search, stones: int) -> int:
    low, middle, high = _parts(stones)
    return max(search.tops[low], search.tops[middle], search.tops[high])


@compiled_inline
def _lightest(search: _Search, stones: int) -> int:
    lightest = _UNBOUNDED
    while stones:
        lightest = min(lightest, _top(search, 1 << lowest_bit(stones)))
        stones &= stones - 1
    return 1 << (lightest & 31)


@compiled_inline
def _least(floors: Array) -> int:
    least = 0
    for index in range(len(floors)):
        least = index if floors[index] < floors[least] else least
    return least


@compiled_inline
def _slot(stones: int, favourite: int) -> np.uint32:
    return hash_slot(stones + 7919 * favourite, _MEMO_SLOTS)
