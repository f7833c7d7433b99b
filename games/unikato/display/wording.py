"""Unikato for players who read and write: its rules in words, and the moves that a reply names."""

import re

import numpy as np

from ....encoding import Move, View
from ....languages import LANGUAGES
from ....rendering.words import Phrases
from ....wrappers.text_replies import mentions, plain
from ..game import Unikato
from ..rules.table import TILES
from ..rules.turns import IDLE_TURNS_PER_PLAYER
from .text import tile_code, tile_name

_rule = Phrases(
    {
        "U1": (
            "There are 81 tiles, one for each combination of four features: colour, background, "
            "shape and size.",
            "Es gibt 81 Plättchen, eines für jede Kombination von vier Merkmalen: Farbe, "
            "Hintergrund, Form und Größe.",
        ),
        "U2": (
            "Each of the {players} players starts with {rack_size} tiles on a hidden rack. The "
            "pool lies open, and the rest is in the bag.",
            "Alle {players} Spieler beginnen mit {rack_size} Plättchen auf einer verdeckten Bank. "
            "Der Vorrat liegt offen, der Rest ist im Beutel.",
        ),
        "U3": (
            "In your turn you lay tiles from your rack or swap one. You may pass only if you can "
            "do neither.",
            "In deinem Zug legst du Plättchen von deiner Bank an oder tauschst eines. Passen "
            "darfst du nur, wenn beides nicht geht.",
        ),
        "U4": (
            "A tile goes on an empty cell beside a laid tile, and must differ in exactly one "
            "feature from every tile that it shares an edge with.",
            "Ein Plättchen kommt auf ein freies Feld neben ein liegendes. Von jedem Plättchen, "
            "mit dem es eine Kante teilt, muss es sich in genau einem Merkmal unterscheiden.",
        ),
        "U5": (
            "You may chain on, each further tile beside the one just laid, and stop at any time.",
            "Du darfst eine Kette legen, jedes weitere Plättchen neben das eben gelegte, und "
            "jederzeit aufhören.",
        ),
        "U6": (
            "If a tile of your first chain touched two or more tiles, you get one bonus action "
            "after the chain: lay another chain, swap, or decline.",
            "Hat ein Plättchen deiner ersten Kette zwei oder mehr Plättchen berührt, bekommst du "
            "danach eine Bonusaktion: eine weitere Kette legen, tauschen oder verzichten.",
        ),
        "U7": (
            "To swap, give a tile to the pool, then take a different one from the pool or draw "
            "one from the bag.",
            "Zum Tauschen legst du ein Plättchen in den Vorrat. Dann nimmst du ein anderes daraus "
            "oder ziehst eines aus dem Beutel.",
        ),
        "U8 full": (
            "After your turn your rack is filled up from the bag, as far as the bag lasts.",
            "Nach deinem Zug wird deine Bank aus dem Beutel aufgefüllt, solange er reicht.",
        ),
        "U8 one": (
            "If you end your turn with fewer than {rack_size} tiles, you take one from the pool "
            "(not one just given) or draw one.",
            "Hast du am Ende deines Zugs weniger als {rack_size} Plättchen, nimmst du eines aus "
            "dem Vorrat (kein eben abgegebenes) oder ziehst eines.",
        ),
        "U9": (
            "Whoever lays the last tile of their rack wins the round at once, before any refill.",
            "Wer das letzte Plättchen seiner Bank anlegt, gewinnt die Runde sofort, noch vor dem "
            "Auffüllen.",
        ),
        "U10": (
            "A turn is idle if no tile is laid or drawn. After {idle} idle turns in a row the "
            "pool is closed for a turn. If the bag is empty, the round ends instead: the fewest "
            "tiles win, and among those tied, whoever laid a tile last.",
            "In einem Leerzug wird nichts angelegt oder gezogen. Nach {idle} Leerzügen in Folge "
            "ist der Vorrat für einen Zug gesperrt. Ist der Beutel leer, endet stattdessen die "
            "Runde: Die wenigsten Plättchen gewinnen, bei Gleichstand, wer zuletzt angelegt hat.",
        ),
        "U11": (
            "The match has {rounds} rounds. Each tile left on your rack after a round is a "
            "penalty point, and the fewest points win.",
            "Die Partie hat {rounds} Runden. Jedes Plättchen, das nach einer Runde auf deiner "
            "Bank bleibt, ist ein Minuspunkt. Die wenigsten Punkte gewinnen.",
        ),
    }
)

