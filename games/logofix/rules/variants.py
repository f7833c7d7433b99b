"""How a LogoFix game of any variant starts, and how it is given up."""

from ....rules.common import NOBODY, all_but_mover, begin_game, declare_winners, fill
from ....rules.compiler import Array, Record, compiled
from ....rules.machine import count_bits
from . import asking, matching
from .state import INTRO, NONE, OVER, SOLO, is_matching_game


@compiled
def start(state: Record, facts: Array, seed: int) -> None:
    """Begin a game from `seed`, with the options that `state` holds."""
    begin_game(state, seed)
    state.deal = state.at_stake = state.spared = state.ballots = 0
    state.hider = state.asker = state.finder = NOBODY
    state.hidden = state.shown = state.question = state.answer = state.found = NONE
    fill(state.chips, 0)
    fill(state.red_chips, 0)
    fill(state.points, 0)
    fill(state.compared, NONE)
    fill(state.picks, NONE)
    fill(state.first_picks, NONE)
    fill(state.keeper, NOBODY)
    if is_matching_game(state):
        matching.deal(state, facts)
    else:
        asking.deal(state, facts)


@compiled
def forfeit(state: Record, facts: Array) -> None:
    """End the game with the worst outcome that is still possible for the seat to move."""
    fill(state.rewards, 0)
    if state.variant == INTRO:
        matching.end_introduction(state)
    elif state.variant == SOLO:
        noes = count_bits(state.remaining) - 1
        state.red_chips[0] += noes
        state.rewards[0] = -noes
    else:
        declare_winners(state, all_but_mover(state))
    state.phase = OVER
    state.to_move = NOBODY
