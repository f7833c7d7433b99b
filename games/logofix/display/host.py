"""Serving LogoFix to people. `play.hosts.Host` says what each method is for."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ....configs.judges import CATALOGUE
from ....encoding import Move, View
from ....encoding.words import SAY
from ....errors import IllegalActionError
from ....languages import printable, words_of
from ....play.hosts import Host, Outcome, Picture, Typed
from ....play.refusal import BrokenRuleError, RefusalError
from ....rendering.captions import joined
from ..game import LogoFix
from ..questions.rulings import HIDERS_REASONS
from ..questions.typed_questions import typed_questions
from . import PHRASES
from .commentary import answer_key
from .outcomes import outcome_of, too_broad
from .stone_pictures import drawing_file, picture_code
from .wording import rule_parts

# A refusal under one of these rules means that the move came at the wrong time.
_OUT_OF_ORDER = {
    "L7": "vote first",
    "L12": "pick first",
    "L14": "pick first",
    "L15": "no own words now",
}
_POSITION = re.compile(r"\d{1,9}")  # `int` refuses thousands of digits.


class LogoFixHost(Host):
    """LogoFix's host. `outcomes.py` says what its outcomes hold.

    Its sentences have two more fields: `stones`, a list of ids, and `question`, an id.
    """

    game: LogoFix
    phrases = PHRASES

    def __init__(self, game: LogoFix) -> None:
        super().__init__(game)
        self._typed_questions = typed_questions(game)
        # The index is built now, so that no player waits for it.
        self._search = self._typed_questions.search

    def rules(self) -> dict[str, Any]:
        # A judge's options may hold the address of a server.
        return {key: value for key, value in super().rules().items() if key != "judge"}

    def rules_in_words(self, language: str) -> dict[str, str]:
        return super().rules_in_words(language) | rule_parts(self.game, language)

    def pieces(self) -> dict[str, Any]:
        catalogue = self.game.catalogue
        stones = [
            {"id": stone, "picture": picture_code(catalogue, stone), **names}
            for stone, names in catalogue.names.items()
        ]
        questions = [{"id": question, **texts} for question, texts in catalogue.texts.items()]
        return {"stones": stones, "questions": questions}

    @staticmethod
    def picture(name: str) -> Picture | None:
        file = drawing_file(name)
        return Picture(file.read_bytes(), "image/svg+xml") if file else None

    @property
    def notices(self) -> Sequence[str]:
        return self.game.catalogue.notices

    @property
    def has_facts(self) -> bool:
        return self.game.config.facts == "shown"

    def facts(self, observation: np.ndarray) -> dict[str, str]:
        """Return for each question a digit per position: the ruling, plus 2 if it is disputed."""
        table = observation[self.game.layout["facts"]].reshape(self.game.stone_count, -1)
        digits = (column.tobytes().decode() for column in table.T + ord("0"))
        return dict(zip(self.game.catalogue.questions, digits, strict=True))

    def levels(self) -> dict[str, str]:
        if self.game.is_matching:
            return {"easy": "random", "medium": "baseline", "hard": "best"}
        return {"easy": "halving", "medium": "greedy", "hard": "best"}

    def cautions(self, view: View) -> dict[str, Any]:
        return {"too_broad": too_broad(self.game, view)} if view["phase"] == "reason" else {}

    def refusal(self, error: IllegalActionError, view: View, move: Move) -> RefusalError:
        rule = error.rule
        if rule == "L1":
            key = f"L1 {self._typed_questions.forbidden(move['question'], view) or 'catalogue'}"
        elif rule == "L4" and move["move"] == "name":
            key = "L4 name"
        elif rule == "L4":
            asked = [entry["question"] for entry in view["asked"]]
            key = "already asked" if move.get("question") in asked else "L4 split"
        elif rule in _OUT_OF_ORDER:
            key = _OUT_OF_ORDER[rule]
        else:
            return super().refusal(error, view, move)
        return BrokenRuleError(rule, PHRASES.in_all_languages(key))

    def outcome(self, move: Move, before: View, after: View) -> Outcome:
        return outcome_of(self.game, move, before, after)

    def outcome_text(self, outcome: Outcome, language: str) -> str:
        say = PHRASES[language]
        if "answer" in outcome:
            return say(answer_key(outcome["answer"]))
        if "accepted" in outcome:
            return say("accepted" if outcome["accepted"] else "rejected")
        # Any other refusal is a judge's, and so a part of the move's own text.
        if outcome.get("refused") == "split":
            return say("refused", reason=say("because split"))
        return ""

    def field_text(self, name: str, value: Any, language: str) -> object:
        catalogue = self.game.catalogue
        if name == "stones":
            return printable(joined(*(catalogue.stone_name(stone, language) for stone in value)))
        if name == "question":
            question = printable(catalogue.question_text(value, language))
            return PHRASES[language]("quoted", text=question)
        return super().field_text(name, value, language)

    def typing_hint(self, view: View, language: str) -> str:
        say = PHRASES[language]
        phase = view["phase"]
        if phase in ("hide", "pick"):
            return say("type stone")
        if phase != "vote":
            return say("type own words" if view.get("may_say") else f"type {phase}")
        if self.game.is_matching:
            question = self.field_text("question", view["last_reason"]["question"], language)
            return f"{say('ballot reason', question=question)} {say('type vote')}"
        return f"{say('ballot stones')} {say('type vote')}"

    def typed_moves(self, text: str, view: View, language: str) -> Typed:
        phase = view["phase"]
        lowered = text.strip().casefold()
        if phase in ("judge", "object"):
            return _typed_ruling(words_of(text), phase)
        if phase == "vote":
            ballots = [yes for yes in (True, False) if _is_command(lowered, answer_key(yes))]
            moves = [{"move": "vote", "yes": yes} for yes in ballots]
        elif _POSITION.fullmatch(lowered) and phase != "reason":
            moves = [{"move": "name" if phase == "ask" else phase, "position": int(lowered)}]
        elif phase in ("ask", "reason"):
            return self._typed_question(text, view, language)
        else:
            moves = [
                {"move": phase, "position": position}
                for position, stone in enumerate(view["stones"])
                if self.game.catalogue.stone_name(stone, language).casefold() == lowered
            ]
        return Typed(moves, certain=len(moves) == 1)

    def _typed_question(self, text: str, view: View, language: str) -> Typed:
        """The question that means the same as `text`, or else those that are like it."""
        same_move = self._typed_questions.same_move(text, view)
        if same_move:
            return Typed([same_move], certain=True)
        matches = self._search.matches(text, language)
        suggested = Typed(
            [{"move": view["phase"], "question": question} for question in matches],
            differences=self._typed_questions.differences(text, matches, language),
        )
        forbidden = self._typed_questions.forbidden(text, view)
        word_count = len(words_of(text))
        # "egg" alone is a search for "Does it lay eggs?", and does not name the stone.
        if forbidden == "names_stone" and matches and word_count == 1:
            return suggested
        if forbidden:
            refusal = BrokenRuleError("L1", PHRASES.in_all_languages(f"L1 {forbidden}"))
            return suggested._replace(refusal=refusal)
        if view.get("may_say") and word_count > 0:
            return self._with_own_words(suggested, text, view, language)
        return suggested

    def _with_own_words(self, suggested: Typed, text: str, view: View, language: str) -> Typed:
        """The suggestions, with the player's own words first if a judge can rule on them."""
        say = PHRASES[language]
        if self.game.config.judge == CATALOGUE and not view.get("person_judges"):
            note = self._typed_questions.reading(text, language)
            if not note:
                return suggested._replace(remark=say("no ruling"))
        elif len(words_of(text)) == 1:  # One word is a search.
            return suggested
        else:
            note = say("to hider" if view.get("person_judges") else "to judge")
        moves = [{"move": SAY, "text": printable(text)}, *suggested.moves]
        return Typed(moves, certain=True, differences=[{"note": note}, *suggested.differences])


def _is_command(text: str, command: str) -> bool:
    return text in PHRASES.synonyms(f"command {command}")


def _typed_ruling(words: list[str], phase: str) -> Typed:
    """A person's ruling on a question in own words, or their objection to a ruling."""
    text = " ".join(words)
    if phase == "judge" and _is_command(text, "refuse"):
        return Typed([{"move": "refuse", "reason": reason} for reason in HIDERS_REASONS])
    if _is_command(text, "none"):
        positions = []
    elif words and all(map(_POSITION.fullmatch, words)):
        positions = [int(word) for word in words]
    else:
        return Typed([])
    if phase == "judge":
        return Typed([{"move": "rule", "yes": positions}], certain=True)
    return Typed([{"move": "object", "positions": positions}], certain=True)
