"""A user's own SB3 model plays the moves that it makes in its own env, or is refused."""

import contextlib
import copy
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium
import torch
from gymnasium import spaces
from sb3_contrib import ARS, QRDQN, TQC, CrossQ, MaskablePPO, RecurrentPPO
from sb3_contrib.common.recurrent.policies import RecurrentActorCriticPolicy
from stable_baselines3 import DQN, PPO, SAC, TD3
from stable_baselines3.common.off_policy_algorithm import OffPolicyAlgorithm
from stable_baselines3.common.save_util import json_to_data
from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize, unwrap_vec_wrapper

from ...encoding import Game, load_encoding
from ...encoding.features import Features
from ...envs.spaces import action_space, observation_space, tag
from ...errors import LogikatoError, check_range, unknown
from ...games import MissingPartError
from ...ids import ENCODINGS
from ...importing import CODE_NAME, imported, search_working_folder
from ..legal_actions import LAYOUT_KEYWORDS
from ..policy import ActionScoringPolicy
from ..relational import RelationalPolicy
from .agents import PolicyAgent, RememberingAgent, has_distribution
from .evidence import Recogniser, trained_game, warn_of_other_rules
from .inputs import MAX_BYTES, Form, Inputs, forms, read_statistics

NONE = "none"  # the user vouches that there was no wrapper, or no normalising
_MAX_FRAMES = 64
# By the package of the policy class. PPO also plays a model that A2C or TRPO trained.
_ALGORITHMS: dict[str, Any] = {
    "logikato.training": MaskablePPO,
    "sb3_contrib.ars": ARS,
    "sb3_contrib.common.maskable": MaskablePPO,
    "sb3_contrib.common.recurrent": RecurrentPPO,
    "sb3_contrib.crossq": CrossQ,
    "sb3_contrib.qrdqn": QRDQN,
    "sb3_contrib.tqc": TQC,
    "stable_baselines3.dqn": DQN,
    "stable_baselines3.sac": SAC,
    "stable_baselines3.td3": TD3,
    "stable_baselines3.common": PPO,
}
_NAME_THE_WRAPPER = (
    "Name the observation wrapper of its training, as MODEL.zip,wrapper=module:function, which is "
    "called as function(env); VecFrameStack as frames=N"
)


class Options(NamedTuple):
    """How the model was trained, where it does not tell by itself."""

    deterministic: bool = True
    normalize: Any = None  # a VecNormalize, its file, or NONE
    wrapper: Any = None  # a function of an env, its module:name, or NONE
    frames: int | None = None
    encoding: str | None = None


def load_agent(
    path: Path, game: Game, seed: int | None, deterministic: bool = True, **options: Any
) -> PolicyAgent:
    """Loading runs the pickles in the file, so only a path that the user named gets here."""
    chosen = _options({"deterministic": deterministic, **options})
    with _refusing(name := f"the model {path}"):
        model, space = _load(path, game)
        return _agent(name, model, space, game, seed, chosen)


def agent_of(model: Any, game: Game, seed: int | None, **options: Any) -> PolicyAgent:
    """It plays with the weights and statistics that `model` has at each move."""
    chosen, env = _options(options), model.get_env()
    if chosen.normalize is None:
        chosen = chosen._replace(normalize=model.get_vec_normalize_env())
    if chosen.frames is None and env and (stack := unwrap_vec_wrapper(env, VecFrameStack)):
        chosen = chosen._replace(frames=stack.stacked_obs.n_stack)
    with _refusing(name := f"this {type(model).__name__} model"):
        agent = _agent(name, model, model.observation_space, game, seed, chosen)
        wrapped = env and any(env.env_is_wrapped(gymnasium.ObservationWrapper))
        # Of the forms, only FlatObservation's comes from a wrapper.
        space, is_packed = agent.inputs.frame_space, agent.inputs.encoding is None
        is_flat = is_packed and isinstance(space, spaces.Box) and space.dtype.kind == "f"
        if wrapped and not is_flat and chosen.wrapper is None:
            raise LogikatoError(f"its env has an observation wrapper. {_NAME_THE_WRAPPER}")
        return agent


