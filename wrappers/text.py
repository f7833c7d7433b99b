"""Any config in words: the rules, a seat's view and its legal moves, and replies read back."""

from typing import Annotated, Any, NamedTuple, Protocol

import numpy as np
from pydantic import Field

from ..agents.agent import as_batch
from ..encoding import GameLike, Move, Observation, View, load_game
from ..encoding.words import SAY, checked_words
from ..errors import IllegalActionError, LogikatoError
from ..language_models.errors import UnusableReplyError
from ..language_models.replies import (
    MAX_REPLY_CHARACTERS,
    affirmed,
    labels_in,
    numbers_in,
    passages,
    stated_in_json,
    without_questions,
)
from ..languages import printable
from ..phrases import SHARED_PHRASES
from ..rendering import move_text, render_text
from ..validation import Whole

Attempts = Annotated[Whole, Field(ge=1, le=100)]  # How many replies a player gets for one move.
_QUOTED_CHARACTERS = 200


class Wording(Protocol):
    """A game's `wording` part: its rules in words, and the moves that words name.

    A module with these functions will do. `game` is the game's own subclass of `Game`, `view` is
    what the prompted seat sees, and `observation` is the packed array behind that view.
    """

    def rules(self, game: Any, language: str, /) -> dict[str, str]:
        """Return the rules that `game` plays by, by their numbers in the manual."""

    def notes(self, game: Any, view: View, observation: np.ndarray, language: str, /) -> list[str]:
        """Return the lines that a prompt needs below the rendered view."""

    def remarks(
        self,
        game: Any,
        view: View,
        observation: np.ndarray,
        moves: dict[int, Move],
        language: str,
        /,
    ) -> dict[int, str]:
        """Return for each action of `moves` what to append to its line in a prompt."""

    def moves_named(self, game: Any, view: View, passage: str, legal: list[Move], /) -> list[Move]:
        """Return the moves, `legal` or not, that a passage of a reply gives in words."""

    def reword(self, reason: str, /) -> str:
        """Return the reason of an `IllegalActionError` in the terms that a prompt uses."""


def numbered_rules(parts: dict[str, str]) -> dict[str, str]:
    """Join the parts of rules, with keys such as "L4 ask" and "L4 name", under their numbers."""
    texts: dict[str, list[str]] = {}
    for key, text in parts.items():
        texts.setdefault(key.split()[0], []).append(text)
    return {number: " ".join(sentences) for number, sentences in texts.items()}


class _Situation(NamedTuple):
    """What one observation holds."""

    packed: np.ndarray
    mask: np.ndarray
    view: View
    legal_moves: dict[int, Move]


