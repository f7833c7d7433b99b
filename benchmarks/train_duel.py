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
from logikato.games.logofix.rules.facts import ALL_STONES, GRID
from logikato.games.logofix.rules.packed import FIRST_QUESTION
from logikato.games.logofix.rules.state import ASK
from logikato.games.logofix.solvers.best_response import BestResponses
from logikato.games.logofix.solvers.minimax import equilibrium
from logikato.games.logofix.solvers.noes import WORK_LIMIT
from logikato.games.logofix.solvers.splits import members, splits_on

WIDTH = 64
DEALS = 12  # for one gradient step
TREES = 16  # how often each of them is asked through
SOFTNESS = 0.1  # in noes: how much worse than the worst place the hider will go

GAME = load_game("logofix-duel")
FEATURES = Features(GAME)


class Policy(torch.nn.Module):
    """The scoring network, without the inputs that tell the standing of the match."""

    def __init__(self):
        super().__init__()
        position_inputs = len(FEATURES.position_names)
        shapes = network_shapes(len(FEATURES.action_names), position_inputs, 0, WIDTH, 0)
        self.weights = torch.nn.ParameterDict({name: torch.zeros(shapes[name]) for name in shapes})
        last_used = FEATURES.position_names.index("possible")
        self.is_used = torch.arange(position_inputs)[:, None] <= last_used
        for name in ("action_in", "position_in", "hidden"):
            torch.nn.init.orthogonal_(self.weights[name])
        torch.nn.init.normal_(self.weights["score"], 0, 0.05)

    def forward(self, batch):
        """Return the log-probability of each action in each position of a `FeatureBatch`."""
        weights = self.used_weights()
        owners = batch.owners()
        distinct, groups = batch.distinct()  # Equal rows are scored once.
        shared = torch.from_numpy(batch.positions) @ weights["position_in"] + weights["in_bias"]
        shared = shared.index_select(0, torch.from_numpy(owners[distinct]))
        rows = torch.from_numpy(batch.rows[distinct])
        first = torch.addmm(shared, rows, weights["action_in"]).relu()
        second = torch.addmm(weights["hidden_bias"], first, weights["hidden"]).relu()
        scores = (second @ weights["score"]).index_select(0, torch.from_numpy(groups))
        logits = torch.full((len(batch.positions), GAME.num_actions), -1e9)
        logits[owners, batch.actions] = scores
        return logits.log_softmax(dim=1)

    def used_weights(self):
        return dict(self.weights) | {"position_in": self.weights["position_in"] * self.is_used}


def new_deals(random, count):
    """Return states in which the chip is to be hidden, and each question's split in them."""
    states = Engine(GAME, count, int(random.integers(1 << 40))).states
    return states, splits_on(GAME.catalogue, states["stones"][:, :GRID])


def asking_features(states, deals, sets):
    """Return the asker's features on these `deals`, with only the stones in `sets` left."""
    states = states.take(deals)
    states["remaining"] = sets
    states["phase"] = ASK
    states["to_move"] = states["asker"]
    return FEATURES.describe_states(states)


