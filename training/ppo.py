"""MaskablePPO that learns from every seat that its policy plays. The update is SB3's own."""

import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback

from ..agents.learned import LearnedAgent
from ..agents.networks.scoring import MAX_WIDTH
from ..agents.weight_files import scoring_weights
from ..errors import LogikatoError
from ..ids import PACKED
from .actors import Decided, ScoringActor, TorchActor
from .policy import ActionScoringPolicy
from .rollout import Rollout
from .runs.design import policy_agent
from .self_play import SelfPlayEnv
from .tensors import load_tensors, tensors_of


class SelfPlayPPO(MaskablePPO):
    """`SelfPlayPPO("MlpPolicy", SelfPlayEnv(CONFIG, 256, encoding="aligned"))`.

    It takes MaskablePPO's keywords, and saves a model that `MaskablePPO.load` reads. A rollout is
    `n_steps` times the number of games, in moves of the learner. Callbacks get a step per decision
    in all games; their `locals` have `rows`, the games in which `actions` were the learner's.
    """

    rollout_buffer: Any
    _earlier: Any
    updates = 0

    def _setup_model(self) -> None:
        if self.rollout_buffer_class is not None and not self.num_timesteps:
            raise LogikatoError("SelfPlayPPO keeps its own rollouts; leave out their class")
        self.rollout_buffer_class = None
        super()._setup_model()
        self.rollout_buffer = self.rollout_buffer_class = self._earlier = None

    def _excluded_save_params(self) -> list[str]:
        return [*super()._excluded_save_params(), "_earlier", "_lengths", "_returns"]

    def _setup_learn(
        self,
        total_timesteps: int,
        callback: Any = None,
        reset_num_timesteps: bool = True,
        *others: Any,
    ) -> tuple[int, BaseCallback]:
        if not isinstance(env := self.env, SelfPlayEnv):
            raise LogikatoError(
                f"SelfPlayPPO needs a SelfPlayEnv without wrappers, not a {type(env).__name__}"
            )
        if env.shaper and env.shaper.gamma != self.gamma:
            raise LogikatoError(f"give the env's shaping the model's gamma={self.gamma}")
        if reset_num_timesteps or self._last_obs is None or self.rollout_buffer is None:
            self._last_obs = None  # so that SB3 deals anew
            sizes = env.num_envs, env.game.players, self.n_steps * env.num_envs
            self.rollout_buffer = Rollout(*sizes, self.gamma, self.gae_lambda, self.device)
            self._lengths, self._returns = np.zeros(env.num_envs, np.int64), np.zeros(env.num_envs)
        return super()._setup_learn(total_timesteps, callback, reset_num_timesteps, *others)

    def collect_rollouts(
        self,
        env: Any,
        callback: BaseCallback,
        rollout_buffer: Any,
        n_rollout_steps: int,
        use_masking: bool = True,
    ) -> bool:
        if not use_masking:
            raise LogikatoError("SelfPlayPPO always uses the masks")
        self.policy.set_training_mode(False)
        rollout_buffer.reset()
        callback.on_rollout_start()
        learner = self._actor(env)
        batch, last = env.batch, self.num_timesteps + n_rollout_steps * env.num_envs
        with ThreadPoolExecutor(env.cores) as threads:
            while self.num_timesteps < last:
                rows = batch.waiting()
                rows, actions = rows[: last - self.num_timesteps], np.full(env.num_envs, -1)
                for decided in learner.decide(rows, threads):
                    actions[decided.rows] = decided.actions
                    self._keep(env, decided)
                dones, rewards, infos = self._finish(env, batch.play(actions[rows], rows))
                self.num_timesteps += len(rows)
                callback.update_locals(locals())
                if not callback.on_step():
                    return False
        rollout_buffer.compute_returns_and_advantage()
        callback.on_rollout_end()
        return True

    def train(self) -> None:
        if self.rollout_buffer.size() > 1:
            super().train()
        self.updates += 1

    def _actor(self, env: SelfPlayEnv) -> ScoringActor | TorchActor:
        """Return the learner's actor, and let new games meet this rollout's member of the pool."""
        current = tensors_of(self.policy)
        earlier = env.pool.next_opponent(current, self.updates, self.seed or 0)
        if type(self.policy) is ActionScoringPolicy and self.policy.width <= MAX_WIDTH:
            weights = scoring_weights(earlier, self.policy.features)
            env.earlier.add(LearnedAgent(env.game, 0, weights, deterministic=False), "earlier")
            return ScoringActor(env, self.policy.features, current)
        if self._earlier is None:
            with torch.random.fork_rng([]):  # its first weights are never used
                spaces = self.observation_space, self.action_space
                self._earlier = self.policy_class(*spaces, self.lr_schedule, **self.policy_kwargs)
            self._earlier.to(self.device).set_training_mode(False)
        load_tensors(self._earlier, earlier)
        encoding = env.encoding.name if env.encoding else PACKED
        env.earlier.add(policy_agent(self._earlier, env.game, encoding, 0, False), "earlier")
        return TorchActor(env, self.policy)

    def _keep(self, env: SelfPlayEnv, decided: Decided) -> None:
        batch, (rows, seen, *chosen) = env.batch, decided
        seats = batch.engine.seats[rows]
        potentials = env.shaper.potentials(batch.engine.observations[rows]) if env.shaper else 0.0
        self.rollout_buffer.add(rows, seats, seen, chosen, batch.earned[rows, seats], potentials)
        first = rows[seats == batch.seats[rows]]  # an episode's figures are those of one seat
        self._returns[first] += batch.earned[first, batch.seats[first]]
        self._lengths[first] += 1
        batch.earned[rows, seats] = 0

    def _finish(self, env: SelfPlayEnv, over: np.ndarray) -> tuple[np.ndarray, np.ndarray, Any]:
        """Deal these games anew. Returns SB3's `dones`, `rewards` and `infos`."""
        batch, dones, rewards = env.batch, np.zeros(env.num_envs, bool), np.zeros(env.num_envs)
        infos: list[dict[str, Any]] = [{} for _ in dones]
        if len(over):
            self.rollout_buffer.end(over, batch.earned[over])
            dones[over] = True
            rewards[over] = self._returns[over] + batch.earned[over, batch.seats[over]]
            successes, seconds = batch.successes(), (time.time_ns() - self.start_time) / 1e9
            for row in over.tolist():
                episode = {"r": rewards[row], "l": self._lengths[row], "t": seconds}
                infos[row] = {"episode": episode, "is_success": bool(successes[row])}
            self._update_info_buffer([infos[row] for row in over], dones[over])
            self._returns[over] = self._lengths[over] = 0
            batch.restart(over)
        return dones, rewards, infos
