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
from ..rules.facts import DISPUTED, GRID, MIDDLE, QUESTION_SLOTS
from ..rules.packed import FIRST_QUESTION
from ..rules.state import NONE

HIDING_COLUMNS = (
    Column("present", "the row holds a stone that may be hidden or named"),
    Column("spared", "it was spared", least_first=True),
    Column("company", "the fewest stones, it among them, that a question is no for", GRID, True),
)
PICKING_COLUMNS = (
    Column("present", "the row holds a stone that may be picked"),
    Column("reasons", "narrow questions that are yes for it and for the stone to match", 8),
)
_HIDING, _PICKING = order_of(HIDING_COLUMNS), order_of(PICKING_COLUMNS)
_HIDING_SIZE, _PICKING_SIZE = GRID * len(_HIDING), MIDDLE * len(_PICKING)
_NO_COUNTS = 32  # 0 to 25, rounded up
_NO_LEADER = 1 << 30


def fields(is_matching: bool, stones: int, questions: int) -> list[Field]:
    if is_matching:
        return [
            *fields_of("stone", stones, PICKING_COLUMNS),
            Field("question_shared", (questions,), "it is yes for both stones"),
            Field("question_narrow", (questions,), "it is yes for at most half of the 50"),
            Field("question_clear", (questions,), "no vote can dispute it for either stone"),
        ]
    return [
        *fields_of("stone", stones, HIDING_COLUMNS),
        Field("question_first", (questions,), "no earlier row is no for equally many stones"),
        Field("question_no", (questions,), "the share of possible stones that it is no for"),
        Field("question_disputed", (questions,), "the share for which a vote may dispute it"),
    ]


@compiled_inline
def _count_noes(state: Record, facts: Array, positions: int, noes: Array) -> None:
    fill(noes, count_bits(positions))
    while positions:
        ruling = facts[np.uint16(state.stones[lowest_bit(positions)])].ruling
        for question in range(len(noes)):
            noes[question] -= ruling[question]
        positions &= positions - 1


@compiled_inline
def _list_questions(state: Record, mask: Array, legal: Array) -> int:
    found = 0
    for question in range(state.questions):
        legal[np.uint16(found)] = question
        found += mask[FIRST_QUESTION + question] != 0
    return found


@compiled_inline
def _stone_actions(mask: Array) -> int:
    return load_32_flags(mask, 0) | load_32_flags(mask, FIRST_QUESTION - 32) << FIRST_QUESTION - 32


@compiled
def encode_asking(state: Record, facts: Array, mask: Array, out: Array, numbers: Array) -> None:
    possible, questions = state.remaining & ~state.spared, as_int(state.questions)
    noes = scratch(QUESTION_SLOTS, np.int8)[:questions]
    disputed = scratch(QUESTION_SLOTS, np.int8)[:questions]
    _count_noes(state, facts, possible, noes)
    _show_hiding_places(state, facts, noes, _stone_actions(mask), out, numbers)
    legal = scratch(QUESTION_SLOTS, np.uint16)
    found = _list_questions(state, mask, legal)
    fill(disputed, 0)
    left = possible if state.voting and found else 0
    while left:
        verdict = facts[np.uint16(state.stones[lowest_bit(left)])].verdict
        for question in range(questions):
            disputed[question] += verdict[question] >> 1
        left &= left - 1

    # Most questions split the stones as evenly as some other does. One of each count of noes
    # comes first, so that neighbouring actions differ; the least disputed stands for its count.
    leaders, next_row = scratch(_NO_COUNTS, np.int32), scratch(_NO_COUNTS, np.int32)
    fill(leaders, _NO_LEADER)
    fill(next_row, 0)
    counts = 0
    for question in legal[:found]:
        count = as_byte(noes[question])
        leaders[count] = min(leaders[count], disputed[question] << 16 | question)
        next_row[count] += 1
        counts |= 1 << count
    row, left = count_bits(counts), counts
    while left:
        count, left = as_byte(lowest_bit(left)), left & left - 1
        row, next_row[count] = row + next_row[count] - 1, row
    fill(out[_HIDING_SIZE : _HIDING_SIZE + count_bits(counts)], 1)
    shares, stones = out[_HIDING_SIZE + questions :], np.float32(count_bits(possible))
    for question in legal[:found]:
        count = as_byte(noes[question])
        leads = leaders[count] & 0xFFFF == question
        row = count_bits(counts & (1 << count) - 1) if leads else next_row[count]
        next_row[count] += not leads
        numbers[np.uint16(GRID + row)] = FIRST_QUESTION + question
        shares[np.uint16(row)] = np.float32(count) / stones
        shares[np.uint16(questions + row)] = np.float32(disputed[question]) / stones


