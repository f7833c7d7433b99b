"""`benchmark`: play the suite or resume it, and write its results and report."""

import functools
import itertools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from ...agents import AgentLike, roster
from ...agents.entries import newest_generations
from ...configs import ConfigLike
from ...errors import LogikatoError
from ...files import renew_outputs
from ...validation import Real, Whole, checked
from ...version import __version__
from ..pinning.freezing import FrozenAgent, as_of, file_hash
from ..pinning.hashes import content_hash
from ..pinning.pins import PinnedAgent, Pins, pins_of_rules, refusal, require_same_material
from ..report.as_json import json_text
from ..report.html import page
from ..report.tidy import tidy_csv
from ..workers import Workers
from .admission import agents_and_methods, who_can_play, without_repeats
from .folder import BenchmarkFolder, Plan
from .models import ModelTallies
from .parts import EXPLOITABILITY, Part, PartResult, parts_of
from .playing import Task, pin_play, play_part, stop_agent_process
from .report import benchmark_report, csv_rows, report_title
from .results import BenchmarkResult, Note
from .suite import DEALS, TIME_LIMIT, VERSION, SuiteConfig, suite_configs
from .summary import PlayedConfig, across_configs, overall

# The pairs grow with the square of the agents, so more of them meet only if that is asked for.
MOST_IN_CROSS_PLAY = 8

Reporter = Callable[[Path, int, int, PartResult | None], None]


@checked
def benchmark(
    agents: Sequence[AgentLike] = (),
    out: str | Path | None = None,
    *,
    configs: Sequence[ConfigLike] = (),
    deals: Annotated[Whole, Field(ge=1, le=20_000)] = DEALS,
    time_limit: Annotated[Real, Field(ge=0.001, le=86_400)] = TIME_LIMIT,
    one_method: bool = False,
    workers: Workers | None = None,
    report: Reporter | None = None,
    suite: Annotated[Whole, Field(ge=1, le=VERSION)] | None = None,
    methods: Mapping[str, Sequence[AgentLike]] | None = None,
    cross_play: bool | None = None,
    exploitability: bool | None = None,
) -> BenchmarkResult:
    """Put agents on a fixed scale: the same deals and the same frozen opponents for everyone.

    Each agent thinks in a process of its own, and forfeits a game in which it plays illegally,
    raises, crashes or overruns its time. After an interruption, the same call goes on. A
    language model that fails or stalls forfeits nothing: it interrupts the benchmark. Weights are
    read once, so a run that is still training is scored as it was at the start.

    Args:
        agents: Anything that `make_agent` takes. With those of `methods`, at most 64.
        out: The folder for results.json, results.csv and report.html. By default it is a new
            `runs/benchmark-N`, or the one in which the same call was interrupted.
        configs: The configs to play, which may be outside the suite. Each must fit every agent,
            except runs that were trained on another of them. By default, each agent plays every
            config of the suite that it can be made for.
        deals: How many of the suite's deals to play in each pairing, from 1 to 20,000.
        time_limit: The seconds allowed for a move, from 0.001 to 86,400.
        one_method: Whether all `agents` are training runs of one method. Otherwise run folders
            make up a method if they differ only in their seed.
        workers: Where to play. By default, in this process. The result is the same.
        report: Called as `report(folder, done, total, part)` after each part that is played, and
            at the start with None for the part.
        suite: The suite's version. By default that of the folder `out`, or else the newest.
            Suite 1 only finishes a folder that was begun on it.
        methods: Groups of agents by name, to be compared over their seeds. Runs of the same
            options and seed, and copies of one file, count once.
        cross_play: Whether the agents meet each other too. By default, up to 8 do, unless one
            is a language model.
        exploitability: Whether to measure it where the equilibrium is known. By default, it is
            for all but language models.

    Returns:
        The content of results.json, with each figure as an `Estimate`.

    Raises:
        LogikatoError: If an agent cannot be made, a language model cannot be asked, an agent or
            the rules have changed, or `out` holds anything but this benchmark.
    """
    named, groups = agents_and_methods(agents, methods or {}, one_method)
    groups, repeats = without_repeats(groups, named)
    saved = None if out is None else BenchmarkFolder(out).saved_plan()
    version = suite or (saved.suite_version if saved else VERSION)
    chosen = suite_configs(version, [configs] if isinstance(configs, str) else configs)
    plan = _plan(version, named, chosen, deals, time_limit)
    folder = BenchmarkFolder.chosen(out, plan)
    if version == 1:
        if cross_play:
            raise LogikatoError("suite 1 has no cross-play")
        if not folder.saved_plan():
            raise LogikatoError("suite 1 misranks the duel, so no new benchmark starts on it")
        cross_play = exploitability = False

    workers = workers or Workers()
    try:
        players, notes, models = who_can_play(named, chosen, bool(configs), workers)
        if cross_play is None:
            cross_play = len(named) <= MOST_IN_CROSS_PLAY and not models
        begun = folder.saved_plan() or plan
        plan.generations = begun.generations
        tasks = {}
        for name, config_players in players.items():
            config = chosen[name]
            game = config.game
            generations = begun.generations.get(name, {})
            untried = [
                PinnedAgent(player, as_of(named[player], game, generations), game, time_limit)
                for player in config_players
            ]
            pinned = {}
            for agent in workers.map(functools.partial(pin_play, begun.pins), untried):
                pinned[agent.label] = agent
                plan.pins |= agent.pins
            for part in parts_of(
                name, config, config_players, deals, cross_play, exploitability is not False
            ):
                is_extra = part.opponent == EXPLOITABILITY and models.keys() & part.agents
                if exploitability or not is_extra:
                    tasks[part] = Task(part, config, {key: pinned[key] for key in part.agents})
        if not begun.pins:
            _replay_first_parts(folder, tasks, workers)
        folder = BenchmarkFolder.chosen(out, plan)  # Now with all pins.
        plan = folder.begin(plan)
        is_resumed = folder.parts_file.exists()
        tallies = ModelTallies(models)
        played = _play(folder, tasks, workers, report or (lambda *_: None), tallies)
    finally:
        stop_agent_process()

    try:
        result = _result(plan, played, chosen, groups, repeats + notes, folder, tallies)
        parts = benchmark_report(result)
    except (ValueError, LookupError, TypeError, ArithmeticError) as error:
        if not is_resumed:
            raise
        raise LogikatoError(
            f"{folder.parts_file} is damaged ({error!r:.200}); delete it to play its parts again"
        ) from error
    contents: dict[Path, bytes | str] = {
        folder.report_file: page(report_title(result), parts),
        folder.csv_file: tidy_csv(csv_rows(result, parts)),
        folder.json_file: json_text(result),
    }
    renew_outputs(contents, "benchmark")
    return result


