"""Imports point only to earlier layers, and the envs need no heavy extra."""

import ast
import subprocess
import sys
from pathlib import Path

import logikato
import pytest

ROOT = Path(logikato.__file__).parent
LAYERS = [
    *("configs", "rules", "encoding", "rendering", "envs", "agents", "engine", "wrappers"),
    *("evaluation", "training", "play", "cli"),
]
TORCH = {"torch", "stable_baselines3", "sb3_contrib"}
WEB = {"fastapi", "starlette", "uvicorn", "flask", "aiohttp", "tornado"}


def imports_of(path):
    """Dotted names; those of the package begin with a dot. Lazy imports count too."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module
        elif isinstance(node, ast.ImportFrom):
            base = [*package[: len(package) + 1 - node.level], *filter(None, [node.module])]
            yield from (".".join(["", *base, alias.name]) for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_earlier_ones(layer):
    position = LAYERS.index(layer)
    barred = {"logikato", *(f".{later}" for later in LAYERS[position + 1 :])}
    barred |= TORCH if position < LAYERS.index("training") else set()
    barred |= WEB if position < LAYERS.index("play") else set()
    found = [
        f"{path.name} imports {name}"
        for path in (ROOT / layer).rglob("*.py")
        for name in imports_of(path)
        if any(f"{name}.".startswith(f"{each}.") for each in barred)
    ]
    assert not found


PLAYING = """
import sys, gymnasium, logikato
assert "numba" not in sys.modules
for config in ("unikato", "logofix"):
    env = logikato.make(config)
    env.reset()
    env.step(logikato.make_agent("greedy", env).act(env.last()[0]))
    gymnasium.make_vec(logikato.env_id(config), 2).reset()
print(*sys.modules)
"""


def test_playing_loads_neither_torch_nor_a_web_framework(tmp_path):
    command = [sys.executable, "-c", PLAYING]
    loaded = subprocess.run(
        command, capture_output=True, check=True, text=True, cwd=tmp_path
    ).stdout
    assert "logikato.engine" in loaded and not (TORCH | WEB) & set(loaded.split())
