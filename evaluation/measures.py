"""Measures that only some games offer, besides the score. Their `GameSpec` returns them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

import numpy as np

from ..agents import Team
from .records import Record
from .statistics import Estimate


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
