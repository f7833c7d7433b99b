"""Unikato positions from views, and the rule that a bad one breaks."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, Field

from ...configs import Config
from ...encoding.layout import WIDE
from ...encoding.puzzles import (
    Flag,
    Items,
    Number,
    Unordered,
    ViewPart,
    ViewReader,
    WrittenView,
    first_not_none,
    plainest_config,
)
from .config import SOLO_TURNS
from .game import Unikato
from .rules.observation import MY_SECRET, UNSEEN
from .rules.racks import MAX_RACK
from .rules.state import IN_POOL, KNOWN_ON_RACK, ON_TABLE, RECEIVING_PHASES
from .rules.table import NO_TILE, RELATED, STEPS, TILES
from .rules.turns import POINTS_PER_ROUND

TELLING_KEY = "table"  # Only Unikato's views have it.
_USUAL_RACK = 10
_USUAL_MATCH = 3


class _Laid(ViewPart):
    tile: Number
    x: Number
    y: Number


def _by_tile(table: list[_Laid]) -> list[_Laid]:
    return sorted(table, key=lambda laid: laid.tile)


class _View(WrittenView):
    table: Annotated[Items[_Laid], AfterValidator(_by_tile)]
    rack: Unordered
    pool: Unordered = Field(default=[])
    bag: Number | None = None
    rack_sizes: Items[Number] | None = None
    penalties: Items[Number] | None = None
    known: Items[Unordered] | None = None
    last: Number | None = None
    given: Unordered = Field(default=[])
    bonus_earned: Flag = False
    in_bonus: Flag | None = None
    idle: Number | None = None
    take_blocked: Flag = False
    active: Flag | None = None
    laid_at: Items[Number] | None = None
    points: Items[Number] | None = None
    turns_left: Number | None = None


def config_of(view: Mapping[str, Any]) -> Config:
    """Return the plainest config that a hand-written view fits."""
    written = _View.read(view, "unikato")
    seat = first_not_none(written.seat, written.to_move, 0)
    mover = first_not_none(written.to_move, seat)
    sizes = dict(enumerate(written.rack_sizes or [])) | {seat: len(written.rack)}
    if written.phase in RECEIVING_PHASES:
        sizes[mover] = sizes.get(mover, 0) + 1
    is_solo = written.turns_left is not None
    stated_players = written.stated_players(
        written.rack_sizes, written.penalties, written.known, written.laid_at, written.points
    )
    fewest_players = 1 if is_solo else max(2, seat + 1, mover + 1)
    usual_rounds = max(_USUAL_MATCH, written.round + 1) if written.round > 0 else 1
    return plainest_config(
        "unikato",
        "U2",
        goal="points" if is_solo or written.points is not None else "out",
        players=first_not_none(stated_players, fewest_players),
        rack_size=min(max(_USUAL_RACK, *sizes.values()), MAX_RACK),
        refill="one" if written.phase == "refill" else "full",
        rounds=first_not_none(written.rounds, usual_rounds),
        turns=max(SOLO_TURNS, written.turns_left or 0) if is_solo else None,
    )


def observation_of(game: Unikato, view: Mapping[str, Any]) -> np.ndarray:
    """Return the packed observation for `view`, with the usual values for the keys it lacks."""
    return _Reader(game, _View.read(view, "unikato")).observation()


class _Reader(ViewReader):
    """Checks a view rule by rule. Each step also writes the slices that it has checked."""

    game: Unikato
    RULES = MappingProxyType(
        {
            "": "U2",
            "tile": "U1",
            **dict.fromkeys(("to_move", "phase", "active"), "U3"),
            "table": "U4",
            "last": "U5",
            **dict.fromkeys(("bonus_earned", "in_bonus"), "U6"),
            "given": "U7",
            "refill": "U8",
            "winners": "U9",
            **dict.fromkeys(("idle", "take_blocked", "laid_at"), "U10"),
            **dict.fromkeys(("round", "rounds", "penalties"), "U11"),
            "points": "U12",
            "turns_left": "U13",
        }
    )

    def __init__(self, game: Unikato, view: _View) -> None:
        super().__init__(game, view, "turn")
        self.config = game.config
        self.view = view
        self.laid = [laid.tile for laid in view.table]
        seat = first_not_none(view.seat, view.to_move, 0)
        self.sit(seat, first_not_none(view.to_move, seat))

    def observation(self) -> np.ndarray:
        known = self._tiles()
        self._table()
        bag = self._counts(known)
        self._match()
        if self.config.goal == "points":
            self._points()
        self._turn(bag)
        return self.finish(self.first_player, self.view.round)

    def _tiles(self) -> list[list[int]]:
        """U1. Returns the tiles that are known to be on each rack."""
        view = self.view
        public: list[list[int]] = self.per_seat("known", [[]] * self.players)
        known = [view.rack if seat == self.seat else taken for seat, taken in enumerate(public)]
        tiles = [*self.laid, *view.pool, *(tile for rack in known for tile in rack)]
        self.require_range("tile", tiles, 0, TILES - 1)
        self.require_distinct("tile", tiles, "tile")
        for tile in public[self.seat]:
            reason = f"tile {tile} is known to be on this seat's rack, but is not in `rack`"
            self.require("tile", tile in view.rack, reason)
        where = np.full(TILES, UNSEEN)
        where[self.laid] = ON_TABLE
        where[view.pool] = IN_POOL
        where[view.rack] = MY_SECRET
        for offset, taken in enumerate(self.from_seat(public)):
            where[taken] = KNOWN_ON_RACK + offset
        self.put(where=where)
        return known

    def _table(self) -> None:
        """U4."""
        table = self.view.table
        self.require_distinct("table", [(laid.x, laid.y) for laid in table], "the cell")
        cells = {(laid.x, laid.y): laid.tile for laid in table}
        self.require("", (0, 0) in cells, "the table begins with a tile at (0, 0)")
        walk = [(0, 0)]
        for x, y in walk:
            for cell in ((x + dx, y + dy) for dx, dy in STEPS):
                if cell in cells:
                    first = cells[x, y]
                    second = cells[cell]
                    reason = f"the neighbours {first} and {second} differ in more than one feature"
                    self.require("table", RELATED[first, second], reason)
                    if cell not in walk:
                        walk.append(cell)
        columns, rows = np.zeros((2, TILES), int)
        for cell, tile in cells.items():
            self.require("table", cell in walk, f"tile {tile} at {cell} is not joined to (0, 0)")
            columns[tile], rows[tile] = cell
        self.put(x=columns, y=rows)

    def _counts(self, known: list[list[int]]) -> int:
        """U2, U9. Returns the size of the bag."""
        view = self.view
        room = [self.config.rack_size - self._receives(seat) for seat in range(self.players)]
        sizes = self.per_seat("rack_sizes", self._usual_sizes(known, room))
        reason = f"rack_sizes gives seat {self.seat} {sizes[self.seat]} tiles, but `rack` has "
        self.require("", sizes[self.seat] == len(view.rack), f"{reason}{len(view.rack)}")
        for seat, size in enumerate(sizes):
            self.require_range("", size, len(known[seat]), room[seat], f"seat {seat}'s rack size")
            reason = f"seat {seat} has no tile left, so the round is over"
            self.require("winners", size or self.over or self._receives(seat), reason)
        outside = len(self.laid) + len(view.pool) + sum(sizes)
        bag = first_not_none(view.bag, max(TILES - outside, 0))
        reason = f"table, pool and racks hold {outside} tiles and the bag {bag}, but there are 81"
        self.require("", bag >= 0 and outside + bag == TILES, reason)
        rack = view.rack + [NO_TILE] * (MAX_RACK - len(view.rack))
        self.put(bag=bag, rack=rack, rack_sizes=self.from_seat(sizes))
        return bag

    def _usual_sizes(self, known: list[list[int]], room: list[int]) -> list[int]:
        """The unseen tiles are dealt evenly to the other seats, as far as they have room."""
        sizes = [len(rack) for rack in known]
        rivals = [seat for seat in range(self.players) if seat != self.seat]
        unseen = TILES - len(self.laid) - len(self.view.pool) - sum(sizes)
        for _ in range(unseen - max(self.view.bag or 0, 0)):
            with_room = [seat for seat in rivals if sizes[seat] < room[seat]]
            if with_room:
                sizes[min(with_room, key=sizes.__getitem__)] += 1
        return sizes

    def _receives(self, seat: int) -> bool:
        return seat == self.to_move and self.phase in RECEIVING_PHASES

    def _match(self) -> None:
        """U11."""
        self.require_range("round", self.view.round, 0, self.config.rounds - 1)
        penalties = self.per_seat("penalties", [0] * self.players)
        rounds_with_penalties = self.view.round + self.over if self.config.goal == "out" else 0
        self.require_range("penalties", penalties, 0, MAX_RACK * rounds_with_penalties)
        high, low = np.divmod(self.from_seat(penalties), WIDE)
        self.put(penalties_high=high, penalties_low=low)

    def _points(self) -> None:
        """U12, U13. By default, the seats have laid the table's tiles in turn."""
        laid = len(self.laid) - 1
        in_turn = [len(range(seat, laid, self.players)) for seat in range(self.players)]
        points = self.per_seat("points", in_turn)
        most = laid + POINTS_PER_ROUND * self.view.round
        self.require_range("points", points, 0, most)
        self.require_range("points", sum(points), laid, most, "the sum of the points")
        high, low = np.divmod(self.from_seat(points), WIDE)
        self.put(points_high=high, points_low=low)
        if self.config.turns is not None:
            turns_left = first_not_none(self.view.turns_left, self.config.turns)
            self.require_range("turns_left", turns_left, 0 if self.over else 1, self.config.turns)
            self.put(turns_left=turns_left)

    def _turn(self, bag: int) -> None:
        """U5 to U8."""
        view = self.view
        phase = self.phase
        last = view.last
        self.require("last", last in (None, *self.laid), f"the last tile {last} is not laid")
        reason = "a chain needs `last`, the tile beside which it goes on"
        self.require("last", phase != "chain" or last is not None, reason)
        in_bonus = first_not_none(view.in_bonus, phase == "bonus")
        reason = f"in_bonus={in_bonus} does not go with the phase {phase!r}"
        self.require("in_bonus", phase != ("turn" if in_bonus else "bonus"), reason)
        may_earn = phase in ("chain", "over") and not in_bonus
        reason = "a bonus is earned only during the turn's first chain"
        self.require("bonus_earned", may_earn or not view.bonus_earned, reason)
        allowed = {"swap": [1], "refill": [0, 1], "over": [0, 1]}.get(phase, [0])
        reason = f"given={view.given}, but in the phase {phase!r} it holds {allowed[-1]} tile(s)"
        self.require("given", len(view.given) in allowed, reason)
        reason = f"the given tile {view.given} is not in the pool"
        self.require("given", set(view.given) <= set(view.pool), reason)
        reason = "the phase 'refill' needs the option refill='one'"
        self.require("refill", phase != "refill" or self.config.refill == "one", reason)
        in_reach = bag + len(view.pool) - len(view.given)
        reason = "there is no tile to take or draw"
        key = "given" if phase == "swap" else "refill"
        self.require(key, in_reach or phase not in RECEIVING_PHASES, reason)
        self.put(last=last, given=first_not_none(*view.given))
        self.put(bonus_earned=view.bonus_earned, in_bonus=in_bonus)
        self._idleness(bag, in_bonus)

    def _idleness(self, bag: int, in_bonus: bool) -> None:
        """U10."""
        view = self.view
        phase = self.phase
        stalled = self.game.idle_limit
        idle = first_not_none(view.idle, stalled if view.take_blocked else 0)
        self.require_range("idle", idle, 0, stalled)
        reason = f"after {idle} idle turns with an empty bag, the round is over"
        self.require("idle", idle < stalled or bag or phase in ("refill", "over"), reason)
        has_laid = phase == "chain" or in_bonus or (phase == "refill" and not view.given)
        active = first_not_none(view.active, has_laid or (phase == "refill" and idle == stalled))
        reason = f"active={active} does not go with the phase {phase!r}"
        self.require("active", phase in ("refill", "over") or active == has_laid, reason)
        usual = [0] * self.players
        if has_laid and self.to_move is not None:
            usual[self.to_move] = len(self.laid)
        laid_at = self.per_seat("laid_at", usual)
        self.require_range("laid_at", laid_at, 0, len(self.laid))
        self.put(active=active, idle=idle, laid_at=self.from_seat(laid_at))
