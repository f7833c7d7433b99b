"""Train the duel's second baseline towards the equilibrium of each deal.

python benchmarks/train_duel.py games/logofix/agents/weights/logofix-duel-2.safetensors

The scoring network first imitates `minimax`, and then plays against best responses: its hiding
against the exact best asker, and its asking against a hider who has seen it ask on that deal.
It is blind to the standing of the match, so it plays all deals as it does the first.

A set of stones is a bit mask of their places. A question's "split" is the set that answers yes.
"""

import argparse
import shlex
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from logikato.agents.weight_files import save_weights
from logikato.encoding import load_game
from logikato.encoding.features import FeatureBatch, Features
from logikato.engine import Engine
from logikato.games.logofix.rules.facts import ALL_STONES, GRID
from logikato.games.logofix.rules.packed import FIRST_QUESTION
from logikato.games.logofix.rules.state import ASK
from logikato.games.logofix.solvers.best_response import BestResponses
from logikato.games.logofix.solvers.minimax import equilibrium
from logikato.games.logofix.solvers.noes import WORK_LIMIT
from logikato.games.logofix.solvers.splits import members, splits_on
from logikato.training.policy import ScoringNetwork
from logikato.training.tensors import tensors_of
from numpy.random import Generator
from numpy.typing import ArrayLike
from torch import Tensor, nn

WIDTH = 64
DEALS = 12  # For one gradient step.
TREES = 16  # So many whole trees of questions are sampled on each deal.
HIDER_TEMPERATURE = 0.1  # In noes. The hider also uses places that are about this much worse.

GAME = load_game("logofix-duel")
FEATURES = Features(GAME)
# The position's features from this one on tell the standing of the match.
FIRST_OF_STANDING = FEATURES.position_names.index("possible") + 1


class Policy(ScoringNetwork):
    """The scoring network, without a value and blind to the standing of the match."""

    def __init__(self, seed: int) -> None:
        super().__init__(FEATURES, WIDTH)
        torch.manual_seed(seed)
        for weight in self.parameters():
            nn.init.zeros_(weight)
        for name in ("action_in", "position_in", "hidden"):
            nn.init.orthogonal_(self.weights[name])
        nn.init.normal_(self.weights["score"], 0, 0.05)
        self.weights["position_in"].data[FIRST_OF_STANDING:] = 0

    def log_probs(self, batch: FeatureBatch) -> Tensor:
        """Return the log-probability of each action in each position of `batch`."""
        batch.positions[:, FIRST_OF_STANDING:] = 0  # Their weights then get no gradient.
        owners = batch.owners()
        logits = torch.full((len(batch.positions), GAME.num_actions), -1e9)
        logits[owners, batch.actions] = self.scores(batch, torch.from_numpy(owners))
        return logits.log_softmax(dim=1)


class Level(NamedTuple):
    """The nodes at one depth of many trees of questions.

    Attributes:
        trees: The tree that each node belongs to.
        stones: For each node and place, whether that stone is left.
        noes_so_far: For each node and place, the noes that its tree has had above this level.
        log_probs: The log-probability of the question that was asked at each node.
    """

    trees: np.ndarray
    stones: np.ndarray
    noes_so_far: np.ndarray
    log_probs: Tensor


