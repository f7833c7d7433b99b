"""The Gymnasium and PettingZoo ids of the games' configs."""

from typing import TYPE_CHECKING

import gymnasium
import pettingzoo

if TYPE_CHECKING:
    from .games import GameSpec

_PETTINGZOO_ENTRY_POINTS = {
    "aec": "logikato.envs:make",
    "parallel": "logikato.wrappers.parallel:TurnBasedParallelEnv",
}
_TITLES: dict[str, str] = {}


def env_id(config_name: str) -> str:
    """The config `NAME-some-words` has the id `logikato/TitleSomeWords-v0`."""
    game, *words = config_name.split("-")
    return f"logikato/{_TITLES.get(game, game.title())}{''.join(map(str.title, words))}-v0"


def register_ids(spec: "GameSpec") -> None:
    _TITLES[spec.name] = spec.title.replace(" ", "")
    for name in spec.config_files():
        if env_id(name) not in gymnasium.registry:
            gymnasium.register(
                env_id(name),
                entry_point="logikato.wrappers.single_seat:SingleSeatEnv",
                vector_entry_point="logikato.wrappers.vector:SingleSeatVectorEnv",
                kwargs={"config": name},
            )
        for api, entry_point in _PETTINGZOO_ENTRY_POINTS.items():
            registry = getattr(pettingzoo, f"{api}_registry", None)  # from PettingZoo 1.27
            if registry is not None and env_id(name) not in registry:
                pettingzoo.register(api, env_id(name), entry_point, kwargs={"config": name})
