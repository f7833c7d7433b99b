"""Liar's dice for logikato. Every `import logikato` runs this file, so it imports little."""

from __future__ import annotations

from typing import TYPE_CHECKING

from logikato import GameSpec, register_game

if TYPE_CHECKING:
    from logikato.encoding import Move, View

    from .game import LiarsDice, LiarsDiceConfig


class LiarsDiceSpec(GameSpec):
    """The game's two required parts. Each is imported only when it is asked for."""

    name = "liars_dice"
    title = "Liars Dice"

    def config_model(self) -> type[LiarsDiceConfig]:
        from .game import LiarsDiceConfig

        return LiarsDiceConfig

    def game(self, config: LiarsDiceConfig) -> LiarsDice:
        from .game import LiarsDice

        return LiarsDice(config)


def small_raises(view: View, move: Move) -> bool:
    """A house rule: a bid claims at most one die more than the bid before it."""
    claimed = view["bids"][-1]["count"] if view["bids"] else 0
    return move["move"] == "call" or move["count"] <= claimed + 1


register_game(LiarsDiceSpec())
