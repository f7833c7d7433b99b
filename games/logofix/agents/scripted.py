"""LogoFix's scripted players. They know the catalogue, as a person knows what things are."""

import numpy as np

from ....rules.common import MAX_PLAYERS, random_bit
from ....rules.compiler import Array, Record, as_int, compiled
from ....rules.machine import count_bits, lowest_bit, scratch
from ..rules import asking, matching
from ..rules.facts import FULL_AGREEMENT, GRID, MIDDLE, QUESTION_SLOTS
from ..rules.packed import FIRST_NAME, FIRST_QUESTION, vote_action
from ..rules.state import ASK, HIDE, NONE, PICK, REASON, is_matching_game
from ..solvers.noes import best_question
from ..solvers.race import WORK_LIMIT, best_split
from ..solvers.splits import question_splits

STYLES: tuple[str, ...] = ("greedy", "halving", "optimal", "search")
GREEDY, HALVING, OPTIMAL, SEARCH = range(4)
UNIFORM_PHASES = ("hide",)
SLOW_STYLES = ("optimal", "search")  # one move may take them tenths of a second


@compiled
def choose(state: Record, facts: Array, style: int, random_key: int) -> int:
    """The action of the player `STYLES[style]`. All of them hide uniformly at random."""
    if state.phase == HIDE:
        return random_bit(state.remaining, random_key)
    if state.phase == ASK:
        return _ask(state, facts, style)
    if state.phase in (PICK, REASON):
        return _match(state, facts)
    if is_matching_game(state):
        first, second = state.compared[0], state.compared[1]
        return vote_action(state, _agreement(state, facts, first, second, state.question) > 0.5)
    return vote_action(state, _votes_to_remove(state, facts, style))


@compiled
def _ask(state: Record, facts: Array, style: int) -> int:
    possible = state.remaining & ~state.spared
    if asking.can_name(state):
        return FIRST_NAME + lowest_bit(possible)
    if style == OPTIMAL:
        return FIRST_QUESTION + best_question(state, facts)
    every = question_splits(state, facts, scratch(QUESTION_SLOTS, np.int32))
    for question in range(len(every)):
        every[question] = 0 if state.asked[question] else every[question] & state.remaining
    wanted = -1
    if style == SEARCH:
        chances = scratch(MAX_PLAYERS, np.float64)[: state.players - 1]
        # The race knows no spared stones; with them on the grid the largest yes-set serves.
        if not state.spared:
            wanted = best_split(every, state.remaining, chances, WORK_LIMIT)
    best, best_merit = -1, -np.inf
    for question in range(len(every)):
        yes = as_int(every[question])
        if yes == wanted and yes != 0:
            return FIRST_QUESTION + question
        if yes == 0 or yes == state.remaining:
            continue
        merit = float(count_bits(yes & possible))
        if style == HALVING:
            merit = -abs(2 * merit - count_bits(possible)) + merit / 100
        merit += count_bits(state.spared & ~yes) / 1000
        if merit > best_merit:
            best, best_merit = question, merit
    return FIRST_QUESTION + best


@compiled
def _votes_to_remove(state: Record, facts: Array, style: int) -> bool:
    """As most people would judge the stones; `search` removes them when it asks next."""
    if style == SEARCH and state.to_move != state.hider:
        return state.to_move == asking.next_asker(state)
    if state.question == NONE:  # it knows nothing of an open question, and trusts the ruling
        return True
    support = 0.0
    for position in range(GRID):
        if state.at_stake >> position & 1:
            yes = facts[state.stones[position]].agreement[state.question] / FULL_AGREEMENT
            support += 0.5 - yes if state.answer else yes - 0.5
    return support >= 0 or state.to_move == state.hider


@compiled
def _agreement(state: Record, facts: Array, first: int, second: int, question: int) -> float:
    one, other = facts[state.stones[first]], facts[state.stones[second]]
    return min(one.agreement[question], other.agreement[question]) / FULL_AGREEMENT


@compiled
def _match(state: Record, facts: Array) -> int:
    """The stone, and then the reason, that the group is surest to accept."""
    narrow = scratch(QUESTION_SLOTS, np.bool_)
    for question in range(state.questions):
        narrow[question] = not matching.too_broad(state, facts, question)
    first = matching.partner(state, state.to_move)
    candidates = state.remaining if state.phase == PICK else 1 << state.picks[state.to_move]
    best, best_merit = 0, -1.0
    for position in range(MIDDLE):
        if not candidates >> position & 1:
            continue
        # A first stone is compared with itself: the more it can share, the better.
        partner, reason, surest, reasons = position if first == NONE else first, 0, 0.0, 0
        for question in range(state.questions):
            agreement = narrow[question] * _agreement(state, facts, partner, position, question)
            reasons += agreement > 0.5
            if agreement > surest:
                reason, surest = question, agreement
        if state.phase == REASON:
            return FIRST_QUESTION + reason
        if surest + reasons / QUESTION_SLOTS / 100 > best_merit:
            best, best_merit = position, surest + reasons / QUESTION_SLOTS / 100
    return best
