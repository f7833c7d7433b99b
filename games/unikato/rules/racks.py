"""A rack is kept sorted, with NO_TILE at the end, so that a slot shows nothing of the past."""

from ....rules.compiler import Array, as_byte, compiled_inline
from .table import NO_TILE

MAX_RACK = 12


@compiled_inline
def insert_tile(rack: Array, tile: int) -> None:
    """Put `tile` in its place on a rack that has room."""
    # Without branches, which would mostly be mispredicted. As a byte, NO_TILE sorts last.
    for slot in range(MAX_RACK):
        held = as_byte(rack[slot])
        rack[slot] = min(held, as_byte(tile))
        tile = max(held, as_byte(tile))


@compiled_inline
def remove_tile(rack: Array, slot: int) -> int:
    """Take out the tile in `slot`, close the gap, and return that tile."""
    tile = rack[slot]
    for index in range(MAX_RACK - 1):
        rack[index] = rack[index + (index >= slot)]
    rack[MAX_RACK - 1] = NO_TILE
    return tile
