"""Phrases in each language, and those that all games share."""

from collections.abc import Mapping

from ..languages import LANGUAGES
from .views import View


class Phrases:
    """Format strings by key, each given in the order of `LANGUAGES`."""

    def __init__(self, table: Mapping[str, tuple[str, ...]]) -> None:
        self._table = {key: dict(zip(LANGUAGES, row, strict=True)) for key, row in table.items()}

    def __call__(self, key: str, language: str, **fields: object) -> str:
        return self._table[key][language].format(**fields)


_say = Phrases(
    {
        "player": ("Player {seat}", "Spieler {seat}"),
        "you": ("Player {seat} (you)", "Spieler {seat} (du)"),
        "round": ("round {round} of {rounds}", "Runde {round} von {rounds}"),
        "over": ("Game over", "Spielende"),
        "winner": ("Player {seat} wins", "Spieler {seat} gewinnt"),
        "winners": (
            "Players {seats} and {last} share the win",
            "Spieler {seats} und {last} teilen sich den Sieg",
        ),
    }
)


def player_name(seat: int, language: str) -> str:
    return _say("player", language, seat=seat)


def seat_label(view: View, seat: int, language: str) -> str:
    """Like `player_name`, but marks the viewer."""
    return _say("you" if seat == view["seat"] else "player", language, seat=seat)


def round_text(view: View, language: str) -> str:
    """Such as "round 2 of 3"; empty in a game of one round."""
    rounds = view["rounds"]
    if not rounds or rounds == 1:
        return ""
    return _say("round", language, round=min(view["round"] + 1, rounds), rounds=rounds)


def result_text(view: View, language: str) -> str:
    """Who has won a game that is over."""
    if not view["winners"]:
        return _say("over", language)
    *others, last = view["winners"]
    if not others:
        return _say("winner", language, seat=last)
    return _say("winners", language, seats=", ".join(map(str, others)), last=last)


def joined(*parts: str) -> str:
    """The parts that are not empty, with commas between them."""
    return ", ".join(part for part in parts if part)
