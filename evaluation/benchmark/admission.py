"""Which agents a benchmark has, which methods they make up, and which configs each can play."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path

from ...agents import AgentLike, roster
from ...agents.lookup import name_and_settings, name_of
from ...agents.team import Fault, Traits
from ...errors import LogikatoError, unknown
from ..entrants import by_name
from ..pinning.freezing import WEIGHTS, FrozenAgent, file_hash, frozen
from ..runs import named_groups, run_at, runs_of_one_method
from ..workers import Workers
from .playing import try_agent
from .results import Note
from .suite import SuiteConfig

MAX_AGENTS = 64


def agents_and_methods(
    agents: Sequence[AgentLike], methods: Mapping[str, Sequence[AgentLike]], one_method: bool
) -> tuple[dict[str, AgentLike], dict[str, list[str]]]:
    """Return the frozen agents by name, and the names in each method, as `benchmark` gets them."""
    wrong_count = LogikatoError(f"give a list of 1 to {MAX_AGENTS} agents")
    if isinstance(agents, str) or any(
        isinstance(runs, str) or not runs for runs in methods.values()
    ):
        raise wrong_count
    members = [agent for runs in methods.values() for agent in runs]
    member_names = [str(agent) for agent in members if isinstance(agent, str | Path)]
    ungrouped = [agent for agent in agents if name_of(agent) not in member_names]
    named = by_name(map(frozen, [*ungrouped, *members]))
    if not 1 <= len(named) <= MAX_AGENTS:
        raise wrong_count
    if one_method and len(ungrouped) < 2:
        raise LogikatoError("the spread across training seeds needs at least two runs")

    names = iter(named)
    ungrouped_names = [next(names) for _ in ungrouped]
    groups = named_groups([ungrouped_names] if one_method else runs_of_one_method(ungrouped_names))
    for method, runs in methods.items():
        groups[method] = [next(names) for _ in runs]
    return named, groups


def without_repeats(
    methods: Mapping[str, Sequence[str]], agents: Mapping[str, AgentLike]
) -> tuple[dict[str, list[str]], list[Note]]:
    """Return `methods` with every run just once, and a note on each repeat that is left out.

    A repeat would pass for a further seed, and make the method look steadier than it is.
    """
    distinct = {}
    notes: list[Note] = []
    for method, names in methods.items():
        first_of: dict[Hashable, str] = {}
        for name in names:
            first = first_of.setdefault(_identity(agents[name]), name)
            if first != name:
                text = f"it repeats the seed or the agent of {first}, so {method} counts it once"
                notes.append({"agent": name, "config": "all", "skipped": False, "note": text})
        distinct[method] = list(first_of.values())
    return distinct, notes


def _identity(agent: AgentLike) -> Hashable:
    """What an agent has in common with its copies, and with runs that were trained just like it."""
    if not isinstance(agent, str | Path | FrozenAgent):
        return id(agent)
    name, options = name_and_settings(name_of(agent))
    run = run_at(name)
    if run:
        return run.recipe, run.seed, *options
    has_weights = isinstance(agent, FrozenAgent) and WEIGHTS in agent.paths
    return file_hash(agent) if has_weights else name, *options


def who_can_play(
    agents: Mapping[str, AgentLike],
    configs: Mapping[str, SuiteConfig],
    all_must_fit: bool,
    workers: Workers,
) -> tuple[dict[str, list[str]], list[Note], dict[str, Traits]]:
    """Return the agents of each config, notes on skips and warnings, and the language models.

    An agent that fits no config is refused. With `all_must_fit`, so is one that misses any.
    """
    pairs = [(name, config) for name in agents for config in configs]
    tasks = [(agents[name], configs[config].game) for name, config in pairs]
    outcomes = dict(zip(pairs, workers.map(try_agent, tasks), strict=True))
    config_names = {config.game.config.name for config in configs.values()}
    players = defaultdict(list)
    notes: list[Note] = []
    models = {}
    for (name, config), outcome in outcomes.items():
        if isinstance(outcome, Fault):
            # A method may have a run for each of the configs, which fits no other.
            has_own_config = getattr(run_at(name), "config_name", None) in config_names
            fits_none = all(isinstance(outcomes[name, other], Fault) for other in configs)
            if fits_none or (all_must_fit and not has_own_config):
                raise _refusal(name, config, outcome, configs)
            notes.append(
                {"agent": name, "config": config, "skipped": True, "note": outcome.message}
            )
        else:
            players[config].append(name)
            if outcome.traits.is_language_model:
                models[name] = outcome.traits
            for warning in outcome.warnings:
                notes.append({"agent": name, "config": config, "skipped": False, "note": warning})
    return {config: players[config] for config in configs if config in players}, notes, models


def _refusal(
    name: str, config: str, fault: Fault, configs: Mapping[str, SuiteConfig]
) -> LogikatoError:
    known = dict.fromkeys(agent for other in configs.values() for agent in roster(other.game))
    if name.isidentifier() and name not in known and fault.message.startswith("unknown agent"):
        return unknown("agent", name, known)
    return LogikatoError(f"{name} cannot play {config}: {fault.message}")
