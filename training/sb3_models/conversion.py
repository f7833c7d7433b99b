"""From a torch policy to weights that play without torch, wherever its network allows."""

from pathlib import Path
from typing import Any, cast

import numpy as np
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import (
    MaskableActorCriticPolicy,
    MaskableMultiInputActorCriticPolicy,
)
from stable_baselines3.common.policies import ActorCriticPolicy, BasePolicy
from stable_baselines3.common.torch_layers import CombinedExtractor, FlattenExtractor, MlpExtractor
from stable_baselines3.dqn.policies import DQNPolicy
from torch import nn

from ...agents import Agent, AgentLike, make_agent
from ...agents.learned import LearnedAgent
from ...agents.lookup import path_of
from ...agents.networks.layers import ACTIVATIONS
from ...agents.networks.scoring import MAX_WIDTH
from ...agents.weight_files import (
    LAYERS,
    RELATIONAL,
    SCORING,
    TORCH,
    Weights,
    read_weights,
    weights_file,
    write_weights,
)
from ...configs import ConfigLike
from ...encoding import Game, load_game
from ...envs.spaces import tag
from ...errors import LogikatoError
from ...evaluation.runs import RunFolder
from ...files import require_free
from ...ids import PACKED
from ...importing import name_of_class
from ..policy import ActionScoringPolicy
from ..relational import RelationalPolicy
from ..tensors import Tensors, tensors_of
from .agents import PolicyAgent, RememberingAgent
from .archives import read_model_data
from .inputs import ModelInputs
from .loading import refusing

MLP = "mlp"
_SB3_PACKAGES = ("stable_baselines3.", "sb3_contrib.common.maskable.")


def convert(
    source: AgentLike, out: str | Path, config: ConfigLike | None = None, *, overwrite: bool = False
) -> None:
    """Write a trained model as a weights file, which plays without torch and holds no pickle.

    That works for `scoring`, `relational`, and SB3's own perceptrons for PPO, A2C and DQN.

    Args:
        source: An SB3 model, its `.zip`, or a run folder.
        out: The file to write; its name ends in `.safetensors`.
        config: The config that the weights are for; by default the one that they were trained on.
        overwrite: Whether `out` may exist already.

    Raises:
        LogikatoError: If the network needs torch or a wrapper to play.
    """
    if Path(out).suffix != ".safetensors":
        raise LogikatoError(f"the name of a weights file ends in .safetensors, unlike {out}")
    require_free(out, overwrite)
    game = load_game(config) if config else _trained_game(source)
    weights = weights_of(source, game)
    if weights.network == TORCH:
        raise LogikatoError(
            f"{source!s:.200} needs torch to play. These convert: the scoring and relational "
            "policies, and SB3's own perceptrons for PPO, A2C and DQN, without a custom extractor"
        )
    write_weights(out, weights, game)


def weights_of(source: AgentLike, game: Game) -> Weights:
    """Return the weights of `source`, which must be one network on the observations of `game`."""
    agent = make_agent(source, game)
    if isinstance(agent, LearnedAgent):
        return agent.weights
    if not isinstance(agent, PolicyAgent):
        raise LogikatoError(f"{source!s:.200} is no trained network, so it has no weights")
    path = path_of(source)
    if path and path.suffix != ".zip":  # Only the file's header says how to make this policy.
        return read_weights(weights_file(path))
    if agent.inputs.needs_memory:
        raise LogikatoError(f"{source!s:.200} needs its wrapper or frames, which are no weights")
    return weights_of_policy(agent.policy, agent.inputs)


def weights_of_policy(policy: BasePolicy, inputs: ModelInputs) -> Weights:
    """Return the weights of a policy that is shown `inputs`.

    The header's `network` says how to play them, and its `design` how to make the policy again.
    """
    tensors = tensors_of(policy)
    if type(policy) is ActionScoringPolicy:
        return Weights(tensors, {"network": SCORING, "encoding": policy.features.encoding})
    encoding = inputs.encoding.name if inputs.encoding else PACKED
    design: dict[str, Any] = {"policy": name_of_class(type(policy)), "encoding": encoding}
    header: dict[str, Any] = {"network": TORCH, "encoding": encoding, "design": design}
    if type(policy) is RelationalPolicy:
        design["policy"] = RELATIONAL
        design["policy_kwargs"] = {"width": policy.width, "layers": policy.layers}
        return Weights(tensors, header | {"network": RELATIONAL})

    extractor, layers = _perceptron(policy)
    input_names = _input_names(extractor, inputs)
    normalizes_by_key = isinstance(getattr(inputs.statistics, "obs_rms", None), dict)
    if not input_names or normalizes_by_key:
        return Weights(tensors, header)
    if type(policy) in (MaskableActorCriticPolicy, MaskableMultiInputActorCriticPolicy):
        design["policy"] = MLP
        activation = name_of_class(cast(type, policy.activation_fn))
        design["policy_kwargs"] = {"net_arch": policy.net_arch, "activation_fn": activation}
    names = {module: name for name, module in policy.named_modules()}
    steps = [names[layer] if type(layer) is nn.Linear else type(layer).__name__ for layer in layers]
    header |= {"network": LAYERS, "layers": {"inputs": input_names, "steps": steps}}
    return Weights(tensors | _input_scaling(inputs), header)


