"""LogoFix's main game, duel and solo. L2 to L15 are the rule numbers in docs/logofix.md.

`facts` is the table of `facts.py`. A `position` is a stone's place on the grid, and a `question`
is a column of the catalogue.
"""

import numpy as np

from ....rules.chance import DEAL, HIDING, OPINION, below, stream
from ....rules.common import NOBODY, declare_winners, fill, leaders, seat_after
from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, lowest_bit
from .facts import ALL_STONES, DISPUTED, FULL_AGREEMENT, GRID, QUESTION_SLOTS, deal_stones
from .state import ASK, DUEL, HIDE, LAST_RANK, MAIN, NONE, OVER, SOLO, VOTE, ruled_yes


@compiled
def deal(state: Record, facts: Array) -> None:
    """L2: lay out a new grid. In solo the chip is then hidden at random; else the hider moves."""
    key = stream(state.seed, DEAL, state.deal)
    deal_stones(facts, state.seed, key, state.stones, GRID, state.deal > 0)
    state.remaining = ALL_STONES
    state.at_stake = state.spared = state.asked_count = 0
    fill(state.asked[: state.questions], 0)
    state.question = state.hidden = NONE
    if state.variant == SOLO:  # L11
        state.hidden = below(stream(state.seed, HIDING, state.deal), 0, GRID)
        state.asker = state.to_move = 0
        state.phase = ASK
    else:  # L8
        state.hider = state.to_move = (state.starter + state.deal) % state.players
        state.asker = seat_after(state, state.hider, 1)
        state.phase = HIDE


@compiled_inline
def splitting_questions(state: Record, facts: Array, word: int) -> int:
    """L4: return a bit for each question that divides the remaining stones.

    The bits stand for the 64 questions from number 64 * `word` on.
    """
    yes_for_some = 0
    yes_for_all = -1
    stones = state.remaining
    while stones:
        yeses = facts[np.uint16(state.stones[lowest_bit(stones)])].yes_bits[as_byte(word)]
        yes_for_some |= yeses
        yes_for_all &= yeses
        stones &= stones - 1
    return yes_for_some & ~yes_for_all


@compiled_inline
def can_name(state: Record) -> bool:
    """L4: return whether the asker may name a stone."""
    return state.phase == ASK and count_bits(state.remaining) == 2


@compiled_inline
def is_disputed(state: Record, facts: Array, position: int, question: int) -> bool:
    """L1: return whether people disagree on `question` for the stone at `position`."""
    return facts[state.stones[position]].verdict[question] & DISPUTED != 0


@compiled_inline
def hider_says_yes(state: Record, facts: Array, position: int, question: int) -> bool:
    """L7: return the hider's opinion on a disputed pair. It is the same throughout a deal."""
    stone = state.stones[position]
    key = stream(state.seed, OPINION, state.deal)
    draw = below(key, stone * QUESTION_SLOTS + question, FULL_AGREEMENT)
    return draw < facts[stone].agreement[question]


@compiled_inline
def hide(state: Record, position: int) -> None:
    """L3: put the chip under the stone at `position`."""
    state.hidden = position
    state.to_move = state.asker
    state.phase = ASK


@compiled_inline
def ask(state: Record, facts: Array, question: int) -> None:
    """L5, L7: answer `question`, and remove the stones that contradict it or put them to a vote."""
    applies = ruled_yes(state, facts, question)
    disputed = 0
    if state.voting:
        for position in range(GRID):
            if is_disputed(state, facts, position, question):
                disputed |= 1 << position
                applies &= ~(1 << position)
                applies |= as_int(hider_says_yes(state, facts, position, question)) << position
    state.question = question
    state.answer = applies >> state.hidden & 1
    state.asked_count = min(state.asked_count + 1, LAST_RANK)
    state.asked[question] = state.asked_count if state.answer else -state.asked_count
    _sort_out(state, facts, applies, disputed)


@compiled
def ask_openly(state: Record, facts: Array, applies: int, disputed: int) -> None:
    """L15: answer a question that is known only as the sets for which it is true and disputed."""
    state.question = NONE
    state.answer = applies >> state.hidden & 1
    _sort_out(state, facts, applies, disputed)


@compiled_inline
def _sort_out(state: Record, facts: Array, applies: int, disputed: int) -> None:
    contradicting = state.remaining & (~applies if state.answer else applies)
    state.at_stake = contradicting & disputed
    _remove(state, contradicting & ~disputed)
    if state.at_stake:
        state.ballots = 0
        state.to_move = state.hider
        state.phase = VOTE
    else:
        _after_sorting(state, facts)


@compiled
def name(state: Record, facts: Array, position: int) -> None:
    """L4: answer whether the chip is under the stone at `position`."""
    state.answer = position == state.hidden
    _remove(state, ~(1 << state.hidden))
    _after_sorting(state, facts)


@compiled
def vote(state: Record, facts: Array, remove: bool) -> None:
    """L7: cast the ballot of the seat to move. After the last one, remove or spare the stones."""
    state.ballots += remove
    state.to_move = seat_after(state, state.to_move, 1)
    if state.to_move != state.hider:
        return
    if 2 * state.ballots > state.players:
        _remove(state, state.at_stake)
    else:
        state.spared |= state.at_stake
    state.at_stake = 0
    _after_sorting(state, facts)


@compiled_inline
def _remove(state: Record, positions: int) -> None:
    state.remaining &= ~positions
    state.spared &= state.remaining


@compiled_inline
def _after_sorting(state: Record, facts: Array) -> None:
    if not state.answer and state.variant != MAIN:  # L10
        state.red_chips[state.asker] += 1
        if state.variant == SOLO:
            state.rewards[0] = -1
    if count_bits(state.remaining) == 1:  # L6
        _chip_found(state, facts)
        return
    state.to_move = state.asker = next_asker(state)
    state.phase = ASK


@compiled_inline
def next_asker(state: Record) -> int:
    """L8: return the seat that asks after the latest answer."""
    if state.answer or state.variant != MAIN:
        return state.asker
    seat = seat_after(state, state.asker, 1)
    return seat_after(state, seat, 1) if seat == state.hider else seat


@compiled
def _chip_found(state: Record, facts: Array) -> None:
    state.finder = state.asker
    state.found = state.stones[state.hidden]
    if state.variant == SOLO:
        state.phase = OVER
        state.to_move = NOBODY
        return
    if state.variant == MAIN:
        state.chips[state.asker] += 1
    if state.variant == MAIN or state.deal % 2 == 1:  # A round of the duel has two deals.
        if state.variant == DUEL and state.red_chips[0] != state.red_chips[1]:  # L10
            winner = 0 if state.red_chips[0] < state.red_chips[1] else 1
            state.points[winner] += 1
        if state.round + 1 == state.rounds:  # L9
            state.phase = OVER
            scores = state.chips if state.variant == MAIN else state.points
            declare_winners(state, leaders(state, scores, 1))
            return
        state.round += 1
        fill(state.red_chips, 0)
    state.deal += 1
    deal(state, facts)
