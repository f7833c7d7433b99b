"""Run folders as their run.json describes them, and the methods that they make up."""

import collections
import glob
import json
import os
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..configs.yaml_text import MAX_BYTES
from ..errors import LogikatoError
from ..files import is_file, is_folder, read_bytes, user_path

_DEEPEST = 4  # a sweep of several configs keeps its runs three folders down
_SET_ASIDE = re.compile(r"\.(cut-off|damaged)-\d+$")


class Run(NamedTuple):
    config: dict[str, Any]
    seed: int
    recipe: str  # equal for runs that differ only in their seed

    @property
    def config_name(self) -> str:
        return str(self.config.get("name"))


def run_at(folder: str) -> Run | None:
    """None for anything but a run folder."""
    try:
        plan = json.loads(read_bytes(user_path(folder) / "run.json", "run", MAX_BYTES))
        recipe = json.dumps([plan[key] for key in ("config", "steps", "minutes")])
        return Run(dict(plan["config"]), int(plan["seed"]), recipe)
    except (LogikatoError, ValueError, KeyError, TypeError, RecursionError):
        return None


def runs_under(folder: str, depth: int = _DEEPEST) -> list[str]:
    """The folder, if it is a run's; otherwise the run folders inside it, such as a sweep's."""
    path = user_path(folder)
    if is_file(path / "run.json"):
        return [folder]
    inside = sorted(path.glob("*/")) if depth and is_folder(path) else []
    kept = (each for each in inside if not _SET_ASIDE.search(each.name))
    return [run for each in kept for run in runs_under(str(each), depth - 1)]


def runs_of_one_method(names: Sequence[str]) -> list[list[str]]:
    """The groups of run folders that were trained alike, but for their seeds."""
    groups: dict[str, dict[int, str]] = collections.defaultdict(dict)
    for name in names:
        if run := run_at(name):
            groups[run.recipe].setdefault(run.seed, name)
    return [list(group.values()) for group in groups.values() if len(group) > 1]


def named_groups(groups: Iterable[list[str]]) -> dict[str, list[str]]:
    """Each by what the names of its members begin with."""
    named: dict[str, list[str]] = {}
    for group in groups:
        start = os.path.commonprefix(group)  # noqa: RUF071
        name = start.removesuffix("/seed-") if start.endswith("/seed-") else f"{start}*"
        is_unclear = len(group) == 1 or name in named or not start
        named[group[0] + " and more" * (len(group) > 1) if is_unclear else name] = group
    return named


def parse_methods(words: Iterable[str]) -> dict[str, list[str]]:
    """From `NAME=A,B,...`, where each is an agent, a pattern of paths, or a folder of runs."""
    methods: dict[str, list[str]] = {}
    for word in words:
        name, _, listed = (part.strip() for part in word.partition("="))
        if not name or not listed:
            raise LogikatoError(f"give a method as NAME=RUN,RUN,...; got {word!r:.200}")
        members = [member for each in _split(listed) for member in _expanded(each.strip())]
        methods[name] = list(dict.fromkeys([*methods.get(name, []), *members]))
    return methods


def _split(listed: str) -> list[str]:
    """A comma before `option=` is part of an agent's name."""
    return [listed] if is_folder(user_path(listed)) else re.split(r",(?!\s*[A-Za-z_]+=)", listed)


def _expanded(member: str) -> list[str]:
    paths = [member]
    if re.search(r"[*?[]", member) and not os.path.lexists(user_path(member)):
        found = glob.glob(str(user_path(member)))  # noqa: PTH207
        if not (paths := sorted(path for path in found if not _SET_ASIDE.search(path))):
            raise LogikatoError(f"no file or folder matches {member}")
    return [run for path in paths for run in runs_under(path) or [path]]
