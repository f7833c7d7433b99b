"""Imports point one way, shared code knows no game, and an installed copy lacks nothing."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import logikato
import pytest
from logikato.games import game_specs

ROOT = Path(logikato.__file__).parent
# A module is in the layer with the longest fitting name. "" holds the modules at the top.
LAYERS = [
    *("", "phrases", "games", "ids", "configs", "rules", "encoding", "rendering", "envs"),
    *("agents", "engine"),
    *("wrappers", "evaluation", "evaluation.benchmark", "training", "play", "play.study", "cli"),
]
GAMES = sorted(path.parent.name for path in ROOT.glob("games/*/__init__.py"))
TORCH = ("torch", "stable_baselines3", "sb3_contrib")
WEB = ("fastapi", "starlette", "uvicorn", "flask", "aiohttp", "tornado")
# They keep the names of the first release working, or register the shipped games.
MAY_NAME_GAMES = {
    *("__init__.py", "ids.py", "envs/__init__.py"),
    *(f"envs/{game}_env.py" for game in ("logofix", "unikato")),
}
FOLDERS = [path.parent for path in ROOT.glob("*/__init__.py")]
FILES = sorted(
    path.relative_to(ROOT)
    for path in [*ROOT.glob("*.py"), *(each for folder in FOLDERS for each in folder.rglob("*"))]
    if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
)
MODULES = [path for path in FILES if path.suffix == ".py"]


def game_of(path):
    return next((game for game in GAMES if path.is_relative_to(f"games/{game}")), None)


def is_within(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def layer_of(name):
    return max((each for each in LAYERS if not each or is_within(name, each)), key=len)


def nodes(node, with_typing):
    yield node
    only_types = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    for child in node.orelse if only_types and not with_typing else ast.iter_child_nodes(node):
        yield from nodes(child, with_typing)


def imports_of(path, with_typing=False):
    """Dotted names; those of the package begin with a dot. Lazy imports count too."""
    package = path.parts[:-1]
    for node in nodes(ast.parse((ROOT / path).read_text(encoding="utf-8")), with_typing):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module
        elif isinstance(node, ast.ImportFrom):
            base = [*package[: len(package) + 1 - node.level], *filter(None, [node.module])]
            yield from (".".join(["", *base, alias.name]) for alias in node.names)


def test_every_folder_is_a_layer_and_every_game_is_registered():
    assert {folder.name for folder in FOLDERS} <= set(LAYERS)
    assert GAMES and set(GAMES) <= {spec.name for spec in game_specs()}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_earlier_ones(layer):
    position = LAYERS.index(layer)
    barred = ["logikato"]
    barred += TORCH if position < LAYERS.index("training") else ()
    barred += WEB if position < LAYERS.index("play") else ()
    own = [
        path
        for path in MODULES
        if not game_of(path) and layer_of(".".join(path.with_suffix("").parts)) == layer
    ]
    assert own
    assert not [
        f"{path} imports {name}"
        for path in own
        if path != Path("__init__.py")
        for name in imports_of(path)
        if is_within(name, *barred)
        or (name[0] == "." and LAYERS.index(layer_of(name[1:])) > position)
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_imports_no_other_game_and_nothing_heavy(game):
    barred = "logikato", *TORCH, *WEB, *(f".games.{other}" for other in GAMES if other != game)
    assert not [
        f"{path} imports {name}"
        for path in MODULES
        if game_of(path) == game
        for name in imports_of(path, with_typing=True)
        if is_within(name, *barred)
    ]


def test_shared_code_reaches_a_game_only_through_its_spec():
    assert {
        path.as_posix()
        for path in MODULES
        for name in imports_of(path, with_typing=True)
        if not game_of(path) and is_within(name, *(f".games.{game}" for game in GAMES))
    } == {"__init__.py"}  # it registers them


def test_shared_code_names_no_game():
    assert not [
        f"{path}: {line.strip()}"
        for path in FILES
        if path.suffix in (".py", ".js", ".css", ".html", ".jinja")
        if not game_of(path) and path.as_posix() not in MAY_NAME_GAMES
        for line in (ROOT / path).read_text(encoding="utf-8").splitlines()
        if re.search("|".join(GAMES), line, re.IGNORECASE)
    ]


def test_an_installed_copy_holds_every_folder_and_data_file():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    packages = {".".join(["logikato", *path.parts[:-1]]): ROOT / path.parent for path in MODULES}
    assert sorted(settings["packages"]) == sorted(packages)
    data = settings["package-data"]
    shipped = {
        path.relative_to(ROOT)
        for name, folder in packages.items()
        for pattern in [*data.get("*", ()), *data.get(name, ())]
        for path in folder.glob(pattern)
    }
    assert not {*FILES, Path("py.typed")} - {*MODULES, *shipped}


PLAYING = """
import sys, gymnasium, logikato
assert "numba" not in sys.modules
for config in ("unikato", "logofix"):
    env = logikato.make(config)
    env.reset()
    print(*sys.modules)
    env.step(logikato.make_agent("greedy", env).act(env.last()[0]))
    gymnasium.make_vec(logikato.env_id(config), 2).reset()
print(*sys.modules)
"""


def test_playing_loads_no_other_game_no_server_code_and_no_torch(tmp_path):
    command = [sys.executable, "-c", PLAYING]
    done = subprocess.run(command, capture_output=True, check=True, text=True, cwd=tmp_path)
    first_env, _, at_last = (line.split() for line in done.stdout.splitlines())
    assert not [name for name in first_env if name.startswith("logikato.games.logofix.rules")]
    barred = *TORCH, *WEB, "sqlite3", "logikato.play", "logikato.cli", "logikato.training"
    assert "logikato.engine" in at_last
    assert not [name for name in at_last if is_within(name, *barred)]
