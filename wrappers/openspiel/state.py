"""A state of an OpenSpiel game, and what a seat observes of it.

The cores draw from a seed, and OpenSpiel wants each draw as a chance node. So a move is first
tried, to learn how many draws it takes. Once chance has chosen them, it is played again with
those.
"""

import functools
import hashlib
import threading
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyspiel

from ...encoding import Game, Position
from ...errors import IllegalActionError, LogikatoError
from ...rendering import move_text, render_text

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_DEALING = "dealing"


class Chance(Protocol):
    """A game's module that turns its random draws into OpenSpiel's chance nodes.

    `before` and `after` are states around a move; `before` is None for the first deal. `drawn` has
    the outcomes so far, of the `needed` ones.
    """

    GAMES: dict[str, tuple[int, int]]  # per config, the fewest and most players

    @property
    def PARAMETERS(self) -> dict[str, Any]: ...  # noqa: N802

    def objection(self, game: Any, /) -> str | None:
        """Return why OpenSpiel cannot play this config, if it cannot."""

    def limits(self, game: Any, /) -> tuple[int, int, int]:
        """Return how many outcomes there are, and the most moves and draws of a game."""

    def draws_taken(self, before: Any, after: Any, /) -> int:
        """Return how many draws a move has taken."""

    def outcomes(self, game: Any, before: Any, needed: int, drawn: Any, /) -> list[int]:
        """Return the equally likely outcomes of the next draw."""

    def play(self, position: Position, action: int | None, drawn: Any, /) -> None:
        """Play `action`, or None for the first deal, so that its draws have these outcomes."""

    def outcome_text(self, game: Any, outcome: int, /) -> str:
        """Return the name of an outcome."""


class Node(NamedTuple):
    """All of a state.

    Attributes:
        record: The bytes of logikato's state. At a chance node it is that before the move, and
            before the first deal it is empty.
        player: The seat to move, or OpenSpiel's number for chance or for the end.
        memories: For each seat, a hash of all that it has seen and done.
        mask: The bytes of the action mask.
        returns: Each seat's return, once the game is over.
        awaits: At a chance node, the move that is waiting for its draws; None for the first deal.
        needed: How many draws that takes.
        drawn: The outcomes of those that were made.
    """

    record: bytes
    player: int
    memories: tuple[bytes, ...]
    mask: bytes = b""
    returns: tuple[float, ...] = ()
    awaits: int | None = None
    needed: int = 0
    drawn: tuple[int, ...] = ()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Node":
        return self  # It is immutable, which makes OpenSpiel's clones cheap.


class SpielState(pyspiel.State):
    """Actions have the numbers that they have in logikato's envs."""

    def __init__(self, game: pyspiel.Game, node: Node) -> None:
        super().__init__(game)
        self.node = node

    def current_player(self) -> int:
        return self.node.player

    def is_terminal(self) -> bool:
        return self.node.player == _TERMINAL

    def returns(self) -> list[float]:
        return list(self.node.returns or (0.0,) * len(self.node.memories))

    def _legal_actions(self, player: int) -> list[int]:
        return np.frombuffer(self.node.mask, np.bool_).nonzero()[0].tolist()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        outcomes = self._outcomes() if self.node.player == _CHANCE else []
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def _outcomes(self) -> list[int]:
        game = self.get_game()
        node = self.node
        before = _record(game.rules, node.record)
        return game.chance.outcomes(game.rules, before, node.needed, node.drawn)

    def _apply_action(self, action: int) -> None:
        self.node = self._draw(action) if self.node.player == _CHANCE else self._move(action)

    def _move(self, action: int) -> Node:
        game = self.get_game()
        node = self.node
        position = _position(game.rules, node.record)
        position.play(action)
        memories = list(node.memories)
        memories[node.player] = _remember(memories[node.player], b"played %d" % action)
        needed = game.chance.draws_taken(_record(game.rules, node.record), position.states[0])
        if needed:
            return Node(node.record, _CHANCE, tuple(memories), awaits=action, needed=needed)
        return _decision(position, tuple(memories))

    def _draw(self, outcome: int) -> Node:
        if outcome not in self._outcomes():
            raise IllegalActionError("chance", f"{outcome} cannot be drawn now")
        game = self.get_game()
        node = self.node._replace(drawn=(*self.node.drawn, outcome))
        if len(node.drawn) < node.needed:
            return node
        position = _position(game.rules, node.record)
        game.chance.play(position, node.awaits, node.drawn)
        position.refresh()
        return _decision(position, node.memories)

    def observation(self, seat: int) -> dict[str, np.ndarray] | None:
        """Return what logikato's agents take for `seat`, or None during the first deal.

        While chance draws for a move, it shows the position before that move.
        """
        if not self.node.record:
            return None
        return _position(self.get_game().rules, self.node.record).observe(seat)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """Return a state that `player` cannot tell from this one. It has no history."""
        shown = self.observation(player)
        if shown is None or self.node.player == _CHANCE:
            raise LogikatoError("a chance node cannot be resampled")
        state = self.get_game().state_from(shown["observation"], int(sampler() * 2**53))
        # The others' memories start afresh: the true ones would tell what they really hold.
        memories = list(state.node.memories)
        memories[player] = self.node.memories[player]
        state.node = state.node._replace(memories=tuple(memories), returns=self.node.returns)
        return state

    def _action_to_string(self, player: int, action: int) -> str:
        game = self.get_game()
        if player == _CHANCE:
            return game.chance.outcome_text(game.rules, action)
        if player != self.node.player or action not in self._legal_actions(player):
            return f"action {action}"  # What a number means depends on the mover's position.
        view = _position(game.rules, self.node.record).view()
        return move_text(game.rules.move_of(view, action), view, game.rules.labels)

    def __str__(self) -> str:
        game = self.get_game()
        node = self.node
        parts = list(map(self.observation_string, range(game.rules.players))) if node.record else []
        if node.player == _CHANCE:
            cause = _DEALING if node.awaits is None else f"drawing for action {node.awaits}"
            drawn = [game.chance.outcome_text(game.rules, outcome) for outcome in node.drawn]
            parts.append(f"{cause}, {len(drawn)} of {node.needed}: {', '.join(drawn)}")
        return "\n\n".join(parts)


