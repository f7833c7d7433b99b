"""The rules of Unikato. U1 to U13 are the rule numbers in docs/unikato.md.

The move functions trust their caller to have asked the matching `can_` function.
"""

from ....rules.chance import DEAL, below, stream
from ....rules.common import (
    NOBODY,
    all_but_mover,
    begin_game,
    declare_winners,
    fill,
    leaders,
    seat_after,
)
from ....rules.compiler import Array, Record, as_byte, as_int, compiled, compiled_inline
from .racks import insert_tile, remove_tile
from .state import (
    BONUS,
    CHAIN,
    IN_BAG,
    IN_POOL,
    KNOWN_ON_RACK,
    MAX_SEATS,
    ON_TABLE,
    OVER,
    REFILL,
    SECRET_ON_RACK,
    SWAP,
    TURN,
)
from .table import (
    NO_TILE,
    OFF_TABLE,
    RELATIVES,
    SIDE_X,
    SIDE_Y,
    TILES,
    put_on_table,
    sides_beside_last,
    sides_on_table,
)

FIRST_POOL = 3
IDLE_TURNS_PER_PLAYER = 5
POINTS_PER_ROUND = TILES - 1  # at most: the first tile is dealt to the table
TILE_REWARD = 1 / 20  # under U12


@compiled
def start(state: Record, lookup: Array, seed: int) -> None:
    """Begin a game with the options that `state` holds. Unikato has no use for `lookup`."""
    begin_game(state, seed)
    fill(state.penalties, 0)
    fill(state.points, 0)
    state.turns_left = state.turns
    _start_round(state)


@compiled
def _start_round(state: Record) -> None:
    key = stream(state.seed, DEAL, state.round)
    for tile in range(TILES):
        swap = below(key, tile, tile + 1)
        state.bag[tile] = state.bag[swap]
        state.bag[swap] = tile
    deal_from_bag(state)


@compiled
def clear_table(state: Record) -> None:
    """Take every tile off the table, the pool and the racks."""
    fill(state.where, IN_BAG)
    fill(state.x, 0)
    fill(state.y, 0)
    fill(state.openings, 0)
    fill(state.cell, OFF_TABLE)
    for seat in range(MAX_SEATS):
        fill(state.rack[seat], NO_TILE)
        state.rack_count[seat] = state.laid_at[seat] = 0
    state.pool_count = state.table_count = 0


@compiled
def deal_from_bag(state: Record) -> None:
    """U2, from a bag that holds all tiles: the table's tile, the pool, then rack by rack."""
    clear_table(state)
    state.bag_count = TILES
    lay(state, _from_bag(state), 0, 0)
    for _ in range(FIRST_POOL):
        add_to_pool(state, _from_bag(state))
    for seat in range(state.players):
        _fill_rack(state, seat)
    state.last = NO_TILE
    state.idle = 0
    _begin_turn(state, (state.starter + state.round) % state.players)  # U11


# What the seat to move may do.


@compiled_inline
def open_sides(state: Record, tile: int, relative: int) -> int:
    """U4, U5: on which sides of that relative `tile` may be laid now."""
    if state.phase == CHAIN:
        return sides_beside_last(state, tile, relative)
    return sides_on_table(state, tile, relative)


@compiled_inline
def may_lay(state: Record) -> bool:
    """Whether the phase allows laying a tile."""
    return state.phase in (TURN, CHAIN, BONUS)


@compiled
def fits_somewhere(state: Record, tile: int) -> bool:
    """Whether `tile` has a cell in this phase."""
    sides = 0
    for relative in range(8):
        sides |= open_sides(state, tile, relative)
    return sides != 0


@compiled_inline
def can_give(state: Record) -> bool:
    """U7: a take or a draw must be able to follow."""
    return state.phase in (TURN, BONUS) and state.bag_count + state.pool_count > 0


@compiled_inline
def stalled(state: Record) -> bool:
    """U10: whether too many turns in a row were idle."""
    return state.idle >= IDLE_TURNS_PER_PLAYER * state.players


