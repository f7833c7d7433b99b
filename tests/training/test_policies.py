"""Any policy in the one trainer: warm starts, controls, and weights without torch."""

import shutil
import subprocess
import sys

import gymnasium
import logikato
import numpy as np
import pytest
import torch
from logikato import LogikatoError, load_config
from logikato.agents.weight_files import WEIGHTS_FILE, read_weights
from logikato.encoding import load_game
from logikato.engine import Engine
from logikato.training import RelationalPolicy, SingleSeatVecEnv, convert, resume, train
from logikato.training.runs.design import design_of
from logikato.training.runs.exploit import exploit
from logikato.training.runs.warm_start import with_settled_design
from logikato.wrappers import FlatObservation
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.callbacks import BaseCallback, CheckpointCallback
from stable_baselines3.common.logger import configure
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecNormalize
from tiny_runs import command, tiny
from torch import nn


class Doubling(MaskableActorCriticPolicy):
    def _get_action_dist_from_latent(self, latent_pi):
        return super()._get_action_dist_from_latent(2 * latent_pi)


def shares(agent, config="unikato"):
    """The agent's probabilities in some positions."""
    engine, agent = Engine(config, 12, seed=0), logikato.make_agent(agent, config)
    engine.play_randomly(engine.all_rows, engine.all_rows % (12 if "unikato" in config else 3))
    rows = zip(engine.observations, engine.masks, strict=True)
    seen = [{"observation": each, "action_mask": mask} for each, mask in rows if mask.any()]
    return np.array([agent.probabilities(each) for each in seen])


def assert_same_play(first, second, config="unikato"):
    assert shares(first, config) == pytest.approx(shares(second, config), abs=1e-4)


@pytest.mark.parametrize(
    ("config", "policy", "encoding", "network"),
    [
        ("unikato", "mlp", None, "layers"),
        ("logofix-duel", "mlp", "packed", "layers"),
        ("logofix-solo", "mlp", "tokens", "layers"),
        ("unikato", "relational", None, "relational"),
        ("logofix-vote", "relational", None, "relational"),
        ("logofix-duel", Doubling, None, "torch"),
        ("logofix-solo", f"{__name__}:Doubling", "packed", "torch"),
    ],
)
def test_any_policy_trains_resumes_and_plays(tmp_path, config, policy, encoding, network):
    options = tiny(config, learning_rate=0.02, width=64 if network == "torch" else 8)
    train(options, tmp_path, steps=64, policy=policy, encoding=encoding)
    before = shares(tmp_path, config)
    assert resume(tmp_path, steps=128).updates == 2
    assert not np.allclose(shares(tmp_path, config), before)
    assert read_weights(tmp_path / WEIGHTS_FILE).header["network"] == network
    assert_same_play(tmp_path, tmp_path / "checkpoint.zip", config)


def test_keywords_may_hold_classes_and_one_seed_gives_the_same_weights(tmp_path):
    keywords = {"net_arch": (7,), "activation_fn": nn.ELU, "optimizer_class": torch.optim.RMSprop}
    for name in "ab":
        train(
            tiny("unikato", width=64),
            tmp_path / name,
            steps=64,
            policy="mlp",
            policy_kwargs=keywords,
        )
        resume(tmp_path / name, steps=128)
    policy = MaskablePPO.load(tmp_path / "a" / "checkpoint.zip").policy
    assert policy.action_net.in_features == 7 and type(policy.optimizer) is torch.optim.RMSprop
    assert {state["step"].item() for state in policy.optimizer.state.values()} == {2}
    np.testing.assert_equal(*(read_weights(tmp_path / n / WEIGHTS_FILE).tensors for n in "ab"))
    assert_same_play(tmp_path / "a", tmp_path / "a" / "checkpoint.zip")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"policy": "mpl"}, "the nearest is 'mlp'"),
        ({"policy": "os:getcwd"}, "not a subclass of MaskableActorCriticPolicy"),
        ({"policy": "no_such_module:Policy"}, "cannot load no_such_module"),
        ({"encoding": "tokens"}, "reads the encoding packed, not tokens"),
        ({"policy": "mlp", "policy_kwargs": {"net_arc": [8]}}, "net_arc"),
        ({"policy": "mlp", "policy_kwargs": {"activation_fn": "os:abort"}}, "not a subclass"),
        (
            {"policy": "mlp", "policy_kwargs": {"activation_fn": lambda: 0}},
            "policy_kwargs.activation_fn=",
        ),
        ({"policy": "relational", "policy_kwargs": {"net_arch": [8]}}, "cannot take effect"),
        ({"init": "hoarder"}, "no trained network"),
        ({"init": "baseline", "policy": "mlp"}, "not the one to train"),
        ({"device": "cuda:99"}, "device=cuda:99 cannot be used"),
        ({"steps": 1000 / 3}, "steps=333.* is not valid"),
        ({"callback": "often"}, "not an SB3 callback"),
        ({"logger": ["cvs"]}, "the nearest is 'csv'"),
    ],
)
def test_bad_options_name_the_cause_and_leave_no_folder(tmp_path, options, message):
    with pytest.raises(LogikatoError, match=message):
        train(tiny("unikato", width=64), tmp_path / "run", **{"steps": 64} | options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["unikato-points", "logofix-hidden"])
