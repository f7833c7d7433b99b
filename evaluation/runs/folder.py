"""Reading the run folders that `logikato train` writes."""

import contextlib
import hashlib
import json
import re
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar

from pydantic import BaseModel, Field, PositiveFloat, PositiveInt, model_validator
from typing_extensions import TypedDict

from ...agents.weight_files import WEIGHTS_FILE
from ...configs import Config, config_from_dict
from ...errors import LogikatoError, check_version
from ...files import is_file, is_folder, read_json, user_path
from ...validation import read_json_as

FORMAT_VERSION = 1
MAX_BYTES = 16 << 20
# How a file or folder is renamed when a fresh one takes its place.
SET_ASIDE = re.compile(r"\.(cut-off|damaged)-\d+$")
_DEEPEST_RUN = 4  # A sweep of several configs keeps its runs three folders down.

Content = TypeVar("Content")
Score = tuple[float, float | None, float | None]  # A mean, and the ends of its interval.


class Plan(BaseModel):
    """What a run was asked to do: the content of run.json.

    Training stops at whichever of `steps` and `minutes` comes first. `features` names the inputs
    of the scoring policy; runs of release 0.1.0 do not state them. `pins` are those of the rules
    and the opponents, which releases before 0.3.0 did not store.
    """

    format_version: int = FORMAT_VERSION
    command: str = ""
    seed: int
    steps: PositiveInt | None
    minutes: PositiveFloat | None
    config: dict[str, Any]
    versions: dict[str, str] = {}
    features: str | None = None
    pins: dict[str, str] = {}

    @model_validator(mode="after")
    def _has_a_budget(self) -> Self:
        if self.steps is None and self.minutes is None:
            raise ValueError("a run needs steps or minutes")
        return self

    @property
    def config_name(self) -> str:
        """The name of the config that the run trains on."""
        return str(self.config.get("name"))

    @property
    def recipe(self) -> str:
        """A name that is equal for runs which were trained alike, but for their seeds."""
        options = self.config.get("training", {})
        # Neither the way of measuring the curve nor the usual clock makes another method.
        training = {"clock": "wall"}
        training |= {key: options[key] for key in options if not key.startswith("curve_")}
        asked = [self.config | {"training": training}, self.steps, self.minutes]
        digest = hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()
        return f"{options.get('policy') or 'scoring'}-{digest[:8]}"


class CurvePoint(TypedDict):
    """A point of a learning curve. `scores` has an entry for each opponent."""

    steps: int
    minutes: float
    scores: dict[str, Score]


class Progress(BaseModel):
    """How far a run has come: the content of progress.json, and the result of `train`.

    Attributes:
        steps: The moves that the learner has made.
        updates: The rollouts that it has learned from.
        seconds: The training time, without the time spent on the curve.
        cpu_seconds: The same in CPU time, summed over all threads.
        curve: The learning curve so far.
        already_done: Whether `resume` found the budget spent, and so did nothing.
    """

    steps: int = 0
    updates: int = 0
    seconds: float = 0
    cpu_seconds: float = 0
    curve: list[CurvePoint] = []
    already_done: bool = Field(False, exclude=True)


class RunFolder:
    """The files of the run in the folder `path`."""

    def __init__(self, path: str | Path) -> None:
        self.path = user_path(path)
        self.plan = self.path / "run.json"
        self.config = self.path / "config.yaml"
        self.checkpoint = self.path / "checkpoint.zip"
        self.weights = self.path / WEIGHTS_FILE
        self.progress = self.path / "progress.json"
        self.curve = self.path / "curve.csv"
        self.picture = self.path / "curve.png"
        self.tensorboard = self.path / "tensorboard"

    def holds_a_run(self) -> bool:
        """Return whether any of a run's main files is here."""
        return any(map(is_file, (self.plan, self.checkpoint, self.weights)))

    def read_plan(self) -> Plan:
        """Return the plan in run.json, or else the checkpoint's copy of it."""
        if not self.holds_a_run():
            raise LogikatoError(f"there is no run in {self.path}")
        plan = self.plan_in_file() or self.plan_in_checkpoint()
        if plan is None:
            raise LogikatoError(
                f"{self.plan} is {state_of(self.plan)}, and {self.checkpoint.name} has no copy of "
                "it; restore it"
            )
        return plan

    def read_config(self) -> Config:
        """Return the config that the run trains on, with its training options."""
        options = self.read_plan().config
        try:
            return config_from_dict(options)
        except LogikatoError as error:
            raise LogikatoError(f"the config in {self.plan}: {error}") from None

    def read_progress(self) -> Progress:
        """Return the content of progress.json."""
        return read_json_as(Progress, self.progress, "the progress", MAX_BYTES)

    def plan_in_file(self) -> Plan | None:
        """Return the plan in run.json, or None if that is missing or damaged."""
        return try_reading(Plan.model_validate, read_if_whole(self.plan, FORMAT_VERSION))

    def plan_in_checkpoint(self) -> Plan | None:
        """Return the checkpoint's copy of the plan, or None if it has none that can be read."""
        content = try_reading(lambda: zipfile.Path(self.checkpoint, self.plan.name).read_bytes())
        return try_reading(Plan.model_validate_json, content)


def run_at(folder: str) -> Plan | None:
    """Return the plan of the run in `folder`, or None if that is not a run folder."""
    return try_reading(lambda: RunFolder(folder).read_plan())


def runs_under(folder: str, depth: int = _DEEPEST_RUN) -> list[str]:
    """Return `folder` if it holds a run, and otherwise the runs up to `depth` folders below it."""
    run = RunFolder(folder)
    if is_file(run.plan):
        return [folder]
    if depth == 0 or not is_folder(run.path):
        return []
    children = [child for child in sorted(run.path.glob("*/")) if not SET_ASIDE.search(child.name)]
    return [found for child in children for found in runs_under(str(child), depth - 1)]


def read_if_whole(path: Path, version: int) -> dict[str, Any] | None:
    """Return one of our JSON files, or None if it is missing or damaged.

    A format other than `version` is an error, since such a file must not be taken for damaged.
    """
    content = try_reading(read_json, path, "file", MAX_BYTES)
    if content is not None:
        check_version(path, content.get("format_version", version), version)
    return content


def try_reading(read: Callable[..., Content], *arguments: object) -> Content | None:
    """Return `read(*arguments)`, or None if it fails. Readers report damage with any error."""
    with contextlib.suppress(Exception):
        return read(*arguments)
    return None


def state_of(unusable: Path) -> str:
    """Say why a file cannot be used."""
    return "damaged" if unusable.exists() else "missing"
