"""Many games seen from one seat each, with the other seats played by opponents."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..agents import Team
from ..encoding import GameLike
from ..encoding.encodings import NO_ACTION
from ..encoding.game import checked_seed
from ..envs.common import KEYWORDS, IllegalActions, configured
from ..errors import IllegalActionError, LogikatoError, check_range
from ..ids import PACKED
from ..rules.chance import MAX_SEED, next_seed
from .batch import CUT_SHORT, Engine
from .open_questions import OpenQuestionStates
from .opponents import Opponents, uniform_draws

SEAT_KEYWORDS = (*KEYWORDS, "opponent", "seat", "skip_forced", "random_opening", "threads")
_OPENING = -1000  # a stream of chance
_MOST_OPENING_MOVES = 100_000


class SeatBatch:
    """The core of the Gymnasium env, the vector env and the SB3 `VecEnv`.

    `opponent` is anything `make_agent` takes, or a list of such, of which each game draws one
    for all other seats, by `shares`. `seat` is a seat or "rotate". After `reset`, `step` and
    `restart`, every game that is not over waits for the learner. `skip_forced` plays a seat's
    only legal action for it. With `random_opening=(share, moves)`, that share of the games
    begins after up to so many random moves by all seats. The learner's observations and actions
    are in `encoding`; `engine` stays packed.
    """

    def __init__(
        self,
        config: GameLike,
        num_games: int,
        *,
        opponent: Any = "random",
        seat: int | str = "rotate",
        on_illegal: str = "forfeit",
        illegal_penalty: float = 0.1,
        skip_forced: bool = False,
        random_opening: tuple[float, int] = (0.0, 0),
        threads: int = 1,
        encoding: str | None = None,
        **overrides: Any,
    ) -> None:
        self.game, self.encoding = configured(config, encoding, overrides, SEAT_KEYWORDS)
        self.engine = Engine(self.game, num_games, 0, threads=threads)
        if seat != "rotate" and (isinstance(seat, bool) or seat not in range(self.game.players)):
            raise LogikatoError(f"seat={seat!r} is not 'rotate' or 0 to {self.game.players - 1}")
        if not isinstance(skip_forced, bool | np.bool_ | int):
            raise LogikatoError(f"skip_forced={skip_forced!r:.60} is not True or False")
        self._seat, self._skip_forced = seat, skip_forced
        self._opening_share, self._opening_moves = _checked_opening(random_opening)
        self.illegal = IllegalActions(on_illegal, illegal_penalty)
        self.seats = np.zeros(num_games, np.int64)
        self._encoded = self.encoding.blank(num_games) if self.encoding else None
        self.talks = OpenQuestionStates(self.engine) if self.game.takes_words else None
        self.started = False
        self._seat_opponents(opponent)
        own = getattr(getattr(config, "unwrapped", None), "opponent", "random")
        if opponent == "random" and own != "random":
            hint = "an env gives only its config and encoding, so name the opponent again"
            warnings.warn(f"this plays against random, not {own!r:.60}: {hint}", stacklevel=3)

    @property
    def opponent(self) -> Any:
        """A new one takes over at once, also in the games that are under way."""
        return self._opponents.given

    @opponent.setter
    def opponent(self, opponent: Any) -> None:
        self._seat_opponents(opponent)

    def _seat_opponents(self, opponent: Any) -> None:
        encoding = self.encoding.name if self.encoding else PACKED
        self._opponents = Opponents(self.engine, self.seats, opponent, encoding, self.talks)
        if self.started:
            seeds = self.engine.states["seed"]
            self._opponents.reset(int(seeds[0]))
            self._opponents.sit_down(self.engine.all_rows, seeds)

    @property
    def teams(self) -> list[Team]:
        """The opponents from which each game draws."""
        return self._opponents.teams

    @property
    def shares(self) -> Sequence[float]:
        """How often each of `teams` is drawn."""
        return self._opponents.shares

    @shares.setter
    def shares(self, shares: Sequence[float]) -> None:
        if np.shape(shares) != (len(self.teams),) or min(shares) < 0 or not sum(shares) > 0:
            raise LogikatoError(f"{shares!r:.60} are no shares for {len(self.teams)} opponents")
        self._opponents.shares = shares

    def reset(self, seed: int | Sequence[int | None] | None = None, position: Any = None) -> None:
        """Deal all games anew: game i from `seed + i` or `seed[i]`, or onward if there is none.

        With a view as `position`, all go on from it, with the learner in that view's seat.
        """
        rows, afresh = self.engine.all_rows, seed is not None or not self.started
        if not afresh and position is None:
            self.restart(rows)
            return
        seeds = self._seeds(seed) if afresh else self._next_seeds(rows)
        states = None if position is None else self._states_of(position, seeds)
        if afresh:
            self._opponents.reset(int(seeds[0]))
        self.seats[:] = seeds % self.game.players if self._seat == "rotate" else self._seat
        self.started = True
        if self.talks:
            self.talks.forget(rows)
        if states is None:
            self._begin(rows, seeds)
            return
        self.engine.set_up(rows, states)
        self.seats[:] = states["to_move"]
        self._opponents.sit_down(rows, seeds)
        self._encode(rows)

    def restart(self, rows: np.ndarray) -> None:
        """Deal these games anew, with the learner one seat on if it rotates."""
        if self._seat == "rotate":
            self.seats[rows] = (self.seats[rows] + 1) % self.game.players
        self._begin(rows, self._next_seeds(rows))

    def step(
        self, actions: Any, rows: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Play the learner's actions and the replies. Per game: reward, over, was illegal."""
        engine = self.engine
        rows = engine.all_rows if rows is None else rows
        self._require_turn(rows)
        given = engine.as_actions(actions, len(rows))
        packed = self._packed_actions(rows, given)
        illegal, playing = ~engine.legal(rows, packed), rows
        rewards = np.zeros(engine.num_games)
        if illegal.any():
            if not self.illegal.quiet:
                self.illegal.report(self._objection(rows[illegal][0], given[illegal][0]))
            if self.illegal.mode == "forfeit":
                engine.forfeit(rows[illegal])
                playing, packed = rows[~illegal], packed[~illegal]
            else:
                packed[illegal] = engine.seeded_actions(rows[illegal])
                rewards[rows[illegal]] = -self.illegal.penalty
        self._opponents.step(packed, playing)
        self._play_opponents(rows, rewards)
        self._encode(rows)
        return rewards[rows], engine.seats[rows] < 0, illegal

    def say(self, row: int, text: str) -> tuple[float, bool]:
        """As `step`, for the learner's own words in one game: the reward, and if it is over."""
        rows, rewards = np.array([row]), np.zeros(self.engine.num_games)
        self._require_turn(rows)
        self._opponents.say([text], rows)
        self._play_opponents(rows, rewards)
        self._encode(rows)
        return float(rewards[row]), bool(self.engine.seats[row] < 0)

    def _require_turn(self, rows: np.ndarray) -> None:
        if not self.started:
            raise LogikatoError("call reset() first")
        if (self.engine.seats != self.seats)[rows].any():
            # After an opponent's error, the learner would otherwise move for that opponent.
            over = (self.engine.seats[rows] < 0).any()
            raise LogikatoError("the game is over; call reset()" if over else CUT_SHORT)

    def observations(self, rows: Any = slice(None)) -> dict[str, Any]:
        """The learner's observation and mask in each game, or in some, in new arrays."""
        if self.encoding is None or self._encoded is None:
            return self.packed_observations(rows)
        values = np.array(self._encoded.values[rows])
        return {"observation": self.encoding.arrays(values), "action_mask": self.masks(rows)}

    def packed_observations(self, rows: Any = slice(None)) -> dict[str, np.ndarray]:
        """What the learner's seat sees, whatever the batch's encoding."""
        engine = self.engine
        observations, over = np.array(engine.observations[rows]), engine.seats[rows] < 0
        if over.any():
            finished = engine.all_rows[rows][over]
            observations[over] = engine.observe(finished, self.seats[finished])
        return {"observation": observations, "action_mask": np.array(engine.masks[rows])}

    def masks(self, rows: Any = slice(None)) -> np.ndarray:
        """The learner's legal actions, in the batch's encoding."""
        if self._encoded is None:
            return np.array(self.engine.masks[rows])
        return (self._encoded.numbers[rows] != NO_ACTION).view(np.int8)

    def numbers(self, row: int) -> np.ndarray | None:
        """The packed action for each of the encoding's, in one game."""
        return None if self._encoded is None else self._encoded.numbers[row]

    def successes(self) -> np.ndarray:
        """Per game, whether it is over and the learner has succeeded."""
        over = self.engine.seats < 0
        return over & self.game.successes(self.engine.states, self.seats) if over.any() else over

    def _encode(self, rows: np.ndarray) -> None:
        if self.encoding is not None and self._encoded is not None:
            self.engine.encode(self.encoding, rows, self.seats, self._encoded)

    def _packed_actions(self, rows: np.ndarray, actions: np.ndarray) -> np.ndarray:
        if self._encoded is None:
            return actions
        numbers = self._encoded.numbers
        in_range = (actions >= 0) & (actions < numbers.shape[1])
        return np.where(in_range, numbers[rows, actions * in_range], NO_ACTION).astype(np.int64)

    def _objection(self, row: int, action: int) -> IllegalActionError:
        if self.encoding is None:
            return self.engine.objection(row, action)
        error = self.encoding.objection(action)
        return error.in_game(row) if self.engine.num_games > 1 else error

    def _seeds(self, seed: Any) -> np.ndarray:
        rows = self.engine.all_rows
        if isinstance(seed, Sequence | np.ndarray) and np.asarray(seed, object).ndim == 1:
            if len(seed) != len(rows):
                raise LogikatoError(f"there are {len(seed)} seeds for {len(rows)} games")
            return np.array([checked_seed(each) for each in seed])
        return (checked_seed(seed) + rows) & MAX_SEED

    def _next_seeds(self, rows: np.ndarray) -> np.ndarray:
        return np.array(
            [next_seed(seed) for seed in self.engine.states["seed"][rows].tolist()], np.int64
        )

    def _states_of(self, view: Mapping[str, Any], seeds: np.ndarray) -> np.ndarray:
        states = self.game.new_states(len(seeds))
        for row, seed in enumerate(seeds.tolist()):
            states[row] = self.game.states_of_view(view, seed)[0]
        mover = int(states["to_move"][0])
        if mover < 0 or view.get("seat", mover) != mover or self._seat not in ("rotate", mover):
            raise LogikatoError("the position must be the learner's view, with the learner to move")
        return states

    def _begin(self, rows: np.ndarray, seeds: np.ndarray) -> None:
        # A game can end before the learner's first move. It holds no decision, so it is skipped.
        dealing = rows
        for _ in range(1000):
            if not len(dealing):
                self._encode(rows)
                return
            self.engine.start(dealing, seeds)
            if self._opening_share and self._opening_moves:
                self._open_at_random(dealing, seeds)
            self._opponents.sit_down(dealing, seeds)
            self._play_opponents(dealing, np.zeros(self.engine.num_games))
            dealing = dealing[self.engine.seats[dealing] < 0]
            seeds = self._next_seeds(dealing)
        raise LogikatoError("the learner's seat never gets a move in this config")

    def _open_at_random(self, rows: np.ndarray, seeds: np.ndarray) -> None:
        drawn = uniform_draws(seeds, _OPENING) / self._opening_share
        lengths = np.ceil(drawn * self._opening_moves).astype(np.int64)
        self.engine.play_randomly(rows[drawn < 1], lengths[drawn < 1])

    def _play_opponents(self, rows: np.ndarray, rewards: np.ndarray) -> None:
        """Play until the learner must move, adding all that it earns to `rewards`."""
        engine = self.engine
        while len(rows):
            self._opponents.play_compiled(rows)
            rewards[rows] += engine.rewards[rows, self.seats[rows]]
            to_move = engine.seats[rows]
            waiting = (to_move >= 0) & (to_move != self.seats[rows])
            choosing = rows[waiting]
            if self._skip_forced and (forced := (only := engine.only_actions(rows)) >= 0).any():
                self._opponents.step(only[forced], rows[forced])
                choosing, waiting = rows[waiting & ~forced], waiting | forced
            self._opponents.move(choosing)
            rows = rows[waiting]


def _checked_opening(opening: Any) -> tuple[float, int]:
    if not isinstance(opening, Sequence) or len(opening) != 2:
        raise LogikatoError(f"random_opening={opening!r:.60} is not (share, moves)")
    check_range("random_opening's share", opening[0], 0.0, 1.0)
    check_range("random_opening's moves", opening[1], 0, _MOST_OPENING_MOVES)
    if opening[0] and not opening[1]:
        warnings.warn("a share of random openings has no effect without moves", stacklevel=1)
    return opening[0], opening[1]
