"""Unikato's views and moves, and the reasons why a move is illegal."""

from types import MappingProxyType
from typing import Any

import numpy as np

from ...encoding.features import FeatureKernels
from ...encoding.game import Game, Move, View
from ...encoding.layout import WIDE
from ...errors import IllegalActionError
from .config import UnikatoConfig
from .rules import packed, turns
from .rules.observation import LAYOUT, POINTS_LAYOUT
from .rules.packed import PLACEMENTS
from .rules.state import IN_POOL, KNOWN_ON_RACK, ON_TABLE, PHASES, RECEIVING_PHASES, STATE
from .rules.table import NO_TILE, RELATED, RELATIVES, STEPS, TILES

# For each phase, its rule and what that asks for.
_EXPECTED = {
    "turn": ("U3", "a turn begins with laying a tile or giving one to the pool"),
    "chain": ("U5", "a chain goes on with another tile, or ends"),
    "bonus": ("U6", "the bonus action is to lay a tile, to give one to the pool, or to decline"),
    "swap": ("U7", "after giving a tile, take another from the pool or draw one"),
    "refill": ("U8", "the turn ends with taking a pool tile or drawing one"),
}


class Unikato(Game):
    """One config of Unikato.

    Attributes:
        for_points: Whether it has `goal: points`.
        idle_limit: After so many idle turns in a row, the pool closes or the round ends (U10).
    """

    config: UnikatoConfig
    core = packed
    phases = PHASES
    move_fields = MappingProxyType(
        {
            "place": {"tile": int, "x": int, "y": int},
            "give": {"tile": int},
            "take": {"tile": int},
            "draw": {},
            "end": {},
        }
    )

    def __init__(self, config: UnikatoConfig) -> None:
        self.for_points = config.goal == "points"
        self.idle_limit = turns.IDLE_TURNS_PER_PLAYER * config.players
        super().__init__(
            config,
            STATE,
            rack_size=config.rack_size,
            refill_one=config.refill == "one",
            rounds=config.rounds,
            for_points=self.for_points,
            turns=config.turns or 0,
        )
        self.layout = POINTS_LAYOUT if self.for_points else LAYOUT
        self.competitive = config.players > 1
        self.pays_only_for_winning = not self.for_points
        if not self.competitive:
            self.score_bounds = None
        self._first_give = PLACEMENTS * config.rack_size
        self._first_take = self._first_give + config.rack_size
        self.num_actions = packed.count_actions(config.rack_size)

    @property
    def score_range(self) -> tuple[float, float]:
        return self.score_bounds or (0.0, float(turns.POINTS_PER_ROUND))

    def feature_kernels(self) -> FeatureKernels:
        from .features import going_out, points

        return points if self.for_points else going_out

    def _points_view(self, slices: dict[str, Any]) -> View:
        """The keys that a view has only under `goal: points`."""
        if not self.for_points:
            return {}
        points = {"points": self._wide_by_seat(slices, "points")}
        return points if self.competitive else points | {"turns_left": slices["turns_left"]}

    def _wide_by_seat(self, slices: dict[str, Any], name: str) -> list[int]:
        """Each seat's number, from the two bytes that hold it."""
        highs = self._by_seat(slices, f"{name}_high")
        lows = self._by_seat(slices, f"{name}_low")
        return [high * WIDE + low for high, low in zip(highs, lows, strict=True)]

    def _own_view(self, slices: dict[str, Any], observation: np.ndarray) -> View:
        def tiles(where: int) -> list[int]:
            return [tile for tile, code in enumerate(slices["where"]) if code == where]

        offsets = [(seat - slices["seat"]) % self.players for seat in range(self.players)]
        return {
            "table": [
                {"tile": tile, "x": slices["x"][tile], "y": slices["y"][tile]}
                for tile in tiles(ON_TABLE)
            ],
            "rack": [tile for tile in slices["rack"] if tile != NO_TILE],
            "pool": tiles(IN_POOL),
            "bag": slices["bag"],
            "rack_sizes": self._by_seat(slices, "rack_sizes"),
            "penalties": self._wide_by_seat(slices, "penalties"),
            "known": [tiles(KNOWN_ON_RACK + offset) for offset in offsets],
            "last": None if slices["last"] == NO_TILE else slices["last"],
            "given": [] if slices["given"] == NO_TILE else [slices["given"]],
            "bonus_earned": bool(slices["bonus_earned"]),
            "in_bonus": bool(slices["in_bonus"]),
            "idle": slices["idle"],
            "active": bool(slices["active"]),
            "laid_at": self._by_seat(slices, "laid_at"),
            "take_blocked": slices["idle"] >= self.idle_limit and slices["bag"] > 0,
            **self._points_view(slices),
        }

    def move_of(self, view: View, action: int) -> Move:
        if action >= self._first_take + TILES:
            return {"move": "draw" if action == self._first_take + TILES else "end"}
        if action >= self._first_take:
            return {"move": "take", "tile": action - self._first_take}
        slot = action - self._first_give if action >= self._first_give else action // PLACEMENTS
        if slot >= len(view["rack"]):
            raise IllegalActionError("U3", f"slot {slot} of the rack holds no tile")
        tile = view["rack"][slot]
        if action >= self._first_give:
            return {"move": "give", "tile": tile}
        relative, side = divmod(action % PLACEMENTS, 4)
        anchor = int(RELATIVES[tile, relative])
        step_x, step_y = STEPS[side]
        for laid in view["table"]:
            if laid["tile"] == anchor:
                cell = {"x": laid["x"] + step_x, "y": laid["y"] + step_y}
                return {"move": "place", "tile": tile, **cell}
        raise IllegalActionError(
            "U4", f"tile {tile} would lie beside tile {anchor}, which is not on the table"
        )

    def objection(self, view: View, move: Move) -> IllegalActionError:
        kind = move["move"]
        phase = view["phase"]
        tile = move.get("tile")
        rule, expected = _EXPECTED[phase]
        is_receiving = kind in ("take", "draw")
        if is_receiving != (phase in RECEIVING_PHASES) or (kind, phase) == ("give", "chain"):
            return IllegalActionError(rule, expected)
        if kind == "end":
            return IllegalActionError("U3", "only a player who can neither lay nor swap may pass")
        if kind == "draw":
            return IllegalActionError(rule, "the bag is empty")
        if kind == "take":
            if tile not in view["pool"]:
                return IllegalActionError(rule, f"tile {tile} is not in the pool")
            if tile in view["given"]:
                return IllegalActionError(rule, f"tile {tile} was just given")
            return IllegalActionError("U10", "after so many idle turns the pool is closed; draw")
        if tile not in view["rack"]:
            return IllegalActionError("U3", f"tile {tile} is not on the rack")
        if kind == "give":
            return IllegalActionError("U7", "pool and bag are empty, so there is no swapping")
        return _objection_to_cell(view, move["tile"], move["x"], move["y"])

    def secrets(self, state: np.void) -> np.ndarray:
        bag = np.full(TILES, NO_TILE, np.int8)
        bag[: state["bag_count"]] = state["bag"][: state["bag_count"]][::-1]
        return bag


def _objection_to_cell(view: View, tile: int, x: int, y: int) -> IllegalActionError:
    table = {(laid["x"], laid["y"]): laid["tile"] for laid in view["table"]}
    touched = [table[x + dx, y + dy] for dx, dy in STEPS if (x + dx, y + dy) in table]
    if (x, y) in table:
        return IllegalActionError("U4", f"the cell ({x}, {y}) is taken")
    if not touched:
        return IllegalActionError("U4", f"the cell ({x}, {y}) shares no edge with a tile")
    for neighbour in touched:
        if not RELATED[tile, neighbour]:
            reason = f"tile {tile} differs from tile {neighbour} in more than one feature"
            return IllegalActionError("U4", reason)
    return IllegalActionError("U5", f"the chain must go on beside tile {view['last']}")
