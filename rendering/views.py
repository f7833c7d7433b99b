"""The shapes of what the renderers read."""

from collections.abc import Mapping
from typing import Any, Protocol

View = Mapping[str, Any]
Move = Mapping[str, Any]


class StoneLabels(Protocol):
    """The part of a LogoFix catalogue that rendering needs."""

    def stone_name(self, stone: str, language: str, /) -> str: ...

    def question_text(self, question: str, language: str, /) -> str: ...

    def emoji(self, stone: str, /) -> str | None: ...
