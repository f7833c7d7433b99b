"""A stock multi-layer perceptron in NumPy, so that it plays without torch."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

# By the names of torch's modules, with their default settings.
ACTIVATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "Tanh": np.tanh,
    "ReLU": lambda x: np.maximum(x, 0),
    "LeakyReLU": lambda x: np.maximum(x, 0.01 * x),
    "ELU": lambda x: np.maximum(x, 0) + np.expm1(np.minimum(x, 0)),
    "SiLU": lambda x: x * (1 + np.tanh(x / 2)) / 2,
}


class Layers:
    """`plan["inputs"]` names the arrays that are joined, and `plan["steps"]` what follows.

    A step is an activation, or the name of a linear layer's `.weight` and `.bias`. The tensors
    `input.shift`, `input.scale` and `input.limit`, if there, normalise the input.
    """

    def __init__(self, tensors: Mapping[str, np.ndarray], plan: Mapping[str, Any]) -> None:
        self._tensors, self._inputs, self._steps = tensors, plan["inputs"], plan["steps"]

    def __call__(self, arrays: Mapping[str, np.ndarray]) -> np.ndarray:
        """A score per action, for a batch of observations."""
        tensors, count = self._tensors, len(arrays["action_mask"])
        x = np.hstack([arrays[name].reshape(count, -1) for name in self._inputs], dtype=np.float32)
        if "input.scale" in tensors:
            limit = tensors["input.limit"]
            x = ((x - tensors["input.shift"]) * tensors["input.scale"]).clip(-limit, limit)
        for step in self._steps:
            if step in ACTIVATIONS:
                x = ACTIVATIONS[step](x)
            else:
                x = x @ tensors[f"{step}.weight"].T + tensors[f"{step}.bias"]
        return x
