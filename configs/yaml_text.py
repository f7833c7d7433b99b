"""YAML from users: bounded in size and nesting, without aliases or repeated keys."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml

from ..errors import LogikatoError
from ..files import read_text
from ..validation import Model, validate

MAX_BYTES = 256 * 1024
MAX_DEPTH = 8
# Text pasted from a web page has no-break spaces where YAML needs plain ones.
_SPACING = re.compile(r"(?:^|:)[ \xa0]+", re.MULTILINE)
_SURROGATE = re.compile(r"[\ud800-\udfff]")


def parse_yaml(text: str, source: str) -> Any:
    """Numbers, texts, lists and dicts, as YAML 1.1 spells them. `source` is named in errors."""
    text = _SPACING.sub(lambda found: found[0].replace("\xa0", " "), text)
    try:
        return _read(yaml.load, text, yaml.SafeLoader)
    except LogikatoError as cause:
        raise LogikatoError(f"{source}: {cause}") from None


def yaml_nodes(text: str) -> yaml.Node | None:
    """A tree that knows its lines. Its scalars stay text, also `no` and `007`."""
    return _read(yaml.compose, text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def read_mapping(path: str | Path, kind: str) -> dict[str, Any]:
    """The `key: value` lines of a YAML file. `kind` names the file in errors."""
    content = parse_yaml(read_text(path, kind, MAX_BYTES), f"{kind} {path}")
    if not isinstance(content, dict):
        raise LogikatoError(f"{kind} {path} must consist of `key: value` lines")
    return {str(key): value for key, value in content.items()}


def read_yaml_as(model: type[Model], path: str | Path, kind: str) -> Model:
    """Return a YAML file as an instance of `model`. `kind` names the file in errors."""
    return validate(model, read_mapping(path, kind), f"{kind} {path}")


def _read(build: Callable[..., Any], text: str, loader: Any) -> Any:
    try:
        _check_limits(text, loader)
        return build(text, loader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise LogikatoError(f"{line}not valid YAML: {error.problem}") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise LogikatoError(str(error).splitlines()[0]) from None


def _check_limits(text: str, loader: Any) -> None:
    """PyYAML has none. It would expand aliases without end, and drop a repeated key silently."""
    unclosed: list[list[Any]] = [[]]  # The items so far of each open list or mapping.
    for event in yaml.parse(text, loader):
        if isinstance(event, yaml.NodeEvent):
            unclosed[-1].append(event)
        if isinstance(event, yaml.CollectionStartEvent):
            unclosed.append([])
        elif isinstance(event, yaml.CollectionEndEvent):
            items = unclosed.pop()
            _check_keys(items[::2] if isinstance(event, yaml.MappingEndEvent) else [])
        elif isinstance(event, yaml.AliasEvent):
            raise _refusal(event, "aliases (*name) are not read; write the value out")
        elif half := _SURROGATE.search(getattr(event, "value", "")):
            raise _refusal(event, f"{half[0]!r} is half a character; write the character itself")
        if len(unclosed) > MAX_DEPTH + 1:
            raise _refusal(event, f"nested deeper than {MAX_DEPTH}")
        if loader is yaml.SafeLoader and getattr(event, "tag", None):
            raise _refusal(event, "tags (!name) are not read")


def _check_keys(keys: list[Any]) -> None:
    first: dict[str, yaml.Event] = {}
    for key in keys:
        if isinstance(key, yaml.ScalarEvent) and first.setdefault(key.value, key) is not key:
            raise _refusal(key, f"{key.value!r} is given twice")


def _refusal(event: Any, problem: str) -> LogikatoError:
    return LogikatoError(f"line {event.start_mark.line + 1}: {problem}")
