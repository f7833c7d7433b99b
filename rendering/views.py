"""The shapes of what the renderers read."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from PIL.Image import Image

View = Mapping[str, Any]
Move = Mapping[str, Any]


class Text(Protocol):
    def render_text(self, view: Any, labels: Any, language: str, colour: bool, /) -> str: ...

    def move_text(self, move: Any, view: Any, labels: Any, language: str, /) -> str: ...


class Picture(Protocol):
    def draw(self, view: Any, labels: Any, language: str, caption: str, /) -> "Image": ...
