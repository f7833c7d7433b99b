"""On small screens and in crowded positions, nothing is covered, cut off or out of reach."""

import itertools

import pytest
from browser_helpers import (
    PHONE,
    SMALL_WINDOWS,
    agree,
    assert_in_reach,
    layout_flaws,
    skip_the_games,
    visitor,
)
from logikato.encoding import load_game
from logikato.play.replays import read_replayable
from logikato.play.server.replay_app import replay_app
from play_helpers import lobby, playable_with, serving, study_server, write_study
from playwright.sync_api import expect
from staged_games import LAYING, preferring, stage

LONG_NAMES = ["W" * 40, "", "Wolfeschlegelsteinhausenbergerdorff sen.", "x", "Anne-Sophie", ""]
LONG_QUESTION = (
    "Würde ein alter Seeräuber es auf eine einsame Insel mitnehmen, " * 3 + "oder nicht?"
)
PHONE_ON_ITS_SIDE = (780, 360)
GAMES = {
    "points": ("unikato-points", {}),
    "solo": ("unikato-solo", {}),
    "match": ("unikato-match", {"players": 4, "rack_size": 12}),
    "duel": ("logofix-duel", {}),
    "six": ("logofix-vote", {"players": 6, "questions": "open"}),
    "together": ("logofix-together", {"players": 6, "disputes": "vote"}),
    "intro": ("logofix-intro", {}),
}
UNIKATO = ".seats, .status, .table, .rack"
LOGOFIX = ".seats, .status, .stones"


def is_over(view):
    return view["phase"] == "over"


def in_phase(phase, times=1):
    """A test for `stage`, which holds once the game has been in this phase for so many moves."""
    count = itertools.count(1)
    return lambda view: view["phase"] == phase and next(count) == times


def filling_the_pool(size):
    def choose(view, moves):
        script = preferring("give", "draw") if len(view["pool"]) < size else LAYING
        return script(view, moves)

    return choose


def sparing(view, moves):
    return {"move": "vote", "yes": False} if view["phase"] == "vote" else moves[0]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layout")
    rows = [f"The {'very ' * (n % 9)}old stone {n}," + ",".join(f"{n:05b}") for n in range(32)]
    header = "stone," + ",".join(f"Bit {n}?" for n in range(5))
    (folder / "long.csv").write_text("\n".join([header, *rows]))
    games = GAMES | {"long names": ("logofix-solo", {"catalogue": folder / "long.csv"})}
    playables = {
        name: playable_with("random", load_game(config, name=name, **options))
        for name, (config, options) in games.items()
    }
    with lobby(folder, playables=playables) as client:
        yield client


@pytest.fixture
def page(browser, server):
    # The German texts are the longer ones.
    with visitor(browser, server.url + "loading.js", PHONE, language="de") as page:
        yield page


@pytest.fixture
def sit_down(page, server):
    """Opens a seat's game. Only the first call loads the page."""
    ids = itertools.count()

    def open_seat(token, address=""):
        game = {"id": str(next(ids)), "token": token}
        page.evaluate("game => localStorage['logikato.games'] = JSON.stringify([game])", game)
        page.evaluate("document.querySelector('.stage')?.remove()")
        page.goto(f"{server.url}#game={game['id']}{address}")
        page.wait_for_selector(".stage[data-step]")

    return open_seat


def staged(server, config, until, script=LAYING):
    """The token of the seat to move."""
    players = server.rooms.playables[config].host.game.players
    tokens, view = stage(server, config, until, script, LONG_NAMES[:players])
    return tokens[view["seat"]]


def look_back(page, sit_down, token, moves_before_the_end):
    sit_down(token, "&replay")
    last_step = int(page.get_attribute(".stepper input", "max"))
    step = str(last_step - moves_before_the_end)
    page.fill(".stepper input", step)
    expect(page.locator(".stage")).to_have_attribute("data-step", step)


def test_the_check_finds_what_is_covered_cut_off_or_scrolls_without_a_sign(page, server, sit_down):
    sit_down(staged(server, "points", lambda view: len(view["pool"]) > 30, filling_the_pool(40)))
    assert layout_flaws(page, UNIKATO) == []
    for selector, style, flaw in [
        (".zoom", "position: fixed; bottom: 30px; left: 30px; z-index: 1", "is covered by"),
        (".pool", "background-image: none", "is cut off by div pool"),
        (
            ".status",
            "width: 60px; overflow: hidden; white-space: nowrap",
            "is cut off by div status",
        ),
        (".tray", "margin-top: 900px", "is outside the window"),
    ]:
        page.eval_on_selector(selector, "(element, css) => element.style.cssText += css", style)
        assert flaw in "\n".join(layout_flaws(page, UNIKATO))


def test_unikato(page, server, sit_down):
    sit_down(staged(server, "points", in_phase("chain", 25), filling_the_pool(25)))
    assert_in_reach(page, f"{UNIKATO}, .actions, .bag", [*SMALL_WINDOWS, PHONE_ON_ITS_SIDE])

    sit_down(staged(server, "match", lambda view: view["take_blocked"], preferring("give", "take")))
    page.tap(".pool button")
    page.wait_for_selector("#notice b")
    assert_in_reach(page, f"{UNIKATO}, .actions, #notice")

    sit_down(staged(server, "solo", in_phase("chain", 12)))
    assert_in_reach(page, f"{UNIKATO}, .actions, .supply, .turns-left, .points")

    sit_down(server.open_game("match", "me", "guest", "guest", "guest"))
    assert_in_reach(page, f"{UNIKATO}, .invitation:first-child")
    page.tap("#close-invitations")
    expect(page.locator(".invitations")).to_be_hidden()
    page.tap(".seats .invite")
    expect(page.locator(".invitation input").first).to_be_in_viewport()


