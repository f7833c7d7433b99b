"""States as observations and views, action numbers and action features."""

from .game import Game, Move, View, load_game
from .position import Position

__all__ = ["Game", "Move", "Position", "View", "load_game"]
