"""The aligned rows with `vectors`. A stone has no row of its own, since new ones will come."""

import numpy as np

from ....encoding.encodings import Field
from ....rules.compiler import Array, Record, compiled
from ....rules.machine import count_bits
from ..catalogue.vectors import VECTOR_SIZE
from ..rules.facts import GRID
from ..rules.packed import FIRST_NAME, FIRST_QUESTION


def fields(questions: int) -> list[Field]:
    """Return the rows' fields, for a catalogue with this many `questions`."""
    return [
        Field("stone_vector", (VECTOR_SIZE,), "the mean vector of the remaining stones / 127", -1),
        Field("question_answer", (questions,), "1 if it was answered yes, -1 if no", -1),
    ]


@compiled
def encode(state: Record, facts: Array, mask: Array, out: Array, numbers: Array) -> None:
    """Fill the rows `out`, and their action `numbers` from the packed `mask`."""
    for position in range(GRID):
        if mask[FIRST_NAME + position]:
            numbers[position] = FIRST_NAME + position
        if state.remaining >> position & 1:
            vector = facts[state.stones[position]].vector
            for index in range(VECTOR_SIZE):
                out[index] += vector[index]
    for index in range(VECTOR_SIZE):
        out[index] /= 127 * count_bits(state.remaining)
    for question in range(state.questions):
        if mask[FIRST_QUESTION + question]:
            numbers[GRID + question] = FIRST_QUESTION + question
        out[VECTOR_SIZE + question] = np.sign(state.asked[question])