_VERBS = {
    "give": ("give", "swap", "discard", "in den Vorrat", "abgeben", "gebe", "tausche", "tauschen"),
    "take": ("take", "nehmen", "nehme", "nimm"),
    "draw": ("draw", "ziehen", "ziehe"),
    "end": (
        *("end", "stop", "pass", "decline", "beenden", "beende", "aufhören"),
        *("passen", "passe", "verzichten", "verzichte"),
    ),
}
_CELL = re.compile(r"(?<![\w+#-])(?:x ?= ?)?(-?\d{1,3}) ?[,;] ?(?:y ?= ?)?(-?\d{1,3})(?!\w)")


def _without_endings(words: str) -> str:
    """German adjectives change with the case: "kleiner gelber Kreis", "den kleinen gelben"."""
    return re.sub(r"e[nrs]? ", " ", words)


_NAMES = [
    [_without_endings(plain(tile_name(tile, language))) for language in LANGUAGES]
    for tile in range(TILES)
]


def rules(game: Unikato, language: str) -> dict[str, str]:
    config = game.config
    keys = [f"U{number}" for number in range(1, 12 if config.rounds > 1 else 11)]
    keys[keys.index("U8")] = f"U8 {config.refill}"
    fields = config.rules() | {"idle": IDLE_TURNS_PER_PLAYER * config.players}
    return {key.split()[0]: _rule(key, language, **fields) for key in keys}


def notes(game: Unikato, view: View, observation: np.ndarray, language: str) -> list[str]:
    """The rendered view says it all."""
    return []


def remarks(
    game: Unikato, view: View, observation: np.ndarray, moves: dict[int, Move], language: str
) -> dict[int, str]:
    """Each tile's code, by which the view shows it."""
    return {
        action: f": {tile_code(move['tile'])}" if "tile" in move else ""
        for action, move in moves.items()
    }


def moves_named(game: Unikato, view: View, passage: str, legal: list[Move]) -> list[Move]:
    """The moves, legal or not, that a passage gives in words or by tile codes."""
    words, lowered = plain(passage), passage.lower().replace("\N{MINUS SIGN}", "-")
    stems = _without_endings(words)
    tiles = [
        tile
        for tile, names in enumerate(_NAMES)
        if tile_code(tile).lower() in lowered or any(name in stems for name in names)
    ]
    verbs = [kind for kind, spellings in _VERBS.items() if mentions(words, *spellings)]
    if not tiles:
        return [{"move": kind} for kind in verbs if kind in ("draw", "end")]
    if cells := _CELL.findall(lowered)[:2]:  # a second cell is enough to make it ambiguous
        return [
            {"move": "place", "tile": tile, "x": int(x), "y": int(y)}
            for tile in tiles
            for x, y in cells
        ]
    if kinds := [kind for kind in verbs if kind in ("give", "take")]:
        expected = [kind for kind in kinds if any(move["move"] == kind for move in legal)]
        return [{"move": kind, "tile": tile} for kind in expected or kinds for tile in tiles]
    laying = mentions(words, "lay", "place", "anlegen")
    about_them = [move for move in legal if move.get("tile") in tiles]
    return [move for move in about_them if move["move"] == "place" or not laying]


def reword(reason: str) -> str:
    """An objection with tile codes in place of tile numbers, which the prompt never shows."""

    def code(found: re.Match[str]) -> str:
        return tile_code(int(found[1])) if int(found[1]) < TILES else found[0]

    return re.sub(r"tile (\d+)", code, reason)
