"""The shapes of what the renderers read."""

from collections.abc import Mapping
from typing import Any

View = Mapping[str, Any]
Move = Mapping[str, Any]
