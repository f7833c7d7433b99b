"""Whole games in Chromium, by clicking, touching and typing."""

import pytest
from browser_helpers import DESKTOP, PHONE, layout_flaws, play_by_clicking, start_game, visitor
from logikato import config_names
from logikato.encoding import load_game
from logikato.evaluation.records import check
from logikato.play.playable import PlayableConfig, page_host, playable_configs
from logikato.play.replays import read_replayable
from play_helpers import MARKUP, lobby, playable_with
from playwright.sync_api import expect
from staged_games import at_the_table, holding, stage


def step_of(page):
    return int(page.get_attribute(".stage", "data-step"))


def await_step(page, step):
    expect(page.locator(".stage")).to_have_attribute("data-step", str(step))


# These differ in what the page shows. Other tests play solo LogoFix, and the duel in a study.
@pytest.mark.parametrize(
    ("config", "shortened", "device"),
    [
        ("unikato-match", {"players": 3, "rounds": 2, "rack_size": 3}, PHONE),
        ("unikato-solo", {"turns": 2}, DESKTOP),
        ("logofix-vote", {}, PHONE),
        ("logofix-together", {}, DESKTOP),
        ("logofix-intro", {}, PHONE),
    ],
    ids=["match", "solo", "vote", "together", "intro"],
)
def test_a_whole_game_by_clicking(browser, tmp_path, config, shortened, device):
    playables = {config: playable_with("greedy", load_game(config, **shortened))}
    language, game_over = ("de", "Spielende") if device is PHONE else ("en", "Game over")
    with (
        lobby(tmp_path, playables=playables) as server,
        visitor(browser, server.url, device, language=language) as page,
    ):
        start_game(page, config)
        play_by_clicking(page)
        expect(page.locator("#result")).to_be_visible()
        expect(page.locator(".status")).to_have_text(game_over)
        assert layout_flaws(page, "#result") == []
        assert "undefined" not in page.inner_text("body")
        (record,) = read_replayable(tmp_path / "play.sqlite")
        assert record.finished and len(record.actions) == step_of(page)
        check(record)


def test_the_lobby_speaks_the_browsers_language_and_labels_no_two_configs_alike(browser, tmp_path):
    playables = {name: PlayableConfig(page_host(load_game(name)), {}) for name in config_names()}
    with (
        lobby(tmp_path, playables=playables) as server,
        visitor(browser, server.url, DESKTOP | {"locale": "de-DE"}) as page,
    ):
        expect(page.locator("#start")).to_have_text("Spiel beginnen")
        for game in ("logofix", "unikato"):
            page.click(f'.box[data-key="{game}"]')
            choices = page.locator(f'[data-key^="config {game}"]')
            count = sum(name.startswith(game) for name in config_names())
            expect(choices).to_have_count(count)
            assert len(set(choices.all_inner_texts())) == count


def test_a_newcomer_meets_the_easy_level_and_may_resign(browser, server):
    with visitor(browser, server.url) as page:
        page.click(".box[data-key=unikato]")
        expect(page.locator(".variants [aria-pressed=true] b").first).to_contain_text("for points")
        page.click('[data-key="config unikato"]')
        levels = page.locator(".levels button")
        expect(levels).to_have_text(["Easygreedy", "Mediumhoarder", "Hardbest"])
        expect(levels.first).to_have_attribute("aria-pressed", "true")
        page.click(".languages [lang=de]")
        expect(levels.locator("b")).to_have_text(["Leicht", "Mittel", "Schwer"])
        page.click(".languages [lang=en]")
        page.click('[data-key="level medium"]')
        page.click("#start")
        page.wait_for_selector(".my-turn")
        page.click("#resign")
        page.click("#cancel")
        expect(page.locator(".my-turn")).to_be_visible()
        page.click("#resign")
        page.click("#confirm")
        expect(page.locator("#result, .banner p")).to_have_text(["hoarder wins", "You resigned"])
        page.reload()
        page.click("#look-back")
        expect(page.locator(".status")).to_contain_text("Move 1 of 1 You resigned")
        page.click("#last")
        expect(page.locator(".status")).to_have_text("hoarder wins")
        page.goto(server.url)
        expect(page.locator(".finished a")).to_contain_text("ended by resignation")


def test_a_resignation_out_of_turn_waits_for_the_turn_and_outlives_a_reload(browser, server):
    tokens, _ = stage(server, "logofix-duel", lambda _: True)
    with holding(browser, server, [tokens[1]], "#game=0") as page:
        page.click("#resign")
        expect(page.locator("dialog")).to_contain_text("keep this page open")
        page.click("#confirm")
        page.reload()
        expect(page.locator(".status")).to_have_text("You resign as soon as it is your turn")
        server.move(tokens[0], server.ok("seat", tokens[0]))
        expect(page.locator(".banner")).to_contain_text("You resigned")
    assert server.ok("seat", tokens[0])["view"]["winners"] == [0]


def test_the_thinking_time_runs_on_through_a_reload(browser, server):
    tokens, view = stage(server, "logofix-solo", lambda _: True)
    with at_the_table(browser, server, tokens, view) as page:
        page.wait_for_selector(".my-turn")
        with page.add_init_script("const now = Date.now; Date.now = () => now() + 600_000"):
            page.reload()
        with page.expect_request("**/moves") as sent:
            page.click("#matches li")
    assert sent.value.post_data_json["seconds"] >= 600


