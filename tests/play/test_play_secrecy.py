"""What a seat is sent depends on nothing that it may not see.

Twin games differ only in a secret. If a seat's responses are the same byte for byte in both,
they hold that secret in no form.
"""

import asyncio
import re

import numpy as np
import pytest
from logikato.play.server import lobby_app, room
from play_helpers import lobby

SEED = 6_543_210_987_654_321


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    configs = "unikato", "logofix-vote", "logofix-solo", "logofix-duel"
    with lobby(tmp_path_factory.mktemp("secrecy"), *configs) as client:
        yield client


@pytest.fixture(autouse=True)
def same_deal(monkeypatch):
    monkeypatch.setattr(lobby_app.secrets, "randbits", lambda _: SEED)


def table_of_people(client, config, players, **more):
    return client.seat_guests(client.open_game(config, "me", *["guest"] * (players - 1), **more))


def everything_for(client, token):
    """The answers of all routes that this token may read."""
    paths = "seat", "seat?after=0", "seat/materials", "seat/replay"
    typing = client.ask("seat/typing", token, {"text": "fly"}).text
    return [typing, *(client.ask(path, token).text for path in paths)]


def test_another_rack_and_the_bags_order_do_not_show(client):
    twins = [table_of_people(client, "unikato", 2) for _ in range(2)]
    table = client.rooms.seat_of(twins[1][0])[0].live
    state = table.position.states[0]
    count = state["bag_count"]
    bag = state["bag"][:count].copy()
    rack, new_rack = state["rack"][1][:10].copy(), np.sort(bag[:10])
    state["where"][new_rack], state["where"][rack] = state["where"][rack], state["where"][new_rack]
    state["rack"][1][:10], state["bag"][:count] = new_rack, np.append(bag[10:][::-1], rack)
    table.position.refresh()
    for me, other in twins:
        report = client.ok("seat", me)
        view = report["view"]
        report = client.move(me, report, {"move": "give", "tile": view["rack"][0]})
        client.move(me, report, {"move": "take", "tile": view["pool"][0]})
        report = client.ok("seat", other)
        assert report["legal"]
    assert everything_for(client, twins[0][0]) == everything_for(client, twins[1][0])
    assert everything_for(client, twins[0][1]) != everything_for(client, twins[1][1])


def test_the_chips_place_does_not_show(client):
    twins = [table_of_people(client, "logofix-vote", 4, show_facts=True) for _ in range(2)]
    for position, (hider, *_) in enumerate(twins):
        client.move(hider, client.ok("seat", hider), {"move": "hide", "position": position})
    same = [
        everything_for(client, a) == everything_for(client, b) for a, b in zip(*twins, strict=True)
    ]
    assert same == [False, True, True, True]


def test_a_ballot_does_not_show(client):
    twins = [table_of_people(client, "logofix-vote", 4) for _ in range(2)]
    for yes, tokens in zip((True, False), twins, strict=True):
        mover = tokens[0]
        while (report := client.ok("seat", mover))["view"]["phase"] != "vote":
            mover = tokens[client.move(mover, report)["view"]["to_move"]]
        client.move(mover, report, {"move": "vote", "yes": yes})
    same = [
        everything_for(client, a) == everything_for(client, b) for a, b in zip(*twins, strict=True)
    ]
    assert same == [token != mover for token in twins[1]]


def test_an_agents_secret_move_comes_on_a_beat(client, monkeypatch):
    pauses, sleep = [], asyncio.sleep

    async def noting(seconds):
        pauses.append(seconds)
        await sleep(0 if seconds > 1 else seconds)

    monkeypatch.setattr(room, "SECRET_BEAT_SECONDS", 1_000)
    monkeypatch.setattr(room.asyncio, "sleep", noting)
    client.my_turn(client.open_game("logofix-duel", "greedy", "me"))
    assert 900 < max(pauses) < 1_000


@pytest.mark.parametrize("seats", [("unikato", "me", "hoarder"), ("logofix-solo", "me")])
def test_no_response_holds_the_seed_or_another_seats_view(client, seats):
    client.heard.clear()
    token = client.open_game(*seats)
    assert client.ask("seat/replay/step?step=0&agent=greedy", token).status_code == 409
    steps = client.play(token)["step"]
    client.ok("seat/replay", token)
    for step in range(0, steps + 1, 1 + steps // 12):
        client.ok(f"seat/replay/step?step={step}&agent=greedy", token)
    heard = "".join(client.heard)
    assert str(SEED)[:12] not in heard
    assert '"seed"' not in heard
    assert set(re.findall(r'"view":\{"game":"\w+","seat":(\d)', heard)) == {"0"}


def test_a_token_opens_its_own_seat_alone(client):
    host = client.open_game("logofix-vote", "me", "guest", "guest", "guest")
    invitations = [seat["invitation"] for seat in client.ok("seat", host)["seats"][1:]]
    guest = client.ok("join", None, {"invitation": invitations[0], "key": "0" * 32})["token"]
    seen = client.ok("seat", guest)
    assert seen["view"]["seat"] == 1
    assert [seat["invitation"] for seat in seen["seats"]] == [None] * 4
    hiding = {"step": 0, "move": {"move": "hide", "position": 3}}
    assert client.ask("seat/moves", guest, hiding).status_code == 409
    client.ok("seat/moves", host, hiding)
    # Repeating another's move must not confirm a guess at it.
    guesses = [hiding, {"step": 0, "move": {"move": "hide", "position": 4}}]
    assert len({client.ask("seat/moves", guest, guess).text for guess in guesses}) == 1
    for token in (None, "0" * 32, *invitations):
        assert client.ask("seat", token).status_code == 401
    assert guest not in "".join(everything_for(client, host))


def test_facts_are_sent_only_on_request_and_are_the_catalogues(client):
    assert client.ok("seat", client.open_game("logofix-solo", "me"))["facts"] is None
    report = client.ok("seat", client.open_game("logofix-solo", "me", show_facts=True))
    catalogue = client.rooms.playables["logofix-solo"].host.game.catalogue
    rows = [catalogue.stones.index(stone) for stone in report["view"]["stones"]]
    sent = [[digit == "1" for digit in report["facts"][id]] for id in catalogue.questions]
    assert sent == catalogue.ruling[rows].T.tolist()
