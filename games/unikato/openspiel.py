"""Unikato's chance nodes: one for each tile that leaves the bag. An outcome is a tile."""

from typing import Any

from ...encoding import Game, Position
from . import rules
from .table import TILES
from .text import tile_name

GAMES = {"unikato": (2, 4)}
PARAMETERS = {"rack_size": int, "refill": str, "rounds": int}

_OTHER_MOVES_PER_TURN = 5  # end, give, take and a refill; or end twice and a refill


def objection(game: Game) -> str | None:
    return None


def limits(game: Game) -> tuple[int, int, int]:
    """How many outcomes there are, and the most moves and draws of a game."""
    config: Any = game.config
    # Each tile is drawn once and laid once, and U10 limits the idle turns in between.
    turns = (2 * TILES + 1) * (rules.IDLE_TURNS_PER_PLAYER * game.players + 1)
    return TILES, config.rounds * (TILES + _OTHER_MOVES_PER_TURN * turns), config.rounds * TILES


def draws_taken(before: Any, after: Any) -> int:
    """`before` is None for the start of the game."""
    new_round = before is None or before["round"] != after["round"]
    return (TILES if new_round else int(before["bag_count"])) - int(after["bag_count"])


def outcomes(game: Game, before: Any, needed: int, drawn: tuple[int, ...]) -> list[int]:
    # A move draws at most a rackful, so anything more is a deal.
    dealing = before is None or needed > before["rack_size"]
    bag = range(TILES) if dealing else before["bag"][: before["bag_count"]].tolist()
    return sorted(set(bag).difference(drawn))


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
    rules.deal_from_bag(state)


def _arrange(state: Any, bag: list[int], drawn: tuple[int, ...]) -> None:
    state["bag"][: len(bag)] = [tile for tile in bag if tile not in drawn] + [*reversed(drawn)]


def outcome_text(game: Game, outcome: int) -> str:
    return tile_name(outcome)
