"""95% intervals that resample whole deals, because the games of one deal are not independent."""

from typing import NamedTuple

import numpy as np
from scipy import stats

RESAMPLES = 2_000
_LEVEL = 0.95


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:.3f} [{self.low:.3f}, {self.high:.3f}]"


def estimate(
    per_deal: np.ndarray, bounds: tuple[float, float] | None = None, seed: int = 0
) -> Estimate:
    """The mean of one value per deal, with a percentile bootstrap interval.

    The percentiles are widened by Student's t, which matters for few deals. If all deals came
    out alike, resampling sees no spread; given the values' `bounds`, the interval then allows
    for an outcome too rare to have shown up.
    """
    values = np.asarray(per_deal, np.float64)
    count, mean = len(values), float(values.mean())
    distinct, frequencies = np.unique(values, return_counts=True)
    if len(distinct) == 1:
        unseen = 1 - ((1 - _LEVEL) / 2) ** (1 / count)
        low, high = bounds or (mean, mean)
        return Estimate(mean, mean + unseen * (low - mean), mean + unseen * (high - mean))
    # Scores take few distinct values, so a resample is one multinomial draw over them.
    generator = np.random.default_rng(seed)
    means = generator.multinomial(count, frequencies / count, RESAMPLES) @ distinct / count
    tail = stats.norm.cdf(np.sqrt(count / (count - 1)) * stats.t.ppf((1 - _LEVEL) / 2, count - 1))
    low, high = np.quantile(means, [tail, 1 - tail]).tolist()
    return Estimate(mean, low, high)
