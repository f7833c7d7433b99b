"""`Scores`: the step from played games to figures, for matches, benchmarks and studies alike."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from .statistics import Bounds, Estimate, difference_bounds, estimate

# A smaller gain from the correction for luck is likely to be chance itself.
_MOST_VARIANCE_LEFT = 0.9


@dataclass(frozen=True)
class Scores:
    """One player's scores in some games.

    Attributes:
        values: The score in each game.
        groups: The group of each game. Games of one group are not independent, so they are
            resampled together. A group is a deal, or in a study the people who share deals.
        bounds: The least and the most that a score can be, if it is a share.
        luck: What chance was worth to the player in each game, if that is known.
    """

    values: np.ndarray
    groups: np.ndarray | Sequence[Hashable]
    bounds: Bounds | None = None
    luck: np.ndarray | None = None

    @property
    def group_count(self) -> int:
        """The number of independent groups."""
        return len(set(self.groups))

    def __sub__(self, other: Self) -> "Scores":
        """The paired difference from another player's scores in the same games or deals."""
        luck = None if self.luck is None or other.luck is None else self.luck - other.luck
        return Scores(self.values - other.values, self.groups, difference_bounds(self.bounds), luck)

    def estimate(self) -> Estimate:
        """Return the mean score with its 95% interval."""
        return estimate(self._by_group(self.values), self.bounds)

    def luck_corrected(self) -> Self:
        """Return the scores with as much of their luck taken out as makes them less noisy.

        Luck has the mean 0, so any multiple of it can be subtracted without moving the expected
        score. All of it is too much in a lopsided match, where luck hardly decides a game. So the
        multiple is fitted. Unless that takes out a tenth of the variance, nothing changes.
        """
        if self.luck is None:
            return self
        scores = self._by_group(self.values)
        weights = _luck_weights(scores, self._by_group(self.luck))
        corrected = self.values - weights[self._group_numbers()] * self.luck
        if self._by_group(corrected).var() >= _MOST_VARIANCE_LEFT * scores.var():
            return self
        return replace(self, values=corrected)

    def variance_ratio(self) -> float | None:
        """Return a game's variance after `luck_corrected` over that before, if that is not 0."""
        variance = self.values.var()
        return float(self.luck_corrected().values.var() / variance) if variance > 1e-12 else None

    def _group_numbers(self) -> np.ndarray:
        return np.unique(np.asarray(self.groups), return_inverse=True)[1]

    def _by_group(self, values: np.ndarray) -> np.ndarray:
        """One number for each group, which varies as the group's influence on the mean does.

        If all groups have the same size, this is simply the mean of each.
        """
        numbers = self._group_numbers()
        sizes = np.bincount(numbers)
        sums = np.bincount(numbers, values)
        return sums / sizes.mean() + values.mean() * (1 - sizes / sizes.mean())


def _luck_weights(scores: np.ndarray, luck: np.ndarray) -> np.ndarray:
    """For each group, the slope of the scores on the luck in all the other groups.

    A weight that a group's own luck had helped to fit would bias the result.
    """
    centred = luck - luck.mean()

    def covariance_among_others(values: np.ndarray) -> np.ndarray:
        products = centred * (values - values.mean())
        return products.sum() - products * len(luck) / max(len(luck) - 1, 1)

    variance = np.maximum(covariance_among_others(luck), 1e-12)
    return np.clip(covariance_among_others(scores) / variance, 0, 1)
