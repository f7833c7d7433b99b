"""The scoring policy's features. With `facts: hidden` none of them depends on what a stone is.

Weights files depend on their order and their scales, so a change needs a new `VERSION`.
"""

import math

import numpy as np

from ....encoding.feature_names import columns
from ....rules.common import fill, seat_after
from ....rules.compiler import Array, Record, as_int, compiled, compiled_inline
from ....rules.machine import copy_entries, count_bits, lowest_bit, scratch
from ..game import LogoFix
from ..rules import asking, matching
from ..rules.facts import ALL_STONES, DISPUTED, GRID, QUESTION_SLOTS, RULED_YES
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
    lead_of,
    score_of,
)
from ..solvers.splits import list_distinct, question_splits, singled_out, smallest_no, tangle

VERSION = 1

# A set of stones: its size, whether it has one or two stones, the share of those that a no can
# single out, its `tangle`, and the smallest no sides within that.
_SET = ("size", "one", "two", "singles", "tangle", "untangled", "least_no", "least_no_stones")
_KINDS = ("hide", "name", "question", "pick", "vote_no", "vote_yes")
_SIDES = tuple(f"{side}_{name}" for side in ("yes", "no") for name in _SET)
_SUBJECT = ("yes_share", "disputed", "spared", "rarity", "in_tangle", "matches", "too_broad")
ACTION_FEATURES = _KINDS + _SIDES + _SUBJECT
_TURN = ("possible", "at_stake", "is_hider", "is_asker", "asks_next")
_STANDING = ("lead", "ahead", "behind", "asker_lead", "red_lead", "red_ahead", "red_level")
_COURSE = ("second_half", "rounds_left", "players", "hides_later")
POSITION_FEATURES: tuple[str, ...] = PHASES[:-1] + _SET + _TURN + _STANDING + _COURSE
_ACTION = columns(ACTION_FEATURES)
_POSITION = columns(POSITION_FEATURES)
_OF_SET = columns(_SET)
CONTEXT = GRID  # the most stones that an action is judged against


def vocabulary(game: LogoFix) -> tuple[str, ...]:
    """Return what must be learned by name: with hidden facts, the stones and then the questions."""
    if game.config.facts == "shown":
        return ()
    return (*game.catalogue.stones, *game.catalogue.questions)


@compiled
def _describe_set(out: Array, splits: Array, stones: int) -> None:
    size = count_bits(stones)
    out[_OF_SET.size] = math.log2(max(size, 1)) / 2 - 1
    out[_OF_SET.one] = size == 1
    out[_OF_SET.two] = size == 2
    if len(splits) == 0:
        return
    tangled = tangle(splits, stones)
    out[_OF_SET.singles] = count_bits(singled_out(splits, stones)) / max(size, 1)
    out[_OF_SET.tangle] = count_bits(tangled) / 10
    out[_OF_SET.untangled] = tangled == 0
    if tangled:
        least, union = smallest_no(splits, tangled)
        out[_OF_SET.least_no] = least / 3
        out[_OF_SET.least_no_stones] = count_bits(union) / least / 3


@compiled
def _describe_standing(out: Array, state: Record) -> None:
    seat = state.to_move
    lead = lead_of(state, seat)
    out[state.phase] = 1
    out[_POSITION.lead] = max(min(lead / 2, 2), -2)
    out[_POSITION.ahead] = lead > 0
    out[_POSITION.behind] = lead < 0
    out[_POSITION.is_hider] = seat == state.hider
    out[_POSITION.is_asker] = seat == state.asker
    out[_POSITION.players] = (state.players - 4) / 2
    out[_POSITION.rounds_left] = max(min((state.rounds - state.round - 1) / 3, 2), 0)
    if state.phase == VOTE:
        asker = asking.next_asker(state)
        asker_lead = score_of(state, asker) - score_of(state, seat)
        out[_POSITION.asks_next] = seat == asker
        out[_POSITION.asker_lead] = max(min(asker_lead / 2, 2), -2)
    if state.variant == MAIN:
        deals_until_hiding = seat_after(state, seat, -state.hider)
        out[_POSITION.hides_later] = 0 < deals_until_hiding < state.rounds - state.round
    if state.variant == DUEL:
        red_lead = state.red_chips[1 - seat] - state.red_chips[seat]
        out[_POSITION.red_lead] = red_lead / 2
        out[_POSITION.red_ahead] = red_lead > 0
        out[_POSITION.red_level] = red_lead == 0
        out[_POSITION.second_half] = state.deal % 2


@compiled
def _describe_question(
    row: Array, state: Record, facts: Array, question: int, yes: int, splits: Array
) -> None:
    no = state.remaining & ~yes
    possible = state.remaining & ~state.spared
    _describe_set(row[_ACTION.yes_size :], splits, yes)
    _describe_set(row[_ACTION.no_size :], splits, no)
    row[_ACTION.yes_share] = 2 * count_bits(yes & possible) / count_bits(possible) - 1
    row[_ACTION.spared] = count_bits(no & state.spared) / 2
    if state.voting:
        stones = state.remaining
        while stones:
            row[_ACTION.disputed] += (
                asking.is_disputed(state, facts, lowest_bit(stones), question) / 2
            )
            stones &= stones - 1


@compiled
def _describe_hiding_place(row: Array, splits: Array, position: int, tangled: int) -> None:
    """Describe the no sides that hold this stone. Small ones belong to the likely questions."""
    smallest = 0
    for split in splits:
        no = ALL_STONES & ~split
        if no >> position & 1:
            row[_ACTION.rarity] += 4 / count_bits(no) ** 2
            if smallest == 0 or count_bits(no) < count_bits(smallest):
                smallest = no
        else:
            row[_ACTION.yes_share] += 2 / len(splits)
    _describe_set(row[_ACTION.no_size :], splits, smallest)
    row[_ACTION.rarity] = math.log(row[_ACTION.rarity] + 0.1)
    row[_ACTION.in_tangle] = tangled >> position & 1


