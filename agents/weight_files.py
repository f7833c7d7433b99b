"""Weights files: safetensors, with a header that says what they were trained on."""

import json
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from ..encoding.features import Features
from ..errors import LogikatoError, check_version
from ..files import read_bytes, write_atomically
from .network import Network, unusable_tensor

FORMAT_VERSION = 1
MAX_BYTES = 32 * 1024 * 1024
WEIGHTS_FILE = "weights.safetensors"
_HEADER_KEY = "logikato"


def _rules(features: Features) -> dict[str, Any]:
    """The options that matter to a policy; a file counts by its content, not its path."""
    game = features.game
    rules = game.config.rules_with_file(game.fingerprint and game.fingerprint[:12])
    return rules | dict.fromkeys(game.config.file_settings)


def save_weights(
    path: str | Path, tensors: Mapping[str, np.ndarray], features: Features, **provenance: Any
) -> None:
    header = {
        "format_version": FORMAT_VERSION,
        "encoding": features.encoding,
        "config": features.game.config.name,
        "rules": _rules(features),
        **provenance,
    }
    arrays = dict(zip(Network._fields, Network.of(tensors), strict=True))
    write_atomically(path, safetensors.numpy.save(arrays, {_HEADER_KEY: json.dumps(header)}))


def read_weights(path: str | Path) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
    """A file's tensors and header."""
    content = read_bytes(path, "weights", MAX_BYTES)
    try:
        tensors = safetensors.numpy.load(content)
        table = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")])
    except (safetensors.SafetensorError, ValueError, KeyError, TypeError) as error:
        raise LogikatoError(f"weights {path} are cut off or damaged ({error})") from None
    try:
        header = json.loads(table["__metadata__"][_HEADER_KEY])
        version, _, _ = header["format_version"], header["encoding"], dict(header["rules"])
    except (KeyError, TypeError, ValueError, RecursionError):
        raise LogikatoError(f"weights {path} were not saved by logikato") from None
    check_version(path, version, FORMAT_VERSION)
    return tensors, header


def load_network(path: str | Path, features: Features, *, warn: bool = True) -> Network:
    """The network in a file, if it fits. Other rules alone only earn a warning."""
    tensors, header = read_weights(path)
    name = features.game.config.name
    if header["encoding"] != features.encoding:
        raise LogikatoError(
            f"weights {path} do not fit {name}: they were trained on {header.get('config')} with "
            f"the encoding {header['encoding']}, but it needs {features.encoding}"
        )
    if key := unusable_tensor(tensors, features):
        raise LogikatoError(f"weights {path} are damaged: the tensor {key!r} is not usable")
    then, now = header["rules"], _rules(features)
    changed = [
        f"{key}={then.get(key)} (now {now.get(key)})"
        for key in now | then
        if then.get(key) != now.get(key)
    ]
    if changed and warn:
        message = f"weights {path} were trained on other rules: {', '.join(changed)}"
        warnings.warn(message, stacklevel=2)
    return Network.of(tensors)
