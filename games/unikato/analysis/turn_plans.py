"""How many tiles a turn can still lay after a placement, found by trying chains on the table.

The first chain is tried cell by cell. The chain of the bonus action is only estimated: it is the
longest one among the remaining tiles whose first tile fits, or is related to the first chain.
"""

from typing import NamedTuple

import numpy as np

from ....rules.compiler import Array, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, lowest_bit, scratch
from ..rules.table import NO_TILE
from . import chains
from .board import MISFIT, Board, beside, free_sides, touches
from .chains import SETS, SLOTS, Rack

_STEERED_TILES = 5  # so many further tiles try every side, in search of the bonus
_MOST_STEPS = 600  # a dense rack has millions of ways to lie; past this, a plan may be too short
MEMO_SIZE = 2 * SETS
_UNKNOWN = -1


class Plan(NamedTuple):
    """A way to play out the turn. `chain` and `laid` are sets of rack slots."""

    chain: int  # the tiles of the current chain
    laid: int  # those, and the tiles of the bonus action
    has_bonus: bool


@compiled
def clear_memo(memo: Array, rack: Rack) -> None:
    """Prepare `memo`, of MEMO_SIZE entries, for the plans of this rack."""
    memo[0] = memo[1] = _UNKNOWN
    for chain in rack.chains:
        memo[2 * chain] = memo[2 * chain + 1] = _UNKNOWN


@compiled
def plan_after_end(rack: Rack, has_bonus: bool, memo: Array) -> Plan:
    """Return what is left of the turn if the current chain ends now."""
    return _unpacked(_rating(rack, as_int(0), has_bonus, memo))


@compiled
def plan_after_placing(
    rack: Rack, board: Board, cell: int, slot: int, has_bonus: bool, may_earn: bool, memo: Array
) -> Plan:
    """Return the plan that lays the most tiles, beginning with `slot` in `cell`.

    `has_bonus` says that the bonus is earned already, and `may_earn` that this is a first chain.
    """
    # One entry for each tile of the chain so far. A step is numbered 4 slot + side.
    cells = scratch(SLOTS, np.int64)
    slots = scratch(SLOTS, np.int64)
    earned = scratch(SLOTS, np.bool_)
    untried_steps = scratch(SLOTS, np.int64)
    chain = best = 0
    depth = -1
    for _ in range(_MOST_STEPS):
        tile = rack.tiles[slot]
        has_bonus = has_bonus or (may_earn and touches(board, cell, tile) >= 2)
        board.cells[cell] = tile
        chain |= 1 << slot
        best = max(best, _rating(rack, chain, has_bonus, memo))

        depth += 1
        cells[depth] = cell
        slots[depth] = slot
        earned[depth] = has_bonus
        steers = may_earn and not has_bonus and depth < _STEERED_TILES
        untried_steps[depth] = _steps(rack, board, cell, rack.relatives[slot] & ~chain, steers)
        while depth >= 0 and not untried_steps[depth]:
            board.cells[cells[depth]] = NO_TILE
            chain ^= 1 << slots[depth]
            depth -= 1
        if depth < 0:
            break

        step = lowest_bit(untried_steps[depth])
        untried_steps[depth] ^= 1 << step
        slot = step >> 2
        cell = beside(board, cells[depth], step & 3)
        has_bonus = earned[depth]
    for index in range(depth + 1):
        board.cells[cells[index]] = NO_TILE
    return _unpacked(best)


@compiled_inline
def _steps(rack: Rack, board: Board, cell: int, candidates: int, steers: bool) -> int:
    """A bit for each way to go on from `cell`: every side if it `steers`, else the roomiest."""
    steps = 0
    while candidates:
        slot = lowest_bit(candidates)
        candidates &= candidates - 1
        sides = 0
        most_room = -1
        for side in range(4):
            onward = beside(board, cell, side)
            if touches(board, onward, rack.tiles[slot]) == MISFIT:
                continue
            if steers:
                sides |= 1 << side
                continue
            room = free_sides(board, onward)
            if room > most_room:
                most_room = room
                sides = 1 << side
        steps |= sides << 4 * slot
    return steps


@compiled
def _rating(rack: Rack, chain: int, has_bonus: bool, memo: Array) -> int:
    """A plan as one number, which orders plans by their tiles, and then by the rack they leave."""
    index = 2 * chain + has_bonus
    if memo[index] == _UNKNOWN:
        laid = chain
        if has_bonus:
            starters = rack.fitting | chains.relatives_of(rack.relatives, chain)
            laid |= chains.longest_chain_from(rack, rack.all_slots & ~chain, starters)
        pairs_kept = chains.count_related_pairs(rack, rack.all_slots & ~laid)
        merit = (count_bits(laid) * 64 + pairs_kept) * 2 + has_bonus
        memo[index] = (merit << SLOTS | chain) << SLOTS | laid
    return memo[index]


@compiled_inline
def _unpacked(rating: int) -> Plan:
    return Plan(rating >> SLOTS & SETS - 1, rating & SETS - 1, rating >> 2 * SLOTS & 1 == 1)
