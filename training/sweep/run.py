"""Training a grid of options with several seeds each, and how much the seeds differ."""

import contextlib
import itertools
import math
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...agents import make_team
from ...configs import Config, ConfigLike, load_config
from ...encoding import Game, load_game
from ...engine.opponents import SELF
from ...errors import LogikatoError, check_range
from ...evaluation.matches import evaluation_seeds
from ...evaluation.runs.folder import read_if_whole
from ...evaluation.runs.recorder import Minutes, Steps
from ...evaluation.statistics import Estimate, json_ready, json_text
from ...evaluation.workers import Workers
from ...files import write_atomically
from ...validation import checked
from ..runs.design import design_of
from ..runs.folder import RunWriter, set_aside
from ..runs.recovery import unreadable_files
from ..runs.segment import Reporter
from ..runs.trainer import mend, resume, train
from ..runs.warm_start import start_from_init, with_design_of_init
from .folder import FORMAT_VERSION, as_begun, claim, saved_results
from .scores import ranked, ranked_across, scores_of, setting_of

MAX_RUNS = 1_000


class Trial(NamedTuple):
    """One training run. `options` are its values on the grid."""

    options: dict[str, Any]
    seed: int
    config: Config
    folder: Path
    deals: int
    training: dict[str, Any]  # the budget and the command, as keywords of `train`

    @property
    def score_file(self) -> Path:
        return self.folder / "score.json"


@checked
def sweep(
    config: ConfigLike | Sequence[ConfigLike],
    out: str | Path,
    *,
    grid: Mapping[str, Sequence[Any]] | None = None,
    seeds: int = 3,
    steps: Steps | None = None,
    minutes: Minutes | None = None,
    deals: int = 500,
    command: str = "",
    workers: Workers | None = None,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, Any]:
    """Train each combination of `grid` with the seeds 0 to `seeds` - 1, and score every run.

    Each of several configs gets a sweep of its own, in a folder of its name. The same call goes on
    where it was interrupted. `report(done, total)` counts runs.
    """
    configs, grid, folder = _by_name(config), dict(grid or {}), Path(out)
    evaluation_seeds(deals)
    if grid.keys() & {"steps", "training.steps"} and (steps or minutes):
        raise LogikatoError("a grid over `steps` has no effect if steps or minutes are given too")
    _check(grid, seeds, len(configs))
    budget = {"steps": steps, "minutes": minutes}
    points = [dict(zip(grid, row, strict=True)) for row in itertools.product(*grid.values())]
    folders = {name: folder / _plain(name) if len(configs) > 1 else folder for name in configs}
    configs = {name: as_begun(folders[name], each) for name, each in configs.items()}
    games = {
        name: [_loadable(each, options) for options in points] for name, each in configs.items()
    }
    trials, training = [], budget | {"command": command}
    for name, (number, options), seed in itertools.product(
        configs, enumerate(points), range(seeds)
    ):
        run = folders[name] / _label(number + 1, options) / f"seed-{seed}"
        trials.append(Trial(options, seed, games[name][number].config, run, deals, training))

    def plan(what: Any) -> dict[str, Any]:
        asked = {"config": what, "grid": grid, "seeds": seeds, **budget, "deals": deals}
        return json_ready({"format_version": FORMAT_VERSION, **asked})

    plans = {folder: plan(list(configs))}
    plans |= {folders[name]: plan(each.model_dump(mode="json")) for name, each in configs.items()}
    _train(trials, plans, workers or Workers(), report)
    runs = map(_run, trials)
    settings = {
        name: [setting_of(g, list(grid), list(itertools.islice(runs, seeds)), deals) for g in each]
        for name, each in games.items()
    }
    results = {
        name: saved_results(folders[name], plans[folders[name]], ranked(each))
        for name, each in settings.items()
    }
    if len(results) == 1:
        return next(iter(results.values()))
    return saved_results(
        folder, plans[folder], ranked_across(settings, games, deals) | {"configs": results}
    )


