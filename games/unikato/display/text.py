"""Unikato's tiles, moves and views in words."""

import textwrap
from collections.abc import Iterable

from ....errors import LogikatoError, unknown
from ....languages import check_language
from ....rendering.terminal import BOLD, FAINT, paint
from ....rendering.views import Move, View
from ....rendering.words import Phrases, joined, player_name, result_text, round_text, seat_label
from ..rules.table import FEATURES

TILES_PER_LINE = 14

_COLOURS = {"en": ("yellow", "blue", "pink"), "de": ("gelb", "blau", "pink")}
_BACKGROUNDS = {"en": ("white", "grey", "black"), "de": ("Weiß", "Grau", "Schwarz")}
_SHAPES = {"en": ("circle", "cross", "square"), "de": ("Kreis", "Kreuz", "Quadrat")}
_SIZES = {"en": ("small", "medium", "large"), "de": ("klein", "mittelgroß", "groß")}
_CODE_LETTERS = ("YBP", "wgk", "o+#", "123")

# Numbers of the 256-colour palette. Each background has its own shades, to stay readable.
_ANSI_BACKGROUNDS = (231, 244, 16)
_ANSI_COLOURS = ((136, 20, 162), (226, 18, 219), (226, 75, 212))

_MOVES = ("place", "give", "take", "draw", "end")

say = Phrases(
    {
        "phase turn": ("{player}: lay or swap", "{player}: anlegen oder tauschen"),
        "phase chain": ("{player}: chain on or stop", "{player}: weiter anlegen oder aufhören"),
        "phase bonus": (
            "{player}: bonus! Lay, swap or decline",
            "{player}: Bonus! Anlegen, tauschen oder verzichten",
        ),
        "phase swap": (
            "{player}: take or draw to finish the swap",
            "{player}: zum Tausch nehmen oder ziehen",
        ),
        "phase refill": (
            "{player}: take or draw to refill",
            "{player}: zum Auffüllen nehmen oder ziehen",
        ),
        "place": ("lay {tile} at ({x}, {y})", "{tile} bei ({x}, {y}) anlegen"),
        "give": ("give {tile} to the pool", "{tile} in den Vorrat legen"),
        "take": ("take {tile} from the pool", "{tile} aus dem Vorrat nehmen"),
        "draw": ("draw a tile from the bag", "ein Plättchen aus dem Beutel ziehen"),
        "pass": ("pass", "passen"),
        "end": ("end the turn", "den Zug beenden"),
        "to bonus": ("end the chain and take the bonus", "die Kette beenden und den Bonus nutzen"),
        "decline": ("decline the bonus", "auf den Bonus verzichten"),
        "bonus earned": ("bonus earned", "Bonus verdient"),
        "in bonus": ("bonus action", "Bonusaktion"),
        "idle": ("idle turns: {count}", "Leerzüge: {count}"),
        "take blocked": ("pool closed", "Vorrat gesperrt"),
        "rack": ("Your rack", "Deine Bank"),
        "pool": ("Pool", "Vorrat"),
        "bag": ("Bag", "Beutel"),
        "given": ("Just given", "Eben abgegeben"),
        "one tile": ("1 tile", "1 Plättchen"),
        "tiles": ("{count} tiles", "{count} Plättchen"),
        "penalties": ("penalty points: {count}", "Minuspunkte: {count}"),
        "known": ("seen to hold {tiles}", "bekannt: {tiles}"),
        "legend": (
            "Tiles: colour Y yellow, B blue, P pink; background w white, g grey, k black;\n"
            "shape o circle, + cross, # square; size 1 small, 2 medium, 3 large; * laid last",
            "Plättchen: Farbe Y gelb, B blau, P pink; Hintergrund w weiß, g grau, k schwarz;\n"
            "Form o Kreis, + Kreuz, # Quadrat; Größe 1 klein, 2 mittel, 3 groß; * zuletzt gelegt",
        ),
    }
)


def tile_features(tile: int) -> tuple[int, int, int, int]:
    """Colour, background, shape and size, each from 0 to 2 (rule U1)."""
    if not 0 <= tile < 81:
        raise LogikatoError(f"there is no tile {tile}: tiles are numbered from 0 to 80")
    return tuple(FEATURES[tile].tolist())


def tile_code(tile: int) -> str:
    """One character per feature, the same in every language: tile 0 is "Ywo1"."""
    features = zip(_CODE_LETTERS, tile_features(tile), strict=True)
    return "".join(letters[value] for letters, value in features)


def tile_name(tile: int, language: str = "en") -> str:
    """Such as "small yellow circle on white"."""
    check_language(language)
    return _noun_phrase(tile, language, as_object=False)


