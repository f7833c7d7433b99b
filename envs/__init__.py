"""PettingZoo environments."""

from typing import Any

from ..configs import ConfigLike
from . import logofix_env, unikato_env
from .aec import LogikatoEnv
from .common import KEYWORDS, configured_game

__all__ = ["LogikatoEnv", "make"]

_RELEASED_CLASSES = {module.env.game_name: module.env for module in (logofix_env, unikato_env)}


def make(config: ConfigLike, **overrides: Any) -> LogikatoEnv:
    """The AEC env for a config name or YAML path.

    Keywords override the config's options, or set `render_mode`, `on_illegal` and
    `illegal_penalty`.
    """
    own = {key: overrides.pop(key) for key in KEYWORDS if key in overrides}
    resolved = configured_game(config, overrides, KEYWORDS).config
    return _RELEASED_CLASSES.get(resolved.game, LogikatoEnv)(resolved, **own)
