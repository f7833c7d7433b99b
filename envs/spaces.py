"""The spaces of observations and actions, in each encoding."""

from typing import Any

import numpy as np
from gymnasium import spaces

from ..encoding import Encoding, Game
from ..ids import PACKED


def observation_space(game: Game, encoding: Encoding | None = None) -> spaces.Dict:
    """PettingZoo's dict of observation and mask."""
    observation: Any
    if encoding is None:
        observation = spaces.Box(game.layout.low, game.layout.high, dtype=np.int8)
    elif encoding.is_flat:
        observation = spaces.Box(encoding.low, encoding.high, dtype=np.float32)
    else:
        fields: dict[str, Any] = {
            field.name: spaces.Box(field.low, field.high, field.shape, field.dtype)
            for field in encoding.fields
        }
        observation = spaces.Dict(fields)
    for box in [observation] if isinstance(observation, spaces.Box) else observation.values():
        tagged(box, game, encoding)
    mask = spaces.Box(0, 1, ((encoding or game).num_actions,), np.int8)
    return spaces.Dict(observation=observation, action_mask=mask)


def tagged(box: Any, game: Game, encoding: Encoding | None = None) -> spaces.Box:
    """A policy is given only the spaces, so this is how it learns what the numbers mean."""
    box.logikato_config = game.config.model_dump(mode="json")
    box.logikato_fingerprint = game.fingerprint
    box.logikato_encoding = encoding.name if encoding else PACKED
    return box


def tag(space: spaces.Space, name: str) -> Any:
    """What our env noted on its observation space; None if a wrapper has rebuilt that."""
    parts = space.spaces.values() if isinstance(space, spaces.Dict) else ()
    found = (getattr(space, f"logikato_{name}", None), *(tag(part, name) for part in parts))
    return next(filter(None, found), None)


def action_space(game: Game, encoding: Encoding | None = None) -> spaces.Discrete:
    return spaces.Discrete((encoding or game).num_actions)


def for_one_seat(both: Any, encoding: Encoding | None) -> Any:
    """PettingZoo's dict, of spaces or of arrays, as the single-seat envs show it.

    Stock trainers take a Box or a dict of them, but no dict within a dict.
    """
    if encoding is None:
        return both
    if encoding.is_flat:
        return both["observation"]
    joined = {**dict(both["observation"].items()), "action_mask": both["action_mask"]}
    return spaces.Dict(joined) if isinstance(both, spaces.Dict) else joined
