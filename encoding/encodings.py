"""Other ways to show a position to a network: more arrays, and new numbers for the legal moves."""

import functools
import math
from collections.abc import Iterable
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..errors import IllegalActionError, LogikatoError
from ..rules.compiler import instantiate
from .game import Game, Observation, action_number, one_per_row
from .layout import consecutive_slices
from .loops import encoding_loops
from .loops.encoding_loops import NO_ACTION


class Field(NamedTuple):
    """A named part of an encoded observation. The manual's tables are made from these.

    Attributes:
        dtype: Its type in an encoding whose fields are shown apart.
        links: In `tokens`, the table to whose rows its entries point, or the two tables whose rows
            and columns a matrix relates.
        zero_is_blank: In `tokens`, whether a row with 0 here shows nothing, and may be skipped.
    """

    name: str
    shape: tuple[int, ...]
    meaning: str
    low: float = 0.0
    high: float = 1.0
    dtype: type = np.float32
    links: tuple[str, ...] = ()
    zero_is_blank: bool = False


class Encoded(NamedTuple):
    """Positions in an encoding, with a row for each.

    Attributes:
        values: All fields, one after another.
        numbers: For each action of the encoding, its packed number, or NO_ACTION if it is illegal.
    """

    values: np.ndarray
    numbers: np.ndarray

    @property
    def masks(self) -> np.ndarray:
        """The legal actions of the encoding, as 0 and 1."""
        return (self.numbers != NO_ACTION).view(np.int8)


