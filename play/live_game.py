"""One game with people at it, and all that each of them may be told about it."""

import itertools
from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..encoding import Move, Observation, Position, View
from ..encoding.words import SAY, Action, WordPosition
from ..errors import IllegalActionError, LogikatoError
from .hosts import Host, Typed
from .opponents import SeatedAgent
from .refusal import RefusalError
from .storage.stored_games import Decision

KEPT_EVENTS = 80

Event = dict[str, Any]


class LiveGame:
    """Events are made from the receiving seat's own observations, so they hold no secret.

    People sit in the `watched` seats. A model's rulings on own words are kept in `rulings`.
    """

    def __init__(
        self,
        host: Host,
        seed: int,
        watched: Iterable[int],
        actions: Iterable[Action] = (),
        rulings: Path | None = None,
    ) -> None:
        self.host, self.game = host, host.game
        self.position = Position(self.game, seed)
        self.rulings = rulings
        self._words = self.position if isinstance(self.position, WordPosition) else None
        self.history: list[tuple[int, Action]] = []  # seat and action
        self._public_moves: list[Move] = []
        played = list(actions)
        for action in played[:-KEPT_EVENTS]:
            self._advance(action)
        self.views = {seat: self.position.view(seat) for seat in watched}
        self._events: dict[int, deque[tuple[Event, np.ndarray | View]]] = {
            seat: deque(maxlen=KEPT_EVENTS) for seat in self.views
        }
        for action in played[-KEPT_EVENTS:]:
            self.play(action)

    @property
    def step(self) -> int:
        """How many moves have been played."""
        return len(self.history)

    @property
    def to_move(self) -> int | None:
        return self.position.to_move

    def action_for(self, seat: int, move: Move) -> Action:
        """The action for a legal move of this seat; for any other, a refusal with the rule.

        For own words, this may wait for a model.
        """
        if seat != self.to_move:
            raise RefusalError(409, "stale", "this seat is not the one to move")
        try:
            if self._words and move.get("move") == SAY:
                if move.keys() != {"move", "text"}:
                    raise LogikatoError(f"the move {SAY!r} has a text and no more: the judge rules")
                return self.ruled(move["text"])
            return self.position.action_for(move)
        except IllegalActionError as error:
            raise self.host.refusal(error, self.views[seat], move) from None

    def ruled(self, action: Any) -> Action:
        """For own words, the action with their ruling; any other action as it is."""
        if self._words and isinstance(action, str):
            return self._words.ruled(action, self._person_judges, self.rulings)
        return action

    @property
    def _person_judges(self) -> bool:
        return self._words is not None and self._words.judging_seat in self.views

    def typed_moves(self, seat: int, text: str, language: str) -> Typed:
        view = self.views[seat]
        view = view | {"person_judges": self._person_judges} if self._words else view
        return self.host.typed_moves(text, view, language)

    def agents_decision(self, seated: SeatedAgent, seat: int) -> Decision:
        """This takes as long as the agent and the judge do. An illegal move raises."""
        if moves := self._unnumbered_moves():
            return Decision(moves[0])
        decision = seated.decide(self.observe(seat), self.step)
        decision = decision._replace(action=self.ruled(decision.action))
        self.position.describe(decision.action)
        return decision

    def _unnumbered_moves(self) -> list[Move]:
        return self._words.unnumbered_moves() if self._words else []

    def play(self, action: Action) -> None:
        move, mover = self.position.describe(action), self.to_move
        self._advance(action)
        for seat, before in self.views.items():
            observation = self.position.observe(seat)["observation"]
            after = self.position.view(seat) if self._words else self.game.view(observation)
            self.views[seat] = after
            seen = move if seat == mover else self.game.public_move(move)
            outcome = self.host.outcome(seen, before, after)
            event = {"step": self.step, "seat": mover, "move": seen, "outcome": outcome}
            # An observation is smaller than its view, but holds no words.
            self._events[seat].append((event, after if self._words else observation))

    def events(self, seat: int) -> list[Event]:
        """The latest moves as this seat saw them. `step` counts the move itself."""
        return [event for event, _ in self._events[seat]]

    def events_after(self, seat: int, step: int) -> list[Event]:
        """Like `events`, each with the view that it led to."""
        return [
            event | {"view": self._view_after(seat, event, observation)}
            for event, observation in self._events[seat]
            if event["step"] > step
        ]

    def legal_moves(self, seat: int) -> list[Move]:
        if seat != self.to_move:
            return []
        mask = self.position.observe(seat)["action_mask"]
        return (
            list(self.game.legal_moves(self.views[seat], mask).values()) or self._unnumbered_moves()
        )

    def was_played(self, seat: int, step: int, move: Move) -> bool:
        """Whether this seat made this very move when `step` moves had been played."""
        return any(
            (event["step"], event["seat"]) == (step + 1, seat) and _as_sent(event["move"]) == move
            for event in self.events(seat)
        )

    def observe(self, seat: int) -> Observation:
        """For an agent: with the other seats' `moves` since its last, and a `view` for words."""
        seen = {**self.position.observe(seat), "moves": self._unseen_moves(seat, self.step)}
        return seen | ({"view": self.position.view(seat)} if self._words else {})

    def past_observations(self, seat: int) -> Sequence[Observation]:
        """What this seat saw at each of its moves so far."""
        position, seen = Position(self.game, self.position.seed), []
        for step, (mover, action) in enumerate(self.history):
            if mover == seat and (own := position.observe(seat))["action_mask"].any():
                seen.append({**own, "moves": self._unseen_moves(seat, step)})
            position.play(action)
        return seen

    def _unseen_moves(self, seat: int, step: int) -> list[Move]:
        latest = (dict(self._public_moves[earlier]) for earlier in reversed(range(step)))
        return list(itertools.takewhile(lambda move: move["seat"] != seat, latest))[::-1]

    def _view_after(self, seat: int, event: Event, observation: np.ndarray | View) -> View:
        if isinstance(observation, dict):
            return observation
        return self.views[seat] if event["step"] == self.step else self.game.view(observation)

    def _advance(self, action: Action) -> None:
        mover, move = self.to_move or 0, self.position.describe(action)
        self.position.play(action)
        self.history.append((mover, action))
        self._public_moves.append(self.game.public_move(move) | {"seat": mover})


def _as_sent(move: Move) -> Move:
    """Own words come without their ruling."""
    return {"move": SAY, "text": move["text"]} if move["move"] == SAY else move
