"""House rules: functions `allows(view, move)` that forbid some of the legal moves.

A config holds only a rule's name. That is what results and records state, and reading them
imports nothing: the name must have been made known here, from the user's own options.
"""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from ..errors import LogikatoError
from ..importing import CODE_NAME, imported

HouseRule = Callable[[dict[str, Any], dict[str, Any]], bool]
KNOWN_RULES: dict[str, HouseRule] = {}


def made_known(rule: Any) -> str | None:
    """The name of a function, or of `module:function`."""
    if rule is None or (isinstance(rule, str) and rule in KNOWN_RULES):
        return rule
    named = isinstance(rule, str) and CODE_NAME.fullmatch(rule)
    function = imported(rule) if named else rule
    try:
        inspect.signature(function).bind("view", "move")
    except (TypeError, ValueError):
        wanted = "a function allows(view, move), or module:function"
        raise LogikatoError(f"house_rule={rule!r:.80} is not {wanted}") from None
    return kept_by_name(function, KNOWN_RULES, rule if named else None)


def kept_by_name(function: Any, known: dict[str, Any], given: str | None) -> str:
    """Put a user's function among the `known`, under the `given` name or else its own."""
    kind = function.func if isinstance(function, functools.partial) else function
    kind = kind if hasattr(kind, "__qualname__") else type(kind)
    name = stem = given or f"{kind.__module__}:{kind.__qualname__}"
    number = 1
    while known.setdefault(name, function) != function:  # such as two lambdas
        name = f"{stem} ({(number := number + 1)})"
    return name


def house_rule_named(name: str) -> HouseRule:
    if name not in KNOWN_RULES:
        raise LogikatoError(
            f"this game has the house rule {name!r:.200}, whose code is loaded only when you name "
            "it: give it as the option house_rule (--set house_rule=module:function)"
        )
    return KNOWN_RULES[name]
