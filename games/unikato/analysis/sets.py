"""Sets of tiles, as two words of 41 and 40 bits. An array of sets has two entries for each."""

import numpy as np

from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, load_32_flags, lowest_bit, scratch
from ..rules.state import IN_BAG, IN_POOL, KNOWN_ON_RACK, SECRET_ON_RACK
from ..rules.table import CELL_SLOTS, DISTANCE, RELATED, TILES

Tiles = tuple[int, int]
NONE = (0, 0)
ALL = (-1, -1)
FARTHEST = 4  # two tiles differ in at most so many features
_LOW_BITS = 41

_NUMBERS = np.arange(TILES)[:, None]
_WORDS = (_NUMBERS // _LOW_BITS == [0, 1]) << _NUMBERS % _LOW_BITS
_SINGLES = _WORDS.ravel()
_RELATIVES = (RELATED @ _WORDS).ravel()
_WITHIN = np.hstack([(radius >= DISTANCE) @ _WORDS for radius in range(FARTHEST + 1)]).ravel()


@compiled_inline
def get(sets: Array, index: int) -> Tiles:
    """Return one set of an array."""
    return sets[np.uint16(2 * index)], sets[np.uint16(2 * index + 1)]


@compiled_inline
def put(sets: Array, index: int, tiles: Tiles) -> None:
    """Replace one set of an array."""
    sets[np.uint16(2 * index)], sets[np.uint16(2 * index + 1)] = tiles


@compiled_inline
def add(sets: Array, index: int, tiles: Tiles) -> None:
    """Add `tiles` to one set of an array."""
    put(sets, index, either(get(sets, index), tiles))


@compiled_inline
def both(first: Tiles, second: Tiles) -> Tiles:
    """Return the intersection."""
    return first[0] & second[0], first[1] & second[1]


@compiled_inline
def either(first: Tiles, second: Tiles) -> Tiles:
    """Return the union."""
    return first[0] | second[0], first[1] | second[1]


@compiled_inline
def minus(first: Tiles, second: Tiles) -> Tiles:
    """Return the difference."""
    return first[0] & ~second[0], first[1] & ~second[1]


@compiled_inline
def size(tiles: Tiles) -> int:
    """Return the number of tiles."""
    return count_bits(tiles[0]) + count_bits(tiles[1])


@compiled_inline
def count_common(first: Tiles, second: Tiles) -> int:
    """Return the size of the intersection."""
    return size(both(first, second))


@compiled_inline
def is_empty(tiles: Tiles) -> bool:
    """Return whether the set has no tile."""
    return tiles[0] | tiles[1] == 0


@compiled_inline
def only(tile: int) -> Tiles:
    """Return the set of just this tile."""
    return get(_SINGLES, tile)


@compiled_inline
def holds(tiles: Tiles, tile: int) -> bool:
    """Return whether `tile` is in the set."""
    return not is_empty(both(tiles, only(tile)))


@compiled_inline
def relatives(tile: int) -> Tiles:
    """Return the eight tiles that differ from `tile` in one feature."""
    return get(_RELATIVES, tile)


@compiled_inline
def within(tile: int, distance: int) -> Tiles:
    """Return the tiles that differ from `tile` in at most so many features."""
    return get(_WITHIN, (FARTHEST + 1) * tile + min(distance, FARTHEST))


@compiled
def list_tiles(tiles: Tiles, out: Array) -> int:
    """Write the tiles to `out`, in order. Return how many there are."""
    count = 0
    for index in range(2):
        word = tiles[index]
        while word:
            out[count] = _LOW_BITS * index + lowest_bit(word)
            count += 1
            word &= word - 1
    return count


# Between sets of tiles and sets of rack slots.


@compiled_inline
def tiles_of(rack_tiles: Array, slots: int) -> Tiles:
    """Return the tiles in these slots."""
    tiles = NONE
    while slots:
        tiles = either(tiles, only(rack_tiles[lowest_bit(slots)]))
        slots &= slots - 1
    return tiles


@compiled_inline
def slots_of(rack_tiles: Array, tiles: Tiles) -> int:
    """Return the slots that hold one of `tiles`."""
    slots = 0
    for slot in range(len(rack_tiles)):
        slots |= holds(tiles, rack_tiles[slot]) << slot
    return slots


@compiled
def related_to(rack_tiles: Array, slots: int) -> tuple[Tiles, Tiles]:
    """Return the tiles that are related to at least one of `slots`, and those to at least two."""
    once = twice = NONE
    while slots:
        related = relatives(as_byte(rack_tiles[lowest_bit(slots)]))
        twice = either(twice, both(once, related))
        once = either(once, related)
        slots &= slots - 1
    return once, twice


# Where the tiles of a game are.


@compiled
def tiles_in(state: Record, place: int) -> Tiles:
    """Return the tiles that have this code in `state.where`."""
    flags = scratch(CELL_SLOTS, np.int8)
    for tile in range(CELL_SLOTS):
        flags[tile] = state.where[tile] == np.int8(place)
    # Each word is read as two overlapping runs of 32 flags.
    low = load_32_flags(flags, 0) | load_32_flags(flags, 9) << 9
    high = load_32_flags(flags, _LOW_BITS) | load_32_flags(flags, _LOW_BITS + 8) << 8
    return low, high


@compiled_inline
def pool_tiles(state: Record) -> Tiles:
    """Return the tiles in the pool."""
    return tiles_in(state, as_int(IN_POOL))


@compiled_inline
def known_tiles(state: Record, seat: int) -> Tiles:
    """Return the tiles that everybody knows to be on the rack of `seat`."""
    return tiles_in(state, KNOWN_ON_RACK + seat)


@compiled
def unseen_tiles(state: Record, seat: int) -> Tiles:
    """Return the tiles that `seat` cannot locate: the bag and the others' secrets, as one set."""
    unseen = tiles_in(state, as_int(IN_BAG))
    for rival in range(state.players):
        if rival != seat:
            unseen = either(unseen, tiles_in(state, SECRET_ON_RACK + rival))
    return unseen
