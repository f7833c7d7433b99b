"""Colours of text in a terminal."""

BOLD = "1"
FAINT = "2"
RED = "31"
GREEN = "32"
YELLOW = "33"


def paint(text: str, style: str, colour: bool) -> str:
    """Return `text` in an ANSI `style` if `colour` is set, and otherwise as it is."""
    return f"\x1b[{style}m{text}\x1b[0m" if colour and style else text
