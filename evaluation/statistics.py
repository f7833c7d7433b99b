"""95% intervals that resample whole deals, because the games of one deal are not independent."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import special

RESAMPLES = 4_000
TAIL = 0.025  # on each side of an interval
NO_WORSE_MARGIN = 0.02
FEWEST_DEALS = 10  # below this an interval is a rough guide, and earns no verdict
_VIRTUAL_DEALS = 0.5  # at each bound: Jeffreys' prior
_WEIGHTS_AT_ONCE = 1 << 22


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self:z.3f}"

    def __format__(self, spec: str) -> str:
        return "{} [{}, {}]".format(*(format(value, spec or "z.3f") for value in self))


class Between(float):
    """A figure of which only `bounds` are known. As a number it is their midpoint."""

    bounds: tuple[float, float]

    def __new__(cls, least: float, most: float) -> "Between":
        self = super().__new__(cls, (least + most) / 2)
        self.bounds = float(least), float(most)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Between, self.bounds

    def __add__(self, other: float) -> float:
        if not isinstance(other, int | float):
            return NotImplemented
        return between(*bounds_of([self, other]).sum(axis=1))

    __radd__ = __add__

    def __round__(self, digits: Any = None) -> Any:
        return Between(round(self.bounds[0], digits), round(self.bounds[1], digits))

    def __format__(self, spec: str) -> str:
        return " to ".join(format(bound, spec) for bound in self.bounds)

    def __repr__(self) -> str:
        return format(self)


def between(least: float, most: float) -> float:
    """A plain number if the bounds meet."""
    return float(least) if least == most else Between(least, most)


def bounds_of(figures: Iterable[float]) -> np.ndarray:
    """A row of the least and a row of the most that these figures can be."""
    return np.reshape([getattr(each, "bounds", (each, each)) for each in figures], (-1, 2)).T


def estimate(
    per_deal: np.ndarray, bounds: tuple[float, float] | None = None, seed: int = 0
) -> Estimate:
    """The mean of one value per deal, with an interval from the Bayesian bootstrap.

    Resampling alone cannot see an outcome too rare to have shown up. Given the values' `bounds`,
    half a virtual deal at each allows for it; otherwise Student's t widens the percentiles.
    """
    values = np.asarray(per_deal, np.float64)
    count, mean, tail = len(values), float(values.mean()), TAIL
    # Equal values share one weight, and scores take few values.
    distinct, sizes = np.unique(values, return_counts=True)
    if bounds:
        distinct, sizes = np.append(distinct, bounds), np.append(sizes, [_VIRTUAL_DEALS] * 2)
    elif count > 1:
        tail = special.ndtr(np.sqrt((count + 1) / (count - 1)) * special.stdtrit(count - 1, TAIL))
    generator, at_once = np.random.default_rng(seed), max(_WEIGHTS_AT_ONCE // len(sizes), 1)
    means = [
        generator.dirichlet(sizes, min(at_once, RESAMPLES - done)) @ distinct
        for done in range(0, RESAMPLES, at_once)
    ]
    low, high = np.quantile(np.concatenate(means), [tail, 1 - tail]).tolist()
    found = Estimate(mean, min(low, mean), max(high, mean))
    # Scores corrected for luck may leave the bounds, but what their mean estimates cannot.
    return clipped(found, bounds) if bounds else found


def bracketed(
    least: np.ndarray, most: np.ndarray, estimator: Callable[[np.ndarray], Estimate] = estimate
) -> Estimate:
    """For values known only by bounds: the mean is `Between`, and the interval covers both."""
    lower = estimator(least)
    upper = lower if np.array_equal(least, most) else estimator(most)
    return Estimate(between(lower.mean, upper.mean), lower.low, upper.high)


def clipped(figure: Estimate, bounds: tuple[float, float]) -> Estimate:
    """For a figure that cannot lie outside `bounds`."""
    least, most, low, high = np.clip([*bounds_of([figure.mean])[:, 0], *figure[1:]], *bounds)
    return Estimate(between(least, most), float(low), float(high))


def difference(
    first: np.ndarray, second: np.ndarray, bounds: tuple[float, float] | None = None
) -> dict[str, Any]:
    """`first` less `second`, which are scores on the same deals, and what that says of `first`."""
    span = (bounds[0] - bounds[1], bounds[1] - bounds[0]) if bounds else None
    return judged(estimate(np.asarray(first) - np.asarray(second), span), len(first))


def judged(gap: Estimate, deals: int) -> dict[str, Any]:
    return {
        "difference": gap,
        "verdict": verdict(gap) if deals >= FEWEST_DEALS else "too few deals",
    }


def verdict(gap: Estimate) -> str:
    """A difference that is sure to be small is "no worse", even if it is sure to be negative."""
    if gap.low > 0:
        return "ahead"
    if gap.low > -NO_WORSE_MARGIN:
        return "no worse"
    return "behind" if gap.high < 0 else "undecided"


def spread(
    per_run: Sequence[float], score_range: tuple[float, float] = (-np.inf, np.inf)
) -> dict[str, Any]:
    """How two or more training runs differ. The interval is Student's, for their method's mean."""
    values = np.asarray(per_run, np.float64)
    mean, deviation = float(values.mean()), float(values.std(ddof=1))
    margin = float(special.stdtrit(len(values) - 1, 1 - TAIL)) * deviation / len(values) ** 0.5
    return {
        "runs": len(values),
        "mean": clipped(Estimate(mean, mean - margin, mean + margin), score_range),
        "deviation": deviation,
        "least": float(values.min()),
        "most": float(values.max()),
    }


def json_ready(result: Any) -> Any:
    """`result` with each `Estimate` in it as a dict of mean, low and high.

    A key whose figure is `Between` gets a neighbour, `KEY_bounds`.
    """
    if isinstance(result, Estimate):
        return json_ready(result._asdict())
    if isinstance(result, Between):
        return float(result)
    if isinstance(result, dict):
        return {key: json_ready(value) for key, value in result.items()} | {
            f"{key}_bounds": list(value.bounds)
            for key, value in result.items()
            if isinstance(value, Between)
        }
    if isinstance(result, list | tuple):
        return [json_ready(value) for value in result]
    return result.tolist() if isinstance(result, np.generic | np.ndarray) else result


def json_text(result: Any) -> str:
    return json.dumps(json_ready(result), indent=2) + "\n"
