"""A study's pages in Chromium: the data say what each participant saw and did."""

import contextlib
import json

import yaml
from browser_helpers import PHONE, agree, play_by_clicking, skip_the_games, visitor
from logikato.cli.main import app
from logikato.play.study.analysis.results import read_results
from logikato.play.study.file import PROLIFIC_EXAMPLE, Study
from play_helpers import (
    MARKUP,
    answers_as_sent,
    exported,
    study_server,
    write_solo_study,
    write_study,
)
from playwright.sync_api import expect
from typer.testing import CliRunner

SHORT = {"agents": ["greedy", "halving"], "games": 2, "practice": False}
PROLIFIC_ID = "5f2a" * 6
DRINK = {"id": "drink", "type": "choice", "text": "Drink?", "options": ["tea", "coffee"]}
WHY = {"id": "why", "text": "Why?", "required": True}


def participants(path):
    return read_results(Study(path)).participants


def reported(path):
    """The figures and the page of `study report`."""
    words = ["study", "report", str(path), "--json"]
    printed = CliRunner().invoke(app, words, catch_exceptions=False).stdout
    return json.loads(printed), path.with_name("study-report.html").read_text("utf-8")


def test_a_whole_study(browser, tmp_path):
    link = "https://pool.example.org/credit?code={id}&again=%7Bid%7D"
    path = write_study(tmp_path, games=2, consent=f"I consent. {MARKUP}", completion_url=link)
    with study_server(path) as server, visitor(browser, f"{server.url}?PROLIFIC_PID=5f2a") as page:
        expect(page.locator(".prose")).to_contain_text(MARKUP)
        agree(page)
        expect(page.locator(".how-to li").first).to_be_visible()
        for title, opponent in [
            ("Practice game", "Trainer"),
            ("Game 1 of 2", "Opponent A"),
            ("Game 2 of 2", "Opponent B"),
        ]:
            page.click("#deal")
            expect(page.locator(".seats")).to_contain_text(opponent)
            expect(page.locator(".heading")).to_have_text(title)
            expect(page.locator("#resign")).to_be_hidden()
            play_by_clicking(page)
            page.click("#continue")
        page.check("[name=difficulty][value='4']")
        page.get_by_label("Opponent B").check()
        page.fill("[name=strategy]", "=1+1\nGrüße")
        page.click("#send")
        code = page.inner_text("#code")
        page.reload()
        expect(page.locator("#code")).to_have_text(code)
        filled_in = "https://pool.example.org/credit?code=5f2a&again=5f2a"
        expect(page.locator("a.button")).to_have_attribute("href", filled_in)
    (participant,) = participants(path)
    assert (participant.id, participant.code) == ("5f2a", code)
    assert answers_as_sent(participant) == {
        "difficulty": 4,
        "stronger": 2,
        "strategy": "=1+1\nGrüße",
    }
    assert participant.answers["stronger"].agent == participant.sittings[2].agent
    assert [game.status for game in participant.sittings] == ["finished"] * 3
    assert all(move["seconds"] > 0 for game in participant.sittings for move in game.moves)


def test_those_who_choose_one_agent_under_different_letters_are_counted_together(tmp_path):
    path = write_study(tmp_path, **SHORT)
    with study_server(path) as server:
        # Slots 0 and 2 meet the agents in opposite orders.
        for id, letter in [("first", 2), ("second", 1)]:
            token = server.enrol(id)
            server.play_all_games(token)
            server.ok("study/answers", token, {"answers": {"difficulty": 1, "stronger": letter}})
            server.ok("study/games", server.enrol(f"mirror-of-{id}"), {"number": 1})
    figures, _ = reported(path)
    assert figures["answers"]["stronger"] == {"greedy": 0, "halving": 2, "I could not tell": 0}
    assert [row["agent"] for row in exported(path, "answers") if row["agent"]] == ["halving"] * 2


CRASHING_AGENT = """
import os, pathlib, resource, time

class Agent:
    def __init__(self, config, seed):
        pass

    def act(self, observation):
        order = pathlib.Path("orders").read_text()
        if order == "abort":
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            os.abort()
        if order == "hang":
            time.sleep(600)
        return int(observation["action_mask"].argmax())
"""