def without_torch(agent: PolicyAgent) -> Agent:
    """Return a faster agent with the policy's present weights, or `agent` if it needs torch."""
    weights = weights_of_policy(agent.policy, agent.inputs)
    is_too_wide = weights.network == SCORING and not runs_compiled(agent.policy)
    if weights.network == TORCH or is_too_wide or isinstance(agent, RememberingAgent):
        return agent
    return LearnedAgent(agent.game, 0, weights, agent.deterministic)


def at_its_fastest(agent: PolicyAgent) -> AgentLike:
    """Return what `make_agent` turns into `without_torch(agent)`, with the weights of that time."""
    if isinstance(agent, RememberingAgent):
        return agent  # An object is copied for each seat, which a factory's result is not.
    return lambda config, seed: without_torch(agent)


def runs_compiled(policy: BasePolicy) -> bool:
    """Return whether this is a scoring policy that the compiled network can run."""
    return type(policy) is ActionScoringPolicy and policy.width <= MAX_WIDTH


def _trained_game(source: AgentLike) -> Game:
    path = path_of(source)
    if path and RunFolder(path).holds_a_run():
        return load_game(RunFolder(path).read_config())
    if path is None and isinstance(source, str | Path):
        raise LogikatoError(f"there is no model or run {source}; for an agent, give --config")
    space = getattr(source, "observation_space", None)
    if path and path.suffix == ".zip":
        with refusing(f"the model {path}"):
            space = read_model_data(path)["observation_space"]
    options = space and tag(space, "config")
    if not options:
        raise LogikatoError(f"{source!s:.200} does not say what it was trained on; give --config")
    return load_game(options)


def _perceptron(policy: Any) -> tuple[nn.Module | None, list[nn.Module]]:
    """Return the extractor, and the layers from there to the actions' scores.

    The extractor is None for a policy that does more than run plain layers.
    """
    for base in type(policy).__mro__:
        if base.__module__.startswith(_SB3_PACKAGES):
            break
        if any(callable(value) and name != "__init__" for name, value in vars(base).items()):
            return None, []  # A user's subclass has methods of its own.
    extractor, layers = None, []
    if isinstance(policy, DQNPolicy):
        extractor = policy.q_net.features_extractor
        layers = list(policy.q_net.q_net)
    is_actor_critic = isinstance(policy, ActorCriticPolicy | MaskableActorCriticPolicy)
    if is_actor_critic and type(policy.mlp_extractor) is MlpExtractor:
        extractor = policy.pi_features_extractor
        layers = [*policy.mlp_extractor.policy_net, policy.action_net]
    known_layers = {nn.Linear, *(getattr(nn, name) for name in ACTIVATIONS)}
    if isinstance(policy.action_space, spaces.Discrete) and set(map(type, layers)) <= known_layers:
        return extractor, layers
    return None, []


def _input_names(extractor: nn.Module | None, inputs: ModelInputs) -> list[str]:
    """Return the arrays that `extractor` joins into one; none if it does more than that."""
    if type(extractor) is FlattenExtractor:
        return ["observation", "action_mask"] if _is_flattened(inputs) else ["observation"]
    if type(extractor) is CombinedExtractor:
        parts = extractor.extractors
        if all(type(part) is nn.Flatten for part in parts.values()):
            return list(parts)
    return []


def _is_flattened(inputs: ModelInputs) -> bool:
    """Return whether the inputs are those of `FlatObservation`."""
    is_packed_box = inputs.encoding is None and isinstance(inputs.space, spaces.Box)
    return is_packed_box and spaces.flatdim(inputs.space) > inputs.game.layout.size


def _input_scaling(inputs: ModelInputs) -> Tensors:
    """Return the tensors that repeat `FlatObservation` and `VecNormalize`, if either was used."""
    scale = np.ones(spaces.flatdim(inputs.space))
    shift = np.zeros_like(scale)
    limit = np.finfo(np.float32).max
    if _is_flattened(inputs):
        scale[: inputs.game.layout.size] /= inputs.game.layout.scale
    statistics: Any = inputs.statistics
    if statistics and statistics.norm_obs:
        shift = statistics.obs_rms.mean / scale
        scale = scale / np.sqrt(statistics.obs_rms.var + statistics.epsilon)
        limit = statistics.clip_obs
    elif not _is_flattened(inputs):
        return {}
    tensors = {"input.shift": shift, "input.scale": scale, "input.limit": [limit]}
    return {name: np.array(values, np.float32) for name, values in tensors.items()}
