"""Several people at one browser: each sees their own study, and nobody else's."""

import re

from browser_helpers import agree, skip_the_games, visitor
from logikato.cli.main import app
from play_helpers import exported, study_server, write_solo_study
from playwright.sync_api import expect
from typer.testing import CliRunner

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); },
})"""


def type_id(page, id):
    page.fill("[name=id]", id)
    page.click("#identify")


def ask_a_question(page, step):
    page.click("#matches li")
    expect(page.locator(".stage")).to_have_attribute("data-step", str(step))


def expect_participant(page, id):
    expect(page.locator("#participant b")).to_have_text(id)


def expect_to_be_asked_about(page, *ids):
    expect(page.locator(".people [data-id] span")).to_have_text([f"I am {id}" for id in ids])
    expect(page.locator("#code, .stage, #participant b")).to_have_count(0)


def test_people_who_type_their_ids_into_one_tab_each_get_their_own_study(browser, tmp_path):
    path = write_solo_study(tmp_path, questionnaire=[{"id": "why", "text": "Why?"}])
    with study_server(path) as server, visitor(browser, server.url) as page:
        type_id(page, "anna")
        agree(page)
        page.click("#deal")
        ask_a_question(page, 1)
        page.reload()
        expect(page.locator(".stage")).to_have_attribute("data-step", "1")
        expect_participant(page, "anna")

        page.goto(server.url)
        expect_to_be_asked_about(page, "anna")
        page.click("#someone-else")
        type_id(page, "ben")
        agree(page)
        skip_the_games(page, server)
        page.fill("[name=why]", "Ben's draft")

        page.goto(server.url)
        expect_to_be_asked_about(page, "ben")
        page.click("#someone-else")
        type_id(page, "anna")
        ask_a_question(page, 2)
        skip_the_games(page, server)
        expect(page.locator("[name=why]")).to_have_value("")

        page.click("#not-you")
        page.click("#someone-else")
        type_id(page, "ben")
        expect(page.locator("[name=why]")).to_have_value("Ben's draft")
    assert [row["participant"] for row in exported(path, "participants")] == ["anna", "ben"]


def test_people_with_made_up_ids_find_theirs_again_until_they_sign_out(browser, tmp_path):
    path = write_solo_study(tmp_path, id_parameter=None, contact="Write to the lab.")
    with study_server(path) as server, visitor(browser, server.url) as page:
        waiting_tab = page.context.new_page()
        waiting_tab.goto(server.url)
        waiting_tab.check("#agree")
        agree(page)
        skip_the_games(page, server)
        code = page.inner_text("#code")
        first = page.inner_text("#participant b")

        waiting_tab.click("#begin")
        expect_to_be_asked_about(waiting_tab, first)
        waiting_tab.click("#someone-else")
        agree(waiting_tab)
        second = waiting_tab.inner_text("#participant b")

        page.reload()
        expect_to_be_asked_about(page, first, second)
        page.click(f'[data-id="{first}"]')
        page.click("#sign-out")
        for words in (code, first, "ask for a link back in", "Write to the lab."):
            expect(page.locator("dialog")).to_contain_text(words)
        page.click("#cancel")
        expect(page.locator("#code")).to_have_text(code)
        page.click("#sign-out")
        page.click("#confirm")
        expect_to_be_asked_about(page, second)
        assert first not in page.url + page.evaluate("JSON.stringify(localStorage)")
    assert [row["completed"] for row in exported(path, "participants")] == ["1", "0"]


def test_back_shows_nobody_elses_code(browser, tmp_path):
    path = write_solo_study(tmp_path)
    with study_server(path) as server, visitor(browser, f"{server.url}?id=anna") as page:
        agree(page)
        skip_the_games(page, server)
        code = page.inner_text("#code")
        page.goto(f"{server.url}?id=ben")
        page.wait_for_selector("#agree")
        page.go_back()
        expect_to_be_asked_about(page, "anna")
        page.reload()
        expect_to_be_asked_about(page, "anna")
        page.click("#it-is-me")
        expect(page.locator("#code")).to_have_text(code)

        # Browsers may also bring a page back from a cache, which Playwright switches off.
        page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
        assert code not in page.content()
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
        expect_to_be_asked_about(page, "anna")


def test_after_readmit_the_old_browser_is_told_and_the_new_one_goes_on(browser, tmp_path):
    path = write_solo_study(tmp_path)
    with study_server(path) as server, visitor(browser, f"{server.url}?id=anna") as old:
        agree(old)
        old.click("#deal")
        ask_a_question(old, 1)
        printed = CliRunner().invoke(app, ["study", "readmit", "anna", str(path)]).output
        link = server.url + re.search(r"#return=\w+", printed)[0]
        with visitor(browser, link) as new:
            new.click("#return")
            expect_participant(new, "anna")
            old.click("#matches li")
            expect(old.locator("#refusal")).to_contain_text("this browser has no access")
            ask_a_question(new, 2)
            new.goto(link)  # People click the link in their mail again.
            new.click("#return")
            expect(new.locator(".stage")).to_have_attribute("data-step", "2")


def test_with_blocked_storage_a_reload_resumes_and_the_first_page_warns(browser, tmp_path):
    path = write_solo_study(tmp_path, id_parameter=None)
    with (
        study_server(path) as server,
        visitor(browser, server.url) as page,
        page.add_init_script(BLOCK_STORAGE),
    ):
        page.reload()
        expect(page.locator("#no-storage")).to_contain_text("do not close the tab")
        agree(page)
        page.click("#deal")
        ask_a_question(page, 1)
        page.reload()
        ask_a_question(page, 2)
