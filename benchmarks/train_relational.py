"""Train the shipped `relational` policy by self-play alone, on a curriculum of rules.

python benchmarks/train_relational.py FOLDER

From scratch with full refills it hardly ever goes out, even with three tiles, and learns little.
With one refill a turn, going out is near enough to be found by chance.
"""

import argparse
from pathlib import Path

from logikato import load_config
from logikato.training import train

FIRST_STAGE = {
    "policy": "relational",
    "width": 32,
    "envs": 256,
    "batch_size": 256,
    "cores": 1,
    "entropy": 0.005,
    "decay_to": 0.5,
    "gamma": 0.97,
    "gae_lambda": 0.8,
    "pool_share": 0.0,
    "rack_size": 3,
    "refill": "one",
    "opening_share": 0.0,
}
# Each stage's steps, and the options that it changes.
STAGES = [
    (800_000, FIRST_STAGE),
    (1_500_000, {"rack_size": 4}),
    (2_000_000, {"rack_size": 6, "refill": "full", "opening_share": 0.15, "gamma": 0.98}),
    (2_000_000, {"rack_size": 8}),
    (
        5_000_000,
        {
            "rack_size": 10,
            "gamma": 0.99,
            "envs": 512,
            "batch_size": 512,
            "learning_rate": 0.0015,
            "decay_to": 0.03,
        },
    ),
    # Self-play keeps the table small; an opponent that lays tiles does not.
    (
        4_000_000,
        {"opening_share": 0.5, "opening_moves": 100, "learning_rate": 0.001, "entropy": 0.01},
    ),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="gets a run folder for each stage")
    folder = parser.parse_args().folder
    options = {}
    for number, (steps, changes) in enumerate(STAGES, 1):
        options |= changes
        run = folder / str(number)
        progress = train(load_config("unikato", **options), run, steps=steps)
        print(f"{run}: {progress.cpu_seconds / 60:.1f} CPU minutes", flush=True)
        options["init"] = str(run)


if __name__ == "__main__":
    main()