def test_unikato_by_keyboard_with_the_rule_for_a_misfit(browser, server):
    with visitor(browser, server.url) as page:
        start_game(page, "unikato", "me", "guest")
        page.click(".rack button:not(.fits)")
        box = page.locator(".tile.cell").bounding_box()
        page.mouse.click(box["x"] + 1.5 * box["width"], box["y"] + box["height"] / 2)
        expect(page.locator("#notice")).to_contain_text("Rule U4")
        page.press(".rack .fits", "Enter")
        expect(page.locator(".target")).to_have_count(4)
        expect(page.locator(".target:focus")).to_have_count(1)
        page.keyboard.press("Escape")
        expect(page.locator(".target")).to_have_count(0)
        page.keyboard.press("Enter")
        page.wait_for_timeout(600)  # sooner, it would count as a doubled Enter
        page.keyboard.press("Enter")
        await_step(page, 1)
        expect(page.locator(".tile.cell")).to_have_count(2)
        expect(page.locator(".tray :focus")).to_have_count(1)


def test_the_table_pans_and_zooms_and_the_opponents_turn_is_shown_move_by_move(browser, server):
    with visitor(browser, server.url, speed="fast") as page:
        start_game(page, "unikato", "me", ":greedy")
        tile = page.locator(".tile.cell")
        start = tile.bounding_box()
        page.mouse.move(200, 300)
        page.mouse.down()
        page.mouse.move(260, 340, steps=3)
        page.mouse.up()
        moved = tile.bounding_box()
        assert (moved["x"] - start["x"], moved["y"] - start["y"]) == pytest.approx((60, 40), abs=1)
        page.press(".surface", "-")
        assert tile.bounding_box()["width"] < start["width"]
        page.click('[data-key="show all"]')
        assert tile.bounding_box() == pytest.approx(start)

        page.click(".rack button")
        page.click("#swap")
        page.evaluate("""() => {
          const stage = document.querySelector(".stage");
          window.shown = new Set();
          new MutationObserver(() => shown.add(Number(stage.dataset.step)))
            .observe(stage, { attributeFilter: ["data-step"] });
        }""")
        page.click(".bag.open")
        page.wait_for_selector(".my-turn[data-phase=turn]")
        assert step_of(page) >= 4
        assert page.evaluate("[...shown].filter((n) => n > 1)") == [*range(2, step_of(page) + 1)]


def test_the_question_box_and_stones_that_keep_their_places(browser, server):
    places = "stones => stones.map((stone) => [stone.title, stone.offsetLeft, stone.offsetTop])"
    with visitor(browser, server.url) as page:
        start_game(page, "logofix-solo", facts=True)
        expect(page.locator(".credit")).to_contain_text("Twemoji")
        before = page.eval_on_selector_all("button.stone", places)
        for typed, rule in (("Is it green?", "colour"), ("Is it the cat?", "name a stone")):
            page.fill("#question", typed)
            expect(page.locator(".remark")).to_contain_text(rule)
        page.click("button.stone")
        expect(page.locator("#notice")).to_contain_text("last two")
        page.fill("#question", "Is it smaller than a cat?")
        expect(page.locator("#matches li").first).to_contain_text("the opposite")
        expect(page.locator("#matches mark").first).to_have_text("bigger")
        page.hover("#matches li")
        page.press("#question", "Enter")  # asks nothing, or the next step would be 2
        page.fill("#question", "is this a living thing")
        expect(page.locator("#matches [aria-selected]")).to_contain_text("Is it alive?")
        applies = page.locator(".stone.applies").count()
        page.press("#question", "Enter")
        await_step(page, 1)
        answer_is_yes = page.locator(".caption .tag.yes").count()
        assert page.locator(".stone.gone").count() == (25 - applies if answer_is_yes else applies)
        assert page.eval_on_selector_all("button.stone", places) == before
        page.click(".languages [lang=de]")
        expect(page.locator(".caption")).to_contain_text("Lebt es?")
        page.click("#help")
        expect(page.locator("dialog .how-to li")).to_have_count(4)


def test_a_guest_joins_by_link_and_their_name_stays_text(browser, server):
    with visitor(browser, server.url) as host:
        start_game(host, "logofix-duel", "me", "guest")
        with visitor(browser, host.input_value(".invitation input"), device=PHONE) as guest:
            guest.fill("[name=name]", MARKUP)
            guest.click("form button")
            expect(host.locator(".seats .name").last).to_have_text(MARKUP)
            host.click("button.stone")
            await_step(guest, 1)
            assert [page.locator(".stone.hiding").count() for page in (host, guest)] == [1, 0]
            guest.tap("#question")
            guest.tap("#matches li")
            await_step(host, 2)
        assert host.locator('img[src="x"]').count() == 0


def test_stones_without_pictures_keep_their_names_as_text(browser, tmp_path):
    rows = [f"<i>{n}</i>," + ",".join(f"{n:05b}") for n in range(32)]
    header = "stone," + ",".join(f"<u>Bit {n}?</u>" for n in range(5))
    (tmp_path / "own.csv").write_text("\n".join([header, *rows]))
    playables = playable_configs([load_game("logofix-solo", catalogue=tmp_path / "own.csv")])
    with lobby(tmp_path, playables=playables) as server, visitor(browser, server.url) as page:
        start_game(page, "logofix-solo")
        expect(page.locator("button.stone").first).to_contain_text("<i>")
        play_by_clicking(page)
        expect(page.locator(".caption")).to_contain_text("<")
        assert page.locator("u, button.stone i").count() == 0
        page.click("#look-back")
        expect(page.locator(".advice .played")).to_contain_text("<u>Bit")
