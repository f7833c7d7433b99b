"""Training a policy with MaskablePPO on the batched engine, into a run folder."""

import math
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger, TensorBoardOutputFormat

from ..agents.learned import LearnedAgent
from ..agents.network import Network
from ..configs import Config, ConfigLike, load_config
from ..encoding import load_game
from ..encoding.features import Features
from ..errors import LogikatoError, check_range
from ..rules.chance import DEAL, FIRST_EVALUATION_SEED, stream
from .curve import draw_curve, measure
from .policy import ActionScoringPolicy, ScoringNetwork
from .run_folder import Plan, Progress, RunFolder
from .self_play import Opponents
from .vec_env import SingleSeatVecEnv

SELF = "self"
CHECKPOINT_SECONDS = 15
_CURVE_POINTS = 8
_MAX_ROLLOUT_BYTES = 8 << 30

Reporter = Callable[[float, Progress], None]


def train(
    config: ConfigLike,
    out: str | Path,
    *,
    steps: int | None = None,
    minutes: float | None = None,
    seed: int = 0,
    command: str = "",
    report: Reporter | None = None,
) -> Progress:
    """Train into the new folder `out`. `report(share done, progress)` follows each update."""
    config = load_config(config)
    check_range("seed", seed, 0, (1 << 32) - 1)
    if steps is None and minutes is None:
        steps = config.training.steps
    check_budget(steps, minutes)
    options = config.model_dump(mode="json")
    plan = Plan(command=command, seed=seed, steps=steps, minutes=minutes, config=options)
    folder = RunFolder(out)
    folder.require_unused()
    session = _Session(config, plan, folder, report)  # first, so that bad input leaves no folder
    with folder.lock():
        folder.require_unused()
        folder.write_plan(plan)
        return session.run()


def resume(
    out: str | Path,
    *,
    steps: int | None = None,
    minutes: float | None = None,
    report: Reporter | None = None,
) -> Progress:
    """Go on from the last checkpoint. `steps` or `minutes` set a new total for the run."""
    folder = RunFolder(out)
    plan, config = folder.read_plan()
    check_budget(steps, minutes)
    with folder.lock():
        if steps is not None or minutes is not None:
            plan.steps, plan.minutes = steps, minutes
            folder.write_plan(plan)
        return _Session(config, plan, folder, report).run()


def check_budget(steps: int | None, minutes: float | None) -> None:
    for name, value in (("steps", steps), ("minutes", minutes)):
        if value is not None and not 0 < value < math.inf:
            raise LogikatoError(f"{name}={value} is out of range; it must be above 0")


def _batch_size(wanted: int, rollout: int) -> int:
    """PPO divides by a batch's standard deviation, which a last batch of one move lacks."""
    return next(size for size in range(min(wanted, rollout), rollout + 1) if rollout % size != 1)


