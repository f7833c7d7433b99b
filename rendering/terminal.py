"""Text that is safe to print, and ANSI colours."""

import unicodedata

from ..languages import printable as printable

BOLD = "1"
FAINT = "2"
RED = "31"
GREEN = "32"
YELLOW = "33"


def paint(text: str, style: str, colour: bool) -> str:
    """`text` in an ANSI style, if `colour` is set."""
    return f"\x1b[{style}m{text}\x1b[0m" if colour and style else text


def columns(text: str) -> int:
    """How many terminal columns `text` fills."""
    visible = (c for c in text if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)
