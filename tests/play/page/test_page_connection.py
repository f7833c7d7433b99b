"""A server that stalls or is down, and files that fail to load."""

import contextlib
import re
import signal
import subprocess
import sys
from pathlib import Path

from browser_helpers import layout_flaws, start_game, visitor
from logikato.play.replays import read_replayable
from play_helpers import lobby
from playwright.sync_api import expect
from staged_games import at_the_table, await_move, stage

IMPATIENT = """() => {
  const usualTimeout = setTimeout;
  window.setTimeout = (act, wait) => usualTimeout(act, wait >= 30_000 ? 2_000 : wait);
}"""


@contextlib.contextmanager
def server_process(folder):
    command = Path(sys.executable).with_name("logikato")
    words = [command, "play", "logofix-solo", "--port", "0", "--no-browser"]
    with subprocess.Popen(words, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            line = next(line for line in process.stdout if "http://" in line)
            yield process, re.search(r"http://\S+/", line)[0]
        finally:
            process.kill()


def test_a_stalled_server_is_shown_and_only_the_first_move_is_played(browser, tmp_path):
    with server_process(tmp_path) as (process, url), visitor(browser, url) as page:
        start_game(page, "logofix-solo")
        first_question = page.inner_text("#matches li")
        process.send_signal(signal.SIGSTOP)
        page.click("#matches li")
        expect(page.locator(".status")).to_contain_text("Your move is on its way")
        expect(page.locator(".my-turn")).to_have_count(0)
        page.click("#matches li:nth-child(2)")
        expect(page.locator("#notice")).to_contain_text("That was not sent")
        expect(page.locator("#reconnecting")).to_contain_text("No connection")
        assert layout_flaws(page, "#notices, .status") == []

        await_move(page, lambda: process.send_signal(signal.SIGCONT))
        expect(page.locator(".my-turn .caption")).to_contain_text(first_question)
        expect(page.locator("#notices")).to_have_text("")
    assert len(read_replayable(tmp_path / "logikato-play.sqlite")[0].actions) == 1


def test_a_move_on_a_dead_connection_is_sent_again(browser, server):
    with at_the_table(browser, server, *stage(server, "logofix-solo", lambda _: True)) as page:
        page.evaluate(IMPATIENT)
        swallowed = []
        page.route("**/moves", lambda route: swallowed.append(route), times=1)
        await_move(page, lambda: page.click("#matches li"))
        swallowed.pop().abort()


def test_a_move_made_while_the_server_is_down_is_played_once_it_is_back(browser, tmp_path):
    with contextlib.ExitStack() as browsing:
        with lobby(tmp_path, "logofix-solo") as server:
            page = browsing.enter_context(visitor(browser, server.url))
            start_game(page, "logofix-solo")
        page.dblclick("#matches li")
        expect(page.locator("#reconnecting")).to_be_visible()
        with lobby(tmp_path, "logofix-solo", port=server.base_url.port):
            expect(page.locator(".stage")).to_have_attribute("data-step", "1")
    assert len(read_replayable(tmp_path / "play.sqlite")[0].actions) == 1


def test_trying_again_recovers_from_any_file_that_failed_once(browser, server):
    files = ["core/keys.js", "logofix/ruling.js", "style/stage.css", "logofix/stones.css"]

    def fail_once(file):
        page.route(f"**/{file}", lambda route: route.abort(), times=1)

    with at_the_table(browser, server, *stage(server, "logofix-solo", lambda _: True)) as page:
        page.wait_for_selector(".my-turn")
        fail_once(files[0])
        page.reload()
        for next_file in [*files[1:], "pictures/**"]:
            page.wait_for_selector("#try-again")
            fail_once(next_file)
            with page.expect_event("domcontentloaded"):
                page.click("#try-again")
        page.wait_for_selector(".my-turn")
        page.wait_for_function("() => [...document.images].every((image) => image.naturalWidth)")
