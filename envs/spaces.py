"""The spaces of observations and actions, in each encoding."""

from typing import Any

import numpy as np
from gymnasium import spaces

from ..encoding import Encoding, Game
from ..ids import PACKED


def observation_space(game: Game, encoding: Encoding | None = None) -> spaces.Dict:
    """Return PettingZoo's dict of `observation` and `action_mask`. No `encoding` means packed."""

    def box(low: Any, high: Any, shape: tuple[int, ...] | None, dtype: Any) -> spaces.Box:
        return tagged(spaces.Box(low, high, shape, dtype), game, encoding)

    observation: spaces.Space
    if encoding is None:
        observation = box(game.layout.low, game.layout.high, None, np.int8)
    elif encoding.is_flat:
        observation = box(encoding.low, encoding.high, None, np.float32)
    else:
        observation = spaces.Dict(
            {
                field.name: box(field.low, field.high, field.shape, field.dtype)
                for field in encoding.fields
            }
        )
    mask = spaces.Box(0, 1, ((encoding or game).num_actions,), np.int8)
    return spaces.Dict(observation=observation, action_mask=mask)


def action_space(game: Game, encoding: Encoding | None = None) -> spaces.Discrete:
    """Return the space of the actions of `game`. No `encoding` means packed."""
    return spaces.Discrete((encoding or game).num_actions)


def state_space(game: Game) -> spaces.Box:
    """Return the space of an AEC env's `state()`: all seats' observations, and then the secrets."""
    secrets = game.secrets(game.new_states(1)[0])
    low = np.append(np.tile(game.layout.low, game.players), np.full_like(secrets, -1))
    high = np.append(np.tile(game.layout.high, game.players), np.full_like(secrets, 127))
    return spaces.Box(low, high, dtype=np.int8)


def tagged(box: Any, game: Game, encoding: Encoding | None = None) -> spaces.Box:
    """Return `box` with tags that name `game` and `encoding`.

    A policy is given only the spaces, so this is how it learns what the numbers mean.
    """
    box.logikato_config = game.config.model_dump(mode="json")
    box.logikato_fingerprint = game.fingerprint
    box.logikato_encoding = encoding.name if encoding else PACKED
    return box


def tag(space: spaces.Space, name: str) -> Any:
    """Return the tag `name` of `space` or of a part of it.

    Our envs tag their observation space. If the result is None, a wrapper has replaced the space.
    """
    parts = space.spaces.values() if isinstance(space, spaces.Dict) else ()
    found = (getattr(space, f"logikato_{name}", None), *(tag(part, name) for part in parts))
    return next(filter(None, found), None)


def for_one_seat(both: Any, encoding: Encoding | None) -> Any:
    """Return PettingZoo's dict `both`, of spaces or of arrays, as the single-seat envs show it.

    Stock trainers take a Box or a dict of them, but no dict within a dict.
    """
    if encoding is None:
        return both
    if encoding.is_flat:
        return both["observation"]
    joined = {**dict(both["observation"].items()), "action_mask": both["action_mask"]}
    return spaces.Dict(joined) if isinstance(both, spaces.Dict) else joined
