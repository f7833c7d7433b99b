"""What chance was worth to each seat of recorded games, after AIVAT.

A chance event's *luck* is the value of its outcome, less the mean value of all that could have come
instead. That has the mean 0, whatever the value function is and whoever plays. So taking it out
of a score (`Scores.luck_corrected`) adds no bias, and a better value function only takes out more
of the variance.
"""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np

from ..encoding import Game, Observation
from ..engine import Engine

_GAMES_AT_ONCE = 400
# By how many standard deviations the moves played may differ from their stated probabilities.
_MOST_DEVIATIONS = 6


class Turn(NamedTuple):
    """One move in each of several games. Every array has a row for each of those games.

    Attributes:
        step: The move's number within its game, from 0.
        rows: Which games they are.
        before: The states before the move.
        observations: The mover's packed observation and mask.
        actions: The actions played.
        after: The states after the move.
    """

    step: int
    rows: np.ndarray
    before: np.ndarray
    observations: Observation
    actions: np.ndarray
    after: np.ndarray

    def only(self, chosen: np.ndarray) -> "Turn":
        """Return the turn in just the games with the indices `chosen`."""
        return Turn(
            self.step,
            self.rows[chosen],
            self.before.take(chosen),
            {key: rows[chosen] for key, rows in self.observations.items()},
            self.actions[chosen],
            self.after.take(chosen),
        )


class Ledger(ABC):
    """A game's frozen value function, with the luck so far of games that began in `states`.

    Attributes:
        value_function: Its name. One that gives other values gets a new name.
        luck: The luck of each game and seat, in units of the score.
    """

    value_function: ClassVar[str]

    def __init__(self, game: Game, states: np.ndarray) -> None:
        self.game = game
        self.luck = np.zeros((len(states), game.players))

    @abstractmethod
    def note(self, turn: Turn, shares: np.ndarray) -> None:
        """Add the luck of the moves in `turn`, and of the chance events that they set off.

        `shares` says how likely each action was. A choice whose odds are not known is no luck,
        so it has all its share on the action that was played.
        """


# Gives the probabilities that a player has stated for its moves in a turn, or zeros if unknown.
Odds = Callable[[Turn], np.ndarray]


def value_function_of(game: Game) -> str | None:
    """Return the name of the value function for these rules, or None if there is none."""
    ledger = game.spec.luck(game)
    return ledger.value_function if ledger else None


def turns_of(game: Game, seeds: np.ndarray, actions: Sequence[Sequence[Any]]) -> Iterator[Turn]:
    """Replay games side by side. Each has one of the `seeds`, and one list of `actions`."""
    engine = Engine.dealt(game, seeds)
    lengths = np.array([len(game_actions) for game_actions in actions])
    for step in range(lengths.max()):
        rows = np.flatnonzero(lengths > step)
        played = np.array([actions[row][step] for row in rows.tolist()])
        before = engine.states.take(rows)
        observations = {"observation": engine.observations[rows], "action_mask": engine.masks[rows]}
        engine.step(played, rows, restart=False)
        yield Turn(step, rows, before, observations, played, engine.states.take(rows))


def luck_of(
    game: Game,
    seeds: np.ndarray,
    actions: Sequence[Sequence[Any]],
    names: np.ndarray,
    odds: Mapping[str, Odds],
) -> np.ndarray:
    """Return the luck of each game and seat. An unfinished game has its luck so far.

    Args:
        game: The rules, which must have a value function.
        seeds: The seed of each game.
        actions: The actions of each game.
        names: For each game and seat, who sat there.
        odds: By name, the odds of the players that sample their moves. Such a move is chance too.
    """
    audits = {name: _OddsAudit() for name in odds}
    luck = []
    for first in range(0, len(seeds), _GAMES_AT_ONCE):
        block = slice(first, first + _GAMES_AT_ONCE)
        ledger = game.spec.luck(game)(game, Engine.dealt(game, seeds[block]).states)
        for turn in turns_of(game, seeds[block], actions[block]):
            shares = np.zeros(turn.observations["action_mask"].shape)
            shares[np.arange(len(shares)), turn.actions] = 1
            in_all_games = turn._replace(rows=first + turn.rows)
            movers = names[in_all_games.rows, turn.before["to_move"]]
            for name in odds.keys() & set(movers):
                moved = np.flatnonzero(movers == name)
                stated = odds[name](in_all_games.only(moved))
                has_choice = np.count_nonzero(stated, axis=1) > 1
                sampled = moved[has_choice]
                shares[sampled] = stated[has_choice] / stated[has_choice].sum(axis=1, keepdims=True)
                audits[name].add(shares[sampled], turn.actions[sampled])
            ledger.note(turn, shares)
        luck.append(ledger.luck)

    # Odds that a player does not keep to would bias the result, so its moves count as choices.
    kept = {name: odds[name] for name in odds if audits[name].passes()}
    for name in odds.keys() - kept:
        message = f"{name} does not play by its probabilities, so its moves are not taken for luck"
        warnings.warn(message, stacklevel=1)
    if len(kept) < len(odds):
        return luck_of(game, seeds, actions, names, kept)
    return np.concatenate(luck)


class _OddsAudit:
    """Compares the moves that a player made with those that its odds would lead one to expect.

    It looks at two things about a move: how likely it was, and where it stands in the order of the
    actions. The second also finds out a player who states even odds, but has a favourite.
    """

    def __init__(self) -> None:
        self._excess = np.zeros(2)
        self._variance = np.zeros(2)
        self._saw_impossible = False

    def add(self, shares: np.ndarray, actions: np.ndarray) -> None:
        moves = np.arange(len(actions))
        features = np.stack([shares, shares.cumsum(axis=1)])
        deviations = features - (shares * features).sum(axis=2, keepdims=True)
        self._excess += deviations[:, moves, actions].sum(axis=1)
        self._variance += (shares * deviations**2).sum(axis=(1, 2))
        self._saw_impossible |= not shares[moves, actions].all()

    def passes(self) -> bool:
        limit = 1 + _MOST_DEVIATIONS * np.sqrt(self._variance)  # The 1 is for few, skewed moves.
        return not self._saw_impossible and bool(np.all(np.abs(self._excess) <= limit))
