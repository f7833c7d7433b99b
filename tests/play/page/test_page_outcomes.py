"""The page says what has happened and why, and on a phone all of that can be seen."""

import re

import pytest
from browser_helpers import PHONE, start_game, visitor
from logikato.play.opponents import Opponent
from play_helpers import lobby, playable_for
from playwright.sync_api import expect
from staged_games import (
    at_the_table,
    await_move,
    emptying_the_bag,
    holding,
    preferring,
    stage,
)

GERMAN_PHONE = {**PHONE, "locale": "de-DE"}
SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 640}}
PHONE_ON_ITS_SIDE = {**PHONE, "viewport": {"width": 780, "height": 360}}

_FLAWS_OF_LAYOUT = """() => [...document.querySelectorAll("#screen *")].flatMap((element) => {
  const { left, right, width } = element.getBoundingClientRect();
  const hasText = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  if (!hasText || width < 2 || element.closest(".world, option")) return [];
  const frames = ".news, .seats li, .banner, section, .board, body";
  const frame = element.parentElement.closest(frames).getBoundingClientRect();
  const sticksOut = frame.width > 1 && (left < frame.left - 1 || right > frame.right + 1);
  const isClipped = getComputedStyle(element).overflowX !== "visible";
  const overflows = !isClipped && element.scrollWidth > width + 1;
  const isTiny = parseFloat(getComputedStyle(element).fontSize) < 11;
  return sticksOut || overflows || isTiny ? [element.outerHTML] : [];
})"""


def assert_legible(page):
    """No text is under 11 px or leaves its frame, and the page does not scroll."""
    assert page.evaluate(_FLAWS_OF_LAYOUT) == []
    root = "document.documentElement"
    assert page.evaluate(f"{root}.scrollWidth <= innerWidth && {root}.scrollHeight <= innerHeight")


def is_last_ballot(view):
    return view["phase"] == "vote" and (view["seat"] + 1) % view["players"] == view["hider"]


def test_a_votes_result_has_a_line_of_its_own(browser, server):
    def one_for_removal(view, moves):
        return {"move": "vote", "yes": view["seat"] == 0} if view["phase"] == "vote" else moves[0]

    tokens, view = stage(server, "logofix-vote", is_last_ballot, one_for_removal)
    with at_the_table(browser, server, tokens, view, **PHONE) as page:
        expect(page.locator(".ballot")).to_contain_text("a tie spares them")
        stones = page.locator(".ballot .mention").all_inner_texts()
        assert_legible(page)
        await_move(page, lambda: page.tap("#vote-yes"))
        expect(page.locator(".settled")).to_be_in_viewport(ratio=1)
        expect(page.locator(".settled")).to_contain_text(f"The vote spares {', '.join(stones)}")
        page.tap("#moves")
        expect(page.locator("dialog li").nth(0)).to_contain_text("no majority for taking away")
        expect(page.locator("dialog li").nth(1)).to_have_text("You voted for it")
    with holding(browser, server, tokens, "#game=0", locale="de-DE") as page:
        expect(page.locator(".log li").nth(0)).to_contain_text("keine Mehrheit")
        expect(page.locator(".log li").nth(1)).to_have_text("Spieler 4 abgestimmt")


def test_a_reason_that_fits_too_many_stones_is_warned_of_and_explained(browser, server):
    catalogue = server.rooms.playables["logofix-together"].host.game.catalogue
    is_big = dict(
        zip(
            catalogue.stones,
            catalogue.ruling.T[catalogue.questions.index("bigger_than_cat")],
            strict=True,
        )
    )

    def big_stones(view, moves):
        return next(move for move in moves if is_big[view["stones"][move["position"]]])

    for seed in range(100):
        tokens, view = stage(
            server, "logofix-together", lambda v: v["phase"] == "reason", big_stones, seed=seed
        )
        count = sum(is_big[stone] for stone in view["stones"])
        if count > 25 and is_big[view["stones"][view["shown"]]]:
            break
    with at_the_table(browser, server, tokens, view, **PHONE) as page:
        page.fill("#question", "Is it bigger than a cat?")
        expect(page.locator("#matches [aria-selected]")).to_contain_text(f"{count} of the 50")
        page.press("#question", "Enter")
        expect(page.locator(".remark")).to_contain_text("at most 25")
        await_move(page, lambda: page.tap("#matches [aria-selected]"))
        expect(page.locator(".settled")).to_contain_text(f"fits too many stones: {count} of the 50")
        assert_legible(page)
    with holding(browser, server, tokens, "#game=1") as page:
        expect(page.locator(".caption .tag")).to_have_text("✗ fits too many")


def test_a_duels_round_ends_with_its_winner_and_the_points(browser, server):
    def is_last_question(view):
        return view["asker"] == view["seat"] == 0 and len(view["remaining"]) == 2

    tokens, view = stage(server, "logofix-duel", is_last_question, preferring("ask"))
    red = [view["red_chips"][0] + 1, view["red_chips"][1]]  # the chip is under the first stone
    said = (
        f"You win the round. Red chips: You ({red[0]}) · Player 2 ({red[1]})."
        "Points so far: You (1) · Player 2 (0)"
    )
    with at_the_table(browser, server, tokens, view, speed="normal", **PHONE) as page:
        page.locator("button.stone.open").last.tap()
        expect(page.locator(".banner")).to_contain_text(said)
        expect(page.locator(".my-turn .settled")).to_contain_text(said)


