"""Unikato's luck: each outcome's value, less the mean over a sample of others."""

import functools
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy
from scipy import special

from ....encoding import Game
from ....evaluation.luck import Ledger, Turn
from ..rules.state import OVER
from .alternatives import draw_actions, play_again
from .standing import HABITS, STANDING, count_habits, describe_all

VALUE_FUNCTION = "unikato-value-1"
WEIGHTS = Path(__file__).parent / "weights" / f"{VALUE_FUNCTION}.safetensors"
INPUTS = len(STANDING) + len(HABITS)
_OTHER_DRAWS, _OTHER_MOVES = 16, 4
_DECIDED = 0.98  # from this value on, further luck is not worth the time


class Habits:
    """How each seat has played so far. A lead is worth more against someone who plays badly."""

    def __init__(self, games: int, players: int) -> None:
        self._counts = np.zeros((games, players, len(HABITS)), np.float32)

    def note(self, turn: Turn) -> None:
        counts = np.zeros((len(turn.rows), len(HABITS)), np.float32)
        count_habits(turn.before, turn.actions, counts)
        self._counts[turn.rows, turn.before["to_move"]] += counts

    def of(self, rows: np.ndarray) -> np.ndarray:
        """Each count per turn. The first, of the turns themselves, says how sure they are."""
        counts = self._counts[rows]
        return counts / (1 + counts[..., :1])


def inputs_of(states: np.ndarray, habits: np.ndarray, changed: Any = -1) -> np.ndarray:
    """states x seats x `INPUTS`. `describe_all` explains `changed`."""
    inputs = np.zeros((*habits.shape[:2], INPUTS), np.float32)
    describe_all(states, np.full(len(states), changed, np.int64), inputs)
    inputs[..., len(STANDING) :] = habits
    return inputs


def logits_of(weights: Any, inputs: Any) -> Any:
    """states x seats. It takes arrays or, for fitting, tensors."""
    states, seats, _ = inputs.shape
    own = (inputs.reshape(states * seats, -1) @ weights["own"] + weights["own_bias"]).clip(0)
    rivals = (own @ weights["rivals"]).reshape(states, seats, -1)
    rivals = (rivals.sum(1)[:, None] - rivals).reshape(states * seats, -1) / (seats - 1)
    both = (own @ weights["both"] + rivals + weights["both_bias"]).clip(0)
    return (both @ weights["logit"]).reshape(states, seats)


def has_drawn(turn: Turn) -> np.ndarray:
    """Where the move took tiles from the bag. That never depends on which tiles came."""
    before, after = turn.before, turn.after
    return (after["bag_count"] != before["bag_count"]) | (after["round"] != before["round"])


@functools.cache
def _weights() -> dict[str, np.ndarray]:
    return safetensors.numpy.load_file(WEIGHTS)


class UnikatoLedger(Ledger):
    value_function = VALUE_FUNCTION

    def __init__(self, game: Game, states: np.ndarray) -> None:
        super().__init__(game, states)
        self._habits, self._is_open = Habits(len(states), game.players), np.ones(len(states), bool)
        # The racks could as well have gone to other seats, which is as if another seat began.
        shifts, rows = np.arange(game.players), np.arange(len(states))
        deals = _copies(states, game.players)
        deals["to_move"] = (deals["to_move"] + shifts) % game.players
        values = self._values(rows, deals)
        rotated = [np.roll(values[:, shift], -shift, axis=1) for shift in shifts]
        self.luck += values[:, 0] - np.mean(rotated, axis=0)

    def note(self, turn: Turn, shares: np.ndarray) -> None:
        is_open, by_lot = self._is_open[turn.rows], shares.max(axis=1) < 1
        for wanted, others in ((by_lot, _OTHER_MOVES), (~by_lot & has_drawn(turn), _OTHER_DRAWS)):
            if not len(at := np.flatnonzero(wanted & is_open)):
                continue
            rows, before = turn.rows[at], turn.before.take(at)
            outcomes, actions = _copies(before, 1 + others), np.empty((len(at), others), np.int64)
            draw_actions(before, shares[at], actions)
            play_again(outcomes, self.game.lookup, np.column_stack([turn.actions[at], actions]))
            only_drew = ~by_lot[at] & (outcomes["round"][:, 0] == before["round"])
            changed = np.where(only_drew, before["to_move"], -1).repeat(1 + others)
            changed[:: 1 + others] = -1
            values = self._values(rows, outcomes, changed)
            self.luck[rows] += values[:, 0] - values[:, 1:].mean(axis=1)
            self._is_open[rows] = values[:, 0].max(axis=1) < _DECIDED
        self._habits.note(turn)

    def _values(self, rows: np.ndarray, outcomes: np.ndarray, changed: Any = -1) -> np.ndarray:
        """The score that each seat can expect, for several states of each of the games `rows`."""
        states, habits = outcomes.ravel(), self._habits.of(rows).repeat(outcomes.shape[1], axis=0)
        logits = logits_of(_weights(), inputs_of(states, habits, changed))
        values, over = special.softmax(logits.astype(float), 1), states["phase"] == OVER
        values[over] = self.game.scores(states["rewards"][over, : self.game.players])
        return values.reshape(*outcomes.shape, -1)


def _copies(states: np.ndarray, count: int) -> np.ndarray:
    return states.repeat(count).reshape(len(states), count)