class Encoding:
    """One encoding of one config. `load_encoding` gives one, and an env has it as `encoding`.

    Args:
        game: The game.
        name: `"aligned"` or `"tokens"`.
        kernels: A module with the kernel `encode(state, lookup, seat, mask, out, numbers)`, which
            reads only what `seat` may see. `mask` is that seat's packed mask, all zero while it
            waits. `out` arrives as zeros, and gets the fields. `numbers` (int16) arrives as
            NO_ACTION, and gets each action of `mask` exactly once, at its new number.
        fields: The named parts of an observation.
        num_actions: How many actions the encoding has.

    Attributes:
        slices: Where each field lies in the flat array of all values.
        size: The length of that array. `low` and `high` bound each of its entries.
        dtype: Its type: float32 in `aligned`, and in `tokens` the smallest that holds every field.
        is_flat: Whether envs show that array, or else a dict of the fields.
    """

    def __init__(
        self, game: Game, name: str, kernels: ModuleType, fields: Iterable[Field], num_actions: int
    ) -> None:
        self.game = game
        self.name = name
        self.num_actions = num_actions
        self.fields = tuple(fields)
        self.slices = field_slices(self.fields)
        self.is_flat = name != "tokens"
        field_types = [field.dtype for field in self.fields]
        self.dtype = np.dtype(np.float32) if self.is_flat else np.result_type(*field_types)
        sizes = [math.prod(field.shape) for field in self.fields]
        self.size = sum(sizes)
        self.low = np.repeat([field.low for field in self.fields], sizes).astype(np.float32)
        self.high = np.repeat([field.high for field in self.fields], sizes).astype(np.float32)
        self.loops = instantiate(encoding_loops, f"{game.config.game}_{name}", kernels=kernels)

    def __reduce__(self) -> tuple[Any, ...]:
        return encoding_for, (self.game, self.name)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Encoding":
        return self

    def blank(self, count: int) -> Encoded:
        """Return room for `count` positions."""
        values = np.zeros((count, self.size), self.dtype)
        return Encoded(values, np.full((count, self.num_actions), NO_ACTION, np.int16))

    def fits(self, room: Encoded, count: int) -> bool:
        """Return whether `room` has the shapes for `count` positions."""
        shapes = room.values.shape, room.numbers.shape
        return shapes == ((count, self.size), (count, self.num_actions))

    def encode(self, observations: np.ndarray, masks: np.ndarray) -> Encoded:
        """Return a batch of packed `observations` and `masks` in this encoding."""
        states = self.game.restore(observations)
        seats = np.asarray(observations)[:, self.game.layout["seat"].start]
        return self.encode_states(states, seats, masks)

    def encode_states(self, states: np.ndarray, seats: ArrayLike, masks: np.ndarray) -> Encoded:
        """Return what `seats` see of `states`, with the moves that the packed `masks` allow."""
        game = self.game
        states = game.checked_states(states)
        if np.shape(masks) != (len(states), game.num_actions):
            raise LogikatoError(f"masks of the shape {np.shape(masks)} do not fit these positions")
        seats = one_per_row("seat", seats, len(states)) % game.players
        # The kernels trust a mask, so it may be narrower than the rules', but no wider.
        is_to_move = (states["to_move"] == seats)[:, None]
        masks = game.masks_by_the_rules(states) & (np.asarray(masks) != 0) & is_to_move
        out = self.blank(len(states))
        self.loops.encode_rows(states, game.lookup, seats, masks, out, np.arange(len(states)))
        return out

    def arrays(self, values: np.ndarray) -> Any:
        """Return the flat `values` of one position or many as envs show them.

        That is as they are for `aligned`, and as a dict of the fields for `tokens`.
        """
        return values if self.is_flat else self.new_arrays(values)

    def new_arrays(self, values: np.ndarray) -> Any:
        """Like `arrays`, but the result shares no memory with `values`."""
        if self.is_flat:
            return values.copy()
        batch_shape = values.shape[:-1]
        fields = {}
        for field, where in zip(self.fields, self.slices.values(), strict=True):
            part: np.ndarray = values[..., where].astype(field.dtype)
            is_table = len(field.shape) != 1
            fields[field.name] = part.reshape(batch_shape + field.shape) if is_table else part
        return fields

    def flat(self, arrays: Any) -> np.ndarray | None:
        """Return the flat values of `arrays`, with a row per position.

        This is the inverse of the method `arrays`. For anything else it returns None.
        """
        try:
            if self.is_flat:
                return np.reshape(arrays, (-1, self.size))
            parts = [(arrays[field.name], math.prod(field.shape)) for field in self.fields]
            return np.hstack([np.reshape(part, (-1, size)) for part, size in parts])
        except (KeyError, IndexError, TypeError, ValueError):
            return None

    def observation_of(self, encoded: Encoded) -> dict[str, Any]:
        """Return `encoded` as the dict of `observation` and `action_mask`."""
        return {"observation": self.arrays(encoded.values), "action_mask": encoded.masks}

    def for_agent(self, observation: Observation) -> Observation:
        """Return that dict as an agent gets it: `tokens` has its fields at the top level too."""
        return observation if self.is_flat else {**observation["observation"], **observation}

    def action_number(self, action: object) -> int:
        """Return `action` as an int, if it is the number of one of this encoding's actions."""
        return action_number(action, self.num_actions)

    def packed_action(self, numbers: Any, action: object) -> int:
        """Return the packed number of the legal `action`, given one position's `numbers`."""
        number = self.action_number(action)
        if numbers[number] == NO_ACTION:
            raise self.objection(number)
        return int(numbers[number])

    def objection(self, action: int) -> IllegalActionError:
        """Return the error for an illegal `action`. It stands for no move, so it breaks no rule."""
        return IllegalActionError("number", f"no legal move has the {self.name} number {action}")


@functools.lru_cache(maxsize=32)
def encoding_for(game: Game, name: str) -> Encoding:
    """Return the encoding of `game` that its spec's method `name` makes."""
    return getattr(game.spec, name)(game)


def field_slices(fields: Iterable[Field]) -> dict[str, slice]:
    """Return where each of `fields` lies in the flat array."""
    return consecutive_slices({field.name: math.prod(field.shape) for field in fields})
