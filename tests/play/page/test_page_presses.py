"""No move that nobody meant: doubled presses, and tabs that have fallen behind."""

import pytest
from browser_helpers import DESKTOP, PHONE, start_game, visitor
from playwright.sync_api import expect
from staged_games import at_the_table, await_move, stage

# Timers and `performance.now` stand still, so a second press is "at once" however busy the machine.
FROZEN = """() => {
  const [now, running] = [performance.now(), setTimeout];
  const held = [];
  const send = fetch;
  window.movesSent = 0;
  window.fetch = (url, options) => {
    if (url.endsWith("/moves")) movesSent++;
    return send(url, options);
  };
  performance.now = () => now;
  window.setTimeout = (act, wait) =>
    wait >= 300 && wait < 1000 ? -held.push(act) : running(act, wait);
  window.thaw = () => {
    delete performance.now;
    window.setTimeout = running;
    held.forEach((act) => act());
    return new Promise((resume) => running(resume, now + 500 - performance.now()));
  };
}"""


def presser(page, selector, way):
    """Something that presses where this element is now."""
    page.wait_for_selector(selector)
    if way == "Enter":
        page.focus(selector)
        return lambda: page.keyboard.press("Enter")
    box = page.locator(selector).first.bounding_box()
    point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return lambda: (page.touchscreen.tap if way == "tap" else page.mouse.click)(*point)


def moves_sent(page):
    """How many moves the page has sent since it was frozen."""
    return page.evaluate("movesSent")


@pytest.mark.parametrize("way", ["tap", "Enter"])
def test_on_to_the_bonus_does_not_skip_it(browser, server, way):
    staged = stage(server, "unikato", lambda view: view["bonus_earned"])
    with at_the_table(
        browser, server, *staged, shield=True, device=PHONE if way == "tap" else DESKTOP
    ) as page:
        press = presser(page, "#end", way)
        page.evaluate(FROZEN)
        await_move(page, press)
        expect(page.locator("#end")).to_have_text("Skip the bonus")
        press = presser(page, "#end", way) if way == "Enter" else press
        press()
        assert moves_sent(page) == 1
        page.evaluate("thaw()")
        await_move(page, presser(page, "#end", way))


def test_a_question_asks_no_second_one(browser, server):
    staged = stage(server, "logofix-solo", lambda view: True)
    with at_the_table(browser, server, *staged, shield=True) as page:
        press = presser(page, "#matches li:nth-child(2)", "click")
        page.evaluate(FROZEN)
        await_move(page, press)
        press()
        assert moves_sent(page) == 1


def test_neither_a_doubled_nor_a_held_enter_lays_the_tile_that_it_took(browser, server):
    with at_the_table(browser, server, *stage(server, "unikato", lambda view: True)) as page:
        page.focus(".rack .fits")
        page.evaluate(FROZEN)
        page.keyboard.press("Enter")
        page.keyboard.down("Enter")
        page.evaluate("thaw()")
        page.keyboard.down("Enter")  # it repeats
        page.keyboard.up("Enter")
        assert moves_sent(page) == 0
        await_move(page, lambda: page.keyboard.press("Enter"))


def test_a_double_click_does_not_reach_through_to_the_next_screen(browser, server):
    with visitor(browser, server.url, shield=True) as page:
        page.click(".box[data-key=logofix]")
        page.click('[data-key="config logofix-duel"]')
        for button, leads_to in (
            ("#start", ".my-turn"),
            ("dialog .primary", "#screen:not(:has(dialog))"),
        ):
            if button != "#start":
                page.dblclick("#help")
            press = presser(page, button, "click")
            page.evaluate(FROZEN)
            press()
            page.wait_for_selector(leads_to)
            press()
            assert page.evaluate("document.querySelector(':hover > #shield:hover') !== null")
            page.evaluate("thaw()")
            assert moves_sent(page) == 0


def test_a_stale_tab_says_that_its_move_was_not_played(browser, server):
    tokens, view = stage(server, "logofix-solo", lambda view: True)

    def move_elsewhere():
        server.move(tokens[0], server.ok("seat", tokens[0]))

    with at_the_table(browser, server, tokens, view) as page:
        page.wait_for_selector(".my-turn")
        move_elsewhere()
        await_move(page, lambda: page.click("#matches li:nth-child(3)"))
        expect(page.locator("#notice")).to_contain_text("Your move was not played")
        move_elsewhere()
        await_move(
            page, lambda: page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        )
        await_move(page, lambda: page.click("#matches li"))


def test_a_guest_who_joins_leaves_the_typed_question_alone(browser, server):
    with visitor(browser, server.url) as page:
        start_game(page, "logofix-vote", ":greedy", "me", "guest", "guest")
        page.fill("#question", "can it fl")
        invitation = page.input_value(".invitation input").partition("=")[2]
        server.ok("join", None, {"invitation": invitation, "key": "0" * 32, "name": "Ada"})
        expect(page.locator(".seats .name").nth(2)).to_have_text("Ada")
        expect(page.locator("#question")).to_have_value("can it fl")
        expect(page.locator("#question")).to_be_focused()
