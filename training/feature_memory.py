"""One rollout's features, cached for stock MaskablePPO, whose buffer holds only observations."""

import itertools

import numpy as np

from ..encoding.features import FeatureBatch, Features

_MAX_BYTES = 512 << 20


class FeatureMemory:
    """Saves computing the features again in every epoch.

    Call `remember` while playing and `recall` while learning. Both return the features of a batch
    of packed observations. The first `remember` after a `recall` starts a new rollout.
    """

    _batches: list[FeatureBatch]

    def __init__(self, features: Features) -> None:
        self._features = features
        self._start_rollout()

    def __reduce__(self) -> tuple[object, ...]:
        """A copy of a policy, such as one in a league, starts with an empty cache."""
        return FeatureMemory, (self._features,)

    def remember(self, observations: np.ndarray) -> FeatureBatch:
        """Compute the features, and keep them unless the rollout has grown too large."""
        if self._is_learning:
            self._start_rollout()
        batch = self._features.describe(observations)
        self._bytes += observations.size + sum(array.nbytes for array in batch)
        if self._bytes <= _MAX_BYTES:
            self._places.update(zip(_keys(observations), itertools.count(self._count)))
            self._batches.append(batch)
            self._count += len(observations)
        return batch

    def recall(self, observations: np.ndarray) -> FeatureBatch:
        """Look the features up, or compute them if one of them was not kept."""
        self._is_learning = True
        places = [self._places.get(key) for key in _keys(observations)]
        if None in places:
            return self._features.describe(observations)
        if len(self._batches) > 1:
            self._batches = [FeatureBatch.join(self._batches)]
        return self._batches[0].take(np.array(places))

    def _start_rollout(self) -> None:
        self._places: dict[bytes, int] = {}
        self._batches = []
        self._count = 0
        self._bytes = 0
        self._is_learning = False


def _keys(observations: np.ndarray) -> list[bytes]:
    return [row.tobytes() for row in observations.astype(np.int8, copy=False)]
