"""Chromium for the browser tests, and a scripted visitor who plays by clicking."""

import contextlib
import json
import os
import shutil
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import Browser, Page, expect, sync_playwright

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
# Safari's windows on an iPhone SE and an iPhone 14, and a window on a small laptop.
SMALL_WINDOWS = [(375, 553), (390, 664), (1366, 650)]
LAYOUT_FLAWS = Path(__file__).with_name("layout_flaws.js").read_text(encoding="utf-8")
PATIENCE_MILLISECONDS = 60_000
expect.set_options(timeout=30_000)

# A script presses sooner than a person can, and would wait half a second for each shield.
NO_SHIELD = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("#shield { display: none }");
  document.adoptedStyleSheets.push(sheet);
}"""
# A transparent page is laid out and takes clicks as usual, but nothing is painted, which is slow
# without a GPU. Leave this out to take screenshots.
NO_PAINT = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("body, dialog { opacity: 0; background: none !important }");
  document.adoptedStyleSheets.push(sheet);
}"""
FRESH_STORAGE = """(values) => {
  localStorage.clear();
  for (const [key, value] of Object.entries(values)) {
    localStorage.setItem(`logikato.${key}`, JSON.stringify(value));
  }
}"""
# A region learns in one frame that it must scroll, and shows that in the next.
LAYOUT_SETTLED = """async () => {
  for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
}"""

# What to click next, in order of preference: lay what fits, else finish, else swap.
CHOICES = [
    ".target",
    ".rack .fits",
    ".bag.open",
    ".pool .open",
    "#end",
    "#swap:enabled",
    ".rack button:enabled",
    "#vote-yes",
    "button.stone.open",
    "#matches li",
]
NEXT_CLICK = """([choices, played]) => {
  if (document.querySelector("#result, #failure")) return "over";
  const stage = document.querySelector(".stage.my-turn");
  if (!stage || stage.dataset.step === played) return null;
  if (document.getAnimations().length > 0) return null; // A click would miss what is moving.
  const choice = choices.find((selector) => stage.querySelector(selector));
  const reachable = (element) => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    const point = [x + width / 2, y + height / 2];
    return element.contains(document.elementFromPoint(...point)) && point;
  };
  for (const element of stage.querySelectorAll(choice)) {
    const point = reachable(element);
    if (point) return [point, choice.startsWith(".rack") ? played : stage.dataset.step];
  }
}"""


class Chromium:
    """A browser that lends out pages, each in a profile of its own.

    A new profile costs more than most tests do, so a page that comes back is lent again.
    """

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._idle_pages = defaultdict(list)

    @contextlib.contextmanager
    def page(self, viewport: dict, **profile) -> Iterator[Page]:
        idle_pages = self._idle_pages[json.dumps(profile, sort_keys=True)]
        page = idle_pages.pop() if idle_pages else self._new_page(profile)
        page.set_viewport_size(viewport)
        try:
            yield page
        except BaseException:
            page.context.close()
            raise
        for other_tab in page.context.pages[1:]:
            other_tab.close()
        page.unroute_all()
        page.goto("about:blank")
        idle_pages.append(page)

    def _new_page(self, profile: dict) -> Page:
        context = self._browser.new_context(reduced_motion="reduce", **profile)
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        context.add_init_script(NO_PAINT)
        return context.new_page()


@contextlib.contextmanager
def chromium() -> Iterator[Chromium]:
    # The headless shell is Chromium without a user interface, and much the quickest.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("LOGIKATO_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    assert path, "the browser tests need Chromium: install it, or set LOGIKATO_CHROMIUM"
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield Chromium(browser)
        browser.close()


@contextlib.contextmanager
def visitor(
    browser: Chromium, url: str, device: dict = DESKTOP, shield: bool = False, **remembered
) -> Iterator[Page]:
    """A page whose browser remembers nothing but `remembered`, such as `language="de"`.

    An error in a script fails the test. So does a request to another host, which the page's
    security policy reports as one. Only with `shield` is a second click on one spot ignored.
    """
    problems = []

    def note_error(error):
        problems.append(error.stack)

    def check_console(line):
        if line.type == "error" and "Failed to load" not in line.text:
            problems.append(line.text)

    with browser.page(**device) as page, contextlib.ExitStack() as changes:
        page.goto(urljoin(url, "loading.js"))  # Any file of this origin gives us its storage.
        page.evaluate(FRESH_STORAGE, {"speed": "instant", **remembered})
        if not shield:
            changes.enter_context(page.add_init_script(NO_SHIELD))
        changes.enter_context(listening(page, "pageerror", note_error))
        changes.enter_context(listening(page, "console", check_console))
        page.goto(url)
        try:
            yield page
        finally:
            assert not problems


@contextlib.contextmanager
def listening(page: Page, event: str, listener) -> Iterator[None]:
    page.on(event, listener)
    yield
    page.remove_listener(event, listener)


def assert_in_reach(page: Page, in_sight: str = ".bar", windows=SMALL_WINDOWS) -> None:
    """In each window, nothing is covered or cut off, and `in_sight` needs no scrolling."""
    usual_window = page.viewport_size
    flaws = []
    for width, height in windows:
        page.set_viewport_size({"width": width, "height": height})
        flaws += [f"{width}x{height}: {flaw}" for flaw in layout_flaws(page, in_sight)]
    page.set_viewport_size(usual_window)
    assert not flaws, "\n".join(flaws)


def layout_flaws(page: Page, in_sight: str) -> list[str]:
    page.evaluate(LAYOUT_SETTLED)
    return page.evaluate(LAYOUT_FLAWS, in_sight)


def start_game(page: Page, config: str, *seats: str, facts: bool = False) -> None:
    """From the lobby. A seat is "me", "guest" or ":agent"."""
    page.click(f'.box[data-key="{config.partition("-")[0]}"]')
    page.click(f'[data-key="config {config}"]')
    for number, choice in enumerate(seats):
        page.select_option(f'[data-key="seat {number}"]', choice)
    if facts:
        page.check("[name=facts]")
    page.click("#start")
    page.wait_for_selector(".stage[data-step]")


def play_by_clicking(page: Page, clicks: int = 5_000) -> int:
    """Click, where a person would, until the game is over or `clicks` are spent; how many."""
    played = None
    touch = page.evaluate("navigator.maxTouchPoints > 0")
    for count in range(clicks):
        found = page.evaluate(NEXT_CLICK, [CHOICES, played]) or _waited_for(page, played)
        if found == "over":
            return count
        point, played = found
        (page.touchscreen.tap if touch else page.mouse.click)(*point)
    return clicks


def agree(page: Page) -> None:
    """Consent on a study's first page."""
    page.check("#agree")
    page.click("#begin")
    page.wait_for_selector("#deal")


def skip_the_games(page: Page, server) -> None:
    """A script plays a study's games, with the token that the page sends."""
    with page.expect_request("**/api/study") as sent:
        page.reload()
    server.play_all_games(sent.value.headers["authorization"].removeprefix("Bearer "))
    page.reload()


def _waited_for(page: Page, played: str | None):
    waiting = f"""async (given) => {{
      for (let tries = 0; tries < {PATIENCE_MILLISECONDS} / 30; tries++) {{
        const found = ({NEXT_CLICK})(given);
        if (found) return found;
        await new Promise((resume) => setTimeout(resume, 30));
      }}
      throw new Error("nothing to click: " + document.body.innerText);
    }}"""
    return page.evaluate(waiting, [CHOICES, played])
