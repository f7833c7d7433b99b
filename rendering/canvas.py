"""The table top that every game is drawn on: its colours, frame, panels and text."""

import functools
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from ..encoding import View
from .captions import seat_label
from .lettering import line_mask, wrapped

Colour = tuple[int, int, int]
Alignment = Literal["left", "centre", "right"]

WIDTH, HEIGHT = 1024, 768  # multiples of 16, as video encoders want
FELT = (38, 104, 82)
DARK_FELT = (29, 83, 66)
FRAME = (22, 42, 38)
WOOD = (196, 148, 94)
DARK_WOOD = (134, 92, 52)
CREAM = (250, 244, 228)
PALE = (176, 208, 194)
INK = (34, 30, 30)
GOLD = (255, 205, 64)

_SMOOTHING = 4  # Pillow draws hard edges, so shapes are drawn larger and then reduced


class Box(NamedTuple):
    """A rectangle in pixels. `x` and `y` are its top left corner."""

    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def inset(self, margin: int) -> "Box":
        """Return the box shrunk by `margin` on every side, or grown if that is negative."""
        x, y, width, height = self
        return Box(x + margin, y + margin, width - 2 * margin, height - 2 * margin)

    def cells(self, columns: int, rows: int, gap: int) -> list["Box"]:
        """Divide the box into a grid of equal cells that are `gap` apart, listed row by row."""
        across = (self.width + gap) // columns
        down = (self.height + gap) // rows
        return [
            Box(self.x + column * across, self.y + row * down, across - gap, down - gap)
            for row in range(rows)
            for column in range(columns)
        ]

    def squares(self, count: int, largest: int, gap: int) -> list["Box"]:
        """Return `count` squares, row by row, with the longest side up to `largest` that fits."""
        for side in range(largest, 0, -1):
            columns = (self.width + gap) // (side + gap)
            rows = (self.height + gap) // (side + gap)
            if columns * rows >= count:
                break
        step = side + gap
        return [
            Box(self.x + index % columns * step, self.y + index // columns * step, side, side)
            for index in range(count)
        ]


class Canvas:
    """A picture being drawn: felt, with a title and a status above it and a caption below.

    Attributes:
        image: The picture so far.
    """

    def __init__(self, title: str, status: str, caption: str) -> None:
        self.image = Image.new("RGB", (WIDTH, HEIGHT), FRAME)
        self.image.paste(FELT, (0, 48, WIDTH, HEIGHT - 36))
        title_width = self.text(16, 24, title, 20, CREAM, bold=True, width=540)
        self.text(WIDTH - 16, 24, status, 18, GOLD, align="right", width=WIDTH - 56 - title_width)
        self.text(WIDTH // 2, HEIGHT - 18, caption, 17, CREAM, align="centre", width=WIDTH - 32)

    def text(
        self,
        x: int,
        y: int,
        text: str,
        size: int,
        colour: Colour,
        *,
        bold: bool = False,
        align: Alignment = "left",
        width: int = WIDTH,
    ) -> int:
        """Write one line of at most `width` pixels around the height `y`. Return its width."""
        mask = line_mask(text, size, bold, width)
        shift = {"left": 0, "centre": mask.width // 2, "right": mask.width}[align]
        self.image.paste(colour, (x - shift, y - mask.height // 2), mask)
        return mask.width

    def paragraph(
        self,
        box: Box,
        text: str,
        size: int,
        colour: Colour,
        *,
        bold: bool = False,
        align: Alignment = "centre",
    ) -> None:
        """Write `text` halfway down `box`, on as many lines as fit."""
        line_height = size * 5 // 4
        lines = wrapped(text, size, bold, box.width, max(1, box.height // line_height))
        x = {"left": box.x, "centre": box.centre[0], "right": box.right}[align]
        for index, line in enumerate(lines):
            middle = box.centre[1] + (2 * index + 1 - len(lines)) * line_height // 2
            self.text(x, middle, line, size, colour, bold=bold, align=align, width=box.width)

    def panel(self, box: Box, colour: Colour, radius: int = 10) -> None:
        """Fill `box`, with corners that are rounded by `radius`."""
        self.image.paste(colour, box[:2], _rounded_mask(box.width, box.height, radius))

    def seat_panel(self, box: Box, to_move: bool) -> None:
        """Draw a seat's place, with a frame if the seat is `to_move`."""
        if to_move:
            self.panel(box.inset(-3), GOLD, 13)
        self.panel(box, DARK_FELT)

    def seat_name(self, view: View, seat: int, language: str, x: int, y: int, width: int) -> None:
        """Write a seat's name. A winner or the mover gets a sign, and not only a colour."""
        name = seat_label(view, seat, language)
        colour = GOLD
        if seat in view["winners"]:
            name = f"★ {name}"
        elif seat == view["to_move"]:
            name = f"▶ {name}"
        else:
            colour = CREAM
        self.text(x, y, name, 15, colour, bold=True, width=width)

    def disc(self, x: int, y: int, radius: int, colour: Colour) -> None:
        """Fill a circle around `x` and `y`."""
        self.panel(Box(x - radius, y - radius, 2 * radius, 2 * radius), colour, radius)

    def sprite(self, picture: Image.Image, box: Box) -> None:
        """Put an RGBA picture in the centre of `box`."""
        x, y = box.centre
        self.image.paste(picture, (x - picture.width // 2, y - picture.height // 2), picture)


@functools.lru_cache(maxsize=256)
def _rounded_mask(width: int, height: int, radius: int) -> Image.Image:
    large = Image.new("L", (width * _SMOOTHING, height * _SMOOTHING))
    edges = 0, 0, large.width - 1, large.height - 1
    ImageDraw.Draw(large).rounded_rectangle(edges, radius * _SMOOTHING, fill=255)
    return large.reduce(_SMOOTHING)
