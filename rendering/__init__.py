"""A seat's view as text or picture, and pictures in a GIF or a window."""

import numpy as np

from ..encoding import Move, View
from ..games import game_spec
from ..languages import LANGUAGES, check_language
from .gif import save_gif
from .views import Labels
from .window import Window

__all__ = ["LANGUAGES", "Window", "move_text", "render_image", "render_text", "save_gif"]


def render_text(
    view: View, catalogue: Labels = None, language: str = "en", colour: bool = False
) -> str:
    """Render what one seat sees as text.

    Args:
        view: A seat's view, as `Position.view` or an env's `view` gives it.
        catalogue: The game's `labels`, which name its pieces. Without them, ids stand in.
        language: "en" or "de".
        colour: Whether to add ANSI colours, for a terminal.

    Returns:
        Several lines of text.
    """
    check_language(language)
    return game_spec(view["game"]).text().render_text(view, catalogue, language, colour)


def render_image(
    view: View, catalogue: Labels = None, language: str = "en", caption: str = ""
) -> np.ndarray:
    """Draw what one seat sees.

    Args:
        view: A seat's view, as `Position.view` or an env's `view` gives it.
        catalogue: The game's `labels`, which name its pieces. Without them, ids stand in.
        language: "en" or "de".
        caption: One line of text to write below the picture.

    Returns:
        RGB bytes of the shape (height, width, 3). The size never depends on the position.
    """
    check_language(language)
    return np.array(game_spec(view["game"]).picture().draw(view, catalogue, language, caption))


def move_text(move: Move, view: View, catalogue: Labels = None, language: str = "en") -> str:
    """Put a move into words.

    Args:
        move: A move, as `describe` gives it.
        view: A seat's view before the move. Only the mover's own view reveals a secret move.
        catalogue: The game's `labels`, which name its pieces. Without them, ids stand in.
        language: "en" or "de".

    Returns:
        A phrase such as "draw a tile from the bag".
    """
    check_language(language)
    return game_spec(view["game"]).text().move_text(move, view, catalogue, language)
