"""A study's pages in Chromium: the data say what each participant saw and did."""

import contextlib
import csv
import re

import pytest
import yaml
from browser_helpers import PHONE, play_by_clicking, visitor
from logikato.cli.main import app
from logikato.play.server import room
from logikato.play.study.analysis import summary
from logikato.play.study.analysis.export import export
from logikato.play.study.analysis.report import report
from logikato.play.study.analysis.results import read_results
from logikato.play.study.file import PROLIFIC_EXAMPLE, Study
from play_helpers import study_server, write_study
from playwright.sync_api import expect
from typer.testing import CliRunner

expect.set_options(timeout=30_000)
SHORT = {"agents": ["greedy", "halving"], "games": 2, "practice": False}
PROLIFIC_ID = "5f2a" * 6
DRINK = {"id": "drink", "type": "choice", "text": "Drink?", "options": ["tea", "coffee"]}
WHY = {"id": "why", "text": "Why?", "required": True}


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(room, "SECRET_BEAT_SECONDS", 0.001)
    monkeypatch.setattr(room, "RETRY_SECONDS", 0.01)


def agree(page):
    page.check("#agree")
    page.click("#begin")
    page.wait_for_selector("#deal")


def skip_the_games(page, server):
    """A script plays them, with the token that the page holds."""
    stored = page.evaluate("Object.entries(localStorage).filter(([key]) => key.endsWith(' '))")
    server.play_all_games(yaml.safe_load(stored[0][1])["token"])
    page.reload()


def participants(path):
    return read_results(Study(path)).participants


