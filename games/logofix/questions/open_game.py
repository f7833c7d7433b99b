"""A game with open questions: the words of a deal, and a person's way to a ruling.

The rule core takes only the finished ruling, as sets of stones.
"""

import functools
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from ....configs.judges import KNOWN_JUDGES
from ....encoding import Move, View
from ....encoding.words import SAY, Action, WordPosition, checked_words
from ....errors import IllegalActionError, LogikatoError
from ....rules.common import NOBODY
from ....rules.compiler import entry_point
from ....validation import check_value
from ..config import LogoFixConfig
from ..game import LogoFix
from ..rules import packed
from .judges import make_judge
from .phrasing import literal
from .rulings import HIDERS_REASONS, REASONS, Judge, NoRulingError
from .typed_questions import typed_questions

# Refused ones count too, so that every deal ends and a judge's work is bounded.
MAX_QUESTIONS_A_DEAL = 100
# For each kind of move without a number: its phase, and the sets of keys that it may have.
_PHASES = {SAY: "ask", "rule": "judge", "refuse": "judge", "object": "object"}
_KEYS = {
    SAY: ({"text"}, {"text", "refused"}, {"text", "yes"}, {"text", "yes", "disputed"}),
    "rule": ({"yes"},),
    "refuse": ({"reason"},),
    "object": ({"positions"},),
}
_CHOICES = {"refused": Literal[REASONS], "reason": Literal[HIDERS_REASONS]}


class OpenLogoFix(LogoFix):
    """LogoFix with `questions: open`."""

    takes_words = True

    def __init__(self, config: LogoFixConfig) -> None:
        super().__init__(config)
        # A bad option should be named before the first question. A record's judge is not known.
        if config.judge in KNOWN_JUDGES:
            self.judge()

    def judge(self, kept_in: Path | None = None) -> Judge:
        """Return the config's judge. A model's rulings are `kept_in` a file."""
        return make_judge(self.config.judge, self.catalogue, kept_in)

    @functools.cached_property
    def ask_openly(self) -> Callable[..., None]:
        """The kernel `packed.ask_openly`, ready for this game's states."""
        return entry_point(packed.ask_openly, self.new_states(1), self.lookup, 0, 0)

    def word_position(self) -> type:
        return OpenPosition


class _Pending(NamedTuple):
    """A question that waits for `seat` to rule on it, or to object to the ruling `yes`."""

    text: str
    seat: int
    yes: tuple[int, ...] | None = None
    disputed: frozenset[int] = frozenset()


class _Talk(NamedTuple):
    """All that has been said since a deal. It never changes, so copies can share it."""

    deal: tuple[int, int] | None = None  # the seed and the deal's number
    said: int = 0
    asked: tuple[tuple[int, str, bool], ...] = ()  # numbered questions before it, text, answer
    refused: tuple[tuple[int, str, str], ...] = ()  # the core's moves before it, text, reason
    pending: _Pending | None = None


