"""The games, and `GameSpec`: the one way in which shared code reaches a game."""

from .registry import game_spec as game_spec
from .registry import game_specs as game_specs
from .spec import GameSpec as GameSpec
from .spec import MissingPartError as MissingPartError
