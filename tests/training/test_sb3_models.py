"""A user's SB3 model plays the moves that it makes in its own env, or is refused."""

import contextlib
import copy
import functools
import json
import shutil
import sys
from pathlib import Path

import gymnasium
import logikato
import numpy as np
import pytest
import torch
from gymnasium import spaces
from gymnasium import wrappers as gym_wrappers
from logikato import LogikatoError
from logikato.agents.agent import row_of
from logikato.encoding import Position, load_encoding, load_game
from logikato.engine import Engine, SeatBatch
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.training import ActionScoringPolicy, SingleSeatVecEnv
from logikato.training.sb3_models import evidence
from logikato.training.sb3_models.inputs import ModelInputs, forms
from logikato.wrappers import ActionFeatures, BestLegalAction, FlatObservation
from pettingzoo.utils import BaseWrapper
from sb3_contrib import ARS, QRDQN, TQC, MaskablePPO, RecurrentPPO
from sb3_contrib.common.wrappers import ActionMasker
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.vec_env import DummyVecEnv, VecFrameStack, VecNormalize
from tiny_runs import command

CONFIG = "logofix-duel"
DATA = Path(__file__).parents[1] / "data"
SMALL = {"seed": 0, "policy_kwargs": {"net_arch": [16]}}
ON_POLICY = SMALL | {"n_steps": 16, "batch_size": 16, "n_epochs": 1}
OFF_POLICY = SMALL | {"buffer_size": 100, "learning_starts": 24, "batch_size": 8}
LSTM = ON_POLICY | {"policy_kwargs": {"net_arch": [], "lstm_hidden_size": 8, "n_lstm_layers": 2}}


def masked(policy, env):
    return MaskablePPO(policy, env, **copy.deepcopy(ON_POLICY))


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(evidence, "_SAMPLE_STEPS", 16)  # The duel's rounds are short.


def envs(encoding="aligned", wrapper=lambda env: env, config=CONFIG):
    name = logikato.env_id(config, encoding)
    return DummyVecEnv([lambda: wrapper(gymnasium.make(name, on_illegal="random"))] * 2)


def trained(algorithm, env):
    """SB3 writes into the policy_kwargs that it is given, so it gets a copy."""
    is_dict = isinstance(env.observation_space, spaces.Dict)
    kind = "MultiInput" if is_dict else "Mlp"
    lstm = "Lstm" * (getattr(algorithm, "func", None) is RecurrentPPO)
    model = copy.deepcopy(algorithm)(f"{kind}{lstm}Policy", env).learn(32)
    model.save("model.zip")
    if statistics := model.get_vec_normalize_env():
        statistics.training = False
        statistics.save("stats.pkl")
    return model


def assert_plays_as_in_its_env(model, agent):
    """The model goes on in its own env, and the agent is asked about the same positions."""
    env, inner = model.get_env(), [each.unwrapped for each in model.get_env().unwrapped.envs]
    seen, starts, state, compared, ended = env.reset(), np.ones(2, bool), None, 0, 0
    while compared < 20 or ended < 2:
        masks = np.array([each.action_masks() for each in inner])
        extra = {"action_masks": masks} if isinstance(model, MaskablePPO) else {}
        own, state = model.predict(seen, state, starts, deterministic=True, **extra)
        packed = [each.packed_observations() for each in inner]
        batch = {key: np.concatenate([each[key] for each in packed]) for key in packed[0]}
        memory = {"games": [7, 3], "starts": starts} if hasattr(agent, "_memories") else {}
        assert agent.probabilities(row_of(batch, 0)) @ batch["action_mask"][0] == pytest.approx(1)
        for row, action in enumerate(agent.act_batch(batch, **memory)):
            assert batch["action_mask"][row, action]
            wanted = np.where(masks[row], own[row], -2).argmax() if own.ndim > 1 else own[row]
            if masks[row, wanted]:
                assert action == inner[row].packed_action(wanted)
                compared += 1
        seen, _, starts, _ = env.step(own)
        ended += starts.sum()


