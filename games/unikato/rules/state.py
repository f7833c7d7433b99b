"""The record that holds one game of Unikato, and the codes in its fields."""

import numpy as np

from ....rules.common import COMMON_FIELDS
from .racks import MAX_RACK
from .table import CELL_SLOTS, TILES

MAX_SEATS = 4

PHASES = ("turn", "chain", "bonus", "swap", "refill", "over")
TURN, CHAIN, BONUS, SWAP, REFILL, OVER = range(len(PHASES))
RECEIVING_PHASES = ("swap", "refill")  # in which a tile is taken or drawn

# Where a tile is. For a tile on a rack, the seat is added to the code.
IN_BAG = 0
ON_TABLE = 1
IN_POOL = 2
KNOWN_ON_RACK = 4  # it came from the pool, so every seat knows where it is
SECRET_ON_RACK = 8

STATE = np.dtype(
    [
        *COMMON_FIELDS,
        ("rack_size", np.int8),
        ("refill_one", np.bool_),
        ("for_points", np.bool_),  # the option `goal: points`
        ("turns", np.int8),  # the length of a solo game; 0 with rivals
        ("turns_left", np.int8),
        ("bag_count", np.int8),
        ("pool_count", np.int8),
        ("table_count", np.int8),
        ("last", np.int8),  # the tile laid most recently
        ("given", np.int8),  # the tile given to the pool in this turn
        ("bonus_earned", np.bool_),
        ("in_bonus", np.bool_),
        ("active", np.bool_),  # a tile was laid or left the bag in this turn
        ("idle", np.int8),  # idle turns in a row
        ("penalties", np.int16, MAX_SEATS),
        ("points", np.int16, MAX_SEATS),
        ("laid_at", np.int8, MAX_SEATS),  # the table's size after each seat's latest tile
        ("rack_count", np.int8, MAX_SEATS),
        ("rack", np.int8, (MAX_SEATS, MAX_RACK)),  # sorted, then NO_TILE
        ("chain_openings", np.uint32),  # `openings` for all four sides of the latest tile
        ("where", np.int8, CELL_SLOTS),
        ("x", np.int8, TILES),
        ("y", np.int8, TILES),
        ("openings", np.uint32, TILES + 1),  # what fits beside each tile: see table.py
        ("cell", np.int16, CELL_SLOTS),
        ("bag", np.int8, TILES),  # drawn from the end
    ],
    align=True,
)
