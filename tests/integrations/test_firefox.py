"""A game of each kind in a stock Firefox. Playwright needs its own build, so Marionette drives."""

import shutil
import socket

import pytest
from browser_helpers import CHOICES, NEXT_CLICK
from logikato import config_names
from logikato.play.replays import read_replayable
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette
from play_helpers import lobby

WATCH = """localStorage.setItem("logikato.speed", '"instant"');
window.problems = [];
addEventListener("error", (event) => problems.push(event.message));
addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));"""


@pytest.fixture(scope="module")
def firefox():
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "these tests need Firefox on the PATH"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    prefs = {"ui.prefersReducedMotion": 1}
    browser = Marionette(port=port, bin=path, headless=True, gecko_log="-", prefs=prefs)
    browser.start_session()
    browser.timeout.implicit = 60
    browser.set_window_rect(width=1280, height=900)
    yield browser
    browser.cleanup()


def run(firefox, script, *arguments):
    return firefox.execute_script(script, arguments, sandbox=None)


def play_by_clicking(firefox):
    played, wait = None, Wait(firefox, timeout=60, interval=0.01)

    def next_click(_):
        return run(firefox, f"return ({NEXT_CLICK})(arguments[0])", [CHOICES, played])

    while (found := wait.until(next_click)) != "over":
        (x, y), played = found
        mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(round(x), round(y)).click().perform()


@pytest.mark.parametrize("config", config_names())
def test_a_whole_game_by_clicking(firefox, tmp_path, config):
    with lobby(tmp_path, config) as server:
        firefox.navigate(server.url)
        run(firefox, WATCH)
        firefox.refresh()  # the page reads the speed as it loads
        run(firefox, WATCH)
        for selector in (f'[data-key="config {config}"]', "#start"):
            firefox.find_element(By.CSS_SELECTOR, selector).click()
        play_by_clicking(firefox)
        assert firefox.find_element(By.ID, "result").is_displayed()
        assert "undefined" not in firefox.find_element(By.TAG_NAME, "body").text
        assert run(firefox, "return problems") == []
        (record,) = read_replayable(server.rooms.database.path)
        firefox.navigate("about:blank")
    assert (record.config["name"], record.finished) == (config, True)
