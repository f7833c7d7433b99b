"""`play` and `study` beside a registered game that lacks parts."""

import pytest
from logikato import config_names, games
from logikato.cli.main import app
from logikato.errors import LogikatoError
from logikato.games import GameSpec
from logikato.games.unikato import UnikatoSpec
from logikato.play.playable import browser_configs
from play_helpers import write_study
from typer.testing import CliRunner


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(words):
    return CliRunner().invoke(app, words, catch_exceptions=False).output


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("host", "play unikato --port 0"),
        ("host", "play unikato --terminal"),
        ("host", "study serve study.yaml --port 0"),
        ("page_folder", "play unikato --port 0"),
        ("page_folder", "study serve study.yaml --port 0"),
        ("text", "play unikato --terminal"),
    ],
)
def test_a_missing_part_is_named_before_anything_is_stored(monkeypatch, tmp_path, part, words):
    write_study(tmp_path, config="unikato", settings=None, agents=["random"])
    monkeypatch.setattr(UnikatoSpec, part, getattr(GameSpec, part))
    with pytest.raises(LogikatoError, match=f"lacks `{part}`"):
        run(words)
    assert not list(tmp_path.glob("*.sqlite"))


def test_a_game_without_a_host_is_not_offered(monkeypatch):
    class Bare(GameSpec):
        name, title = "bare", "Bare"
        config_model = game = None

    offered = browser_configs()
    monkeypatch.setitem(games.registry._SPECS, "bare", Bare())
    assert "bare" in config_names() and browser_configs() == offered and "unikato" in offered
