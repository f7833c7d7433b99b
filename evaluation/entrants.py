"""Who takes part in an evaluation: the agents' names, and making sure that they stay the same."""

import hashlib
import importlib.machinery
import sys
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from ..agents import AgentLike, make_team
from ..agents.lookup import in_encoding, name_and_settings, name_of
from ..agents.weight_files import WEIGHTS_FILE
from ..encoding import GameLike, Position, load_encoding
from ..errors import LogikatoError
from ..files import is_file, user_path
from ..ids import PACKED

# The untrained agent that shows how much a config's encoding gives away.
CONTROL = "control"


def entrants_of(config: GameLike, agents: Collection[AgentLike]) -> list[AgentLike]:
    """Return `agents` ready to play. If `config` is an env, plain functions get its encoding."""
    if isinstance(agents, str) or not isinstance(agents, Collection) or not len(agents):
        raise LogikatoError(f"give a list of at least one agent, not {agents!r:.60}")
    encoding = getattr(load_encoding(config), "name", PACKED)
    # An agent that is listed twice stays one object.
    ready = {id(agent): in_encoding(agent, encoding) for agent in agents}
    return [ready[id(agent)] for agent in agents]


def by_name(agents: Iterable[AgentLike]) -> dict[str, AgentLike]:
    """Return `agents` under their names. A name that repeats gets a number: "greedy (2)"."""
    counts: Counter[str] = Counter()
    named = {}
    for agent in agents:
        name = name_of(agent)
        counts[name] += 1
        named[name if counts[name] == 1 else f"{name} ({counts[name]})"] = agent
    return named


def fingerprint(agent: AgentLike) -> str:
    """Return a hash of the agent's weights, model or module, or "" if it has no such file."""
    if not isinstance(agent, str | Path):
        return ""
    name, _ = name_and_settings(str(agent))
    file = stored_file(name) or _module_file(name)
    if file is None:
        return ""
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()[:16]


def served_name(agent: AgentLike, config: GameLike) -> str:
    """Return the server's present name for the language model `agent`, which costs one move.

    It is "" if the server gives none.
    """
    team = make_team(agent, config, 0)
    position = Position(config, 0)
    team.lead.act(position.observe(position.to_move or 0))
    return team.tally().served


def stored_file(name: str) -> Path | None:
    """Return the weights or SB3 model that `name` stands for, if it is a path."""
    for file in (user_path(name) / WEIGHTS_FILE, user_path(name)):
        if file.suffix in (".safetensors", ".zip") and is_file(file):
            return file
    return None


def _module_file(name: str) -> Path | None:
    """Find the module of `module:factory` without importing it, which would run its code."""
    module, colon, _ = name.partition(":")
    if not colon:
        return None
    folders = [*sys.path, str(Path.cwd())]
    for part in module.split("."):
        spec = importlib.machinery.PathFinder.find_spec(part, folders)
        if spec is None:
            return None
        folders = [str(Path(folder, part)) for folder in folders]
    return Path(spec.origin) if spec and spec.origin else None


def require_same_plan(
    folder: Path, kind: str, saved: Mapping[str, object], wanted: Mapping[str, object]
) -> None:
    """Raise unless the `folder` of a benchmark or sweep (its `kind`) was begun as is now `wanted`.

    A plan holds all that the results depend on, so those of two plans must never be mixed.
    """
    changed = [key.replace("_", " ") for key in wanted if saved.get(key) != wanted[key]]
    if changed:
        hint = " (or an agent's file has changed)" if "agents" in changed else ""
        raise LogikatoError(
            f"{folder} holds a {kind} that differs in its {', '.join(changed)}{hint}, and is never "
            "overwritten; choose another --out"
        )
