"""LogoFix for attention and graph networks: a row per stone and per question, and what applies."""

import functools
import sys

import numpy as np

from ....encoding.encodings import Encoding, Field, field_slices
from ....encoding.feature_names import columns
from ....encoding.layout import relative_seat
from ....encoding.masks import list_legal
from ....encoding.sorted_rows import starts_of
from ....rules.common import MAX_PLAYERS, NOBODY, fill, seat_after
from ....rules.compiler import Array, Record, compiled
from ....rules.machine import scratch
from ..catalogue.model import MAX_QUESTIONS, MAX_STONES
from ..catalogue.vectors import VECTOR_SIZE
from ..game import LogoFix
from ..rules.facts import GRID, MIDDLE, QUESTION_SLOTS
from ..rules.packed import FIRST_NAME, FIRST_QUESTION, vote_action
from ..rules.state import NONE, PHASES, TOGETHER, VARIANTS, is_matching_game, stone_count

KINDS = ("illegal", "hide", "name", "pick", "ask", "reason", "vote_no", "vote_yes")
_KIND = columns(KINDS)
_flag_field = functools.partial(Field, dtype=np.int8)
_seat_field = functools.partial(Field, low=NOBODY, high=MAX_PLAYERS - 1, dtype=np.int8)

_GAME = (
    Field("variant", (1,), ", ".join(VARIANTS), 0, len(VARIANTS) - 1, np.int8),
    Field("phase", (1,), ", ".join(PHASES), 0, len(PHASES) - 1, np.int8),
    Field("round", (2,), "the round, from 0; the config's rounds, or its goal", 0, 100, np.int8),
    _seat_field("roles", (4,), "the seat that: moves; began; hides; asks or spoke last"),
    Field("answer", (1,), "the latest answer or verdict", NONE, 1, np.int8),
    _flag_field("seat_present", (MAX_PLAYERS,), "someone plays there"),
    Field("seat_scores", (MAX_PLAYERS, 3), "chips; red chips; points", 0, 100, np.int8),
)
_AT = starts_of(_GAME)
_GAME_SIZE = field_slices(_GAME)["seat_scores"].stop
_STONE_FLAGS = ("remaining", "at stake", "spared", "hides this seat's chip", "shown", "compared")
_FLAGS = len(_STONE_FLAGS)
_SEAT_LINKS = 3
_MOST_ACTIONS = FIRST_QUESTION + QUESTION_SLOTS + 2


def encoding(game: LogoFix) -> Encoding:
    """Return the tokens encoding of `game`."""
    stones = game.stone_count
    questions = len(game.catalogue.questions)
    actions = game.num_actions
    rulings = "not shown, no, yes, no but disputed, yes but disputed"
    fields = [
        *_GAME,
        Field("stone_id", (stones,), "its row in the catalogue", 0, MAX_STONES - 1, np.int16),
        _flag_field("stone_flags", (stones, _FLAGS), "; ".join(_STONE_FLAGS)),
        _seat_field(
            "stone_seats",
            (stones, _SEAT_LINKS),
            "the seat that: keeps it; has picked it; picked it first",
        ),
        Field("question_asked", (questions,), "n if asked nth, -n after a no", -127, 127, np.int8),
        _flag_field("question_latest", (questions,), "it is the latest question or reason"),
        Field("ruling", (stones, questions), rulings, 0, 4, np.int8, ("stone", "question")),
        Field("action_kind", (actions,), ", ".join(KINDS), 0, len(KINDS) - 1, np.int8),
        Field(
            "action_stone",
            (actions,),
            "the row of its stone",
            NONE,
            MIDDLE - 1,
            np.int8,
            ("stone",),
        ),
        Field(
            "action_question",
            (actions,),
            "the row of its question",
            NONE,
            MAX_QUESTIONS - 1,
            np.int16,
            ("question",),
        ),
    ]
    if game.config.vectors:
        shape = stones, VECTOR_SIZE
        fields.append(Field("stone_vector", shape, "the vector of its name", -127, 127, np.int8))
    return Encoding(game, "tokens", sys.modules[__name__], fields, actions)


