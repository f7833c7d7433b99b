"""`benchmark`: play the suite, resume it, and write its results and report."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ... import __version__
from ...agents import roster
from ...configs import config_names
from ...errors import LogikatoError, check_range, unknown
from ...files import write_atomically
from ..comparison import distinct_names
from ..referee import Fault
from ..statistics import json_text
from ..workers import Workers
from . import suite
from .entrants import fingerprint, runs_of_one_method
from .folder import BenchmarkFolder, Plan
from .parts import Part, PartResult, parts_of, play_part, stop_agent_process, try_agent
from .report import report_page
from .summary import summarise

MAX_AGENTS = 64
MAX_DEALS = 20_000
MAX_TIME_LIMIT = 86_400

Reporter = Callable[[Path, int, int, PartResult | None], None]


def benchmark(
    agents: Sequence[Any],
    out: str | Path | None = None,
    *,
    configs: Sequence[str] = (),
    deals: int = suite.DEALS,
    time_limit: float = suite.TIME_LIMIT,
    one_method: bool = False,
    workers: Workers | None = None,
    report: Reporter | None = None,
) -> dict[str, Any]:
    """What `logikato benchmark` prints. The same call goes on where it was interrupted.

    Without `configs`, each agent plays all that it can be made for. With `one_method`, all agents
    are training runs of one method. `report(folder, done, total, part)` is called at the start,
    without a part, and after each.
    """
    _check(agents, configs, deals, time_limit, one_method)
    named = dict(zip(distinct_names(agents), agents, strict=True))
    plan = Plan(
        suite_version=suite.VERSION,
        logikato_version=__version__,
        agents={name: fingerprint(agent) for name, agent in named.items()},
        configs=[name for name in suite.OPPONENTS if name in configs or not configs],
        deals=deals,
        time_limit=time_limit,
    )
    if out is not None:
        BenchmarkFolder(out).require_fit(plan)
    workers = workers or Workers()
    try:
        players, notes = _who_fits(named, plan.configs, bool(configs), workers)
        folder = BenchmarkFolder.default(plan) if out is None else BenchmarkFolder(out)
        folder.write_plan(plan)
        is_resumed = folder.parts.exists()
        parts = [part for each in players.items() for part in parts_of(*each, deals)]
        play_one = functools.partial(play_part, named, time_limit)
        play = functools.partial(workers.as_finished, play_one)
        played = _play(folder, parts, play, report or (lambda *_: None))
    finally:
        stop_agent_process()
    methods = [list(named)] if one_method else runs_of_one_method(list(named))
    try:
        result = summarise(plan, played, methods) | {"notes": notes, "folder": str(folder.path)}
        page = report_page(result)
    except (ValueError, LookupError, TypeError, ArithmeticError) as error:
        if not is_resumed:
            raise
        raise LogikatoError(
            f"{folder.parts} is damaged ({error!r:.200}); delete it to play its parts again"
        ) from error
    write_atomically(folder.report, page)
    write_atomically(folder.results, json_text(result))
    return result


def _check(
    agents: Sequence[Any], configs: Sequence[str], deals: int, time_limit: float, one_method: bool
) -> None:
    if isinstance(agents, str) or not 1 <= len(agents) <= MAX_AGENTS:
        raise LogikatoError(f"give a list of 1 to {MAX_AGENTS} agents")
    if one_method and len(agents) < 2:
        raise LogikatoError("the spread across training seeds needs at least two runs")
    for config in configs:
        if config in config_names() and config not in suite.OPPONENTS:
            raise LogikatoError(
                f"the benchmark's suite {suite.VERSION} has no fixed opponents for {config}; "
                f"compare agents there with: logikato evaluate {config} AGENT AGENT"
            )
        if config not in suite.OPPONENTS:
            raise unknown("config of the suite:", config, suite.OPPONENTS)
    check_range("deals", deals, 1, MAX_DEALS)
    check_range("time_limit", time_limit, 0.001, MAX_TIME_LIMIT)


def _who_fits(
    agents: Mapping[str, Any], configs: list[str], chosen: bool, workers: Workers
) -> tuple[dict[str, list[str]], list[dict[str, Any]]]:
    """Per config the agents that can be made for it, and notes on skips and warnings."""
    pairs = [(name, config) for name in agents for config in configs]
    tried = dict(zip(pairs, workers.map(functools.partial(try_agent, agents), pairs), strict=True))
    players: dict[str, list[str]] = {}
    notes = []
    for (name, config), made in tried.items():
        if not isinstance(made, Fault):
            players.setdefault(config, []).append(name)
        elif chosen or all(isinstance(tried[name, other], Fault) for other in configs):
            raise _refusal(name, config, made, configs)
        for text in [made.message] if isinstance(made, Fault) else made.warnings:
            skipped = isinstance(made, Fault)
            notes.append({"agent": name, "config": config, "skipped": skipped, "note": text})
    return {config: players[config] for config in configs if config in players}, notes


def _refusal(name: str, config: str, fault: Fault, configs: list[str]) -> LogikatoError:
    known = dict.fromkeys(agent for each in configs for agent in roster(each))
    if name.isidentifier() and name not in known and fault.message.startswith("unknown agent"):
        return unknown("agent", name, known)
    return LogikatoError(f"{name} cannot play {config}: {fault.message}")


def _play(
    folder: BenchmarkFolder, parts: list[Part], play: Callable[..., Iterator[Any]], report: Reporter
) -> list[PartResult]:
    done = folder.read_parts()
    missing = [part for part in parts if part not in done]
    report(folder.path, len(parts) - len(missing), len(parts), None)
    for count, (_, result) in enumerate(play(missing), len(parts) - len(missing) + 1):
        folder.add(result)
        done[result.part] = result
        report(folder.path, count, len(parts), result)
    return [done[part] for part in parts]
