"""The fewest expected noes against a hider whose places have any weights, by branch and bound.

Just one stone can be found without a no, so a set costs at least its weight less that of its
heaviest stone. Weights are whole numbers, so that every machine breaks ties alike.
"""

from typing import NamedTuple

import numpy as np

from ....rules.common import fill
from ....rules.compiler import Array, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, lowest_bit, scratch
from ..rules.facts import GRID
from .pruning import is_dominated
from .splits import hash_slot, list_distinct, singled_out

_SCALE = 1 << 40  # the weight of all places together
_UNBOUNDED = 1 << 56
_MEMO_SLOTS = 1 << 13
_STEP_WORK = 40  # what a set costs besides its splits
_PART_BITS = 9  # A set's weight is looked up in three parts of this many positions.
_PART_SIZE = 1 << _PART_BITS
# The entries of `counters`. The stamp differs for each hider, and so outdates the memo.
_WORK, _WORK_LIMIT, _IS_GREEDY, _STAMP, _COUNTERS = range(5)
_KEY, _COST, _CHOICE, _MEMO_COLUMNS = range(4)


class Tree(NamedTuple):
    """A way of asking: each set that can remain, its question's split, and each place's noes."""

    sets: Array
    yeses: Array
    noes: Array


class _Search(NamedTuple):
    weights: Array  # of each part of a set
    heaviest: Array  # of each part of a set: its heaviest stone, as 32 x weight + position
    memo: Array
    workspace: Array  # the splits of all levels
    lower_bounds: Array  # for each of those, the least that asking it can cost
    counters: Array


class BestResponses:
    """Finds the best tree of questions on `stones` for one hider after another.

    All searches share one limit on `work`. Past it they are no longer `exact`, as they try only
    the most promising question on each set.
    """

    def __init__(self, splits: np.ndarray, stones: int, work: int) -> None:
        self._splits = splits
        self._stones = stones
        self._work = work
        workspace_slots = (GRID + 1) * (len(splits) + 1)
        self._counters = np.zeros(_COUNTERS, np.int64)
        self._counters[_WORK_LIMIT] = work
        self._search = _Search(
            weights=np.zeros(3 * _PART_SIZE, np.int64),
            heaviest=np.zeros(3 * _PART_SIZE, np.int64),
            memo=np.zeros((_MEMO_SLOTS, _MEMO_COLUMNS), np.int64),
            workspace=np.empty(workspace_slots, np.int32),
            lower_bounds=np.empty(workspace_slots, np.int64),
            counters=self._counters,
        )

    @property
    def exact(self) -> bool:
        """Whether every response so far is known to be the best."""
        return not self._counters[_IS_GREEDY]

    @property
    def is_exhausted(self) -> bool:
        """Whether the inexact responses have taken half as much work again."""
        return not self.exact and self._counters[_WORK] > 1.5 * self._work

    def to(self, hiding: np.ndarray, known: np.ndarray | None = None) -> tuple[float, Tree]:
        """Return the fewest expected noes against the distribution `hiding`, and a tree for them.

        `known` has a row of noes for each tree at hand. If no tree beats those, the one that is
        returned has no noes at all.
        """
        weights = np.rint(hiding * _SCALE).astype(np.int64)
        limit = _UNBOUNDED if known is None else int((known @ weights).min(initial=_UNBOUNDED))
        nodes = self._stones.bit_count() - 1
        tree = Tree(np.empty(nodes, np.int32), np.empty(nodes, np.int32), np.zeros(GRID, np.int64))
        cost = _respond(self._splits, self._stones, weights, limit, self._search, tree)
        if self._counters[_WORK] > self._counters[_WORK_LIMIT]:
            self._counters[_IS_GREEDY] = True
            self._counters[_WORK_LIMIT] = _UNBOUNDED
            return self.to(hiding, known)
        return min(cost, limit) / _SCALE, tree


@compiled
def _respond(
    splits: Array, stones: int, weights: Array, limit: int, search: _Search, tree: Tree
) -> int:
    """Return the least cost, as `_cost` does. If it is below `limit`, also fill `tree`."""
    _tabulate(weights, search)
    search.counters[_STAMP] += 1
    least = _cost(splits, stones, as_int(0), limit, search, as_int(0))
    if least >= limit:
        return least
    favourites = scratch(GRID, np.int64)
    fill(favourites, 0)
    tree.sets[0] = stones
    count = 1
    for node in range(len(tree.sets)):
        remaining = as_int(tree.sets[node])
        while True:
            # This puts the best choice into the memo, where it mostly still is.
            _cost(splits, remaining, favourites[node], least + 1, search, as_int(0))
            if search.counters[_WORK] > search.counters[_WORK_LIMIT]:
                return limit
            yes = search.memo[_slot(remaining, favourites[node]), _CHOICE]
            if count_bits(remaining) == 2:
                yes = favourites[node] or 1 << (_heaviest(search, remaining) & 31)
            if yes >= 0:
                break
            favourites[node] = -yes
        no = remaining & ~yes
        tree.yeses[node] = yes
        for position in range(GRID):
            tree.noes[position] += no >> position & 1
        for side in (yes, no):
            if count_bits(side) > 1:
                tree.sets[count] = side
                favourites[count] = favourites[node] & side
                count += 1
    return least


