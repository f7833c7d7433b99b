"""One game with people at it, and all that each of them may be told about it."""

import itertools
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ..agents.agent import Observation
from ..encoding import Move, Position, View
from ..errors import IllegalActionError
from .hosts import Host
from .refusal import RefusalError

KEPT_EVENTS = 80

Event = dict[str, Any]


class LiveGame:
    """Events are made from the receiving seat's own observations, so they hold no secret."""

    def __init__(
        self, host: Host, seed: int, watched: Iterable[int], actions: Iterable[int] = ()
    ) -> None:
        self.host, self.game = host, host.game
        self.position = Position(self.game, seed)
        self.history: list[tuple[int, int]] = []  # seat and action
        self._public_moves: list[Move] = []
        played = list(actions)
        for action in played[:-KEPT_EVENTS]:
            self._advance(action)
        self.views = {seat: self.position.view(seat) for seat in watched}
        self._events: dict[int, deque[tuple[Event, np.ndarray]]] = {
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

    def action_for(self, seat: int, move: Move) -> int:
        """The action for a legal move of this seat; for any other, a refusal with the rule."""
        if seat != self.to_move:
            raise RefusalError(409, "stale", "this seat is not the one to move")
        try:
            return self.position.action_for(move)
        except IllegalActionError as error:
            raise self.host.refusal(error, self.views[seat], move) from None

    def play(self, action: int) -> None:
        move, mover = self.position.describe(action), self.to_move
        self._advance(action)
        for seat, before in self.views.items():
            observation = self.position.observe(seat)["observation"]
            after = self.views[seat] = self.game.view(observation)
            seen = move if seat == mover else self.game.public_move(move)
            outcome = self.host.outcome(seen, before, after)
            event = {"step": self.step, "seat": mover, "move": seen, "outcome": outcome}
            self._events[seat].append((event, observation))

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
        return list(self.game.legal_moves(self.views[seat], mask).values())

    def was_played(self, seat: int, step: int, move: Move) -> bool:
        """Whether this seat made this very move when `step` moves had been played."""
        return any(
            (event["step"], event["seat"], event["move"]) == (step + 1, seat, move)
            for event in self.events(seat)
        )

    def observe(self, seat: int) -> Observation:
        """For an agent: with the other seats' `moves` since its last."""
        return {**self.position.observe(seat), "moves": self._unseen_moves(seat, self.step)}

    def past_observations(self, seat: int) -> Sequence[Observation]:
        """What this seat saw at each of its moves so far."""
        position, seen = Position(self.game, self.position.seed), []
        for step, (mover, action) in enumerate(self.history):
            if mover == seat:
                seen.append({**position.observe(seat), "moves": self._unseen_moves(seat, step)})
            position.play(action)
        return seen

    def _unseen_moves(self, seat: int, step: int) -> list[Move]:
        latest = (dict(self._public_moves[earlier]) for earlier in reversed(range(step)))
        return list(itertools.takewhile(lambda move: move["seat"] != seat, latest))[::-1]

    def _view_after(self, seat: int, event: Event, observation: np.ndarray) -> View:
        return self.views[seat] if event["step"] == self.step else self.game.view(observation)

    def _advance(self, action: int) -> None:
        mover, move = self.to_move or 0, self.position.describe(action)
        self.position.play(action)
        self.history.append((mover, action))
        self._public_moves.append(self.game.public_move(move) | {"seat": mover})
