"""The keys that a LogoFix view may have, and their types."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field, StrictStr

from ....encoding.puzzles import Flag, Items, Number, Unordered, ViewPart, WrittenView
from ....errors import IllegalPositionError

# What only the views of games with open questions have.
_OPEN_QUESTION_KEYS = ("may_say", "pending", "refused", "last_answer")


class _Asked(ViewPart):
    question: StrictStr
    answer: Flag


class _Found(ViewPart):
    seat: Number
    stone: StrictStr


class _Reason(ViewPart):
    seat: Number
    question: StrictStr
    stones: Items[Number]
    accepted: Flag | None


class LogoFixView(WrittenView):
    """The keys of all variants. None stands for one that was left out."""

    variant: StrictStr | None = None
    stones: Items[StrictStr]
    remaining: Unordered | None = None
    asker: Number | None = None
    points: Items[Number] | None = None
    hider: Number | None = None
    hidden: Number | None = None
    at_stake: Unordered = Field(default=[])
    spared: Unordered = Field(default=[])
    asked: Items[_Asked] = Field(default=[])
    last_answer: Flag | None = None
    last_found: _Found | None = None
    chips: Items[Number] | None = None
    red_chips: Items[Number] | None = None
    shown: Number | None = None
    picks: Items[Number | None] | None = None
    kept: Items[Items[Number]] | None = None
    goal: Number | None = None
    last_reason: _Reason | None = None


def read_view(view: Mapping[str, Any]) -> LogoFixView:
    """Return `view` with its keys and types checked, and without its open questions."""
    if isinstance(view, Mapping) and "may_say" in view:
        if view.get("pending"):
            raise IllegalPositionError("L15", "a question is still waiting for its ruling")
        # Of open questions, only the stones that they have left count.
        view = {key: value for key, value in view.items() if key not in _OPEN_QUESTION_KEYS}
        if isinstance(view.get("asked"), list | tuple):
            view["asked"] = [entry for entry in view["asked"] if not _is_open_question(entry)]
    return LogoFixView.read(view, "logofix")


def _is_open_question(entry: object) -> bool:
    return isinstance(entry, Mapping) and "text" in entry
