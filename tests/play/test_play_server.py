"""The server of `logikato play`: rules, repeated requests, restarts, agents and limits."""

import resource
import secrets
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from logikato import config_names
from logikato.agents import BatchAgent, make_team, roster
from logikato.encoding import Position, load_game, position
from logikato.errors import LogikatoError
from logikato.evaluation.records import check, replay, write_records
from logikato.play import opponents
from logikato.play.limits import Limits, Rate
from logikato.play.opponents import Opponent
from logikato.play.playable import page_host, playable_configs
from logikato.play.replays import read_replayable
from logikato.play.server import room
from logikato.play.server.listening import Server
from logikato.play.server.replay_app import replay_app
from logikato.play.server.web import make_app
from logikato.play.storage.database import Database
from play_helpers import HASTY, FirstLegal, lobby, new_key, playable_for, serving


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    configs = "unikato", "logofix-solo", "logofix-duel"
    with lobby(tmp_path_factory.mktemp("play"), *configs) as client:
        yield client


def offering(**agents):
    """Unikato with these factories among its opponents."""
    playable = playable_for("unikato")
    own = {name: Opponent(factory, playable.host.game) for name, factory in agents.items()}
    return {"unikato": playable._replace(opponents=playable.opponents | own)}


def test_a_doubled_request_plays_once(client):
    token = client.open_game("unikato", "me", "guest")
    before = client.ok("seat", token)
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda _: client.move(token, before), range(8)))
    assert [answer["step"] for answer in answers] == [1] * 8
    assert len(client.ok("seat", token)["events"]) == 1


@pytest.mark.parametrize("step", [0, 2, 10**30])
def test_a_move_for_another_step_is_refused_even_if_it_is_legal_now(client, step):
    token = client.open_game("unikato", "me", "guest")
    before = client.ok("seat", token)
    client.move(token, before, {"move": "give", "tile": before["view"]["rack"][0]})
    response = client.ask("seat/moves", token, {"step": step, "move": {"move": "draw"}})
    assert (response.status_code, response.json()["error"]) == (409, "stale")
    assert client.ok("seat", token)["step"] == 1


def test_a_forbidden_move_is_answered_with_its_rule_in_both_languages(client):
    token = client.open_game("unikato", "me", "guest")
    tile = client.ok("seat", token)["view"]["rack"][0]
    move = {"move": "place", "tile": tile, "x": 5, "y": 5}
    answer = client.ask("seat/moves", token, {"step": 0, "move": move}).json()
    assert answer["rule"] == "U4"
    assert "exactly one feature" in answer["texts"]["en"]
    assert "genau einem Merkmal" in answer["texts"]["de"]
    assert client.ok("seat", token)["step"] == 0


@pytest.mark.parametrize(
    ("move", "rule", "words"),
    [
        ({"move": "ask", "question": "Is it red?"}, "L1", "colour"),
        ({"move": "ask", "question": "Is it nice?"}, "L1", "catalogue"),
        ({"move": "name", "position": 3}, "L4", "last two"),
        ({"move": "vote", "yes": True}, "L4", "question"),
    ],
)
def test_forbidden_questions_are_answered_with_their_rule(client, move, rule, words):
    token = client.open_game("logofix-solo", "me")
    answer = client.ask("seat/moves", token, {"step": 0, "move": move}).json()
    assert answer["rule"] == rule
    assert words in answer["texts"]["en"]


def test_a_question_that_names_a_stone_on_the_table_is_answered_with_its_rule(client, monkeypatch):
    monkeypatch.setattr(secrets, "randbits", lambda _: 1)
    token = client.open_game("logofix-solo", "me")
    stone = client.ok("seat", token)["view"]["stones"][0]
    name = load_game("logofix-solo").catalogue.stone_name(stone, "en")
    move = {"move": "ask", "question": f"Is it the {name}?"}
    answer = client.ask("seat/moves", token, {"step": 0, "move": move}).json()
    assert answer["rule"] == "L1" and "name a stone" in answer["texts"]["en"]


@pytest.mark.parametrize(
    ("text", "language", "question"),
    [
        ("wi", "en", "wings"),
        ("does it fly", "en", "flies"),
        ("is it an animl", "en", "animal"),
        ("egg", "en", "lays_eggs"),
        ("can I eat it?", "en", "eat"),
        ("bigger than a cat", "en", "bigger_than_cat"),
        ("hat es raeder", "de", "wheels"),
        ("FLÜGEL", "en", "wings"),
        ("kann es schwimmen", "de", "swims"),
    ],
)
def test_typing_finds_the_question(client, text, language, question):
    token = client.open_game("logofix-solo", "me")
    found = client.ok("seat/typing", token, {"text": text, "language": language})
    assert found["moves"][0]["question"] == question
    assert found["forbidden"] is None


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[" * 20_000,
        b"\xff\xfe",
        b'{"step": -1, "move": {"move": "end"}}',
        b'{"step": 0, "move": {"move": "fly"}}',
        b'{"step": 0, "move": {"move": "\\ud800"}}',
        b'{"step": 0, "move": {"move": "give", "tile": "1"}}',
        b'{"step": 0, "move": {"move": "end"}, "seconds": NaN}',
        b'{"step": 0, "move": {"move": "end"}, "seat": 1}',
    ],
    ids=range(9),
)
def test_a_malformed_move_is_refused(client, body):
    token = client.open_game("unikato", "me", "guest")
    headers = {"authorization": f"Bearer {token}", "content-type": "application/json"}
    assert client.post("seat/moves", content=body, headers=headers).status_code == 400
    assert client.ok("seat", token)["step"] == 0


