"""A turn-based game behind PettingZoo's Parallel API."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from ..encoding import GameLike
from ..envs import LogikatoEnv, make
from ..envs.common import OnIllegal
from ..errors import LogikatoError

ByAgent = dict[str, Any]


class TurnBasedParallelEnv(ParallelEnv):
    """One step is one move. All seats observe, and only the action of the seat to move counts.

    A waiting seat's mask is all zero, and its `info["to_move"]` is false.

    Args:
        config: A config's name, a YAML path, a `Config` or another env.
        on_illegal: `"raise"`, `"forfeit"` or `"random"`, as for `LogikatoEnv`. By default an
            illegal action forfeits, because PettingZoo's tests play without masks, until so many
            games have ended this way that the learner plainly knows no masks; then it raises.
        **options: The other keywords of `logikato.make`.
    """

    def __init__(
        self, config: GameLike, *, on_illegal: OnIllegal | None = None, **options: Any
    ) -> None:
        self._env = env = make(config, on_illegal=on_illegal, **options)
        self.metadata = dict(env.metadata)
        self.render_mode = env.render_mode
        self.possible_agents = env.possible_agents[:]
        self.agents: list[str] = []
        self.observation_spaces = env.observation_spaces
        self.action_spaces = env.action_spaces
        self.state_space = env.state_space

    @property
    def unwrapped(self) -> LogikatoEnv:
        """The AEC env, which has `view`, `describe` and `action_for`."""
        return self._env

    def observation_space(self, agent: str) -> spaces.Space:
        """Return the space of the dict of `observation` and `action_mask` that `agent` gets."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space:
        """Return the `Discrete` space of the actions of `agent`."""
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        """Deal a game as `LogikatoEnv.reset(seed, options)` does. Return observations and infos."""
        self._env.reset(seed, options)
        self.agents = [] if self._env.position.to_move is None else self.possible_agents[:]
        return self._observations(), self._infos(offender=None)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """Play the entry of `actions` for the seat to move.

        Returns:
            The observations, rewards, terminations, truncations and infos, each by seat.
        """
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
        """Return every seat's packed observation, and then what no seat sees. It is for critics."""
        return self._env.state()

    def render(self) -> Any:
        """Render the view of the seat to move. It returns a text, an RGB array or None."""
        return self._env.render()

    def close(self) -> None:
        """Close the window, if there is one."""
        self._env.close()

    def _observations(self) -> ByAgent:
        return {agent: self._env.observe(agent) for agent in self.possible_agents}

    def _infos(self, offender: str | None) -> ByAgent:
        # TorchRL needs numbers under keys that are always there.
        to_move = self._env.position.to_move
        return {
            agent: {"to_move": seat == to_move, "illegal_action": agent == offender}
            for seat, agent in enumerate(self.possible_agents)
        }
