import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import gymnasium
import logikato
import numpy as np
import pytest
import torch
from logikato import LogikatoError
from logikato.agents.learned import LearnedAgent
from logikato.agents.network import Network, position_value
from logikato.agents.weight_files import read_weights
from logikato.configs import Training
from logikato.encoding import load_game
from logikato.engine import Engine
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import estimate
from logikato.rules.chance import FIRST_EVALUATION_SEED
from logikato.training import ActionScoringPolicy, SingleSeatVecEnv, curve, resume, train
from logikato.training.exploit import exploit
from logikato.training.self_play import Opponents
from logikato.wrappers import BestLegalAction, FlatObservation
from sb3_contrib import MaskablePPO
from stable_baselines3 import DQN, PPO

SMALL = {"envs": 32, "rollout": 8, "batch_size": 128, "threads": 1, "width": 16, "pool_every": 1}
COMMAND = [sys.executable, "-m", "logikato.cli"]


@pytest.fixture(autouse=True)
def short_curves(monkeypatch):
    monkeypatch.setattr(curve, "_GAMES", 6)
    monkeypatch.setattr("logikato.training.trainer._CURVE_POINTS", 1)


def small(config, **overrides):
    return logikato.load_config(config, **SMALL | overrides)


def policy_model(config, **options):
    env = SingleSeatVecEnv(config, 8)
    return MaskablePPO(ActionScoringPolicy, env, **options)


@pytest.mark.parametrize("config", logikato.config_names())
def test_every_config_trains_into_a_whole_run_folder(config, tmp_path):
    progress = train(small(config), tmp_path, steps=512, seed=3)
    assert progress.steps == 512
    files = {"run.json", "config.yaml", "checkpoint.zip", "weights.safetensors", "curve.png"}
    assert files <= {path.name for path in tmp_path.iterdir()}
    assert list((tmp_path / "tensorboard").glob("events.*"))
    assert json.loads((tmp_path / "run.json").read_text())["versions"]["torch"]
    assert logikato.load_config(tmp_path / "config.yaml") == small(config)
    seeds = evaluation_seeds(3)
    by_weights = score_per_deal(config, tmp_path, "random", seeds)
    assert by_weights.shape == (3,) and np.isfinite(by_weights).all()


@pytest.mark.parametrize("config", ["unikato", "logofix-vote", "logofix-together"])
def test_the_compiled_network_is_the_torch_one(config):
    policy = policy_model(config, seed=0).policy
    for name, weight in policy.network.weights.items():
        weight.data[name in ("context", "item") :].normal_(0, 0.3)
    agent = LearnedAgent(load_game(config), 0, Network.of(policy.network.tensors()))
    engine = Engine(config, 12, seed=0)
    for _ in range(12):
        engine.step(engine.random_actions())
        seen = {"observation": engine.observations.copy(), "action_mask": engine.masks.copy()}
        tensors = policy.obs_to_tensor(seen)[0]
        with torch.no_grad():
            expected = policy.get_distribution(tensors).distribution.probs.numpy()
            actions, values, sampled = policy(tensors)
            _, chosen, entropy = policy.evaluate_actions(tensors, actions)
        rows = [{key: seen[key][row] for key in seen} for row in range(12)]
        assert np.array([agent.probabilities(row) for row in rows]) == pytest.approx(
            expected, abs=1e-4
        )
        assert chosen.exp().numpy() == pytest.approx(expected[range(12), actions], abs=1e-4)
        assert sampled.numpy() == pytest.approx(chosen.numpy())
        assert entropy.numpy() == pytest.approx(
            -(expected * np.log(expected + 1e-30)).sum(1), abs=1e-3
        )
        positions = agent.features.describe(seen["observation"]).positions
        ours = [position_value(agent.network, position) for position in positions]
        assert ours == pytest.approx(values[:, 0].tolist(), abs=1e-3)