@compiled
def _cost(
    splits: Array, stones: int, favourite: int, limit: int, search: _Search, used: int
) -> int:
    """Return the least weighted noes if below `limit`, and else a lower bound of at least that.

    `favourite` is 0, or a set of one stone that must be found without a no. `used` is how much of
    the workspace the levels above hold. The memo gets the best split, or minus the favourite to go
    on with. Once the work has run out, the result means nothing.
    """
    counters = search.counters
    lower = _least_cost(search, stones, favourite)
    if count_bits(stones) <= 2 or lower >= limit:
        return lower
    key = counters[_STAMP] << 2 * GRID | favourite << GRID | stones
    entry = search.memo[_slot(stones, favourite)]
    if entry[_KEY] == key:
        lower = entry[_COST] >> 1  # The lowest bit says whether the cost is exact.
        if entry[_COST] & 1 or lower >= limit:
            return lower
    counters[_WORK] += len(splits) + _STEP_WORK
    best = limit
    choice = 0
    singles = singled_out(splits, stones) & ~favourite
    if singles:
        # A stone that is to get a no at all is best singled out at once. Else it is the favourite.
        single = _lightest(search, singles)
        cost = _weight(search, single)
        cost += _cost(splits, stones & ~single, favourite, best - cost, search, used)
        if cost < best:
            best = cost
            choice = stones & ~single
        if not favourite and lower < best:
            cost = _cost(splits, stones, single, best, search, used)
            if cost < best:
                best = cost
                choice = -single
    else:
        count = list_distinct(splits, stones, search.workspace[used:])
        splits = search.workspace[used : used + count]
        bounds = search.lower_bounds[used : used + count]
        used += count
        counters[_WORK] += 2 * count
        total = _weight(search, stones)
        for index in range(count):
            yes = as_int(splits[index])
            no = stones & ~yes
            saved = (_heaviest(search, no) >> 5) + (_heaviest(search, favourite or yes) >> 5)
            bounds[index] = _UNBOUNDED if favourite & no else total + _weight(search, no) - saved
        while counters[_WORK] <= counters[_WORK_LIMIT]:
            index = _argmin(bounds)
            cost = bounds[index]
            if max(cost, lower) >= best:
                break
            bounds[index] = _UNBOUNDED
            yes = as_int(splits[index])
            no = stones & ~yes
            counters[_WORK] += count // 2
            if is_dominated(splits, stones, yes):
                continue
            # Each side's lower bound gives way to its cost. The no side is mostly the smaller.
            cost -= _least_cost(search, no, 0)
            cost += _cost(splits, no, as_int(0), best - cost, search, used)
            cost -= _least_cost(search, yes, favourite)
            cost += _cost(splits, yes, favourite, best - cost, search, used)
            if cost < best:
                best = cost
                choice = yes
            if counters[_IS_GREEDY]:
                break
    if counters[_WORK] > counters[_WORK_LIMIT]:
        return limit
    entry[_KEY] = key
    entry[_COST] = best << 1 | (best < limit)
    entry[_CHOICE] = choice
    return best


@compiled
def _tabulate(weights: Array, search: _Search) -> None:
    for position in range(GRID):
        first = position // _PART_BITS * _PART_SIZE
        bit = 1 << position % _PART_BITS
        stone = weights[position] << 5 | position
        for without in range(first, first + bit):
            search.weights[without + bit] = search.weights[without] + weights[position]
            search.heaviest[without + bit] = max(search.heaviest[without], stone)


@compiled_inline
def _parts(stones: int) -> tuple[np.uint16, np.uint16, np.uint16]:
    low = stones & _PART_SIZE - 1
    middle = stones >> _PART_BITS & _PART_SIZE - 1
    high = stones >> 2 * _PART_BITS
    return np.uint16(low), np.uint16(_PART_SIZE + middle), np.uint16(2 * _PART_SIZE + high)


@compiled_inline
def _weight(search: _Search, stones: int) -> int:
    low, middle, high = _parts(stones)
    return search.weights[low] + search.weights[middle] + search.weights[high]


@compiled_inline
def _heaviest(search: _Search, stones: int) -> int:
    low, middle, high = _parts(stones)
    return max(search.heaviest[low], search.heaviest[middle], search.heaviest[high])


@compiled_inline
def _least_cost(search: _Search, stones: int, favourite: int) -> int:
    """One no for each stone but the favourite, or but the heaviest."""
    return _weight(search, stones) - (_heaviest(search, favourite or stones) >> 5)


@compiled_inline
def _lightest(search: _Search, stones: int) -> int:
    lightest = _UNBOUNDED
    while stones:
        lightest = min(lightest, _heaviest(search, 1 << lowest_bit(stones)))
        stones &= stones - 1
    return 1 << (lightest & 31)


@compiled_inline
def _argmin(values: Array) -> int:
    least = 0
    for index in range(len(values)):
        least = index if values[index] < values[least] else least
    return least


@compiled_inline
def _slot(stones: int, favourite: int) -> np.uint32:
    return hash_slot(stones + 7919 * favourite, _MEMO_SLOTS)
