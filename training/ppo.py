"""MaskablePPO that learns from every seat that its policy plays. The update is SB3's own."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypedDict

import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.type_aliases import MaybeCallback

from ..agents.league import Standing
from ..errors import LogikatoError
from .actors import ScoringActor, TorchActor
from .rollout import Decisions, Rollout
from .sb3_models.agents import policy_agent
from .sb3_models.conversion import runs_compiled, without_torch
from .self_play import SelfPlayEnv
from .tensors import Tensors, load_tensors, tensors_of
from .vec_env import Info

COPY = "copy"  # The names of a model's copies in the pool begin with this.


class EarlierPolicy(TypedDict):
    """A member of the pool. It has only plain types, so that every release can load it."""

    name: str
    weights: Tensors
    standing: Sequence[float]  # The numbers of a `Standing`.


class SelfPlayPPO(MaskablePPO):
    """MaskablePPO with self-play: `SelfPlayPPO("MlpPolicy", SelfPlayEnv(CONFIG, 256, ...))`.

    It takes MaskablePPO's policies and keywords, and `MaskablePPO.load` reads what it saves. Its
    policy learns from every seat that it plays, each with that seat's own return. Now and then a
    frozen copy joins the env's `pool`, which `save` and `load` keep.

    A timestep is one move of the learner, in any seat. As in SB3, a rollout has `n_steps` times as
    many as there are games, and callbacks are called once for each game's worth. Their `locals`
    have `actions` (-1 in a game where the learner has not moved), `dones`, `infos`, and `rewards`,
    which holds the return of each game that has ended.

    Attributes:
        updates: How many rollouts it has learned from.
        earlier_policies: The weights and standings of the pool's members.
    """

    env: SelfPlayEnv
    rollout_buffer: Any  # A `Rollout`, which has just the methods that `train` uses.
    updates = 0
    earlier_policies: Sequence[EarlierPolicy] = ()

    def collect_rollouts(
        self,
        env: Any,
        callback: BaseCallback,
        rollout_buffer: Any,
        n_rollout_steps: int,
        use_masking: bool = True,
    ) -> bool:
        """Play one rollout. SB3's `learn` calls this.

        Args:
            env: The model's `SelfPlayEnv`.
            callback: It is called after each step, which is as many moves as there are games.
            rollout_buffer: The `Rollout` to fill.
            n_rollout_steps: How many steps to play.
            use_masking: It must be true.

        Returns:
            False if the callback has stopped the training, and else True.
        """
        if not use_masking:
            raise LogikatoError("SelfPlayPPO always uses the masks")
        self.policy.set_training_mode(False)
        rollout_buffer.reset()
        callback.on_rollout_start()
        actor_class: Any = ScoringActor if runs_compiled(self.policy) else TorchActor
        actor = actor_class(env, self.policy)
        moves = 0
        with ThreadPoolExecutor(env.cores) as threads:
            for step in range(1, n_rollout_steps + 1):
                actions = np.full(env.num_envs, -1)
                infos: list[Info] = [{} for _ in actions]
                # Where an opponent is to move, the learner is not, so a step takes several turns.
                while moves < step * env.num_envs:
                    rows = env.batch.waiting()[: n_rollout_steps * env.num_envs - moves]
                    if len(rows):
                        for decisions in actor.decide(rows, threads):
                            actions[decisions.rows] = decisions.actions
                            self._keep(decisions)
                    self._finish_games(env.batch.play(actions[rows], rows), infos)
                    moves += len(rows)
                self.num_timesteps += env.num_envs
                dones = np.array(list(map(bool, infos)))
                rewards = np.zeros(env.num_envs)
                rewards[dones] = [info["episode"]["r"] for info in infos if info]
                callback.update_locals(locals())
                if not callback.on_step():
                    return False
        rollout_buffer.compute_returns_and_advantage()
        callback.on_rollout_end()
        return True

    def train(self) -> None:
        """Learn from the rollout as MaskablePPO does, and add to the pool when that is due."""
        if self.rollout_buffer.size() > 1:
            super().train()
        self.updates += 1
        self._update_pool(add=self.updates % self.env.pool_every == 0)

    def _setup_model(self) -> None:
        """Drop SB3's buffer, and its class, so that `MaskablePPO.load` chooses one of its own."""
        # A loaded MaskablePPO model names its class without the user having asked for it.
        if self.rollout_buffer_class is not None and not self.num_timesteps:
            raise LogikatoError("SelfPlayPPO keeps its own rollouts; leave out their class")
        self.rollout_buffer_class = None
        super()._setup_model()
        self.rollout_buffer = self.rollout_buffer_class = None

    def _setup_learn(
        self,
        total_timesteps: int,
        callback: MaybeCallback = None,
        reset_num_timesteps: bool = True,
        *others: Any,
    ) -> tuple[int, BaseCallback]:
        env = self.env
        if not isinstance(env, SelfPlayEnv):
            raise LogikatoError(
                f"SelfPlayPPO needs a SelfPlayEnv without wrappers, not a {type(env).__name__}"
            )
        if env.shaper and env.shaper.gamma != self.gamma:
            raise LogikatoError(f"give the env's shaping the model's gamma={self.gamma}")
        # Open moves carry over only to a call that goes on with the same games.
        if reset_num_timesteps or self._last_obs is None or self.rollout_buffer is None:
            self._last_obs = None  # This makes SB3 deal anew.
            games = env.num_envs
            self.rollout_buffer = Rollout(
                games,
                env.game.players,
                self.n_steps * games,
                self.gamma,
                self.gae_lambda,
                self.device,
            )
            self._restore_pool()
        return super()._setup_learn(total_timesteps, callback, reset_num_timesteps, *others)

    def _restore_pool(self) -> None:
        """Put the earlier policies into the env's pool, which may be new or another model's."""
        for name in self.env.pool.scores():
            if name.startswith(COPY):
                self.env.pool.remove(name)
        current = tensors_of(self.policy)
        try:
            for earlier in self.earlier_policies:
                load_tensors(self.policy, earlier["weights"])
                self._add_to_pool(earlier["name"])
                self.env.pool.members[-1].standing = Standing._make(earlier["standing"])
        finally:
            load_tensors(self.policy, current)
        self._update_pool(add=not self.earlier_policies)

    def _update_pool(self, *, add: bool) -> None:
        """Add the present policy if asked to, and note the pool's state in `earlier_policies`."""
        weights = {earlier["name"]: earlier["weights"] for earlier in self.earlier_policies}
        if add and self.env.pool_share:
            name = f"{COPY} after {self.updates} updates"
            weights[name] = tensors_of(self.policy)
            self._add_to_pool(name)
        self.earlier_policies = [
            {"name": member.name, "weights": weights[member.name], "standing": [*member.standing]}
            for member in self.env.pool.members
            if member.name in weights
        ]

    def _add_to_pool(self, name: str) -> None:
        agent = policy_agent(self.policy, self.env.game, self.env.encoding, deterministic=False)
        self.env.pool.add(without_torch(agent), name)

    def _keep(self, decisions: Decisions) -> None:
        engine = self.env.batch.engine
        rows = decisions.rows
        shaper = self.env.shaper
        potentials = shaper.potentials(engine.observations[rows]) if shaper else 0.0
        self.rollout_buffer.add(
            decisions, engine.seats[rows], self.env.pay_movers(rows), potentials
        )

    def _finish_games(self, rows: np.ndarray, infos: list[Info]) -> None:
        if len(rows):
            self.rollout_buffer.end(rows, self.env.batch.earned[rows])
            self.env.finish_games(rows, infos)
            self._update_info_buffer([infos[row] for row in rows], np.ones(len(rows), bool))