def test_an_agent_that_crashes_natively_ends_one_game_and_the_person_is_paid(browser, tmp_path):
    orders = tmp_path / "orders"
    orders.write_text("play")
    (tmp_path / "crashing.py").write_text(CRASHING_AGENT)
    agents = {"frail": "crashing:Agent"}
    design = {"agents": agents, "games": 1, "questionnaire": [], "agent_timeout_seconds": 1}
    path = write_study(tmp_path, **SHORT | design)
    with (
        contextlib.chdir(tmp_path),
        study_server(path) as server,
        visitor(browser, f"{server.url}?PROLIFIC_PID=p") as page,
    ):
        orders.write_text("abort")
        agree(page)
        page.click("#deal")
        play_by_clicking(page)
        expect(page.locator("#result")).to_contain_text("does not count against you")
        page.click("#continue")
        code = page.inner_text("#code")
        for order in ("play", "hang"):
            orders.write_text(order)
            assert server.play_all_games(server.enrol(order))["stage"] == "done"
    crashed, played, hung = exported(path, "games")
    assert (crashed["status"], crashed["agent_score"]) == ("agent failed", "0.0")
    assert "its process ended" in crashed["failure"] in reported(path)[1]
    assert (played["status"], hung["failure"]) == ("finished", "no move within 1 s")
    person = exported(path, "participants")[0]
    assert (person["completed"], person["completion_code"]) == ("1", code)


def test_answers_are_kept_apart_by_the_words_that_each_person_saw(browser, tmp_path):
    def study_with(german_low, german_high):
        question = {
            "id": "fair",
            "type": "scale",
            "points": 2,
            "text": {"en": "The game was", "de": "Das Spiel war"},
            "low": {"en": "unjust", "de": german_low},
            "high": {"en": "just", "de": german_high},
        }
        return write_solo_study(tmp_path, questionnaire=[question])

    def choose_1_in_english(id):
        token = server.enrol(id)
        server.play_all_games(token)
        server.ok("study/answers", token, {"answers": {"fair": 1}})

    for edition, ends in [("old", ("unfair", "fair")), ("new", ("fair", "unfair"))]:
        path = study_with(*ends)
        with (
            study_server(path) as server,
            visitor(browser, f"{server.url}?id={edition}-de") as page,
        ):
            agree(page)  # In English.
            skip_the_games(page, server)
            page.click(".languages [lang=de]")
            expect(page.locator(".anchors small")).to_have_text(list(ends))
            page.check("[name=fair][value='1']")
            page.click("#send")
            page.wait_for_selector("#code")
            choose_1_in_english(f"{edition}-en")

    figures, report = reported(path)
    wordings = figures["answers_by_wording"]["fair"]
    assert [(group["languages"], group["is_present"], group["counts"]) for group in wordings] == [
        (["de"], False, {"1 (unfair)": 1, "2 (fair)": 0}),
        (["en"], True, {"1 (unjust)": 2, "2 (just)": 0}),
        (["de"], True, {"1 (fair)": 1, "2 (unfair)": 0}),
    ]
    assert figures["answers"]["fair"] == {"1 (unjust)": 3, "2 (just)": 0}
    for words in ("Das Spiel war (wording 1, de, edited since)", "1 (unfair)", "1 (fair)"):
        assert words in report
    columns = ("participant", "question_text", "options", "wording", "wording_is_present")
    assert [[row[column] for column in columns] for row in exported(path, "answers")] == [
        ["old-de", "Das Spiel war", '["1 (unfair)", "2 (fair)"]', "1", "0"],
        ["old-en", "The game was", '["1 (unjust)", "2 (just)"]', "2", "1"],
        ["new-de", "Das Spiel war", '["1 (fair)", "2 (unfair)"]', "3", "1"],
        ["new-en", "The game was", '["1 (unjust)", "2 (just)"]', "2", "1"],
    ]


