"""Fit the value function with which Unikato's scores are corrected for luck.

    python benchmarks/fit_unikato_value.py OUT.safetensors

Frozen agents of all strengths play on seeds below those of evaluation and studies. A small network
learns each seat's score from all racks, by TD(lambda). The shipped weights never change: new ones
need a new `VALUE_FUNCTION`.
"""

import argparse
import json
import math
from collections import defaultdict
from typing import NamedTuple

import numpy as np
import safetensors.numpy
import torch
from logikato.agents import make_team
from logikato.encoding import load_game
from logikato.evaluation.luck import turns_of
from logikato.evaluation.matches import in_blocks, play_block
from logikato.games.unikato.luck.ledger import INPUTS, Habits, inputs_of, logits_of
from logikato.games.unikato.rules.state import TURN
from logikato.rules.chance import FIRST_EVALUATION_SEED
from torch import Tensor

BASELINE = "baseline-1"
SAMPLING = "baseline-1,deterministic=False"
# The config, the line-up, and how many games it plays.
GAMES = [
    ("unikato", [BASELINE, "hoarder"], 12_000),
    ("unikato", ["hoarder", "hoarder"], 14_000),
    ("unikato", [BASELINE, BASELINE], 3000),
    ("unikato", [BASELINE, SAMPLING], 1500),
    ("unikato", ["hoarder", "greedy"], 2000),
    ("unikato", [BASELINE, "greedy"], 500),
    ("unikato", ["greedy", "greedy"], 1000),
    ("unikato", ["hoarder", "random"], 500),
    ("unikato", ["greedy", "random"], 500),
    ("unikato-boxed", [BASELINE, "hoarder"], 1000),
    ("unikato-boxed", ["hoarder", "greedy"], 500),
    ("unikato-match", [BASELINE, "hoarder"], 500),
    ("unikato-match", ["hoarder", "hoarder"], 500),
    ("unikato-3p", [BASELINE, "hoarder", "hoarder"], 1500),
    ("unikato-3p", ["hoarder", "hoarder", "greedy"], 750),
    ("unikato-4p", [BASELINE, "hoarder", "hoarder", "hoarder"], 1000),
    ("unikato-4p", ["hoarder", "hoarder", "greedy", "random"], 500),
]
BLOCK = 250  # After so many games, the line-up moves on a seat.
SEEDS_PER_LINEUP = 1 << 20
MID_TURN_SHARE = 0.08  # Of the positions within a turn, this share is kept.
WIDTH = 64
EPOCHS = 12
BATCH_SIZE = 512
LEARNING_RATE = 4e-3
TD_LAMBDA = 0.6


class Positions(NamedTuple):
    """Positions with one number of seats, game by game in the order of play.

    Attributes:
        inputs: What the network reads.
        scores: Each seat's score at the end of the position's game.
        to_end: How many more positions of that game follow.
    """

    inputs: Tensor
    scores: Tensor
    to_end: Tensor


def collect(config: str, lineup: list[str], seeds: np.ndarray) -> Positions:
    """Let the agents of `lineup` play the deals `seeds`, and return positions from those games."""
    game = load_game(config)
    random = np.random.default_rng(seeds[0])
    teams = [make_team(agent, game, int(seeds[0])) for agent in lineup]
    played = play_block(game, teams, lineup, seeds, rotations=1)

    habits = Habits(len(seeds), game.players)
    inputs = []
    rows = []
    for turn in turns_of(game, seeds, [actions for (actions,) in played.actions]):
        is_sampled = random.random(len(turn.rows)) < MID_TURN_SHARE
        is_kept = (is_sampled | (turn.after["phase"] == TURN)) & (turn.after["to_move"] >= 0)
        if turn.step == 0:  # The deal itself.
            states = turn.before
            rows.append(turn.rows)
        else:
            states = turn.after.compress(is_kept)
            rows.append(turn.rows[is_kept])
        inputs.append(inputs_of(states, habits.of(rows[-1])))
        habits.note(turn)

    games = np.concatenate(rows)
    by_game = np.argsort(games, kind="stable")
    games = games[by_game]
    last_of_game = games.searchsorted(games, "right") - 1
    return Positions(
        torch.from_numpy(np.concatenate(inputs)[by_game]),
        torch.from_numpy(played.game_scores[games, 0]).float(),
        torch.from_numpy(last_of_game - np.arange(len(games))),
    )


def collect_all() -> list[Positions]:
    """Play all `GAMES`, and return one table of positions for each number of seats."""
    assert len(GAMES) * SEEDS_PER_LINEUP <= FIRST_EVALUATION_SEED
    by_seats = defaultdict(list)
    for number, (config, lineup, games) in enumerate(GAMES):
        all_seeds = number * SEEDS_PER_LINEUP + np.arange(games)
        for block, seeds in enumerate(in_blocks(all_seeds, BLOCK)):
            by_seats[len(lineup)].append(collect(config, np.roll(lineup, block).tolist(), seeds))
    return [Positions(*map(torch.cat, zip(*parts, strict=True))) for parts in by_seats.values()]


@torch.no_grad()
def lambda_returns(weights: dict[str, Tensor], positions: Positions, td_lambda: float) -> Tensor:
    """Return the targets of TD(lambda) for `positions`, by the network with these `weights`."""
    chunks = positions.inputs.split(4096)
    values = torch.cat([logits_of(weights, chunk).softmax(1) for chunk in chunks])
    targets = positions.scores.clone()
    for distance in range(1, int(positions.to_end.max()) + 1):
        rows = (positions.to_end == distance).nonzero()[:, 0]
        targets[rows] = td_lambda * targets[rows + 1] + (1 - td_lambda) * values[rows + 1]
    return targets


def initial_weights() -> dict[str, Tensor]:
    """Return the untrained weights for `logits_of`."""
    square = (WIDTH, WIDTH)
    shapes = {"own": (INPUTS, WIDTH), "rivals": square, "both": square, "logit": (WIDTH,)}
    weights = {name: torch.randn(shape) / shape[0] ** 0.5 for name, shape in shapes.items()}
    weights |= {name: torch.zeros(WIDTH) for name in ("own_bias", "both_bias")}
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def fit(tables: list[Positions]) -> dict[str, np.ndarray]:
    """Return the weights that are learned from `tables`."""
    torch.manual_seed(0)
    weights = initial_weights()
    optimiser = torch.optim.AdamW(weights.values(), LEARNING_RATE)
    steps = EPOCHS * sum(math.ceil(len(table.inputs) / BATCH_SIZE) for table in tables)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.1)
    for epoch in range(EPOCHS):
        batches = []
        for table in tables:
            # The untrained network's values say nothing, so the first epoch has the final scores.
            targets = lambda_returns(weights, table, TD_LAMBDA if epoch else 1)
            for rows in torch.randperm(len(targets)).split(BATCH_SIZE):
                batches.append((table.inputs, rows, targets[rows]))
        for index in torch.randperm(len(batches)):
            inputs, rows, targets = batches[index]
            loss = torch.nn.functional.cross_entropy(logits_of(weights, inputs[rows]), targets)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out")
    out = parser.parse_args().out
    safetensors.numpy.save_file(fit(collect_all()), out, {"games": json.dumps(GAMES)})


if __name__ == "__main__":
    main()
