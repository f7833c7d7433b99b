"""Dicts of arrays: batches of observations, and a policy's weights as our files hold them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import torch

Arrays = Any  # An array, or a dict of them, as a Gymnasium space describes.
Tensors = dict[str, np.ndarray]
_OUR_PREFIX = "network.weights."  # Our own policies keep all their weights there.


def join_arrays(join: Callable[[list[np.ndarray]], object], parts: list[Arrays]) -> Arrays:
    """Apply `join` to a list of arrays, or key by key to a list of dicts of arrays."""
    if isinstance(parts[0], Mapping):
        return {key: join_arrays(join, [part[key] for part in parts]) for key in parts[0]}
    return join(parts)


def short_name(name: str) -> str:
    """Return the name that our files use for the entry `name` of a policy's `state_dict`."""
    return name.removeprefix(_OUR_PREFIX)


def tensors_of(policy: torch.nn.Module) -> Tensors:
    """Return copies of the policy's weights."""
    state = policy.state_dict()
    return {short_name(name): tensor.cpu().numpy().copy() for name, tensor in state.items()}


def load_tensors(policy: torch.nn.Module, tensors: Tensors) -> None:
    """Set the policy's weights to `tensors`."""
    names = policy.state_dict()
    policy.load_state_dict({name: torch.tensor(tensors[short_name(name)]) for name in names})


def shapes_of(tensors: Mapping[str, np.ndarray | torch.Tensor]) -> dict[str, tuple[int, ...]]:
    """Return the shape of each tensor, by its short name."""
    return {short_name(name): tuple(tensor.shape) for name, tensor in tensors.items()}


def fits(tensors: Tensors, policy: torch.nn.Module) -> bool:
    """Return whether `tensors` are finite, and have the names and shapes of the policy's."""
    finite = all(np.isfinite(tensor).all() for tensor in tensors.values())
    return finite and shapes_of(tensors) == shapes_of(policy.state_dict())
