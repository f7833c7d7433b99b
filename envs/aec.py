"""The PettingZoo AEC env for any game. It checks order and bounds itself: wrappers cost more."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..encoding import GameLike, Move, Position, View
from ..encoding.position import EncodedPosition
from ..errors import IllegalActionError, LogikatoError, unknown
from ..rules.chance import AGENT, below, next_seed, stream
from .common import (
    KEYWORDS,
    RENDER_FPS,
    RENDER_MODES,
    IllegalActions,
    Screen,
    configured,
    position_in,
)
from .spaces import action_space, observation_space

Observation = dict[str, Any]


class LogikatoEnv(AECEnv):
    """`config` is a config name or YAML path; other keywords override its options."""

    game_name: str | None = None  # a subclass plays this game only

    def __init__(
        self,
        config: GameLike | None = None,
        *,
        render_mode: str | None = None,
        on_illegal: str = "raise",
        illegal_penalty: float = 0.1,
        encoding: str | None = None,
        **overrides: Any,
    ) -> None:
        super().__init__()
        if not (config := config or self.game_name):
            raise LogikatoError("give a config: a name, a YAML path or a Config")
        game, self.encoding = configured(config, encoding, overrides, KEYWORDS)
        self.game, self.config = game, game.config
        name = f"{self.config.name}-{self.encoding.name}" if self.encoding else self.config.name
        if self.game_name not in (None, self.config.game):
            raise LogikatoError(f"{self.config.name} is not a config of {self.game_name}")
        self.metadata = {
            "name": f"{name.replace('-', '_')}_v0",
            "render_modes": list(RENDER_MODES),
            "render_fps": RENDER_FPS,
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self._screen = Screen(render_mode, game)
        self._illegal = IllegalActions(on_illegal, illegal_penalty)
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.observation_spaces = {
            agent: observation_space(game, self.encoding) for agent in self._seats
        }
        self.action_spaces = {agent: action_space(game, self.encoding) for agent in self._seats}
        secrets = len(game.secrets(game.new_states(1)[0]))
        self.state_space = spaces.Box(
            np.r_[np.tile(game.layout.low, game.players), [-1] * secrets].astype(np.int8),
            np.r_[np.tile(game.layout.high, game.players), [127] * secrets].astype(np.int8),
            dtype=np.int8,
        )
        self._position: Position | None = None
        self.agents: list[str] = []
        self._paid = False
        self._zeros, self._falses = (
            dict.fromkeys(self._seats, 0.0),
            dict.fromkeys(self._seats, False),
        )

    def observation_space(self, agent: str) -> spaces.Space:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space:
        return self.action_spaces[agent]

    @property
    def position(self) -> Position:
        """The game in progress."""
        if self._position is None:
            raise LogikatoError("call reset() first")
        return self._position

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """`options["position"]` may be a view, from which the game then goes on."""
        position, view = self._position, None if options is None else position_in(options)
        if position is None:
            encoding, game = self.encoding, self.game
            position = EncodedPosition(encoding, seed) if encoding else Position(game, seed)
        elif seed is None:
            seed = next_seed(position.seed)
        if view is None:
            position.start(seed)
        else:
            position.set_up(view, seed)
        self._position = position
        self.agents = agents = self.possible_agents[:]
        self.rewards, self._cumulative_rewards = self._zeros.copy(), self._zeros.copy()
        self.terminations, self.truncations = self._falses.copy(), self._falses.copy()
        if position.to_move is None:
            self.terminations = dict.fromkeys(agents, True)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self.agent_selection = agents[position.to_move or 0]
        self._skip_agent_selection = None
        self._paid = False
        if self.render_mode == "human":
            self.render()

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        self.position  # noqa: B018 - raises before the first reset
        while self.agents and max_iter > 0:
            max_iter -= 1
            yield self.agent_selection

    def observe(self, agent: str) -> Observation:
        return self.position.observe(self._seat(agent))

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        position = self._position or self.position
        agent = self.agent_selection
        return (
            position.observe(self._seats[agent]) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def step(self, action: Any) -> None:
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
            paid, penalty = True, self._replace_illegal(error)
        self._cumulative_rewards[agent] = 0.0
        if paid or self._paid:
            self._paid, self.rewards = paid, self._zeros.copy()
        if paid:
            rewards = position.rewards
            rewards[self._seats[agent]] -= penalty
            for other, seat in self._seats.items():
                self.rewards[other] = rewards[seat]
                self._cumulative_rewards[other] += rewards[seat]
        if position.to_move is None:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[position.to_move]
        if self.render_mode == "human":
            self.render()

    def _step_finished_agent(self, action: Any) -> None:
        if not self.agents:
            raise LogikatoError("the game is over; call reset()")
        if action is not None:
            raise IllegalActionError("over", "the game is over, so the only action is None")
        if len(self.agents) > 1:
            self._was_dead_step(None)
            return
        # The same for the last agent, but quicker; a solo game has only a few steps.
        self.agents, self.infos, self.rewards, self._cumulative_rewards = [], {}, {}, {}
        self.terminations, self.truncations = {}, {}

    def _replace_illegal(self, error: IllegalActionError) -> float:
        """Forfeit or play at random, and return the penalty."""
        self._illegal.report(error)
        position = self.position
        self.infos[self.agent_selection] = {"illegal_action": True}
        if self._illegal.mode == "forfeit":
            position.forfeit()
            return 0.0
        legal = self.observe(self.agent_selection)["action_mask"].nonzero()[0]
        key = stream(position.seed, AGENT, int(position.states["moves"][0]))
        position.play(legal[below(key, 0, len(legal))])
        return self._illegal.penalty

    def state(self) -> np.ndarray:
        """Every seat's observation, then what no seat sees. For critics, not for players."""
        seen = [self.position.observe_packed(seat)["observation"] for seat in self._seats.values()]
        return np.concatenate([*seen, self.game.secrets(self.position.states[0])])

    def view(self, agent: str) -> View:
        """All that this seat sees, ready for JSON."""
        return self.position.view(self._seat(agent))

    def describe(self, action: Any) -> Move:
        """What a legal action means now."""
        return self.position.describe(action)

    def action_for(self, move: Mapping[str, Any]) -> int:
        """The inverse of `describe`."""
        return self.position.action_for(move)

    def packed_action(self, action: Any) -> int:
        """The number under which records hold a legal action."""
        return self.position.packed_action(action)

    def packed_observations(self) -> dict[str, np.ndarray]:
        """The packed observation and mask of the seat to move, as a batch of one."""
        seen = self.position.observe_packed(self.position.to_move or 0)
        return {key: array[None] for key, array in seen.items()}

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """How a notebook shows it."""
        return self._position._repr_mimebundle_() if self._position else {}

    def render(self) -> Any:
        """The view of the seat to move."""
        position = self.position
        return self._screen.show(position.view(self._seat(self.agent_selection)))

    def close(self) -> None:
        self._screen.close()

    def _seat(self, agent: str) -> int:
        if agent not in self._seats:
            raise unknown("agent", agent, self._seats)
        return self._seats[agent]
