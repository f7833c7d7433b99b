"""PPO with a pointer network on the `tokens` encoding, by league self-play, in one file.

pip install torch
python examples/train_pointer.py unikato-points --minutes 2
logikato plot pointer.csv
PYTHONPATH=examples logikato evaluate unikato-points train_pointer:load_agent,weights=pointer.pt

An observation has tables with a row for each tile, or for each stone and question. Each action
points to the rows that it is about. The network encodes all rows, sums the position up as a query,
and scores an action by how well its rows match that query. It is meant as a start for a network of
your own: no row sees its neighbours yet, so it cannot plan a chain of tiles.
"""

import argparse
from pathlib import Path

import gymnasium
import logikato
import numpy as np
import torch
from logikato.agents import League
from logikato.encoding import TokenTables
from logikato.evaluation import CurveRecorder, estimate, evaluation_seeds, score_per_deal
from logikato.wrappers import SingleSeatVectorEnv
from torch import nn
from torch.distributions import Categorical


def parse_args(words=None):
    """Return the options in `words`; by default, those of the command line."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("config", nargs="?", default="unikato-points")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--minutes", type=float, default=2, help="of CPU time")
    parser.add_argument("--steps", type=int, help="stop earlier, after so many moves")
    parser.add_argument("--curve", default="pointer.csv", help="the curve file to write")
    parser.add_argument("--out", default="pointer.pt", help="the weights file to write")
    parser.add_argument("--deals", type=int, default=1000, help="for the final score")
    parser.add_argument("--width", type=int, default=32)
    parser.add_argument("--num-envs", type=int, default=128)
    parser.add_argument("--num-steps", type=int, default=16, help="moves per game and update")
    parser.add_argument("--batch-size", type=int, default=256)
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--learning-rate", type=float, default=3e-3)
    parser.add_argument("--gamma", type=float, default=0.97)
    parser.add_argument("--gae-lambda", type=float, default=0.7)
    parser.add_argument("--clip-range", type=float, default=0.2)
    parser.add_argument("--entropy", type=float, default=0.005)
    parser.add_argument("--copy-every", type=int, default=10, help="updates between league copies")
    return parser.parse_args(words)


class PointerNetwork(nn.Module):
    """The policy and the value for the vector env `env`. Each row is encoded as `width` numbers."""

    def __init__(self, env, width):
        super().__init__()
        tokens = TokenTables(env)
        self.tokens = tokens
        self.encoders = nn.ModuleDict(
            {table: nn.Linear(size, width) for table, size in tokens.sizes.items()}
        )
        # Each tile, stone and question also has a vector of its own, to hold what is learned of it.
        space = env.single_observation_space
        self.identities = nn.ModuleDict()
        for table in tokens.tables:
            if f"{table}_id" in space.spaces:
                count = int(space[f"{table}_id"].high.max()) + 1
            else:
                count = len(tokens(space.sample())[table])
            self.identities[table] = nn.Embedding(count, width)
            nn.init.normal_(self.identities[table].weight, std=0.3)
        # For each field such as `action_tile`, the table that it points to.
        self.targets = {
            field.name: field.links[0] for field in tokens.links if field.name.startswith("action_")
        }
        self.pointers = nn.ModuleDict({name: nn.Linear(width, width) for name in self.targets})
        self.summary = nn.Sequential(
            nn.Linear(width * (1 + len(tokens.tables)), 4 * width),
            nn.LayerNorm(4 * width),
            nn.ReLU(),
        )
        self.query = nn.Linear(4 * width, width)
        self.value = nn.Linear(4 * width, 1)
        nn.init.zeros_(self.query.weight)

    def inputs(self, observations):
        """From a batch of observations to tensors: the tables as floats, the rest as integers."""
        arrays = {"action_mask": observations["action_mask"]} | self.tokens(observations)
        for table in self.identities:
            # A stone's row changes from game to game, so it has an id. Other rows keep their place.
            count, rows, _ = arrays[table].shape
            ids = observations.get(f"{table}_id", np.tile(np.arange(rows), (count, 1)))
            arrays[f"{table}_id"] = ids.astype(np.int64)
        return {name: torch.as_tensor(array) for name, array in arrays.items()}

    def forward(self, inputs):
        """Return the distribution over the actions, and the value of each position."""
        rows = {
            table: torch.relu(self.encoders[table](inputs[table]) + identity(inputs[f"{table}_id"]))
            for table, identity in self.identities.items()
        }
        means = [encoded.mean(dim=1) for encoded in rows.values()]
        summary = self.summary(torch.cat([self.encoders["game"](inputs["game"]), *means], dim=1))

        # Few of the actions are legal, so only those get a key.
        games, actions = inputs["action_mask"].nonzero(as_tuple=True)
        keys = self.encoders["action"](inputs["action"][games, actions])
        for name, table in self.targets.items():
            row = inputs[name][games, actions]  # It is -1 where the action points to no row.
            keys = keys + self.pointers[name](rows[table][games, row]) * (row >= 0)[:, None]
        logits = torch.full(inputs["action_mask"].shape, -1e9)
        logits[games, actions] = (keys.relu() * self.query(summary)[games]).sum(dim=1)
        return Categorical(logits=logits, validate_args=False), self.value(summary)[:, 0]


class PointerAgent:
    """The network as an agent, for the league, the curve and evaluation."""

    encoding = "tokens"

    def __init__(self, network, deterministic):
        self.network = network
        self.deterministic = deterministic

    @torch.no_grad()
    def act_batch(self, observations):
        policy, _ = self.network(self.network.inputs(observations))
        return (policy.mode if self.deterministic else policy.sample()).numpy()

    def act(self, observation):
        fields = {name: value[None] for name, value in observation.items() if name != "observation"}
        return int(self.act_batch(fields)[0])


def load_agent(config, seed, weights="pointer.pt"):
    """Return a saved network as an agent. Commands and studies take such a factory by its name."""
    tensors = torch.load(weights)
    env = SingleSeatVectorEnv(config, 1, encoding="tokens")
    network = PointerNetwork(env, width=len(tensors["query.bias"]))
    network.load_state_dict(tensors)
    return PointerAgent(network, deterministic=True)


def train(args):
    """Train a network, write its learning curve, and return it as an agent."""
    torch.manual_seed(args.seed)
    league = League(["random"])
    envs = gymnasium.make_vec(
        logikato.env_id(args.config, "tokens"),
        args.num_envs,
        opponent=league,
        skip_forced=True,
        autoreset_mode="SameStep",
    )
    network = PointerNetwork(envs, args.width)
    optimizer = torch.optim.Adam(network.parameters(), args.learning_rate)
    agent = PointerAgent(network, deterministic=True)
    observations, _ = envs.reset(seed=args.seed * args.num_envs)
    inputs = network.inputs(observations)
    curve = CurveRecorder(
        args.curve,
        args.config,
        steps=args.steps,
        minutes=args.minutes,
        clock="cpu",
        method="pointer",
        seed=args.seed,
    )
    steps = 0
    updates = 0
    while curve.share_done(steps) < 1:
        curve.record(agent, steps)
        if updates % args.copy_every == 0:
            league.add(PointerAgent(network, deterministic=False), f"update {updates}")
        optimizer.param_groups[0]["lr"] = args.learning_rate * max(1 - curve.share_done(steps), 0)

        # Play a rollout.
        history = []
        actions = torch.zeros(args.num_steps, args.num_envs, dtype=torch.long)
        log_probs, rewards, dones = torch.zeros(3, args.num_steps, args.num_envs)
        values = torch.zeros(args.num_steps + 1, args.num_envs)
        with torch.no_grad():
            for step in range(args.num_steps):
                history.append(inputs)
                policy, values[step] = network(inputs)
                actions[step] = policy.sample()
                log_probs[step] = policy.log_prob(actions[step])
                observations, reward, done, _, _ = envs.step(actions[step].numpy())
                rewards[step] = torch.as_tensor(reward)
                dones[step] = torch.as_tensor(done)
                inputs = network.inputs(observations)
            _, values[-1] = network(inputs)

        # Estimate the advantages by GAE.
        advantages = torch.zeros_like(values)
        for step in reversed(range(args.num_steps)):
            future = values[step + 1] + args.gae_lambda * advantages[step + 1]
            target = rewards[step] + args.gamma * (1 - dones[step]) * future
            advantages[step] = target - values[step]
        returns = (advantages + values)[:-1].flatten()
        advantages = advantages[:-1].flatten()
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)

        # Learn from it with PPO's clipped objective.
        rollout = {name: torch.cat([past[name] for past in history]) for name in inputs}
        for _ in range(args.epochs):
            for batch in torch.randperm(len(returns)).split(args.batch_size):
                policy, value = network({name: tensor[batch] for name, tensor in rollout.items()})
                log_ratio = policy.log_prob(actions.flatten()[batch]) - log_probs.flatten()[batch]
                ratio = log_ratio.exp()
                clipped = ratio.clamp(1 - args.clip_range, 1 + args.clip_range)
                policy_loss = -torch.min(ratio * advantages[batch], clipped * advantages[batch])
                value_loss = nn.functional.mse_loss(value, returns[batch])
                entropy = policy.entropy().mean()
                loss = policy_loss.mean() + 0.5 * value_loss - args.entropy * entropy
                optimizer.zero_grad()
                loss.backward()
                nn.utils.clip_grad_norm_(network.parameters(), 0.5)
                optimizer.step()
        steps += args.num_steps * args.num_envs
        updates += 1
    curve.record(agent, steps, last=True)
    return agent


if __name__ == "__main__":
    args = parse_args()
    if Path(args.out).exists():
        raise SystemExit(f"{args.out} exists; choose another --out")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Adam's moments for rare rows decay to slow, tiny floats.
    agent = train(args)
    torch.save(agent.network.state_dict(), args.out)
    scores = score_per_deal(args.config, agent, "greedy", evaluation_seeds(args.deals))
    print("score:", estimate(scores))
