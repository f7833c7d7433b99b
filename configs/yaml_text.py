"""The one reader of users' YAML: bounded in size and nesting, and faithful to what was typed.

Plain YAML would turn `6:30` into 390, `010` into 8 and `no` into False before anyone knows whether
text was meant. Here whatever looks like a number or a truth value becomes `Unquoted`, and the
`Options` field that receives it decides.
"""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from ..errors import LogikatoError, naming
from ..files import read_text
from ..validation import Unquoted, interpreted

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
    """Return the document `text` as dicts, lists, text, `Unquoted` and None."""
    text = _SPACING.sub(lambda spacing: spacing[0].replace("\xa0", " "), text)
    try:
        return _read_document(yaml.parse(text, _LOADER))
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
    """Return the document `text` as JSON would have it. Errors name `source`.

    With `keep_text`, numbers and truth values are `Unquoted`, for an `Options` model to decide.
    """
    with naming(source):
        content = yaml_content(text)
    return content if keep_text else interpreted(content)


def read_mapping(path: str | Path, kind: str, keep_text: bool = False) -> dict[str, Any]:
    """Like `parse_yaml`, for the file `path` of `key: value` lines. `kind` names it in errors."""
    content = parse_yaml(read_text(path, kind, MAX_BYTES), f"{kind} {path}", keep_text)
    if not isinstance(content, dict):
        raise LogikatoError(f"{kind} {path} must consist of `key: value` lines")
    return content


def _read_document(events: Iterator[yaml.Event]) -> Any:
    """PyYAML's own loaders would expand aliases without end, and drop a repeated key silently."""
    roots = (event for event in events if isinstance(event, yaml.NodeEvent))
    root = next(roots, None)
    content = root and _read_value(root, events, depth=0)
    for second_root in roots:
        raise _error_at(second_root, "a second document begins here; remove the --- before it")
    return content


def _read_value(event: yaml.Event, events: Iterator[yaml.Event], depth: int) -> Any:
    """Return the value that begins with `event`. A collection takes its items from `events`."""
    _require_plain(event)
    if isinstance(event, yaml.ScalarEvent):
        return _scalar(event)
    if depth == MAX_DEPTH:
        raise _error_at(event, f"nested deeper than {MAX_DEPTH}")
    items = itertools.takewhile(lambda item: isinstance(item, yaml.NodeEvent), events)
    if isinstance(event, yaml.SequenceStartEvent):
        return [_read_value(item, events, depth + 1) for item in items]
    mapping = {}
    for key in items:
        _require_plain(key)
        if not isinstance(key, yaml.ScalarEvent):
            raise _error_at(key, "put a text that begins with { or [ in quotes")
        if key.value in mapping:
            raise _error_at(key, f"{key.value!r} is given twice")
        mapping[key.value] = _read_value(next(events), events, depth + 1)
    return mapping


def _scalar(event: yaml.ScalarEvent) -> str | None:
    text = event.value
    if event.style:  # In quotes, or a block of lines.
        return text
    if _NUMBER_OR_TRUTH.fullmatch(text):
        return Unquoted(text, yaml.safe_load(text))
    return None if text in _NOTHING else text


def _require_plain(event: Any) -> None:
    if isinstance(event, yaml.AliasEvent):
        raise _error_at(event, "aliases (*name) are not read; write the value out")
    if event.tag or event.anchor:
        raise _error_at(event, "put a text that begins with ! or & in quotes")
    surrogate = _SURROGATE.search(getattr(event, "value", ""))
    if surrogate:
        raise _error_at(event, f"{surrogate[0]!r} is half a character; write the whole one")


def _error_at(event: Any, problem: str) -> LogikatoError:
    return LogikatoError(f"line {event.start_mark.line + 1}: {problem}")
