import pytest
from browser_helpers import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