class TextGame:
    """Turns observations of one config into prompts, and replies into actions.

    It works on any seat's packed observation, so it serves the multi-agent envs too. Questions in
    a player's own words have no place in an observation's arrays. Where a config takes them, add
    the seat's view to the observation, under the key `view`.

    Args:
        config: A config's name, file or object, or a game or an env.
        language: The language of the prompts, "en" or "de". Replies are understood in both.

    Attributes:
        game: The config's `Game`.
        language: The language of the prompts.
    """

    def __init__(self, config: GameLike, language: str = "en") -> None:
        self._say = SHARED_PHRASES[language]
        self.language = language
        self.game = load_game(config)
        self._rules = self._wording.rules(self.game, language)

    @property
    def _wording(self) -> Wording:
        # It is not kept in an attribute, because a module cannot be pickled.
        return self.game.spec.wording()

    def rules(self) -> str:
        """State the rules that this config plays by.

        Returns:
            A heading, and a line for each rule under its number in the manual.
        """
        lines = [self._say("prompt rules", title=self.game.title)]
        lines += [f"{number}. {text}" for number, text in self._rules.items()]
        if self.game.config.house_rule:
            lines.append(self._say("prompt house rule"))
        return "\n".join(lines)

    def view(self, observation: Observation) -> str:
        """Describe what a seat sees.

        Args:
            observation: That seat's packed observation, whether or not it is to move.

        Returns:
            The view as `render_text` gives it, and any facts that the observation shows.
        """
        packed, _, view, _ = self._read(observation)
        notes = self._wording.notes(self.game, view, packed, self.language)
        return _paragraphs(render_text(view, self.game.labels, self.language), "\n".join(notes))

    def moves(self, observation: Observation) -> dict[int, str]:
        """Put a seat's legal moves into words.

        Args:
            observation: That seat's packed observation.

        Returns:
            The words for each legal action. A seat that is not to move has none.
        """
        packed, _, view, legal_moves = self._read(observation)
        remarks = self._wording.remarks(self.game, view, packed, legal_moves, self.language)
        return {
            action: move_text(move, view, self.game.labels, self.language) + remarks[action]
            for action, move in legal_moves.items()
        }

    def prompt(self, observation: Observation, complaint: str = "", rules: bool = True) -> str:
        """Write a whole prompt, which needs no memory of earlier ones.

        Args:
            observation: The prompted seat's packed observation.
            complaint: What `complaint` has said about the previous reply, if that was unusable.
            rules: Whether to begin with the rules.

        Returns:
            The rules and the view. For the seat to move, the legal moves follow under their action
            numbers, with the request to choose one.
        """
        parts = [self.rules() if rules else "", self.view(observation)]
        menu = [f"[{action}] {text}" for action, text in self.moves(observation).items()]
        if menu:
            request = self._say("prompt request")
            if self._read(observation).view.get("may_say"):
                request += " " + self._say("prompt own words")
            parts += ["\n".join([self._say("prompt moves"), *menu]), complaint, request]
        return _paragraphs(*parts)

    def complaint(self, reply: object, error: UnusableReplyError) -> str:
        """Word the answer to an unusable reply.

        Args:
            reply: That reply. Its first 200 characters are quoted.
            error: What `parse` raised for it.

        Returns:
            The `complaint` for the next `prompt`.
        """
        quoted = printable(str(reply)[:_QUOTED_CHARACTERS])
        return self._say("prompt again", reply=quoted, reason=error)

    def parse(self, reply: object, observation: Observation) -> int | str:
        """Find the legal action that a reply names.

        Args:
            reply: A text of at most 100,000 characters. It may give the action's number, the move
                in words or as JSON, or reasoning and then a marked answer such as "Answer: 50".
                What it rejects, as in "not 50", and what is inside `<think>` do not count.
            observation: The packed observation of the seat to move.

        Returns:
            The action's number. If the observation has a `view` that allows own words, the result
            may instead be the text of a question.

        Raises:
            UnusableReplyError: If the reply names no move, several, or an illegal one.
        """
        situation = self._read(observation)
        if not situation.legal_moves:
            raise LogikatoError("the mask allows no action: this seat is not the one to move")
        if not isinstance(reply, str):
            raise self._unusable("not text", kind=type(reply).__name__)
        if len(reply) > MAX_REPLY_CHARACTERS:
            raise self._unusable("too long", limit=MAX_REPLY_CHARACTERS)
        problem = "no move"
        for passage in passages(reply):
            choices = self._choices(passage, situation)
            if choices:
                if all(choice == choices[0] for choice in choices):
                    return self._action(choices[0], situation)
                problem = "several"
            elif numbers_in(passage) != numbers_in(affirmed(passage)):
                break  # After "Answer: not 50", an earlier 50 is no choice.
        raise self._unusable(problem)

    def _choices(self, passage: str, situation: _Situation) -> list[int | Move]:
        """All that a passage names: moves, and numbers that stand for no legal move."""
        kinds = list(self.game.move_fields)
        if situation.view.get("may_say"):
            kinds.append(SAY)
        choices = stated_in_json(passage, kinds) or self._stated_in_prose(passage, situation)
        return [
            situation.legal_moves.get(choice, choice) if isinstance(choice, int) else choice
            for choice in choices
        ]

    def _stated_in_prose(self, passage: str, situation: _Situation) -> list[int | Move]:
        passage = affirmed(passage)
        legal = list(situation.legal_moves.values())
        named = self._wording.moves_named(self.game, situation.view, passage, legal)
        labels = labels_in(passage)
        names_one_legal_move = len(named) == 1 and named[0] in legal
        if labels and not names_one_legal_move:
            return [*labels]  # Talk around a label is no second choice.
        # Words go before bare numbers, which may be positions or coordinates.
        return [*labels, *named] or [*numbers_in(without_questions(passage))]

    def _action(self, choice: int | Move, situation: _Situation) -> int | str:
        if isinstance(choice, int):
            raise self._unusable("not listed", number=choice)
        try:
            if choice["move"] == SAY:
                return checked_words(choice.get("text"))
            return self.game.action_for(situation.view, situation.mask, choice)
        except IllegalActionError as error:
            reason = self._say("reply illegal", detail=self._wording.reword(error.reason))
            if error.rule in self._rules:
                reason += f" {self._say('rule', rule=error.rule)}: {self._rules[error.rule]}"
            raise UnusableReplyError(reason) from None
        except LogikatoError:  # The reply was JSON that lacks a field of its move.
            raise self._unusable("no move") from None

    def _read(self, observation: Observation) -> _Situation:
        batch = as_batch(observation)
        packed = batch["observation"][0]
        mask = batch["action_mask"][0]
        if packed.shape != (self.game.layout.size,) or mask.shape != (self.game.num_actions,):
            raise LogikatoError(f"this is not an observation of {self.game.config.name}")
        view = observation.get("view") or self.game.view(packed)
        return _Situation(packed, mask, view, self.game.legal_moves(view, mask))

    def _unusable(self, problem: str, **fields: object) -> UnusableReplyError:
        return UnusableReplyError(self._say(f"reply {problem}", **fields))


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)
