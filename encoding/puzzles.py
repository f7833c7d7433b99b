"""What the games share in reading a view, also one written by hand."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Protocol, Self, TypeVar

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
    ValidationError,
    model_validator,
)

from ..configs import Config, load_config
from ..errors import IllegalPositionError, LogikatoError, unknown
from ..games import game_spec
from ..rules.common import NOBODY
from .game import Game

T = TypeVar("T")
_FROM_NUMPY = BeforeValidator(lambda v: v.item() if isinstance(v, np.generic) else v)
Number = Annotated[StrictInt, _FROM_NUMPY]
Flag = Annotated[StrictBool, _FROM_NUMPY]
Items = Annotated[list[T], Field(max_length=10_000)]
Unordered = Annotated[Items[Number], AfterValidator(sorted)]


class Puzzles(Protocol):
    """Positions from views, also from those written by hand."""

    TELLING_KEY: str  # only this game's views have it

    def config_of(self, view: Mapping[str, Any], /) -> Config:
        """The plainest config that the view fits."""

    def observation_of(self, game: Any, view: Mapping[str, Any], /) -> np.ndarray:
        """The packed observation; an IllegalPositionError if the view breaks a rule."""


class ViewPart(BaseModel):
    """A dict within a view."""

    @model_validator(mode="before")
    @classmethod
    def _no_other_key(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            raise ValueError(f"expected a dict with keys from {', '.join(cls.model_fields)}")
        for key in given:
            if key not in cls.model_fields:
                raise unknown("key", key, cls.model_fields)
        return dict(given)


class WrittenView(ViewPart):
    """The keys of every view. None stands for one that was left out."""

    game: StrictStr | None = None
    players: Number | None = None
    seat: Number | None = None
    to_move: Number | None = None
    starter: Number | None = None
    phase: StrictStr | None = None
    round: Number = 0
    rounds: Number | None = None
    winners: Unordered = []

    @classmethod
    def read(cls, view: Any, game: str) -> Self:
        if isinstance(view, Mapping) and str(view.get("game", game)) != game:
            raise LogikatoError(f"this is a position of {view['game']!r:.60}, not of {game!r}")
        try:
            return cls.model_validate(view)
        except ValidationError as error:
            problem = error.errors()[0]
        place = "position" + "".join(f"[{step!r}]" for step in problem["loc"])
        if problem["type"] == "missing":
            raise LogikatoError(f"{place} is missing")
        if isinstance(cause := problem.get("ctx", {}).get("error"), LogikatoError):
            raise LogikatoError(f"{place}: {cause}")
        reason = cause or problem["msg"].lower()
        raise LogikatoError(f"{place}={problem['input']!r:.60} is not valid: {reason}")

    def stated_players(self, *per_seat: list[Any] | None) -> int | None:
        """How many play, if the view says so or has an entry for each."""
        return first_not_none(self.players, *(len(each) for each in per_seat if each is not None))


class ViewReader:
    """Checks one view against one game, and fills in an observation.

    A subclass names in `RULES` the rule that governs each key, and under "" that for the rest.
    """

    RULES: Mapping[str, str]

    def __init__(self, game: Game, view: WrittenView, phase: str) -> None:
        self.game, self.players, self.written = game, game.players, view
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
        winners = view.winners
        self.require_distinct("winners", winners, "seat")
        has_winners = self.over and game.competitive
        reason = f"winners={winners}, but a game has winners just when it is over and competitive"
        self.require("winners", bool(winners) == has_winners, reason)

    def require(self, key: str, holds: object, reason: str) -> None:
        if not holds:
            raise IllegalPositionError(self.RULES.get(key, self.RULES[""]), reason)

    def require_option(self, key: str, value: object) -> None:
        given = first_not_none(getattr(self.written, key), value)
        reason = f"the view has {key}={given!r:.40}, but {self.game.config.name} has {value!r}"
        self.require(key, given == value, reason)

    def require_range(self, key: str, values: Any, low: int, high: int, kind: str = "") -> None:
        """For a number, None, or a list of these."""
        for value in values if isinstance(values, list) else [values]:
            reason = f"{kind or key} {value} is out of range ({low} to {high})"
            self.require(key, value is None or low <= value <= high, reason)

    def require_seats(self, key: str) -> None:
        self.require_range(key, getattr(self.written, key), 0, self.players - 1)

    def require_distinct(self, key: str, values: Iterable[Any], kind: str) -> None:
        for value, count in Counter(values).items():
            self.require(key, count == 1, f"{kind} {value!r} occurs {count} times")

    def per_seat(self, key: str, default: list[T]) -> list[T]:
        values = first_not_none(getattr(self.written, key), default)
        reason = f"{key} needs an entry for each of {self.players} seats, not {len(values)}"
        self.require(key, len(values) == self.players, reason)
        return values

    def sit(self, seat: int, to_move: int) -> None:
        """Say who observes and who moves, before anything is `put`."""
        self.seat, self.to_move = seat, None if self.over else to_move
        self._observation = np.zeros(self.game.layout.size, np.int8)
        self.put(seat=seat, phase=self.game.phases.index(self.phase))
        self.put(to_move=self.relative(self.to_move))

    def put(self, **slices: Any) -> None:
        """A short list fills the start of its slice. None is written as -1."""
        for name, values in slices.items():
            entries = [first_not_none(each, -1) for each in np.atleast_1d(values)]
            self._observation[self.game.layout[name]][: len(entries)] = entries

    def relative(self, seat: int | None) -> int:
        return NOBODY if seat is None else (seat - self.seat) % self.players

    def from_seat(self, values: list[T]) -> list[T]:
        """A per-seat list in an observation's order."""
        return values[self.seat :] + values[: self.seat]

    def finish(self, starter: int, round: int) -> np.ndarray:
        """The observation, provided that it says all that the view says."""
        game, out = self.game, np.zeros(self.game.layout.size, np.int8)
        winners = sum(1 << seat for seat in self.written.winners)
        self.put(starter=self.relative(starter), round=round, winners=winners)
        try:
            states = game.restore(self._observation[None])
        except LogikatoError:
            reason = f"no game of {game.config.name} could go on from here"
            raise IllegalPositionError(self.RULES[""], reason) from None
        game.batches.observe_one(states, game.lookup, self.seat, out)
        shown = {"starter": starter, **game.view(out)}
        for key, given in self.written.model_dump(exclude_unset=True).items():
            self.require(key, key in shown, f"{game.config.name} has no {key}")
            reason = f"{key}={given!r:.200} contradicts the rest, which gives {shown[key]!r:.200}"
            self.require(key, given == shown[key], reason)
        return out


def first_not_none(*values: Any) -> Any:
    """The first that is not None."""
    return next((value for value in values if value is not None), None)


def plainest_config(game: str, rule: str, **options: Any) -> Config:
    """The closest named config, changed to have the `options` that are not None.

    An earlier option counts for more than all later ones.
    """

    def changes(name: str) -> dict[str, Any]:
        config = load_config(name)
        return {k: v for k, v in options.items() if v is not None and getattr(config, k) != v}

    needed = {name: changes(name) for name in game_spec(game).config_files()}
    name = min(needed, key=lambda name: [key in needed[name] for key in options])
    try:
        return load_config(name, **needed[name])
    except LogikatoError as error:
        raise IllegalPositionError(rule, str(error)) from None
