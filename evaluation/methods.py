"""Comparing methods. A method is a group of training runs that differ only in their seed.

A method's score is uncertain for two reasons: other seeds would give other runs, and other deals
would give those runs other scores. An interval here has a margin for each, and the two margins
add as independent errors do.
"""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, TypedDict

import numpy as np
import scipy  # Its slow submodules load on first use.

from .statistics import (
    RESAMPLES,
    TAIL,
    TOO_FEW_DEALS,
    Bounds,
    Difference,
    Estimate,
    NoInterval,
    clipped,
    difference,
    judged,
    with_interval,
)

# One run's figure, with its interval over the deals. A plain number counts as exact.
RunScore = Estimate | float
# A method's normalised scores, by config and then by run.
MethodScores = Mapping[str, Mapping[str, RunScore]]

_ONE_RUN = "needs 2 runs"


class Spread(TypedDict):
    """How a method's runs differ in one figure.

    Attributes:
        runs: Their number.
        mean: The method's mean, with an interval over seeds and deals.
        deviation: The standard deviation between the runs.
        least: The figure of the lowest run.
        most: The figure of the highest run.
    """

    runs: int
    mean: Estimate
    deviation: float
    least: float
    most: float


class _SeedError(NamedTuple):
    """The variance that one set of independent runs gives a figure."""

    variance: float
    runs: float


def spread(runs: Collection[RunScore], score_range: Bounds = (-np.inf, np.inf)) -> Spread:
    """Summarise a figure of two or more `runs`. The interval is cut off at `score_range`."""
    means = _means(runs)
    mean = _with_margins(float(means.mean()), [_error_of_mean(means)], _deal_margin(runs))
    return {
        "runs": len(runs),
        "mean": clipped(mean, score_range),
        "deviation": float(means.std(ddof=1)),
        "least": float(means.min()),
        "most": float(means.max()),
    }


def method_difference(first: np.ndarray, second: np.ndarray, bounds: Bounds | None) -> Difference:
    """Return one method's mean score less another's.

    `first` and `second` have a row for each run and a column for each deal, and both methods
    have played the same deals. `bounds` are those of a score, as for `estimate`.
    """
    over_deals = difference(first.mean(axis=0), second.mean(axis=0), bounds)["difference"]
    errors = [_error_of_mean(method.mean(axis=1)) for method in (first, second)]
    gap = _with_margins(over_deals.mean, errors, _deal_margin([over_deals]))
    return judged(clipped(gap, (-1, 1)) if bounds else gap, deals=first.shape[1])


def matrix(scores: MethodScores, configs: Sequence[str]) -> list[list[float | None]]:
    """Return a row for each run and a column for each config. A shorter column ends in None."""
    columns = [_means(scores.get(config, {}).values()).tolist() for config in configs]
    return [list(row) for row in itertools.zip_longest(*columns)]


def interquartile_mean(scores: MethodScores) -> Estimate:
    """Return the mean of the middle half of all of a method's scores."""
    return _with_margins(_iqm(scores), list(_iqm_errors(scores)), _iqm_deal_margin(scores))


def improvement(first: MethodScores, second: MethodScores) -> dict[str, Estimate]:
    """Compare two methods on the configs that both have played.

    Returns their "iqm_difference", and the "probability_of_improvement": that a random run of
    `first` beats a random run of `second` on a random config, where a tie counts half.
    """
    shared = [config for config in first if config in second]
    first = {config: first[config] for config in shared}
    second = {config: second[config] for config in shared}
    errors = [*_iqm_errors(first), *_iqm_errors(second)]
    deal_margin = np.hypot(_iqm_deal_margin(first), _iqm_deal_margin(second))
    return {
        "iqm_difference": _with_margins(_iqm(first) - _iqm(second), errors, deal_margin),
        "probability_of_improvement": _probability_of_improvement(first, second),
    }


