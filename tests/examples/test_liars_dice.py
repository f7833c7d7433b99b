"""The example of an outside game. It runs in other processes, so that only they register it."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "liars_dice"


@pytest.fixture
def python(tmp_path):
    """Runs a Python to which the example looks installed."""
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]
    ((group, entries),) = project["entry-points"].items()
    (info := tmp_path / "site" / "example-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: example\nVersion: 1\n")
    lines = [f"[{group}]", *(f"{name} = {value}" for name, value in entries.items())]
    (info / "entry_points.txt").write_text("\n".join(lines))
    (folder := tmp_path / "work").mkdir()
    path = os.pathsep.join([str(EXAMPLE), str(info.parent), *sys.path])

    def run(*words):
        env = os.environ | {"PYTHONPATH": path}
        done = subprocess.run([sys.executable, *words], cwd=folder, env=env, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    return run


@pytest.mark.parametrize("modules", ["logikato", "liars_dice, logikato"])
def test_either_import_registers_the_game_and_loads_no_compiler(python, modules):
    code = f"import sys, {modules}; print('numba' in sys.modules, *logikato.config_names())"
    assert python("-W", "error::UserWarning", "-c", code).split()[:2] == ["False", "liars_dice"]


def test_the_game_gets_envs_evaluation_records_and_stock_training(python):
    pytest.importorskip("sb3_contrib")
    python(str(Path(__file__).with_name("liars_dice_user.py")))
