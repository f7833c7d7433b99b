"""The client for OpenAI-compatible endpoints, against a stand-in on loopback."""

import pickle
import threading
import time
from email.utils import formatdate
from types import SimpleNamespace

import logikato
import pytest
from logikato import LogikatoError
from logikato.language_models import client
from logikato.language_models.client import ChatModel
from logikato.language_models.errors import ModelError, UnusableReplyError
from model_stand_in import SERVED, Response, completion, endpoint, failure

KEY = "sk-a-key-for-the-tests"


@pytest.fixture(scope="module")
def shared_server():
    with endpoint(None) as server:
        yield server


@pytest.fixture
def server(shared_server):
    shared_server.reply = str.upper
    shared_server.requests.clear()
    return shared_server


@pytest.fixture
def waits(monkeypatch):
    """The seconds that the client means to sleep. It does not sleep them."""
    noted = []
    monkeypatch.setattr(
        client, "time", SimpleNamespace(monotonic=time.monotonic, sleep=noted.append)
    )
    return noted


def in_turn(*replies):
    remaining = iter(replies)
    return lambda _: next(remaining)


def test_a_request_has_the_options_and_every_retry_is_counted(server, monkeypatch):
    monkeypatch.setenv("OTHER_KEY", KEY)
    server.reply = in_turn(429, 503, f"Your key is {KEY}")
    model = ChatModel("tiny", server.url, "OTHER_KEY", tokens=5)
    assert model("Hi") == "Your key is [key]"
    request = {"model": "tiny", "temperature": 0, "max_tokens": 5}
    assert server.requests == [request | {"messages": [{"role": "user", "content": "Hi"}]}] * 3
    assert server.headers[-1]["authorization"] == f"Bearer {KEY}"
    assert (model.tally.failed, model.tally.served) == (2, SERVED)
    assert KEY.encode() not in pickle.dumps(model)


@pytest.mark.parametrize(
    "response",
    [
        completion("[7]", finish_reason=None, model=None),
        completion("[7]", finish_reason="eos_token", reasoning_content="Perhaps [8]"),
        completion([{"type": "thinking", "thinking": []}, {"type": "text", "text": "[7]"}]),
        completion([{"type": "reasoning", "text": "[8]"}, {"text": "["}, {"text": "7]"}]),
    ],
)
def test_only_the_answer_is_read(server, response):
    server.reply = lambda _: response
    assert ChatModel("tiny", server.url)("Hi") == "[7]"


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (completion("Perhaps [7], or", "length"), "cut off"),
        (completion(None, "model_length", reasoning_content="[7]"), "cut off"),
        (completion("[7]", "content_filter"), "content filter"),
        (Response(200, {"choices": [{"finish_reason": "content_filter"}]}), "content filter"),
        (Response(200, {"choices": [{"message": None, "finish_reason": "SAFETY"}]}), "filter"),
        (completion(None, refusal="I cannot play [7]."), "refusal"),
        (completion("", reasoning="[7]"), "empty"),
        (completion("I will look [7] up.", "tool_calls", tool_calls=[{}]), "tool"),
        (failure(400, "content_filter"), "content filter"),
        (failure(400, "invalid_prompt"), "content filter"),
        (failure(403, 403, "Your input was flagged"), "Moderation"),
        (failure(400, "context_length_exceeded"), "context"),
        (failure(200, 400, "This model's maximum context length is 9 tokens"), "context"),
        (failure(422, None, "`inputs` tokens + `max_new_tokens` must be <= 9"), "context"),
        (Response(413, b"<html>"), "too long"),
    ],
)
def test_a_prompt_without_a_finished_answer_is_unusable_and_not_repeated(server, response, cause):
    server.reply = lambda _: response
    with pytest.raises(UnusableReplyError, match=cause):
        ChatModel("tiny", server.url)("Hi")
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("response", "cause", "requests"),
    [
        *((status, f"HTTP {status}", 3) for status in (408, 409, 429, 500, 502, 503, 529)),
        (failure(200, 502, "The provider is down"), "HTTP 502", 3),
        (failure(200, ["odd"]), "no chat completion", 3),
        (Response(200, {"choices": []}), "no chat completion", 3),
        (Response(200, {"choices": [7]}), "no chat completion", 3),
        (Response(200, b"<html>"), "no chat completion", 3),
        (Response(200, b"[" * 100_000), "no chat completion", 3),
        (completion("[7]", "error"), "broke off", 3),
        (
            Response(200, {"choices": [{"message": {"content": "[7]"}, "error": 502}]}),
            "broke off",
            3,
        ),
        (failure(429, 429, "Add credits for a higher limit"), "rate limit", 3),
        (failure(200, 402, "No funds"), "credit", 1),
        (None, "cannot be reached", 3),
        (400, "HTTP 400", 1),
        (401, "key_variable", 1),
        (402, "credit", 1),
        (403, "key", 1),
        (404, "/v1", 1),
        (422, "HTTP 422", 1),
        (failure(429, "insufficient_quota"), "quota", 1),
        (failure(400, None, "Your credit balance is too low"), "credit", 1),
        (failure(400, "unsupported_value", "'temperature' does not support 0"), "=null", 1),
        (failure(400, None, "max_tokens is too large"), "option tokens", 1),
        (Response(429, {}, [("retry-after", "3600")]), "rate limit", 1),
    ],
)
def test_a_failure_is_retried_if_it_may_pass(server, waits, monkeypatch, response, cause, requests):
    monkeypatch.setenv("OTHER_KEY", KEY)
    server.reply = lambda _: response
    model = ChatModel("tiny", server.url, "OTHER_KEY", retries=2)
    with pytest.raises(ModelError, match=cause) as raised:
        model("Hi")
    assert len(server.requests) == model.tally.failed == requests
    assert KEY not in str(raised.value)


