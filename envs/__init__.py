"""PettingZoo environments."""

import importlib
from typing import Any

from ..configs import ConfigLike, load_config
from .aec import LogikatoEnv

__all__ = ["LogikatoEnv", "make"]


def make(config: ConfigLike, **overrides: Any) -> LogikatoEnv:
    """The AEC env for a config name or YAML path.

    Keywords override the config's options, or set `render_mode`, `on_illegal` and
    `illegal_penalty`.
    """
    own = {
        k: overrides.pop(k)
        for k in ("render_mode", "on_illegal", "illegal_penalty")
        if k in overrides
    }
    resolved = load_config(config, **overrides)
    return importlib.import_module(f"{__name__}.{resolved.game}_env").env(resolved, **own)
