"""The agents in the other seats of a `SeatBatch`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..agents import Team, make_team
from ..agents.scripted import RandomAgent, ScriptedAgent
from ..errors import IllegalActionError, LogikatoError
from ..rules.chance import AGENT, MAX_SEED, stream
from .batch import Engine
from .loops import OUTSIDE
from .move_log import MoveLog
from .open_questions import OpenQuestionStates, numbered

# Streams of chance; moves use those from 0 up, and opponents those from -2 down.
_TEAM = -1


class Opponents:
    """Each game draws one of `teams`, by `shares`, for all seats but the learner's."""

    def __init__(
        self,
        engine: Engine,
        learners: np.ndarray,
        given: Any,
        encoding: str,
        talks: OpenQuestionStates | None = None,
    ) -> None:
        """`learners` has the learner's seat per game. A plain function plays in `encoding`."""
        self.given, self._engine, self._learners = given, engine, learners
        self._talks = talks
        agents = list(given) if isinstance(given, list | tuple) else [given]
        if not agents:
            raise LogikatoError("opponent is an empty list")
        self.teams: list[Team] = [make_team(each, engine.game, 0, encoding) for each in agents]
        self.shares: Sequence[float] = [1.0] * len(agents)
        # Compiled agents know no house rule, so under one they move from Python.
        self._team_styles = np.array(
            [OUTSIDE if engine.game.config.house_rule else compiled_style(t) for t in self.teams]
        )
        self._any_compiled = bool((self._team_styles != OUTSIDE).any())
        self._team_of = np.zeros(engine.num_games, np.int64)
        self._styles = np.full((engine.num_games, engine.game.players), OUTSIDE, np.int8)
        self._log = MoveLog(engine) if any(team.sees_moves for team in self.teams) else None

    def reset(self, seed: int) -> None:
        for index, team in enumerate(self.teams):
            team.reset(stream(seed, AGENT, -2 - index))

    def sit_down(self, rows: np.ndarray, seeds: np.ndarray) -> None:
        """In these games, which are new to the opponents."""
        players = self._engine.game.players
        if len(self.teams) > 1:
            limits = np.cumsum(self.shares)
            drawn = uniform_draws(seeds, _TEAM) * limits[-1]
            self._team_of[rows] = np.searchsorted(limits[:-1], drawn, side="right")
        self._styles[rows] = self._team_styles[self._team_of[rows], None]
        self._styles[rows, self._learners[rows]] = OUTSIDE
        if self._log:
            self._log.forget(rows)
        if all(team.batched for team in self.teams):
            return
        for row, seed in zip(rows.tolist(), seeds.tolist(), strict=True):
            for seat in set(range(players)) - {self._learners[row]}:
                team = self.teams[self._team_of[row]]
                team.begin(self._key(row, seat), stream(seed, AGENT, -2 - seat))

    def play_compiled(self, rows: np.ndarray) -> None:
        if self._any_compiled:
            self._engine.play_scripted(rows, self._styles)

    def move(self, rows: np.ndarray) -> None:
        """One move in each of these games, by the opponent whose turn it is."""
        for index, team in enumerate(self.teams if len(rows) else ()):
            if len(its_rows := rows[self._team_of[rows] == index]):
                self._let_move(team, its_rows)

    def step(self, actions: Any, rows: np.ndarray) -> None:
        """Play anyone's actions, in sight of the opponents."""
        engine = self._engine
        if self._log and engine.legal(rows, given := engine.as_actions(actions, len(rows))).all():
            self._log.note(rows, given)
        engine.step(actions, rows, restart=False)

    def say(self, chosen: Sequence[Any], rows: np.ndarray) -> None:
        """Play those of anyone's actions that are own words, in sight of the opponents."""
        if self._talks:
            self._talks.play_words(rows, chosen, self._log)

    def _let_move(self, team: Team, rows: np.ndarray) -> None:
        engine = self._engine
        keys = [] if team.batched else [self._key(row, engine.seats[row]) for row in rows.tolist()]
        seen: dict[str, Any] = self._talks.shown_to(team.lead, rows) if self._talks else {}
        seen |= {"observation": engine.observations[rows], "action_mask": engine.masks[rows]}
        if self._log and team.sees_moves:
            seen["moves"] = self._log.read(rows)
        chosen = team.act(keys, seen)
        try:
            if self._talks and isinstance(chosen, list):
                self.say(chosen, rows)
                rows, chosen = numbered(rows, chosen)
            if isinstance(chosen, list):  # of whatever numbers a framework gives
                chosen = [engine.game.action_number(action) for action in chosen]
            self.step(chosen, rows)
        except IllegalActionError as error:
            raise LogikatoError(f"the opponent chose an {error}") from None

    def _key(self, row: int, seat: int) -> tuple[int, int]:
        """The learner's seat may rotate, so the others count from it."""
        return row, int(seat - self._learners[row]) % self._engine.game.players


def uniform_draws(seeds: np.ndarray, purpose: int) -> np.ndarray:
    """A number from 0 to 1 for each game."""
    return np.array([stream(seed, AGENT, purpose) / MAX_SEED for seed in seeds.tolist()])


def compiled_style(team: Team) -> int:
    """The style under which the engine can run this agent in its loop, else OUTSIDE."""
    return team.lead.style if type(team.lead) in (RandomAgent, ScriptedAgent) else OUTSIDE
