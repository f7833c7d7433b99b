"""The PettingZoo AEC env for any game. It checks order and bounds itself: wrappers cost more."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..encoding import GameLike, Move, Observation, Position, View
from ..encoding.position import EncodedPosition
from ..errors import IllegalActionError, LogikatoError, unknown
from ..rules.chance import AGENT, below, next_seed, stream
from ..rules.compiler import typed_once
from .common import (
    KEYWORDS,
    RENDER_FPS,
    RENDER_MODES,
    IllegalActions,
    OnIllegal,
    Screen,
    configured,
    position_in,
)
from .spaces import action_space, observation_space, state_space

_next_seed = typed_once(next_seed)


class LogikatoEnv(AECEnv):
    """All seats of one game. PettingZoo's *agents* are the seats: `player_0`, `player_1`, ...

    Every decision is a step, even a forced one, and a seat may move several times running. No game
    is ever truncated. A copy or a pickle goes on from the same position, independently.

    Args:
        config: A config's name, a YAML path, a `Config` or another env.
        render_mode: `"ansi"`, `"rgb_array"`, `"human"` or None.
        on_illegal: What an illegal action does: `"raise"` an error and leave the game as it is,
            `"forfeit"` the game, or play a `"random"` legal one. The last two set
            `info["illegal_action"]`.
        illegal_penalty: What `on_illegal="random"` subtracts from the reward; by default 0.1.
        encoding: `"packed"` (the default), `"aligned"` or `"tokens"`.
        **overrides: Options of the config to change.

    Attributes:
        game: The `Game`.
        config: Its `Config`.
        encoding: The `Encoding`, or None for the packed one.
    """

    game_name: str | None = None  # A subclass that sets it plays this game only.

    def __init__(
        self,
        config: GameLike | None = None,
        *,
        render_mode: str | None = None,
        on_illegal: OnIllegal | None = "raise",
        illegal_penalty: float | None = None,
        encoding: str | None = None,
        **overrides: Any,
    ) -> None:
        super().__init__()
        config = config or self.game_name
        if not config:
            raise LogikatoError("give a config: a name, a YAML path or a Config")
        self.game, self.encoding = configured(config, encoding, overrides, KEYWORDS)
        self.config = self.game.config
        if self.game_name not in (None, self.config.game):
            raise LogikatoError(f"{self.config.name} is not a config of {self.game_name}")
        name = f"{self.config.name}-{self.encoding.name}" if self.encoding else self.config.name
        self.metadata = {
            "name": f"{name.replace('-', '_')}_v0",
            "render_modes": list(RENDER_MODES),
            "render_fps": RENDER_FPS,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self._screen = Screen(render_mode, self.game)
        self._illegal = IllegalActions(on_illegal, illegal_penalty)

        self._seats = {f"player_{seat}": seat for seat in range(self.game.players)}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.observation_spaces = {
            agent: observation_space(self.game, self.encoding) for agent in self._seats
        }
        self.action_spaces = {
            agent: action_space(self.game, self.encoding) for agent in self._seats
        }
        self.state_space = state_space(self.game)

        self._position: Position | None = None
        self._last_step_paid = False
        # Copying a dict is quicker than making one.
        self._zeros = dict.fromkeys(self._seats, 0.0)
        self._falses = dict.fromkeys(self._seats, False)

    def observation_space(self, agent: str) -> spaces.Space:
        """Return the space of the dict of `observation` and `action_mask` that `agent` gets."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space:
        """Return the `Discrete` space of the actions of `agent`."""
        return self.action_spaces[agent]

    @property
    def position(self) -> Position:
        """The game in progress."""
        if self._position is None:
            raise LogikatoError("call reset() first")
        return self._position

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a new game.

        Args:
            seed: It decides all chance in the game. With None, it follows from the last game's.
            options: Its only key is `position`, a seat's view from which the game then goes on.
        """
        view = position_in(options)
        position = self._position
        if position is None:
            encoding = self.encoding
            position = EncodedPosition(encoding, seed) if encoding else Position(self.game, seed)
        elif seed is None:
            seed = _next_seed(position.seed)
        if view is None:
            position.start(seed)
        else:
            position.set_up(view, seed)
        self._position = position
        self._illegal.games_begun += 1

        self.agents = self.possible_agents[:]
        self.rewards = self._zeros.copy()
        self._cumulative_rewards = self._zeros.copy()
        self.terminations = self._falses.copy()
        self.truncations = self._falses.copy()
        if position.to_move is None:
            self.terminations = dict.fromkeys(self.agents, True)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[position.to_move or 0]
        self._skip_agent_selection = None
        self._last_step_paid = False
        if self.render_mode == "human":
            self.render()

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        """Yield the seat that is to step, at most `max_iter` times, until all have left."""
        self.position  # noqa: B018 - It raises before the first reset.
        while self.agents and max_iter > 0:
            max_iter -= 1
            yield self.agent_selection

    def observe(self, agent: str) -> Observation:
        """Return what `agent` sees, in new arrays. A waiting seat's mask is all zero."""
        return self.position.observe(self._seat(agent))

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Return the observation, reward, termination, truncation and info of the seat to step.

        The reward is all that it has earned since its last step. Without `observe`, the
        observation is None.
        """
        position = self._position or self.position  # The first is quicker.
        agent = self.agent_selection
        return (
            position.observe(self._seats[agent]) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def step(self, action: Any) -> None:
        """Play `action` for the seat to move. Once the game is over, each seat steps with None.

        Raises:
            IllegalActionError: Under `on_illegal="raise"`. It names the rule that was broken.
        """
        position = self._position or self.position
        agent = self.agent_selection
        if position.to_move is None or self.truncations.get(agent, True):
            self._step_finished_agent(action)
            return
        penalty = 0.0
        try:
            paid = position.play(action)
            if self.infos[agent]:
                self.infos[agent] = {}
        except IllegalActionError as error:
            paid = True
            penalty = self._replace_illegal(error)

        # Most moves pay nothing, and then the dicts of rewards stay as they are.
        self._cumulative_rewards[agent] = 0.0
        if paid or self._last_step_paid:
            self._last_step_paid = paid
            self.rewards = self._zeros.copy()
        if paid:
            rewards = position.rewards
            rewards[self._seats[agent]] -= penalty
            for name, seat in self._seats.items():
                self.rewards[name] = rewards[seat]
                self._cumulative_rewards[name] += rewards[seat]

        if position.to_move is None:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[position.to_move]
        if self.render_mode == "human":
            self.render()

    def state(self) -> np.ndarray:
        """Return every seat's packed observation, and then what no seat sees. It is for critics."""
        seats = self._seats.values()
        observations = [self.position.observe_packed(seat)["observation"] for seat in seats]
        return np.concatenate([*observations, self.game.secrets(self.position.states[0])])

    def view(self, agent: str) -> View:
        """Return all that the seat `agent` sees, ready for JSON."""
        return self.position.view(self._seat(agent))

    def describe(self, action: Any) -> Move:
        """Return the move that the legal `action` stands for now."""
        return self.position.describe(action)

    def action_for(self, move: Mapping[str, Any]) -> int:
        """Return the action that stands for the legal `move` now."""
        return self.position.action_for(move)

    def packed_action(self, action: Any) -> int:
        """Return the packed number of the legal `action`, which is the one that records hold."""
        return self.position.packed_action(action)

    def packed_observations(self) -> dict[str, np.ndarray]:
        """Return the packed observation and mask of the seat to move, as a batch of one."""
        observation = self.position.observe_packed(self.position.to_move or 0)
        return {key: array[None] for key, array in observation.items()}

    def render(self) -> Any:
        """Render the view of the seat to move. It returns a text, an RGB array or None."""
        return self._screen.show(self.position.view(self._seat(self.agent_selection)))

    def close(self) -> None:
        """Close the window, if there is one."""
        self._screen.close()

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        """How a notebook shows the env."""
        return self._position._repr_mimebundle_() if self._position else {}

    def _step_finished_agent(self, action: object) -> None:
        if not self.agents:
            raise LogikatoError("the game is over; call reset()")
        if action is not None:
            raise IllegalActionError("over", "the game is over, so the only action is None")
        if len(self.agents) > 1:
            self._was_dead_step(None)
            return
        # This does the same for the last agent, but sooner. It counts in solo games of a few steps.
        self.agents = []
        self.rewards, self._cumulative_rewards = {}, {}
        self.terminations, self.truncations, self.infos = {}, {}, {}

    def _replace_illegal(self, error: IllegalActionError) -> float:
        """Forfeit or play at random, and return the penalty."""
        self._illegal.report(lambda: error, masked_actions=1)
        position = self.position
        self.infos[self.agent_selection] = {"illegal_action": True}
        if self._illegal.mode == "forfeit":
            position.forfeit()
            return 0.0
        legal = np.flatnonzero(self.observe(self.agent_selection)["action_mask"])
        key = stream(position.seed, AGENT, int(position.states["moves"][0]))
        position.play(legal[below(key, 0, len(legal))])
        return self._illegal.penalty

    def _seat(self, agent: str) -> int:
        if agent not in self._seats:
            raise unknown("agent", agent, self._seats)
        return self._seats[agent]
