"""`tokens` as floats for a network."""

import gymnasium
import logikato
import numpy as np
import pytest
from logikato.agents.agent import row_of
from logikato.encoding import TokenTables
from logikato.encoding.graphs import Graphs
from variants import same


def some_positions(config):
    envs = gymnasium.make_vec(logikato.env_id(config, "tokens"), 4)
    observations, _ = envs.reset(seed=0)
    for _ in range(2):
        observations = envs.step(observations["action_mask"].argmax(axis=1))[0]
    return envs, observations


@pytest.mark.parametrize("config", ["unikato-points", "logofix-vote", "logofix-unseen"])
def test_the_tables_are_bounded_floats_and_those_that_relational_reads(config):
    envs, observations = some_positions(config)
    tables = TokenTables(envs)
    arrays = tables(observations)
    for table, size in tables.sizes.items():
        assert arrays[table].dtype == np.float32 and arrays[table].shape[-1] == size
        assert np.abs(arrays[table]).max() <= 2.5
    assert same(tables(row_of(observations, 1)), row_of(arrays, 1))
    inputs = Graphs(envs).of(observations).inputs
    assert np.array_equal(arrays["action"][observations["action_mask"] != 0], inputs["action"])
    assert np.array_equal(arrays["game"], inputs["game"])


def test_pointers_stay_numbers_and_a_matrix_becomes_one_hot():
    envs, observations = some_positions("logofix")
    arrays = TokenTables(envs)(observations)
    assert arrays["stone"].shape[:2] == (4, 25) and arrays["game"].ndim == 2
    assert arrays["action_stone"].dtype == np.int64
    assert np.array_equal(arrays["action_stone"], observations["action_stone"])
    codes = np.tensordot(arrays["ruling"], [1, 2, 3, 4], axes=(1, 0))
    assert np.array_equal(codes, observations["ruling"])
