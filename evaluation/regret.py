"""Finding a game's exact regret, which lives in a module `<game>_regret`."""

import importlib
import importlib.util
from typing import Any

from ..encoding import Game


def regret_module(game: Game) -> Any:
    """The module that measures regret in this config; None if its optimum is not known."""
    name = f"{__package__}.{game.config.game}_regret"
    module = importlib.import_module(name) if importlib.util.find_spec(name) else None
    return module if module and module.applies(game) else None
