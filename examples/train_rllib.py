"""Self-play with RLlib's PPO: one policy in every seat of the PettingZoo env.

pip install 'ray[rllib]' torch
python examples/train_rllib.py logofix-duel
"""

import argparse
import os
import site
import tempfile
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

# Ray reads these on import: report nothing, and take 127.0.0.1 as this machine's address.
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"

import logikato
import ray
import torch
from logikato.encoding import load_game
from logikato.encoding.features import Features
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import estimate
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.core.rl_module.apis import ValueFunctionAPI
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.core.rl_module.torch import TorchRLModule
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
from ray.tune import register_env
from torch import nn

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("config", nargs="?", default="logofix-duel")
parser.add_argument("--steps", type=int, default=4096)
parser.add_argument("--deals", type=int, default=100, help="for the final score")
args = parser.parse_args()
# Games of one round tell the learner sooner who has won. The final score is on the full game.
config = logikato.load_config(args.config, **({"rounds": 1} if "duel" in args.config else {}))


def network(features):
    return nn.Sequential(nn.Linear(len(features), 32), nn.Tanh(), nn.Linear(32, 1), nn.Flatten(0))


class MaskedScorer(TorchRLModule, ValueFunctionAPI):
    """Scores each legal action from its features. The others get no probability."""

    def setup(self):
        self.features = Features(load_game(config))
        self.scorer = network(self.features.action_names)
        self.critic = network(self.features.position_names)

    def _forward(self, batch, **kwargs):
        legal = batch["obs"]["action_mask"].bool()
        logits = torch.full(legal.shape, -1e9)
        logits[legal] = self.scorer(torch.as_tensor(self._described(batch).rows))
        return {"action_dist_inputs": logits}

    def compute_values(self, batch, embeddings=None):
        return self.critic(torch.as_tensor(self._described(batch).positions))

    def _described(self, batch):
        return self.features.describe(batch["obs"]["observation"].numpy())


# Even with usage statistics off, Ray asks cloud metadata services where it runs, unless its home
# folder holds a cluster file. So it gets a home with an empty one.
home = tempfile.TemporaryDirectory()
Path(home.name, "ray_bootstrap_config.yaml").write_text("{}")
with mock.patch.dict(os.environ, HOME=home.name, PYTHONUSERBASE=site.getuserbase()):
    ray.init("local", num_cpus=1, include_dashboard=False, _node_ip_address="127.0.0.1")

# The env raises at an illegal move, and RLlib's check of it would play some.
register_env("logikato", lambda _: PettingZooEnv(logikato.make(config)))
ppo = (
    PPOConfig()
    .environment("logikato", disable_env_checking=True)
    .env_runners(num_env_runners=0, num_envs_per_env_runner=8, batch_mode="complete_episodes")
    .multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")
    .rl_module(rl_module_spec=RLModuleSpec(module_class=MaskedScorer))
    .training(train_batch_size_per_learner=512, minibatch_size=256, num_epochs=3, lr=1e-2)
    .debugging(seed=0)
    .build_algo()
)
for _ in range(max(args.steps // 512, 1)):
    ppo.train()
module = ppo.get_module("shared")
ppo.stop()
ray.shutdown()


def act(observation):
    batch = {"obs": {key: torch.as_tensor(value)[None] for key, value in observation.items()}}
    return module.forward_inference(batch)["action_dist_inputs"].argmax()


agent, seeds = SimpleNamespace(act=act), evaluation_seeds(args.deals)
learned, chance = (score_per_deal(args.config, who, "random", seeds) for who in (agent, "random"))
print(f"score {estimate(learned)}; less random's on the same deals {estimate(learned - chance)}")
