"""A run folder: what was asked for, the checkpoint to resume from, and the weights."""

import contextlib
import importlib.metadata
import itertools
import json
import math
import platform
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from filelock import FileLock, Timeout
from PIL import Image
from pydantic import BaseModel, ConfigDict, PositiveFloat, PositiveInt, ValidationError

from ...agents.weight_files import WEIGHTS_FILE, Weights, read_weights, write_weights
from ...configs import Config, config_from_dict
from ...configs.yaml_text import read_mapping
from ...encoding import Game
from ...errors import LogikatoError, check_version, one_line
from ...files import is_unused, read_bytes, write_atomically
from ..self_play import same_tensors
from ..tensors import fits
from .checkpoint import Checkpoint, Progress
from .curve import curve_picture, mend_log

FORMAT_VERSION = 1
_MAX_BYTES = 16 << 20
_PACKAGES = ("logikato", "numpy", "numba", "torch", "stable-baselines3", "sb3-contrib", "gymnasium")


class Plan(BaseModel):
    """run.json. Training stops at whichever of `steps` and `minutes` comes first."""

    model_config = ConfigDict(validate_assignment=True)

    format_version: int = FORMAT_VERSION
    command: str
    seed: int
    steps: PositiveInt | None
    minutes: PositiveFloat | None
    config: dict[str, Any]
    versions: dict[str, str] = {}
    features: str | None = None  # the scoring policy's; release 0.1.0 did not say


class Trainee(NamedTuple):
    """A run's SB3 model, and what the header of its weights says about the network."""

    model: Any
    game: Game
    header: dict[str, Any]


