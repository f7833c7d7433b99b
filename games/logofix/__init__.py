"""LogoFix: find a hidden chip by yes/no questions."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from .. import GameSpec

if TYPE_CHECKING:
    import typer

    from ...agents.entries import Entry
    from ...agents.scripted import Script
    from ...encoding import Encoding
    from ...encoding.features import FeatureKernels
    from ...encoding.puzzles import Puzzles
    from ...evaluation.luck import Ledger
    from ...evaluation.measures import Exploitability, OwnWords, Regret
    from ...play.hosts import Host
    from ...play.study.analysis.results import StudyExtras
    from ...rendering.views import Picture, Text
    from ...wrappers.openspiel.state import Chance
    from ...wrappers.text import Wording
    from .config import LogoFixConfig
    from .game import LogoFix


class LogoFixSpec(GameSpec):
    """Where the shared code finds LogoFix's parts. `GameSpec` describes each method."""

    name = "logofix"
    title = "LogoFix"
    config_folder = Path(__file__).parents[2] / "configs"
    page_folder = Path(__file__).parent / "display" / "page"

    def config_model(self) -> type[LogoFixConfig]:
        from .config import LogoFixConfig

        return LogoFixConfig

    def game(self, config: LogoFixConfig) -> LogoFix:
        if config.questions == "open":
            from .questions.open_game import OpenLogoFix

            return OpenLogoFix(config)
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

    def puzzles(self) -> Puzzles:
        from . import puzzles

        return puzzles

    def script(self) -> Script:
        from .agents import scripted

        return scripted

    def features(self) -> FeatureKernels:
        from .encodings import features

        return features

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

    def host(self, game: LogoFix) -> Host:
        from .display.host import LogoFixHost

        return LogoFixHost(game)

    def regret(self, game: LogoFix) -> Regret | None:
        from . import regret

        return regret if regret.applies(game) else None

    def exploitability(self, game: LogoFix) -> Exploitability | None:
        from .measures import exploitability

        return exploitability if game.regret and game.config.variant == "duel" else None

    def own_words(self) -> OwnWords:
        from .measures import own_words

        return own_words

    def luck(self, game: LogoFix) -> type[Ledger] | None:
        from .measures import luck

        return luck.LogoFixLedger if luck.applies(game) else None

    def study_extras(self) -> StudyExtras:
        from .measures import study

        return study

    def commands(self) -> dict[str, typer.Typer]:
        from .catalogue.commands import app

        return {"catalogue": app}
