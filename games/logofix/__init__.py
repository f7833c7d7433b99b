"""LogoFix: find a hidden chip by yes/no questions."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from .. import GameSpec

if TYPE_CHECKING:
    import typer

    from ...agents.entries import Entry
    from ...encoding import Encoding
    from ...evaluation.luck import Ledger
    from ...play.hosts import Host
    from .. import parts
    from .config import LogoFixConfig
    from .game import LogoFix


class LogoFixSpec(GameSpec):
    name = "logofix"
    title = "LogoFix"
    config_folder = Path(__file__).parents[2] / "configs"
    page_folder = Path(__file__).parent / "page"

    def config_model(self) -> type[LogoFixConfig]:
        from .config import LogoFixConfig

        return LogoFixConfig

    def game(self, config: LogoFixConfig) -> LogoFix:
        from .game import LogoFix

        return LogoFix(config)

    def aligned(self, game: LogoFix) -> Encoding:
        from .encodings import aligned

        return aligned.encoding(game)

    def tokens(self, game: LogoFix) -> Encoding:
        from .encodings import tokens

        return tokens.encoding(game)

    def agents(self, game: LogoFix) -> dict[str, Entry]:
        from .agents.roster import roster

        return roster(game)

    def puzzles(self) -> parts.Puzzles:
        from . import puzzles

        return puzzles

    def script(self) -> parts.Script:
        from .agents import scripted

        return scripted

    def features(self) -> parts.Features:
        from . import features

        return features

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

    def host(self, game: LogoFix) -> Host:
        from .host import LogoFixHost

        return LogoFixHost(game)

    def regret(self, game: LogoFix) -> parts.Regret | None:
        from . import regret

        return regret if regret.applies(game) else None

    def exploitability(self, game: LogoFix) -> parts.Exploitability | None:
        from . import exploitability

        return exploitability if game.regret and game.config.variant == "duel" else None

    def own_words(self) -> parts.OwnWords:
        from .open_questions import report

        return report

    def luck(self, game: LogoFix) -> type[Ledger] | None:
        from . import luck

        return luck.LogoFixLedger if luck.applies(game) else None

    def study_extras(self) -> parts.StudyExtras:
        from . import study

        return study

    def commands(self) -> dict[str, typer.Typer]:
        from .commands import app

        return {"catalogue": app}
