"""The option `init`: starting from the weights of another agent."""

import warnings

import numpy as np
from stable_baselines3.common.policies import BasePolicy

from ...agents.weight_files import SCORING, Weights
from ...configs import Config, load_config
from ...encoding import load_game
from ...errors import LogikatoError
from ..policy import ActionScoringPolicy
from ..sb3_models.conversion import weights_of
from ..tensors import Tensors, fits, load_tensors, tensors_of
from .design import USUAL_WIDTH


def with_settled_design(config: Config) -> Config:
    """Return the config with the options of its network as they will take effect.

    Options that are at their defaults are taken from the network that training starts from.
    """
    options = config.training
    if options.init is None:
        return config
    tensors, header = _initial_weights(config)
    design = header.get("design") or {"policy": SCORING, "width": len(tensors["in_bias"])}
    if options.policy not in (None, design["policy"]):
        return config  # It may be a subclass, so the shapes of the weights will decide.
    already_set = set()
    if options.width != USUAL_WIDTH or options.policy_kwargs:
        already_set |= {"width", "policy_kwargs"}
    if options.encoding:
        already_set.add("encoding")
    return load_config(config, training={key: design[key] for key in design.keys() - already_set})


def start_from_init(policy: BasePolicy, config: Config) -> None:
    """Give `policy` the weights that the config's option `init` names."""
    tensors = _initial_weights(config).tensors
    if isinstance(policy, ActionScoringPolicy):
        tensors = grown(tensors, tensors_of(policy))
    if not fits(tensors, policy):
        raise LogikatoError(
            f"the network of init={config.training.init} is not the one to train; leave out "
            "policy, policy_kwargs, encoding and width, which then follow it"
        )
    load_tensors(policy, tensors)


def grown(old: Tensors, fresh: Tensors) -> Tensors:
    """Copy the scoring network `old` into a `fresh` one with more inputs or units, and return that.

    At first it plays just as `old` does. If `old` does not fit into it, `old` is returned.
    """
    if old.keys() != fresh.keys():
        return old
    if any(np.greater(old[name].shape, fresh[name].shape).any() for name in old):
        return old
    for name, weight in old.items():
        if weight.ndim == 1:
            fresh[name][:] = 0
        else:
            fresh[name][:, : weight.shape[1]] = 0  # Nothing new reaches an old unit.
        fresh[name][tuple(map(slice, weight.shape))] = weight
    return fresh


def _initial_weights(config: Config) -> Weights:
    with warnings.catch_warnings():  # Other rules are the point of a curriculum.
        warnings.filterwarnings("ignore", message=".*trained on other rules")
        return weights_of(str(config.training.init), load_game(config))
