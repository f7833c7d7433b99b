"""The games' boards: points, swapping, the how-to, and words that must not mislead."""

import re

import pytest
from browser_helpers import PHONE
from logikato.encoding import load_game
from logikato.play.playable import playable_configs
from play_helpers import lobby
from playwright.sync_api import expect
from staged_games import STALLING, at_the_table, await_move, holding, stage


def is_over(view):
    return view["phase"] == "over"


def test_a_rack_tile_and_then_a_pool_tile_or_the_bag_make_a_swap(browser, server):
    with at_the_table(browser, server, *stage(server, "unikato-solo", lambda _: True)) as page:
        given = page.get_attribute(".rack button", "data-key").split()[1]
        taken = page.get_attribute(".pool button", "data-key").split()[1]
        expect(page.locator(".standing")).to_contain_text("12 turns left")
        page.click(".rack button")
        page.click(".pool button")
        expect(page.locator(f'[data-key="rack {taken}"]')).to_be_visible()
        expect(page.locator(f'[data-key="pool {given}"]')).to_be_visible()
        page.click(".rack button")
        page.click(".bag")
        expect(page.locator(".turns-left")).to_have_text("10 turns left")
        expect(page.locator(".pool button")).to_have_count(4)
        page.click(".rack .fits")
        await_move(page, lambda: page.click(".target"))
        expect(page.locator(".standing .points")).to_have_text("1 point")

        page.click("#help")
        expect(page.locator(".how-to h3").first).to_have_text("Rack, pool and bag")
        expect(page.locator(".how-to li").nth(1)).to_contain_text("as you can in 12 turns")
        assert not re.search(r"\bwins?\b", page.inner_text(".how-to"))


def test_a_closed_pool_is_shown_and_a_click_on_it_gives_no_tile_away(browser, server):
    tokens, view = stage(server, "unikato", lambda view: view["take_blocked"], STALLING)
    with at_the_table(browser, server, tokens, view, device=PHONE) as page:
        expect(page.locator(".stalling")).to_contain_text("no tile was laid or drawn in 10 turns")
        expect(page.locator(".pool .barred")).to_have_count(3)
        page.tap(".rack button")
        page.tap(".pool button")
        expect(page.locator("#notice")).to_contain_text("Rule U10 The pool is closed")
        await_move(page, lambda: page.tap("#swap"))
        expect(page.locator(".status")).to_have_text("The pool is closed: draw from the bag")


def test_a_game_for_points_ends_with_the_points(browser, server):
    tokens, view = stage(server, "unikato-points", is_over)
    first, second = view["points"]
    with at_the_table(browser, server, tokens, view, device=PHONE, language="de") as page:
        cards = page.locator(".standing .points")
        expect(cards).to_have_text([f"{first} Punkte", f"{second} Punkte"])
        standings = f"Punkte: Du ({first}) · Spieler 2 ({second})"
        expect(page.locator(".banner")).to_contain_text(standings)


def test_a_matchs_result_tells_the_round_from_the_match_and_look_back_says_you(browser, server):
    tokens, view = stage(server, "unikato-match", is_over)
    with holding(browser, server, [tokens[view["winners"][0]]], "#game=0") as page:
        expect(page.locator("#result")).to_have_text("You win the match!")
        expect(page.locator(".banner p").first).to_contain_text(f"Round {view['rounds']}: ")
        expect(page.locator(".banner p").last).to_contain_text("penalty points win the match")
    with holding(browser, server, tokens[:1], "#game=0&replay") as page:
        expect(page.locator(".seats .name")).to_have_text(["You", "Player 2"])
        expect(page.locator(".status")).to_contain_text("You laid")
        page.select_option("#adviser", "random")
        expect(page.locator(".advice .played")).to_contain_text(re.compile(r"lay\s+at \("))
        assert not re.search("laid|gave", page.inner_text(".advice"))


@pytest.mark.parametrize(("players", "can_tie"), [(3, True), (4, False)])
def test_a_ballot_names_its_reason_and_a_tie_only_if_there_can_be_one(
    browser, tmp_path, players, can_tie
):
    game = load_game("logofix-together", disputes="vote", players=players)
    catalogue = game.catalogue

    def disputed_reasons(view, moves):
        if view["phase"] != "reason":
            return moves[0]
        pair = [view["shown"], view["picks"][view["seat"]]]
        rows = [catalogue.stones.index(view["stones"][position]) for position in pair]
        distance_from_even = abs(catalogue.agreement[rows] - 0.5).max(axis=0)
        return moves[distance_from_even.argmin()]

    with lobby(tmp_path, playables=playable_configs([game])) as server:
        staged = stage(server, game.config.name, lambda v: v["phase"] == "vote", disputed_reasons)
        question = catalogue.question_text(staged[1]["last_reason"]["question"])
        with at_the_table(browser, server, *staged, device=PHONE) as page:
            expect(page.locator(".ballot h3")).to_contain_text(question)
            assert ("a tie" in page.inner_text(".ballot")) == can_tie
