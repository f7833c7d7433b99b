"""The Gymnasium and PettingZoo ids of the games' configs."""

from typing import TYPE_CHECKING

import gymnasium
import pettingzoo

from .errors import LogikatoError, unknown

if TYPE_CHECKING:
    from .games import GameSpec

_PETTINGZOO_ENTRY_POINTS = {
    "aec": "logikato.envs:make",
    "parallel": "logikato.wrappers.parallel:TurnBasedParallelEnv",
}
PACKED = "packed"
ENCODINGS = (PACKED, "aligned", "tokens")
_SPECS: dict[str, "GameSpec"] = {}


def env_id(config_name: str, encoding: str = PACKED) -> str:
    """The config `game-some-words` has the ids `logikato/GameSomeWords-v0`, `...Aligned-v0`..."""
    if encoding not in ENCODINGS:
        raise unknown("encoding", encoding, ENCODINGS)
    if not isinstance(config_name, str):
        raise LogikatoError(f"only a config's name has an id, not {config_name!r:.60}")
    game, *words = config_name.split("-")
    words += [] if encoding == PACKED else [encoding]
    title = _SPECS[game].title.replace(" ", "") if game in _SPECS else game.title()
    return f"logikato/{title}{''.join(map(str.title, words))}-v0"


def encodings_of(spec: "GameSpec") -> list[str]:
    return [PACKED, *filter(spec.has, ENCODINGS[1:])]


def register_ids(*specs: "GameSpec") -> None:
    """Add the ids that the registries lack, of these games or else of all that came before."""
    _SPECS.update({spec.name: spec for spec in specs})
    for spec in specs or _SPECS.values():
        for name in spec.config_files():
            _register(env_id(name), {"config": name})
            for encoding in encodings_of(spec)[1:]:
                _register(env_id(name, encoding), {"config": name, "encoding": encoding})


def _register(name: str, keywords: dict[str, str]) -> None:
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