def new_deals(random: Generator, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Return states in which the chip is to be hidden, and each question's split in them."""
    states = Engine(GAME, count, int(random.integers(1 << 40))).states
    return states, splits_on(GAME.catalogue, states["stones"][:, :GRID])


def asking_features(states: np.ndarray, deals: ArrayLike, sets: ArrayLike) -> FeatureBatch:
    """Return the asker's features on these `deals`, with only the stones in `sets` left."""
    states = states.take(deals)
    states["remaining"] = sets
    states["phase"] = ASK
    states["to_move"] = states["asker"]
    return FEATURES.describe_states(states)


def imitation_loss(policy: Policy, random: Generator) -> Tensor:
    """Return the cross-entropy to `minimax`'s choices, each weighted by how often it comes up."""
    states, splits = new_deals(random, DEALS // 2)
    solutions = [equilibrium(deal_splits) for deal_splits in splits]
    deals = []
    sets = []
    targets = []
    for deal, solution in enumerate(solutions):
        for stones in {stones for stones in solution.sets.tolist() if stones.bit_count() > 2}:
            yeses, weights = solution.questions(stones)
            # Questions with the same split share its weight.
            has_split = splits[deal] & stones == yeses[:, None]
            reached = solution.hiding @ members(np.array(stones))
            targets.append(reached * weights / has_split.sum(axis=1) @ has_split)
            deals.append(deal)
            sets.append(stones)
    questions = slice(FIRST_QUESTION, FIRST_QUESTION + splits.shape[1])
    asking = policy.log_probs(asking_features(states, deals, sets))[:, questions]
    hiding = policy.log_probs(FEATURES.describe_states(states))[:, :GRID]
    asking_fit = (asking * torch.tensor(np.array(targets))).sum()
    hiding_fit = (hiding * torch.tensor(np.array([best.hiding for best in solutions]))).sum()
    return -(asking_fit + hiding_fit) / len(states)


def hiding_loss(policy: Policy, random: Generator) -> Tensor:
    """Return minus the noes that the policy's hiding gets from the best response to it."""
    states, splits = new_deals(random, DEALS)
    hidings = policy.log_probs(FEATURES.describe_states(states))[:, :GRID].exp()
    noes = []
    for deal_splits, hiding in zip(splits, hidings.detach().double().numpy(), strict=True):
        _, response = BestResponses(deal_splits, ALL_STONES, WORK_LIMIT).to(hiding)
        noes.append(response.noes)
    return -(hidings * torch.tensor(np.array(noes))).sum() / DEALS


def sample_trees(policy: Policy, random: Generator) -> tuple[np.ndarray, list[Level]]:
    """Sample `TREES` whole trees of questions on each of `DEALS` new deals, level by level.

    Returns each tree's noes at each place, and the levels.
    """
    states, splits = new_deals(random, DEALS)
    trees = np.arange(DEALS * TREES)
    sets = np.full(len(trees), ALL_STONES)
    noes = np.zeros((len(trees), GRID))
    levels = []
    while len(trees):
        deals = trees // TREES
        # Trees often meet in the same node, which is then scored only once.
        nodes, copies = np.unique(deals << GRID | sets, return_inverse=True)
        log_probs = policy.log_probs(asking_features(states, nodes >> GRID, nodes & ALL_STONES))
        noise = random.gumbel(size=(len(trees), GAME.num_actions))
        actions = (log_probs.detach().numpy()[copies] + noise).argmax(axis=1)
        levels.append(Level(trees, members(sets), noes[trees], log_probs[copies, actions]))

        yes = sets & splits[deals, actions - FIRST_QUESTION]
        no = sets & ~yes
        np.add.at(noes, trees, members(no))
        trees = np.tile(trees, 2)
        sets = np.append(yes, no)
        sizes = members(sets).sum(axis=1)
        # Of the last two stones the asker names either, which costs each of them half a no.
        np.add.at(noes, trees[sizes == 2], members(sets[sizes == 2]) / 2)
        trees = trees[sizes > 2]
        sets = sets[sizes > 2]
    return noes, levels


def asking_loss(policy: Policy, random: Generator) -> Tensor:
    """Return REINFORCE's loss for the noes. A tree's hider has seen the deal's other trees."""
    noes, levels = sample_trees(policy, random)
    by_deal = noes.reshape(DEALS, TREES, GRID)
    others = ((by_deal.sum(axis=1, keepdims=True) - by_deal) / (TREES - 1)).reshape(-1, GRID)
    hidings = torch.tensor(others / HIDER_TEMPERATURE).softmax(dim=1).numpy()
    loss = 0
    for trees, stones, noes_so_far, log_probs in levels:
        weights = hidings[trees] * stones
        # At the root the baseline is the other trees' noes, and below it the level's mean.
        costs = noes[trees] - (others[trees] if stones.all() else noes_so_far)
        costs -= (weights * costs).sum() / weights.sum()
        loss += log_probs @ torch.tensor((weights * costs).sum(axis=1)).float()
    return loss / len(noes)


def optimise(
    policy: Policy, losses: list[Callable], steps: int, rate: float, random: Generator
) -> None:
    """Minimise the sum of `losses` with Adam, while the learning `rate` falls linearly."""
    optimiser = torch.optim.Adam(policy.parameters(), rate)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.05, steps)
    for _ in range(steps):
        optimiser.zero_grad()
        sum(loss(policy, random) for loss in losses).backward()
        optimiser.step()
        schedule.step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--imitation", type=int, default=60, help="gradient steps")
    parser.add_argument("--responses", type=int, default=1300, help="gradient steps")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.set_num_threads(1)
    policy = Policy(options.seed)
    random = np.random.default_rng(options.seed)
    optimise(policy, [imitation_loss], options.imitation, 0.01, random)
    optimise(policy, [asking_loss, hiding_loss], options.responses, 0.005, random)
    save_weights(
        options.weights,
        tensors_of(policy.weights),
        FEATURES,
        command=shlex.join(["python", *sys.argv]),
        seed=options.seed,
        opponent="best responses",
        cpu_minutes=round(time.process_time() / 60, 2),
    )


if __name__ == "__main__":
    main()