@pytest.mark.parametrize(
    ("config", "agent"),
    [("unikato", "play_helpers:Client"), ("unikato", "runs/mine"), ("unikato.yaml", "random")],
)
def test_a_request_chooses_only_among_what_is_offered(client, config, agent):
    response = client.ask("games", None, {"config": config, "seats": ["me", {"agent": agent}]})
    assert response.status_code == 400
    assert "not offered" in response.text


def test_a_restart_resumes_at_the_same_move(tmp_path):
    with lobby(tmp_path, "unikato") as client:
        token = client.open_game("unikato", "random", "me")
        client.play(token, moves=12)
        before = client.ok("seat", token)
    with lobby(tmp_path, "unikato") as client:
        assert client.ok("seat", token) == before
        assert client.move(token, before)["step"] == before["step"] + 1
    with lobby(tmp_path, "logofix-solo") as client:
        assert client.ask("seat", token).json()["error"] == "not_offered"


def test_an_agent_with_memory_gets_it_back_after_a_restart(tmp_path):
    memories = []

    class Remembering(FirstLegal):
        def __init__(self, config, seed):
            memories.append([])
            self.seen = memories[-1]

        def act(self, observation):
            self.seen.append(observation["observation"].tobytes())
            return super().act(observation)

    with lobby(tmp_path, playables=offering(own=Remembering)) as client:
        token = client.open_game("unikato", "own", "me")
        client.play(token, moves=4)
    before = memories[-1]
    with lobby(tmp_path, playables=offering(own=Remembering)) as client:
        client.play(token, moves=12)
    assert len(memories[-1]) > len(before) > 0
    assert memories[-1][: len(before)] == before


def test_an_agent_without_a_policy_thinks_once_and_is_certain_of_its_move():
    choices = []

    class Fickle(BatchAgent):
        def _choose(self, observations, masks):
            choices.append(np.flatnonzero(masks[0])[len(choices)])
            return choices[-1:]

    game = load_game("unikato")
    opponent = Opponent(lambda config, seed: Fickle(game, seed), game)
    choices.clear()
    decision = opponent.decide(Position(game, 0).observe(0), 0)
    assert choices == [decision.action] and decision.probabilities == {decision.action: 1}


def test_a_move_that_cannot_be_stored_is_not_played(client, monkeypatch):
    def full_disk(database, *_):
        return database.execute("INSERT INTO no_such_table VALUES (1)")

    token = client.open_game("unikato", "me", "guest")
    before = client.ok("seat", token)
    with monkeypatch.context() as patch:
        patch.setattr(room, "add_move", full_disk)
        body = {"step": 0, "move": before["legal"][0]}
        assert client.ask("seat/moves", token, body).status_code == 503
    assert client.ok("seat", token) == before
    assert client.move(token, before)["step"] == 1


def test_games_against_an_agent_in_processes_spread_over_those_that_are_ready(monkeypatch):
    class LocalTeam:
        """Stands in for `RemoteTeam`, and only notes its process."""

        def __init__(self, process, agent, game, seed, time_limit):
            self.process = process
            self.warnings = []
            team = make_team(agent, game, seed)
            self.call = team.call
            self.tally = team.tally
            self.traits = team.traits

    monkeypatch.setattr(opponents, "RemoteTeam", LocalTeam)
    opponent = Opponent(FirstLegal, load_game("unikato"), time_limit=1)
    opponent.prepare_spare_process()
    first, second, third = (opponent.new_team(0).process for _ in range(3))
    assert first is third is not second
    first.is_busy = True
    assert opponent.new_team(0).process is second
    opponent.threads.shutdown()  # Taking the last idle one has prepared another.
    assert len({opponent.new_team(0).process for _ in range(4)} - {first}) == 2


