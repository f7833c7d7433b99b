"""The features of one rollout, for stock MaskablePPO, whose buffer holds only observations."""

import itertools

import numpy as np

from ..encoding.features import FeatureBatch, Features

_MAX_BYTES = 512 << 20


class FeatureMemory:
    """`remember` while playing and `recall` while learning. The next `remember` starts afresh.

    A rollout that is too large is not kept at all: every shuffled batch would miss a part of it.
    """

    def __init__(self, features: Features) -> None:
        self._features = features
        self._index: dict[bytes, int] = {}
        self._parts: list[FeatureBatch] = []
        self._count, self._bytes, self._learning = 0, 0, False

    def remember(self, observations: np.ndarray) -> FeatureBatch:
        if self._learning:
            self._forget()
            self._bytes, self._learning = 0, False
        seen = self._features.describe(observations)
        self._bytes += observations.size + sum(array.nbytes for array in seen)
        if self._bytes > _MAX_BYTES:
            self._forget()
        else:
            self._index.update(zip(_keys(observations), itertools.count(self._count)))
            self._parts.append(seen)
            self._count += len(observations)
        return seen

    def recall(self, observations: np.ndarray) -> FeatureBatch:
        self._learning = True
        if len(self._parts) > 1:
            self._parts = [FeatureBatch.join(self._parts)]
        places = [self._index.get(key) for key in _keys(observations)]
        if None in places:
            return self._features.describe(observations)
        return self._parts[0].take(np.array(places))

    def _forget(self) -> None:
        self._index, self._parts, self._count = {}, [], 0


def _keys(observations: np.ndarray) -> list[bytes]:
    return [row.tobytes() for row in observations.astype(np.int8, copy=False)]
