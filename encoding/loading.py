"""The game and the encoding that a config name, a YAML path, a `Config` or an env stands for."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

from ..configs import Config, ConfigLike, config_from_dict, load_config
from ..errors import LogikatoError, unknown
from ..files import is_file
from ..games import GameSpec, game_spec, game_specs
from ..ids import ENCODINGS, PACKED, register_game
from .encodings import Encoding
from .game import Game

# They only check calls, and Gymnasium and PettingZoo add them unasked.
_HARMLESS_WRAPPERS = ("OrderEnforcing", "PassiveEnvChecker", "OrderEnforcingWrapper")


class Env(Protocol):
    """An env of any API, with or without wrappers."""

    @property
    def unwrapped(self) -> Any: ...


GameLike = ConfigLike | Mapping[str, Any] | Game | Env


def load_game(config: GameLike, /, **overrides: Any) -> Game:
    """The game for a config name, a YAML path, a `Config` or an env."""
    given: Any = config
    game = getattr(getattr(given, "unwrapped", given), "game", given)
    if isinstance(game, Game):
        return load_game(game.config, **overrides) if overrides else game
    resolved = load_config(
        config_from_dict(given) if isinstance(given, Mapping) else given, **overrides
    )
    path = Path(getattr(resolved, resolved.file_option or "", None) or "")
    return _game(resolved, path.stat().st_mtime_ns if is_file(path) else 0)


def game_to_play(config: GameLike, /, **overrides: Any) -> Game:
    """`load_game` for those who deal games of their own, in which an env's code has no part."""
    layer: Any = config
    while hasattr(layer, "unwrapped"):
        kind, inner = type(layer), vars(layer).get("env", vars(layer).get("venv"))
        is_ours = kind.__module__.partition(".")[0] == __name__.partition(".")[0]
        if kind.__name__ not in _HARMLESS_WRAPPERS and (inner is not None or not is_ours):
            raise LogikatoError(
                f"{kind.__name__} would have no effect: only the config of an env is used here. "
                "Give a config; to forbid moves, set its house_rule"
            )
        layer = inner
    return load_game(config, **overrides)


def load_encoding(config: GameLike, name: str | None = None) -> Encoding | None:
    """A game's encoding of this name, by default an env's own. None stands for `packed`."""
    if name is None:
        return _encoding_of_env(getattr(config, "unwrapped", config))
    if not isinstance(name, str) or name not in ENCODINGS:
        raise unknown("encoding", name, ENCODINGS)
    return None if name == PACKED else _encoding(load_game(config), name)


def _encoding_of_env(env: Any) -> Encoding | None:
    found = getattr(env, "encoding", None)
    return found if isinstance(found, Encoding) else None


def unpickled_game(spec: GameSpec, config: Config) -> Game:
    """A worker process does not know a game that only its parent has registered."""
    if all(known.name != spec.name for known in game_specs()):
        register_game(spec)
    return load_game(config)


@functools.lru_cache(maxsize=32)
def _game(config: Config, file_stamp: int) -> Game:
    return game_spec(config.game).game(config)


@functools.lru_cache(maxsize=32)
def _encoding(game: Game, name: str) -> Encoding:
    return {"aligned": game.spec.aligned, "tokens": game.spec.tokens}[name](game)
