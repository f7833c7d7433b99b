"""Agents between encodings. Evaluation, opponents and the server all speak the packed one."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ..encoding import Encoding, Observation
from ..encoding.encodings import NO_ACTION, Encoded
from ..errors import LogikatoError
from .agent import as_batch


class FunctionAgent:
    """A plain function from an observation in `encoding` to an action."""

    def __init__(self, function: Callable[[Observation], int], encoding: str) -> None:
        self.act, self.encoding = function, encoding
        self.__name__ = getattr(function, "__name__", type(function).__name__)

    def act_batch(self, observations: Observation) -> list[int]:
        """A finished game's row gets the action 0."""
        going = np.any(observations["action_mask"], axis=1)
        return [self.act(row_of(observations, row)) if on else 0 for row, on in enumerate(going)]


class Adapter:
    """Offers those of an agent's methods that the agent has."""

    def __init__(self, agent: Any, encoding: Encoding) -> None:
        self.agent, self._encoding = agent, encoding

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name in ("agent", "encoding"):
            raise AttributeError(name)
        found = getattr(self.agent, name)
        return getattr(self, f"_{name}") if name in ("act_batch", "probabilities") else found


class SeatFront(Adapter):
    """An agent for a single-seat env of its own encoding, which shows no dict of the usual keys."""

    def __init__(self, agent: Any, env: Any) -> None:
        super().__init__(agent, env.encoding)
        self._env = env

    def act(self, observation: Any) -> int:
        return self.agent.act(self._as_dict(observation))

    def _act_batch(self, observations: Any, **memory: Any) -> Any:
        return self.agent.act_batch(self._as_dict(observations), **memory)

    def _probabilities(self, observation: Any) -> np.ndarray:
        return self.agent.probabilities(self._as_dict(observation))

    def _as_dict(self, given: Any) -> Observation:
        if not isinstance(given, Mapping):
            return {"observation": given, "action_mask": self._env.action_masks().view(np.int8)}
        if "observation" in given:
            return given
        fields = {name: given[name] for name in self._encoding.slices}
        return {"observation": fields, "action_mask": given["action_mask"]}


class PackedFront(Adapter):
    """An agent of another encoding, for those who give packed observations."""

    def act(self, observation: Observation) -> int:
        seen, encoded = self._encoded(as_batch(observation))
        action = self.agent.act({**observation, **row_of(seen, 0)})
        return self._encoding.packed_action(encoded.numbers[0], action)

    def _act_batch(self, observations: Observation, **memory: Any) -> list[int]:
        seen, encoded = self._encoded(observations)
        actions = self.agent.act_batch({**observations, **seen}, **memory)
        return [
            self._encoding.packed_action(numbers, action) if numbers.max() >= 0 else 0
            for numbers, action in zip(encoded.numbers, actions, strict=True)
        ]

    def _probabilities(self, observation: Observation) -> np.ndarray:
        seen, encoded = self._encoded(as_batch(observation))
        shares, legal = np.zeros(self._encoding.game.num_actions), encoded.masks[0] != 0
        own = np.asarray(self.agent.probabilities(row_of(seen, 0)))
        shares[encoded.numbers[0, legal]] = own[legal]
        return shares

    def _encoded(self, observations: Observation) -> tuple[dict[str, Any], Encoded]:
        encoded = self._encoding.encode(observations["observation"], observations["action_mask"])
        arrays = self._encoding.arrays(encoded.values)
        return {"observation": arrays, "action_mask": encoded.masks}, encoded


class EnvFront(Adapter):
    """A packed agent for an env of another encoding, whose observations lack what it needs.

    It asks the env for the packed form of the observation that it is given.
    """

    def __init__(self, agent: Any, env: Any) -> None:
        super().__init__(agent, env.encoding)
        self._env = env

    def act(self, observation: Any) -> int:
        seen, numbers = self._packed(observation)
        return int(_renumbered(numbers, [self.agent.act(row_of(seen, 0))])[0])

    def _act_batch(self, observations: Any, **memory: Any) -> np.ndarray:
        seen, numbers = self._packed(observations)
        return _renumbered(numbers, self.agent.act_batch(seen, **memory))

    def _probabilities(self, observation: Any) -> np.ndarray:
        seen, (numbers,) = self._packed(observation)
        return np.asarray(self.agent.probabilities(row_of(seen, 0)))[numbers] * (numbers >= 0)

    def _packed(self, given: Any) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """The env's packed observations, with masks as narrow as those given, and the numbers."""
        seen, encoding = self._env.packed_observations(), self._encoding
        values, numbers = encoding.encode(seen["observation"], seen["action_mask"])
        given = given if isinstance(given, Mapping) else {"observation": given}
        flat = encoding.flat(given.get("observation", given))
        if flat is None or not np.array_equal(flat, values):
            raise LogikatoError(
                f"this agent was made for an env with the encoding {encoding.name}, and takes "
                "only that env's current observation, unchanged"
            )
        if "action_mask" in given:
            rows, actions = np.nonzero(np.reshape(given["action_mask"], numbers.shape) == 0)
            forbidden = numbers[rows, actions]
            seen["action_mask"][rows[forbidden >= 0], forbidden[forbidden >= 0]] = 0
            numbers[rows, actions] = NO_ACTION
        return seen, numbers


def _renumbered(numbers: np.ndarray, packed: Any) -> np.ndarray:
    return (numbers == np.asarray(packed)[:, None]).argmax(axis=1)


def row_of(batch: Any, index: Any) -> Any:
    """Some rows of each array in a dict, however deep."""
    if type(batch) is np.ndarray or not isinstance(batch, Mapping):  # the first test is quicker
        return batch[index]
    return {key: row_of(rows, index) for key, rows in batch.items()}
