"""The game and the encoding that a config name, a YAML path, a `Config` or an env stands for."""

from collections.abc import Mapping
from typing import Any, Protocol

from ..configs import ConfigLike, config_from_dict, load_config
from ..errors import LogikatoError, unknown
from ..ids import ENCODINGS, PACKED
from .encodings import Encoding, encoding_for
from .game import Game, game_for
from .game import unpickled_game as unpickled_game  # Stored SB3 zips name it in this module.

# They only check calls, and Gymnasium and PettingZoo add them unasked.
_HARMLESS_WRAPPERS = ("OrderEnforcing", "PassiveEnvChecker", "OrderEnforcingWrapper")


class Env(Protocol):
    """An env of any API, with or without wrappers."""

    @property
    def unwrapped(self) -> Any: ...


GameLike = ConfigLike | Mapping[str, Any] | Game | Env
"""A config's name, a YAML path, a `Config` or its dict, a `Game`, or an env."""


def load_game(config: GameLike, /, **overrides: Any) -> Game:
    """Return the `Game` that `config` stands for.

    Args:
        config: A config's name, a YAML path, a `Config` or its dict, a `Game` or an env.
        **overrides: Options of the config to change.
    """
    source: Any = getattr(config, "unwrapped", config)
    game = getattr(source, "game", source)
    if isinstance(game, Game):
        if not overrides:
            return game
        source = game.config
    elif isinstance(source, Mapping):
        source = config_from_dict(source)
    return game_for(load_config(source, **overrides))


def game_to_play(config: GameLike, /, **overrides: Any) -> Game:
    """Like `load_game(config, **overrides)`, for code that deals games of its own.

    Raises:
        LogikatoError: If `config` is a wrapped env or a subclass, whose code would have no part.
    """
    layer: Any = config
    while hasattr(layer, "unwrapped"):
        name = type(layer).__name__
        inner = vars(layer).get("env", vars(layer).get("venv"))
        is_plain_env = inner is None and type(layer).__module__.startswith("logikato.")
        if not is_plain_env and name not in _HARMLESS_WRAPPERS:
            raise LogikatoError(
                f"{name} would have no effect: only the config of an env is used here. "
                "Give a config; to forbid moves, set its house_rule"
            )
        layer = inner
    return load_game(config, **overrides)


def load_encoding(config: GameLike, name: str | None = None) -> Encoding | None:
    """Return an `Encoding` of a game, or None for the packed one.

    Args:
        config: Anything that `load_game` takes.
        name: `"packed"`, `"aligned"` or `"tokens"`. By default it is that of the env `config`.
    """
    if name is None:
        encoding = getattr(getattr(config, "unwrapped", config), "encoding", None)
        return encoding if isinstance(encoding, Encoding) else None
    if not isinstance(name, str) or name not in ENCODINGS:
        raise unknown("encoding", name, ENCODINGS)
    return None if name == PACKED else encoding_for(load_game(config), name)