class RunFolder:
    """Each save writes the checkpoint first. The other files follow from it and the plan."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.plan = self.path / "run.json"
        self.config = self.path / "config.yaml"
        self.checkpoint = self.path / "checkpoint.zip"
        self.weights = self.path / WEIGHTS_FILE
        self.progress = self.path / "progress.json"
        self.curve = self.path / "curve.png"
        self.logs = self.path / "tensorboard"

    def holds_a_run(self) -> bool:
        return any(file.exists() for file in (self.plan, self.checkpoint, self.weights))

    def holds_weights(self) -> bool:
        return self.checkpoint.exists() or self.weights.exists()

    def looks_whole(self) -> bool:
        """A quick look at each file, which needs no model."""
        return bool(
            self._own_plan()
            and self._read_progress()
            and _attempt(read_mapping, self.config, "config")
            and _attempt(_member, self.checkpoint, self.progress.name)
            and _attempt(read_weights, self.weights)
            and _attempt(_picture_size, self.curve)
            and self.logs.is_dir()
        )

    def lock(self) -> Any:
        """Held while training. The system releases it if the process is killed."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            return FileLock(self.path / ".lock").acquire(timeout=0)
        except Timeout:
            raise LogikatoError(f"another process is training in {self.path}") from None
        except OSError as error:
            raise LogikatoError(f"cannot use {self.path}: {error.strerror}") from None

    def require_unused(self) -> None:
        if self.path.is_dir() and not is_unused(self.path):
            raise LogikatoError(
                f"{self.path} is not empty, and a run is never overwritten; choose another --out, "
                "or go on with --resume"
            )

    def write_plan(self, plan: Plan) -> None:
        versions = {name: importlib.metadata.version(name) for name in _PACKAGES}
        plan.versions = versions | {"python": platform.python_version()}
        write_atomically(self.plan, plan.model_dump_json(indent=2) + "\n")
        if not self.config.exists():
            write_atomically(self.config, yaml.safe_dump(plan.config, sort_keys=False))

    def read_plan(self) -> tuple[Plan, Config]:
        """From run.json, or else from the checkpoint's copy."""
        if not self.holds_a_run():
            raise LogikatoError(f"there is no run to resume in {self.path}")
        if (plan := self._own_plan() or self._copied_plan()) is None:
            raise LogikatoError(
                f"{self.plan} is {state_of(self.plan)}, and {self.checkpoint.name} has no copy of "
                "it; restore it to resume this run"
            )
        try:
            return plan, config_from_dict(plan.config)
        except LogikatoError as error:
            raise LogikatoError(f"the config in {self.plan}: {error}") from None

    def load(self, trainee: Trainee, plan: Plan) -> Checkpoint:
        """The latest state of the run.

        It changes nothing, and refuses wherever going on would cost trained weights.
        """
        header = self._weights_header(trainee)  # before the checkpoint, which is then never older
        if not self.checkpoint.exists():
            return self._from_weights(trainee, header)
        try:
            with zipfile.ZipFile(self.checkpoint) as archive:
                checkpoint = Checkpoint.read(archive, trainee.model.policy)
        except Exception as error:  # zip, safetensors and pydantic have many ways to say so
            cure = f", or move it away to go on from {WEIGHTS_FILE}" if header else ""
            raise LogikatoError(
                f"the checkpoint {self.checkpoint} is damaged, or does not fit {self.plan.name} "
                f"({one_line(error, 100)}); restore it{cure}"
            ) from None
        copied = self._copied_plan() or plan
        if (copied.seed, copied.command) != (plan.seed, plan.command):
            raise LogikatoError(f"{self.checkpoint} and {self.plan.name} are from different runs")
        if header and header["steps"] > checkpoint.progress.steps:
            raise LogikatoError(
                f"{self.weights} has had {header['steps']:,} steps, but {self.checkpoint.name} "
                f"only {checkpoint.progress.steps:,}; move away the one not to go on from"
            )
        return checkpoint

    def save(self, trainee: Trainee, plan: Plan, checkpoint: Checkpoint, last: bool) -> None:
        """The model must be at `checkpoint`. Unless this is the `last` save, weights can wait."""
        self._write_checkpoint(trainee, plan, checkpoint)
        with contextlib.nullcontext() if last else _at_worst_a_warning():
            self._write_weights(trainee, plan, checkpoint)
        self._write_progress(checkpoint.progress)

    def draw(self, game: Game, progress: Progress) -> None:
        if progress.curve:
            with _at_worst_a_warning():
                write_atomically(self.curve, curve_picture(game, progress.curve))

    def mend(self, trainee: Trainee, plan: Plan, checkpoint: Checkpoint) -> None:
        """Bring every file in line with what `load` gave. One that differs is kept aside."""
        progress = checkpoint.progress
        for leftover in self.path.glob(".*.partial"):
            leftover.unlink()
        header = self._weights_header(trainee)
        current = header and same_tensors(read_weights(self.weights)[0], checkpoint.weights)
        # A kill in the middle of a save leaves the weights one save behind.
        behind = header and header["steps"] < progress.steps and header["seed"] == plan.seed
        sound = {
            self.plan: self._own_plan(),
            self.config: _attempt(read_mapping, self.config, "config") == plan.config,
            self.checkpoint: self.checkpoint.exists(),
            self.weights: current or behind,
            self.progress: self._read_progress(),
            self.curve: _attempt(_picture_size, self.curve),
            self.logs: self.logs.is_dir(),
        }
        unsound = [file for file in sound if not sound[file] and (progress.steps or file.exists())]
        notes = [f"{file.name} ({_set_aside_noting(file)})" for file in unsound]
        if not sound[self.plan] or not sound[self.config]:
            self.write_plan(plan)
        if not sound[self.checkpoint]:
            self._write_checkpoint(trainee, plan, checkpoint)
        if not current:
            self._write_weights(trainee, plan, checkpoint)
        if sound[self.progress] != progress:
            self._write_progress(progress)
        if sound[self.progress] != progress or not sound[self.curve]:
            self.draw(trainee.game, progress)
        mend_log(self.logs, progress.curve)
        if notes:
            anew = "; the optimizer and the pool start afresh" * (self.checkpoint in unsound)
            warnings.warn(f"mended in {self.path}: {', '.join(notes)}{anew}", stacklevel=2)

    def _own_plan(self) -> Plan | None:
        return _as_plan(read_if_whole(self.plan, FORMAT_VERSION))

    def _copied_plan(self) -> Plan | None:
        return _as_plan(_attempt(_member, self.checkpoint, self.plan.name))

    def _read_progress(self) -> Progress | None:
        content = _attempt(read_bytes, self.progress, "progress", _MAX_BYTES)
        return _attempt(Progress.model_validate_json, content)

    def _weights_header(self, trainee: Trainee) -> dict[str, Any] | None:
        """None if the weights are missing or damaged; an error if they are for other features."""
        header: dict[str, Any] = (_attempt(read_weights, self.weights) or ({}, {}))[1]
        if header and header["encoding"] != (own := trainee.header["encoding"]):
            raise LogikatoError(
                f"{self.weights} is for the encoding {header['encoding']}, but this run has {own}"
            )
        numbers = (header.get(key) for key in ("steps", "seed", "minutes", "cpu_minutes"))
        return header if all(isinstance(number, int | float) for number in numbers) else None

    def _from_weights(self, trainee: Trainee, header: dict[str, Any] | None) -> Checkpoint:
        stored, policy = self._read_progress(), trainee.model.policy
        if not self.weights.exists() and not (stored.steps if stored else self.progress.exists()):
            return Checkpoint.of(policy, Progress(), [])  # stopped before its first save
        if header is None or not fits(weights := read_weights(self.weights)[0], policy):
            raise LogikatoError(
                f"{self.checkpoint} is missing and {WEIGHTS_FILE} is {state_of(self.weights)}, so "
                "there is nothing to go on from; restore one of them"
            )
        steps = header["steps"]
        if stored is None or stored.steps != steps:
            curve = [point for point in stored.curve if point["steps"] <= steps] if stored else []
            options = trainee.game.config.training
            updates = math.ceil(steps / (options.envs * options.rollout))
            stored = Progress(steps=steps, updates=updates, curve=curve)
            stored.seconds, stored.cpu_seconds = 60 * header["minutes"], 60 * header["cpu_minutes"]
        return Checkpoint(stored, weights, {}, [])

    def _write_checkpoint(self, trainee: Trainee, plan: Plan, saved: Checkpoint) -> None:
        write_atomically(self.checkpoint, saved.zipped(trainee.model, plan.model_dump_json()))

    def _write_weights(self, trainee: Trainee, plan: Plan, saved: Checkpoint) -> None:
        header = trainee.header | {
            "command": plan.command,
            "seed": plan.seed,
            "steps": saved.progress.steps,
            "opponent": plan.config["training"]["opponent"],
            "minutes": round(saved.progress.seconds / 60, 2),
            "cpu_minutes": round(saved.progress.cpu_seconds / 60, 2),
        }
        write_weights(self.weights, Weights(saved.weights, header), trainee.game)

    def _write_progress(self, progress: Progress) -> None:
        with _at_worst_a_warning():
            write_atomically(self.progress, progress.model_dump_json(indent=1) + "\n")