def test_a_slow_agent_holds_up_nobody_else(tmp_path):
    may_move = threading.Event()

    class Slow(FirstLegal):
        def act(self, observation):
            assert may_move.wait(60)
            return super().act(observation)

    may_move.set()
    playables = offering(slow=Slow)
    may_move.clear()
    with lobby(tmp_path, playables=playables) as client:
        waiting = [client.open_game("unikato", "slow", "me") for _ in range(40)]
        assert client.play(client.open_game("unikato", "greedy", "me"), moves=3)["step"] > 3
        assert client.ok("seat", waiting[0])["step"] == 0
        may_move.set()
        assert all(client.my_turn(token)["legal"] for token in waiting)


def test_a_failing_agent_is_reported_without_its_error_and_tried_again(tmp_path):
    class Failing(FirstLegal):
        broken = False

        def act(self, observation):
            if Failing.broken:
                raise RuntimeError("runs/secret-name")
            return super().act(observation)

    with lobby(tmp_path, playables=offering(own=Failing)) as client:
        Failing.broken = True
        token = client.open_game("unikato", "own", "me")
        while not client.ok("seat", token)["agent_failed"]:
            pass
        Failing.broken = False
        assert not client.my_turn(token)["agent_failed"]
        assert "secret-name" not in "".join(client.heard)


def test_requests_are_limited_in_size(client):
    limit = HASTY.request_bytes
    assert client.post("games", content=b" " * (limit + 1)).status_code == 413
    assert client.post("games", content=iter([b" " * limit, b" "])).status_code == 413
    named = {"config": "logofix-solo", "seats": ["me"], "name": "x" * 41}
    assert client.ask("games", None, named).status_code == 400


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        ({"open_games": 3}, "full"),
        ({"admissions": Rate(1e-3, 3)}, "rate"),
        ({"per_address": Rate(1e-3, 3)}, "rate"),
    ],
)
def test_new_games_are_limited(tmp_path, limit, code):
    with lobby(tmp_path, "logofix-solo", limits=HASTY._replace(**limit)) as client:
        body = {"config": "logofix-solo", "seats": ["me"]}
        responses = [client.ask("games", None, body) for _ in range(4)]
    assert [response.status_code for response in responses] == [200, 200, 200, 429]
    assert responses[-1].json()["error"] == code


def test_one_tokens_rate_does_not_limit_another(tmp_path):
    with lobby(tmp_path, "logofix-solo", limits=HASTY._replace(per_token=Rate(1e-3, 2))) as client:
        hasty, calm = (client.open_game("logofix-solo", "me") for _ in range(2))
        statuses = [client.ask("seat", token).status_code for token in (hasty, hasty, hasty, calm)]
    assert statuses == [200, 200, 429, 200]


def test_an_idle_game_makes_room_and_can_still_be_resumed(tmp_path):
    limits = HASTY._replace(open_games=1, idle_seconds=0)
    with lobby(tmp_path, "logofix-solo", limits=limits) as client:
        first = client.open_game("logofix-solo", "me")
        client.move(first, client.ok("seat", first))
        client.open_game("logofix-solo", "me")
        assert client.ok("seat", first)["step"] == 1


def test_an_invitation_works_once_but_its_owner_may_ask_again(client):
    host = client.open_game("unikato", "me", "guest")
    joining = {"invitation": client.ok("seat", host)["seats"][1]["invitation"], "key": new_key()}
    guest = client.ok("join", None, joining | {"name": " Ada\x1b\n L "})["token"]
    assert client.ok("join", None, joining)["token"] == guest
    assert client.ask("join", None, joining | {"key": new_key()}).json()["error"] == "taken"
    seat = client.ok("seat", host)["seats"][1]
    assert seat == {"name": "Ada L", "is_agent": False, "is_empty": False, "invitation": None}


def test_the_replay_viewer_shows_each_move_with_an_agents_preferences(tmp_path):
    with lobby(tmp_path, "logofix-duel") as client:
        client.play(client.open_game("logofix-duel", "me", "halving"), moves=4)
    (record,) = read_replayable(tmp_path / "play.sqlite")
    check(record)
    # A record's agents are labels: this one would fail if it were loaded.
    write_records(
        tmp_path / "g.jsonl", [record.model_copy(update={"agents": ["no:such", "x.zip"]})]
    )
    with serving(replay_app(read_replayable(tmp_path / "g.jsonl"), "key")) as client:
        assert client.ask("records/0", "guess").status_code == 401
        assert client.ok("records/0", "key")["steps"] == len(record.actions)
        shown = client.ok("records/0/step?step=1&agent=halving", "key")
        uniform = client.ok("records/0/step?step=0&agent=random", "key")["advice"]
        assert client.ask("records/0/step?step=0&agent=no:such", "key").status_code == 404
    agreeing = {"move": shown["next"]["move"], "probability": 1, "rank": 1, "played": True}
    assert shown["advice"] == [agreeing]
    assert {entry["probability"] for entry in uniform} == {1 / 25}
    assert sum(entry["played"] for entry in uniform) == 1


