"""Training runs that take a fraction of a second."""

import logikato
from logikato.cli.main import app
from typer.testing import CliRunner

TINY = {
    "envs": 8,
    "rollout": 8,
    "batch_size": 32,
    "width": 8,
    "pool_every": 1,
    "pool_share": 0.5,
    "cores": 1,
    "curve_points": 2,
    "curve_games": 2,
}


def tiny(config="logofix-duel", **overrides):
    """The config with options under which an update takes 64 steps."""
    options = TINY | overrides
    if logikato.encoding.load_game(config).competitive:
        options = {"curve_opponents": "random"} | options
    return logikato.load_config(config, **options)


def command(*words):
    """Run `logikato WORDS` in this process, and return the result."""
    return CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
