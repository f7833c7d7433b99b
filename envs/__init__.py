"""PettingZoo environments."""

from typing import Any

from ..encoding import GameLike
from . import logofix_env, unikato_env
from .aec import LogikatoEnv
from .common import KEYWORDS, configured

__all__ = ["LogikatoEnv", "make"]

_CLASSES = {module.env.game_name: module.env for module in (logofix_env, unikato_env)}


def make(config: GameLike, **overrides: Any) -> LogikatoEnv:
    """Make a PettingZoo AEC env, in which the caller plays all seats.

    Args:
        config: A config's name, a YAML path, a `Config` or another env.
        **overrides: The keywords of `LogikatoEnv` (`encoding`, `render_mode`, `on_illegal` and
            `illegal_penalty`), and options of the config to change.

    Returns:
        The env. Call `reset` before the first step.
    """
    keywords = {key: overrides.pop(key) for key in KEYWORDS if key in overrides}
    game, encoding = configured(config, keywords.pop("encoding", None), overrides, KEYWORDS)
    env_class = _CLASSES.get(game.config.game, LogikatoEnv)
    return env_class(game.config, encoding=encoding.name if encoding else None, **keywords)
