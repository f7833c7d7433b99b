"""YAML from users: bounded in size and nesting, without aliases, tags or repeated keys."""

import re
from pathlib import Path
from typing import Any

import yaml

from ..errors import LogikatoError
from ..files import read_text

MAX_BYTES = 256 * 1024
MAX_DEPTH = 8
# Text pasted from a web page has no-break spaces where YAML needs plain ones.
_SPACING = re.compile(r"(?:^|:)[ \xa0]+", re.MULTILINE)


class _Loader(yaml.SafeLoader):
    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        mark = self.peek_event().start_mark
        if self.check_event(yaml.AliasEvent):
            raise yaml.MarkedYAMLError(problem="aliases (*name) are not read", problem_mark=mark)
        if self.peek_event().tag:
            raise yaml.MarkedYAMLError(problem="tags (!name) are not read", problem_mark=mark)
        if self.depth >= MAX_DEPTH:
            raise yaml.MarkedYAMLError(problem=f"nested deeper than {MAX_DEPTH}", problem_mark=mark)
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                problem = f"{key.value!r} is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def parse_yaml(text: str, source: str) -> Any:
    text = _SPACING.sub(lambda found: found[0].replace("\xa0", " "), text)
    try:
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise LogikatoError(f"{source}{line}: {error.problem}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise LogikatoError(f"{source}: {str(error).splitlines()[0]}") from None


def read_mapping(path: str | Path, kind: str) -> dict[str, Any]:
    """The `key: value` lines of a YAML file. `kind` names the file in errors."""
    content = parse_yaml(read_text(path, kind, MAX_BYTES), f"{kind} {path}")
    if not isinstance(content, dict):
        raise LogikatoError(f"{kind} {path} must consist of `key: value` lines")
    return {str(key): value for key, value in content.items()}
