"""Any config in words: the rules, a seat's view and its legal moves, and replies read back."""

from typing import Any, Protocol

import numpy as np

from ..agents.agent import as_batch
from ..encoding import Move, Observation, View, load_game
from ..encoding.words import SAY, checked_words
from ..errors import IllegalActionError, LogikatoError
from ..languages import check_language, printable
from ..rendering import move_text, render_text
from ..rendering.words import Phrases
from .text_replies import (
    MAX_REPLY_CHARACTERS,
    affirmed,
    labels_in,
    numbers_in,
    passages,
    stated_in_json,
    without_questions,
)

MAX_ATTEMPTS = 100  # replies that a player may get for one move
_QUOTED_CHARACTERS = 200

_say = Phrases(
    {
        "rules": (
            "You are playing {title}. The rules:",
            "Du spielst {title}. Die Regeln:",
        ),
        "house rule": (
            "A house rule forbids some moves: only the listed ones are legal.",
            "Eine Hausregel verbietet manche Züge: Nur die aufgeführten sind erlaubt.",
        ),
        "moves": ("Your legal moves:", "Deine erlaubten Züge:"),
        "request": (
            "Choose one move. Reply with its number in square brackets.",
            "Wähle einen Zug. Antworte mit seiner Nummer in eckigen Klammern.",
        ),
        "own words": (
            'Or ask in your own words: reply with "Question:" and one yes-or-no question.',
            "Oder frag in eigenen Worten: Antworte mit „Frage:“ und einer Ja-Nein-Frage.",
        ),
        "again": (
            'Your reply "{reply}" cannot be used. {reason}',
            "Deine Antwort „{reply}“ ist unbrauchbar. {reason}",
        ),
        "not text": ("It is {kind}, not text.", "Sie ist kein Text, sondern {kind}."),
        "too long": (
            "It is longer than {limit} characters.",
            "Sie ist länger als {limit} Zeichen.",
        ),
        "no move": ("It names no move.", "Sie nennt keinen Zug."),
        "several": ("It names more than one move.", "Sie nennt mehr als einen Zug."),
        "not listed": (
            "[{number}] is not among your legal moves.",
            "[{number}] gehört nicht zu deinen erlaubten Zügen.",
        ),
        "illegal": (
            "That move is not legal now: {detail}.",
            "Dieser Zug ist jetzt nicht erlaubt.",  # the cores give details in English only
        ),
        "rule": ("Rule {number}: {text}", "Regel {number}: {text}"),
    }
)


class Wording(Protocol):
    """The rules in words, and the moves that words name."""

    def rules(self, game: Any, language: str, /) -> dict[str, str]: ...

    def notes(self, game: Any, view: View, seen: np.ndarray, language: str, /) -> list[str]: ...

    def remarks(
        self, game: Any, view: View, seen: np.ndarray, moves: dict[int, Move], language: str, /
    ) -> dict[int, str]: ...

    def moves_named(self, game: Any, view: View, text: str, legal: list[Move], /) -> list[Move]: ...

    def reword(self, reason: str, /) -> str: ...


class UnusableReplyError(LogikatoError):
    """A reply that gives no legal move. The message is the reason, in the game's language."""


