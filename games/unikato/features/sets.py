"""Sets of tiles, as two words of 41 and 40 bits. An array of sets has two entries for each."""

import numpy as np

from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_inline
from ....rules.machine import count_bits, lowest_bit
from ..rules.state import IN_BAG, IN_POOL, SECRET_ON_RACK
from ..rules.table import DISTANCE, RELATED, TILES

Tiles = tuple[int, int]
NONE, ALL = (0, 0), (-1, -1)
FARTHEST = 4
_HALF = 41

_WORDS = (np.arange(TILES)[:, None] // _HALF == [0, 1]) << np.arange(TILES)[:, None] % _HALF
_SINGLES = _WORDS.ravel()
_RELATIVES = (RELATED @ _WORDS).ravel()
_BALLS = np.hstack([(radius >= DISTANCE) @ _WORDS for radius in range(FARTHEST + 1)]).ravel()


@compiled_inline
def get(sets: Array, index: int) -> Tiles:
    return sets[np.uint16(2 * index)], sets[np.uint16(2 * index + 1)]


@compiled_inline
def put(sets: Array, index: int, tiles: Tiles) -> None:
    sets[np.uint16(2 * index)], sets[np.uint16(2 * index + 1)] = tiles


@compiled_inline
def add(sets: Array, index: int, tiles: Tiles) -> None:
    put(sets, index, either(get(sets, index), tiles))


@compiled_inline
def both(one: Tiles, other: Tiles) -> Tiles:
    return one[0] & other[0], one[1] & other[1]


@compiled_inline
def either(one: Tiles, other: Tiles) -> Tiles:
    return one[0] | other[0], one[1] | other[1]


@compiled_inline
def size(tiles: Tiles) -> int:
    return count_bits(tiles[0]) + count_bits(tiles[1])


@compiled_inline
def is_empty(tiles: Tiles) -> bool:
    return tiles[0] | tiles[1] == 0


@compiled_inline
def only(tile: int) -> Tiles:
    return get(_SINGLES, tile)


@compiled_inline
def holds(tiles: Tiles, tile: int) -> bool:
    return not is_empty(both(tiles, only(tile)))


@compiled_inline
def without(tiles: Tiles, tile: int) -> Tiles:
    return tiles[0] & ~only(tile)[0], tiles[1] & ~only(tile)[1]


@compiled_inline
def relatives(tile: int) -> Tiles:
    return get(_RELATIVES, tile)


@compiled_inline
def within(tile: int, distance: int) -> Tiles:
    """The tiles that differ from `tile` in at most so many features."""
    return get(_BALLS, (FARTHEST + 1) * tile + min(distance, FARTHEST))


@compiled
def tiles_in(state: Record, first: int, last: int) -> Tiles:
    """The tiles whose `where` lies in this range."""
    low = high = 0
    for tile in range(_HALF):
        low |= as_int(first <= state.where[tile] <= last) << tile
    for tile in range(TILES - _HALF):
        high |= as_int(first <= state.where[_HALF + tile] <= last) << tile
    return low, high


@compiled_inline
def pool_tiles(state: Record) -> Tiles:
    return tiles_in(state, as_int(IN_POOL), as_int(IN_POOL))


@compiled
def unseen_tiles(state: Record) -> Tiles:
    """The tiles that the seat to move cannot locate: the bag and the others' secrets, as one."""
    bag = tiles_in(state, as_int(IN_BAG), as_int(IN_BAG))
    secret = tiles_in(state, as_int(SECRET_ON_RACK), as_int(127))
    mine = SECRET_ON_RACK + state.to_move
    own = tiles_in(state, mine, mine)
    return bag[0] | secret[0] & ~own[0], bag[1] | secret[1] & ~own[1]


@compiled
def count_relatives(tiles: Array, slots: int, among: Tiles) -> tuple[int, int]:
    """How many tiles of `among` are related to at least one of `slots`, and to at least two."""
    once = twice = NONE
    while slots:
        related = both(relatives(as_byte(tiles[lowest_bit(slots)])), among)
        once, twice = either(once, related), either(twice, both(once, related))
        slots &= slots - 1
    return size(once), size(twice)