def read_if_whole(path: Path, version: int) -> dict[str, Any] | None:
    """A JSON file of ours; None if it is missing or damaged, an error for a later format."""
    content = _attempt(json.loads, _attempt(read_bytes, path, "file", _MAX_BYTES))
    if not isinstance(content, dict) or "format_version" not in content:
        return None
    check_version(path, content["format_version"], version)
    return content


def state_of(unusable: Path) -> str:
    return "damaged" if unusable.exists() else "missing"


def set_aside(path: Path, label: str = "damaged") -> Path:
    """Rename to NAME.LABEL-n, with the first free n."""
    names = (path.with_name(f"{path.name}.{label}-{n}") for n in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))


def _set_aside_noting(path: Path) -> str:
    return f"damaged or edited; kept as {set_aside(path).name}" if path.exists() else "missing"


def _attempt(read: Any, *arguments: Any) -> Any:
    """None where a file is missing or damaged. Its reader may say so with any error."""
    with contextlib.suppress(Exception):
        return read(*arguments)
    return None


def _as_plan(content: Any) -> Plan | None:
    with contextlib.suppress(ValidationError):
        plan = Plan.model_validate(content)
        return plan if (plan.steps or plan.minutes) and "training" in plan.config else None
    return None


def _member(path: Path, name: str) -> Any:
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read(name))


def _picture_size(path: Path) -> tuple[int, int]:
    with Image.open(path) as picture:
        picture.verify()
        return picture.size


@contextlib.contextmanager
def _at_worst_a_warning() -> Iterator[None]:
    """Windows cannot replace a file that a viewer holds open, and that must not end a run."""
    try:
        yield
    except LogikatoError as error:
        warnings.warn(f"{error}; training goes on, and tries again later", stacklevel=3)
