"""LogoFix's two children's games. L12 to L14 are the rule numbers in docs/logofix.md."""

from ....rules.chance import DEAL, SHOW, draw, stream
from ....rules.common import NOBODY, declare_winners, leaders, seat_after
from ....rules.compiler import Array, Record, as_int, compiled
from ....rules.machine import count_bits
from .facts import DISPUTED, MIDDLE, RULED_YES, deal_stones
from .state import INTRO, NONE, OVER, PICK, REASON, TOGETHER, VOTE, ruled_yes

INTRO_ROUNDS = 3


@compiled
def deal(state: Record, facts: Array) -> None:
    key = stream(state.seed, DEAL, 0)
    deal_stones(facts, state.seed, key, state.stones, MIDDLE, state.deal > 0)
    state.remaining = (1 << MIDDLE) - 1
    _begin_pass(state)


@compiled
def _begin_pass(state: Record) -> None:
    state.to_move = state.starter
    state.phase = PICK
    if state.variant == TOGETHER:
        # Lots by position, so that which stones were kept shifts no other stone's lot.
        key, best_lot = stream(state.seed, SHOW, state.round), -1
        for position in range(MIDDLE):
            if state.remaining >> position & 1 and draw(key, position) > best_lot:
                state.shown, best_lot = position, draw(key, position)
        state.remaining &= ~(1 << state.shown)


@compiled
def partner(state: Record, seat: int) -> int:
    """The stone that a pick of `seat` must match; NONE for the first pick of the introduction."""
    return state.shown if state.variant == TOGETHER else state.first_picks[seat]


@compiled
def too_broad(state: Record, facts: Array, question: int) -> bool:
    """L12."""
    return 2 * count_bits(ruled_yes(state, facts, question)) > MIDDLE


@compiled
def pick(state: Record, position: int) -> None:
    seat = state.to_move
    state.remaining &= ~(1 << position)
    if state.variant == TOGETHER:
        state.picks[seat] = position
        state.to_move = seat_after(state, seat, 1)
        if state.to_move == state.starter:
            state.phase = REASON
        return
    state.keeper[position] = seat  # L14
    if state.round == 0:
        state.first_picks[seat] = position
        _next_seat(state, seat)
    else:
        state.picks[seat] = position
        state.phase = REASON


@compiled
def reason(state: Record, facts: Array, question: int) -> None:
    """L12."""
    seat = state.asker = state.to_move
    state.question = question
    state.compared[0], state.compared[1] = partner(state, seat), state.picks[seat]
    first = facts[state.stones[state.compared[0]]].verdict[question]
    second = facts[state.stones[state.compared[1]]].verdict[question]
    possible = first != 0 and second != 0 and not too_broad(state, facts, question)
    if possible and state.voting and (first | second) & DISPUTED:
        state.answer = NONE
        state.ballots = 0
        state.to_move = seat_after(state, seat, 1)
        state.phase = VOTE
    else:
        _judge(state, possible and first & second & RULED_YES != 0)


@compiled
def vote(state: Record, accept: bool) -> None:
    state.ballots += accept
    state.to_move = seat_after(state, state.to_move, 1)
    if state.to_move == state.asker:
        _judge(state, 2 * state.ballots > state.players - 1)


@compiled
def _judge(state: Record, accepted: bool) -> None:
    seat = state.asker
    state.answer = accepted
    state.points[seat] += accepted
    if state.variant == TOGETHER and accepted:
        state.keeper[state.picks[seat]] = seat
    elif state.variant == TOGETHER:
        state.remaining |= 1 << state.picks[seat]
    state.picks[seat] = NONE
    _next_seat(state, seat)


@compiled
def _next_seat(state: Record, seat: int) -> None:
    state.to_move = seat_after(state, seat, 1)
    state.phase = REASON if state.variant == TOGETHER else PICK
    if state.to_move != state.starter:
        return
    if state.variant == INTRO and state.round + 1 == INTRO_ROUNDS:
        end_introduction(state)
        return
    if state.variant == TOGETHER:  # L13
        winners = 0
        for other in range(state.players):
            winners |= as_int(state.points[other] >= state.goal) << other
        if not winners and count_bits(state.remaining) <= state.players:
            winners = leaders(state, state.points, 1)
        if winners:
            state.phase = OVER
            declare_winners(state, winners)
            return
    state.round += 1
    _begin_pass(state)


@compiled
def end_introduction(state: Record) -> None:
    """L14: everyone is paid the share of all reasons that were accepted."""
    accepted = 0
    for seat in range(state.players):
        accepted += state.points[seat]
    for seat in range(state.players):
        state.rewards[seat] = accepted / ((INTRO_ROUNDS - 1) * state.players)
    state.phase, state.to_move = OVER, NOBODY
