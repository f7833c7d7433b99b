"""Is the luck-corrected score unbiased, and how much of the variance does it leave?

    python benchmarks/checks/luck.py [--deals 1000] [--only TEXT]

The bias is the mean of the corrected score less the raw one, on the same games. It is measured
from one seat, as the luck of equal agents cancels over a deal's rotations. The script fails if a
bias is further from 0 than its whole interval is wide.
"""

import argparse
import sys

import numpy as np
from logikato.encoding import load_game
from logikato.evaluation import Workers, estimate, evaluation_seeds, play_deals
from logikato.evaluation.matches import against_copies
from logikato.evaluation.scores import Scores

# The config, who is scored, and its opponent.
MATCHES = [
    ("unikato", "baseline-1", "hoarder"),
    ("unikato", "hoarder", "hoarder"),
    ("unikato", "hoarder", "greedy"),
    ("unikato", "random", "greedy"),
    ("unikato-3p", "baseline-1", "hoarder"),
    ("logofix-duel", "optimal", "halving"),
    ("logofix-duel", "random", "halving"),
    ("logofix-duel", "baseline-1", "greedy"),
    ("logofix-solo", "halving", ""),
    ("logofix", "halving", "greedy"),
]
DEAL_SET = 16


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--only", default="", help="only the rows that hold this text")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    seeds = evaluation_seeds(options.deals, DEAL_SET)
    print("| config | scored | against | bias | variance left, in a game | in a deal |")
    print("|---" * 6 + "|")
    is_biased = False
    with Workers(options.workers) as workers:
        for config, agent, opponent in MATCHES:
            if options.only not in f"{config} {agent} {opponent}":
                continue
            game = load_game(config)
            lineup = against_copies(game, agent, opponent)
            played = play_deals(game, lineup, seeds, workers, keep_actions=False, luck=True)
            from_one_seat = Scores(played.game_scores[:, 0, 0], seeds, luck=played.luck[:, 0, 0])
            by_deal = Scores(
                played.scores(game)[:, 0], seeds, luck=played.luck[..., 0].mean(axis=1)
            )
            bias = estimate(from_one_seat.luck_corrected().values - from_one_seat.values)
            is_biased |= abs(bias.mean) > np.sum(bias.margins)
            names = [f"`{name}`" if name else "" for name in (config, agent, opponent)]
            ratios = [scores.variance_ratio() for scores in (from_one_seat, by_deal)]
            cells = [
                *names,
                f"{bias:z.4f}" if bias.mean else "not corrected",
                *("" if ratio is None else f"{ratio:.2f}" for ratio in ratios),
            ]
            print("|", " | ".join(cells), "|", flush=True)
    sys.exit(int(is_biased))


if __name__ == "__main__":
    main()
