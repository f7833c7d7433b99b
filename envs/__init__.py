"""PettingZoo environments."""

from typing import Any

from ..configs import ConfigLike
from . import logofix_env, unikato_env
from .aec import LogikatoEnv
from .common import KEYWORDS, configured

__all__ = ["LogikatoEnv", "make"]

_RELEASED_CLASSES = {module.env.game_name: module.env for module in (logofix_env, unikato_env)}


def make(config: ConfigLike, **overrides: Any) -> LogikatoEnv:
    """The AEC env for a config name or YAML path.

    Keywords override the config's options, or set `encoding`, `render_mode`, `on_illegal` and
    `illegal_penalty`.
    """
    own = {key: overrides.pop(key) for key in KEYWORDS if key in overrides}
    game, encoding = configured(config, own.pop("encoding", None), overrides, KEYWORDS)
    kind = _RELEASED_CLASSES.get(game.config.game, LogikatoEnv)
    return kind(game.config, encoding=encoding.name if encoding else None, **own)
