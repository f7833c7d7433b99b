"""Games, positions, and how they are shown: as observations, views, moves and encodings."""

from .encodings import Encoding
from .game import Game, Move, Observation, View
from .graphs import TokenTables
from .loading import GameLike, game_to_play, load_encoding, load_game
from .position import Position

__all__ = [
    "Encoding",
    "Game",
    "GameLike",
    "Move",
    "Observation",
    "Position",
    "TokenTables",
    "View",
    "game_to_play",
    "load_encoding",
    "load_game",
]
