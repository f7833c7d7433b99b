"""The one reader of users' YAML: bounded in size and nesting, and faithful to what was typed.

Plain YAML would turn `6:30` into 390, `010` into 8 and `no` into False before anyone knows whether
text was meant. Here whatever looks like a number or a truth value becomes `Unquoted`, and the
`Options` field that receives it decides.
"""

import re
from pathlib import Path
from typing import Any

import yaml

from ..errors import LogikatoError, naming
from ..files import read_text
from ..validation import Model, Unquoted, interpreted, validate

MAX_BYTES = 256 * 1024
MAX_DEPTH = 8
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # It reads every scalar as text.
# Text pasted from a web page has no-break spaces where YAML needs plain ones.
_SPACING = re.compile(r"(?:^|:)[ \xa0]+", re.MULTILINE)
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_NOTHING = ("", "~", "null")
_NUMBER_OR_TRUTH = re.compile(
    r"[-+]?(0|[1-9][0-9_]{0,29})|[-+]?[0-9]{0,30}\.[0-9]*(e[-+][0-9]{1,2})?"
    r"|true|false|yes|no|on|off",
    re.IGNORECASE,
)


def yaml_content(text: str) -> Any:
    """Return the document as dicts, lists, text, `Unquoted` and None."""
    text = _SPACING.sub(lambda spacing: spacing[0].replace("\xa0", " "), text)
    try:
        _check_limits(text)
        return _content_of(yaml.compose(text, _LOADER))
    except yaml.MarkedYAMLError as error:
        mark: Any = error.problem_mark
        found = text[mark.index :].partition("\n")[0][:20]
        place = f" at {found!r}" if found else ""
        raise LogikatoError(
            f"line {mark.line + 1}: not valid YAML{place}: {error.problem}"
        ) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise LogikatoError(str(error).splitlines()[0]) from None


def parse_yaml(text: str, source: str, keep_text: bool = False) -> Any:
    """Return the document as JSON would have it. Errors name `source`.

    With `keep_text`, numbers and truth values are `Unquoted`, for an `Options` model to decide.
    """
    with naming(source):
        content = yaml_content(text)
    return content if keep_text else interpreted(content)


def read_mapping(path: str | Path, kind: str, keep_text: bool = False) -> dict[str, Any]:
    """Like `parse_yaml`, for a file of `key: value` lines. `kind` names the file in errors."""
    content = parse_yaml(read_text(path, kind, MAX_BYTES), f"{kind} {path}", keep_text)
    if not isinstance(content, dict):
        raise LogikatoError(f"{kind} {path} must consist of `key: value` lines")
    return content


def read_yaml_as(model: type[Model], path: str | Path, kind: str) -> Model:
    """Return a YAML file as an instance of `model`, an `Options`. `kind` names it in errors."""
    return validate(model, read_mapping(path, kind, keep_text=True), f"{kind} {path}")


def _content_of(node: yaml.Node | None) -> Any:
    if isinstance(node, yaml.MappingNode):
        return {key.value: _content_of(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return [_content_of(item) for item in node.value]
    if not isinstance(node, yaml.ScalarNode):
        return None
    if node.style:  # In quotes, or a block of lines.
        return node.value
    if node.value in _NOTHING:
        return None
    if _NUMBER_OR_TRUTH.fullmatch(node.value):
        return Unquoted(node.value, yaml.safe_load(node.value))
    return node.value


def _check_limits(text: str) -> None:
    """PyYAML has none. It would expand aliases without end, and drop a repeated key silently."""
    open_collections: list[list[yaml.Event]] = [[]]  # The items of each, so far.
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.AliasEvent):
            raise _error_at(event, "aliases (*name) are not read; write the value out")
        if getattr(event, "tag", None) or getattr(event, "anchor", None):
            raise _error_at(event, "put a text that begins with ! or & in quotes")
        surrogate = _SURROGATE.search(getattr(event, "value", ""))
        if surrogate:
            raise _error_at(event, f"{surrogate[0]!r} is half a character; write the whole one")

        if isinstance(event, yaml.NodeEvent):
            open_collections[-1].append(event)
        if isinstance(event, yaml.CollectionStartEvent):
            open_collections.append([])
        elif isinstance(event, yaml.MappingEndEvent):
            _check_keys(open_collections.pop()[::2])
        elif isinstance(event, yaml.SequenceEndEvent):
            open_collections.pop()
        if len(open_collections) > MAX_DEPTH + 1:
            raise _error_at(event, f"nested deeper than {MAX_DEPTH}")


def _check_keys(keys: list[yaml.Event]) -> None:
    names = set()
    for key in keys:
        if not isinstance(key, yaml.ScalarEvent):
            raise _error_at(key, "put a text that begins with { or [ in quotes")
        if key.value in names:
            raise _error_at(key, f"{key.value!r} is given twice")
        names.add(key.value)


def _error_at(event: Any, problem: str) -> LogikatoError:
    return LogikatoError(f"line {event.start_mark.line + 1}: {problem}")
