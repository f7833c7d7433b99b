"""How often the 95% intervals cover a true value that is known. The aim is 93-97%.

python benchmarks/interval_coverage.py [--simulations 2000] [--ratings]
"""

import argparse
import functools
import itertools

import numpy as np
from logikato.evaluation.matches import evaluation_seeds, score_per_deal
from logikato.evaluation.ratings import Outcome, fit_ratings
from logikato.evaluation.statistics import estimate

DEALS = (10, 30, 100, 1000)
POPULATION = 2_000
SHARE, DIFFERENCE = (0.0, 1.0), (-1.0, 1.0)


def made_up(score, seats, random, deals):
    """Each deal has a chance of its own, which its rotations share: they are not independent."""
    chances = random.beta(4 * score, 4 * (1 - score), deals)
    return random.binomial(seats, chances) / seats


def drawn_from(population, random, deals):
    return random.choice(population, deals)


def cases():
    """A name, the true mean, the values' bounds, and a function that draws deals."""
    for seats, score in [*itertools.product([2], (0.5, 0.6, 0.75, 0.9, 0.97)), (4, 0.25), (4, 0.7)]:
        draw = functools.partial(made_up, score, seats)
        yield f"simulated, {seats} seats", score, SHARE, draw
    # Real games: the truth is the mean of a population of deals, from which samples are drawn.
    played = functools.partial(score_per_deal, seeds=evaluation_seeds(POPULATION, 1))
    duel = played("logofix-duel", "halving", "greedy")
    solo = played("logofix-solo", "halving", None)
    for name, bounds, population in (
        ("unikato, greedy v random", SHARE, played("unikato", "greedy", "random")),
        ("logofix, halving v greedy", SHARE, played("logofix", "halving", "greedy")),
        ("duel, halving v greedy", SHARE, duel),
        ("duel, paired difference", DIFFERENCE, played("logofix-duel", "optimal", "greedy") - duel),
        ("solo, halving", None, solo),
        ("solo, paired difference", None, played("logofix-solo", "greedy", None) - solo),
    ):
        yield name, population.mean(), bounds, functools.partial(drawn_from, population)


_KNOWN = {}


def interval(values, bounds):
    """`estimate`, which is spared the many samples that differ only in their order."""
    key = bounds, *(part.tobytes() for part in np.unique(values, return_counts=True))
    if key not in _KNOWN:
        _KNOWN[key] = estimate(values, bounds)
    return _KNOWN[key]


def rating_interval(rating, random, deals):
    """`a` meets the anchor and a third player, who is 100 points above the anchor."""
    ratings = {"anchor": 0, "third": 100, "a": rating}
    outcomes = []
    for first, second in itertools.combinations(ratings, 2):
        chance = 1 / (1 + 10 ** ((ratings[second] - ratings[first]) / 400))
        for deal, score in enumerate(made_up(chance, 2, random, deals)):
            outcomes.append(Outcome(deal, (first, second), (2 * score, 2 - 2 * score)))
    return fit_ratings(outcomes, "anchor", seed=int(random.integers(1 << 32)))["a"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, default=2000)
    parser.add_argument("--ratings", action="store_true", help="ratings in place of scores (slow)")
    options = parser.parse_args()
    random, runs = np.random.default_rng(0), range(options.simulations)

    def cell(truth, intervals):
        covered = np.mean([each.low <= truth <= each.high for each in intervals])
        return f"{covered:.1%}" + ("" if 0.93 <= covered <= 0.97 else " (outside)")

    if options.ratings:
        intervals = (rating_interval(200, random, 100) for _ in runs)
        print(f"a rating of 200, on 100 deals: {cell(200, intervals)}")
        return
    print("| case | true value |", " | ".join(f"{deals:,} deals" for deals in DEALS), "|")
    print("|---" * (2 + len(DEALS)) + "|")
    for name, truth, bounds, draw in cases():
        cells = [
            cell(truth, (interval(draw(random, deals), bounds) for _ in runs)) for deals in DEALS
        ]
        print(f"| {name} | {truth:.2f} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
