"""LogoFix's kernels: action numbers, masks, and observations both ways."""

import numpy as np

from ....encoding.layout import (
    COMMON_SLICES,
    WIDE,
    Layout,
    Slice,
    absolute_seat,
    observe_common,
    relative_seat,
    restore_common,
)
from ....rules.chance import GUESS, stream
from ....rules.common import MAX_PLAYERS, NOBODY, begin_move, fill, random_bit, seat_after
from ....rules.compiler import Array, Record, as_byte, compiled, compiled_atomic, compiled_inline
from ....rules.machine import copy_entries, load_32_flags, same_bytes, scratch, store_32_flags
from ..catalogue.vectors import VECTOR_SIZE
from . import asking, matching, variants
from .consistency import is_playable
from .facts import GRID, MIDDLE, QUESTION_SLOTS
from .state import (
    ASK,
    DUEL,
    HIDE,
    MAIN,
    NONE,
    PICK,
    REASON,
    STATE,
    STONE_SLOTS,
    VOTE,
    is_matching_game,
    stone_count,
)

start = variants.start
forfeit = variants.forfeit

_SHARED = (
    *COMMON_SLICES,
    Slice("asker", 1, NOBODY, MAX_PLAYERS - 1, "who asks, or gave the latest reason; else -1"),
    Slice("question", 2, -1, WIDE - 1, "the latest question or reason: high, low"),
    Slice("answer", 1, NONE, 1, "the latest answer or verdict; -1 while there is none"),
    Slice("points", MAX_PLAYERS, 0, 100, "per seat: duel rounds won, or reasons accepted"),
    Slice("stone_high", MIDDLE, 0, WIDE - 1, "per position: the stone's catalogue row // 128"),
    Slice("stone_low", MIDDLE, 0, WIDE - 1, "per position: the stone's catalogue row % 128"),
)
ASKING_SLICES = (
    *_SHARED,
    Slice("remaining", 32, 0, 1, "per position: not yet sorted out"),
    Slice("at_stake", 32, 0, 1, "per position: being voted on"),
    Slice("spared", 32, 0, 1, "per position: spared by a vote, so known to be empty"),
    Slice("hider", 1, NOBODY, MAX_PLAYERS - 1, "who hides; -1 in solo"),
    Slice("hidden", 1, NONE, GRID - 1, "the chip's position for the hider; else -1"),
    Slice("finder", 1, NOBODY, MAX_PLAYERS - 1, "who found the latest chip; else -1"),
    Slice("found", 2, -1, WIDE - 1, "the catalogue row of its stone: high, low"),
    Slice("chips", MAX_PLAYERS, 0, 100, "per seat: chips found"),
    Slice("red_chips", MAX_PLAYERS, 0, 2 * GRID, "per seat: noes in this round"),
)
MATCHING_SLICES = (
    *_SHARED,
    Slice("remaining", 64, 0, 1, "per position: in the middle"),
    Slice("keeper", MIDDLE, NOBODY, MAX_PLAYERS - 1, "per position: the seat that keeps it, or -1"),
    Slice("shown", 1, NONE, MIDDLE - 1, "the position that the leader shows, or -1"),
    Slice("compared", 2, NONE, MIDDLE - 1, "the two positions of the latest reason"),
    Slice("picks", MAX_PLAYERS, NONE, MIDDLE - 1, "per seat: the position that awaits a verdict"),
    Slice("first_picks", MAX_PLAYERS, NONE, MIDDLE - 1, "per seat: its first stone in `intro`"),
)
# Where each slice starts. The shared ones lie alike in both layouts.
_ASKING = Layout(ASKING_SLICES).starts()
_MATCHING = Layout(MATCHING_SLICES).starts()
# The slices whose size depends on the catalogue follow: asked, facts or vectors, opinions.
_ASKING_TAIL = Layout(ASKING_SLICES).size
_MATCHING_TAIL = Layout(MATCHING_SLICES).size
# How much of a state and an observation a typical move touches.
BUSY_STATE_BYTES = STATE.itemsize - QUESTION_SLOTS + 128
BUSY_OBSERVATION_BYTES = _ASKING_TAIL + 128

# Actions, in order: hide and name (25 positions each) or pick (50), the questions, no, yes.
FIRST_NAME = GRID
FIRST_QUESTION = MIDDLE


@compiled_inline
def vote_action(state: Record, yes: bool) -> int:
    """Return the action number of a vote."""
    return FIRST_QUESTION + state.questions + yes


@compiled
def apply_action(state: Record, facts: Array, action: int) -> None:
    """Play the legal `action`."""
    begin_move(state)
    if state.phase == ASK and action >= FIRST_QUESTION:
        asking.ask(state, facts, action - FIRST_QUESTION)
    elif state.phase == ASK:
        asking.name(state, facts, action - FIRST_NAME)
    elif state.phase == HIDE:
        asking.hide(state, action)
    elif state.phase == PICK:
        matching.pick(state, action)
    elif state.phase == REASON:
        matching.reason(state, facts, action - FIRST_QUESTION)
    elif is_matching_game(state):
        matching.vote(state, action == vote_action(state, True))
    else:
        asking.vote(state, facts, action == vote_action(state, True))


