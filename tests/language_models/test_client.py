"""The client for OpenAI-compatible endpoints, as a judge and as a player, against a stand-in."""

import json
import threading

import logikato
import pytest
from logikato import LogikatoError
from logikato.cli.main import app
from logikato.encoding import Position, load_game
from logikato.language_models.client import ChatModel, ModelError
from model_stand_in import endpoint, speller, spelling_player
from typer.testing import CliRunner

KEY = "sk-a-key-for-the-tests"
QUESTION = "Does its name have the letter o?"


@pytest.fixture(autouse=True)
def key_and_no_other_server(monkeypatch, tmp_path):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    monkeypatch.chdir(tmp_path)


def run(*words):
    return CliRunner().invoke(app, words, catch_exceptions=False).output


def test_a_request_has_the_options_and_a_rate_limit_is_waited_out(monkeypatch):
    monkeypatch.setenv("OTHER_KEY", "another-secret")
    replies = iter([429, 503, "Your key is another-secret"])
    with endpoint(lambda _: next(replies)) as server:
        assert ChatModel("tiny", server.url, "OTHER_KEY", tokens=5)("Hi") == "Your key is [key]"
    request = {"model": "tiny", "temperature": 0, "max_tokens": 5, "key": "Bearer another-secret"}
    assert server.requests == [request | {"messages": [{"role": "user", "content": "Hi"}]}] * 3


def test_a_judge_that_refuses_stalls_or_talks_nonsense_loses_no_game():
    release = threading.Event()
    troubles = {
        "HTTP 429": lambda _: 429,
        "HTTP 401": lambda _: 401,
        "HTTP 500": lambda _: 500,
        "no reply within": lambda _: release.wait() and "late",
        "no chat completion": lambda _: b"<html>",
        "sent no chat": lambda _: b'{"choices": []}',
        "not one yes or no": lambda _: "As a language model, I like stones.",
    }
    with endpoint(speller) as server:
        judge = f"model,name=tiny,url={server.url},retries=0,timeout=1"
        position = Position(load_game("logofix-solo", questions="open", judge=judge), 0)
        before = position.states.tobytes()
        for cause, server.reply in troubles.items():
            with pytest.warns(UserWarning, match=cause) as warned:
                assert not position.play(QUESTION) and position.states.tobytes() == before
            assert KEY not in str([each.message for each in warned])
        release.set()
        reasons = [each["reason"] for each in position.view()["refused"]]
        assert reasons == ["unavailable"] * 6 + ["unusable"]
        server.reply = speller
        position.play(QUESTION)
    assert position.view()["asked"][0]["text"] == QUESTION


def test_a_model_plays_and_judges_several_games_at_once_from_the_command_line(tmp_path):
    together, firsts = threading.Barrier(4, timeout=60), threading.Semaphore(4)

    def reply(prompt):
        if firsts.acquire(blocking=False):
            together.wait()
        return (speller if prompt.startswith("You judge") else spelling_player)(prompt)

    with endpoint(reply) as server:
        model = f"model,name=tiny,url={server.url}"
        options = "--set", "questions=open", "--set", f"judge={model}", "--record", "games.jsonl"
        words = "logofix-solo", f"{model},parallel=4", "greedy", "--deals", "4", "--json"
        result = json.loads(output := run("evaluate", *words, *options))
    (tally,) = result["replies"].values()
    assert not together.broken and tally["replies"] == tally["decisions"] > 8
    assert result["config"]["judge"] == "model,name=tiny"
    assert KEY not in output + (tmp_path / "games.jsonl").read_text()
    assert "checked 8 games" in run("replay", "games.jsonl", "--check")


def test_a_player_whose_server_fails_moves_at_random_but_a_wrong_key_stops_it():
    position = Position("logofix-solo", 0)
    with endpoint(lambda _: 503) as server:
        agent = logikato.make_agent(f"model,name=tiny,url={server.url},retries=0", position.game)
        with pytest.warns(UserWarning, match="HTTP 503"):
            position.play(agent.act(position.observe(0)))
        assert "2 calls failed; 1 of 1 decisions left to chance" in str(agent.tally)
        server.reply = lambda _: 401
        with pytest.raises(ModelError, match="is the key right") as raised:
            agent.act(position.observe(0))
    assert KEY not in str(raised.value)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "say which model"),
        (",name=x,url=127.0.0.1:1", "an address such as"),
        (",name=x,url=http://me:secret@127.0.0.1/v1", "no password"),
        (",name=x,url=http://127.0.0.1/v1,key_variable=secret", "must name an environment"),
        (",name=x,url=http://127.0.0.1/v1,key=secret", "key_variable"),
        (",name=x,url=http://127.0.0.1/v1,parallel=0", "parallel"),
    ],
)
def test_bad_options_are_named_and_quote_no_secret(options, cause):
    with pytest.raises(LogikatoError, match=cause) as raised:
        logikato.make_agent(f"model{options}", "logofix-solo")
    assert "secret" not in str(raised.value)
