"""What an agent is. It gets observations only, so it cannot cheat."""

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
    """A player. Only `act` is required.

    These methods are optional:

    - `reset(seed)` seeds the agent. One without `act_batch` gets it before each game.
    - `probabilities(observation)` says how likely the agent is to play each action.
    - `act_batch(observations)` gets the same dict as `act`, with a row per game in each array.
      One agent then serves many games at once.
    - `act_batch(observations, games, starts)` serves an agent with a memory. `games` has a number
      per row that stands for one seat of one game, and `starts` is true where that game is new.

    These attributes are optional too:

    - `encoding` is `"aligned"` or `"tokens"` for an agent that does not read packed observations.
    - With `sees_moves = True`, the dict also has `moves`: those of the other seats since the
      agent's last.
    - With `speaks = True`, and in a config that takes moves in a player's own words, the dict also
      has the seat's `view`, and the agent may return a text.
    """

    def act(self, observation: Observation) -> int:
        """Choose a move.

        Args:
            observation: The dict of `observation` and `action_mask` of the seat to move.

        Returns:
            An action that the mask allows.
        """


class Model(Protocol):
    """A Stable-Baselines3 model."""

    def predict(self, observation: Any) -> Any:
        """Return an action for `observation`, and the state of the model's memory."""


AgentLike = str | Path | Agent | Model | Callable[..., Any]
"""Anything that `make_agent` takes: a name, a path, an agent, a model, a factory or a function."""


class BatchAgent(ABC):
    """The base of the shipped agents, which have no memory and a random stream of their own.

    A subclass implements `_choose`. A mask may forbid more than the rules do; if `_choose`
    overlooks that, a random allowed action takes the place of its choice.

    Args:
        game: The game that the agent plays.
        seed: The seed of its random stream, or None for a fresh one.
    """

    def __init__(self, game: Game, seed: int | None = None) -> None:
        self.game = game
        self.reset(seed)

    def reset(self, seed: int | None = None) -> None:
        """Start the agent's random stream anew from `seed`, or from a fresh one if that is None."""
        self._random = np.random.default_rng(checked_seed(seed))

    def act(self, observation: Observation) -> int:
        """Return an action for the packed `observation` of the seat to move."""
        return int(self.act_batch(self._one_decision(observation))[0])

    def act_batch(self, observations: Observation) -> np.ndarray:
        """Choose a move in each of several games.

        Args:
            observations: The packed `observation` and `action_mask`, with a row for each game.

        Returns:
            An action for each row. That of a finished game is 0.
        """
        packed, masks = self._checked(observations)
        actions = np.zeros(len(masks), np.int64)
        rows = np.flatnonzero(masks.any(axis=1))
        if len(rows) < len(masks):
            packed, masks = packed[rows], masks[rows]
        if len(rows):
            chosen = np.array(self._choose(packed, masks))
            is_forbidden = masks[np.arange(len(rows)), chosen] == 0
            for index in np.flatnonzero(is_forbidden):
                chosen[index] = self._substitute(chosen[index], packed[index], masks[index])
            actions[rows] = chosen
        return actions

    def probabilities(self, observation: Observation) -> np.ndarray:
        """Say how likely the agent is to play each action.

        Args:
            observation: What `act` takes.

        Returns:
            A probability for each action. Unless a subclass knows better, all the weight is on the
            action that `act` would play next.
        """
        random_state = self._random.bit_generator.state
        action = self.act(observation)
        self._random.bit_generator.state = random_state
        return np.eye(1, self.game.num_actions, action)[0]

    def probabilities_batch(self, observations: Observation) -> np.ndarray:
        """Return `probabilities` for each row of `observations`. No game may be over."""
        rows = range(len(observations["action_mask"]))
        return np.array([self.probabilities(row_of(observations, row)) for row in rows])

    @abstractmethod
    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        """Return an action for each of these packed observations, whose games all go on."""

    def _substitute(self, forbidden: int, observation: np.ndarray, mask: np.ndarray) -> int:
        """Return an action that both `mask` and the rules allow, in place of `forbidden`."""
        (legal,) = self.game.masks(self.game.restore(observation[None]))
        allowed = np.flatnonzero(mask & legal)
        if not len(allowed):
            raise LogikatoError("the mask allows no move that the rules do")
        return self._random.choice(allowed)

    def _one_decision(self, observation: Observation) -> dict[str, np.ndarray]:
        """Return `observation` as a checked batch of one, whose seat has a move."""
        packed, masks = self._checked(as_batch(observation))
        if not masks.any():
            raise LogikatoError("the mask allows no action: the game is over")
        return {"observation": packed, "action_mask": masks}

    def _checked(self, observations: Observation) -> tuple[np.ndarray, np.ndarray]:
        """Return a batch's packed observations and masks, fit for compiled code."""
        packed, masks = _arrays(observations)
        if masks.shape[1:] != (self.game.num_actions,):
            raise LogikatoError(
                f"this agent was made for {self.game.config.name}, which has "
                f"{self.game.num_actions} actions, but the masks have the shape {masks.shape}; "
                f"{_OTHER_ENCODING}"
            )
        packed = self.game.checked_observations(packed)
        masks = np.ascontiguousarray(masks != 0).view(np.int8)
        if len(packed) != len(masks):
            raise LogikatoError(f"there are {len(packed)} observations, but {len(masks)} masks")
        is_over = packed[:, self.game.layout["to_move"].start] < 0
        if (masks.any(axis=1) == is_over).any():
            raise LogikatoError("this seat is not the one to move, or its mask allows no action")
        return packed, masks

    def _random_keys(self, count: int) -> np.ndarray:
        """Return `count` keys from which compiled code can draw."""
        return self._random.integers(1 << 62, size=count)


def _arrays(observation: Observation) -> tuple[np.ndarray, np.ndarray]:
    try:
        return np.asarray(observation["observation"]), np.asarray(observation["action_mask"])
    except (KeyError, IndexError, TypeError, ValueError):
        raise LogikatoError(
            f"an observation is a dict of 'observation' and 'action_mask'; {_OTHER_ENCODING}"
        ) from None


def as_batch(observation: Observation) -> dict[str, np.ndarray]:
    """Return one packed observation and its mask as a batch of one."""
    packed, mask = _arrays(observation)
    return {"observation": packed[None], "action_mask": mask[None]}


def row_of(batch: Any, index: int | slice | np.ndarray) -> Any:
    """Return `batch[index]`, or for a dict, however deep, the same of each of its values."""
    if isinstance(batch, dict):
        return {key: row_of(rows, index) for key, rows in batch.items()}
    return batch[index]


def reseed(agent: Agent, seed: int) -> None:
    """Call `reset(seed)` on an agent that has that method."""
    if hasattr(agent, "reset"):
        agent.reset(seed)