def test_self_play_learns_and_stays_off_the_evaluation_deals(tmp_path, monkeypatch):
    dealt, start = [], Engine.start

    def spy(engine, rows, seeds):
        dealt.extend(seeds if engine.num_games == 128 else [])
        start(engine, rows, seeds)

    monkeypatch.setattr(Engine, "start", spy)
    train(small("unikato", envs=128, width=32, learning_rate=0.01), tmp_path, steps=50_000)
    assert len(dealt) > 500 and max(dealt) < FIRST_EVALUATION_SEED
    assert estimate(score_per_deal("unikato", tmp_path, "greedy", evaluation_seeds(100))).low > 0.5


def test_the_same_seed_gives_the_same_weights(tmp_path):
    def weights(name, seed):
        train(small("unikato"), tmp_path / name, steps=512, seed=seed)
        return read_weights(tmp_path / name / "weights.safetensors")[0]["hidden"]

    assert (weights("a", 1) == weights("b", 1)).all()
    assert (weights("c", 2) != weights("d", 1)).any()


def test_a_last_batch_of_one_move_does_not_spoil_the_weights(tmp_path):
    train(small("unikato", envs=5, rollout=5, batch_size=8), tmp_path, steps=25)
    assert np.isfinite(read_weights(tmp_path / "weights.safetensors")[0]["hidden"]).all()


def test_a_game_without_rivals_is_scored_once():
    def opponents(config):
        return list(curve.scores_by_opponent(load_game(config), "random", evaluation_seeds(1)))

    assert opponents("logofix-solo") == [curve.ALONE]
    assert opponents("logofix") == ["random", "halving", "greedy"]


def test_the_pool_holds_earlier_policies_and_one_agent_the_current():
    game, tensors = load_game("unikato"), policy_model("unikato").policy.network.tensors()
    opponents = Opponents(game, Training(pool_size=3, pool_every=2), tensors, seed=0)
    met = set()
    for update in range(40):
        opponents.update(tensors | {"value_bias": np.array([update])}, update)
        current, earlier = (agent.network.value_bias[0] for agent in opponents.agents)
        assert current == update and earlier % 2 == 0 and len(opponents.pool) <= 3
        met.add(update - earlier)
    assert max(met) >= 4


