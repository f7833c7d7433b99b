"""What the texts and pictures of every game say about seats, rounds and winners."""

from ..encoding import View
from ..phrases import SHARED_PHRASES


def player_name(seat: int, language: str) -> str:
    """Return a name such as "Player 0". Texts count seats from 0, as the envs do."""
    return SHARED_PHRASES[language]("player", number=seat)


def seat_label(view: View, seat: int, language: str) -> str:
    """Return the name of `seat`, with a mark if it is the seat that sees `view`."""
    name = player_name(seat, language)
    return SHARED_PHRASES[language]("own seat", name=name) if seat == view["seat"] else name


def seat_line(view: View, seat: int, language: str, *facts: str) -> str:
    """Return one line of text with the `facts` about a seat, marked if that seat is to move."""
    marker = ">" if seat == view["to_move"] else " "
    return f"{marker} {seat_label(view, seat, language)}: {joined(*facts)}"


def title_with_round(title: str, view: View, language: str) -> str:
    """Return `title`, followed by the round if the game has more than one."""
    rounds = view["rounds"]
    if rounds == 1:
        return title
    say = SHARED_PHRASES[language]
    return say("title with round", title=title, round=view["round"] + 1, rounds=rounds)


def result_text(view: View, language: str, summary: str = "") -> str:
    """Return who has won a game that is over, or its `summary` if the game has no rivals."""
    say = SHARED_PHRASES[language]
    if not view["winners"]:
        return say("game over with", result=summary) if summary else say("game over")
    names = joined(*(player_name(seat, language) for seat in view["winners"]))
    key = "wins" if len(view["winners"]) == 1 else "shared"
    return say(f"{key} match" if view["rounds"] > 1 else key, name=names, names=names)


def joined(*parts: str) -> str:
    """Return the parts that are not empty, with commas between them."""
    return ", ".join(part for part in parts if part)
