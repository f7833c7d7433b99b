"""A turn-based game behind PettingZoo's Parallel API."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from ..configs import ConfigLike
from ..envs import LogikatoEnv, make
from ..errors import LogikatoError

ByAgent = dict[str, Any]


class TurnBasedParallelEnv(ParallelEnv):
    """One step is one move. All seats observe, and only the action of the seat to move counts.

    Takes the keywords of `logikato.make`. A waiting seat's mask is all zero, and its
    `info["to_move"]` is false. `on_illegal` defaults to `forfeit`, because PettingZoo's
    `parallel_seed_test` plays without masks.
    """

    def __init__(self, config: ConfigLike, *, on_illegal: str = "forfeit", **options: Any) -> None:
        self._env = env = make(config, on_illegal=on_illegal, **options)
        self.metadata, self.render_mode = dict(env.metadata), env.render_mode
        self.possible_agents = env.possible_agents[:]
        self.observation_spaces, self.action_spaces = env.observation_spaces, env.action_spaces
        self.state_space = env.state_space
        self.agents: list[str] = []

    @property
    def unwrapped(self) -> LogikatoEnv:
        """The AEC env, which has `view`, `describe` and `action_for`."""
        return self._env

    def observation_space(self, agent: str) -> spaces.Space:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        self._env.reset(seed, options)
        self.agents = [] if self._env.position.to_move is None else self.possible_agents[:]
        return self._observations(), self._infos(offender=None)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        env = self._env
        if env.position.to_move is None:
            raise LogikatoError("the game is over; call reset()")
        mover = env.agent_selection
        if not isinstance(actions, Mapping) or mover not in actions:
            raise LogikatoError(f"{mover} is to move, so actions must be a dict with that key")
        env.step(actions[mover])
        if env.position.to_move is None:
            self.agents = []
        infos = self._infos(offender=mover if env.infos[mover].get("illegal_action") else None)
        outcomes = dict(env.rewards), dict(env.terminations), dict(env.truncations)
        return self._observations(), *outcomes, infos

    def state(self) -> np.ndarray:
        return self._env.state()

    def render(self) -> Any:
        return self._env.render()

    def close(self) -> None:
        self._env.close()

    def _observations(self) -> ByAgent:
        return {agent: self._env.observe(agent) for agent in self.possible_agents}

    def _infos(self, offender: str | None) -> ByAgent:
        # Numbers under fixed keys, as TorchRL needs them.
        return {
            agent: {
                "to_move": seat == self._env.position.to_move,
                "illegal_action": agent == offender,
            }
            for seat, agent in enumerate(self.possible_agents)
        }
