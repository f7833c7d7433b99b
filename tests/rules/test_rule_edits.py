"""Numba's own cache misses an edit to a function that is called from another file. Ours may not."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import logikato

POOL_SIZES = """
import logikato
from logikato.engine import Engine

env = logikato.make("unikato")
env.reset(seed=0)
engine = Engine("unikato", 1, 0)
print(len(env.view("player_0")["pool"]), len(engine.game.view(engine.observations[0])["pool"]))
"""


def test_an_edited_rule_takes_effect_in_env_and_engine_at_the_next_start(tmp_path):
    source, copy = Path(logikato.__file__).parent, tmp_path / "logikato"
    for folder in ("configs", "rules", "encoding", "envs", "agents", "engine", "games"):
        shutil.copytree(source / folder, copy / folder, ignore=shutil.ignore_patterns("weights"))
    for module in source.glob("*.py"):
        shutil.copy(module, copy)

    def start():
        # Code that is hardly optimised compiles sooner.
        variables = os.environ | {"LOGIKATO_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_OPT": "1"}
        command = [sys.executable, "-B", "-c", POOL_SIZES]
        done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.split(), done.stderr.count("compiling")

    assert start() == (["3", "3"], 1)
    assert start() == (["3", "3"], 0)
    rules = copy / "games" / "unikato" / "rules.py"
    rules.write_text(rules.read_text().replace("FIRST_POOL = 3", "FIRST_POOL = 5"))
    assert start() == (["5", "5"], 1)
