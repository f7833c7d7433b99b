"""An observation is one array of bytes. A layout names its slices and gives their bounds."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ..rules.common import MAX_PLAYERS, NOBODY, seat_after
from ..rules.compiler import Array, Record, compiled_inline
from .feature_names import constants

WIDE = 128  # A number too large for a byte takes two: high * WIDE + low.


class Slice(NamedTuple):
    """A named part of a packed observation: `size` bytes, each from `low` to `high`."""

    name: str
    size: int
    low: int
    high: int
    meaning: str


class Layout:
    """The `parts` of an observation, one after another. `layout["rack"]` is that part's `slice`.

    Attributes:
        slices: Those slices by name.
        size: The number of bytes. `low` and `high` bound each of them.
        scale: For each byte, the largest absolute value that it can have.
    """

    def __init__(self, parts: Iterable[Slice]) -> None:
        self.parts = tuple(parts)
        self.slices = consecutive_slices({part.name: part.size for part in self.parts})
        sizes = [part.size for part in self.parts]
        self.size = sum(sizes)
        self.low = np.repeat([part.low for part in self.parts], sizes).astype(np.int8)
        self.high = np.repeat([part.high for part in self.parts], sizes).astype(np.int8)
        self.scale = np.maximum(-self.low, self.high)

    def __getitem__(self, name: str) -> slice:
        return self.slices[name]

    def read(self, observation: np.ndarray, *skipped: str) -> dict[str, Any]:
        """Return the slices of `observation` but the `skipped` ones, as lists or single ints."""
        slices = {}
        for name, part in self.slices.items():
            if name not in skipped:
                entries = observation[part].tolist()
                slices[name] = int(entries[0]) if len(entries) == 1 else entries
        return slices

    def starts(self) -> Any:
        """Return where each slice starts, as constants for compiled code."""
        return constants({name: part.start for name, part in self.slices.items()})


def consecutive_slices(sizes: Mapping[str, int]) -> dict[str, slice]:
    """Return slices of these `sizes` that follow each other from 0, by name."""
    slices = {}
    start = 0
    for name, size in sizes.items():
        slices[name] = slice(start, start + size)
        start += size
    return slices


# Every observation begins with these.
COMMON_SLICES = (
    Slice("seat", 1, 0, MAX_PLAYERS - 1, "the observer's own seat"),
    Slice("to_move", 1, NOBODY, MAX_PLAYERS - 1, "the seat to move; -1 when the game is over"),
    Slice("starter", 1, 0, MAX_PLAYERS - 1, "the seat that began the game"),
    Slice("phase", 1, 0, 5, "index of the phase"),
    Slice("round", 1, 0, 99, "the round, from 0"),
    Slice("winners", 1, 0, 63, "a bit for each winner, by absolute seat"),
)
_AT = Layout(COMMON_SLICES).starts()


@compiled_inline
def relative_seat(state: Record, observer: int, seat: int) -> int:
    """Return `seat` as an observation has it: counted clockwise from the `observer`."""
    return NOBODY if seat == NOBODY else seat_after(state, seat, -observer)


@compiled_inline
def absolute_seat(state: Record, observer: int, seat: int) -> int:
    """The inverse of `relative_seat`."""
    return NOBODY if seat == NOBODY else (observer + seat) % state.players


@compiled_inline
def observe_common(state: Record, seat: int, out: Array) -> None:
    """Write the COMMON_SLICES of what `seat` sees of `state` to the observation `out`."""
    out[_AT.seat] = seat
    out[_AT.to_move] = relative_seat(state, seat, state.to_move)
    out[_AT.starter] = relative_seat(state, seat, state.starter)
    out[_AT.phase] = state.phase
    out[_AT.round] = state.round
    out[_AT.winners] = state.winners


@compiled_inline
def restore_common(state: Record, observation: Array, seed: int) -> int:
    """Set the common fields of `state` from `observation` and `seed`. Return the observer."""
    seat = observation[_AT.seat] % state.players
    state.seed = seed
    state.moves = 0
    state.to_move = absolute_seat(state, seat, observation[_AT.to_move])
    state.starter = absolute_seat(state, seat, observation[_AT.starter])
    state.phase = observation[_AT.phase]
    state.round = observation[_AT.round]
    state.winners = observation[_AT.winners]
    return seat
