"""Is the luck-corrected score unbiased, how much variance is left, and do study intervals cover?

    python benchmarks/luck.py [--games 20000] [--only duel]

The bias is the mean of the corrected score less the raw one on the same games. In a `study` row
the second player stands in for people: it slips now and then, and its odds are not known. From
those games, studies of 32 participants with four games each are drawn.
"""

import argparse
import sys

import numpy as np
from logikato.encoding import load_game
from logikato.evaluation.luck import variance_ratio
from logikato.evaluation.matches import evaluation_seeds, play_deals, rotations_of
from logikato.evaluation.statistics import spread
from logikato.evaluation.workers import Workers
from logikato.play.study.analysis.planning import play_pool, simulate
from logikato.play.study.analysis.statistics import score_bounds
from logikato.play.study.schedule import Schedule

# The kind, the config, who is scored, the others, and its share of `--games`.
ROWS = [
    ("evaluate", "unikato", "baseline-1", "hoarder", 0.2),
    ("evaluate", "unikato", "hoarder", "hoarder", 0.1),
    ("evaluate", "unikato", "greedy", "greedy", 0.05),
    ("evaluate", "unikato", "hoarder", "greedy", 0.05),
    ("evaluate", "unikato", "random", "greedy", 0.02),
    ("study", "unikato", "hoarder", "greedy hoarder", 1),
    ("evaluate", "unikato-3p", "baseline-1", "hoarder", 0.05),
    ("evaluate", "unikato-match", "baseline-1", "hoarder", 0.02),
    ("evaluate", "logofix-duel", "optimal", "halving", 0.1),
    ("evaluate", "logofix-duel", "greedy", "halving", 0.1),
    ("evaluate", "logofix-duel", "random", "halving", 0.1),
    ("evaluate", "logofix-duel", "baseline-1", "greedy", 0.1),
    ("study", "logofix-duel", "greedy", "random halving greedy", 1),
    ("evaluate", "logofix-solo", "halving", "", 0.1),
    ("evaluate", "logofix", "halving", "greedy", 0.1),
]
PARTICIPANTS, GAMES_EACH, DEAL_SET = 32, 4, 16


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    parser.add_argument("--studies", type=int, default=2_000)
    parser.add_argument("--only", default="", help="the rows that hold this text")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    columns = "", "config", "scored", "against", "games", "score", "bias [95%]", "variance left"
    print("|", " | ".join(columns), "| coverage, width: raw | corrected |\n" + "|---" * 10 + "|")
    is_biased = False
    with Workers(options.workers) as workers:
        for kind, config, agent, others, share in ROWS:
            if options.only not in f"{kind} {config} {agent} {others}":
                continue
            game, people, studies = load_game(config), others.split(), ["", ""]
            deals = round(share * options.games / rotations_of(game) / max(len(people), 1))
            seeds = evaluation_seeds(deals, DEAL_SET)
            if kind == "study":
                raw, corrected = play_pool(game, agent, people, seeds, workers)
                bounds = score_bounds(game)
                studies = [coverage(each, bounds, options.studies) for each in (raw, corrected)]
            else:
                lineup = [agent] + people * (game.players - 1)
                played = play_deals(game, lineup, seeds, workers, keep_actions=False, luck=True)
                raw = game.scores(played.returns)[None, ..., 0]
                corrected = raw - played.luck[..., 0]
            # Equal agents' luck cancels over a deal's seats, so they are tested from the first.
            by_deal = (corrected - raw)[..., : 1 if agent == others else None].mean(axis=(0, 2))
            bias, ratio = spread(by_deal)["mean"], variance_ratio(raw, raw - corrected)
            is_biased |= abs(bias.mean) > bias.high - bias.low
            cells = kind, config, agent, ", ".join(people), f"{raw.size:,}", f"{raw.mean():.3f}"
            print(
                "|", " | ".join([*cells, f"{bias:z.4f}", f"{ratio:.2f}", *studies]), "|", flush=True
            )
    sys.exit(is_biased)


def coverage(scores: np.ndarray, bounds: tuple[float, float] | None, studies: int) -> str:
    """Of the mean of all the games from which the studies are drawn."""
    found = simulate(scores, Schedule(1, 2), GAMES_EACH, PARTICIPANTS, studies, bounds)
    _, low, high = np.array(found).T
    covered = (low <= scores.mean()) & (scores.mean() <= high)
    return f"{covered.mean():.1%}, {np.mean(high - low):.3f}"


if __name__ == "__main__":
    main()
