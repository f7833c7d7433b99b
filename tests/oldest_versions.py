"""Only .ci/oldest.sh runs this: one use of each library, in the oldest version that we allow."""

import json

import logikato
import numba
from logikato.cli.main import app
from logikato.language_models.client import ChatModel
from model_stand_in import endpoint
from test_golden_games import play, stored
from typer.testing import CliRunner


def test_the_oldest_numba_plays_the_same_games():
    assert numba.__version__.startswith("0.61.")
    assert play("unikato", "greedy") == stored()["unikato", "greedy"]


def test_a_missing_argument_gets_the_usage():
    result = CliRunner().invoke(app, "catalogue export", catch_exceptions=False)
    assert result.exit_code == 2
    assert "Missing argument" in result.output


def test_an_evaluation_has_figures():
    command = "evaluate unikato greedy random --deals 20 --no-luck --json"
    result = json.loads(CliRunner().invoke(app, command, catch_exceptions=False).stdout)
    assert result["matches"][0]["scores"]["greedy"]["mean"] > 0.5


def test_a_game_is_drawn():
    env = logikato.make("unikato", render_mode="rgb_array")
    env.reset(seed=0)
    assert env.render().std() > 0


def test_a_language_model_replies(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with endpoint(str.upper) as server:
        assert ChatModel("tiny", server.url)("hello") == "HELLO"
