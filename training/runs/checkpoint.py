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

from ..self_play import Tensors
from ..tensors import fits, put_tensors, shapes_of, short_name, tensors_of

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
    def of(cls, policy: Any, progress: Progress, pool: list[Tensors]) -> Self:
        moments = {
            f"{short_name(name)}.{moment}": value.cpu().numpy().copy()
            for name, weight in policy.named_parameters()
            for moment, value in policy.optimizer.state.get(weight, {}).items()
            if isinstance(value, torch.Tensor)
        }
        return cls(progress.model_copy(deep=True), tensors_of(policy), moments, list(pool))

    @classmethod
    def read(cls, archive: zipfile.ZipFile, policy: Any) -> Self:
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
        if not _are_moments_of(moments, policy):
            raise ValueError("its optimizer is not that of this run's network")
        return cls(progress, weights, moments, pool)

    def put_into(self, model: Any) -> None:
        model.num_timesteps, model.updates = self.progress.steps, self.progress.updates
        put_tensors(model.policy, self.weights)
        optimizer = model.policy.optimizer
        names = {weight: short_name(name) for name, weight in model.policy.named_parameters()}
        weights = (weight for group in optimizer.param_groups for weight in group["params"])
        numbers = {names[weight]: number for number, weight in enumerate(weights)}
        state: dict[int, dict[str, torch.Tensor]] = {}
        for key, value in self.moments.items():
            name, _, moment = key.rpartition(".")
            state.setdefault(numbers[name], {})[moment] = torch.tensor(value, device="cpu")
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})  # finds their devices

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


def _are_moments_of(moments: Tensors, policy: Any) -> bool:
    """Each has its tensor's shape or is a number, and all tensors have the same ones."""
    shapes, kept = shapes_of(dict(policy.named_parameters())), [k.rpartition(".") for k in moments]
    whole = len({name for name, _, _ in kept}) * len({kind for _, _, kind in kept}) == len(kept)
    return whole and all(
        name in shapes and moments[f"{name}.{kind}"].shape in ((), shapes[name])
        for name, _, kind in kept
    )


def _from_torch_files(archive: zipfile.ZipFile, policy: Any) -> list[Tensors]:
    """Release 0.1.0 stored only torch's files. These are zips that number each tensor's raw bytes
    in order, so the pickle beside them, which holds just names and shapes, can be left alone."""
    shapes = {"policy": shapes_of(policy.network.weights)}
    shapes["policy.optimizer"] = {
        f"{name}.{moment}": () if moment == "step" else shape
        for name, shape in shapes["policy"].items()
        if policy.network.named or name not in ("context", "item")  # unused, so without a gradient
        for moment in _MOMENTS
    }
    found = []
    for member, wanted in shapes.items():
        with zipfile.ZipFile(io.BytesIO(archive.read(f"{member}.pth"))) as file:
            stored = {name.partition("/")[2]: file.read(name) for name in file.namelist()}
        count = sum(name.startswith("data/") for name in stored)
        arrays = [np.frombuffer(stored[f"data/{number}"], "<f4") for number in range(count)]
        pairs = zip(wanted.items(), arrays, strict=bool(arrays))  # none before the first update
        found.append({name: array.reshape(shape) for (name, shape), array in pairs})
    return found
