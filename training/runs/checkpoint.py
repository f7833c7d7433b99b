"""A run between two updates, in memory and as checkpoint.zip.

The file is SB3's zip with members of our own added. Resuming reads no pickle, not even with
`torch.load(weights_only=True)`, which could run code before torch 2.10.
"""

import io
import json
import zipfile
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import safetensors.numpy
import torch
from pydantic import TypeAdapter
from stable_baselines3.common.policies import BasePolicy

from ...agents.league import Standing
from ...evaluation.runs.folder import Plan, Progress
from ..ppo import COPY, EarlierPolicy, SelfPlayPPO
from ..tensors import Tensors, fits, load_tensors, shapes_of, short_name, tensors_of

_NOT_PICKLED = ("_last_obs", "ep_info_buffer", "ep_success_buffer", "earlier_policies")
_ADAM_MOMENTS = ("step", "exp_avg", "exp_avg_sq")  # In the order in which torch stores them.


class Checkpoint(NamedTuple):
    """The state of a run. It shares nothing that further training would change.

    `moments` are the optimizer's, named `TENSOR.MOMENT`. `pool` has the earlier policies.
    """

    progress: Progress
    weights: Tensors
    moments: Tensors
    pool: Sequence[EarlierPolicy]

    @classmethod
    def of(cls, model: SelfPlayPPO, progress: Progress) -> Self:
        """Return a copy of the model's present state."""
        policy = model.policy
        moments = {
            f"{short_name(name)}.{moment}": value.cpu().numpy().copy()
            for name, weight in policy.named_parameters()
            for moment, value in policy.optimizer.state.get(weight, {}).items()
            if isinstance(value, torch.Tensor)
        }
        return cls(
            progress.model_copy(deep=True), tensors_of(policy), moments, model.earlier_policies
        )

    @classmethod
    def read(cls, archive: zipfile.ZipFile, policy: BasePolicy) -> Self:
        """Return the checkpoint in `archive`, which must fit `policy`. Damage raises any error."""
        broken_member = archive.testzip()
        if broken_member:
            raise ValueError(f"bad checksum in {broken_member}")
        tensors = {
            name.removesuffix(".safetensors"): safetensors.numpy.load(archive.read(name))
            for name in sorted(archive.namelist())
            if name.endswith(".safetensors")
        }
        if "policy" not in tensors:
            tensors |= _tensors_of_first_release(archive, policy)
        pool_weights = [tensors[name] for name in tensors if name.startswith("pool/")]
        if not all(fits(weights, policy) for weights in (tensors["policy"], *pool_weights)):
            raise ValueError("its tensors are not those of this run's network")
        if not _are_moments_of(tensors["optimizer"], policy):
            raise ValueError("its optimizer is not that of this run's network")
        progress = Progress.model_validate_json(archive.read("progress.json"))
        return cls(
            progress, tensors["policy"], tensors["optimizer"], _read_pool(archive, pool_weights)
        )

    def restore(self, model: SelfPlayPPO) -> None:
        """Put `model` into this state."""
        model.num_timesteps = self.progress.steps
        model.updates = self.progress.updates
        model.earlier_policies = self.pool
        load_tensors(model.policy, self.weights)
        # An optimizer's `state_dict` numbers the weights in the order of its groups.
        optimizer = model.policy.optimizer
        names = {weight: short_name(name) for name, weight in model.policy.named_parameters()}
        in_order = [names[weight] for group in optimizer.param_groups for weight in group["params"]]
        state: dict[int, dict[str, torch.Tensor]] = {}
        for key, value in self.moments.items():
            name, _, moment = key.rpartition(".")
            state.setdefault(in_order.index(name), {})[moment] = torch.tensor(value)
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})

    def zipped(self, model: SelfPlayPPO, plan: Plan) -> bytes:
        """Return the file, which also has a copy of the plan. `model` must be in this state."""
        content = io.BytesIO()
        model.save(content, exclude=_NOT_PICKLED)
        members = {"policy": self.weights, "optimizer": self.moments}
        for number, earlier in enumerate(self.pool):
            members[f"pool/{number:03}"] = earlier["weights"]
        standings = {earlier["name"]: earlier["standing"] for earlier in self.pool}
        with zipfile.ZipFile(content, "a") as archive:
            archive.writestr("run.json", plan.model_dump_json())
            archive.writestr("progress.json", self.progress.model_dump_json())
            archive.writestr("pool.json", json.dumps(standings))
            for name, tensors in members.items():
                archive.writestr(f"{name}.safetensors", safetensors.numpy.save(tensors))
        return content.getvalue()


def _read_pool(archive: zipfile.ZipFile, pool_weights: list[Tensors]) -> list[EarlierPolicy]:
    if "pool.json" in archive.namelist():
        standings = TypeAdapter(dict[str, Standing]).validate_json(archive.read("pool.json"))
    else:  # Before release 0.3.0, a pool had no names and kept no scores.
        standings = {f"{COPY} {number}": Standing() for number in range(len(pool_weights))}
    return [
        {"name": name, "weights": weights, "standing": list(standings[name])}
        for name, weights in zip(standings, pool_weights, strict=True)
    ]


def _are_moments_of(moments: Tensors, policy: BasePolicy) -> bool:
    """Each moment has its tensor's shape or is a number, and all tensors have the same moments."""
    shapes = shapes_of(dict(policy.named_parameters()))
    names = set()
    kinds = set()
    for key, moment in moments.items():
        name, _, kind = key.rpartition(".")
        if name not in shapes or moment.shape not in ((), shapes[name]):
            return False
        names.add(name)
        kinds.add(kind)
    return len(moments) == len(names) * len(kinds)


def _tensors_of_first_release(archive: zipfile.ZipFile, policy: BasePolicy) -> dict[str, Tensors]:
    """Release 0.1.0 stored only torch's own files, and had only the scoring policy."""
    shapes = shapes_of(policy.state_dict())
    moment_shapes = {
        f"{name}.{moment}": () if moment == "step" else shape
        for name, shape in shapes.items()
        if all(shape)  # An empty embedding never gets a gradient.
        for moment in _ADAM_MOMENTS
    }
    return {
        "policy": _read_raw(archive.read("policy.pth"), shapes),
        "optimizer": _read_raw(archive.read("policy.optimizer.pth"), moment_shapes),
    }


def _read_raw(content: bytes, shapes: dict[str, tuple[int, ...]]) -> Tensors:
    """Read a file of `torch.save` without its pickle, which holds just the names and shapes.

    The file is a zip that has each tensor's raw bytes, numbered in the order of `shapes`.
    """
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = [name for name in archive.namelist() if "/data/" in name]
        names.sort(key=lambda name: int(name.rpartition("/")[2]))
        arrays = [np.frombuffer(archive.read(name), "<f4") for name in names]
    if not arrays:  # An optimizer has no moments before its first update.
        return {}
    return {name: array.reshape(shapes[name]) for name, array in zip(shapes, arrays, strict=True)}
