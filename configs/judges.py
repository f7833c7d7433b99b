"""Judges of moves in a player's own words, by name.

As with house rules, a config holds only the name. One that a record states is never called, be it
code or an address: it must have been made known here, from the user's own options.
"""

from typing import Any

from ..errors import LogikatoError
from ..importing import CODE_NAME, imported
from .house_rules import kept_by_name

CATALOGUE, MODEL = "catalogue", "model"
KNOWN_JUDGES: dict[str, Any] = {CATALOGUE: None}  # None for those that need no code of the user's


def judge_made_known(judge: Any) -> str:
    """The name of a function; or `catalogue`, `model` or `module:function` with its options."""
    if isinstance(judge, str) and judge in KNOWN_JUDGES:
        return judge
    kind = judge.partition(",")[0] if isinstance(judge, str) else ""
    found = imported(kind) if CODE_NAME.fullmatch(kind) else judge
    if kind in (CATALOGUE, MODEL):
        found = None
    elif not (callable(found) or hasattr(found, "rule")):
        wanted = (
            f"{CATALOGUE}, {MODEL},name=NAME, or a function from prompt to reply (module:function)"
        )
        raise LogikatoError(f"judge={kind or judge!r:.80} is not {wanted}")
    return kept_by_name(found, KNOWN_JUDGES, judge if kind else None)


def judge_named(name: str) -> Any:
    if name not in KNOWN_JUDGES:
        raise LogikatoError(
            f"this game has the judge {judge_identity(name)!r:.200}, which is called only when "
            "you name it: give it as the option judge (--set judge=...)"
        )
    return KNOWN_JUDGES[name]


def judge_identity(name: str) -> str:
    """What records and results state: who judges, without an address or other options."""
    kind, *settings = name.split(",")
    return ",".join([kind, *(each for each in settings if each.strip().startswith("name="))])
