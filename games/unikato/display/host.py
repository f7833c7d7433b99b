"""Serving Unikato to people."""

import functools
import io
import re
from typing import Any

from ....encoding import Move, View
from ....errors import IllegalActionError
from ....languages import LANGUAGES
from ....play.hosts import Host, Picture, Typed, by_seat, in_all_languages
from ....play.refusal import RefusalError, broken_rule
from ....rendering.words import Phrases, player_name
from ..game import Unikato
from ..rules.table import RELATIVES, STEPS, TILES
from ..rules.turns import IDLE_TURNS_PER_PLAYER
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
        "take": ("Type `take TILE`.", "Tippe `nehmen PLÄTTCHEN`."),
        "draw": ("Type `draw`.", "Tippe `ziehen`."),
        "empty bag": ("The bag is empty.", "Der Beutel ist leer."),
        "just given": (
            "You cannot take back the tile that you have just given.",
            "Das eben abgegebene Plättchen darfst du nicht zurücknehmen.",
        ),
        "went out": (
            "{player} laid their last tile.",
            "{player} hat das letzte Plättchen angelegt.",
        ),
        "stalemate": (
            "Stalemate: the bag is empty, and no tile was laid in {count} turns. The fewest tiles "
            "win; in a tie, whoever laid a tile last.",
            "Stillstand: Der Beutel ist leer, und in {count} Zügen wurde nichts angelegt. Die "
            "wenigsten Plättchen gewinnen, bei Gleichstand, wer zuletzt angelegt hat.",
        ),
        "round won": (
            "Winner of round {round}: {players}. Penalty points: {points}",
            "Sieg in Runde {round}: {players}. Minuspunkte: {points}",
        ),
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
        return {"tiles": names, "relatives": RELATIVES.tolist(), "idle_limit": self._idle_limit}

    @property
    def _idle_limit(self) -> int:
        return IDLE_TURNS_PER_PLAYER * self.game.players

    def outcome(self, move: Move, before: View, after: View) -> dict[str, Any]:
        if after["round"] != before["round"]:
            return {"round_over": True, "ended": _round_result(move, before, after)}
        if after["phase"] == "over":
            return {"ended": _round_result(move, before, after)}
        return {"bonus": True} if after["bonus_earned"] and not before["bonus_earned"] else {}

    def outcome_text(self, outcome: dict[str, Any], language: str) -> str:
        return ", ".join(_say(key, language) for key in ("bonus", "round_over") if key in outcome)

    def result_lines(self, outcome: dict[str, Any], language: str) -> list[str]:
        if not (ended := outcome.get("ended")):
            return []
        winners = ", ".join(player_name(seat, language) for seat in ended["winners"])
        cause = "stalemate" if ended["is_stalemate"] else "went out"
        lines = [_say(cause, language, player=winners, count=self._idle_limit)]
        if self.game.config.rounds > 1:
            fields = {"round": ended["round"] + 1, "points": by_seat(ended["penalties"], language)}
            lines.append(_say("round won", language, players=winners, **fields))
        return lines

    def refusal(self, error: IllegalActionError, view: View, move: Move) -> RefusalError:
        if view["phase"] in ("swap", "refill"):
            if move["move"] == "draw" and view["bag"] == 0:
                return broken_rule(error.rule, in_all_languages(_say, "empty bag"))
            if move["move"] == "take" and move["tile"] in view["given"]:
                return broken_rule(error.rule, in_all_languages(_say, "just given"))
        return super().refusal(error, view, move)

    def typing_hint(self, view: View, language: str) -> str:
        if view["phase"] not in ("swap", "refill"):
            return _say("lay", language)
        if view["take_blocked"] or view["pool"] == view["given"]:
            return _say("draw", language)
        return _say("receive" if view["bag"] else "take", language)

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
        cells = {(laid["x"] + dx, laid["y"] + dy) for laid in view["table"] for dx, dy in STEPS}
        moves = [place | {"x": x, "y": y} for x, y in sorted(cells)]
        return Typed(moves + [place | {"move": kind} for kind in ("give", "take")])


def _round_result(move: Move, before: View, after: View) -> dict[str, Any]:
    """U9, U10. The next round is already dealt, so the racks' sizes come from the penalties."""
    left = [new - old for new, old in zip(after["penalties"], before["penalties"], strict=True)]
    fewest = [seat for seat, count in enumerate(left) if count == min(left)]
    latest = max(before["laid_at"][seat] for seat in fewest)
    winners = [seat for seat in fewest if before["laid_at"][seat] == latest]
    return {
        "round": before["round"],
        "is_stalemate": move["move"] != "place",
        "is_tie_broken": winners != fewest,
        "left": left,
        "penalties": after["penalties"],
        "winners": winners,
    }


@functools.cache
def _png(tile: int | None) -> Picture:
    file = io.BytesIO()
    tile_picture(tile, _PICTURE_SIZE).save(file, "PNG")
    return Picture(file.getvalue(), "image/png")
