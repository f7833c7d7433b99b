"""Imports point one way, shared code knows no game, and an installed copy lacks nothing."""

import ast
import functools
import graphlib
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
    *("language_models", "agents", "engine"),
    *("wrappers", "evaluation", "evaluation.benchmark", "training", "play", "play.study", "cli"),
]
GAMES = sorted(path.parent.name for path in ROOT.glob("games/*/__init__.py"))
TORCH = ("torch", "stable_baselines3", "sb3_contrib")
WEB = ("fastapi", "starlette", "uvicorn", "flask", "aiohttp", "tornado")
# They register the shipped games, or are the modules that PettingZoo users expect.
MAY_NAME_GAMES = {
    *("__init__.py", "ids.py", "envs/__init__.py"),
    *(f"envs/{game}_env.py" for game in ("logofix", "unikato")),
}
FOLDERS = [path.parent for path in ROOT.glob("*/__init__.py")]
FILES = sorted(
    path.relative_to(ROOT)
    for path in [*ROOT.glob("*.py"), *(file for folder in FOLDERS for file in folder.rglob("*"))]
    if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
)
MODULES = [path for path in FILES if path.suffix == ".py"]


def game_of(path):
    return next((game for game in GAMES if path.is_relative_to(f"games/{game}")), None)


def is_within(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def name_of(path):
    """A module's dotted name within the package; empty for the package itself."""
    return ".".join(path.with_suffix("").parts).removesuffix("__init__").rstrip(".")


PATHS = {name_of(path): path for path in MODULES}


def layer_of(path):
    """The position in `LAYERS`."""
    fitting = [layer for layer in LAYERS if not layer or is_within(name_of(path), layer)]
    return LAYERS.index(max(fitting, key=len))


@functools.cache
def imports_of(path):
    """The libraries and our files that a module imports, be it lazily or only for its types."""
    libraries, files = set(), set()
    for node in ast.walk(ast.parse((ROOT / path).read_bytes())):
        if isinstance(node, ast.Import):
            libraries.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            libraries.add(node.module)
        elif isinstance(node, ast.ImportFrom):
            package = path.parts[: len(path.parts) - node.level]
            module = ".".join([*package, *filter(None, [node.module])])
            for alias in node.names:
                files.add(PATHS.get(f"{module}.{alias.name}".lstrip("."), PATHS[module]))
    return libraries, files


def test_every_folder_is_a_layer_and_every_game_is_registered():
    assert {folder.name for folder in FOLDERS} <= set(LAYERS) <= set(PATHS)
    assert GAMES and set(GAMES) <= {spec.name for spec in game_specs()}


def test_no_files_import_each_other_in_a_circle():
    graph = {path: imports_of(path)[1] - {path} for path in MODULES}
    assert Path("errors.py") in graph[Path("configs/loading.py")]
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        pytest.fail(" imports ".join(map(str, reversed(error.args[1]))))


def test_shared_code_imports_only_earlier_layers_and_no_game():
    assert not [
        f"{path} imports {file}"
        for path in MODULES
        if not game_of(path) and path != Path("__init__.py")  # That one registers the games.
        for file in imports_of(path)[1]
        if game_of(file) or layer_of(file) > layer_of(path)
    ]


def test_a_game_imports_no_other_game():
    assert not [
        f"{path} imports {file}"
        for path in filter(game_of, MODULES)
        for file in imports_of(path)[1]
        if game_of(file) not in (None, game_of(path))
    ]


def test_only_training_and_later_layers_import_torch_and_only_servers_a_web_framework():
    offences = []
    for path in MODULES:
        barred = ["logikato"]  # An absolute import would escape the checks above.
        if layer_of(path) < LAYERS.index("training"):
            barred += TORCH
        if layer_of(path) < LAYERS.index("play"):
            barred += WEB
        offences += [(path, name) for name in imports_of(path)[0] if is_within(name, *barred)]
    assert not offences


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
print(*sys.modules)
for config in sys.argv[1:]:
    env = logikato.make(config)
    env.reset()
    env.step(logikato.make_agent("greedy", env).act(env.last()[0]))
    gymnasium.make_vec(logikato.env_id(config), 2).reset()
    print(*sys.modules)
"""


def test_playing_loads_no_other_game_no_server_code_and_no_torch(tmp_path):
    command = [sys.executable, "-c", PLAYING, "unikato", "logofix"]
    done = subprocess.run(command, capture_output=True, check=True, text=True, cwd=tmp_path)
    imported, after_unikato, after_both = (set(line.split()) for line in done.stdout.splitlines())
    assert not imported & {"numba", "pydantic"}

    def of_logofix(names):
        return {name for name in names if is_within(name, "logikato.games.logofix")}

    assert of_logofix(after_unikato) == of_logofix(imported) < of_logofix(after_both)
    barred = *TORCH, *WEB, "sqlite3", "logikato.play", "logikato.cli", "logikato.training"
    assert not [name for name in after_both if is_within(name, *barred)]
