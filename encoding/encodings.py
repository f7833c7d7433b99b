"""Other ways to show a position to a network: more arrays, and new numbers for the legal moves."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ..errors import IllegalActionError, LogikatoError
from ..rules.compiler import instantiate
from .game import Game, Observation, action_number, one_per_row
from .loops import encoding_loops
from .loops.encoding_loops import NO_ACTION


class Field(NamedTuple):
    """A named part of an encoded observation. The manual's tables are made from these."""

    name: str
    shape: tuple[int, ...]
    meaning: str
    low: float = 0.0
    high: float = 1.0
    dtype: type = np.float32  # where the fields are shown apart
    # For `tokens`: the table whose rows the entries are, or the two tables that a matrix relates.
    links: tuple[str, ...] = ()
    zero_is_blank: bool = False  # a row with 0 here shows nothing, and a network may skip it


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
        self.is_flat = name != "tokens"  # else the fields are shown apart
        sizes = [math.prod(field.shape) for field in self.fields]
        self.size = sum(sizes)
        self.low = np.repeat([field.low for field in self.fields], sizes).astype(np.float32)
        self.high = np.repeat([field.high for field in self.fields], sizes).astype(np.float32)
        self.loops = instantiate(encoding_loops, f"{game.config.game}_{name}", kernels=kernels)

    def __reduce__(self) -> tuple[Any, ...]:
        from .loading import load_encoding

        return load_encoding, (self.game, self.name)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Encoding":
        return self

    def fits(self, room: Encoded, count: int) -> bool:
        """Return whether `room` has the shapes for `count` positions."""
        shapes = room.values.shape, room.numbers.shape
        return shapes == ((count, self.size), (count, self.num_actions))

    def blank(self, count: int) -> Encoded:
        """Room for `count` positions."""
        values = np.zeros((count, self.size), np.float32)
        return Encoded(values, np.full((count, self.num_actions), NO_ACTION, np.int16))

    def encode(self, observations: np.ndarray, masks: np.ndarray) -> Encoded:
        """From packed observations and masks."""
        states = self.game.restore(observations)
        seats = np.asarray(observations)[:, self.game.layout["seat"].start]
        return self.encode_states(states, seats, masks)

    def encode_states(self, states: np.ndarray, seats: np.ndarray, masks: np.ndarray) -> Encoded:
        """What these seats see of these states."""
        game, states = self.game, self.game.checked_states(states)
        if np.shape(masks) != (len(states), game.num_actions):
            raise LogikatoError(f"masks of the shape {np.shape(masks)} do not fit these positions")
        seats = one_per_row("seat", seats, len(states)) % game.players
        # The kernels trust a mask, so it may be narrower than the rules', but no wider.
        to_move = (states["to_move"] == seats)[:, None]
        masks = game.masks_by_the_rules(states) & (np.asarray(masks) != 0) & to_move
        out = self.blank(len(states))
        self.loops.encode_rows(states, game.lookup, seats, masks, out, np.arange(len(states)))
        return out

    def arrays(self, values: np.ndarray) -> Any:
        """`values`, of one position or many, as envs show them: as they are, or field by field."""
        if self.is_flat:
            return values
        return {
            field.name: values[..., self.slices[field.name]]
            .astype(field.dtype)
            .reshape(*values.shape[:-1], *field.shape)
            for field in self.fields
        }

    def observation_of(self, encoded: Encoded) -> dict[str, Any]:
        """Return `encoded` as the dict of `observation` and `action_mask`."""
        return {"observation": self.arrays(encoded.values), "action_mask": encoded.masks}

    def for_agent(self, observation: Observation) -> Observation:
        """Return that dict as an agent gets it: `tokens` has its fields at the top level too."""
        return observation if self.is_flat else {**observation["observation"], **observation}

    def flat(self, arrays: Any) -> np.ndarray | None:
        """The inverse of `arrays`, with a row per position; None for anything else."""
        try:
            if self.is_flat:
                return np.reshape(arrays, (-1, self.size))
            widths = {name: part.stop - part.start for name, part in self.slices.items()}
            return np.hstack([np.reshape(arrays[name], (-1, widths[name])) for name in widths])
        except (KeyError, IndexError, TypeError, ValueError):
            return None

    def action_number(self, action: Any) -> int:
        """Checked, and as a plain int."""
        return action_number(action, self.num_actions)

    def packed_action(self, numbers: Any, action: Any) -> int:
        """The packed number of a legal action, given one position's `numbers`."""
        if (packed := numbers[number := self.action_number(action)]) == NO_ACTION:
            raise self.objection(number)
        return int(packed)

    def objection(self, action: int) -> IllegalActionError:
        """Only legal moves have a number in an encoding, so no rule can be named."""
        return IllegalActionError("number", f"no legal move has the {self.name} number {action}")


def field_slices(fields: Iterable[Field]) -> dict[str, slice]:
    """Where each field lies in the flat array."""
    slices, start = {}, 0
    for field in fields:
        slices[field.name] = slice(start, start := start + math.prod(field.shape))
    return slices
