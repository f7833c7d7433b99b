"""Only .ci/bounds.sh runs this, to prove that its run would notice an index out of range.

Each short array is the start of a longer one, so without checks no memory comes to harm.
"""

import numpy as np
import pytest
from logikato.encoding import load_game
from logikato.encoding.features import rows_differ
from logikato.encoding.masks import random_legal_all
from logikato.rules.common import leaders
from logikato.rules.compiler import compiled, compiled_slice

SHORT = np.zeros(64, np.int64)[:1]


@compiled_slice
def second(array):
    return array[1]


@compiled
def with_pasted(array):
    return second(array)


@compiled
def with_inlined(array):
    return rows_differ(array, array[:1])


@compiled
def with_called(states, values):
    return leaders(states[0], values, 1)


@compiled
def with_field(states):
    return states[0].rewards[len(states[0].rewards)]


@pytest.mark.parametrize(
    "overrun",
    [
        lambda: random_legal_all(np.ones((2, 32), np.int8), 0, 0, 2, SHORT),
        lambda: with_called(load_game("unikato").new_states(1), SHORT),
        lambda: with_inlined(np.zeros(2)),
        lambda: with_pasted(SHORT),
        lambda: with_field(load_game("unikato").new_states(1)),
    ],
    ids=["called from Python", "called from a kernel", "inlined", "pasted", "a field of a state"],
)
def test_an_overrun_is_noticed(overrun):
    with pytest.raises(IndexError):
        overrun()
