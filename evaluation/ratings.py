"""Bradley-Terry ratings on the Elo scale, with intervals that resample whole groups of games."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

import choix
import numpy as np
from scipy.sparse.csgraph import connected_components

from .statistics import (
    FEWEST_BOUNDED,
    FEWEST_UNBOUNDED,
    TAIL,
    Estimate,
    NoInterval,
    student_tail,
    with_interval,
)

RESAMPLES = 600
_ELO = 400 / np.log(10)
# Two players who have met each get this many wins for free, so that no rating is infinite.
_VIRTUAL_WINS = 0.5


class Outcome(NamedTuple):
    """One game: its `players` by seat, and their `scores`, which are shares of the win.

    The games of one `group`, such as a deal, are resampled together.
    """

    group: Hashable
    players: Sequence[str]
    scores: Sequence[float]


def fit_ratings(outcomes: Iterable[Outcome], anchor: str) -> dict[str, Estimate]:
    """Rate `anchor` 0, and everyone else whom a chain of games links to it.

    400 points more are ten times the odds of winning. At a larger table the winner beats each
    other seat, which estimates the Plackett-Luce strengths for coming first.
    """
    names, wins = _wins_by_group(outcomes, anchor)
    _, component = connected_components(wins.sum(axis=0), directed=False)
    linked = np.flatnonzero(component == component[0])
    rated_zero = {anchor: NoInterval(0.0, "anchor")}
    if len(linked) == 1:
        return dict(rated_zero)

    wins = wins[:, linked][:, :, linked]
    total = wins.sum(axis=0)
    have_met = total + total.T > 0
    strengths = _fit(total + _VIRTUAL_WINS * have_met)
    means = (_ELO * strengths).tolist()
    ratings: list[Estimate] = [NoInterval(mean, f"needs {FEWEST_BOUNDED} deals") for mean in means]
    if len(wins) >= FEWEST_BOUNDED:
        resampled = list(_resampled_fits(wins, have_met, strengths))
        # On few groups, the plain percentiles were measured to be too narrow.
        tail = student_tail(len(wins)) if len(wins) < FEWEST_UNBOUNDED else TAIL
        lows, highs = _ELO * np.quantile(resampled, [tail, 1 - tail], axis=0)
        ratings = list(map(with_interval, means, lows, highs))
    return {
        names[index]: rating for index, rating in zip(linked, ratings, strict=True)
    } | rated_zero


def _resampled_fits(
    wins: np.ndarray, have_met: np.ndarray, start: np.ndarray
) -> Iterator[np.ndarray]:
    """Smooth weights (the Bayesian bootstrap) never drop a player, or its only loss."""
    generator = np.random.default_rng(0)
    for _ in range(RESAMPLES):
        real = np.tensordot(generator.exponential(size=len(wins)), wins, 1)
        virtual = np.maximum(generator.gamma(_VIRTUAL_WINS, size=have_met.shape), 1e-3)
        yield _fit(real + virtual * have_met, start)


def _wins_by_group(outcomes: Iterable[Outcome], anchor: str) -> tuple[list[str], np.ndarray]:
    """The players' names, `anchor` first, and their wins as groups x winners x losers."""
    outcomes = list(outcomes)
    players = (name for outcome in outcomes for name in outcome.players)
    names = list(dict.fromkeys([anchor, *players]))
    tables = defaultdict[Hashable, np.ndarray](lambda: np.zeros((len(names), len(names))))
    for outcome in outcomes:
        seated = [names.index(name) for name in outcome.players]
        for winner, share in zip(seated, outcome.scores, strict=True):
            for loser in seated:
                if loser != winner:
                    tables[outcome.group][winner, loser] += share
    return names, np.reshape(list(tables.values()), (-1, len(names), len(names)))


def _fit(wins: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
    strengths = choix.ilsr_pairwise_dense(wins, initial_params=start, max_iter=10_000, tol=1e-3)
    return strengths - strengths[0]
