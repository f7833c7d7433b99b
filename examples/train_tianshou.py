"""Train Tianshou's DQN in one seat, with a small network that values each action's features.

pip install tianshou
python examples/train_tianshou.py logofix-solo
"""

import argparse
from types import SimpleNamespace

import gymnasium
import logikato
import numpy as np
import torch
from gymnasium.wrappers import TransformObservation
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import estimate
from logikato.wrappers import ActionFeatures
from tianshou.algorithm import DQN
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Batch, Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from tianshou.trainer import OffPolicyTrainerParams
from torch import nn

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("config", nargs="?", default="logofix-solo")
parser.add_argument("--steps", type=int, default=2048)
parser.add_argument("--deals", type=int, default=400, help="for the final score")
args = parser.parse_args()
torch.manual_seed(0)
np.random.seed(0)


def make_env():
    # Tianshou's DQN obeys an observation's key "mask". Its PPO does not.
    def rename(seen):
        return {"obs": seen["action_features"], "mask": seen["action_mask"]}

    # "raise" stops at an illegal move.
    env = ActionFeatures(gymnasium.make(logikato.env_id(args.config), on_illegal="raise"))
    return TransformObservation(env, rename, gymnasium.spaces.Dict(rename(env.observation_space)))


class ActionValues(nn.Sequential):
    def forward(self, obs, state=None, info=None):
        return super().forward(torch.as_tensor(obs)).squeeze(-1), state


env = make_env()
columns = env.observation_space["obs"].shape[1]
network = ActionValues(nn.Linear(columns, 32), nn.ReLU(), nn.Linear(32, 1))
policy = DiscreteQLearningPolicy(model=network, action_space=env.action_space, eps_training=0.3)
dqn = DQN(
    policy=policy,
    optim=AdamOptimizerFactory(lr=1e-2),
    n_step_return_horizon=3,
    target_update_freq=20,
)
envs = DummyVectorEnv([make_env] * 8)
envs.seed(0)
buffer = VectorReplayBuffer(4096, len(envs))
dqn.run_training(
    OffPolicyTrainerParams(
        training_collector=Collector(dqn, envs, buffer, exploration_noise=True),
        max_epochs=1,
        epoch_num_steps=args.steps,
        collection_step_num_env_steps=64,
        update_step_num_gradient_steps_per_sample=0.1,
        show_progress=False,
    )
)


@torch.no_grad()
def act(observation):
    seen = env.observation(env.env.observation(observation))
    return policy(Batch(obs=Batch([seen]), info={})).act[0]


agent, seeds = SimpleNamespace(act=act), evaluation_seeds(args.deals)
learned, chance = (score_per_deal(args.config, who, "random", seeds) for who in (agent, "random"))
print(f"score {estimate(learned)}; less random's on the same deals {estimate(learned - chance)}")
