"""The aligned rows with `facts: shown`: the stones and questions that may be chosen now, sorted.

No row says which stone or question it is, so what a network learns holds for any deal.
"""

import numpy as np

from ....encoding.encodings import Field
from ....encoding.sorted_rows import (
    Column,
    fields_of,
    item_of,
    order_of,
    rank_of,
    show_row,
    sort_key,
)
from ....rules.common import fill
from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, load_32_flags, lowest_bit, scratch
from ..rules import matching
from ..rules.facts import DISPUTED, GRID, MIDDLE, QUESTION_SLOTS, RULED_YES
from ..rules.packed import FIRST_QUESTION
from ..rules.state import NONE

HIDING_COLUMNS = (
    Column("present", "the row holds a stone that may be hidden or named"),
    Column("spared", "it was spared", least_first=True),
    Column("company", "the size of the smallest no side that it is on", GRID, True),
)
PICKING_COLUMNS = (
    Column("present", "the row holds a stone that may be picked"),
    Column("reasons", "narrow questions that are yes for it and for the stone to match", 8),
)
_HIDING = order_of(HIDING_COLUMNS)
_PICKING = order_of(PICKING_COLUMNS)
_HIDING_SIZE = GRID * len(_HIDING)
_PICKING_SIZE = MIDDLE * len(_PICKING)
_GROUP_SLOTS = 32  # for 0 to 25 noes, rounded up
_NO_LEADER = 1 << 30


def fields(is_matching: bool, stones: int, questions: int) -> list[Field]:
    """Return the rows' fields, for this many dealt `stones` and the catalogue's `questions`."""
    if is_matching:
        return [
            *fields_of("stone", stones, PICKING_COLUMNS),
            Field("question_shared", (questions,), "it is yes for both stones"),
            Field("question_narrow", (questions,), "it is yes for at most half of the 50"),
            Field("question_clear", (questions,), "no vote can dispute it for either stone"),
        ]
    return [
        *fields_of("stone", stones, HIDING_COLUMNS),
        Field(
            "question_first",
            (questions,),
            "it leads the questions with equally many noes",
        ),
        Field("question_no", (questions,), "the share of possible stones that it is no for"),
        Field("question_disputed", (questions,), "the share for which a vote may dispute it"),
    ]


@compiled_inline
def _count_noes(state: Record, facts: Array, positions: int, noes: Array) -> None:
    """For each question, count the stones among `positions` for which it is ruled no."""
    fill(noes, count_bits(positions))
    while positions:
        ruling = facts[np.uint16(state.stones[lowest_bit(positions)])].ruling
        for question in range(len(noes)):
            noes[question] -= ruling[question]
        positions &= positions - 1


@compiled_inline
def _count_disputes(state: Record, facts: Array, positions: int, disputes: Array) -> None:
    """For each question, add the stones among `positions` for which it is disputed."""
    while positions:
        verdict = facts[np.uint16(state.stones[lowest_bit(positions)])].verdict
        for question in range(len(disputes)):
            disputes[question] += verdict[question] >> 1
        positions &= positions - 1


@compiled_inline
def _list_legal_questions(state: Record, mask: Array, legal: Array) -> int:
    count = 0
    for question in range(state.questions):
        legal[np.uint16(count)] = question
        count += mask[FIRST_QUESTION + question] != 0
    return count


@compiled_inline
def _stone_actions(mask: Array) -> int:
    """The legal actions before the first question, with a bit for each."""
    offset = FIRST_QUESTION - 32
    return load_32_flags(mask, 0) | load_32_flags(mask, offset) << offset


@compiled_inline
def _show_sorted(
    order: tuple[int, ...], keys: Array, rows: int, out: Array, numbers: Array
) -> None:
    for key in keys:
        row = rank_of(keys, len(keys), key)
        show_row(order, key, out, row, rows)
        numbers[row] = item_of(key)


