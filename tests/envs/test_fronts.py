"""Same seed, same moves, same game: in the AEC env, the engine and each single-seat env."""

import copy
import pickle

import gymnasium
import logikato
import numpy as np
import pytest
from logikato import IllegalActionError, LogikatoError
from logikato.engine import Engine
from logikato.training.vec_env import SingleSeatVecEnv
from variants import CONFIGS, EVERY_GAME, game_named, same

SEED, GAMES = 40, 3


def choice(observation):
    """Varied, but the same for the same observation."""
    legal = np.flatnonzero(observation["action_mask"])
    return int(legal[observation["observation"].sum(dtype=int) % len(legal)])


class Opponent:
    act = staticmethod(choice)


def row_of(observations, row):
    return {key: rows[row] for key, rows in observations.items()}


@pytest.mark.parametrize("name", EVERY_GAME)
def test_the_engine_plays_the_aec_envs_games_on_one_thread_or_two(name):
    game = game_named(name)
    one, two = Engine(game, 130, SEED), Engine(game, 130, SEED, threads=2)
    envs = {row: logikato.make(game.config) for row in (0, 129)}
    for row, env in envs.items():
        env.reset(seed=SEED + row)
    finished = 0
    while finished < 3:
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


def aec_episodes(config, seed, opponent):
    """Two games as one rotating seat sees them: (observation, reward, over) at each decision."""
    env, steps = logikato.make(config), []
    for number in range(2):
        env.reset(seed=None if number else seed)
        learner = env.possible_agents[(seed + number) % env.game.players]
        for agent in env.agent_iter():
            seen, reward, over, _, _ = env.last()
            if agent == learner:
                steps.append((seen, reward, over))
            env.step(None if over else choice(seen) if agent == learner else opponent.act(seen))
    return steps


def agree(step, seen, reward, over):
    return same(step[0], seen) and step[1:] == (pytest.approx(reward), over)


@pytest.mark.parametrize("config", CONFIGS)
def test_the_single_seat_envs_play_the_aec_envs_games(config):
    # Unikato's greedy draws no luck, so it plays the same inside the compiled loop and outside.
    opponent = logikato.make_agent("greedy", config) if "unikato" in config else Opponent()
    expected = [aec_episodes(config, SEED + row, opponent) for row in range(GAMES)]
    options = {"opponent": opponent, "on_illegal": "raise"}

    single, over = gymnasium.make(logikato.env_id(config), **options), True
    for index, step in enumerate(expected[0]):
        if over:
            seen, reward, over = single.reset(seed=None if index else SEED)[0], 0, False
        else:
            seen, reward, over, _, _ = single.step(choice(seen))
        assert agree(step, seen, reward, over)

    vector = gymnasium.make_vec(logikato.env_id(config), GAMES, **options)
    seen, rewards, over = vector.reset(seed=SEED)[0], np.zeros(GAMES), np.zeros(GAMES, bool)
    for steps in zip(*expected, strict=False):
        assert vector.observation_space.contains(seen)
        assert all(agree(s, row_of(seen, r), rewards[r], over[r]) for r, s in enumerate(steps))
        actions = [0 if over[row] else choice(row_of(seen, row)) for row in range(GAMES)]
        seen, rewards, over, _, _ = vector.step(actions)

    sb3 = SingleSeatVecEnv(config, GAMES, **options)
    sb3.seed(SEED)
    seen, left = sb3.reset(), [steps[1:] for steps in expected]
    while all(left):
        earlier, kept = seen, copy.deepcopy(seen)
        seen, rewards, over, infos = sb3.step([choice(row_of(seen, r)) for r in range(GAMES)])
        assert same(earlier, kept)
        for row, steps in enumerate(left):
            final = infos[row]["terminal_observation"] if over[row] else row_of(seen, row)
            assert agree(steps.pop(0), final, rewards[row], over[row])
            if over[row] and steps:
                assert agree(steps.pop(0), row_of(seen, row), 0, False)


@pytest.mark.parametrize("config", ["unikato-3p", "logofix-vote"])
def test_compiled_opponents_play_alike_on_one_thread_or_two(config):
    options = {"opponent": ["random", "greedy"], "skip_forced": True}
    envs = [gymnasium.make_vec(logikato.env_id(config), 140, threads=n, **options) for n in (1, 2)]
    seen = [env.reset(seed=1)[0] for env in envs]
    for _ in range(40):
        steps = [env.step(seen[0]["action_mask"].argmax(axis=1)) for env in envs]
        seen = [step[0] for step in steps]
        assert same(*seen) and np.array_equal(steps[0][1], steps[1][1])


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


def test_the_vector_env_takes_a_seed_for_each_game():
    env = gymnasium.make_vec("logikato/Unikato-v0", 3, seat=0)
    counted = env.reset(seed=7)[0]["observation"]
    assert np.array_equal(env.reset(seed=[9, 8, 7])[0]["observation"], counted[::-1])
    assert np.array_equal(env.reset(seed=[None, 8, None])[0]["observation"][1], counted[1])
    with pytest.raises(LogikatoError, match="2 seeds for 3 games"):
        env.reset(seed=[1, 2])
