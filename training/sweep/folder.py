"""A sweep's folder: the plan that it was begun with, and the results."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from ...configs import Config, config_from_dict, config_names, load_config
from ...errors import LogikatoError
from ...evaluation.pinning.pins import Pins, require_same_plan
from ...evaluation.report.as_json import json_text
from ...evaluation.report.tidy import tidy_csv, tidy_rows
from ...evaluation.runs.folder import read_if_whole, state_of
from ...files import is_unused, renew_outputs, set_aside, write_atomically
from ..runs.warm_start import with_settled_design
from .report import sweep_report

FORMAT_VERSION = 1
# Training options that a shipped config has changed since release 0.1.0, with their values then.
_FORMER_DEFAULTS = {"epochs": 2, "pool_share": 0.3, "opening_share": 0.3}


class Plan(BaseModel):
    """The content of sweep.json: all that the results depend on.

    `config` has all options of the one config, or the names of several. Each of those then has
    a folder and a plan of its own, with the `pins` of each setting, by the name of its folder.
    """

    format_version: int = FORMAT_VERSION
    config: dict[str, Any] | list[str]
    grid: dict[str, list[Any]]
    seeds: int
    steps: int | None
    minutes: float | None
    deals: int
    pins: dict[str, Pins] = {}

    def loaded_config(self) -> Config | None:
        """Return the one config, with the options that are newer than the plan filled in."""
        try:
            return config_from_dict(self.config) if isinstance(self.config, dict) else None
        except LogikatoError:
            return None


class SweepFolder:
    """The files of the sweep in the folder `path`, which need not exist yet."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._plan_file = path / "sweep.json"
        self._json_file = path / "results.json"

    def _saved_plan(self) -> Plan | None:
        """The results repeat the plan, so they stand in if that is missing or damaged."""
        return _read_plan(self._plan_file) or _read_plan(self._json_file)

    def config_as_begun(self, asked: Config) -> Config:
        """Return the folder's own config if that is what `asked` meant when the sweep began."""
        plan = self._saved_plan()
        saved = plan and plan.loaded_config()
        return saved if saved and _meant_the_same(saved, asked) else asked

    def earlier_pins(self, setting: str) -> Pins:
        """Return the pins with which the runs in the folder `setting` were begun."""
        plan = self._saved_plan()
        return plan.pins.get(setting, {}) if plan else {}

    def begin(self, plan: Plan) -> bool:
        """Take the folder for `plan`, or raise if it holds anything else.

        Returns whether an earlier release, which had other options, began the sweep.
        """
        saved = self._saved_plan()
        if saved:
            config = saved.loaded_config()
            filled_in = {"config": config.model_dump(mode="json")} if config else {}
            wanted = plan.model_dump(exclude={"pins"})
            require_same_plan(self.path, "sweep", dict(saved) | filled_in, wanted)
        elif not is_unused(self.path):
            raise LogikatoError(
                f"{self.path} is not an empty folder, and its sweep.json is "
                f"{state_of(self._plan_file)}; choose another --out, or restore that file"
            )
        in_file = _read_plan(self._plan_file)
        if not in_file and self._plan_file.exists():
            set_aside(self._plan_file)
        if not in_file or in_file.pins != plan.pins:
            pinned = dict(in_file or plan) | {"pins": plan.pins}
            write_atomically(self._plan_file, json_text(pinned))
        return saved is not None and saved.config != plan.config

    def save_results(self, plan: Plan, ranking: Mapping[str, Any]) -> dict[str, Any]:
        """Write results.json and results.csv, and return the content of the former."""
        result = {**plan.model_dump(exclude={"pins"}), "folder": str(self.path), **ranking}
        contents: dict[Path, bytes | str] = {
            self.path / "results.csv": tidy_csv(tidy_rows(sweep_report(result))),
            self._json_file: json_text(result),
        }
        renew_outputs(contents, "sweep")
        return result


def _read_plan(file: Path) -> Plan | None:
    try:
        return Plan.model_validate(read_if_whole(file, FORMAT_VERSION))
    except ValidationError:
        return None


def _meant_the_same(saved: Config, asked: Config) -> bool:
    """A default that has changed since the sweep began is no difference."""
    if saved in (asked, with_settled_design(asked)):
        return True
    if saved.name not in config_names():
        return False
    defaults = load_config(saved.name).training
    former = {
        key: value
        for key, value in _FORMER_DEFAULTS.items()
        if getattr(saved.training, key) == value
        and getattr(asked.training, key) == getattr(defaults, key)
    }
    return saved == load_config(asked, training=former)
