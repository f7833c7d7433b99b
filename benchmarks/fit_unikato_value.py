"""Fit the value function with which Unikato's scores are corrected for luck.

    python benchmarks/fit_unikato_value.py OUT.safetensors

Frozen agents of all strengths play on seeds below those of evaluation and studies. A small network
learns each seat's score from all racks, by TD(lambda). The shipped weights never change: new ones
need a new `VALUE_FUNCTION`.
"""

import argparse
import json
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

BASELINE, SAMPLING = "baseline-1", "baseline-1,deterministic=False"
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
BLOCK = 250  # games after which the line-up moves on a seat
WIDTH, EPOCHS, BATCH, RATE, LAMBDA = 64, 12, 512, 4e-3, 0.6
OTHER_POSITIONS = 0.08  # the share that is kept of those within a turn


class Positions(NamedTuple):
    """Game by game, in the order of play."""

    inputs: torch.Tensor
    scores: torch.Tensor
    to_end: torch.Tensor  # how many more positions of its game follow


def collect(config: str, lineup: list[str], seeds: np.ndarray) -> Positions:
    game, random = load_game(config), np.random.default_rng(seeds[0])
    teams = [make_team(agent, game, int(seeds[0])) for agent in lineup]
    played = play_block(game, teams, lineup, seeds, rotations=1)
    habits, inputs, rows = Habits(len(seeds), game.players), [], []
    for turn in turns_of(game, seeds, [actions for (actions,) in played.actions]):
        kept = (turn.after["phase"] == TURN) | (random.random(len(turn.rows)) < OTHER_POSITIONS)
        at = np.flatnonzero(kept & (turn.after["to_move"] >= 0))
        starts = turn.step == 0
        rows.append(turn.rows if starts else turn.rows[at])
        inputs.append(
            inputs_of(turn.before if starts else turn.after.take(at), habits.of(rows[-1]))
        )
        habits.note(turn)
    order = np.argsort(games := np.concatenate(rows), kind="stable")
    games, scores = games[order], game.scores(played.returns[:, 0])
    to_end = games.searchsorted(games, "right") - 1 - np.arange(len(games))
    arrays = np.concatenate(inputs)[order], scores[games].astype(np.float32), to_end
    return Positions(*map(torch.from_numpy, arrays))


def targets_of(
    weights: dict[str, torch.Tensor], positions: Positions, blend: float
) -> torch.Tensor:
    with torch.no_grad():
        values = torch.cat([logits_of(weights, x).softmax(1) for x in positions.inputs.split(4096)])
    targets = positions.scores.clone()
    for distance in range(1, int(positions.to_end.max()) + 1):
        at = (positions.to_end == distance).nonzero()[:, 0]
        targets[at] = blend * targets[at + 1] + (1 - blend) * values[at + 1]
    return targets


def fit(tables: list[Positions]) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    square = WIDTH, WIDTH
    shapes = {"own": (INPUTS, WIDTH), "rivals": square, "both": square, "logit": (WIDTH,)}
    weights = {name: torch.randn(shape) / shape[0] ** 0.5 for name, shape in shapes.items()}
    weights |= {name: torch.zeros(WIDTH) for name in ("own_bias", "both_bias")}
    optimizer = torch.optim.AdamW([each.requires_grad_() for each in weights.values()], RATE)
    steps = EPOCHS * sum(-(-len(table.inputs) // BATCH) for table in tables)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, steps, pct_start=0.1)
    for epoch in range(EPOCHS):
        targets = [targets_of(weights, table, LAMBDA if epoch else 1) for table in tables]
        batches = [
            (table.inputs, target, at)
            for table, target in zip(tables, targets, strict=True)
            for at in torch.randperm(len(target)).split(BATCH)
        ]
        for index in torch.randperm(len(batches)):
            inputs, target, at = batches[index]
            loss = torch.nn.functional.cross_entropy(logits_of(weights, inputs[at]), target[at])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}


def collect_all() -> list[Positions]:
    """A table for each number of seats."""
    by_seats: dict[int, list[Positions]] = {}
    for number, (config, lineup, games) in enumerate(GAMES):
        assert (number + 1) << 20 <= FIRST_EVALUATION_SEED
        for block, seeds in enumerate(in_blocks((number << 20) + np.arange(games), BLOCK)):
            seated = np.roll(lineup, block).tolist()
            by_seats.setdefault(len(lineup), []).append(collect(config, seated, seeds))
    return [Positions(*map(torch.cat, zip(*parts, strict=True))) for parts in by_seats.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out")
    out = parser.parse_args().out
    safetensors.numpy.save_file(fit(collect_all()), out, {"games": json.dumps(GAMES)})


if __name__ == "__main__":
    main()
