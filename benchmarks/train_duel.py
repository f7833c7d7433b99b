"""Train the duel's second baseline towards the equilibrium of each deal.

python benchmarks/train_duel.py games/logofix/agents/weights/logofix-duel-2.safetensors

The scoring network first imitates `minimax`, and then plays against best responses: its hiding
against the exact best asker, and its asking against a hider who has seen it ask on that deal.
It is blind to the standing of the match, so it plays all deals as it does the first.
"""

import argparse
import shlex
import sys
import time
from pathlib import Path

import numpy as np
import torch
from logikato.agents.networks.scoring import network_shapes
from logikato.agents.weight_files import save_weights
from logikato.encoding import load_game
from logikato.encoding.features import Features
from logikato.engine import Engine
from logikato.games.logofix.rules.facts import GRID
from logikato.games.logofix.rules.packed import FIRST_QUESTION
from logikato.games.logofix.rules.state import ASK
from logikato.games.logofix.solvers.minimax import ALL_STONES, equilibrium
from logikato.games.logofix.solvers.noes import WORK_LIMIT
from logikato.games.logofix.solvers.replies import Replies
from logikato.games.logofix.solvers.totals import splits_on

WIDTH = 64
DEALS, TREES = 12, 16  # a step's deals, and how often each is asked through
SOFTNESS = 0.1  # in noes: how much worse than the worst place the hider will go
PLACES = np.arange(GRID)

GAME = load_game("logofix-duel")
FEATURES = Features(GAME)


class Policy(torch.nn.Module):
    def __init__(self):
        super().__init__()
        sizes = len(FEATURES.action_names), len(FEATURES.position_names), 0
        shapes = network_shapes(*sizes, WIDTH, 0)
        self.w = torch.nn.ParameterDict({name: torch.zeros(shapes[name]) for name in shapes})
        self.heeded = torch.arange(sizes[1])[:, None] <= FEATURES.position_names.index("possible")
        for name in ("action_in", "position_in", "hidden"):
            torch.nn.init.orthogonal_(self.w[name])
        torch.nn.init.normal_(self.w["score"], 0, 0.05)

    def forward(self, seen):
        """Log-probabilities: positions x actions."""
        w, owners, (distinct, groups) = self.w, seen.owners(), seen.distinct()
        shared = torch.from_numpy(seen.positions) @ (w["position_in"] * self.heeded) + w["in_bias"]
        shared = shared.index_select(0, torch.from_numpy(owners[distinct]))
        first = torch.addmm(shared, torch.from_numpy(seen.rows[distinct]), w["action_in"]).relu()
        scores = torch.addmm(w["hidden_bias"], first, w["hidden"]).relu() @ w["score"]
        logits = torch.full((len(seen.positions), GAME.num_actions), -1e9)
        logits[owners, seen.actions] = scores.index_select(0, torch.from_numpy(groups))
        return logits.log_softmax(dim=1)

    def tensors(self):
        weights = dict(self.w) | {"position_in": self.w["position_in"] * self.heeded}
        return {name: weight.detach().numpy() for name, weight in weights.items()}


def new_deals(random, count):
    """States in which the chip is to be hidden, and each question's yes-set."""
    states = Engine(GAME, count, int(random.integers(1 << 40))).states
    return states, np.array([splits_on(GAME, grid) for grid in states["stones"][:, :GRID]])


def asking(states, deals, sets):
    """The features of these deals with only these stones left."""
    states = states.take(deals)
    states["remaining"], states["phase"], states["to_move"] = sets, ASK, states["asker"]
    return FEATURES.describe_states(states)


def flags(sets):
    return sets[:, None] >> PLACES & 1


