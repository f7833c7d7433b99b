"""A sweep's folder: the plan that it is kept for, and the results."""

import contextlib
import warnings
from pathlib import Path
from typing import Any

from ...configs import Config, config_from_dict
from ...errors import LogikatoError
from ...evaluation.report.tidy import tidy_csv
from ...evaluation.runs.folder import read_if_whole, state_of
from ...evaluation.statistics import json_text
from ...files import is_unused, write_atomically
from ..runs.folder import set_aside
from .same_run import goes_on_with
from .scores import sweep_rows

FORMAT_VERSION = 1
_PLAN, _RESULTS = "sweep.json", "results.json"
_KEYS = {"config", "grid", "seeds", "steps", "minutes", "deals"}


def as_begun(folder: Path, asked: Config) -> Config:
    """The folder's own config, if that is what `asked` meant when the sweep began."""
    saved = _config_of(_saved_plan(folder))
    return saved if saved and goes_on_with(saved, asked) else asked


def claim(folder: Path, plan: dict[str, Any], will_train: bool) -> None:
    """Raise unless the folder is new, or holds this very plan."""
    file = folder / _PLAN
    if saved := _saved_plan(folder):
        config = _config_of(saved)  # this adds the options that are newer than the folder
        read = saved | ({"config": config.model_dump(mode="json")} if config else {})
        if changed := [key for key in plan if repr(read.get(key)) != repr(plan[key])]:
            raise LogikatoError(
                f"{folder} holds a sweep that differs in its {', '.join(changed)}, and is never "
                "overwritten; choose another --out"
            )
        if will_train and saved["config"] != read["config"]:
            message = f"an earlier release began {folder}; its other runs get today's trainer"
            warnings.warn(message, stacklevel=2)
    elif not is_unused(folder):
        raise LogikatoError(
            f"{folder} is not an empty folder, and its {file.name} is {state_of(file)}; choose "
            "another --out, or restore that file"
        )
    if not _plan_in(file):
        if file.exists():
            set_aside(file)
        write_atomically(file, json_text(plan))


def saved_results(folder: Path, plan: dict[str, Any], ranking: dict[str, Any]) -> dict[str, Any]:
    result = plan | {"folder": str(folder)} | ranking
    write_atomically(folder / "results.csv", tidy_csv(sweep_rows(result)))
    write_atomically(folder / _RESULTS, json_text(result))
    return result


def _saved_plan(folder: Path) -> dict[str, Any]:
    """The results repeat the plan, and stand in for one that is missing or damaged."""
    return _plan_in(folder / _PLAN) or _plan_in(folder / _RESULTS)


def _plan_in(file: Path) -> dict[str, Any]:
    saved = read_if_whole(file, FORMAT_VERSION) or {}
    return saved if saved.keys() >= _KEYS else {}


def _config_of(plan: dict[str, Any]) -> Config | None:
    """None for a sweep of several configs, which lists their names."""
    with contextlib.suppress(LogikatoError, TypeError):
        return config_from_dict(plan["config"]) if isinstance(plan.get("config"), dict) else None
    return None
