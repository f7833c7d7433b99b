"""Finding a game again: in the lobby, by an invitation, and in the replay viewer."""

from browser_helpers import PHONE, start_game, visitor
from logikato.play.replays import read_replayable
from logikato.play.server import replay_app
from play_helpers import lobby, new_key, serving
from playwright.sync_api import expect
from staged_games import holding, stage


def test_the_lobby_lists_every_game_and_tells_them_apart(browser, server):
    over, view = stage(server, "logofix-duel", lambda v: v["phase"] == "over", names=["Ada", "Bob"])
    (winner,) = view["winners"]
    waiting = server.open_game("unikato-match", "guest", "me")
    mine = server.open_game("unikato", "me", "hoarder")
    older = [stage(server, "logofix-solo", lambda _: True)[0][0] for _ in range(50)]
    with holding(
        browser, server, [over[winner], "of another file", waiting, mine, *older], device=PHONE
    ) as page:
        unfinished = page.locator(".unfinished a")
        expect(unfinished).to_have_count(48)
        expect(unfinished.nth(0)).to_contain_text("Match of 3 roundsWaiting for Player 1 to join")
        expect(unfinished.nth(1)).to_contain_text("For twoYour moveYou, hoarder · 0 moves")
        page.get_by_text("Older games").tap()
        expect(unfinished).to_have_count(52)
        expect(page.locator(".finished a")).to_contain_text("LogoFix: DuelYou win!")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.tap(".finished a")
        page.tap("#look-back")
        expect(page.locator(".status")).to_contain_text("Move 1 of")


def test_a_game_that_is_not_offered_now_is_listed_as_such(browser, tmp_path):
    with lobby(tmp_path, "unikato") as server:
        token = server.open_game("unikato", "me", "guest")
    with lobby(tmp_path, "logofix-solo") as server, holding(browser, server, [token]) as page:
        page.click(".unavailable a")
        expect(page.locator("#failure")).to_contain_text("no longer offers")


def test_an_invitation_survives_its_host_and_says_when_it_is_damaged(browser, server):
    with visitor(browser, server.url) as host:
        start_game(host, "unikato", "me", "guest")
        link = host.input_value(".invitation input")
        host.goto(link)
        expect(host.locator("h1")).to_have_text("This is your own invitation")
        host.click(".primary")
        with visitor(browser, server.url) as guest:
            for damaged in (link[:-5], link[:-9] + "%20ü!", link.partition("=")[0] + "="):
                guest.goto(server.url)
                guest.goto(damaged)
                expect(guest.locator("#failure")).to_contain_text("damaged")
            guest.goto(f"{link}).")
            guest.click("form button")
            guest.wait_for_selector(".stage")
            guest.goto(server.url)
            guest.goto(link)  # it leads its owner straight back
            guest.wait_for_selector(".stage")
        expect(host.locator(".invitations")).to_be_hidden()
    asked = {"invitation": link.partition("=")[2], "key": new_key()}
    assert server.ask("invitation", None, asked).json()["error"] == "taken"
    assert (
        server.ask("join", None, asked | {"invitation": "a b"}).json()["error"] == "bad_invitation"
    )


def test_the_replay_viewer_keeps_its_keys_and_its_place(browser, tmp_path, monkeypatch):
    with lobby(tmp_path, "unikato") as server:
        for tiles in (4, 5, 6):
            stage(server, "unikato", lambda view, tiles=tiles: len(view["table"]) == tiles)
    monkeypatch.setattr(replay_app, "LISTED_GAMES", 2)
    app = replay_app.replay_app(read_replayable(tmp_path / "play.sqlite"), "k")
    with serving(app) as server, visitor(browser, f"{server.url}#key=k") as page:
        status = page.locator(".status")
        for move, focused in enumerate(("#adviser", "#record", ".surface"), 2):
            page.press(focused, "ArrowRight")
            expect(status).to_contain_text(f"Move {move} of")
        page.reload()
        expect(status).to_contain_text("Move 4 of")
        page.click("#previous")
        page.select_option("#adviser", "greedy")
        expect(page.locator(".advice li").first).to_contain_text("100%")
        expect(page.locator(".advice .played")).to_have_count(1)
        page.click("#next")
        expect(status).to_contain_text("Move 4 of")
        page.select_option("#record", label="Games 3 to 3 …")
        expect(page.locator("#record :checked")).to_have_text(
            "3. unikato: person, person (unfinished)"
        )
        expect(status).to_contain_text("Move 1 of")
        page.keyboard.press("End")
        expect(status).to_contain_text("The record ends here")
        expect(page.locator(".tile.cell")).to_have_count(6)
        page.go_back()
        expect(status).to_contain_text("Move 4 of")
