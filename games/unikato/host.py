"""Serving Unikato to people."""

import functools
import io
import re
from typing import Any

from ...encoding import Move, View
from ...languages import LANGUAGES
from ...play.hosts import Host, Picture, Typed
from ...rendering.words import Phrases
from .table import TILES
from .text import tile_code, tile_name
from .tile_pictures import tile_picture

_PICTURE_SIZE = 160
_PICTURES = {str(tile): tile for tile in range(TILES)} | {"back": None}
_CODES = {tile_code(tile).lower(): tile for tile in range(TILES)}
_VERBS = {
    **dict.fromkeys(("give", "geben"), "give"),
    **dict.fromkeys(("take", "nehmen"), "take"),
    **dict.fromkeys(("draw", "ziehen"), "draw"),
    **dict.fromkeys(("end", "pass", "ende", "passen"), "end"),
}
_CELL = re.compile(r"\(?(-?\d{1,3})[ ,]+(-?\d{1,3})\)?")

_say = Phrases(
    {
        "U3": (
            "Lay a tile from your rack or swap one. Only a player who can do neither may pass.",
            "Lege ein Plättchen von deiner Bank an oder tausche eins. "
            "Passen darf nur, wer beides nicht kann.",
        ),
        "U4": (
            "A tile goes on an empty cell beside a laid tile, and must differ in exactly one "
            "feature from every tile it touches.",
            "Ein Plättchen kommt auf ein freies Feld neben ein liegendes und muss sich von jedem "
            "Nachbarn in genau einem Merkmal unterscheiden.",
        ),
        "U5": (
            "A chain goes on beside the tile you have just laid, or it ends.",
            "Eine Kette geht am zuletzt gelegten Plättchen weiter, oder sie endet.",
        ),
        "U6": (
            "As your bonus you may lay a tile, swap one, or decline.",
            "Als Bonus darfst du anlegen, tauschen oder verzichten.",
        ),
        "U7": (
            "To swap, first give a tile to the pool. Then take a different one, or draw from "
            "the bag while it lasts.",
            "Zum Tauschen legst du erst ein Plättchen in den Vorrat. Dann nimmst du ein anderes "
            "oder ziehst aus dem Beutel, solange er reicht.",
        ),
        "U8": (
            "To refill, take a pool tile that you did not give in this turn, or draw from the "
            "bag while it lasts.",
            "Zum Auffüllen nimmst du ein Plättchen aus dem Vorrat, das du nicht eben abgegeben "
            "hast, oder ziehst aus dem Beutel, solange er reicht.",
        ),
        "U10": (
            "After so many turns without progress the pool is closed. Draw from the bag.",
            "Nach so vielen Zügen ohne Fortschritt ist der Vorrat gesperrt. Zieh aus dem Beutel.",
        ),
        "lay": (
            "Type a tile to see where it fits, `TILE X Y` to lay it, `give TILE`, or `end`.",
            "Tippe ein Plättchen, um zu sehen, wo es passt, `PLÄTTCHEN X Y` zum Anlegen, "
            "`geben PLÄTTCHEN` oder `ende`.",
        ),
        "receive": ("Type `take TILE` or `draw`.", "Tippe `nehmen PLÄTTCHEN` oder `ziehen`."),
        "bonus": ("bonus earned", "Bonus verdient"),
        "round_over": ("the round is over", "die Runde ist zu Ende"),
    }
)


class UnikatoHost(Host):
    rule_texts = _say

    @staticmethod
    def picture(name: str) -> Picture | None:
        return _png(_PICTURES[name]) if name in _PICTURES else None

    def pieces(self) -> dict[str, Any]:
        names = [{each: tile_name(tile, each) for each in LANGUAGES} for tile in range(TILES)]
        return {"tiles": names}

    def outcome(self, move: Move, before: View, after: View) -> dict[str, Any]:
        if after["round"] != before["round"]:
            return {"round_over": True}
        earned = after["bonus_earned"] and not before["bonus_earned"] and after["phase"] != "over"
        return {"bonus": True} if earned else {}

    def outcome_text(self, outcome: dict[str, Any], language: str) -> str:
        return ", ".join(_say(key, language) for key in outcome)

    def typing_hint(self, view: View, language: str) -> str:
        return _say("receive" if view["phase"] in ("swap", "refill") else "lay", language)

    def typed_moves(self, text: str, view: View, language: str) -> Typed:
        first, _, rest = " ".join(text.lower().split()).partition(" ")
        verb = _VERBS.get(first)
        if verb in ("draw", "end") and not rest:
            return Typed([{"move": verb}], certain=True)
        if verb in ("give", "take") and rest in _CODES:
            return Typed([{"move": verb, "tile": _CODES[rest]}], certain=True)
        if first not in _CODES:
            return Typed([])
        place = {"move": "place", "tile": _CODES[first]}
        if cell := _CELL.fullmatch(rest):
            return Typed([place | {"x": int(cell[1]), "y": int(cell[2])}], certain=True)
        cells = {
            (laid["x"] + dx, laid["y"] + dy)
            for laid in view["table"]
            for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
        }
        moves = [place | {"x": x, "y": y} for x, y in sorted(cells)]
        return Typed(moves + [place | {"move": kind} for kind in ("give", "take")])


@functools.cache
def _png(tile: int | None) -> Picture:
    file = io.BytesIO()
    tile_picture(tile, _PICTURE_SIZE).save(file, "PNG")
    return Picture(file.getvalue(), "image/png")
