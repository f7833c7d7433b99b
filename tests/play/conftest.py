import pytest
from logikato.play.server import room


@pytest.fixture(scope="module", autouse=True)
def no_pauses():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(room, "SECRET_BEAT_SECONDS", 0.001)
        patch.setattr(room, "RETRY_SECONDS", 0.01)
        yield
