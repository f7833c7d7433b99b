"""The shipped games, installed elsewhere and edited there. test_cache_keys.py has the details."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import logikato
from logikato.rules.compiler import cache_root

POOL_SIZES = """
import logikato
from logikato.engine import Engine

logikato.make("logofix").reset(seed=0)
env = logikato.make("unikato")
env.reset(seed=0)
engine = Engine("unikato", 1, 0)
print(len(env.view("player_0")["pool"]), len(engine.view(0, 0)["pool"]))
"""


def test_an_edited_rule_takes_effect_and_other_edits_recompile_nothing(tmp_path, capsys):
    exec(POOL_SIZES, {})
    assert capsys.readouterr().out == "3 3\n"
    shutil.copytree(cache_root(), tmp_path / "cache", copy_function=os.symlink)
    source, copy = Path(logikato.__file__).parent, tmp_path / "logikato"
    for folder in (each.parent.name for each in source.glob("*/__init__.py")):
        shutil.copytree(source / folder, copy / folder, ignore=shutil.ignore_patterns("weights"))
    for module in source.glob("*.py"):
        shutil.copy(module, copy)

    def start_after_edits(*edits):
        for name, old, new in edits:
            text = (copy / name).read_text()
            assert old in text
            (copy / name).write_text(text.replace(old, new, 1))
        variables = os.environ | {"LOGIKATO_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", POOL_SIZES]
        done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.split(), done.stderr.count("compiling")

    reader = "games/logofix/catalogue/files.py", "\ndef ", "\nADDED = 1\ndef "
    comment = "rules/chance.py", "\n@compiled", "\n# A comment.\n@compiled"
    assert start_after_edits(reader, comment) == (["3", "3"], 0)
    rule = "games/unikato/rules/turns.py", "FIRST_POOL = 3", "FIRST_POOL = 5"
    assert start_after_edits(rule) == (["5", "5"], 1)
