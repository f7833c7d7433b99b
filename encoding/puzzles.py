"""What the games share in reading a view, also one that was written by hand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Protocol, Self, TypeVar

import numpy as np
from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
)

from ..configs import Config, load_config
from ..errors import IllegalPositionError, LogikatoError, unknown
from ..games import game_spec
from ..rules.common import NOBODY
from ..validation import Options, validate
from .game import Game, plain_scalar

T = TypeVar("T")
Number = Annotated[StrictInt, BeforeValidator(plain_scalar)]
Flag = Annotated[StrictBool, BeforeValidator(plain_scalar)]
Items = Annotated[list[T], Field(max_length=10_000)]
Unordered = Annotated[Items[Number], AfterValidator(sorted)]


class Puzzles(Protocol):
    """What a game needs to set up positions from views."""

    TELLING_KEY: str  # Only this game's views have it.

    def config_of(self, view: Mapping[str, Any], /) -> Config:
        """Return the plainest config that a `view` which was written by hand fits."""

    def observation_of(self, game: Any, view: Mapping[str, Any], /) -> np.ndarray:
        """Return `view` as a packed observation of `game`, or raise an IllegalPositionError."""


class ViewPart(Options):
    """A dict within a view. A game's reader may fill in what was left out."""

    model_config = ConfigDict(frozen=False)


class WrittenView(ViewPart):
    """The keys that every view may have. None stands for one that was left out."""

    game: StrictStr | None = None
    players: Number | None = None
    seat: Number | None = None
    to_move: Number | None = None
    starter: Number | None = None
    phase: StrictStr | None = None
    round: Number = 0
    rounds: Number | None = None
    winners: Unordered = Field(default_factory=list)

    @classmethod
    def read(cls, view: object, game: str) -> Self:
        """Return `view` with its keys and types checked, if it belongs to the game named `game`."""
        if isinstance(view, Mapping) and str(view.get("game", game)) != game:
            raise LogikatoError(f"this is a position of {view['game']!r:.60}, not of {game!r}")
        return validate(cls, view, "position")

    def stated_players(self, *per_seat: list[Any] | None) -> int | None:
        """Return how many play, if the view says so or has one of the lists `per_seat`."""
        lengths = (len(entries) for entries in per_seat if entries is not None)
        return first_not_none(self.players, *lengths)