def test_the_end_of_unikato_and_looking_back(page, server, sit_down):
    sit_down(staged(server, "match", is_over))
    assert_in_reach(page, ".table, .banner header, .banner .buttons")
    page.tap("#fold")
    expect(page.locator(".banner p").first).to_be_hidden()

    token = staged(server, "points", is_over, filling_the_pool(20))
    sit_down(token)
    assert_in_reach(page, ".table, .banner header, .banner .buttons")
    look_back(page, sit_down, token, 30)
    assert_in_reach(page, f"{UNIKATO}, .stepper, #adviser, .advice li:first-child, .bag")
    assert_in_reach(page, ".log li:first-child", [(1280, 800), SMALL_WINDOWS[-1]])
    page.tap("#moves")
    assert_in_reach(page, "#close")


def test_logofix(page, server, sit_down):
    sit_down(staged(server, "six", in_phase("vote", 7), sparing))
    assert_in_reach(page, f"{LOGOFIX}, .ballot .buttons", [*SMALL_WINDOWS, (375, 629)])

    def follows_a_vote(view):
        return view["phase"] == "ask" and view["spared"]

    sit_down(staged(server, "six", follows_a_vote, sparing))
    assert_in_reach(page, f"{LOGOFIX}, #question")
    expect(page.locator(".settled")).to_be_in_viewport(ratio=1)
    assert_in_reach(page, "#question", [PHONE_ON_ITS_SIDE])

    sit_down(staged(server, "long names", lambda _: True))
    assert_in_reach(page, "#question")

    sit_down(server.open_game("six", "me", *["guest"] * 5))
    assert_in_reach(page, f"{LOGOFIX}, .invitation:first-child")

    token = staged(server, "duel", is_over)
    sit_down(token)
    assert_in_reach(page, f"{LOGOFIX}, .banner header, .banner .buttons")
    look_back(page, sit_down, token, 2)
    assert_in_reach(page, f"{LOGOFIX}, .stepper, #adviser")


def test_judging_a_long_question(page, server, sit_down):
    tokens, view = stage(server, "six", in_phase("ask"))
    asker = tokens[view["seat"]]
    server.move(asker, server.ok("seat", asker), {"move": "say", "text": LONG_QUESTION})
    sit_down(tokens[view["hider"]])
    page.select_option("#refuse", "not_yes_no")
    assert_in_reach(page, ".status, .ruling")


def test_the_childrens_games(page, server, sit_down):
    sit_down(staged(server, "together", in_phase("reason", 9)))
    assert_in_reach(page, ".seats, .status, .caption, #question")
    page.tap("#question")
    assert_in_reach(page, ".status, #question, #matches li:first-child")
    # An iPhone's keyboard leaves this much of the window.
    assert page.locator("#matches li").nth(1).bounding_box()["y"] < 200

    sit_down(staged(server, "intro", is_over))
    assert_in_reach(page, ".seats, .banner header, .banner .buttons")


def test_the_lobby_an_invitation_and_the_how_to(page, server):
    page.goto(server.url)
    page.tap(".box[data-key=logofix]")
    page.tap('[data-key="config six"]')
    assert_in_reach(page)
    page.tap("#help")
    assert_in_reach(page, "#close")
    invitation = server.ok("seat", server.open_game("duel", "me", "guest"))["seats"][1]
    page.goto(f"{server.url}#join={invitation['invitation']}")
    page.wait_for_selector("#join")
    assert_in_reach(page, "#join")


def test_the_replay_viewer(browser, tmp_path):
    with lobby(tmp_path, "unikato-4p") as server:
        stage(server, "unikato-4p", lambda view: len(view["pool"]) > 16, filling_the_pool(20))
    app = replay_app(read_replayable(tmp_path / "play.sqlite"), "k")
    with (
        serving(app) as server,
        visitor(browser, f"{server.url}#key=k", PHONE, language="de") as page,
    ):
        page.tap("#last")
        page.tap("#previous")
        expect(page.locator(".pool button")).to_have_count(16)
        assert_in_reach(page, f"{UNIKATO}, .stepper, #adviser, .advice li:first-child, .bag")


@pytest.mark.parametrize("config", ["unikato-points", "logofix-duel"])
def test_a_study(browser, tmp_path, config):
    design = {"config": config, "agents": ["greedy"], "games": 1, "practice": "greedy"}
    path = write_study(tmp_path, **design, settings={"rounds": 2}, may_resign=True)
    with (
        study_server(path) as server,
        visitor(browser, f"{server.url}?PROLIFIC_PID={'5f2a' * 16}", PHONE, language="de") as page,
    ):
        page.wait_for_selector("#agree")
        assert_in_reach(page, "#participant")
        agree(page)
        assert_in_reach(page, "#participant")
        page.tap("#deal")
        page.wait_for_selector(".my-turn")
        if config == "unikato-points":
            assert_in_reach(page, f"#participant, {UNIKATO}, .supply")
            return
        page.tap("button.stone")
        page.wait_for_selector("#question")
        assert_in_reach(page, f"#participant, {LOGOFIX}, #question, #matches li:first-child")
        skip_the_games(page, server)
        page.wait_for_selector("#send")
        assert_in_reach(page, "#participant")
        page.check("[name=difficulty][value='4']")
        page.tap("#send")
        page.wait_for_selector("#code")
        assert_in_reach(page, "#participant, #code")
