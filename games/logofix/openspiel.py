"""LogoFix's chance nodes: one for each stone of a deal. An outcome is a row of the catalogue."""

import numpy as np

from ...encoding import Position
from .game import LogoFix
from .rules.facts import GRID

GAMES = {"logofix": (3, 6), "logofix-duel": (2, 2)}
PARAMETERS = {"rounds": int, "facts": str, "catalogue": str, "scale": str}


def objection(game: LogoFix) -> str | None:
    """Return why OpenSpiel cannot play `game`, or None if it can.

    The rules begin a deal anew if it runs out of stones, which chance nodes cannot do.
    """
    # At worst, the first 24 stones of a deal are those that bar the most others.
    most_barred = np.sort(game.catalogue.inseparable.sum(axis=1))[1 - GRID :].sum()
    needed = 2 * GRID + most_barred
    if len(game.catalogue.stones) < needed:
        return (
            f"to be sure of {GRID} new, separable stones at each deal, this catalogue would need "
            f"{needed} stones or fewer inseparable pairs (see `logikato catalogue check`)"
        )
    return None


def limits(game: LogoFix) -> tuple[int, int, int]:
    """Return how many outcomes a chance node has, and the most moves and draws of a game."""
    deals = game.rounds * (2 if game.config.variant == "duel" else 1)
    return len(game.catalogue.stones), deals * GRID, deals * GRID


def draws_taken(before: np.void | None, after: np.void) -> int:
    """Return how many stones were dealt between two states. At the start, `before` is None."""
    return GRID if before is None or before["deal"] != after["deal"] else 0


def outcomes(
    game: LogoFix, before: np.void | None, needed: int, drawn: tuple[int, ...]
) -> list[int]:
    """L2: return the stones that may follow those `drawn` so far.

    None is of the deal `before`, and none is inseparable from one of this deal.
    """
    previous = [] if before is None else before["stones"][:GRID].tolist()
    separable = np.flatnonzero(game.catalogue.inseparable[list(drawn)].sum(axis=0) == 0)
    return sorted(set(separable.tolist()).difference(previous, drawn))


def play(position: Position, action: int | None, drawn: tuple[int, ...]) -> None:
    """Play `action`, which is None for the first deal, so that the stones `drawn` are dealt."""
    if action is not None:
        position.play(action)
    position.states["stones"][0, :GRID] = drawn


def outcome_text(game: LogoFix, outcome: int) -> str:
    """Return the id of the stone `outcome`."""
    return game.catalogue.stones[outcome]
