"""`benchmark`: play the suite, resume it, and write its results and report."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ... import __version__
from ...agents import roster
from ...agents.entries import newest_generations
from ...agents.lookup import name_of
from ...agents.team import Fault
from ...configs import ConfigLike
from ...errors import LogikatoError, check_range, unknown
from ...files import write_atomically
from ..comparison import distinct_names
from ..report.tidy import tidy_csv
from ..runs import named_groups, run_at, runs_of_one_method
from ..statistics import json_text
from ..workers import Workers
from .entrants import as_first_meant, fingerprint
from .folder import BenchmarkFolder, Plan
from .parts import Extras, Part, PartResult, parts_of, play_part, stop_agent_process, try_agent
from .report import report_page
from .rows import benchmark_rows
from .suite import DEALS, TIME_LIMIT, VERSION, Venue, venues_of
from .summary import summarise

MAX_AGENTS = 64
MAX_DEALS = 20_000
MAX_TIME_LIMIT = 86_400
MOST_IN_CROSS_PLAY = 8  # agents, unless it is asked for: the pairs grow with their square

Reporter = Callable[[Path, int, int, PartResult | None], None]


def benchmark(
    agents: Sequence[Any] = (),
    out: str | Path | None = None,
    *,
    configs: Sequence[ConfigLike] = (),
    deals: int = DEALS,
    time_limit: float = TIME_LIMIT,
    one_method: bool = False,
    workers: Workers | None = None,
    report: Reporter | None = None,
    suite: int | None = None,
    methods: Mapping[str, Sequence[Any]] | None = None,
    cross_play: bool | None = None,
    exploitability: bool = True,
) -> dict[str, Any]:
    """What `logikato benchmark` prints. The same call goes on where it was interrupted.

    Without `configs`, each agent plays all of the suite that it can be made for. `suite` is by
    default that of the folder `out`, or else the newest. `methods` names groups of agents; with
    `one_method`, all agents are training runs of one. `report(folder, done, total, part)` is
    called at the start, without a part, and after each.
    """
    named, groups = _entrants(agents, methods or {}, one_method)
    check_range("deals", deals, 1, MAX_DEALS)
    check_range("time_limit", time_limit, 0.001, MAX_TIME_LIMIT)
    saved = None if out is None else BenchmarkFolder(out).saved_plan()
    version = getattr(saved, "suite_version", VERSION) if suite is None else suite
    venues = venues_of(version, [configs] if isinstance(configs, str) else configs)
    if cross_play and version == 1:
        raise LogikatoError("suite 1 has no cross-play")
    crossing = len(named) <= MOST_IN_CROSS_PLAY if cross_play is None else cross_play
    extras = Extras(crossing, exploitability) if version > 1 else Extras()
    plan = Plan(
        suite_version=version,
        logikato_version=__version__,
        agents={name: fingerprint(agent) for name, agent in named.items()},
        configs=list(venues),
        deals=deals,
        time_limit=time_limit,
        variants={
            name: venue.game.config.rules_with_file(venue.game.fingerprint)
            for name, venue in venues.items()
            if not venue.in_suite
        },
        generations={name: newest_generations(roster(each.game)) for name, each in venues.items()},
    )
    if out is not None:
        BenchmarkFolder(out).require_fit(plan)
    workers = workers or Workers()
    try:
        players, notes = _who_fits(named, venues, bool(configs), workers)
        folder = BenchmarkFolder.default(plan) if out is None else BenchmarkFolder(out)
        folder.write_plan(plan)
        is_resumed = folder.parts.exists()
        parts = [
            p for k, each in players.items() for p in parts_of(k, venues[k], each, deals, extras)
        ]
        then = folder.read_plan().generations
        meant = {k: as_first_meant(named, each.game, then.get(k, {})) for k, each in venues.items()}
        play_one = functools.partial(play_part, meant, time_limit)

        def play(missing: list[Part]) -> Iterator[Any]:
            return workers.as_finished(play_one, [(part, venues[part.config]) for part in missing])

        played = _play(folder, parts, play, report or (lambda *_: None))
    finally:
        stop_agent_process()
    try:
        result = summarise(folder.read_plan(), played, groups, venues)
        result |= {"notes": notes, "folder": str(folder.path)}
        page = report_page(result)
    except (ValueError, LookupError, TypeError, ArithmeticError) as error:
        if not is_resumed:
            raise
        raise LogikatoError(
            f"{folder.parts} is damaged ({error!r:.200}); delete it to play its parts again"
        ) from error
    write_atomically(folder.report, page)
    write_atomically(folder.table, tidy_csv(benchmark_rows(result)))
    write_atomically(folder.results, json_text(result))
    return result


def _entrants(
    agents: Sequence[Any], methods: Mapping[str, Sequence[Any]], one_method: bool
) -> tuple[dict[str, Any], dict[str, list[str]]]:
    """All agents by name, and the names in each method."""
    if any(isinstance(each, str) for each in (agents, *methods.values())) or not all(
        methods.values()
    ):
        raise LogikatoError(f"give a list of 1 to {MAX_AGENTS} agents")
    members = [(method, agent) for method, each in methods.items() for agent in each]
    paths = [name_of(agent) for _, agent in members if isinstance(agent, str | Path)]
    loose = [agent for agent in agents if name_of(agent) not in paths]
    everyone = [*loose, *(agent for _, agent in members)]
    if not 1 <= len(everyone) <= MAX_AGENTS:
        raise LogikatoError(f"give a list of 1 to {MAX_AGENTS} agents")
    if one_method and len(loose) < 2:
        raise LogikatoError("the spread across training seeds needs at least two runs")
    names = distinct_names(everyone)
    ungrouped, groups = names[: len(loose)], {method: list[str]() for method in methods}
    for (method, _), name in zip(members, names[len(loose) :], strict=True):
        groups[method].append(name)
    found = named_groups([ungrouped] if one_method else runs_of_one_method(ungrouped))
    return dict(zip(names, everyone, strict=True)), found | groups


def _who_fits(
    agents: Mapping[str, Any], venues: Mapping[str, Venue], chosen: bool, workers: Workers
) -> tuple[dict[str, list[str]], list[dict[str, Any]]]:
    """Per config the agents that can be made for it, and notes on skips and warnings."""
    pairs = [(name, config) for name in agents for config in venues]
    outcomes = workers.map(functools.partial(try_agent, agents, venues), pairs)
    tried = dict(zip(pairs, outcomes, strict=True))
    players: dict[str, list[str]] = {}
    notes = []
    # A method may have a run for each of the chosen configs, which fits no other.
    played = {venue.game.config.name for venue in venues.values()}
    at_home = {name for name in agents if (run := run_at(name)) and run.config_name in played}
    for (name, config), made in tried.items():
        must_fit = chosen and name not in at_home
        if not isinstance(made, Fault):
            players.setdefault(config, []).append(name)
        elif must_fit or all(isinstance(tried[name, c], Fault) for c in venues):
            raise _refusal(name, config, made, venues)
        for text in [made.message] if isinstance(made, Fault) else made:
            skipped = isinstance(made, Fault)
            notes.append({"agent": name, "config": config, "skipped": skipped, "note": text})
    return {config: players[config] for config in venues if config in players}, notes


def _refusal(name: str, config: str, fault: Fault, venues: Mapping[str, Venue]) -> LogikatoError:
    known = dict.fromkeys(agent for each in venues.values() for agent in roster(each.game))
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
