"""One round of liar's dice, without wild faces.

Everyone rolls in secret. In turn each seat bids that so many of all dice show some face, or calls
the latest bid a lie. A bid must claim more dice than the one before, or as many of a higher face.
After a call the caller loses if the bid holds, else the bidder; the others share the win.
"""

import numpy as np
from logikato.encoding.layout import COMMON_SLICES, Layout, Slice, observe_common, restore_common
from logikato.rules import common
from logikato.rules.chance import DEAL, GUESS, below, stream
from logikato.rules.compiler import Array, Record, compiled

FACES = 6
MAX_DICE = 5
BID, OVER = range(2)

STATE = np.dtype(
    [
        *common.COMMON_FIELDS,
        ("dice", np.int8),  # per seat
        ("latest", np.int16),  # the latest bid, or -1
        ("hands", np.int8, (common.MAX_PLAYERS, FACES)),  # how many dice show each face
        ("made", np.int8, common.MAX_PLAYERS * MAX_DICE * FACES),  # a flag per bid
    ],
    align=True,
)
SLICES = (*COMMON_SLICES, Slice("hand", FACES, 0, MAX_DICE, "per face: own dice that show it"))
# Where the slices start. The bids come last, since their number depends on the config.
HAND = Layout(SLICES)["hand"].start
BIDS = Layout(SLICES).size


@compiled
def call_action(state: Record) -> int:
    """Return the action "call". Those below it are the bids: 6 * (count - 1) + (face - 1)."""
    return state.players * state.dice * FACES


@compiled
def roll(state: Record, key: int) -> None:
    """Roll all seats' dice. Each die is a draw of its own from the random `key`."""
    for seat in range(state.players):
        common.fill(state.hands[seat], 0)
        for die in range(state.dice):
            state.hands[seat, below(key, seat * MAX_DICE + die, FACES)] += 1


@compiled
def start(state: Record, lookup: Array, seed: int) -> None:
    """Deal a new game. States are reused, so this sets every field that is not an option."""
    common.begin_game(state, seed)
    roll(state, stream(seed, DEAL, 0))
    common.fill(state.made, 0)
    state.phase = BID
    state.to_move = state.starter
    state.latest = -1


@compiled
def write_mask(state: Record, lookup: Array, mask: Array) -> None:
    """Allow each higher bid, and a call once there is a bid."""
    for action in range(len(mask)):
        mask[action] = state.phase == BID and action > state.latest
    mask[call_action(state)] &= state.latest >= 0


@compiled
def apply_action(state: Record, lookup: Array, action: int) -> None:
    """Play the legal `action`."""
    common.begin_move(state)
    if action < call_action(state):
        state.made[action] = 1
        state.latest = action
        state.to_move = common.seat_after(state, state.to_move, 1)
        return
    showing = 0
    for seat in range(state.players):
        showing += state.hands[seat, state.latest % FACES]
    if showing < state.latest // FACES + 1:  # It was a lie, so the bidder loses.
        state.to_move = common.seat_after(state, state.to_move, -1)
    forfeit(state, lookup)


@compiled
def forfeit(state: Record, lookup: Array) -> None:
    """End the game with a loss for the seat to move."""
    state.phase = OVER
    common.declare_winners(state, common.all_but_mover(state))


@compiled
def observe(state: Record, lookup: Array, seat: int, out: Array) -> None:
    """Write to `out` what `seat` knows: its own dice and all bids."""
    observe_common(state, seat, out)
    for face in range(FACES):
        out[HAND + face] = state.hands[seat, face]
    for bid in range(call_action(state)):
        out[BIDS + bid] = state.made[bid]


@compiled
def restore(state: Record, lookup: Array, observation: Array, seed: int) -> bool:
    """Make a state that gives `observation`, with the others' dice rolled anew from `seed`.

    Returns False if there is no such state.
    """
    seat = restore_common(state, observation, seed)
    roll(state, stream(seed, GUESS, 0))
    dice = 0
    for face in range(FACES):
        state.hands[seat, face] = observation[HAND + face]
        dice += observation[HAND + face]
    state.latest = -1
    for bid in range(call_action(state)):
        state.made[bid] = observation[BIDS + bid]
        if state.made[bid]:
            state.latest = bid
    return dice == state.dice and state.phase <= OVER