@compiled_inline
def pool_closed(state: Record) -> bool:
    """U10."""
    return stalled(state) and state.bag_count > 0


@compiled_inline
def can_take(state: Record) -> bool:
    """Whether pool tiles other than `state.given` may be taken."""
    return state.phase in (SWAP, REFILL) and not pool_closed(state)


@compiled_inline
def can_draw(state: Record) -> bool:
    """U7, U8."""
    return state.phase in (SWAP, REFILL) and state.bag_count > 0


@compiled_inline
def can_end(state: Record) -> bool:
    """U5, U6, and U3's pass."""
    if state.phase != TURN:
        return state.phase in (CHAIN, BONUS)
    if can_give(state):
        return False
    for slot in range(state.rack_count[state.to_move]):
        if fits_somewhere(state, state.rack[state.to_move, slot]):
            return False
    return True


# The moves.


@compiled_inline
def place(state: Record, slot: int, relative: int, side: int) -> None:
    """Lay a rack tile on that side of one of its relatives."""
    seat = state.to_move
    tile = _from_rack(state, slot)
    anchor = RELATIVES[tile, relative]
    touching = lay(state, tile, state.x[anchor] + SIDE_X[side], state.y[anchor] + SIDE_Y[side])
    state.last = tile
    state.laid_at[seat] = state.table_count
    state.active = True
    state.phase = CHAIN
    if touching >= 2 and not state.in_bonus:  # U6
        state.bonus_earned = True
    if state.for_points:  # U12
        state.points[seat] += 1
    if state.rack_count[seat] == 0:
        _go_out(state)
    if state.for_points:
        _pay_for_tile(state, seat)


@compiled_inline
def give(state: Record, slot: int) -> None:
    """U7: begin a swap with the tile in `slot`."""
    state.given = _from_rack(state, slot)
    add_to_pool(state, state.given)
    state.phase = SWAP


@compiled_inline
def take(state: Record, tile: int) -> None:
    """U7, U8: take `tile` from the pool."""
    state.pool_count -= 1
    add_to_rack(state, state.to_move, tile, KNOWN_ON_RACK)
    _after_receiving(state)


@compiled_inline
def draw(state: Record) -> None:
    """U7, U8: draw a tile from the bag."""
    add_to_rack(state, state.to_move, _from_bag(state), SECRET_ON_RACK)
    _after_receiving(state)


@compiled_inline
def end(state: Record) -> None:
    """End a chain, decline the bonus, or pass."""
    if state.bonus_earned:  # U6
        state.bonus_earned = False
        state.in_bonus = True
        state.phase = BONUS
    else:
        _refill(state)


@compiled
def forfeit(state: Record, lookup: Array) -> None:
    """The seat to move loses, and the others share the win."""
    seat = as_int(state.to_move)
    fill(state.rewards, 0)
    _end_game(state, all_but_mover(state))
    if state.for_points and state.players > 1:
        # The worst that could still have happened: the others lay every remaining tile.
        later_rounds = state.rounds - state.round - 1
        not_laid = TILES - state.table_count + POINTS_PER_ROUND * later_rounds
        _transfer(state, seat, -TILE_REWARD * not_laid)


# Rewards under `goal: points`. They add to those of the game's end.


@compiled
def _pay_for_tile(state: Record, seat: int) -> None:
    if state.players == 1:  # U13
        state.rewards[seat] += 1
    else:
        _transfer(state, seat, TILE_REWARD)


@compiled
def _transfer(state: Record, receiver: int, amount: float) -> None:
    """Pay `amount` to one seat, which the others lose in equal shares."""
    for seat in range(state.players):
        state.rewards[seat] += amount if seat == receiver else -amount / (state.players - 1)


# How turns, rounds and matches end.


@compiled
def _go_out(state: Record) -> None:
    """The seat to move has laid the last tile of its rack."""
    if state.for_points and state.bag_count > 0:  # U12
        state.bonus_earned = False
        _refill(state)
    else:  # U9
        _end_round(state, 1 << state.to_move)


