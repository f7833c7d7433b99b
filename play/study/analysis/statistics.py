"""Intervals that resample participants, each together with those who mirror their deals."""

from collections.abc import Hashable, Sequence

import numpy as np

from ....encoding import Game
from ....evaluation.statistics import Estimate, clipped, estimate

FEWEST_GROUPS = 8  # the fewest for which benchmarks/study_coverage.py checks the coverage


def clustered_estimate(
    values: Sequence[float] | np.ndarray,
    clusters: Sequence[Hashable],
    bounds: tuple[float, float] | None = None,
) -> Estimate:
    """The mean of `values`; those of one cluster are resampled together.

    Clusters may differ in size, so each is reduced to its influence on the mean.
    """
    numbers = {cluster: number for number, cluster in enumerate(dict.fromkeys(clusters))}
    members, mean = [numbers[cluster] for cluster in clusters], float(np.mean(values))
    sums, sizes = np.bincount(members, values), np.bincount(members)
    influence = mean + (sums - mean * sizes) / sizes.mean()
    # If all clusters came out alike, only the bounds tell what else might have happened.
    found = estimate(influence, bounds if np.ptp(influence) < 1e-9 else None)
    return clipped(found._replace(mean=mean), bounds or (-np.inf, np.inf))


def score_bounds(game: Game) -> tuple[float, float] | None:
    """Of an agent's score per seat. Rivals share what the person does not win."""
    highest = 1 / (game.players - 1) if game.competitive else 1.0
    return (0.0, highest) if game.players > 1 else None


def stated(value: Estimate, clusters: int, spec: str = "z.3f") -> str:
    """With its interval, if there are enough clusters for one."""
    return format(value, spec) if clusters >= FEWEST_GROUPS else f"{value.mean:{spec}} [too few]"
