"""One segment of a run: from its start or a checkpoint, until its budget is spent or it stops."""

import math
import sys
import time
from collections.abc import Callable

import numpy as np
import torch
from stable_baselines3.common.callbacks import BaseCallback, CallbackList, ConvertCallback
from stable_baselines3.common.type_aliases import MaybeCallback

from ...errors import LogikatoError
from ...evaluation.model_calls import announce_training_calls
from ...evaluation.runs.folder import Progress
from ...evaluation.runs.recorder import CurveRecorder, Stopwatch, warn_if_unwritable
from ...rules.chance import DEAL, FIRST_EVALUATION_SEED, stream
from .checkpoint import Checkpoint
from .folder import RunWriter
from .learner import Learner
from .logs import LoggerLike, checked_logger, log_point, open_log

CHECKPOINT_SECONDS = 15

Reporter = Callable[[float, Progress], None]


class _BudgetSpentError(Exception):
    """Leaves SB3's `learn` between two updates, where a callback has no other way to stop it."""


class TrainingSegment(BaseCallback):
    """Trains `learner` into `folder`. `report`, `callback` and `logger` are those of `train`.

    It is the SB3 callback that does all the work between two updates: it counts the progress,
    measures the curve, saves, and lowers the learning rate.
    """

    def __init__(
        self,
        learner: Learner,
        folder: RunWriter,
        report: Reporter | None,
        callback: MaybeCallback,
        logger: LoggerLike,
    ) -> None:
        super().__init__()
        self._learner = learner
        self._ppo = learner.model
        self._options = options = learner.game.config.training
        self._folder = folder
        self._report = report
        self._user_callbacks = _checked_callbacks(callback)
        self._user_logger = checked_logger(logger)
        self._recorder = CurveRecorder(
            folder.curve,
            learner.game,
            steps=learner.plan.steps,
            minutes=learner.plan.minutes,
            method=learner.plan.recipe,
            seed=learner.plan.seed,
            points=options.curve_points,
            games=options.curve_games,
            opponents=options.curve_opponents,
            clock=options.clock,
            overwrite=True,
        )

    def run(self, checkpoint: Checkpoint) -> Progress:
        """Train from `checkpoint`, which is the model's state, and return the run's progress."""
        self._last_whole_update = checkpoint
        self._progress = progress = checkpoint.progress.model_copy(deep=True)
        self._recorder.go_on_from(progress.curve, progress.seconds)
        self._cpu_stopwatch = Stopwatch("cpu", progress.cpu_seconds)
        self._drawn_points = len(progress.curve)
        is_measured = progress.curve and progress.curve[-1]["steps"] == progress.steps
        if is_measured and self._recorder.share_done(progress.steps) >= 1:
            return progress.model_copy(update={"already_done": True})
        with open_log(self._folder, self._user_logger) as logger:
            self._ppo.set_logger(logger)
            try:
                self._learn()
                self._save(last=True)
            except BaseException:
                # The stop may have come in the middle of an update, or of a save.
                self._last_whole_update.restore(self._ppo)
                self._save(last=True)
                raise
        return progress

    def _learn(self) -> None:
        plan, progress = self._learner.plan, self._progress
        # Runs with neighbouring seeds share no deal, and a resumed run replays none.
        seed = stream(plan.seed, DEAL, progress.steps) % (FIRST_EVALUATION_SEED // 2)
        self._learner.env.seed(seed)
        torch.manual_seed(seed)
        np.random.seed(seed % (1 << 32))  # SB3 shuffles its batches with this generator.
        self._saved_at = -math.inf
        self._first_update = progress.updates
        steps_left = max(plan.steps - progress.steps, 0) if plan.steps else sys.maxsize
        if plan.steps:
            announce_training_calls([(self._learner.game.config, steps_left)])
        callbacks = CallbackList([self, self._user_callbacks])
        try:
            self._ppo.learn(steps_left, callbacks, reset_num_timesteps=False)
            self._count_progress()
        except _BudgetSpentError:
            self._user_callbacks.on_training_end()
        self._ppo.num_timesteps = progress.steps  # A callback may have cut a rollout short.
        self._record_curve(last=True)
        self._ppo.logger.dump(progress.steps)

    def _on_rollout_start(self) -> None:
        seconds_before = self._progress.seconds
        share_done = self._count_progress()
        if share_done >= 1 or self._would_overrun(self._progress.seconds - seconds_before):
            raise _BudgetSpentError
        self._record_curve()
        if time.monotonic() - self._saved_at > CHECKPOINT_SECONDS:
            self._save()
        decay = 1 - (1 - self._options.decay_to) * share_done
        self._ppo.ent_coef = self._options.entropy * decay
        self._ppo.learning_rate = self._options.learning_rate * decay
        self._ppo._setup_lr_schedule()

    def _on_step(self) -> bool:
        return True

    def _would_overrun(self, update_seconds: float) -> bool:
        """Return whether the run's minutes are nearly over, with no time for another update."""
        seconds = self._progress.seconds
        limit = 60 * (self._learner.plan.minutes or math.inf)
        has_updated = self._progress.updates > self._first_update
        return has_updated and seconds > 0.8 * limit and seconds + 1.5 * update_seconds > limit

    def _count_progress(self) -> float:
        """Call it between updates, when weights and counters agree. Returns the share done."""
        progress = self._progress
        progress.seconds = self._recorder.stopwatch.seconds
        progress.cpu_seconds = self._cpu_stopwatch.seconds
        if self._ppo.updates > progress.updates:
            progress.updates = self._ppo.updates
            progress.steps = self._ppo.num_timesteps
        self._note_whole_update()
        share_done = self._recorder.share_done(progress.steps)
        if self._report:
            self._report(min(share_done, 1), progress)
        return share_done

    def _record_curve(self, *, last: bool = False) -> None:
        with self._cpu_stopwatch.paused():
            is_new = self._recorder.record(self._learner.agent, self._progress.steps, last=last)
        if is_new:
            self._note_whole_update()
            log_point(self._ppo.logger, self._progress.curve[-1])

    def _note_whole_update(self) -> None:
        """Keep the state to fall back to. It is one assignment, so that no stop can tear it."""
        self._last_whole_update = Checkpoint.of(self._ppo, self._progress)

    def _save(self, *, last: bool = False) -> None:
        checkpoint = self._last_whole_update
        self._folder.write_checkpoint(self._learner, checkpoint)
        if last:
            self._folder.write_weights(self._learner, checkpoint)
        else:
            with warn_if_unwritable():
                self._folder.write_weights(self._learner, checkpoint)
        self._folder.write_progress(checkpoint.progress)
        # Drawing is slow, so it waits for a new point, and counts as time spent on the curve.
        if last or len(checkpoint.progress.curve) > max(self._drawn_points, 1):
            with self._cpu_stopwatch.paused(), self._recorder.stopwatch.paused():
                self._folder.write_curve(self._learner.plan, checkpoint.progress)
            self._drawn_points = len(checkpoint.progress.curve)
        self._saved_at = time.monotonic()


def _checked_callbacks(callback: MaybeCallback) -> CallbackList:
    if callback is None:
        return CallbackList([])
    callbacks = []
    for entry in callback if isinstance(callback, list | tuple) else [callback]:
        if isinstance(entry, BaseCallback):
            callbacks.append(entry)
        elif callable(entry) and not isinstance(entry, type):
            callbacks.append(ConvertCallback(entry))
        else:
            raise LogikatoError(f"callback={entry!r:.80} is not an SB3 callback")
    return CallbackList(callbacks)
