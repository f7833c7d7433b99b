"""`logikato compile`, on the cache that the other tests use."""

import os
import subprocess
import sys

import pytest
from logikato import LogikatoError
from logikato.cli.compile import compile_all
from variants import KINDS

# It starts where only what the command asked for is in the cache.
COMPILE_AND_NOTE = """
import os, pathlib, sys
from logikato.cli.compile import compile_all
from logikato.rules.jit.cache import CacheEntry, cache_root

read = CacheEntry.read
def noted(file):
    link = pathlib.Path(sys.argv[1]) / file._path.relative_to(cache_root())
    link.parent.mkdir(exist_ok=True)
    link.is_symlink() or link.symlink_to(file._path)
    return read(file)
CacheEntry.read = noted
compile_all(workers=1)
"""
USE = """
import sys, gymnasium, logikato, numpy as np
from logikato.agents import roster
from logikato.encoding.features import Features
from logikato.engine import Engine
from logikato.evaluation.comparison import evaluate

for config in sys.argv[1:]:
    for encoding in ("packed", "aligned", "tokens"):
        envs = gymnasium.make_vec(logikato.env_id(config, encoding), 3, opponent="baseline")
        envs.reset(seed=5)
        envs.step(np.array(envs.unwrapped.action_masks()).argmax(axis=1))
        env = logikato.make(config, encoding=encoding)
        env.reset(seed=5)
        env.observe(env.possible_agents[-1])
    seen = Engine(config, 3, 5).observations
    Features(env.unwrapped.game).describe(seen).distinct()
    evaluate(config, ["baseline"], deals=2)
    env = logikato.make(config)
    for name in roster(config):
        env.reset(seed=5)
        env.step(logikato.make_agent(name, config).act(env.last()[0]))
"""


def run(*arguments, **variables):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)


def test_nothing_compiles_afterwards(tmp_path):
    done = run("-c", COMPILE_AND_NOTE, tmp_path)
    assert done.returncode == 0 and "The compiled code is in" in done.stdout, done.stderr
    kept = set(tmp_path.rglob("*"))
    done = run("-c", USE, *KINDS, LOGIKATO_CACHE_DIR=str(tmp_path))
    assert {path.name for path in set(tmp_path.rglob("*")) - kept} == set()
    assert (done.returncode, done.stderr) == (0, "")


def test_it_fails_if_the_result_cannot_be_kept(tmp_path):
    (blocked := tmp_path / "file").touch()
    done = run("-m", "logikato.cli", "compile", "unikato", LOGIKATO_CACHE_DIR=str(blocked))
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert f"error: cannot keep compiled code in {blocked}" in done.stderr
    assert done.stderr.count("LOGIKATO_CACHE_DIR") == 1


def test_bad_input_is_refused_before_any_work():
    with pytest.raises(LogikatoError, match="'unikatoo'"):
        compile_all(["unikato", "unikatoo"])
    with pytest.raises(LogikatoError, match="workers=0"):
        compile_all(["unikato"], workers=0)
