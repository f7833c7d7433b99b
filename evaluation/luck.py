"""What chance was worth to each seat of recorded games, after AIVAT.

A chance event's *luck* is the value of its outcome less the mean value of all that could have come
instead. That has mean 0 whatever the value function is and whoever plays, so a score less its
luck is unbiased. A better value function only takes out more of the variance.
"""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import ClassVar, NamedTuple

import numpy as np

from ..encoding import Game
from ..engine import Engine

_GAMES_AT_ONCE = 400
_MOST_DEVIATIONS = 6  # by which the moves played may differ from their stated probabilities


class Turn(NamedTuple):
    """The move number `step` of the games `rows`, with a row for each in all arrays."""

    step: int
    rows: np.ndarray
    before: np.ndarray  # states
    seen: dict[str, np.ndarray]  # the mover's observation and mask
    actions: np.ndarray
    after: np.ndarray


class Ledger(ABC):
    """A game's frozen value function, and the luck so far of games that began in `states`."""

    value_function: ClassVar[str]  # its name; one that values otherwise gets a new one

    def __init__(self, game: Game, states: np.ndarray) -> None:
        self.game, self.luck = game, np.zeros((len(states), game.players))

    @abstractmethod
    def note(self, turn: Turn, shares: np.ndarray) -> None:
        """Add the luck of a move and of what it set off.

        `shares` says how likely each action was. A choice whose odds are not known is no luck,
        and has all on the action played.
        """


# For the moves that one player makes in a turn: their probabilities, or zeros where not known.
Odds = Callable[[Turn], np.ndarray]


def turns_of(game: Game, seeds: np.ndarray, actions: Sequence[Sequence[int]]) -> Iterator[Turn]:
    """Replay games side by side."""
    engine, lengths = Engine.dealt(game, seeds), np.array([len(each) for each in actions])
    for step in range(lengths.max()):
        rows = np.flatnonzero(lengths > step)
        played, before = (
            np.array([actions[row][step] for row in rows.tolist()]),
            engine.states.take(rows),
        )
        seen = {"observation": engine.observations[rows], "action_mask": engine.masks[rows]}
        engine.step(played, rows, restart=False)
        yield Turn(step, rows, before, seen, played, engine.states.take(rows))


def value_function_of(game: Game) -> str | None:
    """None if the game cannot take out the luck of this config."""
    ledger = game.spec.luck(game)
    return ledger.value_function if ledger else None


def luck_of(
    game: Game,
    seeds: np.ndarray,
    actions: Sequence[Sequence[int]],
    names: np.ndarray,
    odds: Mapping[str, Odds],
) -> np.ndarray:
    """games x seats, in units of the score. An unfinished game has its luck so far.

    `names` is games x seats: who sat there. `odds` has those who draw their moves by lot. One who
    does not play as stated would bias the result, so that player's moves then count as choices.
    """
    luck, witnesses = [], {name: _Witness() for name in odds}
    for first in range(0, len(seeds), _GAMES_AT_ONCE):
        own = slice(first, first + _GAMES_AT_ONCE)
        ledger = game.spec.luck(game)(game, Engine.dealt(game, seeds[own]).states)
        for turn in turns_of(game, seeds[own], actions[own]):
            shares = np.zeros(turn.seen["action_mask"].shape)
            shares[np.arange(len(shares)), turn.actions] = 1
            movers = names[first + turn.rows, turn.before["to_move"]]
            for name in odds:
                if len(at := np.flatnonzero(movers == name)):
                    stated = odds[name](_part(turn, at, first))
                    by_lot = np.count_nonzero(stated, axis=1) > 1
                    at, stated = at[by_lot], stated[by_lot]
                    shares[at] = stated / stated.sum(axis=1, keepdims=True)
                    witnesses[name].see(shares[at], turn.actions[at])
            ledger.note(turn, shares)
        luck.append(ledger.luck)
    for name in (name for name in odds if witnesses[name].objects):
        message = f"{name} does not play by its probabilities, so its moves are not taken for luck"
        warnings.warn(message, stacklevel=1)
        return luck_of(game, seeds, actions, names, {n: odds[n] for n in odds if n != name})
    return np.concatenate(luck)


def variance_ratio(scores: np.ndarray, luck: np.ndarray) -> float | None:
    """The corrected scores' variance over the raw ones', per game; None if those are all alike."""
    return float(np.var(scores - luck) / np.var(scores)) if np.ptp(scores) else None


class _Witness:
    """Compares how likely the moves played were with how likely they should have been."""

    def __init__(self) -> None:
        self._excess = self._variance = 0.0
        self._saw_impossible = False

    def see(self, shares: np.ndarray, actions: np.ndarray) -> None:
        played, expected = shares[np.arange(len(shares)), actions], (shares**2).sum(axis=1)
        self._excess += (played - expected).sum()
        self._variance += (shares * (shares - expected[:, None]) ** 2).sum()
        self._saw_impossible |= not played.all()

    @property
    def objects(self) -> bool:
        # The 1 allows for the skew of a few moves.
        limit = 1 + _MOST_DEVIATIONS * self._variance**0.5
        return self._saw_impossible or abs(self._excess) > limit


def _part(turn: Turn, at: np.ndarray, first_row: int) -> Turn:
    seen = {key: array[at] for key, array in turn.seen.items()}
    rows, before, after = first_row + turn.rows[at], turn.before.take(at), turn.after.take(at)
    return Turn(turn.step, rows, before, seen, turn.actions[at], after)
