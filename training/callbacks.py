"""Callbacks that give any SB3 algorithm a learning curve, and self-play."""

from pathlib import Path
from typing import Any

from stable_baselines3.common.callbacks import BaseCallback

from ..errors import LogikatoError
from ..evaluation.runs.folder import CurvePoint
from ..evaluation.runs.recorder import CurveRecorder, Steps
from ..validation import checked
from .runs.logs import log_point
from .sb3_models.agents import has_distribution
from .sb3_models.conversion import at_its_fastest, without_torch
from .sb3_models.inputs import Wrapper
from .sb3_models.loading import agent_of


class CurveCallback(BaseCallback):
    """Writes the learning curve of any SB3 algorithm as a curve file, for `logikato plot`.

    The model plays its best legal moves, also if it knows no masks. The scores also go to the
    model's logger, as `score/OPPONENT`. A further call of `learn` with the same callback and
    `reset_num_timesteps=False` extends the curve.

    Args:
        path: The CSV file to write.
        minutes: Stop training after this much training time, even if `learn` has steps left.
        wrapper: The observation wrappers of the model's env, if any, as one function of an env.
        **options: `method`, `seed`, `points`, `games`, `opponents`, `clock` and `overwrite`, as for
            `logikato.evaluation.CurveRecorder`. `seed` is by default the model's.
    """

    def __init__(
        self,
        path: str | Path,
        *,
        minutes: float | None = None,
        wrapper: Wrapper | None = None,
        **options: Any,
    ) -> None:
        super().__init__()
        self._options = {"path": path, "minutes": minutes, **options}
        self._wrapper = wrapper
        self._curve: list[CurvePoint] = []

    def _on_training_start(self) -> None:
        if self._curve and self.model.num_timesteps < self._curve[-1]["steps"]:
            raise LogikatoError("to extend a curve, call learn with reset_num_timesteps=False")
        (game,) = self.training_env.get_attr("game", 0)
        self._agent = at_its_fastest(agent_of(self.model, game, 0, wrapper=self._wrapper))
        from_model: dict[str, Any] = {"seed": self.model.seed, "steps": self.model._total_timesteps}
        self._recorder = CurveRecorder(config=game, **from_model | self._options)
        minutes_so_far = self._curve[-1]["minutes"] if self._curve else 0
        self._recorder.go_on_from(self._curve, 60 * minutes_so_far)
        self._options["overwrite"] = True  # From now on, the file is this callback's.

    def _on_rollout_start(self) -> None:
        self._record()

    def _on_step(self) -> bool:
        return self._recorder.share_done(steps=0) < 1  # SB3 itself stops after the steps.

    def _on_training_end(self) -> None:
        self._record(last=True)

    def _record(self, *, last: bool = False) -> None:
        if self._recorder.record(self._agent, self.model.num_timesteps, last=last):
            log_point(self.logger, self._curve[-1])


class SelfPlayCallback(BaseCallback):
    """Gives self-play to any SB3 algorithm: it adds frozen copies of the model to the env's league.

    Make the env with `opponent=League(["random"])`, or with `"ladder"` to meet the scripted agents
    too. The first copy joins when training starts. Copies sample their moves if the policy has a
    distribution, and always play legal ones.

    Args:
        every: The timesteps between two copies.
        wrapper: The observation wrappers of the model's env, if any, as one function of an env.
    """

    @checked
    def __init__(self, every: Steps = 20_000, *, wrapper: Wrapper | None = None) -> None:
        super().__init__()
        self._every = every
        self._wrapper = wrapper

    def _on_training_start(self) -> None:
        (game,) = self.training_env.get_attr("game", 0)
        plays_best = not has_distribution(self.model.policy)
        self._agent = agent_of(self.model, game, 0, wrapper=self._wrapper, deterministic=plays_best)
        self._add_copy()

    def _on_rollout_start(self) -> None:
        if self.model.num_timesteps >= self._next_copy:
            self._add_copy()

    def _on_step(self) -> bool:
        return True

    def _add_copy(self) -> None:
        steps = self.model.num_timesteps
        self.training_env.env_method("add_opponent", without_torch(self._agent), f"step {steps}")
        self._next_copy = steps + self._every