def _noun_phrase(tile: int, language: str, as_object: bool) -> str:
    colour, background, shape, size = tile_features(tile)
    if language == "en":
        article, ending, on = "the ", "", "on"
    elif _SHAPES[language][shape] == "Kreis":  # the only masculine shape
        article, ending, on = "den ", "en" if as_object else "er", "auf"
    else:
        article, ending, on = "das ", "e" if as_object else "es", "auf"
    return (
        f"{article if as_object else ''}{_SIZES[language][size]}{ending} "
        f"{_COLOURS[language][colour]}{ending} {_SHAPES[language][shape]} "
        f"{on} {_BACKGROUNDS[language][background]}"
    )


def move_text(move: Move, view: View, labels: None, language: str) -> str:
    kind = move["move"]
    if kind not in _MOVES:
        raise unknown("move", kind, _MOVES)
    if kind == "end":
        return say(_meaning_of_end(view), language)
    if kind == "draw":
        return say("draw", language)
    tile = _noun_phrase(move["tile"], language, as_object=True)
    return say(kind, language, tile=tile, x=move.get("x"), y=move.get("y"))


def _meaning_of_end(view: View) -> str:
    if view["phase"] == "turn":
        return "pass"
    if view["phase"] == "bonus":
        return "decline"
    return "to bonus" if _bonus_awaits(view) else "end"


def _bonus_awaits(view: View) -> bool:
    return view["phase"] == "chain" and view["bonus_earned"] and not view["in_bonus"]


def status(view: View, language: str) -> str:
    """Who has to decide what, or who has won."""
    if view["phase"] == "over":
        return result_text(view, language)
    task = say(f"phase {view['phase']}", language, player=player_name(view["to_move"], language))
    remarks = _remarks(view, language)
    return f"{task} ({joined(*remarks)})" if remarks else task


def _remarks(view: View, language: str) -> list[str]:
    """What applies to this turn but cannot be seen on the table."""
    applies = {
        "bonus earned": _bonus_awaits(view),
        "in bonus": view["in_bonus"] and view["phase"] in ("chain", "swap"),
        "idle": view["idle"] > 0,
        "take blocked": view["take_blocked"],
    }
    return [say(key, language, count=view["idle"]) for key, holds in applies.items() if holds]


def penalty_text(view: View, seat: int, language: str) -> str:
    """Empty outside a match, where penalty points decide nothing."""
    return say("penalties", language, count=view["penalties"][seat]) if view["rounds"] > 1 else ""


def render_text(view: View, labels: None, language: str, colour: bool) -> str:
    lines = [
        joined("Unikato", round_text(view, language)),
        paint(status(view, language), BOLD, colour),
        "",
        *_grid(view, colour),
        "",
        _tile_list(say("rack", language), view["rack"], colour),
        _tile_list(say("pool", language), view["pool"], colour),
    ]
    if view["given"]:
        lines.append(_tile_list(say("given", language), view["given"], colour))
    lines += [f"{say('bag', language)}: {_tile_count(view['bag'], language)}", ""]
    lines += [_seat_line(view, seat, language, colour) for seat in range(view["players"])]
    lines += ["", *(paint(line, FAINT, colour) for line in say("legend", language).split("\n"))]
    return "\n".join(lines)


def _grid(view: View, colour: bool) -> list[str]:
    """The table with a rim of empty cells, so that every playable cell has coordinates."""
    tiles = {(laid["x"], laid["y"]): laid["tile"] for laid in view["table"]}
    xs, ys = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*tiles, strict=True))

    def cell(tile: int | None) -> str:
        if tile is None:
            return f"  {paint('.', FAINT, colour)}  "
        return _painted_code(tile, colour) + ("*" if tile == view["last"] else " ")

    rows = [" y\\x " + "".join(f"{x:>3}  " for x in xs)]
    rows += [f"{y:>3}  " + "".join(cell(tiles.get((x, y))) for x in xs) for y in ys]
    return [row.rstrip() for row in rows]


def _painted_code(tile: int, colour: bool) -> str:
    motif, background, _, _ = tile_features(tile)
    style = f"1;38;5;{_ANSI_COLOURS[background][motif]};48;5;{_ANSI_BACKGROUNDS[background]}"
    return paint(tile_code(tile), style, colour)


def _codes(tiles: Iterable[int], colour: bool) -> str:
    return " ".join(_painted_code(tile, colour) for tile in tiles)


def _tile_list(label: str, tiles: list[int], colour: bool) -> str:
    starts = range(0, len(tiles), TILES_PER_LINE)
    rows = "\n".join(_codes(tiles[start : start + TILES_PER_LINE], colour) for start in starts)
    return f"{label}: " + (textwrap.indent(rows, " " * (len(label) + 2)).lstrip() or "-")


def _tile_count(count: int, language: str) -> str:
    return say("one tile" if count == 1 else "tiles", language, count=count)


def _seat_line(view: View, seat: int, language: str, colour: bool) -> str:
    known = view["known"][seat]
    facts = joined(
        _tile_count(view["rack_sizes"][seat], language),
        penalty_text(view, seat, language),
        say("known", language, tiles=_codes(known, colour)) if known else "",
    )
    marker = ">" if seat == view["to_move"] else " "
    return f"{marker} {seat_label(view, seat, language)}: {facts}"
