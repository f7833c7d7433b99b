"""Play in the browser or the terminal, studies with people, and the replay viewer."""

from typing import Any

JsonObject = dict[str, Any]
"""What a server sends to the page, or keeps as JSON in its data file."""
