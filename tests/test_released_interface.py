"""What the released manual shows is still there. Never change a tests/data/interface-*.json."""

import functools
import hashlib
import importlib
import inspect
import json
from pathlib import Path

import logikato
import numpy as np
import pytest
import typer.main
from logikato.cli.main import app

RELEASES = sorted((Path(__file__).parent / "data").glob("interface-*.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text())


def test_there_is_a_release_to_check():
    assert RELEASES


def test_calls_keep_their_parameters_in_order(released):
    kept = {}
    for place, names in released["calls"].items():
        module, path = place.split(":")
        found = functools.reduce(getattr, path.split("."), importlib.import_module(module))
        today = inspect.signature(found).parameters if names else ()
        kept[place] = [name for name in today if name in names]
    assert kept == released["calls"]


def test_commands_keep_their_flags(released):
    for words, flags in released["flags"].items():
        command = typer.main.get_command(app)
        for word in words.split()[1:]:
            command = command.commands[word]
        assert set(flags) <= {flag for each in command.params for flag in each.opts}, words


def hash_of_three_games(config):
    env, choices, played = logikato.make(config), np.random.RandomState(0), hashlib.sha256()
    for seed in range(3):
        env.reset(seed=seed)
        while env.agents:
            seen, reward, is_over, *_ = env.last()
            for part in (seen["observation"], seen["action_mask"], b"%.6f" % reward):
                played.update(part)
            env.step(None if is_over else int(choices.choice(seen["action_mask"].nonzero()[0])))
    return played.hexdigest()[:16]


def test_env_ids_keep_their_observations_masks_and_rewards(released):
    games = released["games"]
    assert {name: [logikato.env_id(name), hash_of_three_games(name)] for name in games} == games
