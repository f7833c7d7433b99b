"""`GameSpec` and `register_game`: the one way in which shared code reaches a game."""

from __future__ import annotations

import importlib.metadata
import re
import warnings
from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import LogikatoError, unknown
from ..ids import register_ids

if TYPE_CHECKING:
    import typer

    from ..agents.entries import Entry
    from ..configs import Config
    from ..encoding import Encoding, Game
    from ..evaluation.luck import Ledger
    from ..play.hosts import Host
    from . import parts

ENTRY_POINTS = "logikato.games"
_SPECS: dict[str, GameSpec] = {}


class MissingPartError(LogikatoError):
    """A game was asked for something that its `GameSpec` does not offer."""


class GameSpec(ABC):
    """A game's parts. Each method imports its part, so that none loads before it is needed.

    Only `config_model` and `game` are required.
    """

    name: str  # in configs and records
    title: str  # in env ids and texts
    config_folder: Path | None = None  # holds NAME.yaml and NAME-VARIANT.yaml
    page_folder: Path | None = None  # holds kit.js and style.css, for the browser

    @abstractmethod
    def config_model(self) -> type[Config]:
        """The game's options."""

    @abstractmethod
    def game(self, config: Any) -> Game:
        """The rules and their packed encoding, for an instance of `config_model`."""

    def agents(self, game: Any) -> dict[str, Entry]:
        """The named agents besides `random`, weakest first."""
        return {}

    def aligned(self, game: Any) -> Encoding:
        """The encoding for stock perceptrons."""
        raise self.lacks("aligned", "aligned encoding")

    def tokens(self, game: Any) -> Encoding:
        """The encoding for attention and graph networks."""
        raise self.lacks("tokens", "tokens encoding")

    def puzzles(self) -> parts.Puzzles:
        """Setting up a position from a view."""
        raise self.lacks("puzzles", "way to set up a position from a view")

    def script(self) -> parts.Script:
        """Scripted agents, for the engine's compiled loop."""
        raise self.lacks("script", "scripted agents")

    def features(self) -> parts.Features:
        """Action features, for the scoring policy and for shaping."""
        raise self.lacks("features", "action features for the scoring policy and for shaping")

    def text(self) -> parts.Text:
        """Rendering as text."""
        raise self.lacks("text", "rendering as text")

    def picture(self) -> parts.Picture:
        """Rendering as a picture."""
        raise self.lacks("picture", "rendering as a picture")

    def wording(self) -> parts.Wording:
        """Rules, views and moves in words, for language models."""
        raise self.lacks("wording", "wording for language models")

    def host(self, game: Any) -> Host:
        """What people are told and may type, in the browser and the terminal."""
        raise self.lacks("host", "host for play with people")

    def openspiel(self) -> parts.Chance:
        """Chance as explicit nodes, for OpenSpiel."""
        raise self.lacks("openspiel", "chance nodes for OpenSpiel")

    def regret(self, game: Any) -> parts.Regret | None:
        """None unless the optimum of this config is known."""
        return None

    def exploitability(self, game: Any) -> parts.Exploitability | None:
        """None unless the equilibrium of this config is known."""
        return None

    def own_words(self) -> parts.OwnWords:
        """The report on moves in a player's own words."""
        raise self.lacks("own_words", "report on moves in a player's own words")

    def luck(self, game: Any) -> type[Ledger] | None:
        """None unless the game has a value function for this config."""
        return None

    def study_extras(self) -> parts.StudyExtras | None:
        """More parts for a study's report and export."""
        return None

    def commands(self) -> dict[str, typer.Typer]:
        """Groups of commands to add to `logikato`, by name."""
        return {}

    def has(self, part: str) -> bool:
        """Whether the game offers the method of this name."""
        return getattr(type(self), part) is not getattr(GameSpec, part)

    def lacks(self, part: str, meaning: str) -> MissingPartError:
        """The error for a part that the game does not offer."""
        return MissingPartError(f"{self.title} has no {meaning}: its GameSpec lacks `{part}`")

    def config_files(self) -> dict[str, Path | None]:
        """The game's named configs. One has its own name, with or without a file."""
        files = sorted(self.config_folder.glob("*.yaml")) if self.config_folder else []
        own = {path.stem: path for path in files if path.stem.partition("-")[0] == self.name}
        return {self.name: None, **own}


def register_game(spec: GameSpec) -> None:
    """Make a game's configs, env ids and agents available under its name."""
    if not isinstance(spec, GameSpec):
        raise LogikatoError(f"a game is registered as an instance of GameSpec, not {spec!r:.80}")
    for key, pattern in (("name", "[a-z][a-z0-9_]*"), ("title", r"\w[\w ]*")):
        if not re.fullmatch(pattern, value := str(getattr(spec, key, ""))):
            raise LogikatoError(f"a GameSpec needs a {key} of the form {pattern}, not {value!r}")
    if type(taken := _SPECS.setdefault(spec.name, spec)) is not type(spec):
        raise LogikatoError(f"there is a game {spec.name!r} already, in {type(taken).__module__}")
    register_ids(spec)


def game_specs() -> list[GameSpec]:
    """All registered games, the shipped ones first."""
    return list(_SPECS.values())


def game_spec(name: object) -> GameSpec:
    if not isinstance(name, str) or name not in _SPECS:
        raise unknown("game", name, _SPECS)
    return _SPECS[name]


def register_installed_games() -> None:
    """An entry point names a module that calls `register_game`, or a `GameSpec`."""
    from .logofix import LogoFixSpec
    from .unikato import UnikatoSpec

    register_game(UnikatoSpec())
    register_game(LogoFixSpec())
    for entry in importlib.metadata.entry_points(group=ENTRY_POINTS):
        try:
            if isinstance(found := entry.load(), GameSpec):
                register_game(found)
        except Exception as error:  # one broken package must not take the other games with it
            warnings.warn(f"cannot load the game {entry.value}: {error!r}", stacklevel=1)
