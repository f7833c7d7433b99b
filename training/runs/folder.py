"""Writing a run folder. `evaluation.runs.RunFolder` reads one."""

import importlib.metadata
import platform

import yaml
from filelock import AcquireReturnProxy, FileLock, Timeout

from ...agents.weight_files import Weights, write_weights
from ...errors import LogikatoError
from ...evaluation.runs.curves import curve_csv, curve_rows
from ...evaluation.runs.folder import Plan, Progress, RunFolder
from ...evaluation.runs.plots import Run, curves_of, picture
from ...evaluation.runs.recorder import warn_if_unwritable
from ...files import is_unused, write_atomically
from .checkpoint import Checkpoint
from .learner import Learner

_PACKAGES = ("logikato", "numpy", "numba", "torch", "stable-baselines3", "sb3-contrib", "gymnasium")


class RunWriter(RunFolder):
    """Writes the files of a run, each atomically.

    The plan and the checkpoint are the run's state. All other files follow from these two.
    """

    def lock(self) -> AcquireReturnProxy:
        """Return the lock to hold while training. The system frees it if the process is killed."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            return FileLock(self.path / ".lock").acquire(timeout=0)
        except Timeout:
            raise LogikatoError(f"another process is training in {self.path}") from None
        except OSError as error:
            raise LogikatoError(f"cannot use {self.path}: {error.strerror}") from None

    def require_unused(self) -> None:
        """Raise unless a new run can begin here."""
        if self.path.is_dir() and not is_unused(self.path):
            raise LogikatoError(
                f"{self.path} is not empty, and a run is never overwritten; choose another --out, "
                "or go on with --resume"
            )

    def write_plan(self, plan: Plan) -> None:
        """Write run.json, with today's versions of the packages, and config.yaml."""
        plan.versions = {name: importlib.metadata.version(name) for name in _PACKAGES}
        plan.versions["python"] = platform.python_version()
        write_atomically(self.plan, plan.model_dump_json(indent=2) + "\n")
        if not self.config.exists():
            write_atomically(self.config, yaml.safe_dump(plan.config, sort_keys=False))

    def write_checkpoint(self, learner: Learner, checkpoint: Checkpoint) -> None:
        """Write checkpoint.zip. The learner's model must be in the state `checkpoint`."""
        write_atomically(self.checkpoint, checkpoint.zipped(learner.model, learner.plan))

    def write_weights(self, learner: Learner, checkpoint: Checkpoint) -> None:
        """Write the checkpoint's weights, with a header that says how they were trained."""
        progress = checkpoint.progress
        header = learner.header | {
            "command": learner.plan.command,
            "seed": learner.plan.seed,
            "steps": progress.steps,
            "opponent": learner.game.config.training.opponent,
            "minutes": round(progress.seconds / 60, 2),
            "cpu_minutes": round(progress.cpu_seconds / 60, 2),
        }
        write_weights(self.weights, Weights(checkpoint.weights, header), learner.game)

    def write_progress(self, progress: Progress) -> None:
        """Write progress.json."""
        with warn_if_unwritable():
            write_atomically(self.progress, progress.model_dump_json(indent=1) + "\n")

    def write_curve(self, plan: Plan, progress: Progress) -> None:
        """Write the learning curve so far as curve.csv and curve.png."""
        rows = curve_rows(progress.curve, plan.config_name, plan.recipe, plan.seed)
        if rows:
            curves = curves_of({plan.recipe: [Run(str(self.path), rows)]})
            with warn_if_unwritable():
                write_atomically(self.curve, curve_csv(rows))
                write_atomically(self.picture, picture(curves, self.picture))