def test_a_run_is_never_overwritten_and_bad_input_leaves_no_folder(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(LogikatoError, match="never overwritten"):
        train(small("unikato"), tmp_path, steps=10)
    with pytest.raises(LogikatoError, match="nearest is 'greedy'"):
        train(small("unikato", opponent="gredy"), tmp_path / "run", steps=10)
    with pytest.raises(LogikatoError, match="minutes=-1 is out of range"):
        train(small("unikato"), tmp_path / "run", minutes=-1)
    with pytest.raises(LogikatoError, match="no run to resume"):
        resume(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_resume_goes_on_after_the_process_is_stopped(tmp_path, stop):
    train(small("logofix-duel"), tmp_path, steps=512)
    before = (tmp_path / "progress.json").stat().st_mtime_ns
    command = [*COMMAND, "train", "--resume", "--out", str(tmp_path), "--minutes", "60"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            while (tmp_path / "progress.json").stat().st_mtime_ns == before:
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.1)
            with pytest.raises(LogikatoError, match="another process"):
                resume(tmp_path)
            time.sleep(0.5)
            process.send_signal(stop)
            assert "Traceback" not in process.communicate(timeout=120)[1]
        finally:
            process.kill()
    assert process.returncode != 0
    saved, reports = json.loads((tmp_path / "progress.json").read_text())["steps"], []
    resume(tmp_path, steps=saved + 256, report=lambda _, progress: reports.append(progress.steps))
    assert saved >= 512 and reports == [saved, saved + 256]


def test_a_stored_run_of_format_1_plays_and_resumes(tmp_path):
    run = shutil.copytree(Path(__file__).parents[1] / "data" / "run-v1", tmp_path / "run")
    before = read_weights(run / "weights.safetensors")[0]["hidden"]
    assert len(score_per_deal("unikato", run, "random", evaluation_seeds(2))) == 2
    assert resume(run, steps=768).updates == 3
    after = read_weights(run / "weights.safetensors")[0]["hidden"]
    assert 0 < np.abs(after - before).max() < 0.05
    (run / "checkpoint.zip").write_bytes((run / "checkpoint.zip").read_bytes()[:999])
    with pytest.raises(LogikatoError, match=r"checkpoint\.zip is damaged"):
        resume(run, steps=2000)


def test_the_checkpoint_is_an_sb3_model_that_plays_like_the_weights(tmp_path):
    train(small("unikato"), tmp_path, steps=512)
    engine = Engine("unikato", 50, seed=0)
    seen = {"observation": engine.observations.copy(), "action_mask": engine.masks.copy()}
    expected = logikato.make_agent(tmp_path, "unikato").act_batch(seen).tolist()
    model = MaskablePPO.load(tmp_path / "checkpoint.zip")
    assert model.predict(seen, deterministic=True)[0].tolist() == expected
    agent = logikato.make_agent(tmp_path / "checkpoint.zip", "unikato")
    assert agent.act_batch(seen).tolist() == expected


@pytest.mark.parametrize(
    "make",
    [
        lambda env: MaskablePPO(ActionScoringPolicy, env, n_steps=64),
        lambda env: MaskablePPO("MultiInputPolicy", env, n_steps=64),
        lambda env: PPO("MlpPolicy", BestLegalAction(FlatObservation(env)), n_steps=64),
        lambda env: DQN("MultiInputPolicy", env, buffer_size=200, learning_starts=32),
    ],
    ids=["scoring", "maskable", "ppo", "dqn"],
)
def test_users_own_models_train_and_play_as_agents(tmp_path, make):
    env = gymnasium.make("logikato:logikato/LogoFixSolo-v0", on_illegal="random")
    make(env).learn(64).save(tmp_path / "model.zip")
    scores = score_per_deal("logofix-solo", tmp_path / "model.zip", None, evaluation_seeds(5))
    assert (scores <= 0).all() and scores.min() < 0
    with pytest.raises(LogikatoError, match=r"model\.zip.*not those of unikato"):
        logikato.make_agent(tmp_path / "model.zip", "unikato")


def test_the_policy_refuses_another_envs_config():
    env = SingleSeatVecEnv("unikato", 2)
    with pytest.raises(LogikatoError, match="not those of logofix"):
        MaskablePPO(ActionScoringPolicy, env, policy_kwargs={"config": "logofix"})


def test_exploit_finds_what_beats_random(tmp_path):
    config = small("logofix-duel", envs=128, learning_rate=0.01)
    result = exploit("random", config, tmp_path, steps=8_000, deals=50)
    assert result.lower_bound == pytest.approx(result.score.low - 0.5)
    assert result.lower_bound > 0.2
    with pytest.raises(LogikatoError, match="no rival"):
        exploit("random", "logofix-solo", tmp_path / "solo")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "unikatto"], "the nearest is 'unikato'"),
        (["train", "unikato", "--set", "players=9"], "the nearest valid value is 4"),
        (["train", "unikato", "--set", "entropi=1"], "the nearest is 'training.entropy'"),
        (["train"], "name a config"),
    ],
)
def test_the_command_prints_one_message(tmp_path, arguments, message):
    run = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, cwd=tmp_path)
    assert run.returncode == 1 and message in run.stderr and run.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())


def test_resuming_a_finished_run_says_so(tmp_path):
    train(small("logofix-duel"), tmp_path, steps=256)
    run = subprocess.run([*COMMAND, "train", "--resume", tmp_path], capture_output=True, text=True)
    assert "has spent its budget" in run.stderr and "score against random" in run.stdout


def test_list_shows_every_config_and_agent():
    listing = subprocess.check_output([*COMMAND, "list"], text=True)
    for word in (*logikato.config_names(), "logikato/LogoFixSolo-v0", "hoarder", "optimal"):
        assert word in listing