def test_a_stalemate_is_announced_and_explained_and_no_draw_is_offered(browser, server):
    staged = stage(server, "unikato-match", lambda view: view["idle"] == 9, emptying_the_bag)
    with at_the_table(browser, server, *staged, **GERMAN_PHONE) as page:
        expect(page.locator(".stalling")).to_contain_text("Stillstand nach diesem Zug")
        page.tap(".rack button")
        await_move(page, lambda: page.tap("#swap"))
        expect(page.locator(".status")).to_contain_text("Der Beutel ist leer")
        page.tap(".bag")
        expect(page.locator("#notice")).to_contain_text("Der Beutel ist leer")
        assert_legible(page)
        await_move(page, lambda: page.tap(".pool .open"))
        expect(page.locator(".settled p").first).to_contain_text(
            "in 10 Zügen wurde nichts angelegt"
        )
        expect(page.locator(".settled p").last).to_contain_text(
            "Minuspunkte bisher: Du (10) · Spieler 2 (10)"
        )


def test_a_new_round_says_how_the_last_one_ended_and_counts_its_own_chain(browser, server):
    staged = stage(server, "unikato-match", lambda view: view["round"] and view["phase"] == "chain")
    with at_the_table(browser, server, *staged) as page:
        expect(page.locator(".log .result").last).to_contain_text(
            re.compile("Round 1: .* last tile")
        )
        expect(page.locator(".log .result").first).to_contain_text("Penalty points so far")
        expect(page.locator(".log li").nth(1)).to_have_class("result")  # so one tile has been laid
        expect(page.locator(".turn-badges")).to_be_empty()


def test_an_agents_failure_shows_at_once(browser, tmp_path, monkeypatch):
    playable = playable_for("unikato")
    failing = Opponent("random", playable.host.game)
    failing.decide = lambda *_: 1 / 0
    playables = {"unikato": playable._replace(opponents={"own": failing}, favourite="own")}
    monkeypatch.setattr("logikato.play.server.room._LONGEST_WAIT_SECONDS", 1_000)
    monkeypatch.setattr("logikato.play.server.room.RETRY_SECONDS", 1_000)
    with lobby(tmp_path, playables=playables) as server, visitor(browser, server.url) as page:
        start_game(page, "unikato")
        page.click(".rack button")
        page.click("#swap")
        page.click(".bag.open")
        expect(page.locator(".status")).to_contain_text("technical problem")


@pytest.mark.parametrize("phone", [SMALL_PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "sideways"])
def test_a_phone_shows_the_answer_the_hider_and_earlier_questions(browser, server, phone):
    names = ["W" * 40, "", "Wolfeschlegelsteinhausenbergerdorff sen.", "x"]
    staged = stage(server, "logofix-duel", lambda view: len(view["asked"]) == 1, names=names[:2])
    with at_the_table(browser, server, *staged, **phone) as page:
        earlier = page.inner_text(".caption .bubble")
        question = page.inner_text("#matches li")
        page.tap("#question")
        page.fill("#question", question)
        await_move(page, lambda: page.press("#question", "Enter"))
        expect(page.locator("#question")).not_to_be_focused()
        page.tap(".caption .tag", trial=True)  # nothing covers it
        expect(page.locator(".seats li").first.get_by_text("hider")).to_be_visible()
        expect(page.locator(".asked").get_by_text(earlier)).to_be_in_viewport(ratio=1)
        assert_legible(page)
    staged = stage(server, "logofix-vote", lambda view: view["phase"] == "over", names=names)
    with at_the_table(browser, server, *staged, **phone, locale="de-DE") as page:
        expect(page.locator(".banner")).to_be_in_viewport(ratio=1)
        assert_legible(page)


def test_a_lit_cell_never_lies_under_the_zoom_buttons(browser, server):
    with at_the_table(browser, server, *stage(server, "unikato", lambda _: True), **PHONE) as page:
        page.wait_for_selector(".my-turn")
        zoom, tile = (page.locator(each).bounding_box() for each in (".zoom", ".tile.cell"))
        board = page.locator(".board").bounding_box()
        # Into the corner, where the cells beside the tile are only just on the table.
        corner = [
            board[at] + board[size] - 1.7 * tile[size]
            for at, size in (("x", "width"), ("y", "height"))
        ]
        page.mouse.move(tile["x"] + tile["width"] / 2, tile["y"] + tile["height"] / 2)
        page.mouse.down()
        page.mouse.move(corner[0] - 5, corner[1] - 5, steps=2)
        page.mouse.up()
        page.tap(".rack .fits")
        boxes = [target.bounding_box() for target in page.locator(".target").all()]
        assert len(boxes) == 4 and all(box["x"] + box["width"] <= zoom["x"] for box in boxes)


def test_invitations_leave_the_table_free_and_can_be_closed(browser, server):
    with visitor(browser, server.url, **SMALL_PHONE) as page:
        start_game(page, "logofix-vote", "me", "guest", "guest", "guest")
        board, panel = (page.locator(each).bounding_box() for each in (".board", ".invitations"))
        assert board["y"] + board["height"] <= panel["y"]
        assert_legible(page)
        page.tap(".invitations .close")
        await_move(page, lambda: page.tap("button.stone"))
        expect(page.locator(".invitations")).to_be_hidden()
        page.tap(".seats .invite")
        expect(page.locator(".invitation input").first).to_be_visible()