class TextGame:
    """Turns observations of one config into prompts, and replies into actions.

    Own words have no place in an observation's arrays. Where a config takes them, add the
    seat's view to the observation, under the key `view`.
    """

    def __init__(self, config: Any, language: str = "en") -> None:
        check_language(language)
        self.game, self.language = load_game(config), language
        self._rules: dict[str, str] = self._words.rules(self.game, language)

    @property
    def _words(self) -> Any:
        return self.game.spec.wording()

    def rules(self) -> str:
        """The rules that this config plays by, under their numbers in the manual."""
        heading = _say("rules", self.language, title=self.game.title)
        lines = [heading, *(f"{number}. {text}" for number, text in self._rules.items())]
        if self.game.config.house_rule:
            lines.append(_say("house rule", self.language))
        return "\n".join(lines)

    def view(self, observation: Observation) -> str:
        """What the observing seat sees."""
        seen, view, _ = self._read(observation)
        notes = self._words.notes(self.game, view, seen, self.language)
        return _paragraphs(render_text(view, self.game.labels, self.language), "\n".join(notes))

    def moves(self, observation: Observation) -> dict[int, str]:
        """Each legal action in words."""
        seen, view, mask = self._read(observation)
        moves = self.game.legal_moves(view, mask)
        remarks = self._words.remarks(self.game, view, seen, moves, self.language)
        return {
            action: f"{move_text(move, view, self.game.labels, self.language)}{remarks[action]}"
            for action, move in moves.items()
        }

    def prompt(self, observation: Observation, complaint: str = "", rules: bool = True) -> str:
        """Rules, view and, for the seat to move, the legal moves and the request to choose one."""
        parts = [self.rules() if rules else "", self.view(observation)]
        if menu := [f"[{action}] {text}" for action, text in self.moves(observation).items()]:
            listed = "\n".join([_say("moves", self.language), *menu])
            may_say = self._read(observation)[1].get("may_say")
            requests = (
                _say(key, self.language) for key in ("request", "own words")[: 1 + bool(may_say)]
            )
            parts += [listed, complaint, " ".join(requests)]
        return _paragraphs(*parts)

    def complaint(self, reply: Any, error: UnusableReplyError) -> str:
        """The answer to an unusable reply, for the next `prompt`."""
        quoted = printable(str(reply)[:_QUOTED_CHARACTERS])
        return _say("again", self.language, reply=quoted, reason=error)

    def parse(self, reply: Any, observation: Observation) -> Any:
        """The legal action that a reply names. Raises `UnusableReplyError` with the reason.

        If the observation has a `view` that allows own words, those may be the action.
        """
        _, view, mask = self._read(observation)
        if not mask.any():
            raise LogikatoError("the mask allows no action: this seat is not the one to move")
        if not isinstance(reply, str):
            raise self._unusable("not text", kind=type(reply).__name__)
        if len(reply) > MAX_REPLY_CHARACTERS:
            raise self._unusable("too long", limit=MAX_REPLY_CHARACTERS)
        legal = self.game.legal_moves(view, mask)
        problem = "no move"
        for passage in passages(reply):
            choices = self._choices(passage, view, legal)
            if choices and all(choice == choices[0] for choice in choices):
                return self._action(choices[0], view, mask)
            problem = "several" if choices else problem
            if not choices and numbers_in(passage) != numbers_in(affirmed(passage)):
                break  # after "Answer: not 50", an earlier 50 is no choice
        raise self._unusable(problem)

    def _choices(self, passage: str, view: View, legal: dict[int, Move]) -> list[int | Move]:
        """All that a passage names: moves, and numbers that stand for no legal move."""
        kinds = [*self.game.move_fields, *[SAY] * bool(view.get("may_say"))]
        choices: list[Any] = stated_in_json(passage, kinds)
        if not choices:
            passage = affirmed(passage)
            # Words go before bare numbers, which may be positions or coordinates.
            named = self._words.moves_named(self.game, view, passage, list(legal.values()))
            labels = labels_in(passage)
            if labels and not (len(named) == 1 and named[0] in legal.values()):
                named = []  # talk around a label is no second choice
            choices = labels + named or numbers_in(without_questions(passage))
        return [legal.get(each, each) if isinstance(each, int) else each for each in choices]

    def _action(self, choice: int | Move, view: View, mask: np.ndarray) -> int | str:
        if isinstance(choice, int):
            raise self._unusable("not listed", number=choice)
        try:
            if choice["move"] == SAY:
                return checked_words(choice.get("text"))
            return self.game.action_for(view, mask, choice)
        except IllegalActionError as error:
            reason = _say("illegal", self.language, detail=self._words.reword(error.reason))
            if text := self._rules.get(error.rule):
                reason += " " + _say("rule", self.language, number=error.rule, text=text)
            raise UnusableReplyError(reason) from None
        except LogikatoError:  # JSON that lacks a field of its move
            raise self._unusable("no move") from None

    def _read(self, observation: Observation) -> tuple[np.ndarray, View, np.ndarray]:
        batch, game = as_batch(observation), self.game
        seen, mask = batch["observation"][0], batch["action_mask"][0]
        if (seen.shape, mask.shape) != ((game.layout.size,), (game.num_actions,)):
            raise LogikatoError(f"this is not an observation of {game.config.name}")
        return seen, observation.get("view") or game.view(seen), mask

    def _unusable(self, key: str, **fields: object) -> UnusableReplyError:
        return UnusableReplyError(_say(key, self.language, **fields))


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)
