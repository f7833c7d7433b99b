"""House rules: functions `allows(view, move)` that forbid some of the legal moves.

A config holds only a rule's name, which is what results and records state. Reading those imports
nothing: a rule runs only if the user's own options have registered it here.
"""

import inspect
from collections.abc import Callable
from typing import Any

from ..errors import LogikatoError
from ..importing import CODE_NAME, imported, register_by_name

HouseRule = Callable[[dict[str, Any], dict[str, Any]], bool]
KNOWN_RULES: dict[str, HouseRule] = {}


def register_house_rule(rule: HouseRule | str) -> str:
    """Register a function, or import `module:function`. Returns the name that a config holds."""
    function: Any = rule
    name = None
    if isinstance(rule, str):
        if rule in KNOWN_RULES:
            return rule
        if CODE_NAME.fullmatch(rule):
            name = rule
            function = imported(rule)
    try:
        inspect.signature(function).bind("view", "move")
    except (TypeError, ValueError):
        raise LogikatoError(
            f"house_rule={rule!r:.80} is not a function allows(view, move), or module:function"
        ) from None
    return register_by_name(KNOWN_RULES, function, name)


def house_rule_named(name: str) -> HouseRule:
    """Return the rule that was registered under `name`."""
    if name not in KNOWN_RULES:
        raise LogikatoError(
            f"this game has the house rule {name!r:.200}, whose code is loaded only when you name "
            "it: give it as the option house_rule (--set house_rule=module:function)"
        )
    return KNOWN_RULES[name]
