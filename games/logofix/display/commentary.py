"""What LogoFix's texts and pictures both say about a view."""

from collections.abc import Mapping
from typing import Any

from ....languages import printable
from ....rendering.views import View
from ....rendering.words import Phrases, joined, player_name, result_text, round_text
from ..catalogue.model import Catalogue

say = Phrases(
    {
        "title main": ("LogoFix", "LogoFix"),
        "title duel": ("LogoFix duel", "LogoFix zu zweit"),
        "title solo": ("LogoFix solo", "LogoFix solo"),
        "title together": ("LogoFix: What belongs together?", "LogoFix: Was gehört zusammen?"),
        "title intro": ("LogoFix introduction", "LogoFix-Einführung"),
        "phase hide": ("{player} hides the chip", "{player} versteckt den Chip"),
        "phase ask": ("{player} asks", "{player} fragt"),
        "phase judge": ("{player} rules on the question", "{player} entscheidet über die Frage"),
        "phase object": ("{player} may object", "{player} darf widersprechen"),
        "phase vote": ("{player} votes", "{player} stimmt ab"),
        "phase pick": ("{player} picks a stone", "{player} wählt einen Stein"),
        "phase reason": ("{player} gives a reason", "{player} begründet"),
        "solo over": ("Game over, noes: {count}", "Spielende, Nein-Antworten: {count}"),
        "intro over": (
            "Game over, reasons accepted: {count}",
            "Spielende, anerkannte Gründe: {count}",
        ),
        "hider": ("hider", "versteckt"),
        "asker": ("asker", "fragt"),
        "chips": ("chips: {count}", "Chips: {count}"),
        "red chips": ("red chips: {count}", "rote Chips: {count}"),
        "points": ("points: {count}", "Punkte: {count}"),
        "goal": ("stones: {count} of {goal}", "Steine: {count} von {goal}"),
        "reasons": ("accepted: {count}", "anerkannt: {count}"),
        "questions": ("Questions", "Fragen"),
        "left": ("stones left: {count}", "übrige Steine: {count}"),
        "yes": ("yes", "ja"),
        "no": ("no", "nein"),
        "chip": ("chip", "Chip"),
        "found": ("found", "gefunden"),
        "at stake": ("at stake", "strittig"),
        "spared": ("spared", "verschont"),
        "shown": ("Shown", "Gezeigt"),
        "holds up": ("holds up {stone}", "zeigt {stone}"),
        "keeps": ("keeps {stones}", "behält {stones}"),
        "argument": (
            "{player} on {first} and {second}: {question}",
            "{player} zu {first} und {second}: {question}",
        ),
        "accepted": ("accepted", "anerkannt"),
        "rejected": ("rejected", "abgelehnt"),
        "voting": ("put to the vote", "in Abstimmung"),
        "hide": ("hide the chip under {stone}", "den Chip unter {stone} verstecken"),
        "secret hide": ("hide the chip", "den Chip verstecken"),
        "ask": ('ask "{question}"', "fragen: „{question}“"),
        "name": ("ask whether it is {stone}", "auf {stone} tippen"),
        "pick": ("pick {stone}", "{stone} wählen"),
        "reason": ('give the reason "{question}"', "begründen mit „{question}“"),
        "vote remove": (
            "vote to remove the stones at stake",
            "dafür stimmen, die strittigen Steine wegzunehmen",
        ),
        "vote spare": (
            "vote to spare the stones at stake",
            "dafür stimmen, die strittigen Steine liegen zu lassen",
        ),
        "vote accept": ("vote to accept the reason", "für die Begründung stimmen"),
        "vote reject": ("vote to reject the reason", "gegen die Begründung stimmen"),
        "secret vote": ("vote in secret", "geheim abstimmen"),
    }
)


def is_childrens_game(view: View) -> bool:
    return view["variant"] in ("together", "intro")


class Commentary:
    """Words for one view. Users' names come out printable; without a catalogue, ids stand in."""

    def __init__(self, view: View, catalogue: Catalogue | None, language: str) -> None:
        self.view = view
        self.catalogue = catalogue
        self.language = language

    def say(self, key: str, **fields: object) -> str:
        return say(key, self.language, **fields)

    def stone(self, position: int) -> str:
        name = self.view["stones"][position]
        if self.catalogue is not None:
            name = self.catalogue.stone_name(name, self.language)
        return printable(name)

    def question(self, question: str) -> str:
        if self.catalogue is not None:
            question = self.catalogue.question_text(question, self.language)
        return printable(question)

    def asked(self, entry: Mapping[str, Any]) -> str:
        """An entry of the view's `asked`, which may be in a player's own words."""
        return printable(entry["text"]) if "text" in entry else self.question(entry["question"])

    def title(self) -> str:
        variant = self.view["variant"]
        rounds = "" if variant == "together" else round_text(self.view, self.language)
        return joined(self.say(f"title {variant}"), rounds)

    def status(self) -> str:
        """Who has to decide what, or how the game ended."""
        view = self.view
        if view["phase"] != "over":
            player = player_name(view["to_move"], self.language)
            return self.say(f"phase {view['phase']}", player=player)
        if view["variant"] == "solo":
            return self.say("solo over", count=view["red_chips"][0])
        if view["variant"] == "intro":
            return self.say("intro over", count=sum(view["points"]))
        return result_text(view, self.language)

    def role(self, seat: int) -> str:
        if self.view["phase"] == "over" or self.view["variant"] == "solo":
            return ""
        return next((self.say(role) for role in ("hider", "asker") if self.view[role] == seat), "")

    def score(self, seat: int) -> str:
        view = self.view
        match view["variant"]:
            case "main":
                return self.say("chips", count=view["chips"][seat])
            case "together":
                return self.say("goal", count=view["points"][seat], goal=view["goal"])
            case "intro":
                return self.say("reasons", count=view["points"][seat])
        points = self.say("points", count=view["points"][seat]) if view["variant"] == "duel" else ""
        return joined(self.say("red chips", count=view["red_chips"][seat]), points)

    def mark(self, position: int) -> str | None:
        """The key of the phrase that sets a stone on the board apart, if any does."""
        view = self.view
        if is_childrens_game(view):
            return None
        if view["phase"] == "over" and list(view["remaining"]) == [position]:
            return "found"
        if position == view["hidden"]:
            return "chip"
        if position in view["at_stake"]:
            return "at stake"
        return "spared" if position in view["spared"] else None

    def last_reason(self) -> tuple[str, str] | None:
        """The latest reason in words, and the key of the phrase for its verdict."""
        reason = self.view["last_reason"]
        if reason is None:
            return None
        first, second = map(self.stone, reason["stones"])
        argument = self.say(
            "argument",
            player=player_name(reason["seat"], self.language),
            first=first,
            second=second,
            question=self.question(reason["question"]),
        )
        return argument, {True: "accepted", False: "rejected", None: "voting"}[reason["accepted"]]