def imitation_loss(policy, random):
    """Each of `minimax`'s choices counts as often as it comes up in a game against itself."""
    states, splits = new_deals(random, DEALS // 2)
    solutions = [equilibrium(deal_splits) for deal_splits in splits]
    deals, sets, targets = [], [], []
    for deal, solution in enumerate(solutions):
        for stones in {stones for stones in solution.sets.tolist() if stones.bit_count() > 2}:
            yeses, weights = solution.questions(stones)
            # Questions with the same split share its weight.
            has_split = splits[deal] & stones == yeses[:, None]
            reached = solution.hiding @ members(np.array(stones))
            targets.append(reached * weights / has_split.sum(axis=1) @ has_split)
            deals.append(deal)
            sets.append(stones)
    asking = policy(asking_features(states, deals, sets))[:, FIRST_QUESTION:][:, : splits.shape[1]]
    hiding = policy(FEATURES.describe_states(states))[:, :GRID]
    asking_fit = (asking * torch.tensor(np.array(targets))).sum()
    hiding_fit = (hiding * torch.tensor(np.array([best.hiding for best in solutions]))).sum()
    return -(asking_fit + hiding_fit) / len(states)


def hiding_loss(policy, random):
    """Minus the noes that the policy's hiding gets from the best response to it."""
    states, splits = new_deals(random, DEALS)
    hidings = policy(FEATURES.describe_states(states))[:, :GRID].exp()
    noes = [
        BestResponses(deal_splits, ALL_STONES, WORK_LIMIT).to(hiding.double().numpy())[1].noes
        for deal_splits, hiding in zip(splits, hidings.detach(), strict=True)
    ]
    return -(hidings * torch.tensor(np.array(noes))).sum() / DEALS


def sample_trees(policy, random):
    """Sample `TREES` whole trees of questions on each of `DEALS` new deals, level by level.

    Returns each tree's noes at each place, and the levels. A level has, for each of its nodes,
    the tree, the stones, the tree's noes so far, and the log-probability of the question.
    """
    states, splits = new_deals(random, DEALS)
    trees = np.arange(DEALS * TREES)
    sets = np.full(len(trees), ALL_STONES)
    noes = np.zeros((len(trees), GRID))
    levels = []
    while len(trees):
        deals = trees // TREES
        nodes, copies = np.unique(deals << GRID | sets, return_inverse=True)
        log_probs = policy(asking_features(states, nodes >> GRID, nodes & ALL_STONES))
        noise = random.gumbel(size=(len(trees), GAME.num_actions))
        actions = (log_probs.detach().numpy()[copies] + noise).argmax(axis=1)
        levels.append((trees, members(sets), noes[trees], log_probs[copies, actions]))
        yes = sets & splits[deals, actions - FIRST_QUESTION]
        np.add.at(noes, trees, members(sets & ~yes))
        trees = np.tile(trees, 2)
        sets = np.append(yes, sets & ~yes)
        sizes = members(sets).sum(axis=1)
        np.add.at(noes, trees[sizes == 2], members(sets[sizes == 2]) / 2)  # It names either.
        trees = trees[sizes > 2]
        sets = sets[sizes > 2]
    return noes, levels


def asking_loss(policy, random):
    """The policy gradient of the noes. Each tree's hider goes by the deal's other trees."""
    noes, levels = sample_trees(policy, random)
    by_deal = noes.reshape(DEALS, TREES, GRID)
    others = ((by_deal.sum(axis=1, keepdims=True) - by_deal) / (TREES - 1)).reshape(-1, GRID)
    hidings = torch.tensor(others / SOFTNESS).softmax(dim=1).numpy()
    loss = 0
    for trees, stones, noes_so_far, log_probs in levels:
        weights = hidings[trees] * stones
        # At the root the baseline is the other trees' noes, and below it the level's mean.
        costs = noes[trees] - (others[trees] if stones.all() else noes_so_far)
        costs -= (weights * costs).sum() / weights.sum()
        loss += log_probs @ torch.tensor((weights * costs).sum(axis=1)).float()
    return loss / len(noes)


def optimise(policy, losses, steps, rate, random):
    """Minimise the sum of `losses` with Adam, while the learning `rate` falls linearly."""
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
    policy = Policy()
    random = np.random.default_rng(options.seed)
    optimise(policy, [imitation_loss], options.imitation, 0.01, random)
    optimise(policy, [asking_loss, hiding_loss], options.responses, 0.005, random)
    save_weights(
        options.weights,
        {name: weight.detach().numpy() for name, weight in policy.used_weights().items()},
        FEATURES,
        command=shlex.join(["python", *sys.argv]),
        seed=options.seed,
        opponent="best responses",
        cpu_minutes=round(time.process_time() / 60, 2),
    )


if __name__ == "__main__":
    main()
