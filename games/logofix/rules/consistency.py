"""Whether the rules can go on from a state that they did not make themselves.

Compiled code checks no index, and a seat without a legal move would stall a game for ever.
"""

from ....rules.common import NOBODY, seat_after
from ....rules.compiler import Array, Record, as_int, compiled
from ....rules.machine import count_bits, lowest_bit
from .asking import is_disputed
from .facts import ALL_STONES, MIDDLE, can_be_dealt
from .state import (
    ASK,
    HIDE,
    INTRO,
    NONE,
    OVER,
    PICK,
    REASON,
    SOLO,
    VOTE,
    is_matching_game,
    ruled_yes,
    stone_count,
)


@compiled
def is_playable(state: Record, facts: Array) -> bool:
    """Return whether `state`, which was restored from an observation, is safe to play on."""
    if not NONE <= state.question < state.questions or state.remaining >> stone_count(state):
        return False
    has_question = state.question != NONE or state.open_questions
    if state.phase == VOTE and not (state.voting and has_question):
        return False
    if not can_be_dealt(facts, state.stones[: stone_count(state)]):
        return False
    if is_matching_game(state):
        return _matching_is_playable(state)
    return _asking_is_playable(state, facts) and _answers_hold(state, facts)


@compiled
def _asking_is_playable(state: Record, facts: Array) -> bool:
    possible = state.remaining & ~state.spared & ~state.at_stake
    if (
        (state.spared | state.at_stake) & ~state.remaining
        or state.round >= state.rounds
        or not NONE <= state.found < len(facts)
        or (state.found == NONE) != (state.finder == NOBODY)
        or (state.hider == NOBODY) != (state.variant == SOLO)
        or state.asker in (NOBODY, as_int(state.hider))
    ):
        return False
    if state.phase == HIDE:
        return state.to_move == state.hider and possible == ALL_STONES
    if state.hidden == NONE or not possible >> state.hidden & 1:
        return False
    if state.phase == ASK:
        is_open = count_bits(state.remaining) > 1 and not state.at_stake
        return is_open and state.to_move == state.asker
    if state.phase == VOTE:
        return state.at_stake != 0 and state.answer != NONE
    return state.phase == OVER


@compiled
def _answers_hold(state: Record, facts: Array) -> bool:
    """L5. If they do, a question that clearly separates two remaining stones is still unasked."""
    for question in range(state.questions):
        if not state.asked[question]:
            continue
        yes = ruled_yes(state, facts, question)
        contradicting = state.remaining & (~yes if state.asked[question] > 0 else yes)
        while contradicting:
            if not (
                state.voting and is_disputed(state, facts, lowest_bit(contradicting), question)
            ):
                return False
            contradicting &= contradicting - 1
    return True


@compiled
def _matching_is_playable(state: Record) -> bool:
    lacks_reason = min(state.question, state.compared[0], state.compared[1]) == NONE
    if state.asker != NOBODY and lacks_reason:
        return False
    if state.phase not in (PICK, REASON, VOTE):
        return state.phase == OVER
    if state.phase == VOTE and state.asker in (NOBODY, as_int(state.to_move)):
        return False
    seat = state.asker if state.phase == VOTE else state.to_move
    done = seat_after(state, seat, -state.starter)  # seats that have had their turn in this pass
    if state.variant == INTRO:
        picks_left = (state.rounds - state.round) * state.players - done
        if state.round >= state.rounds or count_bits(state.remaining) < picks_left:
            return False
        if state.phase == REASON and (state.round == 0 or state.picks[seat] == NONE):
            return False
        return _have_picks(state, state.first_picks, 0, state.players if state.round else done)
    if state.shown == NONE or state.round + count_bits(state.remaining) >= MIDDLE:
        return False
    if state.phase == PICK:
        enough = count_bits(state.remaining) >= state.players - done
        return enough and _have_picks(state, state.picks, 0, done)
    return _have_picks(state, state.picks, done, state.players)


@compiled
def _have_picks(state: Record, picks: Array, first: int, last: int) -> bool:
    """Whether the seats from `first` to before `last`, counted from the starter, have a pick."""
    missing = False
    for turn in range(first, last):
        missing |= picks[seat_after(state, state.starter, turn)] == NONE
    return not missing
