"""Other ways to show a position to a network: more arrays, and new numbers for the legal moves."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ..rules.compiler import instantiate
from . import encoding_batches
from .game import Game

NO_ACTION = -1


class Field(NamedTuple):
    """A named part of an encoded observation. The manual's tables are made from these."""

    name: str
    shape: tuple[int, ...]
    meaning: str
    low: float = 0.0
    high: float = 1.0
    dtype: type = np.float32  # where the fields are shown apart


class Encoded(NamedTuple):
    """A row per position."""

    values: np.ndarray  # all fields, one after another
    numbers: np.ndarray  # per action of the encoding: the packed action, or NO_ACTION if illegal

    @property
    def masks(self) -> np.ndarray:
        return (self.numbers != NO_ACTION).view(np.int8)


class Encoding:
    """One encoding of one config. `kernels` is a module with the kernel

        encode(state, lookup, seat, mask, out, numbers)

    It reads only what `seat` may see. `mask` is that seat's packed mask, all zero while it waits.
    `out` (float32) arrives as zeros, and gets the fields. `numbers` (int16) arrives as NO_ACTION,
    and gets each action of `mask` exactly once, at its new number.
    """

    def __init__(
        self, game: Game, name: str, kernels: Any, fields: Iterable[Field], num_actions: int
    ) -> None:
        self.game, self.name, self.num_actions = game, name, num_actions
        self.fields = tuple(fields)
        self.slices = field_slices(self.fields)
        self.size = sum(math.prod(field.shape) for field in self.fields)
        self.loops = instantiate(encoding_batches, f"{game.config.game}_{name}", kernels=kernels)

    def encode(self, observations: np.ndarray, masks: np.ndarray) -> Encoded:
        """From packed observations and masks."""
        states = self.game.restore(observations)
        seats = np.asarray(observations)[:, self.game.layout["seat"].start]
        return self.encode_states(states, seats, masks)

    def encode_states(self, states: np.ndarray, seats: np.ndarray, masks: np.ndarray) -> Encoded:
        encoded = Encoded(
            np.empty((len(states), self.size), np.float32),
            np.empty((len(states), self.num_actions), np.int16),
        )
        seats, masks = seats.astype(np.int8), np.require(masks, np.int8, ["C", "W"])
        self.loops.encode_all(states, self.game.lookup, seats, masks, *encoded)
        return encoded


def field_slices(fields: Iterable[Field]) -> dict[str, slice]:
    """Where each field lies in the flat array."""
    slices, start = {}, 0
    for field in fields:
        slices[field.name] = slice(start, start := start + math.prod(field.shape))
    return slices
