"""PettingZoo environments."""

import importlib
from typing import Any

from ..configs import ConfigLike
from .aec import LogikatoEnv
from .common import KEYWORDS, configured_game

__all__ = ["LogikatoEnv", "make"]


def make(config: ConfigLike, **overrides: Any) -> LogikatoEnv:
    """The AEC env for a config name or YAML path.

    Keywords override the config's options, or set `render_mode`, `on_illegal` and
    `illegal_penalty`.
    """
    own = {key: overrides.pop(key) for key in KEYWORDS if key in overrides}
    resolved = configured_game(config, overrides, KEYWORDS).config
    return importlib.import_module(f"{__name__}.{resolved.game}_env").env(resolved, **own)
