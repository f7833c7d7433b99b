"""Regret in solo and duel, where the fewest expected noes can be worked out.

A question's regret is the expected noes after it under optimal play, less the optimum. Both
assume that the chip is equally likely under each remaining stone. They are exact, unless the
solver reaches its work limit: then they are `statistics.Between` two bounds.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple, TypeGuard

import numpy as np

from ...agents import Team
from ...agents.team import Fault
from ...encoding import Game, Move
from ...engine import Engine
from ...errors import LogikatoError
from ...evaluation.measures import PerDeal
from ...evaluation.records import Record, replay
from ...evaluation.statistics import between
from .game import LogoFix
from .measures.optimum import Optimum
from .measures.regret_summary import difference, joined, regret_per_deal, summarise
from .measures.trials import AskingTrial
from .rules.facts import GRID
from .rules.state import ASK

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
# At how many of a deal's hiding places a question's number, a set of stones and an action met.
_Turns = Counter[tuple[int, int, int]]


def applies(game: Game) -> TypeGuard[LogoFix]:
    """Tell whether regret can be measured.

    Args:
        game: Any game.

    Returns:
        True for LogoFix's solo and duel, unless a house rule or open questions change the moves.
    """
    if game.config.house_rule or game.takes_words:
        return False
    return isinstance(game, LogoFix) and game.config.variant in ("solo", "duel")


class Question(NamedTuple):
    """One question, or named stone, of a recorded game.

    Attributes:
        seat: Who asked.
        deal: The deal's number, from 0. A round of the duel has two deals.
        step: The question's index in the record's actions.
        remaining: How many stones remained before it.
        move: The move that was played.
        optimum: The fewest expected noes from before it.
        regret: The expected noes that it added to those.
    """

    seat: int
    deal: int
    step: int
    remaining: int
    move: Move
    optimum: float
    regret: float


def question_regrets(record: Record, game: Game | None = None) -> list[Question]:
    """Judge every question of a recorded game.

    Args:
        record: A game of solo or of the duel.
        game: Its game. By default that is made from the record's config.

    Returns:
        The questions in the order of play. A forfeit is not a question.

    Raises:
        LogikatoError: If regret does not apply to the game.
    """
    game = game or record.game()
    if not applies(game):
        raise LogikatoError(
            "regret is known in solo and duel, without a house rule or open questions, "
            f"and not in this game of {game.config.name}"
        )
    questions: list[Question] = []
    for step, (position, action, move) in enumerate(replay(record, game)):
        state = position.states[0]
        if move is None or action is None or state["phase"] != ASK:
            continue
        if not questions or questions[-1].deal != state["deal"]:
            optimum = Optimum(game, state)
        stones = int(state["remaining"])
        question = Question(
            seat=int(state["asker"]),
            deal=int(state["deal"]),
            step=step,
            remaining=stones.bit_count(),
            move=move,
            optimum=between(*optimum.noes(stones)),
            regret=between(*optimum.regret(stones, action)),
        )
        questions.append(question)
    return questions


@dataclass
class Asked:
    """One agent's asking on some deals, each played from all hiding places.

    Attributes:
        seeds: The seed of each deal.
        noes: The noes on each deal, for each hiding place.
        optimum: The fewest expected noes on each deal.
        regret: For each deal and each question's number, the regret summed over the places.
        questions: For each deal and each question's number, at how many places it was asked.
        bounds: Further arrays with bounds, if the solver has reached its work limit.
        moves: How many moves the agent made.
        seconds: How long it thought.
        faults: The forfeits of a guarded agent, by seed and hiding place.
    """

    seeds: np.ndarray
    noes: np.ndarray
    optimum: np.ndarray
    regret: np.ndarray
    questions: np.ndarray
    bounds: PerDeal
    moves: int
    seconds: float
    faults: dict[tuple[int, int], Fault]

    def per_deal(self) -> PerDeal:
        """Collect what `summarise` works from.

        Returns:
            Arrays by name, each with a row per deal.
        """
        keys = ("noes", "optimum", "regret", "questions")
        return {key: getattr(self, key) for key in keys} | self.bounds


def ask_everywhere(game: LogoFix, team: Team, name: str, seeds: np.ndarray) -> Asked:
    """Let an agent ask on some deals, once for every hiding place, and judge each question.

    Args:
        game: A game to which regret `applies`.
        team: The agent, from `make_team`.
        name: What errors call the agent.
        seeds: The first deal of each of these games is played.

    Returns:
        The agent's noes and regret.
    """
    deals = Engine.dealt(game, seeds).states
    trial = AskingTrial(game, team, name, deals)
    turns = [_Turns() for _ in seeds]

    def count_turns(rows: np.ndarray, actions: np.ndarray) -> None:
        sets = trial.engine.states["remaining"][rows].tolist()
        for row, stones, action in zip(rows.tolist(), sets, actions.tolist(), strict=True):
            turns[row // GRID][len(trial.actions[row]), stones, action] += 1

    noes = trial.run(count_turns)
    judged = [_judge(Optimum(game, state), turns[deal]) for deal, state in enumerate(deals)]
    bounds = {key: np.array([deal[key] for deal in judged]) for key in judged[0]}
    questions = bounds.pop("questions")
    is_exact = not any(np.ptp(rows, axis=-1).any() for rows in bounds.values())
    return Asked(
        seeds=seeds,
        noes=noes,
        optimum=bounds["optimum_bounds"].mean(axis=-1),
        regret=bounds["regret_bounds"].mean(axis=-1),
        questions=questions,
        bounds={} if is_exact else bounds,
        moves=int(trial.moves[0]),
        seconds=float(trial.seconds[0]),
        faults={
            (int(seeds[row // GRID]), row % GRID): fault
            for row, fault in sorted(trial.faults.items())
        },
    )


def _judge(optimum: Optimum, turns: _Turns) -> PerDeal:
    """Return one deal's row of each array."""
    regret = np.zeros((_MOST_QUESTIONS, 2))
    questions = np.zeros(_MOST_QUESTIONS, np.int64)
    for (number, stones, action), places in turns.items():
        regret[number] += [places * bound for bound in optimum.regret(stones, action)]
        questions[number] += places
    whole_deal = [(stones, action, places) for (_, stones, action), places in turns.items()]
    return {
        "questions": questions,
        "optimum_bounds": np.array(optimum.noes()),
        "regret_bounds": regret,
        "expected_noes_bounds": np.array(optimum.expected_noes(whole_deal)),
    }
