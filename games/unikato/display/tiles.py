"""What a tile is called."""

from ....errors import check_range
from ..rules.table import FEATURES, TILES
from . import PHRASES

# The values of the four features, in the order of rule U1. Each is the key of a phrase.
_COLOURS = ("yellow", "blue", "pink")
_BACKGROUNDS = ("white", "grey", "black")
_SHAPES = ("circle", "cross", "square")
_SIZES = ("small", "medium", "large")
_CODE_LETTERS = ("YBP", "wgk", "o+#", "123")


def tile_features(tile: int) -> list[int]:
    """Return a tile's colour, background, shape and size, each from 0 to 2 (rule U1)."""
    check_range("tile", tile, 0, TILES - 1)
    return FEATURES[tile].tolist()


def tile_code(tile: int) -> str:
    """Return one character for each feature, the same in every language. Tile 0 is "Ywo1"."""
    features = zip(_CODE_LETTERS, tile_features(tile), strict=True)
    return "".join(letters[value] for letters, value in features)


def tile_name(tile: int, language: str = "en", as_object: bool = False) -> str:
    """Return a name such as "small yellow circle on white".

    With `as_object` it has the article and the endings that the object of a move needs.
    """
    say = PHRASES[language]
    colour, background, shape, size = tile_features(tile)
    return say(
        f"the {_SHAPES[shape]}" if as_object else _SHAPES[shape],
        size=say(_SIZES[size]),
        colour=say(_COLOURS[colour]),
        background=say(_BACKGROUNDS[background]),
    )
