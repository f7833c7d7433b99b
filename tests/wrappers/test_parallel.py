"""The turn-based Parallel API."""

import copy
import warnings

import logikato
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from logikato.wrappers import TurnBasedParallelEnv
from pettingzoo.test import parallel_api_test, parallel_seed_test
from variants import KINDS


@pytest.mark.parametrize("config", KINDS)
def test_pettingzoo_accepts_it(config):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        parallel_api_test(TurnBasedParallelEnv(config, on_illegal="raise"), num_cycles=100)
        warnings.filterwarnings("ignore", ".*the game is forfeited")  # it plays without masks
        parallel_seed_test(lambda: TurnBasedParallelEnv(config))


@pytest.mark.parametrize("config", KINDS)
def test_it_plays_the_game_of_the_aec_env(config):
    parallel, aec = TurnBasedParallelEnv(config), logikato.make(config)
    agent = logikato.make_agent("random", config, seed=0)
    observations, infos = parallel.reset(seed=3)
    aec.reset(seed=3)
    while parallel.agents:
        mover = aec.agent_selection
        assert [name for name, info in infos.items() if info["to_move"]] == [mover]
        action = agent.act(observations[mover])
        aec.step(action)
        actions = dict.fromkeys(parallel.agents, "ignored") | {mover: action}
        observations, rewards, terminations, truncations, infos = parallel.step(actions)
        assert (rewards, terminations) == (aec.rewards, aec.terminations)
        assert not any(truncations.values())
        assert data_equivalence(observations, {name: aec.observe(name) for name in aec.agents})
    assert all(terminations.values())
    assert np.array_equal(parallel.state(), aec.state())


def test_an_illegal_action_forfeits_and_is_flagged():
    env = TurnBasedParallelEnv("unikato", players=3)
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="forfeited"):
        _, rewards, _, _, infos = env.step({"player_0": 412})
    assert rewards == {"player_0": -1, "player_1": 0.5, "player_2": 0.5}
    assert [info["illegal_action"] for info in infos.values()] == [True, False, False]
    with pytest.raises(logikato.LogikatoError, match="over"):
        env.step({})


def test_refusals_leave_the_game_as_it_was():
    env = TurnBasedParallelEnv("logofix-duel", on_illegal="raise")
    with pytest.raises(logikato.LogikatoError, match="reset"):
        env.step({"player_0": 0})
    env.reset(seed=0)
    before = copy.deepcopy(env)
    with pytest.raises(logikato.LogikatoError, match="player_0 is to move"):
        env.step({"player_1": 0})
    with pytest.raises(logikato.IllegalActionError):
        env.step({"player_0": 60})
    assert data_equivalence(env.step({"player_0": 4}), before.step({"player_0": 4}))
    assert env.unwrapped.view("player_0")["hidden"] == 4
