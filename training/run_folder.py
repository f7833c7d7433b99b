"""A run folder: what was asked for, the checkpoint to resume from, and the weights."""

import importlib.metadata
import io
import platform
import zipfile
from pathlib import Path
from typing import Any

import safetensors.numpy
import torch
import yaml
from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from ..agents.weight_files import WEIGHTS_FILE, load_network, save_weights
from ..configs import Config, config_from_dict
from ..configs.yaml_text import MAX_BYTES
from ..errors import LogikatoError
from ..files import is_unused, read_json, write_atomically
from .self_play import Tensors

FORMAT_VERSION = 1
_PACKAGES = ("logikato", "numpy", "numba", "torch", "stable-baselines3", "sb3-contrib", "gymnasium")


class Plan(BaseModel):
    """run.json. Training stops at whichever of `steps` and `minutes` comes first."""

    format_version: int = FORMAT_VERSION
    command: str
    seed: int
    steps: int | None
    minutes: float | None
    config: dict[str, Any]
    versions: dict[str, str] = {}


class Progress(BaseModel):
    """How far a run has come. `curve` holds steps, minutes and a score per opponent."""

    steps: int = 0
    updates: int = 0
    seconds: float = 0
    cpu_seconds: float = 0
    curve: list[dict[str, Any]] = []


class RunFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.checkpoint = self.path / "checkpoint.zip"
        self.weights = self.path / WEIGHTS_FILE
        self._plan = self.path / "run.json"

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
        write_atomically(self._plan, plan.model_dump_json(indent=2) + "\n")
        write_atomically(self.path / "config.yaml", yaml.safe_dump(plan.config, sort_keys=False))

    def read_plan(self) -> tuple[Plan, Config]:
        if not self._plan.is_file():
            raise LogikatoError(f"there is no run to resume in {self.path}")
        try:
            plan = Plan.model_validate(read_json(self._plan, "run", MAX_BYTES, FORMAT_VERSION))
        except ValidationError:
            raise LogikatoError(f"run {self._plan} is damaged") from None
        return plan, config_from_dict(plan.config)

    def save(self, model: Any, plan: Plan, progress: Progress, pool: list[Tensors]) -> None:
        """All that resuming needs goes into one file, so its parts can never disagree."""
        content = io.BytesIO()
        model.save(content, exclude=["_last_obs", "ep_info_buffer", "ep_success_buffer"])
        with zipfile.ZipFile(content, "a") as archive:
            archive.writestr("progress.json", progress.model_dump_json())
            for index, tensors in enumerate(pool):
                archive.writestr(f"pool/{index:03}.safetensors", safetensors.numpy.save(tensors))
        write_atomically(self.checkpoint, content.getvalue())
        header = {
            "command": plan.command,
            "seed": plan.seed,
            "steps": progress.steps,
            "opponent": plan.config["training"]["opponent"],
            "minutes": round(progress.seconds / 60, 2),
            "cpu_minutes": round(progress.cpu_seconds / 60, 2),
        }
        save_weights(self.weights, model.policy.network.tensors(), model.policy.features, **header)
        write_atomically(self.path / "progress.json", progress.model_dump_json(indent=1) + "\n")

    def load(self, model: Any) -> tuple[Progress, list[Tensors]]:
        """Put the checkpoint into `model`, without running the pickles in it."""
        if not self.checkpoint.exists():
            return Progress(), []
        try:
            with zipfile.ZipFile(self.checkpoint) as archive:
                for name, part in (
                    ("policy", model.policy),
                    ("policy.optimizer", model.policy.optimizer),
                ):
                    saved = io.BytesIO(archive.read(f"{name}.pth"))
                    part.load_state_dict(torch.load(saved, "cpu", weights_only=True))
                names = sorted(name for name in archive.namelist() if name.startswith("pool/"))
                pool = [safetensors.numpy.load(archive.read(name)) for name in names]
                return Progress.model_validate_json(archive.read("progress.json")), pool
        except (zipfile.BadZipFile, KeyError, RuntimeError, ValueError) as error:
            if self.weights.exists():  # their header tells if the features are the cause
                load_network(self.weights, model.policy.features, warn=False)
            raise LogikatoError(f"the checkpoint {self.checkpoint} is damaged ({error})") from None
