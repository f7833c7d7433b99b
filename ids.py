"""The Gymnasium and PettingZoo ids of the shipped configs."""

from pathlib import Path

import gymnasium
import pettingzoo

# Named here, not read through `configs`, so that `import logikato` stays quick.
_CONFIG_NAMES = sorted(path.stem for path in (Path(__file__).parent / "configs").glob("*.yaml"))
_SPELLINGS = {"logofix": "LogoFix", "3p": "3P", "4p": "4P"}
_PETTINGZOO_ENTRY_POINTS = {
    "aec": "logikato.envs:make",
    "parallel": "logikato.wrappers.parallel:TurnBasedParallelEnv",
}


def env_id(config_name: str) -> str:
    """`logofix-solo` has the id `logikato/LogoFixSolo-v0`."""
    words = (_SPELLINGS.get(word, word.capitalize()) for word in config_name.split("-"))
    return f"logikato/{''.join(words)}-v0"


def register_ids() -> None:
    for name in _CONFIG_NAMES:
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
