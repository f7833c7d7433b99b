"""What the files of the agents in a benchmark say about them."""

import collections
import hashlib
import importlib.machinery
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...agents.lookup import name_and_settings
from ...agents.weight_files import WEIGHTS_FILE
from ...configs.yaml_text import MAX_BYTES
from ...errors import LogikatoError
from ...files import is_file, read_bytes, user_path


def fingerprint(agent: Any) -> str:
    """A hash of the agent's weights, model or module, to notice a change; empty if it has none."""
    file = _file_of(str(agent)) if isinstance(agent, str | Path) else None
    if file is None:
        return ""
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()[:16]


def runs_of_one_method(names: Sequence[str]) -> list[list[str]]:
    """The groups of run folders that were trained alike, but for their seeds."""
    groups: dict[str, dict[int, str]] = collections.defaultdict(dict)
    for name in names:
        try:
            plan = json.loads(read_bytes(user_path(name) / "run.json", "run", MAX_BYTES))
            method = json.dumps([plan[key] for key in ("config", "steps", "minutes")])
            groups[method].setdefault(plan["seed"], name)
        except (LogikatoError, ValueError, KeyError, TypeError, RecursionError):
            continue  # not a run folder
    return [list(group.values()) for group in groups.values() if len(group) > 1]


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
