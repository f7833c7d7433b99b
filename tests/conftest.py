"""Seeds whatever a test leaves to chance, so that it gives the same result in every run."""

import os
import random
import secrets
import sys

import numpy as np
import pytest

SEED = os.environ.get("LOGIKATO_TEST_SEED", "0")


def seeded_chance(request):
    draws = random.Random(f"{SEED} {request.node.nodeid}")
    seed = draws.getrandbits(32)
    random.seed(seed)
    np.random.seed(seed)
    if "torch" in sys.modules:  # The check on the oldest versions runs without it.
        sys.modules["torch"].manual_seed(seed)
    with pytest.MonkeyPatch.context() as patch:
        # These two give the seed of an env, an agent, a space or a served game that was given none.
        patch.setattr(np.random.bit_generator, "randbits", draws.getrandbits)
        patch.setattr(secrets, "randbits", draws.getrandbits)
        yield


@pytest.fixture(autouse=True, scope="module")
def _seeded_module(request):
    yield from seeded_chance(request)


@pytest.fixture(autouse=True)
def _seeded_test(request):
    yield from seeded_chance(request)