@pytest.mark.parametrize(
    "options", [{"policy": Doubling}, {"policy": "mlp", "policy_kwargs": {"net_arch": [8]}}]
)
def test_a_shipped_configs_width_gives_way_to_a_network_of_ones_own(tmp_path, name, options):
    (tmp_path / "mine.yaml").write_text(f"base: {name}")
    for source in (name, load_config(name), tmp_path / "mine.yaml"):
        config = load_config(source, **options)
        assert "width" not in design_of(load_game(config), config.training).keywords
        for width in (32, 96, 128):  # These are the widths of shipped configs.
            with pytest.raises(LogikatoError, match=f"width={width} has no effect"):
                train(load_config(source, width=width, **options), tmp_path / "run")


@pytest.mark.parametrize("width", [32, 96, 128])
def test_a_width_that_the_user_gives_holds_beside_init(tmp_path, width):
    (tmp_path / "mine.yaml").write_text(f"base: unikato-points\nwidth: {width}")
    for config in (
        load_config("unikato-points", width=width, init="baseline"),
        load_config(tmp_path / "mine.yaml", init="baseline"),
        load_config(load_config("unikato", width=width), init="baseline"),
    ):
        assert with_settled_design(config).training.width == width


def test_a_shipped_configs_width_gives_way_to_that_of_init(tmp_path):
    train(tiny("logofix-hidden", width=8), tmp_path, steps=64, policy="mlp")
    assert with_settled_design(load_config("logofix-hidden", init=tmp_path)).training.width == 8


@pytest.mark.filterwarnings("ignore:.*other rules")
@pytest.mark.parametrize("policy", ["scoring", "relational"])
def test_a_run_starts_another_at_another_rack_and_table_size(tmp_path, policy):
    first, second = tmp_path / "first", tmp_path / "second"
    train(tiny("unikato", rack_size=4, learning_rate=0.02), first, steps=64, policy=policy)
    train(tiny("unikato-3p", width=64, learning_rate=1e-12), second, steps=64, init=first, seed=1)
    assert_same_play(first, second, "unikato-3p")
    shutil.rmtree(first)
    assert resume(second, steps=128).steps == 128


def test_a_wider_network_with_more_features_starts_as_the_old_one_plays(tmp_path):
    train(tiny("unikato", width=80, learning_rate=1e-12), tmp_path, steps=64, init="baseline-1")
    old, new = (
        logikato.make_agent(name, "unikato").policy.network for name in ("baseline-1", tmp_path)
    )
    assert np.greater(new.action_in.shape, old.action_in.shape).all()
    assert_same_play("baseline-1", tmp_path)


def test_exploit_takes_a_warm_start_and_resumes_it(tmp_path):
    options = {"deals": 2, "init": "baseline-1"}
    config = tiny("unikato", width=64)
    result = exploit("greedy", config, tmp_path, steps=64, **options)
    assert result.score.mean > 0.5
    assert exploit("greedy", config, tmp_path, resume=True, **options) == result


class Relatives(BaseFeaturesExtractor):
    """It fails on the -1 that the space allows, but that no position has."""

    def __init__(self, space):
        super().__init__(space, 81)

    def forward(self, tokens):
        return nn.functional.one_hot(tokens["tile_relatives"].long(), 81).float().mean((1, 2))


def test_a_policy_is_tried_on_real_positions():
    options = tiny("unikato", policy="mlp", policy_kwargs={"features_extractor_class": Relatives})
    game = logikato.encoding.load_game(options, encoding="tokens")
    design_of(game, game.config.training).try_out(game)
    other_game = logikato.encoding.load_game("logofix")
    with pytest.raises(LogikatoError, match=r"the policy .* raised KeyError"):
        design_of(other_game, game.config.training).try_out(other_game)


