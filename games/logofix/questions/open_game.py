"""A game with open questions: the words of a deal, and a person's way to a ruling.

The rule core takes only the finished ruling, as sets of stones.
"""

import functools
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ....encoding import Move, View
from ....encoding.words import SAY, Action, WordPosition, checked_words
from ....errors import IllegalActionError, LogikatoError
from ....rules.compiler import entry_point
from ..game import LogoFix
from ..rules import packed
from .judges import judge_of
from .phrasing import literal
from .rulings import HIDERS_REASONS, REASONS, NoRulingError
from .typed_questions import typed_questions

# Refused ones count too, so that every deal ends and a judge's work is bounded.
MAX_QUESTIONS_A_DEAL = 100
_PHASES = {SAY: "ask", "rule": "judge", "refuse": "judge", "object": "object"}
_KEYS = {
    SAY: ({"text"}, {"text", "refused"}, {"text", "yes"}, {"text", "yes", "disputed"}),
    "rule": ({"yes"},),
    "refuse": ({"reason"},),
    "object": ({"positions"},),
}


class _Pending(NamedTuple):
    """A question that waits for `seat` to rule on it, or to object to the ruling `yes`."""

    text: str
    seat: int
    yes: tuple[int, ...] | None = None
    disputed: frozenset[int] = frozenset()


class _Talk(NamedTuple):
    """All that has been said since a deal."""

    deal: tuple[int, int] | None = None  # the seed and the deal's number
    said: int = 0
    asked: tuple[tuple[int, str, bool], ...] = ()  # numbered questions before it, text, answer
    refused: tuple[tuple[int, str, str], ...] = ()  # the core's moves before it, text, reason
    pending: _Pending | None = None


