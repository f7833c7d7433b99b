"""States as observations and views, action numbers and action features."""

from .encodings import Encoding
from .game import Game, Move, Observation, View
from .loading import GameLike, game_to_play, load_encoding, load_game
from .position import Position

__all__ = [
    "Encoding",
    "Game",
    "GameLike",
    "Move",
    "Observation",
    "Position",
    "View",
    "game_to_play",
    "load_encoding",
    "load_game",
]
