"""What an agent is. It gets observations only, so it cannot cheat."""

import inspect
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import numpy as np

from ..encoding import Game, Observation
from ..encoding.game import checked_seed
from ..errors import LogikatoError

_OTHER_ENCODING = "for an encoding other than packed, use make_agent(name, env)"


@runtime_checkable
class Agent(Protocol):
    """Optional methods: `act_batch(observations)`, `probabilities(observation)`, `reset(seed)`.

    `act_batch` gets the same dict as `act`, with a row per game in each array. If it also has
    the parameters `games` and `starts`, it is told each row's game, and which games are new.
    Optional attributes: `encoding` names the one in which the agent plays; with `sees_moves`,
    the dict also has `moves`, those of the other seats since the agent's last. Where a config takes
    own words, an agent may return a text; if it `speaks`, the dict also has the seat's `view`.
    """

    def act(self, observation: Observation) -> int:
        """An action, for a dict of `observation` and `action_mask`."""


class Model(Protocol):
    """A Stable-Baselines3 model."""

    def predict(self, observation: Any) -> Any: ...


AgentLike = str | Path | Agent | Model | Callable[..., Any]
"""Anything that `make_agent` takes: a name, a path, an agent, a model, a factory or a function."""


class BatchAgent(ABC):
    """The base of the shipped agents: no memory, and a random stream of their own.

    A mask may forbid more than the rules do. If `_choose` overlooks that, a random allowed
    action takes the place of its choice. A finished game's row gets the action 0.
    """

    def __init__(self, game: Game, seed: int | None = None) -> None:
        self.game = game
        self.reset(seed)

    def reset(self, seed: int | None = None) -> None:
        """Seed the agent's own chance anew."""
        self._random = np.random.default_rng(checked_seed(seed))

    def act(self, observation: Observation) -> int:
        return int(self.act_batch(self._one_decision(observation))[0])

    def act_batch(self, observations: Observation) -> np.ndarray:
        """An action for each row; 0 for a row without a legal one."""
        seen, masks = self._checked(observations)
        actions, rows = np.zeros(len(masks), np.int64), np.flatnonzero(masks.any(axis=1))
        if len(rows) < len(masks):
            seen, masks = seen[rows], masks[rows]
        if len(rows):
            chosen = np.array(self._choose(seen, masks))
            for index in np.flatnonzero(masks[np.arange(len(rows)), chosen] == 0):
                chosen[index] = self._substitute(chosen[index], seen[index], masks[index])
            actions[rows] = chosen
        return actions

    def probabilities(self, observation: Observation) -> np.ndarray:
        """How likely the agent is to play each action. By default: all on one draw of `act`."""
        saved = self._random.bit_generator.state
        action = self.act(observation)
        self._random.bit_generator.state = saved
        return np.eye(1, self.game.num_actions, action)[0]

    def probabilities_batch(self, observations: Observation) -> np.ndarray:
        """`probabilities` for each row. All rows must have a move."""
        rows = zip(*_arrays(observations), strict=True)
        return np.array([self.probabilities({"observation": o, "action_mask": m}) for o, m in rows])

    def _substitute(self, forbidden: int, observation: np.ndarray, mask: np.ndarray) -> int:
        allowed = np.flatnonzero(mask & self.game.masks(self.game.restore(observation[None]))[0])
        if not len(allowed):
            warnings.warn("the mask allows no legal move, so the rules decide", stacklevel=4)
        return self._random.choice(allowed) if len(allowed) else forbidden

    def _one_decision(self, observation: Observation) -> dict[str, np.ndarray]:
        """A checked batch of one observation, whose seat has a move."""
        seen, masks = self._checked(as_batch(observation))
        if not masks.any():
            raise LogikatoError("the mask allows no action: the game is over")
        return {"observation": seen, "action_mask": masks}

    def _checked(self, observations: Observation) -> tuple[np.ndarray, np.ndarray]:
        seen, masks = _arrays(observations)
        if masks.shape[1:] != (self.game.num_actions,):
            raise LogikatoError(
                f"this agent was made for {self.game.config.name}, which has "
                f"{self.game.num_actions} actions, but the masks have the shape {masks.shape}; "
                f"{_OTHER_ENCODING}"
            )
        seen, masks = self.game.checked_observations(seen), (masks != 0).view(np.int8)
        if len(seen) != len(masks):
            raise LogikatoError(f"there are {len(seen)} observations, but {len(masks)} masks")
        over = seen[:, self.game.layout["to_move"].start] < 0
        if (masks.any(axis=1) == over).any():
            raise LogikatoError("this seat is not the one to move, or its mask allows no action")
        return seen, np.ascontiguousarray(masks)

    def _random_keys(self, count: int) -> np.ndarray:
        return self._random.integers(1 << 62, size=count)

    @abstractmethod
    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray: ...


def _arrays(observation: Observation) -> tuple[np.ndarray, np.ndarray]:
    try:
        return np.asarray(observation["observation"]), np.asarray(observation["action_mask"])
    except (KeyError, IndexError, TypeError, ValueError):
        raise LogikatoError(
            f"an observation is a dict of 'observation' and 'action_mask'; {_OTHER_ENCODING}"
        ) from None


def as_batch(observation: Observation) -> dict[str, np.ndarray]:
    seen, mask = _arrays(observation)
    return {"observation": seen[None], "action_mask": mask[None]}


def tells_games_apart(agent: Any) -> bool:
    """Whether `act_batch` takes `games` and `starts`."""
    if hasattr(type(agent), "__getattr__") and hasattr(agent, "agent"):  # an adapter
        return tells_games_apart(agent.agent)
    act_batch = getattr(agent, "act_batch", None)
    return callable(act_batch) and "starts" in inspect.signature(act_batch).parameters


def has_memory(agent: Any) -> bool:
    """Whether it matters to the agent in which game it is asked."""
    sees_moves = getattr(agent, "sees_moves", False)
    return sees_moves or not hasattr(agent, "act_batch") or tells_games_apart(agent)


def has_probabilities(agent: Any) -> bool:
    """Whether the agent can say, from an observation alone, how likely each of its moves is."""
    if tells_games_apart(agent) or getattr(agent, "sees_moves", False):
        return False
    if hasattr(type(agent), "__getattr__") and hasattr(agent, "agent"):  # an adapter
        return has_probabilities(agent.agent)
    is_one_draw = getattr(type(agent), "probabilities", None) is BatchAgent.probabilities
    return hasattr(agent, "probabilities") and not is_one_draw


def samples_moves(agent: Any) -> bool:
    """Whether it draws its moves by its `probabilities`, and does not just state a policy."""
    return has_probabilities(agent) and not getattr(agent, "deterministic", False)


def reseed(agent: Any, seed: int) -> None:
    """Call `reset(seed)` on an agent that has it."""
    if hasattr(agent, "reset"):
        agent.reset(seed)
