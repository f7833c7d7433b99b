"""Many games seen from one seat each, with the other seats played by opponents."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..agents import Team, make_team
from ..agents.scripted import RandomAgent, ScriptedAgent
from ..encoding.game import checked_seed
from ..encoding.masks import random_legal
from ..envs.common import KEYWORDS, IllegalActions, configured_game
from ..errors import IllegalActionError, LogikatoError
from ..rules.chance import AGENT, MAX_SEED, next_seed, stream
from .batch import Engine
from .loops import OUTSIDE

_KEYWORDS = (*KEYWORDS, "opponent", "seat", "skip_forced", "threads")

# Streams of chance; moves use those from 0 up, and opponents those from -2 down.
_TEAM, _OPENING = -1, -1000


class SeatBatch:
    """The core of the Gymnasium env, the vector env and the SB3 `VecEnv`.

    `opponent` is anything `make_agent` takes, or a list of such, of which each game draws one
    for all other seats, by `shares`. `seat` is a seat or "rotate". After `reset`, `step` and
    `restart`, every game that is not over waits for the learner. `skip_forced` plays a seat's
    only legal action for it. With `random_opening=(share, moves)`, that share of the games
    begins after up to so many random moves by all seats.
    """

    def __init__(
        self,
        config: Any,
        num_games: int,
        *,
        opponent: Any = "random",
        seat: int | str = "rotate",
        on_illegal: str = "forfeit",
        illegal_penalty: float = 0.1,
        skip_forced: bool = False,
        random_opening: tuple[float, int] = (0.0, 0),
        threads: int = 1,
        **overrides: Any,
    ) -> None:
        self.game = game = configured_game(config, overrides, _KEYWORDS)
        self.engine = Engine(game, num_games, 0, threads=threads)
        if seat != "rotate" and (isinstance(seat, bool) or seat not in range(game.players)):
            raise LogikatoError(f"seat={seat!r} is not 'rotate' or 0 to {game.players - 1}")
        self._seat, self._skip_forced = seat, skip_forced
        self._opening_share, self._opening_moves = random_opening
        self.illegal = IllegalActions(on_illegal, illegal_penalty)
        opponents = list(opponent) if isinstance(opponent, list | tuple) else [opponent]
        if not opponents:
            raise LogikatoError("opponent is an empty list")
        self.teams: list[Team] = [make_team(each, game, 0) for each in opponents]
        self.shares: Sequence[float] = [1.0] * len(opponents)
        self.seats = np.zeros(num_games, np.int64)
        self._team_of = np.zeros(num_games, np.int64)
        self._styles = np.full((num_games, game.players), OUTSIDE, np.int8)
        self.started = False

    def reset(self, seed: int | Sequence[int | None] | None = None) -> None:
        """Deal all games anew: game i from `seed + i` or `seed[i]`, or onward if there is none."""
        rows = self.engine.all_rows
        if seed is None and self.started:
            self.restart(rows)
            return
        if isinstance(seed, Sequence | np.ndarray) and np.asarray(seed, object).ndim == 1:
            if len(seed) != len(rows):
                raise LogikatoError(f"there are {len(seed)} seeds for {len(rows)} games")
            seeds = np.array([checked_seed(each) for each in seed])
        else:
            seeds = (checked_seed(seed) + rows) & MAX_SEED
        for index, team in enumerate(self.teams):
            team.reset(stream(int(seeds[0]), AGENT, -2 - index))
        self.seats[:] = seeds % self.game.players if self._seat == "rotate" else self._seat
        self.started = True
        self._begin(rows, seeds)

    def restart(self, rows: np.ndarray) -> None:
        """Deal these games anew, with the learner one seat on if it rotates."""
        if self._seat == "rotate":
            self.seats[rows] = (self.seats[rows] + 1) % self.game.players
        self._begin(rows, self._next_seeds(rows))

    def step(
        self, actions: Any, rows: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Play the learner's actions and the replies. Per game: reward, over, was illegal."""
        if not self.started:
            raise LogikatoError("call reset() first")
        engine = self.engine
        rows = engine.all_rows if rows is None else rows
        actions = engine.as_actions(actions, len(rows))
        if (engine.seats[rows] < 0).any():
            raise LogikatoError("the game is over; call reset()")
        illegal = ~engine.legal(rows, actions)
        rewards = np.zeros(engine.num_games)
        playing = rows
        if illegal.any():
            playing, actions = self._replace_illegal(rows, actions, illegal)
            rewards[rows[illegal]] = -self.illegal.penalty * (self.illegal.mode == "random")
        engine.step(actions, playing, restart=False)
        self._play_opponents(rows, rewards)
        return rewards[rows], engine.seats[rows] < 0, illegal

    def observations(self) -> dict[str, np.ndarray]:
        """The learner's observation and mask in each game, in new arrays."""
        engine = self.engine
        observations = engine.observations.copy()
        if len(over := np.flatnonzero(engine.seats < 0)):
            observations[over] = engine.observe(over, self.seats[over])
        return {"observation": observations, "action_mask": engine.masks.copy()}

    def _next_seeds(self, rows: np.ndarray) -> np.ndarray:
        return np.array(
            [next_seed(seed) for seed in self.engine.states["seed"][rows].tolist()], np.int64
        )

    def _begin(self, rows: np.ndarray, seeds: np.ndarray) -> None:
        # A game can end before the learner's first move. It holds no decision, so it is skipped.
        for _ in range(1000):
            if not len(rows):
                return
            self.engine.start(rows, seeds)
            if self._opening_share and self._opening_moves:
                self._open_at_random(rows, seeds)
            self._seat_opponents(rows, seeds)
            self._play_opponents(rows, np.zeros(self.engine.num_games))
            rows = rows[self.engine.seats[rows] < 0]
            seeds = self._next_seeds(rows)
        raise LogikatoError("the learner's seat never gets a move in this config")

    def _open_at_random(self, rows: np.ndarray, seeds: np.ndarray) -> None:
        lots = _lots(seeds, _OPENING) / self._opening_share
        lengths = np.ceil(lots * self._opening_moves).astype(np.int64)
        self.engine.play_randomly(rows[lots < 1], lengths[lots < 1])

    def _seat_opponents(self, rows: np.ndarray, seeds: np.ndarray) -> None:
        if len(self.teams) > 1:
            lots = _lots(seeds, _TEAM)
            limits = np.cumsum(self.shares)
            self._team_of[rows] = np.searchsorted(limits[:-1], lots * limits[-1], side="right")
        styles = np.array([compiled_style(team) for team in self.teams])
        self._styles[rows] = styles[self._team_of[rows], None]
        self._styles[rows, self.seats[rows]] = OUTSIDE
        if all(team.batched for team in self.teams):
            return
        for row, seed in zip(rows.tolist(), seeds.tolist(), strict=True):
            for seat in set(range(self.game.players)) - {self.seats[row]}:
                # The learner's seat may rotate, so chairs count from it.
                chair = row, (seat - self.seats[row]) % self.game.players
                self.teams[self._team_of[row]].begin(chair, stream(seed, AGENT, -2 - seat))

    def _play_opponents(self, rows: np.ndarray, rewards: np.ndarray) -> None:
        """Play until the learner must move, adding all that it earns to `rewards`."""
        engine = self.engine
        scripted = any(compiled_style(team) != OUTSIDE for team in self.teams)
        while len(rows):
            if scripted:
                engine.play_scripted(rows, self._styles)
            rewards[rows] += engine.rewards[rows, self.seats[rows]]
            to_move = engine.seats[rows]
            waiting = (to_move >= 0) & (to_move != self.seats[rows])
            only = engine.only_actions(rows) if self._skip_forced else np.full(len(rows), -1)
            forced, choosing = only >= 0, rows[waiting & (only < 0)]
            if forced.any():
                engine.step(only[forced], rows[forced], restart=False)
            for index, team in enumerate(self.teams if len(choosing) else ()):
                if len(its_rows := choosing[self._team_of[choosing] == index]):
                    self._let_move(team, its_rows)
            rows = rows[waiting | forced]

    def _let_move(self, team: Team, rows: np.ndarray) -> None:
        engine = self.engine
        offsets = (engine.seats[rows] - self.seats[rows]) % self.game.players
        chairs = () if team.batched else list(zip(rows.tolist(), offsets.tolist(), strict=True))
        seen = {"observation": engine.observations[rows], "action_mask": engine.masks[rows]}
        try:
            engine.step(team.act(chairs, seen), rows, restart=False)
        except IllegalActionError as error:
            raise LogikatoError(f"the opponent chose an {error}") from None

    def _replace_illegal(
        self, rows: np.ndarray, actions: np.ndarray, illegal: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The games that go on, and their actions."""
        engine, first = self.engine, illegal.argmax()
        if not self.illegal.quiet:
            self.illegal.report(engine.objection(rows[first], actions[first]))
        if self.illegal.mode == "forfeit":
            engine.forfeit(rows[illegal])
            return rows[~illegal], actions[~illegal]
        actions = actions.copy()
        for index in np.flatnonzero(illegal):
            state = engine.states[rows[index]]
            key = stream(int(state["seed"]), AGENT, int(state["moves"]))
            actions[index] = random_legal(engine.masks[rows[index]], key)
        return rows, actions


def _lots(seeds: np.ndarray, purpose: int) -> np.ndarray:
    """A number from 0 to 1 for each game."""
    return np.array([stream(seed, AGENT, purpose) / MAX_SEED for seed in seeds.tolist()])


def compiled_style(team: Team) -> int:
    """The style under which the engine can run this agent in its loop, else OUTSIDE."""
    return team.lead.style if type(team.lead) in (RandomAgent, ScriptedAgent) else OUTSIDE
