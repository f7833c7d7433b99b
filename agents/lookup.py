"""Agents from names, run folders, SB3 models, functions and `module:factory`."""

import copy
import functools
import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..configs import parse_settings
from ..configs.judges import MODEL
from ..encoding import Encoding, Game, GameLike, Observation, load_encoding, load_game
from ..errors import LogikatoError, blaming, require_extra, unknown
from ..files import is_file, is_folder, user_path
from ..ids import ENCODINGS, PACKED
from ..importing import CODE_NAME, imported
from .adapter import Adapter, unadapted
from .agent import Agent, AgentLike, BatchAgent, reseed, row_of
from .entries import RANDOM, Entry
from .learned import stored_agent
from .team import AgentError, Team
from .weight_files import WEIGHTS_FILE, weights_file

# These belong to later layers and need extras, so they are imported by name, when asked for.
_SB3_MODULE = "logikato.training.sb3_models.loading"
_MODEL_FACTORY = "logikato.wrappers.text_agent:model_agent"


def roster(config: GameLike) -> dict[str, Entry]:
    """List the agents that `make_agent` knows by name.

    Args:
        config: A config's name, a YAML path, a `Config` or an env.

    Returns:
        An entry for each name, weakest first. Its `description` says how the agent plays.
    """
    game = load_game(config)
    return {"random": RANDOM, **game.spec.agents(game)}


def quick_scripted_agents(config: GameLike) -> list[str]:
    """Return the names of the scripted agents of `config` that move at once, weakest first."""
    return [name for name, entry in roster(config).items() if entry.scripted and not entry.slow]


def make_agent(
    agent: AgentLike, config: GameLike, seed: int | None = None, **options: Any
) -> Agent:
    """Make an agent that plays a config, or that takes an env's observations.

    Args:
        agent: One of these:

            - a name from `roster(config)`. Options may follow it after commas, as in
              `"search,simulations=200"`;
            - a run folder, or a `.safetensors` file of weights;
            - a Stable-Baselines3 model, or its `.zip`. That file is a pickle and can run code;
            - `"model,name=NAME,url=URL"`, a language model behind an OpenAI-compatible endpoint;
            - a factory, or `"module:factory"`, which is called as `factory(config, seed)`;
            - an object with the method `act(observation)`;
            - a function from observation to action. If it has further parameters, the name of
              the first must begin with `obs`.
        config: A config's name, a YAML path, a `Config` or an env. For an env, the agent takes that
            env's current observation and answers in its action numbers, whatever the encoding.
        seed: The seed of the agent's random choices, or None for a fresh one.
        **options: The agent's own options, such as `deterministic=False` for a learned one.

    Returns:
        The agent.

    Raises:
        LogikatoError: If there is no such agent or option, or the agent does not fit the config.
    """
    game = load_game(config)
    env_encoding = load_encoding(config)
    agent = in_encoding(agent, env_encoding.name if env_encoding else PACKED)
    made = _make(agent, game, seed, options)
    encoding = _encoding_of(made, game)
    if env_encoding:
        return Adapter(made, encoding, getattr(config, "unwrapped", config))
    return Adapter(made, encoding) if encoding else made


def make_team(agent: AgentLike, config: GameLike, seed: int, encoding: str = PACKED) -> Team:
    """Make a `Team`, which plays many games at once from their packed observations.

    Args:
        agent: Anything that `make_agent` takes. An object without `act_batch` is copied for each
            concurrent game.
        config: A config's name, a YAML path, a `Config` or an env.
        seed: The seed of the agent's random choices.
        encoding: The encoding that a plain function reads. Every other agent knows its own.

    Returns:
        The team.
    """
    game = load_game(config)
    agent = in_encoding(agent, encoding)
    with blaming(f"making the agent {name_of(agent)}", AgentError):
        if _is_agent_object(agent):
            return Team(_Copier(make_agent(agent, game)), seed)
        return Team(functools.partial(make_agent, agent, game), seed)


def name_of(agent: object) -> str:
    """Return what results call `agent`, which is anything that `make_agent` takes."""
    if isinstance(agent, str | Path):
        return str(agent)
    agent = unadapted(agent)
    return getattr(agent, "__name__", type(agent).__name__)


def name_and_settings(agent: str) -> tuple[str, list[str]]:
    """Split `agent` into a name and the `key=value` after its commas, unless it is a path."""
    if _exists(agent):
        return agent, []
    name, *settings = agent.split(",")
    return name, settings


def path_of(agent: object) -> Path | None:
    """Return the existing file or folder that `agent` names, with or without options, if any."""
    if not isinstance(agent, str | Path):
        return None
    name, _ = name_and_settings(str(agent))
    return user_path(name) if _exists(name) else None


