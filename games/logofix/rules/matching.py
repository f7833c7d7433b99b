"""LogoFix's two children's games. L12 to L14 are the rule numbers in docs/logofix.md."""

from ....rules.chance import DEAL, SHOW, draw, stream
from ....rules.common import NOBODY, declare_winners, leaders, seat_after
from ....rules.compiler import Array, Record, as_int, compiled, compiled_inline
from ....rules.machine import count_bits
from .facts import DISPUTED, MIDDLE, RULED_YES, deal_stones
from .state import INTRO, NONE, OVER, PICK, REASON, TOGETHER, VOTE, ruled_yes

INTRO_ROUNDS = 3


@compiled
def deal(state: Record, facts: Array) -> None:
    """L12, L14: lay 50 stones in the middle, and begin the first pass round the table."""
    key = stream(state.seed, DEAL, 0)
    deal_stones(facts, state.seed, key, state.stones, MIDDLE, state.deal > 0)
    state.remaining = (1 << MIDDLE) - 1
    _begin_pass(state)


@compiled
def _begin_pass(state: Record) -> None:
    state.to_move = state.starter
    state.phase = PICK
    if state.variant == TOGETHER:
        # The stone with the highest draw is shown. Each position has its own draw, so that
        # chance does not depend on which stones were kept.
        key = stream(state.seed, SHOW, state.round)
        highest = -1
        for position in range(MIDDLE):
            if state.remaining >> position & 1 and draw(key, position) > highest:
                state.shown = position
                highest = draw(key, position)
        state.remaining &= ~(1 << state.shown)


@compiled
def stone_to_match(state: Record, seat: int) -> int:
    """Return the position that a pick of `seat` must match. A first pick in `intro` has NONE."""
    return state.shown if state.variant == TOGETHER else state.first_picks[seat]


@compiled_inline
def stones_in_question(state: Record, seat: int) -> tuple[int, int]:
    """Return the stone to match and the pick: those of `seat`, or in a vote the speaker's."""
    if state.phase == VOTE:
        return as_int(state.compared[0]), as_int(state.compared[1])
    return as_int(stone_to_match(state, seat)), as_int(state.picks[seat])


@compiled
def too_broad(state: Record, facts: Array, question: int) -> bool:
    """L12: return whether `question` fits more than half of the stones, and so is no reason."""
    return 2 * count_bits(ruled_yes(state, facts, question)) > MIDDLE


@compiled
def pick(state: Record, position: int) -> None:
    """L12, L14: the seat to move takes the stone at `position` from the middle."""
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
    """L12: the seat to move gives `question` as its reason, which is judged or put to a vote."""
    seat = state.asker = state.to_move
    state.question = question
    state.compared[0] = stone_to_match(state, seat)
    state.compared[1] = state.picks[seat]
    first = facts[state.stones[state.compared[0]]].verdict[question]
    second = facts[state.stones[state.compared[1]]].verdict[question]
    # A verdict of 0 is a clear no.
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
    """L12: cast the ballot of the seat to move. After the last one, judge the reason."""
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
        for player in range(state.players):
            winners |= as_int(state.points[player] >= state.goal) << player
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
    """L14: end the game, and pay everyone the share of all reasons that were accepted."""
    accepted = 0
    for seat in range(state.players):
        accepted += state.points[seat]
    for seat in range(state.players):
        state.rewards[seat] = accepted / ((INTRO_ROUNDS - 1) * state.players)
    state.phase = OVER
    state.to_move = NOBODY
