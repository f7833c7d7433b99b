"""The option `init`: starting from the weights of another agent."""

import warnings
from typing import Any

import numpy as np

from ...agents.stored import SCORING
from ...agents.weight_files import Weights
from ...configs import Config, load_config
from ...encoding import load_game
from ...errors import LogikatoError
from ..policy import ActionScoringPolicy
from ..sb3_models.conversion import weights_of
from ..tensors import fits, put_tensors, tensors_of
from .design import USUAL_WIDTH


def initial_weights(config: Config) -> Weights:
    with warnings.catch_warnings():  # other rules are the point of a curriculum
        warnings.filterwarnings("ignore", message=".*trained on other rules")
        return weights_of(config.training.init, load_game(config))


def with_design_of_init(config: Config) -> Config:
    """The options that are not set become those of the network that training starts from."""
    options = config.training
    if options.init is None:
        return config
    tensors, header = initial_weights(config)
    design = header.get("design") or {"policy": SCORING, "width": len(tensors["in_bias"])}
    if options.policy not in (None, design["policy"]):
        return config  # such as a subclass; the shapes decide
    has_own_size = options.width != USUAL_WIDTH or options.policy_kwargs
    left_out = {"width", "policy_kwargs"} if has_own_size else set()
    left_out |= {"encoding"} if options.encoding else set()
    return load_config(config, training={k: v for k, v in design.items() if k not in left_out})


def start_from_init(policy: Any, config: Config) -> None:
    tensors = initial_weights(config).tensors
    if isinstance(policy, ActionScoringPolicy):
        tensors = grown(tensors, tensors_of(policy))
    if not fits(tensors, policy):
        raise LogikatoError(
            f"the network of init={config.training.init} is not the one to train; leave out "
            "policy, policy_kwargs, encoding and width, which then follow it"
        )
    put_tensors(policy, tensors)


def grown(old: dict[str, np.ndarray], fresh: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """A scoring network with more features or units, which plays as `old` does at first."""
    if old.keys() != fresh.keys() or any(
        np.greater(old[name].shape, fresh[name].shape).any() for name in old
    ):
        return old
    for name, weight in old.items():
        if weight.ndim == 1:
            fresh[name][:] = 0
        else:
            fresh[name][:, : weight.shape[1]] = 0  # nothing new reaches an old unit
        fresh[name][tuple(map(slice, weight.shape))] = weight
    return fresh