@compiled
def _show_hiding_places(
    state: Record, facts: Array, noes: Array, actions: int, out: Array, numbers: Array
) -> None:
    keys, found = scratch(MIDDLE, np.int64), 0
    while actions and found < GRID:
        action, actions = lowest_bit(actions), actions & actions - 1
        ruling = facts[np.uint16(state.stones[action % GRID])].ruling
        company = np.int8(GRID)
        for question in range(len(noes)):
            company = min(company, np.int8(GRID) if ruling[question] else noes[question])
        spared = state.spared >> action % GRID & 1
        keys[found] = sort_key(_HIDING, (as_int(1), spared, as_int(company)), action)
        found += 1
    for key in keys[:found]:
        row = rank_of(keys, found, key)
        show_row(_HIDING, key, out, row, GRID)
        numbers[row] = item_of(key)


@compiled
def encode_matching(
    state: Record, facts: Array, seat: int, mask: Array, out: Array, numbers: Array
) -> None:
    questions, picks = as_int(state.questions), _stone_actions(mask)
    noes = scratch(QUESTION_SLOTS, np.int8)[:questions]
    _count_noes(state, facts, (1 << MIDDLE) - 1, noes)
    partner = matching.partner(state, seat)
    keys, found = scratch(MIDDLE, np.int64), 0
    while picks:
        pick, picks = lowest_bit(picks), picks & picks - 1
        one = facts[np.uint16(state.stones[pick])].ruling
        other = facts[np.uint16(state.stones[pick if partner == NONE else partner])].ruling
        reasons = np.int16(0)
        for question in range(questions):
            narrow = noes[question] >= MIDDLE // 2
            reasons = np.int16(reasons + (one[question] & other[question] & narrow))
        keys[found] = sort_key(_PICKING, (as_int(1), as_int(reasons)), pick)
        found += 1
    for key in keys[:found]:
        row = rank_of(keys, found, key)
        show_row(_PICKING, key, out, row, MIDDLE)
        numbers[row] = item_of(key)

    legal, lacks = scratch(QUESTION_SLOTS, np.uint16), scratch(QUESTION_SLOTS, np.uint8)
    found, next_row = _list_questions(state, mask, legal), scratch(16, np.int32)
    one = facts[np.uint16(state.stones[max(partner, 0)])].verdict
    other = facts[np.uint16(state.stones[max(state.picks[seat], 0)])].verdict
    fill(next_row, 0)
    for question in legal[:found]:  # a bit for each of the three columns that is 0
        unshared = 1 - (one[question] & other[question] & 1)
        unclear = state.voting and (one[question] | other[question]) & DISPUTED != 0
        lacks[question] = 4 * unshared + 2 * (noes[question] < MIDDLE // 2) + unclear
        next_row[lacks[question] + 1] += 1
    for lack in range(1, 8):
        next_row[lack] += next_row[lack - 1]
    for question in legal[:found]:
        row = next_row[lacks[question]]
        next_row[lacks[question]] += 1
        numbers[np.uint16(MIDDLE + row)] = FIRST_QUESTION + question
        for column in range(3):
            out[_PICKING_SIZE + column * questions + row] = ~lacks[question] >> 2 - column & 1
