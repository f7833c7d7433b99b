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
    """OpenSpiel's explicit chance nodes."""

    GAMES: dict[str, tuple[int, int]]  # per config, the fewest and most players

    @property
    def PARAMETERS(self) -> dict[str, Any]: ...  # noqa: N802

    def objection(self, game: Any, /) -> str | None: ...

    def limits(self, game: Any, /) -> tuple[int, int, int]: ...

    def draws_taken(self, before: Any, after: Any, /) -> int: ...

    def outcomes(self, game: Any, before: Any, needed: int, drawn: Any, /) -> list[int]: ...

    def play(self, position: Position, action: int | None, drawn: Any, /) -> None: ...

    def outcome_text(self, game: Any, outcome: int, /) -> str: ...


class Node(NamedTuple):
    """All of a state. At a chance node, `record` is from before the move that `awaits` draws."""

    record: bytes  # empty before the first deal
    player: int
    memories: tuple[bytes, ...]  # per seat, a hash of all that it has seen and done
    mask: bytes = b""
    returns: tuple[float, ...] = ()
    awaits: int | None = None
    needed: int = 0
    drawn: tuple[int, ...] = ()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Node":
        return self  # immutable, which makes OpenSpiel's clones cheap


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
        game, node = self.get_game(), self.node
        before = _record(game.rules, node.record)
        return game.chance.outcomes(game.rules, before, node.needed, node.drawn)

    def _apply_action(self, action: int) -> None:
        self.node = self._draw(action) if self.node.player == _CHANCE else self._move(action)

    def _move(self, action: int) -> Node:
        game, node = self.get_game(), self.node
        position = _position(game.rules, node.record)
        position.play(action)
        memories = list(node.memories)
        memories[node.player] = _remember(memories[node.player], b"played %d" % action)
        if needed := game.chance.draws_taken(_record(game.rules, node.record), position.states[0]):
            return Node(node.record, _CHANCE, tuple(memories), awaits=action, needed=needed)
        return _decision(position, tuple(memories))

    def _draw(self, outcome: int) -> Node:
        if outcome not in self._outcomes():
            raise IllegalActionError("chance", f"{outcome} cannot be drawn now")
        game, node = self.get_game(), self.node._replace(drawn=(*self.node.drawn, outcome))
        if len(node.drawn) < node.needed:
            return node
        position = _position(game.rules, node.record)
        game.chance.play(position, node.awaits, node.drawn)
        position.refresh()
        return _decision(position, node.memories)

    def observation(self, seat: int) -> dict[str, np.ndarray] | None:
        """What logikato's agents take. None during the first deal.

        While chance draws for a move, it shows the position before that move.
        """
        if not self.node.record:
            return None
        return _position(self.get_game().rules, self.node.record).observe(seat)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that `player` cannot tell from this one. It has no history."""
        seen = self.observation(player)
        if seen is None or self.node.player == _CHANCE:
            raise LogikatoError("a chance node cannot be resampled")
        state = self.get_game().state_from(seen["observation"], int(sampler() * 2**53))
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
            return f"action {action}"  # what a number means depends on the mover's position
        view = _position(game.rules, self.node.record).view()
        return move_text(game.rules.move_of(view, action), view, game.rules.labels)

    def __str__(self) -> str:
        game, node = self.get_game(), self.node
        seats = range(game.rules.players if node.record else 0)
        parts = [self.observation_string(seat) for seat in seats]
        if node.player == _CHANCE:
            cause = _DEALING if node.awaits is None else f"drawing for action {node.awaits}"
            drawn = [game.chance.outcome_text(game.rules, each) for each in node.drawn]
            parts.append(f"{cause}, {len(drawn)} of {node.needed}: {', '.join(drawn)}")
        return "\n\n".join(parts)


class Observer:
    """The env's observation, with its named slices. With perfect recall, a seat's memory."""

    def __init__(self, rules: Game, perfect_recall: bool) -> None:
        self._rules = rules
        tensor = np.zeros(rules.layout.size, np.float32)
        named = {name: tensor[part] for name, part in rules.layout.slices.items()}
        self.tensor: np.ndarray | None = None if perfect_recall else tensor
        self.dict = {} if perfect_recall else named

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            seen = state.observation(player)
            self.tensor[:] = 0 if seen is None else seen["observation"]

    def string_from(self, state: SpielState, player: int) -> str:
        if self.tensor is None:
            waiting = f" +{len(state.node.drawn)}" if state.node.player == _CHANCE else ""
            return f"player {player} {state.node.memories[player].hex()}{waiting}"
        if (seen := state.observation(player)) is None:
            return _DEALING
        return render_text(self._rules.view(seen["observation"]), self._rules.labels)


def before_the_deal(rules: Game, chance: Any) -> Node:
    needed = chance.draws_taken(None, _position(rules, b"").states[0])
    return Node(b"", _CHANCE, (b"",) * rules.players, needed=needed)


def restored(rules: Game, observation: np.ndarray, seed: int) -> Node:
    """A node that gives this observation, and in which nobody remembers anything earlier."""
    record = rules.restore(np.asarray(observation)[None], seed).tobytes()
    return _decision(_position(rules, record), (b"",) * rules.players)


def _decision(position: Position, memories: tuple[bytes, ...]) -> Node:
    seen = [position.observe(seat) for seat in range(position.game.players)]
    memories = tuple(
        _remember(memory, own["observation"].tobytes())
        for memory, own in zip(memories, seen, strict=True)
    )
    record = position.states.tobytes()
    if position.to_move is None:
        return Node(record, _TERMINAL, memories, returns=tuple(position.rewards))
    return Node(record, position.to_move, memories, seen[position.to_move]["action_mask"].tobytes())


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