def doubled(env):
    return gym_wrappers.TransformObservation(env, lambda seen: 2 * seen, env.observation_space)


def halved(env):
    return gym_wrappers.TransformObservation(env, lambda seen: seen / 2, env.observation_space)


def reversed_order(env):
    return gym_wrappers.TransformObservation(env, lambda seen: seen[::-1], env.observation_space)


def halved_codes(env):
    def halve(seen):
        return seen | {"observation": seen["observation"] // 2}

    return gym_wrappers.TransformObservation(env, halve, env.observation_space)


def last_three(env):
    return gym_wrappers.FrameStackObservation(env, 3)


def blanked(env):
    flat = FlatObservation(env)
    return gym_wrappers.TransformObservation(flat, np.zeros_like, flat.observation_space)


def flat_scores(env):
    return BestLegalAction(FlatObservation(env))


@pytest.mark.parametrize(
    ("algorithm", "encoding", "wrapper"),
    [
        (masked, "aligned", None),
        (masked, "packed", None),
        (masked, "tokens", None),
        (functools.partial(A2C, **SMALL), "packed", FlatObservation),
        (functools.partial(PPO, **ON_POLICY), "packed", flat_scores),
        (functools.partial(DQN, **OFF_POLICY), "packed", None),
        (functools.partial(QRDQN, **OFF_POLICY), "aligned", None),
        (functools.partial(TQC, **OFF_POLICY), "aligned", BestLegalAction),
        (functools.partial(RecurrentPPO, **LSTM), "aligned", None),
        (functools.partial(RecurrentPPO, **LSTM), "packed", flat_scores),
    ],
    ids=lambda value: getattr(getattr(value, "func", value), "__name__", value),
)
def test_a_model_plays_as_in_its_own_env(algorithm, encoding, wrapper):
    model = trained(algorithm, envs(encoding, wrapper or (lambda env: env)))
    assert_plays_as_in_its_env(model, logikato.make_agent("model.zip", CONFIG))
    assert len(score_per_deal(CONFIG, "model.zip", "random", evaluation_seeds(3))) == 3
    with pytest.raises(LogikatoError, match=r"model\.zip.*not those of unikato"):
        logikato.make_agent("model.zip", "unikato")


def test_a_policy_without_a_distribution_cannot_sample():
    model = ARS("MlpPolicy", envs(), zero_policy=False, seed=0)
    policy, env = model.policy.action_net, model.get_env()
    env.reset()
    policy[-1].bias.data += torch.tensor(
        np.any(env.env_method("action_masks"), axis=0)
    )  # often legal
    model.save("model.zip")
    assert_plays_as_in_its_env(model, logikato.make_agent("model.zip", CONFIG))
    with pytest.raises(LogikatoError, match="needs a distribution"):
        logikato.make_agent("model.zip,deterministic=false", CONFIG)


@pytest.mark.parametrize(
    ("algorithm", "make", "frames"),
    [
        (masked, lambda: VecNormalize(envs()), ""),
        (masked, lambda: VecNormalize(envs("packed", FlatObservation)), ""),
        (functools.partial(DQN, **OFF_POLICY), lambda: VecNormalize(envs()), ""),
        (masked, lambda: VecNormalize(VecFrameStack(envs(), 3)), ",frames=3"),
        (masked, lambda: VecFrameStack(VecNormalize(envs()), 3), ",frames=3"),
    ],
    ids=["aligned", "flat", "off-policy", "stacked first", "normalised first"],
)
def test_normalised_observations_need_their_statistics(algorithm, make, frames):
    model = trained(algorithm, make())
    with pytest.raises(LogikatoError, match=r"normalised.*normalize=stats\.pkl"):
        logikato.make_agent(f"model.zip{frames}", CONFIG)
    agent = logikato.make_agent(f"model.zip{frames},normalize=stats.pkl", CONFIG)
    assert_plays_as_in_its_env(model, agent)
    assert_plays_as_in_its_env(model, logikato.make_agent(model, CONFIG))


def test_normalised_rewards_need_nothing_and_wrong_options_are_refused():
    trained(masked, VecNormalize(envs()))
    model = masked("MlpPolicy", VecNormalize(envs(), norm_obs=False)).learn(32)
    model.save("model.zip")
    assert_plays_as_in_its_env(model, logikato.make_agent("model.zip", CONFIG))
    for option, cause in {
        "normalize=stats.pkl": "leave out normalize",
        "normalize=model.zip": "not a file of VecNormalize.save",
        "normalize=gone.pkl": "cannot read statistics gone.pkl",
        "normalise=stats.pkl": "the nearest is 'normalize'",
        "frames=0": "the nearest valid value is 1",
        "frames=2": "not those of logofix-duel",
        "wrapper=doubled": "is not module:function",
        "wrapper=gymnasium.wrappers:NormalizeObservation": "cannot be repeated",
    }.items():
        with pytest.raises(LogikatoError, match=cause):
            logikato.make_agent(f"model.zip,{option}", CONFIG)


@pytest.mark.parametrize(
    ("encoding", "wrapper"),
    [
        ("aligned", halved),
        ("aligned", reversed_order),
        ("aligned", last_three),
        ("packed", halved_codes),
        ("packed", blanked),
        ("packed", gym_wrappers.FlattenObservation),
        ("packed", ActionFeatures),
    ],
)
def test_an_observation_wrapper_must_be_named(encoding, wrapper):
    model = trained(masked, envs(encoding, wrapper))
    vars(model.action_space).pop("logikato_wrappers", None)  # As from SubprocVecEnv.
    model.save("model.zip")
    for given in ("model.zip", model):
        with pytest.raises(LogikatoError, match="wrapper=module:function"):
            logikato.make_agent(given, CONFIG)
    agent = logikato.make_agent(
        f"model.zip,wrapper={wrapper.__module__}:{wrapper.__name__}", CONFIG
    )
    assert_plays_as_in_its_env(model, agent)


def without_one_input(env):
    def blank(observation):
        return observation * (np.arange(len(observation)) > 0)

    return gym_wrappers.TransformObservation(env, blank, env.observation_space)


def swapped_actions(env):
    return gym_wrappers.TransformAction(env, lambda action: action ^ (action < 2), None)


@pytest.mark.parametrize("wrapper", [without_one_input, swapped_actions])
def test_a_wrapper_that_leaves_no_trace_in_the_observations_is_found_too(wrapper):
    model = trained(masked, envs("aligned", wrapper))
    with pytest.raises(LogikatoError, match="trained behind Transform"):
        logikato.make_agent("model.zip", CONFIG)
    for live in (model, masked("MlpPolicy", envs("aligned", wrapper))):
        with pytest.raises(LogikatoError, match=r"its env has an \w+Wrapper"):
            logikato.make_agent(live, CONFIG)
    assert logikato.make_agent("model.zip,wrapper=none", CONFIG).policy


@pytest.mark.parametrize("skip_forced", [False, True])
def test_a_model_remembers_a_forced_move_only_if_its_env_showed_it(skip_forced):
    env = SingleSeatVecEnv("unikato", 2, encoding="aligned", skip_forced=skip_forced)
    masked("MlpPolicy", VecFrameStack(env, 2)).save("model.zip")
    agent = logikato.make_agent("model.zip,frames=2", "unikato")
    observation = Position(env.game, 0).observe(0)
    only_action = observation["action_mask"].argmax()
    forced = observation | {"action_mask": np.arange(env.game.num_actions) == only_action}
    fresh = agent.probabilities(observation)
    assert agent.act(forced) == only_action
    assert np.array_equal(agent.probabilities(observation), fresh) == skip_forced


def untagged(env):
    flat = FlatObservation(env)
    flat.observation_space = spaces.Box(-1, 1, flat.observation_space.shape)
    return flat


def test_a_flat_model_of_another_table_size_plays_and_warns_if_it_is_tagged():
    trained(masked, envs("packed", FlatObservation, "unikato-4p"))
    with pytest.warns(UserWarning, match=r"players=4 \(now 2\)"):
        logikato.make_agent("model.zip", "unikato")
    trained(masked, envs("packed", untagged, "unikato-4p"))
    assert len(score_per_deal("unikato", "model.zip", "random", evaluation_seeds(1))) == 1


def test_the_wrong_wrapper_is_refused():
    trained(masked, envs("aligned", doubled))
    with pytest.raises(LogikatoError, match="other observations"):
        logikato.make_agent("model.zip", CONFIG, wrapper=reversed_order)


@pytest.mark.parametrize(("config", "name"), [("unikato-match", "aligned"), ("logofix", "tokens")])
def test_the_positions_of_good_players_are_not_taken_for_a_wrappers(monkeypatch, config, name):
    monkeypatch.undo()  # This takes the whole sample.
    game, batch = load_game(config), SeatBatch(config, 6, opponent="greedy")
    inputs = ModelInputs(game, encoding := load_encoding(game, name), next(forms(game, encoding)))
    is_ours, agent = evidence.Recogniser(inputs, game), logikato.make_agent("greedy", config, 0)
    batch.reset(99)
    for _ in range(30):
        seen = batch.observations()
        shown = inputs.of(seen["observation"], seen["action_mask"], [])[0]
        assert is_ours(row_of(shown, slice(1)))
        batch.restart(np.flatnonzero(batch.step(agent.act_batch(seen))[1]))


def test_a_live_model_plays_with_its_current_weights_and_keeps_its_mode():
    model = trained(masked, envs())
    agent = logikato.make_agent(model, CONFIG)
    model.policy.action_net.weight.data.neg_()
    assert_plays_as_in_its_env(model, agent)
    model.policy.set_training_mode(True)
    agent.act(gymnasium.make(logikato.env_id(CONFIG)).reset(seed=0)[0])
    assert model.policy.training


def test_the_scoring_policy_plays_at_another_table_size():
    model = MaskablePPO(ActionScoringPolicy, SingleSeatVecEnv("unikato", 2), n_steps=32, seed=0)
    model.policy_kwargs = {"net_arch": [256], "activation_fn": torch.nn.Tanh}  # once ignored
    model.save("model.zip")
    same = MaskablePPO(ActionScoringPolicy, env := SingleSeatVecEnv("unikato-4p", 20), n_steps=16)
    same.policy.load_state_dict(model.policy.state_dict())
    seen = env.reset()
    for given in ("model.zip", model):
        with pytest.warns(match=r"other rules: players=2 \(now 4\)"):
            agent = logikato.make_agent(given, "unikato-4p")
        assert (agent.act_batch(seen) == same.predict(seen, deterministic=True)[0]).all()


@pytest.mark.filterwarnings("error:.*other rules")
@pytest.mark.parametrize("policy", [ActionScoringPolicy, "MultiInputPolicy"])
def test_a_model_plays_after_its_config_and_catalogue_have_moved(policy):
    Path("old").mkdir()
    rows = [f"s{n}," + ",".join(str(n >> bit & 1) for bit in range(5)) for n in range(32)]
    Path("old/stones.csv").write_text("\n".join(["stone,a,b,c,d,e", *rows]))
    Path("old/mine.yaml").write_text("base: logofix-solo\ncatalogue: stones.csv\nfacts: hidden")
    env = SingleSeatVecEnv("old/mine.yaml", 8)
    own = {"config": "old/mine.yaml"} if policy is ActionScoringPolicy else {}
    model = MaskablePPO(policy, env, n_steps=8, n_epochs=1, policy_kwargs=own, seed=0).learn(8)
    model.save("model.zip")
    shutil.move("old", "new")
    seen = env.reset()
    expected = model.predict(seen, action_masks=seen["action_mask"], deterministic=True)[0]
    assert (logikato.make_agent("model.zip", "new/mine.yaml").act_batch(seen) == expected).all()


def test_a_policy_class_is_found_in_the_working_folder(tmp_path, monkeypatch):
    Path("my_policy.py").write_text(
        "from sb3_contrib.ppo_mask import MlpPolicy\nclass Mine(MlpPolicy): pass"
    )
    with monkeypatch.context() as patch:
        patch.syspath_prepend(tmp_path)
        model = masked(__import__("my_policy").Mine, envs())
        model.save("model.zip")
    del sys.modules["my_policy"]
    Path("elsewhere").mkdir()
    with contextlib.chdir("elsewhere"), pytest.raises(LogikatoError, match="needs the module my_p"):
        logikato.make_agent("../model.zip", CONFIG)
    assert_plays_as_in_its_env(model, logikato.make_agent("model.zip", CONFIG))


@pytest.mark.parametrize(("name", "config"), [("run-v1", "unikato"), ("run-v2", CONFIG)])
def test_a_stored_checkpoint_plays_like_its_weights(name, config):
    observations = SingleSeatVecEnv(config, 30).reset()
    by_zip = logikato.make_agent(DATA / name / "checkpoint.zip", config).act_batch(observations)
    assert (by_zip == logikato.make_agent(DATA / name, config).act_batch(observations)).all()


@pytest.mark.parametrize(
    "path", sorted(DATA.glob("sb3-*/*.zip")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_a_stored_zip_plays_the_moves_that_it_played_in_its_release(path):
    """Their pickles name our policies, and a config, game or env in `policy_kwargs`."""
    stored = json.loads(path.with_name("moves.json").read_text())[path.name]
    agent = logikato.make_agent(path, stored["config"])
    engine = Engine(stored["config"], 8, seed=0)
    for moves in stored["moves"]:
        observations = {"observation": engine.observations, "action_mask": engine.masks}
        assert agent.act_batch(observations).tolist() == moves
        engine.step(moves)


def test_sb3_itself_loads_stored_files():
    for name in ("v1/scoring-with-game", "v2/relational-with-game", "v2/self-play-mlp"):
        assert MaskablePPO.load(DATA / f"sb3-{name}.zip").num_timesteps == 16
    assert ActionScoringPolicy.load(DATA / "sb3-v1" / "scoring-policy.pth").width == 2


class EverySeat(BaseWrapper, gymnasium.Env):
    """As in PettingZoo's masking tutorial: one model moves for all, and sees no mask."""

    def reset(self, seed=None, options=None):
        self.env.reset(seed, options)
        self.observation_space = self.env.observation_space(self.agent_selection)["observation"]
        self.action_space = self.env.action_space(self.agent_selection)
        return self.env.observe(self.agent_selection)["observation"], {}

    def step(self, action):
        self.env.step(action)
        seen, *rest = self.env.last()
        return seen["observation"], *rest


@pytest.mark.parametrize("encoding", ["packed", "aligned"])
def test_pettingzoos_tutorial_leads_to_the_evaluate_command(encoding):
    env = EverySeat(aec := logikato.make("unikato", encoding=encoding))
    env.reset(seed=0)
    model = trained(masked, ActionMasker(env, lambda _: aec.last()[0]["action_mask"]))
    agent, packed = logikato.make_agent("model.zip", "unikato"), logikato.make("unikato")
    for each in (aec, packed):
        each.reset(seed=5)
    for _ in range(30):
        seen = aec.last()[0]
        own = model.predict(seen["observation"], None, None, True, seen["action_mask"])[0]
        action = agent.act(packed.last()[0])
        assert packed.unwrapped.describe(action) == aec.unwrapped.describe(own)
        aec.step(own)
        packed.step(action)
    result = command("evaluate", "unikato", "model.zip", "random", "--deals", 1, "--no-luck")
    assert "model.zip" in result.stdout
