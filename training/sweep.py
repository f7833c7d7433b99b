"""Training a grid of options with several seeds each, and how much the seeds differ."""

import contextlib
import functools
import itertools
import math
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..configs import Config, ConfigLike, config_from_dict, load_config
from ..encoding import load_game
from ..errors import LogikatoError, check_range
from ..evaluation.matches import LAST_DEAL_SET, evaluation_seeds, team_of
from ..evaluation.statistics import Estimate, estimate, json_ready, json_text, spread
from ..evaluation.workers import Workers
from ..files import is_unused, write_atomically
from .curve import scores_by_opponent
from .run_folder import RunFolder, read_if_whole, set_aside, state_of
from .trainer import SELF, Reporter, check_budget, mend, resume, train

FORMAT_VERSION = 1
MAX_RUNS = 1_000
# A set of its own, so that the winner of a sweep can be evaluated on deals that did not pick it.
_DEAL_SET = LAST_DEAL_SET // 2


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


def sweep(
    config: ConfigLike,
    out: str | Path,
    *,
    grid: Mapping[str, Sequence[Any]] | None = None,
    seeds: int = 3,
    steps: int | None = None,
    minutes: float | None = None,
    deals: int = 500,
    command: str = "",
    workers: Workers | None = None,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> dict[str, Any]:
    """Train each combination of `grid` with the seeds 0 to `seeds` - 1, and score every run.

    The same call goes on where it was interrupted. `report(done, total)` counts runs.
    """
    config, grid, folder = load_config(config), dict(grid or {}), Path(out)
    evaluation_seeds(deals)
    check_budget(steps, minutes)
    _check(grid, seeds)
    budget = {"steps": steps, "minutes": minutes}
    points = [dict(zip(grid, row, strict=True)) for row in itertools.product(*grid.values())]
    trials, training = [], budget | {"command": command}
    for (number, options), seed in itertools.product(enumerate(points, 1), range(seeds)):
        run = folder / _label(number, options) / f"seed-{seed}"
        trials.append(Trial(options, seed, _loadable(config, options), run, deals, training))
    asked = {"config": config.model_dump(mode="json"), "grid": grid, "seeds": seeds, **budget}
    plan = json_ready({"format_version": FORMAT_VERSION, **asked, "deals": deals})
    workers = workers or Workers()
    cluster = workers.cluster() if workers.ray is not None else None
    missing = [trial for trial in trials if _run(trial) is None]
    _claim(folder, plan)
    for trial in trials:
        if trial not in missing and not RunFolder(trial.folder).looks_whole():
            try:
                mend(trial.folder)
            except LogikatoError as error:
                warnings.warn(f"{error}. The sweep keeps this run's score", stacklevel=2)

    def count() -> None:
        report(len(trials) - sum(_run(trial) is None for trial in missing), len(trials))

    count()
    if cluster and missing:
        from .sweep_tune import tune_trials

        tune_trials(missing, folder / "tune", workers, count)
    else:
        for _ in workers.as_finished(run_trial, missing):
            count()
    settings = [_setting(trials[first : first + seeds]) for first in range(0, len(trials), seeds)]
    ranked = sorted(settings, key=lambda setting: -setting["score"])
    result = plan | {"folder": str(folder), "settings": ranked}
    write_atomically(folder / "results.json", json_text(result))
    return result


def run_trial(trial: Trial, report: Reporter | None = None) -> float:
    """Train and score one run, whatever an earlier attempt left behind. Returns its score."""
    progress, folder = None, RunFolder(trial.folder)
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
    game, seeds = load_game(trial.config), evaluation_seeds(trial.deals, _DEAL_SET)
    scores = scores_by_opponent(game, trial.folder, seeds)
    estimated = functools.partial(estimate, bounds=game.score_bounds)
    result: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "steps": progress.steps,
        "score": estimated(np.mean(list(scores.values()), axis=0)),
        "against": {name: estimated(each) for name, each in scores.items() if game.competitive},
    }
    if trial.score_file.exists():
        set_aside(trial.score_file)
    write_atomically(trial.score_file, json_text(result))
    return result["score"].mean


def _check(grid: Mapping[str, Sequence[Any]], seeds: int) -> None:
    check_range("seeds", seeds, 1, MAX_RUNS)
    for key, values in grid.items():
        if isinstance(values, str) or not values or len(set(map(repr, values))) < len(values):
            raise LogikatoError(f"the grid needs a list of different values for {key}")
    if (runs := seeds * math.prod(map(len, grid.values()))) > MAX_RUNS:
        raise LogikatoError(f"this sweep has {runs:,} runs; the limit is {MAX_RUNS:,}")


def _loadable(config: Config, options: dict[str, Any]) -> Config:
    """The config with these options. What it names is tried now, not hours into the sweep."""
    game = load_game(config, **options)
    game.spec.features()
    opponent = game.config.training.opponent
    for name in [opponent] if isinstance(opponent, str) else opponent:
        if name != SELF:
            team_of(name, game, 0)
    return game.config


def _label(number: int, options: dict[str, Any]) -> str:
    words = "".join(f"-{key}={value}" for key, value in options.items())
    return f"{number}{re.sub(r'[^A-Za-z0-9_.=-]', '_', words)[:100]}"


def _claim(folder: Path, plan: dict[str, Any]) -> None:
    """results.json repeats the plan, and stands in for a sweep.json that is missing or damaged."""
    file = folder / "sweep.json"
    own = read_if_whole(file, FORMAT_VERSION) or {}
    whole = own.keys() >= plan.keys()
    saved = own if whole else read_if_whole(folder / "results.json", FORMAT_VERSION) or {}
    if saved.keys() >= plan.keys():
        with contextlib.suppress(LogikatoError, TypeError):  # adds options that are newer than it
            saved["config"] = config_from_dict(saved["config"]).model_dump(mode="json")
        if changed := [key for key in plan if repr(saved[key]) != repr(plan[key])]:
            raise LogikatoError(
                f"{folder} holds a sweep that differs in its {', '.join(changed)}, and is never "
                "overwritten; choose another --out"
            )
    elif not is_unused(folder):
        raise LogikatoError(
            f"{folder} is not an empty folder, and its {file.name} is {state_of(file)}; choose "
            "another --out, or restore that file"
        )
    if not whole:
        if file.exists():
            set_aside(file)
        write_atomically(file, json_text(plan))


def _run(trial: Trial) -> Any:
    """A run's part of the results; None if its score is missing or damaged."""
    saved: Any = read_if_whole(trial.score_file, FORMAT_VERSION)
    try:
        float(saved["score"]["mean"])
        return {
            "seed": trial.seed,
            "folder": str(trial.folder),
            "steps": saved["steps"],
            "score": Estimate(**saved["score"]),
            "against": {name: Estimate(**score) for name, score in saved["against"].items()},
        }
    except (KeyError, TypeError, ValueError, AttributeError):
        return None


def _setting(trials: list[Trial]) -> dict[str, Any]:
    runs = [_run(trial) for trial in trials]
    scores = [run["score"].mean for run in runs]
    used = trials[0].config.model_dump(mode="json")
    used |= used["training"]
    return {
        "options": {key: used[key.removeprefix("training.")] for key in trials[0].options},
        "score": float(np.mean(scores)),
        "spread": spread(scores) if len(runs) > 1 else None,
        "runs": runs,
    }
