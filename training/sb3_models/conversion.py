"""From a torch policy to weights that play without torch, wherever its network allows."""

import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.save_util import json_to_data
from stable_baselines3.common.torch_layers import CombinedExtractor, FlattenExtractor
from stable_baselines3.dqn.policies import DQNPolicy
from torch import nn

from ...agents import make_agent
from ...agents.learned import LearnedAgent
from ...agents.lookup import name_and_settings
from ...agents.networks.layers import ACTIVATIONS
from ...agents.stored import LAYERS, RELATIONAL, SCORING, TORCH, EncodedAgent
from ...agents.weight_files import Weights, read_weights, weights_file, write_weights
from ...configs import Config, ConfigLike, load_config
from ...encoding import Game, load_game
from ...envs.spaces import tag
from ...errors import LogikatoError
from ...files import is_file, require_free, user_path
from ...ids import PACKED
from ...importing import name_of_class
from ..policy import ActionScoringPolicy
from ..relational import RelationalPolicy
from ..runs.design import MLP, POLICIES
from ..tensors import tensors_of
from .agents import PolicyAgent
from .inputs import Form, Inputs


def convert(
    source: Any, out: str | Path, config: ConfigLike | None = None, *, overwrite: bool = False
) -> None:
    """Write an SB3 model, its `.zip` or a run as a weights file that plays without torch.

    `config` is by default the one that it was trained on.
    """
    if Path(out).suffix != ".safetensors":
        raise LogikatoError(f"the name of a weights file ends in .safetensors, unlike {out}")
    require_free(Path(out), overwrite)
    game = load_game(config or trained_config(source))
    weights = weights_of(source, game)
    if weights.header.get("network") == TORCH:
        raise LogikatoError(
            f"{source!s:.200} needs torch to play. These convert: the scoring and relational "
            "policies, and SB3's own perceptrons for PPO, A2C and DQN, without a custom extractor"
        )
    write_weights(out, weights, game)


def weights_of(source: Any, game: Game) -> Weights:
    """Those of anything that `make_agent` takes, if it is one network on the env's observations."""
    agent = make_agent(source, game)
    if isinstance(source, str | Path):
        path = user_path(name_and_settings(str(source))[0])
        file = weights_file(path)
        if file.suffix == ".safetensors" and is_file(file):
            return read_weights(file)
    if isinstance(agent, LearnedAgent):
        return Weights(agent.network._asdict(), {"encoding": agent.features.encoding})
    if isinstance(agent, EncodedAgent):
        return agent.weights
    if not isinstance(agent, PolicyAgent):
        raise LogikatoError(f"{source!s:.200} is no trained network, so it has no weights")
    if agent.inputs.need_memory:
        raise LogikatoError(f"{source!s:.200} needs its wrapper or frames, which are no weights")
    return stored_form(agent.policy, agent.inputs)


def trained_config(source: Any) -> Config:
    space = getattr(source, "observation_space", None)
    if isinstance(source, str | Path):
        path = user_path(name_and_settings(str(source))[0])
        if is_file(path / "config.yaml"):
            return load_config(path / "config.yaml")
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                data = archive.read("data").decode() if "data" in archive.namelist() else "{}"
            space = json_to_data(data, {"policy_class": None}).get("observation_space")
        elif not path.exists():
            raise LogikatoError(f"there is no model or run {path}; for an agent, give --config")
    if (options := tag(space, "config") if space else None) is None:
        raise LogikatoError(f"{source!s:.200} does not say what it was trained on; give --config")
    return load_game(options).config


def stored_form(policy: Any, inputs: Inputs) -> Weights:
    """The header says how to play them, and its `design` how to make the policy again."""
    tensors, encoding = tensors_of(policy), getattr(inputs.encoding, "name", PACKED)
    if type(policy) is ActionScoringPolicy:
        return Weights(tensors, {"network": SCORING, "encoding": policy.features.encoding})
    name = next((name for name, kind in POLICIES.items() if type(policy) is kind), None)
    design: dict[str, Any] = {"policy": name or name_of_class(type(policy)), "encoding": encoding}
    header: dict[str, Any] = {"network": TORCH, "encoding": encoding, "design": design}
    if type(policy) is RelationalPolicy:
        design["policy_kwargs"] = {"width": policy.width, "layers": policy.layers}
        return Weights(tensors, header | {"network": RELATIONAL})
    if (found := _perceptron(policy)) is None or (read := _reading(found[0], inputs)) is None:
        return Weights(tensors, header)
    names = {module: name for name, module in policy.named_modules()}
    steps = [names[each] if type(each) is nn.Linear else type(each).__name__ for each in found[1]]
    if type(policy).__module__ == MaskableActorCriticPolicy.__module__:
        activation = name_of_class(policy.activation_fn)
        design["policy"] = MLP
        design["policy_kwargs"] = {"net_arch": policy.net_arch, "activation_fn": activation}
    layers = {"inputs": read[0], "steps": steps}
    return Weights(tensors | read[1], header | {"network": LAYERS, "layers": layers})


def _perceptron(policy: Any) -> tuple[Any, list[Any]] | None:
    """The extractor and the layers from there to the actions' scores, if that is all it does."""
    for kind in type(policy).__mro__:
        is_sb3 = kind.__module__.startswith(("stable_baselines3.", "sb3_contrib.common.maskable."))
        if is_sb3:
            break
        if any(callable(each) and name != "__init__" for name, each in vars(kind).items()):
            return None
    if isinstance(policy, DQNPolicy):
        extractor, layers = policy.q_net.features_extractor, list(policy.q_net.q_net)
    elif isinstance(policy, ActorCriticPolicy | MaskableActorCriticPolicy):
        if not type(policy.mlp_extractor).__module__.startswith("stable_baselines3."):
            return None
        extractor = policy.pi_features_extractor
        layers = [*policy.mlp_extractor.policy_net, policy.action_net]
    else:
        return None
    known = {nn.Linear, *(getattr(nn, name) for name in ACTIVATIONS)}
    plain = isinstance(policy.action_space, spaces.Discrete) and set(map(type, layers)) <= known
    return (extractor, layers) if plain else None


def _reading(extractor: Any, inputs: Inputs) -> tuple[list[str], dict[str, np.ndarray]] | None:
    """The arrays that make the input, and the tensors that normalise it; None if it does more."""
    space, layout = inputs.space, inputs.game.layout
    if not isinstance(inputs.shown, Form):
        return None
    scale: Any = np.ones(spaces.flatdim(space))
    if type(extractor) is CombinedExtractor:
        names = list(extractor.extractors)
        if any(type(each) is not nn.Flatten for each in extractor.extractors.values()):
            return None
    elif type(extractor) is not FlattenExtractor:
        return None
    elif inputs.encoding is None and len(scale) > layout.size:  # FlatObservation
        names = ["observation", "action_mask"]
        scale[: layout.size] /= layout.scale
    else:
        names = ["observation"]
    shift, limit, statistics = 0 * scale, np.finfo(np.float32).max, inputs.statistics
    if statistics is not None and statistics.norm_obs:
        if isinstance(moments := statistics.obs_rms, dict):
            return None
        shift, limit = moments.mean / scale, statistics.clip_obs
        scale = scale / np.sqrt(moments.var + statistics.epsilon)
    elif (scale == 1).all():
        return names, {}
    given = {"input.shift": shift, "input.scale": scale, "input.limit": [limit]}
    return names, {key: np.array(each, np.float32) for key, each in given.items()}
