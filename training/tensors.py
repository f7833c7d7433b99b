"""A policy's weights as NumPy arrays, under the names that our files use."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch

_OWN = "network.weights."  # where our own policies keep theirs


def short_name(name: str) -> str:
    return name.removeprefix(_OWN)


def tensors_of(policy: Any) -> dict[str, np.ndarray]:
    """Copies."""
    state = policy.state_dict().items()
    return {short_name(name): tensor.cpu().numpy().copy() for name, tensor in state}


def put_tensors(policy: Any, tensors: Mapping[str, np.ndarray]) -> None:
    names = policy.state_dict()
    policy.load_state_dict({n: torch.tensor(tensors[short_name(n)], device="cpu") for n in names})


def shapes_of(tensors: Any) -> dict[str, tuple[int, ...]]:
    return {short_name(name): tuple(tensor.shape) for name, tensor in tensors.items()}


def fits(tensors: Mapping[str, np.ndarray], policy: Any) -> bool:
    finite = all(np.isfinite(tensor).all() for tensor in tensors.values())
    return finite and shapes_of(tensors) == shapes_of(policy.state_dict())
