"""The one loop that lets seats take turns in a batch of games."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..agents import Team
from ..agents.scripted import moves_per_call
from ..agents.team import AgentError, Fault
from ..encoding import Observation
from ..encoding.words import Action
from ..errors import IllegalActionError
from .batch import Engine, as_actions
from .kernels import CALLER, FORCED, SCRIPT, find_movers, first_illegal
from .loops import NO_MOVE, NO_STYLE
from .move_log import MoveLog
from .open_questions import OpenQuestionStates


class Table:
    """The games of a packed `engine`, and who plays each of their seats.

    A seat is played by a team, by a script inside the engine's compiled loop, or by the caller.
    With `skip_forced`, a seat's only legal action is played for it. Rows and actions are
    arrays as `Engine.checked_rows` and `as_actions` return them.

    Attributes:
        teams: The teams by their numbers. `add_team` adds one.
        seating: For each game and seat: a team's number, SCRIPT or CALLER.
        styles: For each game and seat: the style of its script, or NO_STYLE.
        moves_per_call: How many moves those scripts make before Ctrl-C gets a turn.
        chairs: For each game and seat, the number by which its team knows it.
        earned: For each game and seat, the rewards since the caller last cleared them.
        faults: By game, the failure of the team that has forfeited it.
        open_questions: The words that have been said, if the game takes any.
    """

    def __init__(self, engine: Engine, skip_forced: bool = False) -> None:
        self.engine = engine
        shape = engine.num_games, engine.game.players
        self.teams: dict[int, Team] = {}
        self.seating = np.full(shape, CALLER, np.int64)
        self.styles = np.full(shape, NO_STYLE, np.int8)
        self.moves_per_call = moves_per_call(engine.game, frozenset())
        self.chairs = np.zeros(shape, np.int64)
        self.earned = np.zeros(shape)
        self.faults: dict[int, Fault] = {}
        self.open_questions = OpenQuestionStates(engine) if engine.game.takes_words else None
        self.log: MoveLog | None = None
        self.skip_forced = skip_forced

    def add_team(self, number: int, team: Team) -> None:
        """Let `team` play the seats that have this `number` in `seating`."""
        self.teams[number] = team
        if team.traits.sees_moves and not self.log:
            self.log = MoveLog(self.engine)

    def play_on(self, rows: np.ndarray) -> None:
        """Take turns in the games `rows` until each is over or waits for the caller."""
        while len(rows):
            rows = self.take_turns(rows)

    def take_turns(self, rows: np.ndarray, ask_teams: bool = True) -> np.ndarray:
        """Let whoever is to move do so in the games `rows`, and return those in which one did.

        Each team is asked once for all its games. Without `ask_teams`, those games wait.
        """
        engine = self.engine
        rows = np.ascontiguousarray(rows, np.int64)  # The kernel checks no types.
        movers = np.empty(len(rows), np.int64)
        if not find_movers(
            engine.seats, engine.masks, self.seating, self.skip_forced, rows, movers
        ):
            return rows[:0]
        if not ask_teams:
            movers[movers >= 0] = CALLER
        for mover in sorted(set(movers.tolist()) - {CALLER}):
            games = rows[movers == mover]
            if mover == FORCED:
                self.step(games, engine.unchecked.seeded_actions(games))
            elif mover == SCRIPT:
                self.play_scripts(games)
            else:
                self._let_team_move(mover, games)
        return rows[movers != CALLER]

    def step(self, rows: np.ndarray, actions: np.ndarray) -> None:
        """Play anyone's `actions` in the games `rows`, and the replies of scripts."""
        self._require_legal(rows, actions)
        if self.log:
            self.log.note_actions(rows, actions)
        self._play(rows, actions)

    def play_scripts(self, rows: np.ndarray) -> None:
        """Let scripts move in the games `rows`, until each is over or another seat is to move."""
        self._play(rows, np.full(len(rows), NO_MOVE, np.int64))

    def forfeit(self, rows: np.ndarray) -> None:
        """Let the seat to move give up in the games `rows`."""
        self.engine.forfeit(rows)
        self._collect_rewards(rows)

    def say(self, texts: Mapping[int, str]) -> dict[int, Action]:
        """Play `texts`, which are keyed by row, as moves in own words. Return their actions."""
        if self.open_questions is None:
            raise IllegalActionError("words", f"{self.engine.game.config.name} takes no own words")
        actions = self.open_questions.play(texts, self.log)
        self._collect_rewards(np.array(list(texts)))
        return actions

    def _require_legal(self, rows: np.ndarray, actions: np.ndarray) -> None:
        illegal = first_illegal(self.engine.masks, rows, actions)
        if illegal >= 0:
            raise self.engine.objection(rows[illegal], actions[illegal])

    def _play(self, rows: np.ndarray, actions: np.ndarray) -> None:
        unchecked = self.engine.unchecked
        unchecked.play_scripted(rows, actions, self.styles, self.earned, self.moves_per_call)

    def _collect_rewards(self, rows: np.ndarray) -> None:
        self.earned[rows] += self.engine.rewards[rows]

    def _let_team_move(self, number: int, rows: np.ndarray) -> None:
        team = self.teams[number]
        chairs = self.chairs[rows, self.engine.seats[rows]].tolist()
        choices = self._ask(number, chairs, self._observations_for(team, rows))
        try:
            if isinstance(choices, list):
                rows, choices = self._play_unnumbered(rows, choices)
            actions = as_actions(choices, len(rows))
            self._require_legal(rows, actions)
        except IllegalActionError as error:
            raise AgentError(f"{self._name_of(number)} chose an {error}") from None
        self.step(rows, actions)

    def _observations_for(self, team: Team, rows: np.ndarray) -> Observation:
        engine = self.engine
        shown = {"observation": engine.observations[rows], "action_mask": engine.masks[rows]}
        if self.log and team.traits.sees_moves:
            shown["moves"] = self.log.read(rows)
        if self.open_questions and team.traits.speaks:
            shown["view"] = [self.open_questions.position(row).view() for row in rows.tolist()]
        return shown

    def _play_unnumbered(
        self, rows: np.ndarray, choices: list[Any]
    ) -> tuple[np.ndarray, list[int]]:
        """Play the faults and texts among a team's `choices`. Return the rest, with its rows."""
        if len(choices) != len(rows):
            raise IllegalActionError("number", f"{len(choices)} actions for {len(rows)} games")
        faults, texts, actions = {}, {}, {}
        for row, choice in zip(rows.tolist(), choices, strict=True):
            if isinstance(choice, Fault):
                faults[row] = choice
            elif isinstance(choice, str) and self.open_questions:
                texts[row] = choice
            else:
                actions[row] = self.engine.game.action_number(choice)
        if faults:
            self.faults |= faults
            self.forfeit(np.array(list(faults)))
        if texts:
            self.say(texts)
        return np.array(list(actions), np.int64), list(actions.values())

    def _ask(self, number: int, chairs: list[int], observations: Observation) -> Sequence[Any]:
        return self.teams[number].act(chairs, observations)

    def _name_of(self, number: int) -> str:
        return "the opponent"
