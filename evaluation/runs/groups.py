"""Grouping runs into methods. A method is the runs that were trained alike, with several seeds."""

import collections
import glob
import os
import re
from collections.abc import Iterable, Sequence

from ...errors import LogikatoError
from ...files import is_folder, user_path
from .folder import SET_ASIDE, run_at, runs_under


def runs_of_one_method(names: Sequence[str]) -> list[list[str]]:
    """Return the groups of run folders among `names` that differ only in their seeds."""
    by_recipe: dict[str, dict[int, str]] = collections.defaultdict(dict)
    for name in names:
        plan = run_at(name)
        if plan:
            by_recipe[plan.recipe].setdefault(plan.seed, name)
    return [list(by_seed.values()) for by_seed in by_recipe.values() if len(by_seed) > 1]


def named_groups(groups: Iterable[list[str]]) -> dict[str, list[str]]:
    """Name each group of paths by what its paths begin with, or else by the first of them."""
    named: dict[str, list[str]] = {}
    for paths in groups:
        prefix = os.path.commonprefix(paths)  # noqa: RUF071
        name = prefix.removesuffix("/seed-") if prefix.endswith("/seed-") else f"{prefix}*"
        if len(paths) == 1:
            name = paths[0]
        elif not prefix or name in named:
            name = f"{paths[0]} and more"
        named[name] = paths
    return named


def parse_methods(flags: Iterable[str]) -> dict[str, list[str]]:
    """Return each method's members, from flags of the form `NAME=A,B,...`.

    A member is an agent, a file, a pattern of paths, or a folder that holds runs.
    """
    methods: dict[str, list[str]] = {}
    for flag in flags:
        name, _, listed = (part.strip() for part in flag.partition("="))
        if not name or not listed:
            raise LogikatoError(f"give a method as NAME=RUN,RUN,...; got {flag!r:.200}")
        members = [member for entry in _split(listed) for member in _expand(entry.strip())]
        methods[name] = list(dict.fromkeys([*methods.get(name, []), *members]))
    return methods


def _split(listed: str) -> list[str]:
    """Split at commas, except before `option=`, where the comma is part of an agent's name."""
    if is_folder(user_path(listed)):
        return [listed]
    return re.split(r",(?!\s*[A-Za-z_]+=)", listed)


def _expand(entry: str) -> list[str]:
    paths = [entry]
    is_pattern = re.search(r"[*?[]", entry) and not os.path.lexists(user_path(entry))
    if is_pattern:
        matches = glob.glob(str(user_path(entry)))  # noqa: PTH207
        paths = sorted(path for path in matches if not SET_ASIDE.search(path))
        if not paths:
            raise LogikatoError(f"no file or folder matches {entry}")
    return [run for path in paths for run in runs_under(path) or [path]]
