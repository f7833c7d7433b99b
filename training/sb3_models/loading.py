"""A user's own SB3 model as an agent, which is shown what it saw in its own env."""

import contextlib
import copy
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import gymnasium
from gymnasium import spaces
from pydantic import BeforeValidator, Field, InstanceOf
from sb3_contrib.common.recurrent.policies import RecurrentActorCriticPolicy
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.off_policy_algorithm import OffPolicyAlgorithm
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize, unwrap_vec_wrapper

from ...agents.weight_files import warn_of_other_rules
from ...encoding import Game, load_encoding
from ...encoding.features import Features
from ...envs.spaces import action_space, observation_space, tag
from ...errors import LogikatoError
from ...games import MissingPartError
from ...ids import ENCODINGS
from ...importing import CODE_NAME, imported
from ...validation import Options, Whole, validate
from ...wrappers import BestLegalAction, FlatObservation
from ..policy import ActionScoringPolicy
from .agents import PolicyAgent, RememberingAgent, has_distribution
from .archives import load_model, read_model_data, read_statistics
from .evidence import Recogniser, changed_rules, trained_game
from .inputs import ModelInputs, Wrapper, forms

NONE = "none"  # With this, the user vouches that there was no wrapper, or no normalising.
_NAME_THE_WRAPPER = (
    "Name the observation wrapper of its training, as MODEL.zip,wrapper=module:function, which is "
    "called as function(env); VecFrameStack as frames=N"
)


def _import_wrapper(wrapper: object) -> object:
    if not isinstance(wrapper, str) or wrapper == NONE:
        return wrapper
    if not CODE_NAME.fullmatch(wrapper):
        raise ValueError(f"it is not module:function, or {NONE}")
    return imported(wrapper)


def _read_if_path(statistics: object) -> object:
    is_path = isinstance(statistics, str | Path) and statistics != NONE
    return read_statistics(str(statistics)) if is_path else statistics


class ModelOptions(Options):
    """How a model was trained, where it does not tell by itself, and how it is to play.

    Attributes:
        deterministic: Whether it plays its best move, or else samples from its policy.
        normalize: The statistics of its `VecNormalize`, or their file.
        wrapper: Its observation wrappers, as one function of an env, or as `module:function`.
        frames: How many frames its `VecFrameStack` stacked.
        encoding: The encoding of its env, if a wrapper has made that impossible to tell.
    """

    deterministic: bool = True
    normalize: Annotated[
        InstanceOf[VecNormalize] | Literal["none"] | None, BeforeValidator(_read_if_path)
    ] = None
    wrapper: Annotated[Wrapper | Literal["none"] | None, BeforeValidator(_import_wrapper)] = None
    frames: Whole = Field(1, ge=1, le=64)
    encoding: Literal["packed", "aligned", "tokens"] | None = None


def load_agent(path: Path, game: Game, seed: int | None, **options: object) -> PolicyAgent:
    """Return the model in the zip `path` as an agent for `game`.

    `seed` serves its sampling, and `options` are the fields of `ModelOptions`.
    """
    name = f"the model {path}"
    with refusing(name):
        checked_options = validate(ModelOptions, options)
        data = read_model_data(path)
        space = data["observation_space"]
        _require_same_game(space, game, data["policy_class"])
        return _agent(name, load_model(path, data, game), space, game, seed, checked_options)


def agent_of(model: BaseAlgorithm, game: Game, seed: int | None, **options: object) -> PolicyAgent:
    """Return a live model as an agent, which has the model's weights and statistics of the moment.

    The other arguments are those of `load_agent`. The env of `model` tells the options `normalize`
    and `frames`.
    """
    env = model.get_env()
    stack = env and unwrap_vec_wrapper(env, VecFrameStack)
    from_env = {
        "normalize": model.get_vec_normalize_env(),
        "frames": stack.stacked_obs.n_stack if isinstance(stack, VecFrameStack) else 1,
    }
    name = f"this {type(model).__name__} model"
    with refusing(name):
        checked_options = validate(ModelOptions, from_env | options)
        if env and checked_options.wrapper is None:
            for kind, ours in (
                (gymnasium.ObservationWrapper, FlatObservation),
                (gymnasium.ActionWrapper, BestLegalAction),
            ):
                if env.env_is_wrapped(kind) != env.env_is_wrapped(ours):
                    raise LogikatoError(f"its env has an {kind.__name__}. {_NAME_THE_WRAPPER}")
        _require_same_game(model.observation_space, game, type(model.policy))
        return _agent(name, model, model.observation_space, game, seed, checked_options)


@contextlib.contextmanager
def refusing(name: str) -> Iterator[None]:
    """Turn whatever goes wrong with the model `name` into an error that says so."""
    try:
        yield
    except zipfile.BadZipFile:
        raise LogikatoError(f"{name} is cut off, or not a zip file") from None
    except ModuleNotFoundError as error:
        raise LogikatoError(
            f"{name} needs the module {error.name}; run this in the folder that holds it, or add "
            "that folder to PYTHONPATH"
        ) from error
    except Exception as error:  # A pickle, a policy or a wrapper can raise anything.
        raise LogikatoError(f"cannot use {name}: {error}") from error


