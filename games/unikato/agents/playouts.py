"""Playing Unikato on from an observation, with the unseen tiles dealt at random."""

from typing import NamedTuple

from ....rules.chance import draw
from ....rules.common import NOBODY
from ....rules.compiler import Array, as_int, compiled
from ..analysis.planner import UNLIMITED
from ..analysis.rivals import lead_of
from ..rules import packed
from ..rules.observation import AT
from .scripted import HOARDER, choose

# Proving that a dense rack cannot go out takes up to 10 ms, at every turn of a playout anew.
# This limit overlooks a few ways out in playouts; the searcher's own move has none.
PLANNING_TRIES = 1000
_MOST_ROUNDS = 3  # so that a playout of a long match is as short as one of `unikato-match`


class Playouts(NamedTuple):
    """Each of `actions` on each of some deals. Playouts are numbered deal by deal."""

    observation: Array
    lookup: Array
    key: int  # decides the deals
    actions: Array
    returns: Array  # deals x actions, for the results
    states: Array  # room for one state


@compiled
def deal_and_play(job: Playouts, deal: int, column: int) -> int:
    """Set `job.states[0]` to the position after one action on one deal. Return who played it."""
    state = job.states[0]
    packed.restore(state, job.lookup, job.observation, draw(job.key, deal))
    seat = as_int(state.to_move)
    packed.apply_action(state, job.lookup, job.actions[column])
    return seat


@compiled
def hoarder_playouts(job: Playouts, first: int, last: int, is_hasty: bool) -> None:
    """Let hoarders play the playouts from `first` to before `last` to their end.

    Where that is too far off, the lead in penalties counts. Hasty playouts never take long: they
    stop with the round, and their players plan within a limit.
    """
    tries = PLANNING_TRIES if is_hasty else UNLIMITED
    horizon = job.observation[AT.round] + (1 if is_hasty else _MOST_ROUNDS)
    state = job.states[0]
    for number in range(first, last):
        deal, column = divmod(number, len(job.actions))
        seat = deal_and_play(job, deal, column)
        while state.to_move != NOBODY and state.round < horizon:
            action = choose(state, job.lookup, as_int(HOARDER), job.key, tries)
            packed.apply_action(state, job.lookup, action)
        if state.to_move == NOBODY:
            job.returns[deal, column] = state.rewards[seat]
        else:
            job.returns[deal, column] = lead_of(state, seat).penalties