def Sb3Agent(  # noqa: N802 (it was a class)
    game: Game, seed: int | None, model: Any, deterministic: bool = True
) -> PolicyAgent:
    return agent_of(model, game, seed, deterministic=deterministic)


def _options(given: dict[str, Any]) -> Options:
    for key in given.keys() - Options._fields:
        raise unknown("option of an SB3 model:", key, Options._fields)
    options = Options(**given)
    if options.frames is not None:
        check_range("frames", options.frames, 1, _MAX_FRAMES)
    if options.deterministic not in (True, False):
        raise LogikatoError(f"deterministic={options.deterministic!r} is not true or false")
    if options.encoding not in (None, *ENCODINGS):
        raise unknown("encoding", options.encoding, ENCODINGS)
    if isinstance(options.wrapper, str) and CODE_NAME.fullmatch(options.wrapper):
        options = options._replace(wrapper=imported(options.wrapper))
    if options.wrapper not in (None, NONE) and not callable(options.wrapper):
        raise LogikatoError(f"wrapper={options.wrapper!r} is not module:function, or {NONE}")
    if options.normalize not in (None, NONE) and not isinstance(options.normalize, VecNormalize):
        options = options._replace(normalize=read_statistics(str(options.normalize)))
    return options


@contextlib.contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except zipfile.BadZipFile:
        raise LogikatoError(f"{name} is cut off, or not a zip file") from None
    except ModuleNotFoundError as error:
        raise LogikatoError(
            f"{name} needs the module {error.name}; run this in the folder that holds it, or add "
            "that folder to PYTHONPATH"
        ) from error
    except Exception as error:  # a pickle, a policy or a wrapper can raise anything
        raise LogikatoError(f"cannot use {name}: {error}") from error


def _load(path: Path, game: Game) -> tuple[Any, spaces.Space]:
    """The model, and the observation space that it was trained on."""
    search_working_folder()
    # Only training needs these, and they may name code that has moved.
    own: dict[str, Any] = {"buffer_size": 1, "seed": None, "tensorboard_log": None}
    own |= {"learning_rate": 0.0, "lr_schedule": None, "clip_range": 0.0, "clip_range_vf": None}
    with zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
            raise LogikatoError(f"it is too large: the limit is {MAX_BYTES:,} bytes")
        data = (
            json_to_data(archive.read("data").decode(), own) if "data" in archive.namelist() else {}
        )
    if lost := {"policy_class", "policy_kwargs", "observation_space"} - data.keys():
        raise LogikatoError(
            f"its {min(lost)} cannot be read; it must come from SB3's `save`, and the classes "
            "that it names must be where they were"
        )
    if issubclass(data["policy_class"], ActionScoringPolicy):
        # Built for this game, as its own may have another table size, or files that have moved.
        _require_same_features(data["observation_space"], game)
        kept = {k: v for k, v in data["policy_kwargs"].items() if k not in LAYOUT_KEYWORDS}
        with zipfile.ZipFile(path) as archive, archive.open("policy.pth") as file:
            width = len(torch.load(file, "cpu", weights_only=True)["network.weights.in_bias"])
        if "net_arch" in data["policy_kwargs"]:
            kept["width"] = width
        own["policy_kwargs"] = kept | {"config": game.config}
        own |= {"observation_space": observation_space(game), "action_space": action_space(game)}
    elif issubclass(data["policy_class"], RelationalPolicy):
        own["policy_kwargs"] = data["policy_kwargs"] | {"config": game.config}
    packages = [kind.__module__.rpartition(".")[0] for kind in data["policy_class"].__mro__]
    algorithm = next(_ALGORITHMS[package] for package in packages if package in _ALGORITHMS)
    return algorithm.load(path, device="cpu", custom_objects=own), data["observation_space"]