class ViewReader:
    """Checks one view against one game, and fills in an observation.

    A game's subclass checks its own keys, calls `sit`, `put`s its slices, and calls `finish`.

    Args:
        game: The game.
        view: The view.
        phase: The phase if the view names none.

    Attributes:
        RULES: The number of the rule that governs each key, and under "" that for the rest.
    """

    RULES: Mapping[str, str]

    def __init__(self, game: Game, view: WrittenView, phase: str) -> None:
        self.game = game
        self.players = game.players
        self.written = view
        self.phase = first_not_none(view.phase, phase)
        if self.phase not in game.phases:
            raise unknown("phase", self.phase, game.phases)
        self.over = self.phase == "over"
        self._blank = game.new_states(1)[0]
        self.first_player = first_not_none(view.starter, max(int(self._blank["first_player"]), 0))

        for key in ("players", "rounds"):
            self.require_option(key, int(self._blank[key]))
        for key in ("seat", "to_move", "starter", "winners"):
            self.require_seats(key)
        self.require_distinct("winners", view.winners, "seat")
        self.require(
            "winners",
            bool(view.winners) == (self.over and game.competitive),
            f"winners={view.winners}, but a game has winners just when it is over and competitive",
        )

    def require(self, key: str, holds: object, reason: str) -> None:
        """Unless `holds` is true, raise an error with `reason` and the rule that governs `key`."""
        if not holds:
            raise IllegalPositionError(self.RULES.get(key, self.RULES[""]), reason)

    def require_option(self, key: str, value: object) -> None:
        """Require that the view's `key`, if it has it, is the config's `value`."""
        stated = first_not_none(getattr(self.written, key), value)
        reason = f"the view has {key}={stated!r:.40}, but {self.game.config.name} has {value!r}"
        self.require(key, stated == value, reason)

    def require_range(self, key: str, values: Any, low: int, high: int, kind: str = "") -> None:
        """Require that `values`, a number or a list, are None or from `low` to `high`.

        An error calls such a number `kind`, or else `key`.
        """
        for value in values if isinstance(values, list) else [values]:
            reason = f"{kind or key} {value} is out of range ({low} to {high})"
            self.require(key, value is None or low <= value <= high, reason)

    def require_seats(self, key: str) -> None:
        """Require that the view's `key` holds only seats that exist."""
        self.require_range(key, getattr(self.written, key), 0, self.players - 1)

    def require_distinct(self, key: str, values: Iterable[Any], kind: str) -> None:
        """Require that none of `values`, each of which is a `kind`, occurs twice."""
        for value, count in Counter(values).items():
            self.require(key, count == 1, f"{kind} {value!r} occurs {count} times")

    def per_seat(self, key: str, default: list[T]) -> list[T]:
        """Return the view's list `key`, or else `default`. It must have an entry for each seat."""
        values = first_not_none(getattr(self.written, key), default)
        reason = f"{key} needs an entry for each of {self.players} seats, not {len(values)}"
        self.require(key, len(values) == self.players, reason)
        return values

    def sit(self, seat: int, to_move: int) -> None:
        """Begin the observation of `seat`, in which `to_move` moves unless the game is over."""
        self.seat = seat
        self.to_move = None if self.over else to_move
        self._observation = np.zeros(self.game.layout.size, np.int8)
        phase = self.game.phases.index(self.phase)
        self.put(seat=seat, phase=phase, to_move=self.relative(self.to_move))

    def put(self, **slices: Any) -> None:
        """Write these `slices`. A short list fills the start of its slice, and None becomes -1."""
        for name, values in slices.items():
            entries = [first_not_none(value, -1) for value in np.atleast_1d(values)]
            self._observation[self.game.layout[name]][: len(entries)] = entries

    def relative(self, seat: int | None) -> int:
        """Return `seat` as the observation has it: counted clockwise from the observer."""
        return NOBODY if seat is None else (seat - self.seat) % self.players

    def from_seat(self, values: list[T]) -> list[T]:
        """Return `values`, which has an entry for each seat, in the observation's order."""
        return values[self.seat :] + values[: self.seat]

    def finish(self, starter: int, round: int) -> np.ndarray:
        """Return the observation, provided that it says all that the view says.

        `starter` is the seat that began the game, and `round` counts from 0.
        """
        game = self.game
        winners = sum(1 << seat for seat in self.written.winners)
        self.put(starter=self.relative(starter), round=round, winners=winners)
        try:
            states = game.restore(self._observation[None])
        except LogikatoError:
            reason = f"no game of {game.config.name} could go on from here"
            raise IllegalPositionError(self.RULES[""], reason) from None
        observation = game.observe(states, 0, self.seat)
        shown = {"starter": starter, **game.view(observation)}
        for key, stated in self.written.model_dump(exclude_unset=True).items():
            self.require(key, key in shown, f"{game.config.name} has no {key}")
            reason = f"{key}={stated!r:.200} contradicts the rest, which gives {shown[key]!r:.200}"
            self.require(key, stated == shown[key], reason)
        return observation


def first_not_none(*values: Any) -> Any:
    """Return the first of `values` that is not None, or else None."""
    return next((value for value in values if value is not None), None)


def plainest_config(game: str, rule: str, **options: Any) -> Config:
    """Return the closest named config of `game`, changed to have the `options` that are not None.

    An earlier option counts for more than all later ones. Of equally close configs, the one most
    like the game's own is taken. If none can have all the options, the error names `rule`.
    """
    wanted = {key: value for key, value in options.items() if value is not None}

    base_rules = load_config(game).rules()

    def changes(config: Config) -> dict[str, Any]:
        return {key: value for key, value in wanted.items() if getattr(config, key) != value}

    def distance(config: Config) -> tuple[list[bool], int]:
        peculiarities = sum(value != base_rules.get(key) for key, value in config.rules().items())
        return [key in changes(config) for key in wanted], peculiarities

    closest = min(map(load_config, game_spec(game).config_files()), key=distance)
    try:
        return load_config(closest, **changes(closest))
    except LogikatoError as error:
        raise IllegalPositionError(rule, str(error)) from None
