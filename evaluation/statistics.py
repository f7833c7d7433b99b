"""95% intervals that resample whole deals, because the games of one deal are not independent."""

from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from ..encoding import Game

RESAMPLES = 2_000
TAIL = 0.025  # on each side of an interval
NO_WORSE_MARGIN = 0.02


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
        unseen = 1 - TAIL ** (1 / count)
        low, high = bounds or (mean, mean)
        return Estimate(mean, mean + unseen * (low - mean), mean + unseen * (high - mean))
    # Scores take few distinct values, so a resample is one multinomial draw over them.
    generator = np.random.default_rng(seed)
    means = generator.multinomial(count, frequencies / count, RESAMPLES) @ distinct / count
    tail = stats.norm.cdf(np.sqrt(count / (count - 1)) * stats.t.ppf(TAIL, count - 1))
    low, high = np.quantile(means, [tail, 1 - tail]).tolist()
    return Estimate(mean, low, high)


def score_bounds(game: Game) -> tuple[float, float] | None:
    """The least and the greatest score of a deal, where they are known."""
    return (0.0, 1.0) if game.competitive else None


def difference(
    first: np.ndarray, second: np.ndarray, bounds: tuple[float, float] | None = None
) -> dict[str, Any]:
    """`first` less `second`, which are scores on the same deals, and what that says of `first`."""
    span = (bounds[0] - bounds[1], bounds[1] - bounds[0]) if bounds else None
    gap = estimate(np.asarray(first) - np.asarray(second), span)
    return {"difference": gap, "verdict": verdict(gap)}


def verdict(gap: Estimate) -> str:
    if gap.low > 0:
        return "ahead"
    if gap.high < 0:
        return "behind"
    return "no worse" if gap.low > -NO_WORSE_MARGIN else "undecided"


def json_ready(result: Any) -> Any:
    """`result` with each `Estimate` in it as a dict of mean, low and high."""
    if isinstance(result, Estimate):
        return result._asdict()
    if isinstance(result, dict):
        return {key: json_ready(value) for key, value in result.items()}
    if isinstance(result, list | tuple):
        return [json_ready(value) for value in result]
    return result.tolist() if isinstance(result, np.generic | np.ndarray) else result
