"""Pictures of Unikato's tiles.

Hue is never the only cue to a motif's colour: yellow is light and plain, pink is darker and dotted,
blue is darkest and striped. An outline sets every motif off from its background.
"""

import functools

from PIL import Image, ImageDraw

from ....rendering.canvas import CREAM, DARK_WOOD, WOOD
from .tiles import tile_features

YELLOW, BLUE, PINK = range(3)
WHITE, GREY, BLACK = range(3)
CIRCLE, CROSS, SQUARE = range(3)

_SIDE = 160  # tiles are drawn at this size and scaled to the one asked for
_MIDDLE = _SIDE // 2
_MOTIF_COLOURS = ((255, 226, 48), (10, 62, 190), (255, 132, 192))
_BACKGROUNDS = ((252, 251, 247), (126, 128, 132), (22, 22, 26))
_EDGES = ((196, 194, 186), (168, 170, 174), (72, 72, 80))
_RADII = (28, 46, 65)
_DOT_SPACINGS = (64, 25, 38)  # by size, so that no outline cuts through a dot
_OUTLINE_WIDTH = 5


@functools.lru_cache(maxsize=2048)
def tile_picture(tile: int | None, size: int) -> Image.Image:
    """Return a tile, or for None a tile's back, as RGBA. It is cached, so do not draw on it."""
    return _full_size(tile).resize((size, size), Image.Resampling.HAMMING).convert("RGBA")


@functools.cache
def _full_size(tile: int | None) -> Image.Image:
    picture = Image.new("RGBA", (_SIDE, _SIDE))
    pen = ImageDraw.Draw(picture)
    face = (0, 0, _SIDE - 1, _SIDE - 1)
    if tile is None:
        pen.rounded_rectangle(face, 16, fill=(232, 204, 158), outline=DARK_WOOD, width=6)
        pen.regular_polygon((_MIDDLE, _MIDDLE, 40), 4, rotation=45, fill=WOOD)
    else:
        colour, background, shape, size = tile_features(tile)
        pen.rounded_rectangle(face, 16, _BACKGROUNDS[background], _EDGES[background], width=5)
        is_dark = background == BLACK or (background, colour) == (GREY, BLUE)
        outline = CREAM if is_dark else (0, 0, 0)
        picture.paste(outline, mask=_motif_mask(shape, _RADII[size], _OUTLINE_WIDTH))
        picture.paste(_pattern(colour, size), mask=_motif_mask(shape, _RADII[size], 0))
    return picture.convert("RGBa")  # premultiplied once, or every resize would do it again


def _motif_mask(shape: int, radius: int, rim: int) -> Image.Image:
    """The pixels that a motif covers, with `rim` more all around."""

    def extent(across: float, down: float) -> tuple[int, int, int, int]:
        x = round(across) + rim
        y = round(down) + rim
        return _MIDDLE - x, _MIDDLE - y, _MIDDLE + x - 1, _MIDDLE + y - 1

    mask = Image.new("L", (_SIDE, _SIDE))
    pen = ImageDraw.Draw(mask)
    if shape == CIRCLE:
        pen.ellipse(extent(radius, radius), fill=255)
    elif shape == CROSS:
        pen.rectangle(extent(radius, 0.3 * radius), fill=255)
        pen.rectangle(extent(0.3 * radius, radius), fill=255)
    else:  # a square as wide as the circle would look a size larger
        pen.rectangle(extent(0.9 * radius, 0.9 * radius), fill=255)
    return mask


@functools.cache
def _pattern(colour: int, size: int) -> Image.Image:
    """What fills a motif: its colour, plain, striped or dotted."""
    picture = Image.new("RGB", (_SIDE, _SIDE), _MOTIF_COLOURS[colour])
    pen = ImageDraw.Draw(picture)
    if colour == BLUE:
        for shift in range(-_SIDE, _SIDE, 32):
            pen.line((shift, _SIDE, shift + _SIDE, 0), fill=(140, 190, 255), width=6)
    elif colour == PINK:
        dots = range(_MIDDLE % _DOT_SPACINGS[size], _SIDE, _DOT_SPACINGS[size])
        for x in dots:
            for y in dots:
                pen.ellipse((x - 7, y - 7, x + 6, y + 6), fill=(122, 10, 70))
    return picture
