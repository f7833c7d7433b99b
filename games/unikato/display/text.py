"""Unikato's moves and views as text. This module is the game's `rendering.views.Text`."""

import textwrap

from ....encoding import Move, View
from ....errors import unknown
from ....rendering.ansi import BOLD, FAINT, paint
from ....rendering.captions import joined, player_name, result_text, seat_line, title_with_round
from ..game import Unikato
from . import PHRASES
from .tiles import tile_code, tile_features, tile_name

_TILES_PER_LINE = 14
# Numbers of the 256-colour palette. Each background has its own shades, to stay readable.
_ANSI_BACKGROUNDS = (231, 244, 16)
_ANSI_COLOURS = ((136, 20, 162), (226, 18, 219), (226, 75, 212))


def move_text(move: Move, view: View, labels: None, language: str) -> str:
    """Return `move` in words, given the `view` before it."""
    say = PHRASES[language]
    kind = move["move"]
    if kind not in Unikato.move_fields:
        raise unknown("move", kind, Unikato.move_fields)
    if kind == "end":
        return say(f"move {_meaning_of_end(view)}")
    if kind == "draw":
        return say("move draw")
    tile = tile_name(move["tile"], language, as_object=True)
    return say(f"move {kind}", tile=tile, x=move.get("x"), y=move.get("y"))


def _meaning_of_end(view: View) -> str:
    if view["phase"] == "chain":
        return "to bonus" if view["bonus_earned"] else "end turn"
    return "decline" if view["phase"] == "bonus" else "pass"


def status(view: View, language: str) -> str:
    """Return who has to decide what, or how the game has ended."""
    say = PHRASES[language]
    if view["phase"] == "over":
        is_solo = view["players"] == 1
        summary = say("solo result", count=view["points"][0]) if is_solo else ""
        return result_text(view, language, summary)
    task = say(f"phase {view['phase']}", player=player_name(view["to_move"], language))
    # These hold for the turn, but cannot be seen on the table.
    conditions = {
        "bonus earned": view["bonus_earned"],
        "in bonus": view["in_bonus"] and view["phase"] in ("chain", "swap"),
        "idle": view["idle"] > 0,
        "take blocked": view["take_blocked"],
    }
    remarks = [say(key, count=view["idle"]) for key, holds in conditions.items() if holds]
    return f"{task} ({joined(*remarks)})" if remarks else task


def score_text(view: View, seat: int, language: str) -> str:
    """Return a seat's points or penalty points, or an empty text if they decide nothing."""
    say = PHRASES[language]
    if "points" not in view:
        return say("penalties", count=view["penalties"][seat]) if view["rounds"] > 1 else ""
    points = say("points", count=view["points"][seat])
    if view["players"] > 1 or view["phase"] == "over":
        return points
    return joined(points, say("turns left", count=view["turns_left"]))


def render_text(view: View, labels: None, language: str, colour: bool) -> str:
    """Return `view` as lines of text, with ANSI colours if `colour` is set."""
    say = PHRASES[language]
    lines = [
        title_with_round("Unikato", view, language),
        paint(status(view, language), BOLD, colour),
        "",
        *_grid(view, colour),
        "",
        _tile_list(say("rack"), view["rack"], colour),
        _tile_list(say("pool"), view["pool"], colour),
    ]
    if view["given"]:
        lines.append(_tile_list(say("given"), view["given"], colour))
    lines += [f"{say('bag')}: {say('tiles', count=view['bag'])}", ""]
    for seat, known in enumerate(view["known"]):
        tile_count = say("tiles", count=view["rack_sizes"][seat])
        score = score_text(view, seat, language)
        known_tiles = say("known", tiles=_codes(known, colour)) if known else ""
        lines.append(seat_line(view, seat, language, tile_count, score, known_tiles))
    lines += ["", paint(say("legend"), FAINT, colour)]
    return "\n".join(lines)


def table_span(view: View, axis: str, rim: int = 0) -> range:
    """Return the coordinates that the laid tiles cover on the `axis` "x" or "y", plus a `rim`."""
    coordinates = [laid[axis] for laid in view["table"]]
    return range(min(coordinates) - rim, max(coordinates) + rim + 1)


def _grid(view: View, colour: bool) -> list[str]:
    """The table with a rim of empty cells, so that every playable cell has coordinates."""
    cells = {}
    for laid in view["table"]:
        marker = "*" if laid["tile"] == view["last"] else " "
        cells[laid["x"], laid["y"]] = _painted_code(laid["tile"], colour) + marker
    empty = f"  {paint('.', FAINT, colour)}  "
    columns = table_span(view, "x", rim=1)
    rows = [" y\\x " + "".join(f"{x:>3}  " for x in columns)]
    for y in table_span(view, "y", rim=1):
        rows.append(f"{y:>3}  " + "".join(cells.get((x, y), empty) for x in columns))
    return [row.rstrip() for row in rows]


def _painted_code(tile: int, colour: bool) -> str:
    motif, background, _, _ = tile_features(tile)
    style = f"1;38;5;{_ANSI_COLOURS[background][motif]};48;5;{_ANSI_BACKGROUNDS[background]}"
    return paint(tile_code(tile), style, colour)


def _codes(tiles: list[int], colour: bool) -> str:
    return " ".join(_painted_code(tile, colour) for tile in tiles)


def _tile_list(label: str, tiles: list[int], colour: bool) -> str:
    starts = range(0, len(tiles), _TILES_PER_LINE)
    rows = "\n".join(_codes(tiles[start : start + _TILES_PER_LINE], colour) for start in starts)
    indented = textwrap.indent(rows, " " * (len(label) + 2))
    return f"{label}: {indented.lstrip() or '-'}"
