"""Every module of the release fa486a8 still imports, with those of its names that still exist."""

import ast
import importlib
import json
import pickle
from pathlib import Path

import logikato
import pytest
from logikato.errors import MissingExtraError
from logikato.moved import MOVED

SAMPLE = Path(__file__).parent / "data" / "modules-fa486a8.json"
# Gone, although something else has that name today.
NAMESAKES = {
    "encoding.feature_batches:describe_all",
    "play.study_extras:report_parts",
    "play.study_extras:move_columns",
    "configs.logofix:MODEL",
    "configs.unikato:MODEL",
    "training.self_play:Opponents",
}


def defined_names(root):
    """The public names that each module of the package defines."""
    folders = [root, *(each.parent for each in root.glob("[!.]*/**/__init__.py"))]
    found = {}
    for path in sorted(path for folder in folders for path in folder.glob("*.py")):
        parts = path.relative_to(root).with_suffix("").parts
        if parts[0] in ("build", "examples", "__init__") or parts[-1] == "__main__":
            continue
        names = []
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                names.append(node.name)
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                for target in getattr(node, "targets", None) or [node.target]:
                    used = (each for each in ast.walk(target) if isinstance(each, ast.Name))
                    names += [each.id for each in used if isinstance(each.ctx, ast.Store)]
        found[".".join(parts).removesuffix(".__init__")] = [n for n in names if n[0] != "_"]
    return found


def load(path):
    """None if the module needs an extra that is not installed."""
    try:
        return importlib.import_module(f"logikato.{path}")
    except MissingExtraError:
        return None
    except ModuleNotFoundError as error:
        if error.name in ("pyspiel", "open_spiel"):
            return None
        raise


def test_released_modules_import_with_the_names_that_still_exist():
    released = {path: names.split() for path, names in json.loads(SAMPLE.read_text()).items()}
    stayed = {(MOVED.get(path, path), name) for path, names in released.items() for name in names}
    today = defined_names(Path(logikato.__file__).parent)
    arrived = {n: path for path, names in today.items() for n in names if (path, n) not in stayed}
    lacking_a_row = {
        f"{path}:{name}": f"{arrived[name]}:{name}"
        for path, names in released.items()
        if (module := load(path))
        for name in names
        if not hasattr(module, name) and name in arrived and f"{path}:{name}" not in NAMESAKES
    }
    assert len(released) > 150
    assert not lacking_a_row, f"MOVED lacks these rows: {json.dumps(lacking_a_row, indent=4)}"


def test_each_row_leads_from_the_release_to_the_same_object():
    released = json.loads(SAMPLE.read_text())
    for old, new in MOVED.items():
        (path, _, name), (new_path, _, new_name) = old.partition(":"), new.partition(":")
        assert not name or name in released[path].split(), old
        module, home = load(path), load(new_path)
        assert path in released and (name or module is home), old
        assert not name or getattr(module, name) is getattr(home, new_name), old


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("play.table", "Table", "LiveGame"),
        ("play.opponents", "Chair", "SeatedAgent"),
        ("play.study_schedule", "Schedule", "Schedule"),
    ],
)
def test_a_star_import_and_an_old_pickle_find_an_old_name(path, old, new):
    names = {}
    exec(f"from logikato.{path} import *", names)
    assert names[old].__name__ == new
    assert pickle.loads(f"clogikato.{path}\n{old}\n.".encode()) is names[old]


def test_what_never_existed_is_still_missing():
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("logikato.play.tabel")
    assert not hasattr(load("play.table"), "Tabel")