def _plan(
    version: int,
    agents: Mapping[str, AgentLike],
    configs: Mapping[str, SuiteConfig],
    deals: int,
    time_limit: float,
) -> Plan:
    pins: Pins = {}
    for name, config in configs.items():
        pins |= pins_of_rules(config.game, name)
    for name, agent in agents.items():
        if not isinstance(agent, str | Path | FrozenAgent):
            pins[f"the content of {name}"] = content_hash(agent)
    return Plan(
        suite_version=version,
        logikato_version=__version__,
        agents={name: file_hash(agent) for name, agent in agents.items()},
        configs=list(configs),
        deals=deals,
        time_limit=time_limit,
        variants={
            name: config.game.config.rules_with_file(config.game.fingerprint)
            for name, config in configs.items()
            if not config.in_suite
        },
        generations={
            name: newest_generations(roster(config.game)) for name, config in configs.items()
        },
        pins=pins,
    )


def _replay_first_parts(
    folder: BenchmarkFolder, tasks: Mapping[Part, Task], workers: Workers
) -> None:
    """A folder of an earlier release has no pins, so its own games must show who played them."""
    stored = folder.read_parts()
    replays = [
        task
        for part, task in tasks.items()
        if part.first == 0 and part in stored and not stored[part].forfeits
        if part.agents and not part.is_cross_play and part.opponent != EXPLOITABILITY
        if task.agents[part.agent].is_repeatable
    ]
    for _, result in workers.as_finished(play_part, replays):
        if result.per_deal != stored[result.part].per_deal:
            raise refusal([f"the play of {result.part.agent}"], folder.path)


def _play(
    folder: BenchmarkFolder,
    tasks: Mapping[Part, Task],
    workers: Workers,
    report: Reporter,
    tallies: ModelTallies,
) -> list[PartResult]:
    """Play the parts that the folder lacks. Returns all results, in the order of `tasks`."""
    results = folder.read_parts()
    missing = [task for part, task in tasks.items() if part not in results]
    for part in tasks.keys() & results.keys():
        tallies.add(results[part])
    tallies.check_served(tasks, workers)
    tallies.announce(missing)
    done = len(tasks) - len(missing)
    report(folder.path, done, len(tasks), None)
    for _, result in workers.as_finished(play_part, missing):
        require_same_material(tasks[result.part].config.game)
        tallies.add(result)
        folder.add(result)
        results[result.part] = result
        done += 1
        report(folder.path, done, len(tasks), result)
    return [results[part] for part in tasks]


def _result(
    plan: Plan,
    parts: Sequence[PartResult],
    configs: Mapping[str, SuiteConfig],
    methods: dict[str, list[str]],
    notes: list[Note],
    folder: BenchmarkFolder,
    tallies: ModelTallies,
) -> BenchmarkResult:
    played = {
        name: PlayedConfig(configs[name], list(results), methods)
        for name, results in itertools.groupby(parts, lambda result: result.part.config)
    }
    results = {name: config.result() for name, config in played.items()}
    return {
        "format_version": plan.format_version,
        "suite_version": plan.suite_version,
        "logikato_version": plan.logikato_version,
        "agents": plan.agents,
        "deals": plan.deals,
        "time_limit": plan.time_limit,
        "methods": list(methods.values()),
        "method_agents": methods,
        "configs": results,
        "overall": overall(list(plan.agents), played),
        "across_configs": across_configs(methods, played, results),
        "replies": {name: vars(tally) for name, tally in sorted(tallies.totals.items())},
        "notes": notes + tallies.notes(),
        "folder": str(folder.path),
    }
