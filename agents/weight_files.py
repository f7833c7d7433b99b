"""Weights files: safetensors, with a header that says what the weights were trained on."""

import contextlib
import json
import warnings
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors
import safetensors.numpy

from ..encoding import Game
from ..encoding.features import Features
from ..errors import LogikatoError, check_version
from ..files import is_folder, read_bytes, write_atomically
from .networks.scoring import Network

FORMAT_VERSION = 1
MAX_BYTES = 128 << 20
WEIGHTS_FILE = "weights.safetensors"
# The kinds of network. Only the last needs torch, and the policy's own class.
SCORING, RELATIONAL, LAYERS, TORCH = "scoring", "relational", "layers", "torch"
_HEADER_KEY = "logikato"
MAX_MODEL_BYTES = 1 << 30  # of an SB3 model, or of its statistics

AgentFiles = dict[Path, bytes]  # The content of files, by their absolute paths.
_frozen_files: ContextVar[AgentFiles] = ContextVar("frozen_files")


class Weights(NamedTuple):
    """A network's `tensors` by name, and the `header` that describes them."""

    tensors: dict[str, np.ndarray]
    header: dict[str, Any]

    @property
    def network(self) -> str:
        """The kind of network that the tensors belong to."""
        return self.header.get("network", SCORING)


def save_weights(
    path: str | Path, tensors: Mapping[str, np.ndarray], features: Features, **provenance: object
) -> None:
    """Write a scoring network's `tensors` to `path`, with `features` and `provenance` as header."""
    header = {"encoding": features.encoding, **provenance}
    write_weights(path, Weights(Network.of(tensors)._asdict(), header), features.game)


def write_weights(path: str | Path, weights: Weights, game: Game) -> None:
    """Write `weights` to `path`. Their header gets `game`, unless it names one already."""
    header = {"config": game.config.name, "rules": rules_of(game), **weights.header}
    metadata = {_HEADER_KEY: json.dumps(header | {"format_version": FORMAT_VERSION})}
    write_atomically(path, safetensors.numpy.save(weights.tensors, metadata))


@contextlib.contextmanager
def reading_from(files: AgentFiles) -> Iterator[None]:
    """Meanwhile, agents are made from these `files`, whatever is at their paths by now."""
    token = _frozen_files.set(_frozen_files.get({}) | files)
    try:
        yield
    finally:
        _frozen_files.reset(token)


def read_agent_file(path: str | Path, kind: str, limit: int = MAX_MODEL_BYTES) -> bytes:
    """Like `files.read_bytes`, for a file that `reading_from` may stand in for."""
    content = _frozen_files.get({}).get(Path(path).absolute())
    return content if content and len(content) <= limit else read_bytes(path, kind, limit)


def read_weights(path: str | Path) -> Weights:
    """Read a weights file.

    Args:
        path: A `.safetensors` file of at most 128 MiB that logikato has written.

    Returns:
        The tensors and the header. The header has `format_version`, `config`, `rules` and
        `encoding`, and after training also the `command`, `seed`, `steps` and `cpu_minutes`.

    Raises:
        LogikatoError: If the file is missing, too large, damaged or not ours.
    """
    content = read_agent_file(path, "weights", MAX_BYTES)
    try:
        tensors = safetensors.numpy.load(content)
        # The library reads metadata only from a file, which may have changed by now.
        table_size = int.from_bytes(content[:8], "little")
        table = json.loads(content[8 : 8 + table_size])
    except (safetensors.SafetensorError, ValueError, KeyError, TypeError) as error:
        raise LogikatoError(f"weights {path} are cut off or damaged ({error})") from None
    try:
        header = json.loads(table["__metadata__"][_HEADER_KEY])
    except (KeyError, TypeError, ValueError, RecursionError):
        header = None
    match header:
        case {"format_version": version, "encoding": _, "rules": dict()}:
            check_version(path, version, FORMAT_VERSION)
            return Weights(tensors, header)
    raise LogikatoError(f"weights {path} were not saved by logikato")


def changed_options(then: Mapping[str, object], now: Mapping[str, object]) -> list[str]:
    """Describe each option whose value `now` is not what it was `then`."""
    changed = [key for key in {**now, **then} if then.get(key) != now.get(key)]
    return [f"{key}={then.get(key)} (now {now.get(key)})" for key in changed]


def warn_of_other_rules(source: str, changes: list[str]) -> None:
    """Warn of the `changed_options` since the network `source` was trained, if there are any."""
    if changes:
        warnings.warn(f"{source} was trained on other rules: {', '.join(changes)}", stacklevel=3)


def weights_file(path: Path) -> Path:
    """Return the weights file in the run folder `path`, or `path` itself if it is no folder."""
    return path / WEIGHTS_FILE if is_folder(path) else path


def rules_of(game: Game) -> dict[str, Any]:
    """Return the options of `game` that matter to a policy. A file counts by its content."""
    rules = game.config.rules_with_file(game.fingerprint and game.fingerprint[:12])
    return rules | dict.fromkeys(game.config.file_settings)
