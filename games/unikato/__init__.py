"""Unikato: lay tiles that differ in one feature."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from .. import GameSpec

if TYPE_CHECKING:
    from ...agents.entries import Entry
    from ...encoding import Encoding
    from ...evaluation.luck import Ledger
    from ...play.hosts import Host
    from .. import parts
    from .config import UnikatoConfig
    from .game import Unikato


class UnikatoSpec(GameSpec):
    name = "unikato"
    title = "Unikato"
    config_folder = Path(__file__).parents[2] / "configs"
    page_folder = Path(__file__).parent / "page"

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

    def puzzles(self) -> parts.Puzzles:
        from . import puzzles

        return puzzles

    def script(self) -> parts.Script:
        from .agents import scripted

        return scripted

    def features(self) -> parts.Features:
        from .features import describe

        return describe

    def text(self) -> parts.Text:
        from . import text

        return text

    def picture(self) -> parts.Picture:
        from . import picture

        return picture

    def wording(self) -> parts.Wording:
        from . import wording

        return wording

    def openspiel(self) -> parts.Chance:
        from . import openspiel

        return openspiel

    def luck(self, game: Unikato) -> type[Ledger]:
        from .luck.ledger import UnikatoLedger

        return UnikatoLedger

    def host(self, game: Unikato) -> Host:
        from .host import UnikatoHost

        return UnikatoHost(game)