class OpenPosition(WordPosition):
    """A position that also takes questions in a player's own words, and a person's rulings."""

    game: OpenLogoFix
    _talk = _Talk()

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"talk": self._talk}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        super().__setstate__(saved)
        self._talk = saved["talk"]
        self.refresh()

    def start(self, seed: int | None) -> None:
        self._talk = _Talk()
        super().start(seed)

    def set_up(self, view: Mapping[str, Any], seed: int | None = 0) -> None:
        super().set_up(view, seed)
        self._talk = _Talk()
        self.refresh()

    def forfeit(self) -> None:
        if self._talk.pending:
            self._states["to_move"] = self._talk.pending.seat
            self._update(pending=None)
        super().forfeit()

    @property
    def judging_seat(self) -> int | None:
        hider = self._field("hider")
        return None if hider == NOBODY else hider

    @property
    def rulings_at_once(self) -> int:
        return self.game.judge().at_once

    def ruled(self, text: str, by_seat: bool = False, kept_in: Path | None = None) -> Action:
        move = self._checked({"move": SAY, "text": text})
        text = move["text"]
        view = self.view()
        typed = typed_questions(self.game)
        same_move = typed.same_move(text, view) or {}
        if "position" in same_move:
            return self.action_for(same_move)
        for earlier in view["asked"]:
            if "text" in earlier:
                is_repeated = literal(earlier["text"]) == literal(text)
            else:
                is_repeated = earlier["question"] == same_move.get("question")
            if is_repeated:
                return move | {"refused": "asked"}
        forbidden = typed.forbidden(text, view)
        if forbidden and not same_move:
            return move | {"refused": forbidden}
        if by_seat:
            return move

        # This is all that a judge learns: the words, and which stones remain.
        positions = {view["stones"][position]: position for position in view["remaining"]}
        try:
            ruling = self.game.judge(kept_in).rule(text, self.game.catalogue, list(positions))
        except NoRulingError as error:
            return move | {"refused": error.reason}
        move["yes"] = [positions[stone] for stone in positions if stone in ruling.yes]
        disputed = [positions[stone] for stone in positions if stone in ruling.disputed]
        if disputed and self._field("voting"):
            move["disputed"] = disputed
        return move

    def unnumbered_moves(self) -> list[Move]:
        pending = self._talk.pending
        if pending is None:
            return []
        if pending.yes is None:
            return [{"move": "refuse", "reason": reason} for reason in HIDERS_REASONS]
        return [{"move": "object", "positions": []}]

    def describe(self, action: Any) -> Move:
        if isinstance(action, str):
            action = {"move": SAY, "text": action}
        return self._checked(action) if isinstance(action, Mapping) else super().describe(action)

    def action_for(self, move: Mapping[str, Any]) -> Any:
        is_unnumbered = isinstance(move, Mapping) and str(move.get("move")) in _KEYS
        return self._checked(move) if is_unnumbered else super().action_for(move)

    def packed_action(self, action: Any) -> Any:
        if isinstance(action, str):
            return self.ruled(action)
        if isinstance(action, Mapping):
            return self._checked(action)
        return super().packed_action(action)

    def play(self, action: Any) -> bool:
        if isinstance(action, str | Mapping):
            action = self.packed_action(action)
        if not isinstance(action, Mapping):
            return super().play(action)
        if action.keys() == {"move", "text"} and self.judging_seat is None:
            raise IllegalActionError("L15", "nobody hides in solo, so a question needs its ruling")
        self._states["rewards"] = 0
        pending = self._talk.pending
        self._update(pending=None)
        if pending is None:
            self._say(action)
        elif action["move"] == "refuse":
            self._refuse(pending.text, action["reason"])
        elif action["move"] == "rule":
            self._pass_on(pending._replace(yes=tuple(action["yes"])))
        else:
            self._pass_on(pending._replace(disputed=pending.disputed | {*action["positions"]}))
        self.refresh()
        return any(self.rewards)

    def _say(self, move: Mapping[str, Any]) -> None:
        self._update(said=self._talk.said + 1)
        if "refused" in move:
            self._refuse(move["text"], move["refused"])
        elif "yes" in move:
            self._answer(move["text"], move["yes"], move.get("disputed", ()))
        else:
            self._update(pending=_Pending(move["text"], self._field("hider")))

    def _pass_on(self, pending: _Pending) -> None:
        """Under `disputes: vote`, each other seat in turn may object to the hider's ruling."""
        seat = (pending.seat + 1) % self.game.players
        yes = pending.yes or ()
        if self._field("voting") and self._splits(yes) and seat != self._field("hider"):
            self._update(pending=pending._replace(seat=seat))
        else:
            self._answer(pending.text, yes, pending.disputed)

    def _answer(self, text: str, yes: Iterable[int], disputed: Iterable[int]) -> None:
        if not self._splits(yes):
            return self._refuse(text, "split")
        entry = self._field("asked_count"), text, self._field("hidden") in yes
        self._update(asked=(*self._talk.asked, entry))
        self.game.ask_openly(self._states, self._lookup, _bits(yes), _bits(disputed))

    def _refuse(self, text: str, reason: str) -> None:
        entry = self._field("moves"), text, reason
        self._update(refused=(*self._talk.refused, entry))

    def _update(self, **changes: Any) -> None:
        self._talk = self._talk._replace(**changes)

    def _splits(self, yes: Iterable[int]) -> bool:
        """L4: whether these positions are some of the remaining ones, but not all."""
        return _bits(yes) not in (0, self._field("remaining"))

    def _note(self, outcome: int) -> None:
        super()._note(outcome)
        deal = self._field("seed"), self._field("deal")
        if deal != self._talk.deal:
            self._talk = _Talk(deal)
        if self._talk.pending:
            self.to_move = self._talk.pending.seat
            self._mask[:] = 0

    def observe(self, seat: int) -> dict[str, Any]:
        """While a question waits for its ruling, observations stay as they are."""
        shown = super().observe(seat)
        if self._talk.pending and seat == self.to_move:
            shown["observation"] = np.zeros_like(self._observation)
            self._observe(self._states, self._lookup, int(seat), shown["observation"])
        return shown

    observe_packed = observe

    def view(self, seat: int | None = None) -> View:
        view = super().view(seat)
        talk = self._talk
        for index, text, answer in reversed(talk.asked):
            view["asked"].insert(index, {"question": None, "text": text, "answer": answer})
        view["refused"] = [
            {"text": text, "reason": reason}
            for moves, text, reason in talk.refused
            if moves == self._field("moves")
        ]
        view["pending"] = None
        if talk.pending:
            view["phase"] = "judge" if talk.pending.yes is None else "object"
            view["to_move"] = talk.pending.seat
            view["pending"] = self._pending_view(talk.pending, view["remaining"])
        is_asker = view["phase"] == "ask" and view["seat"] == view["to_move"]
        view["may_say"] = is_asker and talk.said < MAX_QUESTIONS_A_DEAL
        return view

    def _pending_view(self, pending: _Pending, remaining: list[int]) -> dict[str, object]:
        if pending.yes is None:
            return {"text": pending.text}
        answer = self._field("hidden") in pending.yes
        return {
            "text": pending.text,
            "answer": answer,
            "leaving": [position for position in remaining if (position in pending.yes) != answer],
            "disputed": sorted(pending.disputed),
        }

    def _checked(self, move: Mapping[str, Any]) -> Move:
        """Return a legal move without a number as records hold it, and refuse any other."""
        kind = str(move.get("move"))
        view = self.view()
        if set(move) - {"move"} not in _KEYS.get(kind, ()):
            raise LogikatoError(f"{dict(move)!r:.80} is no move of an open question")
        if view["phase"] == "over":
            raise IllegalActionError("over", "the game is over")
        if view["phase"] != _PHASES[kind]:
            raise self.game.objection(view, {"move": kind})
        if kind == SAY and not view["may_say"]:
            reason = f"a deal has at most {MAX_QUESTIONS_A_DEAL} questions in own words"
            raise IllegalActionError("L15", reason)
        if "disputed" in move and not self._field("voting"):
            raise IllegalActionError("L7", "stones are disputed only under disputes='vote'")
        allowed = view["pending"]["leaving"] if kind == "object" else view["remaining"]
        return {key: _checked_value(key, value, allowed) for key, value in move.items()}

    def _field(self, name: str) -> int:
        return int(self._states[name][0])


def _checked_value(key: str, value: Any, positions: list[int]) -> object:
    if key in ("move", "text"):
        return checked_words(value)
    if key in _CHOICES:
        return check_value(key, value, _CHOICES[key])
    is_list = isinstance(value, list | tuple) and len(value) <= len(positions)
    if not is_list or any(type(entry) is not int or entry not in positions for entry in value):
        reason = f"{key}={value!r:.80} is no list of stones among {positions}"
        raise IllegalActionError("L15", reason)
    return sorted(set(value))


def _bits(positions: Iterable[int]) -> int:
    return sum(1 << position for position in positions)
