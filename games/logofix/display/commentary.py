"""What LogoFix's texts and pictures both say about a view."""

from collections.abc import Iterable, Mapping
from typing import Any

from ....encoding import View
from ....languages import printable
from ....rendering.captions import joined, player_name, result_text, title_with_round
from ..catalogue.model import Catalogue
from ..config import CHILDRENS_GAMES
from ..rules.matching import INTRO_ROUNDS
from . import PHRASES

_VERDICTS = {True: "accepted", False: "rejected", None: "voting"}


class Commentary:
    """Puts the parts of one view into words.

    Names from a user's catalogue come out printable. Without a catalogue, ids stand in for them.

    Attributes:
        say: LogoFix's phrases in the commentary's language.
        is_childrens_game: Whether stones are matched by reasons, and no chip is hidden.
    """

    def __init__(self, view: View, catalogue: Catalogue | None, language: str) -> None:
        self.view = view
        self.catalogue = catalogue
        self.language = language
        self.say = PHRASES[language]
        self.is_childrens_game = view["variant"] in CHILDRENS_GAMES

    def stone(self, position: int) -> str:
        """Return the name of the stone at `position`."""
        name = self.view["stones"][position]
        if self.catalogue is not None:
            name = self.catalogue.stone_name(name, self.language)
        return printable(name)

    def numbered_stone(self, position: int) -> str:
        """Return a name such as "owl (7)"."""
        return f"{self.stone(position)} ({position})"

    def stones(self, positions: Iterable[int]) -> str:
        """Return the names of the stones at `positions`, or the word for none."""
        return joined(*map(self.stone, positions)) or self.say("no stones")

    def question(self, entry: Mapping[str, Any]) -> str:
        """Return the question of a move or a view's entry: its own `text`, or its `question`."""
        if "text" in entry:
            return printable(entry["text"])
        if self.catalogue is None:
            return printable(entry["question"])
        return printable(self.catalogue.question_text(entry["question"], self.language))

    def quoted(self, entry: Mapping[str, Any]) -> str:
        """Return the `question` of `entry` in quotation marks."""
        return self.say("quoted", text=self.question(entry))

    def title(self) -> str:
        """Return the variant's name and the round."""
        return title_with_round(self.say(f"title {self.view['variant']}"), self.view, self.language)

    def status(self) -> str:
        """Return who has to decide what, or how the game has ended."""
        view = self.view
        if view["phase"] != "over":
            player = player_name(view["to_move"], self.language)
            return self.say(f"phase {view['phase']}", player=player)
        summary = ""
        if view["variant"] == "solo":
            summary = self.say("solo result", count=view["red_chips"][0])
        elif view["variant"] == "intro":
            reasons = (INTRO_ROUNDS - 1) * view["players"]
            summary = self.say("intro result", count=sum(view["points"]), all=reasons)
        return result_text(view, self.language, summary)

    def role(self, seat: int) -> str:
        """Return the word for the hider or the asker if `seat` is one, or else an empty text."""
        if self.view["phase"] == "over" or self.view["variant"] == "solo":
            return ""
        return next((self.say(role) for role in ("hider", "asker") if self.view[role] == seat), "")

    def score(self, seat: int) -> str:
        """Return what counts for `seat` in this variant: its chips, points or stones."""
        view = self.view
        points = view["points"][seat]
        red_chips = self.say("red chips", count=view["red_chips"][seat])
        match view["variant"]:
            case "main":
                return self.say("chips", count=view["chips"][seat])
            case "duel":
                return joined(red_chips, self.say("points", count=points))
            case "solo":
                return red_chips
            case "together":
                return self.say("stones kept", count=points, goal=view["goal"])
        return self.say("reasons", count=points)

    def mark(self, position: int) -> str | None:
        """Return the key of the phrase that sets a stone on the board apart, if any does."""
        view = self.view
        if self.is_childrens_game:
            return None
        if view["phase"] == "over" and view["remaining"] == [position]:
            return "found"
        if position == view["hidden"]:
            return "chip"
        if position in view["at_stake"]:
            return "at stake"
        return "spared" if position in view["spared"] else None

    def last_reason(self) -> tuple[str, str]:
        """Return the view's `last_reason` in words, and the key of the phrase for its verdict."""
        reason = self.view["last_reason"]
        first, second = map(self.stone, reason["stones"])
        argument = self.say(
            "argument",
            player=player_name(reason["seat"], self.language),
            first=first,
            second=second,
            question=self.question(reason),
        )
        return argument, _VERDICTS[reason["accepted"]]


def answer_key(answer: bool) -> str:
    """Return the key of the phrase for an answer."""
    return "yes" if answer else "no"
