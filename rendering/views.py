"""What a game's `text` and `picture` parts offer. A module with these functions will do."""

from typing import TYPE_CHECKING, Any, Protocol

from ..encoding import Move, View

if TYPE_CHECKING:
    from PIL.Image import Image

Labels = Any
"""A game's `labels`: the names of its pieces in a form of its own, or None."""


class Text(Protocol):
    """Renders views and moves as text. The package's functions of the same names call it."""

    def render_text(self, view: View, labels: Labels, language: str, colour: bool, /) -> str:
        """Return `view` as lines of text, with ANSI colours if `colour` is set."""

    def move_text(self, move: Move, view: View, labels: Labels, language: str, /) -> str:
        """Return `move` in words, given the `view` before it."""


class Picture(Protocol):
    """Draws views, for `render_image`."""

    def draw(self, view: View, labels: Labels, language: str, caption: str, /) -> "Image":
        """Return `view` as an RGB image with `caption` below it, always of the same size."""
