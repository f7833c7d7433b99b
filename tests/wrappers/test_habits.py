"""What users of SB3 and Gymnasium do without thinking about it."""

import gymnasium
import logikato
import numpy as np
import pytest
from logikato import LogikatoError
from logikato.training import SingleSeatVecEnv
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

ALIGNED = "logikato:logikato/LogoFixDuelAligned-v0"
SOLO = logikato.env_id("logofix-solo")


def first_legal(envs):
    return np.stack(envs.env_method("action_masks")).argmax(axis=1)


def counting(calls):
    def opponent(observation):
        calls.append(observation["observation"].dtype)
        return int(observation["action_mask"].argmax())

    return opponent


@pytest.mark.parametrize(
    "make",
    [
        lambda: make_vec_env(ALIGNED, 2),
        lambda: SingleSeatVecEnv("logofix-duel", 2, encoding="aligned"),
    ],
)
def test_the_opponent_changes_under_way_and_infos_tell_seat_and_success(make):
    envs, calls, outcomes = VecNormalize(make(), norm_reward=False), [], []
    envs.seed(0), envs.reset()
    envs.env_method("set_opponent", counting(calls))
    for _ in range(150):
        seats = envs.get_attr("seat")
        _, rewards, dones, infos = envs.step(first_legal(envs))
        assert [info["seat"] for info in infos] == seats
        for row in np.flatnonzero(dones):
            assert infos[row]["is_success"] == (rewards[row] > 0)
            outcomes.append(infos[row]["is_success"])
    assert set(outcomes) == {True, False}
    assert set(calls) == {np.dtype("float32")}


def test_an_opponent_that_is_set_through_make_vec_env_plays_from_the_next_game():
    envs = make_vec_env(ALIGNED, 1)
    envs.set_attr("opponent", "halving")
    envs.reset()
    assert envs.envs[0].unwrapped.opponent == "halving"


def test_set_attr_takes_effect_or_is_refused():
    envs, calls = SingleSeatVecEnv("unikato", 2), []
    envs.reset()
    opponent = counting(calls)
    envs.set_attr("opponent", opponent)
    for _ in range(20):
        envs.step(first_legal(envs))
    assert calls
    for name in ("seat", "rack_size", "on_illegal", "shaping", "render_mode"):
        with pytest.raises(LogikatoError, match=name):
            envs.set_attr(name, 1)
    with pytest.raises(LogikatoError, match="nobody"):
        envs.set_attr("opponent", "nobody")
    assert envs.get_attr("opponent") == [opponent] * 2


@pytest.mark.parametrize("config", ["logofix-solo", "logofix-intro"])
def test_success_without_rivals(config):
    env = gymnasium.make(logikato.env_id(config), opponent="greedy")
    agent, seen, over = logikato.make_agent("greedy", env), env.reset(seed=0)[0], False
    while not over:
        seen, _, over, _, info = env.step(agent.act(seen))
        assert info["is_success"] == over
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="forfeited"):
        assert not env.step(-1)[4]["is_success"]


@pytest.mark.skipif(not hasattr(gymnasium.vector, "AutoresetMode"), reason="Gymnasium 1.0")
@pytest.mark.parametrize("limit", [None, 3])
@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
def test_autoreset_and_time_limits_are_those_of_gymnasiums_own_vector_env(mode, limit):
    mode, name = gymnasium.vector.AutoresetMode(mode), logikato.env_id("logofix-solo", "aligned")
    ours = gymnasium.make_vec(name, 3, autoreset_mode=mode, max_episode_steps=limit)
    makers = [lambda: gymnasium.make(name, max_episode_steps=limit)] * 3
    theirs = gymnasium.vector.SyncVectorEnv(makers, autoreset_mode=mode)
    assert ours.metadata["autoreset_mode"] == mode
    theirs.reset(seed=0)
    infos, ends = ours.reset(seed=0)[1], 0
    for _ in range(25):
        actions = infos["action_mask"].argmax(axis=1)
        (*got, infos), (*wanted, their_infos) = ours.step(actions), theirs.step(actions)
        assert all(np.array_equal(*pair) for pair in zip(got, wanted, strict=True))
        assert infos.keys() == their_infos.keys()
        ended = got[2] | got[3]
        ends += ended.sum()
        for row in np.flatnonzero(infos.get("_final_obs", ())):
            assert np.array_equal(infos["final_obs"][row], their_infos["final_obs"][row])
            assert infos["final_info"]["is_success"][row] == got[2][row]
        if mode.value == "Disabled" and ended.any():
            seen, infos = ours.reset(options={"reset_mask": ended})
            assert np.array_equal(seen, theirs.reset(options={"reset_mask": ended})[0])
    assert ends > 5


def test_sb3s_env_renders_in_every_mode(capsys, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    shown = {}
    for mode in ("ansi", "rgb_array", "human"):
        envs = SingleSeatVecEnv("unikato", 2, render_mode=mode)
        envs.reset()
        shown[mode] = envs.render()
        envs.close()
    assert shown["ansi"].count("Unikato") == 2 and shown["rgb_array"].ndim == 3
    assert shown["human"] is None and capsys.readouterr().out.count("Unikato") == 1


def test_a_notebook_shows_envs_and_positions():
    env, one_seat = logikato.make("unikato"), gymnasium.make(SOLO)
    env.reset(seed=0), one_seat.reset(seed=0)
    for thing in (env, env.position, one_seat.unwrapped):
        bundle = thing._repr_mimebundle_(include=None, exclude=None)
        assert bundle["image/png"].startswith(b"\x89PNG") and "\n" in bundle["text/plain"]


def test_sb3s_evaluation_finds_the_masks():
    class Model:
        def predict(self, observation, action_masks, **_):
            assert np.array_equal(action_masks, observation["action_mask"])
            return action_masks.argmax(axis=1), None

    envs = SingleSeatVecEnv("logofix-duel", 2, on_illegal="raise")
    envs.seed(0)
    assert len(evaluate_policy(Model(), envs, 2, return_episode_rewards=True)[0]) == 2


@pytest.mark.parametrize("encoding", ["packed", "aligned", "tokens"])
def test_a_reset_has_the_info_keys_of_a_step(encoding):
    env = gymnasium.make(logikato.env_id("unikato", encoding))
    info = env.reset(seed=0)[1]
    assert info.keys() == env.step(info["action_mask"].argmax())[4].keys()
    assert info["is_success"] is False


@pytest.mark.parametrize(
    "make",
    [
        lambda: make_vec_env(SOLO, 2),
        lambda: SingleSeatVecEnv("unikato", 2),
        lambda: SingleSeatVecEnv("unikato", 2, encoding="tokens"),
    ],
)
def test_normalising_integers_for_training_is_refused(make):
    envs = make()
    VecNormalize(envs, norm_obs=False).reset()
    VecNormalize(envs, training=False).reset()
    with pytest.raises(LogikatoError, match="aligned"):
        VecNormalize(envs).reset()
