"""A LogoFix view as a picture: 25 stones beside the questions, or 50 above the children's seats."""

from PIL import Image

from ....encoding import View
from ....rendering.canvas import CREAM, DARK_FELT, GOLD, INK, PALE, Box, Canvas, Colour
from ..catalogue.model import Catalogue
from .commentary import Commentary, answer_key
from .stone_pictures import stone_picture

BOARD = Box(16, 62, 656, 656)
SIDEBAR = Box(688, 62, 320, 656)
MIDDLE = Box(17, 58, 992, 474)
CHILDREN = Box(16, 542, 992, 140)
REASON = Box(16, 691, 992, 33)

_SEAT_HEIGHT = 46
_QUESTION_HEIGHT = 38
_STONE_EDGE = (196, 182, 150)
_GREY = (132, 122, 104)
_RED = (244, 112, 96)
_MINT = (140, 226, 176)
_ORANGE = (255, 150, 60)
_SKY = (150, 200, 250)
_TAG_COLOURS = {
    "found": GOLD,
    "chip": GOLD,
    "at stake": _ORANGE,
    "spared": _SKY,
    "yes": _MINT,
    "no": _RED,
    "accepted": _MINT,
    "rejected": _RED,
    "voting": _ORANGE,
}


def draw(view: View, catalogue: Catalogue | None, language: str, caption: str) -> Image.Image:
    """Return `view` as a picture with `caption` below it."""
    words = Commentary(view, catalogue, language)
    canvas = Canvas(words.title(), words.status(), caption)
    if words.is_childrens_game:
        _draw_board(canvas, words, MIDDLE.cells(10, 5, gap=6))
        _draw_children(canvas, words)
        if view["last_reason"]:
            _draw_reason(canvas, words)
    else:
        _draw_board(canvas, words, BOARD.cells(5, 5, gap=12))
        x, y, width, _ = SIDEBAR
        for seat in range(view["players"]):
            _draw_seat(canvas, words, seat, Box(x, y, width, _SEAT_HEIGHT))
            y += _SEAT_HEIGHT + 7
        _draw_questions(canvas, words, Box(x, y + 4, width, SIDEBAR.bottom - y - 8))
    return canvas.image


