"""Seating the members of a league opposite a learner."""

import itertools
from typing import NamedTuple

import numpy as np

from ..agents import League, OpponentLike, Team, make_team
from ..agents.league import LADDER, Member, Standing, is_named
from ..agents.scripted import RANDOM_STYLE, RandomAgent, ScriptedAgent, moves_per_call
from ..errors import LogikatoError
from ..rules.chance import AGENT, MAX_SEED, stream
from .kernels import CALLER, SCRIPT, draw_uniform, seat_opponent
from .loops import NO_STYLE
from .table import Table

SELF = "self"  # In place of an opponent: the learner holds all seats.
# Streams of chance. Moves use those from 0 up, and the opponents' own seeds those from -2 down.
_MEMBER = -1
_ADDED_MEMBER = -2000  # and downwards


class _Place(NamedTuple):
    """How a member plays at the table."""

    number: int
    team: Team | None
    mover: int  # its entry in the table's seating
    style: int = NO_STYLE


class Opponents:
    """Draws a league's member for each game of `table`, and tells the league how the game ends.

    Args:
        table: The games.
        learners: The learner's seat in each game. The caller keeps it up to date.
        opponent: A league, or what stands for one. A list has equal shares.
        encoding: The name of the encoding that a plain function reads.
        allow_self: Whether the member `"self"` leaves all seats to the learner.
    """

    def __init__(
        self,
        table: Table,
        learners: np.ndarray,
        opponent: OpponentLike,
        encoding: str,
        allow_self: bool = False,
    ) -> None:
        self._table = table
        self._learners = learners
        self._encoding = encoding
        self._allow_self = allow_self
        self._owns_league = not isinstance(opponent, League)
        self.league = _league_of(opponent)
        self.league.enter(table.engine.game)
        # Against a single agent, nobody asks for scores, and keeping them would cost time.
        self.keeps_scores = is_named(opponent, LADDER) or isinstance(
            opponent, League | list | tuple
        )

        self._seed = 0
        self._deals = 0
        self._replay: tuple[int, dict[Member, Standing]] | None = None
        self._numbers_made = 0
        self._drawn = np.zeros(table.engine.num_games, np.int64)  # per game, a member's number
        self._places: dict[Member, _Place] = {}
        for member in self.league.opponents():
            self._add_place(member)

    @property
    def teams(self) -> list[Team]:
        """The teams of all members that can still play."""
        return [place.team for place in self._places.values() if place.team]

    def reset(self, seed: int) -> None:
        """Start all chance anew from `seed`."""
        self._seed = seed
        self._deals = 0
        members = self.league.opponents()
        for index, member in enumerate(members):
            place = self._places.get(member)
            if place and place.team:
                place.team.reset(stream(seed, AGENT, -2 - index))
        if self.keeps_scores and self._owns_league:
            # The same seed again replays the games, so the scores go back to what they were.
            if self._replay and self._replay[0] == seed:
                for member, standing in self._replay[1].items():
                    member.standing = standing
            self._replay = seed, {member: member.standing for member in members}

    def sit_down(self, rows: np.ndarray, seeds: np.ndarray) -> None:
        """Draw the opponents of the games `rows` from their `seeds`, and seat them."""
        table = self._table
        if table.log:
            table.log.forget(rows)
        for place, games, their_seeds in self._draw(rows, seeds):
            self._drawn[games] = place.number
            seat_opponent(
                table.seating, table.styles, self._learners, games, place.mover, place.style
            )
            if place.team and place.mover != SCRIPT:
                table.add_team(place.number, place.team)
                if not place.team.batched:
                    self._begin(place.team, games, their_seeds)

    def record(self, rows: np.ndarray) -> None:
        """Tell the league how the learner has done in those of the games `rows` that are over."""
        rows = rows[self._table.engine.seats[rows] < 0]
        if not len(rows):
            return
        game = self._table.engine.game
        states = self._table.engine.states.take(rows)  # Indexing copies field by field.
        learners = self._learners[rows]
        if game.competitive:
            scores = game.final_scores(states, self._table.earned[rows])[
                np.arange(len(rows)), learners
            ]
        else:
            scores = game.successes(states, learners).astype(float)
        counts = np.bincount(self._drawn[rows], minlength=self._numbers_made).tolist()
        totals = np.bincount(self._drawn[rows], scores, self._numbers_made).tolist()
        for member, place in self._places.items():
            count = counts[place.number]
            if count:
                member.standing = member.standing.after(totals[place.number] / count, count)

    def _draw(
        self, rows: np.ndarray, seeds: np.ndarray
    ) -> list[tuple[_Place, np.ndarray, np.ndarray]]:
        """Return each drawn member's place, with its part of `rows` and `seeds`."""
        if not self.keeps_scores:
            return [(place, rows, seeds) for place in self._places.values()]
        # For a period, all deals meet the same added member, which keeps its batches large.
        period = self._deals // len(self._drawn)
        self._deals += len(rows)
        weights = self.league.weights(stream(self._seed, AGENT, _ADDED_MEMBER - period) / MAX_SEED)
        limits = np.array(list(itertools.accumulate(weights.values())))
        if not limits.any():
            raise LogikatoError("the league has no member to play; add one before the first game")
        members = list(weights)
        self._follow_league(members)
        drawn = np.searchsorted(limits[:-1], uniform_draws(seeds, _MEMBER) * limits[-1], "right")
        parts = ((members[index], drawn == index) for index in sorted(set(drawn.tolist())))
        return [(self._places[member], rows[chosen], seeds[chosen]) for member, chosen in parts]

    def _follow_league(self, members: list[Member]) -> None:
        """Make places for new `members`, and drop those that have left and play no game."""
        for member in members:
            if member not in self._places:
                self._add_place(member)
        for member in self._places.keys() - members:
            if self._places[member].number not in self._drawn:
                self._table.teams.pop(self._places.pop(member).number, None)

    def _add_place(self, member: Member) -> None:
        game = self._table.engine.game
        number = self._numbers_made
        self._numbers_made += 1
        agent = member.agent
        if self._allow_self and is_named(agent, SELF):
            self._places[member] = _Place(number, None, CALLER)
            return
        team = make_team(agent, game, 0, self._encoding)
        if member.is_added:
            team.reset(stream(self._seed, AGENT, -2 - number))
        # Compiled agents know no house rule, so under one they move from Python.
        if type(team.lead) in (RandomAgent, ScriptedAgent) and not game.config.house_rule:
            styles = {team.lead.style, *(place.style for place in self._places.values())}
            scripted = frozenset(styles - {NO_STYLE, RANDOM_STYLE})
            self._table.moves_per_call = moves_per_call(game, scripted)
            self._places[member] = _Place(number, team, SCRIPT, team.lead.style)
        else:
            self._places[member] = _Place(number, team, number)

    def _begin(self, team: Team, rows: np.ndarray, seeds: np.ndarray) -> None:
        """Tell a team with a memory that the games `rows` are new."""
        players = self._table.engine.game.players
        for row, seed in zip(rows.tolist(), seeds.tolist(), strict=True):
            learner = int(self._learners[row])
            for seat in range(players):
                if seat != learner:
                    # The learner's seat may rotate, so the chairs count from it.
                    chair = row * players + (seat - learner) % players
                    self._table.chairs[row, seat] = chair
                    team.begin(chair, stream(seed, AGENT, -2 - seat))


def uniform_draws(seeds: np.ndarray, purpose: int) -> np.ndarray:
    """Return a number from 0 to 1 for each of `seeds`, independent of those of another purpose."""
    draws = np.empty(len(seeds))
    draw_uniform(seeds, purpose, draws)
    return draws


def _league_of(opponent: OpponentLike) -> League:
    if isinstance(opponent, League):
        return opponent
    if not isinstance(opponent, list | tuple):
        return League([opponent])
    if not opponent:
        raise LogikatoError("opponent is an empty list")
    return League(opponent, shares=[1] * len(opponent))
