"""A run between two updates, in memory and as checkpoint.zip.

The file is SB3's zip with members of our own added. Resuming reads no pickle, not even with
`torch.load(weights_only=True)`, which could run code before torch 2.10.
"""

import io
import zipfile
from typing import Any, NamedTuple, Self

import numpy as np
import safetensors.numpy
import torch
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from .policy import ActionScoringPolicy
from .self_play import Tensors

_MOMENTS = ("step", "exp_avg", "exp_avg_sq")  # what Adam keeps for each tensor, in its order


class CurvePoint(TypedDict):
    steps: int
    minutes: float
    scores: dict[str, list[Any]]  # per opponent: the mean and its interval


class Progress(BaseModel):
    """How far a run has come. `already_done`: `resume` found the budget spent."""

    steps: int = 0
    updates: int = 0
    seconds: float = 0
    cpu_seconds: float = 0
    curve: list[CurvePoint] = []
    already_done: bool = Field(False, exclude=True)


class Checkpoint(NamedTuple):
    """Shares nothing that training changes. `moments` are the optimizer's, as `TENSOR.MOMENT`."""

    progress: Progress
    weights: Tensors
    moments: Tensors
    pool: list[Tensors]

    @classmethod
    def of(cls, policy: ActionScoringPolicy, progress: Progress, pool: list[Tensors]) -> Self:
        moments = {
            f"{name}.{moment}": value.numpy().copy()
            for name, weight in policy.network.weights.items()
            for moment, value in policy.optimizer.state.get(weight, {}).items()
        }
        return cls(progress.model_copy(deep=True), policy.network.tensors(), moments, list(pool))

    @classmethod
    def read(cls, archive: zipfile.ZipFile, policy: ActionScoringPolicy) -> Self:
        """`policy` gives the shapes. A damaged archive may raise anything."""
        if (broken := archive.testzip()) is not None:
            raise ValueError(f"bad checksum in {broken}")
        names = archive.namelist()

        def tensors(member: str) -> Tensors:
            return safetensors.numpy.load(archive.read(member))

        if "policy.safetensors" in names:
            weights, moments = tensors("policy.safetensors"), tensors("optimizer.safetensors")
        else:
            weights, moments = _from_torch_files(archive, policy)
        pool = [tensors(name) for name in sorted(names) if name.startswith("pool/")]
        progress = Progress.model_validate_json(archive.read("progress.json"))
        if not all(fits(each, policy) for each in (weights, *pool)):
            raise ValueError("its tensors are not those of this run's network")
        if moments and _shapes(moments) != _moment_shapes(policy):
            raise ValueError("its optimizer is not that of this run's network")
        return cls(progress, weights, moments, pool)

    def put_into(self, model: Any) -> None:
        model.num_timesteps, state = self.progress.steps, model.policy.optimizer.state
        state.clear()
        for name, weight in model.policy.network.weights.items():
            weight.data.copy_(torch.tensor(self.weights[name]))
            if f"{name}.step" in self.moments:
                state[weight] = {m: torch.tensor(self.moments[f"{name}.{m}"]) for m in _MOMENTS}

    def zipped(self, model: Any, plan: str) -> bytes:
        """The file, which also keeps a copy of run.json. `model` must be at this checkpoint."""
        content = io.BytesIO()
        model.save(content, exclude=["_last_obs", "ep_info_buffer", "ep_success_buffer"])
        members = {"policy": self.weights, "optimizer": self.moments}
        members |= {f"pool/{index:03}": tensors for index, tensors in enumerate(self.pool)}
        with zipfile.ZipFile(content, "a") as archive:
            archive.writestr("run.json", plan)
            archive.writestr("progress.json", self.progress.model_dump_json())
            for name, tensors in members.items():
                archive.writestr(f"{name}.safetensors", safetensors.numpy.save(tensors))
        return content.getvalue()


def fits(tensors: Tensors, policy: ActionScoringPolicy) -> bool:
    finite = all(np.isfinite(tensor).all() for tensor in tensors.values())
    return finite and _shapes(tensors) == _shapes(policy.network.weights)


def _shapes(tensors: Any) -> dict[str, tuple[int, ...]]:
    return {name: tuple(tensor.shape) for name, tensor in tensors.items()}


def _moment_shapes(policy: ActionScoringPolicy) -> dict[str, tuple[int, ...]]:
    network = policy.network
    return {
        f"{name}.{moment}": () if moment == "step" else shape
        for name, shape in _shapes(network.weights).items()
        if network.named or name not in ("context", "item")  # unused, so without a gradient
        for moment in _MOMENTS
    }


def _from_torch_files(archive: zipfile.ZipFile, policy: ActionScoringPolicy) -> list[Tensors]:
    """Release 0.1.0 stored only torch's files. These are zips that number each tensor's raw bytes
    in order, so the pickle beside them, which holds just names and shapes, can be left alone."""
    shapes = {"policy": _shapes(policy.network.weights), "policy.optimizer": _moment_shapes(policy)}
    found = []
    for member, wanted in shapes.items():
        with zipfile.ZipFile(io.BytesIO(archive.read(f"{member}.pth"))) as file:
            stored = {name.partition("/")[2]: file.read(name) for name in file.namelist()}
        count = sum(name.startswith("data/") for name in stored)
        arrays = [np.frombuffer(stored[f"data/{number}"], "<f4") for number in range(count)]
        pairs = zip(wanted.items(), arrays, strict=bool(arrays))  # none before the first update
        found.append({name: array.reshape(shape) for (name, shape), array in pairs})
    return found
