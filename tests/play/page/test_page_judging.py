"""Questions in own words, on which a person or a model rules."""

import threading

import pytest
from browser_helpers import PHONE, start_game, visitor
from logikato.encoding import load_game
from logikato.evaluation.records import check
from logikato.play.replays import read_replayable
from model_stand_in import speller
from play_helpers import MARKUP, lobby, playable_with
from playwright.sync_api import expect
from staged_games import holding, stage


def open_lobby(folder, config, **options):
    game = load_game(config, questions="open", **options)
    return lobby(folder, playables={config: playable_with("greedy", game)})


def ask(page, text):
    page.fill("#question", text)
    expect(page.locator("#matches [aria-selected]")).to_contain_text(text)
    page.press("#question", "Enter")


def rule_on_the_first(page, count):
    page.wait_for_selector(".my-turn[data-phase=judge]")
    for stone in page.locator("button.stone.open").all()[:count]:
        stone.click()
    expect(page.locator("#rule")).to_contain_text(str(count))
    page.click("#rule")
    page.wait_for_selector(".stage:not([data-phase=judge])")


def test_a_whole_duel_in_which_two_people_judge_each_other(browser, tmp_path):
    with (
        open_lobby(tmp_path, "logofix-duel", rounds=1) as server,
        visitor(browser, server.url) as host,
    ):
        start_game(host, "logofix-duel", "me", "guest")
        link = host.input_value(".invitation input")
        with visitor(browser, link, device=PHONE, language="de") as guest:
            guest.click("form button")
            for hider, asker in ((host, guest), (guest, host)):
                hider.wait_for_selector(".my-turn[data-phase=hide]")
                hider.click("button.stone")  # the first, which every ruling below includes
                ask(asker, f"Is it {MARKUP}?")
                expect(hider.locator(".caption")).to_contain_text(MARKUP)
                hider.select_option("#refuse", "not_yes_no")
                hider.click("#confirm-refusal")
                expect(asker.locator(".remark")).to_contain_text("Nein" if asker is guest else "no")
                expect(asker.locator("#question")).to_have_value(f"Is it {MARKUP}?")
                for count, ruled_yes in ((25, 2), (2, 1)):
                    expect(asker.locator(".my-turn button.stone:not(.gone)")).to_have_count(count)
                    assert asker.locator(".stone.hiding, img[src=x]").count() == 0
                    ask(asker, f"Would {count} pirates want it?")
                    rule_on_the_first(hider, ruled_yes)
            for page in (host, guest):
                expect(page.locator("#result")).to_be_visible()
                assert "undefined" not in page.inner_text("body")
            host.click("#look-back")
            for _ in range(4):
                host.click("#next")
            expect(host.locator(".caption")).to_contain_text("Would 25 pirates want it?")
    (record,) = read_replayable(tmp_path / "play.sqlite")
    check(record)
    assert record.finished and len(record.actions) == 2 * (1 + 2 + 2 * 2)


def test_a_whole_game_in_which_a_person_objects_and_the_table_votes(browser, tmp_path):
    with (
        open_lobby(tmp_path, "logofix-vote", players=3, rounds=1) as server,
        visitor(browser, server.url) as hider,
    ):
        start_game(hider, "logofix-vote", "me", "guest", ":greedy")
        with visitor(browser, hider.input_value(".invitation input")) as asker:
            asker.click("form button")
            hider.click("button.stone")
            for count in (25, 2):  # The vote spares one stone.
                expect(asker.locator(".my-turn button.stone:not(.gone)")).to_have_count(count)
                ask(asker, f"Would {count} pirates want it?")
                rule_on_the_first(hider, 1)
                asker.wait_for_selector(".my-turn[data-phase=object]")
                if count == 25:
                    asker.click("button.stone.open")
                asker.click("#rule")
                for page in (hider, asker) if count == 25 else ():
                    page.wait_for_selector(".my-turn[data-phase=vote]")
                    page.click("#vote-no")
            expect(asker.locator("#result")).to_be_visible()
    (record,) = read_replayable(tmp_path / "play.sqlite")
    check(record)
    assert record.returns[1] == 1 and {"move": "object", "positions": [1]} in record.actions


def test_a_judges_marks_outlive_a_double_click_and_a_reload(browser, tmp_path):
    with open_lobby(tmp_path, "logofix-duel") as server:
        (hider, asker), _ = stage(server, "logofix-duel", lambda view: view["phase"] == "ask")
        server.move(asker, {"step": 1}, {"move": "say", "text": "Would a pirate want it?"})
        with holding(browser, server, [hider], "#game=0") as page:
            page.wait_for_selector("#rule")
            # A script's two clicks are as close as a double click's, however busy the machine.
            for switch in ('[data-position="3"]', '[data-position="4"]', "#invert"):
                page.evaluate(
                    "(switch_) => [1, 2].forEach(() => document.querySelector(switch_).click())",
                    switch,
                )
            expect(page.locator(".stone.ticked")).to_have_count(23)
            page.reload()
            page.click(".languages [lang=de]")
            expect(page.locator("#rule")).to_have_text("Ja für 23: fertig")
            page.click("#rule")
            page.wait_for_selector(".stage:not([data-phase=judge])")
    ruling = read_replayable(tmp_path / "play.sqlite")[0].actions[-1]
    assert ruling == {"move": "rule", "yes": [0, 1, 2, *range(5, 25)]}


@pytest.mark.filterwarnings("ignore:the judge is unavailable")
def test_a_typed_question_outlives_a_reload_and_a_judge_that_is_slow_or_fails(browser, tmp_path):
    question = "Does its name have the letter e?"
    is_awake = threading.Event()
    failures = [OSError("the model is down")]

    def judge(prompt):
        is_awake.wait(60)
        if failures:
            raise failures.pop()
        return speller(prompt)

    with (
        open_lobby(tmp_path, "logofix-solo", judge=judge) as server,
        visitor(browser, server.url) as page,
    ):
        field = page.locator("#question")
        start_game(page, "logofix-solo")
        field.fill(question)
        page.reload()
        expect(field).to_have_value(question)
        field.press("Enter")
        expect(page.locator(".status")).to_contain_text("on its way")
        expect(field).to_have_value(question)
        is_awake.set()
        expect(page.locator(".remark")).to_contain_text("the judge did not answer")
        expect(field).to_have_value(question)
        page.click("#matches [aria-selected]")
        expect(page.locator(".caption .answer")).to_be_visible()
        expect(field).to_have_value("")
