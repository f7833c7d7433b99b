"""Every front shows the same game in every encoding, and agents play in all of them."""

import copy
import pickle
import warnings

import gymnasium
import logikato
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from logikato import IllegalActionError, LogikatoError
from logikato.agents import roster
from logikato.agents.agent import row_of
from logikato.encoding import load_encoding
from logikato.engine import Engine
from logikato.evaluation import evaluate
from logikato.training import SingleSeatVecEnv
from logikato.wrappers import ActionFeatures, FlatObservation, ShapedReward, TurnBasedParallelEnv
from pettingzoo.test import api_test
from variants import CONFIGS, any_legal

ENCODINGS = ["aligned", "tokens"]
every_encoding = pytest.mark.parametrize("encoding", ENCODINGS)
every_config = pytest.mark.parametrize("config", CONFIGS)


def equal(one, other):
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(equal(one[key], other[key]) for key in one)
    return one.dtype == other.dtype and np.array_equal(one, other)


@every_encoding
@every_config
def test_all_seat_fronts_play_the_packed_game(config, encoding):
    packed, env = logikato.make(config), logikato.make(config, encoding=encoding)
    parallel = TurnBasedParallelEnv(config, encoding=encoding)
    engine, choices = Engine(config, 2, 5, encoding=encoding), np.random.default_rng(0)
    packed.reset(seed=5), env.reset(seed=5)
    shown = parallel.reset(seed=5)[0]
    for seat in env.agent_iter(25):
        seen, reward, over, *_ = env.last()
        assert (seat, reward, over) == (packed.agent_selection, *packed.last()[1:3])
        assert all(env.observation_space(each).contains(env.observe(each)) for each in env.agents)
        assert equal(seen, shown[seat]) and env.view(seat) == packed.view(seat)
        if over:
            break
        in_engine = {"observation": engine.observations, "action_mask": engine.masks}
        assert equal(seen, row_of(in_engine, 0))
        action = any_legal(seen, choices)
        move = env.describe(action)
        assert env.action_for(move) == action
        assert env.packed_action(action) == packed.action_for(move)
        packed.step(packed.action_for(move)), env.step(action)
        shown = parallel.step({seat: action})[0]
        engine.step([action, engine.random_actions()[1]])


@every_encoding
@every_config
def test_single_seat_fronts_play_the_packed_game(config, encoding):
    name = logikato.env_id(config, encoding)
    packed = gymnasium.make(logikato.env_id(config), opponent="greedy").unwrapped
    env = gymnasium.make(name, opponent="greedy").unwrapped
    vector = gymnasium.make_vec(name, 2, opponent="greedy")
    sb3 = SingleSeatVecEnv(config, 2, opponent="greedy", encoding=encoding)
    packed.reset(seed=3), sb3.seed(3)
    (seen, info), in_vector, in_sb3 = env.reset(seed=3), vector.reset(seed=3)[0], sb3.reset()
    choices = np.random.default_rng(0)
    for _ in range(20):
        assert env.observation_space.contains(seen) and vector.observation_space.contains(in_vector)
        assert equal(seen, row_of(in_vector, 0)) and equal(seen, row_of(in_sb3, 0))
        assert np.array_equal(info["action_mask"], env.action_masks())
        action = any_legal(info, choices)
        move = env.describe(action)
        assert env.action_for(move) == action
        expected = packed.step(packed.action_for(move))
        seen, reward, over, _, info = env.step(action)
        assert (reward, over) == expected[1:3] and env.view() == packed.view()
        in_vector = vector.step([action, vector.action_masks()[1].argmax()])[0]
        in_sb3, _, _, infos = sb3.step(np.array([action, sb3.action_masks()[1].argmax()]))
        if over:
            assert equal(seen, infos[0]["terminal_observation"])
            break


@every_encoding
@pytest.mark.parametrize("config", ["unikato", "logofix-vote", "logofix-intro"])
def test_the_libraries_checkers_pass(config, encoding):
    with warnings.catch_warnings(action="ignore"):
        check_env(gymnasium.make(logikato.env_id(config, encoding)).unwrapped, True)
        if encoding == "aligned":
            api_test(logikato.make(config, encoding=encoding), 50)


