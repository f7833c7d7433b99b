"""`train`, `exploit`, and the scoring policy."""

import functools
import json

import logikato
import numpy as np
import pytest
import torch
from logikato import LogikatoError
from logikato.agents.learned import LearnedAgent
from logikato.agents.networks.scoring import position_value
from logikato.agents.weight_files import Weights, read_weights
from logikato.encoding import load_game
from logikato.engine import Engine
from logikato.engine.unchecked import UncheckedEngine
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import estimate
from logikato.games import GameSpec, game_spec
from logikato.rules.chance import FIRST_EVALUATION_SEED
from logikato.training import ActionScoringPolicy, RelationalPolicy, SingleSeatVecEnv, resume, train
from logikato.training.runs.exploit import exploit
from logikato.training.sweep import sweep
from logikato.training.tensors import tensors_of
from sb3_contrib import MaskablePPO
from tiny_runs import command, tiny
from torch import nn


def policy_model(config, **options):
    env = SingleSeatVecEnv(config, 8)
    return MaskablePPO(ActionScoringPolicy, env, **options)


@pytest.mark.parametrize(
    "config", ["unikato-points", "unikato-solo", "logofix-together", "logofix-unseen"]
)
def test_each_kind_of_config_trains_into_a_whole_run_folder(config, tmp_path):
    progress = train(tiny(config), tmp_path, steps=1.28e2, seed=3)
    assert progress.steps == 128
    files = {
        "run.json",
        "config.yaml",
        "checkpoint.zip",
        "weights.safetensors",
        "curve.png",
        "curve.csv",
    }
    assert files <= {path.name for path in tmp_path.iterdir()}
    assert list((tmp_path / "tensorboard").glob("events.*"))
    assert json.loads((tmp_path / "run.json").read_text())["versions"]["torch"]
    assert logikato.load_config(tmp_path / "config.yaml") == tiny(config)
    seeds = evaluation_seeds(3)
    by_weights = score_per_deal(config, tmp_path, "random", seeds)
    assert by_weights.shape == (3,) and np.isfinite(by_weights).all()


@pytest.mark.parametrize("config", ["unikato", "logofix-vote", "logofix-together"])
def test_the_compiled_network_is_the_torch_one(config):
    policy = policy_model(config, seed=0).policy
    for name, weight in policy.network.weights.items():
        weight.data[name in ("context", "item") :].normal_(0, 0.3)
    weights = Weights(tensors_of(policy), {"encoding": policy.features.encoding})
    agent = LearnedAgent(load_game(config), 0, weights)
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
        positions = agent.policy.features.describe(seen["observation"]).positions
        ours = [position_value(agent.policy.network, position) for position in positions]
        assert ours == pytest.approx(values[:, 0].tolist(), abs=1e-3)


def test_self_play_learns_and_stays_off_the_evaluation_deals(tmp_path, monkeypatch):
    dealt, start = [], UncheckedEngine.start

    def spy(engine, rows, seeds):
        dealt.extend(seeds if len(engine.arrays.states) == 128 else [])
        start(engine, rows, seeds)

    monkeypatch.setattr(UncheckedEngine, "start", spy)
    config = tiny(envs=128, batch_size=128, width=16, learning_rate=0.01, pool_every=4)
    train(config, tmp_path, steps=20_000)
    assert len(dealt) > 200 and max(dealt) < FIRST_EVALUATION_SEED
    assert estimate(score_per_deal(config, tmp_path, "random", evaluation_seeds(50))).low > 0.7


def test_the_same_seed_gives_the_same_weights(tmp_path):
    def weights(name, seed, cores=2):
        train(tiny(envs=300, batch_size=512, cores=cores), tmp_path / name, steps=900, seed=seed)
        return read_weights(tmp_path / name / "weights.safetensors")[0]["hidden"]

    first = weights("first", seed=1)
    assert (first == weights("one core", seed=1, cores=1)).all()
    assert (first != weights("other seed", seed=2)).any()


def test_a_last_batch_of_one_move_does_not_spoil_the_weights(tmp_path):
    train(tiny("unikato", envs=5, rollout=5, batch_size=8), tmp_path, steps=25)
    assert np.isfinite(read_weights(tmp_path / "weights.safetensors")[0]["hidden"]).all()


