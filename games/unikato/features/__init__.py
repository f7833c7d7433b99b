"""Facts about racks and tables: the scoring policy's features, and what they are made from."""


def names(words: str) -> tuple[str, ...]:
    return tuple(words.split())
