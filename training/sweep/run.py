"""`sweep`: train a grid of options with several seeds each, or go on with that."""

import itertools
import math
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from ...agents import make_team
from ...agents.league import LADDER
from ...agents.weight_files import AgentFiles, reading_from
from ...configs import Config, ConfigLike, load_config
from ...encoding import Game, load_game
from ...engine.opponents import SELF
from ...errors import LogikatoError
from ...evaluation.matches import Deals
from ...evaluation.model_calls import announce_training_calls
from ...evaluation.pinning.freezing import training_files
from ...evaluation.report.as_json import json_ready
from ...evaluation.runs.recorder import Minutes, Steps
from ...evaluation.workers import Workers
from ...validation import Whole, checked
from ..runs.design import design_of
from ..runs.folder import RunWriter
from ..runs.recovery import unreadable_files
from ..runs.trainer import mend, pins_in_weights
from ..runs.warm_start import start_from_init, with_settled_design
from .folder import Plan, SweepFolder
from .ranking import Setting, ranked, ranked_across, setting_of
from .trials import Trial, pins_of_setting, run_trial, stored_result

MAX_RUNS = 1_000


@checked
def sweep(
    config: ConfigLike | Sequence[ConfigLike],
    out: str | Path,
    *,
    grid: Mapping[str, Sequence[Any]] | None = None,
    seeds: Annotated[Whole, Field(ge=1, le=MAX_RUNS)] = 3,
    steps: Steps | None = None,
    minutes: Minutes | None = None,
    deals: Deals = 500,
    command: str = "",
    workers: Workers | None = None,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, Any]:
    """Train every combination of a grid with several seeds, score each run, and rank them.

    After an interruption, the same call goes on, unless the rules, an opponent or `init` have
    changed.

    Args:
        config: One config or several. Each of several gets a sweep in a folder of its name.
        out: The sweep's folder.
        grid: The values to try, by option of the game or of training.
        seeds: Each combination is trained with the seeds from 0 to one less than this. A sweep
            has at most 1,000 runs.
        steps: The budget of each run, as for `train`.
        minutes: The same in training time.
        deals: How many deals to score each run on.
        command: The command line, which the run folders keep.
        workers: Where to train. By default, in this process.
        report: Called as `report(done, total)` at the start and after each run.

    Returns:
        The content of results.json.
    """
    configs = _by_name(config)
    grid = dict(grid or {})
    _check_grid(grid, runs_each=len(configs) * seeds, has_budget=bool(steps or minutes))
    points = [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]
    root = SweepFolder(Path(out))
    root_plan = Plan(
        config=list(configs),
        grid=json_ready(grid),
        seeds=seeds,
        steps=steps,
        minutes=minutes,
        deals=deals,
    )
    training = {"steps": steps, "minutes": minutes, "command": command}

    folders = {}
    plans = {root: root_plan}
    games = {}
    trials = []
    read_so_far: AgentFiles = {}
    for name, asked in configs.items():
        folder = SweepFolder(root.path / _file_name(name)) if len(configs) > 1 else root
        begun = folder.config_as_begun(asked)
        folders[name] = folder
        games[name] = [_tried_game(begun, options) for options in points]
        pins = {}
        for number, (options, game) in enumerate(zip(points, games[name], strict=True), start=1):
            setting = _setting_name(number, options)
            paths = [folder.path / setting / f"seed-{seed}" for seed in range(seeds)]
            earlier = pins_in_weights(RunWriter(paths[0]), game.config)
            earlier |= folder.earlier_pins(setting)
            with reading_from(read_so_far):
                files = training_files(game.config)
                read_so_far |= files
            with reading_from(files):
                pins[setting] = pins_of_setting(game, earlier, folder.path)
            for seed, path in enumerate(paths):
                trials.append(
                    Trial(options, seed, game.config, path, deals, training, files, pins[setting])
                )
        update = {"config": begun.model_dump(mode="json"), "pins": pins}
        plans[folder] = root_plan.model_copy(update=update)
    if not minutes:
        unfinished = [trial.config for trial in trials if stored_result(trial) is None]
        announce_training_calls((config, steps or config.training.steps) for config in unfinished)
    _train(trials, plans, workers or Workers(), report)

    runs = filter(None, map(stored_result, trials))
    settings: dict[str, list[Setting]] = {}
    results = {}
    for name, folder in folders.items():
        settings[name] = [
            setting_of(game, list(grid), list(itertools.islice(runs, seeds)), deals)
            for game in games[name]
        ]
        results[name] = folder.save_results(plans[folder], ranked(settings[name]))
    if len(results) == 1:
        return next(iter(results.values()))
    return root.save_results(
        root_plan, ranked_across(settings, games, deals) | {"configs": results}
    )


