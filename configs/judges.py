"""Judges of moves that players make in their own words.

As with house rules, a config holds only the name. A judge that a record states is never called,
be it code or an address, unless the user's own options have registered it here.
"""

from typing import Any

from ..errors import LogikatoError
from ..importing import CODE_NAME, imported, register_by_name

CATALOGUE = "catalogue"
MODEL = "model"
KNOWN_JUDGES: dict[str, Any] = {CATALOGUE: None}  # None for those that need no code of the user's.


def names_a_model(name: str) -> bool:
    """Return whether the `name` of an agent or a judge is `model` with its options."""
    return name.startswith(f"{MODEL},")


def register_judge(judge: Any) -> str:
    """Register a judge, and return the name that a config holds.

    `judge` is a function from prompt to reply or an object with a method `rule`. Or it is a text:
    `catalogue`, `model` or `module:function`, each followed by any `,option=value`.
    """
    name = None
    if isinstance(judge, str):
        if judge in KNOWN_JUDGES:
            return judge
        name = judge
        kind = name.partition(",")[0]
        if kind in (CATALOGUE, MODEL):
            return register_by_name(KNOWN_JUDGES, None, name)
        judge = imported(kind) if CODE_NAME.fullmatch(kind) else kind
    if not callable(judge) and not hasattr(judge, "rule"):
        raise LogikatoError(
            f"judge={judge!r:.80} is not {CATALOGUE}, {MODEL},name=NAME, "
            "or a function from prompt to reply (module:function)"
        )
    return register_by_name(KNOWN_JUDGES, judge, name)


def judge_named(name: str) -> Any:
    """Return the user's code that was registered under `name`; None for a built-in judge."""
    if name not in KNOWN_JUDGES:
        raise LogikatoError(
            f"this game has the judge {judge_identity(name)!r:.200}, which is called only when "
            "you name it: give it as the option judge (--set judge=...)"
        )
    return KNOWN_JUDGES[name]


def judge_identity(name: str) -> str:
    """What records and results state of the judge `name`: no address, and no other options."""
    kind, *settings = name.split(",")
    model_names = [setting for setting in settings if setting.strip().startswith("name=")]
    return ",".join([kind, *model_names])
