"""Unikato's luck: each outcome's value, less the mean over a sample of others."""

import functools
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import ArrayLike
from scipy import special

from ....encoding import Game
from ....evaluation.luck import Ledger, Turn
from ..rules.state import OVER
from .alternatives import draw_actions, play_again
from .standing import EVERY_SEAT, HABITS, STANDING, count_habits, describe_all

VALUE_FUNCTION = "unikato-value-1"
WEIGHTS = Path(__file__).parent / "weights" / f"{VALUE_FUNCTION}.safetensors"
INPUTS = len(STANDING) + len(HABITS)
_OTHER_DRAWS = 16
_OTHER_MOVES = 4
_DECIDED = 0.98  # from this value on, further luck is not worth the time


class Habits:
    """How each seat has played so far. A lead is worth more against someone who plays badly."""

    def __init__(self, games: int, players: int) -> None:
        self._counts = np.zeros((games, players, len(HABITS)), np.float32)

    def note(self, turn: Turn) -> None:
        """Count the moves of `turn`."""
        counts = np.zeros((len(turn.rows), len(HABITS)), np.float32)
        count_habits(turn.before, turn.actions, counts)
        self._counts[turn.rows, turn.before["to_move"]] += counts

    def of(self, rows: np.ndarray) -> np.ndarray:
        """Return games x seats x `HABITS` for the games `rows`: each count per turn.

        The first, of the turns themselves, says how sure the others are.
        """
        counts = self._counts[rows]
        return counts / (1 + counts[..., :1])


def inputs_of(
    states: np.ndarray, habits: np.ndarray, changed: ArrayLike = EVERY_SEAT
) -> np.ndarray:
    """Return the network's input, states x seats x `INPUTS`. `describe_all` explains `changed`."""
    inputs = np.zeros((*habits.shape[:2], INPUTS), np.float32)
    describe_all(states, np.full(len(states), changed, np.int64), inputs)
    inputs[..., len(STANDING) :] = habits
    return inputs


def logits_of(weights: Any, inputs: Any) -> Any:
    """Return each seat's logit of winning, states x seats. It takes arrays, or tensors to fit."""
    states, seats, _ = inputs.shape
    encoded = (inputs.reshape(states * seats, -1) @ weights["own"] + weights["own_bias"]).clip(0)
    rivals = (encoded @ weights["rivals"]).reshape(states, seats, -1)
    # Each seat gets the mean of what the others contribute, so any number of seats will do.
    rivals = (rivals.sum(1)[:, None] - rivals).reshape(states * seats, -1) / (seats - 1)
    both = (encoded @ weights["both"] + rivals + weights["both_bias"]).clip(0)
    return (both @ weights["logit"]).reshape(states, seats)


def _has_drawn(turn: Turn) -> np.ndarray:
    """Where the move took tiles from the bag. That never depends on which tiles came."""
    has_new_round = turn.after["round"] != turn.before["round"]
    return has_new_round | (turn.after["bag_count"] != turn.before["bag_count"])


@functools.cache
def _weights() -> dict[str, np.ndarray]:
    return safetensors.numpy.load_file(WEIGHTS)


class UnikatoLedger(Ledger):
    """Counts the luck of the deal, of each draw, and of moves that an agent samples."""

    value_function = VALUE_FUNCTION

    def __init__(self, game: Game, states: np.ndarray) -> None:
        super().__init__(game, states)
        self._habits = Habits(len(states), game.players)
        self._is_open = np.ones(len(states), bool)
        # The racks could as well have gone to other seats, which is as if another seat began.
        shifts = np.arange(game.players)
        rows = np.arange(len(states))
        deals = _copies(states, game.players)
        deals["to_move"] = (deals["to_move"] + shifts) % game.players
        values = self._values(rows, deals)
        rotated = [np.roll(values[:, shift], -shift, axis=1) for shift in shifts]
        self.luck += values[:, 0] - np.mean(rotated, axis=0)

    def note(self, turn: Turn, shares: np.ndarray) -> None:
        is_open = self._is_open[turn.rows]
        is_sampled = shares.max(axis=1) < 1
        self._compare(turn, shares, is_open & is_sampled, moves_differ=True)
        self._compare(turn, shares, is_open & ~is_sampled & _has_drawn(turn), moves_differ=False)
        self._habits.note(turn)

    def _compare(
        self, turn: Turn, shares: np.ndarray, chosen: np.ndarray, moves_differ: bool
    ) -> None:
        """In the `chosen` games, add the value of what came, less that of what could have."""
        if not chosen.any():
            return
        alternatives = _OTHER_MOVES if moves_differ else _OTHER_DRAWS
        rows = turn.rows[chosen]
        before = turn.before.compress(chosen)
        actions = np.empty((len(rows), alternatives), np.int64)
        draw_actions(before, shares[chosen], actions)
        outcomes = _copies(before, 1 + alternatives)
        play_again(outcomes, self.game.lookup, np.column_stack([turn.actions[chosen], actions]))
        # Where only the mover's draw differs, the other seats need not be looked at again.
        changed = np.full(outcomes.shape, EVERY_SEAT)
        if not moves_differ:
            is_same_round = outcomes["round"][:, 0] == before["round"]
            changed[is_same_round, 1:] = before["to_move"][is_same_round, None]
        values = self._values(rows, outcomes, changed.ravel())
        self.luck[rows] += values[:, 0] - values[:, 1:].mean(axis=1)
        self._is_open[rows] = values[:, 0].max(axis=1) < _DECIDED

    def _values(
        self, rows: np.ndarray, outcomes: np.ndarray, changed: ArrayLike = EVERY_SEAT
    ) -> np.ndarray:
        """The score that each seat can expect, for several states of each of the games `rows`."""
        states = outcomes.ravel()
        habits = self._habits.of(rows).repeat(outcomes.shape[1], axis=0)
        logits = logits_of(_weights(), inputs_of(states, habits, changed))
        values = special.softmax(logits.astype(float), 1)
        over = states["phase"] == OVER
        values[over] = self.game.scores(states["rewards"][over, : self.game.players])
        return values.reshape(*outcomes.shape, -1)


def _copies(states: np.ndarray, count: int) -> np.ndarray:
    return states.repeat(count).reshape(len(states), count)
