"""The page says what has happened, and why."""

import re

from browser_helpers import PHONE, layout_flaws, start_game, visitor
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


def is_last_ballot(view):
    return view["phase"] == "vote" and (view["seat"] + 1) % view["players"] == view["hider"]


def test_a_votes_result_has_a_line_of_its_own(browser, server):
    def one_for_removal(view, moves):
        return {"move": "vote", "yes": view["seat"] == 0} if view["phase"] == "vote" else moves[0]

    tokens, view = stage(server, "logofix-vote", is_last_ballot, one_for_removal)
    with at_the_table(browser, server, tokens, view, device=PHONE) as page:
        expect(page.locator(".ballot")).to_contain_text("a tie spares them")
        stones = page.locator(".ballot .mention").all_inner_texts()
        await_move(page, lambda: page.tap("#vote-yes"))
        expect(page.locator(".settled")).to_be_in_viewport(ratio=1)
        expect(page.locator(".settled")).to_contain_text(f"The vote spares {', '.join(stones)}")
        page.tap("#moves")
        expect(page.locator("dialog li").nth(0)).to_contain_text("no majority for taking away")
        expect(page.locator("dialog li").nth(1)).to_have_text("You voted for it")
    with holding(browser, server, tokens, "#game=0", language="de") as page:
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
    with at_the_table(browser, server, tokens, view, device=PHONE) as page:
        page.fill("#question", "Is it bigger than a cat?")
        expect(page.locator("#matches [aria-selected]")).to_contain_text(f"{count} of the 50")
        page.press("#question", "Enter")
        expect(page.locator(".remark")).to_contain_text("at most 25")
        await_move(page, lambda: page.tap("#matches [aria-selected]"))
        expect(page.locator(".settled")).to_contain_text(f"fits too many stones: {count} of the 50")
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
    with at_the_table(browser, server, tokens, view, speed="normal", device=PHONE) as page:
        page.locator("button.stone.open").last.tap()
        expect(page.locator(".banner")).to_contain_text(said)
        expect(page.locator(".my-turn .settled")).to_contain_text(said)


def test_a_stalemate_is_announced_and_explained_and_no_draw_is_offered(browser, server):
    staged = stage(server, "unikato-match", lambda view: view["idle"] == 9, emptying_the_bag)
    with at_the_table(browser, server, *staged, device=PHONE, language="de") as page:
        expect(page.locator(".stalling")).to_contain_text("Stillstand nach diesem Zug")
        page.tap(".rack button")
        await_move(page, lambda: page.tap("#swap"))
        expect(page.locator(".status")).to_contain_text("Der Beutel ist leer")
        page.tap(".bag")
        expect(page.locator("#notice")).to_contain_text("Der Beutel ist leer")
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


def test_a_phone_puts_its_keyboard_away_and_lists_the_earlier_questions(browser, server):
    staged = stage(server, "logofix-duel", lambda view: len(view["asked"]) == 1)
    with at_the_table(browser, server, *staged, device=PHONE) as page:
        expect(page.locator(".seats li").first.get_by_text("hider")).to_be_visible()
        earlier = page.inner_text(".caption .bubble")
        page.fill("#question", page.inner_text("#matches li"))
        await_move(page, lambda: page.press("#question", "Enter"))
        expect(page.locator("#question")).not_to_be_focused()
        expect(page.locator(".asked").get_by_text(earlier)).to_be_in_viewport(ratio=1)


def test_lit_cells_come_into_sight(browser, server):
    staged = stage(server, "unikato", lambda _: True)
    with at_the_table(browser, server, *staged, device=PHONE) as page:
        page.wait_for_selector(".my-turn")
        for _ in range(3):
            page.press(".surface", "ArrowLeft")
        page.tap(".rack .fits")
        expect(page.locator(".target")).to_have_count(4)
        assert layout_flaws(page, ".target") == []
