"""Agents that stay as they were, whatever becomes of the files that their names lead to."""

import contextlib
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ...agents import Agent, AgentLike, make_agent, roster
from ...agents.entries import pin_generations
from ...agents.lookup import name_and_settings
from ...agents.weight_files import (
    AgentFiles,
    read_agent_file,
    read_weights,
    reading_from,
    weights_file,
)
from ...configs import Config
from ...encoding import Game
from ...errors import LogikatoError, OutageError
from ...files import is_file, user_path
from ...importing import CODE_NAME, unused_name
from .hashes import module_file, short_hash, source_hash

WEIGHTS = "weights"
_SUFFIXES = (".safetensors", ".zip", ".pkl")


@dataclass(frozen=True)
class FrozenAgent:
    """A factory for the agent `name`, with the files and the code that it had when it was frozen.

    Attributes:
        name: A name or path, with any options.
        paths: Its files: the `WEIGHTS`, and by its key each that an option names.
        files: Their content.
        modules: The modules that the name, the options or the weights name.
        code: The hash of their source.
    """

    name: str
    paths: dict[str, Path]
    files: AgentFiles
    modules: list[str]
    code: str

    @property
    def __name__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return repr(self.name)

    def __call__(self, config: Config, seed: int | None) -> Agent:
        # A process that has imported the code keeps it, but a new one would get it as it is now.
        if not sys.modules.keys() >= set(self.modules) and source_hash(self.modules) != self.code:
            raise OutageError(f"the code of {self.name} has changed since this command began")
        with reading_from(self.files):
            return make_agent(self.name, config, seed)


def frozen(agent: AgentLike) -> AgentLike:
    """Return a `FrozenAgent` if `agent` names files or code, and otherwise `agent` itself."""
    if not isinstance(agent, str | Path):
        return agent
    name, settings = name_and_settings(str(agent))
    words = {WEIGHTS: name}
    for setting in settings:
        key, _, value = setting.partition("=")
        # An option may itself be called "weights", and must not replace the agent's name.
        words[unused_name(key.strip(), words)] = value.strip(" '\"")
    paths = {key: weights_file(user_path(word)).absolute() for key, word in words.items()}
    paths = {key: path for key, path in paths.items() if path.suffix in _SUFFIXES and is_file(path)}
    files = {path: read_agent_file(path, key) for key, path in paths.items()}

    code_names = list(filter(CODE_NAME.fullmatch, words.values()))
    for path in paths.values():
        with reading_from(files), contextlib.suppress(LogikatoError):
            code_names += CODE_NAME.findall(str(read_weights(path).header.get("design")))
    modules = [code_name.partition(":")[0] for code_name in code_names]
    if not paths and not modules:
        return agent
    return FrozenAgent(str(agent), paths, files, modules, source_hash(modules))


def as_of(agent: AgentLike, game: Game, generations: Mapping[str, int]) -> AgentLike:
    """Return a `frozen` agent in which names such as `baseline` mean these `generations`."""
    if isinstance(agent, FrozenAgent):
        return replace(agent, name=pin_generations(agent.name, roster(game), generations))
    return pin_generations(agent, roster(game), generations) if isinstance(agent, str) else agent


def file_hash(agent: AgentLike) -> str:
    """Return the hash that results state for a `frozen` agent: of its weights, or of its module.

    It is "" for an agent that has neither.
    """
    if not isinstance(agent, FrozenAgent):
        return ""
    if WEIGHTS in agent.paths:
        return short_hash(agent.files[agent.paths[WEIGHTS]])
    file = module_file(agent.modules[0]) if CODE_NAME.match(agent.name) else None
    return short_hash(read_agent_file(file, "module")) if file else ""


def training_agents(config: Config) -> list[str]:
    """Return the names of the agents that a run on `config` plays against."""
    names: list[str] = []
    for option in (config.training.opponent, config.training.curve_opponents or ()):
        names += [option] if isinstance(option, str) else option
    return list(dict.fromkeys(names))


def training_files(config: Config) -> AgentFiles:
    """Return the files of all agents that the training options of `config` name."""
    files: AgentFiles = {}
    for agent in map(frozen, [*training_agents(config), config.training.init or ""]):
        if isinstance(agent, FrozenAgent):
            files |= agent.files
    return files
