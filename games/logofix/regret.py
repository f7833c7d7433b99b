"""Regret in solo and duel, where the fewest expected noes can be worked out.

A question's regret is the expected noes after it under optimal play, less the optimum. Both
assume that the chip is equally likely under each remaining stone. They are exact, unless the
solver reaches its work limit: then they are `statistics.Between` two bounds.
"""

import collections
from dataclasses import dataclass
from typing import NamedTuple, TypeGuard

import numpy as np

from ...agents import Team
from ...agents.team import Fault
from ...encoding import Game, Move
from ...engine import Engine
from ...engine.referee import Referee
from ...errors import LogikatoError
from ...evaluation.records import Record, replay
from ...evaluation.statistics import between
from ...rules.chance import AGENT, stream
from .game import LogoFix
from .measures.regret_summary import PerDeal, difference, joined, regret_per_deal, summarise
from .rules.facts import GRID
from .rules.state import ASK, HIDE
from .solvers.totals import FORFEIT, Totals

__all__ = [
    "Asked",
    "Question",
    "applies",
    "ask_everywhere",
    "difference",
    "joined",
    "question_regrets",
    "regret_per_deal",
    "summarise",
]

_MOST_QUESTIONS = GRID - 1
# Of one deal: at how many hiding places a question number, a set of stones and an action met.
_Turns = collections.Counter[tuple[int, int, int]]


def applies(game: Game) -> TypeGuard[LogoFix]:
    """Whether the optimum of this config is known. The solver knows only the usual moves."""
    if game.config.house_rule or game.takes_words:
        return False
    return isinstance(game, LogoFix) and game.config.variant in ("solo", "duel")


class Question(NamedTuple):
    """One question, or named stone, of a recorded game."""

    seat: int
    deal: int  # from 0; a duel round is two deals
    step: int  # its index in the record's actions
    remaining: int  # stones before it
    move: Move
    optimum: float  # the fewest expected noes from here on
    regret: float


def question_regrets(record: Record, game: Game | None = None) -> list[Question]:
    """The regret of every question of a solo or duel record. A forfeit is not a question."""
    game = game or record.game()
    if not applies(game):
        rules = "under a house rule" if game.config.house_rule else f"in {game.config.name}"
        rules = "with open questions" if game.takes_words else rules
        raise LogikatoError(f"regret is known in solo and duel, not {rules}")
    questions: list[Question] = []
    for step, (position, action, move) in enumerate(replay(record, game)):
        state = position.states[0]
        if move is None or action is None or state["phase"] != ASK:
            continue
        seat, deal, stones = (int(state[field]) for field in ("asker", "deal", "remaining"))
        if not questions or questions[-1].deal != deal:
            totals = Totals(game, state)
        optimum, regret = between(*totals.optimum(stones)), between(*totals.regret(stones, action))
        questions.append(Question(seat, deal, step, stones.bit_count(), move, optimum, regret))
    return questions


@dataclass
class Asked:
    """One agent's asking on deals, each from all hiding places."""

    seeds: np.ndarray  # deals
    noes: np.ndarray  # deals x hiding places
    optimum: np.ndarray  # deals
    regret: np.ndarray  # deals x question number: the sum over the hiding places
    questions: np.ndarray  # deals x question number: at how many places it came to that question
    bounds: PerDeal  # empty if all is exact; see `regret_summary`
    moves: int
    seconds: float
    faults: dict[tuple[int, int], Fault]  # by seed and hiding place

    def per_deal(self) -> PerDeal:
        """Arrays with a row per deal, from which `summarise` works."""
        keys = ("noes", "optimum", "regret", "questions")
        return {key: getattr(self, key) for key in keys} | self.bounds


class Everywhere(NamedTuple):
    noes: np.ndarray  # deals x hiding places
    turns: list[_Turns]  # per deal
    states: np.ndarray  # per deal, before the first question
    referee: Referee


def play_everywhere(game: LogoFix, team: Team, name: str, seeds: np.ndarray) -> Everywhere:
    """Let `team` ask on the first deal of each seed, once for every hiding place."""
    engine = Engine.dealt(game, np.repeat(seeds, GRID))
    states, places = engine.states, engine.all_rows % GRID
    if states["phase"][0] == HIDE:
        engine.step(places)
    else:
        states["hidden"] = places  # the asker's observation does not depend on it
    fresh = states[::GRID].copy()
    turns = [_Turns() for _ in seeds]
    forfeited = np.zeros(len(states), np.int64)
    referee = Referee(engine, [team], [name], np.zeros((len(states), game.players), np.int64))

    def note(rows: np.ndarray, actions: np.ndarray) -> None:
        sets = states["remaining"][rows].tolist()
        for row, stones, action in zip(rows.tolist(), sets, actions.tolist(), strict=True):
            turns[row // GRID][len(referee.actions[row]), stones, action] += 1
            if action == FORFEIT:
                forfeited[row] = stones.bit_count() - 1

    referee.play(
        lambda _, row: stream(int(seeds[row // GRID]), AGENT, -1 - row),
        lambda: states["deal"] == 0,
        note,
    )
    noes = states["red_chips"][engine.all_rows, fresh["asker"].repeat(GRID)] + forfeited
    return Everywhere(noes.reshape(-1, GRID), turns, fresh, referee)


def ask_everywhere(game: LogoFix, team: Team, name: str, seeds: np.ndarray) -> Asked:
    """`play_everywhere` for a new `team`, with each question judged."""
    noes, turns, states, referee = play_everywhere(game, team, name, seeds)
    judged = [_judge(Totals(game, state), own) for state, own in zip(states, turns, strict=True)]
    bounds = {key: np.array([each[key] for each in judged]) for key in judged[0]}
    questions = bounds.pop("questions")
    exact = not any(np.ptp(bounds[key], axis=-1).any() for key in bounds)
    return Asked(
        seeds=seeds,
        noes=noes,
        optimum=bounds["optimum_bounds"].mean(axis=-1),
        regret=bounds["regret_bounds"].mean(axis=-1),
        questions=questions,
        bounds={} if exact else bounds,
        moves=int(referee.moves[0]),
        seconds=float(referee.seconds[0]),
        faults={
            (int(seeds[row // GRID]), row % GRID): f for row, f in sorted(referee.faults.items())
        },
    )


def _judge(totals: Totals, turns: _Turns) -> PerDeal:
    """One deal's row of each array."""
    regret, questions = np.zeros((_MOST_QUESTIONS, 2)), np.zeros(_MOST_QUESTIONS, np.int64)
    for (number, stones, action), places in turns.items():
        regret[number] += [places * bound for bound in totals.regret(stones, action)]
        questions[number] += places
    whole_deal = [(stones, action, places) for (_, stones, action), places in turns.items()]
    return {
        "questions": questions,
        "optimum_bounds": np.array(totals.optimum((1 << GRID) - 1)),
        "regret_bounds": regret,
        "expected_noes_bounds": np.array(totals.expected_noes(whole_deal)),
    }