@compiled
def encode_asking(state: Record, facts: Array, mask: Array, out: Array, numbers: Array) -> None:
    """Fill the rows `out` and their action `numbers` in the main game, the duel and solo."""
    possible = state.remaining & ~state.spared
    questions = as_int(state.questions)
    noes = scratch(QUESTION_SLOTS, np.int8)[:questions]
    _count_noes(state, facts, possible, noes)
    _show_hiding_places(state, facts, noes, _stone_actions(mask), out, numbers)
    legal = scratch(QUESTION_SLOTS, np.uint16)
    legal = legal[: _list_legal_questions(state, mask, legal)]
    disputes = scratch(QUESTION_SLOTS, np.int8)[:questions]
    fill(disputes, 0)
    if state.voting and len(legal):
        _count_disputes(state, facts, possible, disputes)

    # Questions are grouped by how many stones would answer no. The least disputed one leads its
    # group. All leaders come first, so that neighbouring actions differ.
    leaders = scratch(_GROUP_SLOTS, np.int32)
    next_row = scratch(_GROUP_SLOTS, np.int32)  # At first it holds the size of each group.
    fill(leaders, _NO_LEADER)
    fill(next_row, 0)
    groups = 0  # a bit for each group that has a question
    for question in legal:
        group = as_byte(noes[question])
        leaders[group] = min(leaders[group], disputes[question] << 16 | question)
        next_row[group] += 1
        groups |= 1 << group
    row = count_bits(groups)
    unplaced = groups
    while unplaced:
        group = as_byte(lowest_bit(unplaced))
        followers = next_row[group] - 1
        next_row[group] = row
        row += followers
        unplaced &= unplaced - 1

    fill(out[_HIDING_SIZE : _HIDING_SIZE + count_bits(groups)], 1)
    shares = out[_HIDING_SIZE + questions :]
    stones = np.float32(count_bits(possible))
    for question in legal:
        group = as_byte(noes[question])
        is_leader = leaders[group] & 0xFFFF == question
        row = count_bits(groups & (1 << group) - 1) if is_leader else next_row[group]
        next_row[group] += not is_leader
        numbers[np.uint16(GRID + row)] = FIRST_QUESTION + question
        shares[np.uint16(row)] = np.float32(group) / stones
        shares[np.uint16(questions + row)] = np.float32(disputes[question]) / stones


@compiled
def _show_hiding_places(
    state: Record, facts: Array, noes: Array, actions: int, out: Array, numbers: Array
) -> None:
    keys = scratch(MIDDLE, np.int64)
    count = 0
    while actions and count < GRID:
        action = lowest_bit(actions)
        position = action % GRID  # The action hides under that stone, or names it.
        ruling = facts[np.uint16(state.stones[position])].ruling
        company = np.int8(GRID)
        # A yes counts as too large a side. Without a branch, the loop becomes vector code.
        for question in range(len(noes)):
            company = min(company, np.int8(noes[question] + GRID * ruling[question]))
        spared = state.spared >> position & 1
        keys[count] = sort_key(_HIDING, (as_int(1), spared, as_int(company)), action)
        count += 1
        actions &= actions - 1
    _show_sorted(_HIDING, keys[:count], GRID, out, numbers)


@compiled
def encode_matching(
    state: Record, facts: Array, seat: int, mask: Array, out: Array, numbers: Array
) -> None:
    """Fill the rows `out` and their action `numbers` for `seat` in the children's games."""
    questions = as_int(state.questions)
    noes = scratch(QUESTION_SLOTS, np.int8)[:questions]
    _count_noes(state, facts, (1 << MIDDLE) - 1, noes)
    target = matching.stone_to_match(state, seat)
    _show_picks(state, facts, noes, target, _stone_actions(mask), out, numbers)

    # A counting sort of the reasons, by a key with a bit for each of their fields that is 0.
    legal = scratch(QUESTION_SLOTS, np.uint16)
    legal = legal[: _list_legal_questions(state, mask, legal)]
    keys = scratch(QUESTION_SLOTS, np.uint8)
    next_row = scratch(16, np.int32)
    fill(next_row, 0)
    for_target = facts[np.uint16(state.stones[max(target, 0)])].verdict
    for_pick = facts[np.uint16(state.stones[max(state.picks[seat], 0)])].verdict
    for question in legal:
        unshared = 1 - (for_target[question] & for_pick[question] & RULED_YES)
        broad = noes[question] < MIDDLE // 2
        unclear = state.voting and (for_target[question] | for_pick[question]) & DISPUTED != 0
        keys[question] = 4 * unshared + 2 * broad + unclear
        next_row[keys[question] + 1] += 1
    for key in range(1, 8):
        next_row[key] += next_row[key - 1]
    for question in legal:
        row = next_row[keys[question]]
        next_row[keys[question]] += 1
        numbers[np.uint16(MIDDLE + row)] = FIRST_QUESTION + question
        for field in range(3):
            out[_PICKING_SIZE + field * questions + row] = ~keys[question] >> (2 - field) & 1


@compiled_inline
def _show_picks(
    state: Record, facts: Array, noes: Array, target: int, picks: int, out: Array, numbers: Array
) -> None:
    keys = scratch(MIDDLE, np.int64)
    count = 0
    while picks:
        pick = lowest_bit(picks)
        for_pick = facts[np.uint16(state.stones[pick])].ruling
        for_target = facts[np.uint16(state.stones[pick if target == NONE else target])].ruling
        reasons = np.int16(0)
        for question in range(len(noes)):
            narrow = noes[question] >= MIDDLE // 2
            reasons = np.int16(reasons + (for_pick[question] & for_target[question] & narrow))
        keys[count] = sort_key(_PICKING, (as_int(1), as_int(reasons)), pick)
        count += 1
        picks &= picks - 1
    _show_sorted(_PICKING, keys[:count], MIDDLE, out, numbers)