@compiled
def encode(state: Record, facts: Array, seat: int, mask: Array, out: Array, numbers: Array) -> None:
    """Fill the fields `out` and the action `numbers` for `seat`, as `Encoding` describes."""
    stones = stone_count(state)
    questions = state.questions
    _show_game(state, seat, out)
    _show_stones(state, seat, out[_GAME_SIZE:])
    # What follows has a row of questions for `question_asked`, `question_latest` and each stone.
    rest = out[_GAME_SIZE + stones * (1 + _FLAGS + _SEAT_LINKS) :]
    for question in range(questions):
        rest[question] = 0 if is_matching_game(state) else state.asked[question]
        rest[questions + question] = question == state.question
    if state.facts_shown:
        for position in range(stones):
            row = facts[np.uint16(state.stones[position])]
            rulings = row.verdict if state.voting else row.ruling
            target = rest[(2 + position) * questions :]
            for question in range(questions):
                target[question] = 1 + rulings[question]
    _show_actions(state, mask, rest[(2 + stones) * questions :], numbers)
    if state.vectors_shown:
        for position in range(stones):
            vector = facts[state.stones[position]].vector
            target = out[len(out) - (stones - position) * VECTOR_SIZE :]
            for index in range(VECTOR_SIZE):
                target[index] = vector[index]


@compiled
def _show_game(state: Record, seat: int, out: Array) -> None:
    out[_AT.variant] = state.variant
    out[_AT.phase] = state.phase
    out[_AT.answer] = state.answer
    out[_AT.round] = state.round
    out[_AT.round + 1] = state.goal if state.variant == TOGETHER else state.rounds
    for index, player in enumerate((state.to_move, state.starter, state.hider, state.asker)):
        out[_AT.roles + index] = relative_seat(state, seat, player)
    for offset in range(state.players):
        player = seat_after(state, seat, offset)
        out[_AT.seat_present + offset] = 1
        scores = state.chips[player], state.red_chips[player], state.points[player]
        for index, score in enumerate(scores):
            out[_AT.seat_scores + 3 * offset + index] = score


@compiled
def _show_stones(state: Record, seat: int, out: Array) -> None:
    stones = stone_count(state)
    flags = out[stones:]
    seats = out[stones * (1 + _FLAGS) : stones * (1 + _FLAGS + _SEAT_LINKS)]
    fill(seats, NOBODY)
    for position in range(stones):
        out[position] = state.stones[position]
        stone_flags = (
            state.remaining >> position & 1 != 0,
            state.at_stake >> position & 1 != 0,
            state.spared >> position & 1 != 0,
            seat == state.hider and position == state.hidden,
            position == state.shown,
            position == state.compared[0] or position == state.compared[1],
        )
        for index, flag in enumerate(stone_flags):
            flags[_FLAGS * position + index] = flag
        seats[_SEAT_LINKS * position] = relative_seat(state, seat, state.keeper[position])
    for offset in range(state.players):
        player = seat_after(state, seat, offset)
        for index, position in enumerate((state.picks[player], state.first_picks[player])):
            if position != NONE:
                seats[_SEAT_LINKS * position + 1 + index] = offset


@compiled
def _show_actions(state: Record, mask: Array, out: Array, numbers: Array) -> None:
    kinds = out
    stones = out[len(mask) :]
    questions = out[2 * len(mask) :]
    fill(stones, NONE)
    is_matching = is_matching_game(state)
    legal = scratch(_MOST_ACTIONS, np.uint16)
    for action in legal[: list_legal(mask, legal)]:
        numbers[action] = action
        if action >= vote_action(state, False):
            kinds[action] = _KIND.vote_no + action - vote_action(state, False)
            questions[action] = state.question
        elif action >= FIRST_QUESTION:
            kinds[action] = _KIND.reason if is_matching else _KIND.ask
            questions[action] = action - FIRST_QUESTION
        elif is_matching:
            kinds[action] = _KIND.pick
            stones[action] = action
        else:
            kinds[action] = _KIND.name if action >= FIRST_NAME else _KIND.hide
            stones[action] = action % GRID
