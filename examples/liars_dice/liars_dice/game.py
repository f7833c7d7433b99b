"""The options of liar's dice, and its observations and actions as JSON."""

from types import MappingProxyType
from typing import Any, Literal

import numpy as np
from logikato.configs.model import Config, Whole
from logikato.encoding import Game, Move, View
from logikato.encoding.layout import Layout, Slice
from pydantic import Field

from . import rules
from .rules import FACES


class LiarsDiceConfig(Config):
    """The options. `dice` is the number of dice that each seat has."""

    game: Literal["liars_dice"] = "liars_dice"
    players: Whole = Field(2, ge=2, le=6)
    dice: Whole = Field(2, ge=1, le=rules.MAX_DICE)


class LiarsDice(Game):
    """What the shared code needs to know about one config of liar's dice."""

    core = rules
    phases = ("bid", "over")
    move_fields = MappingProxyType({"bid": {"count": int, "face": int}, "call": {}})

    def __init__(self, config: LiarsDiceConfig) -> None:
        super().__init__(config, rules.STATE, dice=config.dice)
        bids = config.players * config.dice * FACES
        self.num_actions = bids + 1
        self.layout = Layout([*rules.SLICES, Slice("bids", bids, 0, 1, "per bid: it was made")])

    def _own_view(self, slices: dict[str, Any], observation: np.ndarray) -> View:
        return {
            "dice": np.repeat(range(1, FACES + 1), slices["hand"]).tolist(),
            "bids": [_bid(action) for action, made in enumerate(slices["bids"]) if made],
        }

    def move_of(self, view: View, action: int) -> Move:
        """Return the bid or the call that `action` stands for."""
        is_call = action == self.num_actions - 1
        return {"move": "call"} if is_call else {"move": "bid", **_bid(action)}


def _bid(action: int) -> dict[str, int]:
    return {"count": action // FACES + 1, "face": action % FACES + 1}
