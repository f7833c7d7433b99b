"""Serving LogoFix to people."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ....configs.judges import CATALOGUE
from ....encoding import Move, View
from ....encoding.words import SAY
from ....errors import IllegalActionError
from ....languages import LANGUAGES, printable, words_of
from ....play.hosts import Host, Picture, Typed, in_all_languages
from ....play.refusal import RefusalError, broken_rule
from ....rendering.words import Phrases
from ..game import LogoFix
from ..open_questions.words import say as open_say
from ..questions.rulings import HIDERS_REASONS, REASONS
from ..questions.typed_questions import typed_questions
from .outcomes import movers_words, outcome_of, table_lines, too_broad
from .stone_pictures import drawing_file, picture_code
from .wording import rule_parts

_BALLOTS = dict.fromkeys(("y", "yes", "j", "ja"), True) | dict.fromkeys(("n", "no", "nein"), False)
_PICK_THEN_REASON = (
    "First pick a stone from the middle, then say what the two stones have in common.",
    "Wähle erst einen Stein aus der Mitte und sag dann, was beide Steine gemeinsam haben.",
)

_say = Phrases(
    {
        "asked": (
            "That question has already been asked about these stones.",
            "Diese Frage wurde zu diesen Steinen schon gestellt.",
        ),
        "L7": ("The vote comes first.", "Zuerst wird abgestimmt."),
        "L12": _PICK_THEN_REASON,
        "L14": _PICK_THEN_REASON,
        "type hide": ("Type a stone's number or name.", "Tippe Nummer oder Namen eines Steins."),
        "type pick": ("Type a stone's number or name.", "Tippe Nummer oder Namen eines Steins."),
        "type ask": (
            "Type a question or a word of it; with two stones left, one of them.",
            "Tippe eine Frage oder ein Wort daraus; bei zwei Steinen auch einen davon.",
        ),
        "type reason": (
            "Type a question that is true of both stones, or a word of it.",
            "Tippe eine Frage, die auf beide Steine zutrifft, oder ein Wort daraus.",
        ),
        "type open": (
            "Ask in your own words; with two stones left, you may name one.",
            "Frag in eigenen Worten; bei zwei Steinen darfst du einen nennen.",
        ),
        "type judge": (
            "Type the numbers of all stones that this is true of, `none`, or `refuse`.",
            "Tippe die Nummern aller Steine, auf die das zutrifft, `keine` oder `ablehnen`.",
        ),
        "type object": (
            "Type the numbers of the stones to vote on, or `none`.",
            "Tippe die Nummern der Steine, über die abgestimmt werden soll, oder `keine`.",
        ),
        "L15": (
            "Own words are not possible now, or these are none of the remaining stones.",
            "Eigene Worte gehen jetzt nicht, oder das sind keine der übrigen Steine.",
        ),
        "to hider": (
            "in your words; the hider rules",
            "in deinen Worten; wer versteckt hat, entscheidet",
        ),
        "to judge": (
            "in your words; the judge rules",
            "in deinen Worten; der Schiedsrichter entscheidet",
        ),
        "no ruling": (
            "The catalogue cannot rule on that: it knows its own questions, negated or two joined "
            "by and/or.",
            "Das kann der Katalog nicht entscheiden: Er kennt seine Fragen, auch verneint oder "
            "zwei mit und/oder.",
        ),
        "type vote": (
            "Type `yes` (remove, or accept) or `no`.",
            "Tippe `ja` (wegnehmen oder anerkennen) oder `nein`.",
        ),
    }
)


class LogoFixHost(Host):
    game: LogoFix

    def __init__(self, game: LogoFix) -> None:
        super().__init__(game)
        self._search = typed_questions(game).search  # made now, so that no player waits for it

    @property
    def has_facts(self) -> bool:
        return self.game.config.facts == "shown"

    def facts(self, observation: np.ndarray) -> dict[str, str]:
        """For each question, a digit per position: the ruling, plus 2 if it is disputed."""
        table = observation[self.game.layout["facts"]].reshape(self.game.stone_count, -1)
        digits = (column.tobytes().decode() for column in table.T + ord("0"))
        return dict(zip(self.game.catalogue.questions, digits, strict=True))

    @staticmethod
    def picture(name: str) -> Picture | None:
        file = drawing_file(name)
        return Picture(file.read_bytes(), "image/svg+xml") if file else None

    def pieces(self) -> dict[str, Any]:
        catalogue = self.game.catalogue

        def stone(id: str) -> dict[str, Any]:
            names = {each: catalogue.stone_name(id, each) for each in LANGUAGES}
            return {"id": id, "picture": picture_code(catalogue, id), **names}

        return {
            "stones": [stone(id) for id in catalogue.stones],
            "questions": [
                {"id": id, **{each: catalogue.question_text(id, each) for each in LANGUAGES}}
                for id in catalogue.questions
            ],
        }

    def outcome(self, move: Move, before: View, after: View) -> dict[str, Any]:
        return outcome_of(self.game, move, before, after)

    def outcome_text(self, outcome: dict[str, Any], language: str) -> str:
        return movers_words(outcome, language)

    def result_lines(self, outcome: dict[str, Any], language: str) -> list[str]:
        return table_lines(self.game, outcome, language)

    def cautions(self, view: View) -> dict[str, Any]:
        return {"too_broad": too_broad(self.game, view)} if view["phase"] == "reason" else {}

    @property
    def notices(self) -> Sequence[str]:
        return self.game.catalogue.notices

    def rules_in_words(self, language: str) -> dict[str, str]:
        reasons = {f"refused {key}": open_say(key, language) for key in REASONS}
        parts = rule_parts(self.game, language) | (reasons if self.game.takes_words else {})
        return super().rules_in_words(language) | parts

    def rules(self) -> dict[str, Any]:
        return {key: value for key, value in super().rules().items() if key != "judge"}

    def refusal(self, error: IllegalActionError, view: View, move: Move) -> RefusalError:
        rule = error.rule
        if rule == "L1":
            part = typed_questions(self.game).forbidden(move["question"]) or "catalogue"
            return broken_rule(rule, self.rule_texts[f"L1 {part}"])
        if rule == "L4" and move.get("question") in [each["question"] for each in view["asked"]]:
            return broken_rule(rule, in_all_languages(_say, "asked"))
        if rule == "L4":
            key = "L4 name" if move["move"] == "name" else "L4 split"
            return broken_rule(rule, self.rule_texts[key])
        if rule in ("L7", "L12", "L14", "L15"):  # A move out of order.
            return broken_rule(rule, in_all_languages(_say, rule))
        return super().refusal(error, view, move)

    def typing_hint(self, view: View, language: str) -> str:
        return _say("type open" if view.get("may_say") else f"type {view['phase']}", language)

    def typed_moves(self, text: str, view: View, language: str) -> Typed:
        phase, typed = view["phase"], text.strip().casefold()
        if phase == "vote":
            ballot = [{"move": "vote", "yes": _BALLOTS[typed]}] if typed in _BALLOTS else []
            return Typed(ballot, certain=bool(ballot))
        if phase in ("judge", "object"):
            return _typed_ruling(words_of(text), phase)
        if typed.isdecimal() and phase != "reason":
            move = {"move": "name" if phase == "ask" else phase, "position": int(typed)}
            return Typed([move], certain=True)
        if phase in ("ask", "reason"):
            return self._typed_question(text, view, language)
        named = [
            {"move": phase, "position": position}
            for position, id in enumerate(view["stones"])
            if self.game.catalogue.stone_name(id, language).casefold() == typed
        ]
        return Typed(named, certain=len(named) == 1)

    def _typed_question(self, text: str, view: View, language: str) -> Typed:
        typed = typed_questions(self.game)
        if same := typed.same_move(text, view):
            return Typed([same], certain=True)
        found = self._search.matches(text, language)
        moves = [{"move": view["phase"], "question": id} for id in found]
        suggested = Typed(moves, differences=typed.differences(text, found, language))
        forbidden = typed.forbidden(text)
        # "egg" alone is a search for "Does it lay eggs?", and no guess.
        is_keyword = forbidden == "names_stone" and moves and len(words_of(text)) == 1
        if forbidden and not is_keyword:
            return suggested._replace(refusal=broken_rule("L1", self.rule_texts[f"L1 {forbidden}"]))
        if forbidden or not view.get("may_say") or not words_of(text):
            return suggested
        return self._with_own_words(suggested, text, view, language)

    def _with_own_words(self, suggested: Typed, text: str, view: View, language: str) -> Typed:
        """The player's own words come first if a judge can rule on them; one word is a search."""
        note = _say("to hider" if view.get("person_judges") else "to judge", language)
        if self.game.config.judge == CATALOGUE and not view.get("person_judges"):
            if not (note := typed_questions(self.game).reading(text, language)):
                return suggested._replace(remark=_say("no ruling", language))
        elif len(words_of(text)) == 1:
            return suggested
        moves = [{"move": SAY, "text": printable(text)}, *suggested.moves]
        return Typed(moves, certain=True, differences=[{"note": note}, *suggested.differences])


def _typed_ruling(words: list[str], phase: str) -> Typed:
    if phase == "judge" and words in (["refuse"], ["ablehnen"]):
        return Typed([{"move": "refuse", "reason": reason} for reason in HIDERS_REASONS])
    if words not in (["none"], ["keine"]) and not (words and all(map(str.isdecimal, words))):
        return Typed([])
    kind, key = ("rule", "yes") if phase == "judge" else ("object", "positions")
    return Typed([{"move": kind, key: [int(word) for word in words if word.isdecimal()]}], True)
