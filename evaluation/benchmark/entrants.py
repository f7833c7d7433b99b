"""Making sure that a benchmark goes on with the agents that it began with."""

import hashlib
import importlib.machinery
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...agents.entries import pin_generations
from ...agents.lookup import name_and_settings, roster
from ...agents.weight_files import WEIGHTS_FILE
from ...encoding import Game
from ...files import is_file, user_path


def as_first_meant(
    agents: Mapping[str, Any], game: Game, generations: Mapping[str, int]
) -> dict[str, Any]:
    """Names such as `baseline` in these `generations`, also in options; without one, the first."""
    return {
        name: pin_generations(each, roster(game), generations) if isinstance(each, str) else each
        for name, each in agents.items()
    }


def fingerprint(agent: Any) -> str:
    """A hash of the agent's weights, model or module, to notice a change; empty if it has none."""
    file = _file_of(str(agent)) if isinstance(agent, str | Path) else None
    if file is None:
        return ""
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()[:16]


def _file_of(name: str) -> Path | None:
    name, _ = name_and_settings(name)
    for file in (user_path(name) / WEIGHTS_FILE, user_path(name)):
        if file.suffix in (".safetensors", ".zip") and is_file(file):
            return file
    module, colon, _ = name.partition(":")
    # Found without importing it: only the guard's process runs an agent's code.
    folders, origin = [*sys.path, str(Path.cwd())], None
    for part in module.split(".") if colon else ():
        spec = importlib.machinery.PathFinder.find_spec(part, folders)
        if spec is None:
            return None
        folders, origin = [str(Path(folder) / part) for folder in folders], spec.origin
    return Path(origin) if origin and Path(origin).is_file() else None
