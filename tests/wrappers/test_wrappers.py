"""Features, shaping, and the ways in for algorithms without masks."""

import gymnasium
import logikato
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from logikato import LogikatoError
from logikato.training.vec_env import SingleSeatVecEnv
from logikato.wrappers import ActionFeatures, BestLegalAction, FlatObservation, ShapedReward
from variants import KINDS, any_legal

every_config = pytest.mark.parametrize("config", KINDS)


def make(config, **options):
    return gymnasium.make(logikato.env_id(config), **{"on_illegal": "raise"} | options)


def episode(env, seed):
    """(observation, reward, info) after the reset and after each random step."""
    (seen, info), luck, over = env.reset(seed=seed), np.random.default_rng(seed), False
    steps = [(seen, 0.0, info)]
    while not over:
        seen, reward, over, _, info = env.step(any_legal(info, luck))
        steps.append((seen, reward, info))
    return steps


@every_config
def test_action_features_describe_exactly_the_legal_actions(config):
    env = ActionFeatures(make(config))
    for seen, *_ in episode(env, 0):
        assert env.observation_space.contains(seen)
        assert np.array_equal(seen["action_features"].any(axis=1), seen["action_mask"])


@every_config
def test_shaping_adds_only_the_first_potential_to_a_return(config):
    env = ShapedReward(make(config), weight=2.0, gamma=0.9)
    (first, *_), *steps = episode(env, 0)
    added = [reward - info["game_reward"] for _, reward, info in steps]
    potential = ActionFeatures(env).features.potentials(first["observation"][None])[0]
    assert np.dot(added, 0.9 ** np.arange(len(added))) == pytest.approx(-2 * potential, abs=1e-9)


def test_the_vec_env_shapes_like_the_wrapper_and_reports_the_games_own_return():
    single, many = (
        ShapedReward(make("logofix-solo")),
        SingleSeatVecEnv("logofix-solo", 1, shaping=1),
    )
    many.seed(3)
    many.reset()
    for seed in (3, None):
        (seen, _), over, own = single.reset(seed=seed), False, 0.0
        while not over:
            action = seen["action_mask"].argmax()
            seen, reward, over, _, info = single.step(action)
            _, rewards, _, infos = many.step([action])
            own += info["game_reward"]
            assert rewards[0] == pytest.approx(reward, abs=1e-6) and reward != info["game_reward"]
        assert infos[0]["episode"]["r"] == own


@every_config
def test_scores_on_flat_observations_play_the_best_legal_action(config):
    env, twin = FlatObservation(BestLegalAction(make(config))), make(config)
    env.action_space.seed(0)
    (flat, _), (seen, _), over = env.reset(seed=0), twin.reset(seed=0), False
    while not over:
        assert env.observation_space.contains(flat)
        assert np.array_equal(flat[-len(seen["action_mask"]) :], seen["action_mask"])
        scores = env.action_space.sample()
        flat, _, over, _, _ = env.step(scores)
        seen = twin.step(np.where(seen["action_mask"], scores, -2).argmax())[0]


@pytest.mark.filterwarnings("error", "ignore:.*different from the unwrapped")
@pytest.mark.parametrize("wrap", [ActionFeatures, BestLegalAction, FlatObservation, ShapedReward])
def test_wrapped_envs_pass_gymnasiums_checker(wrap):
    check_env(wrap(make("logofix-duel", on_illegal="random")), skip_render_check=True)


def test_wrappers_serve_an_encoding_or_refuse_it():
    env = gymnasium.make(logikato.env_id("unikato", "aligned"))
    for wrapper in (ActionFeatures, FlatObservation):
        with pytest.raises(LogikatoError, match="needs the packed encoding"):
            wrapper(env)
    shaped = ShapedReward(env)
    info = shaped.reset(seed=0)[1]
    assert shaped.step(info["action_mask"].argmax())[1] != 0
