"""An asker's expected noes at each hiding place, from the probabilities of all its questions."""

from typing import NamedTuple

import numpy as np

from ....agents import Team
from ....engine import Engine
from ..game import LogoFix
from ..rules.facts import GRID
from ..rules.packed import FIRST_NAME, FIRST_QUESTION
from ..solvers.totals import splits_on

MOST_POSITIONS = 5_000  # of one deal, for an exact result
_AT_ONCE = 256
_PLACES = np.arange(GRID)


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
    """deals x places, for states in which nothing has been asked yet.

    With `trees` it is an unbiased estimate: questions that are less likely than 1 / `trees` are
    drawn by lot. Without, it is exact, or raises TreeTooLargeError.
    """
    yes_sets = np.zeros((len(states), game.num_actions), np.int64)
    yes_sets[:, FIRST_NAME : FIRST_NAME + GRID] = 1 << _PLACES
    for row, grid in zip(yes_sets, states["stones"][:, :GRID], strict=True):
        row[FIRST_QUESTION:][: len(game.catalogue.questions)] = splits_on(game, grid)
    noes, positions = np.zeros((len(states), GRID)), np.ones(len(states), np.int64)
    engine, random = Engine(game, max(len(states), _AT_ONCE), 0), np.random.default_rng(seed)
    waiting: list[tuple[np.ndarray, _Branches]] = []

    def branch_out(deals: np.ndarray, chances: np.ndarray) -> None:
        """From the positions in the engine's first rows."""
        own = slice(len(deals))
        seen = {"observation": engine.observations[own], "action_mask": engine.masks[own]}
        shares = team.probabilities(seen) * chances[:, None]
        if trees:
            passed = np.minimum(shares * trees, 1).cumsum(axis=1) + random.random((len(deals), 1))
            shares = np.maximum(shares, 1 / trees) * (np.diff(np.floor(passed), prepend=0) > 0)
        parents, actions = shares.nonzero()
        chances = shares[parents, actions]
        earlier, deals = engine.states[own].copy(), deals[parents]
        left, yes = earlier["remaining"][parents], yes_sets[deals, actions]
        np.add.at(noes, deals, chances[:, None] * _flags(left & ~yes))
        sides = np.append(left & yes, left & ~yes)
        going = np.flatnonzero(sides & sides - 1)
        asked = (each[going % len(deals)] for each in (deals, chances, parents, actions))
        columns = [*asked, sides[going]]
        np.add.at(positions, columns[0], 1)
        if not trees and positions.max() > MOST_POSITIONS:
            raise TreeTooLargeError
        for first in range(0, len(going), _AT_ONCE):
            waiting.append((earlier, _Branches(*(each[first:][:_AT_ONCE] for each in columns))))

    engine.set_up(engine.all_rows[: len(states)], states)
    branch_out(np.arange(len(states)), np.ones(len(states)))
    while waiting:
        earlier, branches = waiting.pop()
        before, rows = earlier.take(branches.parents), engine.all_rows[: len(branches.deals)]
        before["hidden"] = _flags(branches.stones).argmax(axis=1)
        engine.set_up(rows, before)
        engine.step(branches.actions, rows)
        branch_out(branches.deals, branches.chances)
    return noes


def _flags(sets: np.ndarray) -> np.ndarray:
    return sets[:, None] >> _PLACES & 1