def _with_margins(mean: float, errors: Sequence[_SeedError], deal_margin: float) -> Estimate:
    """The margin for the seeds is Student's, with Welch's degrees of freedom."""
    variances, runs = np.array(errors).T
    if runs.min() < 2:
        return NoInterval(mean, _ONE_RUN)
    if np.isinf(deal_margin):
        return NoInterval(mean, TOO_FEW_DEALS)
    variances = np.maximum(variances, 1e-30)  # Runs that are all alike would give 0 / 0 below.
    freedom = variances.sum() ** 2 / (variances**2 / (runs - 1)).sum()
    seed_margin = scipy.special.stdtrit(freedom, 1 - TAIL) * np.sqrt(variances.sum())
    margin = np.hypot(seed_margin, deal_margin)
    return with_interval(mean, mean - margin, mean + margin)


def _means(runs: Collection[RunScore]) -> np.ndarray:
    return np.array([run.mean if isinstance(run, Estimate) else run for run in runs])


def _error_of_mean(means: np.ndarray) -> _SeedError:
    return _SeedError(means.var() / max(len(means) - 1, 1), len(means))


def _deal_margin(runs: Collection[RunScore]) -> float:
    """The runs' usual margin over the deals, or infinity if there were too few deals to tell.

    The runs have played the same deals, so their mean may have just as much luck as each.
    """
    estimates = [run for run in runs if isinstance(run, Estimate)]
    if any(run.reason == TOO_FEW_DEALS for run in estimates):
        return np.inf
    return sum(max(run.margins) for run in estimates) / len(runs)


def _strata(scores: MethodScores) -> dict[tuple[str, ...], list[str]]:
    """For each set of runs, the configs that it has played. Its scores there go together."""
    strata = defaultdict(list)
    for config, runs in scores.items():
        strata[tuple(runs)].append(config)
    return strata


def _iqm(scores: MethodScores) -> float:
    means = np.concatenate([_means(runs.values()) for runs in scores.values()])
    return float(scipy.stats.trim_mean(means, 0.25))


def _iqm_errors(scores: MethodScores) -> Iterator[_SeedError]:
    """Resample one set of runs at a time, and see how much the interquartile mean varies.

    The percentiles of these resamples would not do as an interval, as they cannot leave the
    range of a few runs.
    """
    total = sum(map(len, scores.values()))
    kept_share = 1 - 2 * (total // 4) / total
    generator = np.random.default_rng(0)
    for runs, configs in _strata(scores).items():
        count = len(runs)
        drawn = generator.integers(count, size=(RESAMPLES, count))
        columns = []
        for config, column in scores.items():
            means = _means(column.values())
            columns.append(means[drawn] if config in configs else np.tile(means, (RESAMPLES, 1)))
        resampled = scipy.stats.trim_mean(np.hstack(columns), 0.25, axis=1)
        # As in Yuen's test, the scores that are cut off give no degrees of freedom.
        kept_runs = max(count * kept_share, min(count, 2))
        yield _SeedError(resampled.var() * count / max(count - 1, 1), kept_runs)


def _iqm_deal_margin(scores: MethodScores) -> float:
    """The middle half of the scores averages the luck of at least half of the configs."""
    squares = [_deal_margin(runs.values()) ** 2 for runs in scores.values()]
    return np.sqrt(np.mean(squares) / max(len(scores) / 2, 1))


def _probability_of_improvement(first: MethodScores, second: MethodScores) -> Estimate:
    """The interval is Wilson's, for as many trials as the smaller method has independent runs.

    Comparing all pairs of runs is at least as exact as that many separate duels would be.
    """
    signs = [
        np.sign(np.subtract.outer(_means(first[config].values()), _means(second[config].values())))
        for config in first
    ]
    share = float(1 + np.mean([sign.mean() for sign in signs])) / 2
    if min(min(sign.shape) for sign in signs) < 2:
        return NoInterval(share, _ONE_RUN)
    trials = min(_independent_runs(first), _independent_runs(second))
    pull = scipy.special.ndtri(TAIL) ** 2 / trials
    centre = (share + pull / 2) / (1 + pull)
    margin = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return clipped(Estimate(share, centre - margin, centre + margin), (0, 1))


def _independent_runs(scores: MethodScores) -> float:
    """How many independent runs a mean over the configs is worth."""
    strata = _strata(scores).items()
    return 1 / sum((len(configs) / len(scores)) ** 2 / len(runs) for runs, configs in strata)
