"""Training a grid of options with several seeds each, and ranking the combinations."""

from .run import sweep

__all__ = ["sweep"]