@compiled_inline
def _after_receiving(state: Record) -> None:
    if state.phase == SWAP:
        _refill(state)
    else:
        _end_turn(state)


@compiled
def _refill(state: Record) -> None:
    """U8."""
    if not state.refill_one:
        _fill_rack(state, state.to_move)
    elif state.rack_count[state.to_move] < state.rack_size:
        in_reach = state.bag_count + state.pool_count - (state.given != NO_TILE)
        if in_reach > 0:
            state.phase = REFILL
            return
    _end_turn(state)


@compiled
def _end_turn(state: Record) -> None:
    state.idle = 0 if state.active else state.idle + 1
    if state.players == 1:  # U13
        state.turns_left -= 1
    if state.players == 1 and state.turns_left == 0:
        _end_game(state, 0)
    elif stalled(state) and state.bag_count == 0:  # U10
        _end_round(state, _blocked_winners(state))
    else:
        _begin_turn(state, seat_after(state, state.to_move, 1))


@compiled_inline
def _begin_turn(state: Record, seat: int) -> None:
    state.to_move = seat
    state.phase = TURN
    state.given = NO_TILE
    state.bonus_earned = state.in_bonus = state.active = False


@compiled
def _blocked_winners(state: Record) -> int:
    """U10: the fewest tiles, then the latest tile laid."""
    tied = leaders(state, state.rack_count, -1)
    winners = tied
    latest = 0
    for seat in range(state.players):
        if tied >> seat & 1 and state.laid_at[seat] > latest:
            winners = 1 << seat
            latest = state.laid_at[seat]
    return winners


@compiled
def _end_round(state: Record, round_winners: int) -> None:
    """U11, U12. `round_winners` count only in a single round that is played for going out."""
    if not state.for_points:
        for seat in range(state.players):
            state.penalties[seat] += state.rack_count[seat]
    if state.round + 1 < state.rounds:
        state.round += 1
        _start_round(state)
    elif state.for_points:
        _end_game(state, leaders(state, state.points, 1))
    elif state.rounds > 1:
        _end_game(state, leaders(state, state.penalties, -1))
    else:
        _end_game(state, round_winners)


@compiled
def _end_game(state: Record, winners: int) -> None:
    state.phase = OVER
    if state.players == 1:  # U13: there is nobody to beat
        state.to_move = NOBODY
    else:
        declare_winners(state, winners)


# Moving tiles about.


@compiled_inline
def lay(state: Record, tile: int, x: int, y: int) -> int:
    """Put `tile` on the table, and return how many tiles it touches."""
    state.where[tile] = ON_TABLE
    state.table_count += 1
    return put_on_table(state, as_int(tile), as_int(x), as_int(y))


@compiled_inline
def add_to_pool(state: Record, tile: int) -> None:
    """Put `tile` into the pool."""
    state.where[tile] = IN_POOL
    state.pool_count += 1


@compiled_inline
def add_to_rack(state: Record, seat: int, tile: int, visibility: int) -> None:
    """Put `tile` on the rack of `seat`. `visibility` is KNOWN_ON_RACK or SECRET_ON_RACK."""
    state.where[tile] = visibility + seat
    insert_tile(state.rack[as_byte(seat)], tile)
    state.rack_count[seat] += 1


@compiled_inline
def _from_rack(state: Record, slot: int) -> int:
    state.rack_count[state.to_move] -= 1
    return remove_tile(state.rack[state.to_move], slot)


@compiled_inline
def _from_bag(state: Record) -> int:
    state.active = True
    state.bag_count -= 1
    return state.bag[state.bag_count]


@compiled_inline
def _fill_rack(state: Record, seat: int) -> None:
    for _ in range(min(state.rack_size - state.rack_count[seat], state.bag_count)):
        add_to_rack(state, seat, _from_bag(state), SECRET_ON_RACK)
