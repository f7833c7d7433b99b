"""LogoFix for stock networks: the standing of the game, and a row for each stone and question.

Action numbers follow the rows. `by_facts`, `by_name` and `by_vector` are three ways to fill them.
"""

import sys

from ....encoding.encodings import Encoding, Field, field_slices
from ....encoding.sorted_rows import starts_of
from ....rules.common import MAX_PLAYERS, seat_after
from ....rules.compiler import Array, Record, as_byte, compiled
from ....rules.machine import count_bits
from ..game import LogoFix
from ..rules.matching import INTRO_ROUNDS
from ..rules.packed import vote_action
from ..rules.state import (
    DUEL,
    INTRO,
    NONE,
    PHASES,
    TOGETHER,
    is_matching_game,
    lead_of,
    score_of,
    stone_count,
)
from . import by_facts, by_name, by_vector

STANDING = (
    Field("phase", (len(PHASES),), f"1 for the phase: {', '.join(PHASES)}"),
    Field("to_move", (1,), "this seat is to move"),
    Field("hider", (MAX_PLAYERS,), "per seat: it hides"),
    Field("asker", (MAX_PLAYERS,), "per seat: it asks, or gave the latest reason"),
    Field("score", (MAX_PLAYERS,), "per seat: its chips or points, as a share of the most"),
    Field("lead", (1,), "its chips or points, less the most of another seat / 3", -1),
    Field("red_lead", (1,), "duel: the other seat's red chips, less its own / 5", -1),
    Field("second_half", (1,), "duel: the round's second deal is being played"),
    Field("rounds_left", (1,), "the share of the rounds that come after this one"),
    Field("stones", (3,), "the share of the stones that are: remaining; at stake; spared"),
    Field("answer", (2,), "the latest answer or verdict was: no; yes"),
)
_AT = starts_of(STANDING)
_STANDING_SIZE = field_slices(STANDING)["answer"].stop

# Actions: vote no, vote yes, the stones' rows (hide, name or pick), the questions' rows.
FIRST_STONE = 2


def encoding(game: LogoFix) -> Encoding:
    """Return the aligned encoding of `game`. Its rows depend on what the config shows."""
    questions = len(game.catalogue.questions)
    stones = game.stone_count
    if game.config.facts == "shown":
        rows = by_facts.fields(game.is_matching, stones, questions)
    elif game.config.vectors:
        rows = by_vector.fields(questions)
    else:
        stones = len(game.catalogue.stones)
        rows = by_name.fields(game.is_matching, stones, questions)
    actions = FIRST_STONE + stones + questions
    return Encoding(game, "aligned", sys.modules[__name__], [*STANDING, *rows], actions)


@compiled
def encode(state: Record, facts: Array, seat: int, mask: Array, out: Array, numbers: Array) -> None:
    """Fill the fields `out` and the action `numbers` for `seat`, as `Encoding` describes."""
    _show_standing(state, seat, out)
    for yes in range(2):
        if mask[vote_action(state, yes)]:
            numbers[yes] = vote_action(state, yes)
    rows = out[_STANDING_SIZE:]
    row_numbers = numbers[FIRST_STONE:]
    if state.vectors_shown:
        by_vector.encode(state, facts, mask, rows, row_numbers)
    elif not state.facts_shown:
        by_name.encode(state, len(facts), seat, mask, rows, row_numbers)
    elif is_matching_game(state):
        by_facts.encode_matching(state, facts, seat, mask, rows, row_numbers)
    else:
        by_facts.encode_asking(state, facts, mask, rows, row_numbers)


@compiled
def _show_standing(state: Record, seat: int, out: Array) -> None:
    out[_AT.phase + state.phase] = 1
    out[_AT.to_move] = state.to_move == seat
    top_score = state.goal if state.variant == TOGETHER else state.rounds
    if state.variant == INTRO:
        top_score = INTRO_ROUNDS - 1
    for offset in range(state.players):
        player = as_byte(seat_after(state, seat, offset))
        out[_AT.hider + offset] = player == state.hider
        out[_AT.asker + offset] = player == state.asker
        out[_AT.score + offset] = min(score_of(state, player) / top_score, 1)
    out[_AT.lead] = max(min(lead_of(state, seat) / 3, 1), -1)
    if state.variant == DUEL:
        red_lead = state.red_chips[1 - seat] - state.red_chips[seat]
        out[_AT.red_lead] = max(min(red_lead / 5, 1), -1)
        out[_AT.second_half] = state.deal % 2
    out[_AT.rounds_left] = max(state.rounds - state.round - 1, 0) / state.rounds
    for index, positions in enumerate((state.remaining, state.at_stake, state.spared)):
        out[_AT.stones + index] = count_bits(positions) / stone_count(state)
    if state.answer != NONE:
        out[_AT.answer + state.answer] = 1
