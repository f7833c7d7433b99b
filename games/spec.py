"""`GameSpec`: what a game offers to the shared code."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from ..errors import LogikatoError

# Every layer imports this module, so it can name none of their types. Each method's docstring
# says which type its part has, and both the game and the caller annotate it with that type.
Part = Any


class MissingPartError(LogikatoError):
    """A game was asked for something that its `GameSpec` does not offer."""


class GameSpec(ABC):
    """The parts of one game. Subclass it, and pass an instance to `register_game`.

    Only `config_model` and `game` are required. Each method should import its part inside its
    body, so that nothing loads before it is needed. An argument `game` is what the method `game`
    has returned.

    Attributes:
        name: The game's name in configs and records, in lower case.
        title: Its name in env ids and texts.
        config_folder: The folder with `NAME.yaml` and `NAME-VARIANT.yaml`, if there is one.
        page_folder: The folder with `kit.js` and `style.css` for the browser, if there is one.
    """

    name: str
    title: str
    config_folder: Path | None = None
    page_folder: Path | None = None

    @abstractmethod
    def config_model(self) -> Part:
        """Return the subclass of `configs.Config` that holds the game's options."""

    @abstractmethod
    def game(self, config: Part) -> Part:
        """Return the `encoding.Game` for `config`, an instance of `config_model`."""

    def agents(self, game: Part) -> Part:
        """Return a dict of `agents.entries.Entry` by name, weakest first, without `random`."""
        return {}

    def aligned(self, game: Part) -> Part:
        """Return the `encoding.Encoding` for stock multi-layer perceptrons."""
        raise self.lacks("aligned", "aligned encoding")

    def tokens(self, game: Part) -> Part:
        """Return the `encoding.Encoding` for attention and graph networks."""
        raise self.lacks("tokens", "tokens encoding")

    def puzzles(self) -> Part:
        """Return the `encoding.puzzles.Puzzles`, which set up a position from a view."""
        raise self.lacks("puzzles", "way to set up a position from a view")

    def script(self) -> Part:
        """Return the `agents.scripted.Script`: agents that run inside the compiled loop."""
        raise self.lacks("script", "scripted agents")

    def features(self) -> Part:
        """Return the `encoding.features.FeatureKernels`, for the scoring policy and shaping."""
        raise self.lacks("features", "action features for the scoring policy and for shaping")

    def text(self) -> Part:
        """Return the `rendering.views.Text`, which renders views and moves as text."""
        raise self.lacks("text", "rendering as text")

    def picture(self) -> Part:
        """Return the `rendering.views.Picture`, which draws a view."""
        raise self.lacks("picture", "rendering as a picture")

    def wording(self) -> Part:
        """Return the `wrappers.text.Wording`: rules, views and moves for language models."""
        raise self.lacks("wording", "wording for language models")

    def host(self, game: Part) -> Part:
        """Return the `play.hosts.Host`: what people are told, and what they may type."""
        raise self.lacks("host", "host for play with people")

    def openspiel(self) -> Part:
        """Return the `wrappers.openspiel.state.Chance`: the game's chance nodes."""
        raise self.lacks("openspiel", "chance nodes for OpenSpiel")

    def regret(self, game: Part) -> Part:
        """Return an `evaluation.measures.Regret`, or None if the optimum is not known."""
        return None

    def exploitability(self, game: Part) -> Part:
        """Return an `evaluation.measures.Exploitability`, or None if no equilibrium is known."""
        return None

    def own_words(self) -> Part:
        """Return the `evaluation.measures.OwnWords`: the report on moves in free text."""
        raise self.lacks("own_words", "report on moves in a player's own words")

    def luck(self, game: Part) -> Part:
        """Return a subclass of `evaluation.luck.Ledger`, or None without a value function."""
        return None

    def study_extras(self) -> Part:
        """Return the `play.study.analysis.results.StudyExtras` for a study's report, or None."""
        return None

    def commands(self) -> Part:
        """Return a dict of `typer.Typer` by name: groups of commands to add to `logikato`."""
        return {}

    def has(self, part: str) -> bool:
        """Return whether the game overrides the method named `part`."""
        return getattr(type(self), part) is not getattr(GameSpec, part)

    def lacks(self, part: str, meaning: str) -> MissingPartError:
        """Return the error for the missing method `part`, which users know as `meaning`."""
        return MissingPartError(f"{self.title} has no {meaning}: its GameSpec lacks `{part}`")

    def config_files(self) -> dict[str, Path | None]:
        """Return the game's config files by name. The game's own name is there even without one."""
        files = sorted(self.config_folder.glob("*.yaml")) if self.config_folder else []
        by_name = {path.stem: path for path in files if path.stem.partition("-")[0] == self.name}
        return {self.name: None, **by_name}