def _agent(
    name: str,
    model: BaseAlgorithm,
    trained_space: spaces.Space,
    game: Game,
    seed: int | None,
    options: ModelOptions,
) -> PolicyAgent:
    policy = model.policy
    if isinstance(policy, ActionScoringPolicy):
        # It reads any table size, so a copy that shares its weights is set to this game.
        features = Features(game, policy.features.version)
        if features.encoding != policy.features.encoding:
            raise _misfit(trained_space, game)
        policy = copy.copy(policy)
        policy.features = features
        policy.observation_space = observation_space(game)
        policy.action_space = action_space(game)
    inputs = _fitting_inputs(policy, game, options)
    if inputs is None:
        raise _misfit(trained_space, game)
    if options.wrapper is None and tag(model.action_space, "wrappers"):
        wrappers = " and ".join(tag(model.action_space, "wrappers"))
        raise LogikatoError(f"it was trained behind {wrappers}. {_NAME_THE_WRAPPER}")
    if not isinstance(policy, ActionScoringPolicy):  # That one refuses all but true positions.
        trained = trained_game(trained_space, game)
        trained_inputs = _fitting_inputs(policy, trained or game, options) or inputs
        _check_last_observations(model, trained_inputs, trained, options)
    if isinstance(options.normalize, VecNormalize):
        if options.normalize.observation_space not in (inputs.space, inputs.frame_space):
            raise LogikatoError("the statistics of normalize= are for other observations")
        inputs.statistics = options.normalize
    if not options.deterministic and not has_distribution(policy):
        raise LogikatoError("deterministic=False needs a distribution over the actions, as PPO's")
    warn_of_other_rules(name, changed_rules(trained_space, game))
    remembers = inputs.needs_memory or isinstance(policy, RecurrentActorCriticPolicy)
    agent_class = RememberingAgent if remembers else PolicyAgent
    return agent_class(policy, inputs, seed, options.deterministic)


def _fitting_inputs(policy: BasePolicy, game: Game, options: ModelOptions) -> ModelInputs | None:
    """Return the first way of showing `game` that leads to the policy's spaces."""
    named_encoding = options.encoding or tag(policy.observation_space, "encoding")
    wrapper_errors = []
    for name in [named_encoding] if named_encoding else ENCODINGS:
        try:
            encoding = load_encoding(game, name)
        except MissingPartError:
            continue
        count = int(action_space(game, encoding).n)
        if policy.action_space not in (spaces.Discrete(count), spaces.Box(-1, 1, (count,))):
            continue
        for source in [options.wrapper] if callable(options.wrapper) else forms(game, encoding):
            try:
                inputs = ModelInputs(game, encoding, source, options.frames)
            except Exception as error:  # The wrapper may be written for another encoding.
                wrapper_errors.append(error)
                continue
            if inputs.space == policy.observation_space:
                return inputs
    if wrapper_errors:
        raise wrapper_errors[0]
    return None


def _check_last_observations(
    model: BaseAlgorithm, inputs: ModelInputs, trained: Game | None, options: ModelOptions
) -> None:
    """Refuse unless the observations that the model saw last are like those that it will get."""
    last = model._last_obs
    # What `VecNormalize` was given. Off-policy algorithms keep it even without that wrapper.
    original = model._last_original_obs
    is_ours = Recogniser(inputs, trained)
    if options.wrapper != NONE:
        # Our envs tag their space, so without the tag a wrapper has replaced it. Packed spaces are
        # exempt: `FlatObservation` of release 0.1.0 had no tag, and their values can be checked.
        has_lost_tag = not inputs.needs_memory and not tag(model.observation_space, "config")
        raw = last if original is None else original
        if (inputs.encoding and has_lost_tag) or (raw is not None and not is_ours(raw)):
            raise LogikatoError(
                "it was trained on other observations than it would get here. "
                f"{_NAME_THE_WRAPPER}; wrapper={NONE} skips this check"
            )
    if options.normalize is None and original is not None:
        if last is None:
            was_normalized = not isinstance(model, OffPolicyAlgorithm)
        else:
            was_normalized = is_ours(original) and not is_ours(last)
        if was_normalized:
            raise LogikatoError(
                "it was trained on normalised observations, whose statistics are not in it. Keep "
                "them with VecNormalize.save('stats.pkl'), and give MODEL.zip,normalize=stats.pkl"
            )
    if last is not None and getattr(options.normalize, "norm_obs", False) and is_ours(last):
        raise LogikatoError("it was trained on plain observations, so leave out normalize=")


def _require_same_game(space: spaces.Space, game: Game, policy_class: type) -> None:
    """The scoring policy also needs the same features, which can depend on the catalogue."""
    if (tag(space, "config") or {}).get("game", game.config.game) != game.config.game:
        raise _misfit(space, game)
    trained = issubclass(policy_class, ActionScoringPolicy) and trained_game(space, game)
    if trained and Features(trained).encoding != Features(game).encoding:
        raise _misfit(space, game)


def _misfit(space: spaces.Space, game: Game) -> LogikatoError:
    changes = changed_rules(space, game)
    advice = f"Play it as it was trained: {', '.join(changes)}" if changes else _NAME_THE_WRAPPER
    return LogikatoError(
        f"its observations or actions are not those of {game.config.name}. {advice}"
    )
