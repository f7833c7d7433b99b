"""What an agent is. It gets observations only, so it cannot cheat."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Protocol, runtime_checkable

import numpy as np

from ..encoding import Game
from ..encoding.game import checked_seed
from ..errors import LogikatoError

Observation = Mapping[str, np.ndarray]


@runtime_checkable
class Agent(Protocol):
    """Optional methods: `act_batch(observations)`, `probabilities(observation)`, `reset(seed)`.

    `act_batch` gets the same dict as `act`, with a row per game in each array.
    """

    def act(self, observation: Observation) -> int: ...


class BatchAgent(ABC):
    """The base of the shipped agents: no memory, and a random stream of their own."""

    def __init__(self, game: Game, seed: int | None = None) -> None:
        self.game = game
        self.reset(seed)

    def reset(self, seed: int | None = None) -> None:
        self._random = np.random.default_rng(checked_seed(seed))

    def act(self, observation: Observation) -> int:
        return int(self.act_batch(as_batch(observation))[0])

    def act_batch(self, observations: Observation) -> np.ndarray:
        return self._choose(observations["observation"], self._checked_masks(observations))

    def _checked_masks(self, observations: Observation) -> np.ndarray:
        masks = np.require(observations["action_mask"], np.int8, ["C", "W"])
        if masks.shape[1:] != (self.game.num_actions,):
            raise LogikatoError(
                f"this agent was made for {self.game.config.name}, which has "
                f"{self.game.num_actions} actions, but the masks have the shape {masks.shape}"
            )
        if (count := len(observations["observation"])) != len(masks):
            raise LogikatoError(f"there are {count} observations, but {len(masks)} masks")
        if not masks.any(axis=1).all():
            raise LogikatoError("the mask allows no action: this seat is not the one to move")
        return masks

    def probabilities(self, observation: Observation) -> np.ndarray:
        """How likely the agent is to play each action. By default: all on one draw of `act`."""
        saved = self._random.bit_generator.state
        action = self.act(observation)
        self._random.bit_generator.state = saved
        return np.eye(1, self.game.num_actions, action)[0]

    def _luck(self, count: int) -> np.ndarray:
        return self._random.integers(1 << 62, size=count)

    @abstractmethod
    def _choose(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray: ...


def as_batch(observation: Observation) -> dict[str, np.ndarray]:
    try:
        return {key: np.asarray(observation[key])[None] for key in ("observation", "action_mask")}
    except (KeyError, IndexError, TypeError):
        raise LogikatoError("an observation is a dict of 'observation' and 'action_mask'") from None


def reseed(agent: Any, seed: int) -> None:
    """Call `reset(seed)` on an agent that has it."""
    if hasattr(agent, "reset"):
        agent.reset(seed)
