"""Serving Unikato to people. `play.hosts.Host` says what each method is for."""

import functools
import io
import re
from typing import Any

from ....encoding import Move, View
from ....errors import IllegalActionError
from ....languages import LANGUAGES
from ....play.hosts import Host, Outcome, Picture, Sentence, Typed, sentence
from ....play.refusal import BrokenRuleError, RefusalError
from ..game import Unikato
from ..rules.state import RECEIVING_PHASES
from ..rules.table import RELATIVES, STEPS, TILES
from . import PHRASES
from .tile_pictures import tile_picture
from .tiles import tile_code, tile_name

_PICTURE_SIZE = 160
_TILE_BY_PICTURE_NAME = {str(tile): tile for tile in range(TILES)} | {"back": None}
_TILE_BY_CODE = {tile_code(tile).lower(): tile for tile in range(TILES)}
_KIND_BY_COMMAND = {
    command: kind
    for kind in ("give", "take", "draw", "end")
    for command in PHRASES.synonyms(f"command {kind}")
}
_CELL = re.compile(r"\(?(-?\d{1,3})[ ,]+(-?\d{1,3})\)?")
# How the move that ends a round changes the mover's rack. The bag cannot refill it any more.
_RACK_CHANGE = {"place": -1, "take": 1, "end": 0, "draw": 1}


class UnikatoHost(Host):
    """Unikato's host.

    Besides `results`, an outcome may have `bonus` if the move has earned one. If the move has
    ended a round and the next is already dealt, `tiles_left` has each rack's size at the end.
    """

    game: Unikato
    phrases = PHRASES

    def pieces(self) -> dict[str, Any]:
        names = [
            {language: tile_name(tile, language) for language in LANGUAGES} for tile in range(TILES)
        ]
        return {"tiles": names, "relatives": RELATIVES.tolist(), "idle_limit": self.game.idle_limit}

    @staticmethod
    def picture(name: str) -> Picture | None:
        return _png(_TILE_BY_PICTURE_NAME[name]) if name in _TILE_BY_PICTURE_NAME else None

    def levels(self) -> dict[str, str]:
        # `greedy` lays tiles whenever it can. Under the published ending, stronger agents hoard.
        medium = "baseline" if self.game.for_points else "hoarder"
        return {"easy": "greedy", "medium": medium, "hard": "best"}

    def refusal(self, error: IllegalActionError, view: View, move: Move) -> RefusalError:
        rule = "U8" if view["phase"] == "refill" else "U7"
        if move["move"] == "draw" and view["bag"] == 0:
            return BrokenRuleError(rule, PHRASES.in_all_languages("empty bag"))
        if move["move"] == "take" and move["tile"] in view["given"]:
            return BrokenRuleError(rule, PHRASES.in_all_languages("just given"))
        if move["move"] == "take" and view["take_blocked"]:
            texts = PHRASES.in_all_languages("pool closed", count=view["idle"])
            return BrokenRuleError("U10", texts)
        return super().refusal(error, view, move)

    def outcome(self, move: Move, before: View, after: View) -> Outcome:
        mover = before["to_move"]
        is_dealt_anew = after["round"] != before["round"]
        if is_dealt_anew or after["phase"] == "over":
            tiles_left = list(before["rack_sizes"])
            tiles_left[mover] += _RACK_CHANGE[move["move"]]
            results = [self._end_of_round(before, after, tiles_left), *_standings(after)]
            return {"results": results} | ({"tiles_left": tiles_left} if is_dealt_anew else {})
        if move["move"] == "place" and before["rack_sizes"][mover] == 1:  # U12
            return {"results": [[sentence("rack emptied", player=mover)]]}
        return {"bonus": True} if after["bonus_earned"] and not before["bonus_earned"] else {}

    def _end_of_round(self, before: View, after: View, tiles_left: list[int]) -> list[Sentence]:
        """Why a round has ended. Who wins is for the rules to say, in the view's `winners`."""
        mover = before["to_move"]
        is_match = after["rounds"] > 1
        is_for_points = "points" in after
        line = [sentence("in round", round=before["round"] + 1)] if is_match else []
        if after.get("turns_left") == 0:
            line.append(sentence("out of turns"))
        elif tiles_left[mover] == 0:
            line.append(sentence("went out", player=mover))
        else:
            line.append(sentence("stalemate", count=self.game.idle_limit))
            if not is_match and not is_for_points:
                line.append(sentence("fewest win"))
                if tiles_left.count(min(tiles_left)) > len(after["winners"]):
                    line.append(sentence("tie broken"))
        if not is_for_points:
            line.append(sentence("tiles left", tiles_by_seat=tiles_left))
        return line

    def outcome_text(self, outcome: Outcome, language: str) -> str:
        return PHRASES[language]("bonus earned") if "bonus" in outcome else ""

    def typing_hint(self, view: View, language: str) -> str:
        say = PHRASES[language]
        if view["phase"] not in RECEIVING_PHASES:
            return say("type lay")
        if view["take_blocked"] or view["pool"] == view["given"]:
            return say("type draw")
        return say("type take or draw" if view["bag"] else "type take")

    def typed_moves(self, text: str, view: View, language: str) -> Typed:
        first_word, _, rest = " ".join(text.lower().split()).partition(" ")
        kind = _KIND_BY_COMMAND.get(first_word)
        if kind in ("draw", "end") and not rest:
            return Typed([{"move": kind}], certain=True)
        if kind in ("give", "take") and rest in _TILE_BY_CODE:
            return Typed([{"move": kind, "tile": _TILE_BY_CODE[rest]}], certain=True)
        if first_word not in _TILE_BY_CODE:
            return Typed([])
        tile = _TILE_BY_CODE[first_word]
        cell = _CELL.fullmatch(rest)
        if cell:
            place = {"move": "place", "tile": tile, "x": int(cell[1]), "y": int(cell[2])}
            return Typed([place], certain=True)
        # A tile alone stands for all that might be done with it. The terminal lists what is legal.
        cells = {(laid["x"] + dx, laid["y"] + dy) for laid in view["table"] for dx, dy in STEPS}
        moves = [{"move": "place", "tile": tile, "x": x, "y": y} for x, y in sorted(cells)]
        return Typed([*moves, {"move": "give", "tile": tile}, {"move": "take", "tile": tile}])


def _standings(view: View) -> list[list[Sentence]]:
    """After a round, a line with the points or penalty points, if they decide between rivals."""
    kind = "points" if "points" in view else "penalties"
    if view["rounds"] > 1:
        phrase = f"{kind} of match" if view["phase"] == "over" else f"{kind} so far"
    elif kind == "points" and view["players"] > 1:
        phrase = "points of game"
    else:
        return []
    return [[sentence(phrase, points_by_seat=view[kind])]]


@functools.cache
def _png(tile: int | None) -> Picture:
    file = io.BytesIO()
    tile_picture(tile, _PICTURE_SIZE).save(file, "PNG")
    return Picture(file.getvalue(), "image/png")
