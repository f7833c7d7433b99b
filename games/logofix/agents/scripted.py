"""LogoFix's scripted players. They know the catalogue, as a person knows what things are."""

import numpy as np

from ....rules.common import MAX_PLAYERS, random_bit
from ....rules.compiler import Array, Record, as_int, compiled, compiled_inline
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
SLOW_STYLES = ("optimal", "search")  # One move may take them tenths of a second.


@compiled
def choose(state: Record, facts: Array, style: int, random_key: int) -> int:
    """Return the action of the player `STYLES[style]`. All of them hide uniformly at random."""
    if state.phase == HIDE:
        return random_bit(state.remaining, random_key)
    if state.phase == ASK:
        return _ask(state, facts, style)
    if state.phase in (PICK, REASON):
        return _match(state, facts)
    if is_matching_game(state):
        agreement = _agreement(state, facts, state.compared[0], state.compared[1], state.question)
        return vote_action(state, agreement > 0.5)
    return vote_action(state, _votes_to_remove(state, facts, style))


@compiled
def _ask(state: Record, facts: Array, style: int) -> int:
    if asking.can_name(state):
        return FIRST_NAME + lowest_bit(state.remaining & ~state.spared)
    if style == OPTIMAL:
        return FIRST_QUESTION + best_question(state, facts)
    splits = question_splits(state, facts, scratch(QUESTION_SLOTS, np.int32))
    if state.voting:  # otherwise no question splits the stones twice
        for question in range(len(splits)):
            splits[question] *= state.asked[question] == 0
    # The race knows no spared stones. With those on the grid, `search` asks as `greedy` does.
    if style == SEARCH and not state.spared:
        chances = scratch(MAX_PLAYERS, np.float64)[: state.players - 1]
        wanted = best_split(splits, state.remaining, chances, WORK_LIMIT)
        for question in range(len(splits)):
            if splits[question] == wanted and _divides(state, wanted):
                return FIRST_QUESTION + question
    return FIRST_QUESTION + _question_of_most_merit(state, splits, style)


@compiled
def _question_of_most_merit(state: Record, splits: Array, style: int) -> int:
    """The first question with the most yeses, or for `halving` with the most even split."""
    possible = state.remaining & ~state.spared
    merits = scratch(QUESTION_SLOTS, np.float64)[: len(splits)]
    # The best is chosen after the loop, so that the loop compiles to vector instructions.
    for question in range(len(splits)):
        yes = as_int(splits[question])
        # The small terms break ties: for more yeses, and then for getting rid of spared stones.
        merit = float(count_bits(yes & possible))
        if style == HALVING:
            merit = -abs(2 * merit - count_bits(possible)) + merit / 100
        merit += count_bits(state.spared & ~yes) / 1000
        merits[question] = merit if _divides(state, yes) else -np.inf
    return merits.argmax()


@compiled_inline
def _divides(state: Record, yes: int) -> bool:
    return (yes != 0) & (yes != state.remaining)


@compiled
def _votes_to_remove(state: Record, facts: Array, style: int) -> bool:
    """Vote as most people would judge the stones. `search` removes them only if it asks next."""
    if state.to_move == state.hider:
        return True
    if style == SEARCH:
        return state.to_move == asking.next_asker(state)
    if state.question == NONE:  # It knows nothing of an open question, and trusts the ruling.
        return True
    support = 0.0
    for position in range(GRID):
        if state.at_stake >> position & 1:
            yes = facts[state.stones[position]].agreement[state.question] / FULL_AGREEMENT
            support += 0.5 - yes if state.answer else yes - 0.5
    return support >= 0


@compiled
def _agreement(state: Record, facts: Array, first: int, second: int, question: int) -> float:
    """The share of people who say yes, for that of two positions for which it is smaller."""
    for_first = facts[state.stones[first]].agreement[question]
    for_second = facts[state.stones[second]].agreement[question]
    return min(for_first, for_second) / FULL_AGREEMENT


@compiled
def _match(state: Record, facts: Array) -> int:
    """Choose the stone, and then the reason, that the group is surest to accept."""
    is_narrow = scratch(QUESTION_SLOTS, np.bool_)
    for question in range(state.questions):
        is_narrow[question] = not matching.too_broad(state, facts, question)
    target = matching.stone_to_match(state, state.to_move)
    candidates = state.remaining if state.phase == PICK else 1 << state.picks[state.to_move]
    best = 0
    best_merit = -1.0
    for position in range(MIDDLE):
        if not candidates >> position & 1:
            continue
        # A first stone is compared with itself: the more it can share, the better.
        partner = position if target == NONE else target
        best_reason = reasons = 0
        surest = 0.0
        for question in range(state.questions):
            agreement = is_narrow[question] * _agreement(state, facts, partner, position, question)
            reasons += agreement > 0.5
            if agreement > surest:
                best_reason = question
                surest = agreement
        if state.phase == REASON:
            return FIRST_QUESTION + best_reason
        merit = surest + reasons / QUESTION_SLOTS / 100
        if merit > best_merit:
            best = position
            best_merit = merit
    return best
