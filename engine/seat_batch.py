"""Many games seen from one seat each, with the other seats played by opponents."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field, field_validator

from ..agents import League, OpponentLike, Team
from ..encoding import GameLike, View
from ..encoding.game import checked_seed
from ..envs.common import KEYWORDS, IllegalActions, OnIllegal, configured
from ..errors import IllegalActionError, LogikatoError
from ..ids import PACKED
from ..rules.chance import MAX_SEED
from ..validation import Options, Real, Whole, validate
from .batch import CUT_SHORT, Engine, as_actions
from .kernels import count_waiting, first_illegal, pay_learners, unpack_actions
from .opponents import Opponents, uniform_draws
from .table import Table

SEAT_KEYWORDS = (*KEYWORDS, "opponent", "seat", "skip_forced", "random_opening", "threads")
Rows = int | slice | np.ndarray
Seeds = int | Sequence[int | None] | None
_ALL = slice(None)
_OPENING = -1000  # a stream of chance
_MOST_DEALS_WITHOUT_A_MOVE = 1000


class SeatOptions(Options):
    """The keywords of `SeatBatch` that an env passes on when it stands in for its config."""

    opponent: Any = "random"
    seat: Any = "rotate"
    on_illegal: Any = None
    illegal_penalty: Any = None
    skip_forced: bool = False
    random_opening: tuple[
        Annotated[Real, Field(ge=0, le=1)], Annotated[Whole, Field(ge=0, le=100_000)]
    ] = (0.0, 0)

    @field_validator("random_opening")
    @classmethod
    def _has_moves(cls, opening: tuple[float, int]) -> tuple[float, int]:
        share, moves = opening
        if share and not moves:
            raise ValueError("a share of random openings has no effect without moves")
        return opening


class SeatBatch:
    """One seat in each of many games: the core of the Gymnasium, vector and SB3 envs.

    The *learner* holds that seat. After `reset`, `step` and `restart`, every game that is not over
    waits for it. Wherever a method takes `rows`, they are game numbers in ascending order.

    Args:
        config: A config's name, a YAML path, a `Config` or an env. A single-seat env also supplies
            its own values for the next six keywords.
        num_games: How many games there are.
        opponent: Who plays the other seats: anything that `make_agent` takes (by default
            `"random"`); a `League`; `"ladder"`, the league of the config's quick scripted agents;
            or a list of these, from which each game draws one by `shares`.
        seat: The learner's seat, or `"rotate"` (the default) to move it on by one with each game.
        on_illegal: What an illegal action does: `"raise"` an error, `"forfeit"` the game, or play a
            `"random"` legal one. By default it forfeits, until so many games have ended this way
            that the learner plainly knows no masks; then it raises.
        illegal_penalty: What `on_illegal="random"` subtracts from the reward; by default 0.1.
        skip_forced: Whether a seat's only legal action is played for it; by default not.
        random_opening: `(share, moves)`: that share of the games begins after up to so many random
            moves by all seats, at most 100,000. By default none does.
        threads: How many threads step the games.
        encoding: That of the learner's observations and actions: `"packed"` (the default),
            `"aligned"` or `"tokens"`.
        **overrides: Options of the config to change.

    Attributes:
        engine: The games, in the packed encoding.
        seats: The learner's seat in each game.
    """

    _plays_itself: ClassVar[bool] = False

    def __init__(
        self,
        config: GameLike,
        num_games: int,
        *,
        opponent: OpponentLike | None = None,
        seat: int | Literal["rotate"] | None = None,
        on_illegal: OnIllegal | None = None,
        illegal_penalty: float | None = None,
        skip_forced: bool | None = None,
        random_opening: tuple[float, int] | None = None,
        threads: int = 1,
        encoding: str | None = None,
        **overrides: Any,
    ) -> None:
        self.game, self.encoding = configured(config, encoding, overrides, SEAT_KEYWORDS)
        self.options = options = _seat_options(
            config,
            opponent=opponent,
            seat=seat,
            on_illegal=on_illegal,
            illegal_penalty=illegal_penalty,
            skip_forced=skip_forced,
            random_opening=random_opening,
        )
        players = self.game.players
        if isinstance(options.seat, bool) or options.seat not in ("rotate", *range(players)):
            raise LogikatoError(f"seat={options.seat!r} is not 'rotate' or 0 to {players - 1}")
        self.engine = Engine(self.game, num_games, 0, threads=threads)
        self.table = Table(self.engine, options.skip_forced)
        self.illegal = IllegalActions(options.on_illegal, options.illegal_penalty, num_games)
        self.seats = np.zeros(num_games, np.int64)
        self.started = False
        if self.encoding:
            self._encoded = self.encoding.blank(num_games)
            self._masks = self._encoded.masks
        self._seat_opponents(options.opponent)

    @property
    def opponent(self) -> OpponentLike:
        """The opponent as it was given. A new one takes over at once, also in games under way."""
        return self.options.opponent

    @opponent.setter
    def opponent(self, opponent: OpponentLike) -> None:
        with self.engine.unchecked.lock():
            self._seat_opponents(opponent)
        self.options = self.options.model_copy(update={"opponent": opponent})

    @property
    def league(self) -> League | None:
        """The league from which each game draws, or None if the opponent is a single agent."""
        return self._opponents.league if self._opponents.keeps_scores else None

    @property
    def teams(self) -> list[Team]:
        """The opponents from which each game draws."""
        return self._opponents.teams

    @property
    def shares(self) -> Sequence[float]:
        """How often each opponent of a list or league is drawn. They can be set."""
        return self._opponents.league.shares

    @shares.setter
    def shares(self, shares: Sequence[float]) -> None:
        self._opponents.league.shares = shares

    def reset(self, seed: Seeds = None, position: View | None = None) -> None:
        """Deal all games anew.

        Args:
            seed: Game i gets `seed + i`, or `seed[i]`. With None, each game's next seed follows
                from its last one.
            position: A view from which all games go on, with the learner in that view's seat.
        """
        if seed is None and position is None and self.started:
            self.restart(self.engine.all_rows)
            return
        with self.engine.unchecked.lock():
            self._start_over(seed, position)
        self.started = True

    def restart(self, rows: np.ndarray) -> None:
        """Deal the games `rows` anew, with the learner one seat on if it rotates."""
        with self.engine.unchecked.lock():
            rows = self.engine.checked_rows(rows)
            if self._rotates:
                self.seats[rows] = (self.seats[rows] + 1) % self.game.players
            self._deal(rows, self.engine.unchecked.next_seeds(rows))

    def step(
        self, actions: ArrayLike, rows: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Play the learner's actions, and the opponents' replies.

        Args:
            actions: An action for each game.
            rows: The games in which to play; by default all.

        Returns:
            For each of these games: all that the learner has earned since its last step or the
            deal, whether the game is over, and whether the action was illegal.
        """
        engine = self.engine
        with engine.unchecked.lock():
            rows = self._waiting_rows(engine.all_rows if rows is None else rows)
            actions = as_actions(actions, len(rows))
            packed = self._packed_actions(rows, actions)
            if first_illegal(engine.masks, rows, packed) < 0:
                illegal = np.zeros(len(rows), bool)
                self.table.step(rows, packed)
            else:
                illegal = ~engine.legal(rows, packed)
                self._step_with_illegal(rows, actions, packed, illegal)
            rewards, is_over = self._end_turn(rows)
        return rewards, is_over, illegal

    def say(self, row: int, text: str) -> tuple[float, bool]:
        """Play `text` as the learner's move in its own words, in the game `row`.

        Returns:
            All that the learner has earned, and whether the game is over.
        """
        with self.engine.unchecked.lock():
            rows = self._waiting_rows([row])
            self.table.say({row: text})
            rewards, over = self._end_turn(rows)
        return float(rewards[0]), bool(over[0])

    def observations(self, rows: Rows = _ALL) -> dict[str, Any]:
        """Return the learner's `observation` and `action_mask` in the games `rows`, as copies."""
        if self.encoding is None:
            return self.packed_observations(rows)
        observation = self.encoding.new_arrays(self._encoded.values[rows])
        return {"observation": observation, "action_mask": self._masks[rows].copy()}

    def packed_observations(self, rows: Rows = _ALL) -> dict[str, np.ndarray]:
        """Like `observations(rows)`, but packed, whatever the batch's encoding."""
        arrays = self.engine.unchecked.arrays
        observation = arrays.observations[rows].copy()
        return {"observation": observation, "action_mask": arrays.masks[rows].copy()}

    def masks(self, rows: Rows = _ALL) -> np.ndarray:
        """Return the learner's legal actions in the games `rows`, in the batch's encoding."""
        masks = self._masks if self.encoding else self.engine.masks
        return masks[rows].copy()

    def numbers(self, row: int) -> np.ndarray | None:
        """Return the packed number of each action in the game `row`; None if those are packed."""
        return self._encoded.numbers[row] if self.encoding else None

    def successes(self) -> np.ndarray:
        """Return for each game whether it is over and the learner has succeeded."""
        is_over = self.engine.seats < 0
        if not is_over.any():
            return is_over
        return is_over & self.game.successes(self.engine.states, self.seats)

    @property
    def _rotates(self) -> bool:
        return self.options.seat == "rotate"

    def _start_over(self, seed: Seeds, position: View | None) -> None:
        rows = self.engine.checked_rows(self.engine.all_rows)
        afresh = seed is not None or not self.started
        seeds = self._checked_seeds(seed) if afresh else self.engine.unchecked.next_seeds(rows)
        states = None if position is None else self._states_of(position, seeds)
        if afresh:
            self._opponents.reset(int(seeds[0]))
        if self.table.open_questions:
            self.table.open_questions.clear()
        if states is None:
            self.seats[:] = seeds % self.game.players if self._rotates else self.options.seat
            self._deal(rows, seeds)
        else:
            self.engine.set_up(rows, states)
            self.table.earned.fill(0)
            self.seats[:] = states["to_move"]
            self._opponents.sit_down(rows, seeds)
            self._encode(rows)

    def _seat_opponents(self, opponent: OpponentLike) -> None:
        encoding = self.encoding.name if self.encoding else PACKED
        opponents = Opponents(self.table, self.seats, opponent, encoding, self._plays_itself)
        if self.started:
            seeds = self.engine.states["seed"].copy()
            opponents.reset(int(seeds[0]))
            opponents.sit_down(self.engine.all_rows, seeds)
        self._opponents = opponents

    def _waiting_rows(self, rows: ArrayLike) -> np.ndarray:
        """Return a checked copy of `rows`, if the learner is to move in all these games."""
        rows = self.engine.checked_rows(rows)
        if not self.started:
            raise LogikatoError("call reset() first")
        # After an opponent's error, the learner would otherwise move for that opponent.
        if count_waiting(self.engine.seats, self.seats, rows) < len(rows):
            is_over = (self.engine.seats[rows] < 0).any()
            raise LogikatoError("the game is over; call reset()" if is_over else CUT_SHORT)
        return rows

    def _end_turn(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Play until the learner must move again. Return its rewards, and which games are over."""
        table = self.table
        table.play_on(rows)
        self._encode(rows)
        if self._opponents.keeps_scores:  # This comes first, as it reads what has been earned.
            self._opponents.record(rows)
        rewards = np.empty(len(rows))
        is_over = np.empty(len(rows), bool)
        if pay_learners(table.earned, self.engine.seats, self.seats, rows, rewards, is_over):
            self.engine.unchecked.show_finished(rows, self.seats)
        return rewards, is_over

    def _step_with_illegal(
        self, rows: np.ndarray, actions: np.ndarray, packed: np.ndarray, illegal: np.ndarray
    ) -> None:
        offenders = rows[illegal]
        if self.illegal.mode == "random":
            packed[illegal] = self.engine.unchecked.seeded_actions(offenders)
            self.table.earned[offenders, self.seats[offenders]] -= self.illegal.penalty
            self.table.step(rows, packed)
            return
        wrong = actions[illegal]
        self.illegal.report(lambda: self._objection(offenders[0], wrong[0]), np.sum(wrong >= 0))
        self.table.forfeit(offenders)
        self.table.step(rows[~illegal], packed[~illegal])

    def _objection(self, row: int, action: int) -> IllegalActionError:
        if self.encoding is None:
            return self.engine.objection(row, action)
        error = self.encoding.objection(action)
        return error.in_game(row) if self.engine.num_games > 1 else error

    def _encode(self, rows: np.ndarray) -> None:
        if self.encoding:
            unchecked = self.engine.unchecked
            unchecked.encode(self.encoding, rows, self.seats, self._encoded, self._masks)

    def _packed_actions(self, rows: np.ndarray, actions: np.ndarray) -> np.ndarray:
        if self.encoding is None:
            return actions
        packed = np.empty(len(rows), np.int64)
        unpack_actions(self._encoded.numbers, rows, actions, packed)
        return packed

    def _checked_seeds(self, seed: Seeds) -> np.ndarray:
        rows = self.engine.all_rows
        if isinstance(seed, Sequence | np.ndarray) and np.asarray(seed, object).ndim == 1:
            if len(seed) != len(rows):
                raise LogikatoError(f"there are {len(seed)} seeds for {len(rows)} games")
            return np.array(list(map(checked_seed, seed)), np.int64)
        return (checked_seed(seed) + rows) & MAX_SEED

    def _states_of(self, view: View, seeds: np.ndarray) -> np.ndarray:
        states = self.game.new_states(len(seeds))
        for row, seed in enumerate(seeds.tolist()):
            states[row] = self.game.states_of_view(view, seed)[0]
        mover = int(states["to_move"][0])
        learner = view.get("seat", mover)
        if mover < 0 or learner != mover or self.options.seat not in ("rotate", mover):
            raise LogikatoError("the position must be the learner's view, with the learner to move")
        return states

    def _deal(self, rows: np.ndarray, seeds: np.ndarray) -> None:
        """A game that ends before the learner's first move holds no decision, so it is skipped."""
        self.illegal.games_begun += len(rows)
        dealing = rows
        for _ in range(_MOST_DEALS_WITHOUT_A_MOVE):
            self.engine.unchecked.start(dealing, seeds)
            self.table.earned[dealing] = 0
            if self.options.random_opening[0]:
                self._open_at_random(dealing, seeds)
            self._opponents.sit_down(dealing, seeds)
            self._play_until_first_decision(dealing)
            dealing = dealing[self.engine.seats[dealing] < 0]
            if not len(dealing):
                self._encode(rows)
                return
            seeds = self.engine.unchecked.next_seeds(dealing)
        raise LogikatoError("the learner's seat never gets a move in this config")

    def _open_at_random(self, rows: np.ndarray, seeds: np.ndarray) -> None:
        share, most_moves = self.options.random_opening
        # One draw decides both whether a game opens at random, and after how many moves.
        fractions = uniform_draws(seeds, _OPENING) / share
        is_opened = fractions < 1
        lengths = np.ceil(fractions[is_opened] * most_moves).astype(np.int64)
        self.engine.play_randomly(rows[is_opened], lengths)

    def _play_until_first_decision(self, rows: np.ndarray) -> None:
        self.table.play_on(rows)


def _seat_options(config: GameLike, **keywords: object) -> SeatOptions:
    """The `keywords` that are not None, and for the rest those of the env that `config` may be."""
    batch = getattr(getattr(config, "unwrapped", None), "batch", config)
    chosen = {}
    if isinstance(batch, SeatBatch):
        chosen = {key: getattr(batch.options, key) for key in batch.options.model_fields_set}
    chosen |= {key: value for key, value in keywords.items() if value is not None}
    return validate(SeatOptions, chosen)