class OpenPosition(WordPosition):
    game: LogoFix
    _talk = _Talk()

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"talk": self._talk}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        super().__setstate__(saved)
        self._talk = saved["talk"]
        self.refresh()

    def start(self, seed: int | None) -> None:
        self._talk, self._ask_openly = _Talk(), _kernel(self.game)
        super().start(seed)

    def set_up(self, view: Mapping[str, Any], seed: int | None = 0) -> None:
        super().set_up(view, seed)
        self._talk = _Talk()
        self.refresh()

    def forfeit(self) -> None:
        if pending := self._talk.pending:
            self._states["to_move"], self._talk = pending.seat, self._talk._replace(pending=None)
        super().forfeit()

    @property
    def judging_seat(self) -> int | None:
        return None if (hider := self._field("hider")) < 0 else hider

    @property
    def rulings_at_once(self) -> int:
        return judge_of(self.game).at_once

    def ruled(self, text: str, by_seat: bool = False, kept_in: Path | None = None) -> Action:
        move, view = self._checked({"move": SAY, "text": text}), self.view()
        text, typed = move["text"], typed_questions(self.game)
        same = typed.same_move(text, view) or {}
        if "position" in same:
            return self.action_for(same)
        for earlier in view["asked"]:
            is_same = earlier["question"] and earlier["question"] == same.get("question")
            if is_same or ("text" in earlier and literal(earlier["text"]) == literal(text)):
                return move | {"refused": "asked"}
        if not same and (forbidden := typed.forbidden(text)):
            return move | {"refused": forbidden}
        if by_seat:
            return move
        # This is all that a judge learns: the words, and which stones remain.
        positions = {view["stones"][position]: position for position in view["remaining"]}
        try:
            ruling = judge_of(self.game, kept_in).rule(text, self.game.catalogue, list(positions))
        except NoRulingError as error:
            return move | {"refused": error.reason}
        move["yes"] = [at for stone, at in positions.items() if stone in ruling.yes]
        disputed = [at for stone, at in positions.items() if stone in ruling.disputed]
        return move | ({"disputed": disputed} if disputed and self._field("voting") else {})

    def unnumbered_moves(self) -> list[Move]:
        if (pending := self._talk.pending) is None:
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
        return (
            self._checked(action) if isinstance(action, Mapping) else super().packed_action(action)
        )

    def play(self, action: Any) -> bool:
        if isinstance(action, str | Mapping):
            action = self.packed_action(action)
        if not isinstance(action, Mapping):
            return super().play(action)
        if action.keys() == {"move", "text"} and self.judging_seat is None:
            raise IllegalActionError("L15", "nobody hides in solo, so a question needs its ruling")
        self._states["rewards"] = 0
        pending, self._talk = self._talk.pending, self._talk._replace(pending=None)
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
        self._talk = self._talk._replace(said=self._talk.said + 1)
        if "refused" in move:
            self._refuse(move["text"], move["refused"])
        elif "yes" in move:
            self._answer(move["text"], move["yes"], move.get("disputed", ()))
        else:
            self._talk = self._talk._replace(pending=_Pending(move["text"], self._field("hider")))

    def _pass_on(self, pending: _Pending) -> None:
        """Under `disputes: vote`, each other seat in turn may object to the hider's ruling."""
        seat, yes = (pending.seat + 1) % self.game.players, pending.yes or ()
        if self._field("voting") and self._splits(yes) and seat != self._field("hider"):
            self._talk = self._talk._replace(pending=pending._replace(seat=seat))
        else:
            self._answer(pending.text, yes, pending.disputed)

    def _answer(self, text: str, yes: Iterable[int], disputed: Iterable[int]) -> None:
        if not self._splits(yes):
            return self._refuse(text, "split")
        entry = self._field("asked_count"), text, self._field("hidden") in yes
        self._talk = self._talk._replace(asked=(*self._talk.asked, entry))
        self._ask_openly(self._states, self._lookup, _bits(yes), _bits(disputed))

    def _refuse(self, text: str, reason: str) -> None:
        entry = self._field("moves"), text, reason
        self._talk = self._talk._replace(refused=(*self._talk.refused, entry))

    def _splits(self, yes: Iterable[int]) -> bool:
        """L4."""
        return _bits(yes) not in (0, self._field("remaining"))

    def _note(self, outcome: int) -> None:
        super()._note(outcome)
        if (deal := (self._field("seed"), self._field("deal"))) != self._talk.deal:
            self._talk = _Talk(deal)
        if self._talk.pending:
            self.to_move, self._mask[:] = self._talk.pending.seat, 0

    def observe(self, seat: int) -> dict[str, Any]:
        """While a question waits for its ruling, observations stay as they are."""
        seen = super().observe(seat)
        if self._talk.pending and seat == self.to_move:
            seen["observation"] = np.zeros_like(self._observation)
            self._observe(self._states, self._lookup, int(seat), seen["observation"])
        return seen

    observe_packed = observe

    def view(self, seat: int | None = None) -> View:
        view, talk, moves = super().view(seat), self._talk, self._field("moves")
        for before, text, answer in reversed(talk.asked):
            view["asked"].insert(before, {"question": None, "text": text, "answer": answer})
        refused = [{"text": text, "reason": why} for at, text, why in talk.refused if at == moves]
        view |= {"refused": refused, "pending": None}
        if pending := talk.pending:
            phase = "judge" if pending.yes is None else "object"
            view |= {"phase": phase, "to_move": pending.seat, "pending": self._shown(pending, view)}
        asks = view["phase"] == "ask" and view["seat"] == view["to_move"]
        return view | {"may_say": asks and talk.said < MAX_QUESTIONS_A_DEAL}

    def _shown(self, pending: _Pending, view: View) -> dict[str, Any]:
        if (yes := pending.yes) is None:
            return {"text": pending.text}
        answer = self._field("hidden") in yes
        return {
            "text": pending.text,
            "answer": answer,
            "leaving": [position for position in view["remaining"] if (position in yes) != answer],
            "disputed": sorted(pending.disputed),
        }

    def _checked(self, given: Mapping[str, Any]) -> Move:
        """A legal move without a number, as records hold it; for any other, an error."""
        kind, view = str(given.get("move")), self.view()
        if set(given) - {"move"} not in _KEYS.get(kind, ()):
            raise LogikatoError(f"{dict(given)!r:.80} is no move of an open question")
        if view["phase"] == "over":
            raise IllegalActionError("over", "the game is over")
        if view["phase"] != _PHASES[kind]:
            raise self.game.objection(view, {"move": kind})
        if kind == SAY and not view["may_say"]:
            reason = f"a deal has at most {MAX_QUESTIONS_A_DEAL} questions in own words"
            raise IllegalActionError("L15", reason)
        if "disputed" in given and not self._field("voting"):
            raise IllegalActionError("L7", "stones are disputed only under disputes='vote'")
        allowed = view["pending"]["leaving"] if kind == "object" else view["remaining"]
        return {key: _checked_value(key, value, allowed) for key, value in given.items()}

    def _field(self, name: str) -> int:
        return int(self._states[name][0])


def _checked_value(key: str, value: Any, positions: list[int]) -> Any:
    if key in ("move", "text"):
        return checked_words(value)
    if key in ("refused", "reason"):
        if value not in (reasons := REASONS if key == "refused" else HIDERS_REASONS):
            raise LogikatoError(f"{key}={value!r:.40} is not one of {', '.join(reasons)}")
        return value
    is_list = isinstance(value, list | tuple) and len(value) <= len(positions)
    if not is_list or any(type(each) is not int or each not in positions for each in value):
        raise IllegalActionError(
            "L15", f"{key}={value!r:.80} is no list of stones among {positions}"
        )
    return sorted(set(value))


def _bits(positions: Iterable[int]) -> int:
    return sum(1 << position for position in positions)


@functools.lru_cache(maxsize=32)
def _kernel(game: LogoFix) -> Callable[..., None]:
    return entry_point(packed.ask_openly, game.new_states(1), game.lookup, 0, 0)
