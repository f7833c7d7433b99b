"""Who takes part in an evaluation, and under which names."""

from collections import Counter
from collections.abc import Collection, Iterable

from ..agents import AgentLike
from ..agents.lookup import in_encoding, name_of
from ..encoding import GameLike, load_encoding
from ..errors import LogikatoError
from ..ids import PACKED
from .pinning.freezing import frozen

# The untrained agent that shows how much a config's encoding gives away.
CONTROL = "control"


def entrants_of(config: GameLike, agents: Collection[AgentLike]) -> list[AgentLike]:
    """Return `agents`, frozen. If `config` is an env, plain functions get its encoding."""
    if isinstance(agents, str) or not isinstance(agents, Collection) or not len(agents):
        raise LogikatoError(f"give a list of at least one agent, not {agents!r:.60}")
    encoding = getattr(load_encoding(config), "name", PACKED)
    # An agent that is listed twice stays one object.
    ready = {id(agent): in_encoding(frozen(agent), encoding) for agent in agents}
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
