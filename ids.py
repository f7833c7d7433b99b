"""Registering a game, and the Gymnasium and PettingZoo ids of its configs."""

import gymnasium
import pettingzoo

from .errors import LogikatoError, unknown
from .games import GameSpec, game_specs
from .games.registry import add_spec, check_spec

PACKED = "packed"
ENCODINGS = (PACKED, "aligned", "tokens")
_PETTINGZOO_ENTRY_POINTS = {
    "aec": "logikato.envs:make",
    "parallel": "logikato.wrappers.parallel:TurnBasedParallelEnv",
}


def register_game(spec: GameSpec) -> None:
    """Make a game's configs, env ids and agents available under its name.

    Args:
        spec: An instance of the game's subclass of `GameSpec`.

    Raises:
        LogikatoError: If another game has its name, or one of its env ids.
    """
    check_spec(spec)
    own_ids = _keywords_by_id(spec)
    for other in game_specs():
        taken = own_ids.keys() & _keywords_by_id(other).keys()
        if taken and other.name != spec.name:
            raise LogikatoError(
                f"the id {min(taken)} belongs to {other.title}; give {spec.name!r} another title"
            )
    add_spec(spec)
    for name, keywords in own_ids.items():
        _register(name, keywords)


def env_id(config_name: str, encoding: str = PACKED) -> str:
    """Return the id under which Gymnasium and PettingZoo know a config.

    Args:
        config_name: The name of a registered config, such as `"unikato-match"`.
        encoding: `"packed"`, `"aligned"` or `"tokens"`.

    Returns:
        An id such as `"logikato/UnikatoMatch-v0"` or `"logikato/UnikatoMatchAligned-v0"`.
    """
    if encoding not in ENCODINGS:
        raise unknown("encoding", encoding, ENCODINGS)
    if not isinstance(config_name, str):
        raise LogikatoError(f"only a config's name has an id, not {config_name!r:.60}")
    game = config_name.partition("-")[0]
    titles = {spec.name: spec.title for spec in game_specs()}
    return _id_of(titles.get(game, game.title()), config_name, encoding)


def encodings_of(spec: GameSpec) -> list[str]:
    """Return the names of the encodings that a game offers."""
    return [name for name in ENCODINGS if name == PACKED or spec.has(name)]


def _id_of(title: str, config_name: str, encoding: str) -> str:
    words = config_name.split("-")[1:]
    if encoding != PACKED:
        words.append(encoding)
    return f"logikato/{title.replace(' ', '')}{''.join(word.title() for word in words)}-v0"


def _keywords_by_id(spec: GameSpec) -> dict[str, dict[str, str]]:
    keywords = {}
    for name in spec.config_files():
        for encoding in encodings_of(spec):
            chosen = {} if encoding == PACKED else {"encoding": encoding}
            keywords[_id_of(spec.title, name, encoding)] = {"config": name, **chosen}
    return keywords


def _register(name: str, keywords: dict[str, str]) -> None:
    """Register the id `name` wherever it is new, since a second time would draw a warning."""
    if name not in gymnasium.registry:
        gymnasium.register(
            name,
            entry_point="logikato.wrappers.single_seat:SingleSeatEnv",
            vector_entry_point="logikato.wrappers.vector:SingleSeatVectorEnv",
            kwargs=keywords,
        )
    for api, entry_point in _PETTINGZOO_ENTRY_POINTS.items():
        registry = getattr(pettingzoo, f"{api}_registry", None)  # from PettingZoo 1.27
        if registry is not None and name not in registry:
            pettingzoo.register(api, name, entry_point, kwargs=keywords)
