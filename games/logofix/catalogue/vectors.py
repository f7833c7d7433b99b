"""A vector of each stone's English name, as bytes.

`python -m logikato.games.logofix.catalogue.vectors` writes those of the built-in stones anew.
They come from all-MiniLM-L6-v2 by Sentence Transformers (Apache 2.0).
"""

import functools
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ....text_vectors import embed
from .model import Catalogue

VECTOR_SIZE = 384
SCALE = 400  # The length of a vector. An entry is then rarely beyond 100.
_SHIPPED = Path(__file__).with_name("vectors.npz")


def stone_vectors(catalogue: Catalogue, *, shuffled: bool = False) -> np.ndarray:
    """Return a row of `VECTOR_SIZE` bytes for each stone. Only new names need the embedding model.

    If `shuffled`, the stones trade vectors in a fixed way, so that those mean nothing.
    """
    names = list(map(catalogue.stone_name, catalogue.stones))
    known = _shipped()
    new = tuple(name for name in names if name not in known)
    if new:
        known = known | dict(zip(new, _embedded(new), strict=True))
    vectors = np.array([known[name] for name in names])
    return np.random.RandomState(0).permutation(vectors) if shuffled else vectors


@functools.cache
def _shipped() -> dict[str, np.ndarray]:
    with np.load(_SHIPPED) as file:
        return dict(zip(file["names"].tolist(), file["vectors"], strict=True))


@functools.lru_cache(maxsize=4)
def _embedded(names: Sequence[str]) -> np.ndarray:
    return np.rint(SCALE * embed(names)).clip(-127, 127).astype(np.int8)


if __name__ == "__main__":
    from .built_in import built_in_catalogue

    built_in = tuple(map(built_in_catalogue().stone_name, built_in_catalogue().stones))
    np.savez_compressed(_SHIPPED, names=built_in, vectors=_embedded(built_in))
