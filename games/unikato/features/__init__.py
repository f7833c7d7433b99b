"""The scoring policy's features: `going_out` for the published ending, `points` for that goal."""


def names(words: str) -> tuple[str, ...]:
    """Return the names in a text that has white space between them."""
    return tuple(words.split())
