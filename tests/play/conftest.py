import random
from types import SimpleNamespace

import pytest
from logikato.play.server import room
from logikato.play.storage import database


@pytest.fixture(scope="module", autouse=True)
def no_pauses():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(room, "SECRET_BEAT_SECONDS", 0.001)
        patch.setattr(room, "RETRY_SECONDS", 0.01)
        yield


@pytest.fixture(scope="module", autouse=True)
def same_study_deals():
    """A study's deals follow from its data file's secret, and a lucky one can end a game early."""
    draws = random.Random(0)
    seeded = SimpleNamespace(token_hex=lambda size: draws.randbytes(size).hex())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "secrets", seeded)
        yield
