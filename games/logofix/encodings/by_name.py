"""The aligned rows with `facts: hidden`: in the catalogue's order, whatever the deal.

A network can then learn by heart what each stone is. No kernel here is given the rulings.
"""

import numpy as np

from ....encoding.encodings import Field
from ....rules.compiler import Array, Record, compiled
from ..rules import matching
from ..rules.packed import FIRST_QUESTION
from ..rules.state import NONE, is_matching_game, stone_count


def fields(is_matching: bool, stones: int, questions: int) -> list[Field]:
    """Return the rows' fields, for a catalogue with this many `stones` and `questions`."""
    if is_matching:
        return [
            Field("stone_to_match", (stones,), "this seat must match it; in a vote, the speaker"),
            Field("stone_picked", (stones,), "this seat has picked it; in a vote, the speaker"),
            Field("question_given", (questions,), "it is the latest reason, and for that stone"),
        ]
    return [
        Field("stone_possible", (stones,), "it remains, and was not spared"),
        Field("stone_at_stake", (stones,), "it is being voted on"),
        Field("question_answer", (questions,), "1 if it was answered yes, -1 if no", -1),
    ]


@compiled
def encode(state: Record, stones: int, seat: int, mask: Array, out: Array, numbers: Array) -> None:
    """Fill the rows `out` and their action `numbers`. `stones` is the size of the catalogue."""
    for action in range(FIRST_QUESTION):
        if mask[action]:
            numbers[state.stones[action % stone_count(state)]] = action
    for question in range(state.questions):
        action = FIRST_QUESTION + question
        numbers[stones + question] = action if mask[action] else NONE
    second_field = out[stones:]
    questions = out[2 * stones :]
    if is_matching_game(state):
        first, second = matching.stones_in_question(state, seat)
        if first != NONE:
            out[state.stones[first]] = 1
        if second != NONE:
            second_field[state.stones[second]] = 1
        if state.question != NONE and state.compared[0] == first:
            questions[state.question] = 1
        return
    for position in range(stone_count(state)):
        out[state.stones[position]] = (state.remaining & ~state.spared) >> position & 1
        second_field[state.stones[position]] = state.at_stake >> position & 1
    for question in range(state.questions):
        questions[question] = np.sign(state.asked[question])