def test_a_run_is_never_overwritten_and_bad_input_leaves_no_folder(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(LogikatoError, match="never overwritten"):
        train(tiny("unikato"), tmp_path, steps=10)
    with pytest.raises(LogikatoError, match="nearest is 'greedy'"):
        train(tiny("unikato", opponent="gredy"), tmp_path / "run", steps=10)
    with pytest.raises(LogikatoError, match="minutes=-1 is out of range"):
        train(tiny("unikato"), tmp_path / "run", minutes=-1)
    with pytest.raises(LogikatoError, match="there is no run in"):
        resume(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_the_checkpoint_is_an_sb3_model_that_plays_like_the_weights(tmp_path):
    train(tiny("unikato"), tmp_path, steps=64)
    engine = Engine("unikato", 50, seed=0)
    seen = {"observation": engine.observations.copy(), "action_mask": engine.masks.copy()}
    expected = logikato.make_agent(tmp_path, "unikato").act_batch(seen).tolist()
    model = MaskablePPO.load(tmp_path / "checkpoint.zip")
    assert model.predict(seen, deterministic=True)[0].tolist() == expected
    agent = logikato.make_agent(tmp_path / "checkpoint.zip", "unikato")
    assert agent.act_batch(seen).tolist() == expected


@pytest.mark.parametrize("arch", [[24, 24], {"pi": [24, 24], "vf": [24, 24]}])
def test_net_arch_sets_the_width_and_survives_saving(tmp_path, arch):
    model = policy_model("unikato", policy_kwargs={"net_arch": arch, "activation_fn": nn.ReLU})
    model.save(tmp_path / "model.zip")
    model.policy.save(tmp_path / "policy.pth")
    loaded = MaskablePPO.load(tmp_path / "model.zip").policy
    for policy in (model.policy, loaded, ActionScoringPolicy.load(tmp_path / "policy.pth")):
        assert policy.network.weights["hidden"].shape == (24, 24)


def test_a_zip_whose_net_arch_was_once_ignored_loads_with_its_own_width(tmp_path):
    model = policy_model("unikato")
    model.policy_kwargs = {"net_arch": [256, 256]}
    model.save(tmp_path / "model.zip")
    loaded = MaskablePPO.load(tmp_path / "model.zip").policy.network.weights["hidden"]
    assert torch.equal(loaded, model.policy.network.weights["hidden"])


@pytest.mark.parametrize(
    "keywords",
    [
        {"net_arch": [64]},
        {"net_arch": []},
        {"net_arch": [64, 32]},
        {"net_arch": {"pi": [64, 64], "vf": [32, 32]}},
        {"net_arch": [64, 64], "width": 32},
        {"activation_fn": nn.Tanh},
        {"ortho_init": False},
        {"features_extractor_class": nn.Flatten},
        {"features_extractor_kwargs": {"features_dim": 8}},
    ],
    ids=str,
)
def test_keywords_for_another_network_are_refused(keywords):
    with pytest.raises(LogikatoError, match=f"{next(iter(keywords))}=.*cannot take effect.*width"):
        policy_model("unikato", policy_kwargs=keywords)


def test_a_game_without_features_is_named_before_any_folder_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(type(game_spec("logofix")), "features", GameSpec.features)
    for start in (train, sweep, functools.partial(exploit, "random")):
        with pytest.raises(LogikatoError, match="lacks `features`"):
            start(tiny(), tmp_path / "run", steps=10)
    assert not list(tmp_path.iterdir())


def test_our_policies_refuse_another_config_or_encoding():
    env = SingleSeatVecEnv("unikato", 2)
    with pytest.raises(LogikatoError, match="not those of unikato with encoding='tokens'"):
        MaskablePPO(RelationalPolicy, env)
    with pytest.raises(LogikatoError, match="not those of logofix"):
        MaskablePPO(ActionScoringPolicy, env, policy_kwargs={"config": "logofix"})


def test_exploit_finds_what_beats_random(tmp_path):
    config = tiny(envs=128, batch_size=128, width=16, learning_rate=0.01)
    result = exploit("random", config, tmp_path, steps=10_000, deals=50)
    assert result.lower_bound == pytest.approx(result.score.low - 0.5)
    assert result.lower_bound > 0.2
    assert exploit("random", config, tmp_path, deals=50, resume=True) == result
    with pytest.raises(LogikatoError, match="holds a run with opponent=random"):
        exploit("greedy", config, tmp_path, resume=True)
    with pytest.raises(LogikatoError, match="no rival"):
        exploit("random", "logofix-solo", tmp_path / "solo")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("train unikatto", "the nearest is 'unikato'"),
        ("train unikato --set players=9", "the nearest valid value is 4"),
        ("train unikato --set entropi=1", "the nearest is 'training.entropy'"),
        ("train unikato --set curve_opponents=gredy", "the nearest is 'greedy'"),
        ("train logofix-solo --set curve_opponents=greedy", "has no rival"),
        ("train", "name a config"),
    ],
)
def test_the_command_names_what_is_wrong_and_leaves_no_folder(
    tmp_path, monkeypatch, words, message
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(LogikatoError, match=message):
        command(*words.split())
    assert not list(tmp_path.iterdir())


def test_list_shows_every_config_and_agent():
    listing = command("list").stdout
    for word in (*logikato.config_names(), "logikato/LogoFixSolo-v0", "hoarder", "optimal"):
        assert word in listing
