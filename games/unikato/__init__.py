"""Unikato: lay tiles that differ in one feature."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from .. import GameSpec

if TYPE_CHECKING:
    from ...agents.entries import Entry
    from ...agents.scripted import Script
    from ...encoding import Encoding
    from ...encoding.features import FeatureKernels
    from ...encoding.puzzles import Puzzles
    from ...evaluation.luck import Ledger
    from ...play.hosts import Host
    from ...rendering.views import Picture, Text
    from ...wrappers.openspiel.state import Chance
    from ...wrappers.text import Wording
    from .config import UnikatoConfig
    from .game import Unikato


class UnikatoSpec(GameSpec):
    """Where the shared code finds Unikato's parts. `GameSpec` describes each method."""

    name = "unikato"
    title = "Unikato"
    config_folder = Path(__file__).parents[2] / "configs"
    page_folder = Path(__file__).parent / "display" / "page"

    def config_model(self) -> type[UnikatoConfig]:
        from .config import UnikatoConfig

        return UnikatoConfig

    def game(self, config: UnikatoConfig) -> Unikato:
        from .game import Unikato

        return Unikato(config)

    def aligned(self, game: Unikato) -> Encoding:
        from .encodings import aligned

        return aligned.encoding(game)

    def tokens(self, game: Unikato) -> Encoding:
        from .encodings import tokens

        return tokens.encoding(game)

    def agents(self, game: Unikato) -> dict[str, Entry]:
        from .agents.roster import roster

        return roster(game)

    def puzzles(self) -> Puzzles:
        from . import puzzles

        return puzzles

    def script(self) -> Script:
        from .agents import scripted

        return scripted

    def features(self) -> FeatureKernels:
        from .features import going_out

        return going_out

    def text(self) -> Text:
        from .display import text

        return text

    def picture(self) -> Picture:
        from .display import picture

        return picture

    def wording(self) -> Wording:
        from .display import wording

        return wording

    def openspiel(self) -> Chance:
        from . import openspiel

        return openspiel

    def luck(self, game: Unikato) -> type[Ledger] | None:
        from .luck.ledger import UnikatoLedger

        return None if game.for_points else UnikatoLedger

    def host(self, game: Unikato) -> Host:
        from .display.host import UnikatoHost

        return UnikatoHost(game)
