"""Means with 95% intervals, and what an interval says about a difference.

The games of one deal are not independent, so every interval here resamples whole deals.
`benchmarks/interval_coverage.py` measures how often the intervals hold the true value.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Self, TypedDict

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

Bounds = tuple[float, float]

RESAMPLES = 4_000
TAIL = 0.025  # The probability on each side of an interval.
NO_WORSE_MARGIN = 0.02
FEWEST_FOR_VERDICT = 10
# With fewer deals than these, the intervals were measured to miss the true value too often.
FEWEST_BOUNDED = 8
FEWEST_UNBOUNDED = 30
_FEWEST_DIFFERENT = 5
TOO_FEW_DEALS = f"needs {FEWEST_UNBOUNDED} deals"
_NO_VARIATION = "too little variation"
_VIRTUAL_DEALS = [0.5, 0.5]  # At the lower and the upper bound. This is Jeffreys' prior.
_WEIGHTS_AT_ONCE = 1 << 22


class Estimate(NamedTuple):
    """A figure with its 95% interval. It prints as `mean [low, high]`.

    Attributes:
        mean: The figure itself.
        low: The interval's lower end, or None if the data cannot carry an interval.
            `reason` then says why.
        high: The upper end, or None.
    """

    mean: float
    low: float | None
    high: float | None

    def __str__(self) -> str:
        return format(self)

    def __format__(self, spec: str) -> str:
        mean, *ends = (format(number, spec or "z.3f") for number in self if number is not None)
        return f"{mean} [{', '.join(ends) or self.reason}]"

    @property
    def reason(self) -> str:
        """Why there is no interval, such as "needs 30 deals". It is empty if there is one."""
        return getattr(self, "_reason", "")

    def as_dict(self) -> dict[str, float | str | None]:
        """Return mean, low and high by name, and any `reason` under the key "no_interval"."""
        return self._asdict() | ({"no_interval": self.reason} if self.reason else {})

    @property
    def margins(self) -> tuple[float, float]:
        """How far the interval reaches below and above the mean. Without one, both are 0."""
        if self.low is None or self.high is None:
            return 0.0, 0.0
        return max(self.mean - self.low, 0.0), max(self.high - self.mean, 0.0)

    def map(self, function: Callable[[float], float]) -> "Estimate":
        """Return the estimate of `function(figure)`, for a function that only rises or falls."""
        mean = between(*sorted(map(function, bounds_of([self.mean]).flat)))
        if self.low is None or self.high is None:
            return NoInterval(mean, self.reason)
        return with_interval(mean, *sorted([function(self.low), function(self.high)]))


class NoInterval(Estimate):
    """A figure whose data cannot carry an interval. It prints as `mean [reason]`."""

    _reason: str

    def __new__(cls, mean: float, reason: str) -> Self:
        self = super().__new__(cls, mean, None, None)
        self._reason = reason
        return self

    def __reduce__(self) -> tuple[type, tuple[float, str]]:
        return NoInterval, (self.mean, self.reason)


def with_interval(mean: float, low: float, high: float) -> Estimate:
    """Return an `Estimate`. An interval without width would claim certainty, so it is dropped."""
    if high - low < 1e-9:
        return NoInterval(mean, _NO_VARIATION)
    return Estimate(mean, float(low), float(high))


def clipped(figure: Estimate, bounds: Bounds) -> Estimate:
    """Return the estimate of a figure that cannot lie outside `bounds`."""
    return figure.map(lambda number: np.clip(number, *bounds))


class Between(float):
    """A figure of which only two bounds are known. As a number, it is their midpoint.

    Adding, rounding and formatting keep the bounds. All other arithmetic uses the midpoint.

    Attributes:
        bounds: The least and the most that the figure can be.
    """

    bounds: Bounds

    def __new__(cls, least: float, most: float) -> Self:
        self = super().__new__(cls, (least + most) / 2)
        self.bounds = float(least), float(most)
        return self

    def __reduce__(self) -> tuple[type, Bounds]:
        return Between, self.bounds

    def __add__(self, other: float) -> float:
        if not isinstance(other, int | float):
            return NotImplemented
        return between(*bounds_of([self, other]).sum(axis=1))

    __radd__ = __add__

    def __round__(self, digits: Any = None) -> Any:
        return Between(*(round(bound, digits) for bound in self.bounds))

    def __format__(self, spec: str) -> str:
        return " to ".join(format(bound, spec) for bound in self.bounds)

    def __repr__(self) -> str:
        return format(self)


def between(least: float, most: float) -> float:
    """Return a `Between`, or a plain number if the bounds meet."""
    return float(least) if least == most else Between(least, most)


def bounds_of(figures: Iterable[float]) -> np.ndarray:
    """Return a row of the least and a row of the most that `figures` can be."""
    pairs = [getattr(figure, "bounds", (figure, figure)) for figure in figures]
    return np.reshape(pairs, (-1, 2)).T


def estimate(per_deal: ArrayLike, bounds: Bounds | None = None, seed: int = 0) -> Estimate:
    """Estimate a mean, with a 95% interval from the Bayesian bootstrap.

    Args:
        per_deal: One value for each deal, such as the result of `score_per_deal`.
        bounds: The least and the most that a value can be, such as `(0, 1)` for a share of
            the win. They let the interval allow for an outcome that is too rare to have shown
            up. Without them, an interval needs 30 deals, of which 5 differ from the usual value.
        seed: The seed of the resampling.

    Returns:
        The mean and its interval. `low` and `high` are None if the data cannot carry one.
    """
    values = np.asarray(per_deal, np.float64)
    deals = len(values)
    mean = float(values.mean())
    # Scores take few values, and equal values can share one weight.
    distinct, counts = np.unique(values, return_counts=True)

    def quantile(points: np.ndarray, sizes: np.ndarray, tail: float) -> np.ndarray:
        return np.quantile(_resampled_means(points, sizes, seed), [tail, 1 - tail])

    if bounds is None:
        if deals < FEWEST_UNBOUNDED:
            return NoInterval(mean, TOO_FEW_DEALS)
        _, rounded_counts = np.unique(values.round(6), return_counts=True)
        if deals - rounded_counts.max() < _FEWEST_DIFFERENT:
            return NoInterval(mean, _NO_VARIATION)
        low, high = quantile(distinct, counts, student_tail(deals))
        return with_interval(mean, min(low, mean), max(high, mean))

    sizes = np.append(counts, _VIRTUAL_DEALS)
    if deals >= FEWEST_BOUNDED:
        low, high = quantile(np.append(distinct, bounds), sizes, TAIL)
    else:
        # Each end assumes the worst of both virtual deals, as Clopper and Pearson's interval does.
        low, _ = quantile(np.append(distinct, [bounds[0]] * 2), sizes, TAIL)
        _, high = quantile(np.append(distinct, [bounds[1]] * 2), sizes, TAIL)
    # A score that is corrected for luck may leave the bounds, but the true mean cannot.
    return clipped(Estimate(mean, min(low, mean), max(high, mean)), bounds)


def student_tail(deals: int) -> float:
    """Return the tail that widens a bootstrap over that many `deals` to Student's interval."""
    return special.ndtr(special.stdtrit(deals - 1, TAIL) * np.sqrt((deals + 1) / (deals - 1)))


