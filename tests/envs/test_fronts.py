"""Same seed, same moves, same game: in every front and every encoding."""

import copy
import pickle

import gymnasium
import logikato
import numpy as np
import pytest
from logikato import IllegalActionError, LogikatoError
from logikato.agents.agent import row_of
from logikato.encoding import load_encoding
from logikato.engine import Engine
from logikato.envs.spaces import for_one_seat
from logikato.training import SingleSeatVecEnv
from logikato.wrappers import TurnBasedParallelEnv
from variants import KINDS, any_legal, same

SEED, GAMES = 40, 2
every_encoding = pytest.mark.parametrize("encoding", ["packed", "aligned", "tokens"])
every_kind = pytest.mark.parametrize("config", KINDS)


@every_encoding
@every_kind
def test_all_seat_fronts_play_the_packed_aec_envs_game(config, encoding):
    packed = logikato.make(config)
    env = logikato.make(config, encoding=encoding)
    parallel = TurnBasedParallelEnv(config, encoding=encoding)
    engine = Engine(config, 2, SEED, encoding=encoding)
    choices = np.random.default_rng(0)
    packed.reset(seed=SEED)
    env.reset(seed=SEED)
    in_parallel, _ = parallel.reset(seed=SEED)
    for seat in env.agent_iter(20):
        observation, reward, over, *_ = env.last()
        assert (seat, reward, over) == (packed.agent_selection, *packed.last()[1:3])
        assert all(env.observation_space(name).contains(env.observe(name)) for name in env.agents)
        assert same(observation, in_parallel[seat]) and env.view(seat) == packed.view(seat)
        if over:
            break
        in_engine = {"observation": engine.observations, "action_mask": engine.masks}
        assert same(observation, row_of(in_engine, 0))
        action = any_legal(observation, choices)
        move = env.describe(action)
        assert env.action_for(move) == action
        assert env.packed_action(action) == packed.action_for(move)
        packed.step(packed.action_for(move))
        env.step(action)
        in_parallel = parallel.step({seat: action})[0]
        engine.step([action, engine.random_actions()[1]])


def choice(observation):
    """Varied, but the same for the same packed observation."""
    legal = np.flatnonzero(observation["action_mask"])
    return int(legal[observation["observation"].sum(dtype=int) % len(legal)])


def aec_steps(config, encoding, seed, opponent):
    """Two games as a rotating seat sees them: its observation, reward, end and next action.

    What it earns before its first move counts for the step after.
    """
    env = logikato.make(config, encoding=encoding)
    steps = []
    for number in range(2):
        env.reset(seed=None if number else seed)
        learner = env.possible_agents[(seed + number) % env.game.players]
        is_first, unpaid = True, 0.0
        for seat in env.agent_iter():
            observation, reward, over, _, _ = env.last()
            action = None
            if not over:
                act = choice if seat == learner else opponent.act
                packed = act(row_of(env.packed_observations(), 0))
                action = env.action_for(env.game.move_of(env.view(seat), packed))
            if seat == learner:
                shown = for_one_seat(observation, env.encoding)
                steps.append((shown, 0.0 if is_first else reward + unpaid, over, action or 0))
                is_first, unpaid = False, reward if is_first else 0.0
            env.step(action)
    return steps


def agree(step, observation, reward, over):
    return same(step[0], observation) and step[1:3] == (pytest.approx(reward, abs=1e-6), over)


class Opponent:
    act = staticmethod(choice)


@pytest.mark.parametrize(
    ("config", "encoding"),
    [(config, "packed") for config in KINDS]
    + [("unikato-points", "aligned"), ("logofix-solo", "aligned"), ("logofix-intro", "tokens")],
)
def test_the_single_seat_envs_play_the_aec_envs_games(config, encoding):
    # Unikato's greedy draws no luck, so it plays the same inside the compiled loop and outside.
    opponent = logikato.make_agent("greedy", config) if "unikato" in config else Opponent()
    expected = [aec_steps(config, encoding, SEED + row, opponent) for row in range(GAMES)]
    options = {"opponent": opponent, "on_illegal": "raise", "encoding": encoding}

    single = gymnasium.make(logikato.env_id(config), **options).unwrapped
    observation, info = single.reset(seed=SEED)
    reward, over = 0, False
    for step in expected[0]:
        assert agree(step, observation, reward, over)
        assert single.observation_space.contains(observation)
        assert np.array_equal(info["action_mask"], single.action_masks())
        if over:
            (observation, info), reward, over = single.reset(), 0, False
        else:
            assert single.action_for(single.describe(step[3])) == step[3]
            observation, reward, over, _, info = single.step(step[3])

    vector = gymnasium.make_vec(logikato.env_id(config), GAMES, **options)
    observations, _ = vector.reset(seed=SEED)
    rewards, ends = np.zeros(GAMES), np.zeros(GAMES, bool)
    for steps in zip(*expected, strict=False):
        assert vector.observation_space.contains(observations)
        for row, step in enumerate(steps):
            assert agree(step, row_of(observations, row), rewards[row], ends[row])
        observations, rewards, ends, _, _ = vector.step([step[3] for step in steps])

    sb3 = SingleSeatVecEnv(config, GAMES, **options)
    sb3.seed(SEED)
    observations = sb3.reset()
    while all(expected):
        earlier, kept = observations, copy.deepcopy(observations)
        observations, rewards, ends, infos = sb3.step([steps.pop(0)[3] for steps in expected])
        assert same(earlier, kept)
        for row, steps in enumerate(expected):
            if ends[row]:
                assert agree(steps.pop(0), infos[row]["terminal_observation"], rewards[row], True)
            if steps:
                reward = 0 if ends[row] else rewards[row]
                assert agree(steps[0], row_of(observations, row), reward, False)


@every_encoding
@pytest.mark.parametrize("games", [None, 3])
def test_what_a_single_seat_env_has_handed_out_never_changes(encoding, games):
    name = logikato.env_id("logofix", encoding)
    env = gymnasium.make_vec(name, games) if games else gymnasium.make(name)
    observation, info = env.reset(seed=SEED)
    shown = {"observation": observation, "info": info}
    snapshot = pickle.dumps(shown)
    env.step(info["action_mask"].argmax(axis=-1))
    env.reset()
    assert pickle.dumps(shown) == snapshot


def test_an_aligned_observation_is_one_box_of_floats():
    space = gymnasium.make("logikato:logikato/UnikatoAligned-v0").observation_space
    assert isinstance(space, gymnasium.spaces.Box) and space.dtype == np.float32
    assert logikato.env_id("unikato-3p", "tokens") == "logikato/Unikato3PTokens-v0"
    with pytest.raises(LogikatoError, match="'alinged'; the nearest is 'aligned'"):
        logikato.make("unikato", encoding="alinged")


@pytest.mark.parametrize("encoding", ["aligned", "tokens"])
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
        assert same(twin.last()[0], before)
        action = int(before["action_mask"].argmax())
        twin.step(action), other.step([action, other.masks[1].argmax()])
        assert same(twin.last()[0]["observation"], row_of(other.observations, 0))
    assert same(env.last()[0], before) and np.array_equal(engine.masks[0], before["action_mask"])


def test_an_encoding_takes_no_action_that_the_rules_forbid():
    env, encoding = logikato.make("unikato"), load_encoding("unikato", "aligned")
    env.reset(seed=0)
    seen = env.last()[0]
    encoded = encoding.encode(seen["observation"][None], np.ones((1, env.game.num_actions)))
    assert sorted(encoded.numbers[encoded.masks != 0]) == list(seen["action_mask"].nonzero()[0])
