"""A sweep's runs as trials of Ray Tune."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ...errors import LogikatoError, require_extra
from ...evaluation.ray_cluster import last_line
from ...evaluation.workers import RETRIES, Workers
from .run import Trial, run_trial

require_extra("ray", "ray", "pandas", "pyarrow")

from ray import tune  # noqa: E402


def tune_trials(
    trials: Sequence[Trial], folder: Path, workers: Workers, finished: Callable[[], None]
) -> None:
    """Tune places each trial, repeats it if its worker dies, and logs to `folder`."""
    cluster = workers.cluster()
    driver, cores = cluster.driver, max(trial.config.training.threads for trial in trials)
    cluster.require_cores(cores)

    def trainable(parameters: dict[str, Any]) -> None:
        points = 0

        def report(_: float, progress: Any) -> None:
            nonlocal points
            if len(progress.curve) > points:
                points, scores = len(progress.curve), progress.curve[-1]["scores"]
                curve = {name: score[0] for name, score in scores.items()}
                tune.report({"steps": progress.curve[-1]["steps"], "curve": curve})

        try:
            driver.enter()
            tune.report({"score": run_trial(trials[parameters["run"]["index"]], report)})
        except LogikatoError as error:  # another attempt would not help
            tune.report({"refused": str(error)})

    class Counter(tune.Callback):
        def on_trial_complete(self, *_: Any, **__: Any) -> None:
            finished()

    # Tune's own handler would turn Ctrl-C into an ordinary return.
    os.environ.setdefault("TUNE_DISABLE_SIGINT_HANDLER", "1")
    runs = [{"index": n, "seed": trial.seed, **trial.options} for n, trial in enumerate(trials)]
    results = tune.Tuner(
        tune.with_resources(trainable, {"cpu": cores}),
        param_space={"run": tune.grid_search(runs)},
        tune_config=tune.TuneConfig(
            max_concurrent_trials=workers.count, trial_dirname_creator=lambda trial: trial.trial_id
        ),
        run_config=tune.RunConfig(
            storage_path=str(folder.resolve()),
            failure_config=tune.FailureConfig(max_failures=RETRIES),
            callbacks=[Counter()],
            verbose=0,
        ),
    ).fit()
    for result in results:
        if cause := last_line(result.error) if result.error else result.metrics.get("refused"):
            raise LogikatoError(f"a run failed on the Ray cluster: {cause}")
