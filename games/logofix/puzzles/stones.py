"""Checking what the views of all variants share: the stones, the seats and the phase."""

import numpy as np

from ....encoding.layout import WIDE
from ....encoding.puzzles import ViewReader
from ....errors import IllegalPositionError, nearest
from ..game import LogoFix
from .view import LogoFixView

# The rule that a view breaks if a key is wrong. Any other key breaks the rule of its variant.
VARIANT_RULES = {"main": "L8", "duel": "L10", "solo": "L11", "together": "L12", "intro": "L14"}
_MAIN_GAME_RULES = dict.fromkeys(("round", "rounds", "chips", "winners"), "L9")
_KEY_RULES = {
    "stones": "L2",
    "hidden": "L3",
    "asked": "L4",
    "last_answer": "L4",
    "found": "L6",
    "last_found": "L6",
    "at_stake": "L7",
    "spared": "L7",
    "goal": "L13",
}


class StonesReader(ViewReader):
    """Checks what all variants share. The first of the variant's `phases` is the default."""

    game: LogoFix

    def __init__(self, game: LogoFix, view: LogoFixView, phases: tuple[str, ...]) -> None:
        self.game = game
        self.view = self.written = view
        self.catalogue = game.catalogue
        self.variant = game.config.variant
        self.voting = game.config.disputes == "vote"
        self.count = game.stone_count
        rules = {"": VARIANT_RULES[self.variant], **_KEY_RULES}
        if not game.is_matching:
            rules["remaining"] = "L5"
        if self.variant == "main":
            rules |= _MAIN_GAME_RULES
        self.RULES = rules
        self.require_option("variant", self.variant)
        super().__init__(game, view, phases[0])

        reason = "a vote needs the option disputes='vote'"
        self.require("at_stake", self.voting or self.phase != "vote", reason)
        reason = f"{self.variant!r} has no phase {self.phase!r}"
        self.require("", self.phase in (*phases, "vote", "over"), reason)
        self.rows = [self.index("stone", stone) for stone in view.stones]
        reason = f"{self.variant!r} is played with {self.count} stones, not {len(self.rows)}"
        self.require("stones", len(self.rows) == self.count, reason)
        self.require_distinct("stones", view.stones, "the stone")
        for key in ("remaining", "at_stake", "spared"):
            self.require_positions(key, getattr(view, key) or [])
        self.require_seats("hider")
        self.require_seats("asker")

    def index(self, kind: str, name: str) -> int:
        """L1: return the catalogue's row of a "stone", or its column of a "question"."""
        names = self.catalogue.stones if kind == "stone" else self.catalogue.questions
        if name not in names:
            reason = f"the catalogue has no {kind} {name!r:.80}"
            raise IllegalPositionError("L1", f"{reason}; the nearest is {nearest(name, names)!r}")
        return names.index(name)

    def require_positions(self, key: str, positions: list[int]) -> None:
        """Refuse `positions` that are off the table or repeated, under the rule for `key`."""
        self.require_range(key, positions, 0, self.count - 1, "position")
        self.require_distinct(key, positions, "position")

    def put_positions(self, **sets: list[int]) -> None:
        """Write each set of positions as the flags of the slice of its name."""
        for name, positions in sets.items():
            self.put(**{name: np.isin(range(self.count), positions)})

    def put_shared(self, asker: int | None, question: int, answer: bool | None) -> None:
        """Write the stones, and the latest `question` with its `asker` and its `answer`."""
        high, low = np.divmod(self.rows, WIDE)
        self.put(stone_high=high, stone_low=low, asker=self.relative(asker))
        self.put(question=divmod(question, WIDE), answer=answer)
