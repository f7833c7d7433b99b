"""The examples for SB3, RL Zoo3, TorchRL, Tianshou and Minari, and their PettingZoo wrappers."""

import logikato
import numpy as np
import pytest

TRAINERS = ["train_sb3", "train_rl_zoo3", "train_torchrl", "train_tianshou"]
BOTH_GAMES = ["unikato", "logofix"]


@pytest.mark.parametrize("example", TRAINERS)
def test_a_trainer_learns_unikato(score_of, example):
    assert score_of(example).low > 0.7


@pytest.mark.parametrize("example", TRAINERS)
def test_a_trainer_learns_logofix(score_of, example):
    # A score is minus the noes, and random needs almost 5.
    assert score_of(example, "logofix-solo", "--steps=20480", "--deals=200").low > -3


@pytest.mark.parametrize("config", BOTH_GAMES)
def test_minari_writes_and_reloads(run_example, tmp_path, config):
    assert "3 games and" in run_example("minari_dataset", config, "--games=3")
    assert list(tmp_path.glob(f"logikato/{config}/greedy-v0/data/*.hdf5"))


@pytest.mark.filterwarnings("ignore:PettingZoo in TorchRL")
@pytest.mark.parametrize("config", BOTH_GAMES)
def test_torchrl_plays_every_seat(config):
    import torch
    from torchrl.envs import PettingZooWrapper

    torch.manual_seed(0)
    game = logikato.make(config)
    played = PettingZooWrapper(game, use_mask=True, seed=0).rollout(2000)
    assert played["next", "terminated"][-1]
    paid = [played["next", agent, "reward"].sum().item() for agent in game.possible_agents]
    assert paid == pytest.approx(game.position.rewards)


@pytest.mark.parametrize("config", BOTH_GAMES)
def test_tianshou_plays_every_seat(config):
    from tianshou.algorithm.multiagent.marl import MultiAgentOffPolicyAlgorithm
    from tianshou.algorithm.random import MARLRandomDiscreteMaskedOffPolicyAlgorithm as Random
    from tianshou.data import Collector
    from tianshou.env import DummyVectorEnv, PettingZooEnv

    np.random.seed(0)
    env = PettingZooEnv(logikato.make(config))
    seats = [Random(action_space=env.action_space) for _ in env.agents]
    table = MultiAgentOffPolicyAlgorithm(algorithms=seats, env=env)
    collector = Collector(table, DummyVectorEnv([lambda: env]))
    collector.reset(gym_reset_kwargs={"seed": 0})
    returns = collector.collect(n_episode=3).returns
    assert returns.shape == (3, len(seats)) and returns.any()
    assert returns.sum(axis=1) == pytest.approx(0)


def test_a_real_language_model_plays(run_example):
    """Downloads 270 MB from Hugging Face the first time."""
    options = "--deals=1", "--attempts=1", "--set=facts=hidden"
    score, tally = run_example("language_model", "logofix-solo", *options).splitlines()[-2:]
    assert score.startswith("score ")
    assert "replies unusable" in tally and " of 0 replies" not in tally
