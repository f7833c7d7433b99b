"""Training a policy with MaskablePPO on the batched engine, into a run folder."""

import contextlib
import math
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback

from ..agents.learned import LearnedAgent
from ..agents.network import Network
from ..configs import Config, ConfigLike, load_config
from ..configs.house_rules import HouseRule, house_rule_named, made_known
from ..encoding import load_game
from ..encoding.features import Features
from ..errors import LogikatoError, check_range
from ..rules.chance import DEAL, FIRST_EVALUATION_SEED, stream
from .checkpoint import Checkpoint, CurvePoint, Progress
from .curve import log_point, measure, open_log
from .policy import ActionScoringPolicy, ScoringNetwork
from .run_folder import Plan, RunFolder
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
        return session.run(session.load())


def resume(
    out: str | Path,
    *,
    steps: int | None = None,
    minutes: float | None = None,
    report: Reporter | None = None,
    house_rule: HouseRule | str | None = None,
) -> Progress:
    """Go on from the last checkpoint. `steps` or `minutes` set a new total for the run.

    Files that are missing or damaged are mended from the others. A refusal changes nothing.
    A run stores only the name of its `house_rule`, so a new process must give that again.
    """
    check_budget(steps, minutes)
    folder = RunFolder(out)
    plan, config = folder.read_plan()
    if house_rule is not None and (name := made_known(house_rule)) != config.house_rule:
        raise LogikatoError(f"{out} has the house rule {config.house_rule}, not {name}")
    if new_budget := steps is not None or minutes is not None:
        plan.steps, plan.minutes = steps, minutes
    session = _Session(config, plan, folder, report)
    with session.reopened() as checkpoint:
        if new_budget:
            folder.write_plan(plan)
        return session.run(checkpoint)


def mend(out: str | Path) -> Progress:
    """What `resume` does before it trains."""
    plan, config = (folder := RunFolder(out)).read_plan()
    with _Session(config, plan, folder, None).reopened() as checkpoint:
        return checkpoint.progress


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
        features = Features(self.game)
        if config.house_rule:
            house_rule_named(config.house_rule)  # refuses now, before anything is written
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
            blank = ScoringNetwork(features, options.width).tensors()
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

    def load(self) -> Checkpoint:
        """Puts the model at the folder's latest state."""
        checkpoint = self.folder.load(self.ppo.policy, self.plan)
        checkpoint.put_into(self.ppo)
        return checkpoint

    @contextlib.contextmanager
    def reopened(self) -> Iterator[Checkpoint]:
        """Holds the lock, with the folder mended."""
        self.load()  # to refuse before the lock, whose file would be a change
        with self.folder.lock():
            checkpoint = self.load()
            self.folder.mend(self.ppo, self.plan, checkpoint)
            yield checkpoint

    def run(self, checkpoint: Checkpoint) -> Progress:
        self._settled, self.progress = checkpoint, checkpoint.progress.model_copy(deep=True)
        if self._share_done() >= 1 and self._measured():
            return self.progress.model_copy(update={"already_done": True})
        with open_log(self.folder.logs) as log:
            self.ppo.set_logger(log)
            try:
                self._learn()
                self._save(last=True)
            except BaseException:
                # The stop may have come in the middle of an update, or of a save.
                self._settled.put_into(self.ppo)
                self._save(last=True)
                raise
        return self.progress

    def _learn(self) -> None:
        if self.self_play:
            self.self_play.pool = list(self._settled.pool)
        # Runs with neighbouring seeds share no deal, and a resumed run replays none.
        seed = stream(self.plan.seed, DEAL, self.progress.steps) % (FIRST_EVALUATION_SEED // 2)
        self.env.seed(seed)
        torch.manual_seed(seed)
        self._pass_on_weights()
        if not self.progress.curve:
            self._measure()
        self._clocks = time.monotonic(), time.process_time()
        self._saved_at, self._updating = -math.inf, False
        with contextlib.suppress(_BudgetSpentError):
            self.ppo.learn(sys.maxsize, self, reset_num_timesteps=False)
        self._measure()
        self.ppo.logger.dump(self.progress.steps)

    def _on_rollout_start(self) -> None:
        """Runs between updates, when the weights and the counters agree."""
        progress, clocks = self.progress, (time.monotonic(), time.process_time())
        before, lap = self._share_done(), clocks[0] - self._clocks[0]
        progress.seconds += lap
        progress.cpu_seconds += clocks[1] - self._clocks[1]
        progress.updates += self.ppo.num_timesteps > progress.steps
        progress.steps, self._clocks = self.ppo.num_timesteps, clocks
        self._settle()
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

    def _measured(self) -> bool:
        return any(point["steps"] == self.progress.steps for point in self.progress.curve)

    def _measure(self) -> None:
        if self._measured():
            return
        agent = LearnedAgent(self.game, 0, Network.of(self.ppo.policy.network.tensors()))
        scores = {name: list(score) for name, score in measure(self.game, agent).items()}
        steps, minutes = self.progress.steps, self.progress.seconds / 60
        self.progress.curve.append(point := CurvePoint(steps=steps, minutes=minutes, scores=scores))
        self._settle()
        log_point(self.ppo.logger, point)
        self.folder.draw(self.ppo.policy, self.progress)

    def _settle(self) -> None:
        """Note the state to fall back to. One assignment, so that no stop can tear it."""
        pool = self.self_play.pool if self.self_play else []
        self._settled = Checkpoint.of(self.ppo.policy, self.progress, pool)

    def _save(self, *, last: bool = False) -> None:
        self.folder.save(self.ppo, self.plan, self._settled, last=last)
        self._saved_at = time.monotonic()


class _BudgetSpentError(Exception):
    """Leaves `learn` between two updates, where a callback has no other way to stop it."""
