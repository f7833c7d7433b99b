"""LogoFix and Unikato as reinforcement-learning environments. An unofficial implementation."""

import importlib
import importlib.metadata
import warnings
from typing import TYPE_CHECKING, Any

from .errors import IllegalActionError, LogikatoError
from .games import GameSpec
from .games.logofix import LogoFixSpec
from .games.unikato import UnikatoSpec
from .ids import env_id, register_game
from .version import __version__ as __version__

if TYPE_CHECKING:
    from .agents import make_agent
    from .configs import config_names, load_config
    from .envs import make
    from .games.logofix.catalogue.files import load_catalogue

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


def _register_installed_games() -> None:
    """Register our two games, and those that installed packages offer as entry points.

    An entry point names a `GameSpec`, or a module that calls `register_game`.
    """
    register_game(UnikatoSpec())
    register_game(LogoFixSpec())
    for entry in importlib.metadata.entry_points(group="logikato.games"):
        try:
            found = entry.load()
            if isinstance(found, GameSpec):
                register_game(found)
        except Exception as error:  # one broken package must not take the other games with it
            warnings.warn(f"cannot load the game {entry.value}: {error!r}", stacklevel=1)


_register_installed_games()
