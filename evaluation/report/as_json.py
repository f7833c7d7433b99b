"""A command's result as JSON."""

import json
from typing import Any

import numpy as np

from ..statistics import Between, Estimate


def json_ready(result: object) -> Any:
    """Return `result` in JSON's own types.

    An `Estimate` becomes a dict of mean, low and high. If it has no interval, "no_interval" says
    why. A key whose figure is `Between` two bounds gets the neighbour `KEY_bounds`.
    """
    if isinstance(result, Estimate):
        return json_ready(result.as_dict())
    if isinstance(result, dict):
        ready = {key: json_ready(value) for key, value in result.items()}
        for key, value in result.items():
            if isinstance(value, Between):
                ready[key] = float(value)
                ready[f"{key}_bounds"] = list(value.bounds)
        return ready
    if isinstance(result, list | tuple):
        return [json_ready(value) for value in result]
    return result.tolist() if isinstance(result, np.generic | np.ndarray) else result


def json_text(result: object) -> str:
    """Return `result` as the text of a JSON file."""
    return json.dumps(json_ready(result), indent=2) + "\n"
