"""One stretch of a run, from its start or a checkpoint until its budget is spent."""

import contextlib
import math
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from stable_baselines3.common.callbacks import BaseCallback, CallbackList, ConvertCallback
from stable_baselines3.common.logger import Logger

from ...agents.learned import LearnedAgent
from ...agents.networks.scoring import Network
from ...agents.stored import SCORING
from ...agents.weight_files import MAX_BYTES
from ...configs import Config
from ...configs.house_rules import house_rule_named
from ...encoding import load_encoding, load_game
from ...encoding.features import Features
from ...errors import LogikatoError, one_line, unknown
from ...rules.chance import DEAL, FIRST_EVALUATION_SEED, stream
from .. import rollout
from ..ppo import SelfPlayPPO
from ..sb3_models.conversion import stored_form
from ..self_play import SelfPlayEnv
from ..tensors import tensors_of
from .checkpoint import Checkpoint, CurvePoint, Progress
from .curve import LOG_FORMATS, log_point, measure, open_log
from .design import design_of, playing
from .folder import Plan, RunFolder, Trainee
from .warm_start import start_from_init

CHECKPOINT_SECONDS = 15
_CURVE_POINTS = 8

Reporter = Callable[[float, Progress], None]


class Controls(NamedTuple):
    """What belongs to a stretch, not to the run, and so is not stored."""

    report: Reporter | None = None
    callback: Any = None
    logger: Logger | Sequence[str] | None = None
    device: str = "cpu"


