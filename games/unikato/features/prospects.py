"""The features of how near a rack is to going out, and of the tiles that would bring it nearer.

`analysis/routes.py` explains gaps and fillers, and `analysis/outs.py` outs.
"""

import numpy as np

from ....encoding.feature_names import columns
from ....rules.common import fill
from ....rules.compiler import Array, Record, as_int, compiled
from ....rules.machine import copy_entries, count_bits, scratch
from ..analysis import routes, sets
from ..analysis.chains import SLOTS, Rack, relatives_among
from ..analysis.outs import find_outs
from ..analysis.routes import RACK_WORDS, RING_WORDS, Survey
from ..analysis.sets import Tiles
from ..rules import packed, turns
from ..rules.table import TILES
from . import names

PROSPECTS = names("""
    gaps gaps_0 gaps_1 gaps_2 gap_loss unseen_fillers filler_wait pool_fillers pool_filler routes
    near_routes unseen_outs out_wait pool_out pool_outs complete
""")
MOST_GAPS_WITH_OUTS = 2
_AT = columns(PROSPECTS)
_SIZE = len(PROSPECTS)


@compiled
def describe(
    state: Record, mask: Array, rack: Rack, by_slot: Array, by_tile: Array, stride: int
) -> None:
    """Write the features to rows that are `stride` apart.

    `by_slot` has a row for the rack without each slot, and then one for the whole rack. `by_tile`
    has a row for the rack with each tile that may be taken.
    """
    count = len(rack.tiles)
    is_receiving = not turns.may_lay(state)
    length = routes.route_length(state, count, is_receiving)
    unseen = sets.unseen_tiles(state, as_int(state.to_move))
    pool = sets.pool_tiles(state)
    free = sets.either(unseen, pool)
    rings = scratch(RING_WORDS, np.int64)
    routes.measure_table(state, rings)
    fitting = sets.get(rings, 1)
    survey = routes.survey(rack.tiles, length, rings, free)
    outs = scratch(RACK_WORDS, np.int64)
    find_outs(rack.tiles, length, fitting, free, outs)
    for slot in range(count if is_receiving else 0, count + 1):
        _describe_routes(by_slot[slot * stride :], survey, slot, unseen, pool)
        _describe_outs(by_slot[slot * stride :], sets.get(outs, slot), unseen, pool)
    if not is_receiving:
        return

    completing = sets.get(outs, count)
    larger = scratch(SLOTS, np.int8)[: count + 1]
    copy_entries(larger, rack.tiles, count)
    for tile in range(TILES):
        if not mask[packed.take_action(state, tile)]:
            continue
        row = by_tile[tile * stride :]
        if sets.holds(completing, tile):
            fill(row[:_SIZE], 0)
            row[_AT.complete] = 1
            row[_AT.gaps] = -1
            continue
        # Only a tile that fills a gap or joins two others changes enough to be worth a new look.
        copy_entries(row, by_slot[count * stride :], _SIZE)
        fills = sets.holds(sets.get(survey.fillers, count), tile)
        joins = count_bits(relatives_among(rack.tiles, tile)) + sets.holds(fitting, tile) >= 2
        larger[count] = tile
        pool_after = sets.minus(pool, sets.only(tile))
        if fills:
            survey_after = routes.survey(larger, length, rings, free)
            _describe_routes(row, survey_after, count + 1, unseen, pool_after)
        if (fills or joins) and survey.gaps - fills <= MOST_GAPS_WITH_OUTS:
            find_outs(larger, length, fitting, sets.either(unseen, pool_after), outs)
            _describe_outs(row, sets.get(outs, count + 1), unseen, pool_after)


@compiled
def _describe_routes(out: Array, survey: Survey, slot: int, unseen: Tiles, pool: Tiles) -> None:
    """For the rack without `slot`. It has one more gap if every best route needs that tile."""
    is_needed = survey.best[slot] == 0
    gaps = survey.gaps + is_needed
    unseen_fillers = sets.count_common(sets.get(survey.fillers, slot), unseen)
    pool_fillers = sets.count_common(sets.get(survey.fillers, slot), pool)
    out[_AT.gaps] = gaps / 2 - 1
    out[_AT.gap_loss] = is_needed
    out[_AT.gaps_0] = gaps == 0
    out[_AT.gaps_1] = gaps == 1
    out[_AT.gaps_2] = gaps == 2
    out[_AT.unseen_fillers] = unseen_fillers / 16
    out[_AT.filler_wait] = 4 / (2 + unseen_fillers) if gaps > 0 else 0
    out[_AT.pool_fillers] = min(pool_fillers / 2, 2)
    out[_AT.pool_filler] = pool_fillers > 0
    out[_AT.routes] = np.log2(np.float32(1 + survey.best[slot])) / 3
    out[_AT.near_routes] = np.log2(np.float32(1 + survey.near[slot])) / 5


@compiled
def _describe_outs(out: Array, outs: Tiles, unseen: Tiles, pool: Tiles) -> None:
    unseen_outs = sets.count_common(outs, unseen)
    pool_outs = sets.count_common(outs, pool)
    out[_AT.unseen_outs] = min(unseen_outs / 8, 3)
    out[_AT.out_wait] = unseen_outs / (4 + unseen_outs)
    out[_AT.pool_out] = pool_outs > 0
    out[_AT.pool_outs] = min(pool_outs / 2, 2)