def in_encoding(agent: Any, encoding: str) -> AgentLike:
    """Return `agent` in a form that needs no env to say which encoding it reads.

    A plain function of the observation becomes an agent that reads `encoding`.
    """
    agent = unadapted(agent)
    if isinstance(agent, type) or hasattr(agent, "act") or not _accepts(agent, 1):
        return agent
    # Both `factory(config, seed=None)` and `policy(observation, deterministic=True)` take two.
    first_parameter = next(iter(inspect.signature(agent).parameters))
    is_factory = _accepts(agent, 2) and not first_parameter.startswith("obs")
    return agent if is_factory else _FunctionAgent(agent, encoding)


def is_sb3_model(agent: object) -> bool:
    """Return whether `agent` is a model of Stable-Baselines3, without importing that."""
    return any(base.__name__ == "BaseAlgorithm" for base in type(agent).__mro__)


class _FunctionAgent:
    """A function has no memory, so it can serve all games of a batch."""

    def __init__(self, function: Callable[[Observation], int], encoding: str) -> None:
        self.act = function
        self.encoding = encoding
        self.__name__ = name_of(function)

    def act_batch(self, observations: Observation) -> list[int]:
        games = enumerate(observations["action_mask"].any(axis=1))
        return [self.act(row_of(observations, row)) if goes_on else 0 for row, goes_on in games]


class _Copier:
    """Makes a team's agents from one object: first that object itself, and then copies."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._is_taken = False

    def __call__(self, seed: int) -> Agent:
        agent = copy.deepcopy(self._agent) if self._is_taken else self._agent
        self._is_taken = True
        reseed(agent, seed)
        return agent


def _make(agent: AgentLike, game: Game, seed: int | None, options: dict[str, Any]) -> Agent:
    settings: list[str] = []
    if isinstance(agent, str | Path):
        agent, settings = name_and_settings(str(agent))
    factory = _factory(agent, game)
    if settings:
        options = parse_settings(settings, factory) | options
    if not _accepts(factory, 1, **options):
        if not _accepts(factory, 1):
            raise LogikatoError(f"{agent} must be callable as factory(config, seed)")
        known = list(inspect.signature(factory).parameters)[1:]
        wrong = next(key for key in options if key not in known)
        raise unknown(f"option of the agent {agent!r:.80}:", wrong, known)
    made = factory(seed, **options)
    if not callable(getattr(made, "act", None)):
        raise LogikatoError(f"{agent!r:.80} gives no agent: it needs a method act(observation)")
    return made


def _factory(agent: Any, game: Game) -> Callable[..., Agent]:
    """Return the function that makes `agent` from a seed and its options."""
    if isinstance(agent, str):
        return _factory_named(agent, game)
    if is_sb3_model(agent):
        return functools.partial(imported(f"{_SB3_MODULE}:agent_of"), agent, game)
    if callable(agent) and not _is_agent_object(agent):
        return functools.partial(agent, game.config)
    return functools.partial(_reseeded, agent, game)


def _factory_named(name: str, game: Game) -> Callable[..., Agent]:
    if "\0" in name:
        raise LogikatoError(f"the agent {name!r:.200} has a NUL character in its name")
    entries = roster(game)
    path = user_path(name)
    if name in entries:
        return functools.partial(entries[name].make, game)
    if name == MODEL and not is_file(path / WEIGHTS_FILE):
        return functools.partial(imported(_MODEL_FACTORY), game)
    if path.suffix == ".zip":
        require_extra("train", "sb3_contrib")
        return functools.partial(imported(f"{_SB3_MODULE}:load_agent"), path, game)
    if path.suffix == ".safetensors" or (name and is_folder(path)):
        return functools.partial(stored_agent, weights_file(path), game, True)
    if CODE_NAME.fullmatch(name):
        factory = imported(name)
        if not callable(factory):
            raise LogikatoError(f"{name} must be callable as factory(config, seed)")
        return functools.partial(factory, game.config)
    if "/" in name:
        raise LogikatoError(f"there is no run folder {name}")
    raise unknown(f"agent for {game.config.name}:", name, entries)


def _reseeded(agent: Agent, game: Game, seed: int | None) -> Agent:
    if isinstance(agent, BatchAgent) and agent.game.config.game != game.config.game:
        raise LogikatoError(f"this agent was made for {agent.game.title}, not {game.title}")
    if seed is not None:
        reseed(agent, seed)
    return agent


def _exists(name: str) -> bool:
    return os.path.exists(user_path(name))  # noqa: PTH110 (`Path.exists` fails on a long name)


def _is_agent_object(agent: object) -> bool:
    return hasattr(agent, "act") and not isinstance(agent, type)


def _encoding_of(agent: Agent, game: Game) -> Encoding | None:
    """An attribute `encoding` that names none of our encodings means something else."""
    name = getattr(agent, "encoding", PACKED)
    return load_encoding(game, name) if isinstance(name, str) and name in ENCODINGS else None


def _accepts(function: Any, positional: int, /, **keywords: Any) -> bool:
    """Whether `function` can be called with so many positional arguments, and these keywords."""
    try:
        inspect.signature(function).bind(*range(positional), **keywords)
    except (TypeError, ValueError):
        return False
    return True
