"""An asker's expected noes at each hiding place, from the probabilities of all its questions."""

from typing import NamedTuple

import numpy as np

from ....agents import Team
from ....engine import Engine
from ..game import LogoFix
from ..rules.facts import GRID
from ..rules.packed import FIRST_NAME, FIRST_QUESTION
from ..solvers.splits import PLACES, members, splits_on
from .trials import with_chip_hidden

MOST_POSITIONS = 5_000  # of one deal, for an exact result
_AT_ONCE = 256


class TreeTooLargeError(Exception):
    """An asker may reach more than `MOST_POSITIONS` on a deal."""


class _Branches(NamedTuple):
    """Positions that are still to be shown to the asker, each as a move from an earlier one."""

    deals: np.ndarray
    chances: np.ndarray  # that it asks so, given the answers
    parents: np.ndarray  # rows of the earlier states
    actions: np.ndarray
    stones: np.ndarray  # those that the answer leaves


def expected_noes(
    game: LogoFix, team: Team, states: np.ndarray, trees: int | None = None, seed: int = 0
) -> np.ndarray:
    """Return the expected noes of `team` for each of the fresh deals `states` and each place.

    The result is exact if the team plays as it states, but `TreeTooLargeError` may be raised.
    With `trees` it is an unbiased estimate instead: of the branches that are less likely than
    1 / `trees`, only a sample is followed, which `seed` decides.
    """
    splits = splits_on(game.catalogue, states["stones"][:, :GRID])
    yes_sets = np.zeros((len(states), game.num_actions), np.int64)
    yes_sets[:, FIRST_NAME:FIRST_QUESTION] = 1 << PLACES
    yes_sets[:, FIRST_QUESTION : FIRST_QUESTION + splits.shape[1]] = splits
    noes = np.zeros((len(states), GRID))
    positions = np.ones(len(states), np.int64)
    engine = Engine(game, max(len(states), _AT_ONCE), 0)
    random = np.random.default_rng(seed)
    waiting: list[tuple[np.ndarray, _Branches]] = []

    def branch_out(deals: np.ndarray, chances: np.ndarray) -> None:
        """Count the next noes of the positions in the engine's first rows, and queue the rest."""
        earlier = engine.states[: len(deals)].copy()
        shown = {key: rows[: len(deals)] for key, rows in engine.packed_observations().items()}
        move_chances = team.probabilities(shown) * chances[:, None]
        if trees:
            move_chances = _systematic_sample(move_chances, trees, random)
        parents, actions = move_chances.nonzero()
        deals = deals[parents]
        chances = move_chances[parents, actions]
        yes = earlier["remaining"][parents] & yes_sets[deals, actions]
        no = earlier["remaining"][parents] & ~yes
        np.add.at(noes, deals, chances[:, None] * members(no))

        sides = np.append(yes, no)
        unfinished = np.flatnonzero(sides & (sides - 1))  # These have more than one stone.
        moves = unfinished % len(deals)
        np.add.at(positions, deals[moves], 1)
        if not trees and positions.max() > MOST_POSITIONS:
            raise TreeTooLargeError
        columns = deals[moves], chances[moves], parents[moves], actions[moves], sides[unfinished]
        for first in range(0, len(moves), _AT_ONCE):
            batch = _Branches(*(column[first : first + _AT_ONCE] for column in columns))
            waiting.append((earlier, batch))

    roots = np.arange(len(states))
    engine.set_up(roots, with_chip_hidden(game, states))
    branch_out(roots, np.ones(len(states)))
    while waiting:
        earlier, branches = waiting.pop()
        rows = np.arange(len(branches.deals))
        before = earlier.take(branches.parents)
        before["hidden"] = members(branches.stones).argmax(axis=1)  # so that the answer fits
        engine.set_up(rows, before)
        engine.step(branches.actions, rows)
        branch_out(branches.deals, branches.chances)
    return noes


def _systematic_sample(chances: np.ndarray, trees: int, random: np.random.Generator) -> np.ndarray:
    """Round each chance below 1 / `trees` up to that or down to 0, and keep its expectation."""
    passed = np.minimum(chances * trees, 1).cumsum(axis=1) + random.random((len(chances), 1))
    is_kept = np.diff(np.floor(passed), prepend=0) > 0
    return np.maximum(chances, 1 / trees) * is_kept