def _resampled_means(values: np.ndarray, counts: np.ndarray, seed: int) -> np.ndarray:
    generator = np.random.default_rng(seed)
    at_once = max(_WEIGHTS_AT_ONCE // len(counts), 1)
    means = [
        generator.dirichlet(counts, min(at_once, RESAMPLES - done)) @ values
        for done in range(0, RESAMPLES, at_once)
    ]
    return np.concatenate(means)


def bracketed(
    least: np.ndarray, most: np.ndarray, estimator: Callable[[np.ndarray], Estimate] = estimate
) -> Estimate:
    """Estimate the mean of values that are known only to lie between `least` and `most`.

    The mean is then a `Between`, and the interval covers both of its bounds.
    """
    lower = estimator(least)
    upper = lower if np.array_equal(least, most) else estimator(most)
    mean = between(lower.mean, upper.mean)
    reason = lower.reason or upper.reason
    return NoInterval(mean, reason) if reason else Estimate(mean, lower.low, upper.high)


class Difference(TypedDict):
    """One score less another, and what that says of the first.

    Attributes:
        difference: The mean difference, with its interval.
        verdict: The first of these that applies: "too few deals" (under 10), "ahead" (the
            interval lies above 0), "no worse" (above -0.02), "behind" (below 0), and
            "undecided", which is also the verdict without an interval.
    """

    difference: Estimate
    verdict: str


def difference(first: ArrayLike, second: ArrayLike, bounds: Bounds | None = None) -> Difference:
    """Compare two agents deal by deal, which cancels the luck that they share.

    Args:
        first: One agent's score on each deal.
        second: The other agent's score on the same deals.
        bounds: The least and the most that a score can be, as for `estimate`.

    Returns:
        `first` less `second` under the key "difference", and a "verdict" on `first`.
    """
    gaps = np.subtract(first, second)
    return judged(estimate(gaps, difference_bounds(bounds)), len(gaps))


def difference_bounds(bounds: Bounds | None) -> Bounds | None:
    """Return the bounds of the difference between two values that lie within `bounds`."""
    return bounds and (bounds[0] - bounds[1], bounds[1] - bounds[0])


def judged(gap: Estimate, deals: int) -> Difference:
    """Return the difference `gap`, which rests on that many `deals`, with its verdict."""
    if deals < FEWEST_FOR_VERDICT:
        verdict = "too few deals"
    elif gap.low is not None and gap.low > 0:
        verdict = "ahead"
    elif gap.low is not None and gap.low > -NO_WORSE_MARGIN:
        verdict = "no worse"
    elif gap.high is not None and gap.high < 0:
        verdict = "behind"
    else:
        verdict = "undecided"
    return {"difference": gap, "verdict": verdict}
