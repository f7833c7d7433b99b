"""From packed observations to what a user's SB3 model saw in its own env."""

import copy
import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import gymnasium
import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3.common.vec_env import VecNormalize
from stable_baselines3.common.vec_env.stacked_observations import StackedObservations

from ...agents.adapter import encode
from ...agents.agent import row_of
from ...encoding import Encoding, Game, View
from ...envs.spaces import action_space, for_one_seat, observation_space
from ...errors import LogikatoError
from ...wrappers import BestLegalAction, FlatObservation
from ...wrappers.unmasked import flatten
from ..tensors import Arrays, join_arrays

Wrapper = Callable[[gymnasium.Env], gymnasium.Env]


class Form(NamedTuple):
    """One way in which our envs show an encoding. `show` takes a batch of the AEC env's dicts."""

    space: spaces.Space
    show: Callable[[Arrays], Arrays]


@dataclasses.dataclass
class SeatMemory:
    """What a model remembers in one seat of one game."""

    wrapped_env: gymnasium.Env | None = None
    last_action: int = 0
    stack: StackedObservations | None = None
    lstm_state: torch.Tensor | None = None


class ModelInputs:
    """Repeats what lay between our env and a model.

    A packed observation is first put into `encoding`. `source` then makes a *frame* of it, as one
    of our own forms or through the user's wrapper. The last `frames` frames are stacked as by
    `VecFrameStack`. `statistics` may normalise either the frames or their stack.
    """

    def __init__(
        self, game: Game, encoding: Encoding | None, source: Form | Wrapper, frames: int = 1
    ) -> None:
        self.game = game
        self.encoding = encoding
        self.source = source
        self.frames = frames
        self.statistics: VecNormalize | None = None
        self.has_wrapper = not isinstance(source, Form)
        self.needs_memory = self.has_wrapper or frames > 1
        if isinstance(source, Form):
            self.frame_space = source.space
        else:
            self.frame_space = self._wrapped_env(source).observation_space
        self.space = self._new_stack().stacked_observation_space if frames > 1 else self.frame_space

    def of(
        self, observations: np.ndarray, masks: np.ndarray, memories: Sequence[SeatMemory]
    ) -> tuple[Arrays, np.ndarray]:
        """Return the model's input for a batch, and the packed action for each of the model's.

        That action is -1 where it is illegal. `memories` has an entry per row if `needs_memory`.
        """
        frames, packed_actions = self.frames_of(observations, masks, memories)
        batch = self._normalized(frames, self.frame_space)
        if self.frames > 1:
            stacks = [
                self._stacked(row_of(batch, slice(row, row + 1)), memory)
                for row, memory in enumerate(memories)
            ]
            batch = self._normalized(join_arrays(np.concatenate, stacks), self.space)
        return batch, packed_actions

    def frames_of(
        self, observations: np.ndarray, masks: np.ndarray, memories: Sequence[SeatMemory]
    ) -> tuple[Arrays, np.ndarray]:
        """Return the same as `of`, but before normalising and stacking."""
        batch, packed_actions = encode(self.encoding, observations, masks)
        if isinstance(self.source, Form):
            return self.source.show(batch), packed_actions
        frames = [
            self._through_wrapper(self.source, observations[row], row_of(batch, row), memory)
            for row, memory in enumerate(memories)
        ]
        return join_arrays(np.stack, frames), packed_actions

    def _through_wrapper(
        self, wrapper: Wrapper, packed: np.ndarray, encoded: Arrays, memory: SeatMemory
    ) -> Arrays:
        is_new_game = memory.wrapped_env is None
        env = memory.wrapped_env = memory.wrapped_env or self._wrapped_env(wrapper)
        env.get_wrapper_attr("feed")(packed, copy.deepcopy(encoded))
        if is_new_game:
            return env.reset()[0]
        if isinstance(env.action_space, spaces.Box):  # `BestLegalAction` takes scores.
            return env.step(np.eye(1, env.action_space.shape[0], memory.last_action)[0])[0]
        return env.step(memory.last_action)[0]

    def _normalized(self, batch: Arrays, space: spaces.Space) -> Arrays:
        if self.statistics is None or self.statistics.observation_space != space:
            return batch
        return self.statistics.normalize_obs(batch)

    def _stacked(self, frame: Arrays, memory: SeatMemory) -> Arrays:
        """Return the seat's latest frames, with `frame` as the newest. Both are batches of one."""
        memory.stack = memory.stack or self._new_stack()
        stacked, _ = memory.stack.update(frame, dones=np.zeros(1, bool), infos=[{}])
        return stacked

    def _new_stack(self) -> StackedObservations:
        return StackedObservations(1, self.frames, self.frame_space, "last")  # type: ignore[arg-type]

    def _wrapped_env(self, wrapper: Wrapper) -> gymnasium.Env:
        env = layer = wrapper(_StandInEnv(self.game, self.encoding))
        while isinstance(layer, gymnasium.Wrapper):
            changes_actions = isinstance(layer, gymnasium.ActionWrapper)
            keeps_statistics = getattr(layer, "update_running_mean", False)
            if keeps_statistics or (changes_actions and type(layer) is not BestLegalAction):
                raise LogikatoError(
                    f"wrapper= applies {type(layer).__name__}, whose effect on the model's moves "
                    "cannot be repeated; write the agent as module:factory"
                )
            layer = layer.env
        if not isinstance(layer, _StandInEnv):
            raise LogikatoError("wrapper= must wrap the Gymnasium env that it is given")
        return env


class _StandInEnv(gymnasium.Env):
    """Stands under a user's wrapper in the place of our env, and shows what it is fed."""

    def __init__(self, game: Game, encoding: Encoding | None) -> None:
        self.game = game
        self.config = game.config
        self.encoding = encoding
        self.observation_space = for_one_seat(observation_space(game, encoding), encoding)
        self.action_space = action_space(game, encoding)

    def feed(self, packed: np.ndarray, encoded: Arrays) -> None:
        self._packed = packed
        self._encoded = encoded
        self.seat = int(packed[self.game.layout["seat"].start])

    def reset(self, **_: object) -> tuple[Arrays, dict[str, Any]]:
        mask = self._encoded["action_mask"]
        info = {"action_mask": mask, "seat": self.seat, "illegal_action": False}
        return for_one_seat(self._encoded, self.encoding), info

    def step(self, action: object) -> tuple[Arrays, float, bool, bool, dict[str, Any]]:
        observation, info = self.reset()
        return observation, 0.0, False, False, info

    def action_masks(self) -> np.ndarray:
        return self._encoded["action_mask"].astype(bool)

    def view(self) -> View:
        return self.game.view(self._packed)


def forms(game: Game, encoding: Encoding | None) -> Iterator[Form]:
    """Yield each form in which our envs show `game` in `encoding`.

    These are Gymnasium's, PettingZoo's, its `observation` alone, and that of `FlatObservation`.
    """
    space = observation_space(game, encoding)
    yield Form(for_one_seat(space, encoding), lambda batch: for_one_seat(batch, encoding))
    yield Form(space, lambda batch: batch)
    yield Form(space["observation"], lambda batch: batch["observation"])
    if encoding is None:
        flat_space = FlatObservation(_StandInEnv(game, None)).observation_space
        yield Form(flat_space, lambda batch: flatten(game, batch))
