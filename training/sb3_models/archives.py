"""Reading the files that SB3 saves, from this release or an earlier one.

They are pickles, and reading one runs its code. So only a path that the user named gets here.
"""

import base64
import io
import json
import pickle
import sys
import zipfile
from pathlib import Path
from typing import Any

from sb3_contrib import ARS, QRDQN, TQC, CrossQ, MaskablePPO, RecurrentPPO
from stable_baselines3 import DQN, PPO, SAC, TD3
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.save_util import json_to_data
from stable_baselines3.common.vec_env import VecNormalize

from ...agents.weight_files import MAX_MODEL_BYTES, read_agent_file
from ...encoding import Game, load_game
from ...envs.spaces import action_space, observation_space
from ...errors import LogikatoError
from ...files import user_path
from ...games import game_specs
from ...importing import search_working_folder
from ..legal_actions import without_layout
from ..policy import ActionScoringPolicy
from ..relational import RelationalPolicy

# The algorithm for each package of policy classes. PPO also plays a model of A2C or TRPO.
_ALGORITHMS: dict[str, type[BaseAlgorithm]] = {
    "sb3_contrib.ars": ARS,
    "sb3_contrib.common.maskable": MaskablePPO,
    "sb3_contrib.common.recurrent": RecurrentPPO,
    "sb3_contrib.crossq": CrossQ,
    "sb3_contrib.qrdqn": QRDQN,
    "sb3_contrib.tqc": TQC,
    "stable_baselines3.dqn": DQN,
    "stable_baselines3.sac": SAC,
    "stable_baselines3.td3": TD3,
    "stable_baselines3.common": PPO,
}
# Only training needs these entries, and they may name code that has moved.
_UNUSED_IN_PLAY = {
    "buffer_size": 1,
    "seed": None,
    "tensorboard_log": None,
    "learning_rate": 0.0,
    "lr_schedule": None,
    "clip_range": 0.0,
    "clip_range_vf": None,
}

# A config or game in `policy_kwargs` is pickled under the names of its release. These are the
# names that release 0.1.0 used, and with them SB3's own `load` reads its zips too.
sys.modules["logikato.encoding.game"].__dict__["load_game"] = load_game
for _spec in game_specs():
    _config_module = sys.modules[_spec.config_model().__module__]
    sys.modules.setdefault(f"logikato.configs.{_spec.name}", _config_module)


class _RetiredPart:
    """Stands in for an inner part of an env that an earlier release pickled."""


class _OldEnvUnpickler(pickle.Unpickler):
    """Reads an env of an earlier release with its config and spaces, but without its games."""

    def find_class(self, module: str, name: str) -> Any:
        if module.startswith("logikato.engine."):
            return _RetiredPart
        try:
            return super().find_class(module, name)
        except (ImportError, AttributeError):
            if module.startswith("logikato."):
                return _RetiredPart
            raise


def read_model_data(path: Path) -> dict[str, Any]:
    """Return the attributes of the model in the zip `path`, without building its network."""
    search_working_folder()
    with zipfile.ZipFile(_opened(path)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_MODEL_BYTES:
            raise LogikatoError(f"it is too large: the limit is {MAX_MODEL_BYTES:,} bytes")
        text = archive.read("data").decode() if "data" in archive.namelist() else "{}"
    replaced: dict[str, Any] = dict(_UNUSED_IN_PLAY)
    pickled = json.loads(text).get("policy_kwargs", {}).get(":serialized:")
    if pickled:
        replaced["policy_kwargs"] = _unpickle_keywords(base64.b64decode(pickled))
    data = json_to_data(text, replaced)
    for key in ("policy_class", "policy_kwargs", "observation_space"):
        if key not in data:
            raise LogikatoError(
                f"its {key} cannot be read; it must come from SB3's `save`, and the classes that "
                "it names must be where they were"
            )
    return data


def load_model(path: Path, data: dict[str, Any], game: Game) -> BaseAlgorithm:
    """Return the model in the zip `path`, whose `data` has been read, to play `game` on the CPU."""
    policy_class = data["policy_class"]
    keywords = data["policy_kwargs"]
    replaced: dict[str, object] = {**_UNUSED_IN_PLAY, "policy_kwargs": keywords}
    # Our own policies are built for `game`, since the files of their own config may have moved.
    if issubclass(policy_class, RelationalPolicy):
        replaced["policy_kwargs"] = keywords | {"config": game.config}
    if issubclass(policy_class, ActionScoringPolicy):
        # It fits any table size, and takes its width from the stored weights.
        replaced["policy_kwargs"] = without_layout(keywords) | {"config": game.config}
        replaced["observation_space"] = observation_space(game)
        replaced["action_space"] = action_space(game)
    packages = [base.__module__.rpartition(".")[0] for base in policy_class.__mro__]
    algorithm = next(_ALGORITHMS[package] for package in packages if package in _ALGORITHMS)
    return algorithm.load(_opened(path), device="cpu", custom_objects=replaced)


def read_statistics(path: str | Path) -> VecNormalize:
    """Return the statistics that `VecNormalize.save` wrote to `path`."""
    content = read_agent_file(user_path(path), "statistics")
    try:
        statistics = pickle.loads(content)
    except Exception:  # A pickle can raise anything.
        statistics = None
    if not isinstance(statistics, VecNormalize):
        raise LogikatoError("it is damaged, or not a file of VecNormalize.save")
    return statistics


def _opened(path: Path) -> io.BytesIO:
    return io.BytesIO(read_agent_file(path, "the file"))


def _unpickle_keywords(content: bytes) -> dict[str, Any]:
    try:
        return pickle.loads(content)
    except Exception:  # A pickle can raise anything.
        return _OldEnvUnpickler(io.BytesIO(content)).load()
