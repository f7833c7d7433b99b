import pytest
from browser_helpers import chromium
from logikato.play.server import lobby_app
from play_helpers import lobby

CONFIGS = (
    *("unikato", "unikato-match", "unikato-points", "unikato-solo"),
    *("logofix-solo", "logofix-duel", "logofix-vote", "logofix-together"),
)


# Playwright keeps an event loop running in this thread, so it must end with these tests.
@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with lobby(tmp_path_factory.mktemp("page"), *CONFIGS) as client:
        yield client


@pytest.fixture(autouse=True)
def same_deal(monkeypatch):
    monkeypatch.setattr(lobby_app.secrets, "randbits", lambda _: 1)
