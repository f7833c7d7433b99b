"""LogoFix's action features. With `facts: hidden` none of them depends on what a stone is."""

import math

import numpy as np

from ....encoding.feature_names import columns
from ....rules.common import fill, seat_after
from ....rules.compiler import Array, Record, as_int, compiled, compiled_inline
from ....rules.machine import copy_entries, count_bits, lowest_bit, scratch
from ..game import LogoFix
from ..rules import asking, matching
from ..rules.facts import DISPUTED, GRID, QUESTION_SLOTS, RULED_YES
from ..rules.packed import FIRST_NAME, FIRST_QUESTION, vote_action
from ..rules.state import (
    ASK,
    DUEL,
    HIDE,
    INTRO,
    MAIN,
    NONE,
    OVER,
    PHASES,
    PICK,
    REASON,
    SOLO,
    VOTE,
    is_matching_game,
)
from ..solvers.splits import distinct_splits, question_splits, singled_out, smallest_no, tangle

VERSION = 1

_SET = ("size", "one", "two", "singles", "tangle", "untangled", "least_no", "least_no_stones")
_KINDS = ("hide", "name", "question", "pick", "vote_no", "vote_yes")
_SIDES = tuple(f"{side}_{name}" for side in ("yes", "no") for name in _SET)
_SUBJECT = ("yes_share", "disputed", "spared", "rarity", "in_tangle", "matches", "too_broad")
ACTION_FEATURES = _KINDS + _SIDES + _SUBJECT
_TURN = ("possible", "at_stake", "is_hider", "is_asker", "asks_next")
_STANDING = ("lead", "ahead", "behind", "asker_lead", "red_lead", "red_ahead", "red_level")
_COURSE = ("second_half", "rounds_left", "players", "hides_later")
POSITION_FEATURES: tuple[str, ...] = PHASES[:-1] + _SET + _TURN + _STANDING + _COURSE
_A, _P, _S = columns(ACTION_FEATURES), columns(POSITION_FEATURES), columns(_SET)
CONTEXT = GRID


def vocabulary(game: LogoFix) -> tuple[str, ...]:
    """What must be learned by name: with hidden facts, the stones and then the questions."""
    hidden = game.config.facts == "hidden"
    return (*game.catalogue.stones, *game.catalogue.questions) if hidden else ()


@compiled
def _describe_set(out: Array, splits: Array, stones: int) -> None:
    size = count_bits(stones)
    out[_S.size], out[_S.one], out[_S.two] = math.log2(max(size, 1)) / 2 - 1, size == 1, size == 2
    if len(splits) == 0:
        return
    knot = tangle(splits, stones)
    out[_S.singles] = count_bits(singled_out(splits, stones)) / max(size, 1)
    out[_S.tangle], out[_S.untangled] = count_bits(knot) / 10, knot == 0
    if knot:
        least, union = smallest_no(splits, knot)
        out[_S.least_no], out[_S.least_no_stones] = least / 3, count_bits(union) / least / 3


@compiled
def _describe_standing(out: Array, state: Record) -> None:
    seat = state.to_move
    tally = state.chips if state.variant == MAIN else state.points
    best_other = 0
    for other in range(state.players):
        best_other = max(best_other, tally[other] if other != seat else 0)
    lead = tally[seat] - best_other
    out[state.phase] = 1
    out[_P.lead], out[_P.ahead], out[_P.behind] = max(min(lead / 2, 2), -2), lead > 0, lead < 0
    out[_P.is_hider], out[_P.is_asker] = seat == state.hider, seat == state.asker
    out[_P.players] = (state.players - 4) / 2
    out[_P.rounds_left] = max(min((state.rounds - state.round - 1) / 3, 2), 0)
    if state.phase == VOTE:
        asker = asking.next_asker(state)
        out[_P.asks_next] = seat == asker
        out[_P.asker_lead] = max(min((tally[asker] - tally[seat]) / 2, 2), -2)
    if state.variant == MAIN:
        until = seat_after(state, seat, -state.hider)
        out[_P.hides_later] = 0 < until < state.rounds - state.round
    if state.variant == DUEL:
        red_lead = state.red_chips[1 - seat] - state.red_chips[seat]
        out[_P.red_lead], out[_P.second_half] = red_lead / 2, state.deal % 2
        out[_P.red_ahead], out[_P.red_level] = red_lead > 0, red_lead == 0


@compiled
def _describe_question(
    row: Array, state: Record, facts: Array, question: int, split: int, splits: Array
) -> None:
    yes, no = state.remaining & split, state.remaining & ~split
    possible = state.remaining & ~state.spared
    _describe_set(row[_A.yes_size :], splits, yes)
    _describe_set(row[_A.no_size :], splits, no)
    row[_A.yes_share] = 2 * count_bits(yes & possible) / count_bits(possible) - 1
    row[_A.spared] = count_bits(no & state.spared) / 2
    left = state.remaining if state.voting else 0
    while left:
        row[_A.disputed] += asking.is_disputed(state, facts, lowest_bit(left), question) / 2
        left &= left - 1


@compiled
def _describe_hiding_place(row: Array, splits: Array, position: int, knot: int) -> None:
    """The no-sets that hold this stone: small ones are the likely questions."""
    least, stones = 0, (1 << GRID) - 1
    for split in splits:
        no = stones & ~split
        if no >> position & 1:
            row[_A.rarity] += 4 / count_bits(no) ** 2
            least = no if least == 0 or count_bits(no) < count_bits(least) else least
        else:
            row[_A.yes_share] += 2 / len(splits)
    _describe_set(row[_A.no_size :], splits, least)
    row[_A.rarity] = math.log(row[_A.rarity] + 0.1)
    row[_A.in_tangle] = knot >> position & 1


