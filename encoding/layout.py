"""An observation is one array of bytes. A layout names its slices and gives their bounds."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ..rules.common import MAX_PLAYERS, NOBODY, seat_after
from ..rules.compiler import Array, Record, compiled_inline
from .feature_names import constants

WIDE = 128  # a number too large for a byte takes two: high * WIDE + low


class Slice(NamedTuple):
    name: str
    size: int
    low: int
    high: int
    meaning: str


class Layout:
    """`layout["rack"]` is the `slice` of that name; `layout.low` and `.high` bound each byte."""

    def __init__(self, parts: Iterable[Slice]) -> None:
        self.parts = tuple(parts)
        sizes = [part.size for part in self.parts]
        self.size = sum(sizes)
        self.slices = {
            part.name: slice(int(end) - part.size, int(end))
            for part, end in zip(self.parts, np.cumsum(sizes), strict=True)
        }
        self.low = np.repeat([part.low for part in self.parts], sizes).astype(np.int8)
        self.high = np.repeat([part.high for part in self.parts], sizes).astype(np.int8)
        self.scale = np.maximum(-self.low, self.high)  # `FlatObservation` divides by it

    def __getitem__(self, name: str) -> slice:
        return self.slices[name]

    def read(self, observation: np.ndarray, *skipped: str) -> dict[str, Any]:
        """Each slice as a list of ints, or as an int if it has one entry."""
        wanted = (name for name in self.slices if name not in skipped)
        read = ((name, observation[self.slices[name]].tolist()) for name in wanted)
        return {name: int(each[0]) if len(each) == 1 else each for name, each in read}

    def starts(self) -> Any:
        """Where each slice starts, for compiled code."""
        return constants({name: part.start for name, part in self.slices.items()})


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
    """Seats in an observation count clockwise from the observer."""
    return NOBODY if seat == NOBODY else seat_after(state, seat, -observer)


@compiled_inline
def absolute_seat(state: Record, observer: int, seat: int) -> int:
    return NOBODY if seat == NOBODY else (observer + seat) % state.players


@compiled_inline
def observe_common(state: Record, seat: int, out: Array) -> None:
    out[_AT.seat] = seat
    out[_AT.to_move] = relative_seat(state, seat, state.to_move)
    out[_AT.starter] = relative_seat(state, seat, state.starter)
    out[_AT.phase] = state.phase
    out[_AT.round] = state.round
    out[_AT.winners] = state.winners


@compiled_inline
def restore_common(state: Record, observation: Array, seed: int) -> int:
    """The inverse of `observe_common`. Returns the observer's seat."""
    seat = observation[_AT.seat] % state.players
    state.seed, state.moves = seed, 0
    state.to_move = absolute_seat(state, seat, observation[_AT.to_move])
    state.starter = absolute_seat(state, seat, observation[_AT.starter])
    state.phase = observation[_AT.phase]
    state.round = observation[_AT.round]
    state.winners = observation[_AT.winners]
    return seat