def _agent(
    name: str, model: Any, space: spaces.Space, game: Game, seed: int | None, options: Options
) -> PolicyAgent:
    policy, trained = model.policy, trained_game(space, game)
    if (tag(space, "config") or {}).get("game", game.config.game) != game.config.game:
        raise _misfit(space, game)
    if isinstance(policy, ActionScoringPolicy):  # it reads any table size, and only positions
        _require_same_features(space, game, policy)
        policy = copy.copy(policy)  # the same weights
        policy.features = Features(game, policy.features.version)
        policy.observation_space, policy.action_space = observation_space(game), action_space(game)
    inputs = _inputs(policy, game, options)
    if inputs is None:
        raise _misfit(space, game)
    if not isinstance(policy, ActionScoringPolicy):
        _check_history(model, _inputs(policy, trained or game, options) or inputs, trained, options)
    if isinstance(options.normalize, VecNormalize):
        inputs.normalize_with(options.normalize)
    if not options.deterministic and not has_distribution(policy):
        raise LogikatoError("deterministic=False needs a distribution over the actions, as PPO's")
    warn_of_other_rules(name, space, game, trained)
    remembers = inputs.need_memory or isinstance(policy, RecurrentActorCriticPolicy)
    return (RememberingAgent if remembers else PolicyAgent)(
        policy, inputs, seed, options.deterministic
    )


def _inputs(policy: Any, game: Game, options: Options) -> Inputs | None:
    """The first way of showing `game` that gives the policy's spaces."""
    named, problem = options.encoding or tag(policy.observation_space, "encoding"), None
    for name in [named] if named else ENCODINGS:
        with contextlib.suppress(MissingPartError):
            encoding = load_encoding(game, name)
            count = int(action_space(game, encoding).n)
            if policy.action_space not in (spaces.Discrete(count), spaces.Box(-1, 1, (count,))):
                continue
            for shown in [options.wrapper] if callable(options.wrapper) else forms(game, encoding):
                try:
                    inputs = Inputs(game, encoding, shown, options.frames or 1)
                except Exception as error:  # a wrapper that is written for another encoding
                    problem = problem or error
                    continue
                if inputs.space == policy.observation_space:
                    return inputs
    if problem:
        raise problem
    return None


def _check_history(model: Any, inputs: Inputs, trained: Game | None, options: Options) -> None:
    """Refuse unless the observations that the model saw last are those that it will be shown."""
    last, original = model._last_obs, model._last_original_obs
    is_plain = isinstance(inputs.shown, Form) and inputs.frames == 1
    is_ours = Recogniser(inputs, trained)
    if options.wrapper != NONE:
        # FlatObservation of release 0.1.0 kept no tag, but packed observations can be checked.
        rebuilt = is_plain and inputs.encoding and not tag(model.observation_space, "config")
        raw = last if original is None else original
        if rebuilt or (raw is not None and not is_ours(raw)):
            raise LogikatoError(
                "it was trained on other observations than it would get here. "
                f"{_NAME_THE_WRAPPER}; wrapper={NONE} skips this check"
            )
    # On-policy algorithms keep an original only under VecNormalize; the others always keep one.
    if last is None:
        normalized = original is not None and not isinstance(model, OffPolicyAlgorithm)
    else:
        normalized = original is not None and not is_ours(last) and is_ours(original)
    if normalized and options.normalize is None:
        raise LogikatoError(
            "it was trained on normalised observations, whose statistics are not in it. Keep them "
            "with VecNormalize.save('stats.pkl'), and give MODEL.zip,normalize=stats.pkl"
        )
    if last is not None and getattr(options.normalize, "norm_obs", False) and is_ours(last):
        raise LogikatoError("it was trained on plain observations, so leave out normalize=")


def _require_same_features(space: spaces.Space, game: Game, policy: Any = None) -> None:
    own = policy.features.game if policy else trained_game(space, game)
    if own and Features(own).encoding != Features(game).encoding:
        raise _misfit(space, game)


def _misfit(space: spaces.Space, game: Game) -> LogikatoError:
    then = tag(space, "config") or {}
    changed = [f"{k}={then[k]}" for k, v in game.config.rules().items() if then.get(k, v) != v]
    cure = (
        f"Play it as it was trained: {then['name']}, {', '.join(changed)}"
        if changed
        else _NAME_THE_WRAPPER
    )
    return LogikatoError(f"its observations or actions are not those of {game.config.name}. {cure}")