def _train(
    trials: list[Trial],
    plans: Mapping[Path, dict[str, Any]],
    workers: Workers,
    report: Callable[[int, int], None],
) -> None:
    """`plans` are by folder, the outermost first."""
    cluster = workers.cluster() if workers.ray is not None else None
    missing = [trial for trial in trials if _run(trial) is None]
    for folder, plan in plans.items():
        claim(folder, plan, will_train=bool(missing))
    for trial in trials:
        if trial not in missing and unreadable_files(RunWriter(trial.folder)):
            try:
                mend(trial.folder)
            except LogikatoError as error:
                warnings.warn(f"{error}. The sweep keeps this run's score", stacklevel=2)

    def count() -> None:
        report(len(trials) - sum(_run(trial) is None for trial in missing), len(trials))

    count()
    if cluster and missing:
        from .tune import tune_trials

        tune_trials(missing, next(iter(plans)) / "tune", workers, count)
    else:
        for _ in workers.as_finished(run_trial, missing):
            count()


def run_trial(trial: Trial, report: Reporter | None = None) -> float:
    """Train and score one run, whatever an earlier attempt left behind. Returns its score."""
    progress, folder = None, RunWriter(trial.folder)
    # A resumed run plays other deals than an unbroken one, so one with a budget of steps starts
    # again, unless a damaged score shows that it had finished.
    if trial.training["minutes"] is not None or trial.score_file.exists():
        with contextlib.suppress(LogikatoError):  # past mending, so it is repeated
            progress = mend(trial.folder)
    if progress is None:
        if trial.folder.exists():
            with folder.lock():  # refuses if the run is still going
                pass
            set_aside(trial.folder, "cut-off")
        progress = train(
            trial.config, trial.folder, seed=trial.seed, report=report, **trial.training
        )
    elif not trial.score_file.exists():
        progress = resume(trial.folder, report=report)
    result: dict[str, Any] = {"format_version": FORMAT_VERSION, "steps": progress.steps}
    result |= scores_of(load_game(trial.config), trial.folder, trial.deals)
    if trial.score_file.exists():
        set_aside(trial.score_file)
    write_atomically(trial.score_file, json_text(result))
    return result["score"].mean


def _by_name(given: ConfigLike | Sequence[ConfigLike]) -> dict[str, Config]:
    configs = [load_config(each) for each in ([given] if isinstance(given, ConfigLike) else given)]
    if not configs or len({_plain(each.name).lower() for each in configs}) < len(configs):
        raise LogikatoError("a sweep needs one config, or several whose names differ")
    return {config.name: config for config in configs}


def _check(grid: Mapping[str, Sequence[Any]], seeds: int, configs: int) -> None:
    check_range("seeds", seeds, 1, MAX_RUNS)
    for key, values in grid.items():
        if isinstance(values, str) or not values or len(set(map(repr, values))) < len(values):
            raise LogikatoError(f"the grid needs a list of different values for {key}")
    if (runs := configs * seeds * math.prod(map(len, grid.values()))) > MAX_RUNS:
        raise LogikatoError(f"this sweep has {runs:,} runs; the limit is {MAX_RUNS:,}")


def _loadable(config: Config, options: dict[str, Any]) -> Game:
    """The game with these options. What it names is tried now, not hours into the sweep."""
    game = load_game(config, **options)
    resolved = with_design_of_init(game.config)
    design = design_of(game, resolved.training)
    design.try_out(game)
    if resolved.training.init:
        start_from_init(design.build(game), resolved)
    opponent = game.config.training.opponent
    for name in [opponent] if isinstance(opponent, str) else opponent:
        if name != SELF:
            make_team(name, game, 0)
    return game


def _label(number: int, options: dict[str, Any]) -> str:
    words = "".join(f"-{key}={value}" for key, value in options.items())
    return f"{number}{_plain(words)}"


def _plain(text: str) -> str:
    """As part of a folder's name."""
    return re.sub(r"[^A-Za-z0-9_.=-]|^\.", "_", text)[:100]


def _run(trial: Trial) -> Any:
    """A run's part of the results; None if its score is missing or damaged."""
    saved: Any = read_if_whole(trial.score_file, FORMAT_VERSION)
    try:
        return {
            "seed": trial.seed,
            "folder": str(trial.folder),
            "steps": saved["steps"],
            "score": _estimate(saved["score"]),
            "against": {name: _estimate(score) for name, score in saved["against"].items()},
            "regret": saved.get("regret") and _estimate(saved["regret"]),
        }
    except (KeyError, TypeError, ValueError, AttributeError):
        return None


def _estimate(saved: Mapping[str, float]) -> Estimate:
    return Estimate(*(float(saved[key]) for key in Estimate._fields))
