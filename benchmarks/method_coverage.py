"""How often the 95% intervals between two methods cover a known difference. The aim is 92-98%.

python benchmarks/method_coverage.py [--simulations 1000] [--seeds 5]
"""

import argparse

import numpy as np
from logikato.evaluation.methods import improvement, method_difference
from scipy import special

# Each seed and each deal shifts a method's chance to win, on the probit scale, by so much.
ONE_CONFIG = {
    "seeds differ much": {"of_seeds": (0.3, 0.3), "of_deals": 0.1, "deals": 200},
    "seeds are alike": {"of_seeds": (0.0, 0.0), "of_deals": 0.5, "deals": 200},
    "both count": {"of_seeds": (0.1, 0.1), "of_deals": 0.5, "deals": 200},
    "one method is unsteady": {"of_seeds": (0.4, 0.05), "of_deals": 0.3, "deals": 200},
    "30 deals": {"of_seeds": (0.2, 0.2), "of_deals": 0.5, "deals": 30},
}
# The number of configs, and whether the same runs play them all.
ACROSS_CONFIGS = {"1 config": (1, True), "5 configs": (5, False), "5, the same runs": (5, True)}
LEVELS = (0.5, 0.2)
SHIFT, DEVIATION = 0.1, 0.1  # in normalised scores


def covers_on_one_config(random, seeds, of_seeds, of_deals, deals):
    """Two games a deal. Half of a deal's variance is the same for both methods."""
    shared, scores, truths = random.normal(size=deals), [], []
    for level, own in zip(LEVELS, of_seeds, strict=True):
        luck = of_deals * (shared + random.normal(size=deals)) / 2**0.5
        chances = special.ndtr(level + own * random.normal(size=(seeds, 1)) + luck)
        scores.append(random.binomial(2, chances) / 2)
        truths.append(special.ndtr(level / np.sqrt(1 + own**2 + of_deals**2)))
    gap = method_difference(*scores, (0, 1))["difference"]
    return gap.low <= truths[0] - truths[1] <= gap.high


def covers_across_configs(random, seeds, configs, same_runs):
    def method(shift):
        luck = random.normal(size=(configs, seeds))
        if same_runs:
            luck = (luck + random.normal(size=seeds)) / 2**0.5
        return {
            str(config): {
                f"{seed} {same_runs or config}": 0.1 * config + shift + DEVIATION * each
                for seed, each in enumerate(row)
            }
            for config, row in enumerate(luck)
        }

    figures = improvement(method(SHIFT), method(0)).values()
    truths = SHIFT, special.ndtr(SHIFT / DEVIATION / 2**0.5)
    return [each.low <= truth <= each.high for each, truth in zip(figures, truths, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--simulations", type=int, default=1000)
    parser.add_argument("--seeds", type=int, default=5)
    options = parser.parse_args()
    random, runs = np.random.default_rng(0), range(options.simulations)
    print("| case | difference in score |\n|---|---|")
    for name, case in ONE_CONFIG.items():
        covered = np.mean([covers_on_one_config(random, options.seeds, **case) for _ in runs])
        print(f"| {name} | {covered:.1%} |")
    print(
        "\n| case | difference in interquartile mean | probability of improvement |\n|---|---|---|"
    )
    for name, case in ACROSS_CONFIGS.items():
        covered = np.mean([covers_across_configs(random, options.seeds, *case) for _ in runs], 0)
        print(f"| {name} | {covered[0]:.1%} | {covered[1]:.1%} |", flush=True)


if __name__ == "__main__":
    main()