@pytest.mark.parametrize(
    ("config", "seats", "scores"),
    [
        ("unikato-points", ["greedy", "me"], [1, 0]),
        ("logofix-vote", ["greedy", "me", "greedy", "greedy"], [1 / 3, 0, 1 / 3, 1 / 3]),
        ("logofix-solo", ["me"], [-24]),
    ],
)
def test_a_resignation_is_stored_and_replays_as_a_forfeit(tmp_path, config, seats, scores):
    with lobby(tmp_path, config) as client:
        token = client.open_game(config, *seats)
        before = client.my_turn(token)
        report = client.resign(token)
        assert client.move(token, before, {"move": "resign"}) == report
    with lobby(tmp_path, config) as client:
        assert client.ok("seat", token)["view"] == report["view"]
    assert report["view"]["phase"] == "over" and not report["may_resign"]
    (record,) = read_replayable(tmp_path / "play.sqlite")
    assert (record.forfeit, record.finished, len(record.actions)) == (True, True, before["step"])
    *_, (end, _, _) = replay(record)
    assert end.game.final_scores(end.states, [record.returns])[0] == pytest.approx(scores)
    if config == "logofix-solo":
        with serving(replay_app([record], "key")) as client:
            last = client.ok(f"records/0/step?step={before['step']}&agent=greedy", "key")
        assert last["next"]["move"] == {"move": "resign"}


def test_nobody_resigns_in_anothers_name(tmp_path):
    playables = playable_configs([load_game("logofix-duel", questions="open")])
    with lobby(tmp_path, playables=playables) as client:
        hider, asker = client.seat_guests(client.open_game("logofix-duel", "me", "guest"))
        resignation = {"step": 0, "move": {"move": "resign"}}
        assert client.ask("seat/moves", asker, resignation).status_code == 409
        client.move(hider, client.ok("seat", hider))
        client.move(asker, client.ok("seat", asker), {"move": "say", "text": "Is it cuddly?"})
        judging = client.ok("seat", hider)
        assert judging["legal"] and not judging["may_resign"]
        assert not client.ask("seat/moves", hider, resignation | {"step": 2}).is_success


@pytest.mark.parametrize("config", [c for c in config_names() if load_game(c).players > 1])
def test_the_three_levels_are_different_shipped_agents(config):
    game = load_game(config)
    levels = page_host(game).levels()
    assert list(levels) == ["easy", "medium", "hard"]
    assert levels["easy"] in roster(game) and "control" not in levels.values()
    assert len(set(levels.values())) == 3


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("games", {"config": "unikato", "seats": [{"agent": "x" * 301}]}, "300 characters"),
        ("seat/moves", {"step": 0, "move": {"positions": [1] * 101}}, "100 items"),
    ],
)
def test_a_value_over_its_limit_is_refused_with_that_cause(client, path, body, cause):
    assert cause in client.ask(path, None, body).json()["message"]


def test_other_files_are_not_taken_for_data_files(tmp_path):
    (tmp_path / "notes").write_text("a line of text that is long enough to be read as a header")
    with pytest.raises(LogikatoError, match="not a database"):
        Database(tmp_path / "notes")
    sqlite3.connect(tmp_path / "other").execute("CREATE TABLE t (x)").connection.close()
    with pytest.raises(LogikatoError, match="not a data file of logikato"):
        Database(tmp_path / "other")
    with Database(tmp_path / "newer") as database:
        database.read("PRAGMA user_version = 99")
    with pytest.raises(LogikatoError, match="format version 99"):
        Database(tmp_path / "newer")


def test_a_new_position_does_not_ask_numba_for_types_again(monkeypatch):
    game = load_game("unikato")
    expected = Position(game, 1).view()
    monkeypatch.setattr(position, "entry_point", None)
    assert Position(game, 1).view() == expected


@pytest.mark.parametrize(
    ("limits", "raised_to", "connections"),
    [((1024, 10**6), 4256, 2000), ((256, -1), 4256, 2000), ((9000, 9000), None, 2000)],
)
def test_the_server_asks_for_enough_open_files(monkeypatch, limits, raised_to, connections):
    asked = []
    monkeypatch.setattr(resource, "RLIM_INFINITY", -1)
    monkeypatch.setattr(resource, "getrlimit", lambda _: limits)
    monkeypatch.setattr(resource, "setrlimit", lambda _, new: asked.append(new))
    assert Server(make_app([], [], Limits())).config.limit_concurrency == connections + 1
    assert asked == ([(raised_to, limits[1])] if raised_to else [])


def test_under_a_low_hard_limit_the_server_says_what_it_takes(monkeypatch):
    monkeypatch.setattr(resource, "getrlimit", lambda _: (1024, 1024))
    with pytest.warns(UserWarning, match="takes 768 connections and not 2,000"):
        assert Server(make_app([], [], Limits())).config.limit_concurrency == 769