@compiled_atomic
def ask_openly(states: Array, facts: Array, applies: int, disputed: int) -> None:
    """L15: play an open question, which has no action number, in the first of `states`.

    `applies` is the set for which it is ruled yes, and must divide the remaining stones.
    """
    if states[0].phase == ASK:  # unless another thread has moved meanwhile
        begin_move(states[0])
        asking.ask_openly(states[0], facts, applies, disputed)


@compiled_inline
def write_mask(state: Record, facts: Array, mask: Array) -> None:
    """Write a flag for each action to `mask`: whether the seat to move may play it."""
    positions = state.remaining if state.phase in (HIDE, PICK) else 0
    if asking.can_name(state):
        positions = state.remaining << FIRST_NAME
    store_32_flags(mask, 0, positions)  # Two overlapping stores cover the first 50 actions.
    store_32_flags(mask, FIRST_QUESTION - 32, positions >> (FIRST_QUESTION - 32))
    questions = mask[FIRST_QUESTION : FIRST_QUESTION + state.questions]
    if state.phase == ASK:
        for first in range(0, len(questions), 64):
            splitting = asking.splitting_questions(state, facts, first >> 6)
            _store_flags(questions, first, splitting)
            _store_flags(questions, first + 32, splitting >> 32)
        if state.voting:  # otherwise no question splits the stones twice
            for question in range(len(questions)):
                questions[question] &= state.asked[question] == 0
    else:
        fill(questions, state.phase == REASON)
    mask[vote_action(state, False)] = mask[vote_action(state, True)] = state.phase == VOTE


@compiled_inline
def _store_flags(array: Array, first: int, bits: int) -> None:
    """Do as `store_32_flags`, but stop at the end of the array."""
    if first + 32 <= len(array):
        store_32_flags(array, first, bits)
    else:
        for index in range(len(array) - first):
            array[np.uint32(first + index)] = bits >> index & 1


@compiled_inline
def _put_wide(out: Array, offset: int, number: int) -> None:
    out[offset] = number // WIDE
    out[offset + 1] = number % WIDE


@compiled_inline
def _wide(observation: Array, offset: int) -> int:
    return observation[offset] * WIDE + observation[offset + 1]


@compiled_inline
def observe(state: Record, facts: Array, seat: int, out: Array) -> None:
    """Write what `seat` sees to `out`.

    `out` must hold zeros or an earlier observation, as the facts are rewritten only for a new deal.
    """
    observe_common(state, seat, out)
    out[_ASKING.asker] = relative_seat(state, seat, state.asker)
    _put_wide(out, _ASKING.question, state.question)
    out[_ASKING.answer] = state.answer
    for offset in range(state.players):
        out[_ASKING.points + offset] = state.points[as_byte(seat_after(state, seat, offset))]
    changed = _observe_stones(state, out)
    if is_matching_game(state):
        tail = _observe_matching(state, seat, out)
    else:
        tail = _observe_asking(state, seat, out)
    if state.facts_shown and changed:
        _observe_facts(state, facts, out[tail:])
    if state.vectors_shown and changed:
        _observe_vectors(state, facts, out[tail:])
    if state.voting and state.variant == MAIN:
        _observe_opinions(state, facts, seat, out[len(out) - GRID * state.questions :])


@compiled_inline
def _observe_stones(state: Record, out: Array) -> bool:
    """Write the stones, and return whether they differ from those that `out` held."""
    high = scratch(STONE_SLOTS, np.int8)
    low = scratch(STONE_SLOTS, np.int8)
    for position in range(STONE_SLOTS):
        high[position] = state.stones[position] >> 7
        low[position] = state.stones[position] & 127
    same = same_bytes(out[_ASKING.stone_low :], low, MIDDLE)
    same &= same_bytes(out[_ASKING.stone_high :], high, MIDDLE)
    copy_entries(out[_ASKING.stone_high :], high, MIDDLE)
    copy_entries(out[_ASKING.stone_low :], low, MIDDLE)
    return not same


@compiled_inline
def _observe_asking(state: Record, seat: int, out: Array) -> int:
    """Write the slices of the asking games, and return where the facts begin."""
    store_32_flags(out, _ASKING.remaining, state.remaining)
    store_32_flags(out, _ASKING.at_stake, state.at_stake)
    store_32_flags(out, _ASKING.spared, state.spared)
    out[_ASKING.hider] = relative_seat(state, seat, state.hider)
    out[_ASKING.hidden] = state.hidden if seat == state.hider else NONE
    out[_ASKING.finder] = relative_seat(state, seat, state.finder)
    _put_wide(out, _ASKING.found, state.found)
    for offset in range(state.players):
        player = as_byte(seat_after(state, seat, offset))
        out[_ASKING.chips + offset] = state.chips[player]
        out[_ASKING.red_chips + offset] = state.red_chips[player]
    copy_entries(out[_ASKING_TAIL:], state.asked, state.questions)
    return _ASKING_TAIL + state.questions


