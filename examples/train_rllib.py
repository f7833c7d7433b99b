"""Self-play with RLlib's PPO: one stock network in every seat of the PettingZoo env.

pip install 'ray[rllib]' torch
python examples/train_rllib.py unikato
"""

import argparse
import os
import site
import tempfile
from pathlib import Path
from unittest import mock

# Ray reads these on import: report nothing, and take 127.0.0.1 as this machine's address.
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"

import logikato
import ray
import torch
from logikato.evaluation import evaluate
from ray.rllib.algorithms.ppo import PPOConfig
from ray.rllib.algorithms.ppo.torch.default_ppo_torch_rl_module import DefaultPPOTorchRLModule
from ray.rllib.core.rl_module.rl_module import RLModuleSpec
from ray.rllib.env.wrappers.pettingzoo_env import PettingZooEnv
from ray.tune import register_env

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("config", nargs="?", default="unikato")
parser.add_argument("--steps", type=int, default=163_840)
parser.add_argument("--deals", type=int, default=1000, help="for the final score")
args = parser.parse_args()
torch.set_flush_denormal(True)  # Adam's moments for rare actions decay to slow, tiny floats


class MaskedModule(DefaultPPOTorchRLModule):
    """PPO's default network, which gives the illegal actions no probability."""

    def __init__(self, *, observation_space, **options):
        super().__init__(observation_space=observation_space["observation"], **options)

    def _forward(self, batch, **_):
        logits = super()._forward({"obs": batch["obs"]["observation"]})["action_dist_inputs"]
        return {"action_dist_inputs": logits.masked_fill(batch["obs"]["action_mask"] == 0, -1e9)}

    _forward_train = _forward

    def compute_values(self, batch, embeddings=None):
        return super().compute_values({"obs": batch["obs"]["observation"]})


# Even with usage statistics off, Ray asks cloud metadata services where it runs, unless its home
# folder holds a cluster file. So it gets a home with an empty one.
home = tempfile.TemporaryDirectory()
Path(home.name, "ray_bootstrap_config.yaml").write_text("{}")
with mock.patch.dict(os.environ, HOME=home.name, PYTHONUSERBASE=site.getuserbase()):
    ray.init("local", num_cpus=1, include_dashboard=False, _node_ip_address="127.0.0.1")

# The env raises at an illegal move, and RLlib's check of it would play some.
register_env("logikato", lambda _: PettingZooEnv(logikato.make(args.config, encoding="aligned")))
ppo = (
    PPOConfig()
    .environment("logikato", disable_env_checking=True)
    .env_runners(num_env_runners=0, num_envs_per_env_runner=16, batch_mode="complete_episodes")
    .multi_agent(policies={"shared"}, policy_mapping_fn=lambda *_, **__: "shared")
    .rl_module(rl_module_spec=RLModuleSpec(MaskedModule), model_config={"fcnet_hiddens": [64, 64]})
    .training(train_batch_size_per_learner=2048, minibatch_size=256, num_epochs=3, lr=2e-3)
    .training(lambda_=0.9, clip_param=0.2, use_kl_loss=False)
    .debugging(seed=0)
    .build_algo()
)
for _ in range(0, args.steps, 2048):
    ppo.train()
module = ppo.get_module("shared")
ppo.stop()
ray.shutdown()


def act(observation):
    batch = {"obs": {key: torch.as_tensor(value)[None] for key, value in observation.items()}}
    return module.forward_inference(batch)["action_dist_inputs"].argmax()


result = evaluate(logikato.make(args.config, encoding="aligned"), [act, "greedy"], args.deals)
print("score:", result["matches"][0]["scores"]["act"])