def exported(path, name):
    export(read_results(Study(path)), path.parent / "out")
    with (path.parent / "out" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_those_who_choose_one_agent_under_different_letters_are_counted_together(browser, tmp_path):
    path, letters = write_study(tmp_path, **SHORT), []
    with study_server(path) as server, visitor(browser, f"{server.url}?PROLIFIC_PID=p0") as page:
        for number in range(2):
            page.goto(f"{server.url}?PROLIFIC_PID=p{number}")
            agree(page)
            skip_the_games(page, server)
            letters += [s.shown_as for s in participants(path)[-1].sittings if s.agent == "halving"]
            page.get_by_label(f"Opponent {letters[-1]}").check()
            page.check("[name=difficulty][value='1']")
            page.click("#send")
            page.wait_for_selector("#code")
            server.ok("study/games", server.enrol(f"mirror-{number}"), {"number": 1})
    assert letters == ["B", "A"]
    counts = summary.answer_counts(read_results(Study(path)), "stronger")
    assert counts == {"greedy": 0, "halving": 2, "I could not tell": 0}
    assert [row["agent"] for row in exported(path, "answers") if row["agent"]] == ["halving"] * 2


class Crashes:
    """It passes the server's trial move, which is its first."""

    def __init__(self, config, seed):
        self.has_moved = False

    def act(self, observation):
        if self.has_moved:
            raise RuntimeError("out of memory")
        self.has_moved = True
        return int(observation["action_mask"].argmax())


def test_an_agent_that_crashes_is_reported_and_the_person_goes_on(browser, tmp_path):
    design = {"agents": {"frail": f"{__name__}:Crashes"}, "games": 1, "questionnaire": []}
    path = write_study(tmp_path, **SHORT | design, abandoned_after_minutes=0)
    with study_server(path) as server, visitor(browser, f"{server.url}?PROLIFIC_PID=p") as page:
        agree(page)
        page.click("#deal")
        play_by_clicking(page)
        expect(page.locator("#result")).to_contain_text("does not count against you")
        page.click("#continue")
        code = page.inner_text("#code")
    assert "frail" not in "".join(server.heard)
    (game,), (person,) = exported(path, "games"), exported(path, "participants")
    assert (game["status"], game["agent_score"]) == ("agent failed", "0.0")
    assert (person["completed"], person["completion_code"]) == ("1", code)
    assert "out of memory" in game["failure"] in report(read_results(Study(path)))


def test_edits_to_the_file_rewrite_nothing_that_was_shown(browser, tmp_path):
    first = {"consent": "Old terms.", "completion_code": "OLD", "questionnaire": [DRINK]}
    turned = DRINK | {"text": "Thirsty?", "options": ["coffee", "tea"]}
    second = {"consent": "New terms.", "completion_code": "NEW", "questionnaire": [turned]}
    path = write_study(tmp_path, **SHORT, **first)
    with contextlib.ExitStack() as browsing:
        with study_server(path) as server:
            early = server.enrol("early")
            server.play_all_games(early)
            server.ok("study/answers", early, {"answers": {"drink": 1}})
            asked = browsing.enter_context(visitor(browser, f"{server.url}?PROLIFIC_PID=asked"))
            agree(asked)
            skip_the_games(asked, server)
            asked.get_by_label("tea").check()
            reading = asked.context.new_page()
            reading.goto(f"{server.url}?PROLIFIC_PID=reading")
            reading.check("#agree")
        with study_server(write_study(tmp_path, **SHORT, **second), server.base_url.port) as server:
            assert server.ok("study", early)["code"] == "OLD"
            asked.click("#send")
            expect(asked.locator("#code")).to_have_text("NEW")
            reading.click("#begin")
            expect(reading.locator(".prose")).to_have_text("New terms.")
            expect(reading.locator(".problem")).to_contain_text("has changed")
            assert len(participants(path)) == 2
            agree(reading)
    assert [(row["consent"], row["completion_code"]) for row in exported(path, "participants")] == [
        *(("Old terms.", "OLD"), ("Old terms.", "NEW"), ("New terms.", ""))
    ]
    answers = [(row["question_text"], row["text"]) for row in exported(path, "answers")]
    assert answers == [("Drink?", "tea")] * 2
    assert summary.answer_counts(read_results(Study(path)), "drink") == {"coffee": 0, "tea": 2}


def test_people_take_turns_at_one_computer(browser, tmp_path):
    path = write_study(tmp_path, **SHORT, id_parameter=None, questionnaire=[])
    with study_server(path) as server, visitor(browser, server.url) as page:
        agree(page)
        skip_the_games(page, server)
        code, (first,) = page.inner_text("#code"), participants(path)
        page = page.context.new_page()
        page.goto(server.url)
        page.wait_for_selector("#someone-else")
        assert code not in page.content() and first.id in page.content()
        page.click("#someone-else")
        agree(page)
        skip_the_games(page, server)
        assert page.inner_text("#code") != code
        page.click("#sign-out")
        page.click("#confirm")
        page.click("#someone-else")
        agree(page)
    assert [each.completed for each in participants(path)] == [True, True, False]


def test_a_link_without_the_id_enrols_nobody_twice_and_nobody_nameless(browser, tmp_path):
    path = write_study(tmp_path, **SHORT)
    with study_server(path) as server, visitor(browser, server.url) as page:
        expect(page.locator("main")).to_contain_text("Your link holds no id")
        assert server.ask("study/participants", None, {"key": "0" * 32}).status_code == 400
        page.goto(f"{server.url}?PROLIFIC_PID=p")
        agree(page)
        page.goto(server.url)
        page.click("#it-is-me")
        expect(page.locator("main")).to_contain_text("Your participant id is p.")
    assert [each.id for each in participants(path)] == ["p"]


def test_answers_outlive_a_reload_and_none_vanishes_or_is_blank(browser, tmp_path):
    path = write_study(tmp_path, **SHORT, questionnaire=[DRINK, WHY])
    with study_server(path) as server, visitor(browser, f"{server.url}?PROLIFIC_PID=p") as page:
        agree(page)
        skip_the_games(page, server)
        page.get_by_label("coffee").check()
        page.fill("[name=why]", " \u200b\n")
        page.click("#send")
        expect(page.locator("[name=why]:invalid")).to_be_focused()
        page.fill("[name=why]", "It is early.")
        page.reload()
        expect(page.locator("[name=why]")).to_have_value("It is early.")
        other = page.context.new_page()
        other.goto(page.url)
        other.fill("[name=why]", "Second thoughts.")
        page.click("#send")
        page.wait_for_selector("#code")
        other.click("#send")
        expect(other.locator("#answered")).to_contain_text("the ones on this page were not")
        expect(other.locator("[name=why]")).to_have_value("Second thoughts.")
        other.click("#continue")
        other.wait_for_selector("#code")
        assert "It is early" not in page.evaluate("JSON.stringify(localStorage)")
        token = server.enrol("q")
        server.play_all_games(token)
        assert server.ask("study/answers", token, {"answers": {"why": "\t "}}).status_code == 400
    assert participants(path)[0].answers == {"drink": 2, "why": "It is early."}


def test_each_refusal_comes_before_consent_and_leads_somewhere(browser, tmp_path):
    options = yaml.safe_load(PROLIFIC_EXAMPLE.read_text()) | SHORT | {"participants": 1}
    (path := tmp_path / "study.yaml").write_text(yaml.safe_dump(options))

    def is_refused(words):
        expect(page.locator("#refusal")).to_contain_text(words)
        expect(page.locator("main")).to_contain_text("Send us a message")
        return page.locator("#agree").count() == 0

    with (
        study_server(path) as server,
        visitor(browser, f"{server.url}?PROLIFIC_PID={{{{%PROLIFIC_PID%}}}}", **PHONE) as page,
    ):
        assert is_refused("is not a participant id")
        page.fill("[name=id]", "test")
        page.click("#identify")
        assert is_refused("is not an id of this study")
        page.fill("[name=id]", f" {PROLIFIC_ID} ")
        page.click("#identify")
        page.click("#decline")
        expect(page.locator("a.button")).to_have_attribute("href", options["declined_url"])
        assert participants(path) == []

        lost = server.enrol(PROLIFIC_ID)
        server.ok("study/games", lost, {"number": 1})
        page.goto(f"{server.url}?PROLIFIC_PID={'0' * 24}")
        assert is_refused("all the participants")
        expect(page.locator("a.button")).to_have_attribute("href", options["full_url"])
        page.goto(f"{server.url}?PROLIFIC_PID={PROLIFIC_ID}")
        assert is_refused("already taking part")

        printed = CliRunner().invoke(app, ["study", "readmit", PROLIFIC_ID, str(path)]).output
        code = re.search(r"#return=(\w+)", printed)[1]
        page.goto(f"{server.url}#return={code}")
        page.click("#return")
        expect(page.locator(".stage")).to_be_visible()
        page.reload()
        expect(page.locator(".heading")).to_have_text("Game 1 of 2")
        assert server.ask("study", lost).status_code == 401
        again = server.ask("study/readmissions", None, {"code": code, "key": "0" * 32})
        assert again.json()["error"] == "bad_return"
