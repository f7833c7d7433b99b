"""Chromium for the browser tests, and a scripted visitor who plays by clicking."""

import contextlib
import os
import shutil
from collections.abc import Iterator

from playwright.sync_api import Browser, Page, expect, sync_playwright

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
PATIENCE_MILLISECONDS = 60_000
expect.set_options(timeout=30_000)

# A script presses sooner than a person can, and would wait half a second for each shield.
NO_SHIELD = """
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("#shield { display: none }");
  document.adoptedStyleSheets = [sheet];
"""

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
  const choice = choices.find((each) => stage.querySelector(each));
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


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("LOGIKATO_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    assert path, "the browser tests need Chromium: install it, or set LOGIKATO_CHROMIUM"
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=quiet)
        yield browser
        browser.close()


@contextlib.contextmanager
def visitor(
    browser: Browser, url: str, speed: str = "instant", shield: bool = False, **options
) -> Iterator[Page]:
    """A page in a profile of its own. Script errors and requests to other hosts fail the test.

    Only with `shield` does the page ignore a second click on the same spot.
    """
    context = browser.new_context(**{**DESKTOP, "reduced_motion": "reduce", **options})
    context.set_default_timeout(PATIENCE_MILLISECONDS)
    context.add_init_script(f"localStorage.setItem('logikato.speed', '\"{speed}\"')")
    if not shield:
        context.add_init_script(NO_SHIELD)
    origin = "/".join(url.split("/")[:3])
    problems = []

    def check_console(line):
        if line.type == "error" and "Failed to load" not in line.text:
            problems.append(line.text)

    page = context.new_page()
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("request", lambda sent: sent.url.startswith(origin) or problems.append(sent.url))
    page.on("console", check_console)
    try:
        page.goto(url)
        yield page
    finally:
        context.close()
        assert not problems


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
    touch = page.viewport_size == PHONE["viewport"]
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
      for (let tries = 0; tries < {PATIENCE_MILLISECONDS} / 15; tries++) {{
        const found = ({NEXT_CLICK})(given);
        if (found) return found;
        await new Promise((resume) => setTimeout(resume, 15));
      }}
      throw new Error("nothing to click: " + document.body.innerText);
    }}"""
    return page.evaluate(waiting, [CHOICES, played])
