"""LogoFix and Unikato as reinforcement-learning environments. An unofficial implementation."""

import importlib
from typing import TYPE_CHECKING, Any

from . import moved  # noqa: F401
from .errors import IllegalActionError, LogikatoError
from .games import GameSpec, register_game, register_installed_games
from .ids import env_id

if TYPE_CHECKING:
    from .agents import make_agent
    from .configs import config_names, load_config
    from .envs import make
    from .games.logofix.catalogue.files import load_catalogue

__version__ = "0.2.0"
__all__ = [
    "GameSpec",
    "IllegalActionError",
    "LogikatoError",
    "config_names",
    "env_id",
    "load_catalogue",
    "load_config",
    "make",
    "make_agent",
    "register_game",
]

# Loaded on first use, so that `logikato --help` does not wait for Numba.
_HOMES = {
    "config_names": "configs",
    "load_catalogue": "games.logofix.catalogue.files",
    "load_config": "configs",
    "make": "envs",
    "make_agent": "agents",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


register_installed_games()
