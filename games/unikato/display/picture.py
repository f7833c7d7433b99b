"""A Unikato view as a picture: the other seats at the top, the viewer's rack at the bottom."""

import functools
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from ....encoding import View
from ....rendering.canvas import CREAM, DARK_FELT, DARK_WOOD, GOLD, PALE, WOOD, Box, Canvas
from ....rendering.captions import title_with_round
from . import PHRASES
from .text import score_text, status, table_span
from .tile_pictures import tile_picture

OTHER_SEATS = Box(16, 58, 992, 70)
TABLE = Box(16, 138, 764, 488)
BAG = Box(792, 138, 216, 104)
POOL = Box(792, 252, 216, 374)
OWN_SEAT = Box(16, 636, 992, 86)

_RACK_SLOTS = 12
_AXIS_ROOM = 24
_NAME_WIDTH = 164
# Few steps, so that the table seldom jumps between frames and scaled tiles can be reused.
_CELL_SIZES = (72, 60, 52, 46, 40, 36, 32, 28, 24, 20, 16, 12, 8, 5)


def draw(view: View, labels: None, language: str, caption: str) -> Image.Image:
    """Return `view` as a picture with `caption` below it."""
    say = PHRASES[language]
    canvas = Canvas(title_with_round("Unikato", view, language), status(view, language), caption)
    _draw_table(canvas, view)
    _draw_bag(canvas, view, say("bag"))
    _draw_pool(canvas, view, say("pool"))
    _draw_own_seat(canvas, view, language)
    players = view["players"]
    if players > 1:
        for offset, box in enumerate(OTHER_SEATS.cells(players - 1, 1, gap=12), start=1):
            _draw_other_seat(canvas, view, (view["seat"] + offset) % players, box, language)
    return canvas.image


def _draw_table(canvas: Canvas, view: View) -> None:
    """The laid tiles, as large as will fit, with their coordinates above and to the left."""
    columns = table_span(view, "x")
    rows = table_span(view, "y")
    width = TABLE.width - _AXIS_ROOM
    height = TABLE.height - _AXIS_ROOM
    largest_cell = min(width / len(columns), height / len(rows))
    cell = next(size for size in _CELL_SIZES if size <= largest_cell)
    left = TABLE.x + _AXIS_ROOM + (width - cell * len(columns)) // 2
    top = TABLE.y + _AXIS_ROOM + (height - cell * len(rows)) // 2

    def cell_at(x: int, y: int) -> Box:
        return Box(left + (x - columns.start) * cell, top + (y - rows.start) * cell, cell, cell)

    label_step = 1 if cell >= 24 else 5
    for x in columns:
        if x % label_step == 0:
            canvas.text(cell_at(x, 0).centre[0], top - 13, str(x), 12, PALE, align="centre")
    for y in rows:
        if y % label_step == 0:
            canvas.text(left - 8, cell_at(0, y).centre[1], str(y), 12, PALE, align="right")

    gap = 2 if cell >= 20 else 1
    # The last tile goes on top, or its neighbours would cover its frame.
    for laid in sorted(view["table"], key=lambda laid: laid["tile"] == view["last"]):
        box = cell_at(laid["x"], laid["y"])
        if laid["tile"] == view["last"]:
            canvas.panel(box.inset(-2), GOLD, cell // 7)
        canvas.sprite(tile_picture(laid["tile"], cell - gap), box)


def _draw_bag(canvas: Canvas, view: View, heading: str) -> None:
    canvas.panel(BAG, DARK_FELT)
    canvas.text(BAG.x + 12, BAG.y + 18, heading, 15, CREAM, bold=True)
    canvas.sprite(_bag_picture(), BAG)
    x, y = BAG.centre
    canvas.text(x, y + 14, str(view["bag"]), 22, CREAM, bold=True, align="centre")


@functools.cache
def _bag_picture() -> Image.Image:
    """The page's drawing of the bag. Pillow cannot read the SVG file, so this is a copy of it."""
    with Image.open(Path(__file__).parent / "page" / "bag.png") as picture:
        return picture.convert("RGBA")


def _draw_pool(canvas: Canvas, view: View, heading: str) -> None:
    canvas.panel(POOL, DARK_FELT)
    pool = view["pool"]
    canvas.text(POOL.x + 12, POOL.y + 18, heading, 15, CREAM, bold=True)
    canvas.text(POOL.right - 12, POOL.y + 18, str(len(pool)), 15, PALE, align="right")
    area = Box(POOL.x + 10, POOL.y + 38, POOL.width - 20, POOL.height - 46)
    for tile, box in zip(pool, area.squares(len(pool), largest=46, gap=4), strict=True):
        if tile in view["given"]:
            canvas.panel(box.inset(-3), GOLD, 7)
        canvas.sprite(tile_picture(tile, box.width), box)


def _draw_own_seat(canvas: Canvas, view: View, language: str) -> None:
    box = OWN_SEAT
    seat = view["seat"]
    canvas.seat_panel(box, seat == view["to_move"])
    score = score_text(view, seat, language)
    middle = box.centre[1] - (10 if score else 0)
    canvas.seat_name(view, seat, language, box.x + 14, middle, _NAME_WIDTH)
    canvas.text(box.x + 14, middle + 22, score, 13, PALE, width=_NAME_WIDTH)
    _draw_rack(canvas, view["rack"], Box(box.x + 186, box.y + 7, box.width - 196, 72))


def _draw_other_seat(canvas: Canvas, view: View, seat: int, box: Box, language: str) -> None:
    canvas.seat_panel(box, seat == view["to_move"])
    width = min(box.width - 16, 408)
    rack = Box(box.centre[0] - width // 2, box.y + 25, width, 40)
    canvas.seat_name(view, seat, language, rack.x + 2, box.y + 13, _NAME_WIDTH)
    canvas.text(rack.right, box.y + 13, score_text(view, seat, language), 13, PALE, align="right")
    known = view["known"][seat]
    backs = [None] * (view["rack_sizes"][seat] - len(known))
    _draw_rack(canvas, known + backs, rack)


def _draw_rack(canvas: Canvas, tiles: Sequence[int | None], box: Box) -> None:
    """A wooden bench with tiles standing on its ledge; None stands with its back to the viewer."""
    ledge = box.height // 8
    canvas.panel(box, WOOD, 6)
    canvas.panel(Box(box.x, box.bottom - ledge, box.width, ledge), DARK_WOOD, 3)
    step = min((box.width - 8) // _RACK_SLOTS, box.height - ledge)
    size = step - max(1, step // 12)
    left = box.centre[0] - step * len(tiles) // 2
    for index, tile in enumerate(tiles):
        slot = Box(left + index * step, box.bottom - ledge - size, step, size)
        canvas.sprite(tile_picture(tile, size), slot)
