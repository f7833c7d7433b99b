"""Weights files: safetensors, with a header that says what they were trained on."""

import json
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors
import safetensors.numpy

from ..encoding import Game
from ..encoding.features import Features
from ..errors import LogikatoError, check_version
from ..files import is_folder, read_bytes, write_atomically
from .networks.scoring import Network, unusable_tensor

FORMAT_VERSION = 1
MAX_BYTES = 128 << 20
WEIGHTS_FILE = "weights.safetensors"
_HEADER_KEY = "logikato"


class Weights(NamedTuple):
    tensors: dict[str, np.ndarray]
    header: dict[str, Any]


def _rules(game: Game) -> dict[str, Any]:
    """The options that matter to a policy; a file counts by its content, not its path."""
    rules = game.config.rules_with_file(game.fingerprint and game.fingerprint[:12])
    return rules | dict.fromkeys(game.config.file_settings)


def write_weights(path: str | Path, weights: Weights, game: Game) -> None:
    """The header gets the format version, and `game` unless it names one already."""
    header = {"config": game.config.name, "rules": _rules(game), **weights.header}
    metadata = {_HEADER_KEY: json.dumps(header | {"format_version": FORMAT_VERSION})}
    write_atomically(path, safetensors.numpy.save(weights.tensors, metadata))


def save_weights(
    path: str | Path, tensors: Mapping[str, np.ndarray], features: Features, **provenance: Any
) -> None:
    """Those of a scoring network."""
    header = {"encoding": features.encoding, **provenance}
    write_weights(path, Weights(Network.of(tensors)._asdict(), header), features.game)


def read_weights(path: str | Path) -> Weights:
    content = read_bytes(path, "weights", MAX_BYTES)
    try:
        tensors = safetensors.numpy.load(content)
        table = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")])
    except (safetensors.SafetensorError, ValueError, KeyError, TypeError) as error:
        raise LogikatoError(f"weights {path} are cut off or damaged ({error})") from None
    try:
        header = json.loads(table["__metadata__"][_HEADER_KEY])
        version, _, _ = header["format_version"], header["encoding"], {**header["rules"]}
    except (KeyError, TypeError, ValueError, RecursionError):
        raise LogikatoError(f"weights {path} were not saved by logikato") from None
    check_version(path, version, FORMAT_VERSION)
    return Weights(tensors, header)


def load_network(path: str | Path, features: Features, *, warn: bool = True) -> Network:
    """The scoring network in a file, if it fits. Other rules alone only earn a warning."""
    network = network_of(weights := read_weights(path), features, path)
    if warn:
        warn_of_other_rules(weights, features.game, path)
    return network


def network_of(weights: Weights, features: Features, source: object) -> Network:
    """The weights may be for an earlier version of `features`."""
    tensors, header = weights
    fitting = [each for each in features.versions() if each.encoding == header["encoding"]]
    if not fitting:
        raise LogikatoError(
            f"weights {source} do not fit {features.game.config.name}: they were trained on "
            f"{header.get('config')} with the encoding {header['encoding']}, but it needs "
            f"{features.encoding}"
        )
    if key := unusable_tensor(tensors, fitting[0]):
        raise LogikatoError(f"weights {source} are damaged: the tensor {key!r} is not usable")
    return Network.of(tensors)


def warn_of_other_rules(weights: Weights, game: Game, source: object) -> None:
    then, now = weights.header["rules"], _rules(game)
    changed = [
        f"{key}={then.get(key)} (now {now.get(key)})"
        for key in now | then
        if then.get(key) != now.get(key)
    ]
    if changed:
        message = f"weights {source} were trained on other rules: {', '.join(changed)}"
        warnings.warn(message, stacklevel=3)


def weights_file(path: Path) -> Path:
    """That of a run folder; any other path is its own."""
    return path / WEIGHTS_FILE if is_folder(path) else path
