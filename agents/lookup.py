"""Agents from names, run folders, SB3 models and `module:factory`."""

import copy
import functools
import importlib
import inspect
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..configs import parse_settings
from ..encoding import Game, load_game
from ..encoding.features import Features
from ..errors import LogikatoError, require_extra, unknown
from ..files import is_file, is_folder, user_path
from .agent import Agent, reseed
from .entries import RANDOM, Entry
from .learned import LearnedAgent
from .team import Team
from .weight_files import WEIGHTS_FILE, load_network

_FACTORY = re.compile(r"[A-Za-z_][\w.]*:[A-Za-z_][\w.]*")
_SB3_LOADER = f"{__package__.rpartition('.')[0]}.training.sb3_agent:load_agent"


def roster(config: Any) -> dict[str, Entry]:
    """The named agents of a config, weakest first."""
    game = load_game(config)
    return {"random": RANDOM, **game.spec.agents(game)}


def yardsticks(config: Any) -> list[str]:
    """The scripted agents that are quick enough to measure others against, weakest first."""
    return [name for name, entry in roster(config).items() if entry.scripted and not entry.slow]


def make_agent(agent: Any, config: Any, seed: int | None = None, **options: Any) -> Agent:
    """An agent for a config name, YAML path or env.

    `agent` is a name, a run folder, a weights file, an SB3 `.zip` (a pickle: trust it as you
    would a program), `"module:factory"`, a factory or an agent. Options may follow a name after
    commas, as in `"search,simulations=200"`.
    """
    game = load_game(config)
    if not isinstance(agent, str | Path):
        is_factory = isinstance(agent, type) or (callable(agent) and not hasattr(agent, "act"))
        return _checked(agent(game.config, seed, **options) if is_factory else agent, agent)
    name = str(agent)
    if "," in name and not (is_file(user_path(name)) or is_folder(user_path(name))):
        name, *settings = name.split(",")
        options = parse_settings(settings) | options
    make = _maker(name, game)
    try:
        inspect.signature(make).bind(seed, **options)
    except TypeError:
        known = list(inspect.signature(make).parameters)[1:]
        if wrong := [key for key in options if key not in known]:
            raise unknown(f"option of the agent {name!r}:", wrong[0], known) from None
        raise LogikatoError(f"{name} must be callable as factory(config, seed)") from None
    return _checked(make(seed, **options), name)


def make_team(agent: Any, config: Any, seed: int) -> Team:
    """`agent` for many games at once. An agent object without `act_batch` is copied per chair."""
    game = load_game(config)
    if hasattr(agent, "act") and not isinstance(agent, type):
        return Team(_Copier(agent), seed)
    return Team(functools.partial(make_agent, agent, game), seed)


class _Copier:
    """Gives the agent itself first, then copies."""

    def __init__(self, agent: Agent) -> None:
        self.agent, self.used = agent, False

    def __call__(self, seed: int) -> Agent:
        member, self.used = copy.deepcopy(self.agent) if self.used else self.agent, True
        reseed(member, seed)
        return member


def _maker(name: str, game: Game) -> Callable[..., Any]:
    entries, path = roster(game), user_path(name)
    if name in entries:
        return functools.partial(entries[name].make, game)
    if path.suffix == ".zip":
        require_extra("train", "sb3_contrib")
        return functools.partial(_imported(_SB3_LOADER), path, game)
    if path.suffix == ".safetensors" or (name and is_folder(path)):
        file = path / WEIGHTS_FILE if is_folder(path) else path
        return functools.partial(_learned, file, game)
    if _FACTORY.fullmatch(name):
        return functools.partial(_imported(name), game.config)
    if "/" in name:
        raise LogikatoError(f"there is no run folder {name}")
    raise unknown(f"agent for {game.config.name}:", name, entries)


def _learned(path: Path, game: Game, seed: int | None, deterministic: bool = True) -> Agent:
    return LearnedAgent(game, seed, load_network(path, Features(game)), deterministic)


def _imported(name: str) -> Callable[..., Any]:
    module, _, attribute = name.partition(":")
    # A command does not have the working folder on its path, as `python` does.
    if str(Path.cwd()) not in sys.path and name != _SB3_LOADER:
        sys.path.append(str(Path.cwd()))
    try:
        factory = functools.reduce(getattr, attribute.split("."), importlib.import_module(module))
    except Exception as error:
        raise LogikatoError(f"cannot load {name}: {type(error).__name__}: {error}") from error
    if not callable(factory):
        raise LogikatoError(f"{name} must be callable as factory(config, seed)")
    return factory


def _checked(agent: Any, source: Any) -> Agent:
    if not callable(getattr(agent, "act", None)):
        raise LogikatoError(f"{source!r:.80} gives no agent: it needs a method act(observation)")
    return agent
