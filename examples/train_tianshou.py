"""Train Tianshou's DQN, with its stock network, in one seat.

pip install tianshou
python examples/train_tianshou.py unikato
"""

import argparse

import gymnasium
import logikato
import numpy as np
import torch
from gymnasium.spaces import Dict, MultiBinary
from gymnasium.wrappers import TransformObservation
from logikato.evaluation import evaluate
from tianshou.algorithm import DQN
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Batch, Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from tianshou.trainer import OffPolicyTrainerParams
from tianshou.utils.net.common import Net

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("config", nargs="?", default="unikato")
parser.add_argument("--steps", type=int, default=51_200)
parser.add_argument("--deals", type=int, default=1000, help="for the final score")
args = parser.parse_args()
torch.set_flush_denormal(True)  # Adam's moments for rare actions decay to slow, tiny floats
torch.manual_seed(0)
np.random.seed(0)


def make_env():
    name = logikato.env_id(args.config, "aligned")
    env = gymnasium.make(name, opponent="greedy", skip_forced=True, on_illegal="raise")
    # Tianshou's DQN obeys an observation's key "mask". Its PPO does not.
    masks = env.unwrapped.action_masks
    space = Dict(obs=env.observation_space, mask=MultiBinary(int(env.action_space.n)))
    return TransformObservation(env, lambda obs: {"obs": obs, "mask": masks()}, space)


env = make_env()
network = Net(
    state_shape=env.observation_space["obs"].shape,
    action_shape=env.action_space.n,
    hidden_sizes=[64, 64],
)
policy = DiscreteQLearningPolicy(model=network, action_space=env.action_space, eps_training=0.1)
dqn = DQN(
    policy=policy,
    optim=AdamOptimizerFactory(lr=1e-3),
    gamma=0.95,
    n_step_return_horizon=5,
    target_update_freq=50,
)
envs = DummyVectorEnv([make_env] * 32)
envs.seed(0)
buffer = VectorReplayBuffer(50_000, len(envs))
dqn.run_training(
    OffPolicyTrainerParams(
        training_collector=Collector(dqn, envs, buffer, exploration_noise=True),
        max_epochs=1,
        epoch_num_steps=args.steps,
        collection_step_num_env_steps=256,
        update_step_num_gradient_steps_per_sample=1 / 32,
        batch_size=256,
        show_progress=False,
    )
)


def act(observation):
    batch = Batch(obs=observation["observation"][None], mask=observation["action_mask"][None])
    return policy(Batch(obs=batch, info={})).act[0]


result = evaluate(env.unwrapped, [act, "greedy"], args.deals)
print("score:", result["matches"][0]["scores"]["act"])
