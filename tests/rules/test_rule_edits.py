"""The shipped games, installed elsewhere and edited there. test_cache_keys.py has the details."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import logikato
from logikato.rules.compiler import cache_root

POOL_SIZE = """
import logikato

env = logikato.make("unikato")
env.reset(seed=0)
print(len(env.view("player_0")["pool"]))
"""


def test_an_edited_rule_takes_effect_and_other_edits_recompile_nothing(tmp_path, capsys):
    exec(POOL_SIZE, {})
    assert capsys.readouterr().out == "3\n"
    shutil.copytree(cache_root(), tmp_path / "cache", copy_function=os.symlink)
    source, copy = Path(logikato.__file__).parent, tmp_path / "logikato"
    for folder in (file.parent.name for file in source.glob("*/__init__.py")):
        shutil.copytree(source / folder, copy / folder, ignore=shutil.ignore_patterns("weights"))
    for module in source.glob("*.py"):
        shutil.copy(module, copy)

    def start_after_edits(*edits):
        for name, old, new in edits:
            text = (copy / name).read_text()
            assert old in text
            (copy / name).write_text(text.replace(old, new, 1))
        variables = os.environ | {"LOGIKATO_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", POOL_SIZE]
        done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.split(), done.stderr.count("compiling")

    plain_code = "games/unikato/rules/turns.py", "\nFIRST_POOL", "\nUNUSED = 1\nFIRST_POOL"
    comment = "rules/chance.py", "\n@compiled", "\n# A comment.\n@compiled"
    assert start_after_edits(plain_code, comment) == (["3"], 0)
    rule = "games/unikato/rules/turns.py", "FIRST_POOL = 3", "FIRST_POOL = 5"
    assert start_after_edits(rule) == (["5"], 1)