def test_an_address_that_was_never_reached_is_not_retried(waits):
    with endpoint(str.upper) as closed:
        pass
    with pytest.raises(ModelError, match="cannot be reached"):
        ChatModel("tiny", closed.url)("Hi")
    assert not waits


def test_waits_double_unless_the_server_names_one(server, waits):
    stated = ("", "soon", "7.5", formatdate(time.time() + 40, usegmt=True))
    server.reply = in_turn(*(Response(429, {}, [("retry-after", wait)]) for wait in stated), "ok")
    assert ChatModel("tiny", server.url)("Hi") == "ok"
    assert waits == [0.5, 1, 7.5, pytest.approx(35, abs=5)]


def test_the_timeout_holds_for_a_call_as_a_whole(server, waits):
    release = threading.Event()
    stalls = [lambda _: release.wait() and "late", lambda _: completion("slow")._replace(pause=0.1)]
    for server.reply in stalls:
        with pytest.raises(ModelError, match=r"timeout=0\.3 s"):
            ChatModel("tiny", server.url, timeout=0.3, retries=10)("Hi")
    release.set()
    server.reply = lambda _: Response(503, {}, [("retry-after", "61")])
    with pytest.raises(ModelError, match="503"):
        ChatModel("tiny", server.url, timeout=60)("Hi")
    assert not waits


def test_a_reasoning_model_gets_its_limit_under_the_newer_name(server):
    refusal = failure(400, "unsupported_parameter", "Use 'max_completion_tokens' instead.")
    server.reply = lambda _: refusal if "max_tokens" in server.requests[-1] else "ok"
    model = ChatModel("tiny", server.url, retries=0, temperature=None, tokens=50)
    assert [model("Hi"), model("Hi")] == ["ok", "ok"]
    assert [request.get("max_completion_tokens") for request in server.requests] == [None, 50, 50]
    assert "temperature" not in server.requests[-1]


def test_a_change_of_the_served_model_is_refused(server):
    server.reply = in_turn("a", completion("b", model=None), completion("c", model="other"))
    model = ChatModel("tiny", server.url)
    assert model("Hi") + model("Hi") == "ab"
    with pytest.raises(ModelError, match=f"from {SERVED} to other"):
        model("Hi")


def test_a_url_learns_nothing_of_the_openai_account(monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", f"secret-of-{name}")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: secret\nX-Gateway: secret")
    with endpoint(str.upper) as usual, endpoint(str.upper) as other:
        monkeypatch.setenv("OPENAI_BASE_URL", usual.url)
        assert ChatModel("tiny", other.url)("a") + ChatModel("tiny")("b") == "AB"
        assert "secret" not in str(other.headers[0])
        assert usual.headers[0]["authorization"] == "Bearer secret-of-API_KEY"
        assert usual.headers[0]["openai-organization"] == "secret-of-ORG_ID"

        usual.reply = lambda _: Response(307, {}, [("location", f"{other.url}/chat/completions")])
        with pytest.raises(ModelError, match="redirect"):
            ChatModel("tiny")("c")
        assert len(other.requests) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "say which model"),
        (",name=x", "set OPENAI_API_KEY"),
        (",name=x,url=127.0.0.1:1", "an address such as"),
        (",name=x,url=http://127.0.0.1:port/v1", "an address such as"),
        (",name=x,url=http://me:secret@127.0.0.1/v1", "no password"),
        (",name=x,url=http://127.0.0.1/v1?key=secret", "no password or query"),
        (",name=x,url=http://127.0.0.1/v1,key_variable=secret", "must name an environment"),
        (",name=x,url=http://127.0.0.1/v1,key=secret", "key_variable"),
        (",name=x,url=http://127.0.0.1/v1,parallel=0", "parallel"),
        (",name=x,url=http://127.0.0.1/v1,temperature=3", "temperature"),
    ],
)
def test_bad_options_are_named_and_quote_no_secret(options, cause):
    with pytest.raises(LogikatoError, match=cause) as raised:
        logikato.make_agent(f"model{options}", "logofix-solo")
    assert "secret" not in str(raised.value)
