"""One game with people at it, and all that each of them may be told about it."""

import functools
import itertools
import warnings
from collections import deque
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..encoding import Move, Observation, Position, View
from ..encoding.words import SAY, UNAVAILABLE, Action, WordPosition
from ..errors import IllegalActionError, LogikatoError
from ..language_models.errors import ModelError
from . import JsonObject
from .hosts import Host, Typed
from .opponents import Opponent, SeatedAgent
from .refusal import RefusalError
from .storage.stored_games import RESIGN, Decision

KEPT_EVENTS = 80

Event = JsonObject
"""A move as one seat saw it: its `step`, counted from 1, `seat`, `move` and `outcome`."""


class LiveGame:
    """A position, with what each person has seen of the way to it.

    A seat's events are made from that seat's own observations, so they hold no secret.

    Args:
        host: The game's host.
        seed: The deal.
        people: The seats whose views and events are kept.
        actions: What has been played so far.
        rulings: The file in which a model judge keeps its rulings on open questions.

    Attributes:
        actions: All that has been played.
        views: What each of the people sees now, by seat.
    """

    def __init__(
        self,
        host: Host,
        seed: int,
        people: Iterable[int],
        actions: Sequence[Action] = (),
        rulings: Path | None = None,
    ) -> None:
        self.host = host
        self.game = host.game
        self.position = Position(self.game, seed)
        self.rulings = rulings
        self.actions: list[Action] = []
        self._word_position = self.position if isinstance(self.position, WordPosition) else None
        self._public_moves: list[Move] = []
        self._agents: dict[int, SeatedAgent] = {}

        # Events are slow to make, so the early moves get none.
        for action in actions[:-KEPT_EVENTS]:
            self._advance(action)
        self.views = {seat: self.position.view(seat) for seat in people}
        # Each event comes with the observation after it, which is far smaller than its view.
        # With open questions it comes with the view, because an observation holds no words.
        self._events: dict[int, deque[tuple[Event, np.ndarray | View]]] = {
            seat: deque(maxlen=KEPT_EVENTS) for seat in self.views
        }
        for action in actions[-KEPT_EVENTS:]:
            self.play(action)

    @property
    def step(self) -> int:
        """How many moves have been played."""
        return len(self.actions)

    @property
    def to_move(self) -> int | None:
        """The seat to move, or None once the game is over."""
        return self.position.to_move

    def play(self, action: Action) -> None:
        """Play a legal action, and note how each of the people saw it."""
        mover = self.to_move
        move = self._advance(action)
        for seat, before in self.views.items():
            after = self.position.view(seat)
            self.views[seat] = after
            if action == RESIGN:
                visible_move = RESIGN
                outcome = {}
            else:
                visible_move = move if seat == mover else self.game.public_move(move)
                outcome = self.host.outcome(visible_move, before, after)
            event = {"step": self.step, "seat": mover, "move": visible_move, "outcome": outcome}
            kept = after if self._word_position else self.position.observe(seat)["observation"]
            self._events[seat].append((event, kept))

    def action_for(self, seat: int, move: Move) -> Action:
        """Return the action for a person's move. For an open question, this may wait for a model.

        Raises:
            RefusalError: If it is not the turn of `seat`, or `move` breaks a rule.
        """
        if seat != self.to_move:
            raise RefusalError(409, "stale", "this seat is not the one to move")
        if move == RESIGN and self.may_resign(seat):
            return RESIGN
        try:
            if self._word_position and move.get("move") == SAY:
                if move.keys() != {"move", "text"}:
                    raise LogikatoError(f"the move {SAY!r} has a text and no more: the judge rules")
                return self._with_ruling(move["text"])
            return self.position.action_for(move)
        except IllegalActionError as error:
            raise self.host.refusal(error, self.views[seat], move) from None
        except ModelError as error:  # Unlike an agent, a person can read why and ask again later.
            warnings.warn(f"the judge is unavailable: {error}", stacklevel=1)
            return self.position.action_for(move | {"refused": UNAVAILABLE})

    def agents_decision(self, opponent: Opponent, seat: int) -> Decision:
        """Return what `opponent` plays at `seat`, which is to move. An illegal move raises.

        This takes as long as the agent and the judge do.
        """
        moves_without_number = self._moves_without_number()
        if moves_without_number:
            return Decision(moves_without_number[0])
        decision = self.ask(opponent, seat, self.observe(seat))
        action = self._with_ruling(decision.action)
        self.position.describe(action)  # This raises unless the action is legal.
        return decision._replace(action=action)

    def ask(self, opponent: Opponent, seat: int, observation: Observation) -> Decision:
        """Return the answer of `opponent` to `observation`. It remembers the game from `seat`."""
        if seat not in self._agents:
            past = functools.partial(self.past_observations, seat)
            self._agents[seat] = SeatedAgent(opponent, self.position.seed, seat, past)
        return self._agents[seat].decide(observation, self.step)

    def legal_moves(self, seat: int) -> list[Move]:
        """Return the moves that the person at `seat` may make now."""
        if seat != self.to_move:
            return []
        mask = self.position.observe(seat)["action_mask"]
        numbered = self.game.legal_moves(self.views[seat], mask)
        return list(numbered.values()) or self._moves_without_number()

    def may_resign(self, seat: int) -> bool:
        """Return whether `seat` can give up now: on its turn, but not while judging a question."""
        return seat == self.to_move and not self._moves_without_number()

    def typed_moves(self, seat: int, text: str, language: str) -> Typed:
        """Return the moves that the person at `seat` may mean by `text`."""
        view = self.views[seat]
        if self._word_position:
            view = view | {"person_judges": self._word_position.judging_seat in self.views}
        return self.host.typed_moves(text, view, language)

    def events(self, seat: int) -> list[Event]:
        """Return the latest moves as the person at `seat` saw them."""
        return [event for event, _ in self._events[seat]]

    def events_after(self, seat: int, step: int) -> list[Event]:
        """Like `events`, but only those after `step`, each with the `view` that it led to."""
        return [
            event | {"view": self.views[seat] if event["step"] == self.step else self._view(kept)}
            for event, kept in self._events[seat]
            if event["step"] > step
        ]

    def was_played(self, seat: int, step: int, move: Move) -> bool:
        """Return whether `seat` sent this very `move` when `step` moves had been played."""
        for event in self.events(seat):
            if event["step"] == step + 1 and event["seat"] == seat:
                return _without_ruling(event["move"]) == move
        return False

    def observe(self, seat: int) -> Observation:
        """Return what an agent at `seat` is told now, with the others' `moves` since its last."""
        observation = self.position.observe(seat) | {"moves": self._moves_since(seat, self.step)}
        if self._word_position:
            observation["view"] = self.position.view(seat)
        return observation

    def past_observations(self, seat: int) -> list[Observation]:
        """Return what an agent at `seat` was told at each of its moves so far."""
        position = Position(self.game, self.position.seed)
        observations: list[Observation] = []
        for step, action in enumerate(self.actions):
            observation = position.observe(seat)
            if observation["action_mask"].any():
                observations.append(observation | {"moves": self._moves_since(seat, step)})
            position.play(action)
        return observations

    def _advance(self, action: Action) -> Move:
        if action == RESIGN:
            self.position.forfeit()
            self.actions.append(RESIGN)
            return RESIGN
        move = self.position.describe(action)
        self._public_moves.append(self.game.public_move(move) | {"seat": self.to_move})
        self.position.play(action)
        self.actions.append(action)
        return move

    def _view(self, kept: np.ndarray | View) -> View:
        return kept if isinstance(kept, dict) else self.game.view(kept)

    def _moves_since(self, seat: int, step: int) -> list[Move]:
        """The other seats' moves between the previous move of `seat` and `step`."""
        backwards = reversed(self._public_moves[:step])
        others = itertools.takewhile(lambda move: move["seat"] != seat, backwards)
        return [dict(move) for move in others][::-1]

    def _moves_without_number(self) -> list[Move]:
        return self._word_position.unnumbered_moves() if self._word_position else []

    def _with_ruling(self, action: Any) -> Action:
        """Words become an action once the judge has ruled on them. An action stays as it is."""
        if self._word_position and isinstance(action, str):
            person_judges = self._word_position.judging_seat in self.views
            return self._word_position.ruled(action, person_judges, self.rulings)
        return action


def _without_ruling(move: Move) -> Move:
    return {"move": SAY, "text": move["text"]} if move["move"] == SAY else move