def _draw_board(canvas: Canvas, words: Commentary, places: list[Box]) -> None:
    for position, box in enumerate(places):
        if position not in words.view["remaining"]:
            canvas.panel(box, DARK_FELT, box.width // 8)
            continue
        mark = words.mark(position)
        if mark:
            canvas.panel(box.inset(-4), _TAG_COLOURS[mark], box.width // 8 + 4)
        _draw_stone(canvas, words, position, box)
        canvas.text(box.x + 6, box.y + 12, str(position), 10, _GREY)
        if mark:
            _draw_tag(canvas, words, mark, Box(box.right - 78, box.y - 9, 82, 19))


def _draw_stone(canvas: Canvas, words: Commentary, position: int, box: Box) -> None:
    """A stone with its picture above its name, or with only one of them."""
    radius = box.width // 8
    face = box._replace(height=box.height - max(2, box.height // 24))
    canvas.panel(box, _STONE_EDGE, radius)
    canvas.panel(face, CREAM, radius)
    name = words.stone(position)
    has_room_for_both = box.height >= 72
    picture_size = face.height * 5 // 8 if has_room_for_both else face.height * 4 // 5
    picture = stone_picture(words.catalogue, words.view["stones"][position], picture_size)
    font_size = max(9, box.width // 8)
    if picture is None:
        canvas.paragraph(face.inset(box.width // 20), name, font_size, INK, bold=True)
    elif has_room_for_both:
        name_height = box.height // 5
        canvas.sprite(picture, face._replace(height=face.height - name_height))
        y = face.bottom - name_height * 2 // 3
        canvas.text(face.centre[0], y, name, font_size, INK, align="centre", width=box.width - 6)
    else:
        canvas.sprite(picture, face)


def _draw_tag(canvas: Canvas, words: Commentary, key: str, box: Box) -> None:
    canvas.panel(box, _TAG_COLOURS[key], box.height // 2)
    canvas.text(*box.centre, words.say(key), 12, INK, bold=True, align="centre", width=box.width)


def _draw_place(canvas: Canvas, words: Commentary, seat: int, box: Box) -> None:
    """A seat's panel with its name and, below that, its score."""
    canvas.seat_panel(box, seat == words.view["to_move"])
    canvas.seat_name(words.view, seat, words.language, box.x + 10, box.y + 14, box.width - 16)
    canvas.text(box.x + 10, box.y + 33, words.score(seat), 12, PALE, width=box.width - 16)


def _draw_seat(canvas: Canvas, words: Commentary, seat: int, box: Box) -> None:
    view = words.view
    _draw_place(canvas, words, seat, box)
    canvas.text(box.right - 10, box.y + 14, words.role(seat), 13, CREAM, align="right")
    colour, key = (GOLD, "chips") if view["variant"] == "main" else (_RED, "red_chips")
    _draw_chips(canvas, view[key][seat], colour, box.right - 18, box.y + 33)


def _draw_chips(canvas: Canvas, count: int, colour: Colour, right: int, y: int) -> None:
    """A row of chips that overlap more, the more there are."""
    step = min(18, 110 / max(count, 1))
    for index in range(count):
        x = right - round(index * step)
        canvas.disc(x, y, 8, CREAM)
        canvas.disc(x, y, 7, colour)


def _draw_questions(canvas: Canvas, words: Commentary, box: Box) -> None:
    """The questions with their answers; the latest ones, if not all fit."""
    canvas.panel(box, DARK_FELT)
    canvas.text(box.x + 10, box.y + 18, words.say("questions"), 15, CREAM, bold=True)
    stones_left = words.say("stones left", count=len(words.view["remaining"]))
    canvas.text(box.right - 10, box.y + 18, stones_left, 13, PALE, align="right")
    rows = (box.height - 40) // _QUESTION_HEIGHT
    latest = list(enumerate(words.view["asked"], start=1))[-rows:]
    for row, (number, asked) in enumerate(latest):
        line = Box(box.x + 34, box.y + 36 + row * _QUESTION_HEIGHT, box.width - 96, 36)
        middle = line.centre[1]
        canvas.text(line.x - 8, middle, str(number), 12, PALE, align="right")
        canvas.paragraph(line, words.question(asked), 14, CREAM, align="left")
        answer = answer_key(asked["answer"])
        _draw_tag(canvas, words, answer, Box(box.right - 54, middle - 10, 44, 20))


def _draw_children(canvas: Canvas, words: Commentary) -> None:
    """The seats of a children's game, and beside them the stone that the leader shows."""
    view = words.view
    seats = CHILDREN
    if view["variant"] == "together":
        leader = seats._replace(width=116)
        seats = Box(leader.right + 10, seats.y, seats.width - leader.width - 10, seats.height)
        canvas.panel(leader, DARK_FELT)
        label = words.say("shown")
        canvas.text(leader.centre[0], leader.y + 16, label, 14, CREAM, bold=True, align="centre")
        if view["shown"] is not None:
            _draw_stone(canvas, words, view["shown"], Box(leader.x + 10, leader.y + 34, 96, 96))
    for seat, box in enumerate(seats.cells(view["players"], 1, gap=10)):
        _draw_child(canvas, words, seat, box)


def _draw_child(canvas: Canvas, words: Commentary, seat: int, box: Box) -> None:
    """A seat with the stones it keeps and, framed, the one it holds up."""
    view = words.view
    _draw_place(canvas, words, seat, box)
    pick = view["picks"][seat]
    stones = list(view["kept"][seat])
    if pick is not None and pick not in stones:
        stones.append(pick)
    area = Box(box.x + 9, box.y + 47, box.width - 18, box.height - 54)
    for position, place in zip(stones, area.squares(len(stones), largest=84, gap=6), strict=True):
        if position == pick:
            canvas.panel(place.inset(-3), _ORANGE, place.width // 8 + 3)
        _draw_stone(canvas, words, position, place)


def _draw_reason(canvas: Canvas, words: Commentary) -> None:
    argument, verdict = words.last_reason()
    middle = REASON.centre[1]
    canvas.panel(REASON, DARK_FELT)
    _draw_tag(canvas, words, verdict, Box(REASON.x + 8, middle - 11, 124, 22))
    canvas.text(REASON.x + 144, middle, argument, 15, CREAM, width=REASON.width - 154)