def imitation_loss(policy, random):
    """Each of `minimax`'s choices counts as often as it comes up in a game against itself."""
    states, splits = new_deals(random, DEALS // 2)
    hidings, deals, sets, targets = [], [], [], []
    for deal, found in enumerate(map(equilibrium, splits)):
        hidings.append(found.hiding)
        for stones in {each for each in found.sets.tolist() if each.bit_count() > 2}:
            yeses, shares = found.questions(stones)
            alike = splits[deal] & stones == yeses[:, None]
            reached = found.hiding @ (stones >> PLACES & 1)
            targets.append(reached * shares / alike.sum(axis=1) @ alike)
            deals.append(deal)
            sets.append(stones)
    asked = policy(asking(states, deals, sets))[:, FIRST_QUESTION:][:, : splits.shape[1]]
    hidden = policy(FEATURES.describe_states(states))[:, :GRID]
    fit = (asked * torch.tensor(np.array(targets))).sum()
    return -(fit + (hidden * torch.tensor(np.array(hidings))).sum()) / len(states)


def hiding_loss(policy, random):
    states, splits = new_deals(random, DEALS)
    hidings = policy(FEATURES.describe_states(states))[:, :GRID].exp()
    replies = (
        Replies(each, ALL_STONES, WORK_LIMIT).best(hiding.double().numpy())[1].noes
        for each, hiding in zip(splits, hidings.detach(), strict=True)
    )
    return -(hidings * torch.tensor(np.array(list(replies)))).sum() / DEALS


def asking_loss(policy, random):
    """The policy gradient of the noes. Each tree's hider goes by the deal's other trees."""
    states, splits = new_deals(random, DEALS)
    trees = np.arange(DEALS * TREES)
    sets, noes, levels = np.full(len(trees), ALL_STONES), np.zeros((len(trees), GRID)), []
    while len(trees):
        keys, copies = np.unique(trees // TREES << GRID | sets, return_inverse=True)
        chances = policy(asking(states, keys >> GRID, keys & ALL_STONES))
        noise = random.gumbel(size=(len(trees), GAME.num_actions))
        actions = (chances.detach().numpy()[copies] + noise).argmax(axis=1)
        levels.append((trees, flags(sets), noes[trees], chances[copies, actions]))
        yes = sets & splits[trees // TREES, actions - FIRST_QUESTION]
        np.add.at(noes, trees, flags(sets & ~yes))
        trees, sets = np.tile(trees, 2), np.append(yes, sets & ~yes)
        sizes = flags(sets).sum(axis=1)
        np.add.at(noes, trees[sizes == 2], flags(sets[sizes == 2]) / 2)  # it names either
        trees, sets = trees[sizes > 2], sets[sizes > 2]
    by_deal = noes.reshape(DEALS, TREES, GRID)
    others = ((by_deal.sum(axis=1, keepdims=True) - by_deal) / (TREES - 1)).reshape(-1, GRID)
    hidings = torch.tensor(others / SOFTNESS).softmax(dim=1).numpy()
    loss = 0
    for trees, inside, before, chosen in levels:
        weights = hidings[trees] * inside
        # What is to come, against what came on average from the start, or from other sets.
        costs = noes[trees] - (others[trees] if inside.all() else before)
        costs -= (weights * costs).sum() / weights.sum()
        loss += chosen @ torch.tensor((weights * costs).sum(axis=1)).float()
    return loss / len(noes)


def optimise(policy, losses, steps, rate, random):
    optimiser = torch.optim.Adam(policy.parameters(), rate)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.05, steps)
    for _ in range(steps):
        optimiser.zero_grad()
        sum(loss(policy, random) for loss in losses).backward()
        optimiser.step()
        schedule.step()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--imitation", type=int, default=60, help="gradient steps")
    parser.add_argument("--responses", type=int, default=1300, help="gradient steps")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    policy, random = Policy(), np.random.default_rng(options.seed)
    optimise(policy, [imitation_loss], options.imitation, 0.01, random)
    optimise(policy, [asking_loss, hiding_loss], options.responses, 0.005, random)
    save_weights(
        options.weights,
        policy.tensors(),
        FEATURES,
        command=shlex.join(["python", *sys.argv]),
        seed=options.seed,
        opponent="best responses",
        cpu_minutes=round(time.process_time() / 60, 2),
    )


if __name__ == "__main__":
    main()
