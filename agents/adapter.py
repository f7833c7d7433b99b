"""Agents between encodings. Evaluation, opponents and the server all speak the packed one."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..encoding import Encoding, Observation
from ..encoding.encodings import NO_ACTION
from ..encoding.game import action_number
from ..errors import IllegalActionError, LogikatoError
from .agent import as_batch, row_of


class Adapter:
    """Shows an agent its caller's observations in its own encoding, and renumbers its actions.

    It has those of the optional methods and attributes that the agent has.

    Args:
        agent: The agent.
        encoding: The encoding that the agent reads, or None for the packed one.
        env: The env whose encoded observations the caller gives, or None if it gives packed ones.
    """

    def __init__(self, agent: Any, encoding: Encoding | None, env: Any = None) -> None:
        self.agent = agent
        self._encoding = encoding
        self._env = env

    def __getattr__(self, name: str) -> Any:
        # The agent's `encoding` is hidden, or the adapter would be adapted again.
        if name.startswith("_") or name in ("agent", "encoding"):
            raise AttributeError(name)
        found = getattr(self.agent, name)
        # These two are optional, so the adapter offers its own only if the agent has them.
        return getattr(self, f"_{name}") if name in ("act_batch", "probabilities") else found

    def act(self, observation: Observation | np.ndarray) -> int:
        """Return the agent's action for `observation`, in the caller's numbers."""
        shown, numbers = self._translate(observation, is_batch=False)
        action = self.agent.act(shown)
        return action if numbers is None else _renumbered(numbers, action)

    def _act_batch(self, observations: Observation | np.ndarray, **memory: np.ndarray) -> ArrayLike:
        shown, numbers = self._translate(observations, is_batch=True)
        actions = self.agent.act_batch(shown, **memory)
        if numbers is None:
            return actions
        games = zip(numbers, actions, numbers.max(axis=1) != NO_ACTION, strict=True)
        return np.array(
            [_renumbered(row, action) if goes_on else 0 for row, action, goes_on in games]
        )

    def _probabilities(self, observation: Observation | np.ndarray) -> np.ndarray:
        shown, numbers = self._translate(observation, is_batch=False)
        stated = np.asarray(self.agent.probabilities(shown))
        if numbers is None:
            return stated
        num_actions = (
            self._env.encoding.num_actions if self._env else len(observation["action_mask"])
        )
        probabilities = np.zeros(num_actions)
        is_legal = numbers != NO_ACTION
        probabilities[numbers[is_legal]] = stated[is_legal]
        return probabilities

    def _translate(self, observation: Any, is_batch: bool) -> tuple[Observation, Any]:
        """Return what the agent is shown, and the caller's number for each of its actions.

        The numbers are None if both use the same ones.
        """
        numbers: Any = None
        if self._env:
            observation = self._as_dict(observation)
            if self._encoding and self._encoding.name == self._env.encoding.name:
                return self._encoding.for_agent(observation), None
            shown, numbers = self._packed_form(observation)
        else:
            shown = observation if is_batch else as_batch(observation)

        if self._encoding:
            encoded = self._encoding.encode(shown["observation"], shown["action_mask"])
            shown = self._encoding.for_agent(self._encoding.observation_of(encoded))
            if numbers is None:
                numbers = encoded.numbers
            else:
                composed = np.take_along_axis(numbers, encoded.numbers, axis=1)
                numbers = np.where(encoded.masks, composed, NO_ACTION)

        if not is_batch:
            shown, numbers = row_of(shown, 0), numbers[0]
        extras = {key: observation[key] for key in ("moves", "view") if key in observation}
        return {**shown, **extras}, numbers

    def _as_dict(self, observation: Observation | np.ndarray) -> Observation:
        """Return any env's observation as a dict of `observation` and, if known, `action_mask`."""
        if not isinstance(observation, Mapping):
            if not hasattr(self._env, "action_masks"):
                return {"observation": observation}
            mask = self._env.action_masks().view(np.int8)
            return {"observation": observation, "action_mask": mask}
        if "observation" in observation:
            return observation
        fields = {name: rows for name, rows in observation.items() if name != "action_mask"}
        return {**observation, "observation": fields}

    def _packed_form(self, observation: Observation) -> tuple[Observation, np.ndarray]:
        """Return the env's packed observations, and the env's number for each packed action.

        An encoded observation lacks what a packed agent needs, so only the env can supply it.
        """
        encoding = self._env.encoding
        packed = self._env.packed_observations()
        encoded = encoding.encode(packed["observation"], packed["action_mask"])
        if not np.array_equal(encoding.flat(observation["observation"]), encoded.values):
            raise LogikatoError(
                f"this agent was made for an env with the encoding {encoding.name}, and takes "
                "only that env's current observation, unchanged"
            )
        # The caller's mask may be narrower than the env's.
        is_allowed = encoded.masks & (np.asarray(observation.get("action_mask", 1)) != 0)
        rows, actions = is_allowed.nonzero()
        numbers = np.full(packed["action_mask"].shape, NO_ACTION, np.int16)
        numbers[rows, encoded.numbers[rows, actions]] = actions
        return packed | {"action_mask": (numbers != NO_ACTION).view(np.int8)}, numbers


def encode(
    encoding: Encoding | None, observations: np.ndarray, masks: np.ndarray
) -> tuple[dict[str, Any], np.ndarray]:
    """Put a batch of packed `observations` and `masks` into `encoding`, or leave them packed.

    Returns:
        The dict of `observation` and `action_mask`, and for each row and each action of the
        encoding the packed action that it means, or `NO_ACTION` if it is illegal.
    """
    if encoding is None:
        packed_actions = np.where(masks, np.arange(masks.shape[1]), NO_ACTION)
        return {"observation": observations, "action_mask": masks}, packed_actions
    encoded = encoding.encode(observations, masks)
    return encoding.observation_of(encoded), encoded.numbers


def unadapted(agent: Any) -> Any:
    """Return the agent inside an `Adapter`, and anything else as it is."""
    return agent.agent if isinstance(agent, Adapter) else agent


def _renumbered(numbers: np.ndarray, action: object) -> int:
    number = int(numbers[action_number(action, len(numbers))])
    if number == NO_ACTION:
        raise IllegalActionError("number", f"no legal move has the number {action} for this agent")
    return number
