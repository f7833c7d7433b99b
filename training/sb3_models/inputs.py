"""From packed observations to what a user's SB3 model saw in its own env."""

import copy
import dataclasses
import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium import spaces
from stable_baselines3.common.vec_env import VecNormalize
from stable_baselines3.common.vec_env.stacked_observations import StackedObservations

from ...agents.adapters import row_of
from ...encoding import Encoding, Game, View
from ...envs.spaces import action_space, for_one_seat, observation_space
from ...errors import LogikatoError
from ...files import read_bytes, user_path
from ...wrappers import BestLegalAction, FlatObservation
from ...wrappers.unmasked import flatten

MAX_BYTES = 1 << 30
Wrapper = Callable[[gymnasium.Env], gymnasium.Env]


class Form(NamedTuple):
    """One way in which our envs show an encoding. `show` takes the AEC env's dict, as a batch."""

    space: spaces.Space
    show: Callable[[Any], Any]


@dataclasses.dataclass
class Memory:
    """What one seat of one game has seen so far."""

    env: gymnasium.Env | None = None
    action: Any = None
    frames: list[Any] = dataclasses.field(default_factory=list)
    lstm: Any = None

    def played(self, action: int) -> None:
        """Note the action for the wrapper, which under `BestLegalAction` takes scores."""
        space = self.env and self.env.action_space
        self.action = (
            np.eye(1, space.shape[0], action)[0] if isinstance(space, spaces.Box) else action
        )


class Inputs:
    """The encoding, in a form or through a wrapper; then VecNormalize and VecFrameStack."""

    def __init__(
        self, game: Game, encoding: Encoding | None, shown: Form | Wrapper, frames: int = 1
    ) -> None:
        self.game, self.encoding, self.shown, self.frames = game, encoding, shown, frames
        self.frame_space = (
            shown.space if isinstance(shown, Form) else self._wrapped().observation_space
        )
        self.space = self.frame_space
        if frames > 1:
            stack: Any = StackedObservations(1, frames, self.frame_space, "last")  # type: ignore[arg-type]
            self.space = stack.stacked_observation_space
        self.statistics: VecNormalize | None = None

    @property
    def need_memory(self) -> bool:
        return self.frames > 1 or not isinstance(self.shown, Form)

    def normalize_with(self, statistics: VecNormalize) -> None:
        if statistics.observation_space not in (self.space, self.frame_space):
            raise LogikatoError("the statistics of normalize= are for other observations")
        self.statistics = statistics

    def of(
        self, observations: np.ndarray, masks: np.ndarray, memories: Sequence[Memory]
    ) -> tuple[Any, np.ndarray]:
        """The model's input; and for each of its actions the packed one, or -1 if forbidden."""
        seen, numbers = self.frame_of(observations, masks, memories)
        seen = self._normalized(seen, self.frame_space)
        if self.frames > 1:
            rows = [self._stacked(row_of(seen, row), memory) for row, memory in enumerate(memories)]
            seen = self._normalized(_each(np.stack, rows), self.space)
        return seen, numbers

    def frame_of(
        self, observations: np.ndarray, masks: np.ndarray, memories: Sequence[Memory]
    ) -> tuple[Any, np.ndarray]:
        """Like `of`, before normalising and stacking."""
        both = {"observation": observations, "action_mask": masks}
        numbers = np.where(masks, np.arange(masks.shape[1]), -1)
        if self.encoding:
            encoded = self.encoding.encode(observations, masks)
            arrays, numbers = self.encoding.arrays(encoded.values), encoded.numbers
            both = {"observation": arrays, "action_mask": encoded.masks}
        if isinstance(self.shown, Form):
            return self.shown.show(both), numbers
        rows = []
        for row, memory in enumerate(memories):
            env, memory.env = memory.env, memory.env or self._wrapped()
            feed: Any = memory.env.unwrapped
            feed.packed, feed.both = observations[row], copy.deepcopy(row_of(both, row))
            rows.append((env.step(memory.action) if env else memory.env.reset())[0])
        return _each(np.stack, rows), numbers

    def _normalized(self, seen: Any, space: spaces.Space) -> Any:
        if self.statistics is None or self.statistics.observation_space != space:
            return seen
        return self.statistics.normalize_obs(seen)

    def _stacked(self, frame: Any, memory: Memory) -> Any:
        blank = _each(lambda only: np.zeros_like(only[0]), [frame])
        memory.frames = [*(memory.frames or [blank] * self.frames)[1:], copy.deepcopy(frame)]
        return _each(lambda frames: np.concatenate(frames, axis=-1), memory.frames)

    def _wrapped(self) -> gymnasium.Env:
        assert callable(self.shown)
        env = layer = self.shown(_Feed(self.game, self.encoding))
        while isinstance(layer, gymnasium.Wrapper):
            acts = isinstance(layer, gymnasium.ActionWrapper) and type(layer) is not BestLegalAction
            if acts or getattr(layer, "update_running_mean", False):
                raise LogikatoError(
                    f"wrapper= applies {type(layer).__name__}, whose effect on the model's moves "
                    "cannot be repeated; write the agent as module:factory"
                )
            layer = layer.env
        if not isinstance(layer, _Feed):
            raise LogikatoError("wrapper= must wrap the Gymnasium env that it is given")
        return env


class _Feed(gymnasium.Env):
    """Stands under a user's wrapper in the place of our env, and shows what it is fed."""

    def __init__(self, game: Game, encoding: Encoding | None) -> None:
        self.game, self.config, self.encoding = game, game.config, encoding
        self.observation_space = for_one_seat(observation_space(game, encoding), encoding)
        self.action_space = action_space(game, encoding)
        self.packed: Any = None
        self.both: Any = None

    @property
    def seat(self) -> int:
        return self.view()["seat"]

    def reset(self, **_: Any) -> tuple[Any, dict[str, Any]]:
        seat = int(self.packed[self.game.layout["seat"].start])
        info = {"action_mask": self.both["action_mask"], "seat": seat, "illegal_action": False}
        return for_one_seat(self.both, self.encoding), info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        observation, info = self.reset()
        return observation, 0.0, False, False, info

    def action_masks(self) -> np.ndarray:
        return self.both["action_mask"].astype(bool)

    def view(self) -> View:
        return self.game.view(self.packed)


def forms(game: Game, encoding: Encoding | None) -> Iterator[Form]:
    """Gymnasium's, PettingZoo's, its `observation` alone, and `FlatObservation`'s."""
    both = observation_space(game, encoding)
    yield Form(for_one_seat(both, encoding), lambda seen: for_one_seat(seen, encoding))
    yield Form(both, lambda seen: seen)
    yield Form(both["observation"], lambda seen: seen["observation"])
    if encoding is None:
        flat = FlatObservation(_Feed(game, None)).observation_space
        yield Form(flat, lambda seen: flatten(game, seen))


def read_statistics(path: str | Path) -> VecNormalize:
    """The file is a pickle, so only a path that the user named gets here."""
    content = read_bytes(user_path(path), "statistics", MAX_BYTES)
    try:
        statistics = pickle.loads(content)
    except Exception as error:  # a pickle can raise anything
        statistics = error
    if not isinstance(statistics, VecNormalize):
        raise LogikatoError(f"normalize={path} is damaged, or not a file of VecNormalize.save")
    return statistics


def _each(join: Callable[[list[Any]], Any], parts: list[Any]) -> Any:
    """`join` on a list of arrays, or on each key's of a list of dicts."""
    if isinstance(parts[0], Mapping):
        return {key: _each(join, [part[key] for part in parts]) for key in parts[0]}
    return join(parts)