@compiled
def _observe_matching(state: Record, seat: int, out: Array) -> int:
    """Write the slices of the children's games, and return where the facts begin."""
    store_32_flags(out, _MATCHING.remaining, state.remaining)
    store_32_flags(out, _MATCHING.remaining + 32, state.remaining >> 32)
    for position in range(MIDDLE):
        out[_MATCHING.keeper + position] = relative_seat(state, seat, state.keeper[position])
    out[_MATCHING.shown] = state.shown
    copy_entries(out[_MATCHING.compared :], state.compared, 2)
    for offset in range(state.players):
        player = seat_after(state, seat, offset)
        out[_MATCHING.picks + offset] = state.picks[player]
        out[_MATCHING.first_picks + offset] = state.first_picks[player]
    return _MATCHING_TAIL


@compiled_inline
def _observe_facts(state: Record, facts: Array, out: Array) -> None:
    for position in range(stone_count(state)):
        row = facts[np.uint16(state.stones[position])]
        source = row.verdict if state.voting else row.ruling
        copy_entries(out[position * state.questions :], source, state.questions)


@compiled
def _observe_vectors(state: Record, facts: Array, out: Array) -> None:
    for position in range(GRID):
        vector = facts[state.stones[position]].vector
        copy_entries(out[position * VECTOR_SIZE :], vector, len(vector))


@compiled
def _observe_opinions(state: Record, facts: Array, seat: int, out: Array) -> None:
    fill(out, 0)
    if seat != state.hider:
        return
    for position in range(GRID):
        for question in range(state.questions):
            if asking.is_disputed(state, facts, position, question):
                says_yes = asking.hider_says_yes(state, facts, position, question)
                out[position * state.questions + question] = 1 if says_yes else -1


@compiled
def restore(state: Record, facts: Array, observation: Array, seed: int) -> bool:
    """Set `state` so that it agrees with `observation`, and return whether that is possible.

    `seed` decides an unseen chip's place, and all opinions. Ballots cast so far count as no.
    """
    variants.start(state, facts, seed)
    seat = restore_common(state, observation, seed)
    state.asker = absolute_seat(state, seat, observation[_ASKING.asker])
    state.question = _wide(observation, _ASKING.question)
    state.answer = observation[_ASKING.answer]
    for offset in range(state.players):
        state.points[seat_after(state, seat, offset)] = observation[_ASKING.points + offset]
    for position in range(MIDDLE):
        high = observation[_ASKING.stone_high + position]
        state.stones[position] = high * WIDE + observation[_ASKING.stone_low + position]
        if state.stones[position] >= len(facts):
            return False
    if is_matching_game(state):
        _restore_matching(state, observation, seat)
    else:
        _restore_asking(state, observation, seat)
    return is_playable(state, facts)


@compiled
def _restore_asking(state: Record, observation: Array, seat: int) -> None:
    state.remaining = load_32_flags(observation, _ASKING.remaining)
    state.at_stake = load_32_flags(observation, _ASKING.at_stake)
    state.spared = load_32_flags(observation, _ASKING.spared)
    state.hider = absolute_seat(state, seat, observation[_ASKING.hider])
    state.finder = absolute_seat(state, seat, observation[_ASKING.finder])
    state.found = _wide(observation, _ASKING.found)
    state.deal = state.round
    if state.variant == DUEL:
        state.deal = 2 * state.round + (state.hider != state.starter)
    for offset in range(state.players):
        player = seat_after(state, seat, offset)
        state.chips[player] = observation[_ASKING.chips + offset]
        state.red_chips[player] = observation[_ASKING.red_chips + offset]
    for question in range(state.questions):
        state.asked[question] = observation[_ASKING_TAIL + question]
        state.asked_count = max(state.asked_count, abs(state.asked[question]))
    possible = state.remaining & ~state.spared & ~state.at_stake
    state.hidden = observation[_ASKING.hidden]
    if state.hidden == NONE and state.phase != HIDE and possible:
        state.hidden = random_bit(possible, stream(state.seed, GUESS, 0))


@compiled
def _restore_matching(state: Record, observation: Array, seat: int) -> None:
    state.remaining = load_32_flags(observation, _MATCHING.remaining)
    state.remaining |= load_32_flags(observation, _MATCHING.remaining + 32) << 32
    for position in range(MIDDLE):
        keeper = observation[_MATCHING.keeper + position]
        state.keeper[position] = absolute_seat(state, seat, keeper)
    state.shown = observation[_MATCHING.shown]
    copy_entries(state.compared, observation[_MATCHING.compared :], 2)
    for offset in range(state.players):
        player = seat_after(state, seat, offset)
        state.picks[player] = observation[_MATCHING.picks + offset]
        state.first_picks[player] = observation[_MATCHING.first_picks + offset]
