"""A sweep's runs as trials of Ray Tune."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ...errors import LogikatoError, require_extra
from ...evaluation.ray_cluster import last_line
from ...evaluation.workers import RETRIES, Workers
from .trials import Trial, run_trial

require_extra("ray", "ray", "pandas", "pyarrow")

from ray import tune  # noqa: E402


def tune_trials(
    trials: Sequence[Trial], folder: Path, workers: Workers, finished: Callable[[], None]
) -> None:
    """Run `trials` on the cluster of `workers`, and call `finished()` after each.

    Tune places each trial, repeats it if its worker dies, and keeps its logs in `folder`.
    """
    cluster = workers.cluster()
    driver = cluster.driver
    cores = max(trial.config.training.threads for trial in trials)
    cluster.require_cores(cores)

    def trainable(parameters: dict[str, Any]) -> None:
        reported_points = 0

        def report_curve(_: float, progress: Any) -> None:
            nonlocal reported_points
            if len(progress.curve) > reported_points:
                reported_points = len(progress.curve)
                point = progress.curve[-1]
                means = {opponent: score[0] for opponent, score in point["scores"].items()}
                tune.report({"steps": point["steps"], "curve": means})

        try:
            driver.enter()
            tune.report({"score": run_trial(trials[parameters["run"]["index"]], report_curve)})
        except LogikatoError as error:  # Tune would try again, which cannot help.
            tune.report({"refused": str(error)})

    class ReportFinished(tune.Callback):
        def on_trial_complete(self, *_: object, **__: object) -> None:
            finished()

    # Tune's own handler would turn Ctrl-C into an ordinary return.
    os.environ.setdefault("TUNE_DISABLE_SIGINT_HANDLER", "1")
    runs = [
        {"index": index, "seed": trial.seed, **trial.options} for index, trial in enumerate(trials)
    ]
    results = tune.Tuner(
        tune.with_resources(trainable, {"cpu": cores}),
        param_space={"run": tune.grid_search(runs)},
        tune_config=tune.TuneConfig(
            max_concurrent_trials=workers.count, trial_dirname_creator=lambda trial: trial.trial_id
        ),
        run_config=tune.RunConfig(
            storage_path=str(folder.resolve()),
            failure_config=tune.FailureConfig(max_failures=RETRIES),
            callbacks=[ReportFinished()],
            verbose=0,
        ),
    ).fit()
    for result in results:
        cause = last_line(result.error) if result.error else result.metrics.get("refused")
        if cause:
            raise LogikatoError(f"a run failed on the Ray cluster: {cause}")