@compiled
def _describe_match(
    row: Array, state: Record, facts: Array, first: int, second: int, question: int, broad: Array
) -> None:
    one, other = facts[state.stones[first]].verdict, facts[state.stones[second]].verdict
    fits = one[question] & other[question] & RULED_YES
    row[_A.matches] += fits and not broad[question]
    if state.phase != PICK:
        row[_A.too_broad] = broad[question]
        row[_A.disputed] = state.voting and (one[question] | other[question]) & DISPUTED != 0


@compiled_inline
def _name_stone(state: Record, position: int) -> int:
    return 1 + state.stones[position]


@compiled
def _describe_matching(
    state: Record, facts: Array, rows: Array, actions: Array, items: Array, context: Array
) -> None:
    first, second = matching.partner(state, state.to_move), as_int(state.picks[state.to_move])
    if state.phase == VOTE:
        first, second = state.compared[0], state.compared[1]
    if first == NONE or (second == NONE and state.phase != PICK):
        return
    context[0] = _name_stone(state, first)
    context[1] = 0 if state.phase == PICK else _name_stone(state, second)
    broad = scratch(QUESTION_SLOTS, np.bool_)
    for question in range(state.questions if state.facts_shown else 0):
        broad[question] = matching.too_broad(state, facts, question)
    for index in range(len(actions)):
        row, action = rows[index], as_int(actions[index])
        if state.phase == PICK:
            items[index] = _name_stone(state, action)
            for question in range(state.questions if state.facts_shown else 0):
                _describe_match(row, state, facts, first, action, question, broad)
            row[_A.matches] = math.log1p(row[_A.matches])
        elif state.facts_shown:
            question = action - FIRST_QUESTION if state.phase == REASON else max(state.question, 0)
            _describe_match(row, state, facts, first, second, question, broad)


@compiled
def _describe_asking(
    state: Record, facts: Array, position: Array, rows: Array, actions: Array, context: Array
) -> None:
    all_splits = question_splits(state, facts, scratch(QUESTION_SLOTS, np.int32))
    # Without facts there are no splits to describe.
    known = all_splits[: len(all_splits) if state.facts_shown else 0]
    splits = distinct_splits(known, state.remaining, scratch(QUESTION_SLOTS, np.int32))
    _describe_set(position[_P.size :], splits, state.remaining)
    possible = state.remaining & ~state.spared
    position[_P.possible] = math.log2(count_bits(possible)) / 2 - 1
    position[_P.at_stake] = count_bits(state.at_stake) / count_bits(state.remaining)
    for stone in range(GRID):
        context[stone] = _name_stone(state, stone) if possible >> stone & 1 else 0
    knot = tangle(splits, state.remaining) if state.phase == HIDE else 0
    for index in range(len(actions) if state.facts_shown else 0):
        row, action = rows[index], as_int(actions[index])
        if state.phase == HIDE:
            _describe_hiding_place(row, splits, action, knot)
        elif state.phase == ASK and action >= FIRST_QUESTION:
            question = action - FIRST_QUESTION
            yes, twin = known[question] & state.remaining, index
            for earlier in range(0 if state.voting else index):
                other = actions[earlier] - FIRST_QUESTION
                if other >= 0 and known[other] & state.remaining == yes:
                    twin = earlier
                    break
            if twin < index:
                copy_entries(row, rows[twin], len(row))
            else:
                _describe_question(row, state, facts, question, as_int(yes), splits)


@compiled
def describe(
    state: Record,
    facts: Array,
    mask: Array,
    position: Array,
    rows: Array,
    actions: Array,
    items: Array,
    context: Array,
) -> int:
    """Write the position's features, and a row and a number per legal action; returns how many.

    `items` and `context` receive vocabulary indices plus 1: each action's subject, and the
    stones that it must be judged against.
    """
    fill(position, 0)
    fill(context, 0)
    if state.phase == OVER:
        return 0
    _describe_standing(position, state)
    count = 0
    for action in range(len(mask)):
        if not mask[action]:
            continue
        row = rows[count]
        fill(row, 0)
        actions[count], items[count] = action, 0
        if state.phase == VOTE:
            row[_A.vote_yes if action == vote_action(state, True) else _A.vote_no] = 1
        elif action >= FIRST_QUESTION:
            row[_A.question] = 1
            items[count] = 1 + len(facts) + action - FIRST_QUESTION
        elif state.phase == ASK:
            row[_A.name] = 1
            row[_A.spared] = state.spared >> (action - FIRST_NAME) & 1
        elif state.phase == HIDE:
            row[_A.hide] = 1
            items[count] = _name_stone(state, action)
        else:
            row[_A.pick] = 1
        count += 1
    if is_matching_game(state):
        _describe_matching(state, facts, rows, actions[:count], items, context)
    else:
        _describe_asking(state, facts, position, rows, actions[:count], context)
    return count


@compiled
def potential(state: Record, facts: Array, seat: int) -> float:
    """For shaping: the lead over the other seats' mean, or the progress made alone or together."""
    if state.variant == SOLO:
        return -math.log2(count_bits(state.remaining)) / math.log2(GRID)
    tally = state.chips if state.variant == MAIN else state.points
    total = 0
    for other in range(state.players):
        total += tally[other]
    if state.variant == INTRO:
        return total / ((matching.INTRO_ROUNDS - 1) * state.players)
    lead = float(tally[seat]) - (total - tally[seat]) / (state.players - 1)
    if state.variant == DUEL:
        lead += (state.red_chips[1 - seat] - state.red_chips[seat]) / 2
    return lead / max(state.rounds, state.goal)