def test_an_aligned_observation_is_one_box_of_floats():
    space = gymnasium.make("logikato:logikato/UnikatoAligned-v0").observation_space
    assert isinstance(space, gymnasium.spaces.Box) and space.dtype == np.float32
    assert logikato.env_id("unikato-3p", "tokens") == "logikato/Unikato3PTokens-v0"
    with pytest.raises(LogikatoError, match="'alinged'; the nearest is 'aligned'"):
        logikato.make("unikato", encoding="alinged")


@every_encoding
@pytest.mark.parametrize("config", ["unikato", "logofix-duel"])
def test_shipped_agents_make_the_same_moves_in_any_encoding(config, encoding):
    for name in roster(config):
        packed, env = logikato.make(config), logikato.make(config, encoding=encoding)
        agents = [logikato.make_agent(name, each, seed=1) for each in (packed, env)]
        packed.reset(seed=2), env.reset(seed=2)
        for _ in range(3):
            action = agents[1].act(env.last()[0])
            assert env.describe(action) == packed.describe(agents[0].act(packed.last()[0]))
            assert agents[1].probabilities(env.last()[0]) @ env.last()[0]["action_mask"] > 0.999
            packed.step(env.packed_action(action)), env.step(action)


@every_encoding
def test_an_agent_plays_the_gymnasium_envs_own_observations_only(encoding):
    name = logikato.env_id("logofix-solo", encoding)
    env, envs = gymnasium.make(name, on_illegal="raise"), gymnasium.make_vec(name, 4)
    agent, for_many = logikato.make_agent("greedy", env), logikato.make_agent("greedy", envs)
    first, many = env.reset(seed=0)[0], envs.reset(seed=0)[0]
    env.step(agent.act(first))
    with pytest.raises(LogikatoError, match="current observation"):
        agent.act(first)
    with pytest.raises(LogikatoError, match=r"make_agent\(name, env\)"):
        logikato.make_agent("greedy", "logofix-solo").act(first)
    for _ in range(30):
        many, *_, infos = envs.step(for_many.act_batch(many))
        assert not infos["illegal_action"].any()


class FirstAligned:
    encoding = "aligned"

    def act(self, observation):
        assert observation["observation"].dtype == np.float32
        return int(observation["action_mask"].argmax())


def test_users_agents_and_functions_are_evaluated_in_their_encoding():
    def first(observation):
        return FirstAligned().act(observation)

    env = logikato.make("unikato", encoding="aligned")
    results = [
        evaluate(config, [agent, "random"], deals=3)["matches"][0]["scores"]
        for config, agent in (("unikato", FirstAligned()), (env, first))
    ]
    assert results[0]["FirstAligned"] == results[1]["first"]


@every_encoding
def test_copies_go_on_alone_and_illegal_actions_change_nothing(encoding):
    env, engine = (
        logikato.make("unikato", encoding=encoding),
        Engine("unikato", 2, 0, encoding=encoding),
    )
    env.reset(seed=0)
    before = env.last()[0]
    illegal = int(before["action_mask"].argmin())
    for step in (lambda: env.step(illegal), lambda: engine.step([illegal, illegal])):
        with pytest.raises(IllegalActionError, match=f"{encoding} number {illegal}"):
            step()
    for twin, other in (copy.deepcopy((env, engine)), pickle.loads(pickle.dumps((env, engine)))):
        assert equal(twin.last()[0], before)
        action = int(before["action_mask"].argmax())
        twin.step(action), other.step([action, other.masks[1].argmax()])
        assert equal(twin.last()[0]["observation"], row_of(other.observations, 0))
    assert equal(env.last()[0], before) and np.array_equal(engine.masks[0], before["action_mask"])


def test_wrappers_serve_an_encoding_or_refuse_it():
    env = gymnasium.make(logikato.env_id("unikato", "aligned"))
    for wrapper in (ActionFeatures, FlatObservation):
        with pytest.raises(LogikatoError, match="needs the packed encoding"):
            wrapper(env)
    shaped = ShapedReward(env)
    info = shaped.reset(seed=0)[1]
    assert shaped.step(info["action_mask"].argmax())[1] != 0


def test_an_encoding_takes_no_action_that_the_rules_forbid():
    env, encoding = logikato.make("unikato"), load_encoding("unikato", "aligned")
    env.reset(seed=0)
    seen = env.last()[0]
    encoded = encoding.encode(seen["observation"][None], np.ones((1, env.game.num_actions)))
    assert sorted(encoded.numbers[encoded.masks != 0]) == list(seen["action_mask"].nonzero()[0])
