"""A table at which teams play all seats, and which notes what they do."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from ..agents import Team
from ..agents.remote import RemoteTeam
from ..agents.team import AgentError
from ..encoding import Observation
from ..encoding.words import Action
from ..errors import blaming
from ..rules.compiler import watch_compiling
from .batch import Engine
from .loops import FORFEIT
from .table import Table

Watcher = Callable[[np.ndarray, np.ndarray], None]


class Referee(Table):
    """Lets `teams` play the games of `engine`.

    Args:
        engine: The games, in the packed encoding.
        teams: The players.
        names: What errors call each team.
        seating: For each game and seat, the index of its team.

    Attributes:
        actions: For each game, the actions that were played.
        moves: For each team, how many moves it has made.
        seconds: For each team, how long it has thought, without the time for compiling.
    """

    def __init__(
        self, engine: Engine, teams: Sequence[Team], names: Sequence[str], seating: np.ndarray
    ) -> None:
        super().__init__(engine)
        for number, team in enumerate(teams):
            self.add_team(number, team)
        self.seating[:] = seating
        self.actions: list[list[Action]] = [[] for _ in engine.all_rows]
        self.moves = np.zeros(len(teams), np.int64)
        self.seconds = np.zeros(len(teams))
        self._names = names
        self._watch: Watcher | None = None

    def play(
        self,
        seed_of: Callable[[int, int], int],
        is_open: Callable[[], np.ndarray] | None = None,
        watch: Watcher | None = None,
    ) -> None:
        """Play all games to their ends. `earned` then has their returns.

        Args:
            seed_of: Called as `seed_of(team, row)`, it gives an agent's seed for one game.
            is_open: It tells for each game whether to go on, if games are to stop early.
            watch: Called as `watch(rows, actions)` before these are played. A forfeit is -1.
        """
        self._watch = watch
        at_once = min(team.games_at_once for team in self.teams.values())
        for first in range(0, self.engine.num_games, at_once):
            rows = self.engine.all_rows[first:][:at_once]
            self.chairs[rows] = rows[:, None] - first
            for number, team in self.teams.items():
                if not team.batched:
                    with blaming(self._name_of(number), AgentError):
                        for chair, row in enumerate(rows.tolist()):
                            team.begin(chair, seed_of(number, row))
            while len(rows):
                rows = self.take_turns(rows[is_open()[rows]] if is_open else rows)

    def step(self, rows: np.ndarray, actions: np.ndarray) -> None:
        if self._watch:
            self._watch(rows, actions)
        super().step(rows, actions)
        for row, action in zip(rows.tolist(), actions.tolist(), strict=True):
            self.actions[row].append(action)

    def forfeit(self, rows: np.ndarray) -> None:
        if self._watch:
            self._watch(rows, np.full(len(rows), FORFEIT))
        super().forfeit(rows)

    def say(self, texts: Mapping[int, str]) -> dict[int, Action]:
        actions = super().say(texts)
        for row, action in actions.items():
            self.actions[row].append(action)
        return actions

    def _ask(self, number: int, chairs: list[int], observations: Observation) -> Sequence[Any]:
        team = self.teams[number]
        # A remote team has a clock of its own, which leaves out the time in the pipe.
        clock = (lambda: team.seconds) if isinstance(team, RemoteTeam) else time.perf_counter

        def start_clock() -> None:
            self.seconds[number] -= clock()

        def stop_clock() -> None:
            self.seconds[number] += clock()

        start_clock()
        with (
            blaming(self._name_of(number), AgentError),
            watch_compiling(on_start=stop_clock, on_end=start_clock),
        ):
            choices = team.act(chairs, observations)
        stop_clock()
        self.moves[number] += len(chairs)
        return choices

    def _name_of(self, number: int) -> str:
        return f"the agent {self._names[number]}"
