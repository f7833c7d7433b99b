"""Comparing methods, each of which is some training runs: on one config, and across configs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from scipy import special, stats

from .statistics import RESAMPLES, TAIL, Estimate, clipped, judged

Scores = Mapping[str, Mapping[str, float]]
"""A method's normalised scores: by config, by run."""

_Columns = dict[str, np.ndarray]  # by config: resamples x runs


def method_difference(
    first: np.ndarray, second: np.ndarray, score_range: tuple[float, float]
) -> dict[str, Any]:
    """One method's mean score less another's. Each is runs x deals, on the same deals.

    The interval is Welch's over the runs, with the luck of the deals that all runs share as a
    third part. A method of one run is taken as a fixed agent.
    """
    deals, gaps = first.shape[1], first.mean(axis=0) - second.mean(axis=0)
    of_deals, parts = gaps.var(ddof=deals > 1) / deals, []
    for scores in (first, second):
        if (runs := len(scores)) > 1:
            parts.append((scores.mean(axis=1).var(ddof=1) / runs, runs - 1))
            # A run's own luck is in the spread of the runs already.
            own = scores - scores.mean(axis=0) - scores.mean(axis=1, keepdims=True) + scores.mean()
            of_deals -= (own**2).sum() / ((runs - 1) * max(deals - 1, 1)) / scores.size
    variances, freedoms = np.array([*parts, (max(of_deals, 0), max(deals - 1, 1))]).T
    margin, mean, width = 0.0, float(gaps.mean()), score_range[1] - score_range[0]
    if variances.sum() > 1e-20:
        freedom = variances.sum() ** 2 / (variances**2 / freedoms).sum()
        margin = special.stdtrit(freedom, 1 - TAIL) * variances.sum() ** 0.5
    return judged(clipped(Estimate(mean, mean - margin, mean + margin), (-width, width)), deals)


def matrix(scores: Scores, configs: Sequence[str]) -> list[list[float | None]]:
    """runs x configs. A column with fewer runs than another ends in None."""
    columns = [list(scores.get(config, {}).values()) for config in configs]
    rows = range(max(map(len, columns), default=0))
    return [[each[row] if row < len(each) else None for each in columns] for row in rows]


def interquartile_mean(scores: Scores) -> Estimate:
    """The mean of the middle half of all scores."""
    return _bootstrap(_middle, scores)


def improvement(first: Scores, second: Scores) -> dict[str, Estimate]:
    """`first` against `second`, on the configs that they share."""
    first, second = (
        {key: a[key] for key in a if key in b} for a, b in ((first, second), (second, first))
    )
    chance = _bootstrap(_chance_to_be_better, first, second)
    # Resampling never shows an order that no two runs had, but few runs cannot rule it out.
    surest = TAIL ** (1 / sum(len(runs) for each in (first, second) for runs in _strata(each)))
    return {
        "iqm_difference": _bootstrap(lambda a, b: _middle(a) - _middle(b), first, second),
        "probability_of_improvement": chance._replace(
            low=min(chance.low, surest), high=max(chance.high, 1 - surest)
        ),
    }


def _middle(columns: _Columns) -> np.ndarray:
    return stats.trim_mean(np.concatenate(list(columns.values()), axis=-1), 0.25, axis=-1)


def _chance_to_be_better(first: _Columns, second: _Columns) -> np.ndarray:
    """That a run of the first beats one of the second on a random config; a tie counts half."""
    signs = (np.sign(first[key][..., :, None] - second[key][..., None, :]) for key in first)
    return (1 + np.mean([each.mean(axis=(-2, -1)) for each in signs], axis=0)) / 2


def _strata(scores: Scores) -> dict[tuple[str, ...], list[str]]:
    """For each set of runs, the configs that it played. Its scores there are not independent."""
    strata: dict[tuple[str, ...], list[str]] = {}
    for config, runs in scores.items():
        strata.setdefault(tuple(runs), []).append(config)
    return strata


def _bootstrap(statistic: Callable[..., np.ndarray], *methods: Scores) -> Estimate:
    """Runs are resampled within each stratum. Student's t widens the percentiles for few runs."""
    strata = [(n, *each) for n, scores in enumerate(methods) for each in _strata(scores).items()]
    samples = [np.arange(len(runs)) for _, runs, _ in strata if len(runs) > 1]

    def of_rows(*drawn: np.ndarray, axis: int = -1) -> np.ndarray:
        columns: list[_Columns] = [{} for _ in methods]
        alone, rest = np.zeros((*drawn[0].shape[:-1], 1) if drawn else 1), iter(drawn)
        for number, runs, configs in strata:
            rows = (next(rest) if len(runs) > 1 else alone).astype(np.int64)
            for config in configs:
                columns[number][config] = np.take(list(methods[number][config].values()), rows)
        return statistic(*columns)

    point, runs = float(of_rows(*samples)), sum(map(len, samples))
    if not runs:
        return Estimate(point, point, point)
    freedom = runs - len(samples)
    tail = special.ndtr(np.sqrt(runs / freedom) * special.stdtrit(freedom, TAIL))
    resampled = stats.bootstrap(
        samples, of_rows, n_resamples=RESAMPLES, method="percentile", random_state=0
    ).bootstrap_distribution
    low, high = np.quantile(resampled, [tail, 1 - tail]).tolist()
    return Estimate(point, min(low, point), max(high, point))
