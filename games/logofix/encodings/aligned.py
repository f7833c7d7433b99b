"""LogoFix for stock networks. Action numbers follow the rows of the stones and of the questions."""

import sys

from ....encoding.encodings import Encoding, Field, field_slices
from ....encoding.sorted_rows import starts_of
from ....rules.common import MAX_PLAYERS, seat_after
from ....rules.compiler import Array, Record, as_byte, compiled
from ....rules.machine import count_bits
from ..game import LogoFix
from ..rules.matching import INTRO_ROUNDS
from ..rules.packed import vote_action
from ..rules.state import DUEL, INTRO, MAIN, NONE, PHASES, TOGETHER, is_matching_game, stone_count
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
_AT, _STANDING_SIZE = starts_of(STANDING), field_slices(STANDING)["answer"].stop

# Actions: vote no, vote yes, the stones' rows (hide, name or pick), the questions' rows.
FIRST_STONE = 2


def encoding(game: LogoFix) -> Encoding:
    shown, questions = game.config.facts == "shown", len(game.catalogue.questions)
    order = by_facts if shown else by_vector if game.config.vectors else by_name
    stones = len(game.catalogue.stones) if order is by_name else game.stone_count
    rows = order.fields(game.is_matching, stones, questions)
    actions = FIRST_STONE + stones + questions
    return Encoding(game, "aligned", sys.modules[__name__], [*STANDING, *rows], actions)


@compiled
def encode(state: Record, facts: Array, seat: int, mask: Array, out: Array, numbers: Array) -> None:
    _show_standing(state, seat, out)
    for yes in range(2):
        if mask[vote_action(state, yes)]:
            numbers[yes] = vote_action(state, yes)
    rows, row_numbers = out[_STANDING_SIZE:], numbers[FIRST_STONE:]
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
    scores = state.chips if state.variant == MAIN else state.points
    most = state.goal if state.variant == TOGETHER else state.rounds
    most = INTRO_ROUNDS - 1 if state.variant == INTRO else most
    best_other = 0
    for offset in range(state.players):
        other = as_byte(seat_after(state, seat, offset))
        out[_AT.hider + offset] = other == state.hider
        out[_AT.asker + offset] = other == state.asker
        out[_AT.score + offset] = min(scores[other] / most, 1)
        best_other = max(best_other, scores[other] if offset else 0)
    out[_AT.lead] = max(min((scores[seat] - best_other) / 3, 1), -1)
    if state.variant == DUEL:
        red_lead = state.red_chips[1 - seat] - state.red_chips[seat]
        out[_AT.red_lead], out[_AT.second_half] = max(min(red_lead / 5, 1), -1), state.deal % 2
    out[_AT.rounds_left] = max(state.rounds - state.round - 1, 0) / state.rounds
    for index, positions in enumerate((state.remaining, state.at_stake, state.spared)):
        out[_AT.stones + index] = count_bits(positions) / stone_count(state)
    if state.answer != NONE:
        out[_AT.answer + state.answer] = 1