class _Session(BaseCallback):
    """One stretch of a run, from its start or a checkpoint until its budget is spent."""

    def __init__(
        self, config: Config, plan: Plan, folder: RunFolder, report: Reporter | None
    ) -> None:
        super().__init__()
        self.game, self.options = load_game(config), config.training
        self.plan, self.folder, self.report = plan, folder, report
        options, self.self_play = self.options, None
        rollout = options.envs * min(
            options.rollout, math.ceil((plan.steps or 1e18) / options.envs) + 1
        )
        if rollout * (self.game.layout.size + 5 * self.game.num_actions) > _MAX_ROLLOUT_BYTES:
            raise LogikatoError(
                "a rollout would exceed 8 GB; lower training.envs or training.rollout"
            )
        torch.set_num_threads(options.threads)
        opponents: Any = options.opponent
        if opponents == SELF:
            blank = ScoringNetwork(Features(self.game), options.width).tensors()
            self.self_play = Opponents(self.game, options, blank, plan.seed)
            opponents = self.self_play.agents
        self.env = SingleSeatVecEnv(
            self.game,
            options.envs,
            opponent=opponents,
            on_illegal="raise",
            skip_forced=True,
            random_opening=(options.opening_share, options.opening_moves),
            shaping=options.shaping,
            gamma=options.gamma,
        )
        if self.self_play:
            self.env.batch.shares = self.self_play.shares
        self.ppo: Any = MaskablePPO(
            ActionScoringPolicy,
            self.env,
            n_steps=rollout // options.envs,
            batch_size=_batch_size(options.batch_size, rollout),
            n_epochs=options.epochs,
            gamma=options.gamma,
            gae_lambda=options.gae_lambda,
            clip_range=options.clip_range,
            seed=plan.seed,
            device="cpu",
            stats_window_size=2_000,
            policy_kwargs={"width": options.width},
        )

    def run(self) -> Progress:
        self.progress, pool = self.folder.load(self.ppo)
        if self._share_done() >= 1 and self.folder.weights.exists():
            return self.progress
        if self.self_play:
            self.self_play.pool = pool
        # Runs with neighbouring seeds share no deal, and a resumed run replays none.
        seed = stream(self.plan.seed, DEAL, self.progress.steps) % (FIRST_EVALUATION_SEED // 2)
        self.env.seed(seed)
        torch.manual_seed(seed)
        self._pass_on_weights()
        self.ppo.num_timesteps = self.progress.steps
        self.ppo.set_logger(
            Logger(None, [TensorBoardOutputFormat(str(self.folder.path / "tensorboard"))])
        )
        if not self.progress.curve:
            self._measure()
        self._clocks = time.monotonic(), time.process_time()
        self._saved_at, self._updating = -math.inf, False
        try:
            self.ppo.learn(sys.maxsize, self, reset_num_timesteps=False)
        except _BudgetSpentError:
            self._measure()
        except KeyboardInterrupt:
            self._save()
            raise
        finally:
            self.ppo.logger.dump(self.progress.steps)
            self.ppo.logger.close()
        self._save()
        return self.progress

    def _on_rollout_start(self) -> None:
        """Runs between updates, when the weights and the counters agree."""
        progress, clocks = self.progress, (time.monotonic(), time.process_time())
        before, lap = self._share_done(), clocks[0] - self._clocks[0]
        progress.seconds += lap
        progress.cpu_seconds += clocks[1] - self._clocks[1]
        progress.updates += self.ppo.num_timesteps > progress.steps
        progress.steps, self._clocks = self.ppo.num_timesteps, clocks
        done = self._share_done()
        if self.report:
            self.report(min(done, 1), progress)
        # Stop before an update that would overrun the minutes.
        overrun = self.plan.minutes and progress.seconds + 1.5 * lap > 60 * self.plan.minutes
        if done >= 1 or (overrun and self._updating and done > 0.8):
            raise _BudgetSpentError
        self._updating = True
        self._pass_on_weights()
        # More points early on, where the curve is steep.
        if int(_CURVE_POINTS * math.sqrt(done)) > int(_CURVE_POINTS * math.sqrt(before)):
            self._measure()
        if clocks[0] - self._saved_at > CHECKPOINT_SECONDS:
            self._save()
        left = 1 - (1 - self.options.decay_to) * done
        self.ppo.learning_rate = self.options.learning_rate * left
        self.ppo.ent_coef = self.options.entropy * left
        self.ppo._setup_lr_schedule()

    def _on_step(self) -> bool:
        return True

    def _share_done(self) -> float:
        by_steps = self.progress.steps / (self.plan.steps or math.inf)
        return max(by_steps, self.progress.seconds / 60 / (self.plan.minutes or math.inf))

    def _pass_on_weights(self) -> None:
        if self.self_play:
            self.self_play.update(self.ppo.policy.network.tensors(), self.progress.updates)

    def _measure(self) -> None:
        agent = LearnedAgent(self.game, 0, Network.of(self.ppo.policy.network.tensors()))
        scores = measure(self.game, agent)
        point = {"steps": self.progress.steps, "minutes": self.progress.seconds / 60}
        self.progress.curve.append(point | {"scores": {k: list(v) for k, v in scores.items()}})
        for name, score in scores.items():
            self.ppo.logger.record(f"score/{name}", score.mean)
        self.ppo.logger.dump(self.progress.steps)
        draw_curve(self.folder.path / "curve.png", self.game, self.progress.curve)

    def _save(self) -> None:
        self.folder.save(
            self.ppo, self.plan, self.progress, self.self_play.pool if self.self_play else []
        )
        self._saved_at = time.monotonic()


class _BudgetSpentError(Exception):
    """Leaves `learn` between two updates, where a callback has no other way to stop it."""