@compiled
def _describe_match(
    row: Array, state: Record, facts: Array, first: int, second: int, question: int, broad: Array
) -> None:
    for_first = facts[state.stones[first]].verdict[question]
    for_second = facts[state.stones[second]].verdict[question]
    row[_ACTION.matches] += for_first & for_second & RULED_YES and not broad[question]
    if state.phase != PICK:
        row[_ACTION.too_broad] = broad[question]
        row[_ACTION.disputed] = state.voting and (for_first | for_second) & DISPUTED != 0


@compiled_inline
def _stone_item(state: Record, position: int) -> int:
    return 1 + state.stones[position]


@compiled
def _describe_matching(
    state: Record, facts: Array, rows: Array, actions: Array, items: Array, context: Array
) -> None:
    first, second = matching.stones_in_question(state, state.to_move)
    if first == NONE or (second == NONE and state.phase != PICK):
        return
    context[0] = _stone_item(state, first)
    if state.phase == PICK:
        for index in range(len(actions)):
            items[index] = _stone_item(state, actions[index])
    else:
        context[1] = _stone_item(state, second)
    if not state.facts_shown:
        return

    broad = scratch(QUESTION_SLOTS, np.bool_)
    for question in range(state.questions):
        broad[question] = matching.too_broad(state, facts, question)
    for index in range(len(actions)):
        row = rows[index]
        action = as_int(actions[index])
        if state.phase == PICK:
            for question in range(state.questions):
                _describe_match(row, state, facts, first, action, question, broad)
            row[_ACTION.matches] = math.log1p(row[_ACTION.matches])
        else:
            question = action - FIRST_QUESTION if state.phase == REASON else max(state.question, 0)
            _describe_match(row, state, facts, first, second, question, broad)


@compiled
def _describe_asking(
    state: Record, facts: Array, position: Array, rows: Array, actions: Array, context: Array
) -> None:
    possible = state.remaining & ~state.spared
    position[_POSITION.possible] = math.log2(count_bits(possible)) / 2 - 1
    position[_POSITION.at_stake] = count_bits(state.at_stake) / count_bits(state.remaining)
    for stone in range(GRID):
        context[stone] = _stone_item(state, stone) if possible >> stone & 1 else 0
    distinct = scratch(QUESTION_SLOTS, np.int32)
    if not state.facts_shown:
        _describe_set(position[_POSITION.size :], distinct[:0], state.remaining)
        return

    splits = question_splits(state, facts, scratch(QUESTION_SLOTS, np.int32))
    distinct = distinct[: list_distinct(splits, state.remaining, distinct)]
    _describe_set(position[_POSITION.size :], distinct, state.remaining)
    if state.phase == HIDE:
        tangled = tangle(distinct, state.remaining)
        for index in range(len(actions)):
            _describe_hiding_place(rows[index], distinct, as_int(actions[index]), tangled)
    if state.phase != ASK:
        return
    for index in range(len(actions)):
        question = actions[index] - FIRST_QUESTION
        if question < 0:
            continue
        yes = splits[question]
        # Without votes, questions with equal splits have equal rows, and copying is quicker.
        twin = index if state.voting else _first_with_split(splits, actions, yes)
        if twin < index:
            copy_entries(rows[index], rows[twin], rows.shape[1])
        else:
            _describe_question(rows[index], state, facts, question, yes, distinct)


@compiled_inline
def _first_with_split(splits: Array, actions: Array, yes: int) -> int:
    for index in range(len(actions)):
        question = actions[index] - FIRST_QUESTION
        if question >= 0 and splits[question] == yes:
            return index
    return len(actions)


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
    """Write the `position`'s features and a row for each action of `mask`, and count the rows.

    `actions` gets each row's action. `items` and `context` get indices into the vocabulary, plus 1:
    each action's subject, and the stones that it must be judged against.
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
        actions[count] = action
        items[count] = 0
        if state.phase == VOTE:
            row[_ACTION.vote_yes if action == vote_action(state, True) else _ACTION.vote_no] = 1
        elif action >= FIRST_QUESTION:
            row[_ACTION.question] = 1
            items[count] = 1 + len(facts) + action - FIRST_QUESTION
        elif state.phase == ASK:
            row[_ACTION.name] = 1
            row[_ACTION.spared] = state.spared >> (action - FIRST_NAME) & 1
        elif state.phase == HIDE:
            row[_ACTION.hide] = 1
            items[count] = _stone_item(state, action)
        else:
            row[_ACTION.pick] = 1
        count += 1
    if is_matching_game(state):
        _describe_matching(state, facts, rows, actions[:count], items, context)
    else:
        _describe_asking(state, facts, position, rows, actions[:count], context)
    return count


@compiled
def potential(state: Record, facts: Array, seat: int) -> float:
    """Return the potential for shaping: the lead over the others' mean, or the progress made."""
    if state.variant == SOLO:
        return -math.log2(count_bits(state.remaining)) / math.log2(GRID)
    total = 0
    for player in range(state.players):
        total += score_of(state, player)
    if state.variant == INTRO:
        return total / ((matching.INTRO_ROUNDS - 1) * state.players)
    score = score_of(state, seat)
    lead = score - (total - score) / (state.players - 1)
    if state.variant == DUEL:
        lead += (state.red_chips[1 - seat] - state.red_chips[seat]) / 2
    return lead / max(state.rounds, state.goal)
