"""The aligned rows with `facts: hidden`: in the catalogue's order, whatever the deal.

A network can then learn by heart what each stone is. No kernel here is given the rulings.
"""

from ....encoding.encodings import Field
from ....rules.compiler import Array, Record, compiled
from ..rules import matching
from ..rules.packed import FIRST_QUESTION
from ..rules.state import NONE, VOTE, is_matching_game, stone_count


def fields(is_matching: bool, stones: int, questions: int) -> list[Field]:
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
    """`stones` is the size of the catalogue."""
    for action in range(FIRST_QUESTION):
        if mask[action]:
            numbers[state.stones[action % stone_count(state)]] = action
    for question in range(state.questions):
        numbers[stones + question] = (
            FIRST_QUESTION + question if mask[FIRST_QUESTION + question] else -1
        )
    second_column, questions = out[stones:], out[2 * stones :]
    if is_matching_game(state):
        first, second = matching.partner(state, seat), state.picks[seat]
        if state.phase == VOTE:
            first, second = state.compared[0], state.compared[1]
        if first != NONE:
            out[state.stones[first]] = 1
        if second != NONE:
            second_column[state.stones[second]] = 1
        if state.question != NONE and state.compared[0] == first:
            questions[state.question] = 1
        return
    for position in range(stone_count(state)):
        out[state.stones[position]] = (state.remaining & ~state.spared) >> position & 1
        second_column[state.stones[position]] = state.at_stake >> position & 1
    for question in range(state.questions):
        questions[question] = max(min(state.asked[question], 1), -1)
