"""The table top that every game is drawn on: its colours, frame, panels and text."""

import functools
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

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
        x, y, width, height = self
        return Box(x + margin, y + margin, width - 2 * margin, height - 2 * margin)

    def cells(self, columns: int, rows: int, gap: int) -> list["Box"]:
        """Equal parts, row by row."""
        across, down = (self.width + gap) // columns, (self.height + gap) // rows
        return [
            Box(self.x + column * across, self.y + row * down, across - gap, down - gap)
            for row in range(rows)
            for column in range(columns)
        ]

    def squares(self, count: int, largest: int, gap: int) -> list["Box"]:
        """`count` squares from the top left, as large as will fit."""
        for side in range(largest, 0, -1):
            columns = (self.width + gap) // (side + gap)
            if columns * ((self.height + gap) // (side + gap)) >= count:
                break
        step = side + gap
        return [
            Box(self.x + index % columns * step, self.y + index // columns * step, side, side)
            for index in range(count)
        ]


class Canvas:
    """A frame with a title and a status above the felt, and a caption below it."""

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
        """Write one line whose middle is at height `y`, and return its width."""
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
        step = size * 5 // 4
        lines = wrapped(text, size, bold, box.width, max(1, box.height // step))
        x = {"left": box.x, "centre": box.centre[0], "right": box.right}[align]
        for index, line in enumerate(lines):
            middle = box.centre[1] + (2 * index + 1 - len(lines)) * step // 2
            self.text(x, middle, line, size, colour, bold=bold, align=align, width=box.width)

    def panel(self, box: Box, colour: Colour, radius: int = 10) -> None:
        self.image.paste(colour, box[:2], _rounded_mask(box.width, box.height, radius))

    def seat_panel(self, box: Box, to_move: bool) -> None:
        """A seat's place, framed while it is that seat's turn."""
        if to_move:
            self.panel(box.inset(-3), GOLD, 13)
        self.panel(box, DARK_FELT)

    def disc(self, x: int, y: int, radius: int, colour: Colour) -> None:
        self.panel(Box(x - radius, y - radius, 2 * radius, 2 * radius), colour, radius)

    def sprite(self, picture: Image.Image, box: Box) -> None:
        """Put an RGBA picture in the centre of `box`."""
        x, y = box.centre
        self.image.paste(picture, (x - picture.width // 2, y - picture.height // 2), picture)


def seat_title(label: str, seat_is_to_move: bool, seat_has_won: bool) -> tuple[str, Colour]:
    """A seat's label with a sign before it, so that colour is never the only cue."""
    if seat_has_won:
        return f"★ {label}", GOLD
    return (f"▶ {label}", GOLD) if seat_is_to_move else (label, CREAM)


@functools.lru_cache(maxsize=256)
def _rounded_mask(width: int, height: int, radius: int) -> Image.Image:
    radius = max(1, min(radius, width // 2, height // 2))
    large = Image.new("L", (2 * radius * _SMOOTHING,) * 2)
    ImageDraw.Draw(large).ellipse((0, 0, large.width - 1, large.height - 1), fill=255)
    circle = large.reduce(_SMOOTHING)
    mask = Image.new("L", (width, height), 255)
    for right in (0, 1):
        for low in (0, 1):
            x, y = right * radius, low * radius
            corner = circle.crop((x, y, x + radius, y + radius))
            mask.paste(corner, (right * (width - radius), low * (height - radius)))
    return mask
