"""A game of each kind in a stock Firefox, which Playwright drives over WebDriver BiDi."""

import shutil

import pytest
from browser_helpers import play_by_clicking, start_game, visitor
from logikato import config_names
from logikato.play.replays import read_replayable
from play_helpers import lobby
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def firefox():
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "these tests need Firefox on the PATH"
    with sync_playwright() as playwright:
        browser = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        yield browser
        browser.close()


@pytest.mark.parametrize("config", config_names())
def test_a_whole_game_by_clicking(firefox, tmp_path, config):
    with (
        lobby(tmp_path, config) as server,
        visitor(firefox, server.url, reduced_motion=None) as page,  # which BiDi cannot set
    ):
        assert "Firefox" in page.evaluate("navigator.userAgent")
        start_game(page, config)
        play_by_clicking(page)
        expect(page.locator("#result")).to_be_visible()
        assert "undefined" not in page.inner_text("body")
        (record,) = read_replayable(server.rooms.database.path)
    assert (record.config["name"], record.finished) == (config, True)
