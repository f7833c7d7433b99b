"""Curves and self-play for any SB3 algorithm."""

import time

import gymnasium
import numpy as np
import pytest
from logikato import LogikatoError
from logikato.agents import League
from logikato.encoding import Position
from logikato.evaluation.matches import LAST_DEAL_SET, evaluation_seeds, score_per_deal
from logikato.evaluation.runs import recorder
from logikato.evaluation.runs.curves import read_curve_file, read_curves
from logikato.training import CurveCallback, SelfPlayCallback, SingleSeatVecEnv, train
from PIL import Image
from sb3_contrib import MaskablePPO, RecurrentPPO
from stable_baselines3 import DQN
from stable_baselines3.common.vec_env import DummyVecEnv
from tiny_runs import tiny


@pytest.fixture(autouse=True)
def _small_sample(monkeypatch):
    monkeypatch.setattr("logikato.training.sb3_models.evidence._SAMPLE_STEPS", 16)


def duel(**options):
    return SingleSeatVecEnv("logofix-duel", 4, encoding="aligned", on_illegal="random", **options)


def masked(env):
    return MaskablePPO("MlpPolicy", env, n_steps=8, batch_size=32, n_epochs=1, seed=5)


def unmasked(env):
    return DQN("MlpPolicy", env, buffer_size=200, train_freq=8, seed=5)


@pytest.mark.parametrize("algorithm", [masked, unmasked])
def test_a_callback_writes_the_curve_of_any_algorithm(tmp_path, algorithm):
    path = tmp_path / "curve.csv"
    callback = CurveCallback(path, method="mine", points=3, games=2, opponents="greedy")
    model = algorithm(duel()).learn(128, callback)
    model.learn(64, callback, reset_num_timesteps=False)
    rows = read_curve_file(path)
    assert [row.steps for row in rows] == [0, 32, 128, 192]
    assert [row.minutes for row in rows] == sorted({row.minutes for row in rows})
    assert {(row.method, row.seed, row.opponent) for row in rows} == {("mine", 5, "greedy")}
    with pytest.raises(LogikatoError, match="reset_num_timesteps=False"):
        model.learn(64, callback)
    with pytest.raises(LogikatoError, match="exists"):
        model.learn(64, CurveCallback(path))


def test_the_curve_is_that_of_the_model_at_each_point(tmp_path):
    def score(model):
        seeds = evaluation_seeds(10, LAST_DEAL_SET)
        return score_per_deal("logofix-duel", model, "random", seeds).mean()

    model = MaskablePPO("MlpPolicy", duel(), n_steps=64, learning_rate=0.02, seed=5)
    untrained = score(model)
    model.learn(256, CurveCallback(tmp_path / "curve.csv", points=2, games=20, opponents="random"))
    first, last = read_curve_file(tmp_path / "curve.csv")
    assert first.score == untrained != last.score == score(model)


def test_the_callback_stops_training_after_its_minutes(tmp_path, monkeypatch):
    model = masked(duel())
    monkeypatch.setitem(recorder.CLOCKS, "cpu", lambda: 0.6 * model.num_timesteps)
    options = {"minutes": 1, "clock": "cpu", "games": 2, "opponents": "random"}
    model.learn(10**9, CurveCallback(tmp_path / "curve.csv", **options))
    assert model.num_timesteps == 100
    assert read_curve_file(tmp_path / "curve.csv")[-1].minutes == pytest.approx(1)


@pytest.mark.parametrize("policy", ["scoring", "mlp"])
def test_a_run_draws_its_curve_and_does_not_book_it_as_training(tmp_path, monkeypatch, policy):
    play = recorder.score_per_deal
    hours_played = []

    def play_for_an_hour(*arguments):
        hours_played.append(1)
        return play(*arguments)

    monkeypatch.setattr(recorder, "score_per_deal", play_for_an_hour)
    for name in recorder.CLOCKS:
        monkeypatch.setitem(recorder.CLOCKS, name, lambda: time.time() + 3600 * len(hours_played))
    progress = train(tiny(curve_points=3), tmp_path, steps=256, minutes=30, policy=policy)
    assert [point["steps"] for point in progress.curve] == [0, 64, 256]
    assert max(progress.seconds, progress.cpu_seconds, 60 * progress.curve[-1]["minutes"]) < 1800
    assert read_curves(str(tmp_path)) == {str(tmp_path): read_curve_file(tmp_path / "curve.csv")}
    with Image.open(tmp_path / "curve.png") as picture:
        assert picture.width > 500


def recurrent(env):
    sizes = {"net_arch": [], "lstm_hidden_size": 4}
    return RecurrentPPO(
        "MlpLstmPolicy", env, n_steps=8, batch_size=32, n_epochs=1, policy_kwargs=sizes
    )


@pytest.mark.parametrize("algorithm", [masked, unmasked, recurrent])
def test_a_callback_gives_any_algorithm_self_play(algorithm):
    league = League(["random"])
    model = algorithm(duel(opponent=league, rounds=1)).learn(32, SelfPlayCallback(every=96))
    observation = Position(model.env.game, 0).observe(0)
    first_copy = league.members[1].agent.probabilities(observation)
    model.learn(160, SelfPlayCallback(every=96), reset_num_timesteps=False)
    assert list(league.scores()) == ["random", "step 0", "step 32", "step 128"]
    assert sum(member.standing.games for member in league.members[1:]) > 0
    assert np.array_equal(league.members[1].agent.probabilities(observation), first_copy)


def test_self_play_reaches_every_single_env_and_needs_a_league():
    name = "logikato:logikato/LogoFixDuelAligned-v0"
    envs = DummyVecEnv([lambda: gymnasium.make(name, opponent="ladder")] * 4)
    masked(envs).learn(1, SelfPlayCallback())
    assert all("step 0" in league.scores() for league in envs.get_attr("league"))
    with pytest.raises(LogikatoError, match="has no league"):
        masked(duel()).learn(1, SelfPlayCallback())
