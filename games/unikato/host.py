"""Serving Unikato to people."""

import functools
import io
import re
from typing import Any

from ...encoding import Move, View
from ...languages import LANGUAGES
from ...play.hosts import Host, Picture, Typed
from ...rendering.words import Phrases
from .game import Unikato
from .table import RELATIVES, TILES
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
    game: Unikato

    @staticmethod
    def picture(name: str) -> Picture | None:
        return _png(_PICTURES[name]) if name in _PICTURES else None

    def pieces(self) -> dict[str, Any]:
        names = [{each: tile_name(tile, each) for each in LANGUAGES} for tile in range(TILES)]
        return {"tiles": names, "relatives": RELATIVES.tolist()}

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