class Observer:
    """Shows the packed observation and its named slices, or with `perfect_recall` a memory."""

    def __init__(self, rules: Game, perfect_recall: bool) -> None:
        self._rules = rules
        tensor = np.zeros(rules.layout.size, np.float32)
        named = {name: tensor[part] for name, part in rules.layout.slices.items()}
        self.tensor: np.ndarray | None = None if perfect_recall else tensor
        self.dict = {} if perfect_recall else named

    def set_from(self, state: SpielState, player: int) -> None:
        """Write what `player` sees of `state` to `tensor`."""
        if self.tensor is not None:
            shown = state.observation(player)
            self.tensor[:] = 0 if shown is None else shown["observation"]

    def string_from(self, state: SpielState, player: int) -> str:
        """Return what `player` sees or remembers of `state` as text."""
        if self.tensor is None:
            waiting = f" +{len(state.node.drawn)}" if state.node.player == _CHANCE else ""
            return f"player {player} {state.node.memories[player].hex()}{waiting}"
        shown = state.observation(player)
        if shown is None:
            return _DEALING
        return render_text(self._rules.view(shown["observation"]), self._rules.labels)


def before_the_deal(rules: Game, chance: Chance) -> Node:
    """Return the first node of a game of `rules`."""
    needed = chance.draws_taken(None, _position(rules, b"").states[0])
    return Node(b"", _CHANCE, (b"",) * rules.players, needed=needed)


def restored(rules: Game, observation: np.ndarray, seed: int) -> Node:
    """Return a node that gives `observation`, in which nobody remembers anything earlier."""
    record = rules.restore(np.asarray(observation)[None], seed).tobytes()
    return _decision(_position(rules, record), (b"",) * rules.players)


def _decision(position: Position, memories: tuple[bytes, ...]) -> Node:
    """Return the node of `position`, at which each seat adds what it sees to its memory."""
    memories = tuple(
        _remember(memory, position.observe(seat)["observation"].tobytes())
        for seat, memory in enumerate(memories)
    )
    record = position.states.tobytes()
    if position.to_move is None:
        return Node(record, _TERMINAL, memories, returns=tuple(position.rewards))
    mask = position.observe(position.to_move)["action_mask"]
    return Node(record, position.to_move, memories, mask.tobytes())


def _remember(memory: bytes, event: bytes) -> bytes:
    return hashlib.sha256(memory + event).digest()[:16]


def _record(rules: Game, record: bytes) -> Any:
    state_type = _scratch(rules, threading.get_ident()).states.dtype
    return np.frombuffer(record, state_type)[0] if record else None


def _position(rules: Game, record: bytes) -> Position:
    """The record as a position, valid until the next call: making one anew costs far more."""
    position = _scratch(rules, threading.get_ident())
    if record:
        position.states.view(np.uint8)[:] = np.frombuffer(record, np.uint8)
        position.refresh()
    else:
        position.start(0)
    return position


@functools.lru_cache(maxsize=64)
def _scratch(rules: Game, thread: int) -> Position:
    return Position(rules, 0)
