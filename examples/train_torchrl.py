"""Train TorchRL's PPO, with its stock MLP, in one seat of many games at once.

pip install torchrl
python examples/train_torchrl.py unikato
"""

import argparse

import gymnasium
import logikato
import torch
from logikato.evaluation import evaluate
from tensordict.nn import TensorDictModule
from torchrl.collectors import Collector
from torchrl.data import Binary
from torchrl.envs import GymWrapper, default_info_dict_reader
from torchrl.modules import MLP, MaskedCategorical, ProbabilisticActor, ValueOperator
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("config", nargs="?", default="unikato")
parser.add_argument("--steps", type=int, default=102_400)
parser.add_argument("--deals", type=int, default=1000, help="for the final score")
args = parser.parse_args()
torch.set_flush_denormal(True)  # Adam's moments for rare actions decay to slow, tiny floats
torch.manual_seed(0)

games = gymnasium.make_vec(
    logikato.env_id(args.config, "aligned"),
    num_envs=64,
    opponent="greedy",
    skip_forced=True,
    on_illegal="raise",
    autoreset_mode="Disabled",  # TorchRL resets finished games itself
)
inputs = games.single_observation_space.shape[0]
actions = int(games.single_action_space.n)
env = GymWrapper(games, categorical_action_encoding=True)
masks = Binary(shape=(games.num_envs, actions))
env.set_info_dict_reader(default_info_dict_reader(["action_mask"], [masks]))
env.set_seed(0)

network = MLP(inputs, actions, num_cells=[64, 64])
actor = ProbabilisticActor(
    TensorDictModule(network, ["observation"], ["logits"]),
    in_keys={"logits": "logits", "mask": "action_mask"},
    distribution_class=lambda logits, mask: MaskedCategorical(logits=logits, mask=mask.bool()),
    return_log_prob=True,
)
critic = ValueOperator(MLP(inputs, 1, num_cells=[64, 64]))
advantage = GAE(gamma=0.99, lmbda=0.9, value_network=critic, average_gae=True)
loss = ClipPPOLoss(actor, critic, entropy_coeff=0.005)
optimiser = torch.optim.Adam(loss.parameters(), lr=2e-3)

collector = Collector(
    env, actor, frames_per_batch=2048, total_frames=args.steps, auto_register_policy_transforms=True
)
for batch in collector:
    with torch.no_grad():
        steps = advantage(batch).flatten()
    for _ in range(3):
        for rows in torch.randperm(len(steps)).split(256):
            terms = loss(steps[rows])
            optimiser.zero_grad()
            (terms["loss_objective"] + terms["loss_critic"] + terms["loss_entropy"]).backward()
            optimiser.step()


def act(observation):
    logits = network(torch.as_tensor(observation["observation"]))
    return logits.masked_fill(torch.as_tensor(observation["action_mask"] == 0), -torch.inf).argmax()


result = evaluate(games, [act, "greedy"], args.deals)
print("score:", result["matches"][0]["scores"]["act"])
