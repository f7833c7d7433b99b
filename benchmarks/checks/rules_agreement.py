"""Compare the compiled rules with the plain references in tests/, at every position of long play.

    python benchmarks/checks/rules_agreement.py [--moves 1000000]

It compares the legal moves, every seat's view, the seat to move and the rewards. The first
difference stops the run with its config, seed and move number.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tests"))

from reference_check import compare
from variants import EVERY_GAME, game_named


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=1_000_000, help="at least this many in all")
    parser.add_argument("--seed", type=int, default=10_000, help="each variant's first seed")
    options = parser.parse_args()
    total = Counter[str]()
    for name in EVERY_GAME:
        events = compare(game_named(name), options.moves / len(EVERY_GAME), options.seed)
        print(f"{name:18}{events['games']:8,} games{events['moves']:10,} moves", flush=True)
        total += events
    games = total.pop("games")
    moves = total.pop("moves")
    print("\nSituations reached:")
    for event, count in sorted(total.items()):
        print(f"  {event:30}{count:8,}")
    print(f"\nNo difference in {moves:,} moves of {games:,} games.")


if __name__ == "__main__":
    main()
