"""Games and a study in a stock Firefox, and in WebKit, on which Safari is built.

Playwright drives only its own builds of these. So Marionette drives Firefox and Selenium drives
WebKit; their interfaces are nearly the same.
"""

import contextlib
import os
import shutil
import socket
import subprocess
import time

import pytest
from browser_helpers import (
    CHOICES,
    FRESH_STORAGE,
    LAYOUT_FLAWS,
    LAYOUT_SETTLED,
    NEXT_CLICK,
    NO_SHIELD,
    SMALL_WINDOWS,
)
from logikato.encoding import load_game
from logikato.play.replays import read_replayable
from logikato.play.study.analysis.results import read_results
from logikato.play.study.file import Study
from marionette_driver.marionette import Marionette
from play_helpers import answers_as_sent, lobby, playable_with, study_server, write_study
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder

PATIENCE_SECONDS = 120
NOTE_ERRORS = """
  window.problems = [];
  addEventListener("error", (event) => problems.push(event.message));
  addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
"""


class Browser:
    """What a test does in either browser. A subclass has `driver`, `go`, `run` and `click_at`."""

    def call(self, function, *arguments):
        """The result of a JavaScript function, which may be asynchronous."""
        return self.run(f"const act = {function}\n; return act(...arguments)", arguments)

    def open(self, url):
        self.go(f"{url.partition('?')[0]}loading.js")
        self.call(FRESH_STORAGE, {"speed": "instant"})
        self.go(url)
        self.watch()

    def watch(self):
        self.run(NO_SHIELD + NOTE_ERRORS, ())

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def click(self, selector):
        self.find(selector).click()

    def play_by_clicking(self, clicks=5_000):
        played = None
        for _ in range(clicks):
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not (found := self.call(NEXT_CLICK, [CHOICES, played])):
                assert time.monotonic() < deadline, self.find("body").text
                time.sleep(0.02)
            if found == "over":
                return
            (x, y), played = found
            self.click_at(round(x), round(y))

    def resize(self, width, height):
        """Give the page this size. A browser may insist on a somewhat wider window."""
        frame_height = self.call("() => outerHeight - innerHeight")
        self.driver.set_window_rect(width=width, height=height + frame_height)

    def assert_sound(self, in_sight):
        """No script has failed, and nothing is covered or out of reach in any small window."""
        for window in SMALL_WINDOWS:
            self.resize(*window)
            self.call(LAYOUT_SETTLED)
            assert self.call(LAYOUT_FLAWS, in_sight) == [], window
        assert "undefined" not in self.find("body").text
        assert self.call("() => problems") == []


class Firefox(Browser):
    def __init__(self, stack):
        path = shutil.which("firefox-esr") or shutil.which("firefox")
        assert path, "these tests need Firefox on the PATH"
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        prefs = {"ui.prefersReducedMotion": 1}
        self.driver = Marionette(port=port, bin=path, headless=True, gecko_log="-", prefs=prefs)
        stack.callback(self.driver.cleanup)
        self.driver.start_session()
        self.driver.timeout.implicit = PATIENCE_SECONDS

    def go(self, url):
        self.driver.navigate(url)

    def run(self, script, arguments):
        return self.driver.execute_script(script, arguments, sandbox=None)

    def click_at(self, x, y):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y).click().perform()


class WebKit(Browser):
    def __init__(self, stack):
        path = shutil.which("WebKitWebDriver")
        assert path, "these tests need WebKitWebDriver on the PATH"
        environment = os.environ | {"DISPLAY": stack.enter_context(virtual_display())}
        service = webdriver.WebKitGTKService(path, env=environment)
        self.driver = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
        stack.callback(self.driver.quit)
        self.driver.implicitly_wait(PATIENCE_SECONDS)

    def go(self, url):
        self.driver.get(url)

    def run(self, script, arguments):
        return self.driver.execute_script(script, *arguments)

    def click_at(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()


@contextlib.contextmanager
def virtual_display():
    """WebKit has no headless mode."""
    words = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f":{process.stdout.readline().strip()}"
        finally:
            process.terminate()


@pytest.fixture(scope="module", params=[Firefox, WebKit], ids=["firefox", "webkit"])
def browser(request):
    with contextlib.ExitStack() as stack:
        browser = request.param(stack)
        browser.resize(*SMALL_WINDOWS[-1])
        yield browser


@pytest.mark.parametrize("config", ["unikato-points", "logofix-vote", "logofix-together"])
def test_a_whole_game_and_a_look_back(browser, tmp_path, config):
    playables = {config: playable_with("greedy", load_game(config))}
    with lobby(tmp_path, playables=playables) as server:
        browser.open(server.url)
        browser.click("#start")
        browser.play_by_clicking()
        browser.assert_sound("#result, #look-back")
        browser.click("#look-back")
        browser.find(".replay[data-step]")
        browser.assert_sound(".stepper, #adviser")
        browser.go("about:blank")
    (record,) = read_replayable(tmp_path / "play.sqlite")
    assert (record.config["name"], record.finished) == (config, True)


def test_a_whole_study_with_a_reload(browser, tmp_path):
    path = write_study(tmp_path, games=2, practice=False)
    with study_server(path) as server:
        browser.open(f"{server.url}?PROLIFIC_PID=5f2a")
        browser.click("#agree")
        browser.click("#begin")
        for _ in range(2):
            browser.click("#deal")
            browser.play_by_clicking(clicks=2)
            browser.driver.refresh()
            browser.watch()
            browser.find(".my-turn")
            browser.assert_sound("#participant, .status, .stones")
            browser.play_by_clicking()
            browser.click("#continue")
        browser.click("[name=difficulty][value='4']")
        browser.click("[name=stronger][value='2']")
        browser.find("[name=strategy]").send_keys("By halves")
        browser.click("#send")
        code = browser.find("#code").text
        browser.assert_sound("#code")
        browser.go("about:blank")
    (participant,) = read_results(Study(path)).participants
    assert (participant.id, participant.code) == ("5f2a", code)
    assert answers_as_sent(participant) == {"difficulty": 4, "stronger": 2, "strategy": "By halves"}
    assert [game.status for game in participant.sittings] == ["finished"] * 2
