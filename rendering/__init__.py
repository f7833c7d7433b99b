"""A seat's view as text or picture. `catalogue` is the game's `labels`, if it has any."""

from typing import Any

import numpy as np

from ..games import game_spec
from ..languages import LANGUAGES, check_language
from .gif import save_gif
from .views import Move, View
from .window import Window

__all__ = ["LANGUAGES", "Window", "move_text", "render_image", "render_text", "save_gif"]


def render_text(
    view: View, catalogue: Any = None, language: str = "en", colour: bool = False
) -> str:
    """The view as lines of text, with ANSI colours if `colour` is set."""
    check_language(language)
    return game_spec(view["game"]).text().render_text(view, catalogue, language, colour)


def render_image(
    view: View, catalogue: Any = None, language: str = "en", caption: str = ""
) -> np.ndarray:
    """The view as height x width x 3 bytes. The size never depends on the position."""
    check_language(language)
    return np.array(game_spec(view["game"]).picture().draw(view, catalogue, language, caption))


def move_text(move: Move, view: View, catalogue: Any = None, language: str = "en") -> str:
    """A move in words, given the view before it. Only the mover's view reveals a secret move."""
    check_language(language)
    return game_spec(view["game"]).text().move_text(move, view, catalogue, language)
