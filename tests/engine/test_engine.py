"""The batched engine: its games, its refusals and its copies."""

import copy
import pickle

import logikato
import numpy as np
import pytest
from logikato import IllegalActionError, LogikatoError
from logikato.engine import Engine
from variants import CONFIGS, KINDS, game_named, same

SEED = 40


@pytest.mark.parametrize("name", [*KINDS, "rack-3-match", "large-votes"])
def test_the_engine_plays_the_aec_envs_games_on_one_thread_or_two(name):
    game = game_named(name)
    one, two = Engine(game, 130, SEED), Engine(game, 130, SEED, threads=2)
    envs = {row: logikato.make(game.config) for row in (0, 129)}
    for row, env in envs.items():
        env.reset(seed=SEED + row)
    finished = 0
    while finished < 2:
        actions = one.random_actions()
        for row, env in envs.items():
            seen = {"observation": one.observations[row], "action_mask": one.masks[row]}
            assert same(env.last()[0], seen) and env.agent_selection == f"player_{one.seats[row]}"
            env.step(actions[row])
        one.step(actions)
        two.step(two.random_actions())
        for field in ("observations", "masks", "seats", "rewards", "done"):
            assert np.array_equal(getattr(one, field), getattr(two, field))
        for row, env in envs.items():
            assert list(env.rewards.values()) == one.rewards[row].tolist()
            assert all(env.terminations.values()) == one.done[row]
            if one.done[row]:
                finished += 1
                env.reset()


def test_an_engine_survives_pickling():
    engine = Engine("logofix-duel", 4, 0, threads=2)
    engine.step(engine.random_actions())
    twin = pickle.loads(pickle.dumps(engine))
    for each in (twin, engine):
        each.step(each.random_actions())
    assert np.array_equal(twin.observations, engine.observations)


def test_one_illegal_action_changes_none_of_the_engines_games():
    engine = Engine("unikato", 4, 0)
    before, actions = engine.states.tobytes(), engine.random_actions()
    actions[2] = engine.game.num_actions - 1
    with pytest.raises(IllegalActionError, match=r"in game 2.*rule U3"):
        engine.step(actions)
    for wrong in ([0], [0.5] * 4, None, [[0] * 4], [2**62] * 4, [-1] * 4):
        with pytest.raises(LogikatoError):
            engine.step(wrong)
    for rows in ([1, 1], [2, 1], [-1, 0], [3, 4], [0.5, 1.5], [False, True]):
        with pytest.raises(LogikatoError, match="rows must be"):
            engine.step([0, 0], rows)
    assert engine.states.tobytes() == before


@pytest.mark.parametrize("key, value", [("num_games", 0), ("num_games", 10**12), ("threads", 0)])
def test_an_impossible_engine_is_refused(key, value):
    with pytest.raises(LogikatoError, match=f"{key}={value} is out of range"):
        Engine("unikato", **{"num_games": 1, key: value})


@pytest.mark.parametrize("config", CONFIGS)
def test_a_live_seat_always_has_a_legal_action(config):
    engine, finished = Engine(config, 64, 0), 0
    while finished < 200:
        assert engine.masks.any(axis=1).all()
        engine.step(engine.random_actions())
        finished += engine.done.sum()


def test_even_a_shallow_copy_of_an_engine_has_its_own_games():
    engine = Engine("unikato", 2, 0)
    copy.copy(engine).step(engine.random_actions())
    assert not engine.states["moves"].any()