def test_edits_to_the_file_rewrite_nothing_that_was_shown(browser, tmp_path):
    first = {"consent": "Old terms.", "completion_code": "OLD", "questionnaire": [DRINK]}
    turned = DRINK | {"text": "Thirsty?", "options": ["coffee", "tea"]}
    second = {"consent": "New terms.", "completion_code": "NEW", "questionnaire": [turned]}
    path = write_solo_study(tmp_path, **first)
    with contextlib.ExitStack() as browsing:
        with study_server(path) as server:
            early = server.enrol("early")
            server.play_all_games(early)
            server.ok("study/answers", early, {"answers": {"drink": 1}})
            asked = browsing.enter_context(visitor(browser, f"{server.url}?id=asked"))
            agree(asked)
            skip_the_games(asked, server)
            asked.get_by_label("tea").check()
            reading = asked.context.new_page()
            reading.goto(f"{server.url}?id=reading")
            reading.check("#agree")
        with study_server(write_solo_study(tmp_path, **second), server.base_url.port) as server:
            assert server.ok("study", early)["code"] == "OLD"
            asked.click("#send")
            expect(asked.locator("#code")).to_have_text("NEW")
            reading.click("#begin")
            expect(reading.locator(".prose")).to_have_text("New terms.")
            expect(reading.locator(".problem")).to_contain_text("has changed")
            assert len(participants(path)) == 2
            agree(reading)
    shown = [(row["consent"], row["completion_code"]) for row in exported(path, "participants")]
    assert shown == [("Old terms.", "OLD"), ("Old terms.", "NEW"), ("New terms.", "")]
    answers = [(row["question_text"], row["text"]) for row in exported(path, "answers")]
    assert answers == [("Drink?", "tea")] * 2


def test_answers_outlive_a_reload_and_none_vanishes_or_is_blank(browser, tmp_path):
    path = write_solo_study(tmp_path, questionnaire=[DRINK, WHY])
    with study_server(path) as server, visitor(browser, f"{server.url}?id=p") as page:
        agree(page)
        skip_the_games(page, server)
        page.get_by_label("coffee").check()
        for faulty, cause in [(" \u200b\n", "write an answer"), ("x" * 2001, "2001 characters")]:
            page.fill("[name=why]", faulty)
            page.click("#send")
            assert cause in page.eval_on_selector(
                "[name=why]:focus", "box => box.validationMessage"
            )
        page.fill("[name=why]", "It is early.")
        page.reload()
        expect(page.locator("[name=why]")).to_have_value("It is early.")
        second_tab = page.context.new_page()
        second_tab.goto(page.url)
        second_tab.fill("[name=why]", "Second thoughts.")
        page.click("#send")
        page.wait_for_selector("#code")
        second_tab.click("#send")
        expect(second_tab.locator("#answered")).to_contain_text("the ones on this page were not")
        expect(second_tab.locator("[name=why]")).to_have_value("Second thoughts.")
        second_tab.click("#continue")
        second_tab.wait_for_selector("#code")
        assert "It is early" not in page.evaluate("JSON.stringify(localStorage)")
        token = server.enrol("q")
        server.play_all_games(token)
        assert server.ask("study/answers", token, {"answers": {"why": "\t "}}).status_code == 400
    assert answers_as_sent(participants(path)[0]) == {"drink": 2, "why": "It is early."}


def test_each_refusal_comes_before_consent_and_leads_somewhere(browser, tmp_path):
    links = {"declined_url": "https://a.org/no?{id}", "full_url": "https://a.org/full?{id}"}
    options = yaml.safe_load(PROLIFIC_EXAMPLE.read_text()) | SHORT | links
    path = tmp_path / "study.yaml"
    path.write_text(yaml.safe_dump(options | {"participants": 1, "agent_seconds": 0}))

    def expect_refusal(words):
        expect(page.locator("#refusal")).to_contain_text(words)
        expect(page.locator("main")).to_contain_text("Send us a message")
        expect(page.locator("#agree")).to_have_count(0)

    with (
        study_server(path) as server,
        visitor(browser, f"{server.url}?PROLIFIC_PID={{{{%PROLIFIC_PID%}}}}", device=PHONE) as page,
    ):
        expect_refusal("is not a participant id")
        page.fill("[name=id]", "test")
        page.click("#identify")
        expect_refusal("is not an id of this study")
        page.fill("[name=id]", f" {PROLIFIC_ID} ")
        page.click("#identify")
        page.click("#decline")
        expect(page.locator("a.button")).to_have_attribute(
            "href", f"https://a.org/no?{PROLIFIC_ID}"
        )
        assert participants(path) == []
        assert PROLIFIC_ID not in page.evaluate("JSON.stringify(localStorage)")
        assert server.ask("study/participants", None, {"key": "0" * 32}).status_code == 400

        server.enrol(PROLIFIC_ID)
        page.goto(f"{server.url}?PROLIFIC_PID={'0' * 24}")
        expect_refusal("all the participants")
        expect(page.locator("a.button")).to_have_attribute("href", f"https://a.org/full?{'0' * 24}")
        page.goto(f"{server.url}?PROLIFIC_PID={PROLIFIC_ID}")
        expect_refusal("already taking part")
