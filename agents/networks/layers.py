"""A stock multi-layer perceptron in NumPy, so that it plays without torch."""

from collections.abc import Callable, Mapping

import numpy as np

# By the names of torch's modules, with their default settings.
ACTIVATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "Tanh": np.tanh,
    "ReLU": lambda x: np.maximum(x, 0),
    "LeakyReLU": lambda x: np.maximum(x, 0.01 * x),
    "ELU": lambda x: np.maximum(x, 0) + np.expm1(np.minimum(x, 0)),
    "SiLU": lambda x: x * (1 + np.tanh(x / 2)) / 2,
}


def score_actions(
    weights: Mapping[str, np.ndarray],
    plan: Mapping[str, list[str]],
    arrays: Mapping[str, np.ndarray],
) -> np.ndarray:
    """Return a score for each legal action, for the `arrays` of a batch of observations.

    Args:
        weights: The perceptron's tensors. `input.shift`, `input.scale` and `input.limit`, if there
            are such, normalise the input.
        plan: Its `inputs` name the arrays that are joined, and its `steps` list what follows. A
            step is an activation, or the name of a linear layer's `.weight` and `.bias`.
        arrays: The inputs by name, with `action_mask` among them.
    """
    masks = arrays["action_mask"]
    inputs = [arrays[name].reshape(len(masks), -1) for name in plan["inputs"]]
    x = np.hstack(inputs, dtype=np.float32)
    if "input.scale" in weights:
        limit = weights["input.limit"]
        x = ((x - weights["input.shift"]) * weights["input.scale"]).clip(-limit, limit)
    for step in plan["steps"]:
        if step in ACTIVATIONS:
            x = ACTIVATIONS[step](x)
        else:
            x = x @ weights[f"{step}.weight"].T + weights[f"{step}.bias"]
    return x[masks != 0]