class Stretch(BaseCallback):
    def __init__(self, config: Config, plan: Plan, folder: RunFolder, controls: Controls) -> None:
        super().__init__()
        self.game, self.options = game, options = load_game(config), config.training
        self.plan, self.folder, self.report = plan, folder, controls.report
        self._callbacks, self._log = _callbacks(controls.callback), _log(controls.logger)
        if config.house_rule:
            house_rule_named(config.house_rule)  # refuses now, before anything is written
        torch.set_num_threads(options.threads)
        self.ppo = self._new_model(_device(controls.device))
        if options.init and not folder.holds_weights():
            start_from_init(self.ppo.policy, config)
        self._player = playing(self.ppo.policy, game, self._encoding, 0, True)
        tensors, header = stored_form(self.ppo.policy, self._player.inputs)
        if sum(tensor.nbytes for tensor in tensors.values()) > MAX_BYTES * 0.99:
            raise LogikatoError(f"the policy is too large: weights may have {MAX_BYTES:,} bytes")
        if "design" in header:
            header["design"] = options.model_dump(include={"policy", "policy_kwargs", "width"})
            header["design"]["encoding"] = self._encoding
        header |= {"init": options.init} if options.init else {}
        self.trainee = Trainee(self.ppo, game, header)

    def _new_model(self, device: torch.device) -> Any:
        game, options, features = self.game, self.options, self.plan.features
        if features is None and options.policy is None:  # a run of release 0.1.0
            features = Features(game).versions()[0].encoding
        kind, keywords, self._encoding = design_of(game, options, features)
        length = min(options.rollout, math.ceil((self.plan.steps or 1e18) / options.envs) + 1)
        shown = getattr(load_encoding(game, self._encoding), "size", game.layout.size)
        if length * options.envs * (shown + 5 * game.num_actions) > rollout.MAX_BYTES:
            raise LogikatoError(rollout.TOO_LARGE)
        same = {"opponent", "shaping", "gamma", "cores", "pool_size", "pool_share", "pool_every"}
        self.env = SelfPlayEnv(
            game,
            options.envs,
            encoding=self._encoding,
            random_opening=(options.opening_share, options.opening_moves),
            **options.model_dump(include=same),
        )
        return SelfPlayPPO(
            kind,
            self.env,
            n_steps=length,
            batch_size=options.batch_size,
            n_epochs=options.epochs,
            gamma=options.gamma,
            gae_lambda=options.gae_lambda,
            clip_range=options.clip_range,
            seed=self.plan.seed,
            device=device,
            stats_window_size=2_000,
            policy_kwargs=keywords,
        )

    def load(self) -> Checkpoint:
        """Puts the model at the folder's latest state."""
        checkpoint = self.folder.load(self.trainee, self.plan)
        checkpoint.put_into(self.ppo)
        return checkpoint

    @contextlib.contextmanager
    def reopened(self) -> Iterator[Checkpoint]:
        """Holds the lock, with the folder mended."""
        self.load()  # to refuse before the lock, whose file would be a change
        with self.folder.lock():
            checkpoint = self.load()
            self.folder.mend(self.trainee, self.plan, checkpoint)
            yield checkpoint

    def run(self, checkpoint: Checkpoint) -> Progress:
        self._settled, self.progress = checkpoint, checkpoint.progress.model_copy(deep=True)
        if self._share_done() >= 1 and self._measured():
            return self.progress.model_copy(update={"already_done": True})
        with open_log(self.folder.logs, self._log) as log:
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
        self.env.pool.members = list(self._settled.pool)
        # Runs with neighbouring seeds share no deal, and a resumed run replays none.
        seed = stream(self.plan.seed, DEAL, self.progress.steps) % (FIRST_EVALUATION_SEED // 2)
        self.env.seed(seed)
        if not self.progress.curve:
            self._measure()
        torch.manual_seed(seed)
        np.random.seed(seed % (1 << 32))  # for the order of the batches, as in SB3
        self._clocks = time.monotonic(), time.process_time()
        self._saved_at, self._updating = -math.inf, False
        left = max(self.plan.steps - self.progress.steps, 0) if self.plan.steps else sys.maxsize
        try:
            self.ppo.learn(left, CallbackList([self, self._callbacks]), reset_num_timesteps=False)
            self._account()
        except _BudgetSpentError:
            self._callbacks.on_training_end()
        self.ppo.num_timesteps = self.progress.steps  # a callback may have cut a rollout short
        self._measure()
        self.ppo.logger.dump(self.progress.steps)

    def _account(self) -> float:
        """Between updates, when the weights and the counters agree. Returns the last's seconds."""
        progress, clocks = self.progress, (time.monotonic(), time.process_time())
        lap = clocks[0] - self._clocks[0]
        progress.seconds += lap
        progress.cpu_seconds += clocks[1] - self._clocks[1]
        if self.ppo.updates > progress.updates:
            progress.updates, progress.steps = self.ppo.updates, self.ppo.num_timesteps
        self._clocks = clocks
        self._settle()
        if self.report:
            self.report(min(self._share_done(), 1), progress)
        return lap

    def _on_rollout_start(self) -> None:
        before, lap, done = self._share_done(), self._account(), self._share_done()
        # Stop before an update that would overrun the minutes.
        overrun = self.plan.minutes and self.progress.seconds + 1.5 * lap > 60 * self.plan.minutes
        if done >= 1 or (overrun and self._updating and done > 0.8):
            raise _BudgetSpentError
        self._updating = True
        # More points early on, where the curve is steep.
        if int(_CURVE_POINTS * math.sqrt(done)) > int(_CURVE_POINTS * math.sqrt(before)):
            self._measure()
        if time.monotonic() - self._saved_at > CHECKPOINT_SECONDS:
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

    def _measured(self) -> bool:
        return any(point["steps"] == self.progress.steps for point in self.progress.curve)

    def _measure(self) -> None:
        if self._measured():
            return
        agent: Any = self._player
        if self.trainee.header["network"] == SCORING:  # the compiled network is faster
            agent = LearnedAgent(self.game, 0, Network.of(tensors_of(self.ppo.policy)))
        scores = {name: list(score) for name, score in measure(self.game, agent).items()}
        steps, minutes = self.progress.steps, self.progress.seconds / 60
        self.progress.curve.append(point := CurvePoint(steps=steps, minutes=minutes, scores=scores))
        self._settle()
        log_point(self.ppo.logger, point)
        self.folder.draw(self.game, self.progress)

    def _settle(self) -> None:
        """Note the state to fall back to. One assignment, so that no stop can tear it."""
        self._settled = Checkpoint.of(self.ppo.policy, self.progress, self.env.pool.members)

    def _save(self, *, last: bool = False) -> None:
        self.folder.save(self.trainee, self.plan, self._settled, last)
        self._saved_at = time.monotonic()


class _BudgetSpentError(Exception):
    """Leaves `learn` between two updates, where a callback has no other way to stop it."""


def _device(name: Any) -> torch.device:
    """SB3 would fall back to the CPU without a word."""
    try:
        device = torch.device(name)
        torch.ones(1, device=device).cpu()
    except Exception as error:  # each backend has an error of its own
        reason = one_line(error, 160)
        raise LogikatoError(f"device={name!s:.40} cannot be used here: {reason}") from None
    return device


def _callbacks(given: Any) -> CallbackList:
    listed = given if isinstance(given, list | tuple) else [] if given is None else [given]
    for each in listed:
        if isinstance(each, type) or not (isinstance(each, BaseCallback) or callable(each)):
            raise LogikatoError(f"callback={each!r:.80} is not an SB3 callback")
    return CallbackList([c if isinstance(c, BaseCallback) else ConvertCallback(c) for c in listed])


def _log(given: Any) -> Logger | Sequence[str] | None:
    if isinstance(given, Logger | None):
        return given
    names = list(given) if isinstance(given, list | tuple) else [given]
    for name in names:
        if name not in LOG_FORMATS:
            raise unknown("log format", name, LOG_FORMATS)
    return list(dict.fromkeys(names))
