"""A seat's view as text or picture.

A game brings two modules, found by `view["game"]` and imported on first use: `<game>_text` with
`render_text` and `move_text`, and `<game>_picture` with `draw`.
"""

import functools
import importlib
import pkgutil
from types import ModuleType

import numpy as np

from ..errors import unknown
from ..languages import LANGUAGES, check_language
from .gif import save_gif
from .views import Move, StoneLabels, View
from .window import Window

__all__ = ["LANGUAGES", "Window", "move_text", "render_image", "render_text", "save_gif"]


def render_text(
    view: View, catalogue: StoneLabels | None = None, language: str = "en", colour: bool = False
) -> str:
    """The view as lines of text, with ANSI colours if `colour` is set."""
    check_language(language)
    return _module(view["game"], "text").render_text(view, catalogue, language, colour)


def render_image(
    view: View, catalogue: StoneLabels | None = None, language: str = "en", caption: str = ""
) -> np.ndarray:
    """The view as height x width x 3 bytes. The size never depends on the position."""
    check_language(language)
    return np.array(_module(view["game"], "picture").draw(view, catalogue, language, caption))


def move_text(
    move: Move, view: View, catalogue: StoneLabels | None = None, language: str = "en"
) -> str:
    """A move in words, given the view before it. Only the mover's view reveals a secret move."""
    check_language(language)
    return _module(view["game"], "text").move_text(move, view, catalogue, language)


@functools.cache
def _module(game: str, medium: str) -> ModuleType:
    suffix = f"_{medium}"
    names = (module.name for module in pkgutil.iter_modules(__path__))
    games = [name.removesuffix(suffix) for name in names if name.endswith(suffix)]
    if game not in games:
        raise unknown("game", game, games)
    return importlib.import_module(f".{game}{suffix}", __name__)
