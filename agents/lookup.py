"""Agents from names, run folders, SB3 models and `module:factory`."""

import copy
import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..configs import parse_settings
from ..configs.judges import MODEL
from ..configs.loading import quoted_as_typed
from ..encoding import Encoding, Game, GameLike, load_encoding, load_game
from ..errors import LogikatoError, require_extra, unknown
from ..files import is_file, is_folder, user_path
from ..ids import ENCODINGS, PACKED
from ..importing import CODE_NAME, imported
from .adapters import EnvFront, FunctionAgent, PackedFront, SeatFront
from .agent import Agent, BatchAgent, reseed
from .entries import RANDOM, Entry
from .stored import stored_agent
from .team import Team
from .weight_files import WEIGHTS_FILE, weights_file

_PACKAGE = __package__.rpartition(".")[0]
_SB3_MODULE = f"{_PACKAGE}.training.sb3_models.loading"  # it needs torch
_MODEL_FACTORY = f"{_PACKAGE}.wrappers.text_agent:model_agent"


def roster(config: GameLike) -> dict[str, Entry]:
    """The named agents of a config, weakest first."""
    game = load_game(config)
    return {"random": RANDOM, **game.spec.agents(game)}


def quick_scripted_agents(config: GameLike) -> list[str]:
    """The scripted agents that are quick enough to measure others against, weakest first."""
    return [name for name, entry in roster(config).items() if entry.scripted and not entry.slow]


def make_agent(agent: Any, config: GameLike, seed: int | None = None, **options: Any) -> Agent:
    """An agent for a config name, YAML path or env. It takes that env's observations.

    `agent` is a name, a run folder, a weights file, an SB3 `.zip` (a pickle: trust it as you
    would a program), `"module:factory"`, a factory, an agent, an SB3 model, or a function from
    observation to action. Options may follow a name after commas, as in `"search,simulations=200"`.
    `"model,name=NAME,url=URL"` is a language model behind an OpenAI-compatible endpoint.
    """
    game, shown = load_game(config), load_encoding(config)
    made = _made(in_encoding(agent, shown.name if shown else PACKED), game, seed, options)
    own, env = _encoding_of(made, game), getattr(config, "unwrapped", config)
    if getattr(own, "name", None) == getattr(shown, "name", None):
        return SeatFront(made, env) if shown and hasattr(env, "action_masks") else made
    made = PackedFront(made, own) if own else made
    return EnvFront(made, env) if shown else made


def make_team(agent: Any, config: GameLike, seed: int, encoding: str = PACKED) -> Team:
    """`agent` for many games at once, on packed observations. A plain function gets `encoding`.

    An agent object without `act_batch` is copied for each game.
    """
    game = load_game(config)
    agent = in_encoding(agent, encoding)
    if hasattr(agent, "act") and not isinstance(agent, type):
        return Team(_Copier(make_agent(agent, game)), seed)
    return Team(functools.partial(make_agent, agent, game), seed)


def name_and_settings(agent: str) -> tuple[str, list[str]]:
    """Options follow a name after commas, unless the whole is the path of something."""
    if is_file(user_path(agent)) or is_folder(user_path(agent)):
        return agent, []
    name, *settings = agent.split(",")
    return name, settings


def in_encoding(agent: Any, encoding: str) -> Any:
    """A function of the observation becomes an agent of this encoding; all else knows its own.

    An agent that was made for an env is parted from it.
    """
    if isinstance(agent, EnvFront | SeatFront):
        return agent.agent
    if isinstance(agent, type) or hasattr(agent, "act") or not callable(agent):
        return agent
    if not _takes(agent, 1):
        return agent
    # Both `factory(config, seed=None)` and `policy(observation, deterministic=True)` take two.
    first = next(iter(inspect.signature(agent).parameters))
    is_factory = _takes(agent, 2) and not first.startswith("obs")
    return agent if is_factory else FunctionAgent(agent, encoding)


def _made(agent: Any, game: Game, seed: int | None, options: dict[str, Any]) -> Any:
    make: Callable[..., Any]
    settings: list[str] = []
    if isinstance(agent, str | Path):
        agent, settings = name_and_settings(str(agent))
        options = parse_settings(settings) | options
        make = _maker(agent, game)
    elif any(kind.__name__ == "BaseAlgorithm" for kind in type(agent).__mro__):
        make = functools.partial(imported(f"{_SB3_MODULE}:agent_of"), agent, game)
    elif isinstance(agent, type) or (callable(agent) and not hasattr(agent, "act")):
        make = functools.partial(agent, game.config)
    else:
        make = functools.partial(_adopted, agent, game)
    if not _takes(make, 1, **options):
        known = list(inspect.signature(make).parameters)[1:] if _takes(make, 1) else None
        if known is not None and (wrong := [key for key in options if key not in known]):
            raise unknown(f"option of the agent {agent!r:.80}:", wrong[0], known)
        raise LogikatoError(f"{agent} must be callable as factory(config, seed)")
    with quoted_as_typed(settings):
        return _checked(make(seed, **options), agent)


def _adopted(agent: Any, game: Game, seed: int | None) -> Any:
    if isinstance(agent, BatchAgent) and agent.game.config.game != game.config.game:
        raise LogikatoError(f"this agent was made for {agent.game.title}, not {game.title}")
    if seed is not None:
        reseed(agent, seed)
    return agent


def _encoding_of(agent: Any, game: Game) -> Encoding | None:
    """An attribute of that name which names none of our encodings means something else."""
    name = getattr(agent, "encoding", PACKED)
    return load_encoding(game, name) if isinstance(name, str) and name in ENCODINGS else None


def _takes(function: Callable[..., Any], count: int, /, **keywords: Any) -> bool:
    try:
        inspect.signature(function).bind(*range(count), **keywords)
    except (TypeError, ValueError):
        return False
    return True


class _Copier:
    """Gives the agent itself first, then copies."""

    def __init__(self, agent: Agent) -> None:
        self.agent, self.used = agent, False

    def __call__(self, seed: int) -> Agent:
        member, self.used = copy.deepcopy(self.agent) if self.used else self.agent, True
        reseed(member, seed)
        return member


def _maker(name: str, game: Game) -> Callable[..., Any]:
    if "\0" in name:
        raise LogikatoError(f"the agent {name!r:.200} has a NUL character in its name")
    entries, path = roster(game), user_path(name)
    if name in entries:
        return functools.partial(entries[name].make, game)
    if name == MODEL and not is_file(path / WEIGHTS_FILE):
        return functools.partial(imported(_MODEL_FACTORY), game)
    if path.suffix == ".zip":
        require_extra("train", "sb3_contrib")
        return functools.partial(imported(f"{_SB3_MODULE}:load_agent"), path, game)
    if path.suffix == ".safetensors" or (name and is_folder(path)):
        return functools.partial(_learned, weights_file(path), game)
    if CODE_NAME.fullmatch(name):
        if not callable(found := imported(name)):
            raise LogikatoError(f"{name} must be callable as factory(config, seed)")
        return functools.partial(found, game.config)
    if "/" in name:
        raise LogikatoError(f"there is no run folder {name}")
    raise unknown(f"agent for {game.config.name}:", name, entries)


def _learned(path: Path, game: Game, seed: int | None, deterministic: bool = True) -> Agent:
    return stored_agent(path, game, seed, deterministic)


def _checked(agent: Any, source: Any) -> Agent:
    if not callable(getattr(agent, "act", None)):
        raise LogikatoError(f"{source!r:.80} gives no agent: it needs a method act(observation)")
    return agent
