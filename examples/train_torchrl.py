"""Train TorchRL's PPO in one seat, with a small network that scores each action's features.

pip install torchrl
python examples/train_torchrl.py logofix-solo
"""

import argparse
from types import SimpleNamespace

import gymnasium
import logikato
import torch
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.statistics import estimate
from logikato.wrappers import ActionFeatures
from tensordict.nn import TensorDictModule
from torch import nn
from torchrl.collectors import Collector
from torchrl.envs import GymWrapper
from torchrl.modules import MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("config", nargs="?", default="logofix-solo")
parser.add_argument("--steps", type=int, default=2048)
parser.add_argument("--deals", type=int, default=400, help="for the final score")
args = parser.parse_args()
torch.manual_seed(0)

# "raise" stops at an illegal move.
seat = ActionFeatures(gymnasium.make(logikato.env_id(args.config), on_illegal="raise"))
env = GymWrapper(seat, categorical_action_encoding=True)
env.set_seed(0)


def network(features):
    return nn.Sequential(nn.Linear(len(features), 32), nn.Tanh(), nn.Linear(32, 1))


scorer = network(seat.features.action_names).append(nn.Flatten(-2))
actor = ProbabilisticActor(
    TensorDictModule(scorer, ["action_features"], ["logits"]),
    in_keys={"logits": "logits", "mask": "action_mask"},
    distribution_class=lambda logits, mask: MaskedCategorical(logits=logits, mask=mask.bool()),
    return_log_prob=True,
)
critic = ValueOperator(network(seat.features.position_names), in_keys=["position_features"])
advantage = GAE(gamma=1.0, lmbda=0.9, value_network=critic, average_gae=True)
loss = ClipPPOLoss(actor, critic, entropy_coeff=0.01)
optimiser = torch.optim.Adam(loss.parameters(), lr=1e-2)

collector = Collector(
    env, actor, frames_per_batch=256, total_frames=args.steps, auto_register_policy_transforms=True
)
for batch in collector:
    with torch.no_grad():
        advantage(batch)
    for _ in range(4):
        terms = loss(batch)
        optimiser.zero_grad()
        (terms["loss_objective"] + terms["loss_critic"] + terms["loss_entropy"]).backward()
        optimiser.step()


@torch.no_grad()
def act(observation):
    logits = scorer(torch.as_tensor(seat.observation(observation)["action_features"]))
    return logits.masked_fill(torch.as_tensor(observation["action_mask"] == 0), -torch.inf).argmax()


agent, seeds = SimpleNamespace(act=act), evaluation_seeds(args.deals)
learned, chance = (score_per_deal(args.config, who, "random", seeds) for who in (agent, "random"))
print(f"score {estimate(learned)}; less random's on the same deals {estimate(learned - chance)}")
