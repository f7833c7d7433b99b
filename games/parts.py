"""What the optional parts of a game offer. A module with these names fits, and mypy checks it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Protocol

import numpy as np
from PIL import Image

from ..agents import Team
from ..configs import Config
from ..encoding import Move, Position, View
from ..evaluation.records import Record
from ..evaluation.statistics import Estimate
from ..play.study.results import Results, Sitting
from ..rules.compiler import Kernel


class Puzzles(Protocol):
    """Positions from views, also from those written by hand."""

    TELLING_KEY: str  # only this game's views have it

    def config_of(self, view: Mapping[str, Any], /) -> Config:
        """The plainest config that the view fits."""

    def observation_of(self, game: Any, view: Mapping[str, Any], /) -> np.ndarray:
        """The packed observation; an IllegalPositionError if the view breaks a rule."""


class Script(Hashable, Protocol):
    """Agents that the engine runs inside its compiled loop.

    Optional: `SLOW_STYLES`, which can think for long, and `UNIFORM_PHASES`, in which all play
    uniformly at random. Elsewhere equal observations must get equal actions.
    """

    STYLES: tuple[str, ...]
    choose: Kernel  # (state, lookup, index of a style, random key) -> action


class Features(Hashable, Protocol):
    """A row of numbers for each legal action, and one for the position.

    Optional: `EARLIER`, for each earlier version the lengths of both rows, whose first columns
    its weights go on reading.
    """

    VERSION: int
    ACTION_FEATURES: tuple[str, ...]
    POSITION_FEATURES: tuple[str, ...]
    CONTEXT: int
    describe: Kernel
    potential: Kernel

    def vocabulary(self, game: Any, /) -> tuple[str, ...]: ...


class Text(Protocol):
    def render_text(self, view: Any, labels: Any, language: str, colour: bool, /) -> str: ...

    def move_text(self, move: Any, view: Any, labels: Any, language: str, /) -> str: ...


class Picture(Protocol):
    def draw(self, view: Any, labels: Any, language: str, caption: str, /) -> Image.Image: ...


class Wording(Protocol):
    """The rules in words, and the moves that words name."""

    def rules(self, game: Any, language: str, /) -> dict[str, str]: ...

    def notes(self, game: Any, view: View, seen: np.ndarray, language: str, /) -> list[str]: ...

    def remarks(
        self, game: Any, view: View, seen: np.ndarray, moves: dict[int, Move], language: str, /
    ) -> dict[int, str]: ...

    def moves_named(self, game: Any, view: View, text: str, legal: list[Move], /) -> list[Move]: ...

    def reword(self, reason: str, /) -> str: ...


class Chance(Protocol):
    """OpenSpiel's explicit chance nodes."""

    GAMES: dict[str, tuple[int, int]]  # per config, the fewest and most players

    @property
    def PARAMETERS(self) -> dict[str, Any]: ...  # noqa: N802

    def objection(self, game: Any, /) -> str | None: ...

    def limits(self, game: Any, /) -> tuple[int, int, int]: ...

    def draws_taken(self, before: Any, after: Any, /) -> int: ...

    def outcomes(self, game: Any, before: Any, needed: int, drawn: Any, /) -> list[int]: ...

    def play(self, position: Position, action: int | None, drawn: Any, /) -> None: ...

    def outcome_text(self, game: Any, outcome: int, /) -> str: ...


class Regret(Protocol):
    """Play measured against a known optimum."""

    def question_regrets(self, record: Record, game: Any, /) -> Sequence[Any]: ...

    def ask_everywhere(self, game: Any, team: Team, name: str, seeds: np.ndarray, /) -> Any: ...

    def joined(self, blocks: Sequence[dict[str, Any]], /) -> dict[str, np.ndarray]: ...

    def regret_per_deal(self, per_deal: dict[str, np.ndarray], /) -> np.ndarray: ...

    def difference(self, first: Any, second: Any, /) -> Estimate: ...

    def summarise(self, per_deal: dict[str, np.ndarray], /) -> dict[str, Any]: ...


class Exploitability(Protocol):
    """What an opponent gains who knows how an agent plays."""

    def measure(
        self, game: Any, team: Team, name: str, seeds: np.ndarray, /
    ) -> dict[str, np.ndarray]: ...

    def summarise(self, blocks: Sequence[Mapping[str, Any]], /) -> dict[str, Any]: ...


class OwnWords(Protocol):
    """For a game that `takes_words`: what each agent of some records achieved with them."""

    def summarise(self, records: Iterable[Record], game: Any, /) -> dict[str, dict[str, Any]]: ...


class StudyExtras(Protocol):
    """What a game adds to a study's report and export."""

    def report_parts(self, results: Results, /) -> list[Any]: ...

    def move_columns(self, results: Results, sitting: Sitting, /) -> dict[str, dict[int, Any]]: ...
