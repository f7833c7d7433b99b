"""The features of how near a rack is to going out, and of the tiles that would bring it nearer."""

import numpy as np

from ....encoding.feature_names import columns
from ....rules.common import fill
from ....rules.compiler import Array, Record, as_int, compiled
from ....rules.machine import copy_entries, count_bits, scratch
from ..rules import packed as core
from ..rules import turns
from ..rules.table import TILES
from . import chains as graph
from . import names, routes, sets
from .chains import SLOTS, Rack
from .outs import find_outs
from .routes import RING_WORDS, STEP_CELLS, Survey
from .sets import Tiles

PROSPECTS = names("""
    gaps gaps_0 gaps_1 gaps_2 gap_loss unseen_fillers filler_wait pool_fillers pool_filler routes
    near_routes unseen_outs out_wait pool_out pool_outs complete
""")
_AT, _SIZE = columns(PROSPECTS), len(PROSPECTS)
_RACKS = SLOTS + 1  # without each slot, and whole
_RACK_WORDS = 2 * _RACKS
_MOST_GAPS_WITH_OUTS = 2


@compiled
def _describe_routes(
    out: Array, gaps: int, found: Survey, slot: int, unseen: Tiles, pool: Tiles
) -> None:
    best, near, fillers = found.best[slot], found.near[slot], sets.get(found.fillers, slot)
    hoped, offered = sets.size(sets.both(fillers, unseen)), sets.size(sets.both(fillers, pool))
    gaps += best == 0
    out[_AT.gaps], out[_AT.gap_loss] = gaps / 2 - 1, best == 0
    out[_AT.gaps_0], out[_AT.gaps_1], out[_AT.gaps_2] = gaps == 0, gaps == 1, gaps == 2
    out[_AT.unseen_fillers], out[_AT.filler_wait] = hoped / 16, 4 / (2 + hoped) * (gaps > 0)
    out[_AT.pool_fillers], out[_AT.pool_filler] = min(offered / 2, 2), offered > 0
    out[_AT.routes] = np.log2(np.float32(1 + best)) / 3
    out[_AT.near_routes] = np.log2(np.float32(1 + near)) / 5


@compiled
def _describe_outs(out: Array, outs: Tiles, unseen: Tiles, pool: Tiles) -> None:
    hoped, offered = sets.size(sets.both(outs, unseen)), sets.size(sets.both(outs, pool))
    out[_AT.unseen_outs], out[_AT.out_wait] = min(hoped / 8, 3), hoped / (4 + hoped)
    out[_AT.pool_out], out[_AT.pool_outs] = offered > 0, min(offered / 2, 2)


@compiled
def describe(
    state: Record, mask: Array, rack: Rack, by_slot: Array, by_tile: Array, stride: int
) -> None:
    """Write a row per slot, for the rack without it, then one for the whole rack; and a row per
    tile that may be taken, for the rack with it. Rows are `stride` apart."""
    tiles, relatives = rack.tiles, rack.relatives
    unseen, pool = sets.unseen_tiles(state), sets.pool_tiles(state)
    count, receiving = as_int(state.rack_count[state.to_move]), not turns.may_lay(state)
    # The length to reach is a full rack while the bag refills it, however little the bag holds.
    refilled = state.bag_count > 0 and not state.refill_one
    length = as_int(state.rack_size) if refilled else count + receiving
    rings, steps = scratch(RING_WORDS, np.int64), scratch(STEP_CELLS, np.uint8)
    fillers, outs = scratch(_RACK_WORDS, np.int64), scratch(_RACK_WORDS, np.int64)
    found = Survey(scratch(_RACKS, np.int64), scratch(_RACKS, np.int64), fillers)
    routes.measure_table(state, rings)
    free, fits = sets.either(unseen, pool), sets.get(rings, 1)
    fill(steps, 0)
    for slot in range(count):
        routes.measure_slot(tiles, slot, rings, free, steps)
    gaps = length - routes.survey(tiles, count, length, rings, steps, found)
    find_outs(tiles, relatives, count, length, fits, free, outs)
    for slot in range(count if receiving else 0, count + 1):
        row = by_slot[slot * stride :]
        _describe_routes(row, gaps, found, slot, unseen, pool)
        _describe_outs(row, sets.get(outs, slot), unseen, pool)

    filling, completing, more = sets.get(fillers, count), sets.get(outs, count), count + 1
    for tile in range(TILES if receiving else 0):
        if not mask[core.take_action(state, tile)]:
            continue
        row, rest = by_tile[tile * stride :], sets.without(pool, tile)
        if sets.holds(completing, tile):
            fill(row[:_SIZE], 0)
            row[_AT.complete], row[_AT.gaps] = 1, -1
            continue
        # Only a tile that fills a gap or joins two others changes enough to be worth a new look.
        copy_entries(row, by_slot[count * stride :], _SIZE)
        joins = (
            count_bits(graph.add_guest(tiles, relatives, count, tile)) + sets.holds(fits, tile) >= 2
        )
        fills = sets.holds(filling, tile)
        if fills:
            routes.measure_slot(tiles, count, rings, free, steps)
            left = length - routes.survey(tiles, more, length, rings, steps, found)
            _describe_routes(row, left, found, more, unseen, rest)
        if (fills or joins) and gaps - fills <= _MOST_GAPS_WITH_OUTS:
            find_outs(tiles, relatives, more, length, fits, sets.without(free, tile), outs)
            _describe_outs(row, sets.get(outs, more), unseen, rest)
    graph.remove_guest(relatives, count)
