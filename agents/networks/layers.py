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
    """A perceptron with these `tensors`.

    `plan["inputs"]` names the arrays that are joined, and `plan["steps"]` lists what follows. A
    step is an activation, or the name of a linear layer's `.weight` and `.bias`. The tensors
    `input.shift`, `input.scale` and `input.limit`, if there are such, normalise the input.
    """

    def __init__(self, tensors: Mapping[str, np.ndarray], plan: Mapping[str, Any]) -> None:
        self._tensors = tensors
        self._inputs = plan["inputs"]
        self._steps = plan["steps"]

    def __call__(self, arrays: Mapping[str, np.ndarray]) -> np.ndarray:
        """Return a score for each action, for the `arrays` of a batch of observations."""
        tensors = self._tensors
        count = len(arrays["action_mask"])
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