def _train(
    trials: list[Trial],
    plans: Mapping[SweepFolder, Plan],
    workers: Workers,
    report: Callable[[int, int], None],
) -> None:
    """Finish all `trials`. The first of `plans` is that of the outermost folder."""
    cluster = None if workers.ray is None else workers.cluster()
    missing = [trial for trial in trials if stored_result(trial) is None]
    for folder, plan in plans.items():
        is_older = folder.begin(plan)
        if is_older and 0 < len(missing) < len(trials):
            message = f"an earlier release began {folder.path}; its other runs get today's trainer"
            warnings.warn(message, stacklevel=2)
    for trial in trials:
        if trial not in missing and unreadable_files(RunWriter(trial.folder)):
            try:
                mend(trial.folder)
            except LogikatoError as error:
                warnings.warn(f"{error}. The sweep keeps this run's score", stacklevel=2)

    def report_progress() -> None:
        unfinished = sum(stored_result(trial) is None for trial in missing)
        report(len(trials) - unfinished, len(trials))

    report_progress()
    if cluster and missing:
        from .tune import tune_trials  # It needs the extra `ray`.

        tune_trials(missing, next(iter(plans)).path / "tune", workers, report_progress)
    else:
        for _ in workers.as_finished(run_trial, missing):
            report_progress()


def _by_name(config: ConfigLike | Sequence[ConfigLike]) -> dict[str, Config]:
    listed = [config] if isinstance(config, ConfigLike) else config
    configs = [load_config(entry) for entry in listed]
    folder_names = {_file_name(loaded.name).lower() for loaded in configs}
    if not configs or len(folder_names) < len(configs):
        raise LogikatoError("a sweep needs one config, or several whose names differ")
    return {loaded.name: loaded for loaded in configs}


def _check_grid(grid: Mapping[str, Sequence[Any]], runs_each: int, has_budget: bool) -> None:
    if has_budget and grid.keys() & {"steps", "training.steps"}:
        raise LogikatoError("a grid over `steps` has no effect if steps or minutes are given too")
    for key, values in grid.items():
        if isinstance(values, str) or not values or len(set(map(repr, values))) < len(values):
            raise LogikatoError(f"the grid needs a list of different values for {key}")
    runs = runs_each * math.prod(map(len, grid.values()))
    if runs > MAX_RUNS:
        raise LogikatoError(f"this sweep has {runs:,} runs; the limit is {MAX_RUNS:,}")


def _tried_game(config: Config, options: dict[str, Any]) -> Game:
    """The game with these options. What they name is tried now, and not hours into the sweep."""
    game = load_game(config, **options)
    resolved = with_settled_design(game.config)
    design = design_of(game, resolved.training)
    design.try_out(game)
    if resolved.training.init:
        start_from_init(design.build(game), resolved)
    opponent = game.config.training.opponent
    for name in [opponent] if isinstance(opponent, str) else opponent:
        if name not in (SELF, LADDER):
            make_team(name, game, 0)
    return game


def _setting_name(number: int, options: dict[str, Any]) -> str:
    return str(number) + _file_name("".join(f"-{key}={value}" for key, value in options.items()))


def _file_name(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.=-]|^\.", "_", text)[:100]
