"""Unikato's chance nodes: one for each tile that leaves the bag. An outcome is a tile."""

import numpy as np

from ...encoding import Game, Position
from .display.tiles import tile_name
from .game import Unikato
from .rules import turns
from .rules.table import TILES

GAMES = {"unikato": (2, 4)}
PARAMETERS = {"rack_size": int, "refill": str, "rounds": int}

_OTHER_MOVES_PER_TURN = 5  # end, give, take and a refill; or end twice and a refill


def objection(game: Game) -> str | None:
    """Return None: OpenSpiel can play every variant that its parameters allow."""
    return None


def limits(game: Unikato) -> tuple[int, int, int]:
    """Return how many outcomes there are, and the most moves and draws of a game."""
    rounds = game.config.rounds
    # Each tile is drawn once and laid once, and U10 limits the idle turns in between.
    most_turns = (2 * TILES + 1) * (game.idle_limit + 1)
    return TILES, rounds * (TILES + _OTHER_MOVES_PER_TURN * most_turns), rounds * TILES


def draws_taken(before: np.void | None, after: np.void) -> int:
    """Return how many tiles a move drew. `before` is None for the start of the game."""
    if before is None or before["round"] != after["round"]:
        return TILES - int(after["bag_count"])
    return int(before["bag_count"]) - int(after["bag_count"])


def outcomes(game: Game, before: np.void | None, needed: int, drawn: tuple[int, ...]) -> list[int]:
    """Return the tiles that can come next, for a move that draws `needed` and has `drawn`."""
    # A move draws at most a rackful, so anything more is a deal.
    if before is None or needed > before["rack_size"]:
        return sorted(set(range(TILES)).difference(drawn))
    return sorted(set(before["bag"][: before["bag_count"]].tolist()).difference(drawn))


def play(position: Position, action: int | None, drawn: tuple[int, ...]) -> None:
    """Play `action`, or None for the first deal, so that these tiles come out of the bag."""
    state = position.states[0]
    if action is not None and len(drawn) <= state["rack_size"]:
        _arrange(state, state["bag"][: state["bag_count"]].tolist(), drawn)
        position.play(action)
        return
    if action is not None:
        position.play(action)
    _arrange(state, list(range(TILES)), drawn)
    turns.deal_from_bag(state)


def _arrange(state: np.void, bag: list[int], drawn: tuple[int, ...]) -> None:
    state["bag"][: len(bag)] = [tile for tile in bag if tile not in drawn] + [*reversed(drawn)]


def outcome_text(game: Game, outcome: int) -> str:
    """Return the tile's name."""
    return tile_name(outcome)
