"""Bradley-Terry ratings on the Elo scale, with intervals that resample whole clusters of games."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import choix
import numpy as np
from scipy.sparse.csgraph import connected_components

from .statistics import TAIL, Estimate

RESAMPLES = 600
_ELO = 400 / np.log(10)
_VIRTUAL_WINS = 0.5  # each way between two that met, so that an unbeaten player's rating is finite


class Outcome(NamedTuple):
    """One game. Games of one `cluster` (a deal, a person) are resampled together."""

    cluster: Hashable
    players: Sequence[str]  # by seat; a name may repeat
    scores: Sequence[float]  # each seat's share of the win


def fit_ratings(
    outcomes: Iterable[Outcome], anchor: str, resamples: int = RESAMPLES, seed: int = 0
) -> dict[str, Estimate]:
    """The rating of everyone whom a chain of games links to `anchor`, which is rated 0.

    400 points more are ten times the odds. At a larger table the winner beats each other seat,
    which estimates the Plackett-Luce strengths for coming first.
    """
    names, wins = _wins_by_cluster(outcomes, anchor)
    total = wins.sum(axis=0)
    groups = connected_components(total, directed=False)[1]
    linked = np.flatnonzero(groups == groups[0])
    if len(linked) == 1:
        return {}
    wins, total = wins[:, linked][:, :, linked], total[np.ix_(linked, linked)]
    met = total + total.T > 0
    strengths = _fit(total + _VIRTUAL_WINS * met)
    generator, clusters = np.random.default_rng(seed), len(wins)
    drawn = []
    for _ in range(resamples):
        # Smooth weights (the Bayesian bootstrap) never drop a player or its only loss.
        resampled = np.tensordot(generator.exponential(size=clusters), wins, 1)
        virtual = np.maximum(generator.gamma(_VIRTUAL_WINS, size=met.shape), 1e-3)
        drawn.append(_fit(resampled + virtual * met, strengths))
    low, high = np.quantile(drawn, [TAIL, 1 - TAIL], axis=0)
    ratings = (_ELO * np.stack([strengths, low, high], axis=1)).tolist()
    return {names[index]: Estimate(*row) for index, row in zip(linked, ratings, strict=True)}


def _wins_by_cluster(outcomes: Iterable[Outcome], anchor: str) -> tuple[list[str], np.ndarray]:
    """The names, `anchor` first, and clusters x winners x losers."""
    names: dict[str, int] = {anchor: 0}
    clusters: dict[Hashable, int] = {}
    cells, shares = [], []
    for outcome in outcomes:
        cluster = clusters.setdefault(outcome.cluster, len(clusters))
        seated = [names.setdefault(name, len(names)) for name in outcome.players]
        for winner, share in zip(seated, outcome.scores, strict=True):
            for loser in seated:
                if share and loser != winner:
                    cells.append((cluster, winner, loser))
                    shares.append(share)
    wins = np.zeros((len(clusters), len(names), len(names)))
    np.add.at(wins, tuple(np.array(cells, np.int64).reshape(-1, 3).T), shares)
    return list(names), wins


def _fit(wins: np.ndarray, start: np.ndarray | None = None) -> np.ndarray:
    strengths = choix.ilsr_pairwise_dense(wins, initial_params=start, max_iter=10_000, tol=1e-3)
    return strengths - strengths[0]