class Stopping(BaseCallback):
    ended = False

    def _on_step(self):
        self.logger.record("mine/steps", self.num_timesteps)
        return self.num_timesteps < 150

    def _on_training_end(self):
        self.ended = True


def test_callbacks_and_loggers_are_sb3s(tmp_path):
    callbacks = [Stopping(), CheckpointCallback(9, str(tmp_path / "zips"))]
    logger = configure(str(tmp_path / "log"), ["csv"])
    progress = train(
        tiny("unikato"), tmp_path / "run", steps=999, callback=callbacks, logger=logger
    )
    assert progress.steps == 128 and callbacks[0].ended and list(tmp_path.glob("zips/*.zip"))
    heading = (tmp_path / "log" / "progress.csv").read_text().splitlines()[0].split(",")
    assert {"mine/steps", "train/loss", "score/random"} <= set(heading)
    flags = ["--resume", str(tmp_path / "run"), "--callback", f"{__name__}:Stopping"]
    for _ in range(2):
        command("train", *flags, "--log", "csv")
    first, second = sorted(tmp_path.glob("run/logs/*.csv"))
    first.unlink()
    second.write_text("kept")
    command("train", *flags, "--log", "csv")
    assert second.read_text() == "kept"


@pytest.mark.parametrize("config", ["unikato", "logofix-together"])
@pytest.mark.parametrize("policy", ["scoring", "relational"])
def test_our_policies_keep_their_tensors_on_their_device(config, policy):
    """Torch's device `meta` holds no numbers, and refuses to mix with the CPU as a GPU does."""
    game = logikato.encoding.load_game(config, policy=policy)
    design = design_of(game, game.config.training)
    made, env = design.build(game), SingleSeatVecEnv(game, 3, encoding=design.encoding)
    seen = made.obs_to_tensor(env.reset())[0]
    actions, values, log_probs = made.to("meta")(seen, action_masks=env.action_masks())
    total = sum(each.sum() for each in made.evaluate_actions(seen, actions, env.action_masks()))
    assert {each.device.type for each in (actions, values, log_probs, total)} == {"meta"}


def aligned():
    return SingleSeatVecEnv("unikato", 4, encoding="aligned", on_illegal="random")


def flat():
    return FlatObservation(gymnasium.make("logikato:logikato/Unikato-v0"))


@pytest.mark.filterwarnings("ignore:illegal")
@pytest.mark.parametrize(
    "make",
    [
        lambda: MaskablePPO("MlpPolicy", flat(), n_steps=8, batch_size=8),
        lambda: MaskablePPO("MlpPolicy", VecNormalize(aligned(), clip_obs=2), n_steps=16),
        lambda: PPO("MlpPolicy", aligned(), n_steps=16, policy_kwargs={"activation_fn": nn.SiLU}),
        lambda: DQN("MlpPolicy", aligned(), buffer_size=99),
        lambda: MaskablePPO(
            RelationalPolicy, SingleSeatVecEnv("unikato", 4, encoding="tokens"), n_steps=16
        ),
    ],
)
def test_a_model_converts_to_weights_that_play_its_moves(tmp_path, make):
    model = make().learn(8)
    convert(model, tmp_path / "mine.safetensors")
    ours, its = shares(tmp_path / "mine.safetensors"), shares(model)
    assert ours.argmax(axis=1).tolist() == its.argmax(axis=1).tolist()
    assert isinstance(model, DQN) or ours == pytest.approx(its, abs=1e-5)


def test_the_command_converts_a_zip_and_refuses_what_needs_torch(tmp_path):
    MaskablePPO("MlpPolicy", aligned()).save(tmp_path / "mine.zip")
    weights = str(tmp_path / "mine.safetensors")
    command("convert", tmp_path / "mine.zip", weights)
    program = f"""
import sys
sys.modules["torch"] = None
from logikato.evaluation import evaluate
evaluate("unikato", [{weights!r}, "greedy"], deals=1)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
    with pytest.raises(LogikatoError, match="do not fit logofix"):
        logikato.make_agent(weights, "logofix")
    with pytest.raises(LogikatoError, match="needs torch to play"):
        convert(MaskablePPO(Doubling, aligned()), tmp_path / "other.safetensors")
