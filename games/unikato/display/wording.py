"""Unikato's rules in words, and the moves that a reply names.

This module is the game's `wrappers.text.Wording`, which says what each function is for.
"""

import re

import numpy as np

from ....encoding import Move, View
from ....language_models.replies import mentions, plain
from ....languages import LANGUAGES
from ....wrappers.text import numbered_rules
from ..game import Unikato
from ..rules.table import TILES
from . import PHRASES
from .tiles import tile_code, tile_name

# A cell such as "1, -2" or "x=1; y=-2". The look-behind keeps it clear of a tile's code.
_CELL = re.compile(r"(?<![\w+#-])(?:x ?= ?)?(-?\d{1,3}) ?[,;] ?(?:y ?= ?)?(-?\d{1,3})(?!\w)")


def rules(game: Unikato, language: str) -> dict[str, str]:
    """Return the rules that `game` plays by, by their numbers."""
    config = game.config
    is_solo = config.players == 1
    is_match = config.rounds > 1
    set_up = "U2 solo" if is_solo else "U2"
    keys = ["U1", set_up, "U3", "U4", "U5", "U6", "U7", f"U8 {config.refill}"]
    if config.goal == "out":
        keys += ["U9", "U10", "U11" if is_match else "U10 winner"]
    elif is_solo:
        keys += ["U10", "U12 solo", "U12 last tile", "U13"]
    else:
        keys += ["U10", "U12", "U12 last tile"]
        if is_match:
            keys.append("U12 match")
    fields = config.rules() | {"idle": game.idle_limit, "count": config.turns}
    return numbered_rules({key: PHRASES[language](key, **fields) for key in keys})


def notes(game: Unikato, view: View, observation: np.ndarray, language: str) -> list[str]:
    """Return nothing, since the rendered view says it all."""
    return []


def remarks(
    game: Unikato, view: View, observation: np.ndarray, moves: dict[int, Move], language: str
) -> dict[int, str]:
    """Return for each move the code by which the view shows its tile."""
    return {
        action: f": {tile_code(move['tile'])}" if "tile" in move else ""
        for action, move in moves.items()
    }


def moves_named(game: Unikato, view: View, passage: str, legal: list[Move]) -> list[Move]:
    """Return the moves, legal or not, that `passage` gives in words or by tile codes."""
    words = plain(passage)
    kinds = [
        kind for kind in game.move_fields if mentions(words, PHRASES.synonyms(f"reply {kind}"))
    ]
    tiles = _tiles_named(passage)
    if not tiles:
        return [{"move": kind} for kind in kinds if kind in ("draw", "end")]
    # A second cell is enough to make the reply ambiguous.
    cells = _CELL.findall(passage.lower().replace("\N{MINUS SIGN}", "-"))[:2]
    if cells:
        return [
            {"move": "place", "tile": tile, "x": int(x), "y": int(y)}
            for tile in tiles
            for x, y in cells
        ]
    swaps = [kind for kind in kinds if kind in ("give", "take")]
    if swaps:
        # "Swap it and take another" names both halves of a swap, and means the one that is due.
        due = [kind for kind in swaps if any(move["move"] == kind for move in legal)]
        return [{"move": kind, "tile": tile} for kind in due or swaps for tile in tiles]
    moves = [move for move in legal if move.get("tile") in tiles]
    return [move for move in moves if move["move"] == "place"] if "place" in kinds else moves


def _tiles_named(passage: str) -> list[int]:
    lowered = passage.lower()
    stems = _stems(passage)
    return [
        tile
        for tile, names in enumerate(_STEMS_OF_NAMES)
        if tile_code(tile).lower() in lowered or any(name in stems for name in names)
    ]


def _stems(text: str) -> str:
    """German adjectives change with the case: "kleiner gelber Kreis", "den kleinen gelben"."""
    return re.sub(r"e[nrs]? ", " ", plain(text))


_STEMS_OF_NAMES = [
    [_stems(tile_name(tile, language)) for language in LANGUAGES] for tile in range(TILES)
]


def reword(reason: str) -> str:
    """Return `reason` with tile codes in place of tile numbers, which a prompt never shows."""

    def code(match: re.Match[str]) -> str:
        tile = int(match[1])
        return tile_code(tile) if tile < TILES else match[0]

    return re.sub(r"tile (\d+)", code, reason)
