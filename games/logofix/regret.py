"""Exact regret in solo and duel, where the fewest expected noes are known.

A question's regret is the expected noes after it under optimal play, less the optimum. Both
assume that the chip is equally likely under each remaining stone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeGuard

import numpy as np

from ...agents import Team
from ...encoding import Game, Move
from ...engine import Engine
from ...errors import LogikatoError
from ...evaluation.records import Record, replay
from ...evaluation.referee import Fault, Referee
from ...evaluation.statistics import Estimate, estimate
from ...rules.chance import AGENT, stream
from .game import LogoFix
from .packed import FIRST_QUESTION
from .rules.facts import GRID
from .rules.state import ASK, HIDE
from .solvers.noes import solve_all

_FORFEIT = -1
_MOST_QUESTIONS = GRID - 1


def applies(game: Game) -> TypeGuard[LogoFix]:
    """Whether the optimum of this config is known."""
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
        raise LogikatoError(f"regret is known in solo and duel, not in {game.config.name}")
    asked = [
        (step, position.states.copy(), action, move)
        for step, (position, action, move) in enumerate(replay(record, game))
        if move is not None and position.states["phase"][0] == ASK
    ]
    if not asked:
        return []
    steps, single_states, actions, moves = zip(*asked, strict=True)
    states = game.new_states(len(asked))
    states[:] = [state[0] for state in single_states]
    optima, regrets = _solve(game, states, np.array(actions))
    columns = (
        states["asker"].tolist(), states["deal"].tolist(), steps, _sizes(states).tolist(), moves,
        optima.tolist(), regrets.tolist(),
    )  # fmt: skip
    return [Question(*row) for row in zip(*columns, strict=True)]


@dataclass
class Asked:
    """One agent's asking on deals, each from all hiding places."""

    seeds: np.ndarray  # deals
    noes: np.ndarray  # deals x hiding places
    optimum: np.ndarray  # deals
    regret: np.ndarray  # deals x question number: the sum over the hiding places
    questions: np.ndarray  # deals x question number: at how many places it came to that question
    moves: int
    seconds: float
    faults: dict[tuple[int, int], Fault]  # by seed and hiding place

    def per_deal(self) -> dict[str, np.ndarray]:
        """Arrays with a row per deal, from which `summarise` works."""
        return {key: getattr(self, key) for key in ("noes", "optimum", "regret", "questions")}


def ask_everywhere(game: LogoFix, team: Team, name: str, seeds: np.ndarray) -> Asked:
    """Let a new `team` ask on the first deal of each seed, once for every hiding place."""
    deals = len(seeds)
    engine = Engine(game, deals * GRID, 0)
    engine.start(engine.all_rows, np.repeat(seeds, GRID))
    states, places = engine.states, engine.all_rows % GRID
    if states["phase"][0] == HIDE:
        engine.step(places)
    else:
        states["hidden"] = places  # the asker's observation does not depend on it
    fresh = states.copy()
    turns: list[tuple[np.ndarray, ...]] = []
    referee = Referee(engine, [team], [name], np.zeros((len(states), game.players), np.int64))

    def note(rows: np.ndarray, actions: np.ndarray) -> None:
        numbers = np.array([len(referee.actions[row]) for row in rows], np.int64)
        turns.append((rows, numbers, states["remaining"][rows], actions))

    referee.play(
        lambda _, row: stream(int(seeds[row // GRID]), AGENT, -1 - row),
        lambda: states["deal"] == 0,
        note,
    )
    rows, numbers, remaining, actions = map(np.concatenate, zip(*turns, strict=True))
    # Hiding places share their first questions, so each is solved once.
    cases, case_of = np.unique([rows // GRID, remaining, actions], axis=1, return_inverse=True)
    before, case_of = fresh[cases[0] * GRID], case_of.ravel()
    before["remaining"] = cases[1]
    optima, regrets = (values[case_of] for values in _solve(game, before, cases[2]))

    noes = states["red_chips"][engine.all_rows, fresh["asker"]].astype(np.int64)
    forfeits = actions == _FORFEIT
    noes[rows[forfeits]] += _sizes(before)[case_of[forfeits]] - 1
    optimum, regret = np.zeros(deals), np.zeros((deals, _MOST_QUESTIONS))
    questions = np.zeros(regret.shape, np.int64)
    optimum[rows[numbers == 0] // GRID] = optima[numbers == 0]
    np.add.at(regret, (rows // GRID, numbers), regrets)
    np.add.at(questions, (rows // GRID, numbers), 1)
    faults = {(int(seeds[row // GRID]), row % GRID): f for row, f in sorted(referee.faults.items())}
    return Asked(
        seeds, noes.reshape(deals, GRID), optimum, regret, questions,
        int(referee.moves[0]), float(referee.seconds[0]), faults,
    )  # fmt: skip


def joined(blocks: Sequence[dict[str, Any]]) -> dict[str, np.ndarray]:
    """The `per_deal` arrays of several blocks as one."""
    return {key: np.concatenate([block[key] for block in blocks]) for key in blocks[0]}


def regret_per_deal(per_deal: dict[str, np.ndarray]) -> np.ndarray:
    return per_deal["regret"].sum(axis=1) / GRID


def difference(first: dict[str, np.ndarray], second: dict[str, np.ndarray]) -> Estimate:
    """The regret per deal of one agent less that of another, on the same deals."""
    return estimate(regret_per_deal(first) - regret_per_deal(second))


def summarise(per_deal: dict[str, np.ndarray]) -> dict[str, Any]:
    """Means per deal with their intervals, and the mean regret of the 1st, 2nd, ... question."""
    noes, optimum = per_deal["noes"], per_deal["optimum"]
    regret, questions = per_deal["regret"].sum(axis=0), per_deal["questions"].sum(axis=0)
    return {
        "deals": len(noes),
        "noes": estimate(noes.mean(axis=1)),
        "optimum": estimate(optimum),
        "above_optimum": float(noes.mean() / optimum.mean() - 1),
        "worst_hiding_place": estimate(noes.max(axis=1)),
        "regret": estimate(regret_per_deal(per_deal)),
        "regret_per_question": float(regret.sum() / questions.sum()),
        "by_question": [
            {
                "question": int(number) + 1,
                "share_asked": float(questions[number] / noes.size),
                "regret": float(regret[number] / questions[number]),
            }
            for number in np.flatnonzero(questions)
        ],
    }


def _solve(game: LogoFix, states: np.ndarray, actions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each state the optimum, and the regret of its action."""
    least, chosen = np.zeros(len(states), np.int64), np.zeros(len(states), np.int64)
    # Naming one of two stones is always optimal, which -1 stands for.
    questions = np.maximum(actions - FIRST_QUESTION, -1).astype(np.int64)
    solve_all(states, game.facts, questions, least, chosen)
    sizes = _sizes(states)
    chosen = np.where(actions == _FORFEIT, sizes * (sizes - 1), chosen)
    return least / sizes, (chosen - least) / sizes


def _sizes(states: np.ndarray) -> np.ndarray:
    return np.array([stones.bit_count() for stones in states["remaining"].tolist()], np.int64)
